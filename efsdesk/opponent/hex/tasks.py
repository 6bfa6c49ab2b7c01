"""Sharing the army out among the objectives."""

import math
import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.caching.cached import cached
from efsdesk.opponent.hex import weights
from efsdesk.opponent.hex.appraisal import Appraisal, strength
from efsdesk.opponent.hex.distances import FAR
from efsdesk.opponent.hex.plan import Posture, Task
from efsdesk.rules.hexwar import limits
from efsdesk.rules.hexwar.outlook import Role, UnitFacts

Party = tuple[str, ...]
"""Units that march together, the strongest first: a division, or a unit that is in none."""

_ROUNDS = 3
_NAMED = 3
_MOST_SHELTER = 3.5
_STRONGEST, _MOST_IN_A_STACK = 40, 4
_PLODDING = 0.3
"""The use in an attack of a unit that must be next to its target a turn before."""
_SNATCHED = 0.25
"""The chance that an empty objective is still empty when one unit gets there."""
_RELIEF = 0.4
"""The use to an objective of a defender that is not in it yet."""


def parties_of(appraisal: Appraisal, ids: Iterable[str]) -> list[Party]:
    """The strongest first."""
    units, found = appraisal.ours, defaultdict[tuple[str, str], list[str]](list)
    for id in sorted(ids, key=lambda id: -strength(units[id])):
        division = units[id].formation if units[id].role == Role.COMBAT else ""
        found[(division, "") if division else ("", id)].append(id)
    return sorted(map(tuple, found.values()), key=lambda party: -sum(strength(units[id]) for id in party))


class _Contest(NamedTuple):
    """An objective. `need` is the strength that gives an even chance of having it at the end.

    `frontage` is the most strength that there is room to bring against it.
    """

    points: float
    need: float
    kept: bool
    enemy_turns: float
    empty: bool = False
    frontage: float = math.inf

    def worth(self, force: float) -> float:
        edge = (min(max(0, force), self.frontage) / self.need) ** weights.CONCENTRATION
        chance = edge / (1 + edge)
        if self.empty:
            chance += (1 - chance) * _SNATCHED * (1 - math.exp(-max(0, force) / 1.5))
        return float(self.points * chance)


@cached
def _contests(appraisal: Appraisal) -> dict[Space, _Contest]:
    """Each enemy unit is expected at the objectives that are rich and near to it."""
    now, goals = appraisal.now, appraisal.goals
    worths = {
        goal: appraisal.points.get(goal, 0) * appraisal.supply_chances.get(goal, 1) + appraisal.key_hexes.get(goal, 0)
        for goal in goals
    }
    defense, attack = defaultdict[Space, float](float), defaultdict[Space, float](float)
    sought = [goal for goal in goals if goal in appraisal.points or now.owner(goal) == appraisal.side]
    soonest = dict.fromkeys(goals, float(FAR))
    for unit in appraisal.theirs.values():
        pulls, speed = {}, appraisal.speed(unit)
        for goal in sought:
            turns = appraisal.enemy_ways[goal][unit.hex] / speed
            soonest[goal] = min(soonest[goal], turns)
            if unit.ma and turns <= (appraisal.replies_left - appraisal.turns_too_late(goal)) * 1.3:
                pulls[goal] = worths[goal] * (6 if unit.hex == goal else math.exp(-0.7 * turns))
        whole = sum(pulls.values()) + 0.3
        punch = unit.attack * (1 if appraisal.facts.strikes_after_moving(unit, appraisal.enemy) else _PLODDING)
        defense[unit.hex] += unit.defense
        for goal, pull in pulls.items():
            attack[goal] += punch * pull / whole
            if goal != unit.hex:
                defense[goal] += _RELIEF * unit.defense * pull / whole

    def contest(goal: Space) -> _Contest:
        ground = weights.ODDS * weights.SHELTER ** min(_MOST_SHELTER, appraisal.shelter(goal))
        if now.owner(goal) == appraisal.side:
            return _Contest(worths[goal], max(0.2, attack[goal] / ground), True, soonest[goal])
        empty = goal not in now.held(appraisal.enemy)
        return _Contest(
            worths[goal], (defense[goal] + 1.5) * ground, False, soonest[goal], empty, _frontage(appraisal, goal)
        )

    return {goal: contest(goal) for goal in goals if now.owner(goal) != appraisal.side or attack[goal]}


