"""The overlays: supply, ranges and railways."""

from efsdesk.board.bits import HexSet, bits_of
from efsdesk.engine.display import Zone
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.rules.efs import depots, terms
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.supply import extent, trace
from efsdesk.rules.efs.turn import conversion
from efsdesk.rules.hexwar.show.picture import railhead_zones
from efsdesk.rules.hexwar.supply.net import Spread


def zones(now: Situation, name: str, side: str) -> list[Zone]:
    if name == "supply":
        return [Zone(frozenset(trace(now, side).hexes), "supplied", f"In {side.capitalize()} General Supply")]
    if name == "attack-supply":
        return _attack_supply(now, side)
    if name == "railhead":
        return _railhead_reach(now, side)
    if name == "command":
        return [zone for hq in now.headquarters for zone in range_of(now, hq)]
    if name == "range":
        return [zone for piece in now.placed(side) if now.profile(piece).artillery for zone in range_of(now, piece)]
    if name == "rail":
        return [Zone(frozenset(now.layer(terms.CONVERTED)), "converted", "Converted to the Axis gauge")]
    return []


def range_of(now: Situation, piece: Piece) -> list[Zone]:
    profile = now.profile(piece)
    if profile.hq and terms.NON_OP in piece.marks:
        hexes, style, meaning = now.charts.command_range, "non-op", "In range of a non-op HQ"
    elif profile.hq:
        hexes, style, meaning = now.charts.command_range, "command", "Command Range"
    elif profile.artillery:
        hexes, style, meaning = profile.range, "range", "Artillery range"
    else:
        return []
    return [Zone(frozenset(now.grid.within(where(piece), hexes)), style, meaning)]


def _attack_supply(now: Situation, side: str) -> list[Zone]:
    """ASP-2: where an attacker could trace an LOC to a supply unit, if it stood there."""
    stock = depots.depots(now, side)
    starts, reached = bits_of(map(where, stock)), 0
    for leg in trace(now, side).tracer.overland:
        reached |= Spread(now.grid, leg.steps, starts, leg.limit).hexes.bits
    points = sum(map(depots.points, stock))
    return [Zone(frozenset(HexSet(reached)), "attack-supply", f"{side.capitalize()} Attack Supply: {points} ASP")]


def _railhead_reach(now: Situation, side: str) -> list[Zone]:
    track = conversion.within_reach(now, side)
    trial = Play(now.scenario, now.state)
    conversion.regauge(trial, side, track)
    return railhead_zones(track, extent(now, side), extent(trial.now, side))
