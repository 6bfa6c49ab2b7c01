"""Events in Europa, a classic game and the area game."""

import pytest

from efsdesk.engine.answers import EndPhase
from efsdesk.engine.events.effects import TakeAnswer
from efsdesk.engine.events.resuming import setup_from
from efsdesk.opponent.area.estimates import worth
from efsdesk.opponent.simple import PassivePlayer
from efsdesk.rules.europa.terms import RESOURCES
from tests.rules.area.helpers import Board
from tests.rules.classic import table as classic
from tests.rules.efs import table as efs
from tests.rules.europa import table as europa


def on(when, *then):
    return {"when": when, "then": list(then)}


def play_to(game, turn):
    while game.state.turn < turn:
        game.act(PassivePlayer("").choose(game.rules, game.seen, game.prompt()))


def test_europa():
    effects = {"arrive": "res", "at": "0901"}, {"supply": 3, "side": "axis"}, {"option": "road-upgrades"}
    events = [on({"side": "axis", "enters": "0201"}, *effects, {"weather": "mud", "turns": 2}, {"freeze": "inf"})]
    t = europa.Table(europa.axis("inf", "0101"), europa.allied("res", None), europa.allied("x", "1201"), events=events)
    t.move("inf", "0301")
    assert (t.where("res"), t.now.count(RESOURCES, t.hex("0101")), t.now.option("road-upgrades")) == ("0901", 3, True)
    assert t.why_not("inf", "0401") == ("EVT-4",)
    weathers = []
    for turn in (2, 3):
        play_to(t.game, turn)
        weathers.append(t.now.weather_in(None))
    assert weathers == ["mud", "clear"]


def test_a_classic_game():
    effects = {"arrive": "res", "at": "0801"}, {"option": "stacking", "value": "2"}, {"weather": "mud"}
    events = [on({"side": "blue", "enters": "0201"}, *effects), on({"turn": 2}, {"freeze": "blue"})]
    t = classic.Table(classic.blue("b", "0101"), classic.grey("g", "0801"), classic.grey("res", None), events=events)
    t.move("b", "0301")
    assert (t.where("res"), t.now.options.stacking, t.now.weather) == ("0701", 2, "mud")
    play_to(t.game, 2)
    assert (t.now.weather, t.why_not("b", "0401")) == ("clear", ("EVT-4",))


def test_a_formation_arrives_in_any_hex_game():
    events = [on({"turn": 1}, {"arrive": "5th Army", "at": "0801"})]
    for rules, unit in ((classic, classic.grey), (europa, europa.allied)):
        t = rules.Table(unit("a", None, formation="5th Army"), unit("b", "0301"), events=events)
        assert t.where("a") == "0801"


def test_the_computer_values_an_area_that_an_event_rewards():
    events = [on({"side": "allies", "holds": "Reich"}, {"points": 5, "side": "allies"})]
    plain, prized = (Board("uk infantry Home", events=each).game.seen for each in ([], events))
    reich = plain.board.geometry.find("Reich")
    assert worth(prized, reich) > worth(plain, reich)


def test_the_area_game():
    effects = {"arrive": "u2", "at": "Plain"}, {"supply": 7, "power": "jap"}, {"points": 2, "side": "allies"}
    events = [on({"side": "allies", "enters": "Hills"}, *effects), on({"turn": 2}, {"wins": "axis"})]
    game = Board("uk infantry Home, ger 2 armor Reich", phase="non-combat-movement", events=events).game
    find, japan = game.scenario.board.geometry.find, game.seen.setup.powers[3]
    cash = game.seen.cash(japan)
    assert [game.state.pieces[id].box for id in ("u2", "u2#2")] == ["awaited"] * 2
    resumed = setup_from(game.seen)
    assert (resumed.events, [(unit.id, unit.count) for unit in resumed.units]) == (
        game.seen.setup.events,
        [("u1", 1), ("u2", 2)],
    )
    game.act(game.pick_up(["u1"]).lit[find("Hills")].action)
    assert [piece.id for piece in game.seen.at(find("Plain"))] == ["u2", "u2#2"]
    assert (game.seen.cash(japan) - cash, game.rules.score(game.seen)["allies"]) == (7, 2)
    assert [box.turn for box in game.rules.turn_track(game.seen).boxes if box.entries] == [2]
    while not game.over:
        game.act(EndPhase())
    assert (game.state.turn, game.outcome().winner) == (2, "axis")


def efs_game(events):
    return efs.Table(efs.german("a", "0101"), efs.soviet("b", "1201"), turns=3, events=events).game


def europa_game(events):
    return europa.Table(europa.axis("a", "0101"), europa.allied("b", "1201"), events=events).game


def classic_game(events):
    units = classic.blue("a", "0101"), classic.grey("b", "0801")
    return classic.Table(*units, events=events).game


def area_game(events):
    return Board("uk infantry Home", events=events).game


EACH_GAME = pytest.mark.parametrize(
    ("make", "side", "first_phase"),
    [
        (efs_game, "axis", "weather"),
        (europa_game, "axis", "axis-initial"),
        (classic_game, "blue", "blue-movement"),
        (area_game, "axis", "su-purchase"),
    ],
)


@EACH_GAME
def test_a_game_that_is_won_as_a_turn_starts_ends_in_that_turns_first_phase(make, side, first_phase):
    game = make([on({"turn": 2}, {"wins": side})])
    play_to(game, 2)
    assert (game.over, game.state.phase) == (True, first_phase)
    status = game.rules.status(game.view(None))
    assert status.phase == status.phases[0]


@EACH_GAME
def test_a_choice_as_a_turn_starts_is_made_in_its_first_phase_which_is_then_logged_as_ever(make, side, first_phase):
    asked, plain = make([on({"turn": 2}, {"side": side, "choice": "Well?", "answers": [{"text": "Yes"}]})]), make([])
    play_to(asked, 2)
    assert asked.state.phase == first_phase
    asked.act(TakeAnswer(0))
    play_to(plain, 2)
    with_choice, without = ([line.text for line in game.log() if line.kind == "phase"] for game in (asked, plain))
    assert with_choice == without
