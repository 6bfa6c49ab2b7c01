import pytest

from tests.rules.efs.fights import non_op
from tests.rules.efs.special.helpers import DECLARING, badges, declare, roll, tanks, tip
from tests.rules.efs.table import Table, german, row, soviet, unit


def train(hex="0101", side="soviet", id="train", **more):
    return unit(id, side, "armored-train", "1-1-48", hex, size="battalion", **more)


def line(*units, length=12, rows=2, phase="soviet-movement", **keys):
    return Table(*units, size=(length, rows), phase=phase, routes={"rail": [row(1, length)]}, **keys)


def test_it_runs_48_hexes_along_rail_whatever_the_ground():
    """TRN-1."""
    table = line(train(), length=52, weather="mud", terrain={"swamp": ["0201"], "woods": ["0301"]})
    assert table.cost("train", "4901") == 48
    assert table.why_not("train", "5001") == ("TRN-1",) and "TRN-1" in table.why_not("train", "0102")
    assert table.why_not("train", "0201", "strategic") == ("TRN-1",)


def test_interdiction_slows_it_but_it_may_set_out_under_it():
    """TRN-1, RAIL-3."""
    table = line(train(), length=52, start={"interdicted": ["0101", "0201"]})
    assert (table.cost("train", "0201"), table.cost("train", "3801")) == (12, 48)
    assert set(table.why_not("train", "3901")) == {"TRN-1", "RAIL-3"}


@pytest.mark.parametrize(
    ("side", "first", "second", "badge"),
    [
        ("soviet", "soviet-motorized-movement", "soviet-movement", "Mot"),
        ("axis", "axis-movement", "axis-motorized-movement", "Mov"),
    ],
)
def test_it_runs_in_one_of_its_two_phases_each_turn(side, first, second, badge):
    """TRN-2."""
    other = unit("other", side, "armor", "2-2-5", "0102")
    start = {"converted-rail": row(1, 12)} if side == "axis" else {}
    table = line(train(side=side), train(side=side, id="rested"), other, phase=first, start=start)
    table.move("train", "0301")
    table.move("train", "0201")
    table.until(second)
    assert table.why_not("train", "0301") == ("TRN-2",) and badge in badges(table, "train")
    assert table.cost("rested", "1201") == 11
    table.until(first)
    assert table.cost("train", "0301") == 1 and not badges(table, "train")


def test_it_does_not_react():
    """TRN-2."""
    assert "TRN-2" in line(train(), phase="soviet-reaction").why_not("train", "0201")


def test_it_needs_no_supply_uses_no_capacity_and_carries_nothing():
    """TRN-3."""
    options = {"replacements-table": False, "rail-capacity": {"soviet": 0}}
    table = line(train(traits=["out-of-supply"]), soviet("rifle", "0101"), length=52, options=options)
    assert table.supplied("train") and table.cost("train", "4901") == 48
    assert table.cost("train,rifle", "0501") is not None and table.cost("train,rifle", "0601") is None


@pytest.mark.parametrize(("side", "converted"), [("axis", row(1, 4)), ("soviet", row(5, 12))])
def test_it_keeps_to_its_gauge_even_behind_enemy_lines(side, converted):
    """TRN-4, RAIL-9."""
    start = {"converted-rail": converted, "default-owner": "axis" if side == "soviet" else "soviet"}
    table = line(train(side=side), phase=f"{side}-movement", start=start)
    assert table.labels(table.reach("train")) == set(row(2, 4)) and "TRN-4" in tip(table, "train", "0401").rules
    assert table.why_not("train", "0501") == table.why_not("train", "0901") == ("TRN-4",)


def test_it_stops_in_an_enemy_zoc_at_no_extra_cost():
    """TRN-5, SPC-5."""
    table = line(train(), german("inf", "0502"))
    assert table.cost("train", "0401") == 3 and "TRN-5" in table.why_not("train", "0501")


def test_it_has_no_zoc_but_blocks_supply_in_its_hex():
    """TRN-5, SPC-5."""
    units = train("0401"), german("near", "0101"), german("cut", "0601")
    table = line(*units, rows=1, phase="axis-movement", supply={"axis": ["0101"]})
    assert table.cost("near", "0301") == 2 and not table.supplied("cut")


def test_it_is_not_armor_and_does_not_spoil_the_bonus():
    """TRN-6."""
    units = [
        train(),
        soviet("armor", "0101", "2-2-5", "armor", "regiment"),
        soviet("riders", "0101", "2-2-5", "motorized-infantry", "regiment"),
        german("few", "0201", "1-1-5", size="regiment"),
    ]
    table = line(*units, phase="soviet-attack-declaration")
    with_armor, without = table.odds("armor,riders,train", "0201"), table.odds("riders,train", "0201")
    assert (with_armor.drm, without.drm) == (-1, 0) and "TRN-6" in with_armor.rules and "TRN-6" in without.rules
    assert line(*units, phase="soviet-attack-declaration", terrain={"city": ["0201"]}).odds("train", "0201").attack == 1
    riders = german("riders", "0101", "3-3-7", "motorized-infantry", "regiment")
    assert line(tanks("0101"), riders, train("0201"), phase=DECLARING).odds("tanks,riders", "0201").drm == -1


def test_it_passes_through_the_range_of_a_non_op_hq():
    """TRN-7."""
    table = line(train(), non_op("0702", recovery=1))
    assert table.cost("train", "1201") == 11 and set(tip(table, "train", "1201").rules) == {"TRN-1", "TRN-7"}
    assert tip(table, "train", "0201").rules == ("TRN-1",)


@pytest.mark.parametrize(("traits", "more", "drm"), [(["nkvd"], [], 1), ([], [], 0), (["nkvd"], [non_op("0601")], 0)])
def test_an_nkvd_train_forces_no_retreat(traits, more, drm):
    """TRN-8, NKV-1, NKV-2."""
    table = line(
        german("inf", "0101"), train("0201", traits=traits), *more, phase=DECLARING, terrain={"town": ["0201"]}
    )
    sheet = table.odds("inf", "0201")
    assert sheet.drm == drm and ({"TRN-8", "NKV-1"} <= set(sheet.rules)) == bool(drm)


def test_an_nkvd_train_loses_steps_last():
    """TRN-8, NKV-3: a modified 6 at 2-1 is -/R."""
    units = german("inf", "0101", "12-9-5"), train("0201", traits=["nkvd"]), soviet("rifle", "0201", "5-5-4")
    table = line(*units, phase=DECLARING, terrain={"city": ["0201"]})
    declare(table, "0201")
    roll(table, 1)
    assert table.where("train") == "0201" and table.piece("rifle").losses


def test_it_attacks_without_an_asp_unless_others_need_one():
    """SPC-5."""
    table = line(train(), soviet("rifle", "0101"), german("few", "0201", "1-1-5"), phase="soviet-attack-declaration")
    alone = table.odds("train", "0201", "unsupplied")
    assert alone.drm == 0 and "SPC-5" in alone.rules
    assert table.odds("train,rifle", "0201", "unsupplied").drm == 2


def test_even_an_e_result_sends_it_to_the_cadre_box():
    """SPC-5."""
    table = line(german("inf", "0101", "20-9-5"), train("0201"), soviet("few", "0201", "1-1-4"), phase=DECLARING)
    declare(table, "0201")
    roll(table, 1)
    assert (table.where("train"), table.where("few")) == ("cadre", "eliminated")
