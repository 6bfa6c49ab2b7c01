"""The editor's page for a map of areas."""

from efsdesk.board import Space
from efsdesk.editing.design import Design
from efsdesk.editing.files import Source
from efsdesk.editing.outline import EVENTS
from efsdesk.engine.display import Overlay
from efsdesk.engine.scenario import Problem
from efsdesk.engine.wording import counted
from efsdesk.gui.canvas import view
from efsdesk.gui.commands import Command
from efsdesk.gui.edit.areas.map_palette import MapPalette
from efsdesk.gui.edit.areas.tools import AreaTool, Stamp, Workspace
from efsdesk.gui.edit.areas.unit_palette import UnitPalette
from efsdesk.gui.edit.design_page import MAP, SCENARIO, DesignPage
from efsdesk.gui.edit.drafts import Draft
from efsdesk.gui.edit.tools.picking import Pick

GESTURES = [
    ("Click corners, then the first again", "Draw a territory, a sea zone or an island. Corners snap to others"),
    ("Drag a corner, a side or a name", "Reshape the selected area, and the neighbours that share that corner"),
    ("Shift+click with the Borders tool", "Make or break a border with the selected area"),
    ("Right-click", "Remove a corner, a unit, mines or an owner"),
]


class AreaEditPage(DesignPage):
    def __init__(self, design: Design, source: Source | None = None, own: bool = True, draft: Draft | None = None):
        super().__init__(design, source, own, draft)
        self.canvas.minimap.hide()
        self.work = Workspace(self.canvas, self.session)
        self.map_palette, self.unit_palette = MapPalette(self.work), UnitPalette(self.work)
        self._lay_out(self.map_palette, self.unit_palette)
        self.map_palette.armed.connect(self._arm)
        self.unit_palette.armed.connect(self._arm)
        self.search.found.connect(lambda hit: self.work.choose(hit.space))
        self.session.changed.connect(self._draw)
        self._draw()
        self.show_tab(MAP)

    def commands(self) -> list[Command]:
        propose = self.map_palette.propose
        return [
            *super().commands(),
            Command("Design", "Propose borders", propose, section=2, enabled=lambda: self.tab == MAP),
        ]

    def gestures(self) -> list[tuple[str, str]]:
        return [*GESTURES, *view.GESTURES]

    def show_tab(self, tab: str) -> None:
        self.canvas.counters_shown = tab != MAP
        super().show_tab(tab)

    def pick(self, pick: Pick) -> None:
        def mark(space: Space, across: Space | None, on: bool) -> None:
            self.session.apply(f"Change {pick.title.lower()}", pick.mark(self.session.settled, [space], on))
            if not (pick.held or pick.again):
                self._arm()

        how = "click each area, and right-click to take one out. Esc ends" if pick.held else "click an area"
        self._use(Stamp(self.work, f"{pick.title}: {how}", mark))
        self.canvas.setFocus()

    def _arm(self) -> None:
        palette = self.map_palette if self.tab == MAP else self.unit_palette
        self._use(AreaTool(self.work) if self.tab == SCENARIO else palette.tool)

    def _show_overlays(self) -> None:
        self.canvas.set_overlays(self.table.overlay() if self.table and self.section is EVENTS else Overlay())

    def _escape(self) -> None:
        self.map_palette.use("Select")

    def _describe(self, space: Space | None) -> str:
        shape = self.work.shape
        if space is None or space >= shape.count:
            return counted(shape.count, "area")
        area = shape.areas[space]
        return f"{area.name}  ·  {'Sea zone' if area.sea else f'Worth {area.value}'}"

    def _turn_to(self, problem: Problem) -> Space | None:
        if (space := super()._turn_to(problem)) is not None:
            self.work.choose(space)
        return space

    def _draw(self) -> None:
        design, work, canvas = self.session.settled, self.work, self.canvas
        assert design.rules.placing
        if design.board.geometry.count != canvas.board.geometry.count:
            # The areas have other numbers now.
            work.area, work.proposed = None, []
        canvas.set_board(design.board)
        canvas.set_picture(design.rules.placing.picture(design.scenario()))
        self.map_palette.refresh()
        self.unit_palette.refresh()
