"""File > Import > Scanned map: click a few hex centres and type their numbers."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from efsdesk.editing.design import Design, EditError
from efsdesk.editing.sheets import Join, next_sheet_name, scanned_sheet
from efsdesk.formats import FileError
from efsdesk.formats.importers.imported import Imported
from efsdesk.formats.importers.scan import FitError, Fitted, Mark, fit_scan, fit_under
from efsdesk.formats.pictures.checks import inspect_picture
from efsdesk.gui.fields import Choice, text_box
from efsdesk.gui.importing.dialog import PICTURE_USES, ImportDialog
from efsdesk.gui.importing.scan_view import ScanView
from efsdesk.gui.timers import one_shot
from efsdesk.gui.widgets import button, column, frame, label, row, scrolling

_ADVICE = (
    "Click the centre of a hex near each corner of the map, and type its printed number. Take both odd and even "
    "columns. The wheel zooms, dragging pans, and a cross can be dragged."
)
_WHERE = {"on": "is", "right": "is right of", "below": "is below", "left": "is left of", "above": "is above"}
# No sheet's name has a slash.
_NEW_SHEET = "/new"


class _MarkRow:
    def __init__(self, dialog: "ScanDialog") -> None:
        self.place, self.miss = label("", "heading", wrap=False), label("", "muted", wrap=False)
        self.number = text_box("Its number", dialog.pause.start)
        self.number.returnPressed.connect(dialog.fit)
        self.miss.setMinimumWidth(84)
        self.remover = button("Remove", partial(dialog.remove, self))
        self.widget = frame(row(self.place, self.number, self.miss, self.remover))


class ScanDialog(ImportDialog):
    """With `design`, the picture goes under its map or joins it as a sheet. Otherwise a map is made for it."""

    def __init__(self, parent: QWidget, path: Path, design: Design | None = None) -> None:
        """Raises `FileError`."""
        self._size = inspect_picture(path, path).size
        super().__init__(parent, f"Fit the hexes to {path.name}", path.stem, account_lines=5)
        self._path, self._design, self._result = path, design, design
        self.pause = one_shot(self, self.fit, 250)
        self.rows: list[_MarkRow] = []
        self.account.setPlaceholderText("The grid appears when three hexes have their numbers.")
        self.use = Choice(PICTURE_USES)
        self.corners = [text_box(text, self.pause.start) for text in ("First hex", "Last hex")]
        extent = row(*self.corners, spacing=4)
        self.form.addRow("Picture", self.use)
        self.form.addRow("Corners", extent)
        hint = label("Without corners, the hexes fill the picture.", "muted")
        self.form.addRow("", hint)
        self._for_new_hexes = (extent, hint)
        self._add_sheet_rows(design)
        self.view = ScanView(path, self._size)
        self._list = column()
        marks = scrolling(frame(column(self._list, None)))
        self.lay_out(self.view, label("Hex centres", "heading"), label(_ADVICE), marks)
        self.view.added.connect(self._add)
        self.view.moved.connect(self.fit)
        self.fit()

    def _add_sheet_rows(self, design: Design | None) -> None:
        sheets = {sheet.name: f"Sheet {sheet.name}" for sheet in design.grid.sheets} if design else {}
        covers = {"": "The whole map", **sheets, _NEW_SHEET: "A new sheet, joined to the map"}
        self.covers, self.where = Choice(covers, None, self.fit), Choice(_WHERE, None, self.fit)
        self.sheet_name = text_box("", self.pause.start, text=next_sheet_name(design.grid) if design else "")
        self.own_hex, self.map_hex = text_box("Its hex", self.pause.start), text_box("Map's hex", self.pause.start)
        self.where.choose("right")
        joins = row(self.own_hex, self.where, self.map_hex, spacing=4)
        hint = label("Left empty, it goes where its numbers run on, or else at the right.", "muted")
        self._for_a_sheet = (self.sheet_name, joins, hint)
        self.form.insertRow(0, "It shows", self.covers)
        self.form.addRow("Name", self.sheet_name)
        self.form.addRow("Join", joins)
        self.form.addRow("", hint)
        for widget in (self.title, self.rules):
            self.form.setRowVisible(widget, design is None)
        self.form.setRowVisible(self.covers, design is not None)
        if design and design.board.underlays:
            # A map that has a picture most likely wants another, and not to lose that one.
            bare = (s.name for s in design.grid.sheets if all(each.sheet != s.name for each in design.board.underlays))
            self.covers.choose(next(bare, _NEW_SHEET))
            self.use.choose(100 if design.board.underlays[0].opacity == 100 else 50)

    def design_with(self, found: Imported) -> Design:
        return self._result.with_board(found.board) if self._result else super().design_with(found)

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
        self.pause.stop()
        joining = self.covers.currentData() == _NEW_SHEET
        for part in self._for_new_hexes:
            self.form.setRowVisible(part, joining or self._design is None)
        for line_or_row in self._for_a_sheet:
            self.form.setRowVisible(line_or_row, joining)
        pairs = zip(self.rows, self.view.centres, strict=True)
        marks = {line: Mark(text, pixel) for line, pixel in pairs if (text := line.number.text().strip())}
        misses: dict[_MarkRow, float] = {}
        try:
            fitted = self._fitted(list(marks.values())) if len(marks) >= 3 else None
            self.report(fitted.imported if fitted else None)
            misses = dict(zip(marks, fitted.misses, strict=True)) if fitted and len(marks) > 3 else {}
        except (FitError, EditError) as error:
            self.report(None, str(error))
        except FileError as error:
            self.report(None, f"Check the numbers: {error.problems[0].message}.")
        for place, line in enumerate(self.rows, 1):
            line.place.setText(str(place))
            line.miss.setText(f"{misses[line]:.1f} pixels off" if line in misses else "")
        self.view.fitted = self.found.board if self.found else None
        self.view.refresh()

    def _fitted(self, marks: list[Mark]) -> Fitted:
        opacity = self.use.currentData()
        self._result = design = self._design
        if design and self.covers.currentData() != _NEW_SHEET:
            return fit_under(design.board, self._path, self._size, marks, opacity, self.covers.currentData())
        corners = [text for corner in self.corners if (text := corner.text().strip())]
        if len(corners) == 1:
            raise FitError("Give both corner hexes, or neither.")
        fitted = fit_scan(self._path, self._size, marks, corners, opacity)
        if design:
            join = Join(self.own_hex.text().strip(), self.where.currentData(), self.map_hex.text().strip())
            if bool(join.own) != bool(join.there):
                raise FitError("To join the sheet, give one of its hexes and one of the map's, or neither.")
            name = self.sheet_name.text().strip()
            self._result, found = scanned_sheet(design, fitted.imported, name, join if join.own else None)
            return Fitted(found, fitted.misses)
        return fitted

    def _add(self) -> None:
        line = _MarkRow(self)
        self.rows.append(line)
        self._list.addWidget(line.widget)
        line.widget.show()
        line.number.setFocus()
        self.fit()
