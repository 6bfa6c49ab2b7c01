"""The commands that lead to the editor, the importers and the chart editor.

Playing needs none of those, and they are slow to import, so each is loaded only when its command is chosen.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from efsdesk.engine.own_things import can_describe
from efsdesk.engine.scenario import Setup
from efsdesk.gui.canvas.view import Canvas
from efsdesk.gui.commands import Command
from efsdesk.gui.play.page import PlayPage
from efsdesk.gui.shell import Shell

if TYPE_CHECKING:
    from efsdesk.gui.edit.entry import Editor
    from efsdesk.gui.importing.entry import Importers

_PACK, _PACK_HELP = "Share as a pack…", "The scenario with its map, charts and pictures, as one .efspack"
_DESCRIBE, _DESCRIBE_HELP = "Describe the counters…", "Their sides, types and values, beside their pictures"
_CHARTS, _CHARTS_HELP = "Your own charts…", "Paste your game's tables in place of the house charts"


def editor(window: Shell) -> "Editor":
    from efsdesk.gui.edit.entry import Editor

    return Editor(window)


def importers(window: Shell) -> "Importers":
    from efsdesk.gui.importing.entry import Importers

    return Importers(window)


def commands(window: Shell) -> list[Command]:
    def importer(text: str, run: Callable[["Importers"], object], help: str) -> Command:
        return Command("File/Import", text, lambda: run(importers(window)), help=help)

    found = [
        Command("File", "Open in the editor…", lambda: editor(window).browse(), ("Ctrl+Shift+O",)),
        Command("File", "New scenario or map…", lambda: editor(window).new(), ("Ctrl+N",)),
        Command("File", "New area map", lambda: editor(window).new_areas(), help="Territories and sea zones"),
        importer("Scanned map…", lambda each: each.scan(), "As the board, or to trace terrain from"),
        importer("VASSAL module…", lambda each: each.vassal(), "Its boards, counters, set-ups and charts"),
        importer("Tiled map…", lambda each: each.tiled(), "A hexagonal one"),
        importer("Real geography…", lambda each: each.geography(), "A hex map from GeoJSON or shapefiles"),
        importer("TripleA map…", lambda each: each.triplea(), "For the area game"),
        importer(
            "Units from a spreadsheet…", lambda each: each.units(), "An order of battle from CSV, XLSX or the clipboard"
        ),
        Command("File/Import", _CHARTS, partial(_edit_charts, window), help=_CHARTS_HELP),
    ]
    if isinstance(canvas := getattr(window.page, "canvas", None), Canvas):
        restyle = partial(_change_theme, window, canvas)
        found.append(Command("View", "Map theme…", restyle, help="Its colours and line widths", section=8))
    if isinstance(window.page, PlayPage):
        return found + _from_a_game(window, window.page)
    return found if len(window.pages) == 1 else found + _from_a_design(window)


def _from_a_game(window: Shell, page: PlayPage) -> list[Command]:
    game, play_testing = page.session.game, len(window.pages) > 2
    found = [Command("File", _PACK, partial(_pack_game, window, page), help=_PACK_HELP, section=1)]
    if not play_testing:
        found.append(Command("File", "Edit this scenario", lambda: editor(window).edit_scenario(game), section=3))
    found.append(
        Command("File", "Save the position as a scenario…", lambda: editor(window).save_position(game), section=3)
    )
    return found + _of_a_scenario(window, "Game", game.scenario.setup)


def _from_a_design(window: Shell) -> list[Command]:
    # An open design has loaded the editor already.
    from efsdesk.gui.edit.design_page import DesignPage
    from efsdesk.gui.edit.page import EditPage

    page, ways_out, found = window.page, editor(window), []
    if isinstance(page, DesignPage):
        export = partial(ways_out.export_units, page)
        found.append(Command("File", "Export the units…", export, help="As XLSX or CSV", section=2))
        found.append(Command("File", _PACK, partial(ways_out.pack, page), help=_PACK_HELP, section=1))
    if isinstance(page, EditPage):
        found.append(Command("File/Import", "Scan under this map…", lambda: importers(window).scan_under(page)))
        found += _of_a_scenario(window, "Design", page.session.settled.setup)
    return found


def _of_a_scenario(window: Shell, menu: str, setup: Setup) -> list[Command]:
    describe = Command(menu, _DESCRIBE, lambda: importers(window).describe(), help=_DESCRIBE_HELP, section=3)
    charts = Command(menu, _CHARTS, partial(_edit_charts, window), help=_CHARTS_HELP, section=3)
    return [describe, charts] if can_describe(setup) else [charts]


def _change_theme(window: Shell, canvas: Canvas) -> None:
    from efsdesk.gui.themes.dialog import ThemeDialog

    ThemeDialog(window, canvas).open()


def _pack_game(window: Shell, page: PlayPage) -> None:
    from efsdesk.gui.files.share_pack import share_pack

    if done := share_pack(window, page.session.game.scenario):
        page.session.said.emit(done)


def _edit_charts(window: Shell) -> None:
    from efsdesk.gui.charts.entry import edit_charts

    edit_charts(window)
