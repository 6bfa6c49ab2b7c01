"""Finding what really cuts a supply route: the fewest kinds of obstacle without which there would be one."""

from collections.abc import Callable, Container, Iterator, Sequence

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.engine.wording import in_a_row
from efsdesk.rules.hexwar.position import HexPosition
from efsdesk.rules.hexwar.supply.forces import UNITS, ZOC
from efsdesk.rules.hexwar.supply.net import SupplyRoute

Kinds = tuple[str, ...]


class Block(Struct, frozen=True):
    """An obstacle on a route. `what` completes "cut by"."""

    kind: str
    what: str
    rules: tuple[str, ...]
    at: Space


class BlockedRoute(Struct, frozen=True):
    """A route from its source, as legs of some kind, and all that blocks it, in order."""

    legs: SupplyRoute
    blocks: list[Block]


def enemy_in(now: HexPosition, side: str, space: Space, rule: str) -> Iterator[Block]:
    """His units in a hex, and his ZOC on it unless a friendly unit is there."""
    enemy = now.foe(side)
    if space in now.held(enemy):
        yield Block(UNITS, f"the enemy in {now.board.title(space)}", (rule,), space)
    if space in now.zoc(enemy) and space not in now.held(side):
        yield Block(ZOC, f"enemy ZOC in {now.board.title(space)}", (rule,), space)


def least_blocked(kinds: Kinds, way_ignoring: Callable[[Kinds], BlockedRoute | None]) -> BlockedRoute | None:
    """A route that meets only kinds of obstacle that no route avoids. The earlier kinds are cleared of blame first."""
    ignored, way = kinds, way_ignoring(kinds)
    if way is None:
        return None
    for kind in kinds:
        fewer = tuple(other for other in ignored if other != kind)
        if all(block.kind != kind for block in way.blocks):
            ignored = fewer
        elif better := way_ignoring(fewer):
            ignored, way = fewer, better
    return way


def culprits(way: BlockedRoute, supplied: Container[Space], alike: Container[str]) -> list[Block]:
    """One block for each kind, and one for all the kinds that are `alike`.

    Supply may get round an early block, so one that lies past the last `supplied` hex comes before it.
    """
    hexes = [space for _, spaces in way.legs for space in spaces]
    last = max((n for n, space in enumerate(hexes) if space in supplied), default=-1)
    beyond, found = set(hexes[last + 1 :]), dict[str, Block]()
    for block in sorted(way.blocks, key=lambda block: block.at not in beyond):
        found.setdefault("" if block.kind in alike else block.kind, block)
    return list(found.values())


def named(blocks: Sequence[Block]) -> str:
    return in_a_row(block.what for block in blocks)


def clauses(blocks: Sequence[Block]) -> list[str]:
    return [rule for block in blocks for rule in block.rules]
