"""Where many units could each go by themselves, searched all at once over the referee's step tables."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from efsdesk.board import Space
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.scenario import Scenario
from efsdesk.rules.hexwar.limits import Fence
from efsdesk.rules.hexwar.movement.mover import AnyMover, ZocEffects
from efsdesk.rules.hexwar.movement.router import Router
from efsdesk.rules.hexwar.movement.ways import Node, StepTable
from efsdesk.rules.hexwar.position import HexPosition

Numbers = NDArray[np.int64]
_Scalar = TypeVar("_Scalar", bound=np.generic)

_NEVER = 1 << 20
"""Ticks for a step that cannot be taken."""
_MOST_CELLS = 1 << 21
"""Searches run in batches, so that their scratch table has at most about this many entries."""
_FROM_OUTSIDE, _FROM_A_ZOC, _SETTING_OUT = range(3)
"""How a step begins: outside every enemy ZOC, in one that the unit has entered, or in one where its move begins."""


class UnitReach(NamedTuple):
    """The hexes that a unit can move to, and the MPs that each takes. Units that are alike share the arrays."""

    hexes: Numbers
    costs: NDArray[np.float64]


class Reach(Mapping[str, Mapping[Space, float]]):
    """For each unit that can move, the MPs to each hex that would be lit if it were picked up alone.

    A move that takes a unit's whole MA costs all that it has. Left out are overruns, units off the map, and rail,
    strategic, administrative and air movement, unless the unit has begun to move so or has no other way.
    """

    def __init__(self, movers: Sequence[AnyMover]) -> None:
        self.arrays: dict[str, UnitReach] = {}
        routers = [Router(mover) for mover in movers]
        starts = [_start(router) for router in routers]
        found = _search(movers[0], list(dict.fromkeys(filter(None, starts)))) if any(starts) else {}
        for router, start in zip(routers, starts, strict=True):
            self.arrays[router.piece.id] = _with_whole_moves(router, found[start] if start else _by_itself(router))

    def __getitem__(self, id: str) -> dict[Space, float]:
        hexes, costs = self.arrays[id]
        return dict(zip(hexes.tolist(), costs.tolist(), strict=True))

    def __contains__(self, id: object) -> bool:
        return id in self.arrays

    def __iter__(self) -> Iterator[str]:
        return iter(self.arrays)

    def __len__(self) -> int:
        return len(self.arrays)


class _Hindrances(NamedTuple):
    """What keeps a unit out of hexes, beside the ground."""

    zoc_effects: ZocEffects
    fences: tuple[Fence, ...]


class _Start(NamedTuple):
    """Units that have this in common share one search."""

    table: StepTable
    node: Node
    budget: int
    first_step: int
    hindrances: _Hindrances


def _start(router: Router[AnyMover]) -> _Start | None:
    """None for a unit that must be searched by itself."""
    mover, fences, first_step = router.mover, router.fences, _FROM_OUTSIDE
    # A fence that a unit has yet to cross closes no hex outright, which is all that a bulk search knows.
    if mover.way.table is None or not all(fence.is_kept_by(router.origin[0]) for fence in fences):
        return None
    if mover.bounds:
        fences = (*fences, Fence(mover.bounds.hexes, True, mover.bounds.why))
    if router.origin[0] in router.zoc:
        first_step = _SETTING_OUT if router.fresh else _FROM_A_ZOC
    return _Start(mover.way.table, router.origin, router.budget, first_step, _Hindrances(mover.zoc_effects, fences))


def _by_itself(router: Router[AnyMover]) -> UnitReach:
    ticks: dict[Space, int] = {}
    for (space, _), cost in router.costs.items():
        ticks.setdefault(space, cost)
    del ticks[router.origin[0]]
    return UnitReach(np.array(list(ticks), np.int64), np.array(list(ticks.values())) / router.mover.way.ticks_per_mp)


def _with_whole_moves(router: Router[AnyMover], reach: UnitReach) -> UnitReach:
    more = list(router.whole_moves(reach.hexes.tolist()))
    if not more:
        return reach
    return UnitReach(np.append(reach.hexes, more), np.append(reach.costs, [float(router.left())] * len(more)))


class _Graph:
    """A side's step tables as arrays, with a row for each node of each table that has been met. Row 0 is nowhere."""

    def __init__(self) -> None:
        self._tables: dict[Hashable, StepTable] = {}
        self._nodes: list[tuple[StepTable, Node]] = []
        self._rows: dict[tuple[StepTable, Node], int] = {}
        self.spaces = np.zeros(256, np.int64)
        self.onward = np.zeros((256, 6), np.int32)
        self.costs = np.zeros((256, 6), np.int32)
        self._priced = np.zeros(256, bool)

    def __len__(self) -> int:
        return 1 + len(self._nodes)

    def admits(self, table: StepTable) -> bool:
        """Not if it has an earlier table for the same users, whose rows would only take up room."""
        return self._tables.get(table.users, table) is table

    def row(self, table: StepTable, node: Node) -> int:
        row = self._rows.get((table, node))
        if row is None:
            row = self._rows[table, node] = len(self)
            if row == len(self.spaces):
                self.spaces, self.onward = _doubled(self.spaces), _doubled(self.onward)
                self.costs, self._priced = _doubled(self.costs), _doubled(self._priced)
            self.spaces[row], self._tables[table.users] = node[0], table
            self._nodes.append((table, node))
        return row

    def price(self, rows: Numbers) -> None:
        """Fill in the steps from these nodes."""
        for row in dict.fromkeys(rows[~self._priced[rows]].tolist()):
            table, node = self._nodes[row - 1]
            legs = [leg for leg in table.legs(node) if not leg.bar]
            missing = 6 - len(legs)
            onward = [self.row(table, leg.node) for leg in legs] + [0] * missing
            self.onward[row], self.costs[row] = onward, [leg.cost for leg in legs] + [_NEVER] * missing
            self._priced[row] = True


