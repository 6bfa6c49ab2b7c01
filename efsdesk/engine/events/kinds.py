"""Each kind of condition and effect, declared once: the checker, the editor's cards and the splitting of tables follow.

A new kind is a key in `records`, a line here, its meaning in `conditions` or `effects`, its words in `sentences`, and
a first example in `editing/events/catalogue.py`.
"""

from collections.abc import Mapping
from typing import Literal, TypeVar

from msgspec import Struct

from efsdesk.engine.events.records import Then, When
from efsdesk.engine.record_shapes import Where

_Part = TypeVar("_Part", When, Then)
_MOST = 9999


class Blank(Struct, frozen=True):
    """One key of a condition or an effect, and what it holds. If it may be left out, `unset` says what that means.

    The editor finds its `options`, and puts the game's own words for those in braces.
    """

    key: str
    label: str
    kind: Literal["side", "units", "place", "phase", "weather", "limit", "event", "list", "number", "text", "prose"]
    unset: str = ""
    low: int = 1
    high: int = _MOST
    options: Mapping[Where, str] = {}


class Kind:
    """It reads the keys of its `blanks`, and `also` some that are not simply filled in."""

    def __init__(self, title: str, *blanks: Blank, also: tuple[str, ...] = ()) -> None:
        self.title, self.blanks = title, blanks
        self.keys = (*(blank.key for blank in blanks), *also)
        self.needs_side = _SIDE in blanks


def _units(key: str) -> Blank:
    return Blank(key, "Units", "units")


def _place(key: str) -> Blank:
    return Blank(key, "Place", "place")


def _amount(key: str, label: str = "Amount") -> Blank:
    return Blank(key, label, "number", low=-_MOST)


_SIDE, _WEATHER = Blank("side", "Side", "side"), Blank("weather", "Weather", "weather")
_MOVERS = Blank("side", "Side", "side", "Either"), Blank("unit", "Units", "units", "Any")
_COUNT, _TYPE = Blank("count", "How many", "number", "1", low=2), Blank("type", "Of", "list")
_DIE = Blank("die", "Sides", "number", "The game's {die}", low=2, high=100)
_DELIVERY = Blank("power", "Power", "list", "The side's first"), Blank("at", "At", "place", "A supply source")

CONDITIONS = {
    "turn": Kind("On a {turn}", Blank("turn", "{Turn}", "number")),
    "from_turn": Kind("From a {turn} on", Blank("from_turn", "{Turn}", "number")),
    "until_turn": Kind("Until a {turn} ends", Blank("until_turn", "{Turn}", "number")),
    "phase": Kind("In a phase", Blank("phase", "Phase", "phase")),
    "holds": Kind("A side holds a place", _SIDE, _place("holds"), Blank("count", "{Hexes}", "number", "All of it")),
    "enters": Kind("Units enter a place", *_MOVERS, _place("enters")),
    "near": Kind("Units come near a place", *_MOVERS, _place("near"), Blank("within", "{Hexes} away", "number", low=0)),
    "lost": Kind("Units are destroyed", _units("lost"), _COUNT),
    "exits": Kind("Units exit the map", _units("exits"), _COUNT),
    "losses": Kind("Losses reach a number", _SIDE, Blank("losses", "{Steps}", "number")),
    "score": Kind("A score reaches a number", _SIDE, _amount("score", "VP")),
    "weather": Kind("The weather is…", _WEATHER),
    "roll": Kind("A die roll, once a {turn}", Blank("roll", "At most", "number", high=100), _DIE),
    "after": Kind(
        "After an event or an answer",
        Blank("after", "After", "event"),
        Blank("delay", "{Turn}s later", "number", "At once"),
    ),
}
"""By the key that makes each."""
EFFECTS = {
    "message": Kind("A message", Blank("message", "", "prose")),
    "arrive": Kind("Units arrive", _units("arrive"), Blank("at", "At", "place", "As on the counter")),
    "withdraw": Kind("Units withdraw", _units("withdraw")),
    "release": Kind("Units are released", _units("release")),
    "freeze": Kind("Units are frozen", _units("freeze"), Blank("turns", "{Turn}s", "number", "Until released")),
    "lift": Kind("A limit on movement ends", Blank("lift", "Limit", "limit")),
    "points": Kind("Victory points", _SIDE, _amount("points", "VP")),
    "supply": Kind("Supply", _SIDE, _amount("supply"), _TYPE, *_DELIVERY),
    "replacements": Kind("Replacements", _SIDE, _amount("replacements"), _TYPE),
    "air": Kind("Air", _SIDE, _amount("air"), _TYPE),
    "weather": Kind("The weather changes", _WEATHER, Blank("turns", "{Turn}s", "number", "This one", low=2)),
    "option": Kind("A rule option changes", Blank("option", "Option", "list"), also=("value", "side")),
    "choice": Kind("A player chooses", _SIDE, Blank("choice", "Question", "prose"), also=("answers",)),
    "wins": Kind("A side wins", Blank("wins", "Side", "side"), Blank("level", "Level", "text", "Such as decisive")),
    "draw": Kind("The game is drawn", also=("draw",)),
    "ends": Kind("The game ends as it stands", also=("ends",)),
}
"""Likewise, in the order in which one table's are done."""
_EMPTY = {When: When(), Then: Then()}


def kinds_for(part: When | Then) -> Mapping[str, Kind]:
    return CONDITIONS if isinstance(part, When) else EFFECTS


def is_given(part: When | Then, key: str) -> bool:
    """Space 0 and a score of 0 are given, where no points and no delay are not."""
    return bool(getattr(part, key) != getattr(_EMPTY[type(part)], key))


def kinds_in(part: When | Then) -> list[str]:
    return [kind for kind in kinds_for(part) if is_given(part, kind)]


def only(part: _Part, kind: str) -> _Part:
    """Without the keys of its other kinds."""
    return type(part)(**{key: getattr(part, key) for key in kinds_for(part)[kind].keys})


def one_each(part: _Part) -> list[_Part]:
    return [only(part, kind) for kind in kinds_in(part)]
