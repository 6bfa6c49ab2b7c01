import pytest

from efsdesk.rules.efs.combat.escape import rooted
from tests.rules.efs.fights import hq
from tests.rules.efs.special.helpers import (
    DECLARING,
    badges,
    declare,
    engineer,
    faults,
    printed,
    reminders,
    roll,
    with_option,
)
from tests.rules.efs.table import Table, german, row, soviet, unit

CITY = {"city": ["0401"]}
DEFENDING = "soviet-attack-declaration"


def mobile(hex="0101", side="axis", id="gun", **more):
    return unit(id, side, "super-heavy", "0-1-3", hex, back="2-1-0", range=4, **more)


def firing(hex="0101", side="axis", id="gun", traits=(), type="super-heavy"):
    return unit(id, side, type, "2-1-0", hex, range=4, traits=["firing", *traits])


def road(*units, kind="main-road", **keys):
    return Table(*units, routes={kind: [row(1, 10)]}, **keys)


def siege(*guns, **keys):
    return Table(german("inf", "0301"), soviet("rifle", "0401"), *guns, phase=DECLARING, **keys)


def test_it_changes_sides_only_in_its_engineering_phase():
    """SHA-1."""
    table = road(mobile())
    assert table.offer("Deploy", "gun").refusal.rules == ("SHA-1",) and printed(table, "gun") == "0-1-3"
    table.until("axis-engineering")
    table.take("Deploy")
    assert printed(table, "gun") == "2-1-0" and "F" in badges(table, "gun")
    table.until("axis-engineering")
    table.take("Pack up")
    table.until("axis-movement")
    assert table.cost("gun", "0201") == 1


@pytest.mark.parametrize(
    "sides", [{"values": "2-1-0"}, {"values": "2-1-0", "back": "0-1-3"}, {"values": "0-1-3", "back": "2-1-0"}]
)
def test_a_firing_gun_reads_the_same_however_its_sides_are_written(sides):
    """SHA-1, SHA-3, SPC-1."""
    gun = firing() | sides
    assert siege(gun).odds("inf,gun", "0401").attack == 10
    assert set(road(gun).why_not("gun", "0201")) == {"SHA-1", "SPC-1"}


def test_it_deploys_only_if_it_has_not_moved_and_the_mark_warns_and_reminds():
    """SHA-2."""
    table = road(mobile(), mobile(id="still"))
    assert not table.reach("gun").confirm
    table.take("Mark to deploy", "gun")
    table.take("Mark to deploy", "still")
    assert "SHA-2" in table.reach("gun").confirm
    table.move("gun", "0201")
    table.until("axis-engineering")
    assert reminders(table).count("is marked to deploy") == 2
    assert table.offer("Deploy", "gun").refusal.rules == ("SHA-2",)
    table.take("Deploy", "still")
    assert badges(table, "still").keys() == {"F"}


def test_a_gun_that_has_moved_waits_a_turn_to_deploy_even_unmarked():
    """SHA-2."""
    table = road(mobile(), mobile(id="still"), supply={"axis": ["0101"]})
    table.move("gun", "0201")
    table.until("axis-engineering")
    assert table.offer("Deploy", "gun").refusal.rules == ("SHA-2",)
    table.until("axis-engineering")
    assert (table.game.state.turn, table.offer("Deploy", "gun").refusal) == (2, None)


@pytest.mark.parametrize("gun", [mobile(), unit("gun", "axis", "super-heavy", "2-1-3", "0101")])
def test_a_mobile_gun_is_refused_for_a_combat(gun):
    """SHA-3."""
    assert siege(gun).odds("inf,gun", "0401").refusal.rules == ("SHA-3",)


def test_its_range_is_drawn_and_enforced():
    table = Table(firing(), german("inf", "0501"), soviet("rifle", "0601"), phase=DECLARING)
    (zone,) = table.rules.about_piece(table.now, "gun").overlay.zones
    assert {table.label(space) for space in zone.spaces} == set(row(1, 5))
    assert "ART-1" in table.odds("inf,gun", "0601").refusal.rules


