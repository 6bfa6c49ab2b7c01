"""In the editor: how strongly the picture shows, and which hexes are still to be reviewed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSlider, QWidget

from efsdesk.board import Board, Space
from efsdesk.editing import pictures
from efsdesk.editing.reshaping import losses, without_hexes
from efsdesk.gui.commands import Command
from efsdesk.gui.edit.design_page import DesignPage
from efsdesk.gui.edit.tools.selecting import Selector
from efsdesk.gui.files.lost_pictures import with_chosen_picture, with_lost_picture
from efsdesk.gui.widgets import button, column, frame, label, row, set_tip
from efsdesk.paint.pens import pen, sides

MENU = "Design/Picture and review"
_RECOGNIZE, _RECOGNIZING = "Terrain from the picture", "Paint a few examples, and the rest is proposed"
_MARK_INK, _MARK_ZOOM = "#d9480f", 0.12


class PicturePanel(QWidget):
    """It takes no room on a map that has neither a picture nor hexes to review."""

    def __init__(self, page: DesignPage, selector: Selector, recognize: Callable[[], None]) -> None:
        super().__init__(page)
        self._page, self._session, self._selector = page, page.session, selector
        self._last: Space = -1
        self.marks_shown = True
        self.marks_in_the_way: Callable[[], bool] = lambda: False
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(0, 100)
        self.slider.setAccessibleName("Picture opacity")
        set_tip(self.slider, "How strongly the picture shows, here, in play and in print. At the right it is the board")
        self.slider.valueChanged.connect(self._set_opacity)
        self.strength = label(wrap=False)
        self.strength.setFixedWidth(40)
        self.left = label(wrap=False, tip="Each has a dot. Painting a hex, even with Clear, reviews it")
        self._picture = frame(row(label("Picture", wrap=False), self.slider, self.strength))
        self._review = frame(row(self.left, None, button("Next", self.show_next, presses="repeatedly")))
        self._recognize, self.recognize_button = recognize, button(_RECOGNIZE, recognize, tip=_RECOGNIZING)
        self.setLayout(column(self._picture, self.recognize_button, self._review, spacing=4))
        self._shown: object = None
        page.canvas.mark_painters.append(self._paint_marks)
        self._session.drawn.connect(self._show)
        self._show()

    def commands(self) -> list[Command]:
        def pictured() -> bool:
            return bool(self._board.underlays)

        def unfinished() -> bool:
            return bool(self._board.unreviewed)

        def has_gaps() -> bool:
            return bool(self._board.grid.absent)

        share, mark, region = self._page.saving.share_without_picture, self._mark_selection, self._selector.has_region
        return [
            Command("File", "Share without the picture…", share, (), "The terrain alone", 1, pictured),
            Command(MENU, "Find the picture…", self.find_picture, section=3, enabled=pictured),
            Command(MENU, "Remove the picture", self._remove_picture, section=3, enabled=pictured),
            Command(MENU, _RECOGNIZE, self._recognize, ("Ctrl+T",), _RECOGNIZING, 3, pictured),
            Command(MENU, "Next hex to review", self.show_next, ("Ctrl+J",), section=3, enabled=unfinished),
            Command(MENU, "Mark the selection as reviewed", partial(mark, True), ("V",), section=3, enabled=region),
            Command(MENU, "Mark the selection as not reviewed", partial(mark, False), section=3, enabled=region),
            Command(MENU, "Dots on hexes to review", self._toggle, section=3, checked=lambda: self.marks_shown),
            Command("Design", "Take the selected hexes out of the map", self._take_out, section=3, enabled=region),
            Command("Design", "Put absent hexes back", self._put_back, section=3, enabled=has_gaps),
        ]

    def ask_if_lost(self) -> None:
        self._session.apply_board("Find the picture", with_lost_picture(self._page, self._board))

    def find_picture(self) -> None:
        self._session.apply_board("Find the picture", with_chosen_picture(self._page, self._board))

    def show_next(self) -> None:
        if (space := pictures.next_unreviewed(self._board, self._last)) is not None:
            self._last = space
            self._page.canvas.point_out(space)

    @property
    def _board(self) -> Board:
        return self._session.settled.board

    def _set_opacity(self, opacity: int) -> None:
        self._session.apply_board(
            "Change the picture's opacity", pictures.with_opacity(self._board, opacity), run="opacity"
        )

    def _remove_picture(self) -> None:
        self._session.apply_board("Remove the picture", replace(self._board, underlays=()))

    def _mark_selection(self, done: bool) -> None:
        spaces = self._selector.spaces
        self._session.apply_board(
            f"Mark as {'' if done else 'not '}reviewed", pictures.reviewed(self._board, spaces, done)
        )

    def _take_out(self) -> None:
        before, selector = self._session.settled, self._selector
        gone = before.grid.absent | selector.spaces
        if self._session.attempt("Take hexes out", lambda design: without_hexes(design, gone)):
            selector.select(frozenset())
            self._session.said.emit(losses(before, self._session.settled))

    def _put_back(self) -> None:
        self._session.attempt("Put hexes back", lambda design: without_hexes(design, frozenset()))

    def _toggle(self) -> None:
        self.marks_shown = not self.marks_shown
        self._page.canvas.refresh()

    def _show(self) -> None:
        board = self._session.design.board
        before, self._shown = self._shown, (board.underlays, board.unreviewed, board.geometry)
        if self._shown == before:
            return
        self.setVisible(bool(board.underlays or board.unreviewed))
        self._picture.setVisible(bool(board.underlays))
        self.recognize_button.setVisible(bool(board.underlays))
        self._review.setVisible(bool(board.unreviewed))
        self.left.setText(f"Not reviewed: {len(board.unreviewed):,} of {len(board.spaces):,}")
        if board.underlays:
            opacity = max(underlay.opacity for underlay in board.underlays)
            with QSignalBlocker(self.slider):
                self.slider.setValue(opacity)
            self.strength.setText("Board" if opacity == 100 else f"{opacity}%")

    def _paint_marks(self, painter: QPainter, visible: QRectF) -> None:
        canvas = self._page.canvas
        board = canvas.board
        if not (board.unreviewed and self.marks_shown) or canvas.zoom < _MARK_ZOOM or self.marks_in_the_way():
            return
        centres = map(board.grid.centre, board.unreviewed.intersection(board.grid.spaces_in(*sides(visible))))
        # Low in the hex, clear of its number and of a town at its centre.
        dots = [QPointF(x, y + 32) for x, y in centres]
        close = canvas.zoom > 0.5
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, close)
        pens = (pen("#ffffff", 15), pen(_MARK_INK, 10)) if close else (pen(_MARK_INK, 20, flat=True),)
        for line in pens:
            painter.setPen(line)
            painter.drawPoints(dots)
