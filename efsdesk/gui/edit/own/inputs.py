"""The widgets for the lines of a catalogue's form."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QCheckBox, QColorDialog, QGridLayout, QLineEdit, QWidget

from efsdesk.editing.own.catalogue import Line, Value
from efsdesk.formats.own.counter_pictures import SUFFIXES
from efsdesk.gui.commands import literal
from efsdesk.gui.fields import Choice
from efsdesk.gui.files.choosing import ask_to_open
from efsdesk.gui.labels import ShrinkingLabel
from efsdesk.gui.settings import Settings
from efsdesk.gui.widgets import button, column, row

Change = Callable[[Value, bool], None]
"""Told the new value, and whether the designer has finished giving it."""


def ask_for_picture(parent: QWidget, title: str) -> Path | None:
    settings: Settings = getattr(_main_window(parent), "settings", None) or Settings()
    kinds = " ".join(f"*{suffix}" for suffix in SUFFIXES)
    if path := ask_to_open(parent, title, settings.last_folder, f"Pictures ({kinds})"):
        settings.remember_folder(path)
    return path


def _main_window(widget: QWidget) -> QWidget:
    above = widget.parentWidget()
    return _main_window(above) if above else widget


class Input(QWidget):
    def show_line(self, line: Line) -> None:
        raise NotImplementedError


class Text(Input):
    def __init__(self, change: Change) -> None:
        super().__init__()
        self._change, self.box = change, QLineEdit()
        self.box.textEdited.connect(lambda: change(self.box.text().strip(), False))
        self.box.editingFinished.connect(self.finish)
        self._row = row(self.box, spacing=4)
        self.setLayout(self._row)
        self.setFocusProxy(self.box)

    def show_line(self, line: Line) -> None:
        self.box.setPlaceholderText(line.usual)
        if not self.box.isModified() and self.box.text() != line.value:
            self.box.setText(str(line.value))

    def finish(self) -> None:
        if self.box.isModified():
            self.box.setModified(False)
            self._change(self.box.text().strip(), True)


class Colour(Text):
    def __init__(self, change: Change) -> None:
        super().__init__(change)
        self._shown = QColor()
        self.chooser = button("Choose…", self._choose)
        self._row.addWidget(self.chooser)

    def show_line(self, line: Line) -> None:
        super().show_line(line)
        self.box.setPlaceholderText(line.usual or "Its usual one")
        self._shown, patch = QColor(str(line.value) or line.usual), QPixmap(self.chooser.iconSize())
        patch.fill(self._shown)
        self.chooser.setIcon(QIcon(patch) if self._shown.isValid() else QIcon())

    def _choose(self) -> None:
        self.finish()
        dialog = QColorDialog(self._shown if self._shown.isValid() else QColor("tan"), self)
        dialog.colorSelected.connect(lambda colour: self._change(colour.name(), True))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()


class OneOf(Input):
    def __init__(self, change: Change) -> None:
        super().__init__()
        self.box = Choice({})
        self.box.activated.connect(lambda: change(self.box.currentData(), True))
        self.setLayout(column(self.box))

    def show_line(self, line: Line) -> None:
        self.box.clear()
        for name, word in {**({"": line.usual} if line.usual else {}), **line.options}.items():
            self.box.addItem(word, name)
        self.box.choose(line.value)


class Ticks(Input):
    def __init__(self, change: Change) -> None:
        super().__init__()
        self._change, self._grid = change, QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(2)
        self.boxes: dict[str, QCheckBox] = {}

    def show_line(self, line: Line) -> None:
        for name, word in line.options.items():
            if name not in self.boxes:
                box = QCheckBox(literal(word))
                box.clicked.connect(self._ticked)
                self._grid.addWidget(box, *divmod(len(self.boxes), 2))
                self.boxes[name] = box
            with QSignalBlocker(self.boxes[name]):
                self.boxes[name].setChecked(name in line.value)

    def _ticked(self) -> None:
        self._change(tuple(name for name, box in self.boxes.items() if box.isChecked()), True)


class Picture(Input):
    """Its value is a short name, and it tells a path."""

    def __init__(self, change: Change) -> None:
        super().__init__()
        self._change, self.name = change, ShrinkingLabel()
        self.chooser, self.remover = (
            button("Choose…", self._choose),
            button("Remove", lambda: change("", True), "quiet"),
        )
        layout = row(self.chooser, self.name, self.remover, spacing=4)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_line(self, line: Line) -> None:
        self.name.setText(str(line.value) or line.usual)
        self.remover.setVisible(bool(line.value))

    def _choose(self) -> None:
        if path := ask_for_picture(self, "Choose a picture"):
            self._change(str(path), True)


INPUTS: dict[str, Callable[[Change], Input]] = {
    "text": Text,
    "colour": Colour,
    "choice": OneOf,
    "ticks": Ticks,
    "picture": Picture,
}
