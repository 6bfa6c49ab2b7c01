"""The steps that the ground allows a supply route, whoever stands on it (SUP-3 to SUP-6, SUP-8, SUP-9)."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property, partial

from efsdesk.board import Board, Border, Space, link
from efsdesk.rules.efs.terms import AXIS, DRY, HIGHWAYS, MUD, SNOW

RAIL, ROAD, LOC, FIRM = "rail", "road", "loc", "firm"
"""The kinds of leg. A firm LOC is one that SUP-6 does not shorten."""


class StepTable(dict[Space, tuple[Space, ...]]):
    """The hexes that a leg can enter from each hex, filled in as they are asked for."""

    def __init__(self, work: Callable[[Space], tuple[Space, ...]]) -> None:
        self._work = work

    def __missing__(self, space: Space) -> tuple[Space, ...]:
        steps = self[space] = self._work(space)
        return steps


@dataclass(frozen=True)
class Going:
    """The map for one side in one weather. `ignored` names obstacles that are imagined away."""

    board: Board
    side: str
    weather: str
    lingering_mud: bool
    ignored: tuple[str, ...] = ()
    bridged: Collection[Border] = ()
    breached: Collection[Space] = ()

    @cached_property
    def tables(self) -> dict[str, StepTable]:
        return {kind: StepTable(partial(self._steps, kind)) for kind in (RAIL, ROAD, LOC, FIRM)}

    def obstacle(self, a: Space, b: Space) -> str:
        """What stops any leg from going from `a` to `b`, if anything."""
        terrain, border = self.board.terrain_at(b), self.board.border_at(a, b)
        if "sea" in terrain or "sea" in border:
            return "sea"
        if not border and "swamp" not in terrain:
            return ""
        routed, thawed = bool(self.board.routes_at(a, b)), self.weather != SNOW
        met = {
            "swamp": "swamp" in terrain and self.weather in (DRY, MUD) and not routed,
            "lake": "lake" in border and thawed,
            "major-river": "major-river" in border and thawed and not routed and link(a, b) not in self.bridged,
            "line": self.side == AXIS and (self._intact(a, b) or self._intact(b, a)),
        }
        return next((name for name, there in met.items() if there and name not in self.ignored), "")

    def _intact(self, front: Space, other: Space) -> bool:
        return self.board.faces("fortified-line", front, other) and front not in self.breached

    @cached_property
    def _maybe_blocked(self) -> frozenset[Space]:
        """Nothing stops a step into any other hex."""
        borders = (self.board.borders.get(kind, ()) for kind in ("sea", "lake", "major-river", "fortified-line"))
        return self._holding("sea", "swamp").union(space for pairs in borders for pair in pairs for space in pair)

    @cached_property
    def _maybe_soft(self) -> frozenset[Space]:
        return self._holding("swamp", "marsh", *["woods"] * self.lingering_mud)

    def _holding(self, *kinds: str) -> frozenset[Space]:
        return frozenset[Space]().union(*(self.board.terrain.get(kind, ()) for kind in kinds))

    def _steps(self, kind: str, here: Space) -> tuple[Space, ...]:
        if kind == LOC:
            steps, doubtful = self.board.grid.neighbours(here), self._maybe_blocked
            if doubtful.isdisjoint(steps):
                return steps
            return tuple([near for near in steps if near not in doubtful or not self.obstacle(here, near)])
        if kind == FIRM:
            steps, doubtful = self.tables[LOC][here], self._maybe_soft
            if doubtful.isdisjoint(steps):
                return steps
            return tuple([near for near in steps if near not in doubtful or not self._soft(here, near)])
        routes = {"rail"} if kind == RAIL else HIGHWAYS
        return tuple([near for near in self.tables[LOC][here] if self.board.routes_at(here, near) & routes])

    def _soft(self, a: Space, b: Space) -> bool:
        """SUP-6."""
        terrain = self.board.terrain_at(b)
        boggy = "marsh" in terrain or (self.lingering_mud and "woods" in terrain)
        return "swamp" in terrain or (boggy and not self.board.routes_at(a, b))
