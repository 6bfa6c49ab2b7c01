"""What the three full battles promise, beyond what every scenario must do."""

import dataclasses

import pytest
from msgspec.structs import replace

from efsdesk.engine.game import Game
from tests.conformance.battles import least_to_win
from tests.helpers import bundled

BATTLES = ["smolensk", "kiev", "sevastopol"]
every_battle = pytest.mark.parametrize("name", BATTLES)


@every_battle
def test_the_briefing_gives_the_real_victory_conditions(name):
    setup = bundled(name).setup
    assert f" {least_to_win(setup.victory)} victory points (VP) after turn {setup.turns}," in setup.briefing
    assert f"HQ destroyed adds {setup.victory.hq_points}" in setup.briefing
    assert "approximate" in setup.notice


@every_battle
def test_the_axis_must_take_some_places_but_not_all(name):
    conditions = bundled(name).setup.victory
    at_the_start = (game := Game.start(bundled(name), 1)).rules.score(game.view(None))["axis"]
    assert at_the_start < least_to_win(conditions) < sum(place.points for place in conditions.places)


@every_battle
def test_every_victory_place_can_be_supplied_once_the_map_is_cleared(name):
    board, setup = bundled(name).board, bundled(name).setup
    cleared = replace(
        setup.start,
        owner={},
        default_owner="axis",
        strongpoints={},
        under_construction={},
        breached=tuple(front for front, _ in board.borders.get("fortified-line", ())),
        converted_rail=tuple({space for step in board.routes["rail"] for space in step}),
    )
    won = replace(setup, start=cleared, units=tuple(unit for unit in setup.units if unit.side == "axis"))
    game = Game.start(dataclasses.replace(bundled(name), setup=won), 1)
    places = game.rules.outlook(game.view(None), "axis").objectives
    supplied = {place.hex for place in places if place.scoring == "axis"}
    assert [board.title(place.hex) for place in setup.victory.places if place.hex not in supplied] == []


def test_between_them_they_field_every_special_unit():
    fielded = {kind for name in BATTLES for unit in bundled(name).setup.units for kind in (unit.type, *unit.traits)}
    guns = {"super-heavy", "railroad-artillery", "coastal-artillery"}
    types = {"engineer", "bridge", "armored-train", "flotilla", "ur-mg", "zap"}
    assert fielded >= guns | types | {"guards", "nkvd", "militia", "garrison", "non-op"}
