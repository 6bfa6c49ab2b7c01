"""What a step costs: terrain, hexsides, roads, railways and fortifications (MOV-3 to MOV-8)."""

import pytest

from tests.rules.efs.table import Table, german, row, soviet

WEATHERS = ("dry", "mud", "frost", "snow")
SIDE = "0101/0201"
ALONG = [row(1, 2)]
MOVERS = {
    "foot": german("u", "0101", "8-9-20"),
    "panzer": german("u", "0101", "8-7-20", "armor", "regiment"),
    "gun": german("u", "0101", "2-1-20", "artillery", "regiment"),
    "climber": german("u", "0101", "6-6-20", "mountain-infantry"),
    "rifles": soviet("u", "0101", "3-4-20"),
    "t-34": soviet("u", "0101", "5-3-40", "armor"),
}


def table_for(mover, weather="dry", terrain="", hexside="", **keys):
    """The terrain is in 0201, and the hexside between it and the unit."""
    layers = {"terrain": {kind: ["0201"] for kind in terrain.split()}, "hexsides": {hexside: [SIDE]} if hexside else {}}
    return Table(MOVERS[mover], phase=f"{MOVERS[mover]['side']}-movement", weather=weather, **(layers | keys))


def costs(mover, terrain="", hexside="", **keys):
    """In Dry, Mud, Frost and Snow. None is barred."""
    return [table_for(mover, weather, terrain, hexside, **keys).cost("u", "0201") for weather in WEATHERS]


def cited(table, label):
    return set(table.reach("u").tip(table.hex(label)).rules)


@pytest.mark.parametrize(
    ("terrain", "foot", "wheeled", "soviet_armor"),
    [
        ("", [1, 2, 1, 2], [1, 3, 1, 2], [1, 2, 1, 2]),
        ("town", [1, 2, 1, 2], [1, 3, 1, 2], [1, 2, 1, 2]),
        ("hill", [2, 3, 2, 3], [2, 4, 2, 3], [2, 3, 2, 3]),
        ("marsh", [2, 3, 2, 2], [3, 4, 2, 2], [2, 3, 2, 2]),
        ("swamp", [3, 4, 2, 2], [None, None, 3, 3], [None, None, 2, 2]),
        ("mountain", [3, 4, 3, 4], [None] * 4, [None] * 4),
        ("alpine", [None] * 4, [None] * 4, [None] * 4),
        ("woods", [2, 3, 2, 3], [2, 5, 2, 3], [2, 3, 2, 3]),
        ("woods hill", [3, 4, 3, 4], [3, 6, 3, 4], [3, 4, 3, 4]),
        ("city hill", [0.5] * 4, [0.5] * 4, [0.5] * 4),
        ("major-city", [0.5] * 4, [0.5] * 4, [0.5] * 4),
        ("sea", [None] * 4, [None] * 4, [None] * 4),
    ],
)
def test_terrain(terrain, foot, wheeled, soviet_armor):
    """MOV-3. UNIT-2: orange units pay as motorized ones do."""
    assert costs("foot", terrain) == foot
    assert costs("panzer", terrain) == costs("gun", terrain) == wheeled
    assert costs("t-34", terrain) == soviet_armor


def test_alpine_hexes_are_for_mountain_infantry_or_a_road():
    """MOV-3."""
    assert costs("climber", "alpine") == [4, 4, 4, None]
    assert costs("panzer", "alpine", routes={"main-road": ALONG}) == [0.5, 1, 0.5, 1]


@pytest.mark.parametrize(
    ("hexside", "expected"),
    [
        ("river", [2, 4, 2, 2]),
        ("canal", [2, 4, 2, 2]),
        ("major-river", [20, None, 20, 3]),
        ("lake", [None, None, None, 3]),
        ("sea", [None] * 4),
    ],
)
def test_hexsides(hexside, expected):
    """MOV-3. WX-6: in Snow a river costs nothing."""
    assert costs("foot", hexside=hexside) == expected


@pytest.mark.parametrize(
    ("road", "terrain", "expected"),
    [
        ("motorway", "woods", [0.5] * 4),
        ("main-road", "swamp", [0.5, 1, 0.5, 1]),
        ("minor-road", "", [0.5, 3, 1, 2]),
        ("minor-road", "woods", [1, 3, 1, 2]),
        ("minor-road", "hill", [1, 4, 1, 2]),
        ("main-road", "city", [0.5] * 4),
    ],
)
def test_roads(road, terrain, expected):
    """MOV-3."""
    assert costs("panzer", terrain, routes={road: ALONG}) == expected


