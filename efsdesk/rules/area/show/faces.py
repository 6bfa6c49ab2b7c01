"""What is printed on a token."""

from collections.abc import Mapping
from typing import get_args

from efsdesk.board import Space
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.display import Face, Figure, Holding
from efsdesk.rules.area.setup import Colour, Power, UnitType
from efsdesk.rules.area.situation import Facts

_SYMBOLS = {
    "land": "infantry",
    "air": "fighter",
    "sea": "battleship",
    "gun": "anti-aircraft",
    "factory": "factory",
    "craft": "landing-craft",
    "mine": "mine",
}
_OWN_ART = ("armor", "artillery", "bomber", "transport", "submarine", "carrier", "destroyer")
_ALL_COLOURS = (*get_args(Colour), "yellow", "pink", "brown", "navy")
_CAPTIONS = {"gun": "AA gun", "factory": "Factory", "craft": "Craft", "mine": "Mine"}


@cached
def _colours(facts: Facts) -> list[str]:
    """The colour that each power gets, which is its own choice if it can be. No colour serves both sides."""
    wishes = [(power.side, power.colour) for power in facts.setup.powers]
    owners: dict[str, str] = {}
    for side, wish in wishes:
        if wish:
            owners.setdefault(wish, side)
    given = [wish if wish and owners[wish] == side else "" for side, wish in wishes]
    while "" in given:
        waiting = [n for n, colour in enumerate(given) if not colour]
        # A side that has no colour yet is served first, before they can run out.
        row = min(waiting, key=lambda n: wishes[n][0] in owners.values())
        side = wishes[row][0]
        given[row] = min((colour for colour in _ALL_COLOURS if owners.get(colour, side) == side), key=given.count)
        owners[given[row]] = side
    return given


def palette(facts: Facts, power: Power) -> str:
    return f"power-{_colours(facts)[facts.numbers[power.id] - 1]}"


def tag(power: Power) -> str:
    words = power.title.split()
    letters = "".join(word[0] for word in words) if len(words) > 1 else power.title
    return power.tag[:3] or letters[:3].upper()


def holding(facts: Facts, power: Power, capital: bool = False) -> Holding:
    return Holding(palette(facts, power), tag(power), power.title, capital)


def holdings(facts: Facts, owners: Mapping[Space, Power | None]) -> dict[Space, Holding]:
    capitals = {power.capital for power in facts.setup.powers}
    return {space: holding(facts, owner, space in capitals) for space, owner in owners.items() if owner}


def plain_face(row: UnitType, colours: str, letters: str, side: str) -> Face:
    symbol, nth = row.id if row.id in _OWN_ART else _SYMBOLS[row.kind], 0 if side == "axis" else 1
    if row.kind in _CAPTIONS:
        return Face(colours, symbol, letters, caption=_CAPTIONS[row.kind], side=nth)
    figures = tuple(Figure(str(n)) for n in (row.attack, row.defense, row.move))
    return Face(colours, symbol, letters, figures=figures, side=nth)


def face(facts: Facts, power: Power, row: UnitType) -> Face:
    return plain_face(row, palette(facts, power), tag(power), power.side)


def title(power: Power, row: UnitType) -> str:
    return f"{row.title} ({power.title})"


def rank(facts: Facts, power: Power, row: UnitType) -> tuple[int, int]:
    """Tokens lie in the order of their nations, and then of their types."""
    return facts.numbers[power.id], list(facts.types).index(row.id)
