import pytest

from tests.rules.efs.fights import hq, non_op
from tests.rules.efs.special.helpers import reminders, tip
from tests.rules.efs.table import Table, german, soviet
from tests.rules.figures import figures_in

MOTORIZED = "soviet-motorized-movement"


def guards(hex="0501", id="guards"):
    return soviet(id, hex, "6-6-5", traits=["guards"])


def test_an_hq_activates_one_guards_unit_free_and_keeps_its_point():
    """GRD-1."""
    table = Table(hq("0101"), guards(), guards("0401", "second"), soviet("rifle", "0301"), phase=MOTORIZED)
    assert "GRD-1" in tip(table, "guards", "0601").rules
    assert figures_in(tip(table, "guards", "0601").lines[0])[-2:] == ["1", "1"]
    assert "for free (GRD-1)" in reminders(table) and "(free)" in table.offer("Activate", "guards").label
    table.move("guards", "1001")
    assert "GRD-1" not in reminders(table) and "GRD-1" not in tip(table, "second", "0501").rules
    table.move("rifle", "0201")
    assert {"GRD-1", "HQ-2"} <= set(table.why_not("second", "0501"))


def test_the_free_activation_survives_interdiction():
    """GRD-1, HQ-2."""
    units = hq("0101", command=2), guards(), soviet("rifle", "0301")
    table = Table(*units, phase=MOTORIZED, start={"heavily-interdicted": ["0101"]})
    assert table.cost("guards", "1001") == 5 and "HQ-2" in table.why_not("rifle", "0401")


def test_it_reaches_only_as_far_as_command_range():
    """GRD-1."""
    assert "GRD-1" in Table(hq("0101"), guards("0601"), phase=MOTORIZED).why_not("guards", "0701")


def test_each_hq_has_its_own_and_a_stack_cannot_share_one():
    """GRD-1."""
    units = hq("0101", command=0), guards(), guards(id="second")
    assert Table(*units, phase=MOTORIZED).cost("guards,second", "0601") is None
    assert Table(*units, hq("0201", 0, "other"), phase=MOTORIZED).cost("guards,second", "0601") == 1


def test_a_non_op_hq_in_range_takes_it_away():
    """GRD-2."""
    rules = Table(hq("0101"), guards(), non_op("0901"), phase=MOTORIZED).why_not("guards", "0401")
    assert "GRD-2" in rules and "GRD-1" not in rules
    assert Table(hq("0101"), guards(), non_op("1001"), phase=MOTORIZED).cost("guards", "0401") == 1


@pytest.mark.parametrize(
    ("traits", "die", "holds"),
    [([], 8, False), (["guards"], 8, True), (["guards"], 9, False), (["guards", "nkvd"], 9, False)],
)
def test_guards_are_slower_to_surrender(traits, die, holds):
    """GRD-3, SUR-4."""
    table = Table(soviet("cut", "0101", traits=traits), german("inf", "0201"), phase="soviet-engineering")
    table.end_phase(die)
    assert (table.where("cut") == "0101") == holds and ("GRD-3" in table.cited()) == bool(traits)
