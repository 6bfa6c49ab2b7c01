"""Looks at a scenario's events between the steps of a game, and makes them happen (EVT-1, EVT-2, EVT-8)."""

from msgspec.structs import replace

from efsdesk.engine.draft import Draft
from efsdesk.engine.events import held
from efsdesk.engine.events.conditions import Condition, Happening
from efsdesk.engine.events.effects import Choice, carry_out, thaw
from efsdesk.engine.events.event_rules import TURN_BEGINS
from efsdesk.engine.events.groups import Groups, groups_in
from efsdesk.engine.events.memory import OFF, TIMES, Memory, memories, note_happening
from efsdesk.engine.events.opening import awaited, keep_waiting, named_by, off_the_map
from efsdesk.engine.events.records import MOST_REPEATS, Event, conditions, name_of
from efsdesk.engine.events.sentences import public_wording
from efsdesk.engine.scenario import Setup
from efsdesk.engine.scoring.ending import ended
from efsdesk.engine.wording import capitalized, first_few

_LAST_TURN = "turn"
"""The turn on which a repeating event last happened, for as long as its condition has held since."""
_REPEATS = "repeats"


class _Scripted:
    def __init__(self, index: int, event: Event, memory: Memory) -> None:
        self.event, self.memory, self.condition = event, memory, Condition(event.when, memory)
        self.name = "a secret event" if event.secret else name_of(index, event)
        self.watchers = list(self.condition.watchers())
        # As a turn begins there is no phase, and its weather may be unknown.
        self.waits_for_a_phase = any(when.phase or when.weather for _, when in conditions(event.when))

    def repeats(self, draft: Draft) -> int:
        """How often in this turn nothing but events has made it happen."""
        turn, _, count = str(self.memory.read(draft.state, _REPEATS)).partition(" ")
        return int(count) if int(turn) == draft.state.turn else 0


class _LoopError(Exception):
    pass


class Director:
    """It alone knows the secret events, and the units that they bring. It keeps nothing of a game's progress."""

    def __init__(self, setup: Setup) -> None:
        self._events, self._units, self._groups = setup.events, setup.units, Groups(setup.units)
        self._scripted = [_Scripted(n, *each) for n, each in enumerate(memories(setup.events))]
        self._watching = [each for each in self._scripted if each.watchers]

    def begin(self, draft: Draft) -> None:
        """Set up. The units that only secret events bring are left out of the game until then."""
        events, groups = self._events, self._groups
        waiting = awaited(events, groups)
        hidden = waiting - named_by("arrive", (event for event in events if not event.secret), groups)
        units = [unit for unit in self._units if unit.id not in hidden]
        draft.scenario.rules.begin(draft, off_the_map(units, waiting))
        keep_waiting(draft, (unit for unit in units if unit.id in waiting))
        rules, groups = draft.scenario.rules.event_rules(), groups_in(draft.now)
        unreleased = map(draft.piece, named_by("release", events, groups) - named_by("freeze", events, groups))
        draft.mark(
            (piece.id for piece in unreleased if piece.space is not None and not rules.is_held(piece)), held.FROZEN
        )
        draft.passages.clear()

    def look(self, draft: Draft) -> None:
        """Before each step."""
        self._note_passages(draft)
        if not draft.state.steps or ended(draft.state):
            return
        rules = draft.scenario.rules.event_rules()
        phase = rules.moment(draft.now)
        if phase is None:
            return
        if phase == TURN_BEGINS:
            thaw(draft)
            rules.begin_turn(draft)
        next_step = draft.state.steps[-1]
        while True:
            state, lines = draft.state, len(draft.lines)
            try:
                self._make_happen(draft, phase)
                break
            except _LoopError:
                looping = [each for each in self._scripted if each.repeats(draft) >= MOST_REPEATS // 2]
                draft.state, draft.lines[lines:] = state, []
                draft.passages.clear()
                _stop(draft, looping)
        if phase == TURN_BEGINS and draft.state.steps[-1:] != (next_step,):
            # The game has ended or waits for an answer, and that is not in the last phase of the turn before.
            rules.enter_phase(draft, next_step)
        for each in self._watching:
            for watcher in each.watchers:
                watcher.forget_passers(draft)

    def _note_passages(self, draft: Draft) -> None:
        if draft.passages:
            passages, draft.passages = draft.passages, []
            for each in self._watching:
                if not each.memory.is_spent(draft.state, each.event):
                    for watcher in each.watchers:
                        watcher.note(draft, passages)

    def _make_happen(self, draft: Draft, phase: str) -> None:
        """In the order of the file, again and again until none is due."""
        choices: list[Choice] = []
        again = True
        while again:
            again = False
            for each in self._scripted:
                if (reasons := _due(draft, each, phase)) is None:
                    continue
                _remember(draft, each, reasons)
                choices += self._happen(draft, each.event, phase)
                if ended(draft.state):
                    return
                self._note_passages(draft)
                again = True
        if choices:
            draft.then(*choices)

    def _happen(self, draft: Draft, event: Event, phase: str) -> list[Choice]:
        if event.secret:
            cause = event.title or "A secret event"
            self._unveil(draft, event)
            if event.then:
                draft.log(f"Secret event: {event.title}" if event.title else cause, kind="reveal")
        else:
            cause = event.title or capitalized(public_wording(draft.now).occasion(event))
            draft.log(f"Event: {cause}", "EVT-1", kind="event")
        return carry_out(draft, event.then, event.title, cause, opens_turn=phase == TURN_BEGINS)

    def _unveil(self, draft: Draft, event: Event) -> None:
        hidden = named_by("arrive", [event], self._groups) - draft.state.units.keys()
        if units := [unit for unit in self._units if unit.id in hidden]:
            for unit in units:
                draft.scenario.rules.add_unit(draft, replace(unit, hex=None))
            keep_waiting(draft, units)


def _due(draft: Draft, each: _Scripted, phase: str) -> list[Happening] | None:
    memory = each.memory
    if memory.is_spent(draft.state, each.event) or (phase == TURN_BEGINS and each.waits_for_a_phase):
        return None
    reasons = each.condition.reasons(draft, phase)
    if not each.event.repeat or reasons:
        return reasons
    if reasons is None:
        memory.write(draft, _LAST_TURN, 0)
    return None if memory.number(draft.state, _LAST_TURN) == draft.state.turn else reasons


def _remember(draft: Draft, each: _Scripted, reasons: list[Happening]) -> None:
    event, memory, turn = each.event, each.memory, draft.state.turn
    memory.add(draft, TIMES, 1)
    note_happening(draft, event.id, event.secret)
    if not event.repeat:
        return
    memory.write(draft, _LAST_TURN, turn)
    for reason in reasons:
        memory.write(draft, reason.name, reason.used)
    if all(reason.chained for reason in reasons) or any(then.arrive for then in event.then):
        if each.repeats(draft) >= MOST_REPEATS:
            raise _LoopError
        memory.write(draft, _REPEATS, f"{turn} {each.repeats(draft) + 1}")


def _stop(draft: Draft, looping: list[_Scripted]) -> None:
    for each in looping:
        each.memory.write(draft, OFF, 1)
    draft.log(
        f"Error in the scenario: a loop of events was stopped after {MOST_REPEATS} rounds in one turn. "
        f"It will not happen again, and play goes on without {first_few([each.name for each in looping])}",
        "EVT-8",
        kind="message",
    )
