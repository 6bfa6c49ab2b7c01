"""The drawer under the map: the open page's table, and the problems."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLabel, QSizePolicy, QStackedWidget, QTabWidget, QWidget

from efsdesk.gui.edit.problems import ProblemList
from efsdesk.gui.style import TONES
from efsdesk.gui.widgets import toggle

_LEAST_WIDTH = 360
_Policy = QSizePolicy.Policy


class DrawerTable(QWidget):
    """Its `toolbar` goes beside the drawer's tabs or, for lack of room, into its `body` without the `tally`."""

    title: str
    toolbar: QWidget
    toolbar_width: int
    tally: QLabel
    body: QBoxLayout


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
        tone = "warning" if problems.problems else "good"
        if problems.errors:
            tone = "bad"
        self.switch.setText(problems.summary)
        self.switch.setStyleSheet(f"color: {TONES[tone]}; font-weight: bold; padding: 4px")
