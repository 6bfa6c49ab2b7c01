import random
from types import SimpleNamespace
from typing import get_args

import pytest
from msgspec.structs import replace

from efsdesk.paint.theme import load_theme, theme_names
from efsdesk.rules import ruleset
from efsdesk.rules.area.setup import Colour, Power
from efsdesk.rules.area.show import faces
from efsdesk.rules.efs.setup import Nationality as EfsNationality
from efsdesk.rules.europa.setup import Nationality as EuropaNationality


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
        facts = SimpleNamespace(setup=SimpleNamespace(powers=powers), numbers={p.id: int(p.id) + 1 for p in powers})
        assert_sides_differ({side: [faces.palette(facts, p) for p in powers if p.side == side] for side in sides})
        if wishes == (None,):
            assert len({faces.palette(facts, power) for power in powers}) == min(count, 12)
        if wishes == ("red",):
            assert faces.palette(facts, powers[0]) == "power-red"
