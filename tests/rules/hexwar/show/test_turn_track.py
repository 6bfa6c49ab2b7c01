"""The turn track of both hex games."""

import dataclasses

import pytest
from msgspec.structs import replace

from efsdesk.engine.game import Game
from efsdesk.engine.show.turn_track import Goal
from efsdesk.formats import open_file
from efsdesk.rules.efs.setup import WeatherFrom
from tests.rules.classic import table as classic
from tests.rules.efs.table import Table, german, unit
from tests.rules.europa import table as europa


def track(table):
    return table.rules.turn_track(table.now)


def weather(table):
    return [dict(box.weather[0].chances) for box in track(table).boxes]


def test_mud_never_follows_mud_in_the_dry_season():
    """WX-2, WX-5"""
    table = Table(german("u", "0101"), weather="mud", turns=3)
    setup = replace(table.scenario.setup, weather=(WeatherFrom(climate="dry"),))
    table.game = Game.start(dataclasses.replace(table.scenario, setup=setup), 0)
    mud = sum(face.startswith("mud") for face in table.now.charts.weather["dry"]) / 10
    assert weather(table) == [{"Mud": 1}, pytest.approx({"Dry": 1}), pytest.approx({"Dry": 1 - mud, "Mud": mud})]


def test_arrivals_withdrawals_deliveries_and_the_score():
    """REIN-1, REIN-3, ASP-5, VIC-5"""
    units = german("old", "0101", withdraws=3), unit("new", "axis", "infantry", "8-9-5", arrives=2, enters=["0201"])
    keys = {"schedule": [{"side": "axis", "asp": 2, "turn": 2, "until": 3}], "victory": {"threshold": 9}}
    table = Table(*units, turns=4, start={"victory-points": 4}, **keys)
    boxes = track(table).boxes
    kinds = [[entry.kind for entry in box.entries] for box in boxes]
    assert kinds == [[], ["arrival", "delivery"], ["withdrawal", "delivery"], []]
    arrival, withdrawal = boxes[1].entries[0], boxes[2].entries[0]
    assert (arrival.counters[0].id, arrival.spaces, withdrawal.counters[0].id) == ("new", (table.hex("0201"),), "old")
    assert track(table).goals == (Goal("axis", 4, 9),)


def test_europa_weather_and_the_lead_needed():
    """EU-WEA-1, EU-SEQ-5"""
    rows = [{"fixed": "clear"}, {"turn": 2, "rolls": "CCCCMM"}]
    places = {"places": [{"hex": "0101", "points": 3}]}
    table = europa.Table(europa.axis("u", "0101"), weather=rows, turns=2, victory=places)
    assert weather(table) == [{"Clear": 1}, pytest.approx({"Clear": 2 / 3, "Mud": 1 / 3})]
    assert track(table).goals == (Goal("axis", 3, 2), Goal("allied", 0, 2))


def test_resource_points_with_no_last_turn_come_to_the_end():
    """EU-RES-2"""
    table = europa.Table(europa.axis("u", "0101"), turns=3, schedule=[{"side": "axis", "hex": "0101", "turn": 2}])
    assert [len(box.entries) for box in track(table).boxes] == [0, 1, 1]


def test_it_tells_nothing_that_depends_on_the_seed():
    games = [Game.start(open_file("smolensk").scenario, seed) for seed in (1, 2)]
    first, second = (game.rules.turn_track(game.seen) for game in games)
    assert first == second
    assert any(entry.counters for box in first.boxes for entry in box.entries)


def test_a_side_is_called_as_its_scenario_spells_it():
    late = unit("b", "red-army", "infantry", "2-2-3", None, arrives=2, enters=["0801"])
    units = unit("a", "usa", "infantry", "4-4-3", "0101"), late, unit("c", "red-army", "infantry", "2-2-3", "0801")
    table = classic.Table(*units, classic={"sides": ["USA", "Red Army"]})
    assert [entry.title for box in track(table).boxes for entry in box.entries] == ["Red Army +1"]
    assert table.rules.overlay(table.now, "zoc", "red-army").zones[0].meaning.startswith("USA ")
