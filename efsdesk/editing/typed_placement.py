"""Placing units by typing: "rifle 1204", "18th Rifle Division 3-4-4 Orsha", "rifle turn 3 at 2201"."""

import re

from efsdesk.editing import roster
from efsdesk.editing.design import Design, EditError
from efsdesk.editing.fields import Field, find_space
from efsdesk.editing.outline import outline_of
from efsdesk.editing.typed_names import unit_called

_ZONE = re.compile(r"(.+?)\s+within\s+(\d{1,3})(?:\s+hex(?:es)?)?(?:\s+of)?", re.IGNORECASE)
_ARRIVAL = re.compile(r"(.+?)\s+(?:on\s+)?turn\s+(\d{1,4})", re.IGNORECASE)
_FIGURES = re.compile(r"(.+?)\s+([\d?]+(?:-[\d?]+){1,2})")
_PREPOSITION = re.compile(r",?(?:\s+(?:at|in|to))?$", re.IGNORECASE)


def place_typed(design: Design, text: str, side: str | None = None) -> tuple[Design, int]:
    """Returns the design and the unit's row. Raises `EditError` unless the words name one unit and one hex.

    `side` decides where the words would fit a unit of either side.
    """
    words, outline = text.split(), outline_of(design.rules)
    splits = [(words[:n], find_space(" ".join(words[n:]), design.board)) for n in range(1, len(words))]
    who, space = next(((" ".join(who), space) for who, space in splits if space is not None), ("", None))
    if space is None:
        raise EditError(f"End with a hex or a town on this map, such as: rifle {design.board.label(0)}")
    who = _PREPOSITION.sub("", who)
    changes: list[tuple[Field, object]] = [(outline.unit["hex"], space)]
    if outline.zone and (zone := _ZONE.fullmatch(who)):
        who, changes = zone[1], [(outline.zone[0], space), (outline.zone[1], int(zone[2]))]
    elif outline.notes.arrival and (arrival := _ARRIVAL.fullmatch(who)):
        turn, entry = (outline.unit[key] for key in outline.notes.arrival)
        who, changes = arrival[1], [(turn, turn.parse(arrival[2], design.board)), (entry, (space,))]
    if outline.notes.figures and (figures := _FIGURES.fullmatch(who)):
        who, changes = figures[1], [*changes, (outline.unit[outline.notes.figures], figures[2])]
    design, row = unit_called(design, who, side)
    if not outline.unit["hex"].applies(design.units[row]):
        raise EditError(f"{design.units[row].name} does not stand on the map")
    for field, value in changes:
        design = roster.set_cells(design, outline.units, [row], field, value)
    return design, row
