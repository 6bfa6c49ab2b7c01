"""Which attacks are worth what their units could do otherwise."""

import math
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from efsdesk.board import Space
from efsdesk.engine.caching.cached import cached
from efsdesk.opponent.hex import weights
from efsdesk.opponent.hex.appraisal import Appraisal, strength
from efsdesk.opponent.hex.deployment import Deployment
from efsdesk.opponent.hex.lore import SupplyPoint
from efsdesk.opponent.hex.plan import Order, PlannedAttack
from efsdesk.opponent.hex.replies import replies_of
from efsdesk.rules.hexwar.outlook import Outlook, UnitFacts
from efsdesk.rules.hexwar.terrain import Quality

Posts = tuple[tuple[str, Space], ...]

_MOST_TARGETS = 60
_ODDS_TRIED = (2.5, 4.5, 7.0, 11.0, 16.0)
"""A force is valued as it passes each of these raw odds."""


class Proposal(NamedTuple):
    """`gain` is the `promise` of the fighting, less what the units give up for it."""

    gain: float
    promise: float
    attack: PlannedAttack


class _Result(NamedTuple):
    cleared: float
    killed: float
    """As a share of the defenders."""
    lost: float


def plan_attacks(deployment: Deployment) -> tuple[list[PlannedAttack], float]:
    """Commit units to the most promising attack, then to the best with those that are left, while any is a gain.

    It also gives what the fighting should bring.
    """
    appraisal = deployment.appraisal
    able = deployment.attackers()
    near = {near for id in able for space in deployment.worths[id] for near in appraisal.grid.neighbours(space)}
    targets = sorted(near & appraisal.now.held(appraisal.enemy), key=lambda space: (-appraisal.stake(space), space))
    del targets[_MOST_TARGETS:]
    made: list[PlannedAttack] = []
    hopes = dict.fromkeys(targets, math.inf)
    fresh: dict[Space, Proposal] = {}
    promise = 0.0
    while hopes:
        # An attack seldom gains by another being made, so an old figure is as much as can be hoped for.
        target = max(hopes, key=hopes.__getitem__)
        if target in fresh:
            made.append(fresh[target].attack)
            promise += fresh[target].promise
            deployment.put_all(dict(made[-1].posts))
            deployment.committed.update(id for id, _ in made[-1].posts)
            able = [id for id in able if id not in deployment.committed]
            targets.remove(target)
            del hopes[target]
            fresh.clear()
            if appraisal.lore.must_attack_all:
                # Hexes in this target's ZOC are now open to attacks on its neighbours.
                hopes |= {other: math.inf for other in targets if appraisal.grid.distance(other, target) <= 2}
        elif proposal := _proposal(deployment, target, able, made):
            fresh[target] = proposal
            hopes[target] = proposal.gain / (8 + len(proposal.attack.posts))
        else:
            del hopes[target]
    return made, promise


def _proposal(deployment: Deployment, target: Space, able: list[str], made: list[PlannedAttack]) -> Proposal | None:
    appraisal, lore = deployment.appraisal, deployment.appraisal.lore
    stands = _stands(appraisal, target, made)
    able = [id for id in able if deployment.tasks[id].order != Order.CUT or target in deployment.tasks[id].hexes]
    stands = [space for space in stands if any(space in deployment.worths[id] for id in able)]
    owed, steps, saving = lore.owed_attacks()
    supply = None
    if stands and lore.attack_supply:
        supply = lore.supply_point(target, stands, _spare_convoys(deployment, made))
        if supply:
            stands = [space for space in stands if space in supply.serves]
        elif len(made) >= owed and target not in appraisal.goals:
            return None
    if not stands:
        return None
    defenders = [appraisal.theirs[piece.id] for piece in appraisal.now.troops(target, appraisal.enemy)]
    prize, proposals = _prize(deployment, target, able), []
    forces = _forces(deployment, target, stands, able, max(1, sum(unit.defense for unit in defenders)))
    for posts in forces:
        result = _result(appraisal, target, posts, forces[-1], supply)
        if result is None:
            continue
        gain = result.killed * sum(appraisal.worth[unit.id] for unit in defenders)
        gain -= result.lost * sum(appraisal.worth[id] for id, _ in posts)
        # A defender may stand fast in an objective, and then only his losses bring its fall nearer.
        won = result.cleared
        if target in appraisal.points:
            won = 0.4 * won + (0.9 if appraisal.turns_left else 0.5) * result.killed
        gain += prize * won + _passage(deployment, target, posts) * result.cleared
        saved = saving if len(made) < owed and sum(appraisal.ours[id].steps for id, _ in posts) >= steps else 0
        gain += saved - _price(appraisal, supply)
        attack = PlannedAttack(target, posts, supply and (supply.unit, supply.hex), result.cleared, prize + saved)
        proposals.append(Proposal(gain - deployment.sacrifice(dict(posts)), gain, attack))
    best = max(proposals, key=lambda proposal: proposal.gain, default=None)
    return best if best and best.gain > 0 else None


@cached
def step_worth(appraisal: Appraisal) -> float:
    """Of a mean enemy unit."""
    steps = sum(unit.steps for unit in appraisal.theirs.values())
    return max(0.01, appraisal.rate * sum(strength(unit) + 0.5 for unit in appraisal.theirs.values()) / max(1, steps))


def _price(appraisal: Appraisal, supply: SupplyPoint | None) -> float:
    """The least that an attack must promise."""
    if not appraisal.lore.attack_supply:
        return 0.1 * step_worth(appraisal)
    return step_worth(appraisal) * (weights.AMMUNITION if supply else weights.GOING_HUNGRY)


