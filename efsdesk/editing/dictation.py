"""Placing units by typing: "rifle 1204", "18th Rifle Division 3-4-4 Orsha", "rifle turn 3 at 2201"."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from efsdesk.editing import roster
from efsdesk.editing.design import Design, EditError
from efsdesk.editing.fields import Field, find_space
from efsdesk.editing.outline import outline_of
from efsdesk.engine.scenario import Unit

_ZONE = re.compile(r"(.+?)\s+within\s+(\d{1,3})(?:\s+hex(?:es)?)?(?:\s+of)?", re.IGNORECASE)
_ARRIVAL = re.compile(r"(.+?)\s+(?:on\s+)?turn\s+(\d{1,4})(?:\s+at)?", re.IGNORECASE)
_FIGURES = re.compile(r"(.+?)\s+([\d?]+(?:-[\d?]+){1,2})")
_NUMBER = re.compile(r"(\d[\d/]*)(?:st|nd|rd|th|\.)?\s+(.+)", re.IGNORECASE)


def place_typed(design: Design, text: str) -> tuple[Design, int]:
    """Returns the design and the unit's row. Raises `EditError` unless the words name one unit and one hex."""
    words, outline = text.split(), outline_of(design.rules)
    splits = [(words[:n], find_space(" ".join(words[n:]), design.board)) for n in range(1, len(words))]
    who, space = next(((" ".join(who), space) for who, space in splits if space is not None), ("", None))
    if space is None:
        raise EditError(f"End with a hex or a town on this map, such as: rifle {design.board.label(0)}")
    changes: list[tuple[Field, object]] = [(outline.unit["hex"], space)]
    if outline.zone and (zone := _ZONE.fullmatch(who)):
        who, changes = zone[1], [(outline.zone[0], space), (outline.zone[1], int(zone[2]))]
    elif outline.notes.arrival and (arrival := _ARRIVAL.fullmatch(who)):
        turn, entry = (outline.unit[key] for key in outline.notes.arrival)
        who, changes = arrival[1], [(turn, turn.parse(arrival[2], design.board)), (entry, (space,))]
    if outline.notes.figures and (figures := _FIGURES.fullmatch(who)):
        who, changes = figures[1], [*changes, (outline.unit[outline.notes.figures], figures[2])]
    design, row = _meant(design, who)
    if not outline.unit["hex"].applies(design.units[row]):
        raise EditError(f"{design.units[row].name} does not stand on the map")
    for field, value in changes:
        design = roster.set_cells(design, outline.units, [row], field, value)
    return design, row


def _meant(design: Design, text: str) -> tuple[Design, int]:
    """A unit that waits, else a new ready-made counter, else a placed unit, else a new one with this number."""
    units, templates = design.units, design.rules.vocabulary.templates
    ready = _fitting(design, enumerate(templates), text)
    waiting = _fitting(design, ((row, units[row]) for row in roster.unplaced(design)), text)
    known = [row for row, unit in enumerate(units) if unit.id == text]
    if rows := waiting if ready else known or waiting:
        return design, rows[0]
    if ready and not (known and text not in [template.id for template in templates]):
        return roster.add(design, templates[ready[0]]), len(units)
    rows = known or _fitting(design, enumerate(units), text)
    if len(rows) == 1 or (rows and units[rows[0]].name.casefold() == text.casefold()):
        return design, rows[0]
    if rows:
        raise EditError(f'"{text}" could be any of {len(rows)} units')
    numbered = _NUMBER.fullmatch(text)
    if not (numbered and (ready := _fitting(design, enumerate(templates), numbered[2]))):
        raise EditError(f'No counter is called "{text}"')
    unit, outline = templates[ready[0]], outline_of(design.rules)
    name = f"{text.split()[0]} {unit.name}" if text.islower() else text
    unit = replace(unit, id=roster.id_from(name), name=name)
    if outline.notes.number:
        unit = outline.unit[outline.notes.number].put(unit, numbered[1])
    return roster.add(design, unit), len(units)


def _fitting(design: Design, units: Iterable[tuple[int, Unit]], text: str) -> list[int]:
    """Each word starts a word of the unit's name. A leading number is its own number, whole: 18 is not 180."""
    numbered = _NUMBER.fullmatch(text)
    found = []
    for row, unit in units:
        designation = roster.faces(design.rules, unit)[0].designation
        own = _NUMBER.fullmatch(unit.name)
        if numbered and numbered[1] not in (designation, own and own[1]):
            continue
        about = f"{unit.name} {designation} {unit.id}".casefold()
        words = (numbered[2] if numbered else text).casefold().split()
        if all(re.search(rf"(?<!\w){re.escape(word)}" + r"(?!\d)" * word[-1].isdigit(), about) for word in words):
            found.append((unit.name.casefold() != text.casefold(), row))
    return [row for _, row in sorted(found)]
