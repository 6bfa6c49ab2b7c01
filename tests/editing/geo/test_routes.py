import pytest

from tests.editing.geo.helpers import (
    ROADS,
    area,
    bridges,
    hex_at,
    imported,
    line,
    meander,
    network,
    pieces,
    place,
    point,
    triangles,
)


def dead_ends(board, joined):
    return [space for space, others in joined.items() if len(others) == 1 and not board.grid.on_edge(space)]


@pytest.mark.parametrize("x", [80, 82, 84, 86])
def test_a_road_beside_a_river_never_crosses_it(tmp_path, x):
    board = imported(tmp_path, rivers=[line(*meander(x, 3))], roads=[line(*meander(x + 0.7, 3))])
    assert len(pieces(network(board, ROADS))) == 1
    assert not bridges(board)


def test_a_road_that_the_data_lets_stray_over_a_bend_gets_no_bridges(tmp_path):
    river = [(80, 150), (80, 66), (84, 62), (84, 58), (80, 54), (80, -30)]
    assert not bridges(imported(tmp_path, rivers=[line(*river)], roads=[line((83, 150), (83, -30))]))


def test_a_road_that_crosses_a_river_has_one_bridge_where_it_does(tmp_path):
    board = imported(tmp_path, rivers=[line(*meander(80, 2))], roads=[line((-30, 20), (190, 100))])
    (bridge,) = bridges(board)
    assert min(board.grid.distance(space, hex_at(80, 60)) for space in bridge) <= 1


def test_sidings_and_double_track_become_one_line(tmp_path):
    rails = [line((-30, 60), (190, 64)), line((-30, 61.5), (190, 65.5))]
    rails += [line((x, 61), (x + 5, 70)) for x in range(20, 150, 17)]
    rails += [line((60, 100), (68, 104))]
    board = imported(tmp_path, railroads=rails)
    joined = network(board, ["rail"])
    assert len(pieces(joined)) == 1
    assert max(map(len, joined.values())) == 2
    assert not dead_ends(board, joined)


def test_a_ring_junction_leaves_no_triangle(tmp_path):
    a, b, c = (76, 60), (85, 64), (85, 55)
    roads = [line(a, b), line(b, c), line(c, a), line(a, (-30, 60)), line(b, (150, 150)), line(c, (150, -30))]
    joined = network(imported(tmp_path, roads=roads), ROADS)
    assert len(pieces(joined)) == 1
    assert not triangles(joined)


def test_a_branch_joins_its_main_line_and_a_short_one_is_kept_for_a_town(tmp_path):
    rails = [line((-30, 60), (190, 60)), line((50, 61), (50, 105)), line((110, 60), (110, 46))]
    board = imported(tmp_path, railways=rails, places=[point(110, 46, name="Terminus")])
    joined = network(board, ["rail"])
    assert len(pieces(joined)) == 1
    assert set(dead_ends(board, joined)) == {hex_at(50, 105), place(board, "Terminus")}


def test_a_road_goes_through_the_town_at_its_bend(tmp_path):
    board = imported(tmp_path, roads=[line((60, -30), (80, 70), (100, -30))], places=[point(80, 70, name="Bend")])
    assert len(network(board, ROADS)[place(board, "Bend")]) >= 1
    assert len(pieces(network(board, ROADS))) == 1


def test_a_main_road_is_not_cut_by_a_short_stretch_classed_lower(tmp_path):
    roads = [
        line((-30, 60), (70, 60), highway="primary"),
        line((70, 60), (88, 60), highway="residential"),
        line((88, 60), (190, 60), highway="primary"),
    ]
    assert set(imported(tmp_path, roads=roads).routes) == {"main-road"}


@pytest.mark.parametrize(
    ("properties", "kinds"),
    [
        ({"type": "Major Highway", "scalerank": 3}, {"motorway"}),
        ({"type": "Road", "scalerank": 3}, {"main-road"}),
        ({"type": "Unknown", "scalerank": 9}, {"minor-road"}),
        ({"kind": "minor-road"}, {"minor-road"}),
        ({}, {"main-road"}),
        ({"type": "Ferry Route", "scalerank": 3}, set()),
    ],
)
def test_the_kind_of_a_road(tmp_path, properties, kinds):
    assert set(imported(tmp_path, roads=[line((-30, 60), (190, 60), **properties)]).routes) == kinds


def test_a_line_over_open_sea_ends_at_both_shores(tmp_path):
    board = imported(tmp_path, ocean=[area(60, -50, 100, 170)], railways=[line((-30, 60), (190, 60))])
    joined = network(board, ["rail"])
    assert board.terrain["sea"].isdisjoint(joined)
    assert len(pieces(joined)) == 2


def test_a_road_keeps_a_narrow_isthmus_dry(tmp_path):
    ocean = [area(-50, 40, 78.5, 80), area(81.5, 40, 210, 80)]
    board = imported(tmp_path, ocean=ocean, roads=[line((80, 150), (80, -30))])
    joined = network(board, ROADS)
    assert len(pieces(joined)) == 1
    assert board.terrain["sea"].isdisjoint(joined)
