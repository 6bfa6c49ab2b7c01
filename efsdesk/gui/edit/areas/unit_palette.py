"""The panel with which nations and units are put on a map of areas."""

from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal
from efsdesk.engine.scenario import Setup
from efsdesk.gui.edit.areas.tools import AreaTool, Desk, Stamp
from efsdesk.gui.edit.controls import face_pixmap
from efsdesk.gui.fields import Choice, number
from efsdesk.gui.widgets import column, label, labelled

OWNER, CAPITAL, MINEFIELD = ":owner", ":capital", ":minefield:"


class UnitPalette(QWidget):
    armed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._session = desk, desk.session
        placing = desk.session.settled.rules.placing
        assert placing
        self._placing = placing
        self._shown: object = None
        self.nation, self.items = Choice({}), QListWidget()
        self.items.setIconSize(QSize(30, 30))
        self.amount = number(1, 1, 99, lambda: None)
        self.nation.activated.connect(self.refresh)
        self.items.currentRowChanged.connect(self.armed)
        form = labelled({"Power": self.nation, "Each click adds": self.amount})
        self.setLayout(column(form, self.items, label("Powers are added on the Scenario tab.", "muted"), margin=10))
        self.refresh()

    @property
    def tool(self) -> AreaTool:
        key = self._key
        if key in (OWNER, CAPITAL):
            return Stamp(
                self._desk, "Click a territory to give it to the power. Right-click makes it neutral", self._give
            )
        if key.startswith(MINEFIELD):
            return Stamp(
                self._desk, "Click just inside a border to mine it. Right-click takes mines away", self._add, True
            )
        return Stamp(self._desk, "Click an area to add the unit. Right-click takes it away", self._add)

    def refresh(self) -> None:
        scenario = self._session.settled.scenario()
        nations, chosen = self._placing.nations(scenario), self.nation.currentData()
        chosen = chosen if chosen in nations else next(iter(nations), "")
        stock = self._placing.stock(scenario, chosen)
        if self._shown == (nations, chosen, stock):
            return
        self._shown, current = (nations, chosen, stock), max(0, self.items.currentRow())
        self.nation.clear()
        for id, holding in nations.items():
            self.nation.addItem(holding.name, id)
        self.nation.choose(chosen)
        entries: list[tuple[str, str, Any]] = [(OWNER, "Own a territory", None), (CAPITAL, "Capital", None)]
        entries += [(MINEFIELD + id, "Minefield on a border", each.face) for id, each in stock.items() if each.laid]
        entries += [
            (id, f"{each.title}, not laid" if each.laid else each.title, each.face) for id, each in stock.items()
        ]
        with QSignalBlocker(self.items):
            self.items.clear()
            for key, title, face in entries:
                item = QListWidgetItem(QIcon(face_pixmap(face, 30)) if face else QIcon(), title, self.items)
                item.setData(Qt.ItemDataRole.UserRole, key)
        self.items.setCurrentRow(min(current, len(entries) - 1))

    @property
    def _key(self) -> str:
        return str(self.items.currentItem().data(Qt.ItemDataRole.UserRole))

    def _give(self, space: Space, across: Space | None, on: bool) -> None:
        nation = self.nation.currentData() or "" if on else ""
        self._apply(
            "Change an owner", self._placing.give(self._session.settled.scenario(), space, nation, self._key == CAPITAL)
        )

    def _add(self, space: Space, across: Space | None, on: bool) -> None:
        kind, amount = self._key.removeprefix(MINEFIELD), self.amount.value() * (1 if on else -1)
        setup = self._placing.add(
            self._session.settled.scenario(), self.nation.currentData(), kind, amount, space, across
        )
        self._apply("Add units" if on else "Take units away", setup)

    def _apply(self, text: str, setup: Setup | Refusal) -> None:
        if isinstance(setup, Refusal):
            self._session.said.emit(str(setup))
        else:
            self._session.apply(text, self._session.settled.with_setup(setup))
