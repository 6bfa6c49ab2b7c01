import pytest

from tests.rules.efs.fights import choices, hq, non_op, said
from tests.rules.efs.special.helpers import DECLARING, assault, badges, declare, roll, tanks
from tests.rules.efs.table import Table, german, soviet


def nkvd(id="nkvd", hex="0201"):
    return soviet(id, hex, "1-1-5", size="regiment", traits=["nkvd"])


def defense(*more, terrain="city", rifle="5-6-4", attack="14-9-5"):
    """With one NKVD unit it is 2-1."""
    units = (
        german("inf", "0101", attack),
        german("msu", "0101", None, "msu", None),
        soviet("rifle", "0201", rifle),
        nkvd(),
    )
    return Table(*units, *more, phase=DECLARING, terrain={terrain: ["0201"]})


@pytest.mark.parametrize(("terrain", "drm"), [("town", 1), ("city", 2), ("major-city", 3)])
def test_it_forces_no_retreat_in_a_town_or_city(terrain, drm):
    """NKV-1."""
    sheet = defense(terrain=terrain).odds("inf", "0201")
    assert sheet.drm == drm and {"NKV-1", "ORD-3"} <= set(sheet.rules)


def two_hexes(*more, towns=("0601",)):
    """`inf` in 0501 attacks `rifle` in 0401 and the NKVD unit in 0601 in one combat."""
    attackers = german("inf", "0501", "20-9-5"), german("msu", "0501", None, "msu", None)
    defenders = soviet("rifle", "0401", steps=4), nkvd(hex="0601")
    table = Table(*attackers, *defenders, *more, phase=DECLARING, terrain={"city": list(towns)})
    table.click("0401")
    table.take("0601")
    return table


def roll_for(table, result):
    roll(table, table.prompt.worksheet.faces.index(result) + 1)


def test_in_a_combat_on_two_hexes_it_binds_only_its_own():
    """NKV-1, ORD-3: the R costs its hex a step, and the other hex retreats without its neighbour's truck."""
    table = two_hexes(soviet("mate", "0601", "1-1-4", steps=4), soviet("truck", "0601", None, "msu", None))
    assert "NKV-1" in table.prompt.worksheet.rules
    table.end_phase()
    roll_for(table, "-/R")
    assert [table.where(id) for id in ("rifle", "nkvd", "mate", "truck")] == ["0201", "0601", "0601", "0601"]
    assert (table.piece("rifle").losses, table.piece("mate").losses) == (0, 1)


def test_each_hex_with_an_nkvd_unit_is_bound():
    """NKV-1, NKV-3."""
    table = two_hexes(nkvd("second", "0401"), towns=("0401", "0601"))
    table.end_phase()
    roll_for(table, "-/R")
    assert choices(table) == {"rifle", "nkvd"}
    table.take("rifle")
    assert table.where("rifle") == table.where("second") == "0401"


def test_units_in_another_hex_do_not_shield_it_from_losses():
    """NKV-3."""
    table = two_hexes()
    table.end_phase()
    roll_for(table, "-/1R")
    assert choices(table) == {"rifle", "nkvd"}


def test_the_other_hex_may_be_given_its_own_order():
    """NKV-1, ORD-5."""
    table = two_hexes(soviet("mate", "0601", "1-1-4", steps=4), hq("0801"))
    table.take("Soviet orders")
    table.end_phase()
    table.take("Additional Retreat")
    roll_for(table, "-/R")
    assert (table.where("rifle"), table.where("mate")) == ("0101", "0601")


def test_an_overrun_knows_no_orders():
    """NKV-1, OVR-5."""
    table = Table(tanks("0101"), nkvd(), terrain={"town": ["0201"]})
    table.move("tanks", "0201", "overrun", rolls=[5])
    assert table.where("nkvd") == "0401"


def test_the_order_turns_a_retreat_into_a_loss_and_is_logged():
    """NKV-1, NKV-3: a modified 4 at 2-1 is -/R."""
    table = defense()
    declare(table, "0201")
    roll(table, 1)
    assert (table.where("rifle"), table.where("nkvd")) == ("0201", "0201") and table.piece("rifle").losses == 2
    assert "forces No Retreat" in said(table) and "NKV-3" in table.cited()


