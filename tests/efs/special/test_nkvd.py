import pytest

from tests.efs.special.helpers import DECLARING, badges, declare, hq, log, non_op, roll, tanks
from tests.efs.table import Table, german, soviet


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


def test_it_binds_a_combat_on_two_hexes_from_either_of_them():
    """NKV-1, ORD-1."""
    units = soviet("rifle", "0101"), german("inf", "0201"), nkvd(hex="0301")
    table = Table(*units, phase=DECLARING, terrain={"town": ["0301"]})
    table.click("0101")
    table.take("0301")
    assert "NKV-1" in table.prompt.worksheet.rules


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
    assert "forces No Retreat" in log(table) and "NKV-3" in table.cited()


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
    assert ("Lost HQ is non-op" in log(table)) == lifted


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
