"""The form in which the chosen event is put together: a card for each condition and each effect."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCursor, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QLayout, QMenu, QPushButton, QWidget

from efsdesk.board import Space
from efsdesk.editing.design import Design
from efsdesk.editing.events import listing, parts
from efsdesk.editing.events.catalogue import Card
from efsdesk.editing.fields import find_space
from efsdesk.engine.events.kinds import Blank, kinds_in
from efsdesk.engine.events.records import MOST_DEPTH, Answer, Event, Path, Then, When
from efsdesk.engine.wording import capitalized
from efsdesk.gui.edit.controls import Panel
from efsdesk.gui.edit.events.inputs import Listed, box_for
from efsdesk.gui.edit.events.listing import EventList
from efsdesk.gui.edit.problems import ProblemList
from efsdesk.gui.edit.session import Session
from efsdesk.gui.edit.tools.picking import Pick
from efsdesk.gui.fields import tick
from efsdesk.gui.widgets import (
    Part,
    Remark,
    Slot,
    button,
    column,
    entry,
    frame,
    grow,
    label,
    labelled,
    menu_button,
    popup,
    row,
    scrolling,
    submenu,
    toggle,
)

_ADVICE = (
    "An event says: when something is so, then something is done. Units can arrive, points be won, "
    "or a player be given a choice."
)
_SWITCHES = {
    "repeat": ("Repeats", "It happens again for each new entry, loss or exit, and otherwise once a turn"),
    "secret": ("Secret", "No player knows of it, or of the units that it brings, until it happens"),
}
_TITLE = Blank("title", "Title", "text", unset="For the log and the turn track")
_ANSWER = Blank("text", "Text", "text"), Blank("price", "Price in VP", "number", unset="Free")
_TYPED = "number", "text", "prose"
_JOINTS = {"all": "All of these", "any": "Any of these"}
_MARGIN, _READING_SHARE = 6, 0.22
_MENU_BREAKS = {"holds", "lost", "weather", "points", "message", "wins"}


class EventBuilder(Panel):
    """`inputs` has each control by its path in the opened event."""

    def __init__(self, session: Session, problems: ProblemList, pick: Callable[[Pick], None]) -> None:
        super().__init__(session)
        self._pick = pick
        self.list = EventList(session, problems)
        self.inputs: dict[Path, QWidget] = {}
        self.sentence, self.faults, self._cards = label(), Remark(), Slot()
        # It stands under the cards, so that they stay still while it grows.
        self._note = frame(column(self.faults, self.sentence, margin=8), "note")
        self._reading = scrolling(self._note)
        self._built: object = None
        self._filling_in = False
        body = column(label("Events", "title"), self._cards, None, margin=10, spacing=8)
        self._scroller = scrolling(frame(body))
        self.setLayout(column(self._scroller, column(self._reading, margin=_MARGIN), spacing=0))
        self.list.rows_changed.connect(self._show)

    def refresh(self) -> None:
        self.list.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_reading()

    def _fit_reading(self) -> None:
        needed = self._note.heightForWidth(self.width() - 2 * _MARGIN)
        self._reading.setFixedHeight(max(0, min(needed, round(self.height() * _READING_SHARE))))

    def _show(self) -> None:
        if not self.isVisible():
            return
        event, index, catalogue = self.list.chosen, self.list.view.currentRow(), self.list.catalogue
        self.sentence.setText(self.list.wording().sentence(event) if event else _ADVICE)
        self.faults.say("\n".join(capitalized(problem.message) for problem in self.list.problems_of(index)))
        self._fit_reading()
        # A box that is being filled in must keep the keyboard.
        if (built := (event, index, catalogue)) != self._built and not self._filling_in:
            self._build(event)
        self._built = built

    def _build(self, event: Event | None) -> None:
        focused = next((path for path, control in self.inputs.items() if control.hasFocus()), None)
        bar, self.inputs = self._scroller.verticalScrollBar(), {}
        QTimer.singleShot(0, self, partial(bar.setValue, bar.value()))
        if event is None:
            self._cards.put(self._menu_button(("new",), "+ New event", self.list.list_ready_made))
        else:
            self._lay_out(parts.opened(event))
        if focused:
            self.inputs.get(focused, self.list.view).setFocus()

    def _lay_out(self, event: Event) -> None:
        switches = row(*(self._switch(key, getattr(event, key)) for key in _SWITCHES), None)
        when = self._group(("when",), event.when, [label("When", "title", wrap=False)], [])
        then = label("Then", "title"), *self._effects(("then",), event.then)
        self._cards.put(self._blanks((), event, [_TITLE]), switches, *when, *then)

    # Cards

    def _group(self, path: Path, group: When, before: Sequence[Part], after: Sequence[Part]) -> list[Part]:
        joint = "any" if group.any else "all"
        members: tuple[When, ...] = getattr(group, joint)

        def join(new: str) -> None:
            self._restructure(
                lambda event: parts.put(event, path, parts.put(When(), (new,), getattr(parts.at(event, path), joint)))
            )

        chooser = self.inputs[path] = Listed(
            Blank("", "", "list", options=dict(_JOINTS.items())), joint, "", None, join
        )
        chooser.setMinimumContentsLength(11)
        head = row(*before, chooser, None, *after, spacing=6)
        if not members[1:] and not after:
            chooser.hide()
        cards = [self._condition((*path, joint, n), member) for n, member in enumerate(members)]
        offer = partial(self._list_conditions, (*path, joint))
        return [head, *cards, self._menu_button((*path, "add"), "+ Add a condition", offer)]

    def _condition(self, path: Path, when: When) -> QFrame:
        def deny() -> None:
            self._restructure(lambda event: parts.put(event, path, parts.denied(parts.at(event, path))))

        switch = self.inputs[*path, "not"] = toggle("Not", deny, tip="It holds when this is not so")
        switch.setChecked(when.not_ is not None)
        inner, plain = (path, when) if when.not_ is None else ((*path, "not_"), when.not_)
        tools = [switch, self._remover(path)]
        if plain.all or plain.any:
            return _card(*self._group(inner, plain, [], tools), look="spent")
        kind = self.list.catalogue.card_of(plain)
        return _card(_head(kind.title, *tools), self._blanks(inner, plain, kind.blanks))

    def _effects(self, path: Path, effects: Sequence[Then]) -> list[Part]:
        cards = [self._effect((*path, n), effect) for n, effect in enumerate(effects)]
        return [*cards, self._menu_button((*path, "add"), "+ Add an effect", partial(self._list_effects, path))]

    def _effect(self, path: Path, then: Then) -> QFrame:
        kind, tools = self.list.catalogue.card_of(then), [self._remover(path)]
        if path[-1]:
            tools.insert(0, self._tool((*path, "up"), "↑", "Do it sooner", lambda event: parts.moved(event, path, -1)))
        body: list[Part] = [_head(kind.title, *tools), self._blanks(path, then, kind.blanks)]
        if then.choice:
            answers = (*path, "answers")
            body += [self._answer((*answers, n), answer) for n, answer in enumerate(then.answers)]
            another = partial(parts.added, path=answers, part=Answer(text="Another answer"))
            body.append(row(self._tool((*answers, "add"), "+ Add an answer", "", another), None))
        return _card(*body)

    def _answer(self, path: Path, answer: Answer) -> QFrame:
        head = _head(f"Answer {int(path[-1]) + 1}", self._remover(path))
        blanks = self._blanks(path, answer, _ANSWER)
        return _card(head, blanks, *self._effects((*path, "then"), answer.then), look="note")

    # Controls

    def _blanks(self, path: Path, part: When | Then | Answer | Event, blanks: Sequence[Blank]) -> QLayout:
        form = labelled({})
        form.setSpacing(4)
        for blank in blanks:
            here = (*path, blank.key)
            box = self.inputs[here] = self._box(here, part, blank)
            box.setAccessibleName(blank.label or blank.key)
            if blank.kind == "prose":
                form.addRow(box)
            elif blank.kind in ("place", "units"):
                picker = button("Map", partial(self._ask_map, here, blank), "quiet", tip="Click it on the map")
                self.inputs[*here, "map"] = picker
                form.addRow(blank.label, row(grow(box), picker, spacing=2))
            else:
                form.addRow(blank.label, box)
        return form

    def _box(self, path: Path, part: When | Then | Answer | Event, blank: Blank) -> QWidget:
        value, catalogue = getattr(part, blank.key), self.list.catalogue
        default = getattr(type(part)(), blank.key) if isinstance(part, When | Then) else 0
        change = partial(self._fill_in, path, blank.kind in _TYPED)
        if blank.kind in _TYPED:
            return box_for(blank, value, default, change)
        if blank.kind == "event":
            blank = replace(blank, options={anchor.id: anchor.title for anchor in self._anchors()})
        if blank.key == "option":
            change = partial(self._choose_option, path[:-1])
        title = catalogue.place_title(value) if blank.kind == "place" and value is not None else str(value)
        box = Listed(blank, value, title, default, change)
        if blank.kind == "place":
            box.let_type(lambda text: find_space(text, catalogue.design.board))
        elif blank.kind == "units":
            box.let_type(lambda text: text if catalogue.groups[text] else None)
        return box

    def _switch(self, key: str, on: bool) -> QCheckBox:
        title, tip = _SWITCHES[key]
        box = self.inputs[key,] = tick(title, on=on, tip=tip)
        box.toggled.connect(partial(self._fill_in, (key,), False))
        return box

    def _tool(self, name: Path, text: str, tip: str, edit: Callable[[Event], Event]) -> QPushButton:
        made = self.inputs[name] = button(text, partial(self._restructure, edit), "quiet", tip=tip, name=tip)
        return made

    def _remover(self, path: Path) -> QPushButton:
        return self._tool((*path, "remove"), " × ", "Remove it", lambda event: parts.removed(event, path))

    def _menu_button(self, name: Path, text: str, fill: Callable[[QMenu], None]) -> QLayout:
        made = self.inputs[name] = menu_button(text, fill, "quiet")
        made.setStyleSheet("QPushButton::menu-indicator { width: 0 }")
        return row(made, None)

    # Menus

    def _anchors(self) -> list[listing.Anchor]:
        """Of the other events, and then its own."""
        found = listing.anchors(self.session.settled.setup.events)
        return sorted(found, key=lambda anchor: anchor.path[0] == self.list.view.currentRow())

    def _list_conditions(self, path: Path, menu: QMenu) -> None:
        kinds = dict(self.list.catalogue.conditions)
        if self.list.view.count() > 1:
            kinds["after"] = replace(kinds["after"], first=When(after=self._anchors()[0].id))
        self._list_kinds(menu, kinds, partial(self._add, path))
        if _depth(path) < MOST_DEPTH - 1:
            inner = "any" if path[-1] == "all" else "all"
            menu.addSeparator()
            grouped = submenu(menu, f"A group of which {inner} must hold")
            self._list_kinds(grouped, kinds, lambda first: self._add(path, parts.put(When(), (inner,), (first,))))

    def _list_effects(self, path: Path, menu: QMenu) -> None:
        kinds = self.list.catalogue.effects
        offered = {key: kind for key, kind in kinds.items() if key != "choice" or _depth(path) < MOST_DEPTH}
        self._list_kinds(menu, offered, partial(self._add, path))

    def _list_kinds(self, menu: QMenu, kinds: Mapping[str, Card], add: Callable[[When | Then], None]) -> None:
        for key, kind in kinds.items():
            if key in _MENU_BREAKS:
                menu.addSeparator()
            if kind.first is not None:
                entry(menu, kind.title, partial(add, kind.first))

    def _ask_map(self, path: Path, blank: Blank) -> None:
        asked_for = self._built

        def clicked(design: Design, spaces: Sequence[Space], on: bool) -> Design:
            # Another event may have been chosen meanwhile.
            if self._built == asked_for:
                self._take_from_map(path, blank, spaces[0])
            return self.session.settled

        self._pick(Pick("Which units?" if blank.kind == "units" else "Which place?", clicked))

    def _take_from_map(self, path: Path, blank: Blank, space: Space) -> None:
        """A click that could mean several things asks which."""
        catalogue = self.list.catalogue
        meant = catalogue.units_at(space) if blank.kind == "units" else catalogue.places_at(space)

        def take(value: object) -> None:
            self._restructure(lambda event: parts.put(event, path, value))

        if len(meant) > 1:
            menu = popup(self)
            for value, title in meant.items():
                entry(menu, title, partial(take, value))
            menu.popup(QCursor.pos())
        elif meant:
            take(next(iter(meant)))
        else:
            self.session.said.emit(f"There is no unit in {catalogue.place_title(space)}")

    # Edits

    def _add(self, path: Path, part: When | Then) -> None:
        self._restructure(lambda event: parts.added(event, path, part))
        if self.list.chosen:
            count = len(parts.at(parts.opened(self.list.chosen), path))
            if new := self.inputs.get((*path, count - 1, "remove")):
                QTimer.singleShot(30, new, lambda: self._scroller.ensureWidgetVisible(new.parentWidget() or new))

    def _choose_option(self, path: Path, name: str) -> None:
        self._restructure(lambda event: parts.put(event, path, self.list.catalogue.for_option(name)))

    def _fill_in(self, path: Path, typed: bool, value: object) -> None:
        """A box may pass through a value, such as no points, with which its part would say nothing."""

        def filled(event: Event) -> Event:
            new: Event = parts.put(event, path, value)
            part = parts.at(new, path[:-1])
            return event if isinstance(part, When | Then) and not kinds_in(part) else new

        self._filling_in = True
        try:
            self._restructure(filled, run=(self.list.view.currentRow(), path) if typed else None)
        finally:
            self._filling_in = False

    def _restructure(self, edit: Callable[[Event], Event], run: object = None) -> None:
        if event := self.list.chosen:
            whole = parts.opened(event)
            if (new := edit(whole)) != whole:
                design = listing.with_event(self.session.settled, self.list.view.currentRow(), new)
                self.session.apply("Change an event", design, run=run)


def _depth(path: Path) -> int:
    return sum(step in ("all", "any", "not_", "answers") for step in path)


def _head(title: str, *tools: Part) -> QLayout:
    line = row(grow(label(title, "heading")), *tools, spacing=3)
    line.setAlignment(Qt.AlignmentFlag.AlignVCenter)
    return line


def _card(*body: Part, look: str = "card") -> QFrame:
    return frame(column(*body, margin=6, spacing=4), look)
