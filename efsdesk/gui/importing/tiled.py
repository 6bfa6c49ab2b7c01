"""File > Import > Tiled map: the table from tiles to terrain, beside the map that it makes."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QIcon, QImage, QImageReader, QPixmap
from PySide6.QtWidgets import QHeaderView, QTableWidgetItem, QWidget

from efsdesk.formats import FileError
from efsdesk.formats.importers.tiled import all_layers, found_terrain, import_tiled, tile_name, used_tiles
from efsdesk.formats.importers.tiled.files import TiledMap
from efsdesk.formats.importers.tiled.terrain import CLEAR, Meaning
from efsdesk.formats.importers.tiled.tilesets import Tile
from efsdesk.gui.edit.controls import FixedTable
from efsdesk.gui.edit.dialogs.framing import Preview
from efsdesk.gui.fields import Choice
from efsdesk.gui.importing.dialog import ImportDialog
from efsdesk.gui.widgets import label
from efsdesk.rules import ruleset

_MOST_ROWS = 400
_ICON = 30
_ADVICE = (
    "Choose what each tile stands for. Tiles of upper layers add their terrain. "
    "Hexes are marked as not reviewed until a terrain is chosen in place of a guess."
)


class TiledDialog(ImportDialog):
    def __init__(self, parent: QWidget, path: Path) -> None:
        """Raises `FileError`."""
        self._tiled = tiled = TiledMap(path)
        super().__init__(parent, f"Import {path.name}", path.stem)
        self._shapes = [layer for layer in tiled.layers if layer.cells]
        if len(self._shapes) > 1:
            self._shapes.append(all_layers(tiled))
        self._used = used_tiles(tiled)
        self._gids = list(self._used)[:_MOST_ROWS]
        self._terrains: dict[int, Meaning] = {}
        self._chosen: dict[int, Meaning | None] = {}
        self._sheets: dict[Path, QImage] = {}
        names = (f"{layer.name} ({len(layer.cells):,})" for layer in self._shapes)
        self.layer = Choice(dict(enumerate(names)), None, self._show)
        self.form.addRow("Hexes from", self.layer)
        self.table = FixedTable(["Tile", "Cells", "Terrain"], len(self._gids))
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(_ICON + 4)
        self.table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.table.setColumnWidth(1, 48)
        self.table.setColumnWidth(2, 130)
        for line, gid in enumerate(self._gids):
            self.table.setItem(line, 0, QTableWidgetItem(self._icon(tiled.tile(gid)), tile_name(tiled, gid)))
            self.table.setItem(line, 1, QTableWidgetItem(f"{self._used[gid]:,}"))
        self.preview = Preview()
        self.lay_out(self.preview, label(_ADVICE, "muted"), self.table)
        self.rules.activated.connect(self._offer_terrain)
        self._offer_terrain()

    def _offer_terrain(self) -> None:
        words = ruleset(self.rules.currentData()).vocabulary
        options = {CLEAR: "Clear", **words.terrain}
        found = found_terrain(self._tiled, words)
        self._chosen = {gid: m for gid, m in self._chosen.items() if m is None or options.keys() >= set(m.kinds)}
        self._terrains = {gid: meaning for gid, meaning in (found | self._chosen).items() if meaning}
        for line, gid in enumerate(self._gids):
            meanings = [Meaning((kind,)) for kind in options]
            for extra in (found.get(gid), self._terrains.get(gid)):
                if extra and extra not in meanings:
                    meanings.insert(0, extra)
            choice = Choice({n: _wording(meaning, options) for n, meaning in enumerate(meanings)}, "Not chosen")
            choice.choose(meanings.index(self._terrains[gid]) if gid in self._terrains else None)
            choice.activated.connect(partial(self._choose, gid, [None, *meanings]))
            self.table.setCellWidget(line, 2, choice)
        self._show()

    def _choose(self, gid: int, offered: list[Meaning | None], index: int) -> None:
        self._chosen[gid] = meaning = offered[index]
        self._terrains.pop(gid, None)
        if meaning:
            self._terrains[gid] = meaning
        self._show()

    def _show(self) -> None:
        words, before = ruleset(self.rules.currentData()).vocabulary, self.preview.board.grid
        try:
            self.report(import_tiled(self._tiled, words, self._terrains, self._shapes[self.layer.currentIndex()]))
        except FileError as error:
            self.report(None, error.problems[0].message)
        self.preview.show_board(self.found.board if self.found else None)
        if self.preview.board.grid != before:
            self.preview.show_all()

    def _icon(self, tile: Tile) -> QIcon:
        if tile.image is None or not tile.image.is_file():
            return QIcon()
        if tile.image not in self._sheets:
            self._sheets[tile.image] = QImageReader(str(tile.image)).read()
        sheet = self._sheets[tile.image]
        fits = tile.part is None or all(0 <= n <= max(sheet.width(), sheet.height()) for n in tile.part)
        image = sheet.copy(QRect(*tile.part)) if tile.part and fits else sheet
        if image.isNull() or not fits:
            return QIcon()
        # A tall tile is mostly sky, with its hex at the foot.
        image = image.copy(0, max(0, image.height() - image.width()), image.width(), min(image.width(), image.height()))
        smoothly = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        return QIcon(QPixmap.fromImage(image.scaled(2 * _ICON, 2 * _ICON, *smoothly)))


def _wording(meaning: Meaning, options: dict[str, str]) -> str:
    kinds = " + ".join(options[kind] for kind in meaning.kinds)
    return f"Guess: {kinds}" if meaning.guessed else kinds
