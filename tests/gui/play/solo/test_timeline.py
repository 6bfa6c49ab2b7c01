"""Looking back, bookmarks, branches, logged undos, the summary on reopening, and the after-action report."""

import pytest
from PySide6.QtCore import QPoint

from efsdesk.cli import main
from efsdesk.engine import chronicle
from efsdesk.formats import open_file, read_save, write_save
from efsdesk.gui.play.solo import timeline
from efsdesk.opponent.simple import PassivePlayer
from tests.gui.driver import Table, new_window, words_in
from tests.paint.pages.helpers import output_of


@pytest.fixture(scope="module")
def played():
    """Into turn 2, with one attack on Kopys in turn 1."""
    game = open_file("dnieper-crossing").game(1)
    find = game.scenario.board.geometry.find
    for piece in ("pz7", "pz6"):
        game.act(game.pick_up([piece]).lit[find("1108")].action)
    passive = PassivePlayer("")
    game.act(passive.choose(game.rules, game.seen, game.prompt()))
    game.act(game.prompt().targets.lit[find("1208")].action)
    while (game.state.turn, game.state.phase) != (2, "axis-attack-declaration"):
        action = passive.choose(game.rules, game.seen, game.prompt())
        # An 8 leaves a loss to choose, and the defender in place to be attacked again.
        game.act(action, (8,) if action.summary.kind == "roll" else ())
    return game


@pytest.fixture
def table(qtbot, played):
    table = Table.of_game(qtbot, played.copy())
    table.keys("Ctrl+T")
    return table


def after_the_roll(game):
    return next(n for n, entry in enumerate(game.history, 1) if any("Result" in line.text for line in entry.log))


def on_track(table, done, y=22):
    track = table.page.panes.timeline.content.track
    return track.mapTo(table.window, QPoint(round(track.x_of(done)), y))


def write_note(table, text):
    dialog = table.page.panes.timeline.content.edit_note()
    dialog.text.setPlainText(text)
    next(b for b in dialog.findChildren(type(table.page.bar.main)) if b.text() == "Keep").click()
    table.window.activateWindow()


def test_scrubbing_shows_the_past_and_changes_nothing(table, played, tmp_path):
    table.page.saving.save_to(tmp_path / "a.efsgame")
    session = table.page.session
    table.carry(on_track(table, played.done), on_track(table, 1))
    table.up(on_track(table, 1))
    assert session.shown.done == 1
    assert session.seen.pieces == played.view_at(1).pieces
    assert "Result" not in table.page.panel.log.toPlainText()
    table.drag("1108", "1009")
    assert "Back to now" in words_in(table.page.cards.refusal)
    table.press("Back to now")
    assert (session.shown.state, table.game.journal.undos) == (played.state, ())
    assert table.page.status_bar.saved.text() == "Saved"


def test_stepping_by_turn_phase_and_action(table):
    def at():
        shown = table.page.session.shown
        return shown.state.turn, shown.state.phase, shown.done

    table.keys("Ctrl+PgUp")
    assert at()[0] == 2
    assert table.game.history[at()[2] - 1].before.turn == 1
    table.keys("Ctrl+PgUp")
    assert at() == (1, "axis-movement", 0)
    table.keys("Shift+PgDown")
    assert at() == (1, "axis-attack-declaration", 3)
    table.press("Earlier")
    assert at() == (1, "axis-movement", 2)
    table.keys("End")
    assert table.page.session.past is None


def test_a_note_is_saved_and_its_flag_leads_back_to_it(table, tmp_path):
    table.page.session.look_at(2)
    write_note(table, "Cross <i>here</i>\nДнепр")
    table.keys("Esc")
    table.click(on_track(table, 2, y=5))
    assert table.page.session.shown.done == 2
    assert "Cross <i>here</i>\nДнепр" in words_in(table.page.cards.news)
    table.page.saving.save_to(tmp_path / "a.efsgame")
    assert read_save(tmp_path / "a.efsgame").journal.note_at(2).text == "Cross <i>here</i>\nДнепр"


