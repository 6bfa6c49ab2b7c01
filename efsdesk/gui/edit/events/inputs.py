"""The box for each blank of a condition or an effect."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QCompleter, QPlainTextEdit, QWidget

from efsdesk.engine.events.kinds import Blank
from efsdesk.engine.record_shapes import Where, plain_name
from efsdesk.gui.fields import Choice, number, text_box

_PROSE_LINES = 3


def box_for(blank: Blank, value: Any, default: Any, change: Callable[[Any], None]) -> QWidget:
    """For a number or a text. `default` is the value of a key that is left out."""
    if blank.kind == "number":
        least = blank.low - bool(blank.unset)
        box = number(least if value is None else value, least, blank.high, lowest=blank.unset)
        box.valueChanged.connect(lambda figure: change(default if blank.unset and figure == least else figure))
        return box
    if blank.kind == "prose":
        prose = QPlainTextEdit(tabChangesFocus=True)
        prose.setPlainText(value)
        prose.setFixedHeight(round(prose.fontMetrics().lineSpacing() * (_PROSE_LINES + 0.7)))
        prose.textChanged.connect(lambda: change(prose.toPlainText().strip()))
        return prose
    line = text_box(blank.unset, text=value)
    line.textEdited.connect(lambda text: change(text.strip()))
    return line


class Listed(Choice):
    """A blank's options. A value that is none of them, as a file may have, is listed as `title`."""

    def __init__(self, blank: Blank, value: Any, title: str, default: Any, change: Callable[[Any], None]) -> None:
        super().__init__({})
        self._change = change
        options = {default: blank.unset, **blank.options} if blank.unset else dict(blank.options)
        alike = (each for each in options if isinstance(each, str) and plain_name(each) == plain_name(str(value)))
        chosen = value if value in options else next(alike, value)
        options.setdefault(chosen, title)
        self._values, self._shown = list(options), list(options).index(chosen)
        self.addItems(list(options.values()))
        self.setCurrentIndex(self._shown)
        self.activated.connect(self._take)

    def showPopup(self) -> None:
        """The box is narrow, and its entries should not be."""
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 30, 3 * self.width()))
        super().showPopup()

    def _take(self, index: int) -> None:
        self._shown = index
        if line := self.lineEdit():
            line.setCursorPosition(0)
        self._change(self._values[index])

    def let_type(self, find: Callable[[str], Where | None]) -> None:
        """Any part of an entry finds it. `find` reads what is no entry, such as a hex's number."""
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        completer, line = self.completer(), self.lineEdit()
        assert completer and line
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
        line.setCursorPosition(0)

        def typed() -> None:
            text = line.text().strip()
            if text == self.itemText(self._shown):
                return
            if (value := find(text)) is not None and value not in self._values:
                self._values.append(value)
                self.addItem(text)
            index = self.findText(text, Qt.MatchFlag.MatchContains) if value is None else self._values.index(value)
            self.setCurrentIndex(index := self._shown if index < 0 else index)
            line.setText(self.itemText(index))
            self._take(index)

        line.editingFinished.connect(typed)
