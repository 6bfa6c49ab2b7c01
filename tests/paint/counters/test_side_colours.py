import random
from functools import partial
from types import SimpleNamespace
from typing import get_args

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRectF

from efsdesk.engine.caching.cached import Memo
from efsdesk.engine.display import Face
from efsdesk.formats import open_file
from efsdesk.paint.counters.faces import paint_face
from efsdesk.paint.theme import load_theme, theme_names
from efsdesk.rules import ruleset
from efsdesk.rules.area.setup import Colour, Power
from efsdesk.rules.area.show import faces
from efsdesk.rules.efs.setup import Nationality as EfsNationality
from efsdesk.rules.europa.setup import Nationality as EuropaNationality
from tests.paint.helpers import drawn

AXIS = ("german", "ss", "axis-ally")


def assert_sides_differ(palettes):
    for theme in map(load_theme, theme_names()):
        one, other = ({theme.palettes[name].fill for name in names} for names in palettes.values())
        assert one.isdisjoint(other)


@pytest.mark.parametrize(("name", "nations"), [("efs", EfsNationality), ("europa", EuropaNationality)])
def test_a_nation_on_either_side_never_wears_the_enemys_colour(name, nations):
    rules = ruleset(name)
    unit = rules.vocabulary.templates[0]
    assert_sides_differ(
        {
            side: [rules.faces(replace(unit, side=side, nationality=nation))[0].palette for nation in get_args(nations)]
            for side in rules.vocabulary.sides
        }
    )


@pytest.mark.parametrize("count", [2, 5, 9, 12, 30])
def test_powers_of_two_sides_never_share_a_colour(count):
    chance = random.Random(count)
    for wishes in [(None,), ("red",), (None, *get_args(Colour))] * 10:
        sides = ["axis", *chance.choices(["axis", "allies"], k=count - 2), "allies"]
        powers = [Power(id=str(n), side=side, colour=chance.choice(wishes)) for n, side in enumerate(sides)]
        numbers = {p.id: int(p.id) + 1 for p in powers}
        facts = SimpleNamespace(setup=SimpleNamespace(powers=powers), numbers=numbers, memo=Memo())
        assert_sides_differ({side: [faces.palette(facts, p) for p in powers if p.side == side] for side in sides})
        if wishes == (None,):
            assert len({faces.palette(facts, power) for power in powers}) == min(count, 12)
        if wishes == ("red",):
            assert faces.palette(facts, powers[0]) == "power-red"


def luminance(shade):
    """As WCAG 2 defines it."""
    parts = [byte / 255 for byte in bytes.fromhex(shade[1:7])]
    red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("theme", theme_names())
def test_every_axis_counter_is_darker_than_every_enemy_one_by_three_to_one(theme):
    enemies = ("soviet", "guards", "nkvd", "militia", "soviet-navy", "american", "british", "co-belligerent")
    dark, light = ([luminance(load_theme(theme).palettes[n].fill) for n in names] for names in (AXIS, enemies))
    assert (min(light) + 0.05) / (max(dark) + 0.05) >= 3


@pytest.mark.parametrize("scenario", ["special-units", "europa-cherbourg", "north-sea", "aldwater"])
@pytest.mark.parametrize("cut", [False, True])
def test_in_every_rule_system_the_sides_differ_in_shape_even_in_one_colour(scenario, cut):
    game, box = open_file(scenario).game(1), QRectF(0, 0, 50, 50)
    counters = [counter for stack in game.rules.picture(game.view(None)).stacks.values() for counter in stack]
    corners = {}
    for side, number in {(counter.side, counter.face.side) for counter in counters}:
        face = Face("soviet", "infantry", side=number)
        image = drawn(partial(paint_face, face=face, rect=box, theme=load_theme(), cut=cut), box)
        corners.setdefault(side, set()).add(image.pixelColor(47, 2).name() == load_theme().palette("soviet").fill)
    assert sorted(map(list, corners.values())) == [[False], [True]]
