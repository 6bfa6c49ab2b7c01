"""No game is lost: saving, autosaving and going on."""

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QMessageBox

from efsdesk.engine import overrides
from efsdesk.formats import read_save
from efsdesk.formats.saves import encode_scenario
from efsdesk.gui import timers
from efsdesk.gui.files.autosave import recent_games
from efsdesk.gui.play import commands, saving
from tests.gui.driver import Table, new_window, settle, words_in


def act(table, roll=1):
    """Any action, with its autosave finished."""
    table.page.session.act(overrides.OwnRolls((roll,)))
    table.page.saving.autosaver.flush()
    settle()


def resumed(qtbot):
    table = Table(qtbot, new_window(qtbot))
    table.press("Continue")
    return table


def test_continue_goes_on_from_the_last_action_in_the_same_autosave(qtbot, table):
    act(table, 4)
    assert table.page.status_bar.saved.text() == "Autosaved"
    state = table.game.state
    table.window.close()
    again = resumed(qtbot)
    assert again.game.state == state
    assert "typed a roll" in words_in(again.page.cards.news)
    act(again, 5)
    assert len(recent_games()) == 1


def test_the_slow_part_of_the_first_autosave_is_done_at_rest_and_nothing_is_written(qtbot, table, monkeypatch):
    monkeypatch.setattr(timers.time, "thread_time", lambda: 0)
    qtbot.waitUntil(lambda: any(key[0] is encode_scenario.__wrapped__ for key in table.game.scenario.memo))
    assert recent_games() == []


def test_two_windows_on_one_game_keep_two_autosaves(qtbot, table):
    act(table, 1)
    other = resumed(qtbot)
    act(other, 2)
    act(table, 3)
    assert sorted(read_save(game.autosave_path).state.own_rolls for game in recent_games()) == [(2,), (3,)]


def test_the_title_shows_when_the_file_is_behind(table, tmp_path, monkeypatch):
    path = tmp_path / "Игры 東 é.efsgame"
    monkeypatch.setattr(saving, "ask_for_file", lambda *_: path)
    table.keys("Ctrl+S")
    assert (table.page.title(), table.page.status_bar.saved.text()) == (path.name, "Saved")
    act(table)
    assert table.window.windowTitle().startswith(f"{path.name}*")
    monkeypatch.setattr(saving, "ask_for_file", None)
    table.keys("Ctrl+S")
    assert read_save(path).done == 1


def test_reopening_a_file_does_not_list_it_twice(table, tmp_path):
    table.page.saving.save_to(tmp_path / "a.efsgame")
    for _ in range(2):
        table.window.open(tmp_path / "a.efsgame")
    table.window.go_home()
    assert [game.file_path for game in recent_games()] == [tmp_path / "a.efsgame"]


def test_a_failed_save_says_so_and_stays_unsaved(table, tmp_path):
    assert not table.page.saving.save_to(tmp_path / "no-folder" / "a.efsgame")
    assert "cannot be written" in table.window.findChild(QMessageBox).text()
    act(table)
    assert table.page.status_bar.saved.text() == "Not saved"
    assert table.page.saving.save_to(tmp_path / "a.efsgame")
    assert table.page.status_bar.saved.text() == "Saved"


def test_a_failed_autosave_is_told_once_and_closing_asks(table, user_home, monkeypatch):
    user_home.mkdir(parents=True, exist_ok=True)
    (user_home / "autosaves").write_text("a file where the folder should be")
    act(table)
    act(table, 2)
    assert len(table.window.findChildren(QMessageBox)) == 1
    assert table.page.status_bar.saved.text() == "Not saved"
    monkeypatch.setattr(QMessageBox, "exec", QMessageBox.reject)
    assert not table.window.go_home()
    (user_home / "autosaves").unlink()
    assert table.window.go_home()
    assert read_save(recent_games()[0].autosave_path).done == 2


def test_the_view_is_exported_as_png(table, tmp_path, monkeypatch):
    monkeypatch.setattr(commands, "ask_for_file", lambda *_: tmp_path / "view.png")
    next(action for command, action in table.window.menus.actions if "view as PNG" in command.text).trigger()
    image = QImage(str(tmp_path / "view.png"))
    assert image == table.page.canvas.snapshot().convertToFormat(image.format())


def test_the_export_dialog_opens_from_its_key(table):
    from efsdesk.gui.printing.dialog import PrintDialog

    table.keys("Ctrl+E")
    dialog = table.window.findChild(PrintDialog)
    assert dialog.isVisible()
    dialog.reject()
