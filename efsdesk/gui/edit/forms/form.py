"""Lines with their titles and inputs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from PySide6.QtWidgets import QFormLayout, QWidget

from efsdesk.editing.design import EditError
from efsdesk.editing.lines import Line, Value
from efsdesk.gui.edit.forms.inputs import INPUTS, Colour, Input, Text
from efsdesk.gui.widgets import Remark, column, frame, label, row, set_tip


class Form(QWidget):
    """`change` is told a line's key, its new value, and whether the designer has finished giving it.

    If it then raises `EditError`, that stands as `error` under the line. `inputs` holds each line's widget by key.
    """

    def __init__(self, change: Callable[[str, Value, bool], None], lines: Iterable[Line] = ()) -> None:
        super().__init__()
        self._change, self.error = change, Remark()
        self.inputs: dict[str, Input] = {}
        self._rows: dict[str, QWidget] = {}
        self._layout = QFormLayout(self, verticalSpacing=5)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for line in lines:
            self.add(line)

    def add(self, line: Line, *beside: QWidget, wide: bool = False, under: Sequence[QWidget] = ()) -> None:
        """A `wide` one stands under its title."""
        widget = self.inputs[line.key] = INPUTS[line.kind](partial(self._told, line.key))
        widget.setAccessibleName(line.title)
        set_tip(widget, line.help)
        if isinstance(widget, Colour):
            beside = widget.chooser, *beside
        parts = column(row(widget, *beside, spacing=4), *under, spacing=0 if under else 2)
        holder = self._rows[line.key] = frame(parts)
        if line.kind == "flag":
            self._layout.addRow(holder)
        elif wide or line.kind == "ticks":
            parts.insertWidget(0, label(line.title, "" if wide else "heading", wrap=False, tip=line.help))
            self._layout.addRow(holder)
        else:
            self._layout.addRow(label(line.title, wrap=False, tip=line.help), holder)

    def show_lines(self, lines: Iterable[Line]) -> None:
        self.error.hide()
        for line in lines:
            self.inputs[line.key].show_line(line)

    def finish_typing(self) -> None:
        """A click on a button does not take the focus from a field."""
        for widget in self.inputs.values():
            if isinstance(widget, Text):
                widget.finish()

    def _told(self, key: str, value: Value, done: bool) -> None:
        """Text takes effect as it is typed, but is complained of only when the field is left."""
        with self._explaining(key) if done else suppress(EditError):
            self._change(key, value, done)
            self.error.hide()

    @contextmanager
    def _explaining(self, key: str) -> Iterator[None]:
        try:
            yield
        except EditError as error:
            if layout := self._rows[key].layout():
                layout.addWidget(self.error)
            self.error.say(str(error))
