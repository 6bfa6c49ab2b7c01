"""Boxes for a choice, a tick, a text or a number. A point and a comma both mark decimals, in any locale.

Qt's own boxes drop the mark that they do not expect, which turns 19.5 into 195.
"""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, SignalInstance
from PySide6.QtGui import QKeyEvent, QValidator
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QLineEdit, QSpinBox, QWidget

from efsdesk.gui.commands import literal
from efsdesk.gui.wheel import pass_wheel_on
from efsdesk.gui.widgets import set_tip

_Key = TypeVar("_Key")
Changed = Callable[[], object] | None
_MARKS = re.compile("[,٫]")
_BEGUN = re.compile(r"[-+]?\d{0,9}(\.\d{0,9})?")


class Choice(QComboBox):
    """`options` are titles by their keys, and `currentData` is the chosen key, or None for the `blank` entry.

    It needs room for so many `letters`, or with 0 for its longest title. Letters choose an entry, and the wheel scrolls
    the form round it. `changed` follows the user's choice.
    """

    def __init__(
        self,
        options: Mapping[_Key, str],
        blank: str | None = None,
        changed: Changed = None,
        *,
        letters: int = 8,
        name: str = "",
        tip: str = "",
    ) -> None:
        super().__init__(maxVisibleItems=24, minimumContentsLength=letters)
        self.fill(options, blank)
        if letters:
            self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        _set_up(self, self.activated, changed, name, tip)
        pass_wheel_on(self)

    def fill(self, options: Mapping[_Key, str], blank: str | None = None) -> None:
        self.clear()
        if blank is not None:
            self.addItem(blank, None)
        for key, title in options.items():
            self.addItem(title, key)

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


def tick(text: str, changed: Changed = None, *, on: bool = False, tip: str = "") -> QCheckBox:
    made = QCheckBox(literal(text))
    made.setChecked(on)
    _set_up(made, made.clicked, changed, "", tip)
    return made


def text_box(hint: str = "", changed: Changed = None, *, text: str = "", name: str = "", tip: str = "") -> QLineEdit:
    """`hint` shows while it is empty. `changed` follows each letter, and `setText` too."""
    made = QLineEdit(text, placeholderText=hint, cursorPosition=0)
    _set_up(made, made.textChanged, changed, name, tip)
    return made


def number(
    value: int,
    low: int,
    high: int,
    changed: Changed = None,
    suffix: str = "",
    *,
    prefix: str = "",
    lowest: str = "",
    name: str = "",
    tip: str = "",
) -> "WholeBox":
    """`lowest` is shown in the place of `low`."""
    made = WholeBox(minimum=low, maximum=high, prefix=prefix, suffix=suffix)
    made.setSpecialValueText(lowest)
    made.setValue(value)
    _set_up(made, made.valueChanged, changed, name, tip)
    return made


def _set_up(field: QWidget, signal: SignalInstance, changed: Changed, name: str, tip: str) -> None:
    field.setAccessibleName(name)
    set_tip(field, tip)
    if changed:
        signal.connect(lambda: changed())


class WholeBox(QSpinBox):
    """Decimals are rounded."""

    def show_value(self, value: int) -> None:
        """Nobody is told of it."""
        with QSignalBlocker(self):
            self.setValue(value)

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
