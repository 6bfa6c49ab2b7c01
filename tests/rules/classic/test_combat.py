"""Fighting in a classic game: odds, dice, artillery and results."""

from fractions import Fraction
from functools import partial

import pytest

from efsdesk.engine.answers import EndPhase, Tick
from efsdesk.rules.classic.results import result_of
from tests.rules.classic.table import Table, always, blue, grey

Fight = partial(Table, phase="blue-combat")
PAIR = blue("b", "0301"), grey("g", "0401")
SMALL = {"combat": [["Roll", "1-1", "2-1"], ["1", "Dr", "De"], ["2", "Ar", "Ex"]]}


@pytest.mark.parametrize(("attack", "column"), [(2, "1-1"), (3, "1-1"), (4, "2-1"), (40, "2-1")])
def test_odds_round_down(attack, column):
    """CL-CBT-3."""
    assert Fight(blue("b", "0301", f"{attack}-3"), PAIR[1], charts=SMALL).odds("b", "0401").odds == column


@pytest.mark.parametrize(("attack", "column"), [(1, "-1"), (3, "0"), (4, "+2"), (9, "+2")])
def test_a_differential_table(attack, column):
    charts = {"combat": [["Die", "-1", "0", "+2"], ["1", "Ar", "-", "Dr"], ["2", "Ae", "Ar", "De"]]}
    assert Fight(blue("b", "0301", f"{attack}-3"), PAIR[1], charts=charts).odds("b", "0401").odds == column


def test_odds_below_the_table():
    def sheet(rule):
        return Fight(blue("b", "0301", "1-3"), PAIR[1], charts=SMALL, classic={"low-odds": rule}).odds("b", "0401")

    assert sheet("barred").refusal.rules == ("CL-CBT-4",)
    assert sheet("lowest-column").faces == ("Dr", "Ar")
    assert sheet("eliminated").faces == ("Ae", "Ae")


def test_only_the_best_multiplier_counts_and_a_river_only_if_all_cross_it():
    """CL-CBT-5."""
    units = blue("b", "0301"), blue("c", "0501"), PAIR[1]
    river = {"hexsides": {"river": ["0301/0401"]}}
    assert [Fight(*units, map=river).odds(ids, "0401").defense for ids in ("b", "b,c")] == [4, 2]
    assert Fight(*units, map=river | {"terrain": {"fort": ["0401"]}}).odds("b", "0401").defense == 6
    assert Fight(*units, map={"terrain": {"woods": ["0401"]}}).odds("b", "0401").odds == "1-1"


def test_the_rows_are_the_die():
    """CL-CBT-6."""
    table = Fight(*PAIR, charts=SMALL)
    assert table.rules.rolls(table.scenario) == range(1, 3)
    assert table.odds("b", "0401").outcomes["defender-eliminated"] == 1


def test_rows_from_2_to_12_are_two_dice():
    rows = [[str(roll), "De" if roll == 7 else "-"] for roll in range(2, 13)]
    table = Fight(*PAIR, charts={"combat": [["Roll", "1-1"], *rows]})
    assert table.odds("b", "0401").outcomes["defender-eliminated"] == Fraction(1, 6)
    table.attack("0401", 7)
    assert table.where("g") == "eliminated"


def test_who_may_attack():
    table = Fight(*PAIR, blue("far", "0101"), grey("h", "0201"), charts=always("-"))
    assert table.odds("far", "0401").refusal.rules == ("CL-CBT-1",)
    table.attack("0401")
    assert table.odds("b", "0201").refusal.rules == ("CL-CBT-2",)
    table = Fight(*PAIR, blue("second", "0501"), grey("h", "0601"), charts=always("-"))
    table.click("0401")
    table.act(Tick("second"))
    table.take("Roll", rolls=[1])
    assert table.odds("second", "0401").refusal.rules == ("CL-CBT-2",)
    assert table.odds("second", "0601").refusal is None


def test_a_unit_that_has_just_retreated_adds_nothing_to_a_defense():
    """CL-CBT-2."""
    units = *PAIR, grey("h", "0501", "3-3-3"), blue("behind", "0601")
    table = Fight(*units, charts=always("Dr"), classic={"advance": False, "stacking": 2})
    table.attack("0401")
    assert (table.where("g"), table.odds("behind", "0501").defense) == ("0501", 3)


def test_mandatory_combat():
    table = Fight(*PAIR, charts=always("-"), classic={"mandatory-combat": True})
    assert table.refused(EndPhase()) == ("CL-CBT-7",)
    table.attack("0401")
    table.end_phase()
    assert table.phase == "grey-movement"


