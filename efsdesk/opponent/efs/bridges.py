"""Where a bridge unit does most good, and what the rule options ask of a side's bridges (VAR-1, VAR-2)."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec.structs import replace

from efsdesk.board import Space, link
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Prompt, Target
from efsdesk.engine.state import Piece
from efsdesk.opponent.advice import Advice, taken, usable, with_actions
from efsdesk.opponent.efs.survey import EfsSurvey, defense_of, is_bridge, supposing
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.special.blown_bridges import BlowBridge, RepairBridge
from efsdesk.rules.efs.supply import trace
from efsdesk.rules.efs.terms import AXIS
from efsdesk.rules.hexwar.terrain import Quality

_WORTH_MOVING = 40
_SERVES_WITHIN = 4
_TRIALS = 12
_THREAT_WITHIN = 4


def build(now: Situation, prompt: Prompt) -> Advice | None:
    for offer in prompt.offers:
        piece = now.pieces.get(offer.piece)
        if piece is None or offer.targets is None or not is_bridge(now, piece):
            continue
        if advice := for_supply(now, piece, offer.targets.lit) or for_troops(now, piece, offer.targets.lit):
            return advice
    return None


def blow_or_repair(survey: EfsSurvey, now: Situation, prompt: Prompt) -> Advice | None:
    """A side that is holding blows a bridge in the enemy's path once none of its own is left on his bank."""
    if survey.presses:
        offers = usable(prompt.offers, RepairBridge)
        return taken(offers[0], "the advance needs it") if offers else None
    own, distance = now.held(survey.side), now.grid.distance
    for offer, blow in with_actions(prompt.offers, BlowBridge):
        far, near = sorted(blow.bridge, key=survey.away)
        stranded = any(distance(space, far) < min(distance(space, near), _THREAT_WITHIN) for space in own)
        if survey.away(far) <= _THREAT_WITHIN and not stranded:
            return taken(offer, "the enemy is coming to it")
    return None


def for_supply(now: Situation, bridge: Piece, sites: Mapping[Space, Target]) -> Advice | None:
    """Move a bridge to where it brings most into supply, if that is more than it does now."""
    survey, supply = EfsSurvey(now, bridge.side), trace(now, bridge.side)
    needs = _needs(survey)
    cut_off = [space for space in needs if not supply.reaches(space)]
    if not cut_off:
        return None
    spans = [
        (sum(needs[s] / (1 + now.grid.distance(s, bank)) for s in cut_off), space, bank)
        for space, target in sites.items()
        for bank in target.facings
        if Quality.MAJOR_RIVER in now.terrain.between(space, bank)
    ]

    def fed(span: tuple[float, Space, Space]) -> float:
        tried = trace(supposing(now, replace(bridge, space=span[1], facing=span[2], box="")), bridge.side)
        return sum(worth for space, worth in needs.items() if tried.reaches(space))

    best = max(sorted(spans, reverse=True)[:_TRIALS], key=fed, default=None)
    if best is None or fed(best) <= sum(worth for space, worth in needs.items() if supply.reaches(space)):
        return None
    return _advised(now, sites, best[1], best[2], "to feed what lies beyond")


def for_troops(now: Situation, bridge: Piece, sites: Mapping[Space, Target]) -> Advice | None:
    """Open a way to the objectives. A bridge that feeds a unit or a victory hex stays where it is."""
    side, survey = bridge.side, EfsSurvey(now, bridge.side)
    fed = filter(trace(now, side).reaches, _needs(survey))
    if bridge.space is not None and not all(map(trace(now, side, bridge.id).reaches, fed)):
        return None
    options = [(_worth(survey, space, bank), space, bank) for space, target in sites.items() for bank in target.facings]
    worth, space, bank = max(options, default=(0, 0, 0))
    if worth <= (0 if bridge.space is None else _WORTH_MOVING):
        return None
    return _advised(now, sites, space, bank, "to get troops across")


def _advised(now: Situation, sites: Mapping[Space, Target], space: Space, bank: Space, why: str) -> Advice:
    return Advice(sites[space].facings[bank], f"Bridge {now.board.label(space)}/{now.board.label(bank)}, {why}")


def _needs(survey: EfsSurvey) -> dict[Space, float]:
    """What having each of its own hexes in supply is worth to a side."""
    now, needs = survey.now, defaultdict[Space, float](float)
    for space, points in survey.kept.items():
        needs[space] = 15 * points if survey.side == AXIS else 0
    for unit in now.placed(survey.side):
        if now.profile(unit).needs_supply:
            needs[where(unit)] += defense_of(now, unit)
    return {space: worth for space, worth in needs.items() if worth}


def _worth(survey: EfsSurvey, space: Space, bank: Space) -> float:
    now, side = survey.now, survey.side
    if now.terrain.along(space, bank) or link(space, bank) in now.crossings(side) or bank in now.held(survey.enemy):
        return 0
    if not survey.presses:
        return 0
    major = Quality.MAJOR_RIVER in now.terrain.between(space, bank)
    worth = 0.0
    troops = [
        (near, 1.5 * now.grid.distance(near, space) + 2, sum(now.values(p).attack for p in now.troops(near, side)))
        for near in sorted(now.held(side).intersection(now.grid.within(space, _SERVES_WITHIN)))
    ]
    ways = [(survey.wanted[goal], way) for goal, way in survey.ways.items()] if troops else []
    for points, way in ways or [(1, survey.to_goal)]:
        for near, to_bank, attack in troops:
            worth += max(0, min(16, way[near] - to_bank - way[bank])) * attack * points
    return worth * (1 if major else 0.15) * (0.6 if bank in now.zoc(survey.enemy) else 1)
