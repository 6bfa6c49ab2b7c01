"""The steps that the ground allows a supply route, whoever stands on it (SUP-3 to SUP-6, SUP-8, SUP-9)."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_

from efsdesk.board import Board, Border, Space
from efsdesk.board.bits import Bits, Steps, bits_of
from efsdesk.rules.efs.terms import AXIS, DRY, HIGHWAYS, MUD, SNOW

RAIL, ROAD, LOC, FIRM = "rail", "road", "loc", "firm"
"""The kinds of leg. A firm LOC is one that SUP-6 does not shorten."""

_NONE = Steps({})


class PrintedMap:
    """What supply asks of a board, worked out once."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.anywhere = Steps.all_over(board.grid)
        routes = {kind: Steps.of(pairs).both_ways() & self.anywhere for kind, pairs in board.routes.items()}
        self.routed = _any_of(routes.values())
        self.highways = _any_of(steps for kind, steps in routes.items() if kind in HIGHWAYS)
        self.railways = routes.get("rail", _NONE)
        self.facing_lines = Steps.of(board.borders.get("fortified-line", ()))
        self.sea = self._into("sea") | self._over("sea")
        self.lake, self.major_river = self._over("lake"), self._over("major-river")
        self.swamp, self.marsh = self._into("swamp"), self._into("marsh")

    @cached_property
    def woods(self) -> Steps:
        return self._into("woods")

    def _into(self, terrain: str) -> Steps:
        return self.anywhere.into(bits_of(self._board.terrain.get(terrain, ())))

    def _over(self, kind: str) -> Steps:
        return Steps.of(self._board.borders.get(kind, ())).both_ways()


@dataclass(frozen=True)
class Going:
    """The map for one side in one weather. `ignored` names obstacles that are imagined away."""

    printed: PrintedMap
    side: str
    weather: str
    lingering_mud: bool
    ignored: tuple[str, ...]
    bridged: Collection[Border]
    breached: Bits

    def obstacles(self, a: Space, b: Space) -> list[str]:
        """All that stops any leg from going from `a` to `b`."""
        return [name for name, steps in self._obstacles.items() if (a, b) in steps]

    @cached_property
    def steps(self) -> Mapping[str, Steps]:
        """For each kind of leg."""
        printed = self.printed
        passable = printed.anywhere - _any_of(self._obstacles.values())
        boggy = printed.marsh | printed.woods if self.lingering_mud else printed.marsh
        soft = printed.swamp | (boggy - printed.routed)
        return {
            LOC: passable,
            FIRM: passable - soft,
            ROAD: passable & printed.highways,
            RAIL: passable & printed.railways,
        }

    @cached_property
    def _obstacles(self) -> Mapping[str, Steps]:
        printed = self.printed
        found = {"sea": printed.sea}
        if self.weather in (DRY, MUD):
            found["swamp"] = printed.swamp - printed.routed
        if self.weather != SNOW:
            found["lake"] = printed.lake
            found["major-river"] = printed.major_river - printed.routed - Steps.of(self.bridged).both_ways()
        if self.side == AXIS:
            found["line"] = printed.facing_lines.out_of(~self.breached).both_ways()
        return {name: steps for name, steps in found.items() if name not in self.ignored}


def _any_of(steps: Iterable[Steps]) -> Steps:
    return reduce(or_, steps, _NONE)
