"""The commands that lead to the editor, the importers and the chart editor.

Playing needs none of those, and they are slow to import, so each is loaded only when its command is chosen.
"""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from efsdesk.gui.commands import Command
from efsdesk.gui.play.page import PlayPage

if TYPE_CHECKING:
    from efsdesk.gui.window import MainWindow

_CHARTS_HELP = "Paste your game's tables in place of the house charts"


class Later:
    """A call to a function of `efsdesk.gui`, such as "edit.entry.new", with its first arguments."""

    def __init__(self, name: str, *arguments: object) -> None:
        self.name, self.arguments = name, arguments

    def function(self) -> Callable[..., object]:
        module, _, name = self.name.rpartition(".")
        found: Callable[..., object] = getattr(import_module(f"efsdesk.gui.{module}"), name)
        return found

    def __call__(self, *more: object) -> object:
        return self.function()(*self.arguments, *more)


def commands(window: "MainWindow") -> list[Command]:
    def importer(text: str, name: str, help: str) -> Command:
        return Command("File/Import", text, Later(name, window), help=help)

    found = [
        Command("File", "Open in the editor…", Later("edit.entry.browse", window), ("Ctrl+Shift+O",)),
        Command("File", "New scenario or map…", Later("edit.entry.new", window), ("Ctrl+N",)),
        Command("File", "New area map", Later("edit.entry.new_areas", window), help="Territories and sea zones"),
        importer("Scanned map…", "importing.entry.scan", "As the board, or to trace terrain from"),
        importer("VASSAL module…", "importing.entry.vassal", "A board's picture, grid and numbers"),
        importer("Tiled map…", "importing.entry.tiled", "A hexagonal one"),
        importer("Real geography…", "importing.entry.geography", "A hex map from GeoJSON or shapefiles"),
        importer("TripleA map…", "edit.entry.import_triplea", "For the area game"),
        importer(
            "Units from a spreadsheet…",
            "importing.unit_lists.import_units",
            "An order of battle from CSV, XLSX or the clipboard",
        ),
        importer("Your own charts…", "charts.entry.edit_charts", _CHARTS_HELP),
    ]
    if isinstance(window.page, PlayPage):
        return found + _from_a_game(window, window.page)
    return found if window.page is window.start_page else found + _from_a_design(window)


def _from_a_game(window: "MainWindow", page: PlayPage) -> list[Command]:
    game = page.session.game
    edit = Command("File", "Edit this scenario", Later("edit.entry.edit_scenario", window, game), section=3)
    keep = Later("edit.entry.save_position", window, game)
    play_testing = len(window.pages) > 2
    return [
        *([] if play_testing else [edit]),
        Command("File", "Save the position as a scenario…", keep, section=3),
        _charts(window, "Game"),
    ]


def _from_a_design(window: "MainWindow") -> list[Command]:
    from efsdesk.gui.edit.page import EditPage

    page = window.page
    export = Later("edit.unit_export.export_units", page, window.settings)
    found = [Command("File", "Export the units…", export, help="As XLSX or CSV", section=2)]
    if isinstance(page, EditPage):
        scan = Command("File/Import", "Scan under this map…", Later("importing.entry.scan_under", window, page))
        found += [scan, _charts(window, "Design")]
    return found


def _charts(window: "MainWindow", menu: str) -> Command:
    return Command(menu, "Your own charts…", Later("charts.entry.edit_charts", window), help=_CHARTS_HELP, section=3)
