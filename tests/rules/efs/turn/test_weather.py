"""The weather, and the die that is rolled for it (WX-1 to WX-5, GEN-2)."""

import dataclasses

import pytest
from msgspec.structs import replace

from efsdesk.engine.answers import EndPhase
from efsdesk.engine.game import Game
from efsdesk.rules.efs.setup import WeatherFrom
from tests.rules.efs.table import Table, german


def sky(opening, climate=None, rules=None, turns=12):
    """A game whose only decision in a turn is the Axis move."""
    table = Table(german("u", "0101"), weather=opening, supply={"axis": ["0101"]}, turns=turns)
    setup = replace(table.scenario.setup, weather=rules or (WeatherFrom(climate=climate),))
    table.game = Game.start(dataclasses.replace(table.scenario, setup=setup), 0)
    return table


def after(table, *rolls):
    """The weather of each next turn, given its roll."""
    seen = []
    for roll in rolls:
        table.end_phase(roll)
        now = table.now
        seen.append(("lingering" if now.lingering_mud else now.weather) + "+" * now.storms)
    return " ".join(seen)


def test_a_scenario_fixes_the_weather_or_names_a_climate():
    """WX-1."""
    rules = (WeatherFrom(turn=2, fixed="snow", storms=True), WeatherFrom(turn=4, climate="mud"))
    assert after(sky("dry", rules=rules), 1, 1, 4) == "snow+ snow+ mud"


@pytest.mark.parametrize(
    ("climate", "results"),
    [
        ("dry", "dry dry dry dry dry dry dry dry+ mud mud+"),
        ("mud", "dry dry dry+ mud mud mud mud mud+ mud+ frost"),
        ("frost", "mud mud+ frost frost frost frost frost frost+ snow snow+"),
        ("snow", "frost frost frost+ snow snow snow snow snow snow+ snow+"),
    ],
)
def test_the_weather_table(climate, results):
    """WX-2."""
    assert " ".join(after(sky("dry", climate), roll) for roll in range(1, 11)) == results


def test_mud_lingers_for_one_dry_turn():
    """WX-3."""
    assert after(sky("mud", "mud"), 1, 1, 4, 10) == "lingering dry mud frost"


def test_snow_lingers_through_the_first_frost():
    """WX-4."""
    assert after(sky("snow", "snow"), 1, 4, 1, 1, 1) == "snow snow snow frost frost"


def test_a_dry_climate_has_neither_two_mud_turns_nor_six_dry_ones():
    """WX-5."""
    assert after(sky("mud", "dry"), 10, 1, 1, 1, 8, 8, 9) == "lingering dry dry dry dry+ mud lingering"
    assert after(sky("mud", "mud"), 4, 1, 1, 1, 1, 1, 1) == "mud lingering dry dry dry dry dry"


def test_the_die_has_ten_sides():
    """GEN-2."""
    table = sky("dry", "dry")
    table.refused(EndPhase(), rolls=[11])
    table.refused(EndPhase(), rolls=[0])
    table = sky("dry", "dry", turns=60)
    while not table.game.over:
        table.end_phase()
    rolls = {line.text.split()[2] for line in table.game.log() if line.text.startswith("Weather: rolled")}
    assert rolls == {f"{face}," for face in range(1, 11)}
