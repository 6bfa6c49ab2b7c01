import math

import pytest
from pyproj import Geod

from efsdesk.editing.geo.frame import Frame
from efsdesk.editing.geo.importer import grid_for, import_geography
from efsdesk.editing.geo.options import Box, GeoOptions
from efsdesk.formats.progress import CancelledError
from tests.editing.geo.helpers import (
    BOX,
    area,
    bank,
    bridges,
    hex_at,
    hex_of,
    imported,
    line,
    place,
    places,
    point,
    write_layers,
)


def test_a_hex_is_its_stated_size_all_over_a_2000_km_map():
    frame = Frame(Box(20, 43, 42, 61), 8)
    for spot in [(20, 43), (42, 61), (31, 43), (31, 52), (20, 61), (42, 52)]:
        column, row = frame.map_grid.column_row(hex_of(frame, *spot) or 0)
        space = frame.grid.at(column + 4, row + 4)
        for near in frame.grid.neighbours(space):
            here, there = frame.degrees(frame.centres[[space, near]])
            assert math.isclose(Geod(ellps="WGS84").inv(*here, *there)[2], 8000, rel_tol=0.008)


def test_the_map_holds_the_box_with_north_up(tmp_path):
    board = imported(tmp_path, places=[point(4, 116, name="North-west"), point(156, 4, name="South-east")])
    assert board.grid == grid_for(BOX, 8)
    assert (board.grid.columns, board.grid.rows, board.km_per_hex) == (24, 15, 8)
    assert max(board.grid.column_row(place(board, "North-west"))) <= 1
    assert board.grid.distance(place(board, "South-east"), board.grid.count - 1) <= 1


def test_terrain_follows_cover(tmp_path):
    board = imported(
        tmp_path,
        forest=[area(0, 0, 40, 40), area(100, 100, 102, 102)],
        woodland=[area(0, 60, 40, 100)],
        wetland=[area(20, 0, 70, 40)],
        swamp=[area(50, 0, 70, 40)],
    )
    spots = {(8, 20): {"woods"}, (32, 20): {"marsh"}, (60, 20): {"swamp"}, (20, 80): set(), (101, 101): set()}
    assert {spot: board.terrain_at(hex_at(*spot)) for spot in spots} == spots
    assert imported(tmp_path, {"woods_cover": 0.4}).terrain_at(hex_at(20, 80)) == {"woods"}


def test_heights_make_hills_and_mountains_but_a_high_plain_is_clear(tmp_path):
    bands = [
        area(-90, -90, 250, 210, min_m=500),
        area(10, 10, 30, 30, min_m=750),
        area(120, 10, 140, 30, min_m=1300),
        area(120, 90, 140, 110, min_m=2500),
    ]
    board = imported(tmp_path, elevation=bands)
    spots = {(20, 20): {"hill"}, (130, 20): {"mountain"}, (130, 100): {"alpine"}, (40, 90): set()}
    assert {spot: board.terrain_at(hex_at(*spot)) for spot in spots} == spots


def test_land_alone_gives_the_coast_and_a_layer_clipped_to_the_box_floods_no_edge(tmp_path):
    board = imported(tmp_path, land=[area(0, 40, 160, 120)], forest=[area(0, 0, 160, 120)])
    assert board.terrain_at(hex_at(80, 10)) == {"sea"}
    north = [space for space in range(board.grid.count) if board.grid.column_row(space)[1] < 8]
    assert board.terrain["sea"].isdisjoint(north)


@pytest.mark.parametrize(("layer", "kind"), [("lakes", "lake"), ("ocean", "sea")])
@pytest.mark.parametrize("x", [78, 80, 82])
def test_narrow_water_is_a_wall_of_hexsides(tmp_path, layer, kind, x):
    board = imported(tmp_path, **{layer: [area(x, -50, x + 2, 170)]})
    assert set(board.borders) == {kind}
    assert hex_at(150, 60) not in bank(board, hex_at(10, 60), [kind])


def test_a_road_over_a_strait_is_a_bridge(tmp_path):
    board = imported(tmp_path, ocean=[area(80, -50, 82, 170)], roads=[line((-30, 60), (190, 60))])
    assert len(bridges(board, ["major-river"])) == 1
    assert not bridges(board, ["sea"])


def test_a_wide_lake_is_sea_hexes_and_a_reservoir_can_be_left_out(tmp_path):
    lakes = [area(20, 20, 50, 50), area(100, 20, 130, 50, featurecla="Reservoir")]
    assert {hex_at(35, 35), hex_at(115, 35)} <= imported(tmp_path, lakes=lakes).terrain["sea"]
    old = imported(tmp_path, {"reservoirs": False}).terrain["sea"]
    assert hex_at(35, 35) in old
    assert hex_at(115, 35) not in old


def test_places_are_graded_and_thinned(tmp_path):
    towns = [
        point(41, 61, name="Old Quarter", population=200_000),
        point(40, 60, name="Capital", population="2,000,000"),
        point(49, 60, name="Suburb", population=150_000),
        point(120, 60, name="City", POP_MAX=150_000),
        point(120, 46, name="Village", population=2000),
        point(120, 70, name="Battlefield", kind="town"),
        point(120, 15, name="Market", population=3000),
    ]
    board = imported(tmp_path, {"town_spacing": 3}, places=towns)
    kinds = {name: set(board.terrain_at(place(board, name))) for name in places(board)}
    assert kinds == {"Capital": {"major-city"}, "City": {"city"}, "Battlefield": {"town"}, "Market": {"town"}}


def test_ports_and_islands_stay_dry(tmp_path):
    towns = [
        point(40, 41, name="Harbour", population=50_000),
        point(40, 100, name="Inland", population=50_000),
        point(120, 11, name="Isle", population=500),
    ]
    board = imported(tmp_path, land=[area(-50, 40, 210, 170), area(119, 10, 121, 12)], places=towns)
    kinds = {name: set(board.terrain_at(place(board, name))) for name in places(board)}
    assert kinds == {"Harbour": {"town", "port"}, "Inland": {"town"}, "Isle": {"town"}}
    assert board.terrain["sea"].intersection(board.grid.neighbours(place(board, "Harbour")))


def test_credits_name_the_sources_that_are_on_the_map(tmp_path):
    (tmp_path / "credits.txt").write_text("\ufeffWoods by the Survey.\r\n\r\n", encoding="utf-8")
    board = imported(tmp_path, places=[point(9, 9, geonameid=1)], rivers=[line((900, 0), (950, 0), scalerank=1)])
    assert len(board.credits) == 2
    assert "GeoNames" in board.credits[0]
    assert board.credits[1] == "Woods by the Survey."


def test_progress_rises_to_the_end_and_can_cancel_at_any_point(tmp_path):
    options = GeoOptions(box=BOX, folder=write_layers(tmp_path, rivers=[line((80, 150), (80, -30))]))
    shares = []
    import_geography(options, lambda share, step: shares.append(share))
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
    for limit in (0, 0.5, 0.99):

        def stop(share, step, limit=limit):
            if share >= limit:
                raise CancelledError

        with pytest.raises(CancelledError):
            import_geography(options, stop)
