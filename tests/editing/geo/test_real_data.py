import pytest

from efsdesk.editing.geo.importer import import_geography
from efsdesk.editing.geo.options import Box, GeoOptions
from tests.editing.geo.helpers import ROADS, bank, bridges, network, pieces, place, triangles, waterways
from tests.helpers import sample


@pytest.fixture(scope="module")
def dnieper():
    return import_geography(GeoOptions(folder=sample("geo"), box=Box(29.2, 52.2, 32.4, 54.9)))


def test_the_dnieper_is_one_chain_with_its_towns_on_their_banks(dnieper):
    assert len(pieces(waterways(dnieper, ["major-river"]))) == 1
    right = bank(dnieper, place(dnieper, "Tolochin"), ["major-river"])
    assert {place(dnieper, name) for name in ("Orsha", "Shklov", "Mahilyow", "Bykhov", "Rechytsa")} <= right
    assert right.isdisjoint(place(dnieper, name) for name in ("Horki", "Chausy", "Homyel'"))


def test_the_drut_and_the_berezina_join_the_dnieper(dnieper):
    (system,) = [piece for piece in pieces(waterways(dnieper)) if piece & dnieper.borders["major-river"]]
    for town in ("Belynichi", "Svetlogorsk"):
        near = dnieper.grid.within(place(dnieper, town), 1)
        assert any(space in near for side in system for space in side)


@pytest.mark.parametrize("kinds", [ROADS, ["rail"]])
def test_routes_join_the_cities_without_knots(dnieper, kinds):
    joined = network(dnieper, kinds)
    cities = {place(dnieper, name) for name in ("Orsha", "Mahilyow", "Homyel'", "Smolensk")}
    assert cities <= max(pieces(joined), key=len)
    assert not triangles(joined)


def test_the_railway_down_the_west_bank_stays_there(dnieper):
    top, bottom = (dnieper.grid.column_row(place(dnieper, name))[1] for name in ("Orsha", "Mahilyow"))
    crossings = [side for side in bridges(dnieper, ["major-river"]) if "rail" in dnieper.routes_at(*side)]
    assert crossings
    assert not [side for side in crossings if top + 1 < dnieper.grid.column_row(side[0])[1] < bottom - 1]


def test_normandy_has_its_coast_ports_and_a_river_from_a_zipped_shapefile():
    west = sample("geo-west")
    rivers = {"rivers": [west / "ne_50m_rivers_lake_centerlines.zip"]}
    board = import_geography(GeoOptions(folder=west / "normandy", box=Box(-2.5, 48.3, 2.8, 50.1), layers=rivers))
    assert "port" in board.terrain_at(place(board, "Le Havre"))
    assert "major-city" in board.terrain_at(place(board, "Paris"))
    assert "Seine" in {name.text for name in board.names}
    assert board.terrain["sea"].isdisjoint(network(board, [*ROADS, "rail"]))
    assert board.grid.count - 1 not in board.terrain["sea"]
