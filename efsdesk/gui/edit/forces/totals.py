"""The table of each side's totals by turn."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from efsdesk.editing.forces.totals import Force, totals
from efsdesk.gui.dialogs import Dialog
from efsdesk.gui.edit.session import Session
from efsdesk.gui.widgets import button, column, grow, label, row

_COLUMNS = ("Counters", "Steps", "Attack", "Defense", "Untried", "Arrive", "Withdraw")
_ABOUT = (
    "If nothing is lost. Arrivals and withdrawals are in counters, with their attack-defense. Untried units add no "
    "strength, aircraft count only as counters, and units in a box or waiting for an undated event are left out."
)


class TotalsDialog(Dialog):
    """It stays open beside the editor, and follows each edit."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Totals by turn", (900, 520))
        self._session = session
        self.table = QTableWidget()
        self.table.setAccessibleName("Totals by turn")
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.horizontalHeader().setMinimumSectionSize(10 * self.fontMetrics().averageCharWidth())
        foot = row(grow(label(_ABOUT, "muted")), button("Close", self.accept))
        self.setLayout(column(self.table, foot, margin=12))
        session.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        design, table = self._session.settled, self.table
        columns: list[tuple[str, list[str]]] = []
        turns: list[str] = []
        for side, name in self._session.words.sides.items():
            musters = totals(design, side)
            turns = [f"{self._session.words.turn} {muster.turn}" for muster in musters]
            lines = [(*map(str, each.present), _change(each.arriving), _change(each.leaving)) for each in musters]
            for title, cells in zip(_COLUMNS, zip(*lines, strict=True), strict=True):
                if title == _COLUMNS[0] or set(cells) - {"", "0"}:
                    columns.append((f"{name}\n{title}", list(cells)))
        table.setRowCount(len(turns))
        table.setColumnCount(len(columns))
        table.setVerticalHeaderLabels(turns)
        table.setHorizontalHeaderLabels([title for title, _ in columns])
        for x, (_, texts) in enumerate(columns):
            for y, text in enumerate(texts):
                item = QTableWidgetItem(text)
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                table.setItem(y, x, item)


def _change(force: Force) -> str:
    return f"{force.counters} ({force.attack}-{force.defense})" if force.counters else ""
