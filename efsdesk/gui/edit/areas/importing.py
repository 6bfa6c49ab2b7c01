"""File > Import > TripleA map."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QInputDialog, QWidget

from efsdesk.formats import FileError
from efsdesk.formats.importers.triplea import Imported, games_in, import_triplea
from efsdesk.gui.dialogs import complain, some_of


def ask_for_map(parent: QWidget, folder: str) -> Path | None:
    """One dialog cannot pick a folder or a zip, so an unpacked map is named by its map.yml or a game file."""
    title = "Import a TripleA map: its zip, or the map.yml or a game file in its folder"
    name, _ = QFileDialog.getOpenFileName(parent, title, folder, "TripleA maps (*.zip map.yml *.xml polygons.txt)")
    if not name:
        return None
    path = Path(name)
    return path if path.suffix.casefold() in (".zip", ".xml") else path.parent


def read_map(parent: QWidget, source: Path) -> Imported | None:
    try:
        games = games_in(source)
        game, chosen = games[0], True
        if games[1:]:
            game, chosen = QInputDialog.getItem(parent, "Import a TripleA map", "Which of its games?", games, 0, False)
        return import_triplea(source, game) if chosen else None
    except FileError as error:
        complain(parent, f"{source.name} cannot be imported", some_of(str(error).splitlines()))
        return None
