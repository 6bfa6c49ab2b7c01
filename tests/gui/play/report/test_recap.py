"""The briefing on the computer's turn: what it says, and how it is shown and replayed."""

import pytest
from PySide6.QtCore import QPointF

from efsdesk.engine.chronicle import combats
from efsdesk.formats import open_file
from efsdesk.gui.play.report.items import Review
from efsdesk.gui.play.report.recap import recap
from efsdesk.gui.play.solo.glide import PACES, Pace
from efsdesk.opponent import PLAYERS
from tests.gui.driver import Table, words_in

GAMES = [("dnieper-crossing", "soviet"), ("europa-cherbourg", "axis")]


def hand_backs(name, person, turns):
    """The game, and the span of the other side's actions, each time that a decision comes back to one side."""
    game, start = open_file(name).game(3), 0
    players = {
        side: PLAYERS["passive" if side == person else "computer:easy"](side) for side in game.rules.vocabulary.sides
    }
    while game.side and game.state.turn <= turns:
        if game.side == person and start < game.done:
            yield game, range(start, game.done)
        entry = game.act(players[game.side].choose(game.rules, game.seen, game.prompt()))
        start = game.done if entry.side == person else start


@pytest.mark.parametrize(("name", "person"), GAMES)
def test_the_full_account_has_every_roll_and_reveal_and_no_plain_move(name, person):
    counts = []
    for game, span in hand_backs(name, person, 2):
        told, run = "\n".join(line.text for line in recap(game, span)), game.history[span.start :]
        counts.append(len(combats(run)))
        for entry in run:
            assert all(line.text in told for line in entry.log if line.kind in ("roll", "reveal"))
            if entry.action.kind == "move" and entry.after.pieces.keys() == set(entry.action.pieces):
                assert entry.log[0].text not in told or entry.disclosed
    assert 1 in counts


@pytest.mark.parametrize(("name", "person"), GAMES)
def test_ground_supply_losses_and_score_are_those_of_the_referee_and_come_first(name, person):
    order, met = ["Ground lost", "Cut off", "Your losses", "Score"], set()
    for game, span in hand_backs(name, person, 2):
        rules, before, now = game.rules, game.view_at(span.start), game.view(None)
        items = {item.topic: item for item in Review(game, span, person).items()}
        was, supplied = rules.supplied(before), rules.supplied(now)
        expected = {
            "Ground lost": {s for s in now.board.spaces if before.owner(s) == person != now.owner(s)},
            "Cut off": {p.space for p in now.placed(person) if was.get(p.id, True) and not supplied[p.id]},
        }
        for topic, spaces in expected.items():
            assert set(items[topic].spaces if topic in items else ()) == spaces
        if any(now.pieces[piece.id].losses > piece.losses for piece in before.placed(person)):
            assert "Your losses" in items
        assert ("Score" in items) == (rules.score(before) != rules.score(now))
        leading = [topic for topic in order if topic in items]
        assert list(items)[: len(leading)] == leading
        met |= set(leading)
    assert met >= {"Ground lost", "Your losses", "Score"}


def test_in_the_area_game_it_names_the_areas_that_were_lost():
    *_, (game, _) = hand_backs("north-sea", "axis", 1)
    lost = [item for item in Review(game, range(game.done), "axis").items() if item.topic == "Ground lost"]
    assert game.scenario.board.title(lost[0].spaces[0]) in lost[0].text
    assert lost[0].thrusts[0].side == "allies"


@pytest.fixture
def briefed(qtbot, monkeypatch):
    """The Soviet player, once the computer has played the Axis part of the first turn."""
    monkeypatch.setitem(PACES, "normal", Pace("Normal", 8, 8))
    table = Table.open(qtbot, "dnieper-crossing", seed=3)
    table.window.settings.speed = "instant"
    session, passive = table.page.session, PLAYERS["passive"]("soviet")
    session.seat("axis", "computer")
    while True:
        assert not (session.watching and table.page.cards.news.isVisible())
        qtbot.waitUntil(lambda: not session.watching, timeout=20_000)
        if session.rules.phasing(session.seen) == "soviet":
            return table
        session.act(passive.choose(session.rules, session.seen, session.prompt))


def test_one_briefing_beside_the_map_tells_the_whole_turn_and_a_line_replays(briefed):
    page, game = briefed.page, briefed.game
    briefing, state, moments = page.report, game.state, []
    assert all(at in briefing.span for at, entry in enumerate(game.history) if entry.action.kind == "move")
    assert "Ground lost" in words_in(briefing)
    assert not page.cards.news.isVisible()
    page.session.changed.connect(lambda: moments.append(page.session.shown.done))
    briefed.click(briefing.rows[0])
    briefed.qtbot.waitUntil(lambda: not briefing.replay.running, timeout=20_000)
    assert {action + 1 for action in briefing.items[0].actions} <= set(moments)
    assert (game.state, page.session.past, briefing.open) == (state, None, True)

    briefed.keys("Esc")
    assert not briefing.isVisible()
    briefed.keys("R")
    assert briefing.isVisible()
    briefed.keys("N")
    assert not briefing.isVisible()


def test_the_view_pans_to_a_move_out_of_sight_and_keeps_still_for_one_in_sight(qtbot):
    table = Table.open(qtbot, "smolensk")
    canvas, panning, space = table.page.canvas, table.page.glide.panning, table.game.scenario.board.spaces[-200]
    centre = QPointF(*canvas.shape.centre(space))
    canvas.minimap.hide()
    canvas.centerOn(0, 0)
    assert panning.bring_in([space], 30) == 30
    assert not canvas.visible().contains(centre)
    qtbot.waitUntil(lambda: not panning.under_way)
    assert canvas.visible().contains(centre)
    assert panning.bring_in([space], 30) == 0
