"""Tokens and lines on an area map."""

import math
from itertools import combinations, groupby, pairwise

import pytest

from efsdesk.engine.display import Counter, Face
from efsdesk.engine.game import Game
from efsdesk.formats import open_file
from efsdesk.paint.map.area_layout import label_box
from efsdesk.paint.map.area_routes import crossing, route
from efsdesk.paint.map.area_tokens import place_tokens
from efsdesk.paint.pens import between, stepped
from tests.rules.area.helpers import classic


@pytest.fixture(params=["north-sea", "classic"])
def game(request, qapp):
    return Game.start(classic().scenario, 0) if request.param == "classic" else open_file(request.param).game(0)


def tokens(space, names):
    return [Counter(f"{space}{name}", "axis", name, Face("", ""), space, members=(f"{space}{name}",)) for name in names]


def test_no_token_covers_another_or_a_name_even_with_five_in_every_area(game):
    shape = game.scenario.board.geometry
    placed = place_tokens(shape, {space: tokens(space, "abcde") for space in range(shape.count)})
    rects = [rect for stack in placed.values() for _, rect in stack]
    assert not any(a.intersects(b) for a, b in combinations(rects, 2))
    names = [label_box(shape, space) for space in range(shape.count)]
    assert not any(rect.intersects(name) for rect in rects for name in names)


def test_no_token_of_the_set_up_lies_on_another_territory(game):
    shape = game.scenario.board.geometry
    for space, stack in place_tokens(shape, game.rules.picture(game.seen).stacks).items():
        for token, rect in stack:
            under = shape.space_at(rect.center().x(), rect.center().y())
            assert under in (space, None) or shape.areas[under].sea, (token.name, shape.label(space))


def test_tokens_stay_put_as_others_come_and_go(game):
    shape = game.scenario.board.geometry
    before = place_tokens(shape, {0: tokens(0, "bcd")})
    after = place_tokens(shape, {0: tokens(0, "acdefghij")}, before)
    assert after[0][1:3] == before[0][1:]
    assert not any(a.intersects(b) for (_, a), (_, b) in combinations(after[0], 2))


def test_a_route_enters_only_the_territories_of_its_move(qapp):
    shape = open_file("north-sea").game(0).scenario.board.geometry
    for a, b in shape.links:
        # Two areas that meet only at a corner have no room for a line between them.
        corner = math.dist(shape.edge(a, b)[0], shape.edge(a, b)[-1]) < 20
        if not (shape.areas[a].sea or shape.areas[b].sea or corner):
            (points,) = route(shape, (a, b))
            passed = [shape.space_at(*between(p, q, n / 9)) for p, q in pairwise(points) for n in range(1, 9)]
            lands = [space for space in passed if space is not None and not shape.areas[space].sea]
            assert [space for space, _ in groupby(lands)] == [a, b], (shape.label(a), shape.label(b))


def test_an_arrow_points_out_of_one_area_into_the_next(qapp):
    shape = open_file("north-sea").game(0).scenario.board.geometry
    for a, b in (*shape.links, *((b, a) for a, b in shape.links)):
        at, way = crossing(shape, a, b)
        assert shape.space_at(*stepped(at, way, 18)) != a, (shape.label(a), shape.label(b))
        assert shape.space_at(*stepped(at, way, -15)) != b, (shape.label(a), shape.label(b))
