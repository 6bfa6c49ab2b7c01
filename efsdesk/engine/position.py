"""A state on its board, with the look-ups that every rule needs."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, TypeVar

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Action
from efsdesk.engine.ledger import Ledger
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
        self._ledger = ledger_of(scenario)

    @cached_property
    def stacks(self) -> Mapping[Space, list[Piece]]:
        return self._ledger.stacks(self.pieces)

    def by_piece(self, key: object, work: Callable[[Piece], _T], inputs: object = ()) -> Mapping[str, _T]:
        """An answer for each piece. It is asked again only when the piece, a printed unit or `inputs` has changed."""
        return self.remember(key, lambda: self._ledger.by_piece(key, self.pieces, (self.state.units, inputs), work))

    def by_stack(
        self, key: object, work: Callable[[list[Piece]], _T | None], inputs: object = ()
    ) -> Mapping[Space, _T]:
        """The same for each stack, leaving out those whose answer is None."""
        return self.remember(key, lambda: self._ledger.by_stack(key, self.pieces, (self.state.units, inputs), work))

    def those(self, key: object, test: Callable[[Piece], object]) -> list[Piece]:
        """The pieces that pass a test of themselves and their printed units, in their order."""
        return self.remember(
            (key, list), lambda: list(filter(None, self.by_piece(key, lambda p: p if test(p) else None).values()))
        )

    @property
    def free_play(self) -> bool:
        return bool(self.state.tracks.get(FREE_PLAY))

    def at(self, space: Space) -> list[Piece]:
        return self.stacks.get(space, [])

    def in_spaces(self, spaces: Iterable[Space]) -> list[Piece]:
        """The pieces there, in their own order."""
        stacks = self._ledger.stacks(self.pieces)
        return self._ledger.in_order(piece for space in spaces for piece in stacks.get(space, ()))

    def placed(self, side: str) -> list[Piece]:
        """A side's pieces on the map."""
        return self.those(("placed", side), lambda piece: piece.side == side and piece.space is not None)

    def boxed(self, box: str, side: str | None = None) -> list[Piece]:
        off_map = self.those("off-map", lambda piece: piece.space is None)
        return [piece for piece in off_map if piece.box == box and side in (None, piece.side)]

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

    def carried(self, key: object, inputs: object, work: Callable[[], _T]) -> _T:
        """The result from an earlier position of this game, if `inputs`, all that it depends on, are still equal."""
        return self._ledger.fact(key, inputs, work)

    def judged(self, action: Action, work: Callable[[], _T]) -> _T:
        """What was worked out to judge an action serves again to carry it out. It must rest on no secret."""
        return self.carried("judged", (action, replace(self.state, seed=0, secrets={}, steps=())), work)

    def forget(self) -> None:
        """What is remembered points back here, so it would otherwise wait for the garbage collector."""
        self._memo = {}


def ledger_of(scenario: Scenario) -> Ledger:
    if Ledger not in scenario.memo:
        scenario.memo[Ledger] = Ledger()
    ledger: Ledger = scenario.memo[Ledger]
    return ledger


def where(piece: Piece) -> Space:
    """The space of a piece that is known to be on the map."""
    if piece.space is None:
        raise ValueError(f"{piece.id} is off the map")
    return piece.space
