"""The hard level's playing out of rival plans."""

from efsdesk.engine.game import Game
from efsdesk.formats import open_file
from efsdesk.opponent import computer
from efsdesk.opponent.hex import commander
from efsdesk.opponent.hex.plan import Plan, PlannedMove
from efsdesk.opponent.jobs import in_this_process
from efsdesk.opponent.rehearsals import Rehearsals
from efsdesk.rules.efs.special import cups
from efsdesk.rules.efs.terms import UNTRIED
from tests.opponent.thinking import think
from tests.rules.classic.table import Table, blue, grey


def test_it_sees_through_a_plan_that_only_looks_best(monkeypatch):
    victory = {"places": [{"hex": "0301", "points": 5}]}
    table = Table(blue("foot", "0201"), grey("far", "0801"), victory=victory, start={"default-owner": "grey"}, turns=1)
    away = Plan((), (PlannedMove("foot", table.hex("0201"), table.hex("0101"), "away"),), (), 99)
    monkeypatch.setattr(commander, "make_plan", lambda *given: away)
    monkeypatch.setattr(Rehearsals, "affordable", lambda *given: 6)
    think(table.game, level="hard")
    assert table.where("foot") == "0301"


def test_the_first_plan_stands_unless_another_does_better():
    table = Table(blue("foot", "0201"), grey("far", "0801"), turns=1)
    plans = [Plan((), (), (), worth) for worth in (1, 2)]
    assert Rehearsals(computer._HURRIED, in_this_process).best(table.now, "blue", plans, 4) is plans[0]


def test_a_long_game_is_not_rehearsed_until_its_end_is_near():
    view, rehearsals = open_file("dnieper-crossing").game(1).seen, Rehearsals(computer._HURRIED, in_this_process)
    assert rehearsals.affordable(view, last_turn=1) and not rehearsals.affordable(view, last_turn=8)


def test_a_rehearsal_deals_the_face_down_counters_afresh():
    rehearsal = Game.rehearsal(open_file("sevastopol").game(1).view("axis"))
    play = rehearsal._draft()
    id = next(piece.id for piece in play.now.placed("soviet") if UNTRIED in piece.marks)
    assert not cups.is_dealt(play, id)
    cups.reveal(play, id)
    assert "?" not in play.state.units[id].values
