"""Finding each name a place where it hides little and meets no other name."""

import math
from collections.abc import Iterator
from itertools import compress

from PySide6.QtCore import QRectF
from PySide6.QtGui import QTransform

from efsdesk.board import Name, Point, Space
from efsdesk.paint.lettering.fonts import text_width
from efsdesk.paint.lettering.gazetteer import WATER, Entry
from efsdesk.paint.lettering.placing import Label, Lettering, Standing
from efsdesk.paint.lettering.river_names import BANK_REACH, bank_near
from efsdesk.paint.map.edits import Edit
from efsdesk.paint.map.lattice import Lattice
from efsdesk.paint.pens import between, box_round, grown, kept_inside, sides, square

_WIDEST, _LONGEST_BENT = 520.0, 200.0
_PLACE_SIZES = (17.5, 19.0, 23.0, 28.0)
_OTHER_SIZES = {"river": 19.0, "water": 28.0, "region": 30.0}
# What it costs to be one further down the choices, and to cover a name, a town, a bit of road and a bit of river.
_CHOICE, _NAME, _TOWN, _ROAD, _RIVER = 0.6, 200, 20, 1.2, 3.5
_TOWN_SIDE = 62
# How far above or below its anchor a level name may reach.
_RISE = 85
# What it costs a place's name to leave the foot of its hex: for the top, and for a neighbour, which it seems to name.
_ABOVE, _ASTRAY = 4, 9


