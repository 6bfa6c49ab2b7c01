"""The lab's column of results."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from efsdesk.gui.edit.lab.plots import CoursePlot, RatePlot, ScorePlot
from efsdesk.gui.widgets import button, column, frame, grow, label, rich_tip, row
from efsdesk.opponent.arena.balance import Balance, ObjectiveRecord

_COLUMNS = {
    "Objective": "Click one to see it on the map",
    "Fell": "The share of games in which it changed hands",
    "Kept": "The share of games that ended with it in other hands",
    "Turn": "The usual turn in which it fell, then the first and the last",
}


class Findings(QWidget):
    """`pointed` carries the space of an objective that was clicked."""

    pointed = Signal(int)

    def __init__(self, set_threshold: Callable[[], None]) -> None:
        super().__init__()
        self.rate, self.wins = label(look="heading"), label(look="muted")
        self.even, self.threshold = label(), label(look="muted")
        self.set_button = button("", set_threshold)
        self._score_title, self._course_title = label(look="heading"), label(look="heading")
        rate, scores, course = self._plots = RatePlot(44), ScorePlot(130), CoursePlot(120)
        self.objectives = QTreeWidget()
        self.objectives.setRootIsDecorated(False)
        self.objectives.setHeaderLabels(list(_COLUMNS))
        self.objectives.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        header = self.objectives.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for index, tip in enumerate(_COLUMNS.values()):
            self.objectives.headerItem().setToolTip(index, rich_tip(tip))
        self.objectives.itemClicked.connect(lambda item: self.pointed.emit(item.data(0, Qt.ItemDataRole.UserRole)))
        setting = row(grow(self.threshold), self.set_button)
        cards = [
            (self.rate, rate, self.wins),
            (self._score_title, scores, self.even, setting),
            (self._course_title, course),
        ]
        framed = [frame(column(*parts, spacing=4, margin=10), "card") for parts in cards]
        self.setLayout(column(*framed, self.objectives, None, spacing=8, margin=10))

    def show_balance(self, balance: Balance, turn: str) -> None:
        side = balance.sides[balance.first]
        self.rate.setText(balance.rate_in_words())
        self.wins.setText(f"Games won: {balance.wins_in_words()}")
        self._score_title.setText(f"Games by the final {side} lead")
        self._course_title.setText(f"{side} lead after each {turn.lower()}: mean and range")
        self.even.setText(f"{balance.threshold_in_words()}.")
        self.set_button.setText(f"Set it to {balance.even_threshold}")
        for plot in self._plots:
            plot.show_balance(balance)
        table, objectives = self.objectives, balance.objectives
        table.headerItem().setText(len(_COLUMNS) - 1, turn)
        table.clear()
        table.addTopLevelItems([_line(objective, balance.games, turn) for objective in objectives])
        table.setFixedHeight(table.header().sizeHint().height() + len(objectives) * table.sizeHintForRow(0) + 4)
        table.setVisible(bool(objectives))


def _line(objective: ObjectiveRecord, games: int, turn: str) -> QTreeWidgetItem:
    when = str(objective.usual_turn or "–")
    if len(objective.falls) > 1:
        when += f" ({min(objective.falls)}–{max(objective.falls)})"
    item = QTreeWidgetItem(
        [objective.name, f"{objective.falls.total() / games:.0%}", f"{objective.kept / games:.0%}", when]
    )
    item.setData(0, Qt.ItemDataRole.UserRole, objective.space)
    by_turn = [f"{turn} {number}: {count} of {games} games" for number, count in sorted(objective.falls.items())]
    for index in range(len(_COLUMNS)):
        item.setToolTip(index, rich_tip("\n".join([objective.name, *by_turn])))
    return item
