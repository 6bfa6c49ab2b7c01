"""Laying out the boards of a VASSAL module that are to be joined."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from efsdesk.formats.importers.vassal.boards import Grid, Tile
from efsdesk.formats.importers.vassal.tiles import LaidBoard
from efsdesk.gui.dialogs import Dialog
from efsdesk.gui.fields import Choice, tick
from efsdesk.gui.widgets import button, column, frame, label, scrolling


class BoardLayout(Dialog):
    """A cell for each place in which a board can lie, with one more row and column than `tiles` fill."""

    def __init__(self, parent: QWidget, grids: Sequence[Grid], tiles: Sequence[Tile]) -> None:
        super().__init__(parent, "Join boards", (680, 380))
        self._grids = {grid.name: grid for grid in grids if grid.has_hexes}
        self.cells: dict[tuple[int, int], tuple[Choice, QCheckBox]] = {}
        laid = {(tile.laid.column, tile.laid.row): tile for tile in tiles if tile.grid.has_hexes}
        columns, rows = (min(12, max([3, *(at[axis] + 2 for at in laid)])) for axis in (0, 1))
        table = QGridLayout()
        for at in ((across, down) for down in range(rows) for across in range(columns)):
            place, turned = f"Board in column {at[0] + 1}, row {at[1] + 1}", tick("Upside down")
            board = Choice({name: name for name in self._grids}, "No board", self._check, name=place)
            if tile := laid.get(at):
                board.choose(tile.grid.name)
                turned.setChecked(tile.laid.upside_down)
            self.cells[at] = board, turned
            table.addWidget(frame(column(board, turned, margin=6), "card"), at[1], at[0])
        self.done_button = button("Join", self.accept, "main")
        advice = label("Choose the boards as they lie on the table. Each becomes a sheet, with its own numbers.")
        self.set_body(advice, scrolling(frame(column(table, None))), done=self.done_button)
        self._check()

    @property
    def tiles(self) -> list[Tile]:
        chosen = ((at, board.currentData(), turned.isChecked()) for at, (board, turned) in self.cells.items())
        return [Tile(self._grids[name], LaidBoard(name, *at, turned)) for at, name, turned in chosen if name]

    def _check(self) -> None:
        for board, turned in self.cells.values():
            turned.setEnabled(bool(board.currentData()))
        self.done_button.setEnabled(bool(self.tiles))
