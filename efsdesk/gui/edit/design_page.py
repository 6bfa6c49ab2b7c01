"""The editor's page for any map: a bar with four tabs, the map between two panels, and a drawer under it."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QListWidget, QSplitter, QStackedWidget, QWidget

from efsdesk.board import Space
from efsdesk.editing.design import Design
from efsdesk.editing.files import Source
from efsdesk.editing.outline import EVENTS, Section
from efsdesk.engine.scenario import Problem
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.canvas.search import SearchBox
from efsdesk.gui.commands import Command
from efsdesk.gui.edit.controls import SHEET
from efsdesk.gui.edit.drafts import Draft
from efsdesk.gui.edit.drawer import Drawer, DrawerTable
from efsdesk.gui.edit.forms.panels import CounterDesigner, SetupPanel
from efsdesk.gui.edit.problems import ProblemList
from efsdesk.gui.edit.saving import Saving
from efsdesk.gui.edit.session import Session
from efsdesk.gui.edit.status_bar import StatusBar
from efsdesk.gui.edit.table import RecordTable
from efsdesk.gui.edit.tools.base import EditTool
from efsdesk.gui.edit.tools.picking import Pick
from efsdesk.gui.labels import ShrinkingLabel
from efsdesk.gui.page import Page
from efsdesk.gui.settings import Settings
from efsdesk.gui.widgets import Switches, button, column, frame, grow, row, scrolling
from efsdesk.paint.pens import grown

if TYPE_CHECKING:
    from efsdesk.gui.edit.lab.page import LabPage

MAP, UNITS, SCENARIO, BALANCE = TABS = "Map", "Units", "Scenario", "Balance"
_PANEL_WIDTHS = {MAP: 288, UNITS: 250, SCENARIO: 160}
_FORM_WIDTH = 310
_SLACK = 10
"""In map units, for the rounding of a fitted view."""
_DRAWER_SHARE = 0.3


class DesignPage(Page):
    """With `own`, Save writes to the file of `source`. `play_tested` carries a `Scenario` without errors.

    `panel` is the form at the right and `table` the drawer's. `settings` keep the layout. A subclass makes the panels
    and tools for its kind of map, and then calls `_lay_out`.
    """

    play_tested = Signal(object)

    def __init__(self, design: Design, source: Source | None, own: bool, draft: Draft | None) -> None:
        super().__init__()
        self.session = session = Session(design, self)
        self.saving = Saving(self, session, source, own, draft)
        self.canvas = Canvas(design.board)
        self.search = SearchBox(self.canvas, lambda row: session.design.units[int(row)])
        self.problems = ProblemList(session, self.saving.unknown_keys)
        self.drawer, self.status_bar = Drawer(self.problems), StatusBar()
        self.contents = QListWidget()
        self.contents.addItems([section.title for section in session.outline.pages])
        self.contents.setCurrentRow(0)
        self.tab = ""
        self.lab: LabPage | None = None
        self.panel: QWidget | None = None
        self.table: DrawerTable | None = None
        self._forms: dict[str, tuple[QWidget, DrawerTable | None]] = {}
        self._framed = False
        self.settings = Settings()
        self.contents.currentRowChanged.connect(lambda _: self.show_tab(SCENARIO))
        self.problems.chosen.connect(self.go_to)
        self.saving.changed.connect(self._show_status)
        self.canvas.hovered.connect(lambda space: self.status_bar.show_place(self._describe(space)))
        session.changed.connect(self._show_size)
        session.selected.connect(self.changed)
        session.said.connect(self.status_bar.say)
        # Queued, since the form that is to be replaced may be the one that is speaking.
        session.refitted.connect(self._remake_forms, Qt.ConnectionType.QueuedConnection)

    @property
    def section(self) -> Section | None:
        """What the form and the table show now."""
        return self.session.outline.pages[self.contents.currentRow()] if self.tab == SCENARIO else None

    def title(self) -> str:
        name = self.saving.file.name if self.saving.file else self.session.settled.setup.title
        return f"{name}* – Editor" if self.saving.unsaved else f"{name} – Editor"

    def credits(self) -> tuple[str, ...]:
        return self.session.settled.board.credits

    def commands(self) -> list[Command]:
        saving, session = self.saving, self.session

        def tab(name: str, key: str) -> Command:
            return Command("Design", name, partial(self.show_tab, name), (key,), checked=lambda: self.tab == name)

        return [
            *self.canvas.commands(),
            Command("File", "Save", saving.save, ("Ctrl+S",), "An unfinished draft saves too", 1),
            Command("File", "Save as…", saving.save_as, ("Ctrl+Shift+S",), section=1),
            Command("File", "Share as one file…", saving.share, help="A copy with the map inside", section=1),
            Command("File", "Export…", partial(self._print, False), ("Ctrl+E",), "PNG, SVG or PDF at any size", 2),
            Command("File", "Print…", partial(self._print, True), ("Ctrl+P",), section=2),
            Command("Edit", "Undo", session.undo, ("Ctrl+Z",), enabled=session.stack.canUndo, repeats=True),
            Command(
                "Edit", "Redo", session.redo, ("Ctrl+Shift+Z", "Ctrl+Y"), enabled=session.stack.canRedo, repeats=True
            ),
            Command("Edit", "Find a place or unit", self.search.begin, ("Ctrl+F", "/"), section=3),
            *map(tab, TABS, ("F5", "F6", "F7", "Shift+F9")),
            Command("Design", "Problems", self.drawer.show_problems, ("F8",), "What efsdesk check would print", 1),
            Command("Design", "Play-test", self.play_test, ("F9",), "The draft stays as it is", 1),
        ]

    def entered(self) -> None:
        self.canvas.setFocus()

    def may_close(self) -> bool:
        return self.saving.may_close()

    def closed(self) -> None:
        if self.lab:
            self.lab.shut()
        self.problems.stop()
        self.saving.close()
        self.session.stack.blockSignals(True)

    def rescue(self) -> None:
        self.saving.keep_draft()
        self.saving.drafts.flush()

    def show_tab(self, tab: str) -> None:
        if self.isVisible() and self._shows_whole_map():
            QTimer.singleShot(0, self, partial(self._show_whole_map, self.canvas.zoom))
        self.tab = tab
        self.tabs.choose(tab)
        self._show_lab(tab == BALANCE)
        if tab != BALANCE:
            self._left.setCurrentIndex(TABS.index(tab))
            # The map stays where it is on the screen while the panel beside it changes width.
            self.canvas.pan(QPointF(_PANEL_WIDTHS[tab] - self._left.width(), 0))
            self._left.setFixedWidth(_PANEL_WIDTHS[tab])
        self.panel, self.table = self._forms_to_show()
        self.drawer.show_table(self.table)
        self._right.setVisible(self.panel is not None)
        if self.panel:
            self._right.setCurrentWidget(self.panel)
        self._show_overlays()
        self._arm()

    def pick(self, pick: Pick) -> None:
        """Let the map answer for a field, until Esc."""
        raise NotImplementedError

    def go_to(self, problem: Problem) -> None:
        if self.tab == BALANCE:
            self.show_tab(MAP)
        space = self._turn_to(problem)
        self.drawer.show_problems()
        if space is not None:
            # The panels have just changed, and the canvas has its new size only once the layout has run.
            QTimer.singleShot(0, self, partial(self.canvas.point_out, space))

    def play_test(self) -> None:
        if self.is_sound("played"):
            self.play_tested.emit(self.session.settled.scenario())

    def is_sound(self, deed: str) -> bool:
        """If the design has errors, they are shown as why it cannot be played, printed or the like."""
        self.canvas.setFocus()
        self.problems.judge_now()
        if self.problems.errors:
            self.drawer.show_problems()
            self.status_bar.say(f"It cannot be {deed} until its errors are fixed. Click one to go there")
        return not self.problems.errors

    def showEvent(self, event: QShowEvent) -> None:
        if not self._framed:
            self._framed = True
            dragged = max(0, min(self.settings.editor_drawer_height, self.height()))
            drawer = dragged or round(self.height() * _DRAWER_SHARE)
            self._middle.setSizes([max(1, self._middle.height() - self._middle.handleWidth() - drawer), drawer])
            QTimer.singleShot(0, self, self._first_shown)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._escape()
            self.canvas.setFocus()
        else:
            super().keyPressEvent(event)

    def _shows_whole_map(self) -> bool:
        return grown(self.canvas.visible(), _SLACK).contains(self.canvas.bounds)

    def _show_whole_map(self, zoom: float) -> None:
        """Another tab's panels must not cut a map that was all in sight."""
        if not self._shows_whole_map():
            self.canvas.fit(most=zoom)

    def _first_shown(self) -> None:
        self.canvas.fit()

    def _arm(self) -> None:
        """Give the canvas the tool of the present tab."""
        raise NotImplementedError

    def _escape(self) -> None:
        self._arm()

    def _describe(self, space: Space | None) -> str:
        """What is under the mouse, or the whole map."""
        raise NotImplementedError

    def _printable(self) -> Design | None:
        return self.session.settled if self.is_sound("printed") else None

    def _lay_out(self, map_panel: QWidget, unit_panel: QWidget) -> None:
        self.setStyleSheet(SHEET)
        self.tabs = Switches({tab: tab for tab in TABS}, self.show_tab, "tab")
        self.play_button = button("Play-test", self.play_test, "main")
        self.heading = ShrinkingLabel("", "title")
        self.search.setFixedWidth(160)
        save = button("Save", self.saving.save)
        tools = self.search, self.drawer.switch, save, self.play_button
        bar = row(*self.tabs.values(), grow(self.heading), *tools, margin=6)
        bar.insertSpacing(len(TABS), 14)
        self._left, self._right = QStackedWidget(), QStackedWidget()
        self.contents.setStyleSheet("QListWidget { border: 0; background: transparent } ::item { padding: 6px }")
        for panel in (scrolling(map_panel), unit_panel, self.contents):
            self._left.addWidget(panel)
        self._right.setFixedWidth(_FORM_WIDTH)
        self._middle = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=3)
        self._stage = column(self.canvas)
        self._middle.addWidget(frame(self._stage))
        self._middle.addWidget(self.drawer)
        self._middle.setStretchFactor(0, 1)
        self._middle.splitterMoved.connect(self._remember_drawer)
        self.canvas.setMinimumSize(360, 200)
        body = row(self._left, self._middle, self._right, spacing=0)
        self.setLayout(column(frame(bar, "bar"), grow(body), self.status_bar, spacing=0))
        self.status_bar.place.setText(self._describe(None))
        self._show_status()

    def _show_lab(self, shown: bool) -> None:
        """It takes the place of the map and its panels, and is made when it is first needed."""
        # What goes is hidden before what comes is shown, or the window would grow to hold both.
        if shown:
            self.session.select(())
            self._right.hide()
        elif self.lab:
            self.lab.hide()
            self._middle.refresh()
        for part in (self._left, self.canvas):
            part.setVisible(not shown)
        self.search.setEnabled(not shown)
        if shown:
            if self.lab is None:
                from efsdesk.gui.edit.lab.page import LabPage

                self.lab = LabPage(self.session, partial(self.is_sound, "played"))
                self._stage.addWidget(self.lab)
            self.lab.show()

    def _forms_to_show(self) -> tuple[QWidget | None, DrawerTable | None]:
        """A section's panel and table are made when they are first needed."""
        if (section := self.section) is None:
            return None, None
        if section.title not in self._forms:
            panel, table = self._forms[section.title] = self._make_forms(section)
            self._right.addWidget(panel)
            if table:
                table.pointed.connect(self.canvas.reveal)
                table.rows_changed.connect(self._show_overlays)
        return self._forms[section.title]

    def _make_forms(self, section: Section) -> tuple[QWidget, DrawerTable | None]:
        if section is EVENTS:
            from efsdesk.gui.edit.events.builder import EventBuilder

            builder = EventBuilder(self.session, self.problems, self.pick)
            return builder, builder.list
        table = RecordTable(self.session, section, self.pick) if section.table else None
        if section is self.session.outline.roster:
            return CounterDesigner(self.session, self.pick), table
        return SetupPanel(self.session, section, table, self.pick), table

    def _remake_forms(self) -> None:
        """Their fields list the sides and phases, and so do the lab's."""
        if self.lab:
            self.lab.shut()
            self.lab.hide()
            self.lab.deleteLater()
            self.lab = None
        stale, self._forms = self._forms, {}
        self.show_tab(self.tab)
        for panel, table in stale.values():
            panel.deleteLater()
            if table:
                table.toolbar.deleteLater()
                table.deleteLater()

    def _show_overlays(self) -> None:
        """Shade the places of the open page and of its chosen rows."""
        raise NotImplementedError

    def _turn_to(self, problem: Problem) -> Space | None:
        """Open the tab or the page where it is put right. Returns the space to point out."""
        outline, place = self.session.outline, problem.place
        if (page := outline.page_of(place)) is not None:
            self.contents.setCurrentRow(page)
            self.show_tab(SCENARIO)
            if self.table and outline.pages[page].table is not outline.units:
                self.table.select([step for step in place if isinstance(step, int)][:1])
        elif place:
            self.show_tab(MAP if place[0] == "map" else UNITS)
        return problem.space

    def _use(self, tool: EditTool, advise: bool = True) -> None:
        self.session.preview(self.session.settled)
        old = self.canvas.tool
        pointer = old.pointer if isinstance(old, EditTool) else None
        self.canvas.set_tool(tool)
        if isinstance(old, EditTool) and old is not tool:
            old.set_aside()
        tool.pointer = pointer
        self.status_bar.advise(tool.advice() if advise and self.tab != BALANCE else "")
        self.changed.emit()

    def _print(self, printing: bool) -> None:
        # Qt's print support is slow to load, and most designs never need it.
        from efsdesk.gui.printing.dialog import PrintDialog

        if design := self._printable():
            PrintDialog(self, design.scenario(), printing=printing, view=self.canvas.visible()).open()

    def _remember_drawer(self) -> None:
        self.settings.editor_drawer_height = self.drawer.height()

    def _show_size(self) -> None:
        before, after, _ = self.session.latest
        if after.board.geometry is not before.board.geometry:
            self.status_bar.show_place(self._describe(None))

    def _show_status(self) -> None:
        self.heading.setText(self.session.settled.setup.title)
        self.status_bar.saved.setText(self.saving.status)
        self.changed.emit()
