"""The dialog's settings. Only those that bear on the chosen kind of page are shown."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from efsdesk.gui.commands import literal
from efsdesk.gui.printing.memory import Choices
from efsdesk.gui.printing.region import RegionPicker
from efsdesk.gui.widgets import row
from efsdesk.paint.options import (
    FORMATS,
    FURNITURE,
    LEAST_DPI,
    MAP_LAYERS,
    MM_PER_INCH,
    MOST_DPI,
    PAPERS,
    PRESETS,
    Options,
)
from efsdesk.paint.pages.layout import LARGEST_HEX
from efsdesk.paint.pages.poster import MOST_OVERLAP
from efsdesk.paint.pens import sides
from efsdesk.paint.subject import Subject, phase_title

_NOW, _EVERY_TURN = "now", "every-turn"


class Form(QWidget):
    changed = Signal()

    def __init__(self, subject: Subject, choices: Choices, view: QRectF | None, printing: bool) -> None:
        super().__init__()
        self._subject, self._view, self._printing = subject, view, printing
        self._filling = False
        self._inches = False
        self._make_fields()
        self._lay_out()
        self._fill(choices)
        self.preset.currentIndexChanged.connect(self._take_preset)
        self.unit.currentIndexChanged.connect(self._change_unit)
        signals = [
            *(box.currentIndexChanged for box in self.findChildren(QComboBox) if box is not self.preset),
            *(box.toggled for box in self.ticks.values()),
            *(box.valueChanged for box in (self.hex_size, self.overlap, self.dpi)),
            self.title.textChanged,
            self.picker.changed,
        ]
        for signal in signals:
            signal.connect(self._edited)

    def _make_fields(self) -> None:
        subject, words = self._subject, self._subject.vocabulary
        unit_presets = () if subject.has_units else ("set-up-card", "counters", "after-action")
        self.preset = _menu({key: title for key, (title, _) in PRESETS.items() if key not in unit_presets})
        areas = {"map": "Whole map", "view": "Current view", "region": "Dragged region", "front": "Front line"}
        absent = {"view": self._view is None, "front": not subject.has_units}
        self.area = _menu({key: title for key, title in areas.items() if not absent.get(key)})
        self.picker = RegionPicker(subject, self._view)
        self.moment = _menu(self._moments())
        layers = {**MAP_LAYERS, **words.overlays}
        if not subject.has_units:
            layers = {key: layers[key] for key in ("numbers", "names")}
        self.ticks = {key: QCheckBox(literal(title)) for key, title in (layers | FURNITURE).items()}
        self.side = _menu({"": "Every side", **words.sides})
        self.stacks = _menu(
            {"fan": "Fanned out beside the hex", "roster": "Listed in a roster", "top": "Top counter only"}
        )
        self.sizing = _menu({"fit": "Automatic", "true": "Exactly"})
        self.hex_size, self.unit = QDoubleSpinBox(), _menu({"mm": "mm", "in": "inch"})
        self.hex_size.setRange(1, LARGEST_HEX)
        self.hex_size.setToolTip("The length of 100 map units" if words.areas else "From flat side to flat side")
        if words.areas:
            self.stacks.setItemText(0, "Side by side on the map")
            for key in ("numbers", "scale"):
                self.ticks[key].setEnabled(False)
        self.overlap = QDoubleSpinBox(suffix=" mm", decimals=0, maximum=MOST_OVERLAP)
        self.counter_size = _menu({"0.5": "1/2 inch", "0.625": "5/8 inch"})
        papers = {key: key.capitalize() for key in PAPERS}
        self.paper = _menu(papers if self._printing else papers | {"fit": "As large as the map"})
        self.orientation = _menu({"auto": "Best fit", "portrait": "Portrait", "landscape": "Landscape"})
        self.theme = _menu({"paper": "Colour", "grey": "Ink-saving grey"})
        self.title = QLineEdit(placeholderText=subject.title)
        self.format = _menu({kind: kind.upper() for kind in FORMATS})
        self.dpi = QSpinBox(suffix=" dpi", minimum=LEAST_DPI, maximum=MOST_DPI, singleStep=50)
        for box in (self.hex_size, self.overlap, self.dpi):
            box.setKeyboardTracking(False)

    def _moments(self) -> dict[str, str]:
        played = self._subject.phases() if self._subject.is_game else []
        if not played or not played[-1].done:
            return {_NOW: "Now"}
        earlier = {str(m.done): f"Turn {m.turn}, {phase_title(m.phase)}" for m in reversed(played[:-1])}
        return {_NOW: "Now", _EVERY_TURN: "Every turn, in one batch", **earlier, "0": "The start"}

    def _lay_out(self) -> None:
        self._rows = rows = QFormLayout(self)
        rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._layers = _grid(box for key, box in self.ticks.items() if key not in FURNITURE)
        self._furniture = _grid(self.ticks[key] for key in FURNITURE)
        self._size = _beside(self.sizing, self.hex_size, self.unit)
        self._file = _beside(self.format, self.dpi)
        fields: dict[str, QWidget] = {
            "&Make": self.preset,
            "&Area": self.area,
            "": self.picker,
            "&When": self.moment,
            "&Layers": self._layers,
            "Overlays &of": self.side,
            "&Stacks": self.stacks,
            "S&cale" if self._subject.vocabulary.areas else "&Hex size": self._size,
            "Counter si&ze": self.counter_size,
            "Pape&r": _beside(self.paper, self.orientation),
            "O&verlap": self.overlap,
            "&Ink": self.theme,
            "Mar&gins": self._furniture,
            "&Title": self.title,
            "&Format": self._file,
        }
        for name, field in fields.items():
            rows.addRow(name, field)

    def choices(self) -> Choices:
        area, ticked = self.area.currentData(), frozenset(k for k, box in self.ticks.items() if box.isChecked())
        region = self._view if area == "view" else self.picker.region
        exact = self.sizing.currentData() == "true"
        options = Options(
            content=PRESETS[self.preset.currentData()][1].content,
            area="region" if area == "view" else area,
            region=sides(region) if region else None,
            # Layers that this map lacks stay as they were, for the next map that has them.
            show=ticked | self._unoffered,
            side=self.side.currentData(),
            stacks=self.stacks.currentData(),
            theme=self.theme.currentData(),
            title=self.title.text().strip(),
            paper=self.paper.currentData(),
            orientation=self.orientation.currentData(),
            hex_size=self.hex_size.value() * (MM_PER_INCH if self._inches else 1) if exact else None,
            overlap=self.overlap.value(),
            counter_size=float(self.counter_size.currentData()) * MM_PER_INCH,
            dpi=self.dpi.value(),
        )
        return Choices(
            preset=self.preset.currentData(),
            options=options,
            on_view=area == "view",
            format=self.format.currentData(),
            inches=self._inches,
        )

    def moments(self) -> tuple[int | None, ...]:
        chosen = self.moment.currentData()
        if chosen == _EVERY_TURN:
            return tuple(moment.done for moment in self._subject.turns())
        return (None if chosen == _NOW else int(chosen),)

    def _fill(self, choices: Choices) -> None:
        self._filling, options = True, choices.options
        values = {
            self.preset: choices.preset,
            self.area: "view" if choices.on_view else options.area,
            self.side: options.side,
            self.stacks: options.stacks,
            self.sizing: "true" if options.hex_size else "fit",
            self.unit: "in" if choices.inches else "mm",
            self.counter_size: f"{options.counter_size / MM_PER_INCH:.3g}",
            self.paper: options.paper,
            self.orientation: options.orientation,
            self.theme: options.theme,
            self.format: choices.format,
        }
        for menu, value in values.items():
            menu.setCurrentIndex(max(0, menu.findData(value)))
        for key, box in self.ticks.items():
            box.setChecked(key in options.show)
        self._unoffered = options.show - self.ticks.keys()
        self._show_size(options.hex_size or 16, choices.inches)
        self.overlap.setValue(options.overlap)
        self.dpi.setValue(options.dpi)
        self._filling = False
        self._edited()

    def _take_preset(self) -> None:
        if self._filling:
            return
        old = self.choices()
        options = PRESETS[old.preset][1]
        if options.paper != "fit" and old.options.paper != "fit":
            options = replace(options, paper=old.options.paper)
        self._fill(replace(old, options=options, on_view=False, format="png" if options.paper == "fit" else "pdf"))

    def _change_unit(self) -> None:
        size = self.hex_size.value() * (MM_PER_INCH if self._inches else 1)
        self._show_size(size, self.unit.currentData() == "in")

    def _show_size(self, millimetres: float, inches: bool) -> None:
        self._inches, unit = inches, MM_PER_INCH if inches else 1
        self.hex_size.setDecimals(3 if inches else 1)
        self.hex_size.setRange(1 / unit, LARGEST_HEX / unit)
        self.hex_size.setSingleStep(0.125 if inches else 1)
        self.hex_size.setValue(millimetres / unit)

    def _edited(self) -> None:
        if self._filling:
            return
        options, words = self.choices().options, self._subject.vocabulary
        is_map, placed = options.content == "map", options.content in ("map", "set-up-card")
        report = options.content == "after-action"
        shown: dict[QWidget, bool] = {
            self.area: placed or report,
            self.picker: (placed or report) and self.area.currentData() == "region",
            self.moment: placed and self.moment.count() > 1,
            self._layers: is_map or report,
            self.side: is_map and self._subject.has_units and not options.show.isdisjoint(words.overlays),
            self.stacks: is_map and self._subject.has_units and "counters" in options.show,
            self._size: is_map,
            self.counter_size: not (placed or report),
            self.overlap: is_map and bool(options.hex_size) and options.paper != "fit",
            self._furniture: is_map,
            self._file: not self._printing,
        }
        for field, visible in shown.items():
            self._rows.setRowVisible(field, visible)
        self.hex_size.setEnabled(bool(options.hex_size))
        self.unit.setEnabled(bool(options.hex_size))
        self.orientation.setEnabled(options.paper != "fit")
        self.dpi.setEnabled(self.format.currentData() == "png")
        self.changed.emit()


def _menu(items: Mapping[str, str]) -> QComboBox:
    menu = QComboBox()
    menu.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    menu.setMinimumContentsLength(min(12, max(map(len, items.values()))))
    for key, title in items.items():
        menu.addItem(title, key)
    return menu


def _beside(*fields: QWidget) -> QWidget:
    holder = QWidget()
    holder.setLayout(row(*fields, spacing=6))
    holder.setFocusProxy(fields[0])
    return holder


def _grid(boxes: Iterable[QCheckBox]) -> QWidget:
    holder = QWidget()
    grid = QGridLayout(holder)
    grid.setContentsMargins(0, 0, 0, 4)
    grid.setVerticalSpacing(2)
    for index, box in enumerate(boxes):
        grid.addWidget(box, *divmod(index, 2))
        if not index:
            holder.setFocusProxy(box)
    return holder
