"""When events happen and what they do, on EFS's rules."""

import dataclasses

import pytest

import efsdesk
from efsdesk.engine import overrides
from efsdesk.engine.answers import EndPhase
from efsdesk.engine.events.effects import TakeAnswer
from efsdesk.engine.events.resuming import setup_from
from efsdesk.engine.events.showing import public_sentences
from efsdesk.engine.game import Game
from efsdesk.formats.saves import read_save, write_save
from efsdesk.opponent.computer import ComputerPlayer
from efsdesk.opponent.packing import packed
from efsdesk.opponent.simple import PassivePlayer
from efsdesk.rules.efs.boxes import destroy, lose_step
from tests.engine.events.helpers import ENTERS, POINT, offer, on, points, table
from tests.rules.efs.table import german, soviet, unit

INTERFACE = """
format = 2
turns = 4

[map]
columns = 6
rows = 4

[start]
phase = "axis-movement"

[zones]
east-bank = ["0401", "0402"]

[[events]]
when = { turn = 2 }                                  # at the start of that turn
then = [{ points = 3, side = "axis" }, { message = "Berlin is pleased." }]

[[events]]
when = { side = "axis", enters = "east-bank" }       # a zone, a place name or a hex; also holds
then = [{ arrive = "reserve", at = "0601" }]         # a unit's id, or a formation

[[events]]
when = { all = [{ side = "axis", holds = "0501" }, { turn = 3 }] }    # also any, not
then = [{ wins = "axis" }]

[[units]]
id = "inf"
side = "axis"
type = "infantry"
size = "division"
values = "8-9-5"
hex = "0301"

[[units]]
id = "reserve"
side = "soviet"
type = "infantry"
size = "division"
values = "3-4-4"
"""


def play_to(t, turn, phase="axis-movement"):
    while not t.game.over and (t.game.state.turn, t.phase) != (turn, phase):
        t.act(PassivePlayer("").choose(t.rules, t.now, t.prompt))


def logged(t, kind):
    return [line.text for line in t.game.log() if line.kind == kind]


class Harm(overrides.Override, frozen=True):
    piece: str
    wholly: bool = True

    def perform(self, draft):
        (destroy if self.wholly else lose_step)(draft, self.piece)


def test_the_examples_of_the_manual_play_through_the_api(tmp_path):
    (tmp_path / "s.toml").write_text(INTERFACE)
    game = efsdesk.load(tmp_path / "s.toml")
    assert game.units()["reserve"] is None
    game.move("inf", "0501")
    assert game.units()["reserve"] == "0601"
    scores = {}
    while not game.status()["finished"]:
        scores.setdefault(game.status()["turn"], game.score()["axis"])
        game.choose(next(label for label in game.choices() if label.startswith("End")))
    assert scores == {1: 0, 2: 3}
    assert (game.status()["turn"], game.status()["winner"]) == (3, "axis")


@pytest.mark.parametrize(
    ("when", "turns"),
    [
        ({"turn": 2}, [0, 1, 1]),
        ({"from-turn": 2}, [0, 1, 2]),
        ({"until-turn": 2}, [1, 2, 2]),
        ({"not": {"turn": 2}}, [1, 1, 2]),
        ({"any": [{"turn": 1}, {"turn": 3}]}, [1, 1, 2]),
        ({"phase": "soviet-movement"}, [0, 1, 2]),
        ({"weather": "mud"}, [0, 0, 0]),
        ({"weather": "dry", "from-turn": 3}, [0, 0, 1]),
        ({"roll": 10}, [1, 2, 3]),
    ],
)
def test_a_repeating_event_happens_once_on_each_turn_that_its_condition_holds_evt_2(when, turns):
    t, found = table(on(when, repeat=True)), []
    for turn in (1, 2, 3):
        play_to(t, turn)
        found.append(points(t))
    assert found == turns


@pytest.mark.parametrize("when", [ENTERS, {"side": "axis", "near": "0301", "within": 0}])
def test_a_repeating_event_happens_again_for_each_new_entry_evt_2(when):
    t, found = table(on(when, repeat=True)), []
    for label in ("0301", "0401", "0301"):
        t.move("inf", label)
        found.append(points(t))
    assert found == [1, 1, 2]


