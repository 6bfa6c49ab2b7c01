"""Stacks spread out on free ground nearby, each on a tray with a line to its hex."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from efsdesk.board import Board, Point, Space
from efsdesk.engine.display import Counter
from efsdesk.paint.counters.position import paint_listed
from efsdesk.paint.devices import least_lettering
from efsdesk.paint.lettering.fonts import LEFT, draw_text
from efsdesk.paint.obstacles import FORBIDDEN, Obstacles
from efsdesk.paint.pens import (
    between,
    centred,
    draw_box,
    draw_cased,
    draw_disc,
    grown,
    heading,
    nearest_in,
    pen,
    polyline,
    square,
    stepped,
)
from efsdesk.paint.theme import Theme

FANNED_SIZE = 60.0
"""The side of a counter on a tray, in map units."""

_GAP, _HEAD = 7.0, 25.0
_PITCH = FANNED_SIZE + _GAP
_MOST_ACROSS = 4
_CELL = 200.0
_FARTHEST = 520

_Bar = Callable[[QRectF], bool]
"""Whether a tray may not lie there."""


class Fan(NamedTuple):
    space: Space
    counters: Sequence[Counter]
    tray: QRectF
    across: int


def fan_out(
    board: Board,
    stacks: Mapping[Space, Sequence[Counter]],
    area: QRectF,
    keep_clear: Iterable[Space] = (),
    rather_clear: Iterable[QRectF] = (),
    is_barred: _Bar = lambda tray: False,
) -> tuple[list[Fan], list[Space]]:
    """Trays that cover no counter, arrow or other tray and none of `keep_clear`; and the stacks with no room."""
    ground, centre = Obstacles(_CELL), board.geometry.centre
    for space in {*stacks, *keep_clear}:
        ground.add(square(centre(space), 90))
    for space, stack in stacks.items():
        for facing in {counter.facing for counter in stack if counter.facing is not None}:
            ground.add(square(between(centre(space), centre(facing), 0.45), 40))
    for rect in rather_clear:
        ground.add(rect, 130)
    fans, left_over = [], []
    crowded = [space for space, stack in stacks.items() if len(stack) > 1 and area.contains(*centre(space))]
    for space in sorted(crowded, key=lambda space: (-len(stacks[space]), space)):
        if fan := _best_fan(ground, space, stacks[space], centre(space), area, is_barred):
            fans.append(fan)
            ground.add(grown(fan.tray, 5))
            for point in _along_leader(centre(space), fan.tray):
                ground.add(square(point, 10), 150)
        else:
            left_over.append(space)
    return fans, sorted(left_over)


def _best_fan(
    ground: Obstacles, space: Space, counters: Sequence[Counter], centre: Point, area: QRectF, is_barred: _Bar
) -> Fan | None:
    across = math.ceil(len(counters) / math.ceil(len(counters) / _MOST_ACROSS))
    width = across * _PITCH + _GAP
    height = math.ceil(len(counters) / across) * _PITCH + _HEAD
    best, least = None, FORBIDDEN
    for distance in range(62, _FARTHEST, 36):
        if distance > least:
            break
        for step in range(16):
            dx, dy = math.cos(step * math.tau / 16), math.sin(step * math.tau / 16)
            edge = max(abs(dx), abs(dy))
            x, y = centre[0] + dx * (distance + width / 2 / edge), centre[1] + dy * (distance + height / 2 / edge)
            tray = centred((x, y), (width, height))
            if area.contains(tray) and (cost := distance + ground.cost(tray)) < least and not is_barred(tray):
                cost += sum(min(ground.cost(square(point, 2)), 45) for point in _along_leader(centre, tray))
                if cost < least:
                    best, least = Fan(space, counters, tray, across), cost
    return best


def _leader(centre: Point, tray: QRectF) -> tuple[Point, Point]:
    end = nearest_in(grown(tray, -3), centre)
    way = heading(centre, end)
    return stepped(centre, way, 40 / max(abs(way[0]), abs(way[1]))), end


def _along_leader(centre: Point, tray: QRectF) -> list[Point]:
    start, end = _leader(centre, tray)
    steps = int(math.dist(start, end) // 28)
    return [between(start, end, (step + 1) / (steps + 1)) for step in range(steps)]


def fans_near(board: Board, fans: Sequence[Fan], rect: QRectF) -> list[Fan]:
    return [fan for fan in fans if grown(fan.tray | square(board.geometry.centre(fan.space), 1), 20).intersects(rect)]


def paint_leaders(painter: QPainter, board: Board, fans: Sequence[Fan], theme: Theme) -> None:
    """They go under the counters, so that one which crosses a counter hides none of its figures."""
    for fan in fans:
        line = polyline(_leader(board.geometry.centre(fan.space), fan.tray))
        draw_cased(painter, line, pen(theme.ink, 2.4), 6)


def paint_trays(painter: QPainter, board: Board, fans: Sequence[Fan], theme: Theme) -> None:
    for fan in fans:
        tray = fan.tray
        start, _ = _leader(board.geometry.centre(fan.space), tray)
        draw_disc(painter, start, 5.5, theme.ink, "#ffffff", 1.6)
        draw_box(painter, tray, 7, "#ffffff", theme.ink, 1.6)
        title, left = board.title(fan.space), tray.left() + _GAP
        size = max(14, least_lettering(painter))
        draw_text(painter, title, left, tray.top() + 10, size, theme.ink, align=LEFT, bold=True, fit=tray.width() - 14)
        for index, counter in enumerate(fan.counters):
            row, column = divmod(index, fan.across)
            place = QRectF(left + column * _PITCH, tray.top() + _HEAD + row * _PITCH, FANNED_SIZE, FANNED_SIZE)
            paint_listed(painter, board, counter, place, theme)
