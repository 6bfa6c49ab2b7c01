"""The events that players know of, for the turn track and the set-up card."""

from collections.abc import Iterator

from efsdesk.engine.events.groups import groups_in
from efsdesk.engine.events.kinds import kinds_in
from efsdesk.engine.events.memory import happenings, memories
from efsdesk.engine.events.possible import possible_turns
from efsdesk.engine.events.records import Event, conditions, effects
from efsdesk.engine.events.sentences import public_wording
from efsdesk.engine.position import Position
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.show.turn_track import Entry, TurnBox, TurnTrack
from efsdesk.engine.wording import counted
from efsdesk.engine.zones import spaces_of

_MOST_LISTED = 12
_LABELS = {"choice": "A choice", "wins": "Sudden death", "arrive": "Arrival", "withdraw": "Withdrawal", "points": "VP"}
"""For an event with no title, by the first of these that it does."""


def to_come(view: Position) -> Iterator[tuple[Event, list[int]]]:
    """Each public event that can still happen, with the turns on which it can."""
    state = view.state
    turns = range(state.turn, max(state.turn + 1, view.scenario.rules.event_rules().turns(view.scenario).stop))

    def earliest(id: str) -> int:
        return min(happenings(state, id), default=state.turn)

    for event, memory in memories(view.scenario.setup.events):
        spent = event.secret or memory.is_spent(state, event)
        if not spent and (possible := possible_turns(event.when, turns, earliest)):
            yield event, sorted(possible)


def public_sentences(view: Position, *, only_to_come: bool = False) -> list[str]:
    """Each event that is not secret, after its title."""
    wording = public_wording(view)
    events = [event for event, _ in to_come(view)] if only_to_come else view.scenario.setup.events
    return [_titled(event, wording.sentence(event)) for event in events if not event.secret]


def track_entries(view: Position) -> Iterator[tuple[int, Entry]]:
    """An event stands in the first turn on which it can happen. Those that could at any time share one entry."""
    wording, open_ended = public_wording(view), []
    for event, turns in to_come(view):
        text = _titled(event, wording.sentence(event))
        if turns[0] == view.state.turn and len(turns) > 1:
            open_ended.append(text)
            continue
        brought = (id for then in event.then if then.arrive for id in groups_in(view).ids(then.arrive))
        counters = tuple(view.scenario.rules.counter(view, id) for id in brought)
        title, spaces = event.title or _label(event), spaces_in(view.scenario, event)
        yield turns[0], Entry("event", title, text, counters=counters, spaces=spaces)
    if open_ended:
        more = len(open_ended) - _MOST_LISTED
        lines = [*open_ended[:_MOST_LISTED], f"The set-up card has {more} more."] if more > 0 else open_ended
        yield view.state.turn, Entry("event", f"{counted(len(open_ended), 'event')} possible", "\n".join(lines))


def track_of_events(view: Position) -> TurnTrack:
    """For a game whose turn track has nothing else."""
    entries = list(track_entries(view))
    turns = sorted({view.state.turn, *(turn for turn, _ in entries)})
    return TurnTrack(tuple(TurnBox(turn, entries=tuple(e for at, e in entries if at == turn)) for turn in turns))


def _label(event: Event) -> str:
    done = {kind for then in event.then for kind in kinds_in(then)}
    return next((label for kind, label in _LABELS.items() if kind in done), "Event")


def _titled(event: Event, sentence: str) -> str:
    return f"{event.title}: {sentence}" if event.title else sentence


def spaces_in(scenario: Scenario, event: Event) -> tuple[int, ...]:
    """Of all the places that it names."""
    places = [place for _, when in conditions(event.when) for place in (when.holds, when.enters, when.near)]
    places += [then.at for _, then in effects(event.then)]
    return spaces_of(scenario, [place for place in places if place is not None])
