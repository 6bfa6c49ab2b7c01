"""Counters in a list, each with its place, name and status."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QRectF

from efsdesk.board import Space
from efsdesk.engine.display import Counter
from efsdesk.paint.counters.position import paint_listed
from efsdesk.paint.lettering.fonts import wrapped
from efsdesk.paint.pages.legend import gist
from efsdesk.paint.pages.parts import FAINT, INK, Painted, Part, Text
from efsdesk.paint.pages.rows import Row, heading_row, in_lines, side_by_side
from efsdesk.paint.pages.scene import Scene

_COUNTER = 11.0
_COLUMN = 47.0
_TEXT, _LEADING = 2.5, 2.9


def roster_rows(scene: Scene, spaces: Iterable[Space], width: float) -> list[Row]:
    rows = []
    for side, placed in placed_by_side(scene, spaces).items():
        if placed:
            title = f"{scene.subject.vocabulary.sides.get(side, side)} on the map"
            rows += [heading_row(title, width), *counter_rows(scene, placed, width)]
    return rows


def placed_by_side(scene: Scene, spaces: Iterable[Space]) -> dict[str, list[tuple[Counter, str]]]:
    """Each side's counters with their places, by hex, every stack from the top down."""
    stacks = scene.snapshot.picture.stacks
    by_side: dict[str, list[tuple[Counter, str]]] = {side: [] for side in scene.subject.vocabulary.sides}
    for space in sorted(spaces, key=lambda space: _in_order(scene.board.label(space), scene.on_areas)):
        stack = stacks[space]
        for depth, counter in enumerate(stack, 1):
            place = " ".join(filter(None, (scene.board.label(space), scene.board.place_name(space))))
            if len(stack) > 1 and not counter.members:
                place += f" ({depth}/{len(stack)})"
            by_side.setdefault(counter.side, []).append((counter, place))
    return by_side


def _in_order(label: str, named: bool) -> list[str]:
    """Numbers count by their value, and a hex's column Z comes before AA."""
    return [part.zfill(9) if part.isdigit() or not named else part.casefold() for part in re.findall(r"\d+|\D+", label)]


def counter_rows(
    scene: Scene, placed: Sequence[tuple[Counter, str]], width: float, directions: Mapping[str, Sequence[str]] = {}
) -> list[Row]:
    """`directions` are further lines for some counters, by id."""
    across = max(1, int(width // _COLUMN))
    column = width / across
    entries = [_entry(scene, counter, place, directions.get(counter.id, ()), column) for counter, place in placed]
    return [side_by_side([[entry] for entry in line], column) for line in in_lines(entries, across)]


def _entry(scene: Scene, counter: Counter, place: str, directions: Sequence[str], width: float) -> Row:
    notes = [*(gist(badge.meaning) for badge in counter.face.badges), *directions]
    if counter.face.reduced:
        notes.append("Reduced")
    if counter.moved:
        notes.append("Has moved")
    if counter.facing is not None:
        notes.append(f"Faces {scene.board.label(counter.facing)}")
    name = f"{counter.face.count} × {counter.name}" if counter.face.count > 1 else counter.name
    x, room, top = _COUNTER + 2.4, width - _COUNTER - 4.5, 3.6 if place else 0
    face = partial(paint_listed, board=scene.board, counter=counter, cell=QRectF(0, 0.4, _COUNTER, _COUNTER))
    parts: list[Part] = [Painted(face, scene.theme), Text(place, x, 2, 3.1, bold=True, fit=room)]
    lines = [
        (line, ink) for text, ink in ((name, INK), ("; ".join(notes), FAINT)) for line in wrapped(text, _TEXT, room)
    ]
    parts += [Text(line, x, top + 2 + n * _LEADING, _TEXT, ink, fit=room) for n, (line, ink) in enumerate(lines)]
    return Row(max(_COUNTER, top + len(lines) * _LEADING) + 2, parts)