def _frontage(appraisal: Appraisal, goal: Space) -> float:
    """More with time to wear the defender down, and less for hexes around it that lie beyond our supply."""
    stack: list[str] = []
    for unit in sorted(appraisal.ours.values(), key=lambda unit: -unit.attack)[:_STRONGEST]:
        if len(stack) < _MOST_IN_A_STACK and appraisal.fits(goal, tuple(sorted([*stack, unit.id]))):
            stack.append(unit.id)
    fed = appraisal.outlook.supply_area(appraisal.side)
    launches = [near for near in appraisal.grid.neighbours(goal) if appraisal.survey.costs.step(goal, near)]
    within = sum(near in fed for near in launches)
    usable = within + (0.4 if within else 0.7) * (len(launches) - within)
    return usable * sum(appraisal.ours[id].attack for id in stack) * (1.1 + 0.05 * min(6, appraisal.turns_left))


def _turns_to(appraisal: Appraisal, unit: UnitFacts, goal: Space) -> float:
    piece, facts = appraisal.now.pieces[unit.id], appraisal.facts
    distance, bounds = appraisal.way_to((goal,))[unit.hex], facts.bounds(piece)
    if not distance:
        return 0
    if facts.is_confined(piece):
        return math.inf if set(appraisal.grid.within(goal, 1)).isdisjoint(appraisal.options[unit.id]) else 0.3
    if distance >= FAR or not unit.ma or (bounds is not None and goal not in bounds):
        return math.inf
    if limits.leaving_for(appraisal.now, [piece], goal):
        return math.inf
    return distance / appraisal.speed(unit)


def _use(appraisal: Appraisal, unit: UnitFacts, goal: Space, contest: _Contest) -> float:
    """A unit's strength for an objective, less for the time that it takes to get there."""
    turns = _turns_to(appraisal, unit, goal)
    if turns == math.inf:
        return 0
    spare = appraisal.time - appraisal.turns_too_late(goal) - turns
    if contest.kept:
        spare = min(spare, contest.enemy_turns * 1.5 + 0.7 - turns)
    timely = 1 / (1 + math.exp(min(30, -3 * (spare + 0.3))))
    punch = unit.attack * (1 if appraisal.facts.strikes_after_moving(unit, appraisal.side) else 2 * _PLODDING)
    return (unit.defense if contest.kept else punch) * timely * float(weights.PATIENCE**turns)


@cached
def _uses(appraisal: Appraisal, party: Party) -> dict[Space, float]:
    units = [appraisal.ours[id] for id in party]
    return {
        goal: sum(_use(appraisal, unit, goal, contest) for unit in units)
        for goal, contest in _contests(appraisal).items()
    }


def prospects(appraisal: Appraisal, tasks: Sequence[Task]) -> float:
    """The points that these tasks should bring in the end."""
    contests, forces = _contests(appraisal), defaultdict[Space, float](float)
    worth = 0.0
    for task in tasks:
        units = [id for id in task.units if id in appraisal.ours]
        if task.hexes and task.hexes[0] in contests:
            forces[task.hexes[0]] += sum(_uses(appraisal, (id,))[task.hexes[0]] for id in units)
        elif task.posture == Posture.HOLD:
            worth += _in_the_line(appraisal, units)
    return worth + sum(contests[goal].worth(force) for goal, force in forces.items())


def _in_the_line(appraisal: Appraisal, ids: Iterable[str]) -> float:
    """A line is of use to the side that has more to keep than to take."""
    kept = sum(contest.points for contest in _contests(appraisal).values() if contest.kept)
    share = kept / appraisal.at_stake
    return weights.LINE * share * kept / appraisal.might * sum(strength(appraisal.ours[id]) for id in ids)


def assign(appraisal: Appraisal, variant: int, former: Sequence[Task] = ()) -> tuple[Task, ...]:
    """Tasks for the whole army. Variant 0 is the plain best; the others favour some objectives at random."""
    chance = random.Random(variant)
    contests = {
        goal: contest._replace(points=contest.points * (chance.uniform(0.5, 1.8) if variant else 1))
        for goal, contest in _contests(appraisal).items()
    }
    guards = _guards(appraisal, contests)
    troops = [id for id, unit in appraisal.ours.items() if unit.role == Role.COMBAT and id not in guards]
    goals: dict[Party, Space | None] = {(id,): goal for id, goal in guards.items()}
    aims = {id: task.hexes[0] for task in former if task.posture == Posture.TAKE and task.hexes for id in task.units}
    goals |= _shared_out(appraisal, contests, parties_of(appraisal, troops), guards, aims if appraisal.shrewd else {})
    units = defaultdict[Space | None, list[str]](list)
    for party, goal in goals.items():
        units[goal] += party
    _attach_support(appraisal, units)
    if units:
        max(units.values(), key=len).extend(appraisal.supply_units)
    return tuple(Task(_name(appraisal, ids), tuple(ids), *_posture_for(appraisal, goal)) for goal, ids in units.items())


