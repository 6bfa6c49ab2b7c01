from functools import cache
from pathlib import Path

import pytest

from efsdesk.formats import read_map
from tests.editing.geo.helpers import RIVERS, ROADS, bank, bridges, network, pieces, place, places, waterways

BATTLES = ["dnieper-crossing", "smolensk", "kiev", "sevastopol"]


@cache
def bundled(name):
    return read_map(Path(__file__).parents[3] / "scenarios" / "maps" / f"{name}.map.toml")


@pytest.mark.parametrize("name", [*BATTLES, "eastern-front"])
def test_a_map_is_credited_and_keeps_land_things_out_of_the_sea(name):
    board = bundled(name)
    sea = board.terrain.get("sea", frozenset())
    assert any("GeoNames" in credit for credit in board.credits)
    assert all(board.terrain_at(space) == {"sea"} for space in sea)
    assert sea.isdisjoint(network(board, [*ROADS, "rail"]))
    assert not bridges(board, ["sea", "lake"])
    assert places(board).isdisjoint({"Desnogorsk", "Slavutych", "Mahilyow", "Kyiv", "Tver"})


@pytest.mark.parametrize("name", BATTLES)
def test_no_river_or_route_is_cut_off(name):
    board = bundled(name)
    sea = board.terrain.get("sea", frozenset())
    for river in pieces(waterways(board, RIVERS)):
        hexes = {space for side in river for space in side}
        assert any(board.grid.on_edge(s) or sea.intersection(board.grid.neighbours(s)) for s in hexes)
    assert len(pieces(network(board, ROADS))) == len(pieces(network(board, ["rail"]))) == 1


def test_the_dnieper_has_bridges_only_at_orsha_and_mogilev():
    board = bundled("dnieper-crossing")
    cities = {place(board, "Orsha"), place(board, "Mogilev")}
    assert {space for side in bridges(board, ["major-river"]) for space in side} >= cities
    assert all(cities.intersection(side) for side in bridges(board, ["major-river"]))
    west = bank(board, place(board, "Shklov"), ["major-river"])
    assert cities <= west
    assert place(board, "Kopys") not in west


def test_flotillas_can_sail_from_chernobyl_past_kiev_to_chernigov_and_kanev():
    board = bundled("kiev")
    (river,) = pieces(waterways(board, ["major-river"]))
    shores = {space for side in river for space in side}
    assert {place(board, town) for town in ("Chernobyl", "Kiev", "Chernigov", "Kanev")} <= shores


@pytest.mark.parametrize(("name", "city"), [("kiev", "Kiev"), ("sevastopol", "Sevastopol")])
def test_a_fortress_is_closed_and_its_lines_face_out(name, city):
    board = bundled(name)
    inside = bank(board, place(board, city), ["fortified-line", "major-river"])
    assert len(inside) < 20
    for front, beyond in board.borders["fortified-line"]:
        assert beyond not in inside or front in inside


def test_the_eastern_front_has_the_pripet_marshes_and_no_reservoir_on_the_dnieper():
    board = bundled("eastern-front")
    near_pinsk = board.grid.within(place(board, "Pinsk"), 8)
    assert sum(bool(board.terrain_at(space) & {"marsh", "swamp"}) for space in near_pinsk) > len(near_pinsk) / 3
    for town in ("Kiev", "Kanev", "Kremenchug", "Nikopol"):
        assert board.terrain["sea"].isdisjoint(board.grid.within(place(board, town), 6))
    assert {"Kalinin", "Stalino", "Leningrad", "Königsberg"} <= places(board)
