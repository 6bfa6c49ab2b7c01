"""The planning interface's facts, as records for the painter."""

from collections.abc import Collection, Generator, Iterator, Sequence

from efsdesk.board import Space
from efsdesk.board.bits import Bits, HexSet, bits_of
from efsdesk.engine.position import where
from efsdesk.engine.show.situation_map import MapObjective, MapPocket, SituationMap
from efsdesk.rules.hexwar.outlook import Outlook
from efsdesk.rules.hexwar.ownership import Objective
from efsdesk.rules.hexwar.position import HexPosition
from efsdesk.rules.hexwar.supply.ground import ground_of
from efsdesk.rules.hexwar.supply.net import Spread


def situation_map(outlook: Outlook, layers: Collection[str]) -> Generator[None, None, SituationMap]:
    """Only what these layers need is worked out, with a pause after each slow fact."""
    now, grounds, prizes = outlook.now, list[Bits](), list[MapObjective]()
    pockets, unsupplied = list[MapPocket](), set[Space]()
    if "front" in layers or "pockets" in layers:
        for side in now.sides:
            outlook.supply_area(side)
            yield
    if "front" in layers:
        grounds = [outlook.ground(side).bits for side in now.sides]
        yield
    if "objectives" in layers:
        prizes = [_objective(now, objective) for objective in outlook.prizes]
    if "pockets" in layers:
        for side in now.sides:
            supplied = outlook.supplied(side)
            if cut_off := [where(piece) for piece in now.placed(side) if piece.id not in supplied]:
                unsupplied.update(cut_off)
                pockets += _pockets(outlook, side, cut_off)
    return SituationMap(tuple(grounds), tuple(prizes), tuple(pockets), frozenset(unsupplied), frozenset(now.stacks))


def _pockets(outlook: Outlook, side: str, cut_off: Sequence[Space]) -> Iterator[MapPocket]:
    """The pockets, and any other ground of units out of supply that the front parts from their sources.

    `cut_off` has the hex of each such unit.
    """
    now, ground = outlook.now, outlook.ground(side).bits

    def joined_to(starts: Bits, within: Bits) -> Bits:
        return Spread(now.grid, ground_of(now).anywhere.into(within), starts & within).hexes.bits

    sealed = bits_of(space for pocket in outlook.pockets(side) for space in pocket.hexes)
    rear = joined_to(bits_of(outlook.referee.sources(now, side)), ground)
    shut_in = sealed | ground & ~rear & ~outlook.supply_area(side).bits
    waiting = bits_of(cut_off) & shut_in
    while waiting:
        hexes = HexSet(joined_to(waiting & -waiting, shut_in))
        units = sum(space in hexes for space in cut_off)
        yield MapPocket(frozenset(hexes), now.sides.index(side), units, sealed=not waiting & hexes.bits & ~sealed)
        waiting &= ~hexes.bits


def _objective(now: HexPosition, objective: Objective) -> MapObjective:
    owner = objective.owner
    return MapObjective(
        objective.hex,
        now.board.place_name(objective.hex) or "",
        round(max(objective.points.values())),
        None if owner is None else now.sides.index(owner),
        withheld=owner in objective.points and objective.scoring != owner,
    )
