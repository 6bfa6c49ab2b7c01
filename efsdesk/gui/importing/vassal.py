"""File > Import > VASSAL module: pick a board, and see its grid over its picture."""

import shutil
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from efsdesk.board import Board, HexGrid
from efsdesk.editing.pictures import with_opacity
from efsdesk.editing.roster import id_from
from efsdesk.formats import FileError
from efsdesk.formats.importers.imported import Imported
from efsdesk.formats.importers.vassal import Module
from efsdesk.gui.edit.controls import Choice
from efsdesk.gui.edit.dialogs.framing import Preview
from efsdesk.gui.edit.library import library
from efsdesk.gui.importing.dialog import ImportDialog, picture_use
from efsdesk.gui.importing.scan import ScanDialog
from efsdesk.gui.widgets import button, label, row

_COMPARE = "Compare our hex numbers with the printed ones."
_NO_GRID = "This board has no hex grid. Next, click a few hex centres on its picture to fit one."


class VassalDialog(ImportDialog):
    def __init__(self, parent: QWidget, path: Path) -> None:
        """Raises `FileError`."""
        self._module = Module(path)
        super().__init__(parent, f"Import {path.name}", self._module.title)
        self._scratch = Path(tempfile.mkdtemp(prefix="efsdesk-"))
        self.finished.connect(partial(_remove, self._scratch))
        self.boards = Choice({g.name: g.name if g.has_hexes else f"{g.name} (no grid)" for g in self._module.grids})
        self.use, self.zone_only = picture_use(), QCheckBox("Only the hexes in zones")
        for title, widget in (("Board", self.boards), ("Picture", self.use), ("", self.zone_only)):
            self.form.addRow(title, widget)
        self.preview = Preview(Board(HexGrid(1, 1)))
        self._advice = label("", "muted")
        views = row(button("Close up", self._close_up), button("Whole board", self.preview.show_all))
        self.lay_out(self.preview, self._advice, views, None)
        self.boards.activated.connect(self._show)
        self.zone_only.clicked.connect(self._show)
        self._show()

    def finished_map(self, found: Imported) -> Imported | None:
        try:
            if found.picture:
                library().mkdir(parents=True, exist_ok=True)
            found = found.unpacked(library(), id_from(self.title.text())[:80] or "board")
        except (FileError, OSError) as error:
            self.error.setText(f"The picture could not be kept. {error}")
            return None
        return replace(found, board=with_opacity(found.board, int(self.use.currentData())))

    def _submit(self) -> None:
        # The fit comes first, so that giving it up leaves the present page open.
        if self.found and not self._module.grids[self.boards.currentIndex()].has_hexes:
            if (fitted := self._fitted_by_hand(self.found)) is None:
                return
            self.found = fitted
        super()._submit()

    def _fitted_by_hand(self, found: Imported) -> Imported | None:
        shown = self.preview.board.underlay
        assert shown is not None
        dialog = ScanDialog(self, Path(shown.file))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        dialog.setWindowTitle(f"Fit the hexes to {self.boards.currentData()}")
        for asked_here in (dialog.title, dialog.rules, dialog.use):
            dialog.form.setRowVisible(asked_here, False)
        fitted = dialog.found if dialog.exec() == QDialog.DialogCode.Accepted else None
        dialog.deleteLater()
        return fitted and replace(found, board=fitted.board)

    def _show(self) -> None:
        grid, board = self._module.grids[self.boards.currentIndex()], Board(HexGrid(1, 1))
        self.form.setRowVisible(self.zone_only, grid.has_margin)
        self.done_button.setText("Import" if grid.has_hexes else "Fit the hexes…")
        self._advice.setText(f"{_COMPARE if grid.has_hexes else _NO_GRID} The picture is copied to your library.")
        try:
            found = self._module.board(grid, zone_only=self.zone_only.isChecked(), opacity=70)
            board = found.unpacked(self._scratch, "board").board
            self.report(found)
        except FileError as error:
            self.report(None, str(error))
        self.use.setEnabled(board.underlay is not None)
        self.preview.placeholder = "" if self.found else "No map"
        self.preview.set_board(board)
        self.preview.show_all()

    def _close_up(self) -> None:
        self.preview.fit(QRectF(0, 0, 1, 1), most=1.5)
        self.preview.fill_view()


def _remove(folder: Path, _: int) -> None:
    shutil.rmtree(folder, ignore_errors=True)
