import pytest

from tests.rules.efs.fights import non_op
from tests.rules.efs.special.helpers import DECLARING, declare, faults, reminders, roll, tanks, tip, with_option
from tests.rules.efs.table import Table, german, row, soviet, unit
from tests.rules.figures import figures_in

SUPPLY = {"axis": ["0101"], "soviet": ["0101"]}
RIVERS = {"river": ["0201/0301", "0401/0501", "0601/0701", "0901/1001"]}
MAJOR = {"major-river": ["0201/0301"]}


def bridge(hex=None, id="bridge", side="axis", **more):
    return unit(id, side, "bridge", None, hex, **more)


def tray(table):
    return next(tray for tray in table.rules.trays(table.now) if tray.title == "Bridge units")


@pytest.mark.parametrize("kind", ["river", "major-river"])
@pytest.mark.parametrize(("weather", "cost"), [("dry", 1), ("mud", 2), ("frost", 1), ("snow", 2)])
def test_its_own_side_crosses_for_nothing_both_ways_in_any_weather(kind, weather, cost):
    """BRG-1. Its facing defaults to its only river."""
    table = Table(
        bridge("0201"), german("west", "0201"), german("east", "0301"), weather=weather, hexsides={kind: ["0201/0301"]}
    )
    assert table.cost("west", "0301") == table.cost("east", "0201") == cost
    assert ("BRG-1" in tip(table, "west", "0301").rules) == ((kind, weather) != ("river", "snow"))


def test_it_serves_neither_the_enemy_nor_another_hexside():
    """BRG-1."""
    hexsides = {"river": ["0101/0201", "0201/0301"]}
    table = Table(bridge("0201", facing="0301"), german("inf", "0201"), hexsides=hexsides)
    assert (table.cost("inf", "0301"), table.cost("inf", "0101")) == (1, 2)
    table = Table(bridge("0201", facing="0301"), soviet("rifle", "0301"), phase="soviet-movement", hexsides=hexsides)
    assert table.cost("rifle", "0201") == 2


@pytest.mark.parametrize("side", ["axis", "soviet"])
def test_supply_crosses_on_its_own_sides_bridge(side):
    """BRG-1."""
    table = Table(bridge("0201", side=side), german("inf", "0401"), hexsides=MAJOR, supply=SUPPLY)
    assert table.supplied("inf") == (side == "axis")


@pytest.mark.parametrize("bridged", [True, False])
def test_a_retreat_crosses_a_major_river_on_it(bridged):
    """BRG-1, RET-5."""
    units = [german("inf", "0401", "9-9-5"), soviet("rifle", "0301"), *[bridge("0201", side="soviet")] * bridged]
    table = Table(*units, phase=DECLARING, hexsides=MAJOR)
    declare(table, "0301")
    roll(table, 2)
    assert table.where("rifle") in (("0101",) if bridged else ("eliminated", "cadre"))


def test_it_is_no_road_and_changes_neither_zocs_nor_combat():
    """BRG-1."""
    table = Table(bridge("0201"), german("inf", "0201"), soviet("rifle", "0301"), phase=DECLARING, hexsides=MAJOR)
    assert table.odds("inf", "0301").attack == 4
    table = Table(bridge("0201"), german("inf", "0201"), soviet("rifle", "0301"), phase=DECLARING, hexsides=RIVERS)
    assert table.odds("inf", "0301").drm == 1
    table = Table(bridge("0201", side="soviet"), german("inf", "0401"), soviet("rifle", "0101"), hexsides=MAJOR)
    assert table.cost("inf", "0301") == 1
    table = Table(bridge("0201"), german("inf", "0201"), hexsides=MAJOR)
    assert "MOV-14" in table.why_not("inf", "0301", "strategic")


def test_it_is_placed_in_any_supplied_river_hex_free_of_the_enemy():
    """BRG-2."""
    table = Table(bridge(formation="Another army"), hexsides=RIVERS, supply=SUPPLY)
    assert table.labels(table.reach("bridge")) == set(row(2, 7))
    assert table.why_not("bridge", "0801") == table.why_not("bridge", "0901") == ("BRG-2",)
    table = Table(bridge(), soviet("msu", "0401", None, "msu", None), hexsides=RIVERS, supply=SUPPLY)
    assert table.why_not("bridge", "0401") == ("BRG-2",)


@pytest.mark.parametrize("kind", ["canal", "lake"])
def test_it_spans_only_rivers(kind):
    """BRG-1, BRG-2."""
    assert Table(bridge(), hexsides={kind: ["0201/0301"]}, supply=SUPPLY).why_not("bridge", "0201") == ("BRG-2",)