@pytest.mark.parametrize(
    ("ground", "gives"),
    [
        ({"terrain": CITY}, True),
        ({"terrain": {"major-city": ["0401"]}}, True),
        ({"start": {"strongpoints": {"soviet": ["0401"]}}}, True),
        ({"hexsides": {"fortified-line": ["0401/0301"]}}, True),
        ({"hexsides": {"fortified-line": ["0401/0501"]}}, False),
        ({"start": {"under-construction": {"soviet": ["0401"]}}}, False),
        ({"terrain": {"town": ["0401"]}, "weather": "snow"}, False),
        ({"terrain": {"hill": ["0401"]}}, False),
        ({"hexsides": {"river": ["0301/0401"]}}, False),
    ],
)
def test_it_gives_minus_one_against_a_city_or_fortification(ground, gives):
    """SHA-4."""
    table = siege(firing(), **ground)
    sheet = table.odds("inf,gun", "0401")
    assert sheet.drm == table.odds("inf", "0401").drm - gives and ("SHA-4" in sheet.rules) == gives


def test_field_artillery_gives_no_modifier():
    """SHA-4."""
    assert (
        siege(german("field", "0201", "2-1-5", "artillery", "regiment"), terrain=CITY).odds("inf,field", "0401").drm
        == 1
    )


def test_it_gives_nothing_against_a_line_that_some_attackers_avoid_or_without_supply():
    """SHA-4, ASP-4."""
    table = siege(firing(), german("behind", "0501"), hexsides={"fortified-line": ["0401/0301"]})
    assert table.odds("inf,behind,gun", "0401").drm == 0
    assert siege(firing(), terrain=CITY).odds("inf,gun", "0401", "unsupplied").drm == 3


def test_the_first_gun_is_exempt_from_the_cap_that_the_rest_share_with_engineers():
    """SHA-4, CBT-12."""
    table = siege(*(firing(id=id) for id in "abc"), engineer(german, "0301"), terrain=CITY)
    assert table.odds("inf,engineer,a", "0401", "engineer-effects").drm == -1
    assert table.odds("inf,engineer,a,b", "0401", "engineer-effects").drm == -1
    capped = table.odds("inf,a,b,c", "0401")
    assert capped.drm == -1 and "CBT-12" in capped.rules


@pytest.mark.parametrize("type", ["super-heavy", "railroad-artillery", "coastal-artillery"])
def test_soviet_guns_of_all_three_kinds_support_attack_and_defense(type):
    """SHA-5, SHA-6."""
    gun = firing("0701", "soviet", type=type)
    sheet = siege(gun).odds("inf", "0401")
    assert sheet.defense == 6 and "SHA-6" in sheet.rules
    units = german("inf", "0301"), soviet("rifle", "0401"), gun
    sheet = Table(*units, phase=DEFENDING, terrain={"city": ["0301"]}).odds("rifle,gun", "0301")
    assert (sheet.attack, sheet.drm) == (5, 0)


def test_a_soviet_gun_counts_toward_the_limit_and_is_silent_when_activated_or_mobile():
    """SHA-6, SHA-3."""
    field = soviet("field", "0501", "1-1-5", "artillery", "regiment")
    table = Table(german("inf", "0301"), soviet("rifle", "0401"), firing("0701", "soviet"), field, phase=DEFENDING)
    assert set(table.odds("rifle,gun,field", "0301").refusal.rules) == {"ART-3", "SHA-6"}
    table = siege(firing("0701", "soviet", traits=["activated"]))
    assert table.odds("inf", "0401").defense == 4 and table.odds("rifle,gun", "0301").refusal.rules == ("SHA-6",)
    assert siege(mobile("0701", "soviet") | {"values": "2-1-3"}).odds("inf", "0401").defense == 4


def test_an_axis_gun_is_outside_the_limit_and_only_attacks():
    """SHA-7."""
    field = [german(f"f{n}", "0201", "1-1-5", "artillery", "regiment") for n in range(4)]
    assert siege(firing(), *field).odds("inf,gun,f0,f1,f2,f3", "0401").attack == 14
    for hex, defense in (("0101", 9), ("0301", 10)):
        sheet = Table(german("inf", "0301"), soviet("rifle", "0401"), firing(hex), phase=DEFENDING).odds(
            "rifle", "0301"
        )
        assert sheet.defense == defense and "SHA-7" in sheet.rules


