"""Finding which pieces differ between two positions, and mending tables about them. `piece_tables` stands on it."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping
from itertools import compress
from operator import is_not
from typing import NamedTuple, TypeVar, cast

from efsdesk.board import Space
from efsdesk.engine.state import Piece, with_changes

_V = TypeVar("_V")
Pieces = Mapping[str, Piece]
Stacks = Mapping[Space, list[Piece]]
Changes = list[tuple[Piece, Piece]]
"""Each piece that has changed, before and after."""

# Enough for the move of a stack.
_STEPS_KEPT = 16


class _Entry(NamedTuple):
    pieces: Pieces
    inputs: object
    table: object


class Mender:
    """It holds each table as it was for the last position that asked. A table is never changed in place.

    `inputs` are all that a table depends on besides the pieces: when they differ it is made afresh.
    """

    def __init__(self) -> None:
        self._entries: dict[object, _Entry] = {}
        self._answered: dict[object, tuple[object, list[str]]] = {}
        self._latest: Pieces = {}
        self._compared: dict[int, tuple[Pieces, Changes | None]] = {}
        self._order: dict[str, int] = {}
        self._steps: deque[tuple[Pieces, Pieces]] = deque(maxlen=_STEPS_KEPT)
        self._stepped_to: Pieces = {}

    def put(self, pieces: Pieces, changed: Pieces) -> dict[str, Piece]:
        """A copy with these put in. The step is noted, so that the two need not be compared piece by piece."""
        made = {**pieces, **changed}
        if pieces is not self._stepped_to or len(made) != len(pieces):
            self._steps.clear()
        if len(made) == len(pieces):
            self._steps.appendleft((pieces, changed))
        self._stepped_to = made
        return made

    def in_order(self, pieces: Iterable[Piece]) -> list[Piece]:
        """That of the pieces whose `stacks` were last asked for."""
        return sorted(pieces, key=lambda piece: self._order[piece.id])

    def stacks(self, pieces: Pieces) -> Stacks:
        """The pieces in each space, in their own order. The order of the spaces means nothing."""

        def make() -> Stacks:
            self._order = {id: n for n, id in enumerate(pieces)}
            stacks = defaultdict(list)
            for piece in pieces.values():
                if piece.space is not None:
                    stacks[piece.space].append(piece)
            return dict(stacks)

        def mend(stacks: Stacks, changes: Changes) -> Stacks:
            changed = {new.id for _, new in changes}
            touched = {s: [p for p in stacks.get(s, ()) if p.id not in changed] for s in _spaces_of(changes)}
            for _, new in changes:
                if new.space is not None:
                    touched[new.space].append(new)
            ordered = {s: self.in_order(stack) or None for s, stack in touched.items()}
            return _mended(stacks, ordered)

        return self._table(Mender, pieces, None, make, mend)

    def by_piece(
        self, key: object, pieces: Pieces, inputs: object, work: Callable[[Iterable[Piece]], Iterable[_V]]
    ) -> Mapping[str, _V]:
        """An answer for each piece, in their order. `work` answers for many at once."""

        def make() -> Mapping[str, _V]:
            return dict(zip(pieces, work(pieces.values()), strict=True))

        def mend(table: Mapping[str, _V], changes: Changes) -> Mapping[str, _V]:
            changed = [new for _, new in changes]
            answers = {p.id: answer for p, answer in zip(changed, work(changed), strict=True) if answer != table[p.id]}
            return {**table, **answers} if answers else table

        return self._table(key, pieces, inputs, make, mend)

    def answered(self, key: object, table: Mapping[str, object]) -> list[str]:
        """The pieces whose answer in a table is neither None nor false. Most moves leave a table the very same."""
        known = self._answered.get(key)
        if known is None or known[0] is not table:
            known = self._answered[key] = table, list(compress(table, table.values()))
        return known[1]

    def by_stack(
        self, key: object, pieces: Pieces, inputs: object, work: Callable[[list[Piece]], _V | None]
    ) -> Mapping[Space, _V]:
        """An answer for each space that holds pieces, unless it is None."""
        stacks = self.stacks(pieces)

        def make() -> Mapping[Space, _V]:
            return {space: answer for space, stack in stacks.items() if (answer := work(stack)) is not None}

        def mend(table: Mapping[Space, _V], changes: Changes) -> Mapping[Space, _V]:
            return _mended(table, {s: work(stacks[s]) if s in stacks else None for s in _spaces_of(changes)})

        return self._table(key, pieces, inputs, make, mend)

    def inputs(self, key: object) -> object:
        """Those with which a table was last asked for."""
        known = self._entries.get(key)
        return known.inputs if known else None

    def _table(
        self, key: object, pieces: Pieces, inputs: object, make: Callable[[], _V], mend: Callable[[_V, Changes], _V]
    ) -> _V:
        known = self._entries.get(key)
        changes = self._changes(known.pieces, pieces) if known and known.inputs == inputs else None
        table = make() if known is None or changes is None else mend(cast(_V, known.table), changes)
        self._entries[key] = _Entry(pieces, inputs, table)
        return table

    def _changes(self, old: Pieces, new: Pieces) -> Changes | None:
        """None if they are not the same pieces in the same order."""
        if old is new:
            return []
        if new is self._stepped_to:
            put: dict[str, Piece] = {}
            for before, changed in self._steps:
                put |= changed
                if before is old:
                    return [(old[id], new[id]) for id in put]
        if new is not self._latest:
            self._latest, self._compared = new, {}
        if id(old) not in self._compared:
            differs = list(map(is_not, old.values(), new.values()))
            changes = list(zip(compress(old.values(), differs), compress(new.values(), differs), strict=True))
            same = len(old) == len(new) and all(before.id == after.id for before, after in changes)
            # The old pieces are kept, so that nothing else can take their id.
            self._compared[id(old)] = old, changes if same else None
        return self._compared[id(old)][1]


def _spaces_of(changes: Changes) -> list[Space]:
    return sorted({piece.space for pair in changes for piece in pair if piece.space is not None})


def _mended(table: Mapping[Space, _V], answers: Mapping[Space, _V | None]) -> Mapping[Space, _V]:
    """The same table if nothing differs, so that what is made from it can tell at a glance."""
    same = all(table.get(space) == answer for space, answer in answers.items())
    return table if same else with_changes(table, answers)
