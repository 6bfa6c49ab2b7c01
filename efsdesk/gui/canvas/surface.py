"""Which pixels of the view are painted and when, so that no gesture waits for the whole picture."""

import math
import time
from collections.abc import Iterable
from typing import cast

from PySide6.QtCore import QPoint, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QWidget

from efsdesk.board import Geometry
from efsdesk.gui.canvas.frame import Frame
from efsdesk.gui.canvas.navigator import Navigator
from efsdesk.gui.canvas.tiles import FRAME_BUDGET
from efsdesk.gui.style import TABLE
from efsdesk.paint.pens import grown, saved

FIRST_FRAME_BUDGET = 0.2
# A line is some pixels wide at any zoom.
_LINE_PIXELS = 6
# What a frame left rough is finished unseen, in slices of this many seconds between the user's events.
# A frame costs as much as a slice, so one shows how far that has got only now and then.
_SLICE, _UNSEEN = 0.008, 0.2


class Surface(Navigator):
    """A subclass paints the frame that is in `painting`, and then calls `_end_frame`.

    It may spend `_budget` seconds on new terrain, and go on until `_deadline` with whatever else is new.
    """

    def __init__(self, shape: Geometry) -> None:
        super().__init__(shape)
        self.has_been_complete = self._can_slide = False
        self._budget, self._deadline = FIRST_FRAME_BUDGET, 0.0
        self._last_zoom, self._last_view, self._last_time = 0.0, self.viewportTransform(), 0.0
        # The pixels that this frame paints, and those that have been left rough.
        self._exposed, self._rough = QRegion(), QRegion()
        self.painting = self._frame_of(self._exposed)
        # A dashed outline starts where the view cuts it, so its dashes do not match from strip to strip.
        self._after_sliding = QTimer(self, singleShot=True, interval=200)
        self._after_sliding.timeout.connect(self.refresh)
        self._unfinished = QTimer(self, singleShot=True, interval=0)
        self._unfinished.timeout.connect(self._go_on)
        # Every pixel is painted, so nothing need be painted beneath.
        self.viewport().setAutoFillBackground(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    @property
    def complete(self) -> bool:
        """Whether nothing in view is left rough."""
        return self.has_been_complete and self._rough.isEmpty()

    @property
    def is_sliding(self) -> bool:
        """While a pan moves the pixels, nothing may shift on the map, or it is torn. A whole frame follows."""
        return self._after_sliding.isActive()

    def allow(self, seconds: float) -> None:
        """Give the next frame this long for new tiles."""
        self._budget = max(self._budget, seconds)

    def refresh(self) -> None:
        self._can_slide = False
        self.viewport().update()

    def refresh_part(self, part: QRectF) -> None:
        """In map units."""
        shown = grown(self.viewportTransform().mapRect(part), _LINE_PIXELS) & QRectF(self.viewport().rect())
        self.viewport().update(shown.toAlignedRect())

    def show_step(self, step: QPoint) -> None:
        """The pixels on the screen are moved, so that only a strip is painted."""
        # At 125% or 150% a step is no whole number of them.
        if not (self._can_slide and self.zoom == self._last_zoom and self.devicePixelRatioF().is_integer()):
            self.refresh()
            return
        viewport, covered = self.viewport(), QRegion()
        for rect in self.covered():
            covered += rect.toRect()
        # Qt moves pixels only in a rectangle that no other widget lies on.
        for free in _parts(QRegion(viewport.rect()) - covered):
            viewport.scroll(step.x(), step.y(), free)
        self._rough.translate(step)
        viewport.update(covered + self._rough)
        self._after_sliding.start()

    def covered(self) -> list[QRectF]:
        """Where cards and the minimap lie on the view, in pixels."""
        children = self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        return [
            QRectF(w.geometry()) for w in children if w.isVisible() and not w.isWindow() and w is not self.viewport()
        ]

    def snapshot(self) -> QImage:
        """The view with every tile built."""
        self.allow(math.inf)
        return self.viewport().grab().toImage()

    def paintEvent(self, event: QPaintEvent) -> None:
        # The box round a pan's strip and the minimap, which is all that Qt passes on, is most of the view.
        self._exposed = event.region()
        self.painting = self._frame_of(self._exposed)
        # In the middle of a turn of the wheel, the next notch would throw away whatever was made for this one.
        zooming = self._budget == FRAME_BUDGET and self.zoom != self._last_zoom
        self._deadline = 0 if zooming else time.perf_counter() + 2 * self._budget
        super().paintEvent(event)

    def _paint_table(self, painter: QPainter) -> None:
        """Round the map."""
        bare = self._exposed - QRegion(grown(self.viewportTransform().mapRect(self.bounds), -2).toRect())
        with saved(painter):
            painter.resetTransform()
            for part in _parts(bare):
                # At 125% or 150% two parts may leave a row of the screen's pixels between them.
                painter.fillRect(part.adjusted(-1, -1, 1, 1), QColor(TABLE))

    def _end_frame(self, is_whole: bool, is_pinned: bool) -> None:
        """If it `is_pinned`, it shows something that a pan must not move."""
        self._budget, self._last_zoom, self._can_slide = FRAME_BUDGET, self.zoom, not is_pinned
        self._rough = self._rough - self._exposed if is_whole else self._rough + self._exposed
        if not self._rough.isEmpty():
            # Qt never asks for what an opaque widget covers.
            self._rough &= self.viewport().visibleRegion()
        if self._rough.isEmpty():
            self.has_been_complete = True
        else:
            self._last_view, self._last_time = self.viewportTransform(), time.monotonic()
            self._unfinished.start()

    def _go_on(self) -> None:
        if self.complete or not self.isVisible():
            return
        is_due = self._last_view != self.viewportTransform() or time.monotonic() - self._last_time > _UNSEEN
        if is_due or self._finish_some(self._frame_of(self._rough), _SLICE):
            self.viewport().update(self._rough)
        else:
            self._unfinished.start()

    def _finish_some(self, frame: Frame, seconds: float) -> bool:
        """Make some of the tiles that a frame needs. True if it has them all."""
        raise NotImplementedError

    def _frame_of(self, pixels: QRegion) -> Frame:
        world = self.viewportTransform()
        to_map = world.inverted()[0].mapRect
        exposed = [to_map(grown(QRectF(part), 1)) for part in _parts(pixels)]
        return Frame(world, self.devicePixelRatioF(), self.visible(), exposed)


def _parts(region: QRegion) -> Iterable[QRect]:
    return cast("Iterable[QRect]", region)