@pytest.mark.parametrize("kind", ["main-road", "motorway"])
@pytest.mark.parametrize("weather", ["dry", "mud", "snow"])
def test_it_pays_one_a_hex_on_good_roads_in_any_weather(kind, weather):
    """SPC-1."""
    table = road(mobile(), kind=kind, weather=weather, terrain={"woods": ["0201"], "city": ["0301"]})
    assert table.cost("gun", "0401") == 3 and table.cost("gun", "0501") is None


@pytest.mark.parametrize("weather", ["dry", "lingering-mud", "mud", "frost", "snow"])
def test_a_minor_road_bears_it_only_when_dry(weather):
    """SPC-1."""
    table = road(mobile(), kind="minor-road", weather=weather)
    if weather == "dry":
        assert table.cost("gun", "0301") == 2
    else:
        assert "SPC-1" in table.why_not("gun", "0201")


def test_it_never_leaves_the_road_but_goes_by_rail():
    """SPC-1."""
    table = road(mobile(side="soviet"), kind="rail", phase="soviet-movement")
    assert "SPC-1" in table.why_not("gun", "0201") and table.cost("gun", "1001", "rail") == 9


def test_the_road_does_not_take_it_past_what_stops_others():
    """SPC-1, with STR-7, MOV-8 and MOV-3."""
    assert "STR-7" in road(mobile(), start={"strongpoints": {"soviet": ["0201"]}}).why_not("gun", "0201")
    assert road(mobile(), hexsides={"fortified-line": ["0201/0101"]}).cost("gun", "0201") == 2
    assert "MOV-3" in road(mobile(), hexsides={"lake": ["0101/0201"]}).why_not("gun", "0201")


def test_its_own_clause_is_cited_however_far_off_the_road_a_hex_is():
    """SPC-1."""
    assert "SPC-1" in Table(mobile()).why_not("gun", "0601")


def test_its_strategic_movement_needs_a_good_road_and_hunger_can_halt_it():
    """SPC-2."""
    assert road(mobile()).cost("gun", "0501", "strategic") == 4
    assert "SPC-2" in road(mobile(), kind="minor-road").why_not("gun", "0201", "strategic")
    hungry = mobile(traits=["out-of-supply"])
    assert road(hungry).labels(road(hungry).reach("gun")) == {"0201"}
    for values in ("0-1-2", "0-1-1"):
        assert set(road(hungry | {"values": values}).why_not("gun", "0201")) == {"SPC-2", "SUP-12"}
    assert "SPC-2" not in road(hungry | {"values": "0-1-0"}).why_not("gun", "0201")


def test_it_keeps_to_its_own_roads_in_a_stack_of_guns_that_are_as_quick():
    """SPC-2."""
    table = road(unit("light", "axis", "artillery", "2-1-3", "0101", traits=["foot"]), mobile(), kind="minor-road")
    assert table.cost("light", "0201", "strategic")
    assert table.cost("light,gun", "0201", "strategic") is None


@pytest.mark.parametrize(
    ("gun", "kind", "survives"),
    [
        (mobile("0401", "soviet"), "main-road", True),
        (mobile("0401", "soviet"), "rail", False),
        (firing("0401", "soviet"), "main-road", False),
    ],
)
def test_it_retreats_only_mobile_and_along_a_road(gun, kind, survives):
    """SPC-3: a modified 3 at 1-1 is -/R."""
    units = (
        german("inf", "0301", "9-9-5"),
        soviet("rifle", "0401", "3-6-4"),
        gun,
        german("msu", "0301", None, "msu", None),
    )
    table = road(*units, kind=kind, phase=DECLARING)
    declare(table, "0401")
    roll(table, 2)
    assert table.where("rifle") == "0601" and table.where("gun") == ("0601" if survives else "eliminated")


@pytest.mark.parametrize("type", ["railroad-artillery", "super-heavy"])
def test_a_railroad_gun_runs_on_rails_uses_no_capacity_and_stops_in_a_zoc_for_nothing(type):
    """SPC-5, SHA-5, RAIL-5."""
    gun = unit("gun", "soviet", type, "0-1-48", "0101", back="1-1-0")
    options = {"replacements-table": False, "rail-capacity": {"soviet": 0}}
    table = road(gun, german("inf", "0802"), kind="rail", size=(12, 2), phase="soviet-movement", options=options)
    assert table.cost("gun", "0801") == 7 and "SPC-5" in table.why_not("gun", "0901")
    assert "SPC-1" in table.why_not("gun", "0102")


