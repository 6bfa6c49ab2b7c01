"""Which attacks are worth what their units could do otherwise."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.caching.cached import cached
from efsdesk.opponent.hex import weights
from efsdesk.opponent.hex.appraisal import Appraisal, strength
from efsdesk.opponent.hex.deployment import Deployment
from efsdesk.opponent.hex.facts import SupplyPoint
from efsdesk.opponent.hex.plan import Force, PlannedAttack, Posture
from efsdesk.opponent.hex.replies import replies_of
from efsdesk.rules.hexwar.outlook import Outlook, UnitFacts
from efsdesk.rules.hexwar.terrain import Quality

_MOST_TARGETS = 60
_ODDS_TRIED = (2.5, 4.5, 7.0, 11.0, 16.0)
"""A force is valued as it passes each of these raw odds."""
_ODDS_TO_HOLD = (2.0,)
_SMALL_ARMY, _EVERY_ODDS = 24, (1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 12.0, 16.0)
"""An army of so few units has time to try each column, and to see just which retreats each force would bar."""
_PARTNERS_TRIED = 2
_EXCUSED = 0.4
"""The part of its price that an attack pays if it is mandated."""


class Proposal(NamedTuple):
    """`gain` is the `promise` of the fighting, less what the units give up for it. Its `attacks` go together."""

    gain: float
    promise: float
    attacks: tuple[PlannedAttack, ...]

    @property
    def moves(self) -> dict[str, Space]:
        return {id: space for attack in self.attacks for id, space in attack.attackers}

    @property
    def merit(self) -> float:
        """A large attack must promise more, since its units could have made others."""
        return self.gain / (8 * len(self.attacks) + len(self.moves))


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
        if chosen := fresh.get(target):
            made += chosen.attacks
            promise += chosen.promise
            deployment.commit(chosen.moves)
            able = [id for id in able if id not in deployment.committed]
            fresh.clear()
            for attack in chosen.attacks:
                targets = [other for other in targets if other != attack.target]
                hopes.pop(attack.target, None)
                if appraisal.facts.must_attack_all:
                    # Hexes in this target's ZOC are now open to attacks on its neighbours.
                    near_it = (other for other in targets if appraisal.grid.distance(other, attack.target) <= 2)
                    hopes |= dict.fromkeys(near_it, math.inf)
        elif proposal := _best_proposal(deployment, target, able, made):
            fresh[target], hopes[target] = proposal, proposal.merit
        else:
            del hopes[target]
    return made, promise


def _best_proposal(
    deployment: Deployment, target: Space, able: list[str], made: list[PlannedAttack]
) -> Proposal | None:
    """By itself, or together with an attack on a neighbour whose ZOC covers the hexes to attack from."""
    appraisal, engaged = deployment.appraisal, {target, *(attack.target for attack in made)}
    proposals = [_proposal(deployment, target, able, made)]

    def launches(*others: Space) -> int:
        spaces = _launches(appraisal, target, {*engaged, *others})
        return sum(any(space in deployment.worths[id] for id in able) for space in spaces)

    if appraisal.facts.must_attack_all and (alone := launches()) <= (2 if target in appraisal.goals else 0):
        neighbours = sorted(appraisal.now.held(appraisal.enemy).intersection(appraisal.grid.within(target, 2)))
        opening = [other for other in neighbours if other not in engaged and launches(other) > alone]
        opening.sort(key=lambda other: (-launches(other), _defense(appraisal, other)))
        proposals += [_pair(deployment, target, other, able, made) for other in opening[:_PARTNERS_TRIED]]
    return max((p for p in proposals if p and p.gain > 0), key=lambda proposal: proposal.merit, default=None)


def _pair(
    deployment: Deployment, target: Space, other: Space, able: list[str], made: list[PlannedAttack]
) -> Proposal | None:
    """The `other` gets the least force that can hold it down, and the target has its pick of the rest."""
    holding = _proposal(deployment, other, able, made, partner=target)
    if holding is None:
        return None
    back = deployment.commit(holding.moves)
    main = _proposal(deployment, target, [id for id in able if id not in back], [*made, *holding.attacks])
    deployment.committed.difference_update(back)
    deployment.put_all(back)
    return main and Proposal(main.gain + holding.gain, main.promise + holding.promise, main.attacks + holding.attacks)


def _proposal(
    deployment: Deployment, target: Space, able: list[str], made: list[PlannedAttack], partner: Space | None = None
) -> Proposal | None:
    """The best force, even if it is no gain. For the sake of an attack on a `partner`, it is the least force."""
    appraisal, facts = deployment.appraisal, deployment.appraisal.facts
    launches = _launches(appraisal, target, {target, partner, *(attack.target for attack in made)})
    launches = [space for space in launches if any(space in deployment.worths[id] for id in able)]
    owed, steps, saving = facts.mandates()
    supply = None
    if launches and facts.attack_supply:
        supply = facts.supply_point(target, launches, _spare_supply_units(deployment, made))
        if supply:
            launches = [space for space in launches if space in supply.serves]
        elif len(made) >= owed and target not in appraisal.goals:
            return None
    if not launches:
        return None
    prize, proposals = _prize(deployment, target, able), []
    closely = appraisal.thorough and len(appraisal.ours) <= _SMALL_ARMY
    if partner is not None:
        forces = _forces(deployment, target, launches, able, _ODDS_TO_HOLD)[:1]
    elif closely:
        ways = (_forces(deployment, target, launches, able, _EVERY_ODDS, surround) for surround in (False, True))
        forces = list(dict.fromkeys(force for way in ways for force in way))
    else:
        forces = _forces(deployment, target, launches, able, _ODDS_TRIED)
    for force in forces:
        result = _result(appraisal, target, force, force if closely else forces[-1], supply)
        if result is None:
            continue
        gain = _gain(deployment, target, force, result, prize)
        saved = saving if len(made) < owed and sum(appraisal.ours[id].steps for id, _ in force) >= steps else 0
        gain += saved - _price(appraisal, supply) * (_EXCUSED if saved else 1)
        attack = PlannedAttack(target, force, supply and (supply.unit, supply.hex), result.cleared, prize + saved)
        proposals.append(Proposal(gain - deployment.sacrifice(dict(force)), gain, (attack,)))
    return max(proposals, key=lambda proposal: proposal.gain, default=None)


def _gain(deployment: Deployment, target: Space, force: Force, result: _Result, prize: float) -> float:
    """The losses on both sides, and the ground."""
    appraisal, worth = deployment.appraisal, deployment.appraisal.worth
    gain = result.killed * sum(worth[piece.id] for piece in appraisal.now.troops(target, appraisal.enemy))
    gain -= result.lost * sum(worth[id] for id, _ in force)
    won = result.cleared
    # A defender may stand fast in an objective, and then only his losses bring its fall nearer.
    if target in appraisal.points and (appraisal.facts.stands_fast or not appraisal.shrewd):
        won = 0.4 * won + (0.9 if appraisal.turns_left else 0.5) * result.killed
    return gain + (prize * won + _passage(deployment, target, force) * result.cleared)


def _defense(appraisal: Appraisal, target: Space) -> float:
    return max(1, sum(appraisal.theirs[piece.id].defense for piece in appraisal.now.troops(target, appraisal.enemy)))


@cached
def step_worth(appraisal: Appraisal) -> float:
    """Of a mean enemy unit."""
    steps = sum(unit.steps for unit in appraisal.theirs.values())
    return max(0.01, appraisal.rate * sum(strength(unit) + 0.5 for unit in appraisal.theirs.values()) / max(1, steps))


def _price(appraisal: Appraisal, supply: SupplyPoint | None) -> float:
    """The least that an attack must promise."""
    if not appraisal.facts.attack_supply:
        return 0.1 * step_worth(appraisal)
    return step_worth(appraisal) * (weights.SUPPLIED_ATTACK if supply else weights.UNSUPPLIED_ATTACK)


def _spare_supply_units(deployment: Deployment, made: list[PlannedAttack]) -> Mapping[str, Collection[Space]]:
    """One that is not under these orders gives supply from where it stands."""
    appraisal, promised = deployment.appraisal, {attack.supply[0] for attack in made if attack.supply}
    return {
        id: spaces if deployment.commands(id) else spaces[:1]
        for id, spaces in appraisal.supply_units.items()
        if id not in promised and appraisal.now.pieces[id].space is not None
    }


def _launches(appraisal: Appraisal, target: Space, engaged: set[Space | None]) -> list[Space]:
    """The hexes to attack from. `engaged` are the enemy hexes that are to be attacked."""
    now = appraisal.now
    launches = [
        space
        for space in appraisal.grid.neighbours(target)
        if Quality.NO_BRIDGES not in now.terrain.between(space, target) and appraisal.survey.costs.step(space, target)
    ]
    if not appraisal.facts.must_attack_all:
        return launches
    zoc = now.zoc(appraisal.enemy)
    return [space for space in launches if engaged.issuperset(zoc.get(space, ()))]


def _prize(deployment: Deployment, target: Space, able: list[str]) -> float:
    appraisal = deployment.appraisal
    ordered = any(deployment.tasks[id].hexes == (target,) for id in able)
    stake = appraisal.hoped_for(target)
    opened = max(_opened(appraisal, target), 0.6 * appraisal.key_hexes.get(target, 0))
    return max(stake + opened, 0.02 * appraisal.at_stake if ordered else 0)


@cached
def _opened(appraisal: Appraisal, target: Space) -> float:
    return replies_of(appraisal).opened_by_clearing(target)


def _passage(deployment: Deployment, target: Space, force: Force) -> float:
    """The progress that attackers make by clearing a hex that lies on their way."""
    appraisal, worth = deployment.appraisal, 0.0
    for id, space in force:
        task = deployment.tasks[id]
        if task.posture == Posture.TAKE and task.hexes:
            way = appraisal.way_to(task.hexes)
            if way[target] < way[space] + 4:
                worth += 0.5 * appraisal.pace * strength(appraisal.ours[id])
    return worth


def _forces(
    deployment: Deployment,
    target: Space,
    launches: list[Space],
    able: list[str],
    odds: Sequence[float],
    surround: bool = False,
) -> list[Force]:
    """Ever larger forces, of whole divisions where it can be, beginning with those that are most easily spared."""
    appraisal, worths = deployment.appraisal, deployment.worths
    ours, terrain, facts, pieces = appraisal.ours, appraisal.now.terrain, appraisal.facts, appraisal.now.pieces
    (owed, least_steps, _), rules = facts.mandates(), appraisal.outlook.referee.attack_rules
    near = {id for id in able if any(space in worths[id] for space in launches)}
    wet = {space for space in launches if Quality.HALVES_ATTACK in terrain.between(space, target)}

    def price(party: list[str]) -> float:
        best = {id: max((s for s in launches if s in worths[id]), key=worths[id].__getitem__) for id in party}
        forgone = sum(worths[id][deployment.hex_of[id]] - worths[id][space] for id, space in best.items())
        guarding = sum(appraisal.stake(deployment.hex_of[id]) for id in party if deployment.hex_of[id] not in launches)
        size = sum(ours[id].steps ** 2 if owed else ours[id].attack for id in party)
        return (forgone + 0.3 * guarding + 2 * appraisal.pace * len(party)) / size

    def may_go(id: str, space: Space) -> bool:
        if space not in worths[id] or not appraisal.fits(space, tuple(sorted({*staying[space], id}))):
            return False
        if space == ours[id].hex or not facts.needs_activation(pieces[id]):
            return True
        going = {other: deployment.hex_of[other] for other in sorted(deployment.committed)} | moves | {id: space}
        movers = [pieces[other] for other, to in going.items() if to != ours[other].hex]
        return rules.may_all_move(appraisal.now, list(filter(facts.needs_activation, movers)))

    def merit(unit: UnitFacts, space: Space) -> tuple[bool, bool, int, float]:
        # Spreading round the target closes its ways of retreat.
        spread = int(space not in moves.values())
        if surround:
            ring, taken = appraisal.grid.neighbours(target), {space, *moves.values()}
            spread += 2 * sum(near in taken or not taken.isdisjoint(appraisal.grid.neighbours(near)) for near in ring)
        saves_a_point = space == unit.hex and facts.moves_only_to_attack(pieces[unit.id])
        return saves_a_point, space not in wet, spread, worths[unit.id][space]

    parties = [members for party in deployment.parties if (members := [id for id in party if id in near])]
    free = set(deployment.free())
    staying = {space: set(deployment.stacks[space]) - free for space in launches}
    moves: dict[str, Space] = {}
    forces: list[Force] = []
    gathered, marks, defense = 0.0, list(odds), _defense(appraisal, target)
    for party in sorted(parties, key=price):
        for id in party:
            if roomy := [space for space in launches if may_go(id, space)]:
                moves[id] = space = max(roomy, key=lambda s: merit(ours[id], s))
                staying[space].add(id)
                gathered += ours[id].attack / (2 if space in wet else 1)
        if marks and gathered >= marks[0] * defense:
            forces.append(tuple(moves.items()))
            marks = [mark for mark in marks if gathered < mark * defense]
        if not marks and (not owed or sum(ours[id].steps for id in moves) >= least_steps):
            break
    # With no turn to come, any chance at an objective is better than none.
    ends_now = not appraisal.turns_left or appraisal.is_fatal(target)
    last_throw = appraisal.shrewd and target in appraisal.points and ends_now
    if gathered >= (0.5 if last_throw else 1.5) * defense and tuple(moves.items()) not in forces:
        forces.append(tuple(moves.items()))
    return forces


@cached
def _trial(appraisal: Appraisal, force: Force, supply: SupplyPoint | None) -> Outlook:
    moves = dict(force) | ({supply.unit: supply.hex} if supply else {})
    return appraisal.outlook.after(moves)


@cached
def _result(
    appraisal: Appraisal, target: Space, force: Force, largest: Force, supply: SupplyPoint | None
) -> _Result | None:
    """The forces for a target can share one trial: that of the `largest`."""
    trial = _trial(appraisal, largest, supply)
    ids = [id for id, _ in force]
    valuation = trial.attack(ids, target)
    if not valuation.legal:
        ids = [id for id in ids if trial.attack([id, ids[0]], target).legal]
        valuation = trial.attack(ids, target)
    if not valuation.legal:
        return None
    ours = sum(appraisal.ours[id].steps for id in ids)
    theirs = sum(appraisal.theirs[piece.id].steps for piece in appraisal.now.troops(target, appraisal.enemy))
    prospects = valuation.prospects
    killed, lost = prospects.defender_steps / max(1, theirs), prospects.attacker_steps / max(1, ours)
    return _Result(float(prospects.cleared), float(killed), float(lost))
