"""File > Import > VASSAL module: pick a board and a set-up, and see the grid over the picture."""

import shutil
import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from efsdesk.editing.pictures import with_opacity
from efsdesk.editing.roster import id_from
from efsdesk.engine.wording import counted
from efsdesk.formats import FileError
from efsdesk.formats.importers.imported import Imported
from efsdesk.formats.importers.vassal.boards import ImportedBoard, Tile
from efsdesk.formats.importers.vassal.catalogue import Predefined
from efsdesk.formats.importers.vassal.game import import_game
from efsdesk.formats.importers.vassal.module import Module
from efsdesk.formats.importers.vassal.positions import Position, boards_for, read_position
from efsdesk.formats.progress import CancelledError
from efsdesk.formats.replacing import free_name
from efsdesk.gui.dialogs import Dialog
from efsdesk.gui.edit.dialogs.framing import NO_MAP, Preview
from efsdesk.gui.edit.library import library
from efsdesk.gui.fields import Choice, tick
from efsdesk.gui.files.choosing import ask_to_open
from efsdesk.gui.importing.boards import BoardLayout
from efsdesk.gui.importing.dialog import PICTURE_USES, ImportDialog
from efsdesk.gui.importing.scan import ScanDialog
from efsdesk.gui.printing.progress import progress_bar
from efsdesk.gui.widgets import button, column, label, row

_COMPARE = "Compare our hex numbers with the printed ones."
_NO_GRID = "This board has no hex grid. Next, click a few hex centres on its picture to fit one."
_NEW_GAME, _MAP_ALONE = "A new game", "None: the map alone"
_SAVED_GAMES = "VASSAL saved games and logs (*.vsav *.sav *.vlog *.log)"


