"""Soviet surrender (SUR-1 to SUR-5)."""

import pytest

from tests.rules.efs.fights import gun, hq, non_op, said, truck
from tests.rules.efs.table import SOURCES, Table, german, row, soviet, unit

CORK = german("cork", "0601")


def pocket(roll, *units, traits=(), **keys):
    """The end of the Soviet half, with `rifle` in 0501."""
    rifle = soviet("rifle", "0501", traits=list(traits))
    table = Table(rifle, *units, phase="soviet-engineering", supply=SOURCES, turns=1, **keys)
    table.end_phase(roll)
    return table


@pytest.mark.parametrize(
    ("others", "rolls"),
    [
        ([CORK], 1),
        ([CORK, soviet("second", "0501")], 1),
        ([CORK, soviet("second", "0701"), german("far", "0801")], 2),
        ([german("behind", "0401")], 0),
        ([german("far", "0801")], 0),
        ([german("cork", "0601", traits=["no-zoc"])], 0),
    ],
)
def test_one_roll_for_each_hex_that_is_cut_off_and_pressed(others, rolls):
    assert said(pocket(1, *others)).count("is cut off") == rolls, "SUR-1"


def test_the_axis_never_surrenders():
    table = Table(german("inf", "0501"), soviet("a", "0401"), soviet("b", "0601"), phase="soviet-engineering", turns=1)
    table.end_phase(1, 1, 10)
    assert (table.where("inf"), said(table).count("is cut off")) == ("0501", 2), "SUR-1"


@pytest.mark.parametrize(
    ("keys", "others", "safe"),
    [
        ({"terrain": {"port": ["0201"]}}, [], True),
        ({"terrain": {"major-city": ["0201"]}}, [], True),
        ({"terrain": {"city": ["0201"]}}, [], False),
        ({"terrain": {"major-city": ["0201"]}, "start": {"default-owner": "axis"}}, [], False),
        ({"terrain": {"major-city": ["0501"]}}, [german("behind", "0401")], True),
        ({"terrain": {"port": ["0501"]}}, [german("behind", "0401")], False),
        ({"terrain": {"port": ["0501"], "sea": ["0401"]}}, [], True),
        ({"terrain": {"port": ["0501"], "sea": ["0401"]}}, [german("boats", "0401", "1-1-16", "flotilla")], False),
    ],
)
def test_ports_and_major_cities_are_a_way_out(keys, others, safe):
    table = pocket(10, CORK, *others, **{"start": {"default-owner": "soviet"}} | keys)
    assert (table.where("rifle") == "0501") == safe, "SUR-2"


def test_an_inland_source_is_no_way_out():
    """SUR-2."""
    ring = [german(f"ring{n}", label) for n, label in enumerate(("0301", "0202", "0402"))]
    table = Table(soviet("rifle", "0302"), *ring, size=(5, 4), phase="soviet-engineering", supply={"soviet": ["0302"]})
    table.end_phase(10)
    assert table.where("rifle") == "eliminated"


@pytest.mark.parametrize(("friends", "safe"), [([], False), ([soviet("gate", "0802")], True)])
def test_a_zoc_cuts_the_path_unless_a_friend_stands_in_it(friends, safe):
    axis = german("behind", "0401"), german("watcher", "0801")
    sea = {"sea": ["0701", "0901", *row(1, 12, 3)[:6], *row(10, 12, 3), "0803"]}
    table = pocket(10, *axis, *friends, size=(12, 3), terrain=sea)
    assert (table.where("rifle") == "0501") == safe, "SUR-2"


@pytest.mark.parametrize(
    ("others", "keys", "needed"),
    [
        ([], {}, 8),
        ([hq("0101")], {}, 9),
        ([non_op("0101")], {}, 8),
        ([hq("0101"), non_op("0201", id="lost")], {}, 8),
        ([unit("battery", "soviet", "coastal-artillery", "0-1-0", "0501")], {"traits": ["militia"]}, 7),
        ([], {"traits": ["guards"]}, 9),
        ([soviet("nkvd", "0501", traits=["nkvd"])], {"traits": ["guards"]}, 9),
        ([], {"terrain": {"city": ["0501"]}}, 9),
        ([], {"terrain": {"town": ["0501"]}}, 8),
        ([], {"start": {"strongpoints": {"soviet": ["0501"]}}}, 9),
        ([], {"hexsides": {"fortified-line": ["0501/0601"]}, "terrain": {"city": ["0501"]}}, 10),
        ([], {"traits": ["emergency-supply"]}, 7),
        ([soviet("dry", "0501", traits=["out-of-supply"])], {"traits": ["emergency-supply"]}, 6),
        ([], {"traits": ["militia"], "terrain": {"city": ["0501"]}}, 8),
        ([soviet("regular", "0501")], {"traits": ["militia"], "terrain": {"city": ["0501"]}}, 9),
    ],
)
def test_the_surrender_roll(others, keys, needed):
    held = [pocket(roll, CORK, *others, **keys).where("rifle") == "0501" for roll in (needed - 1, needed)]
    assert held == [True, False], "SUR-3, SUR-4"


def test_all_but_trains_and_flotillas_go_to_the_eliminated_box():
    afloat = (
        unit("boat", "soviet", "flotilla", "1-1-16", "0501"),
        unit("train", "soviet", "armored-train", "1-1-48", "0501"),
    )
    keys = {"routes": {"rail": [["0401", "0501"]]}, "hexsides": {"river": ["0401/0501"]}}
    table = pocket(10, CORK, *afloat, gun("gun", "0501", side="soviet"), **keys)
    assert [table.where(id) for id in ("rifle", "gun")] == ["eliminated"] * 2, "SUR-3"
    assert [table.where(id) for id in ("boat", "train")] == ["0501"] * 2, "SUR-5"


def test_units_in_a_surrounded_major_city_never_roll():
    """SUR-2, SUR-4."""
    table = pocket(10, CORK, german("behind", "0401"), traits=["out-of-supply"], terrain={"major-city": ["0501"]})
    assert table.where("rifle") == "0501" and "SUR-3" not in table.cited()


def test_supply_units_are_lost_with_the_hex():
    """SUR-3."""
    assert pocket(10, CORK, truck("0501", "soviet")).piece("truck").space is None


def test_an_inland_port_that_only_zocs_surround_is_no_way_out():
    """SUR-2."""
    ring = german("west", "0301"), german("east", "0701"), german("south", "0502")
    table = pocket(10, *ring, size=(12, 2), terrain={"port": ["0501"]}, start={"default-owner": "soviet"})
    assert table.where("rifle") == "eliminated"


def test_an_axis_supply_unit_in_the_hex_does_not_surrender():
    """SUR-1, SUR-3."""
    table = pocket(10, CORK, truck("0501"))
    assert (table.where("rifle"), table.where("truck")) == ("eliminated", "0501")


def test_the_log_gives_the_size_of_each_modifier():
    """SUR-3, SUR-4."""
    assert "+2)" in said(pocket(1, CORK, traits=["out-of-supply"]))
