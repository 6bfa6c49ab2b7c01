import dataclasses
import datetime

import pytest

from efsdesk.engine.events.resuming import setup_from
from efsdesk.engine.game import Game
from efsdesk.formats import open_file
from efsdesk.formats.scenarios import as_document, from_document
from efsdesk.rules.europa.turn.options import in_force
from tests.conformance.walker import Walker
from tests.rules.europa.table import Table, allied, axis

SCENARIOS = ["europa-riga", "europa-cherbourg"]


def test_turns_are_half_months():
    """EU-GEN-1"""
    table, names = Table(axis("a", "0101"), date=datetime.date(1941, 12, 3)), []
    for _ in range(3):
        names.append(table.rules.status(table.now).date)
        table.until("axis-movement")
    assert names == ["Dec I 41", "Dec II 41", "Jan I 42"]


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_bundled_maps_are_at_sixteen_miles(name):
    """EU-GEN-1"""
    assert open_file(name).scenario.board.km_per_hex == pytest.approx(16 * 1.609, abs=0.01)


@pytest.mark.parametrize("sides", [("axis", "allied"), ("allied", "axis")])
def test_the_order_of_phases(sides):
    """EU-SEQ-2"""
    table = Table(phase="weather", turns=1, first_player=sides[0])
    table.end_phase()
    logged = [line.text.partition(":")[0].lower() for line in table.game.log() if line.kind == "phase"]
    phases = [f"{side} {phase}" for side in sides for phase in ("initial", "movement", "combat", "exploitation")]
    assert logged[1:-1] == phases


def test_the_initial_phase_finishes_work_and_delivers_before_new_work_begins():
    """EU-SEQ-3, EU-RES-2"""
    builder = axis("con", "0101", "0-1-5", "construction-engineer", "regiment", task="fort")
    schedule = [{"side": "axis", "hex": "0101", "turn": 2, "until": 2}]
    table = Table(builder, axis("late", None, arrives=2, enters=["0501"]), schedule=schedule)
    assert table.why_not("late", "0501") == ("EU-SEQ-3",)
    table.until("axis-initial")
    assert table.layer("fort")
    assert table.labels(table.reach("late")) == {"0501"}
    table.take("Build an airfield", "con")
    table.until("axis-initial")
    assert table.layer("resource-points") == {}


@pytest.mark.parametrize(("roll", "main", "north"), [(2, "clear", "mud"), (3, "mud", "mud"), (6, "mud", "snow")])
def test_one_die_gives_each_zone_its_weather(roll, main, north):
    """EU-SEQ-1, EU-WEA-1, EU-WEA-2"""
    keys = {"zones": [{"name": "North", "hexes": ["0201"]}], "weather": [{"zone": "North", "rolls": "MMMMSS"}]}
    table = Table(axis("a", "0101"), phase=None, date=datetime.date(1941, 10, 20), **keys)
    table.take("Begin", rolls=[roll])
    assert [table.now.weather_at(table.hex(label)) for label in ("0101", "0201")] == [main, north]
    assert (table.game.state.rolls, table.cost("a", "0201")) == (1, 2)


@pytest.mark.parametrize(("stop", "winner"), [("0201", "allied"), ("0301", None), ("0401", "axis")])
def test_the_side_with_more_points_wins_after_the_last_turn(stop, winner):
    """EU-SEQ-5"""
    places = [{"hex": "0301", "points": 2}, {"hex": "0401"}, {"hex": "0901"}]
    table = Table(axis("a", "0101", size="brigade"), owner="allied", turns=1, victory={"places": places})
    table.move("a", stop)
    table.end_phase()
    assert (table.game.over, table.game.outcome().winner) == (True, winner)


def test_a_game_opens_with_the_options_and_their_presets():
    table = Table(axis("a", "0101"), phase=None, options=["bridge-demolition"])
    assert in_force(table.now) == {"bridge-demolition"}
    table.take("Second Front")
    assert "port-demolition" in in_force(table.now)
    table.take("Fire in the East")
    table.take("Punitive builders count double")
    table.take("Begin")
    east = {"engineer-self-support", "road-upgrades", "rail-city-losses"}
    assert in_force(table.now) == east | {"punitive-engineers", "punitive-double"}


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_position_becomes_a_scenario_that_looks_the_same(name, tmp_path):
    game = open_file(name).game(3)
    walker = Walker(game, 3, meddling=0)
    while not (game.state.turn == 3 and game.state.phase.endswith("movement")):
        walker.step()
    document = as_document(dataclasses.replace(game.scenario, setup=setup_from(game.seen)))
    again = Game.start(from_document(document, tmp_path).playable(), 0)

    def ground(view):
        layers = {k: v for k, v in view.state.layers.items() if "." not in k and "owner" not in k}
        owners = [view.owner(space) for space in range(view.grid.count)]
        return (
            layers,
            owners,
            [
                (p.space, p.box == "eliminated", p.losses, view.unsupplied(p))
                for p in view.pieces.values()
                if p.box != "withdrawn"
            ],
        )

    assert ground(again.seen) == ground(game.seen)


@pytest.mark.parametrize(
    ("units", "keys", "severity", "words"),
    [
        ([axis("a", "0101", "7")], {}, "error", "not strength-MA"),
        ([axis("a", "0101"), allied("x", "0101")], {}, "error", "with the enemy"),
        ([axis("a", "0101", task="fort")], {}, "error", "Only a construction unit"),
        ([], {"weather": [{"rolls": "CCX"}]}, "error", "six of the letters"),
        ([], {"weather": [{"zone": "Arctic", "fixed": "snow"}]}, "error", "no zone called"),
        ([], {"start": {"demolished-bridges": [{"hex": "0101", "across": "0501"}]}}, "error", "crosses a river"),
        ([], {"start": {"converted-rail": ["0301"]}}, "warning", "has no railway"),
        ([axis("a", "1201")], {"supply": {"axis": ["0101"]}}, "warning", "unsupplied"),
        ([axis(id, "0101") for id in "abcd"], {}, "warning", "overstacked"),
    ],
)
def test_problems(units, keys, severity, words):
    table = Table(*units, **keys)
    assert [p.severity for p in table.rules.problems(table.scenario) if words in p.message][:1] == [severity]
