"""Who would lose or regain a supply line by a move."""

from collections.abc import Iterable, Sequence
from typing import Any

from efsdesk.board import Space
from efsdesk.board.bits import Bits, HexSet
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import where
from efsdesk.engine.show.supply_change import Affected, SupplyChange
from efsdesk.engine.state import Piece
from efsdesk.rules.hexwar.actions import Move
from efsdesk.rules.hexwar.outlook import Outlook, Referee
from efsdesk.rules.hexwar.position import HexPosition
from efsdesk.rules.hexwar.supply.forces import forces_of


def supply_change(outlook: Outlook, move: Move, path: Sequence[Space], rules: tuple[str, ...]) -> SupplyChange:
    """As lines would be traced straight after the move. A move into an enemy's hex is an overrun that clears it.

    Only the hexes whose supply differs are searched for units, so the cost does not grow with the armies.
    """
    now, referee, side, enemy = outlook.now, outlook.referee, outlook.side, outlook.enemy
    moves: dict[str, Space | None] = {victim.id: None for victim in now.troops(move.to, enemy)}
    moves |= dict.fromkeys(move.pieces, move.to)
    trial = outlook.after(moves, passing=path)
    ours, theirs = _supply_area(now, referee, side), _supply_area(now, referee, enemy)
    ours_after, theirs_after = trial.supply_area(side), trial.supply_area(enemy)

    def staying(owner: str, hexes: Bits) -> list[Affected]:
        found = (piece for piece in now.in_spaces(HexSet(hexes)) if piece.side == owner and piece.id not in moves)
        return [Affected(piece.id, now.name(piece), where(piece)) for piece in found if needy(piece)]

    def arriving(pieces: Iterable[Piece]) -> list[Affected]:
        return [Affected(piece.id, now.name(piece), move.to) for piece in pieces]

    def needy(piece: Piece) -> bool:
        return referee.needs_supply(now, piece)

    # A reinforcement brings supply for its first turn with it.
    movers = [piece for piece in now.on_map(move.pieces) if needy(piece)]
    stranded, relieved = [], staying(side, ours_after.bits & ~ours.bits)
    if move.to in ours_after:
        relieved += arriving(piece for piece in movers if where(piece) not in ours)
    else:
        stranded = arriving(movers)
    return SupplyChange(
        stranded=tuple(stranded),
        cut_off=tuple(staying(side, ours.bits & ~ours_after.bits)),
        enemies=tuple(staying(enemy, theirs.bits & ~theirs_after.bits)),
        relieved=tuple(relieved),
        rules=rules,
    )


@cached
def _supply_area(now: HexPosition, referee: Referee[Any], side: str) -> HexSet:
    return referee.supply(now, side, forces_of(now, side)).extent
