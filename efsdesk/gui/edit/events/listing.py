"""The design's events as sentences, in the drawer under the map."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QListWidget, QMenu

from efsdesk.editing.events import listing, parts
from efsdesk.editing.events.catalogue import Catalogue
from efsdesk.engine.display import Overlay, Zone
from efsdesk.engine.events.conditions import around
from efsdesk.engine.events.records import Event, conditions
from efsdesk.engine.events.sentences import Wording
from efsdesk.engine.events.showing import spaces_in
from efsdesk.engine.scenario import Problem
from efsdesk.engine.wording import counted, first_few
from efsdesk.gui.edit.controls import Look, ThingList
from efsdesk.gui.edit.drawer import DrawerTable
from efsdesk.gui.edit.problems import ProblemList, tone_of
from efsdesk.gui.edit.session import Session
from efsdesk.gui.widgets import button, entry, menu_button


class EventList(DrawerTable):
    """`rows_changed` follows any change of what the builder should show."""

    def __init__(self, session: Session, problems: ProblemList) -> None:
        self.view = view = ThingList[Look](lambda look: look)
        super().__init__("Events", view, "No events yet. Press New")
        self._session, self._problems = session, problems
        self._catalogue = Catalogue(session.settled)
        self._listed: tuple[Event, ...] = ()
        view.setWordWrap(True)
        view.setAlternatingRowColors(True)
        view.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.adder, tip = menu_button("New", self.list_ready_made), "Events that are due together happen in this order"
        self.adder.setStyleSheet("padding: 2px 16px 2px 7px")
        self.buttons = {
            "Duplicate": button("Duplicate", self._duplicate),
            "Up": button("↑", partial(self._move, -1), presses="repeatedly", name="Up", tip=tip),
            "Down": button("↓", partial(self._move, 1), presses="repeatedly", name="Down", tip=tip),
            "Delete": button("Delete", self.delete),
        }
        for each in self.buttons.values():
            each.setStyleSheet("padding: 2px 7px")
        self._set_toolbar(self.adder, *self.buttons.values(), spacing=3)
        view.currentRowChanged.connect(self._chosen)
        view.clicked.connect(self._point)
        problems.updated.connect(self._mark_problems)

    @property
    def catalogue(self) -> Catalogue:
        design, known = self._session.settled, self._catalogue.design
        if design.board is not known.board or replace(design.setup, events=known.setup.events) != known.setup:
            self._catalogue = Catalogue(design)
        return self._catalogue

    @property
    def chosen(self) -> Event | None:
        events = self._session.settled.setup.events
        return events[self.view.currentRow()] if 0 <= self.view.currentRow() < len(events) else None

    def overlay(self) -> Overlay:
        if (event := self.chosen) is None:
            return Overlay()
        scenario = self.catalogue.scenario
        spaces = frozenset(spaces_in(scenario, event))
        for _, when in conditions(event.when):
            if when.near is not None:
                spaces |= around(scenario, when.near, when.within)
        return Overlay((Zone(spaces, "limit", "The event's places"),) if spaces else ())

    def select(self, rows: Sequence[int]) -> None:
        for index in rows:
            self.view.setCurrentRow(index)

    def wording(self) -> Wording:
        return Wording(self.catalogue.scenario, self.catalogue.groups, self._session.settled.setup.events)

    def problems_of(self, index: int) -> list[Problem]:
        judged = self._problems.judged
        if judged is None or judged.setup.events[index : index + 1] != self._listed[index : index + 1]:
            return []
        return [problem for problem in self._problems.problems if problem.place[:2] == ("events", index)]

    def refresh(self) -> None:
        """An undo chooses the event that it changed."""
        events, wording, chosen = self._session.settled.setup.events, self.wording(), self.view.currentRow()
        differing = [n for n, event in enumerate(events) if self._listed[n : n + 1] != (event,)]
        if self._listed and differing and chosen not in differing:
            chosen = differing[0]
        self._listed = events
        self.tally.setText(counted(len(events), "event"))
        self._if_empty.setVisible(not events)
        self.view.fill([Look(_sentence(n, event, wording)) for n, event in enumerate(events, 1)], chosen)
        self._mark_problems()

    def list_ready_made(self, menu: QMenu) -> None:
        for title, event in self.catalogue.ready_made().items():
            entry(menu, title, partial(self._add, event))

    def _mark_problems(self) -> None:
        self.view.fill([look._replace(tone=tone_of(self.problems_of(n))) for n, look in enumerate(self.view.things)])
        self._chosen()

    def _chosen(self) -> None:
        index = self.view.currentRow()
        for name, each in self.buttons.items():
            each.setEnabled(index >= 0 and index != {"Up": 0, "Down": self.view.count() - 1}.get(name))
        self.rows_changed.emit()

    def _point(self) -> None:
        if self.chosen and (spaces := spaces_in(self.catalogue.scenario, self.chosen)):
            self.pointed.emit(spaces[0])

    def _add(self, event: Event) -> None:
        index = self.view.count()
        if self._session.attempt("New event", lambda design: listing.with_event(design, index, event)):
            self.view.setCurrentRow(index)

    def _duplicate(self) -> None:
        index = self.view.currentRow()
        if self._session.attempt("Duplicate an event", lambda design: listing.duplicated(design, index)):
            self.view.setCurrentRow(index + 1)

    def _move(self, by: int) -> None:
        design, index = self._session.settled, self.view.currentRow()
        self._session.apply(
            "Move an event", listing.with_events(design, parts.moved(design.setup.events, (index,), by))
        )
        self.view.setCurrentRow(index + by)

    def delete(self) -> None:
        design, index = self._session.settled, self.view.currentRow()
        if index < 0:
            return
        events = design.setup.events
        self._session.apply("Delete an event", listing.with_events(design, parts.removed(events, (index,))))
        if waiting := [f"event {n + (n < index)}" for n in listing.followers(events, index)]:
            self._session.said.emit(f"The event is deleted, but still awaited by {first_few(waiting)}")


def _sentence(number: int, event: Event, wording: Wording) -> str:
    secret = "(Secret) " if event.secret else ""
    title = f"{event.title}: " if event.title else ""
    return f"{number}.  {secret}{title}{wording.sentence(event)}"
