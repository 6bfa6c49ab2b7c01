"""File > Import > Scanned map: click a few hex centres and type their numbers."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from efsdesk.board import Board
from efsdesk.formats import FileError
from efsdesk.formats.importers.imported import Imported
from efsdesk.formats.importers.scan import FitError, Fitted, Mark, fit_scan, fit_under
from efsdesk.formats.pictures import inspect_picture
from efsdesk.gui.importing.dialog import ImportDialog, picture_use
from efsdesk.gui.importing.scan_view import ScanView
from efsdesk.gui.widgets import button, column, frame, label, row, scrolling

_ADVICE = (
    "Click the centre of a hex near each corner of the map, and type its printed number. Take both odd and even "
    "columns. The wheel zooms, dragging pans, and a cross can be dragged."
)


class _MarkRow:
    def __init__(self, dialog: "ScanDialog") -> None:
        self.place: QLabel = label("", "heading", wrap=False)
        self.number, self.miss = QLineEdit(placeholderText="Its number"), label("", "muted", wrap=False)
        self.miss.setMinimumWidth(84)
        self.remover = button("Remove", partial(dialog.remove, self))
        self.widget = frame(row(self.place, self.number, self.miss, self.remover))


class ScanDialog(ImportDialog):
    """With `board`, the picture goes under that map. Otherwise a map is made for it."""

    def __init__(self, parent: QWidget, path: Path, board: Board | None = None) -> None:
        """Raises `FileError`."""
        self._size = inspect_picture(path, path).size
        super().__init__(parent, f"Fit the hexes to {path.name}", path.stem, account_lines=5)
        self._path, self._board = path, board
        self._pause = QTimer(self, singleShot=True, interval=250)
        self._pause.timeout.connect(self.fit)
        self.rows: list[_MarkRow] = []
        self.account.setPlaceholderText("The grid appears when three hexes have their numbers.")
        self.use = picture_use()
        self.corners = [QLineEdit(placeholderText=text) for text in ("First hex", "Last hex")]
        extent = row(*self.corners, spacing=4)
        self.form.addRow("Picture", self.use)
        self.form.addRow("Corners", extent)
        hint = label("Without corners, the hexes fill the picture.", "muted")
        self.form.addRow("", hint)
        for widget in (self.title, self.rules, hint):
            self.form.setRowVisible(widget, board is None)
        self.form.setRowVisible(extent, board is None)
        self.view = ScanView(path, self._size)
        self._list = column()
        marks = scrolling(frame(column(self._list, None)))
        self.lay_out(self.view, label("Hex centres", "heading"), label(_ADVICE), marks)
        self.view.added.connect(self._add)
        self.view.moved.connect(self.fit)
        for corner in self.corners:
            corner.textEdited.connect(lambda _: self._pause.start())
        self.fit()

    def finished_map(self, found: Imported) -> Imported | None:
        self.fit()
        return self.found

    def remove(self, gone: _MarkRow) -> None:
        del self.view.centres[self.rows.index(gone)]
        self.rows.remove(gone)
        gone.widget.hide()
        gone.widget.deleteLater()
        self.fit()

    def fit(self) -> None:
        self._pause.stop()
        pairs = zip(self.rows, self.view.centres, strict=True)
        marks = {line: Mark(text, pixel) for line, pixel in pairs if (text := line.number.text().strip())}
        misses: dict[_MarkRow, float] = {}
        try:
            fitted = self._fitted(list(marks.values())) if len(marks) >= 3 else None
            self.report(fitted.imported if fitted else None)
            misses = dict(zip(marks, fitted.misses, strict=True)) if fitted and len(marks) > 3 else {}
        except FitError as error:
            self.report(None, str(error))
        except FileError as error:
            self.report(None, f"Check the numbers: {error.problems[0].message}.")
        for place, line in enumerate(self.rows, 1):
            line.place.setText(str(place))
            line.miss.setText(f"{misses[line]:.1f} pixels off" if line in misses else "")
        self.view.fitted = self.found.board if self.found else None
        self.view.refresh()

    def _fitted(self, marks: list[Mark]) -> Fitted:
        opacity = int(self.use.currentData())
        if self._board:
            return fit_under(self._board, self._path, self._size, marks, opacity)
        corners = [text for corner in self.corners if (text := corner.text().strip())]
        if len(corners) == 1:
            raise FitError("Give both corner hexes, or neither.")
        return fit_scan(self._path, self._size, marks, corners, opacity)

    def _add(self) -> None:
        line = _MarkRow(self)
        self.rows.append(line)
        self._list.addWidget(line.widget)
        line.widget.show()
        line.number.textEdited.connect(lambda _: self._pause.start())
        line.number.returnPressed.connect(self.fit)
        line.number.setFocus()
        self.fit()
