import pytest
from PySide6.QtWidgets import QApplication, QMessageBox

from efsdesk.editing.files import open_source
from efsdesk.formats import read_scenario
from efsdesk.formats.library import bundled_maps
from efsdesk.gui.edit.drafts import abandoned_drafts
from efsdesk.gui.edit.entry import Editor
from efsdesk.gui.edit.library import library
from efsdesk.gui.edit.page import EditPage
from efsdesk.gui.play.page import PlayPage
from tests.editing.helpers import LINKED, MAP, SAMPLE
from tests.gui.edit.helpers import paint, type_into


def test_a_bundled_file_is_never_written_and_the_copy_goes_to_the_library(hands):
    path = bundled_maps()["dnieper-crossing"]
    before = path.read_bytes()
    hands.window.open(path)
    QApplication.processEvents()
    paint(hands, "1401")
    hands.will_answer(path, "Save as a new file…", "mine")
    hands.keys("Ctrl+S")
    assert "read-only" in hands.asked[0]
    assert path.read_bytes() == before
    assert open_source(library() / "mine.map.toml").design == hands.design


@pytest.mark.parametrize(("answer", "closed", "written"), [("Cancel", 0, 0), ("Discard", 1, 0), ("Save", 1, 1)])
def test_closing_asks_about_unsaved_work(hands, edit, answer, closed, written):
    path = edit()
    paint(hands)
    hands.will_answer(answer)
    hands.keys("Ctrl+W")
    assert (not isinstance(hands.page, EditPage), "0707" in path.read_text()) == (closed, written)
    assert abandoned_drafts() == []


@pytest.mark.parametrize(
    ("text", "kind"), [(MAP, "a map"), ('{"kind": "efsdesk game"}', "a saved game"), ("x = 1", "another")]
)
def test_another_kind_of_file_cannot_be_saved_over(hands, edit, tmp_path, text, kind):
    edit()
    (tmp_path / "other.toml").write_text(text)
    hands.will_answer(tmp_path / "other.toml", "Replace it")
    hands.keys("Ctrl+Shift+S")
    assert kind in hands.asked[0]
    assert (tmp_path / "other.toml").read_text() == text


def test_a_map_that_was_given_units_becomes_a_scenario_that_names_it(hands, edit, tmp_path):
    path = edit(MAP, "own.map.toml")
    hands.keys("F6")
    type_into(hands.page.tray.order, "rifle orsha")
    hands.will_answer("Save as a new file…", tmp_path / "battle")
    hands.keys("Ctrl+S")
    assert path.read_text() == MAP
    assert open_source(tmp_path / "battle.toml").map_file == "own.map.toml"


@pytest.mark.parametrize("answer", ["Keep the map in this scenario", "Change the map file"])
def test_a_shared_map_changes_only_with_consent(hands, edit, tmp_path, answer):
    (tmp_path / "own.map.toml").write_text("# Surveyed\n" + MAP)
    path = edit("# Mine\n" + LINKED)
    paint(hands)
    hands.will_answer(answer)
    hands.keys("Ctrl+S")
    assert ("0707" in (tmp_path / "own.map.toml").read_text()) == (answer == "Change the map file")
    assert (tmp_path / "own.map.toml").read_text().startswith("# Surveyed")
    assert path.read_text().startswith("# Mine")
    assert open_source(path).design == hands.design


def test_a_shared_scenario_has_its_map_inside(hands, edit, tmp_path):
    (tmp_path / "own.map.toml").write_text(MAP)
    path = edit(LINKED)
    hands.will_answer(tmp_path / "sent")
    hands.page.saving.share()
    (tmp_path / "own.map.toml").unlink()
    assert read_scenario(tmp_path / "sent.toml").board == hands.design.board
    assert hands.page.saving.file == path


def test_a_comment_that_would_be_dropped_is_reported_first(hands, edit):
    text = SAMPLE.replace('values = "4-5-4"', 'values = "4-5-4"  # from the archive')
    path = edit(text)
    hands.stroke("0404")
    hands.will_answer("Cancel")
    hands.keys("Del", "Ctrl+S")
    assert "from the archive" in hands.asked[0]
    assert (path.read_text(), hands.page.saving.unsaved) == (text, True)


def test_a_file_that_changed_meanwhile_is_not_replaced_unasked(hands, edit):
    path = edit()
    paint(hands)
    path.write_text(SAMPLE + "# typed elsewhere\n")
    hands.keys("Ctrl+S")
    assert "has changed" in hands.asked[0]
    assert path.read_text().endswith("elsewhere\n")


def test_a_failed_save_says_so_and_keeps_the_work(hands, edit, qtbot):
    path = edit()
    paint(hands)
    assert not hands.page.saving.save_to(path / "inside-a-file.toml")
    qtbot.waitUntil(lambda: bool(hands.asked))
    assert "not saved" in hands.asked[0]
    assert hands.page.saving.unsaved


def test_a_file_that_cannot_be_opened_is_named_and_leaves_the_editor_as_it_was(hands, edit, tmp_path, qtbot):
    edit()
    page = hands.page
    (tmp_path / "bad.toml").write_text("title = [")
    Editor(hands.window).edit(tmp_path / "bad.toml")
    qtbot.waitUntil(lambda: bool(hands.asked))
    assert "bad.toml" in hands.asked[0]
    assert hands.page is page


def test_the_scenario_that_is_being_played_opens_in_the_editor_as_its_own_file(hands, tmp_path):
    (tmp_path / "game.toml").write_text(SAMPLE)
    hands.window.open(tmp_path / "game.toml")
    next(c for c in hands.window.commands() if c.text == "Edit this scenario").run()
    assert (hands.page.saving.file, hands.page.saving.unsaved) == (tmp_path / "game.toml", False)


def test_a_position_is_not_saved_in_a_phase_that_would_be_paid_twice(hands, tmp_path):
    (tmp_path / "game.toml").write_text(SAMPLE.replace("[start]", '[start]\nphase = "replacements"'))
    hands.window.open(tmp_path / "game.toml")
    hands.will_answer(tmp_path / "later")
    next(c for c in hands.window.commands() if c.text.startswith("Save the position")).run()
    assert hands.window.findChild(QMessageBox).isVisible()
    assert not (tmp_path / "later.toml").exists()


def test_a_position_is_saved_as_a_scenario(hands, tmp_path):
    (tmp_path / "game.toml").write_text(SAMPLE.replace("[start]", '[start]\nphase = "soviet-movement"'))
    hands.window.open(tmp_path / "game.toml")
    QApplication.processEvents()
    hands.page.canvas.fit()
    hands.stroke("0404", "0504")
    hands.will_answer(tmp_path / "later")
    next(c for c in hands.window.commands() if c.text.startswith("Save the position")).run()
    assert isinstance(hands.page, PlayPage)
    assert {unit.id: unit.hex for unit in read_scenario(tmp_path / "later.toml").setup.units}["rifle"] == hands.at(
        "0504"
    )