def test_passing_through_is_entering_and_coming_near_and_happens_once_evt_1():
    t = table(on(ENTERS), on({"side": "axis", "near": "0201", "within": 0}), on({"side": "soviet", "enters": "0301"}))
    t.move("inf", "0501")
    assert points(t) == 2
    play_to(t, 2)
    t.move("inf", "0101")
    assert points(t) == 2


def test_a_zone_is_held_whole_unless_a_count_is_given():
    holds = {"side": "axis", "holds": "bank"}
    t = table(on(holds), on(holds | {"count": 1}), zones={"bank": ["0201", "0301"]})
    t.move("inf", "0201")
    assert points(t) == 1
    t.move("inf", "0301")
    assert points(t) == 2


def test_losses_and_the_score_set_events_off():
    t = table(
        on({"side": "axis", "losses": 1}, [{"points": 2, "side": "axis"}]),
        on({"lost": "rifle"}, [{"points": 4, "side": "axis"}]),
        on({"side": "axis", "score": 6}, [{"wins": "axis", "level": "decisive"}]),
    )
    t.act(Harm("inf", wholly=False))
    assert (points(t), t.game.over) == (2, False)
    t.act(Harm("rifle"))
    assert (t.game.outcome().winner, t.game.outcome().level, t.game.over) == ("axis", "decisive", True)


def test_an_exit_sets_an_event_off():
    t = table(on({"exits": "inf"}), victory={"exits": [{"side": "axis", "at": ["0101"]}]})
    t.take("Exit", "inf")
    assert points(t) == 1


def test_one_event_follows_another_after_its_delay():
    t = table(on({"after": "alarm", "delay": 2}), on(ENTERS, [], id="alarm"))
    t.move("inf", "0301")
    play_to(t, 2)
    assert points(t) == 0
    play_to(t, 3)
    assert points(t) == 1


def test_a_die_is_rolled_once_a_turn_and_an_undo_does_not_change_it_evt_1():
    outcomes = set()
    for seed in range(6):
        t = table(on(ENTERS | {"roll": 5}), seed=seed)
        t.move("inf", "0301")
        first = points(t)
        t.game.undo()
        t.move("inf", "0301")
        t.move("inf", "0401")
        assert (points(t), len(logged(t, "roll"))) == (first, 1)
        outcomes.add(first)
    assert outcomes == {0, 1}


def test_events_that_are_due_together_happen_in_the_scenarios_order_evt_1():
    t = table(*(on(ENTERS, [{"message": text}]) for text in "ABC"))
    t.move("inf", "0301")
    assert [line.text for line in t.game.log() if line.kind == "message"] == ["A", "B", "C"]


def test_a_formation_waits_and_arrives_beside_a_hex_that_the_enemy_holds_evt_3():
    reserve = [soviet(id, "0901", formation="Reserve Army") for id in ("a", "b")]
    t = table(on(ENTERS, [{"arrive": "reserve army", "at": "0301"}]), units=reserve)
    assert t.where("a") == "awaited"
    t.move("inf", "0301")
    assert (t.where("a"), t.where("b")) == ("0401", "0401")
    t.game.undo()
    assert t.where("a") == "awaited"


def test_without_a_place_a_unit_takes_its_own_hex_or_is_a_reinforcement_evt_3():
    units = [soviet("a", "0901"), soviet("b", None), soviet("late", None, arrives=4)]
    t = table(on(ENTERS, [{"arrive": "a"}, {"arrive": "b"}, {"arrive": "late"}, {"withdraw": "rifle"}]), units=units)
    assert t.where("late") == "later"
    t.move("inf", "0301")
    assert [t.where(id) for id in ("a", "b", "late", "rifle")] == ["0901", "arriving", "arriving", "withdrawn"]


def test_a_frozen_unit_neither_moves_nor_attacks_until_its_time_is_up_evt_4():
    t = table(on({"turn": 1}, [{"freeze": "inf", "turns": 2}]), units=[soviet("near", "0201"), german("b", "0801")])
    assert t.why_not("inf", "0301") == ("EVT-4",)
    assert "EVT-4" in t.rules.odds(t.now, ["inf"], t.hex("0201"), ()).refusal.rules
    play_to(t, 2)
    assert "frozen" in t.piece("inf").marks
    play_to(t, 3)
    assert "frozen" not in t.piece("inf").marks


