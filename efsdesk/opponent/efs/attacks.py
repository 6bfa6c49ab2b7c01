"""What an attack promises, and gathering for one at the easy level."""

import dataclasses
from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.opponent.efs.survey import EfsSurvey, defense_of
from efsdesk.opponent.hex.easy import occupants
from efsdesk.opponent.hex.plan import AttackOrders
from efsdesk.rules.efs import depots, terms
from efsdesk.rules.efs.combat.model import Combat
from efsdesk.rules.efs.combat.odds import reckon
from efsdesk.rules.efs.combat.planning import best_guns, hexes_to_supply
from efsdesk.rules.efs.combat.results import tolls
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.hexwar.terrain import Quality

WORTH_IT = 0.15
# Gathering stops at odds about this good, so that one attack does not swallow the army.
AMPLE = 6.0
# A supply unit this many hexes from a target can probably be brought up in time.
_DEPOT_REACH = 16


def promise(survey: EfsSurvey, now: Situation, combat: Combat) -> float:
    """The expected gain, in steps."""
    found = reckon(now, combat)
    defenders = combat.defenders(now)
    ours, theirs = (sum(map(now.steps, force)) for force in (combat.attackers, defenders))
    ground, gain = max(survey.prize(space) for space in combat.hexes), survey.credit(combat)
    for cell, chance in found.sheet.chances.items():
        attacker, defender = tolls(now, found.combat, found.cover, cell)
        lost = ours if attacker.eliminated else min(ours, attacker.steps)
        killed = theirs if defender.eliminated else min(theirs, defender.steps)
        emptied = killed == theirs or defender.retreat
        # Steps killed in a prized hex bring its fall nearer, even if it holds this time.
        won = ground * (1 if emptied else 0.5 * killed / theirs)
        gain += float(chance) * (killed - lost + won - (0.3 if attacker.retreat else 0))
    return gain


def equipped(
    now: Situation, side: str, target: Space, attackers: Sequence[Piece], promised: Counter[str] | None = None
) -> Combat:
    """The combat with the supply and guns that standing choices would give it, after the ASPs that are `promised`."""
    cover = depots.nearest_cover(now, side, hexes_to_supply(now, attackers), promised or Counter())
    combat = Combat(side, (target,), tuple(attackers), supplied=cover is not None, depots=tuple(cover or ()))
    return dataclasses.replace(combat, guns=best_guns(now, combat, side, ())) if combat.supplied else combat


def gather(
    survey: EfsSurvey, now: Situation, target: Space, free: Mapping[str, set[Space]], orders: AttackOrders
) -> tuple[float, dict[str, Space]]:
    """The expected gain of an attack on `target`, and where each of the `free` units would stand for it."""
    engaged = {target, *(aim for _, aim in orders.values())}
    zoc = now.zoc(survey.enemy)
    launches = [space for space in now.grid.neighbours(target) if engaged.issuperset(zoc.get(space, ()))]
    launches = [space for space in launches if Quality.NO_BRIDGES not in now.terrain.between(space, target)]
    load = {space: now.stacking(occupants(now, space, survey.side, free, orders)) for space in launches}
    defense = max(1, sum(defense_of(now, piece) for piece in now.troops(target, survey.enemy)))
    moves: dict[str, Space] = {}
    strength = 0.0

    def share(piece: Piece, space: Space) -> float:
        wet = any(Quality.HALVES_ATTACK in met for met in (now.terrain.between(space, target), now.terrain.at(space)))
        return 0.5 if wet and now.profile(piece).mobility != "water" else 1

    near = [now.pieces[id] for id, spaces in free.items() if not spaces.isdisjoint(launches)]
    for piece in sorted(near, key=lambda piece: -now.values(piece).attack):
        size = now.stacking([piece])
        open_ = [s for s in launches if s in free[piece.id] and load[s] + size <= now.charts.stacking_limit]
        if open_ and strength < (AMPLE + 2 * survey.wanted.get(target, 0)) * defense:
            # Spreading round the target closes its ways of retreat.
            space = max(open_, key=lambda s: (share(piece, s), s not in moves.values(), s == piece.space, s))
            moves[piece.id], load[space] = space, load[space] + size
            strength += share(piece, space) * now.values(piece).attack
    if strength < defense:
        return 0, {}
    force = tuple(replace(now.pieces[id], space=space) for id, space in moves.items())
    nearby = [d for d in depots.depots(now, survey.side) if now.grid.distance(where(d), target) <= _DEPOT_REACH]
    supplied = sum(map(depots.points, nearby)) >= len(engaged) and terms.OOS not in force[0].marks
    return promise(survey, now, Combat(survey.side, (target,), force, supplied=supplied)), moves
