"""The editor's page: a bar with three tabs, the map between two panels, and a drawer of tables under it."""

from functools import partial

from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QListWidget, QSizePolicy, QSplitter, QStackedWidget, QTabWidget, QWidget

from efsdesk.board import Space
from efsdesk.editing import roster
from efsdesk.editing.design import Design
from efsdesk.editing.files import Source
from efsdesk.editing.outline import Section
from efsdesk.engine.scenario import Problem
from efsdesk.gui.canvas import Canvas, view
from efsdesk.gui.canvas.search import Hit, SearchBox
from efsdesk.gui.commands import Command
from efsdesk.gui.edit import commands
from efsdesk.gui.edit.controls import SHEET, toggle
from efsdesk.gui.edit.design_page import DesignPage
from efsdesk.gui.edit.dialogs.grid import GridDialog
from efsdesk.gui.edit.dialogs.resize import ResizeDialog
from efsdesk.gui.edit.drafts import Draft
from efsdesk.gui.edit.palette import Palette
from efsdesk.gui.edit.panels import CounterDesigner, SetupPanel
from efsdesk.gui.edit.problems import ProblemList
from efsdesk.gui.edit.saving import Saving
from efsdesk.gui.edit.scene import Scene
from efsdesk.gui.edit.session import Session
from efsdesk.gui.edit.table import RecordTable
from efsdesk.gui.edit.tools.base import EditTool
from efsdesk.gui.edit.tools.picking import Pick, PickTool
from efsdesk.gui.edit.tools.units import UnitTool
from efsdesk.gui.edit.tray import Tray
from efsdesk.gui.importing.panel import PicturePanel
from efsdesk.gui.widgets import button, column, frame, label, row, scrolling

MAP, UNITS, SCENARIO = TABS = "Map", "Units", "Scenario"
_PANEL_WIDTHS = {MAP: 262, UNITS: 236, SCENARIO: 160}
_FORM_WIDTH = 310
_DRAWER_HEIGHT = 215
_SMALL_MAP = 2000