def test_an_undo_past_a_roll_asks_and_stays_in_the_log(table, played, tmp_path):
    write_note(table, "Too slow")
    table.page.session.look_at(1)
    table.press("Play from here")
    assert table.game.done == played.done
    table.accept()
    table.drag_counter("pz6", "1009")
    table.page.saving.save_to(tmp_path / "a.efsgame")
    again = read_save(tmp_path / "a.efsgame")
    assert [line.text[:18] for line in again.log() if line.kind == "override"] == ["Undone past a roll"]
    assert "Undone past a roll" in table.page.panel.log.toPlainText()
    assert again.journal.note_at(1).text == "Too slow"
    table.keys("Ctrl+Z")
    assert (table.game.done, len(table.game.journal.undos)) == (1, 1)


def test_a_branch_is_a_new_save_and_the_game_is_kept(table, played, tmp_path, monkeypatch):
    original, path = table.game, tmp_path / "what-if.efsgame"
    monkeypatch.setattr(timeline, "ask_for_file", lambda *_: path)
    write_note(table, "Later")
    table.page.session.look_at(2)
    table.press("Branch")
    table.accept()
    assert table.page.title() == path.name
    assert (len(table.game.history), table.game.journal.notes) == (2, ())
    assert table.game.state.pieces == played.view_at(2).pieces
    assert original.state == played.state


def test_a_branch_never_replaces_the_games_own_file(table, played, tmp_path, monkeypatch):
    table.page.saving.save_to(tmp_path / "a.efsgame")
    monkeypatch.setattr(timeline, "ask_for_file", lambda *_: tmp_path / "a.efsgame")
    table.page.session.look_at(2)
    table.press("Branch")
    assert read_save(tmp_path / "a.efsgame").done == played.done


def test_continue_reopens_in_mid_combat_with_a_summary(qtbot, played):
    game = played.branch(after_the_roll(played))
    assert game.state.phase == "axis-combat"
    first = Table.of_game(qtbot, game)
    first.page.saving.autosave()
    first.window.close()
    table = Table(qtbot, new_window(qtbot))
    table.press("Continue")
    summary = words_in(table.page.cards.news)
    assert table.game.state == game.state
    assert "Result" in summary
    assert game.prompt().title in summary


def test_a_combat_is_told_with_its_consequences_and_nothing_else(played):
    (combat,) = chronicle.combats(played.history)
    told = " ".join(line.text for line in combat.lines)
    assert (combat.turn, played.scenario.board.label(combat.space)) == (1, "1208")
    assert "Result" in told
    assert "moves to" not in told
    assert all(line in combat.lines for line in played.history[after_the_roll(played)].log if line.space is not None)


def test_the_report_has_each_turn_with_its_combats_and_notes(played, tmp_path):
    game = played.copy()
    game.journal = game.journal.noted(1, "First thoughts").noted(game.done, "Second thoughts")
    write_save(game, tmp_path / "a.efsgame")
    arguments = ["export", str(tmp_path / "a.efsgame"), "-o", str(tmp_path / "a.pdf"), "--preset", "after-action"]
    assert main(arguments) == 0
    *_, first, second, _ = output_of("pdftotext", tmp_path / "a.pdf", "-").split("\f")
    assert all(text in first for text in ("Turn 1", "Kopys (1208)", "Result", "First thoughts"))
    assert all(text in second for text in ("Turn 2", "No combat was fought", "Second thoughts"))
    assert main([*arguments, "--turn", "1"]) != 0


def test_the_report_opens_from_the_menu(table):
    from efsdesk.gui.printing.dialog import PrintDialog

    next(action for command, action in table.window.menus.actions if "After-action" in command.text).trigger()
    dialog = table.window.findChild(PrintDialog)
    assert [page.label for page in dialog.document.pages][-2:] == ["Turn 1", "Turn 2"]
    dialog.reject()
