"""What is printed on a token."""

from typing import get_args

from efsdesk.engine.display import Face, Figure, Holding
from efsdesk.rules.area.setup import Colour, Power, UnitType
from efsdesk.rules.area.situation import Facts, Situation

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
_CAPTIONS = {"gun": "AA gun", "factory": "Factory", "craft": "Craft", "mine": "Mine"}


def palette(facts: Facts, power: Power) -> str:
    colours = get_args(Colour)
    taken = [each.colour for each in facts.setup.powers]
    spare = [colour for colour in colours if colour not in taken] or list(colours)
    return f"power-{power.colour or spare[taken[: facts.numbers[power.id] - 1].count(None) % len(spare)]}"


def tag(power: Power) -> str:
    words = power.title.split()
    return power.tag[:3] or ("".join(word[0] for word in words)[:3] if len(words) > 1 else power.title[:3]).upper()


def holding(facts: Facts, power: Power, capital: bool = False) -> Holding:
    return Holding(palette(facts, power), tag(power), power.title, capital)


def plain_face(row: UnitType, colours: str, letters: str) -> Face:
    symbol = row.id if row.id in _OWN_ART else _SYMBOLS[row.kind]
    figures = () if row.kind in _CAPTIONS else tuple(Figure(str(n)) for n in (row.attack, row.defense, row.move))
    return Face(colours, symbol, letters, figures=figures, caption=_CAPTIONS.get(row.kind, ""))


def face(now: Situation, power: Power, row: UnitType) -> Face:
    return plain_face(row, palette(now.facts, power), tag(power))