def test_guns_fire_within_range_unless_engaged():
    gun = blue("a", "0201", "3-1-3", "artillery", range=2)
    assert Fight(gun, *PAIR).odds("a,b", "0401").attack == 7
    assert Fight(gun, grey("g", "0501")).odds("a", "0501").refusal.rules == ("CL-ART-1",)
    assert Fight(gun, PAIR[1], grey("h", "0101")).odds("a", "0401").refusal.rules == ("CL-ART-1",)


@pytest.mark.parametrize("result", ["Ae", "Ar", "Ex"])
def test_fire_at_range_risks_nothing(result):
    """CL-ART-2."""
    table = Fight(blue("a", "0201", "3-1-3", "artillery", range=2), PAIR[1], charts=always(result))
    table.attack("0401")
    assert (table.where("a"), table.where("g")) == ("0201", "0401")


@pytest.mark.parametrize(
    ("result", "attacker", "defender", "clause"),
    [
        ("Ae", "eliminated", "0401", "CL-RES-1"),
        ("De", "0301", "eliminated", "CL-RES-1"),
        ("Ex", "eliminated", "eliminated", "CL-RES-2"),
        ("D1", "0301", "eliminated", "CL-RES-3"),
        ("Ar", "0201", "0401", "CL-RES-4"),
        ("Dr", "0301", "0501", "CL-RES-4"),
        ("Dr2", "0301", "0601", "CL-RES-4"),
        ("-", "0301", "0401", "CL-CBT-6"),
    ],
)
def test_results(result, attacker, defender, clause):
    table = Fight(*PAIR, charts=always(result))
    table.attack("0401")
    assert (table.where("b"), table.where("g")) == (attacker, defender)
    assert clause in table.cited()


def test_an_exchange_costs_only_as_much_as_the_defense():
    table = Fight(*PAIR, blue("c", "0501", "2-3"), charts=always("Ex"))
    table.attack("0401")
    table.take("Take the losses")
    assert [table.where(id) for id in "bcg"] == ["0301", "eliminated", "eliminated"]


def test_a_step_loss_turns_a_counter_over():
    """CL-GEN-1, CL-GEN-2."""
    table = Fight(blue("b", "0301", back="2-1-3"), grey("g", "0401", "6-3", steps=3), charts=always("1/2"))
    table.attack("0401")
    assert [tuple(table.now.values(table.piece(id))) for id in "bg"] == [(2, 1, 3), (2, 2, 3)]


def test_a_unit_that_cannot_retreat_is_eliminated():
    table = Fight(*PAIR, blue("c", "0601"), charts=always("Dr"))
    assert table.odds("b", "0401").outcomes["defender-eliminated"] == 1
    table.attack("0401")
    assert table.where("g") == "eliminated"
    assert "CL-RES-5" in table.cited()


def test_the_advance():
    """CL-RES-6."""
    table = Fight(*PAIR, charts=always("De"))
    table.attack("0401")
    table.move("b", "0401")
    assert table.where("b") == "0401"
    table = Fight(*PAIR, charts=always("De"), classic={"advance": False})
    table.attack("0401")
    assert table.why_not("b", "0401") == ("CL-SEQ-1",)


@pytest.mark.parametrize(
    ("written", "code"), [("DE", "De"), ("EX", "Ex"), ("NE", "-"), ("–", "-"), ("DL1", "D1"), ("a1 d2r", "A1/D2r")]
)
def test_results_as_people_write_them(written, code):
    assert result_of(written).code == code


def test_an_attack_needs_an_enemy_a_strength_and_one_sides_units_on_the_map():
    """CL-CBT-1."""
    others = blue("clerk", "0501", "0-1-3"), blue("late", None, arrives=2, enters=["0101"]), grey("h", "0201")
    table = Fight(*PAIR, *others, classic={"stacking": 2})
    for force, target in (("clerk", "0401"), ("late", "0401"), ("clerk", "0601"), ("b,h", "0401")):
        assert table.odds(force, target).refusal.rules == ("CL-CBT-1",)
    assert Fight(*PAIR).odds("b", "0201").refusal.rules == ("CL-CBT-1",)


def test_a_unit_attacks_only_where_it_could_move():
    """CL-CBT-1."""
    table = Fight(*PAIR, map={"hexsides": {"major-river": ["0301/0401"]}})
    assert table.odds("b", "0401").refusal.rules[0] == "CL-CBT-1"


def test_units_of_both_sides_do_not_attack_together():
    table = Fight(*PAIR, grey("h", "0501"))
    assert table.odds("b,h", "0401").refusal.rules == ("CL-CBT-1",)