def test_a_unit_that_an_event_releases_begins_frozen_evt_4():
    t = table(on(ENTERS, [{"release": "second"}]), units=[german("second", "0101")])
    assert t.why_not("second", "0201") == ("EVT-4",)
    t.move("inf", "0301")
    assert t.cost("second", "0201") == 1


def test_stocks_change_at_once_evt_5():
    gifts = [{"supply": 2}, {"replacements": 3, "type": "type-a"}, {"replacements": -1}, {"air": -1}]
    plane = unit("ju", "axis", "bomber", None, model="Ju 87")
    t = table(on(ENTERS, [gift | {"side": "axis"} for gift in gifts]), units=[plane])
    t.move("inf", "0301")
    assert [t.now.profile(piece).supply for piece in t.now.at(t.hex("0101"))] == [True, True]
    assert (t.now.number("axis.type-a"), t.now.number("axis.type-i"), t.where("ju")) == (3, 0, "flown")


def test_the_weather_lasts_its_turns_and_is_then_as_before_evt_5():
    t, found = table(on({"turn": 2}, [{"weather": "snow", "turns": 2}])), []
    for turn in (1, 2, 3, 4):
        play_to(t, turn)
        found.append(t.now.weather)
    assert found == ["dry", "snow", "snow", "dry"]


def test_the_weather_changes_at_once_but_not_in_a_zone_with_its_own_evt_5():
    rows = [{"fixed": "dry"}, {"zone": "east", "fixed": "dry"}]
    t = table(on(ENTERS, [{"weather": "mud"}]), zones={"east": ["0501"]}, weather_rows=rows)
    t.move("inf", "0301")
    assert [t.now.weather_at(t.hex(label)) for label in ("0401", "0501")] == ["mud", "dry"]


def test_an_option_changes_and_a_limit_is_lifted_evt_5():
    limit = {"name": "halt order", "side": "axis", "keep-out": ["0401"]}
    t = table(on(ENTERS, [{"option": "replacements-table"}, {"lift": "Halt order"}]), limits=[limit])
    assert t.cost("inf", "0401") is None
    t.move("inf", "0301")
    assert t.cost("inf", "0401") == 1
    play_to(t, 2)
    assert any("REPL-2" in line.rules for line in t.game.log())


def test_a_choice_stops_play_is_saved_and_costs_its_price_evt_6(tmp_path):
    t = table(on(ENTERS, offer(2, [{"arrive": "a"}], "axis")), on({"after": "taken"}), units=[german("a", "0101")])
    t.move("inf", "0301")
    assert [each.label for each in t.prompt.offers] == ["Take", "Decline"]
    assert t.refused(EndPhase()) == ("EVT-6",)
    write_save(t.game, tmp_path / "g.efsgame")
    state, t.game = t.game.state, read_save(tmp_path / "g.efsgame")
    assert t.game.state == state
    t.take("Take")
    assert (points(t), t.where("a"), t.phase) == (-1, "0101", "axis-movement")


def test_the_game_ends_after_the_rest_of_the_effects_evt_7():
    t = table(on(ENTERS, [{"wins": "soviet"}, *POINT]), on(ENTERS))
    t.move("inf", "0301")
    assert (t.game.over, t.game.outcome().winner, points(t)) == (True, "soviet", 1)


@pytest.mark.parametrize(
    ("price", "then", "taken"),
    [
        (1, [{"arrive": "a"}], True),
        (40, [{"arrive": "a"}], False),
        (1, [{"message": "Thanks"}], False),
        (0, [{"withdraw": "rifle"}], False),
        (90, [{"wins": "soviet"}], True),
    ],
)
def test_the_computer_pays_only_for_what_is_worth_its_price(price, then, taken):
    t = table(on({"turn": 1}, offer(price, then)), units=[soviet("a", "1101", "6-6-4")])
    assert ComputerPlayer().choose(t.rules, t.now, t.prompt) == TakeAnswer(0 if taken else 1)


@pytest.mark.parametrize(
    "when",
    [
        {"side": "axis", "holds": "0401"},
        {"unit": "inf", "enters": "0401"},
        {"side": "axis", "near": "0401", "within": 0},
        {"any": [{"side": "axis", "holds": "0401"}, {"weather": "snow"}]},
        {"turn": 3, "not": {"side": "soviet", "holds": "0401"}},
    ],
)
def test_the_computer_goes_for_a_place_that_an_event_rewards(when):
    t = table(on(when, [{"points": 9, "side": "axis"}]))
    assert [each[:2] for each in t.rules.outlook(t.now, "axis").objectives] == [(t.hex("0401"), {"axis": 9})]


