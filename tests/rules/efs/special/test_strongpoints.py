import pytest

from efsdesk.engine import overrides
from efsdesk.rules.efs.special.strongpoints import BuildStrongpoint
from tests.rules.efs.fights import non_op, said
from tests.rules.efs.special.helpers import (
    DECLARING,
    declare,
    engineer,
    markers,
    reminders,
    roll,
    set_track,
    tanks,
    tip,
    warnings,
)
from tests.rules.efs.table import Table, german, row, soviet

DONE, BEGUN = "strongpoint", "strongpoint-building"
SUPPLY = {"axis": ["0101"], "soviet": ["1201"]}
ROAD, RAIL = {"main-road": [row(1, 12)]}, {"rail": [row(1, 12)]}


def held(*spaces):
    return {"strongpoints": {"soviet": list(spaces)}}


def soviet_works(*units, phase="soviet-engineering", count=2, **keys):
    table = Table(*units, phase=phase, supply=SUPPLY, **keys)
    set_track(table, "turn.strongpoints", count)
    return table


def axis_works(hex="0301", *units, **keys):
    return Table(engineer(german, hex), *units, phase="axis-engineering", supply=SUPPLY, **keys)


def sites(table):
    return table.offer("a strongpoint").targets


def why_not(table, label):
    assert table.hex(label) not in sites(table).lit
    return sites(table).refusal(table.hex(label)).rules


def test_a_scenario_can_forbid_either_side_to_build():
    """STR-1."""
    assert axis_works(options={"no-strongpoints": ["axis"]}).offer("Build", "engineer").refusal.rules == ("STR-1",)
    assert axis_works(options={"no-strongpoints": ["soviet"]}).offer("Build", "engineer").refusal is None
    table = soviet_works(engineer(soviet, "1001"), options={"no-strongpoints": ["soviet"]})
    assert table.offer("Build", "engineer").refusal.rules == ("STR-1",)
    table.refused(BuildStrongpoint(table.hex("1001")))


def test_a_hex_holds_one_strongpoint_and_a_fortified_line_is_no_obstacle():
    """STR-2."""
    table = soviet_works(start=held("1001"), hexsides={"fortified-line": ["0901/0801"]})
    assert why_not(table, "1001") == ("STR-2",)
    table.click("0901", sites(table))
    assert why_not(table, "0901") == ("STR-2",)


def test_a_site_needs_supply_but_may_be_in_an_enemy_zoc():
    """STR-3."""
    table = soviet_works()
    assert table.labels(sites(table)) == set(row(5, 12)) and why_not(table, "0401") == ("STR-3",)
    table = soviet_works(german("inf", "0701"))
    assert table.labels(sites(table)) == set(row(8, 12))
    assert axis_works("0901").offer("Build", "engineer").refusal.rules == ("STR-3",)


@pytest.mark.parametrize(("key", "finished"), [("strongpoints", True), ("under-construction", False)])
def test_only_a_completed_strongpoint_shelters_its_defenders_and_bleeds_the_attacker(key, finished):
    """STR-4, STR-5, FORT-3: a modified 8 at 2-1 is */-."""
    units = german("inf", "0101"), german("msu", "0101", None, "msu", None), soviet("rifle", "0201")
    table = Table(*units, phase=DECLARING, start={key: {"soviet": ["0201"]}})
    sheet = table.odds("inf", "0201")
    assert (sheet.drm, "STR-4" in sheet.rules) == (int(finished), finished)
    assert markers(table) == {"0201": DONE if finished else BEGUN}
    declare(table, "0201")
    roll(table, 8 - finished)
    assert table.piece("inf").losses == int(finished)


def test_a_strongpoint_never_helps_its_captor():
    """STR-4, FORT-4."""
    units = german("inf", "0101"), soviet("rifle", "0201")
    assert Table(*units, phase="soviet-attack-declaration", start=held("0101")).odds("rifle", "0101").drm == 0


@pytest.mark.parametrize(("attack", "allowed"), [(10, True), (9, False)])
def test_overrunning_a_strongpoint_takes_twelve_to_one_at_plus_three(attack, allowed):
    """STR-6."""
    units = (
        tanks("0101", f"{attack}-7-7"),
        engineer(german, "0101", traits=["motorized"]),
        soviet("few", "0201", "1-1-4"),
    )
    table = Table(*units, start=held("0201"))
    if allowed:
        sheet = table.reach("tanks,engineer", "overrun").tip(table.hex("0201")).worksheet
        assert sheet.drm == 3 and "STR-6" in sheet.rules
    else:
        assert set(table.why_not("tanks,engineer", "0201", "overrun")) == {"STR-6", "OVR-6"}


