"""Counters sliding along the way that an action took them, and the paces at which they do."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QEasingCurve, QObject, QPointF, QVariantAnimation
from PySide6.QtGui import QPainter

from efsdesk.board import Point, Space
from efsdesk.engine.chronicle import routes
from efsdesk.engine.display import Counter, Line
from efsdesk.engine.history import Entry
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.play.board.panning import Panning
from efsdesk.gui.play.session import Session
from efsdesk.gui.timers import one_shot
from efsdesk.paint.counters.faces import COUNTER_SIZE
from efsdesk.paint.counters.overlays import course_of, paint_line
from efsdesk.paint.pens import between, square

_MOST_SHOWN = 6


class Pace(NamedTuple):
    """The milliseconds that a move takes, and those left for reading the dice."""

    title: str
    move: int
    dice: int


PACES = {
    "slow": Pace("Slow", 1000, 4500),
    "normal": Pace("Normal", 420, 2200),
    "fast": Pace("Fast", 140, 600),
    "instant": Pace("No animation", 0, 0),
}


def along(course: Sequence[Sequence[Point]], share: float) -> Point:
    """The point at this share of a line's length. It jumps between parts, as at the seam of a map that wraps."""
    legs = [leg for part in course for leg in pairwise(part)]
    left = share * sum(math.dist(*leg) for leg in legs)
    for start, end in legs:
        if left < (length := math.dist(start, end)):
            return between(start, end, left / length)
        left -= length
    return course[-1][-1]


def place_of(entry: Entry) -> Space | None:
    """Where to look, by the public log. The action's own spaces may be a secret."""
    lines = sorted(entry.log, key=lambda line: line.kind != "roll")
    return next((line.space for line in lines if line.space is not None), None)


class Glide(QObject):
    """The position is already the new one: the counters lie faint at their goal until they arrive."""

    def __init__(self, canvas: Canvas, session: Session) -> None:
        super().__init__(canvas)
        self._canvas, self._session = canvas, session
        self.moving: list[tuple[Counter, tuple[Space, ...]]] = []
        self.panning = Panning(canvas)
        self._share = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._share.setEasingCurve(QEasingCurve.Type.InOutSine)
        self._share.valueChanged.connect(canvas.refresh)
        self._share.finished.connect(self.stop)
        self._set_off = one_shot(self, self._share.start)
        session.changed.connect(self.stop)

    def start(self, entry: Entry, pace: Pace) -> int:
        """Pan to an action and show it. Returns the milliseconds for which it is to be left on show."""
        place = place_of(entry)
        scene = [space for route in routes(entry).values() for space in reversed(route)]
        ringed = place if entry.disclosed or not scene else None
        panning = self.panning.bring_in(scene if ringed is None else [ringed, *scene], pace.move)
        self._canvas.ring(ringed)
        self.slide(entry, pace, panning)
        if entry.disclosed:
            return panning + pace.dice
        return panning + pace.move * 5 // 4 if self.moving or entry.log else 0

    def slide(self, entry: Entry, pace: Pace, after: int = 0) -> None:
        """The counters set off `after` so many milliseconds."""
        found = routes(entry)
        self.moving = [(self._session.counter(id), route) for id, route in list(found.items())[:_MOST_SHOWN]]
        if self.moving:
            self._canvas.lifted = tuple(found)
            self._share.setDuration(pace.move)
            self._share.setCurrentTime(0)
            self._set_off.start(after)

    def stop(self) -> None:
        if self.moving:
            self.moving, self._canvas.lifted = [], ()
            self._set_off.stop()
            self._share.stop()
            self._canvas.refresh()

    def paint(self, painter: QPainter) -> None:
        """In map units."""
        canvas = self._canvas
        courses = {route: course_of(canvas.board, route) for _, route in self.moving}
        for route in courses:
            paint_line(painter, canvas.board, Line(route, "path"), canvas.theme)
        world = painter.worldTransform()
        painter.resetTransform()
        for depth, (counter, route) in reversed(list(enumerate(self.moving))):
            at = world.map(QPointF(*along(courses[route], self._share.currentValue())))
            x, y = at.x(), at.y()
            canvas.pixmaps.draw(painter, counter, square((x + 3 * depth, y + 3 * depth), COUNTER_SIZE * world.m11()))
        painter.setWorldTransform(world)
