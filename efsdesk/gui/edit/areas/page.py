"""The editor's page for a map of areas. It saves, checks and play-tests as the page for hexes does."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QListWidget, QSizePolicy, QStackedWidget, QTabWidget

from efsdesk.board import Space
from efsdesk.editing.design import Design
from efsdesk.editing.files import Source
from efsdesk.engine.scenario import Problem
from efsdesk.gui.canvas import Canvas, view
from efsdesk.gui.commands import Command
from efsdesk.gui.edit.areas.palettes import MapPalette, UnitPalette
from efsdesk.gui.edit.areas.tools import AreaTool, Desk, Stamp
from efsdesk.gui.edit.controls import SHEET, toggle
from efsdesk.gui.edit.design_page import DesignPage
from efsdesk.gui.edit.drafts import Draft
from efsdesk.gui.edit.page import MAP, SCENARIO, TABS, UNITS
from efsdesk.gui.edit.panels import SetupPanel
from efsdesk.gui.edit.problems import ProblemList
from efsdesk.gui.edit.saving import Saving
from efsdesk.gui.edit.session import Session
from efsdesk.gui.edit.table import RecordTable
from efsdesk.gui.edit.tools.picking import Pick
from efsdesk.gui.widgets import button, column, frame, label, row, scrolling

GESTURES = [
    ("Click corners, then the first again", "Draw a territory, a sea zone or an island. Corners snap to others"),
    ("Drag a corner, a side or a name", "Reshape the selected area, and the neighbours that share that corner"),
    ("Shift+click with the Borders tool", "Make or break a border with the selected area"),
    ("Right-click", "Remove a corner, a unit, mines or an owner"),
]
_LEFT_WIDTHS = {MAP: 270, UNITS: 240, SCENARIO: 160}


class _Session(Session):
    def apply(self, text: str, design: Design, select: Iterable[int] | None = None, run: object = None) -> None:
        assert design.rules.placing
        super().apply(
            text, design.with_setup(design.rules.placing.follow(self.settled.setup, design.setup)), select, run
        )


class AreaEditPage(DesignPage):
    def __init__(self, design: Design, source: Source | None = None, own: bool = True, draft: Draft | None = None):
        super().__init__()
        self.session = session = _Session(design, self)
        self.saving = Saving(self, session, source, own, draft)
        self.canvas = Canvas(design.board)
        self.canvas.minimap.hide()
        self.desk = Desk(self.canvas, session)
        self.map_palette, self.unit_palette = MapPalette(self.desk), UnitPalette(self.desk)
        self.problems = ProblemList(session, self._unknown_keys)
        self.contents = QListWidget()
        self.contents.addItems([section.title for section in session.outline.pages])
        self.contents.setCurrentRow(0)
        self.tab, self._framed = MAP, False
        self._forms: dict[str, tuple[SetupPanel, RecordTable | None]] = {}
        self._lay_out()
        for armed in (self.map_palette.armed, self.unit_palette.armed):
            armed.connect(self._arm)
        for changed in (self.problems.updated, self.saving.changed):
            changed.connect(self._show_status)
        self.contents.currentRowChanged.connect(lambda _: self.show_tab(SCENARIO))
        self.problems.chosen.connect(self.go_to)
        session.changed.connect(self._draw)
        session.said.connect(self._say)
        self._draw()
        self.show_tab(MAP)

    def commands(self) -> list[Command]:
        saving, session, palette = self.saving, self.session, self.map_palette
        return [
            *self.canvas.commands(),
            Command("File", "Save", saving.save, ("Ctrl+S",), "An unfinished draft saves too", 1),
            Command("File", "Save as…", saving.save_as, ("Ctrl+Shift+S",), section=1),
            Command("File", "Share as one file…", saving.share, help="A copy with the map inside", section=1),
            Command("File", "Export…", partial(self._print, False), ("Ctrl+E",), "PNG, SVG or PDF at any size", 2),
            Command("File", "Print…", partial(self._print, True), ("Ctrl+P",), section=2),
            Command("Edit", "Undo", session.undo, ("Ctrl+Z",), enabled=session.stack.canUndo),
            Command("Edit", "Redo", session.redo, ("Ctrl+Shift+Z", "Ctrl+Y"), enabled=session.stack.canRedo),
            *(Command("Design", tab, partial(self.show_tab, tab), (f"F{n}",)) for n, tab in enumerate(TABS, 5)),
            Command("Design", "Problems", self.show_problems, ("F8",), "What efsdesk check would print", 1),
            Command("Design", "Play-test", self.play_test, ("F9",), "The draft stays as it is", 1),
            Command("Design", "Propose borders", palette.propose, section=2, enabled=lambda: self.tab == MAP),
        ]

    def gestures(self) -> list[tuple[str, str]]:
        return [*GESTURES, *view.GESTURES]

    def show_tab(self, tab: str) -> None:
        self.tab = tab
        for name, switch in self.tabs.items():
            switch.setChecked(name == tab)
        self._left.setCurrentIndex(TABS.index(tab))
        self._left.setFixedWidth(_LEFT_WIDTHS[tab])
        self._right.setVisible(tab == SCENARIO)
        self.canvas.counters_shown = tab != MAP
        while self.drawer.count() > 1:
            self.drawer.removeTab(0)
        self.table = self._open_form() if tab == SCENARIO else None
        self.show_problems(False)
        self._arm()

    def show_problems(self, shown: bool = True) -> None:
        self._problems_button.setChecked(shown)
        self.drawer.setCurrentIndex(self.drawer.count() - 1 if shown else 0)
        self.drawer.setVisible(shown or self.table is not None)

    def go_to(self, problem: Problem) -> None:
        page = self.session.outline.page_of(problem.place)
        if page is not None:
            self.contents.setCurrentRow(page)
        self.show_tab(SCENARIO if page is not None else MAP if problem.place[:1] == ("map",) else UNITS)
        self.show_problems()
        if problem.space is not None:
            self.desk.choose(problem.space)
            QTimer.singleShot(0, self, partial(self.canvas.point_out, problem.space))

    def play_test(self) -> None:
        if self._is_sound("played"):
            self.saving.keep_draft()
            self.play_tested.emit(self.session.settled.scenario())

    def pick(self, pick: Pick) -> None:
        """Let the map answer for a field."""

        def mark(space: Space, across: Space | None, on: bool) -> None:
            self.session.apply(f"Change {pick.title.lower()}", pick.mark(self.session.settled, [space], on))
            if not (pick.held or pick.again):
                self._arm()

        how = "click each area, and right-click to take one out. Esc ends" if pick.held else "click an area"
        self._use(Stamp(self.desk, f"{pick.title}: {how}", mark))
        self.canvas.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        if not self._framed:
            self._framed = True
            QTimer.singleShot(0, self, self.canvas.fit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.map_palette.use("Select")
        else:
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        self.setStyleSheet(SHEET)
        self.tabs = {tab: toggle(tab, partial(self.show_tab, tab), "tab") for tab in TABS}
        self._problems_button = toggle("", lambda: self.show_problems(self._problems_button.isChecked()), "")
        self.heading, self.hint, self.saved = (label("", look, wrap=False) for look in ("title", "muted", "muted"))
        for text in (self.heading, self.hint):
            text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        buttons = self._problems_button, button("Save", self.saving.save), button("Play-test", self.play_test, "main")
        bar = row(*self.tabs.values(), self.heading, *buttons, margin=6)
        bar.insertSpacing(len(TABS), 14)
        bar.setStretchFactor(self.heading, 1)
        self._left, self._right, self._toolbars = QStackedWidget(), QStackedWidget(), QStackedWidget()
        self.contents.setStyleSheet("QListWidget { border: 0; background: transparent } ::item { padding: 6px }")
        for panel in (scrolling(self.map_palette), self.unit_palette, self.contents):
            self._left.addWidget(panel)
        self._right.setFixedWidth(310)
        self.drawer = QTabWidget()
        self.drawer.addTab(self.problems, "Problems")
        self.drawer.setCornerWidget(self._toolbars)
        self.drawer.setFixedHeight(200)
        self._unsay = QTimer(self, singleShot=True, interval=8000)
        self._unsay.timeout.connect(partial(self._say, ""))
        foot = row(self.hint, self.saved, spacing=24)
        foot.setStretch(0, 1)
        foot.setContentsMargins(12, 4, 12, 4)
        body = row(self._left, column(self.canvas, self.drawer, spacing=0), self._right, spacing=0)
        layout = column(frame(bar, "bar"), body, frame(foot, "foot"), spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def _open_form(self) -> RecordTable | None:
        section = self.session.outline.pages[self.contents.currentRow()]
        if section.title not in self._forms:
            table = RecordTable(self.session, section, self.pick) if section.table else None
            self._forms[section.title] = SetupPanel(self.session, section, table, self.pick), table
            self._right.addWidget(self._forms[section.title][0])
            if table:
                self._toolbars.addWidget(table.toolbar)
        panel, table = self._forms[section.title]
        self._right.setCurrentWidget(panel)
        if table:
            self.drawer.insertTab(0, table, section.title)
            self._toolbars.setCurrentWidget(table.toolbar)
        return table

    def _draw(self) -> None:
        design, desk, canvas = self.session.settled, self.desk, self.canvas
        assert design.rules.placing
        if design.board.geometry.count != canvas.board.geometry.count:
            # The areas have other numbers now.
            desk.area, desk.proposed = None, []
        canvas.set_board(design.board)
        canvas.set_picture(design.rules.placing.picture(design.scenario()))
        self.map_palette.refresh()
        self.unit_palette.refresh()
        self._show_status()

    def _arm(self) -> None:
        self._toolbars.setVisible(self.tab == SCENARIO and self.table is not None)
        palette = {MAP: self.map_palette, UNITS: self.unit_palette}.get(self.tab)
        self._use(palette.tool if isinstance(palette, MapPalette | UnitPalette) else AreaTool(self.desk))

    def _use(self, tool: AreaTool) -> None:
        self.canvas.set_tool(tool)
        self._say("")
        self.changed.emit()

    def _is_sound(self, deed: str) -> bool:
        self.canvas.setFocus()
        self.problems.judge_now()
        if self.problems.errors:
            self.show_problems()
            self._say(f"It cannot be {deed} until its errors are fixed. Click one to go there")
        return not self.problems.errors

    def _print(self, printing: bool) -> None:
        # Qt's print support is slow to load, and most designs never need it.
        from efsdesk.gui.printing import open_dialog

        if self._is_sound("printed"):
            open_dialog(self, self.session.settled.scenario(), printing=printing, view=self.canvas.visible())

    def _usual_hint(self) -> str:
        return getattr(self.canvas.tool, "hint", "")