def test_an_empty_enemy_strongpoint_blocks_the_road_and_is_named():
    """STR-7: off-road woods cost 2, and MOV-8 one more."""
    ground = {"routes": ROAD, "terrain": {"woods": ["0201"]}, "start": held("0201")}
    table = Table(german("inf", "0101"), **ground)
    assert (table.cost("inf", "0201"), table.cost("inf", "0301")) == (3, 3.5)
    assert {"STR-7", "MOV-8"} <= set(tip(table, "inf", "0301").rules)
    assert "strongpoint in 0201 blocks the road" in tip(table, "inf", "0301").lines[0]
    assert "STR-7" in table.why_not("inf", "0301", "strategic")
    assert Table(soviet("rifle", "0101"), phase="soviet-movement", **ground).cost("rifle", "0201") == 0.5


def test_an_enemy_strongpoint_blocks_supply_beyond_it_and_is_named():
    """STR-7."""
    table = Table(german("on", "0301"), german("beyond", "0401"), supply=SUPPLY, start=held("0301"))
    assert table.supplied("on") and not table.supplied("beyond")
    assert "STR-7" in " ".join(table.rules.about_piece(table.now, "beyond").lines)


def test_an_enemy_strongpoint_blocks_rail_conversion_and_is_named():
    """STR-7."""
    start = held("0301") | {"converted-rail": ["0101"], "default-owner": "axis"}
    table = Table(german("inf", "0101"), phase="axis-engineering", supply=SUPPLY, routes=RAIL, start=start)
    assert table.labels(table.prompt.targets) == {"0201"}
    assert "STR-7" in table.prompt.targets.refusal(table.hex("0301")).rules


@pytest.mark.parametrize(
    ("unit", "destroys"),
    [
        (german("u", "0301"), True),
        (engineer(german, "0301"), True),
        (tanks("0301"), False),
        (german("u", "0201"), False),
    ],
)
def test_a_division_or_an_engineer_destroys_a_strongpoint_in_its_own_engineering_phase(unit, destroys):
    """STR-8."""
    table = Table(unit, soviet("rifle", "1201"), supply=SUPPLY, start=held("0301"))
    assert markers(table)
    table.until("soviet-movement")
    assert (markers(table) == {}, "STR-8" in table.cited()) == (destroys, destroys)


def test_the_other_sides_engineering_phase_destroys_nothing():
    """STR-8."""
    assert markers(Table(german("inf", "0301"), phase="soviet-engineering", start=held("0301"))) == {"0301": DONE}


def test_a_strongpoint_that_regains_supply_starts_its_count_again():
    """STR-9, SUP-14: the Axis division cuts the only route while it stands in 0901."""
    table = Table(german("inf", "0901"), soviet("rifle", "1201"), supply=SUPPLY, start=held("0601"))
    for label in ("0101", "0901", "0101"):
        table.until("axis-movement")
        assert markers(table) == {"0601": DONE}
        table.act(overrides.ForceMove(("inf",), table.hex(label)))


def test_an_unfinished_strongpoint_is_checked_for_supply_too():
    """STR-9."""
    table = Table(german("inf", "0101"), phase="supply", start={"under-construction": {"soviet": ["0401"]}})
    table.end_phase()
    assert [(line.space, line.rules) for line in table.game.log() if "STR-9" in line.rules] == [
        (table.hex("0401"), ("STR-9", "SUP-14"))
    ]
    assert markers(table) == {"0401": BEGUN}


def test_a_strongpoint_that_is_cut_off_is_lost_at_the_second_supply_phase():
    """STR-9, SUP-14."""
    table = Table(german("inf", "0101"), soviet("rifle", "1201"), supply=SUPPLY, start=held("0401", "0501"))
    for left in ({"0401", "0501"}, {"0501"}):
        table.until("soviet-movement")
        table.until("axis-movement")
        assert markers(table).keys() == left
    assert "STR-9" in table.cited()


def from_the_table(die, *units):
    """The Soviet Engineering phase of a turn with this roll for replacements."""
    table = Table(*units, phase="soviet-movement", supply=SUPPLY, options={}, weather="dry")
    table.until("soviet-engineering", *[die] * 9)
    return table


def test_soviet_strongpoints_come_from_the_table_arrive_unfinished_and_lapse():
    """STR-10, FORT-3: a roll of 4 gives two."""
    table = from_the_table(4, soviet("rifle", "1201"))
    assert "2 strongpoints will lapse" in reminders(table)
    table.click("1001", sites(table))
    assert markers(table) == {"1001": BEGUN} and "1 strongpoint will lapse" in reminders(table)
    table.until("soviet-movement", *[8] * 9)
    assert markers(table) == {"1001": BEGUN}
    table.until("soviet-engineering")
    assert markers(table) == {"1001": DONE} and "(1 left)" in table.offer("Place a strongpoint").label


