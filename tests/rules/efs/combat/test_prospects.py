"""The chance of what a combat really does."""

from collections import Counter
from fractions import Fraction

from efsdesk.api.odds import worksheet_json, worksheet_of
from efsdesk.engine.worksheet import CLEARED, ELIMINATED
from tests.rules.efs.fights import battle, duel, truck
from tests.rules.efs.table import german, soviet, unit


def pocket(*defenders, **keys):
    attackers = german("a", "0101", "12-9-5"), german("b", "0301", "12-9-5")
    return battle(*attackers, *defenders, size=(3, 1), **keys)


def test_a_defender_with_no_way_out_is_lost_to_any_retreat():
    """RET-4"""
    table = pocket(soviet("foe", "0201", "2-3-4", steps=2))
    sheet = worksheet_of(table.game, ["a", "b"], "0201")
    assert worksheet_json(sheet)["outcomes"] == {ELIMINATED: 1.0, CLEARED: 1.0}
    assert any("100% to be eliminated" in risk for risk in sheet.risks)


def test_an_illegal_attack_has_no_outcomes():
    table = duel()
    assert worksheet_json(worksheet_of(table.game, ["inf"], "0901"))["outcomes"] == {}


def test_a_retreat_through_a_zoc_risks_the_retreat_table():
    """RET-2 RET-3: one step for the ZOC, and the last on 8 or more."""
    sea = {"sea": ["0102", "0202", "0302", "0402", "0602"]}
    units = german("a", "0101", "8-9-5"), soviet("foe", "0201", "3-4-4", steps=2), german("flank", "0502")
    sheet = battle(*units, size=(6, 2), terrain=sea).odds("a", "0201")
    assert [cell.split("/")[1] for cell in sheet.faces if "R" in cell.split("/")[1]] == ["1R"] * 3 + ["R"] * 2
    assert sheet.outcomes[ELIMINATED] == Fraction(3, 10) + Fraction(2, 10) * Fraction(3, 10)
    assert sheet.outcomes[CLEARED] == Fraction(1, 2)


def test_losses_fall_first_on_a_unit_that_cannot_retreat():
    """RET-5"""
    defenders = soviet("mobile", "0501", "1-2-4", steps=1), soviet("fixed", "0501", "1-2-0", steps=1)
    sheet = battle(german("a", "0401", "8-9-5"), *defenders).odds("a", "0501")
    assert (sheet.outcomes[ELIMINATED], sheet.outcomes[CLEARED]) == (0, Fraction(1, 2))


def test_no_retreat_keeps_a_surrounded_defender_alive():
    """NKV-1 ORD-3"""
    defenders = soviet("foe", "0201", "2-8-4", steps=4), soviet("nkvd", "0201", "1-1-5", steps=1, traits=["nkvd"])
    assert pocket(*defenders, terrain={"town": ["0201"]}).odds("a,b", "0201").outcomes[CLEARED] == 0


def test_untried_units_count_as_all_that_they_may_be_whatever_they_are():
    """URM-1 URM-6"""
    mix = ["0-0-0", "0-1-2", "0-1-2", "0-4-2", "1-9-2"]

    def outcomes(*values, seed=0):
        guns = [unit(f"ur{n}", "soviet", "ur-mg", shown, "0501") for n, shown in enumerate(values)]
        table = battle(german("a", "0401"), truck("0401"), *guns, cups={"ur-mg": mix}, seed=seed)
        return table.odds("a", "0501").outcomes

    pairs = Counter(tuple(v for v in (a, b) if v != "0-0-0") for n, a in enumerate(mix) for b in mix[:n])
    for seed in range(4):
        hidden = outcomes("?-?-2", "?-?-2", seed=seed)
        for name in (ELIMINATED, CLEARED):
            assert hidden[name] == sum(count * outcomes(*pair)[name] for pair, count in pairs.items()) / 10
