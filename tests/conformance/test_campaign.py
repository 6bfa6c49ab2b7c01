"""What the campaign and its opening promise."""

import re
from pathlib import Path

import pytest

from tests.conformance.battles import least_to_win
from tests.helpers import bundled

CAMPAIGN, OPENING = "barbarossa-center", "minsk-pocket"


def test_it_is_long_and_large_and_has_its_special_units():
    board, setup = bundled(CAMPAIGN).board, bundled(CAMPAIGN).setup
    assert setup.turns >= 25
    assert len(setup.units) >= 500
    assert len({board.label(space)[0] for space in board.spaces}) == 6
    fielded = {kind for unit in setup.units for kind in (unit.type, *unit.traits)}
    assert fielded >= {"super-heavy", "flotilla", "armored-train", "bridge", "ur-mg", "nkvd", "militia", "garrison"}


def test_the_opening_sets_up_as_the_campaign_does():
    campaign = {unit.id: unit for unit in bundled(CAMPAIGN).setup.units}
    assert [
        unit.id for unit in bundled(OPENING).setup.units if unit.hex is not None and unit != campaign[unit.id]
    ] == []
    assert bundled(OPENING).setup.start == bundled(CAMPAIGN).setup.start


@pytest.mark.parametrize("name", [CAMPAIGN, OPENING])
def test_the_briefing_gives_the_real_levels(name):
    setup = bundled(name).setup
    drawn = next(level.at_least for level in setup.victory.levels if not level.side)
    assert f" {least_to_win(setup.victory)} victory points (VP) after turn {setup.turns}," in setup.briefing
    assert f"the lead is below {drawn}," in setup.briefing


def test_the_manual_lists_just_the_divisions_that_are_marked_as_unconfirmed():
    manual = (Path(__file__).parents[2] / "docs" / "campaign.md").read_text(encoding="utf-8")
    rows = [line.split("|") for line in manual.partition("| Not confirmed |")[2].splitlines() if line.startswith("|")]
    listed = [number for row in rows for number in re.findall(r"\d+", row[4])]
    marked = [re.match(r"\d+", unit.name)[0] for unit in bundled(CAMPAIGN).setup.units if unit.name.endswith("*")]
    assert sorted(listed) == sorted(marked)
    assert f"The {len(marked)} of " in manual
