import pytest

from tests.rules.efs.fights import said
from tests.rules.efs.special.helpers import DECLARING, declare, printed, roll, tanks
from tests.rules.efs.table import Table, german, soviet

SUPPLY = {"soviet": ["1201"]}


def ur(hex=None, values="?-?-2", id="ur", **more):
    return soviet(id, hex, values, "ur-mg", "brigade", **more)


def shop(*units, points=1, start=None, **keys):
    start = {"replacement-points": {"soviet": {"type-i": points}}} | (start or {})
    return Table(*units, phase="replacements", supply=SUPPLY, start=start, **keys)


@pytest.mark.parametrize(
    "written",
    [
        {"values": "?-?-2", "back": "1-3-2"},
        {"values": "? - ? - 2", "back": "1-3-2", "traits": ["untried"]},
        {"values": "1-3-2", "traits": ["untried"]},
        {"values": "1-3-2", "back": "?-?-2", "traits": ["untried"]},
        {"values": "0-0-2", "back": "1-3-2"},
    ],
)
def test_every_way_of_writing_an_untried_unit_hides_the_same_values(written):
    """URM-1, URM-5."""
    table = Table(ur("0501") | written, german("inf", "0101"), phase="soviet-movement")
    assert printed(table, "ur") == "?-?-2" and "1-3-2" not in repr(table.now.state) and table.cost("ur", "0701") == 2
    table.move("ur", "0601")
    assert printed(table, "ur") == "1-3-2" and "is revealed: 1-3-2" in said(table)


@pytest.mark.parametrize("written", [{}, {"back": "?-?-2"}])
def test_a_unit_with_its_tried_side_up_is_tried(written):
    table = Table(ur("0201", "1-3-2", **written), german("inf", "0101"), phase=DECLARING)
    sheet = table.odds("inf", "0201")
    assert (sheet.defense, sheet.provisional, table.rules.steps(table.now, "ur")) == (3, "", 1)


def test_values_are_drawn_from_the_cup_without_replacement():
    """URM-1."""
    mix, orders = ["0-1-2", "0-2-2", "1-3-2"], set()
    for seed in range(12):
        units = [ur(f"0{n}01", values, f"u{n}") for n, values in ((1, "?-?-2"), (2, "?-?-?"), (3, None))]
        table = Table(*units, phase="soviet-movement", cups={"ur-mg": mix}, seed=seed)
        for n in (1, 2, 3):
            assert printed(table, f"u{n}") == "?-?-2"
            table.move(f"u{n}", f"0{n + 1}01")
        orders.add(drawn := tuple(printed(table, f"u{n}") for n in (1, 2, 3)))
        assert sorted(drawn) == mix
    assert len(orders) > 2


def test_the_worksheet_is_provisional_and_gives_the_range_of_the_public_mix():
    """URM-1, DEC-5."""
    cups = {"ur-mg": ["0-1-2", "0-2-2", "0-4-2", "0-8-0"]}
    sheet = Table(ur("0201"), german("inf", "0101"), phase=DECLARING, cups=cups).odds("inf", "0201")
    assert sheet.defense == 1 and "Provisional" in sheet.provisional and {"URM-1", "DEC-5"} <= set(sheet.rules)
    assert "1 to 4" in sheet.provisional and "from 2-1 to 8-1" in sheet.provisional


def test_a_value_that_has_been_seen_is_out_of_the_range():
    """URM-1."""
    units = ur("0201"), ur("0801", id="seen", back="0-4-2"), german("inf", "0101")
    table = Table(*units, phase="soviet-movement", cups={"ur-mg": ["0-1-2", "0-2-2", "0-4-2"]})
    table.move("seen", "0901")
    assert "1 to 2" in table.odds("inf", "0201").provisional


@pytest.mark.parametrize("values", ["?-?-?", "?-?-2", "0-2-2", None])
def test_one_is_bought_untried_for_a_type_i_point(values):
    """URM-2, URM-1, REPL-6."""
    table = shop(ur(values=values), ur(id="next"), terrain={"city": ["1001", "1101"]})
    table.click("1001", table.offer("Buy").targets)
    assert (
        table.where("ur") == "1001" and printed(table, "ur").startswith("?-?-") and "?" not in printed(table, "ur")[4:]
    )
    assert "URM-2" in table.why_not("next", "1101")


def test_none_is_bought_in_another_phase_but_one_can_arrive_as_a_reinforcement():
    """URM-2."""
    units = ur(), ur(id="later", arrives=2, enters=["1001"]), soviet("rifle", "1201")
    start = {"replacement-points": {"soviet": {"type-i": 1}}}
    table = Table(*units, phase="soviet-movement", supply=SUPPLY, terrain={"city": ["1001"]}, start=start)
    assert table.why_not("ur", "1001") == ("URM-2",)
    table.until("reinforcement-and-withdrawal")
    table.move("later", "1001")
    assert table.where("later") == "1001" and printed(table, "later") == "?-?-2"


def test_it_goes_to_a_friendly_supplied_city_or_fortification():
    """URM-3."""
    terrain = {"city": ["0101", "0601", "1101"], "major-city": ["1201"], "town": ["1001"]}
    start = {"strongpoints": {"soviet": ["0901"]}, "owner": {"axis": ["0601"]}}
    table = shop(ur(), terrain=terrain, start=start, hexsides={"fortified-line": ["0801/0701"]})
    assert table.labels(table.reach("ur")) == {"0801", "0901", "1101", "1201"}
    assert {table.why_not("ur", label) for label in ("0101", "0601", "0701", "1001")} == {("URM-3",)}


