"""A game in progress: the one place where state changes, and the only holder of its secrets."""

import copy
import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from efsdesk.engine import overrides
from efsdesk.engine.actions import Action, Refusal, RefusedError, Summary
from efsdesk.engine.charts.forms import Table
from efsdesk.engine.charts.own import changes_told, with_charts
from efsdesk.engine.display import Outcome
from efsdesk.engine.draft import Draft, LogLine
from efsdesk.engine.history import Entry, patched, patches
from efsdesk.engine.journal import Journal, Note
from efsdesk.engine.position import Position
from efsdesk.engine.prompts import Offer, Prompt, Targets
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import State, masked
from efsdesk.engine.steps import pending, pending_prompt, take_step

if TYPE_CHECKING:
    from efsdesk.engine.events.director import Director


class _Result(NamedTuple):
    """What an action would lead to, with any views of that state that have been made."""

    action: Action
    entry: Entry
    state: State
    views: dict[str | None, Position]


class Game:
    """`history[:done]` has been played; the rest was undone and can be redone."""

    def __init__(
        self,
        scenario: Scenario,
        state: State,
        opening: Sequence[LogLine] = (),
        history: Sequence[Entry] = (),
        done: int = 0,
        journal: Journal | None = None,
    ) -> None:
        self.scenario = scenario
        self.rules = scenario.rules
        self.opening = tuple(opening)
        self.history = list(history)
        self.done = done
        self.journal = journal or Journal()
        # The set-up's unit list has the tried values of untried units, so no position holds it, nor a secret event.
        known = tuple(event for event in scenario.setup.events if not event.secret)
        self._public = dataclasses.replace(scenario, setup=replace(scenario.setup, units=(), events=known))
        self._director = _director_of(scenario)
        self._views: dict[str | None, Position] = {}
        self._foreseen: _Result | None = None
        self.state = state

    @classmethod
    def start(cls, scenario: Scenario, seed: int) -> "Game":
        """Set up, and play on to the first decision."""
        game = cls(scenario, State(seed=seed))
        draft = game._draft()
        if game._director:
            game._director.begin(draft)
        else:
            scenario.rules.begin(draft, scenario.setup.units)
        game._settle(draft)
        game.opening = tuple(draft.lines)
        game._enter(draft.state)
        return game

    @classmethod
    def rehearsal(cls, view: Position) -> "Game":
        """A copy in which to try actions. It holds no secret, and no event happens in it."""
        game = cls(view.scenario, view.state)
        game._director = None
        return game

    def use_charts(self, tables: Mapping[str, Table]) -> None:
        """Play on with these charts of the owner's, and the house charts for the rest. The log tells of it."""
        if text := changes_told(self.scenario, tables):
            self.journal = replace(self.journal, charts=(*self.journal.charts, Note(self.done, text)))
        self.scenario, self._public = with_charts(self.scenario, tables), with_charts(self._public, tables)
        self._enter(self.state)

    @property
    def over(self) -> bool:
        return not self.state.steps

    @property
    def side(self) -> str | None:
        """Whose decision it is."""
        return None if self.over else pending(self.state).side

    @property
    def roles(self) -> Mapping[str, str]:
        return self.rules.roles(self._public)

    @property
    def role(self) -> str | None:
        """Whose decision it is, where each power of a side has its own."""
        return None if self.over else self.rules.deciding(self.seen)

    @property
    def last_entry(self) -> Entry | None:
        """That of the action which led to the present position."""
        return self.history[self.done - 1] if self.done else None

    def view(self, side: str | None) -> Position:
        """The position as a side may see it, or as an onlooker (None) may."""
        if side not in self._views:
            self._views[side] = self.rules.position(self._public, masked(self.state, side))
        return self._views[side]

    @property
    def seen(self) -> Position:
        """The position as the deciding side sees it."""
        return self.view(self.side)

    def prompt(self) -> Prompt | None:
        return None if self.over else pending_prompt(self.seen)

    def outcome(self) -> Outcome:
        return self.rules.outcome(self.view(None))

    def pick_up(self, pieces: Sequence[str], mode: str = "") -> Targets | Refusal:
        """Where these pieces may go. In free play that is anywhere."""
        if self.seen.free_play and not mode:
            return overrides.Anywhere(self.seen, pieces)
        return Refusal("The game is over") if self.over else self.rules.pick_up(self.seen, pieces, mode)

    def offers(self, pieces: Sequence[str]) -> list[Offer]:
        if self.over or not pieces:
            return []
        return [*self.rules.offers(self.seen, pieces), *self._exit_offers(pieces)]

    def exits(self, pieces: Sequence[str]) -> Targets | Refusal | None:
        return None if self.over or not pieces else self.rules.exits(self.seen, pieces)

    def _exit_offers(self, pieces: Sequence[str]) -> list[Offer]:
        ways, label = self.exits(pieces), "Exit the map"
        if not isinstance(ways, Targets):
            return [Offer(label, refusal=ways)] if ways else []
        space = self.state.pieces[pieces[0]].space
        if space is not None and (here := ways.lit.get(space)):
            return [Offer(label, here.action, detail=here.label)]
        return [Offer(label, targets=ways)]

    def act(self, action: Action, rolls: Sequence[int] = ()) -> Entry:
        """Do an action and all that follows from it, or raise `RefusedError` and change nothing.

        `rolls` are dice that the player threw, used before the game's own.
        """
        result = self._foreseen
        if rolls or result is None or result.action != action:
            result = self._result_of(action, rolls)
        self.journal = self.journal.folded(self.done)
        self.history[self.done :] = [result.entry]
        self.done += 1
        self._enter(result.state)
        self._views = result.views
        return result.entry

    def foresee(self, action: Action) -> Position:
        """Work an action out without doing it, so that `act` is quick. It may raise `RefusedError`.

        The view that would follow is for warming its caches, and not for showing: it may tell how a die falls.
        """
        if self._foreseen is None or self._foreseen.action != action:
            self._forget_foreseen()
            self._foreseen = self._result_of(action, ())
        _, _, state, views = self._foreseen
        side = pending(state).side if state.steps else None
        return views.setdefault(side, self.rules.position(self._public, masked(state, side)))

    def _result_of(self, action: Action, rolls: Sequence[int]) -> _Result:
        summary = action.summary
        if refusal := self._malformed(summary):
            raise RefusedError(refusal)
        draft = self._draft()
        if rolls:
            draft.load_dice(rolls)
        if isinstance(action, overrides.Override):
            action.perform(draft)
        else:
            if self.over:
                raise RefusedError(Refusal("The game is over"))
            decision = pending(self.state)
            if refusal := decision.refusal(self.seen, action):
                raise RefusedError(refusal)
            draft.judged_in = self.seen
            draft.pop()
            decision.answer(draft, action)
            draft.judged_in = None
        self._settle(draft)
        if rolls:
            # A die typed for this action must not stray into a later one.
            draft.change(own_rolls=())
        self.rules.after_action(draft)
        if self._director:
            # Points that fell due just now may be what an event waits for.
            self._settle(draft)
        before, after = patches(self.state, draft.state)
        side, role = self.side or "", self.role or ""
        entry = Entry(
            side=side,
            role="" if role == side else role,
            action=summary,
            log=tuple(draft.lines),
            before=before,
            after=after,
        )
        return _Result(action, entry, draft.state, {})

    @contextmanager
    def one_step(self) -> Iterator[None]:
        """What is done inside is one step for undo, redo and the timeline. An exception takes it all back."""
        done, state, journal, undone = self.done, self.state, self.journal, self.history[self.done :]
        try:
            yield
        except BaseException:
            self.done, self.journal, self.history[done:] = done, journal, undone
            self._enter(state)
            raise
        for index in range(done + 1, self.done):
            self.history[index] = replace(self.history[index], joined=True)

    def join_latest(self) -> None:
        """Make the action just done part of the same step as the one before it."""
        self.history[self.done - 1] = replace(self.history[self.done - 1], joined=True)

    def act_all(self, actions: Iterable[Action]) -> None:
        """Do them in turn as one step, or raise `RefusedError` and change nothing."""
        with self.one_step():
            for action in actions:
                self.act(action)

    def next_stop(self, way: int) -> int:
        """How many actions will have been played after an undo (-1) or a redo (1)."""
        done = self.done + way
        while 0 < done < len(self.history) and self.history[done].joined:
            done += way
        return done

    @property
    def can_undo(self) -> bool:
        return self.done > 0

    @property
    def can_redo(self) -> bool:
        return self.done < len(self.history)

    def undo(self) -> None:
        self.take_back(self.next_stop(-1))

    def redo(self) -> None:
        self.go_to(self.next_stop(1))

    def go_to(self, done: int) -> None:
        """Undo or redo until this many actions have been played."""
        done = max(0, min(done, len(self.history)))
        self._enter(self._state_at(done))
        self.done = done

    def disclosed_since(self, done: int) -> bool:
        """Whether going back to there would undo a die roll or a reveal."""
        return any(entry.disclosed for entry in self.history[done : self.done])

    def take_back(self, done: int) -> None:
        """Go back as a player does: undoing a die roll or a reveal leaves a line in the log for good."""
        if self.disclosed_since(done):
            entries = self.history[done : self.done]
            told = [line.text for entry in entries for line in entry.log if line.kind in ("roll", "reveal")]
            text = "Undone past a roll or a reveal"
            if told:
                text += f": {'; '.join(told[:2])}"
            if len(told) > 2:
                text += f"; and {len(told) - 2} more"
            self.journal = replace(self.journal, undos=(*self.journal.undos, Note(done, text)))
        self.go_to(done)

    def copy(self) -> "Game":
        """One that can be played or rewound by itself."""
        made = copy.copy(self)
        made.history, made._foreseen = list(self.history), None
        return made

    def branch(self, done: int) -> "Game":
        """A game whose history ends after this many actions."""
        made = self.copy()
        made.go_to(done)
        del made.history[made.done :]
        made.journal = self.journal.until(made.done)
        return made

    def view_at(self, done: int) -> Position:
        """An onlooker's position after this many actions. The game stays where it is."""
        return self.rules.position(self._public, masked(self._state_at(done), None))

    def log(self) -> Iterator[LogLine]:
        asides: dict[int, list[LogLine]] = {}
        for note in (*self.journal.undos, *self.journal.charts):
            asides.setdefault(min(note.at, self.done), []).append(LogLine(note.text, kind="override"))
        for done, lines in enumerate([self.opening, *(entry.log for entry in self.history[: self.done])]):
            yield from lines
            yield from asides.get(done, ())

    def _state_at(self, done: int) -> State:
        state = self.state
        for entry in reversed(self.history[done : self.done]):
            state = patched(state, entry.before)
        for entry in self.history[self.done : done]:
            state = patched(state, entry.after)
        return state

    def _malformed(self, action: Summary) -> Refusal | None:
        if unknown := [id for id in action.pieces if id not in self.state.pieces]:
            return Refusal(f"There is no counter called {unknown[0]}")
        if len(set(action.pieces)) < len(action.pieces):
            return Refusal("A counter is named twice")
        if not all(map(self.scenario.board.holds, action.spaces)):
            return Refusal("That is off the map")
        return None

    def _draft(self) -> Draft:
        return Draft(self._public, self.state)

    def _enter(self, state: State) -> None:
        for view in list(self._views.values()):
            view.forget()
        self._forget_foreseen(keeping=state)
        self.state, self._views = state, {}

    def _forget_foreseen(self, keeping: State | None = None) -> None:
        foreseen, self._foreseen = self._foreseen, None
        if foreseen and foreseen.state is not keeping:
            for view in foreseen.views.values():
                view.forget()

    def _settle(self, draft: Draft) -> None:
        """Run steps until one needs a player."""
        while draft.state.steps:
            if self._director:
                self._director.look(draft)
            if not (draft.state.steps and take_step(draft)):
                return


def _director_of(scenario: Scenario) -> "Director | None":
    if not scenario.setup.events:
        return None
    from efsdesk.engine.events.director import Director

    return Director(scenario.setup)
