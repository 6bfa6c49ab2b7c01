"""Noting what some work reads of a position, to tell whether it would give the same answer in another."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from typing import Generic, Protocol, Self, TypeVar, cast

from efsdesk.engine.caching.cached import Memo
from efsdesk.engine.state import State


class Watchable(Protocol):
    """A position. All that it knows of the game it must read from `state`, when it is asked."""

    memo: Memo

    @property
    def state(self) -> State: ...

    def with_state(self, state: State) -> Self: ...


_W = TypeVar("_W", bound=Watchable)
_Note = Callable[[Hashable, Callable[[Watchable], object]], object]


class Reads(Generic[_W]):
    """Each question that was put to a position, with its answer: a field, a layer, a track or a `cached` fact."""

    def __init__(self) -> None:
        self._asked: dict[Hashable, tuple[Callable[[_W], object], object]] = {}
        self._watched: _W | None = None
        self._now: _W | None = None

    def hold_in(self, now: _W) -> bool:
        for key, (question, answer) in self._asked.items():
            present = question(now)
            if present is not answer:
                if present != answer:
                    return False
                # Equal tables can be large, so they are compared only once.
                self._asked[key] = question, present
        return True

    @contextmanager
    def watching(self, now: _W) -> Iterator[_W]:
        """A position like `now` that notes here what is read of it. It serves only within the block.

        These reads must hold in `now`. So what that position has read in earlier blocks is still true, and is kept.
        """
        if self._watched is None:
            self._watched = now.with_state(cast(State, _WatchedState(self._note)))
            self._watched.memo.forward = self._note
        self._now = now
        try:
            yield self._watched
        finally:
            self._now = None

    def _note(self, key: Hashable, question: Callable[[Watchable], object]) -> object:
        if self._now is None:
            raise RuntimeError("an answer that is kept for later positions must not read the position afterwards")
        answer = question(self._now)
        self._asked[key] = question, answer
        return answer


class _WatchedState:
    def __init__(self, note: _Note) -> None:
        self._note = note
        self.layers = _WatchedTable(note, lambda now: now.state.layers)
        self.tracks = _WatchedTable(note, lambda now: now.state.tracks)

    def __getattr__(self, name: str) -> object:
        value = self._note(name, lambda now: getattr(now.state, name))
        setattr(self, name, value)
        return value


class _WatchedTable(Mapping[str, object]):
    """Looking up one entry depends on that entry alone."""

    def __init__(self, note: _Note, table_of: Callable[[Watchable], Mapping[str, object]]) -> None:
        self._note, self._table_of = note, table_of
        self._entries: dict[str, object] = {}

    def __getitem__(self, key: str) -> object:
        if key not in self._entries:
            self._entries[key] = self._note((self._table_of, key), lambda now: self._table_of(now).get(key))
        if self._entries[key] is None:
            raise KeyError(key)
        return self._entries[key]

    def __iter__(self) -> Iterator[str]:
        return iter(cast(Mapping[str, object], self._note(self._table_of, self._table_of)))

    def __len__(self) -> int:
        return sum(1 for _ in self)