def test_lingering_mud_lies_only_in_the_woods():
    """WX-3."""
    table = table_for("foot", "lingering-mud", "woods")
    assert [table.cost("u", label) for label in ("0201", "0301")] == [3, 4]
    assert "WX-3" in cited(table, "0201")


def test_a_road_rate_is_lost_by_leaving_off_the_road_but_the_bridge_still_counts():
    """MOV-4."""
    table = table_for("foot", "dry", "woods", "river", routes={"main-road": ALONG})
    assert [table.cost("u", label) for label in ("0201", "0301")] == [0.5, 3]
    assert "MOV-4" in cited(table, "0301") - cited(table, "0201")
    table.move("u", "0201")
    assert table.cost("u", "0301") == 2.5


def test_a_road_rate_is_kept_on_to_another_kind_of_road_but_not_a_railway():
    """MOV-4, MOV-5."""
    assert (
        table_for("foot", terrain="hill", routes={"main-road": ALONG, "minor-road": [row(2, 3)]}).cost("u", "0301") == 1
    )
    assert table_for("foot", terrain="hill", routes={"main-road": ALONG, "rail": [row(2, 3)]}).cost("u", "0301") == 3


def test_a_road_rate_is_not_repaid_in_a_later_phase():
    """MOV-4."""
    table = table_for("panzer", terrain="woods", routes={"main-road": ALONG})
    table.move("u", "0201")
    table.until("axis-motorized-movement")
    assert table.cost("u", "0301") == 1


def test_a_pause_where_a_road_is_the_cheaper_way_in_costs_nothing_extra():
    """MOV-1: the move is priced from its start."""
    keys = {"size": (4, 2), "routes": {"main-road": [["0101", "0102", "0201"]]}}
    table = table_for("foot", terrain="woods", **keys)
    assert (table.cost("u", "0201"), table.cost("u", "0301")) == (1, 3)
    table.move("u", "0201")
    assert table.cost("u", "0301") == 2


@pytest.mark.parametrize("river", ["river", "major-river"])
def test_every_road_and_railway_has_a_bridge(river):
    """MOV-5."""
    assert costs("gun", hexside=river, routes={"rail": ALONG}) == [1, 3, 1, 2]
    assert costs("rifles", hexside=river, routes={"main-road": ALONG}) == [0.5, 1, 0.5, 1]
    assert "MOV-5" in cited(table_for("foot", hexside=river, routes={"rail": ALONG}), "0201")


@pytest.mark.parametrize(("mover", "cost"), [("foot", 2), ("panzer", 0.5), ("gun", 0.5), ("rifles", 0.5)])
def test_axis_foot_gets_no_motorway_rate(mover, cost):
    """MOV-6."""
    table = table_for(mover, terrain="woods", routes={"motorway": ALONG})
    assert table.cost("u", "0201") == cost
    assert "MOV-6" in cited(table, "0201")


def test_a_railway_eases_woods_and_opens_swamp():
    """MOV-7."""
    rail = {"routes": {"rail": ALONG}}
    assert costs("foot", "woods", **rail) == [1, 2, 1, 2]
    assert costs("foot", "swamp", **rail) == [3, 4, 2, 2]
    assert costs("panzer", "swamp", **rail) == costs("gun", "swamp woods", **rail) == [3, 3, 3, 3]
    assert costs("t-34", "swamp", **rail) == [3, 3, 2, 2]
    assert "MOV-7" in cited(table_for("panzer", terrain="swamp", **rail), "0201")


@pytest.mark.parametrize(
    ("line", "owner", "road", "cost"),
    [
        ("0201/0101", None, False, 2),
        ("0101/0201", None, False, 1),
        (None, "soviet", False, 2),
        (None, "axis", False, 1),
        ("0201/0101", "soviet", False, 2),
        ("0201/0101", None, True, 1.5),
    ],
)
def test_enemy_fortifications_cost_one_more(line, owner, road, cost):
    """MOV-8."""
    table = table_for(
        "foot",
        hexsides={"fortified-line": [line] if line else []},
        routes={"main-road": ALONG if road else []},
        start={"strongpoints": {owner: ["0201"]} if owner else {}},
    )
    assert table.cost("u", "0201") == cost
    assert ("MOV-8" in cited(table, "0201")) == (cost > 1)


def test_a_line_costs_the_soviets_nothing_nor_the_axis_once_it_is_destroyed():
    """MOV-8."""
    line = {"hexsides": {"fortified-line": ["0201/0101"]}}
    assert table_for("rifles", **line).cost("u", "0201") == 1
    assert table_for("foot", start={"breached": ["0201"]}, **line).cost("u", "0201") == 1
