"""Playing against the computer: who decides, what is shown meanwhile, stopping it, and its suggestions."""

import threading
from itertools import pairwise

import pytest
from msgspec.structs import replace

from efsdesk.engine.actions import Action
from efsdesk.engine.prompts import Targets
from efsdesk.engine.state import Secret
from efsdesk.formats import open_file, read_save
from efsdesk.gui.dialogs import complain
from efsdesk.gui.play import seats
from efsdesk.gui.play.page import PlayPage
from efsdesk.gui.settings import user_folder
from efsdesk.opponent import computer, mind
from efsdesk.opponent.advice import Advice
from efsdesk.opponent.simple import PassivePlayer
from tests.gui.driver import Table, new_window, settle, words_in

LONG = 20_000


class Stub:
    """It moves one unit in the first phase, and is passive after that. `gate` holds its thoughts back."""

    gate = threading.Event()
    asked = ()
    fault = None

    def __init__(self, level, workforce):
        Stub.level = level

    def advise(self, view, prompt):
        rules = view.scenario.rules
        Stub.asked += ((view, threading.current_thread()),)
        assert Stub.gate.wait(30)
        if Stub.fault:
            return Stub.fault()
        if (view.state.turn, view.state.phase) == (1, "axis-movement") and not view.pieces["pz7"].trail:
            reach = rules.pick_up(view, ["pz7"])
            assert isinstance(reach, Targets)
            return Advice(max(reach.lit.values(), key=lambda t: len(t.path)).action, "To <b>scout</b>")
        return Advice(PassivePlayer("").choose(rules, view, prompt), "Nothing to do")


@pytest.fixture(autouse=True)
def stub(monkeypatch):
    monkeypatch.setattr(computer, "ComputerPlayer", Stub)
    monkeypatch.setattr(mind, "suggestion_for", lambda view, level: None)
    Stub.gate, Stub.asked, Stub.fault = threading.Event(), (), None
    Stub.gate.set()
    yield
    Stub.gate.set()


@pytest.fixture
def table(qtbot):
    table = Table.open(qtbot, "dnieper-crossing")
    table.window.settings.speed = "instant"
    return table


def give(table, entry):
    table.press("Players")
    table.pick(entry)


def wait_for_a_person(table):
    table.qtbot.waitUntil(lambda: not table.page.session.watching, timeout=LONG)


def moves(game):
    return [entry for entry in game.history[: game.done] if entry.action.kind != "setting"]


def test_the_briefing_seats_the_computer_and_the_save_keeps_it(qtbot, tmp_path):
    window = new_window(qtbot)
    window.settings.speed = "instant"
    window.push(PlayPage(open_file("dnieper-crossing").game(1), window.settings))
    table = Table(qtbot, window)
    notice = table.game.scenario.setup.notice
    assert notice in words_in(table.page.cards.sheet)
    assert table.page.status_bar.legend.text() == notice
    table.page.cards.seats.boxes["axis"].setCurrentText("The computer (hard)")
    table.press("Play", table.page.cards.sheet)
    qtbot.waitUntil(lambda: table.game.side == "soviet", timeout=LONG)
    assert table.game.history[0].action.kind == "setting"
    assert not table.game.rules.attentive(table.game.seen, "axis")
    table.page.saving.save_to(tmp_path / "a.efsgame")
    assert read_save(tmp_path / "a.efsgame").journal.seats == {"axis": "computer:hard"}
    assert Stub.level == "hard"


def test_it_thinks_apart_on_a_masked_view_of_its_own(table):
    Stub.gate.clear()
    give(table, "Axis: the computer")
    table.qtbot.waitUntil(lambda: bool(Stub.asked))
    (view, thread), game = Stub.asked[0], table.game
    assert thread is not threading.current_thread()
    assert view.state == game.view("axis").state
    assert view.state.seed == 0
    assert view.scenario.setup.units == ()
    assert view.scenario.memo is not game.seen.scenario.memo


def test_stop_does_not_wait_for_a_thought_and_the_thought_is_dropped(table):
    Stub.gate.clear()
    give(table, "Axis: the computer")
    table.qtbot.waitUntil(lambda: bool(Stub.asked))
    table.press("Stop")
    Stub.gate.set()
    Stub.asked[0][1].join()
    table.qtbot.wait(30)
    assert not moves(table.game)
    table.press("Resume")
    wait_for_a_person(table)
    assert table.game.side == "soviet"


def test_the_person_cannot_move_its_units_until_they_take_over(table):
    Stub.gate.clear()
    give(table, "Axis: the computer")
    table.drag_counter("pz7", "1009")
    assert "Take over" in words_in(table.page.cards.refusal)
    assert not moves(table.game)
    table.press("Take over")
    table.drag_counter("pz7", "1009")
    assert table.where("pz7") == "1009"


