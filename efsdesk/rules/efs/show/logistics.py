"""The overlays of Attack Supply and of the railhead's reach."""

from efsdesk.board.bits import HexSet, bits_of
from efsdesk.engine.display import Zone
from efsdesk.engine.position import where
from efsdesk.rules.efs import depots
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.supply import extent, trace
from efsdesk.rules.efs.turn import conversion
from efsdesk.rules.hexwar.show.picture import railhead_zones
from efsdesk.rules.hexwar.supply.searches import Spread


def attack_supply(now: Situation, side: str) -> list[Zone]:
    """ASP-2: where an attacker could trace an LOC to a supply unit, if it stood there."""
    stock = depots.depots(now, side)
    starts, reached = bits_of(map(where, stock)), 0
    for leg in trace(now, side).tracer.overland:
        reached |= Spread(now.grid, leg.steps, starts, leg.limit).hexes.bits
    points = sum(map(depots.points, stock))
    return [Zone(frozenset(HexSet(reached)), "attack-supply", f"{side.capitalize()} Attack Supply: {points} ASP")]


def railhead_reach(now: Situation, side: str) -> list[Zone]:
    track = conversion.within_reach(now, side)
    trial = Play(now.scenario, now.state)
    conversion.regauge(trial, side, track)
    return railhead_zones(track, extent(now, side), extent(trial.now, side))
