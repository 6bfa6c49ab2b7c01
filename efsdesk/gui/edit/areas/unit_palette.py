"""The panel with which nations and units are put on a map of areas."""

from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal
from efsdesk.engine.display import Face
from efsdesk.engine.scenario import Setup
from efsdesk.gui.edit.areas.tools import AreaTool, Stamp, Workspace
from efsdesk.gui.edit.controls import Look, ThingList, face_pixmap
from efsdesk.gui.fields import Choice, number
from efsdesk.gui.widgets import column, label, labelled

OWNER, CAPITAL, MINEFIELD = ":owner", ":capital", ":minefield:"


class _Item(NamedTuple):
    key: str
    title: str
    face: Face | None = None

    def look(self) -> Look:
        return Look(self.title, face_pixmap(self.face, 30) if self.face else None)


class UnitPalette(QWidget):
    armed = Signal()

    def __init__(self, work: Workspace) -> None:
        super().__init__()
        self._work, self._session = work, work.session
        placing = work.session.settled.rules.placing
        assert placing
        self._placing = placing
        self._shown: object = None
        self.nation, self.amount = Choice({}, None, self.refresh), number(1, 1, 99)
        self.items = ThingList(_Item.look, 30)
        self.items.currentRowChanged.connect(self.armed)
        form = labelled({"Power": self.nation, "Each click adds": self.amount})
        self.setLayout(column(form, self.items, label("Powers are added on the Scenario tab.", "muted"), margin=10))
        self.refresh()

    @property
    def tool(self) -> AreaTool:
        if self._key in (OWNER, CAPITAL):
            hint = "Click a territory to give it to the power. Right-click makes it neutral"
            return Stamp(self._work, hint, self._give)
        if self._key.startswith(MINEFIELD):
            hint = "Click just inside a border to mine it. Right-click takes mines away"
            return Stamp(self._work, hint, self._add, on_border=True)
        return Stamp(self._work, "Click an area to add the unit. Right-click takes it away", self._add)

    def refresh(self) -> None:
        scenario = self._session.settled.scenario()
        nations, chosen = self._placing.nations(scenario), self.nation.currentData()
        chosen = chosen if chosen in nations else next(iter(nations), "")
        stock = self._placing.stock(scenario, chosen)
        if self._shown == (nations, chosen, stock):
            return
        self._shown = nations, chosen, stock
        self.nation.fill({id: holding.name for id, holding in nations.items()})
        self.nation.choose(chosen)
        items = [_Item(OWNER, "Own a territory"), _Item(CAPITAL, "Capital")]
        items += [_Item(MINEFIELD + id, "Minefield on a border", each.face) for id, each in stock.items() if each.laid]
        for id, each in stock.items():
            items.append(_Item(id, f"{each.title}, not laid" if each.laid else each.title, each.face))
        self.items.fill(items, self.items.currentRow())
        self.armed.emit()

    @property
    def _key(self) -> str:
        return self.items.things[self.items.currentRow()].key

    def _give(self, space: Space, across: Space | None, on: bool) -> None:
        scenario, nation = self._session.settled.scenario(), self.nation.currentData() if on else None
        self._apply("Change an owner", self._placing.give(scenario, space, nation or "", self._key == CAPITAL))

    def _add(self, space: Space, across: Space | None, on: bool) -> None:
        kind, amount = self._key.removeprefix(MINEFIELD), self.amount.value() if on else -self.amount.value()
        scenario, nation = self._session.settled.scenario(), self.nation.currentData()
        setup = self._placing.add(scenario, nation, kind, amount, space, across)
        self._apply("Add units" if on else "Take units away", setup)

    def _apply(self, text: str, setup: Setup | Refusal) -> None:
        if isinstance(setup, Refusal):
            self._session.said.emit(str(setup))
        else:
            self._session.apply(text, self._session.settled.with_setup(setup))