def _spare_convoys(deployment: Deployment, made: list[PlannedAttack]) -> Mapping[str, Collection[Space]]:
    """One that is not under these orders gives supply from where it stands."""
    appraisal, promised = deployment.appraisal, {attack.supply[0] for attack in made if attack.supply}
    return {
        id: spaces if deployment.commands(id) else spaces[:1]
        for id, spaces in appraisal.convoys.items()
        if id not in promised and appraisal.now.pieces[id].space is not None
    }


def _stands(appraisal: Appraisal, target: Space, made: list[PlannedAttack]) -> list[Space]:
    now = appraisal.now
    stands = [
        space
        for space in appraisal.grid.neighbours(target)
        if Quality.NO_BRIDGES not in now.terrain.between(space, target)
        and appraisal.field.step(space, target, appraisal.side)
    ]
    if not appraisal.lore.must_attack_all:
        return stands
    engaged, zoc = {target, *(attack.target for attack in made)}, now.zoc(appraisal.enemy)
    return [space for space in stands if engaged.issuperset(zoc.get(space, ()))]


def _prize(deployment: Deployment, target: Space, able: list[str]) -> float:
    appraisal = deployment.appraisal
    ordered = any(deployment.tasks[id].hexes == (target,) for id in able)
    stake = appraisal.hoped_for(target)
    opened = max(_opened(appraisal, target), 0.6 * appraisal.gates.points.get(target, 0))
    return max(stake + opened, 0.02 * appraisal.at_stake if ordered else 0)


@cached
def _opened(appraisal: Appraisal, target: Space) -> float:
    return replies_of(appraisal).opened_by_clearing(target)


def _passage(deployment: Deployment, target: Space, posts: Posts) -> float:
    """The progress that attackers make by clearing a hex that lies on their way."""
    appraisal, worth = deployment.appraisal, 0.0
    for id, space in posts:
        task = deployment.tasks[id]
        if task.order == Order.TAKE and task.hexes:
            way = appraisal.way_to(task.hexes)
            if way[target] < way[space] + 4:
                worth += 0.5 * appraisal.pace * strength(appraisal.ours[id])
    return worth


def _forces(deployment: Deployment, target: Space, stands: list[Space], able: list[str], defense: float) -> list[Posts]:
    """Ever larger forces, of whole divisions where it can be, beginning with those that are most easily spared."""
    appraisal, worths = deployment.appraisal, deployment.worths
    ours, terrain = appraisal.ours, appraisal.now.terrain
    near = {id for id in able if any(space in worths[id] for space in stands)}
    wet = {space for space in stands if Quality.HALVES_ATTACK in terrain.between(space, target)}

    def price(party: list[str]) -> float:
        best = {id: max((s for s in stands if s in worths[id]), key=worths[id].__getitem__) for id in party}
        forgone = sum(worths[id][deployment.posts[id]] - worths[id][space] for id, space in best.items())
        guarding = sum(appraisal.stake(deployment.posts[id]) for id in party if deployment.posts[id] not in stands)
        return (forgone + 0.3 * guarding + 2 * appraisal.pace * len(party)) / sum(ours[id].attack for id in party)

    def merit(unit: UnitFacts, space: Space) -> tuple[bool, bool, float]:
        # Spreading round the target closes its ways of retreat.
        return space not in wet, space not in posts.values(), worths[unit.id][space]

    parties = [members for party in deployment.parties if (members := [id for id in party if id in near])]
    free = set(deployment.free())
    staying = {space: set(deployment.stacks[space]) - free for space in stands}
    posts: dict[str, Space] = {}
    forces: list[Posts] = []
    mustered, marks = 0.0, list(_ODDS_TRIED)
    owed, least_steps, _ = appraisal.lore.owed_attacks()
    for party in sorted(parties, key=price):
        for id in party:
            roomy = [s for s in stands if s in worths[id] and appraisal.fits(s, tuple(sorted({*staying[s], id})))]
            if roomy:
                posts[id] = space = max(roomy, key=lambda s: merit(ours[id], s))
                staying[space].add(id)
                mustered += ours[id].attack / (2 if space in wet else 1)
        if marks and mustered >= marks[0] * defense:
            forces.append(tuple(posts.items()))
            marks = [mark for mark in marks if mustered < mark * defense]
        if not marks and (not owed or sum(ours[id].steps for id in posts) >= least_steps):
            break
    if mustered >= 1.5 * defense and tuple(posts.items()) not in forces:
        forces.append(tuple(posts.items()))
    return forces


@cached
def _trial(appraisal: Appraisal, posts: Posts, supply: SupplyPoint | None) -> Outlook[Any]:
    moves = dict(posts) | ({supply.unit: supply.hex} if supply else {})
    return appraisal.outlook.after(moves)


@cached
def _result(
    appraisal: Appraisal, target: Space, posts: Posts, largest: Posts, supply: SupplyPoint | None
) -> _Result | None:
    """All the forces for a target are valued in one trial: that of the `largest`."""
    trial = _trial(appraisal, largest, supply)
    ids = [id for id, _ in posts]
    valuation = trial.attack(ids, target)
    if not valuation.legal:
        ids = [id for id in ids if trial.attack([id, ids[0]], target).legal]
        valuation = trial.attack(ids, target)
    if not valuation.legal:
        return None
    ours = sum(appraisal.ours[id].steps for id in ids)
    theirs = sum(appraisal.theirs[piece.id].steps for piece in appraisal.now.troops(target, appraisal.enemy))
    fate = valuation.fate
    return _Result(
        float(fate.cleared), float(fate.defender_steps / max(1, theirs)), float(fate.attacker_steps / max(1, ours))
    )
