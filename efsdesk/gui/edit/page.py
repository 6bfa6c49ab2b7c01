"""The editor's page for a map of hexes."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QTabWidget, QWidget

from efsdesk.board import Space
from efsdesk.editing import drawing, roster
from efsdesk.editing.design import Design
from efsdesk.editing.files import Source
from efsdesk.editing.outline import Section
from efsdesk.editing.own.catalogue import usual_title
from efsdesk.engine.scenario import Problem
from efsdesk.gui.canvas import view
from efsdesk.gui.canvas.search import Hit
from efsdesk.gui.commands import Command
from efsdesk.gui.edit.controls import board_size
from efsdesk.gui.edit.design_page import MAP, SCENARIO, UNITS, DesignPage
from efsdesk.gui.edit.dialogs.grid import GridDialog
from efsdesk.gui.edit.dialogs.reshaping import ResizeDialog
from efsdesk.gui.edit.drafts import Draft
from efsdesk.gui.edit.drawer import DrawerTable
from efsdesk.gui.edit.forces.panel import FormationPanel
from efsdesk.gui.edit.forces.totals import TotalsDialog
from efsdesk.gui.edit.own.counter_looks import match_folder
from efsdesk.gui.edit.own.dialog import CATALOGUES, edit_own_things
from efsdesk.gui.edit.palette import TOOLS, Palette
from efsdesk.gui.edit.picture_panel import MENU, PicturePanel
from efsdesk.gui.edit.scene import Scene
from efsdesk.gui.edit.tools.picking import Pick, PickTool
from efsdesk.gui.edit.tools.selecting import Selector
from efsdesk.gui.edit.tools.units import UnitTool
from efsdesk.gui.edit.tray import Tray
from efsdesk.gui.widgets import button

if TYPE_CHECKING:
    from efsdesk.gui.edit.recognition.panel import RecognitionPanel

_SMALL_MAP = 2000
_GESTURES = [
    ("Shift and a stroke", "Erase the terrain, hexside or route that is chosen"),
    ("Go back along a stroke", "Take back the end of a river or a road; Esc takes back all of it"),
    ("Drag a counter to the list at the left", "Take it off the map"),
    ("Click a selected stack", "Select the next unit in it; a double click selects them all"),
    ("Shift or Ctrl and a click", "Add a counter to the selection; Shift and a drag adds all in a box"),
    ("Tab while typing a name", "Go on to the next town without a name, or else to the next name"),
    ("Type in a table", "Change that column of every selected row"),
]


class EditPage(DesignPage):
    def __init__(self, design: Design, source: Source | None = None, own: bool = True, draft: Draft | None = None):
        super().__init__(design, source, own, draft)
        canvas, session = self.canvas, self.session
        canvas.minimap.setVisible(design.grid.count > _SMALL_MAP)
        self.scene = Scene(canvas, session)
        self.unit_tool = UnitTool(canvas, session)
        self.picking: PickTool | None = None
        self.recognition: RecognitionPanel | None = None
        self._recognizing = False
        self._named = design.board
        self.map_palette = palette = Palette(
            canvas, session, {"Resize…": self.resize_map, "Hex grid…": self.change_grid}
        )
        self.picture_panel = PicturePanel(self, palette.selector, self.recognize)
        palette.under_tools.addWidget(self.picture_panel)
        self.tray = Tray(self.unit_tool)
        self.formations = FormationPanel(canvas, session, self._use, self._arm)
        self.trays = QTabWidget(documentMode=True)
        self.trays.tabBar().setDrawBase(False)
        self.trays.addTab(self.tray, "Counters")
        self.trays.addTab(self.formations, "Formations")
        self.trays.setCornerWidget(button("Totals", self.show_totals, "quiet"))
        self._lay_out(self.map_palette, self.trays)
        self.map_palette.chosen.connect(self._arm)
        self.search.found.connect(self._found)
        self.show_tab(MAP if design.only_map else UNITS)

    @property
    def section(self) -> Section | None:
        return self.session.outline.roster if self.tab == UNITS else super().section

    def commands(self) -> list[Command]:
        palette, selector, tools = self.map_palette, self.map_palette.selector, "Design/Map tools"
        own, folder = partial(edit_own_things, self, self.session), partial(match_folder, self, self.session)
        accept_keys = "Ctrl+Return", "Ctrl+Enter"
        return [
            *super().commands(),
            *self._selection_commands(),
            *(Command(tools, name, partial(self._take_tool, name), (key,), section=2) for name, key in TOOLS.items()),
            Command(tools, "Larger brush", partial(palette.step_brush, 1), ("]",), section=2, repeats=True),
            Command(tools, "Smaller brush", partial(palette.step_brush, -1), ("[",), section=2, repeats=True),
            Command("Design", "Your own things…", own, help="Terrain, nations, unit types and symbols", section=3),
            Command("Design", "Counter pictures from a folder…", folder, help="By their files' names", section=3),
            Command("Design", "Crop to the selection", selector.crop, section=3, enabled=selector.has_region),
            Command("Design", "Resize the map…", self.resize_map, help="Add or remove hexes on any side", section=3),
            Command("Design", "Hex grid and numbering…", self.change_grid, section=3),
            Command("Design", "Totals by turn", self.show_totals, help="Counters, steps and strengths", section=1),
            *self.picture_panel.commands(),
            Command(MENU, "Accept the proposals shown", self._accept_sheet, accept_keys, "", 3, self._reviewing),
        ]

    def gestures(self) -> list[tuple[str, str]]:
        return [*_GESTURES, *view.GESTURES]

    def show_tab(self, tab: str) -> None:
        super().show_tab(tab)
        self.unit_tool.hold(None)

    def pick(self, pick: Pick) -> None:
        self._arm()
        self.picking = PickTool(self.canvas, self.session, pick, self._arm)
        self._use(self.picking)
        self.canvas.setFocus()

    def recognize(self, shown: bool = True) -> None:
        """Open or close the panel that proposes terrain from the picture."""
        if self.recognition is None:
            from efsdesk.gui.edit.recognition.panel import RecognitionPanel

            self.recognition = panel = RecognitionPanel(self.canvas, self.session, self.map_palette)
            panel.dismissed.connect(lambda: self.recognize(False))
            self.picture_panel.marks_in_the_way = lambda: panel.isVisible() and panel.layer != "terrain"
            self._right.addWidget(panel)
        self._recognizing = shown
        self.show_tab(MAP)

    def closed(self) -> None:
        if self.recognition:
            self.recognition.proposer.close()
        super().closed()

    def show_totals(self) -> None:
        (self.findChild(TotalsDialog) or TotalsDialog(self, self.session)).show()

    def resize_map(self) -> None:
        ResizeDialog(self, self.session).open()

    def change_grid(self) -> None:
        GridDialog(self, self.session).open()

    def _selection_commands(self) -> list[Command]:
        selector, tool = self.map_palette.selector, self.unit_tool
        region, units = selector.has_region, self._has_units
        return [
            Command("Edit", "Cut", selector.cut, ("Ctrl+X",), "The selected region, with its units", 1, region),
            Command("Edit", "Copy", selector.copy, ("Ctrl+C",), section=1, enabled=region),
            Command("Edit", "Paste", self._paste, ("Ctrl+V",), section=1, enabled=lambda: Selector.copied is not None),
            Command("Edit", "Delete", self._delete, ("Del",), section=1, enabled=self._can_delete),
            Command("Edit", "Select all", self._select_all, ("Ctrl+A",), section=1),
            Command("Edit", "Place a unit by typing", self._type_unit, ("P",), "Its name, then a hex or a town", 2),
            Command("Edit", "Duplicate units", tool.duplicate, ("Ctrl+D",), section=2, enabled=units),
            Command("Edit", "Turn the arrow", tool.turn, ("R",), "Of a bridge or the like", 2, units),
            Command("Edit", "Take off the map", tool.take_off, ("Backspace",), section=2, enabled=units),
        ]

    def _has_units(self) -> bool:
        return self.canvas.tool is self.unit_tool and bool(self.session.selection)

    def _can_delete(self) -> bool:
        return self.map_palette.pencil.chosen is not None or self.map_palette.selector.has_region() or self._has_units()

    def _delete(self) -> None:
        if self.map_palette.pencil.chosen:
            self.map_palette.pencil.keep(None)
        elif self.map_palette.selector.has_region():
            self.map_palette.selector.erase()
        else:
            self.unit_tool.delete()

    def _paste(self) -> None:
        self._take_tool("Select")
        self.map_palette.selector.paste()

    def _select_all(self) -> None:
        if self.canvas.tool is self.unit_tool:
            self.session.select(range(len(self.session.settled.units)))
        else:
            self._take_tool("Select")
            self.map_palette.selector.select(frozenset(self.session.settled.grid.spaces))

    def _type_unit(self) -> None:
        self.show_tab(UNITS)
        self.trays.setCurrentWidget(self.tray)
        self.tray.order.setFocus()

    def _take_tool(self, name: str) -> None:
        if self.tab != MAP:
            self.show_tab(MAP)
        self.map_palette.use(name)

    def _reviewing(self) -> bool:
        return self._recognizing and self.tab == MAP

    def _accept_sheet(self) -> None:
        if self.recognition:
            self.recognition.accept_sheet()

    def _forms_to_show(self) -> tuple[QWidget | None, DrawerTable | None]:
        return (self.recognition, None) if self._reviewing() else super()._forms_to_show()

    def _show_overlays(self) -> None:
        self.scene.follow(self.section, self.table)

    def _first_shown(self) -> None:
        self.canvas.fit_counters(least=0.68, most=1.1)
        self.picture_panel.ask_if_lost()

    def _arm(self) -> None:
        if self.picking:
            self.picking.banner.hide()
            self.picking.banner.deleteLater()
            self.picking = None
        self._use(self.map_palette.tool if self.tab == MAP else self.unit_tool, advise=self.tab != SCENARIO)
        self.scene.show_zones(self.tab != MAP or self.map_palette.using == "Zones")

    def _describe(self, space: Space | None) -> str:
        board, words = self.session.design.board, self.session.words
        if space is None or space >= board.geometry.count:
            return board_size(board.grid.columns, board.grid.rows, board.km_per_hex)
        terrain = ", ".join(words.terrain[kind] for kind in drawing.kinds_at(board.terrain, space))
        # Each new board would index all its names again.
        if self._named.names is not board.names or self._named.geometry is not board.geometry:
            self._named = board
        return f"{self._named.title(space)}  ·  {terrain or 'Clear'}"

    def _printable(self) -> Design:
        design = self.session.settled
        if design.units and not self.is_sound("printed"):
            self.status_bar.say("Only the map can be printed until the errors are fixed")
            return design.with_units(())
        return design

    def _turn_to(self, problem: Problem) -> Space | None:
        design = self.session.settled
        row = roster.row_of(design, problem)
        if problem.place[:1] == ("zones",):
            self._take_tool("Zones")
            self.map_palette.zone_brush.zones.choose(str(problem.place[-1]))
            return None
        if len(problem.place) > 1 and (tab := usual_title(str(problem.place[0]))) in CATALOGUES:
            edit_own_things(self, self.session, tab, str(problem.place[1]))
            return None
        if row is None:
            return super()._turn_to(problem)
        self.show_tab(UNITS)
        self.session.select([row])
        return roster.shown_at(design, design.units[row]) if problem.space is None else problem.space

    def _found(self, hit: Hit) -> None:
        if hit.piece:
            self.show_tab(UNITS)
            self.session.select([int(hit.piece)])
