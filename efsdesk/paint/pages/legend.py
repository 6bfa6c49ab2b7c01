"""A legend of what is on this part of the map at this moment, and of nothing else."""

import math
import re
import statistics
from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from efsdesk.engine.display import Badge, Counter, Face, Holding, Marker
from efsdesk.engine.own_things import nation_title, type_title
from efsdesk.engine.wording import capitalized
from efsdesk.paint.art import Mark, symbol_art, symbols
from efsdesk.paint.counters.faces import paint_badge, paint_face, paint_moved
from efsdesk.paint.counters.minefields import paint_belt
from efsdesk.paint.counters.overlays import draw_line
from efsdesk.paint.counters.position import paint_lone_marker, pontoon
from efsdesk.paint.lettering.fonts import text_width
from efsdesk.paint.map.areas import land_colour, paint_tag
from efsdesk.paint.map.swatches import Group, paint_swatch
from efsdesk.paint.pages.parts import Moved, Painted, Part, Text
from efsdesk.paint.pages.rows import Row
from efsdesk.paint.pages.scene import Scene
from efsdesk.paint.pens import draw_box, square
from efsdesk.paint.situation.key import situation_key, strengths_key
from efsdesk.paint.theme import Theme

Entry = tuple[str, Mark]
"""What something is, and a sample of it on a square of 100."""

_BOX = QRectF(0, 0, 100, 100)
_SIDE, _TEXT = 5.2, 2.6
_LINES = {
    "trail": "Path moved",
    "support": "Fire support",
    "rail": "Supply by rail",
    "road": "Supply by road",
    "loc": "Supply across country",
    "cut": "Supply cut",
}


def legend_rows(scene: Scene, width: float, columns: int = 0) -> list[Row]:
    entries = [*map_entries(scene), *_situation_entries(scene), *position_entries(scene)]
    return entry_rows(entries, scene.theme, width, columns)


def entry_rows(entries: Iterable[Entry], theme: Theme, width: float, columns: int = 0) -> list[Row]:
    """Entries follow one another, or start at the next of so many `columns`."""
    lines: list[list[Part]] = []
    x = width
    for text, sample in dict(entries).items():
        needed = _SIDE + 1.3 + text_width(text, _TEXT)
        if x + needed > width:
            lines.append([])
            x = 0
        lines[-1].append(Moved([Painted(sample, theme)], x, 0, _SIDE / 100))
        lines[-1].append(Text(text, x + _SIDE + 1.3, _SIDE / 2, _TEXT, fit=width - _SIDE - 1.3))
        x = math.ceil((x + needed + 1) * columns / width) * width / columns if columns else x + needed + 3.6
    return [Row(_SIDE + 1.2, line) for line in lines]


def _worded(name: str, words: Mapping[str, str]) -> str:
    return capitalized(words.get(name) or name.replace("-", " "))


def map_entries(scene: Scene) -> Iterator[Entry]:
    board, words, spaces = scene.board, scene.subject.vocabulary, scene.spaces
    groups: list[tuple[Group, Mapping[str, str], set[str]]] = [
        ("terrain", words.terrain, {k for k, found in board.terrain.items() if not spaces.isdisjoint(found)}),
        ("border", words.borders, {k for k, found in board.borders.items() if any(map(spaces.issuperset, found))}),
        ("route", words.routes, {k for k, found in board.routes.items() if any(map(spaces.issuperset, found))}),
    ]
    for group, names, present in groups:
        for kind in [*(kind for kind in names if kind in present), *sorted(present - names.keys())]:
            text = _worded(kind, names)
            # A sea hex and a sea hexside go by one word.
            if group == "border" and kind in groups[0][2] and "hexside" not in text:
                text += " hexside"
            yield text, swatch_sample(group, kind)


def swatch_sample(group: Group, kind: str) -> Mark:
    return partial(paint_swatch, group=group, kind=kind, rect=_BOX)


def _face(face: Face) -> Mark:
    return partial(paint_face, face=face, rect=_BOX)


def _situation_entries(scene: Scene) -> Iterator[Entry]:
    names = list(scene.subject.vocabulary.sides.values())
    if scene.situation:
        yield from situation_key(scene.situation.situation, scene.spaces, names)
    if "strengths" in scene.layers:
        yield from strengths_key(names)


def _own_entries(scene: Scene, counters: list[Counter]) -> Iterator[Entry]:
    """The nations and the unit types that the scenario adds, where they are drawn and not pictures."""
    setup, nations, types = scene.subject.setup, {}, {}
    units = {unit.id: unit for unit in setup.units}
    for counter in counters:
        if (unit := units.get(counter.id)) and not (face := counter.face).picture:
            nations[nation_title(setup, unit)] = Face(face.palette, "infantry", side=face.side)
            types[type_title(setup, unit)] = Face("neutral", face.symbol, art=face.art)
    for title, face in (*nations.items(), *types.items()):
        if title and title not in scene.subject.vocabulary.sides.values():
            yield title, _face(face)