class EditPage(DesignPage):
    """With `own`, Save writes to the file of `source`."""

    def __init__(self, design: Design, source: Source | None = None, own: bool = True, draft: Draft | None = None):
        super().__init__()
        self.session = session = Session(design, self)
        self.saving = Saving(self, session, source, own, draft)
        self.canvas = Canvas(design.board)
        self.canvas.minimap.setVisible(design.grid.count > _SMALL_MAP)
        self.scene = Scene(self.canvas, session)
        self.search = SearchBox(self.canvas)
        self.unit_tool = UnitTool(self.canvas, session)
        self.picking: PickTool | None = None
        self.map_palette = Palette(self.canvas, session, {"Resize…": self.resize_map, "Hex grid…": self.change_grid})
        self.picture_panel = PicturePanel(self)
        self.picture_panel.join(self.map_palette)
        self.tray = Tray(self.unit_tool)
        self.designer = CounterDesigner(session, self.pick)
        self.contents = QListWidget()
        self.contents.addItems([section.title for section in session.outline.pages])
        self.contents.setCurrentRow(0)
        self.problems = ProblemList(session, self._unknown_keys)
        self.tab = ""
        self.panel: QWidget | None = None
        self.table: RecordTable | None = None
        self._panels: dict[str, SetupPanel] = {}
        self._tables: dict[str, RecordTable] = {}
        self._framed = False
        self._lay_out()
        self.map_palette.chosen.connect(self._arm)
        self.contents.currentRowChanged.connect(lambda _: self.show_tab(SCENARIO))
        self.problems.updated.connect(self._show_status)
        self.problems.chosen.connect(self.go_to)
        self.saving.changed.connect(self._show_status)
        self.search.found.connect(self._found)
        self.canvas.hovered.connect(self._show_place)
        session.selected.connect(self.changed)
        session.changed.connect(self._show_status)
        session.said.connect(self._say)
        self.show_tab(MAP if design.only_map else UNITS)

    @property
    def section(self) -> Section | None:
        """What the forms and the table show now."""
        outline = self.session.outline
        return {UNITS: outline.roster, SCENARIO: outline.pages[self.contents.currentRow()]}.get(self.tab)

    def commands(self) -> list[Command]:
        return [*self.canvas.commands(), *commands.edit_commands(self), *self.picture_panel.commands()]

    def gestures(self) -> list[tuple[str, str]]:
        return [*commands.GESTURES, *view.GESTURES]

    def show_tab(self, tab: str) -> None:
        self.tab = tab
        for name, switch in self.tabs.items():
            switch.setChecked(name == tab)
        self._left.setCurrentIndex(TABS.index(tab))
        # The map stays where it is on the screen while the panel beside it changes width.
        self.canvas.pan(QPointF(_PANEL_WIDTHS[tab] - self._left.width(), 0))
        self._left.setFixedWidth(_PANEL_WIDTHS[tab])
        section = self.section
        self._show_table(section)
        self.panel = self.designer if tab == UNITS else self._panel_for(section) if section else None
        self._right.setVisible(self.panel is not None)
        if self.panel:
            self._right.setCurrentWidget(self.panel)
        self.unit_tool.hold(None)
        self._arm()

    def pick(self, pick: Pick) -> None:
        """Let the map answer for a field, until Done or Esc."""
        self._arm()
        self.picking = PickTool(self.canvas, self.session, pick, self._arm)
        self._use(self.picking)
        self.canvas.setFocus()

    def show_problems(self, shown: bool = True) -> None:
        self._problems_button.setChecked(shown)
        self.drawer.setCurrentWidget(self.problems if shown or self.table is None else self.table)
        self.drawer.setVisible(shown or self.table is not None)

    def go_to(self, problem: Problem) -> None:
        design, place = self.session.settled, problem.place
        rows = [n for n, unit in enumerate(design.units) if place[:2] == ("units", n)]
        rows = rows or [n for n, unit in enumerate(design.units) if problem.unit and unit.id == problem.unit]
        page = self.session.outline.page_of(place)
        if rows:
            self.show_tab(UNITS)
            self.session.select(rows[:1])
        elif page is not None:
            self.contents.setCurrentRow(page)
            self.show_tab(SCENARIO)
            if self.table and self.table.model.table is not self.session.outline.units:
                self.table.select([step for step in place if isinstance(step, int)][:1])
        elif place:
            self.show_tab(MAP if place[0] == "map" else UNITS)
        self.show_problems()
        space = roster.shown_at(design, design.units[rows[0]]) if rows and problem.space is None else problem.space
        if space is not None:
            # The panels have just changed, and the canvas has its new size only once the layout has run.
            QTimer.singleShot(0, self, partial(self.canvas.point_out, space))

    def play_test(self) -> None:
        self.canvas.setFocus()
        self.problems.judge_now()
        if self.problems.errors:
            self.show_problems()
            self._say("It cannot be played until its errors are fixed. Click one to go there")
        else:
            self.saving.keep_draft()
            self.play_tested.emit(self.session.settled.scenario())

    def resize_map(self) -> None:
        ResizeDialog(self, self.session).open()

    def change_grid(self) -> None:
        GridDialog(self, self.session).open()

    def showEvent(self, event: QShowEvent) -> None:
        if not self._framed:
            self._framed = True
            self._middle.setSizes([self.height() - _DRAWER_HEIGHT - 70, _DRAWER_HEIGHT])
            QTimer.singleShot(0, self, self.scene.frame)
            QTimer.singleShot(0, self, self.picture_panel.ask_if_lost)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._arm()
            self.canvas.setFocus()
        else:
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        self.setStyleSheet(SHEET)
        self.tabs = {tab: toggle(tab, partial(self.show_tab, tab), "tab") for tab in TABS}
        self._problems_button = toggle("", lambda: self.show_problems(self._problems_button.isChecked()), "")
        self.play_button = button("Play-test", self.play_test, "main")
        self.heading = label("", "title", wrap=False)
        self.heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.search.setFixedWidth(190)
        save = button("Save", self.saving.save)
        bar = row(
            *self.tabs.values(), self.heading, self.search, self._problems_button, save, self.play_button, margin=6
        )
        bar.insertSpacing(len(TABS), 14)
        bar.setStretchFactor(self.heading, 1)
        self._left, self._right = QStackedWidget(), QStackedWidget()
        self.contents.setStyleSheet("QListWidget { border: 0; background: transparent } ::item { padding: 6px }")
        for panel in (scrolling(self.map_palette), self.tray, self.contents):
            self._left.addWidget(panel)
        self._right.addWidget(self.designer)
        self._right.setFixedWidth(_FORM_WIDTH)
        self.drawer = QTabWidget()
        self.drawer.addTab(self.problems, "Problems")
        self._toolbars = QStackedWidget()
        self.drawer.setCornerWidget(self._toolbars)
        self.drawer.currentChanged.connect(
            lambda _: self._toolbars.setVisible(self.drawer.currentWidget() is self.table)
        )
        self.drawer.tabBarClicked.connect(lambda n: self._problems_button.setChecked(n == self.drawer.count() - 1))
        self._middle = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=3)
        self._middle.addWidget(self.canvas)
        self._middle.addWidget(self.drawer)
        self._middle.setStretchFactor(0, 1)
        self.canvas.setMinimumSize(360, 200)
        self.place, self.hint, self.saved = (label("", "muted", wrap=False) for _ in range(3))
        self.place.setMinimumWidth(225)
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._unsay = QTimer(self, singleShot=True, interval=8000)
        self._unsay.timeout.connect(partial(self._say, ""))
        foot = row(self.place, self.hint, self.saved, spacing=24)
        foot.setStretch(1, 1)
        foot.setContentsMargins(12, 4, 12, 4)
        body = row(self._left, self._middle, self._right, spacing=0)
        layout = column(frame(bar, "bar"), body, frame(foot, "foot"), spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def _panel_for(self, section: Section) -> SetupPanel:
        if section.title not in self._panels:
            self._panels[section.title] = SetupPanel(self.session, section, self.table, self.pick)
            self._right.addWidget(self._panels[section.title])
        return self._panels[section.title]

    def _show_table(self, section: Section | None) -> None:
        if self.table:
            self.drawer.removeTab(0)
        self.table = None
        if section and section.table:
            if section.title not in self._tables:
                table = self._tables[section.title] = RecordTable(self.session, section, self.pick)
                table.pointed.connect(self.canvas.reveal)
                table.rows_changed.connect(self.scene.show_overlays)
                self._toolbars.addWidget(table.toolbar)
            self.table = self._tables[section.title]
            self._toolbars.setCurrentWidget(self.table.toolbar)
            of_units = section.table is self.session.outline.units
            self.drawer.insertTab(0, self.table, section.title if of_units else section.table.title)
        self.scene.follow(section, self.table)
        self.show_problems(False)

    def _arm(self) -> None:
        """Give the canvas the tool of the present tab."""
        if self.picking:
            self.picking.banner.hide()
            self.picking.banner.deleteLater()
            self.picking = None
        self._use(self.map_palette.tool if self.tab == MAP else self.unit_tool)

    def _use(self, tool: EditTool) -> None:
        self.session.preview(self.session.settled)
        pointer = self.canvas.tool.pointer if isinstance(self.canvas.tool, EditTool) else None
        self.canvas.set_tool(tool)
        tool.pointer = pointer
        self._say("")
        self._show_status()

    def _usual_hint(self) -> str:
        tool = self.canvas.tool
        return tool.hint if isinstance(tool, EditTool) and (self.tab != SCENARIO or self.picking) else ""

    def _show_place(self, space: Space | None) -> None:
        self.place.setText(self.scene.describe(space))

    def _found(self, hit: Hit) -> None:
        if hit.piece:
            self.show_tab(UNITS)
            self.session.select([int(hit.piece)])