def test_its_new_hex_must_be_in_supply_without_it():
    """BRG-2."""
    hexsides = MAJOR | {"river": ["0401/0501"]}
    assert Table(bridge("0201"), hexsides=hexsides, supply=SUPPLY).why_not("bridge", "0401") == ("BRG-2",)
    assert Table(bridge("0201"), bridge(id="next"), hexsides=hexsides, supply=SUPPLY).cost("next", "0401") == 0


def test_a_side_has_two_on_a_sheet_and_the_tray_says_how_many_are_left():
    """BRG-3."""
    units = bridge("0201"), bridge(id="second"), bridge(id="third"), bridge("0701", "theirs", "soviet")
    table = Table(*units, hexsides=RIVERS, supply=SUPPLY)
    assert figures_in(tray(table).note)[0] == "1" and "1 bridge" in reminders(table)
    table.move("second", "0401")
    assert table.why_not("third", "0601") == ("BRG-3",) and figures_in(tray(table).note)[0] == "0"
    assert table.cost("bridge", "0601") == 0


def test_each_sheet_has_its_own_two():
    """BRG-3."""
    sheets = [{"name": "A", "columns": 5, "rows": 1}, {"name": "B", "left": 5, "columns": 7, "rows": 1}]
    table = Table(
        bridge("0201"), bridge("0401", "second"), bridge(id="third"), hexsides=RIVERS, supply=SUPPLY, sheets=sheets
    )
    assert table.labels(table.reach("third")) == {"0601", "0701"}


def test_it_moves_once_a_phase_even_in_the_middle_of_a_units_move():
    """BRG-4, MOV-1."""
    table = Table(bridge("0201"), tanks("0201"), hexsides=RIVERS, supply=SUPPLY)
    table.move("tanks", "0401")
    table.move("bridge", "0401")
    assert table.cost("tanks", "0501") == 1
    assert table.why_not("bridge", "0601") == ("BRG-4",)


def test_in_the_motorized_phase_only_one_on_the_map_moves_and_turning_is_its_move():
    """BRG-4."""
    hexsides = {"river": ["0101/0201", "0201/0301"]}
    table = Table(bridge("0201", facing="0301"), bridge(id="spare"), hexsides=hexsides, supply=SUPPLY)
    table.move("bridge", "0201", facing="0101")
    assert table.why_not("bridge", "0301") == ("BRG-4",)
    table.until("axis-motorized-movement")
    assert table.why_not("spare", "0301") == ("BRG-4",) and table.cost("bridge", "0301") == 0


def test_it_moves_again_in_the_same_turns_motorized_phase():
    """BRG-4."""
    table = Table(bridge("0201"), tanks("0101"), hexsides=RIVERS, supply=SUPPLY)
    table.move("bridge", "0401")
    table.until("axis-motorized-movement")
    assert (table.game.state.turn, table.cost("bridge", "0601")) == (1, 0)


@pytest.mark.parametrize("phase", [DECLARING, "axis-reaction", "axis-engineering", "soviet-movement"])
def test_it_stays_put_outside_its_sides_movement_phases(phase):
    """BRG-4."""
    assert Table(bridge("0201"), phase=phase, hexsides=RIVERS, supply=SUPPLY).why_not("bridge", "0401") == ("BRG-4",)


def test_it_takes_no_train_and_stays_under_a_garrison_marker():
    """BRG-4, GAR-1."""
    keys = {"phase": "soviet-movement", "hexsides": RIVERS, "supply": SUPPLY, "routes": {"rail": [row(1, 12)]}}
    assert Table(bridge("0201", side="soviet"), **keys).why_not("bridge", "0401", "rail") == ("BRG-4",)
    assert Table(bridge("0201", side="soviet", traits=["garrison"]), **keys).why_not("bridge", "0401") == ("GAR-1",)


def test_a_non_op_hq_keeps_soviet_bridge_units_out_of_its_range_or_in_it():
    """BRG-5."""
    units = bridge(side="soviet"), bridge("0701", "stuck", "soviet"), non_op("1101")
    table = Table(*units, phase="soviet-movement", hexsides=RIVERS, supply=SUPPLY)
    assert table.labels(table.reach("bridge")) == set(row(2, 6))
    assert table.why_not("bridge", "0701") == table.why_not("stuck", "0201") == ("BRG-5",)
    assert table.offer("Take up", "stuck").refusal.rules == ("BRG-5",)
    assert Table(bridge(), non_op("1101"), hexsides=RIVERS, supply=SUPPLY).cost("bridge", "0701") == 0
    assert Table(bridge("0701"), non_op("1101"), hexsides=RIVERS, supply=SUPPLY).cost("bridge", "0201") == 0