def position_entries(scene: Scene) -> Iterator[Entry]:
    picture, spaces = scene.picture, scene.spaces
    counters = [counter for space in sorted(spaces.intersection(picture.stacks)) for counter in picture.stacks[space]]
    if "strengths" in scene.layers:
        counters = []
    for space, holding in sorted(scene.snapshot.picture.holdings.items()):
        if space in spaces:
            yield f"{holding.name} ({holding.tag})", partial(_held, holding)
    if any(holding.capital for holding in scene.snapshot.picture.holdings.values()):
        yield "Capital, and what a territory is worth", _capital
    if picture.minefields:
        yield "Minefield", partial(_mined, picture.minefields[0].owner)
    if scene.on_areas:
        for counter in counters:
            yield counter.name.partition(" (")[0], _face(Face("neutral", counter.face.symbol))
    else:
        for number, (side, name) in enumerate(scene.subject.vocabulary.sides.items()):
            if palettes := [counter.face.palette for counter in counters if counter.side == side]:
                yield name, _face(Face(statistics.mode(palettes), "infantry", side=number))
        yield from _own_entries(scene, counters)
    if any(counter.face.reduced for counter in counters):
        yield "Reduced", _face(Face("neutral", "", reduced=True))
    if any(counter.moved for counter in counters):
        yield "Has moved", partial(paint_moved, rect=QRectF(45, 45, 260, 260), pale=False)
    for badge, face in {badge.text: (badge, c.face) for c in counters for badge in c.face.badges}.values():
        yield gist(badge.meaning) or badge.text, partial(_badge, badge, face.side)
    markers = {(m.symbol, m.palette): m for m in picture.markers if m.space in spaces}
    for marker in markers.values():
        plain = Marker(marker.space, marker.symbol, marker.palette, "")
        # Such a meaning is a whole condition of victory, and no name for the marker.
        told = "" if marker.text or marker.symbol == "sudden-death" else gist(marker.meaning)
        text = told or _worded(marker.symbol, {})
        yield text, partial(paint_lone_marker, marker=plain, rect=_BOX)
    if any(map(spaces.issuperset, picture.crossings)):
        yield "Pontoon bridge", lambda painter, theme: pontoon(theme).draw_at(painter, (50, 50), scale=1.9)
    for zone in picture.overlay.zones:
        if not spaces.isdisjoint(zone.spaces):
            yield gist(zone.meaning) or _worded(zone.style, {}), partial(_zone, zone.style)
    for line in (*picture.trails, *picture.overlay.lines):
        if line.style.startswith("zone-"):
            continue  # A zone's label; its tint is listed above.
        if not spaces.isdisjoint(line.spaces):
            yield _worded(line.style, _LINES), partial(_line, line.style)


def gist(meaning: str) -> str:
    """What a thing is, without the explanation that may follow."""
    return re.split(r": |\. | \([A-Z][A-Z-]*-\d", meaning)[0].rstrip(".")


def _held(holding: Holding, painter: QPainter, theme: Theme) -> None:
    draw_box(painter, _BOX, 0, land_colour(theme, holding), theme.ink, 3)


def _capital(painter: QPainter, theme: Theme) -> None:
    painter.scale(2.5, 2.5)
    paint_tag(painter, (20, 20), Holding("neutral", "", "", capital=True), "8", theme)


def _mined(owner: Holding, painter: QPainter, theme: Theme) -> None:
    painter.scale(2.5, 2.5)
    paint_belt(painter, ((0, 20), (40, 20)), owner, theme)


def _badge(badge: Badge, side: int, painter: QPainter, theme: Theme) -> None:
    painter.scale(3, 3)
    paint_badge(painter, badge, 16.7, 16.7, theme, side)


def _zone(name: str, painter: QPainter, theme: Theme) -> None:
    style = theme.zone(name)
    draw_box(painter, _BOX, 0, style.fill)
    if style.pattern:
        symbol_art(symbols()["patterns"][style.pattern], style.ink, style.ink, 1.6).draw_at(painter, (50, 50))
    draw_box(painter, square((50, 50), 96), 0, "", style.ink, style.width * 1.5, style.dash)


def _line(name: str, painter: QPainter, theme: Theme) -> None:
    style = theme.line(name)
    painter.scale(2, 2)
    draw_line(painter, [(-33, 25), (83, 25)] if style.head == "arrow" else [(0, 25), (38, 25)], style)