def test_a_destroyed_line_is_no_fortification():
    """URM-3."""
    table = shop(ur(), start={"breached": ["0801"]}, hexsides={"fortified-line": ["0801/0701", "0901/0801"]})
    assert table.labels(table.reach("ur")) == {"0901"}


@pytest.mark.parametrize("kind", ["city", "major-city"])
def test_it_avoids_another_ur_mg_unit_and_an_enemy_zoc(kind):
    """URM-4."""
    table = shop(
        ur(), ur("1101", id="there"), german("inf", "0801"), soviet("rifle", "0901"), terrain={kind: ["0901", "1101"]}
    )
    assert table.why_not("ur", "1101") == ("URM-4",)
    if kind == "major-city":
        assert table.cost("ur", "0901") == 0
    else:
        assert table.why_not("ur", "0901") == ("URM-4",)


def test_a_combat_reveals_it_at_the_roll_and_not_before():
    """URM-5."""
    table = Table(ur("0201", back="1-3-2"), german("inf", "0101"), phase=DECLARING)
    declare(table, "0201")
    assert printed(table, "ur") == "?-?-2"
    roll(table, 10)
    assert "8 against 3" in said(table) and "URM-5" in table.cited()


def test_a_combat_reveals_every_untried_defender():
    """URM-5."""
    table = Table(soviet("rifle", "0201"), ur("0201", back="1-3-2"), german("inf", "0101"), phase=DECLARING)
    declare(table, "0201")
    roll(table, 10)
    assert "8 against 7" in said(table)


def test_an_untried_unit_cannot_attack():
    """DEC-5."""
    table = Table(ur("0201", back="1-3-2"), german("few", "0101", "1-1-5"), phase="soviet-attack-declaration")
    assert table.odds("ur", "0101").refusal.rules == ("DEC-5",)


@pytest.mark.parametrize("by", ["move", "combat", "overrun"])
def test_a_blank_goes_back_into_the_cup(by):
    """URM-6, CBT-2, OVR-7."""
    phase = {"move": "soviet-movement", "combat": DECLARING, "overrun": "axis-movement"}[by]
    table = Table(ur("0201", back="0-0-0"), tanks("0101"), phase=phase)
    if by == "combat":
        declare(table, "0201")
        roll(table, 1)
    elif by == "move":
        table.move("ur", "0301")
    else:
        table.move("tanks", "0201", "overrun")
    assert table.where("ur") == "cup" and printed(table, "ur") == "?-?-?" and "URM-6" in table.cited()


@pytest.mark.parametrize("die", [1, 8])
def test_however_it_is_lost_it_goes_back_into_the_cup(die):
    """SPC-9: at 10-1, by an e or by a step loss."""
    table = Table(ur("0201", "0-1-2"), german("inf", "0101", "10-9-5"), phase=DECLARING)
    declare(table, "0201")
    roll(table, die)
    assert table.where("ur") == "cup" and printed(table, "ur") == "?-?-?" and "SPC-9" in table.cited()


def test_a_gun_that_a_blank_leaves_alone_defends_with_its_own_strength():
    """URM-6, ART-6."""
    gun = soviet("gun", "0201", "3-2-5", "artillery", "regiment")
    table = Table(ur("0201", back="0-0-0"), gun, german("inf", "0101"), phase=DECLARING)
    declare(table, "0201")
    roll(table, 10)
    assert "8 against 2" in said(table)


def blank(hex="0101"):
    return ur(hex, back="0-0-0")


def test_a_blank_is_revealed_before_it_leaves_and_does_nothing_on_the_way():
    """URM-5, URM-6."""
    dump = german("dump", "0201", None, "msu", None, traits=["dump"])
    table = Table(blank(), dump, phase="soviet-movement", start={"default-owner": "axis"})
    table.move("ur", "0301")
    assert (table.where("ur"), table.where("dump")) == ("cup", "0201")
    assert {table.now.owner(table.hex(label)) for label in ("0201", "0301")} == {"axis"}
    assert {line.space for line in table.game.log() if "URM-5" in line.rules} == {table.hex("0101")}


def test_the_rest_of_its_stack_moves_on_without_a_blank():
    """URM-5."""
    table = Table(blank(), soviet("rifle", "0101"), phase="soviet-movement")
    table.move("ur,rifle", "0301")
    assert (table.where("ur"), table.where("rifle"), table.cost("rifle", "0501")) == ("cup", "0301", 2)


def test_a_blank_escorts_no_supply_unit_into_an_enemy_zoc():
    """URM-5, ASP-6."""
    units = blank(), soviet("truck", "0101", None, "msu", None), german("inf", "0301")
    table = Table(*units, phase="soviet-movement")
    table.move("ur,truck", "0201")
    assert (table.where("ur"), table.where("truck")) == ("cup", "0101")


def test_a_blank_takes_no_rail_capacity():
    """URM-5, RAIL-4."""
    keys = {"routes": {"rail": [["0101", "0201"]]}, "options": {"rail-capacity": {"soviet": 4}}}
    table = Table(blank(), soviet("rifle", "0101"), phase="soviet-movement", **keys)
    table.move("ur", "0201", "rail")
    assert table.where("ur") == "cup" and table.cost("rifle", "0201", "rail") == 1


def test_with_no_hex_for_one_none_is_bought():
    table = shop(ur(), soviet("worn", "1101", "5-6-4", losses=1))
    assert table.offer("Buy a UR/MG").refusal.rules == ("URM-3",)


def test_one_costs_a_single_point():
    """URM-2, REPL-6."""
    table = shop(ur(), ur(id="next"), points=3, terrain={"city": ["1001", "1101"]})
    table.click("1001", table.offer("Buy").targets)
    assert table.now.number("soviet.type-i") == 2
