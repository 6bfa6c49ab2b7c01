"""File > Import > VASSAL module: pick a board, and see its grid over its picture."""

import shutil
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QCheckBox, QWidget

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
from efsdesk.gui.widgets import button, label, row


class VassalDialog(ImportDialog):
    def __init__(self, parent: QWidget, path: Path) -> None:
        """Raises `FileError`."""
        self._module = Module(path)
        super().__init__(parent, f"Import {path.name}", self._module.title)
        self._scratch = Path(tempfile.mkdtemp(prefix="efsdesk-"))
        self.finished.connect(partial(_remove, self._scratch))
        self.boards = Choice({grid.name: grid.name for grid in self._module.grids})
        self.use, self.zone_only = picture_use(), QCheckBox("Only the hexes in its zone")
        for title, widget in (("Board", self.boards), ("Picture", self.use), ("", self.zone_only)):
            self.form.addRow(title, widget)
        self.preview = Preview(Board(HexGrid(1, 1)))
        advice = label("Compare our hex numbers with the printed ones. The picture is copied to your library.", "muted")
        views = row(button("Close up", self._close_up), button("Whole board", self.preview.show_all))
        self.lay_out(self.preview, advice, views, None)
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

    def _show(self) -> None:
        grid, board = self._module.grids[self.boards.currentIndex()], Board(HexGrid(1, 1))
        self.form.setRowVisible(self.zone_only, grid.zone is not None and not grid.shared)
        try:
            found = self._module.board(grid, zone_only=self.zone_only.isChecked(), opacity=70)
            board = found.unpacked(self._scratch, "board").board
            self.report(found)
        except FileError as error:
            self.report(None, str(error))
        self.use.setEnabled(board.underlay is not None)
        self.preview.notice = "" if self.found else "No map"
        self.preview.set_board(board)
        self.preview.show_all()

    def _close_up(self) -> None:
        self.preview.fit(QRectF(0, 0, 1, 1), most=1.5)
        self.preview.fill_view()


def _remove(folder: Path, _: int) -> None:
    shutil.rmtree(folder, ignore_errors=True)
