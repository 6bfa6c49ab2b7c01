"""A new map from layers of real geography: the settings, and the import that runs behind a progress bar."""

import os
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QLineEdit, QProgressBar, QWidget

from efsdesk.board import Board
from efsdesk.editing.geo.options import Box, GeoError, GeoOptions
from efsdesk.formats import FileError
from efsdesk.formats.progress import CancelledError
from efsdesk.gui.fields import DecimalBox, number, text_box, tick
from efsdesk.gui.files.choosing import ask_to_open
from efsdesk.gui.timers import Background, repeating
from efsdesk.gui.widgets import button, column, complaint, label, labelled, row

_POLL = 60


class Geography(QWidget):
    """`board` is the map for the settings as they stand, once it has been made. `made` follows any change of it."""

    made = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.board: Board | None = None
        self._job, self._poll = Background(self, _POLL), repeating(self, self._show_progress, _POLL)
        self._progress, self._wanted = (0.0, ""), False
        self.folder = text_box("GeoJSON files or shapefiles", self._outdated)
        self.box = text_box("29.1, 53.6, 31.5, 54.9", self._outdated, tip="West, south, east and north, in degrees")
        self.box.returnPressed.connect(self.start_or_stop)
        tip = "Rivers to draw as major ones, whatever their rank in the data"
        self.major = text_box("Dnieper, Don", self._outdated, tip=tip)
        self.km = DecimalBox(minimum=0.1, maximum=500, decimals=2, value=8, suffix=" km")
        self.km.valueChanged.connect(self._outdated)
        self.woods = number(55, 1, 100, self._outdated, "% trees")
        self.spacing = number(3, 1, 20, self._outdated, " hexes")
        self.reservoirs = tick("Keep reservoirs", self._outdated, on=True)
        self.borders = tick("Draw national borders", self._outdated, on=True)
        tip = "A file with the outline of each country, if the folder has none or has another year's"
        self.countries = text_box("Those in the folder", self._outdated, tip=tip)
        self.borders.toggled.connect(self.countries.setEnabled)
        form = labelled(
            {
                "Layers in": row(self.folder, button("…", self._browse), spacing=4),
                "Box W,S,E,N": self.box,
                "A hex is": self.km,
                "Major rivers": self.major,
                "Woods from": self.woods,
                "Towns apart": self.spacing,
                "Countries": row(self.countries, button("…", self._browse_countries), spacing=4),
                "": column(self.borders, self.reservoirs),
            }
        )
        self.go = button("Make the map", self.start_or_stop)
        self.bar, self.step, self.error = QProgressBar(textVisible=False), label("", "muted"), complaint()
        self.setLayout(column(form, self.go, self.bar, self.step, self.error, None, margin=6))
        self.bar.hide()

    def start_or_stop(self) -> None:
        if self._job.busy:
            self._wanted = False
            return
        # Imported here because shapely and pyproj are slow to load.
        from efsdesk.editing.geo.importer import import_geography

        try:
            options = self._options()
        except GeoError as error:
            self.error.setText(str(error))
            return
        self._progress, self._wanted = (0.0, "Starting"), True
        warnings: list[str] = []
        self._job.start(partial(import_geography, options, self._report, warnings), partial(self._ended, warnings))
        self.error.clear()
        self.go.setText("Stop")
        self.bar.show()
        self._poll.start()

    def stop(self) -> None:
        self._wanted = False

    def _options(self) -> GeoOptions:

        if not self.folder.text().strip():
            raise GeoError("Choose the folder that holds the layers.")
        layers: dict[str, list[Path]] = {}
        if not self.borders.isChecked():
            layers = {"countries": [], "borders": []}
        elif self.countries.text().strip():
            layers = {"countries": [_typed_path(self.countries)], "borders": []}
        options = GeoOptions(
            layers=layers,
            box=Box.parse(self.box.text()),
            km_per_hex=self.km.value(),
            folder=_typed_path(self.folder),
            major_rivers=[name.strip() for name in self.major.text().split(",") if name.strip()],
            woods_cover=self.woods.value() / 100,
            town_spacing=self.spacing.value(),
            reservoirs=self.reservoirs.isChecked(),
        )
        options.check()
        return options

    def _report(self, share: float, step: str) -> None:
        self._progress = share, step
        if not self._wanted:
            raise CancelledError

    def _show_progress(self) -> None:
        self.bar.setValue(round(self._progress[0] * 100))
        self.step.setText(self._progress[1])

    def _ended(self, warnings: list[str], job: Future[Board]) -> None:

        self._poll.stop()
        self.bar.hide()
        self.step.clear()
        self.go.setText("Make the map")
        try:
            self.board = job.result() if self._wanted else None
            self.step.setText("\n".join(warnings))
        except CancelledError:
            return
        except (GeoError, FileError) as error:
            self.error.setText(str(error))
        self.made.emit()

    def _outdated(self) -> None:
        self._wanted = False
        if self.board:
            self.board = None
            self.made.emit()

    def _browse(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "The folder of layers", self.folder.text()):
            self.folder.setText(folder)

    def _browse_countries(self) -> None:
        endings = "Layers (*.geojson *.json *.zip *.shp)"
        if file := ask_to_open(self, "The outlines of countries", _typed_path(self.folder), endings):
            self.countries.setText(str(file))


def _typed_path(line: QLineEdit) -> Path:
    return Path(os.path.expanduser(line.text().strip()))  # noqa: PTH111
