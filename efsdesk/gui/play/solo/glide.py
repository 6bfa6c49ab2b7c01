"""Counters sliding along the way that an action took them."""

from PySide6.QtCore import QEasingCurve, QObject, QPointF, QVariantAnimation
from PySide6.QtGui import QPainter

from efsdesk.board import HEX_SIZE, Space
from efsdesk.engine.display import Counter, Line
from efsdesk.engine.history import Entry
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.play.session import Session
from efsdesk.paint.counters.faces import COUNTER_SIZE
from efsdesk.paint.counters.overlays import paint_line
from efsdesk.paint.pens import between, square

_MOST_SHOWN = 6


def routes(entry: Entry) -> dict[str, tuple[Space, ...]]:
    """The spaces that each piece passed through, from where it stood to where it stands."""
    found = {}
    for id, after in entry.after.pieces.items():
        before = entry.before.pieces.get(id)
        if before and after and before.space is not None and after.space not in (None, before.space):
            assert after.space is not None
            trail = after.trail[len(before.trail) :] if after.trail[-1:] == (after.space,) else ()
            found[id] = tuple(dict.fromkeys((before.space, *(s for s in trail if s != after.space), after.space)))
    return found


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
        self._share = QVariantAnimation(self)
        self._share.setStartValue(0.0)
        self._share.setEndValue(1.0)
        self._share.setEasingCurve(QEasingCurve.Type.InOutSine)
        self._share.valueChanged.connect(canvas.refresh)
        self._share.finished.connect(self.stop)
        session.changed.connect(self.stop)

    def start(self, entry: Entry, milliseconds: int) -> bool:
        """Bring the action into sight. False if it moved nothing."""
        found, canvas = routes(entry), self._canvas
        self.moving = [(self._session.counter(id), route) for id, route in list(found.items())[:_MOST_SHOWN]]
        canvas.marked = None
        if self.moving:
            canvas.reveal(self.moving[0][1][-1], 1.5 * HEX_SIZE)
            canvas.lifted = tuple(found)
            self._share.setDuration(milliseconds)
            self._share.start()
        elif (space := place_of(entry)) is not None:
            canvas.point_out(space)
        return bool(self.moving)

    def stop(self) -> None:
        if self.moving:
            self.moving, self._canvas.lifted = [], ()
            self._share.stop()
            self._canvas.refresh()

    def paint(self, painter: QPainter) -> None:
        """In map units."""
        canvas, centre = self._canvas, self._canvas.shape.centre
        for route in {route for _, route in self.moving}:
            paint_line(painter, canvas.board, Line(route, "path"), canvas.theme)
        world = painter.worldTransform()
        painter.resetTransform()
        for depth, (counter, route) in reversed(list(enumerate(self.moving))):
            far = self._share.currentValue() * (len(route) - 1)
            leg = min(int(far), len(route) - 2)
            at = world.map(QPointF(*between(centre(route[leg]), centre(route[leg + 1]), far - leg)))
            x, y = at.x(), at.y()
            canvas.pixmaps.draw(painter, counter, square((x + 3 * depth, y + 3 * depth), COUNTER_SIZE * world.m11()))
        painter.setWorldTransform(world)
