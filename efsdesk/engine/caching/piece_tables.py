"""An answer for each piece, carried from one position to the next, so that a move costs the same in any army."""

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property, partial, wraps
from itertools import repeat
from typing import Concatenate, Generic, ParamSpec, Protocol, TypeVar

from efsdesk.board import Space
from efsdesk.engine.caching.cached import kept_with_first_argument, refuse_closure
from efsdesk.engine.caching.mending import Mender, Pieces
from efsdesk.engine.caching.watching import Reads, Watchable
from efsdesk.engine.state import Piece

_T = TypeVar("_T")
_U = TypeVar("_U")
_P = ParamSpec("_P")


class _Position(Watchable, Protocol):
    @property
    def mender(self) -> Mender: ...


_N = TypeVar("_N", bound=_Position)


class PieceTable(Generic[_T]):
    """`answers` has one for every piece, in their order. The other views leave out those that are None or false."""

    def __init__(
        self, mender: Mender, key: Hashable, edition: object, pieces: Pieces, answers: Mapping[str, _T | None]
    ) -> None:
        self.answers = answers
        self._mender, self._key, self._edition, self._pieces = mender, key, edition, pieces

    @cached_property
    def pieces(self) -> list[Piece]:
        return list(map(self._pieces.__getitem__, self._mender.answered(self._key, self.answers)))

    def by_space(self, combine: Callable[[list[_T]], _U]) -> Mapping[Space, _U]:
        """The answers of each stack, combined. It is the very same table for as long as nothing in it changes."""
        refuse_closure(combine)

        def of_stack(stack: list[Piece]) -> _U | None:
            answers = [answer for piece in stack if (answer := self.answers[piece.id])]
            return combine(answers) if answers else None

        return self._mender.by_stack((self._key, combine), self._pieces, self._edition, of_stack)


def per_piece(work: Callable[Concatenate[_N, Piece, _P], _T | None]) -> Callable[Concatenate[_N, _P], PieceTable[_T]]:
    """Turn a question about one piece into a table of them all.

        @per_piece
        def guns(now: Situation, piece: Piece, side: str) -> bool: ...

        guns(now, AXIS).pieces

    A piece is asked again when it has changed. All are when anything else that `work` has read is different: that
    is noted as it runs. So to keep a table quick, read other pieces only through a `cached` fact that seldom changes.
    """
    refuse_closure(work)

    @wraps(work)
    def table(now: _N, /, *which: _P.args, **named: _P.kwargs) -> PieceTable[_T]:
        mender, pieces, key = now.mender, now.state.pieces, (work, which, *named.items())
        reads = mender.inputs(key)
        if not (isinstance(reads, Reads) and reads.hold_in(now)):
            reads = Reads()
        with reads.watching(now) as watched:
            ask = partial(work, watched, **named)
            answers = mender.by_piece(key, pieces, reads, lambda some: map(ask, some, *map(repeat, which)))
        return PieceTable(mender, key, reads, pieces, answers)

    return kept_with_first_argument(table)
