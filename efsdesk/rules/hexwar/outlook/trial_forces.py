"""Where the armies are in a trial, worked out from the real position by looking only at the hexes that differ."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

from efsdesk.board import Space
from efsdesk.board.bits import Bits, bits_of
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.rules.hexwar.outlook.referee import Referee
from efsdesk.rules.hexwar.position import HexPosition
from efsdesk.rules.hexwar.supply.forces import Forces, forces_of


class TrialForces:
    """`moved` are the pieces that are elsewhere than in `real`, and `taken` the hexes that have a new owner."""

    def __init__(
        self, referee: Referee[HexPosition], real: HexPosition, moved: Mapping[str, Piece], taken: Mapping[Space, str]
    ) -> None:
        self._referee, self.real, self.moved, self.taken = referee, real, moved, taken

    def after(self, moved: Mapping[str, Piece], taken: Mapping[Space, str]) -> "TrialForces":
        return TrialForces(self._referee, self.real, {**self.moved, **moved}, {**self.taken, **taken})

    def of(self, side: str) -> Forces:
        real, enemy = forces_of(self.real, side), self.real.foe(side)
        lost = bits_of(space for space, owner in self.taken.items() if owner == enemy)
        return Forces(
            friends=self._held(side, real.friends),
            enemies=self._held(enemy, real.enemies),
            enemy_zoc=self._zoc(enemy, real.enemy_zoc),
            enemy_ground=real.enemy_ground & ~bits_of(self.taken) | lost,
        )

    def hexes(self, side: str) -> Mapping[str, Space]:
        """The hex of each of a side's units on the map."""
        hexes = dict(_hexes(self.real, side))
        for id, piece in self.moved.items():
            if piece.space is None:
                hexes.pop(id, None)
            elif piece.side == side:
                hexes[id] = piece.space
        return hexes

    @cached_property
    def _stacks(self) -> Mapping[str, Mapping[Space, list[Piece]]]:
        """For each side, the combat units now in each hex that one of its own has left or entered."""
        real, stacks = self.real, defaultdict[str, dict[Space, list[Piece]]](dict)
        for id, piece in self.moved.items():
            ours = stacks[piece.side]
            for space in (real.pieces[id].space, piece.space):
                if space is not None and space not in ours:
                    ours[space] = [other for other in real.troops(space, piece.side) if other.id not in self.moved]
            if piece.space is not None and real.fights(piece):
                ours[piece.space].append(piece)
        return stacks

    def _held(self, side: str, before: Bits) -> Bits:
        stacks = self._stacks[side]
        return before & ~bits_of(stacks) | bits_of(space for space, stack in stacks.items() if stack)

    def _zoc(self, side: str, before: Bits) -> Bits:
        real, stacks = self.real, self._stacks[side]
        controllers, changed = real.zoc(side), set(stacks)
        around = {near for space in stacks for near in real.grid.neighbours(space)}
        lost = [near for near in around if near in controllers and changed.issuperset(controllers[near])]
        gained: list[Space] = []
        for space, stack in stacks.items():
            for piece in stack:
                gained += self._referee.zoc_from(real, piece.id, space)
        return before & ~bits_of(lost) | bits_of(gained)


@cached
def _hexes(now: HexPosition, side: str) -> Mapping[str, Space]:
    return {piece.id: where(piece) for piece in now.placed(side)}