def test_the_computer_goes_for_a_place_that_brings_it_units_by_way_of_another_event():
    events = on(ENTERS, [], id="signal"), on({"after": "signal"}, [{"arrive": "help"}])
    t = table(*events, units=[german("help", "0201")])
    ((space, points, *_),) = t.rules.outlook(t.now, "axis").objectives
    assert space == t.hex("0301") and points["axis"] > 0


def test_the_computer_prices_the_losses_that_events_reward():
    six = [{"points": 6, "side": "axis"}]
    events = on({"lost": "a"}, six), on({"lost": "soviet", "count": 2}, six), on({"lost": "inf"}, six)
    t = table(*events, units=[soviet("a", "0901"), soviet("b", "1001")])
    assert [t.rules.outlook(t.now, "axis").loss_points(id) for id in ("a", "b", "inf")] == [9, 3, 0]


def test_a_secret_event_and_its_units_are_in_no_view_until_it_happens():
    ambush = on(ENTERS, [{"arrive": "ambusher"}, {"message": "Surprise"}], secret=True, title="Ambush")
    t = table(ambush, on({"turn": 3}), units=[soviet("ambusher", "0501")])
    for side in (None, "axis", "soviet"):
        view = t.game.view(side)
        shown = repr((t.rules.turn_track(view), public_sentences(view), setup_from(view), list(t.game.log())))
        assert b"mbush" not in packed(view.scenario, view.state) + shown.encode()
    assert [entry.kind for entry in t.rules.turn_track(t.now).boxes[2].entries] == ["event"]
    assert t.move("inf", "0301").disclosed
    assert (t.where("ambusher"), logged(t, "message")) == ("0501", ["Surprise"])
    t.game.undo()
    assert "ambusher" not in t.now.pieces


def test_no_event_happens_in_a_rehearsal():
    t = table(on(ENTERS, [{"wins": "axis"}]))
    t.game = Game.rehearsal(t.now)
    t.move("inf", "0301")
    assert not t.game.over


def test_a_loop_is_taken_back_and_stopped_and_play_goes_on_evt_8():
    ping = on({"any": [ENTERS, {"after": "pong", "turn": 1}]}, id="ping", repeat=True)
    t = table(ping, on({"after": "ping"}, id="pong", repeat=True), on(ENTERS, [{"points": 5, "side": "axis"}]))
    lines = t.move("inf", "0301").log
    assert [line.kind for line in lines if "EVT-8" in line.rules] == ["message"]
    assert points(t) == 5


def test_a_set_up_from_a_game_keeps_only_what_is_still_to_come():
    t = table(
        on(ENTERS, [], id="alarm"), on({"after": "alarm", "delay": 2}, [{"arrive": "a"}]), units=[soviet("a", "0901")]
    )
    t.move("inf", "0301")
    setup = setup_from(t.now)
    assert [(event.when.after, event.when.from_turn) for event in setup.events] == [("", 3)]
    assert setup.units[-1].hex == t.hex("0901")


def test_a_set_up_from_a_game_does_not_bring_or_free_a_unit_twice():
    both = [{"arrive": "a"}, {"release": "inf"}]
    missed = on({"turn": 1, "side": "soviet", "enters": "0101"}, id="missed")
    events = on({"turn": 1}, both), on({"turn": 3}, [*both, *POINT]), missed, on({"after": "missed"})
    t = table(*events, units=[soviet("a", "0901")])
    while t.game.state.turn < 2:
        t.game.act(PassivePlayer("").choose(t.game.rules, t.game.seen, t.game.prompt()))
    (event,) = setup_from(t.now).events
    assert [(then.arrive, then.release, then.points) for then in event.then] == [("", "", 1)]


def test_a_set_up_from_a_game_keeps_the_limits_lifted_and_the_options_changed():
    limits = [{"side": "axis", "keep-out": ["0401"], "name": "Halt order"}]
    t = table(on(ENTERS, [{"lift": "Halt order"}, {"option": "blown-bridges"}]), limits=limits)
    t.move("inf", "0301")
    again = Game.start(dataclasses.replace(t.scenario, setup=setup_from(t.now)), 0)
    assert again.seen.options.blown_bridges
    assert t.hex("0401") in again.pick_up(["inf"]).lit
