"""Dialogs that give the map a new shape, and say what that would do to the design before it is done."""

from PySide6.QtWidgets import QWidget

from efsdesk.editing import setup_picture
from efsdesk.editing.design import Design, EditError
from efsdesk.editing.hex_references import renumbering
from efsdesk.editing.reshaping import Frame, Reshaped, losses, reframing
from efsdesk.gui.dialogs import Dialog
from efsdesk.gui.edit.controls import board_size
from efsdesk.gui.edit.dialogs.framing import Preview
from efsdesk.gui.edit.session import Session
from efsdesk.gui.fields import number, tick
from efsdesk.gui.timers import one_shot
from efsdesk.gui.widgets import button, column, complaint, frame, label, labelled, row


class ReshapeDialog(Dialog):
    """`texts` is offered only if the briefing or the hints mention a hex whose number changes."""

    def __init__(self, parent: QWidget, session: Session, title: str, size: tuple[int, int], step: str) -> None:
        super().__init__(parent, title, size)
        self._session, self._step = session, step
        self._pause = one_shot(self, self._work_out, 200)
        self.preview = Preview(session.settled.board, self._dragged)
        self.warning, self.hex_references = complaint(), label("", "muted")
        self.texts = tick("Renumber hexes in the texts too", self._work_out, on=True)
        self.texts.hide()
        self._outcome = column(self.warning, self.texts, self.hex_references, spacing=3)

    def _reshaped(self) -> Reshaped:
        """Raises `EditError` if the shape is unsound."""
        raise NotImplementedError

    def _dragged(self, new: Frame) -> None:
        raise NotImplementedError

    def _work_out(self) -> Design | None:
        try:
            design, move = self._reshaped()
        except EditError as error:
            self.warning.setText(str(error))
            return None
        before = self._session.settled
        found, follow = renumbering(before.grid, design, move), self.texts.isChecked()
        self.warning.setText(losses(before, design))
        self.texts.setVisible(bool(found.changed))
        self.hex_references.setText((found if follow else found._replace(changed={})).summary)
        return found.design if follow else design

    def _submit(self) -> None:
        # What is still being typed counts.
        self.preview.setFocus()
        if design := self._work_out():
            self._session.apply(self._step, design)
            self.accept()


class ResizeDialog(ReshapeDialog):
    """It adds or removes hexes on any side."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, "Resize the map", (900, 560), "Resize the map")
        self._grid = session.settled.grid
        self.preview.set_picture(setup_picture.picture(session.settled))
        self.sides = {side: number(0, -999, 999, self._typed) for side in ("West", "North", "East", "South")}
        self.keep, self.extent = tick("Keep the hex numbers", self._typed), label("", "heading")
        advice = label("Add hexes on each side, or remove them with a minus. Or drag out the part to keep.", "muted")
        settings = frame(column(advice, labelled(self.sides), self.keep, self.extent, self._outcome, None, spacing=10))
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
            box.show_value(value)
        self._show_frame()

    def _show_frame(self) -> None:
        new = self._frame()
        self.preview.show_frame(new)
        self.extent.setText(board_size(new.columns, new.rows, self.preview.board.km_per_hex))
        self._pause.start()

    def _reshaped(self) -> Reshaped:
        return reframing(self._session.settled, self._frame(), self.keep.isChecked())