def test_its_secrets_are_not_shown_while_it_decides(table):
    game, session = table.game, table.page.session
    secrets = {**game.state.secrets, "theirs": Secret("x", "axis"), "ours": Secret("y", "soviet")}
    game._enter(replace(game.state, secrets=secrets))
    Stub.gate.clear()
    give(table, "Axis: the computer")
    assert set(session.seen.state.secrets) == {"ours"}
    assert not list(session.prompt.actions())
    assert not table.page.panel.ready_trays.chips
    session.look_at(0)
    assert set(session.seen.state.secrets) == {"ours"}
    give(table, "Soviet: the computer, in defense")
    assert not session.seen.state.secrets


def test_in_defense_it_decides_only_in_the_other_sides_turn(table):
    give(table, "Soviet: the computer, in defense")
    game, session = table.game, table.page.session
    table.drag_counter("pz7", "1108")
    table.go_on()
    table.click_hex("1208")
    for _ in range(40):
        wait_for_a_person(table)
        if game.side == "soviet":
            break
        session.act(PassivePlayer("").choose(game.rules, game.seen, game.prompt()))
    assert game.rules.phasing(game.seen) == game.side == "soviet"
    assert Stub.asked
    assert {(view.state.steps[-1].side, game.rules.phasing(view)) for view, _ in Stub.asked} == {("soviet", "axis")}


def test_a_move_glides_along_its_path_and_skip_ends_the_wait(table):
    table.window.settings.speed = "slow"
    start = table.game.state.pieces["pz7"].space
    give(table, "Axis: the computer")
    table.qtbot.waitUntil(lambda: bool(table.page.glide.moving), timeout=LONG)
    (counter, route), shape = table.page.glide.moving[0], table.game.scenario.board.geometry
    assert (counter.id, route[0], route[-1]) == ("pz7", start, table.game.state.pieces["pz7"].space)
    assert all(b in shape.neighbours(a) for a, b in pairwise(route))
    table.page.canvas.snapshot()
    table.press("Skip")
    assert not table.page.glide.moving
    wait_for_a_person(table)
    assert not table.page.pilot.skipping


@pytest.mark.parametrize("fault", [lambda: 1 / 0, lambda: Advice(Action(), "Illegal")])
def test_a_failure_is_told_and_leaves_the_game_intact(table, fault):
    Stub.fault = fault
    give(table, "Axis: the computer")
    table.qtbot.waitUntil(lambda: table.page.pilot.stopped)
    assert "The game is intact" in words_in(table.page.cards.refusal)
    assert "Traceback" in (user_folder("logs") / "errors.log").read_text()
    assert not moves(table.game)
    Stub.fault = None
    table.press("Try again")
    wait_for_a_person(table)


def test_undo_goes_back_to_the_persons_last_decision_and_redo_returns(table):
    give(table, "Soviet: the computer")
    game = table.game
    while game.state.turn == 1:
        before = game.state
        table.go_on()
        wait_for_a_person(table)
        if game.history[-1].side == "soviet":
            break
    after = game.state
    table.keys("Ctrl+Z")
    table.accept()
    assert game.state == before
    table.keys("Ctrl+Y")
    assert game.state == after


def test_undone_to_its_own_decision_the_computer_waits(table):
    give(table, "Axis: the computer")
    wait_for_a_person(table)
    table.keys("Ctrl+Z")
    table.accept()
    table.qtbot.wait(30)
    assert seats.by_computer(table.game)
    assert table.game.done == 0
    assert table.page.controls.resume.isVisible()


def test_a_reopened_game_waits_with_its_summary(qtbot, table):
    Stub.gate.clear()
    give(table, "Axis: the computer")
    table.window.close()
    Stub.gate.set()
    again = Table(qtbot, new_window(qtbot))
    again.press("Continue")
    assert "the computer plays Axis" in words_in(again.page.cards.news)
    assert not moves(again.game)


def test_a_suggestion_is_drawn_with_its_reason_and_done_only_if_accepted(table):
    session, start = table.page.session, table.game.state.pieces["pz7"].space
    for answer in ("Decline", "Accept"):
        assert not table.game.history
        plain = table.page.canvas.snapshot()
        table.press("Suggest")
        table.qtbot.waitUntil(lambda: session.question is not None, timeout=LONG)
        assert "To <b>scout</b>" in words_in(table.page.cards.question)
        assert table.page.canvas.snapshot() != plain
        (line,) = table.page.adviser.lines
        table.press(answer)
    assert (line.spaces[0], line.spaces[-1]) == (start, table.game.state.pieces["pz7"].space)


def test_a_suggestion_for_a_position_that_has_gone_is_dropped(table):
    Stub.gate.clear()
    table.keys("S")
    table.drag_counter("pz7", "1009")
    Stub.gate.set()
    Stub.asked[0][1].join()
    table.qtbot.wait(30)
    settle()
    assert table.page.session.question is None


def test_the_computer_waits_while_a_dialog_is_open(table):
    dialog = complain(table.window, "A dialog", "It is being read")
    table.page.session.seat("axis", "computer")
    table.qtbot.wait(300)
    assert not Stub.asked
    dialog.close()
    wait_for_a_person(table)
    assert moves(table.game)
