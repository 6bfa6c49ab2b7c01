"""What a game remembers of its events. All of it is in the state, so it is saved and undone."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from efsdesk.engine.draft import Draft
from efsdesk.engine.events.records import Event
from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.state import State, Value

TIMES, OFF = "times", "off"


class Memory(Struct, frozen=True):
    """That of one event. A secret one's is among the state's secrets, which no view has."""

    prefix: str
    secret: bool

    def read(self, state: State, name: str) -> Value:
        if not self.secret:
            return state.tracks.get(self.prefix + name, 0)
        hidden = state.secrets.get(self.prefix + name)
        return hidden.value if hidden else 0

    def number(self, state: State, name: str) -> int:
        return int(self.read(state, name))

    def write(self, draft: Draft, name: str, value: Value) -> None:
        if not self.secret:
            draft.set(self.prefix + name, value)
        elif value:
            draft.hide(self.prefix + name, str(value))
        else:
            draft.uncover(self.prefix + name)

    def add(self, draft: Draft, name: str, amount: int) -> None:
        self.write(draft, name, self.number(draft.state, name) + amount)

    def is_spent(self, state: State, event: Event) -> bool:
        return bool(self.read(state, OFF if event.repeat else TIMES))


def memories(events: Sequence[Event]) -> Iterator[tuple[Event, Memory]]:
    """Public and secret events are counted apart, so that the public ones keep their numbers without the others."""
    counts = {False: 0, True: 0}
    for event in events:
        counts[event.secret] += 1
        yield event, Memory(f"event.{counts[event.secret]}.", event.secret)


def note_happening(draft: Draft, id: str, secret: bool = False) -> None:
    """Of an event or an answer that others may come `after`."""
    if id:
        turns = (*happenings(draft.state, id), draft.state.turn)
        Memory("event.happened.", secret).write(draft, plain_name(id), " ".join(map(str, turns)))


def happenings(state: State, id: str) -> list[int]:
    """The turn of each."""
    name = plain_name(id)
    turns = Memory("event.happened.", False).read(state, name) or Memory("event.happened.", True).read(state, name)
    return [int(turn) for turn in str(turns or "").split()]
