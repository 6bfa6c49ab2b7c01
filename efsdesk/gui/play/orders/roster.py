"""The roster beside the map: every unit by formation. A click finds a unit, or picks up a formation."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QTabBar, QTreeWidget, QTreeWidgetItem

from efsdesk.engine.planning.formations import Formation
from efsdesk.engine.planning.orders import Mission
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.commands import literal
from efsdesk.gui.play.orders.delegation import Delegation
from efsdesk.gui.play.orders.headquarters import Headquarters
from efsdesk.gui.play.orders.roster_rows import HEADINGS, Row, Rows
from efsdesk.gui.play.orders.words import MISSIONS
from efsdesk.gui.presses import ENTER_KEYS
from efsdesk.gui.style import ACCENT_PALE, GREYED, INK, MUTED, PANEL, RULE, TONES, font
from efsdesk.gui.timers import one_shot
from efsdesk.gui.widgets import button, column, label, rich_tip, row

_WIDTH = 372
_COLUMN_WIDTHS = (52, 46, 78)
# It traces supply, so it waits until a drop has been drawn.
_DELAY = 120
_ADVICE = "Click a formation to pick it up, and then a hex to send it there. Click a unit to find it."
_STYLE = f"""
Roster {{ background: {PANEL}; border-right: 1px solid {RULE}; }}
QTreeWidget {{ background: {PANEL}; border: none; }}
QTreeWidget::item {{ height: 24px; }}
QTreeWidget::item:selected, QTreeWidget::item:hover {{ background: {ACCENT_PALE}; color: {INK}; }}
QHeaderView::section {{ background: {PANEL}; color: {MUTED}; border: none; border-bottom: 1px solid {RULE}; }}
"""


class Line(QTreeWidgetItem):
    """That of a formation, or of the unit with an id. Its own lines are made when it is first opened."""

    def __init__(self, subject: Formation | str) -> None:
        super().__init__()
        self.subject = subject
        self.row: Row | None = None
        if isinstance(subject, Formation):
            self.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
            self.setFont(0, font(14, bold=True))

    def fill(self) -> None:
        if isinstance(self.subject, Formation) and not self.childCount():
            in_parts = {id for part in self.subject.parts for id in part.units}
            self.addChildren([Line(part) for part in self.subject.parts])
            self.addChildren([Line(id) for id in self.subject.units if id not in in_parts])

    def tell(self, told: Row) -> None:
        if told != self.row:
            self.row = told
            for n, cell in enumerate(told.cells):
                self.setText(n, cell.text)
                self.setForeground(n, QColor(TONES[cell.tone] if told.present else GREYED))
                self.setToolTip(n, rich_tip(f"{told.cells[0].text}. {told.note or told.cells[-1].text}"))


class Roster(QFrame):
    """It does no work while it is hidden."""

    def __init__(self, canvas: Canvas, hq: Headquarters, delegation: Delegation, close: Callable[[], None]) -> None:
        super().__init__()
        self._canvas, self._hq, self._session = canvas, hq, hq.session
        self._sides = list(self._session.rules.vocabulary.sides)
        self._listed: object = None
        self._own_side = ""
        self.tabs = QTabBar(drawBase=False, expanding=False)
        for side in self._sides:
            self.tabs.addTab(literal(self._session.side_name(side)))
        self.tree = QTreeWidget()
        self.tree.setIndentation(14)
        self.tree.setUniformRowHeights(True)
        self.tree.setExpandsOnDoubleClick(False)
        self.tree.setHeaderLabels(HEADINGS)
        self.tree.setAccessibleName("Roster")
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for n, width in enumerate(_COLUMN_WIDTHS, 1):
            self.tree.setColumnWidth(n, width)
        self.note = label()
        self.note.setMinimumHeight(56)
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        orders = button("Hold", hq.hold), button("Follow the front", hq.follow), button("Cancel order", hq.cancel)
        head = row(self.tabs, None, button("Close", close, "quiet"))
        *aimed, free = [
            button(words.title.rstrip("…"), partial(self._give, delegation, kind)) for kind, words in MISSIONS.items()
        ]
        foot = (
            row(*orders, spacing=4),
            label("Give the formation to the computer, to:", "muted"),
            row(*aimed, spacing=4),
            row(free, button("Free hand for all others", delegation.give_the_rest), spacing=4),
        )
        self.setLayout(column(head, label(_ADVICE, "muted"), self.tree, self.note, *foot, margin=8))
        self.setStyleSheet(_STYLE)
        self.setFixedWidth(_WIDTH)
        # It gives way to the strips under the map, which would else push the window off a small screen.
        self.setMinimumHeight(1)
        self.setFocusProxy(self.tree)
        self._stale = one_shot(self, self.refresh, _DELAY)
        self._session.changed.connect(self._game_changed)
        self.tabs.currentChanged.connect(self.refresh)
        self.tree.itemExpanded.connect(self._opened)
        self.tree.itemClicked.connect(self.choose)
        self.tree.currentItemChanged.connect(self._show_note)
        self.tree.installEventFilter(self)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        if (own := self._hq.side) and own != self._own_side:
            self._own_side = own
            self.tabs.setCurrentIndex(self._sides.index(own))
        side = self._sides[self.tabs.currentIndex()]
        formations = self._session.rules.formations(self._session.seen, side)
        if formations != self._listed:
            self._listed = formations
            self.tree.clear()
            self.tree.addTopLevelItems([Line(formation) for formation in formations])
        rows = Rows(self._hq, side)
        for line in self.lines():
            line.tell(rows.of_unit(line.subject) if isinstance(line.subject, str) else rows.of_formation(line.subject))
        self._show_note()

    def lines(self, under: QTreeWidgetItem | None = None) -> Iterator[Line]:
        """Those that are not folded away."""
        under = under or self.tree.invisibleRootItem()
        for line in map(under.child, range(under.childCount())):
            if isinstance(line, Line):
                yield line
                if line.isExpanded():
                    yield from self.lines(line)

    def choose(self, line: Line, _column: int = 0, by_keyboard: bool = False) -> None:
        hq, view, subject = self._hq, self._session.seen, line.subject
        units = [subject] if isinstance(subject, str) else subject.units
        if not all(id in view.pieces for id in units):
            return
        spaces = self._session.spaces_of(units)
        if isinstance(subject, str):
            hq.hand.select(units)
        elif not self._session.watching and view.pieces[units[0]].side == hq.side:
            hq.pick_up(subject.name, units)
        if spaces and by_keyboard:
            hq.aim.step_to(spaces[0])
        elif spaces:
            self._canvas.point_out(spaces[0])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in ENTER_KEYS
        if pressed and isinstance(line := self.tree.currentItem(), Line):
            self.choose(line, by_keyboard=True)
        return pressed

    def _give(self, delegation: Delegation, mission: Mission) -> None:
        """A formation that has yet to arrive cannot be picked up, but it can be given away."""
        line, hq = self.tree.currentItem(), self._hq
        own = self._sides[self.tabs.currentIndex()] == hq.side
        marked = line.subject if own and isinstance(line, Line) and not hq.hand.pieces else None
        delegation.give(mission, marked if isinstance(marked, Formation) else None)

    def _game_changed(self) -> None:
        if self.isVisible():
            self._stale.start()

    def _opened(self, line: Line) -> None:
        line.fill()
        self.refresh()

    def _show_note(self) -> None:
        line = self.tree.currentItem()
        self.note.setText(line.row.note if isinstance(line, Line) and line.row else "")