def siege_gun(hex):
    return german("gun", hex, "0-1-3", "super-heavy", "battalion", back="3-1-0", range=3, traits=["firing"])


@pytest.mark.parametrize(
    ("option", "terrain", "fires"),
    [("", "town", True), ("axis-siege-guns", "town", False), ("axis-siege-guns", "city", True)],
)
def test_an_axis_super_heavy_gun_attacks_only_cities_and_fortifications(option, terrain, fires):
    """VAR-7."""
    units = german("inf", "0201"), german("msu", "0201", None, "msu", None), soviet("rifle", "0301"), siege_gun("0101")
    table = with_option(option, *units, phase=DECLARING, terrain={terrain: ["0301"]})
    table.click("0301")
    assert table.prompt.worksheet.attack == 8 + 3 * fires


@pytest.mark.parametrize(
    ("option", "hex", "fires"),
    [("", "0201", False), ("axis-siege-guns", "0201", True), ("axis-siege-guns", "0101", False)],
)
def test_an_axis_super_heavy_gun_defends_only_its_own_hex(option, hex, fires):
    """VAR-7, SHA-7."""
    table = with_option(
        option,
        german("inf", "0201"),
        soviet("rifle", "0301", "9-4-4"),
        siege_gun(hex),
        phase="soviet-attack-declaration",
    )
    table.click("0201")
    assert ("SHA-3" in table.prompt.worksheet.rules) == fires


def test_a_set_up_is_checked_for_rails_and_for_a_battery_that_could_never_fire():
    """SPC-1, SHA-3."""
    gun = soviet("gun", "0101", "0-1-48", "railroad-artillery", "company")
    battery = soviet("battery", "0201", "3-2-0", "coastal-artillery", "battalion", traits=["firing"])
    table = Table(gun, battery, routes={"rail": [row(1, 3)]})
    assert faults(table, "gun", "SPC-1") == faults(table, "battery", "SHA-3") == []
    assert faults(table, "gun", "SPC-1", hex=table.hex("0901")) == [("warning", "hex")]
    assert faults(table, "battery", "SHA-3", traits=()) == [("warning", "traits")]


def test_a_railroad_gun_moves_only_by_rail_in_supply_and_in_the_regular_phase():
    """UNIT-2, RAIL-1, SUP-12."""

    def railway(phase, *traits):
        gun = unit("gun", "soviet", "railroad-artillery", "0-1-48", "0101", back="1-1-0", traits=list(traits))
        return Table(gun, hq("0101"), phase=phase, routes={"rail": [row(1, 10)], "main-road": [row(1, 10)]})

    assert railway("soviet-movement").cost("gun", "0901")
    assert railway("soviet-movement").reach("gun", "strategic").rules == ("UNIT-2",)
    assert railway("soviet-movement", "out-of-supply").reach("gun").rules == ("SUP-12",)
    assert railway("soviet-motorized-movement").reach("gun").rules == ("RAIL-1",)


def test_a_battery_that_is_built_in_never_packs_up():
    """SHA-1, SHA-5."""
    table = Table(firing(side="soviet", type="coastal-artillery"), phase="soviet-engineering")
    assert table.offer("Pack up", "gun").refusal.rules == ("SHA-1",)


def test_it_is_marked_to_deploy_only_while_its_side_acts():
    table = road(mobile(), soviet("rifle", "0901"), phase="soviet-movement")
    assert table.offer("Mark to deploy", "gun").refusal.rules == ("SHA-2",)


def test_its_firing_side_cannot_retreat_whatever_ma_is_printed_there():
    table = road(unit("gun", "axis", "super-heavy", "2-1-3", "0101", range=4, traits=["firing"]))
    assert rooted(table.now, table.piece("gun")).rules == ("SPC-3", "RET-5")


@pytest.mark.parametrize(("hex", "reaches"), [("0301", True), ("0201", False)])
def test_a_railroad_gun_has_a_range_of_eight(hex, reaches):
    """UNIT-6, ART-1."""
    gun = unit("gun", "axis", "railroad-artillery", "1-1-0", hex, traits=["firing"])
    units = german("inf", "1001"), german("msu", "0701", None, "msu", None), soviet("rifle", "1101"), gun
    assert (Table(*units, phase=DECLARING).odds("inf,gun", "1101").refusal is None) == reaches
