"""MSUs, dumps and Attack Supply (ASP-1 to ASP-6)."""

from collections import Counter

import pytest

from efsdesk.rules.efs.depots import nearest_cover
from tests.rules.efs.fights import always, duel, to_the_roll, truck
from tests.rules.efs.table import Table, german, row, soviet


def test_two_msus_merge_into_a_dump_that_cannot_move():
    """ASP-1."""
    table = Table(truck("0101", id="a"), truck("0901", id="b"))
    assert table.offer("Merge", "a").refusal.rules == ("ASP-1",)
    table.move("b", "0101")
    table.take("Merge", "a")
    assert (table.where("b"), table.why_not("a", "0201")) == ("pool", ("ASP-1",))
    table.take("Turn into one MSU", "a")
    assert (table.where("b"), table.cost("a", "0901")) == ("pool", 8)
    waiting = Table(truck("0101", id="a"), truck("0101", id="b"), soviet("rifle", "1201"), phase="soviet-movement")
    assert waiting.offer("Merge", "a").refusal.rules == ("ASP-1",)


def cover(table, *labels):
    found = nearest_cover(table.now, "axis", map(table.hex, labels), Counter())
    return found and sorted(depot.id for depot in found)


def test_every_attacker_needs_an_loc_to_an_asp():
    """ASP-2."""
    table = Table(truck("0101", id="west"), truck("1801", id="east"), size=(18, 1))
    assert cover(table, "0201", "0801") == ["west"]
    assert cover(table, "0801", "1101") == ["east", "west"]
    assert cover(table, "0801", "0901") is None


@pytest.mark.parametrize(
    "keys",
    [
        {"weather": "mud"},
        {"terrain": {"marsh": ["0301"]}},
        {"hexsides": {"major-river": ["0201/0301"]}},
        {"start": {"strongpoints": {"soviet": ["0301"]}}},
    ],
)
def test_the_loc_to_an_asp_is_traced_like_any_other(keys):
    """ASP-2."""
    assert cover(Table(truck("0101", id="a"), **keys), "0701") is None


def fight(*depots):
    """An attack at 8 to 4 with a gun to hand, played to its end. Returns the table and the log of it."""
    units = (german("u", "0301"), german("gun", "0201", "4-1-5", "artillery", "regiment"), soviet("enemy", "0401"))
    table = Table(*units, truck("0901", "soviet", id="theirs"), *depots, phase="axis-attack-declaration")
    table.click("0401")
    table.until("axis-combat")
    return table, table.prompt.worksheet


@pytest.mark.parametrize(("traits", "left"), [([], "pool"), (["dump"], "0101")])
def test_spending_removes_an_msu_or_halves_a_dump(traits, left):
    """ASP-3."""
    table, sheet = fight(truck("0101", id="a", traits=traits))
    assert (sheet.attack, sheet.drm) == (12, 0)
    table.act(next(o for o in table.prompt.offers if o.role == "main").action, [1])
    assert (table.where("a"), table.where("theirs")) == (left, "0901")
    assert "dump" not in table.piece("a").marks


def test_an_unsupplied_attack_is_legal_but_worse():
    """ASP-4."""
    _, sheet = fight()
    assert (sheet.refusal, sheet.attack, sheet.drm) == (None, 8, 2)


def test_arrivals_are_capped_by_the_counters_and_never_made_up():
    """ASP-5."""
    table = Table(
        german("u", "0101"),
        truck(None, id="a"),
        truck("0101", id="b"),
        phase="weather",
        supply={"axis": ["0101"]},
        schedule=[{"side": "axis", "asp": 3}],
    )
    table.until("axis-movement")
    assert table.where("a") == "0101" and "ASP-5" in table.cited()
    table.take("Merge", "a")
    table.until("axis-movement")
    assert table.where("b") == "pool"


def test_supply_units_leave_the_map_when_the_enemy_enters():
    """ASP-6."""
    table = Table(german("u", "0101"), truck("0201", "soviet", id="theirs"))
    assert table.cost("u", "0301") == 2
    table.move("u", "0301")
    assert (table.where("theirs"), table.piece("theirs").side) == ("pool", "soviet")


def test_an_msu_enters_a_zoc_only_in_company():
    """ASP-6."""
    table = Table(german("u", "0101"), truck("0101", id="a"), soviet("enemy", "0401"))
    assert table.labels(table.reach("a,u")) == set(row(2, 3))
    assert table.why_not("a", "0301") == ("ASP-6",)
    table.move("u", "0301")
    assert table.cost("a", "0301") == 3


def test_an_attack_is_unsupplied_if_the_chosen_asps_leave_an_attacker_out():
    """ASP-2: the defender stands between the two attackers."""
    table = to_the_roll(duel(8, 4, german("east", "0601"), truck("0601", id="second")), "0501")
    assert table.prompt.worksheet.drm == 0
    table.take("second")
    assert table.prompt.worksheet.drm == 2


def test_no_asp_is_picked_for_a_side_that_has_chosen_to_spend_none():
    """ASP-2, ASP-4."""
    table = duel()
    always(table, "axis", "supply", "none")
    assert to_the_roll(table, "0501").prompt.worksheet.drm == 2
