"""The paths by which units can retreat, and how dangerous each is (RET-1, RET-2, RET-4, RET-5, MIL-2)."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse, together
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.rules.efs.movement.allowance import gait_of
from efsdesk.rules.efs.movement.ways import Node
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.special.base import special_refusal
from efsdesk.rules.efs.terms import foe

SAFE, RISKY, FATAL = range(3)
Path = tuple[Space, ...]


class Flight(NamedTuple):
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
    return not any(_onward(now, piece, gait_of(now, piece).start(), away))


@cached
def trails(now: Situation, piece: Piece, flight: Flight) -> dict[Path, Node]:
    """Every path of the full length, and of one hex more, with the node at its end."""

    found: dict[Path, Node] = {}
    front: dict[Path, Node] = {} if rooted(now, piece) else {(): gait_of(now, piece).start()}
    for length in range(1, flight.length + 2):
        onward = {node: list(_onward(now, piece, node, flight.away)) for node in set(front.values())}
        front = {(*path, n[0]): n for path, node in front.items() for n in onward[node]}
        if length >= flight.length:
            found |= front
    return found


def danger(now: Situation, side: str, path: Path, flight: Flight) -> int:
    exposed = [space in now.uncontested(side) for space in path]
    if any(map(all, pairwise(exposed))) or (flight.ordered and any(exposed)):
        return FATAL
    return RISKY if any(exposed) else SAFE


def fits(now: Situation, group: Sequence[Piece], space: Space) -> bool:
    return now.stacking([*group, *now.troops(space, group[0].side)]) <= now.charts.stacking_limit


def open_paths(now: Situation, group: Sequence[Piece], flight: Flight) -> list[Path]:
    """Those that all of a group can take together and that end within the stacking limit (RET-4)."""
    shared = [path for path in trails(now, group[0], flight) if all(path in trails(now, p, flight) for p in group[1:])]
    roomy = [path for path in shared if fits(now, group, path[-1])]
    return [path for path in roomy if len(path) == flight.length or not fits(now, group, path[-2])]


def least_danger(now: Situation, piece: Piece, flight: Flight) -> int | None:
    """None if it has no path at all."""
    return min((danger(now, piece.side, path, flight) for path in open_paths(now, [piece], flight)), default=None)


def best_paths(now: Situation, group: Sequence[Piece], flight: Flight) -> dict[Space, Path]:
    """RET-2: for each end hex, a path no more dangerous than any of the group could have had alone."""
    troops = [piece for piece in group if now.profile(piece).combat]
    if not troops or len({piece.space for piece in group}) > 1:
        return {}
    allowed = min(least_danger(now, piece, flight) or SAFE for piece in troops)
    side, found = group[0].side, dict[Space, Path]()
    for path in sorted(
        open_paths(now, group, flight), key=lambda p: (len(now.uncontested(side).intersection(p)), len(p), p)
    ):
        if danger(now, side, path, flight) <= allowed and not strays(now, troops, path[-1], flight):
            found.setdefault(path[-1], path)
    return found


def strays(now: Situation, group: Sequence[Piece], end: Space, flight: Flight) -> Refusal | None:
    """MIL-2: a unit ends a retreat where it could not go by choice only if no path as safe avoids that."""
    for piece in group:
        if refusal := _out_of_bounds(now, piece, end):
            least = least_danger(now, piece, flight)
            safest = (p for p in open_paths(now, [piece], flight) if danger(now, piece.side, p, flight) == least)
            if any(_out_of_bounds(now, piece, path[-1]) is None for path in safest):
                return refusal
    return None


def _out_of_bounds(now: Situation, piece: Piece, space: Space) -> Refusal | None:
    return together(special.refuse_refuge(now, piece, space) for special in now.profile(piece).specials)


def _onward(now: Situation, piece: Piece, node: Node, away: Sequence[Space]) -> Iterator[Node]:
    origin = [where(piece)] if piece.space in away or not away else away

    def distance(space: Space) -> int:
        return min(now.grid.distance(space, start) for start in origin)

    held, so_far = now.held(foe(piece.side)), distance(node[0])
    for leg in gait_of(now, piece).next_hexes(node):
        to = leg.node[0]
        if not leg.bar and to not in held and distance(to) > so_far:
            yield leg.node
