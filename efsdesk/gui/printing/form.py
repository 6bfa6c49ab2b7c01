"""The dialog's settings. Only those that bear on the chosen kind of page are shown."""

from PySide6.QtCore import QRectF, Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from efsdesk.gui.fields import DecimalBox, WholeBox, tick
from efsdesk.gui.printing import available
from efsdesk.gui.printing.fields import SizeField, beside, in_pairs, menu
from efsdesk.gui.printing.memory import Choices, with_preset
from efsdesk.gui.printing.region import RegionPicker
from efsdesk.gui.widgets import labelled
from efsdesk.paint.output.options import (
    FORMATS,
    IN_PIXELS,
    LEAST_DPI,
    MARGINS,
    MM_PER_INCH,
    MOST_DPI,
    PAPERS,
    PRESETS,
    Options,
)
from efsdesk.paint.pages.poster import MOST_OVERLAP
from efsdesk.paint.pens import sides
from efsdesk.paint.subject import SECRETS, Subject
from efsdesk.paint.theme import theme_titles

_WITH_A_PAST = ("situation", "report")


class Form(QWidget):
    changed = Signal()

    def __init__(self, subject: Subject, choices: Choices, view: QRectF | None, printing: bool) -> None:
        super().__init__()
        self._subject, self._view, self._printing = subject, view, printing
        self._filling = False
        self._make_fields()
        self._lay_out()
        self._fill(choices if self.preset.findData(choices.preset) >= 0 else with_preset(choices, "situation"))
        self.preset.currentIndexChanged.connect(self._take_preset)
        signals = [
            *(box.currentIndexChanged for box in self.findChildren(QComboBox) if box is not self.preset),
            *(box.toggled for box in self.ticks.values()),
            *(box.valueChanged for box in (self.overlap, self.dpi)),
            self.secrets.toggled,
            self.scale.changed,
            self.title.textChanged,
            self.picker.changed,
        ]
        for signal in signals:
            signal.connect(self._edited)

    def _make_fields(self) -> None:
        subject, words = self._subject, self._subject.vocabulary
        self.preset = menu(available.presets(subject))
        self.area = menu(available.areas(subject, self._view is not None))
        self.picker = RegionPicker(subject, self._view)
        self.moment = menu(available.moments(subject))
        self.since = menu(available.starts(subject))
        self.since.setCurrentIndex(min(1, self.since.count() - 1))
        self.since.setToolTip("Earlier fronts are dashed, and an arrow shows each formation's advance")
        self.ticks = {key: tick(title) for key, title in available.ticks(subject).items()}
        self.side = menu({"": "Every side", **words.sides})
        self.stacks = menu(available.stacks(subject))
        self.scale = SizeField(subject.gauge.share)
        self.scale.setToolTip("Tokens are smaller in a small area" if words.areas else "From flat side to flat side")
        self.overlap = DecimalBox(suffix=" mm", decimals=1, maximum=MOST_OVERLAP)
        self.counter_size = menu({"0.5": "1/2 inch", "0.625": "5/8 inch"})
        self.secrets = tick("Secret units and untried values")
        papers = {key: key.capitalize() for key in PAPERS}
        self.paper = menu(papers if self._printing else papers | {"fit": "As large as the map"})
        self.orientation = menu({"auto": "Best fit", "portrait": "Portrait", "landscape": "Landscape"})
        self.theme = menu(theme_titles())
        self.title = QLineEdit(placeholderText=subject.title)
        self.format = menu({kind: kind.upper() for kind in FORMATS})
        self.dpi = WholeBox(suffix=" dpi", minimum=LEAST_DPI, maximum=MOST_DPI, singleStep=50)
        for box in (self.overlap, self.dpi):
            box.setKeyboardTracking(False)

    def _lay_out(self) -> None:
        self._layers = in_pairs([box for key, box in self.ticks.items() if key not in MARGINS])
        self._margins = in_pairs([box for key, box in self.ticks.items() if key in MARGINS])
        self._file = beside(self.format, self.dpi)
        fields: dict[str, QWidget] = {
            "&Make": self.preset,
            "&Area": self.area,
            "": self.picker,
            "&When": self.moment,
            "A&dvance since": self.since,
            "&Layers": self._layers,
            "Overlays &of": self.side,
            "&Stacks": self.stacks,
            "To&ken size" if self._subject.vocabulary.areas else "&Hex size": self.scale,
            "Counter si&ze": self.counter_size,
            "Also show": self.secrets,
            "Pape&r": beside(self.paper, self.orientation),
            "O&verlap": self.overlap,
            "&Ink": self.theme,
            "E&xtras": self._margins,
            "&Title": self.title,
            "&Format": self._file,
        }
        self._rows = labelled(fields)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.setLayout(self._rows)

    def choices(self) -> Choices:
        area, ticked = self.area.currentData(), frozenset(k for k, box in self.ticks.items() if box.isChecked())
        region = self._view if area == "view" else self.picker.region
        preset = PRESETS[self.preset.currentData()][1]
        if self.secrets.isChecked():
            ticked |= {SECRETS}
        options = Options(
            content=preset.content,
            atlas=preset.atlas,
            area="region" if area == "view" else area,
            region=sides(region) if region else None,
            # Layers that this map lacks stay as they were, for the next map that has them.
            show=ticked | self._unoffered,
            side=self.side.currentData(),
            stacks=self.stacks.currentData(),
            since=self._since(),
            theme=self.theme.currentData(),
            title=self.title.text().strip(),
            paper=self.paper.currentData(),
            orientation=self.orientation.currentData(),
            hex_size=self.scale.hex_size,
            overlap=self.overlap.value(),
            counter_size=float(self.counter_size.currentData()) * MM_PER_INCH,
            dpi=self.dpi.value(),
        )
        return Choices(
            preset=self.preset.currentData(),
            options=options,
            on_view=area == "view",
            format=self.format.currentData(),
            inches=self.scale.inches,
        )

    def _since(self) -> int | None:
        """Only on a situation map, and no later than the moment that is shown."""
        if not self.since.currentData() or self.preset.currentData() not in _WITH_A_PAST:
            return None
        return min(int(self.since.currentData()), self._subject.turn_at(self.moments()[-1]))

    def moments(self) -> tuple[int | None, ...]:
        chosen = self.moment.currentData()
        if chosen == available.EVERY_TURN:
            return tuple(moment.done for moment in self._subject.turns())
        return (None if chosen == available.NOW else int(chosen),)

    def _fill(self, choices: Choices) -> None:
        self._filling, options = True, choices.options
        values = {
            self.preset: choices.preset,
            self.area: "view" if choices.on_view else options.area,
            self.side: options.side,
            self.stacks: options.stacks,
            self.counter_size: f"{options.counter_size / MM_PER_INCH:.3g}",
            self.paper: options.paper,
            self.orientation: options.orientation,
            self.theme: options.theme,
            self.format: choices.format,
        }
        for field, value in values.items():
            field.choose(value, otherwise=0)
        for key, box in self.ticks.items():
            box.setChecked(key in options.show)
        # Secrets are asked for each time.
        self._unoffered = options.show - self.ticks.keys() - {SECRETS}
        self.scale.fill(options.hex_size, choices.inches)
        self.overlap.setValue(options.overlap)
        self.dpi.setValue(options.dpi)
        self._filling = False
        self._edited()

    def _take_preset(self) -> None:
        if not self._filling:
            self._fill(with_preset(self.choices(), self.preset.currentData()))

    def _edited(self) -> None:
        if self._filling:
            return
        options, words = self.choices().options, self._subject.vocabulary
        is_map, placed = options.content == "map", options.content in ("map", "set-up-card")
        report, kit = options.content in ("after-action", "animation"), options.content == "kit"
        shown: dict[QWidget, bool] = {
            self.area: placed or report or kit,
            self.picker: (placed or report or kit) and self.area.currentData() == "region",
            self.moment: placed and self.moment.count() > 1,
            self.since: self.preset.currentData() in _WITH_A_PAST and self.since.count() > 1,
            self._layers: is_map or report,
            self.side: is_map and self._subject.has_units and not options.show.isdisjoint(words.overlays),
            self.stacks: is_map and self._subject.has_units and "counters" in options.show,
            self.scale: is_map or kit,
            self.counter_size: options.content in ("counters", "markers", "kit"),
            self.secrets: options.content == "counters" and self._subject.has_secrets,
            self.overlap: (kit or (is_map and bool(options.hex_size))) and options.paper != "fit",
            self._margins: is_map,
            self._file: not self._printing,
        }
        for field, visible in shown.items():
            self._rows.setRowVisible(field, visible)
        if "strengths" in self.ticks:
            self.ticks["strengths"].setEnabled(not report)
        self.orientation.setEnabled(options.paper != "fit")
        self.dpi.setEnabled(self.format.currentData() in IN_PIXELS)
        self.changed.emit()