def _guards(appraisal: Appraisal, contests: dict[Space, _Contest]) -> dict[str, Space]:
    """For each objective that the enemy is nearing, the least unit that can be there in time."""
    guards: dict[str, Space] = {}
    for goal, contest in sorted(contests.items(), key=lambda item: -item[1].points):
        if not contest.kept or contest.enemy_turns > 2.5:
            continue
        prices = {}
        for id, unit in appraisal.ours.items():
            turns = _turns_to(appraisal, unit, goal)
            marches = not appraisal.facts.is_confined(appraisal.now.pieces[id])
            in_time = goal in appraisal.options[id] or (marches and turns <= contest.enemy_turns)
            if in_time and unit.role == Role.COMBAT and id not in guards:
                prices[id] = (strength(unit) + (3 if unit.formation else 2)) * (1 + turns)
        if prices:
            guards[min(prices, key=prices.__getitem__)] = goal
    return guards


def _shared_out(
    appraisal: Appraisal,
    contests: dict[Space, _Contest],
    parties: list[Party],
    guards: dict[str, Space],
    aims: dict[str, Space],
) -> dict[Party, Space | None]:
    """Each party in turn goes where it adds most, until none would change. It needs a reason to give up its `aims`."""
    forces = defaultdict[Space | None, float](float)
    for id, guarded in guards.items():
        forces[guarded] += _uses(appraisal, (id,))[guarded]
    chosen: dict[Party, Space | None] = {}
    for round_ in range(_ROUNDS):
        for party in parties:
            uses = _uses(appraisal, party)
            if (old := chosen.get(party)) is not None:
                forces[old] -= uses[old]
            gains: dict[Space | None, float] = {None: _in_the_line(appraisal, party)}
            for goal, contest in contests.items():
                # At first a party counts on others to follow, or none would begin on a strong objective.
                force = max(forces[goal], 0.4 * contest.need if round_ == 0 else 0)
                gains[goal] = contest.worth(force + uses[goal]) - contest.worth(force)
                if goal == aims.get(party[0]):
                    gains[goal] *= weights.RESOLVE
            chosen[party] = best = max(gains, key=gains.__getitem__)
            if best is not None:
                forces[best] += uses[best]
    return chosen


def _attach_support(appraisal: Appraisal, units: dict[Space | None, list[str]]) -> None:
    """Guns and headquarters go with the troops that are nearest and strongest."""
    ours, distance = appraisal.ours, appraisal.grid.distance
    troops = {goal: [ours[id] for id in ids] for goal, ids in units.items()}
    for id, unit in ours.items():
        if unit.role != Role.COMBAT:
            pulls = {
                goal: sum(strength(other) / (2 + distance(unit.hex, other.hex)) for other in others)
                for goal, others in troops.items()
            }
            units[max(pulls, key=pulls.__getitem__, default=None)].append(id)


def _posture_for(appraisal: Appraisal, goal: Space | None) -> tuple[Posture, tuple[Space, ...], str]:
    """With its hexes and its reason."""
    now = appraisal.now
    if goal is None:
        if appraisal.points or appraisal.might <= sum(map(strength, appraisal.theirs.values())):
            return Posture.HOLD, (), "Hold a line across the enemy's way"
        return Posture.TAKE, tuple(sorted(now.held(appraisal.enemy))), "Close with the enemy: there are no objectives"
    title, ours = now.board.title(goal), now.owner(goal) == appraisal.side
    if goal in appraisal.points:
        points = f"{appraisal.points[goal]:.3g} VP"
        if ours:
            return Posture.HOLD, (goal,), f"Hold {title}: the enemy can reach it, and it is {points}"
        return Posture.TAKE, (goal,), f"Take {title}, for {points}"
    if goal in appraisal.chokepoints:
        return Posture.HOLD, (goal,), f"Hold {title}: the enemy has no good way round it"
    if ours:
        return Posture.HOLD, (goal,), f"Hold {title}, which blocks the enemy's supply"
    if goal in now.listed_sources(appraisal.side):
        return Posture.TAKE, (goal,), f"Take back {title}, a source of supply"
    return Posture.TAKE, (goal,), f"Clear {title}, which blocks our supply"


def _name(appraisal: Appraisal, ids: Iterable[str]) -> str:
    now = appraisal.now
    leaders = [party[0] for party in parties_of(appraisal, [id for id in ids if id in appraisal.ours])]
    names = [appraisal.ours[id].formation or now.name(now.pieces[id]) for id in leaders]
    others = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
    return ", ".join(names[:_NAMED]) + others