@cached
def _graphs(scenario: Scenario) -> dict[str, _Graph]:
    """Each side's. A row belongs to its table, which never changes, so none goes stale."""
    return defaultdict(_Graph)


def _doubled(array: NDArray[_Scalar]) -> NDArray[_Scalar]:
    return np.concatenate([array, np.zeros_like(array)])


@cached
def _enemy_zoc(now: HexPosition, side: str) -> Numbers:
    """How a step out of each hex begins, once a unit is under way."""
    begins = np.full(now.grid.count, _FROM_OUTSIDE)
    begins[list(now.zoc(now.foe(side)))] = _FROM_A_ZOC
    return begins


def _tolls(now: HexPosition, side: str, hindrances: _Hindrances) -> NDArray[np.int32]:
    """The ticks that entering each hex costs beyond the ground's, with a row for each way that a step begins."""
    effects, in_zoc = hindrances.zoc_effects, _enemy_zoc(now, side)

    def outside_and_in(out_of_zoc: bool) -> list[int]:
        return [_NEVER if effects.bar(out_of_zoc, zoc) else effects.toll(out_of_zoc, zoc) for zoc in (False, True)]

    onward = outside_and_in(True) if effects.stop is None else [_NEVER, _NEVER]
    tolls = np.array([outside_and_in(False), onward, outside_and_in(True)], np.int32).take(in_zoc, axis=1)
    closed = set(now.held(now.foe(side)))
    if effects.no_entering:
        closed.update(now.zoc(now.foe(side)))
    elif effects.only_to_friends:
        closed.update(now.zoc(now.foe(side)).keys() - now.held(side))
    tolls[:, list(closed)] = _NEVER
    for fence in hindrances.fences:
        inside = np.zeros(now.grid.count, bool)
        inside[list(fence.hexes)] = True
        tolls[:, inside != fence.keeps_in] = _NEVER
    return tolls


def _search(mover: AnyMover, starts: Sequence[_Start]) -> dict[_Start, UnitReach]:
    """For units of the same side as this one."""
    now, side, graphs = mover.now, mover.piece.side, _graphs(mover.now.scenario)
    if not all(graphs[side].admits(start.table) for start in starts):
        del graphs[side]
    graph, hexes, found = graphs[side], now.grid.count, {}
    batch = max(1, _MOST_CELLS // max(hexes, len(graph)))
    for first in range(0, len(starts), batch):
        some = starts[first : first + batch]
        searches, spaces, ticks = _spread(now, side, graph, some)
        # A hex may have been met several times: keep the cheapest, and drop each search's own.
        away = spaces != np.array([start.node[0] for start in some])[searches]
        places, ticks = _cheapest((searches * hexes + spaces)[away], ticks[away])
        searches, spaces = np.divmod(places, hexes)
        costs, ends = ticks / mover.way.ticks_per_mp, np.searchsorted(searches, range(len(some) + 1)).tolist()
        for start, (begin, end) in zip(some, pairwise(ends), strict=True):
            found[start] = UnitReach(spaces[begin:end], costs[begin:end])
    return found


def _spread(now: HexPosition, side: str, graph: _Graph, starts: Sequence[_Start]) -> tuple[Numbers, Numbers, Numbers]:
    """Take a step of every search at once until none finds a cheaper way. Gives each search, hex and cost met."""
    count, hexes, budgets = len(starts), now.grid.count, np.array([start.budget for start in starts])
    rows, searches = np.array([graph.row(start.table, start.node) for start in starts]), np.arange(count)
    ticks = np.zeros(count, np.int64)
    kinds = list(dict.fromkeys(start.hindrances for start in starts))
    tolls = np.concatenate([_tolls(now, side, kind) for kind in kinds])
    own_tolls = np.array([3 * kinds.index(start.hindrances) for start in starts])
    begins, later_begins = np.array([start.first_step for start in starts]), _enemy_zoc(now, side)
    # For each node and search, the most ticks that it has had to spare there, plus one. Zeros cost nothing to lay out.
    spare = np.zeros(len(graph.spaces) * count, np.int32)
    spaces, met = graph.spaces[rows], []
    while len(rows):
        met.append((searches, spaces, ticks))
        graph.price(rows)
        if len(spare) < len(graph) * count:
            spare = np.pad(spare, (0, len(graph.spaces) * count - len(spare)))
        onward, toll_rows = graph.onward.take(rows, axis=0), own_tolls[searches] + begins
        entering = tolls.take(graph.spaces.take(onward) + (toll_rows * hexes)[:, None])
        totals = ticks[:, None] + graph.costs.take(rows, axis=0) + entering
        cells = onward * count + searches[:, None]
        better = totals + spare.take(cells) <= budgets[searches][:, None]
        cells, ticks = _cheapest(cells[better], totals[better])
        rows, searches = np.divmod(cells, count)
        spare[cells] = budgets[searches] - ticks + 1
        spaces = graph.spaces[rows]
        begins = later_begins[spaces]
    searches, spaces, ticks = map(np.concatenate, zip(*met, strict=True))
    return searches, spaces, ticks


def _cheapest(keys: Numbers, ticks: Numbers) -> tuple[Numbers, Numbers]:
    """Each of the keys once, in order, with the least of its ticks."""
    ordered = np.sort(keys * _NEVER + ticks)
    keys, firsts = ordered // _NEVER, np.ones(len(ordered), bool)
    firsts[1:] = keys[1:] != keys[:-1]
    return np.divmod(ordered[firsts], _NEVER)
