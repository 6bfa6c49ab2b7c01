import math
import random

import pytest

from tests.editing.geo.helpers import area, bank, hex_at, imported, line, meander, pieces, place, point, waterways


@pytest.mark.parametrize("phase", [0, 1, 2, 3])
def test_a_meandering_river_is_one_chain_that_parts_the_map(tmp_path, phase):
    board = imported(tmp_path, rivers=[line(*meander(80, 9, phase))])
    sides = waterways(board)
    assert len(pieces(sides)) == 1
    assert max(map(len, sides.values())) == 2
    assert hex_at(150, 60) not in bank(board, hex_at(10, 60))


@pytest.mark.parametrize("seed", range(5))
def test_towns_close_to_the_water_keep_their_banks(tmp_path, seed):
    chance = random.Random(seed)
    course = meander(80, phase=seed)
    towns = {}
    for x, y in course[40:141:20]:
        shift = chance.choice([-1, 1]) * chance.uniform(0.3, 2)
        towns[f"Town {y}"] = (x + shift, y, shift < 0)
    board = imported(
        tmp_path,
        {"town_spacing": 1},
        rivers=[line(*course)],
        places=[point(x, y, name=name) for name, (x, y, _) in towns.items()],
    )
    west = bank(board, hex_at(10, 60))
    assert {name: place(board, name) in west for name in towns} == {n: t[2] for n, t in towns.items()}


@pytest.mark.parametrize("mouth", [78, 80, 81.5])
@pytest.mark.parametrize("y", [55, 57, 59, 61])
def test_a_tributary_joins_though_it_stops_short_or_overshoots(tmp_path, mouth, y):
    rivers = [line((80, 150), (80, -30), name="Stem", scalerank=4), line((20, 90), (mouth, y), name="Brook")]
    board = imported(tmp_path, rivers=rivers)
    sides = waterways(board)
    assert len(pieces(sides)) == 1
    assert sum(len(touching) > 2 for touching in sides.values()) == 3, "one confluence and no stub"
    assert len(pieces(waterways(board, ["major-river"]))) == 1


def test_a_river_in_pieces_of_other_names_and_directions_is_unbroken(tmp_path):
    rivers = [
        line((80, 150), (84, 70), name="Dnepr"),
        line((78, 30), (84.5, 69), name="Dnieper"),
        line((78, 30), (80, -30)),
    ]
    assert hex_at(150, 60) not in bank(imported(tmp_path, rivers=rivers), hex_at(10, 60))


def test_a_river_drawn_twice_makes_no_islands(tmp_path):
    board = imported(tmp_path, rivers=[line(*meander(80), name="A"), line(*meander(81.5), name="B")])
    assert len(bank(board, hex_at(10, 60)) | bank(board, hex_at(150, 60))) == board.grid.count


@pytest.mark.parametrize("coast", [20, 22, 24, 26])
def test_a_river_reaches_the_sea_and_stops_there(tmp_path, coast):
    board = imported(tmp_path, ocean=[area(-50, -50, 210, coast)], rivers=[line((70, 150), (80, coast + 2.5))])
    assert hex_at(150, 80) not in bank(board, hex_at(10, 80))
    assert not any(board.terrain["sea"].intersection(side) for side in board.borders["river"])


@pytest.mark.parametrize(
    ("properties", "options", "kind"),
    [
        ({"scalerank": 4}, {}, "major-river"),
        ({"scalerank": 9}, {}, "river"),
        ({"scalerank": 9, "name": "Desna"}, {"major_rivers": ["desna"]}, "major-river"),
        ({"KIND": "Major River"}, {}, "major-river"),
        ({"scalerank": 4, "kind": "river"}, {}, "river"),
        ({"scalerank": 4, "featurecla": "Canal"}, {}, "canal"),
    ],
)
def test_the_kind_of_a_river(tmp_path, properties, options, kind):
    assert set(imported(tmp_path, options, rivers=[line((80, 150), (80, -30), **properties)]).borders) == {kind}


@pytest.mark.parametrize(
    ("course", "angle"), [([(-30, 60), (190, 60)], 0), ([(190, 123), (-30, -3)], -30), ([(80, 150), (80, -30)], -90)]
)
def test_a_name_lies_along_its_river_and_reads_upright(tmp_path, course, angle):
    board = imported(tmp_path, rivers=[line(*course, name="Long")])
    assert board.names
    for name in board.names:
        assert (name.text, name.kind) == ("Long", "river")
        assert abs(name.angle - angle) <= 15
        x, y = board.grid.centre(name.space)
        spot = (x + name.offset[0], y + name.offset[1])
        corners = [corner for side in board.borders["river"] for corner in board.grid.edge(*side)]
        assert 15 < min(math.dist(spot, corner) for corner in corners) < 70
