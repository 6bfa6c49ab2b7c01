"""Replacements (REPL-1 to REPL-6)."""

import pytest

from efsdesk.rules.efs.turn.replacements import Replenish, RestoreAir
from tests.rules.efs.fights import hq, lost, plane, tank
from tests.rules.efs.table import SOURCES, Table, german, soviet, unit


def rolled(roll, *units, **keys):
    """The Soviet Replacements phase, after this roll on the table."""
    weak = soviet("weak", "1101", steps=3, losses=2)
    table = Table(weak, *units, phase="supply", supply=SOURCES, options={"replacements-table": True}, **keys)
    table.end_phase(roll)
    return table


@pytest.mark.parametrize(
    ("keys", "roll", "points"),
    [
        ({}, 4, (3, 1)),
        ({}, 5, (2, 0)),
        ({"weather": "mud"}, 5, (3, 1)),
        ({"start": {"mandated-attacks": 2}}, 4, (2, 1)),
    ],
)
def test_the_soviet_roll(keys, roll, points):
    now = rolled(roll, **keys).now
    assert (now.number("soviet.type-i"), now.number("soviet.type-a")) == points, "REPL-1, REPL-2"
    assert now.number("axis.type-i") == 0


def test_mandated_attacks_pile_up():
    assert rolled(8, start={"mandated-attacks": 1}).now.number("mandated") == 2, "MAN-1"


def test_an_air_point_restores_one_unit():
    table = rolled(5, *(plane(id, "I-16", "soviet", box="destroyed") for id in "ab"))
    table.take("a")
    assert (table.where("a"), table.refused(RestoreAir("b"))) == ("flown", ("REPL-3",))


def test_air_points_lapse_and_the_others_keep():
    """REPL-3."""
    table = rolled(5, plane("a", "I-16", "soviet", box="destroyed"))
    assert "lapse" in table.prompt.reminders[-1].text
    table.until("soviet-movement")
    table.until("replacements", 7)
    assert (table.now.number("soviet.type-i"), table.refused(RestoreAir("a"))) == (4, ("REPL-3",))


def test_an_r_result_releases_one_garrison():
    """REPL-6."""
    table = rolled(1, *(soviet(id, hex, traits=["garrison"]) for id, hex in (("a", "0901"), ("b", "1001"))))
    table.take("0901")
    assert ["garrison" in table.piece(id).marks for id in "ab"] == [False, True]


def spending(*units, type_i=0, type_a=0, **keys):
    """The Axis has points from the schedule (REPL-1)."""
    schedule = [{"side": "axis", "type-i": type_i, "type-a": type_a}]
    return Table(*units, phase="replacements", supply=SOURCES, schedule=schedule, **keys)


@pytest.mark.parametrize(
    ("kind", "points"),
    [
        *((kind, "type_i") for kind in ("infantry", "cavalry", "motorized-infantry")),
        *((kind, "type_a") for kind in ("armor", "anti-tank", "anti-aircraft", "artillery")),
    ],
)
def test_each_kind_of_point_restores_its_own_kinds(kind, points):
    table = spending(unit("u", "axis", kind, "3-3-5", "0101", steps=2, losses=1), type_i=1, type_a=1)
    table.take("u")
    assert (lost(table, "u"), table.now.number(f"axis.{points.replace('_', '-')}")) == (0, 0), "REPL-3"


def test_a_step_needs_supply_and_quiet_and_pins_the_unit_for_the_turn():
    """REPL-4."""
    barred = german("dry", "0101", losses=1, traits=["out-of-supply"]), german("front", "0401", losses=1)
    table = spending(german("inf", "0301", losses=2), *barred, soviet("rifle", "0501"), hq("0201"), type_i=5)
    table.take("inf")
    assert (lost(table, "inf"), table.now.number("axis.type-i")) == (1, 4)
    for id in ("inf", "dry", "front"):
        assert "REPL-4" in table.refused(Replenish(id))
    table.until("axis-movement")
    assert table.reach("inf").rules == table.odds("inf", "0201").refusal.rules == ("REPL-4",)
    table.until("soviet-movement")
    assert "do-not-move" not in table.piece("inf").marks


def test_rebuilding():
    """REPL-5. Of the cities, 0401 is the enemy's, 0601 is in his ZOC and 1001 is out of supply."""
    cadres = german("inf", None, box="cadre"), german("dotted", None, box="cadre", traits=["no-rebuild"])
    terrain = {"city": ["0301", "0401", "0601", "1001"], "town": ["0201"]}
    start = {"default-owner": "axis", "owner": {"soviet": ["0401"]}}
    others = german("gone", None, box="eliminated"), german("guard", "0601"), soviet("rifle", "0701")
    table = spending(*cadres, *others, type_i=1, terrain=terrain, start=start)
    assert table.labels(table.reach("inf")) == {"0101", "0301"}
    assert (table.reach("dotted").rules, table.reach("gone").rules) == (("REPL-5",), ("RES-2",))
    table.move("inf", "0301")
    assert (table.where("inf"), lost(table, "inf"), table.now.number("axis.type-i")) == ("0301", 3, 0)
    table = spending(german("inf", None, box="cadre"), type_i=1)
    assert table.why_not("inf", "0201") == ("REPL-5",)
    table = spending(tank("tank", None, box="cadre"), german("weak", "0101", losses=1), type_i=1)
    assert table.reach("tank").rules == ("REPL-5", "REPL-3")


def test_a_step_takes_a_point_of_the_units_own_type_and_a_unit_that_has_lost_one():
    """REPL-3, REPL-4."""
    units = german("weak", "0101", losses=1), german("whole", "0201"), tank("tank", "0101", steps=2, losses=1)
    table = spending(*units, type_i=1)
    assert table.offer("Add a step", "whole").refusal.rules == ("REPL-4",)
    assert "REPL-3" in table.offer("Add a step", "tank").refusal.rules
