"""The hexes that a side has marked as targets, and the units promised to each. A combat phase ends them."""

from efsdesk.board import Space
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.draft import Draft
from efsdesk.engine.overrides import Override
from efsdesk.engine.planning.attack_plans import Assignment
from efsdesk.engine.position import Position
from efsdesk.engine.state import Piece

PLAN = "turn.plan."
_TARGETS = PLAN + "targets"
"""The layer that numbers the targets in the order of their marking."""
_TARGET, _POST = PLAN + "target", PLAN + "post"
"""The notes on a promised unit. The promise holds only while it stands at its post."""


def marked(now: Position) -> list[Space]:
    numbers = now.layer(_TARGETS)
    return sorted(numbers, key=lambda space: int(numbers[space]))


def promises(now: Position) -> dict[str, Space]:
    """The target of each unit that is promised to one."""
    return {piece.id: piece.notes[_TARGET] for piece in _promised(now).pieces}


@per_piece
def _promised(now: Position, piece: Piece) -> bool:
    return _POST in piece.notes and piece.notes[_POST] == piece.space


class MarkTargets(Override, frozen=True):
    """Mark these hexes, with these units promised to them and no others. It leaves nothing in the public log."""

    targets: tuple[Space, ...]
    assignments: tuple[Assignment, ...] = ()

    def perform(self, draft: Draft) -> None:
        numbers = draft.now.layer(_TARGETS)
        last = max(map(int, numbers.values()), default=0)
        new = [space for space in self.targets if space not in numbers]
        draft.paint(_TARGETS, {space: number for number, space in enumerate(new, last + 1)})
        _release(draft, self.targets)
        for unit, to, target in self.assignments:
            if target is not None:
                draft.put(draft.piece(unit).noted({_TARGET: target, _POST: to}))


class UnmarkTarget(Override, frozen=True):
    target: Space

    def perform(self, draft: Draft) -> None:
        draft.paint(_TARGETS, {self.target: None})
        _release(draft, (self.target,))


def _release(draft: Draft, targets: tuple[Space, ...]) -> None:
    bound = [piece for piece in draft.state.pieces.values() if piece.notes.get(_TARGET) in targets]
    draft.put(*(piece.noted({_TARGET: None, _POST: None}) for piece in bound))
