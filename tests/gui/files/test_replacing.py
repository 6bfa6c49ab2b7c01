"""The one rule for replacing a file, in the window."""

from pathlib import Path

import pytest
from PIL import Image
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from efsdesk.editing.files import open_source
from efsdesk.engine import overrides
from efsdesk.formats import read_save, read_scenario, write_save
from efsdesk.formats.chart_files import read_chart_set
from efsdesk.formats.replacing import Content, Writer
from efsdesk.gui.charts.dialog import ChartEditor
from efsdesk.gui.charts.library import chart_folder
from efsdesk.gui.files.autosave import recent_games
from efsdesk.gui.files.replacing import KEEP_BOTH, REPLACE, cleared
from efsdesk.gui.printing.dialog import PrintDialog
from efsdesk.rules import ruleset
from tests.editing.helpers import SAMPLE
from tests.formats.importers.helpers import PICTURE
from tests.gui.edit.helpers import paint, run

SCANNED = SAMPLE.replace("[start]", PICTURE.replace("art/", "") + "[start]")


def act(hands, roll):
    hands.page.session.act(overrides.OwnRolls((roll,)))


@pytest.fixture
def scan(tmp_path):
    Image.new("RGB", (200, 200), "green").save(path := tmp_path / "scan.png")
    return path


@pytest.fixture
def saved(hands, tmp_path):
    """The file of the game that is open, one action in."""
    (tmp_path / "s.toml").write_text(SAMPLE)
    hands.window.open(tmp_path / "s.toml")
    act(hands, 1)
    hands.will_answer(tmp_path / "Turn 3.5")
    hands.page.saving.save_as()
    return tmp_path / "Turn 3.5.efsgame"


def reopen(hands, path, how):
    if how == "continue":
        hands.window.go_home()
        hands.window.resume(recent_games()[0])
    elif how == "open":
        hands.window.open(path)


@pytest.mark.parametrize("how", ["stay", "continue", "open"])
def test_a_games_own_unchanged_file_is_replaced_unasked_even_after_an_undo(hands, saved, how):
    reopen(hands, saved, how)
    hands.page.session.game.undo()
    act(hands, 2)
    assert hands.page.saving.save()
    assert (hands.asked, read_save(saved).state.own_rolls) == ([], (2,))


@pytest.mark.parametrize("how", ["stay", "continue"])
@pytest.mark.parametrize(("answer", "rolls"), [(KEEP_BOTH, [(2,), (9,)]), (REPLACE, [(2,)]), ("Cancel", [(9,)])])
def test_a_newer_save_from_another_window_is_asked_about(hands, saved, how, answer, rolls):
    newer = read_save(saved)
    newer.act(overrides.OwnRolls((9,)))
    write_save(newer, saved)
    reopen(hands, saved, how)
    act(hands, 2)
    hands.will_answer(answer)
    assert hands.page.saving.save() == hands.page.saving.in_file == (answer != "Cancel")
    assert sorted(read_save(path).state.own_rolls[-1:] for path in saved.parent.glob("*.efsgame")) == rolls
    assert (hands.page.saving.file == saved) == (answer != KEEP_BOTH)


def test_keeping_both_is_the_default(qapp, tmp_path, monkeypatch):
    (path := tmp_path / "a.csv").write_text("mine")
    monkeypatch.setattr(QMessageBox, "exec", lambda box: box.defaultButton().click())
    assert cleared(None, Writer(), path, Content("spreadsheet", b"new")) == tmp_path / "a (2).csv"


def test_a_read_only_save_can_only_be_kept(hands, saved):
    saved.chmod(0o444)
    act(hands, 2)
    hands.will_answer(REPLACE)
    assert not hands.page.saving.save()
    assert read_save(saved).done == 1


@pytest.mark.parametrize(("answer", "files"), [(KEEP_BOTH, ["other (2).toml"]), (REPLACE, ["other.toml"])])
def test_another_scenario_is_asked_about(hands, edit, tmp_path, answer, files):
    (tmp_path / "other.toml").write_text("# Theirs\n" + SAMPLE)
    edit()
    paint(hands)
    hands.will_answer(tmp_path / "other", answer)
    assert hands.page.saving.save_as()
    assert [path.name for path in tmp_path.glob("other*") if open_source(path).design == hands.design] == files
    assert hands.page.saving.file.name == files[0]


@pytest.mark.parametrize(("typed", "name"), [("Kiev v1.2", "Kiev v1.2.map.toml"), ("kiev.map", "kiev.map.toml")])
def test_a_name_with_dots_gets_its_ending(hands, edit, tmp_path, typed, name):
    edit(SAMPLE.partition("[start]")[0])
    hands.will_answer(tmp_path / typed)
    hands.page.saving.save_as()
    assert hands.page.saving.file == tmp_path / name


def test_a_shared_file_has_the_picture_inside(hands, edit, tmp_path, scan):
    edit(SCANNED)
    hands.will_answer(tmp_path / "sent")
    assert hands.page.saving.share()
    picture = scan.read_bytes()
    scan.unlink()
    assert Path(read_scenario(tmp_path / "sent.toml").board.underlays[0].file).read_bytes() == picture


def test_neither_a_snapshot_nor_an_export_replaces_the_scan(hands, tmp_path, scan, monkeypatch):
    picture = scan.read_bytes()
    (tmp_path / "s.toml").write_text(SCANNED)
    hands.window.open(tmp_path / "s.toml")
    QApplication.processEvents()
    hands.will_answer(scan, KEEP_BOTH, KEEP_BOTH)
    run(hands, "Export the view")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(scan), ""))
    PrintDialog(hands.window, hands.page.session.game, printing=False, view=None).go.click()
    assert scan.read_bytes() == picture
    assert sorted(path.name for path in tmp_path.glob("*.png")) == ["scan (2).png", "scan (3).png", "scan.png"]


def test_a_users_spreadsheet_is_kept_and_our_own_export_is_renewed(hands, edit, tmp_path):
    edit()
    (theirs := tmp_path / "forces.csv").write_text("name,source\nRifles,archive\n")
    hands.will_answer(theirs, KEEP_BOTH, tmp_path / "forces (2).csv")
    run(hands, "Export the units")
    hands.stroke("0404")
    hands.keys("Del")
    run(hands, "Export the units")
    assert (len(hands.asked), "archive" in theirs.read_text()) == (1, True)
    assert "4-5-4" not in (tmp_path / "forces (2).csv").read_text("utf-8")


def test_charts_that_changed_on_disk_are_kept_beside_the_new_ones(hands):
    rules = ruleset("efs")
    form = rules.chart_forms(rules.house_charts())[0]
    editor = ChartEditor(hands.window, rules, {form.key: form.table(rules.house_charts())}, None)
    assert editor.save()
    (path,) = chart_folder().iterdir()
    path.write_text(mine := "# Checked\n" + path.read_text("utf-8"), "utf-8")
    hands.will_answer(KEEP_BOTH)
    assert editor.save()
    assert path.read_text("utf-8") == mine
    assert len({read_chart_set(each).title for each in chart_folder().iterdir()}) == 2


def test_a_play_tests_autosave_is_kept(hands, edit):
    edit()
    hands.page.play_test()
    act(hands, 4)
    hands.window.pop()
    assert [read_save(game.autosave_path).state.own_rolls for game in recent_games()] == [(4,)]
