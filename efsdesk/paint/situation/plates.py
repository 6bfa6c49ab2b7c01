"""What lies over the counters: the plates of objectives and pockets, and the sign of a stack out of supply."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from efsdesk.board import HEX_SIZE, HexGrid, Point, Space
from efsdesk.engine.show.situation_map import SituationMap
from efsdesk.engine.wording import counted
from efsdesk.paint.counters.faces import COUNTER_SIZE
from efsdesk.paint.lettering.fonts import draw_text, text_width
from efsdesk.paint.pens import (
    between,
    box_round,
    centred,
    colour,
    draw_box,
    draw_disc,
    grown,
    heading,
    kept_inside,
    pen,
    polyline,
    saved,
    sides,
    square,
    star,
    stepped,
)
from efsdesk.paint.situation.strengths import DOT_SCALE, MARK_SCALE
from efsdesk.paint.theme import Theme

# A plate is at least this high, in map units and in pixels. At the first, it is squeezed toward the width of a hex.
_HEIGHT, _PIXELS, _NARROW = 21.0, 15.0, 112.0
# What it costs to cover a whole counter, to point across one, to lie a hex further off, and to be the next choice.
_COVERING, _CROSSING, _FURTHER, _CHOICE = 5.0, 1.5, 1.0, 0.05
# From the centre of a hex to the edge of a counter there, and to that of a strength mark.
_COUNTER_EDGE, _MARK_EDGE = 37.0, 48.0
_WHITE = "#ffffff"
# As shares of a plate's height: its text, its star, and the room beside a name.
_TEXT, _STAR, _PADDING = 0.76, 0.92, 0.25


class Wording(NamedTuple):
    """An objective's plate has `points`, which are struck through if `withheld`. A pocket's has none."""

    name: str
    side: int | None
    points: str = ""
    withheld: bool = False

    def badge_width(self, height: float) -> float:
        return height * (_STAR + _PADDING) + text_width(self.points, height * _TEXT, True) if self.points else 0

    def width(self, height: float) -> float:
        name = text_width(self.name, height * _TEXT, True) + 2 * _PADDING * height if self.name else 0
        return self.badge_width(height) + name


class Plate(Struct, frozen=True, cache_hash=True):
    """In the colour and shape of its side."""

    wording: Wording
    box: tuple[float, float, float, float]

    def bounds(self) -> QRectF:
        return grown(QRectF(*self.box), self.box[3] / 4)

    def draw(self, painter: QPainter, theme: Theme) -> None:
        (name, side, points, withheld), box = self.wording, QRectF(*self.box)
        height, y, ink = box.height(), box.center().y(), _ink(side, theme)
        radius, size, badge = _corner_radius(side, height), height * _TEXT, self.wording.badge_width(height)
        with saved(painter):
            draw_box(painter, grown(box, height * 0.1), radius * 1.2, f"{_WHITE}e0")
            draw_box(painter, box, radius, theme.colour("reduced") if points else ink, ink, height * 0.08)
            if points:
                filled = side is not None
                figures = _WHITE if filled else ink
                draw_box(painter, QRectF(box.left(), box.top(), badge, height), radius, ink if filled else "")
                prize = star((box.left() + height * 0.54, y), height * 0.38, 0.45)
                painter.fillPath(prize, colour(theme.colour("star")))
                painter.strokePath(prize, pen(figures, height * 0.03))
                left, right = box.left() + height * _STAR, box.left() + badge - height * _PADDING / 2
                draw_text(painter, points, (left + right) / 2, y, size, figures, bold=True)
                if withheld:
                    stroke = polyline([(box.left() + height * 0.2, y + height * 0.3), (right, y - height * 0.3)])
                    painter.strokePath(stroke, pen(figures, height * 0.09))
            room = box.width() - badge
            x, fit = box.right() - room / 2, room - height * _PADDING
            draw_text(painter, name, x, y, size, theme.ink if points else _WHITE, bold=True, fit=fit)


class Pointer(Struct, frozen=True, cache_hash=True):
    """From a plate to a dot in the hex that it is about."""

    start: Point
    end: Point
    side: int | None
    width: float

    def bounds(self) -> QRectF:
        return grown(box_round([self.start, self.end]), self.width * 3)

    def draw(self, painter: QPainter, theme: Theme) -> None:
        line, ink, width = polyline([self.start, self.end]), _ink(self.side, theme), self.width
        with saved(painter):
            painter.strokePath(line, pen(f"{_WHITE}e0", width * 2))
            draw_disc(painter, self.end, width * 1.8, ink, _WHITE, width / 2)
            painter.strokePath(line, pen(ink, width))


class Unsupplied(Struct, frozen=True, cache_hash=True):
    """A warning triangle."""

    centre: Point
    size: float

    def bounds(self) -> QRectF:
        return square(self.centre, self.size * 1.5)

    def draw(self, painter: QPainter, theme: Theme) -> None:
        (x, y), size, black = self.centre, self.size, theme.colour("black")
        corners = ((0, -0.52), (0.55, 0.42), (-0.55, 0.42))
        triangle = polyline([(x + dx * size, y + dy * size) for dx, dy in corners], closed=True)
        with saved(painter):
            painter.fillPath(triangle, colour(theme.colour("yellow")))
            painter.strokePath(triangle, pen(black, size * 0.09))
            draw_text(painter, "!", x, y + size * 0.07, size * 0.72, black, bold=True)


def _ink(side: int | None, theme: Theme) -> str:
    return theme.ink if side is None else theme.side(side).ink


def _corner_radius(side: int | None, height: float) -> float:
    """What is the first side's is square, and what is the second's is round."""
    return height / 2 if side else height / 12


class Plates:
    """For one scale, each in a place where it hides little and meets no other.

    The most valuable go first, and one that finds no room loses its name or is left out.
    """

    def __init__(
        self, grid: HexGrid, situation: SituationMap, frame: QRectF, obstacles: Sequence[QRectF], scale: float
    ) -> None:
        self._obstacles = obstacles
        self._grid, self._occupied = grid, situation.occupied
        self._height = max(_HEIGHT, _PIXELS / scale)
        self._edge = _MARK_EDGE if scale < MARK_SCALE else _COUNTER_EDGE
        self._room = grown(frame, -self._height / 8)
        marked = [prize.space for prize in situation.objectives]
        marked += [space for pocket in situation.pockets for space in pocket.spaces]
        self._avoided = situation.occupied.union(marked) if scale >= DOT_SCALE else frozenset()
        self._taken: list[QRectF] = []
        self.placed: list[Plate] = []
        self.pointers: list[Pointer] = []
        for prize in sorted(situation.objectives, key=lambda prize: -prize.points):
            wording = Wording(prize.name, prize.side, str(prize.points), prize.withheld)
            if not self._place(wording, [prize.space]):
                self._place(wording._replace(name=""), [prize.space])
        for pocket in sorted(situation.pockets, key=lambda pocket: -pocket.units):
            text = f"{'Pocket' if pocket.sealed else 'Cut off'}: {counted(pocket.units, 'unit')}"
            self._place(Wording(text, pocket.side), self._extremes(pocket.spaces))

    def _extremes(self, spaces: Iterable[Space]) -> list[Space]:
        """Those furthest south, north, east and west."""
        down = sorted(spaces, key=lambda space: self._grid.centre(space)[::-1])
        across = sorted(down, key=self._grid.centre)
        return list(dict.fromkeys((down[-1], down[0], across[-1], across[0])))

    def _place(self, wording: Wording, spaces: list[Space]) -> bool:
        """Beside one of these hexes. False if there is no room."""
        height, width = self._height, wording.width(self._height)
        if height == _HEIGHT:
            width = min(width, max(_NARROW, width * 0.8))
        best, least = None, math.inf
        for cost, (dx, dy) in sorted(_offsets(width, height, self._edge)):
            if cost >= least:
                break
            for space in spaces:
                x, y = self._grid.centre(space)
                box = kept_inside(centred((x + dx, y + dy), (width, height)), self._room)
                if box.contains(x, y) or any(map(box.intersects, self._taken)):
                    continue
                if (total := cost + self._harm(box, space)) < least:
                    best, least = (box, space), total
        if best is None:
            return False
        box, space = best
        self._taken.append(grown(box, height * 0.15))
        self.placed.append(Plate(wording, (box.x(), box.y(), width, height)))
        self.pointers.append(Pointer(*self._pointing(box, space), wording.side, height * 0.1))
        return True

    def _pointing(self, box: QRectF, space: Space) -> tuple[Point, Point]:
        """To the middle of an empty hex, or to the edge of a counter."""
        centre, half = self._grid.centre(space), box.height() / 2
        start = max(box.left() + half, min(centre[0], box.right() - half)), box.center().y()
        return start, stepped(centre, heading(centre, start), self._edge if space in self._occupied else 0)

    def _harm(self, box: QRectF, space: Space) -> float:
        if not self._avoided:
            return 0
        near = self._avoided.intersection(self._grid.spaces_in(*sides(box)))
        counters = [square(self._grid.centre(each), COUNTER_SIZE + 8) for each in near]
        parts = [box & other for other in (*counters, *self._obstacles)]
        covered = sum(part.width() * part.height() for part in parts) / COUNTER_SIZE**2
        start, end = self._pointing(box, space)
        passed = {self._grid.space_at(*between(start, end, share)) for share in (0.35, 0.6, 0.85)}
        return _COVERING * covered + _CROSSING * len(self._occupied & (passed - {space}))


def _offsets(width: float, height: float, edge: float) -> Iterator[tuple[float, Point]]:
    """Where the middle of a plate may lie from the centre of its hex, each after its cost."""
    for further in (0, height, 2 * height, 3 * height):
        gap = edge + 2 + further
        across, down, slid = gap + width / 2, gap + height / 2, (width - height) / 2
        places = [(0.0, down), (0.0, -down), (across, 0.0), (-across, 0.0)]
        places += [(dx, dy) for dx in (slid, -slid, across * 0.9, -across * 0.9) for dy in (down, -down)]
        for order, place in enumerate(places):
            yield _FURTHER * further / HEX_SIZE + _CHOICE * order, place
