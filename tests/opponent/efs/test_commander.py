"""Small positions in which one plan is plainly right, and the planner finds it."""

from tests.opponent.thinking import think
from tests.rules.efs.table import Table, german, goal, river_between, row, soviet


def regiment(id, hex, **more):
    return german(id, hex, "3-3-7", "motorized-infantry", "regiment", **more)


def test_it_closes_the_pocket():
    table = Table(
        regiment("north", "0301"),
        regiment("south", "0305"),
        german("anvil", "0303", "8-9-0"),
        soviet("army", "0403", "9-20-4"),
        size=(10, 5),
        phase="axis-movement",
        supply={"axis": ["0101", "0105"], "soviet": ["1003"]},
        victory=goal("0403"),
        turns=4,
    )
    assert table.supplied("army")
    think(table.game, "axis-motorized-movement", level="normal")
    assert not table.supplied("army")


def test_it_leaves_a_unit_next_to_a_pocket_so_that_it_may_surrender():
    table = Table(
        german("rear", "0403", "3-9-5"),
        soviet("left-behind", "0103", "1-20-0"),
        soviet("garrison", "1403", "9-20-4"),
        german("wall-north", "0602", "0-9-0"),
        german("wall-south", "0605", "0-9-0"),
        size=(14, 5),
        phase="axis-movement",
        supply={"axis": ["0401"], "soviet": ["1403"]},
        victory=goal("1403"),
        turns=8,
    )
    assert not table.supplied("left-behind")
    reasons = think(table.game, level="normal")
    assert table.now.grid.distance(table.piece("rear").space, table.hex("0103")) == 1
    assert any("surrender" in reason for reason in reasons)


def test_it_guards_the_bridge():
    table = Table(
        soviet("guard", "0705", "5-6-4"),
        soviet("garrison", "0903", "5-6-0"),
        regiment("raider", "0203"),
        size=(10, 5),
        phase="soviet-movement",
        hexsides={"major-river": river_between(5, 5)},
        routes={"main-road": [row(1, 10, 3)]},
        supply={"axis": ["0103"], "soviet": ["1003"]},
        victory=goal("0903"),
        turns=4,
    )
    think(table.game, level="normal")
    assert table.where("guard") in ("0403", "0503", "0603")


def test_it_escapes_the_pocket():
    table = Table(
        soviet("army", "0203"),
        soviet("garrison", "1003", "5-6-0"),
        german("north", "0401", "8-7-7", "armor", "regiment"),
        german("south", "0405", "8-7-7", "armor", "regiment"),
        size=(10, 5),
        phase="soviet-movement",
        supply={"axis": ["0101", "0105"], "soviet": ["1003"]},
        victory=goal("1003"),
        turns=4,
    )
    think(table.game, level="normal")
    assert table.where("army") >= "0501"
    assert table.supplied("army")


def test_it_keeps_the_nkvd_in_the_city():
    table = Table(
        soviet("rifles", "0603", "5-6-4"),
        soviet("nkvd", "0603", "1-1-5", size="regiment", traits=["nkvd"]),
        german("tanks", "0303", "8-7-7", "armor", "regiment"),
        german("foot", "0303"),
        size=(10, 5),
        phase="soviet-movement",
        terrain={"city": ["0603"]},
        supply={"axis": ["0103"], "soviet": ["1003"]},
        victory=goal("0603"),
        turns=4,
    )
    think(table.game, level="normal")
    assert (table.where("nkvd"), table.where("rifles")) == ("0603", "0603")


def test_it_takes_the_objective_on_the_last_turn_and_leaves_none_open():
    table = Table(
        regiment("first", "0303"),
        regiment("second", "0303"),
        soviet("raider", "0305", "2-2-4"),
        size=(10, 5),
        phase="axis-motorized-movement",
        start={"owner": {"axis": ["0303"]}, "default-owner": "soviet"},
        supply={"axis": ["0103"], "soviet": ["1003"]},
        victory={"threshold": 4, "places": [{"hex": "0303", "points": 2}, {"hex": "0602", "points": 2}]},
        turns=1,
    )
    think(table.game, level="normal")
    assert {table.where("first"), table.where("second")} == {"0303", "0602"}
