"""Counters listed by hex, and the set-up card, from which a position can be rebuilt on a table."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF

from efsdesk.board import Space
from efsdesk.engine.display import Counter
from efsdesk.paint.counters import paint_face
from efsdesk.paint.fonts import LEFT, draw_text, wrapped
from efsdesk.paint.pages.page import FAINT, INK, RULE, Row, Surface, text_rows
from efsdesk.paint.pages.scene import Scene
from efsdesk.paint.pens import pen, polyline
from efsdesk.paint.position import arrow_of

_COUNTER = 11.0
_COLUMN = 47.0
_TEXT, _LEADING = 2.5, 2.9


class _Entry(NamedTuple):
    counter: Counter
    place: str
    lines: list[tuple[str, str]]


def roster_rows(scene: Scene, spaces: Iterable[Space], width: float) -> list[Row]:
    """Each side's counters by hex, every stack from the top down."""
    stacks, names = scene.snapshot.picture.stacks, scene.subject.vocabulary.sides
    by_side: dict[str, list[tuple[Counter, str]]] = {side: [] for side in names}
    for space in sorted(spaces, key=lambda space: (len(label := scene.board.label(space)), label)):
        stack = stacks[space]
        for depth, counter in enumerate(stack, 1):
            place = " ".join(filter(None, (scene.board.label(space), scene.board.place_name(space))))
            place += f" ({depth}/{len(stack)})" if len(stack) > 1 and not counter.members else ""
            by_side.setdefault(counter.side, []).append((counter, place))
    rows = []
    for side, placed in by_side.items():
        if placed:
            rows += [heading_row(f"{names.get(side, side)} on the map", width), *_grid(scene, placed, width)]
    return rows


def card_rows(scene: Scene, width: float) -> list[Row]:
    picture, label = scene.snapshot.picture, scene.board.label
    rows = roster_rows(scene, scene.spaces.intersection(picture.stacks), width)
    places: defaultdict[str, list[str]] = defaultdict(list)
    for marker in picture.markers:
        if marker.space in scene.spaces:
            places[marker.meaning or marker.symbol].append(scene.board.title(marker.space))
    for space, holding in sorted(picture.holdings.items()):
        places[f"Held by {holding.name}"] += [label(space)] * (space in scene.spaces)
    for field in picture.minefields:
        where = f"{field.count} in {label(field.space)} facing {label(field.across)}"
        places[f"Mines of {field.owner.name}"] += [where] * (field.space in scene.spaces)
    for a, b in picture.crossings:
        places["Pontoon bridge"].append(f"{label(a)}/{label(b)}")
    for zone in (*picture.overlay.zones, *scene.snapshot.overlay.zones):
        places[zone.meaning] += sorted(map(label, zone.spaces & scene.spaces))
    for line in picture.overlay.lines:
        places[line.style.capitalize()].append(f"{label(line.spaces[0])} to {label(line.spaces[-1])}")
    listed = [f"{meaning.rstrip('.')}: {', '.join(found)}" for meaning, found in places.items() if found]
    if listed:
        rows += [heading_row("Markers", width), *(row for text in listed for row in text_rows(text, width))]
    for tray in scene.snapshot.trays:
        if tray.counters or tray.note:
            side = scene.subject.vocabulary.sides.get(tray.side, "")
            rows.append(heading_row(tray.title if side in tray.title else f"{side}: {tray.title}", width))
            rows += [row._replace(heading=bool(tray.counters)) for row in text_rows(tray.note, width, ink=FAINT)]
            rows += _grid(scene, [(counter, "") for counter in tray.counters], width)
    return rows


def heading_row(text: str, width: float) -> Row:
    def draw(surface: Surface) -> None:
        draw_text(surface.painter, text, 0, 4.2, 3.8, INK, align=LEFT, bold=True, fit=width)
        surface.painter.strokePath(polyline([(0, 7), (width, 7)]), pen(RULE, 0.25))

    return Row(8.4, draw, heading=True)


def _grid(scene: Scene, placed: Sequence[tuple[Counter, str]], width: float) -> list[Row]:
    across = max(1, int(width // _COLUMN))
    column = width / across
    entries = [_entry(scene, counter, place, column - _COUNTER - 4.5) for counter, place in placed]
    rows = []
    for start in range(0, len(entries), across):
        line = entries[start : start + across]
        tallest = max(bool(entry.place) * 3.6 + len(entry.lines) * _LEADING for entry in line)
        rows.append(Row(max(_COUNTER, tallest) + 2, partial(_draw_entries, scene, line, column)))
    return rows


def _entry(scene: Scene, counter: Counter, place: str, room: float) -> _Entry:
    notes = [badge.meaning for badge in counter.face.badges]
    notes += ["Reduced"] * counter.face.reduced + ["Has moved"] * counter.moved
    if counter.facing is not None:
        notes.append(f"Faces {scene.board.label(counter.facing)}")
    lines = [(line, INK) for line in wrapped(counter.name, _TEXT, room)]
    return _Entry(counter, place, lines + [(line, FAINT) for line in wrapped("; ".join(notes), _TEXT, room)])


def _draw_entries(scene: Scene, entries: Sequence[_Entry], column: float, surface: Surface) -> None:
    painter, room = surface.painter, column - _COUNTER - 4.5
    for index, (counter, place, lines) in enumerate(entries):
        box = QRectF(index * column, 0.4, _COUNTER, _COUNTER)
        paint_face(painter, counter.face, box, scene.theme, arrow=arrow_of(scene.board, counter))
        x, y = box.right() + 2.4, 5.6 if place else 2
        draw_text(painter, place, x, 2, 3.1, INK, align=LEFT, bold=True, fit=room)
        for number, (line, ink) in enumerate(lines):
            draw_text(painter, line, x, y + number * _LEADING, _TEXT, ink, align=LEFT, fit=room)
