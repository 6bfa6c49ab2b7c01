"""Brings into view all the hexes that a loss, a retreat or an advance is about."""

from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtGui import QPolygonF

from efsdesk.board import HEX_SIZE
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.play.cards.cards import Cards
from efsdesk.gui.play.session import Session
from efsdesk.gui.timers import one_shot
from efsdesk.paint.pens import grown

_LEAST_TO_DRAG = 0.55


class Framing(QObject):
    """It waits for the layout, since the desk may have just changed the map's height."""

    def __init__(self, canvas: Canvas, session: Session, cards: Cards) -> None:
        super().__init__(canvas)
        self._canvas, self._session, self._cards = canvas, session, cards
        session.changed.connect(one_shot(self, self._frame).start)

    def _frame(self) -> None:
        canvas, spaces = self._canvas, self._session.prompt.in_view
        if not spaces:
            return
        centres = QPolygonF([QPointF(*canvas.shape.centre(space)) for space in spaces])
        area = grown(centres.boundingRect(), HEX_SIZE * 0.6)
        zoom = min(max(canvas.zoom, _LEAST_TO_DRAG), canvas.zoom_to_fit(area))
        if zoom != canvas.zoom:
            canvas.set_zoom(zoom)
        canvas.fill_view()
        at_the_edge = not canvas.visible().contains(grown(area, HEX_SIZE))
        if at_the_edge:
            canvas.centerOn(area.center())
            canvas.fill_view()
        if any(map(self._pixels(area).intersects, canvas.covered())):
            canvas.centerOn(area.center())
        self._cards.make_way(self._pixels(area))
        if not (way := self._cards.way_out(self._pixels(area))).isNull():
            canvas.pan(-way)

    def _pixels(self, area: QRectF) -> QRectF:
        return QRectF(self._canvas.mapFromScene(area).boundingRect())
