"""The paths by which units can retreat, and how dangerous each is (RET-1, RET-2, RET-4, RET-5, MIL-2)."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import where
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import Piece
from efsdesk.rules.efs.movement.allowance import way_of
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.special.base import special_refusal
from efsdesk.rules.efs.terms import foe
from efsdesk.rules.hexwar import limits
from efsdesk.rules.hexwar.movement.ways import Node

SAFE, RISKY, FATAL = range(3)
Path = tuple[Space, ...]


class Flight(Struct, frozen=True):
    """A retreat of `length` hexes from the hexes `away`. If `ordered` (ORD-6), any uncontested ZOC is fatal."""

    away: tuple[Space, ...]
    length: int = 2
    ordered: bool = False


def rooted(now: Situation, piece: Piece) -> Refusal | None:
    """RET-5."""
    immobile = None if now.values(piece).move else refuse(f"{now.name(piece)} has no MA, and cannot retreat", "RET-5")
    return special_refusal(now, piece, "retreat") or immobile


def surrounded(now: Situation, piece: Piece, away: Sequence[Space]) -> bool:
    """RES-2: it has no legal first hex of retreat."""
    return not _onward(now, piece, {way_of(now, piece).start()}, away)


@cached
def trails(now: Situation, piece: Piece, away: tuple[Space, ...], length: int) -> dict[Path, Node]:
    """Every path of this length, with the node at its end."""
    if not length:
        return {} if rooted(now, piece) else {(): way_of(now, piece).start()}
    shorter = trails(now, piece, away, length - 1)
    onward = _onward(now, piece, set(shorter.values()), away)
    return {(*path, end[0]): end for path, node in shorter.items() for end in onward.get(node, ())}


def danger(now: Situation, side: str, path: Path, flight: Flight) -> int:
    uncontested = now.uncontested(side)
    if uncontested.isdisjoint(path):
        return SAFE
    exposed = [space in uncontested for space in path]
    return FATAL if flight.ordered or any(map(all, pairwise(exposed))) else RISKY


def open_paths(now: Situation, group: Sequence[Piece], flight: Flight) -> list[Path]:
    """Those that all of a group can take together. One hex is added to a path that would end overstacked (RET-4)."""

    def shared(length: int) -> list[Path]:
        first, *others = (trails(now, piece, flight.away, length) for piece in group)
        return [path for path in first if all(path in other for other in others)]

    paths = shared(flight.length)
    full = {end for end in {path[-1] for path in paths} if not now.has_room(end, group)}
    if not full:
        return paths
    longer = [path for path in shared(flight.length + 1) if path[-2] in full and now.has_room(path[-1], group)]
    return [path for path in paths if path[-1] not in full] + longer


@cached
def least_danger(now: Situation, piece: Piece, flight: Flight) -> int:
    """FATAL too if it has no path at all."""
    return min((danger(now, piece.side, path, flight) for path in open_paths(now, [piece], flight)), default=FATAL)


@cached
def all_escape(now: Situation, force: tuple[Piece, ...], flight: Flight) -> bool:
    """Whether each unit has a safe path that the rest of the force cannot fill, whichever way they go."""
    points = now.stacking(force)
    return all(_points_to_block(now, piece, flight) > points - now.stacking([piece]) for piece in force)


@cached
def _points_to_block(now: Situation, piece: Piece, flight: Flight) -> int:
    """The stacking points that it would take to leave a unit no room at the end of any safe path."""
    paths = trails(now, piece, flight.away, flight.length)
    ends = {path[-1] for path in paths if danger(now, piece.side, path, flight) == SAFE}
    spare = (now.charts.stacking_limit - now.stacking([piece, *now.troops(end, piece.side)]) for end in ends)
    return sum(room + 1 for room in spare if room >= 0)


@cached
def best_paths(now: Situation, group: tuple[Piece, ...], flight: Flight) -> dict[Space, Path]:
    """RET-2: for each end hex, a path no more dangerous than any of the group could have had alone."""
    troops = [piece for piece in group if now.profile(piece).combat]
    if not troops or len({piece.space for piece in group}) > 1:
        return {}
    allowed = min(least_danger(now, piece, flight) for piece in troops)
    side, found = group[0].side, dict[Space, Path]()
    uncontested = now.uncontested(side)
    for path in sorted(open_paths(now, group, flight), key=lambda p: (len(uncontested.intersection(p)), len(p), p)):
        end = path[-1]
        if end not in found and danger(now, side, path, flight) <= allowed and not strays(now, troops, end, flight):
            found[end] = path
    return found


def strays(now: Situation, group: Sequence[Piece], end: Space, flight: Flight) -> Refusal | None:
    """MIL-2: a unit ends a retreat where it could not go by choice only if no path as safe avoids that."""
    for piece in group:
        if refusal := special_refusal(now, piece, "refuge", end):
            least = least_danger(now, piece, flight)
            safest = (p for p in open_paths(now, [piece], flight) if danger(now, piece.side, p, flight) == least)
            if any(special_refusal(now, piece, "refuge", path[-1]) is None for path in safest):
                return refusal
    return None


def _onward(now: Situation, piece: Piece, nodes: set[Node], away: Sequence[Space]) -> dict[Node, list[Node]]:
    """The next hexes of a retreat, for those of these nodes that have any."""
    origin = (where(piece),) if piece.space in away or not away else tuple(away)
    way, held = way_of(now, piece), now.held(foe(piece.side))
    found: dict[Node, list[Node]] = {}
    for node in nodes:
        farther = _farther(now.scenario, origin, node[0]) - held
        for fence in limits.fences(now, piece):
            farther = frozenset(space for space in farther if not fence.bars(node[0], space))
        if onward := [leg.node for leg in way.next_hexes(node) if leg.node[0] in farther and not leg.bar]:
            found[node] = onward
    return found


@cached
def _farther(scenario: Scenario, origin: tuple[Space, ...], space: Space) -> frozenset[Space]:
    """The neighbours of a hex that are farther than it from the nearest hex of `origin`."""
    grid = scenario.board.grid

    def distance(of: Space) -> int:
        return min(grid.distance(of, start) for start in origin)

    so_far = distance(space)
    return frozenset(near for near in grid.neighbours(space) if distance(near) > so_far)
