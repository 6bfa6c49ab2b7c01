"""The widget for each kind of line. Each has `show_line`, and tells its `Change` what the designer gives it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import (
    QCheckBox,
    QColorDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from efsdesk.editing.lines import VARIOUS, YES, Line, LineKind, Value
from efsdesk.formats.own.counter_pictures import SUFFIXES
from efsdesk.gui.commands import literal
from efsdesk.gui.fields import Choice, tick
from efsdesk.gui.files.choosing import ask_to_open
from efsdesk.gui.labels import ShrinkingLabel
from efsdesk.gui.settings import Settings
from efsdesk.gui.shell import Shell
from efsdesk.gui.widgets import button, entry, give_menu, grid, grow, row

Change = Callable[[Value, bool], None]
"""Told the new value, and whether the designer has finished giving it."""


class Text(QLineEdit):
    """What is being typed is left as it is."""

    def __init__(self, change: Change) -> None:
        super().__init__()
        self._change = change
        self.textEdited.connect(lambda text: change(text.strip(), False))
        self.editingFinished.connect(self.finish)

    def show_line(self, line: Line) -> None:
        self.setPlaceholderText(line.usual)
        if not self.isModified() and self.text() != line.value:
            self.setText(str(line.value))
            self.setCursorPosition(0)

    def finish(self) -> None:
        if self.isModified():
            self.setModified(False)
            self._change(self.text().strip(), True)


class Colour(Text):
    """Its `chooser` goes beside it."""

    def __init__(self, change: Change) -> None:
        super().__init__(change)
        self._shown, self.chooser = QColor(), button("Choose…", self._choose)

    def show_line(self, line: Line) -> None:
        super().show_line(line._replace(usual=line.usual or "Its usual one"))
        self._shown, patch = QColor(str(line.value) or line.usual), QPixmap(self.chooser.iconSize())
        patch.fill(self._shown)
        self.chooser.setIcon(QIcon(patch) if self._shown.isValid() else QIcon())

    def _choose(self) -> None:
        self.finish()
        dialog = QColorDialog(self._shown if self._shown.isValid() else QColor("tan"), self)
        dialog.colorSelected.connect(lambda colour: self._change(colour.name(), True))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()


class Prose(QPlainTextEdit):
    def __init__(self, change: Change) -> None:
        super().__init__(tabChangesFocus=True)
        self.textChanged.connect(lambda: change(self.toPlainText(), True))

    def show_line(self, line: Line) -> None:
        if self.toPlainText() != line.value:
            with QSignalBlocker(self):
                self.setPlainText(str(line.value))


class Flag(QCheckBox):
    def __init__(self, change: Change) -> None:
        super().__init__()
        self.clicked.connect(lambda: change(YES if self.isChecked() else "", True))

    def show_line(self, line: Line) -> None:
        self.setText(literal(line.title))
        self.setChecked(line.value == YES)


class OneOf(Choice):
    def __init__(self, change: Change) -> None:
        super().__init__({}, None, lambda: change(self.currentData(), True))

    def show_line(self, line: Line) -> None:
        self.fill({"": line.usual, **line.options} if line.usual else line.options)
        self.setPlaceholderText(VARIOUS if line.value == VARIOUS else "")
        self.choose(line.value)


class SomeOf(QPushButton):
    """A menu of ticks, for where there is no room for `Ticks`."""

    def __init__(self, change: Change) -> None:
        super().__init__(autoDefault=False)
        self._change, self._line = change, Line("", "")
        self.setStyleSheet("text-align: left; padding: 3px 6px")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        give_menu(self, self._list)

    def show_line(self, line: Line) -> None:
        self._line = line
        self.setText(literal(line.usual or ", ".join(line.options.get(name, name) for name in line.value)))

    def _list(self, menu: QMenu) -> None:
        held = self._line.value
        for name, word in self._line.options.items():
            switched = tuple(other for other in held if other != name) if name in held else (*held, name)
            entry(menu, word, partial(self._change, switched, True), name in held)


class Ticks(QWidget):
    def __init__(self, change: Change) -> None:
        super().__init__()
        self._change, self._grid = change, grid([], 2, 2)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self.setLayout(self._grid)
        self.boxes: dict[str, QCheckBox] = {}

    def show_line(self, line: Line) -> None:
        for name, word in line.options.items():
            if name not in self.boxes:
                self.boxes[name] = tick(word, self._ticked)
                self._grid.addWidget(self.boxes[name], *divmod(len(self.boxes) - 1, 2))
            self.boxes[name].setChecked(name in line.value)

    def _ticked(self) -> None:
        self._change(tuple(name for name, box in self.boxes.items() if box.isChecked()), True)


class Picture(QWidget):
    """Its value is a short name, and it tells a path."""

    def __init__(self, change: Change) -> None:
        super().__init__()
        self._change, self.name = change, ShrinkingLabel()
        self.chooser = button("Choose…", self._choose)
        self.remover = button("Remove", partial(change, "", True), "quiet")
        self.setLayout(row(self.chooser, grow(self.name), self.remover, spacing=4))

    def show_line(self, line: Line) -> None:
        self.name.setText(str(line.value) or line.usual)
        self.remover.setVisible(bool(line.value))

    def _choose(self) -> None:
        settings, kinds = _settings_above(self), " ".join(f"*{suffix}" for suffix in SUFFIXES)
        if path := ask_to_open(self, "Choose a picture", settings.last_folder, f"Pictures ({kinds})"):
            settings.remember_folder(path)
            self._change(str(path), True)


def _settings_above(widget: QWidget) -> Settings:
    if isinstance(widget, Shell):
        return widget.settings
    above = widget.parentWidget()
    return _settings_above(above) if above else Settings()


Input = Text | Prose | Flag | OneOf | SomeOf | Ticks | Picture
INPUTS: dict[LineKind, Callable[[Change], Input]] = {
    "text": Text,
    "prose": Prose,
    "flag": Flag,
    "choice": OneOf,
    "menu": SomeOf,
    "ticks": Ticks,
    "colour": Colour,
    "picture": Picture,
}
