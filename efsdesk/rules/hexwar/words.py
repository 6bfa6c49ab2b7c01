"""The words that hex games share, and how names and numbers are put into sentences and onto counters."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from efsdesk.board.kinds import Kinds
from efsdesk.engine.map_words import with_kinds
from efsdesk.engine.vocabulary import Setting, Vocabulary
from efsdesk.engine.wording import counted, in_a_row
from efsdesk.rules.hexwar.terms import ARRIVING, ELIMINATED, OWNER

SIZE_MARKS = {
    "company": "I",
    "battery": "I",
    "battalion": "II",
    "regiment": "III",
    "brigade": "X",
    "division": "XX",
    "corps": "XXX",
    "army": "XXXX",
}
_BOXES = {ELIMINATED: "the eliminated units", ARRIVING: "the reinforcements"}
_OVERLAYS = {"zoc": "Enemy zones of control", "supply": "Supply", "control": "Control", "zones": "Zones"}


def hex_words(own: Vocabulary, kinds: Kinds) -> Vocabulary:
    """With its terrain and the owner of each hex, and the kit's boxes and overlays unless it lists its own."""
    layers = {OWNER: Setting("Owner", tuple(own.sides)), **own.layers}
    return with_kinds(replace(own, boxes=own.boxes or _BOXES, layers=layers, overlays=own.overlays or _OVERLAYS), kinds)


def spoken(name: str) -> str:
    return name.replace("-", " ")


def as_title(name: str) -> str:
    return spoken(name).capitalize()


def titled(names: Iterable[str]) -> dict[str, str]:
    return {name: as_title(name) for name in names}


def few_named(units: Sequence[str]) -> str:
    """Their names, or for a tooltip's sake their number if they are many."""
    return counted(len(units), "unit") if len(units) > 3 else in_a_row(units)


def leading_number(name: str) -> str:
    """The 18 of "18th Rifle Division", which designates a counter that is given no designation."""
    number = re.match(r"\d+", name)
    return number[0] if number else ""


def rolled(roll: int, drm: int) -> str:
    """Such as "rolled 4", or "rolled 4 +2 = 6"."""
    return f"rolled {roll} {drm:+} = {roll + drm}" if drm else f"rolled {roll}"
