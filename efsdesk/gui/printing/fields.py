"""The kinds of field that the form is made of."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from efsdesk.gui.fields import Choice, DecimalBox
from efsdesk.gui.widgets import column, frame, grid, row
from efsdesk.paint.output.options import MM_PER_INCH
from efsdesk.paint.pages.maps import LARGEST_HEX, USUAL_HEX


class SizeField(QWidget):
    """A hex size, or none for a map that is fitted to its paper. It is shown as the size of `share` of a hex."""

    changed = Signal()

    def __init__(self, share: float) -> None:
        super().__init__()
        self._share = self._per_hex = share
        self.sizing, self.unit = menu({"fit": "Automatic", "true": "Exactly"}), menu({"mm": "mm", "in": "inch"})
        self.number = DecimalBox()
        self.number.setKeyboardTracking(False)
        self.setLayout(row(self.sizing, self.number, self.unit, spacing=6))
        self.setFocusProxy(self.sizing)
        self.sizing.currentIndexChanged.connect(lambda: self._show(self._millimetres()))
        self.unit.currentIndexChanged.connect(lambda: self._show(self._millimetres()))
        self.number.valueChanged.connect(self.changed)

    @property
    def hex_size(self) -> float | None:
        return self._millimetres() if self.sizing.currentData() == "true" else None

    @property
    def inches(self) -> bool:
        return bool(self.unit.currentData() == "in")

    def fill(self, hex_size: float | None, inches: bool) -> None:
        self.sizing.choose("true" if hex_size else "fit")
        self.unit.choose("in" if inches else "mm")
        self._show(hex_size or USUAL_HEX)

    def _millimetres(self) -> float:
        return self.number.value() / self._per_hex

    def _show(self, millimetres: float) -> None:
        self._per_hex = self._share / (MM_PER_INCH if self.inches else 1)
        self.number.setDecimals(3 if self.inches else 1)
        self.number.setRange(self._per_hex, LARGEST_HEX * self._per_hex)
        self.number.setSingleStep(0.125 if self.inches else 1)
        self.number.setValue(millimetres * self._per_hex)
        for field in (self.number, self.unit):
            field.setEnabled(self.hex_size is not None)
        self.changed.emit()


def menu(titles: Mapping[str, str]) -> Choice:
    return Choice(titles, letters=min(12, max(map(len, titles.values()))))


def beside(*fields: QWidget) -> QWidget:
    holder = frame(row(*fields, spacing=6))
    holder.setFocusProxy(fields[0])
    return holder


def in_pairs(boxes: Sequence[QCheckBox]) -> QWidget:
    holder = frame(column(grid(boxes, 2, 2), margin=(0, 5, 0, 4)))
    holder.setFocusProxy(boxes[0])
    return holder