class Names(Lettering):
    """The map's own lettering, which has a place for every name."""

    def box(self, name: Name) -> QRectF:
        label = self.label(self._gazetteer.entry(name))
        assert label
        return label.box

    def _near(self, rect: QRectF) -> Iterator[Entry]:
        left, top, right, bottom = sides(rect)
        for entry in self._gazetteer.anchored_in(grown(rect, _WIDEST + 80)):
            (x, y), reach = entry.anchor, min(len(entry.name.text) * 24, _WIDEST) + 80
            rise = reach if entry.name.angle or entry.name.kind == "river" else _RISE
            if left - reach <= x <= right + reach and top - rise <= y <= bottom + rise:
                yield entry

    def _disturbed(self, edit: Edit) -> list[Entry]:
        grid = self._board.grid
        found = [near for name in edit.names for near in self._near(square(grid.centre(name.space), _TOWN_SIDE))]
        beside_lines = self._gazetteer.at(edit.lined.union(*map(grid.neighbours, edit.lined)))
        found += [entry for entry in beside_lines if entry.name.offset is None]
        if edit.banks:
            near = grown(box_round(map(grid.centre, edit.banks)), BANK_REACH)
            rivers = (entry for entry in self._gazetteer.anchored_in(near) if entry.name.kind == "river")
            found += [entry for entry in rivers if near.contains(*entry.anchor)]
        return found

    def _standing(self, entry: Entry) -> Standing:
        return entry.name.offset is not None, max(entry.rank, WATER), entry.lot, entry.name.text, entry.name.kind

    def _place(self, entry: Entry) -> Label:
        name, rank = entry.name, entry.rank
        size, bold = _OTHER_SIZES.get(name.kind) or _PLACE_SIZES[rank], rank >= 2
        text = name.text.upper() if name.kind == "region" else name.text
        width = min(text_width(text, size, bold, name.kind in ("river", "water")), _WIDEST)
        if name.kind == "river" and (label := self._along_river(entry, width, size)):
            return label
        box = _turned(width, size, name.angle).translated(*entry.anchor)
        return Label(text, box if name.offset is not None else self._best(entry, box), size, bold, name.angle, _WIDEST)

    def _along_river(self, entry: Entry, width: float, size: float) -> Label | None:
        name = entry.name
        bank = bank_near(self._board, self._gazetteer.theme, entry.anchor, name.angle, width, size)
        if bank is None or width > _LONGEST_BENT:
            return None
        # The ends of an arch hang below its middle.
        sag, (x, y), turn = bank.bend * width**2 / 8, bank.middle, math.radians(bank.angle)
        middle = x - math.sin(turn) * sag / 2, y + math.cos(turn) * sag / 2
        box = _turned(width, size + abs(sag), bank.angle).translated(*middle)
        if name.offset is None and any(map(box.intersects, self._taken(entry, self._near(box)))):
            return None
        return Label(name.text, self._on_map(box), size, False, bank.angle, _WIDEST, bank.bend)

    def _best(self, entry: Entry, middle: QRectF) -> QRectF:
        name = entry.name
        obstacles = [*self._towns_near(grown(middle, middle.width() / 2 + 90)), *self._lines_near(name.space)]
        boxes, costs = [box for box, _ in obstacles], [cost for _, cost in obstacles]
        best, least = middle, math.inf
        for order, offset in enumerate(_choices(name, middle)):
            handicap = order * _CHOICE + _straying(name, offset)
            if handicap >= least:
                continue
            box = self._on_map(middle.translated(*offset))
            cost, spaced = handicap + sum(compress(costs, map(box.intersects, boxes))), grown(box, 2)
            # Asked last, since the names in the way must be placed first.
            if cost < least:
                cost += _NAME * sum(map(spaced.intersects, self._taken(entry, self._near(spaced))))
            if cost < least:
                best, least = box, cost
        return best

    def _on_map(self, box: QRectF) -> QRectF:
        return kept_inside(box, grown(QRectF(0, 0, *self._board.geometry.size), -3))

    def _towns_near(self, room: QRectF) -> Iterator[tuple[QRectF, float]]:
        for entry in self._gazetteer.centred_in(grown(room, _TOWN_SIDE)):
            if entry.name.kind == "place":
                yield square(entry.centre, _TOWN_SIDE), _TOWN

    def _lines_near(self, space: Space) -> Iterator[tuple[QRectF, float]]:
        """Hiding a river costs more than hiding a road, whose course can be guessed."""
        board, grid = self._board, self._board.grid
        pairs = {(here, there) for here in (space, *grid.neighbours(space)) for there in grid.neighbours(here)}
        pairs |= {(b, a) for a, b in pairs}
        for a, b in sorted({pair for found in board.routes.values() for pair in pairs & found}):
            start, end = grid.centre(a), grid.centre(b)
            for share in (0.1, 0.3, 0.5, 0.7, 0.9):
                yield square(between(start, end, share), 8), _ROAD
        for a, b in sorted({pair for found in board.borders.values() for pair in pairs & found}):
            start, end = Lattice(grid).hexside(a, b)
            for share in (0.17, 0.5, 0.83):
                yield square(between(start, end, share), 14), _RIVER


def _turned(width: float, height: float, angle: float) -> QRectF:
    return QTransform().rotate(angle).mapRect(QRectF(-width / 2 - 2, -height / 2, width + 4, height))


def _straying(name: Name, offset: Point) -> float:
    across, down = offset
    if name.kind != "place":
        return 0
    if across:
        return _ASTRAY
    return _ABOVE if down < 0 else 0


def _choices(name: Name, shape: QRectF) -> list[Point]:
    """Offsets from the hex's centre, the best first. A place's name stays clear of a counter there."""
    across, down = shape.width() / 2, shape.height() / 2
    if name.kind != "place":
        return [(0, 0), *((math.cos(n * math.pi / 2) * 40, math.sin(n * math.pi / 2) * 36) for n in (1, 3, 0, 2))]
    # Further off on the left, where an objective's star stands.
    right, left, below = 40 + across, -60 - across, 37 + down
    return [
        (0, below),
        (right, -8),
        (left, -8),
        (0, -below),
        (across + 8, below),
        (-across - 8, below),
        (across + 8, -below),
        (-across - 8, -below),
        (right, 26),
        (left, 26),
        (right, -26),
        (left, -26),
    ]
