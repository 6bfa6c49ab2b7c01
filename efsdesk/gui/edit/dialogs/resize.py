"""Adding or removing hexes on any side of the map."""

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QCheckBox, QWidget

from efsdesk.editing import setup_picture
from efsdesk.editing.reshaping import Frame, Reshaped, reframing
from efsdesk.gui.dialogs import Dialog
from efsdesk.gui.edit.controls import board_size
from efsdesk.gui.edit.dialogs.framing import Preview
from efsdesk.gui.edit.dialogs.outcome import Outcome
from efsdesk.gui.edit.session import Session
from efsdesk.gui.fields import number
from efsdesk.gui.widgets import button, column, frame, label, labelled, row


class ResizeDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Resize the map", (900, 560))
        self._session, self._grid = session, session.settled.grid
        self._pause = QTimer(self, singleShot=True, interval=250)
        self.outcome = Outcome(session.settled, self._resized)
        self._pause.timeout.connect(self.outcome.work_out)
        self.preview = Preview(session.settled.board, self._dragged)
        self.preview.set_picture(setup_picture.picture(session.settled))
        self.sides = {side: number(0, -999, 999, self._typed) for side in ("West", "North", "East", "South")}
        self.keep = QCheckBox("Keep the hex numbers")
        self.keep.clicked.connect(self._typed)
        self.extent = label("", "heading")
        advice = label("Add hexes on each side, or remove them with a minus. Or drag out the part to keep.", "muted")
        settings = frame(column(advice, labelled(self.sides), self.keep, self.extent, self.outcome, None, spacing=10))
        settings.setFixedWidth(250)
        self.done_button = button("Resize", self._submit, "main")
        self.done_button.setDefault(True)
        self.set_body(row(settings, self.preview, spacing=12), done=self.done_button)
        self.sides["West"].selectAll()
        self._typed()

    def _frame(self) -> Frame:
        west, north, east, south = (box.value() for box in self.sides.values())
        return Frame(-west, -north, max(1, self._grid.columns + west + east), max(1, self._grid.rows + north + south))

    def _typed(self) -> None:
        self._show_frame()
        self.preview.show_all()

    def _dragged(self, new: Frame) -> None:
        east, south = new.left + new.columns - self._grid.columns, new.top + new.rows - self._grid.rows
        for box, value in zip(self.sides.values(), (-new.left, -new.top, east, south), strict=True):
            with QSignalBlocker(box):
                box.setValue(value)
        self._show_frame()

    def _show_frame(self) -> None:
        new = self._frame()
        self.preview.show_frame(new)
        self.extent.setText(board_size(new.columns, new.rows, self.preview.board.km_per_hex))
        self._pause.start()

    def _resized(self) -> Reshaped:
        return reframing(self._session.settled, self._frame(), self.keep.isChecked())

    def _submit(self) -> None:
        if design := self.outcome.work_out():
            self._session.apply("Resize the map", design)
            self.accept()
