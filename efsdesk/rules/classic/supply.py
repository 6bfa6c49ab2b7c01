"""Optional supply (CL-SUP-1)."""

from efsdesk.board.bits import bits_of
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.rules.classic.situation import UNSUPPLIED, Play, Situation
from efsdesk.rules.hexwar.supply.forces import Forces, forces_of
from efsdesk.rules.hexwar.supply.ground import ground_of
from efsdesk.rules.hexwar.supply.net import OVERLAND, ROAD, Lines, Net, SupplyLeg
from efsdesk.rules.hexwar.terrain import Quality


def needed_by(now: Situation, side: str) -> bool:
    return now.options.supply and bool(now.listed_sources(side))


def traced(now: Situation, side: str, forces: Forces) -> Net:
    ground, closed = ground_of(now), forces.uncontested_zoc
    bridged = ground.routed | ground.across(Quality.RIVER).into(bits_of(now.bridgeheads(side))).both_ways()
    blocked = (ground.into(Quality.BLOCKS_SUPPLY) | ground.across(Quality.BLOCKS_SUPPLY)) - bridged
    steps = (ground.anywhere - ground.water - blocked).into(~forces.enemies).out_of(~closed)
    road = SupplyLeg(ROAD, (steps & ground.routed).into(~closed), None)
    sources = (space for space in now.listed_sources(side) if not forces.enemies >> space & 1)
    return Net(
        now.scenario, side, sources, Lines([SupplyLeg(OVERLAND, steps, now.options.supply_length)], road, closed=closed)
    )


@cached
def net(now: Situation, side: str) -> Net:
    return traced(now, side, forces_of(now, side))


def has_line(now: Situation, piece: Piece) -> bool:
    return piece.space is None or not needed_by(now, piece.side) or net(now, piece.side).reaches(piece.space)


def check(play: Play, side: str) -> None:
    now = play.now
    cut_off = [piece for piece in now.placed(side) if not has_line(now, piece)]
    play.unmark((piece.id for piece in now.placed(side)), UNSUPPLIED)
    play.mark((piece.id for piece in cut_off), UNSUPPLIED)
    if cut_off:
        play.log(f"Out of supply: {now.names(cut_off)}", "CL-SUP-1", "CL-SUP-2", space=where(cut_off[0]))