@pytest.mark.parametrize(("terrain", "asked"), [("city", False), ("woods", True)])
def test_the_player_can_neither_decline_nor_replace_it(terrain, asked):
    """NKV-1, NKV-5."""
    table = defense(hq("0501"), terrain=terrain)
    table.click("0201")
    table.take("Soviet orders")
    table.end_phase()
    assert (table.prompt.title == "Orders") == asked


@pytest.mark.parametrize(("hex", "lifted"), [("0601", True), ("0701", False)])
def test_a_non_op_hq_in_range_lifts_it_and_is_named(hex, lifted):
    """NKV-2."""
    table = defense(non_op(hex, name="Lost HQ"), hq("0401"), terrain="town")
    sheet = table.odds("inf", "0201")
    assert sheet.drm == (not lifted) and ("NKV-2" in sheet.rules) == lifted != ("NKV-1" in sheet.rules)
    declare(table, "0201")
    roll(table, 7)
    assert ("Lost HQ is non-op" in said(table)) == lifted


def test_it_loses_a_step_when_no_other_unit_can():
    """NKV-3: 1R under No Retreat is two steps."""
    table = defense(rifle="3-4-4", attack="15-9-5")
    declare(table, "0201")
    roll(table, 1)
    assert (table.where("rifle"), table.where("nkvd")) == ("cadre", "cadre")


def test_of_several_the_player_names_one_and_the_rest_are_ordinary():
    """NKV-4, NKV-3."""
    table = defense(nkvd("second"), attack="16-9-5")
    declare(table, "0201")
    assert (table.prompt.side, table.prompt.title) == ("soviet", "NKVD")
    table.take("second")
    assert "NR" in badges(table, "second") and table.prompt.worksheet.drm == 2
    roll(table, 1)
    assert table.offer("second").refusal.rules == ("NKV-3",) and table.offer("nkvd").refusal is None


def test_elsewhere_it_gives_no_order_and_retreats_with_the_rest():
    """NKV-5."""
    table = defense(nkvd("second"), terrain="woods", attack="16-9-5")
    assert table.odds("inf", "0201").drm == 0
    declare(table, "0201")
    roll(table, 4)
    assert table.where("nkvd") == table.where("rifle") == "0401"


def test_it_gives_no_order_when_it_attacks():
    """NKV-5."""
    units = nkvd(), german("few", "0101", "1-1-5")
    table = Table(*units, phase="soviet-attack-declaration", terrain={"town": ["0101", "0201"]})
    assert table.odds("nkvd", "0101").drm == 0


@pytest.mark.parametrize(("die", "holds"), [(8, True), (9, False)])
def test_it_is_slower_to_surrender(die, holds):
    """NKV-6."""
    table = Table(nkvd(hex="0101"), german("inf", "0201"), phase="soviet-engineering")
    table.end_phase(die)
    assert (table.where("nkvd") == "0101") == holds and "NKV-6" in table.cited()


NKVD = soviet("nkvd", "0201", "1-1-5", size="regiment", traits=["nkvd"])


@pytest.mark.parametrize(("option", "rule"), [("", "NKV-2"), ("hq-cancels-nkvd", "NKV-1")])
def test_the_nkvd_order_stays_in_force_near_a_non_op_hq(option, rule):
    """VAR-4."""
    table = assault(option, "city", NKVD, non_op("0401"), hq("0501"))
    assert table.prompt.title != "NKVD"
    assert {"NKV-1", "NKV-2"} & set(table.odds("inf", "0201").rules) == {rule}


def test_an_operational_hq_cancels_the_nkvd_order_for_a_point():
    """VAR-4."""
    assert assault("", "city", NKVD, hq("0401")).prompt.title != "NKVD"
    for answer, drm in (("Let it stand", 2), ("Cancel", 1)):
        table = assault("hq-cancels-nkvd", "city", NKVD, hq("0401"))
        table.take(answer)
        table.take("No order")
        assert (table.phase, table.prompt.worksheet.drm) == ("axis-combat", drm)
