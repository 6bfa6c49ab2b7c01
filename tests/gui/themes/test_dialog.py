from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from efsdesk.formats.own.theme_files import own_themes, themes_folder, write_theme
from efsdesk.gui.settings import Settings
from efsdesk.gui.themes import chosen
from efsdesk.gui.themes import dialog as theme_dialog
from efsdesk.gui.themes.parts import parts_of, sample
from efsdesk.paint.theme import load_theme, theme_settings
from tests.gui.driver import Table
from tests.paint.helpers import look_alike, pixels

WOODS = ("terrains", "woods", "fill")


def opened(table):
    next(command for command in table.window.commands() if command.text == "Map theme…").run()
    return table.window.findChildren(theme_dialog.ThemeDialog)[-1]


def field(dialog, title, place):
    dialog.tree.setCurrentItem(dialog.tree.findItems(title, Qt.MatchFlag.MatchRecursive)[0])
    return dialog.fields.inputs[place]


def retype(box, text):
    box.selectAll()
    QTest.keyClicks(box, text)


def shows(canvas, shade):
    return (pixels(canvas.snapshot()) == list(bytes.fromhex(shade[1:]))).all(axis=2).any()


def test_a_change_shows_at_once_in_the_preview_and_is_kept_for_the_map_and_the_next_run(table, qtbot):
    dialog = opened(table)
    dialog.themes.setCurrentIndex(dialog.themes.findData("staff"))
    retype(field(dialog, "Woods", WOODS).colour, "#12ff34")
    field(dialog, "River", ("borders", "river", "width")).setValue(7)
    qtbot.waitUntil(lambda: dialog.preview.theme.border("river").width == 7)
    dialog.preview.fit()
    assert shows(dialog.preview, "#12ff34") and table.page.canvas.theme is load_theme()
    retype(dialog.title, "Grey")
    dialog.use.click()
    assert "already" in dialog.problem.text() and not own_themes()
    retype(dialog.title, "Bright woods")
    dialog.use.click()
    assert shows(table.page.canvas, "#12ff34") and shows(table.page.canvas, load_theme("staff").paper)
    chosen._chosen.clear()
    assert Settings.load().map_theme == "bright woods" and chosen.screen_theme().border("river").width == 7


def test_cancel_reset_bad_colours_faulty_files_and_delete(table, monkeypatch):
    write_theme("Mine", "paper", {WOODS: "#12ff34"})
    (themes_folder() / "Torn.toml").write_text('paper = "sepia"')
    kept, dialog = own_themes()["mine"].read_text(), opened(table)
    dialog.themes.setCurrentIndex(dialog.themes.findData("torn"))
    assert "Torn.toml" in dialog.problem.text() and not dialog.use.isEnabled()
    dialog.themes.setCurrentIndex(dialog.themes.findData("mine"))
    colour = field(dialog, "Woods", WOODS).colour
    retype(colour, "greenish")
    colour.finish()
    assert "not a colour" in dialog.problem.text() and colour.text() == "#12ff34"
    dialog.reset.click()
    assert dialog.preview.theme.terrain("woods") == load_theme().terrain("woods")
    dialog.reject()
    assert own_themes()["mine"].read_text() == kept
    dialog = opened(table)
    dialog.themes.setCurrentIndex(dialog.themes.findData("mine"))
    monkeypatch.setattr(theme_dialog, "confirm", lambda *question: True)
    dialog.delete.click()
    assert list(own_themes()) == ["torn"] and dialog.themes.currentData() == "paper"


def test_an_area_game_keeps_its_owners_and_its_tokens_places(qtbot):
    canvas = Table.open(qtbot, "north-sea").page.canvas
    before = canvas.snapshot()
    canvas.set_theme(load_theme("staff"))
    assert canvas.snapshot() != before
    canvas.set_theme(load_theme())
    assert look_alike(canvas.snapshot(), before)


def test_every_setting_is_in_the_form_under_a_sample(qapp):
    parts = list(parts_of("paper"))
    assert {place for part in parts for place in part.fields} == theme_settings("paper").keys()
    assert not any(sample(part, load_theme()).isNull() for part in {part.section: part for part in parts}.values())