def test_the_enemy_sends_it_to_its_tray_and_it_returns_in_the_movement_phase():
    """BRG-6."""
    units = bridge("0401", side="soviet"), bridge("0701", "safe", "soviet"), german("inf", "0301")
    table = Table(*units, hexsides=RIVERS, supply={"soviet": ["1201"]})
    table.move("inf", "0501")
    assert [counter.id for counter in tray(table).counters] == ["bridge"] and "BRG-6" in table.cited()
    table.until("soviet-motorized-movement")
    assert set(table.reach("bridge").rules) == {"BRG-4", "BRG-6"}
    table.until("soviet-movement")
    table.move("bridge", "0901")


def test_its_own_side_passes_through_its_hex():
    """BRG-6."""
    table = Table(bridge("0201"), german("inf", "0101"), hexsides=RIVERS)
    table.move("inf", "0301")
    assert table.where("bridge") == "0201"


def test_it_neither_defends_nor_retreats_nor_dies_with_its_hex():
    """BRG-6."""
    units = german("inf", "0101", "20-9-5"), soviet("few", "0201", "1-1-4"), bridge("0201", side="soviet")
    table = Table(*units, phase=DECLARING, hexsides=RIVERS)
    assert table.odds("inf", "0201").defense == 1
    declare(table, "0201")
    roll(table, 1)
    assert (table.where("few"), table.where("bridge")) == ("eliminated", "0201")
    table.move("inf", "0201")
    assert (table.where("inf"), table.where("bridge")) == ("0201", "bridges")


def test_nothing_blows_the_maps_own_bridges():
    """BRG-7: after every piece of Soviet engineering, the road bridge still serves the Axis."""
    units = soviet("sappers", "0301", "1-1-5", "engineer", "regiment"), german("inf", "0101")
    table = Table(*units, phase="soviet-movement", hexsides=MAJOR, routes={"main-road": [row(1, 12)]})
    assert not any("bridge" in offer.label.lower() for offer in table.game.offers(["sappers"]))
    table.move("sappers", "0901")
    table.until("axis-movement")
    assert table.cost("inf", "0301") == 1


@pytest.mark.parametrize("crossing", ["none", "unit", "road"])
def test_infiltration_crosses_a_major_river_only_by_a_bridge(crossing):
    """BRG-1, MOV-13. Each bank is in the ZOC of an enemy on that bank."""
    units = [german("pz", "0201", "8-7-7", "armor", "regiment", traits=["infiltration"])]
    units += [soviet("west", "0101"), soviet("east", "0401")]
    if crossing == "unit":
        units.append(bridge("0201"))
    table = Table(*units, hexsides=MAJOR, routes={"minor-road": [row(2, 3)]} if crossing == "road" else {})
    if crossing == "none":
        assert "MOV-13" in table.why_not("pz", "0301")
    else:
        assert "MOV-12" in tip(table, "pz", "0301").rules


def bridging(option, river, phase="supply"):
    units = german("inf", "0201"), unit("bridge", "axis", "bridge", None), soviet("foe", "0901")
    keys = {"supply": {"axis": ["0101"]}, "hexsides": {river: ["0201/0301"]}}
    return with_option(option, *units, phase=phase, **keys)


@pytest.mark.parametrize(("river", "opens"), [("river", "axis-movement"), ("major-river", "axis-engineering")])
def test_a_bridge_unit_is_placed_in_the_supply_phase_and_opens_later(river, opens):
    """VAR-1."""
    assert bridging("", river).why_not("bridge", "0201") == ("BRG-4",)
    assert bridging("supply-phase-bridges", river, "axis-movement").why_not("bridge", "0201") == ("VAR-1",)
    table = bridging("supply-phase-bridges", river)
    table.move("bridge", "0201")
    assert not table.now.crossings("axis")
    table.until("axis-movement")
    assert bool(table.now.crossings("axis")) == (opens == "axis-movement")
    table.until("soviet-movement")
    assert table.now.crossings("axis")


def test_the_supply_phase_waits_for_a_bridge_unit_that_can_be_placed():
    """VAR-1."""
    table = bridging("supply-phase-bridges", "river", "soviet-movement")
    table.until("supply")
    assert table.labels(table.offer("bridge").targets) == {"0201", "0301"}


def test_a_set_up_is_checked_for_the_river_and_the_limit():
    """BRG-1, BRG-3."""
    units = (unit(id, "axis", "bridge", None, hex) for id, hex in (("a", "0101"), ("b", "0201"), ("c", "0301")))
    table = Table(*units, hexsides={"river": ["0101/0201", "0201/0301"]})
    assert faults(table, "a", "BRG") == [] and faults(table, "a", "BRG-1", hex=table.hex("0901")) == [
        ("error", "facing")
    ]
    assert faults(table, "b", "several rivers") == [("warning", "facing")]
    assert faults(table, "b", "BRG-3") == [] and faults(table, "c", "BRG-3") == [("warning", "hex")]
