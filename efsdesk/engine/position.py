"""A state on its board, with the look-ups that every rule needs."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, TypeVar

from efsdesk.board import Space
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import Piece, State, Value

FREE_PLAY = "free-play"
_T = TypeVar("_T")


class Position:
    """Read-only, so whatever is derived from it can be remembered. Rulesets subclass it."""

    def __init__(self, scenario: Scenario, state: State) -> None:
        self.scenario = scenario
        self.board = scenario.board
        self.state = state
        self.pieces = state.pieces
        self._memo: dict[object, Any] = {}

    @cached_property
    def stacks(self) -> Mapping[Space, list[Piece]]:
        stacks = defaultdict(list)
        for piece in self.pieces.values():
            if piece.space is not None:
                stacks[piece.space].append(piece)
        return dict(stacks)

    @property
    def free_play(self) -> bool:
        return bool(self.state.tracks.get(FREE_PLAY))

    def at(self, space: Space) -> list[Piece]:
        return self.stacks.get(space, [])

    def boxed(self, box: str, side: str | None = None) -> list[Piece]:
        return [piece for piece in self._off_map if piece.box == box and side in (None, piece.side)]

    @cached_property
    def _off_map(self) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.space is None]

    def on_map(self, ids: Iterable[str]) -> list[Piece]:
        """Those of these pieces that are on the map: an override can lift one at any moment."""
        return [piece for id in ids if (piece := self.pieces.get(id)) and piece.space is not None]

    def layer(self, name: str) -> Mapping[Space, Value]:
        return self.state.layers.get(name, {})

    def number(self, track: str) -> int:
        value = self.state.tracks.get(track, 0)
        return value if isinstance(value, int) else 0

    def word(self, track: str) -> str:
        return str(self.state.tracks.get(track, ""))

    def remember(self, key: object, work: Callable[[], _T]) -> _T:
        memo = self._memo
        if key not in memo:
            memo[key] = work()
        found: _T = memo[key]
        return found

    def forget(self) -> None:
        """What is remembered points back here, so it would otherwise wait for the garbage collector."""
        self._memo = {}


def where(piece: Piece) -> Space:
    """The space of a piece that is known to be on the map."""
    if piece.space is None:
        raise ValueError(f"{piece.id} is off the map")
    return piece.space
