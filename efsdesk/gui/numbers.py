"""Boxes for numbers. A point and a comma both mark decimals, in any locale.

Qt's own boxes drop the mark that they do not expect, which turns 19.5 into 195.
"""

import re

from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QDoubleSpinBox, QSpinBox, QWidget

from efsdesk.gui.widgets import column, label

_MARKS = re.compile("[,٫]")
_BEGUN = re.compile(r"[-+]?\d{0,9}(\.\d{0,9})?")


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


class NumberQuestion(QDialog):
    def __init__(self, parent: QWidget, title: str, question: str, value: int) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.number = WholeBox(minimum=-99999, maximum=99999, value=value)
        self.number.selectAll()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(label(question), self.number, buttons, margin=12))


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