class VassalDialog(ImportDialog):
    """`game_made` carries the scenario, its file in the library, and the account."""

    game_made = Signal(object, object, str)

    def __init__(self, parent: QWidget, path: Path) -> None:
        """Raises `FileError`."""
        self._module = Module(path)
        super().__init__(parent, f"Import {path.name}", self._module.title)
        self._scratch = scratch = Path(tempfile.mkdtemp(prefix="efsdesk-"))
        self.finished.connect(lambda: shutil.rmtree(scratch, ignore_errors=True))
        grids, catalogue = self._module.grids, self._module.catalogue
        titles = {grid.name: grid.name if grid.has_hexes else f"{grid.name} (no grid)" for grid in grids}
        self.boards = Choice(titles, None, self._show)
        self.use, self.zone_only = Choice(PICTURE_USES), tick("Only the hexes in zones", self._show)
        self._offered: list[Predefined | Path] = [*catalogue.setups]
        self._position = Position()
        self.setups = Choice({str(n): each.title for n, each in enumerate(catalogue.setups)}, None, self._read_setup)
        if all(each.file for each in catalogue.setups):
            self.setups.addItem(_NEW_GAME, _NEW_GAME)
        self.setups.addItem(_MAP_ALONE, _MAP_ALONE)
        if not (catalogue.count or self._offered):
            self.setups.choose(_MAP_ALONE)
        self.spares = tick("Also the palettes' other pieces", on=True)
        self.form.addRow("Set-up", self.setups)
        self.form.addRow("", button("Open a saved game…", self._browse))
        self._laid: list[Tile] = []
        self.joiner = button("Join boards…", self._join)
        self.form.addRow("", self.spares)
        for title, widget in (("Board", self.boards), ("", self.joiner), ("Picture", self.use), ("", self.zone_only)):
            self.form.addRow(title, widget)
        self.form.setRowVisible(self.joiner, any(grid.has_hexes for grid in grids))
        self.preview, self.advice = Preview(), label("", "muted")
        close_up = button("Close up", partial(self.preview.close_up, 1.5))
        self.lay_out(self.preview, self.advice, row(close_up, button("Whole board", self.preview.show_all)), None)
        self._fault = ""
        self._read_setup()

    @property
    def _map_alone(self) -> bool:
        return bool(self.setups.currentData() == _MAP_ALONE)

    @property
    def _tiles(self) -> list[Tile]:
        """The entry for joined boards comes after the module's own."""
        chosen, grids = self.boards.currentIndex(), self._module.grids
        offered = chosen == len(grids) or [tile.grid for tile in self._laid] == [grids[chosen]]
        return self._laid if offered else [Tile(grids[chosen])]

    def _offer(self, tiles: list[Tile]) -> None:
        self._laid = tiles
        self.boards.removeItem(len(self._module.grids))
        if len(tiles) == 1:
            self.boards.choose(tiles[0].grid.name)
            return
        self.boards.addItem(" + ".join(tile.grid.name for tile in tiles if tile.grid.has_hexes))
        self.boards.setCurrentIndex(self.boards.count() - 1)

    def _join(self) -> None:
        def take() -> None:
            self._offer(dialog.tiles)
            self._show()

        dialog = BoardLayout(self, self._module.grids, self._tiles)
        dialog.accepted.connect(take)
        dialog.open()

    def _browse(self) -> None:
        if path := ask_to_open(self, "A saved game of this module", self._module.source.parent, _SAVED_GAMES):
            self.setups.addItem(path.name, str(len(self._offered)))
            self.setups.setCurrentIndex(self.setups.count() - 1)
            self._offered.append(path)
            self._read_setup()

    def _read_setup(self) -> None:
        chosen = self.setups.currentData()
        self._position, self._fault = Position(), ""
        try:
            setup = self._offered[int(chosen)] if chosen.isdecimal() else None
            with progress_bar(self, "Reading the set-up…", "Stop") as progress:
                self._position = read_position(self._module, setup, progress)
            if self._position.saved or self.found is None:
                self._offer(boards_for(self._module, self._position))
        except FileError as error:
            self._fault = str(error)
        except CancelledError:
            self._fault = "Stopped. Choose a set-up."
        if not self.title.isModified():
            self.title.setText(self._position.title_in(self._module))
            self.title.setCursorPosition(0)
        self._show()

    def finished_map(self, found: Imported) -> Imported | None:
        try:
            if found.pictures:
                library().mkdir(parents=True, exist_ok=True)
            found = found.unpacked(library(), id_from(self.title.text())[:80] or "board")
        except (FileError, OSError) as error:
            self.error.setText(f"The picture could not be kept. {error}")
            return None
        return replace(found, board=with_opacity(found.board, self.use.currentData()))

    def _submit(self) -> None:
        # The fit comes first, so that giving it up leaves the present page open.
        if self.found and not any(tile.grid.has_hexes for tile in self._tiles):
            if (fitted := self._fitted_by_hand(self.found)) is None:
                return
            self.found = fitted
        if self._map_alone:
            super()._submit()
        elif isinstance(self.found, ImportedBoard) and self.may_finish():
            self._make_game(self.found)

    def _make_game(self, found: ImportedBoard) -> None:
        title = self.title.text().strip() or "Untitled"
        path = library() / f"{id_from(title)[:80] or 'game'}.toml"
        path = free_name(path) if path.exists() else path
        found = replace(found, board=with_opacity(found.board, 100))
        try:
            library().mkdir(parents=True, exist_ok=True)
            with progress_bar(self, "Making the counters…", "Stop") as progress:
                spares = self.spares.isChecked()
                game = import_game(self._module, found, self._position, spares, lambda share: progress(0.8 * share))
                scenario = game.write(path, title, lambda share: progress(0.8 + 0.2 * share))
        except (FileError, OSError) as error:
            self.error.setText(str(error))
        except CancelledError:
            self.error.setText("Stopped. Nothing was imported.")
        else:
            self.accept()
            self.game_made.emit(scenario, path, game.found.account)

    def _fitted_by_hand(self, found: Imported) -> Imported | None:
        shown = self.preview.board.underlays[0]
        assert isinstance(found, ImportedBoard)
        dialog = ScanDialog(self, Path(shown.file))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        dialog.setWindowTitle(f"Fit the hexes to {self.boards.currentData()}")
        for asked_here in (dialog.title, dialog.rules, dialog.use):
            dialog.form.setRowVisible(asked_here, False)
        fitted = dialog.found if dialog.exec() == QDialog.DialogCode.Accepted else None
        dialog.deleteLater()
        return fitted and found.fitted_as(fitted.board)

    def _show(self) -> None:
        tiles, board = self._tiles, NO_MAP
        has_hexes = any(tile.grid.has_hexes for tile in tiles)
        self.form.setRowVisible(self.zone_only, any(tile.grid.has_hexes and tile.grid.has_margin for tile in tiles))
        for for_a_map in (self.rules, self.use):
            self.form.setRowVisible(for_a_map, self._map_alone)
        self.form.setRowVisible(self.spares, not self._map_alone)
        finish = "Import" if self._map_alone else "Import and play"
        self.done_button.setText(finish if has_hexes else "Fit the hexes…")
        advice = _COMPARE if has_hexes else _NO_GRID
        try:
            found = self._module.board(tiles, zone_only=self.zone_only.isChecked(), opacity=70)
            board = found.unpacked(self._scratch, "board").board
            if self._fault:
                self.report(None, self._fault)
            else:
                self.report(self._module.without_pieces(found) if self._map_alone else found)
            if self._position.saved:
                advice = f"{counted(len(self._position.saved.pieces), 'piece')}. {advice}"
        except FileError as error:
            self.report(None, str(error))
        self.advice.setText(f"{advice} The picture is copied to your library." if board.underlays else advice)
        self.use.setEnabled(bool(board.underlays))
        self.preview.show_board(board if self.found or board.underlays else None)
        self.preview.show_all()


class AccountDialog(Dialog):
    """What came over, what was guessed and what was left out."""

    def __init__(self, parent: QWidget, path: Path, account: str, describe: Callable[[], object]) -> None:
        super().__init__(parent, "The module is imported", (780, 520))
        self.account = QPlainTextEdit(account.replace("\n  ", "\n• "), readOnly=True)
        self.account.setAccessibleName("What is taken, what is guessed, and what is not taken")
        kept = f"It is in your library as {path.name}, and its briefing keeps this account."
        free = "It starts in free play: drag any counter anywhere. Counters off the map are under Trays."
        self.play = button("Play", self.accept, "main")
        self.play.setDefault(True)
        self.describer = button("Describe the counters…", self.accept)
        self.describer.clicked.connect(lambda: describe())
        buttons = row(None, self.describer, self.play)
        self.setLayout(column(label(f"{kept} {free}"), self.account, buttons, margin=12, spacing=10))
