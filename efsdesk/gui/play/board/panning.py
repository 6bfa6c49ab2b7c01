"""Moving the view smoothly, so that the player sees where it has gone."""

from collections.abc import Sequence

from PySide6.QtCore import QEasingCurve, QObject, QPointF, QRectF, QVariantAnimation

from efsdesk.board import HEX_SIZE, Space
from efsdesk.gui.canvas import Canvas
from efsdesk.paint.pens import grown, square

_ROUND_EACH = 2.4 * HEX_SIZE


class Panning(QObject):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._way = QVariantAnimation(self)
        self._way.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._way.valueChanged.connect(self._step)

    @property
    def under_way(self) -> bool:
        return self._way.state() == QVariantAnimation.State.Running

    def bring_in(self, spaces: Sequence[Space], milliseconds: int) -> int:
        """Show the first space and as many of the others as fit. Returns how long it takes, or 0 if in sight."""
        canvas, seen = self._canvas, self._canvas.visible()
        scene = self._around(spaces, seen) & canvas.bounds
        pixels = canvas.viewportTransform().mapRect(grown(scene, -HEX_SIZE / 2))
        if scene.isEmpty() or (seen.contains(scene) and not any(map(pixels.intersects, canvas.covered()))):
            return 0
        return self._go_to(scene.center(), milliseconds)

    def frame(self, spaces: Sequence[Space], least_zoom: float, milliseconds: int) -> None:
        """As `bring_in`, but it first zooms out as far as it must and may."""
        canvas = self._canvas
        if spaces:
            fitting = canvas.zoom_to_fit(grown(self._around(spaces), HEX_SIZE / 4))
            if (zoom := max(least_zoom, fitting)) < canvas.zoom:
                canvas.set_zoom(zoom)
                canvas.fill_view()
            self.bring_in(spaces, milliseconds)

    def stop(self) -> None:
        self._way.stop()

    def _around(self, spaces: Sequence[Space], room: QRectF | None = None) -> QRectF:
        scene = QRectF()
        for space in spaces:
            wider = scene | square(self._canvas.shape.centre(space), _ROUND_EACH)
            if scene.isNull() or room is None or (wider.width() <= room.width() and wider.height() <= room.height()):
                scene = wider
        return scene

    def _go_to(self, centre: QPointF, milliseconds: int) -> int:
        """It stops at the map's edge."""
        seen, bounds = self._canvas.visible(), self._canvas.bounds
        goal = QPointF(
            _within(centre.x(), seen.width(), bounds.width()), _within(centre.y(), seen.height(), bounds.height())
        )
        self._way.stop()
        if not milliseconds or (goal - seen.center()).manhattanLength() < HEX_SIZE / 10:
            self._canvas.centerOn(goal)
            return 0
        self._way.setStartValue(seen.center())
        self._way.setEndValue(goal)
        self._way.setDuration(milliseconds)
        self._way.start()
        return milliseconds

    def _step(self, centre: QPointF) -> None:
        if self.under_way:
            self._canvas.centerOn(centre)


def _within(middle: float, shown: float, whole: float) -> float:
    return whole / 2 if shown >= whole else max(shown / 2, min(middle, whole - shown / 2))
