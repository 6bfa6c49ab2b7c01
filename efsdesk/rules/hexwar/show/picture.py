"""The map of a position: stacks, trails, and the overlays that every game has."""

from collections.abc import Iterable

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.board.bits import HexSet
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.display import Counter, Line, Overlay, Zone
from efsdesk.engine.scoring.ledger import side_title
from efsdesk.engine.state import Piece
from efsdesk.rules.hexwar.position import HexPosition


class Ranked(Struct, frozen=True):
    """The least `rank` lies on top of its stack."""

    rank: tuple[int, ...]
    counter: Counter


def top_first(stack: list[Ranked]) -> tuple[Counter, ...]:
    return tuple(ranked.counter for ranked in sorted(stack, key=lambda ranked: ranked.rank))


def trails(now: HexPosition) -> tuple[Line, ...]:
    """The ways that units have come. Those that moved together leave one."""
    return tuple(dict.fromkeys(filter(None, _trails(now).answers.values())))


@per_piece
def _trails(now: HexPosition, piece: Piece) -> Line | None:
    return Line(piece.trail, "trail") if len(piece.trail) > 1 else None


def zones(now: HexPosition, name: str, side: str) -> list[Zone]:
    """Those of the overlays "zoc" and "control"."""
    if name == "zoc":
        enemy = now.foe(side)
        return [Zone(frozenset(now.zoc(enemy)), "zoc", f"{side_title(now, enemy)} zones of control")]
    if name == "control":
        owners = {space: now.owner(space) for space in land(now)}
        return [
            Zone(frozenset(s for s in owners if owners[s] == owner), f"control-{n}", f"{side_title(now, owner)} ground")
            for n, owner in enumerate(now.sides)
        ]
    return []


def railhead_zones(track: Iterable[Space], supplied: HexSet, then_supplied: HexSet) -> list[Zone]:
    """The track that can be in use next turn, and the supply that all of it would add."""
    return [
        Zone(frozenset(HexSet(then_supplied.bits & ~supplied.bits)), "supply-gain", "Supply from the new railhead"),
        Zone(frozenset(track), "railhead", "Railhead's reach next turn"),
    ]


def land(now: HexPosition) -> list[Space]:
    return [space for space in now.grid.spaces if not now.at_sea(space)]


def merged(zones: Iterable[Zone]) -> Overlay:
    """Zones that mean the same become one, and empty ones are dropped."""
    spaces: dict[tuple[str, str], frozenset[Space]] = {}
    for zone in zones:
        spaces[zone.style, zone.meaning] = spaces.get((zone.style, zone.meaning), frozenset()) | zone.spaces
    return Overlay(tuple(Zone(hexes, style, meaning) for (style, meaning), hexes in spaces.items() if hexes))
