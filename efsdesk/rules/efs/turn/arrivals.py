"""Where and when things arrive (REIN-1, REIN-2)."""

from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.state import Piece
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.terms import foe
from efsdesk.rules.hexwar.turn.arrivals import listed_entries


class Due(NamedTuple):
    """The points of all the deliveries of one turn."""

    asp: int
    type_i: int
    type_a: int
    air: int
    air_transport: int


def scheduled(now: Situation, side: str, turn: int | None = None) -> Due:
    """What a side receives on a turn, by default this one."""
    due = [delivery for delivery in now.setup.schedule if delivery.due(side, turn or now.state.turn)]
    return Due(
        sum(delivery.asp for delivery in due),
        sum(delivery.type_i for delivery in due),
        sum(delivery.type_a for delivery in due),
        sum(delivery.air for delivery in due),
        sum(delivery.air_transport for delivery in due),
    )


def is_placed(now: Situation, piece: Piece) -> bool:
    """Whether it is put on an entry hex instead of marching on."""
    return "placed" in now.unit(piece).traits or terms.UNTRIED in piece.marks or not now.values(piece).move


def entry_hexes(now: Situation, piece: Piece) -> list[Space]:
    """If the enemy occupies them all, the nearest free friendly edge hexes."""
    enemy = foe(piece.side)
    listed = listed_entries(now, piece)
    free = [
        space
        for space in listed
        if space not in now.held(enemy) and (now.grid.on_edge(space) or now.owner(space) != enemy)
    ]
    if free or not listed or is_placed(now, piece):
        return free
    edge = [s for s in _edge(now) if s not in now.held(enemy) and now.owner(s) != enemy and not now.at_sea(s)]
    distances = {space: min(now.grid.distance(space, entry) for entry in listed) for space in edge}
    nearest = min(distances.values(), default=0)
    return [space for space in edge if distances[space] == nearest]


def _edge(now: Situation) -> list[Space]:
    if now.grid.absent:
        return [space for space in now.grid.spaces if now.grid.on_edge(space)]
    columns, count = now.grid.columns, now.grid.count
    rim = {
        *range(columns),
        *range(count - columns, count),
        *range(0, count, columns),
        *range(columns - 1, count, columns),
    }
    return sorted(rim)