def test_without_one_from_the_table_a_soviet_engineer_builds_nothing():
    """STR-10."""
    assert soviet_works(engineer(soviet, "1001"), count=0).offer("Build", "engineer").refusal.rules == ("STR-10",)
    table = soviet_works(engineer(soviet, "1001"), phase="soviet-movement")
    assert table.offer("Build", "engineer").refusal.rules == ("STR-10",)


@pytest.mark.parametrize(
    ("mode", "traits", "ready"),
    [
        ("", [], True),
        ("", ["emergency-supply"], True),
        ("", ["out-of-supply"], False),
        ("strategic", [], False),
        ("rail", [], False),
    ],
)
def test_a_fresh_soviet_engineer_finishes_a_strongpoint_at_once(mode, traits, ready):
    """STR-11."""
    table = soviet_works(engineer(soviet, "1101", traits=traits), phase="soviet-movement", routes=ROAD | RAIL)
    table.move("engineer", "1001", mode)
    table.end_phase()
    lit = sites(table).lit
    assert (lit[table.hex("1001")].style, lit[table.hex("1101")].style) == ("ready" if ready else "site", "site")
    table.take("Build", "engineer")
    assert markers(table) == {"1001": DONE if ready else BEGUN}


def test_one_fresh_engineer_is_enough():
    """STR-11."""
    table = soviet_works(engineer(soviet, "1001"), engineer(soviet, "1001", "starved", traits=["out-of-supply"]))
    table.click("1001", sites(table))
    assert markers(table) == {"1001": DONE}


def test_an_engineer_that_has_converted_rail_finishes_nothing():
    """STR-11, RAIL-8."""
    table = soviet_works(engineer(soviet, "1101"), routes=RAIL, start={"converted-rail": ["1101"]})
    table.take("Convert the track", "engineer")
    table.take("Build", "engineer")
    assert markers(table) == {"1101": BEGUN}


def test_near_a_non_op_hq_only_type_e_is_placed_and_no_engineer_finishes_it():
    """STR-12, HQ-5, SPC-12: a roll of 3 gives two, one of them type E."""
    table = from_the_table(3, non_op("1201", recovery=0), engineer(soviet, "0801"), engineer(soviet, "0901", "other"))
    table.click("0801", sites(table))
    assert markers(table) == {"0801": BEGUN}
    assert set(why_not(table, "0901")) == {"HQ-5", "STR-12"} and why_not(table, "1001") == ("HQ-5",)
    assert table.hex("0701") in sites(table).lit


def test_type_e_is_kept_for_last_and_is_placed_like_the_rest():
    """SPC-12."""
    table = from_the_table(3, non_op("1201", recovery=0), engineer(soviet, "0601"))
    table.click("0701", sites(table))
    assert table.hex("0801") in sites(table).lit
    table.click("0601", sites(table))
    assert markers(table) == {"0701": BEGUN, "0601": DONE}


def test_the_axis_builds_only_where_a_supplied_engineer_stands():
    """STR-13."""
    table = axis_works("0301", engineer(german, "0401", "starved", traits=["out-of-supply"]), german("inf", "0501"))
    assert table.labels(sites(table)) == {"0301"}
    assert why_not(table, "0401") == why_not(table, "0501") == ("STR-13",)
    table.click("0301", sites(table))
    assert markers(table) == {"0301": BEGUN}


@pytest.mark.parametrize("stays", [True, False])
def test_an_axis_strongpoint_is_finished_next_turn_only_if_its_engineer_stays(stays):
    """STR-14: another engineer that arrives later does not take over."""
    table = axis_works("0301", engineer(german, "0201", "other"), soviet("rifle", "1201"))
    table.take("Build", "engineer")
    table.until("axis-movement")
    assert "STR-14" in table.reach("engineer").confirm and not table.reach("other").confirm
    table.move("other", "0301")
    if not stays:
        table.move("engineer", "0401")
        assert "abandoned" in said(table)
    assert markers(table) == ({"0301": BEGUN} if stays else {})
    table.until("soviet-movement")
    assert markers(table) == ({"0301": DONE} if stays else {})


def test_it_is_removed_when_its_engineer_is_destroyed():
    """STR-14."""
    units = engineer(german, "0301"), soviet("rifle", "0401", "20-4-4")
    table = Table(*units, phase="soviet-attack-declaration", start={"under-construction": {"axis": ["0301"]}})
    declare(table, "0301")
    roll(table, 1)
    assert (table.where("engineer"), markers(table)) == ("eliminated", {})


def test_an_engineer_that_left_and_came_back_has_not_stayed():
    """STR-14."""
    units = engineer(german, "0301"), engineer(german, "0301", "other")
    table = Table(*units, start={"under-construction": {"axis": ["0301"]}})
    table.move("other", "0401")
    table.move("other", "0301")
    assert markers(table) == {"0301": BEGUN}
    table.move("engineer", "0401")
    assert markers(table) == {}


