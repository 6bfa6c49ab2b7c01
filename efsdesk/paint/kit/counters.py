"""What the counter sheets hold, and a key to what is printed on a counter."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRectF

from efsdesk.editing.notes import notes_of
from efsdesk.engine.display import Face
from efsdesk.engine.events.records import effects
from efsdesk.engine.own_things import type_title
from efsdesk.engine.show.table_play import Stock, lettered
from efsdesk.paint.counters.faces import paint_face
from efsdesk.paint.lettering.fonts import CENTRE, RIGHT
from efsdesk.paint.pages.legend import gist
from efsdesk.paint.pages.parts import FAINT, Painted, Part, Rule, Text
from efsdesk.paint.pages.provisions import Provisions
from efsdesk.paint.pages.rows import Row, heading_row, in_lines, kept_with_next, side_by_side, text_rows
from efsdesk.paint.pages.scene import Scene
from efsdesk.paint.subject import Subject

# A status marker has a copy for each so many units, within these bounds.
_UNITS_TO_A_MARKER, _FEWEST, _MOST = 24, 3, 14
_SAMPLE, _DIAGRAM, _SMALL, _TYPE_WIDTH = 22.0, 84.0, 7.0, 34.0


def counter_stock(scene: Scene, given: Provisions) -> list[tuple[Face, ...]]:
    """The units, and then the markers."""
    game = scene.subject.game.copy()
    game.go_to(game.done if scene.done is None else scene.done)
    units = Subject(game).counter_faces()
    word = scene.subject.vocabulary.turn
    markers = [lettered("Game", word), *given.table.markers, *_status(scene, given)]
    return [*units, *(stock.faces for stock in markers for _ in range(stock.copies))]


def _status(scene: Scene, given: Provisions) -> Iterator[Stock]:
    """Enough for those that the set-up needs, and for play. Two that are stages of one thing share a counter."""
    picture = scene.snapshot.picture
    counters = (counter for stack in picture.stacks.values() for counter in stack)
    badges = [badge for counter in counters for badge in counter.face.badges]
    spare = max(_FEWEST, min(_MOST, len(given.units) // _UNITS_TO_A_MARKER))
    families = defaultdict[tuple[str, str], list[Face]](list)
    for face in scene.subject.rules.marker_faces():
        # Objectives are printed on the map, and have control markers.
        if face not in given.table.idle_markers and face.symbol != "objective":
            families[face.palette, face.symbol.removesuffix("-building")].append(face)

    def placed(face: Face) -> int:
        alike = (m for m in picture.markers if m.symbol == face.symbol and face.palette in ("marker", m.palette))
        return len([*alike, *(badge for badge in badges if face.caption in (badge.text, gist(badge.meaning)))])

    frozen = sum(gist(badge.meaning).startswith("Frozen") for badge in badges)
    events = scene.subject.view(scene.done).scenario.setup.events
    if frozen or any(then.freeze for event in events for _, then in effects(event.then)):
        yield lettered("Frozen", "FZ")._replace(copies=frozen + 2 * spare)
    for faces in families.values():
        for sides in in_lines(faces, 2):
            yield Stock(tuple(sides), sum(map(placed, sides)) + spare * len(sides))


def counter_key(scene: Scene, given: Provisions, width: float) -> list[Row]:
    """Counters that are the user's own pictures explain themselves."""
    subject, types, drawn = scene.subject, dict[str, Face](), []
    counters = [c for stack in scene.snapshot.picture.stacks.values() for c in stack]
    for counter in (*counters, *(c for tray in scene.snapshot.trays for c in tray.counters)):
        if (unit := given.units.get(counter.id)) and not (face := counter.face).picture:
            title, own = notes_of(subject.rules).word(unit.type), type_title(subject.setup, unit)
            title = f"{own} (as {title})" if own and own != title else title
            types.setdefault(title, Face("neutral", face.symbol, motorized=face.motorized, art=face.art))
            if face.figures and not face.badges and not face.reduced:
                drawn.append(face)
    if not drawn:
        return []
    sample = max(drawn, key=lambda face: (len(face.figures), bool(face.designation), len(list(_callouts(face, False)))))
    diagram = Row(_SAMPLE + 14, list(_diagram(scene, sample)))
    listed = [[_type_row(scene, title, face)] for title, face in sorted(types.items())]
    rows = [side_by_side(line, _TYPE_WIDTH) for line in in_lines(listed, int((width - _DIAGRAM) // _TYPE_WIDTH))]
    beside = side_by_side([[diagram], rows[:5]], _DIAGRAM)
    more = [side_by_side([[], [row]], _DIAGRAM) for row in rows[5:]]
    notes = [row for text in given.table.counter_notes for row in (Row(0.8), *text_rows(f"• {text}", width))]
    return [*kept_with_next([heading_row("Reading the counters", width), Row(1)]), beside, *more, *notes]


def _callouts(face: Face, on_areas: bool) -> Iterator[tuple[str, tuple[float, float], tuple[float, float]]]:
    """Each label, the point that it explains and its own place, on a counter whose side is 1."""
    if face.stacking:
        yield "Stacking points", (0.04, 0.13), (-0.15, 0.13)
    if face.designation:
        yield "Designation", (0.05, 0.42), (-0.15, 0.42)
    if face.size:
        yield "Power" if on_areas else "Size", (0.5, 0.03), (0.5, -0.14)
    if face.corner:
        yield "Range, or an HQ's value", (0.96, 0.14), (1.15, 0.14)
    yield "Type", (0.8, 0.38), (1.15, 0.38)
    if len(face.figures) > 2:
        yield "Defense", (0.5, 0.94), (0.5, 1.16)
    yield "Attack" if len(face.figures) > 2 else "Strength", (0.1, 0.77), (-0.15, 0.77)
    yield "Movement", (0.93, 0.77), (1.15, 0.77)


def _diagram(scene: Scene, face: Face) -> Iterator[Part]:
    box = QRectF(24, 6, _SAMPLE, _SAMPLE)
    yield Painted(partial(paint_face, face=replace(face, count=1), rect=box), scene.theme)
    for text, *points in _callouts(face, scene.on_areas):
        start, (x, y) = ((box.left() + x * _SAMPLE, box.top() + y * _SAMPLE) for x, y in points)
        yield Rule(start, (x, y), FAINT, 0.2)
        if x == start[0]:
            yield Text(text, x, y + (1.8 if y > start[1] else -1.8), 2.7, align=CENTRE)
        else:
            yield Text(text, x + 1, y, 2.7) if x > start[0] else Text(text, x - 1, y, 2.7, align=RIGHT)


def _type_row(scene: Scene, title: str, face: Face) -> Row:
    sample = Painted(partial(paint_face, face=face, rect=QRectF(0, 0, _SMALL, _SMALL)), scene.theme)
    return Row(_SMALL + 1, [sample, Text(title, _SMALL + 1.5, _SMALL / 2, 2.7, fit=_TYPE_WIDTH - _SMALL - 2.5)])
