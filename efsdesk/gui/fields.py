"""Boxes for a choice or a number. A point and a comma both mark decimals, in any locale.

Qt's own boxes drop the mark that they do not expect, which turns 19.5 into 195.
"""

import re
from collections.abc import Mapping
from typing import TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QValidator
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QSpinBox

from efsdesk.gui.wheel import pass_wheel_on
from efsdesk.gui.widgets import set_tip

_Key = TypeVar("_Key")
_MARKS = re.compile("[,٫]")
_BEGUN = re.compile(r"[-+]?\d{0,9}(\.\d{0,9})?")


class Choice(QComboBox):
    """`options` are titles by their keys, and `currentData` is the chosen key, or None for the `blank` entry.

    It needs room for so many `letters`, or with 0 for its longest title. Letters choose an entry, and the wheel scrolls
    the form round it.
    """

    def __init__(
        self, options: Mapping[_Key, str], blank: str | None = None, *, letters: int = 8, name: str = "", tip: str = ""
    ) -> None:
        super().__init__(maxVisibleItems=24, minimumContentsLength=letters)
        if blank is not None:
            self.addItem(blank, None)
        for key, title in options.items():
            self.addItem(title, key)
        if letters:
            self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setAccessibleName(name)
        set_tip(self, tip)
        pass_wheel_on(self)

    def choose(self, key: object, otherwise: int = -1) -> None:
        """For a key that is not on offer, the entry at `otherwise`."""
        self.setCurrentIndex(next((n for n in range(self.count()) if self.itemData(n) == key), otherwise))

    def event(self, event: QEvent) -> bool:
        if is_typing(event):
            event.accept()
            return True
        return super().event(event)


def is_typing(event: QEvent) -> bool:
    """Whether a key that might be a menu's one-letter shortcut is being offered to a widget."""
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    commanding = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
    return not commanding and event.text().isprintable() and bool(event.text())


class WholeBox(QSpinBox):
    """Decimals are rounded."""

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return _state(self, text, 0), text, position

    def valueFromText(self, text: str) -> int:
        return round(float(_figures(self, text)))

    def fixup(self, text: str) -> str:
        """Qt would take out whatever groups thousands."""
        return text


class DecimalBox(QDoubleSpinBox):
    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return _state(self, text, self.decimals()), text, position

    def valueFromText(self, text: str) -> float:
        return round(float(_figures(self, text)), self.decimals())

    def fixup(self, text: str) -> str:
        """Qt would take out whatever groups thousands."""
        return text


def _figures(box: QSpinBox | QDoubleSpinBox, text: str) -> str:
    bare = text.strip().removesuffix(box.suffix().strip()).strip()
    # Some locales write a minus as its own sign, or with a mark of direction.
    return _MARKS.sub(".", bare.replace(box.locale().negativeSign(), "-"))


def _state(box: QSpinBox | QDoubleSpinBox, text: str, decimals: int) -> QValidator.State:
    figures = _figures(box, text)
    if not _BEGUN.fullmatch(figures):
        return QValidator.State.Invalid
    if figures.strip("+-.") and box.minimum() <= round(float(figures), decimals) <= box.maximum():
        return QValidator.State.Acceptable
    return QValidator.State.Intermediate