def test_its_own_side_passes_through_an_unfinished_strongpoint():
    """FORT-3."""
    table = Table(soviet("rifle", "0101"), phase="soviet-movement", start={"under-construction": {"soviet": ["0201"]}})
    table.move("rifle", "0301")
    assert markers(table) == {"0201": BEGUN}


def test_an_unfinished_strongpoint_is_lost_when_the_enemy_passes_through():
    """FORT-3."""
    table = Table(german("inf", "0101"), start={"under-construction": {"soviet": ["0201"]}})
    assert table.cost("inf", "0301") == 2
    table.move("inf", "0301")
    assert markers(table) == {}


def test_check_warns_of_axis_works_with_no_engineer():
    table = Table(german("inf", "0101"), start={"under-construction": {"axis": ["0101"]}})
    assert any("STR-14" in message for message in warnings(table.scenario))


def test_none_is_placed_on_enemy_ground_or_under_an_enemy_unit():
    """STR-3."""
    truck = german("truck", "0901", None, "msu", None)
    table = soviet_works(truck, start={"owner": {"axis": ["1001"]}})
    sites = table.offer("Place a strongpoint").targets
    assert {"0801", "1101"} <= table.labels(sites)
    assert {sites.refusal(table.hex(label)).rules for label in ("0901", "1001")} == {("STR-3",)}
    assert not table.labels(sites) & {"0901", "1001"}


@pytest.mark.parametrize(
    ("type", "values", "mode"),
    [("infantry", "3-4-4", "rail"), ("armored-train", "1-1-48", ""), ("railroad-artillery", "0-1-48", "")],
)
def test_nothing_goes_through_an_enemy_strongpoint_by_rail(type, values, mode):
    """STR-7."""
    for owner, passes in (("axis", False), ("soviet", True)):
        start = {"strongpoints": {owner: ["0401"]}, "default-owner": "soviet"}
        table = Table(soviet("u", "0101", values, type), phase="soviet-movement", routes=RAIL, start=start)
        assert table.cost("u", "0301", mode) == 2
        assert table.cost("u", "0601", mode) == 5 if passes else table.why_not("u", "0601", mode) == ("STR-7",)


def test_an_armored_train_may_attack_a_strongpoint_that_it_cannot_enter():
    """STR-7, DEC-3."""
    units = soviet("train", "0101", "1-1-48", "armored-train"), german("few", "0201", "1-1-5", traits=["no-zoc"])
    table = Table(*units, phase="soviet-attack-declaration", routes=RAIL, start={"strongpoints": {"axis": ["0201"]}})
    assert table.odds("train", "0201").refusal is None


@pytest.mark.parametrize(("enemy", "stands"), [("0701", True), ("0901", False)])
def test_an_enemy_zoc_on_its_own_hex_does_not_cut_it_off(enemy, stands):
    """STR-9, SUP-14."""
    table = Table(german("inf", enemy), phase=None, supply=SUPPLY, start=held("0801"))
    table.until("axis-movement")
    assert ("0801" in markers(table)) == stands


def test_an_asp_relieves_one_that_is_in_an_enemy_zoc():
    """STR-9, SUP-15."""
    units = german("inf", "0101"), soviet("truck", "0301", None, "msu", None)
    table = Table(*units, phase="supply", supply=SUPPLY, start=held("0201"))
    table.take("Spend an ASP")
    table.end_phase()
    assert "STR-9" not in table.cited()


def test_with_no_hex_for_one_the_offer_is_refused():
    table = soviet_works(german("inf", "1201"), soviet("rifle", "0101"))
    assert table.offer("a strongpoint").refusal.rules == ("STR-3",)


def test_a_hex_without_an_engineer_is_slow_even_near_a_non_op_hq():
    table = from_the_table(3, non_op("1201", recovery=0))
    assert "(STR-11)" in sites(table).tip(table.hex("1101")).lines[0]


def test_the_last_strongpoint_in_hand_uses_up_type_e():
    """SPC-12: a roll of 3 gives two, one of them type E."""
    table = from_the_table(3)
    for label, left in (("0701", 1), ("0801", 0)):
        table.click(label, sites(table))
        assert table.now.number("turn.strongpoints-e") == left


def test_a_side_that_may_not_build_has_none_to_lapse():
    """STR-1, STR-10."""
    table = soviet_works(engineer(soviet, "1001"), options={"no-strongpoints": ["soviet"], "replacements-table": False})
    assert not [offer for offer in table.prompt.offers if "Place a strongpoint" in offer.label]
    assert "STR-10" not in reminders(table)
