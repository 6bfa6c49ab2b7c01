"""The drawer under the map: the open page's table, and the problems."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QSizePolicy, QStackedWidget, QTabWidget, QWidget

from efsdesk.engine.display import Overlay
from efsdesk.gui.edit.problems import ProblemList, tone_of
from efsdesk.gui.fields import is_typing
from efsdesk.gui.style import TONES
from efsdesk.gui.widgets import column, frame, grow, label, row, toggle

_LEAST_WIDTH = 360
_EDITING = QAbstractItemView.State.EditingState
_Policy = QSizePolicy.Policy


class DrawerTable(QWidget):
    """Its `toolbar` goes beside the drawer's tabs or, for lack of room, into its `body` without the `tally`.

    `rows_changed` follows a change of the chosen rows or of their `overlay`, and `pointed` carries the hex of a row
    that the designer chose.
    """

    rows_changed = Signal()
    pointed = Signal(int)

    def __init__(self, title: str, view: QAbstractItemView, if_empty: str) -> None:
        super().__init__()
        self._view, self.title, self.tally = view, title, label("", "muted", wrap=False)
        self._if_empty = label(if_empty, "muted")
        self._if_empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.body = column(grow(view), spacing=2)
        self.setLayout(self.body)
        view.viewport().setLayout(column(self._if_empty))
        view.installEventFilter(self)

    def overlay(self) -> Overlay:
        """The places that the chosen rows name."""
        raise NotImplementedError

    def select(self, rows: Sequence[int]) -> None:
        raise NotImplementedError

    def delete(self) -> None:
        raise NotImplementedError

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The menus would take letters for tools, and Delete and Ctrl+A for the units on the map."""
        if not isinstance(event, QKeyEvent):
            return False
        deleting = event.key() == Qt.Key.Key_Delete
        if event.type() == QEvent.Type.KeyPress and deleting and self._view.state() != _EDITING:
            self.delete()
            return True
        if event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(deleting or is_typing(event) or event.matches(QKeySequence.StandardKey.SelectAll))
            return event.isAccepted()
        return False

    def _set_toolbar(self, *tools: QWidget, spacing: int) -> None:
        self.toolbar = frame(row(None, self.tally, *tools, spacing=spacing, margin=1))
        self.toolbar_width = self.toolbar.sizeHint().width()


class Drawer(QTabWidget):
    """It is shut while it has nothing to show. `switch`, for the top bar, counts the problems and opens it on them."""

    def __init__(self, problems: ProblemList) -> None:
        super().__init__()
        self._problems = problems
        self._table: DrawerTable | None = None
        self._toolbars = QStackedWidget()
        self.switch = toggle("", lambda: self.show_problems(self.switch.isChecked()), "")
        self.addTab(problems, "Problems")
        self.setCornerWidget(self._toolbars)
        self.currentChanged.connect(self._show_toolbar)
        self.tabBarClicked.connect(lambda n: self.switch.setChecked(n == self.count() - 1))
        problems.updated.connect(self._count)
        self._count()

    def show_table(self, table: DrawerTable | None) -> None:
        self.setCornerWidget(self._toolbars)
        if self._table:
            self.removeTab(0)
        self._table = table
        if table:
            if self._toolbars.indexOf(table.toolbar) < 0:
                self._toolbars.addWidget(table.toolbar)
            # A stack is as wide as its widest page, which would squeeze the tabs.
            if last := self._toolbars.currentWidget():
                last.setSizePolicy(_Policy.Ignored, _Policy.Preferred)
            table.toolbar.setSizePolicy(_Policy.Preferred, _Policy.Preferred)
            self._toolbars.setCurrentWidget(table.toolbar)
            self.insertTab(0, table, table.title)
        self.show_problems(False)

    def show_problems(self, shown: bool = True) -> None:
        self.switch.setChecked(shown)
        self.setCurrentWidget(self._problems if shown or self._table is None else self._table)
        self.setVisible(shown or self._table is not None)
        self._show_toolbar()

    def minimumSizeHint(self) -> QSize:
        return QSize(_LEAST_WIDTH, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_toolbar()
        super().resizeEvent(event)

    def _show_toolbar(self) -> None:
        """Beside the tabs, or under them where they leave it no room."""
        if table := self._table:
            narrow = self.width() < self.tabBar().sizeHint().width() + table.toolbar_width
            table.tally.setVisible(not narrow)
            if narrow and self._toolbars.parentWidget() is not table:
                self.setCornerWidget(None)  # type: ignore[arg-type]
                table.body.insertWidget(0, self._toolbars)
            elif not narrow and self._toolbars.parentWidget() is not self:
                self.setCornerWidget(self._toolbars)
        self._toolbars.setVisible(self.currentWidget() is self._table)

    def _count(self) -> None:
        problems = self._problems
        tone = tone_of(problems.problems) if problems.problems else "good"
        self.switch.setText(problems.summary)
        self.switch.setStyleSheet(f"color: {TONES[tone]}; font-weight: bold; padding: 4px")
