"""A map on which a block of hexes is shown, and can be dragged out."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPainterPath, QShowEvent

from efsdesk.board import HEX_SIZE, Board, HexGrid, Space
from efsdesk.editing.reshaping import Frame
from efsdesk.gui.canvas import Canvas, Pointer, Tool
from efsdesk.gui.edit.tools.base import paint_mark, point_of
from efsdesk.gui.style import MUTED, RULE
from efsdesk.paint.pens import colour, grown, lines_path

NO_MAP = Board(HexGrid(1, 1))


class Preview(Canvas):
    """`frame` is outlined and the rest dimmed. With `dragged`, the left button draws a new one.

    A `placeholder` is shown instead of no map. The frame is ruled into so many `sheets` across and down.
    """

    def __init__(self, board: Board = NO_MAP, dragged: Callable[[Frame], None] | None = None) -> None:
        super().__init__(board)
        self.frame: Frame | None = None
        self.placeholder = ""
        self.sheets = (1, 1)
        self.minimap.hide()
        self.setMinimumSize(420, 300)
        self.set_tool(_Framer(self, dragged))

    def show_board(self, board: Board | None, otherwise: str = "No map") -> None:
        self.placeholder = "" if board else otherwise
        self.set_board(board or NO_MAP)

    def close_up(self, zoom: float) -> None:
        """On its first corner, where the numbers can be read."""
        self.fit(QRectF(0, 0, 1, 1), most=zoom)
        self.fill_view()

    def show_frame(self, frame: Frame | None) -> None:
        self.frame = frame
        self.refresh()

    def show_all(self) -> None:
        whole = self.bounds if self.frame is None else self.bounds | frame_rect(self.board.grid, self.frame)
        self.fit(grown(whole, whole.width() / 40), most=1)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        QTimer.singleShot(0, self, self.show_all)


def frame_rect(grid: HexGrid, frame: Frame) -> QRectF:
    pitch = HEX_SIZE * 3**0.5 / 2
    wide, high = (pitch, HEX_SIZE) if grid.orientation == "flat" else (HEX_SIZE, pitch)
    width, height = HexGrid(frame.columns, frame.rows, grid.orientation).size
    return QRectF(frame.left * wide, frame.top * high, width, height)


class _Framer(Tool):
    def __init__(self, preview: Preview, dragged: Callable[[Frame], None] | None) -> None:
        self._preview, self._dragged = preview, dragged
        self._corner: Space = 0

    def press(self, pointer: Pointer) -> bool:
        self._corner = self._preview.board.grid.nearest(*point_of(pointer))
        return self._dragged is not None and not self._preview.placeholder

    def drag(self, pointer: Pointer) -> None:
        grid = self._preview.board.grid
        if self._dragged and (other := grid.nearest(*point_of(pointer))) != self._corner:
            self._dragged(Frame.around(grid, self._corner, other))

    def paint_screen(self, painter: QPainter) -> bool:
        if self._preview.placeholder:
            room = self._preview.viewport().rect()
            painter.fillRect(room, colour(RULE))
            painter.setPen(colour(MUTED))
            painter.drawText(room, Qt.AlignmentFlag.AlignCenter, self._preview.placeholder)
        return bool(self._preview.placeholder)

    def paint_over(self, painter: QPainter, visible: QRectF) -> None:
        self._rule_sheets(painter)
        if self._preview.frame is None:
            return
        inside, whole = QPainterPath(), QPainterPath()
        inside.addRect(frame_rect(self._preview.board.grid, self._preview.frame))
        whole.addRect(self._preview.bounds)
        painter.fillPath(whole - inside, colour("#2b2e3366"))
        painter.fillPath(inside - whole, colour(self._preview.theme.paper))
        paint_mark(painter, inside, False)

    def _rule_sheets(self, painter: QPainter) -> None:
        preview, (across, down) = self._preview, self._preview.sheets
        box = frame_rect(preview.board.grid, preview.frame) if preview.frame else preview.bounds
        xs = [box.left() + box.width() * n / across for n in range(1, across)]
        ys = [box.top() + box.height() * n / down for n in range(1, down)]
        cuts = [((x, box.top()), (x, box.bottom())) for x in xs] + [((box.left(), y), (box.right(), y)) for y in ys]
        paint_mark(painter, lines_path(cuts), False, 1)
