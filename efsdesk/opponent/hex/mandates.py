"""Bringing troops and a headquarters together, so that a mandated attack can be made next turn."""

from collections.abc import Iterator
from itertools import combinations

from efsdesk.board import Space
from efsdesk.opponent.hex.deployment import Deployment
from efsdesk.rules.hexwar.outlook import Role

_RALLIES, _UNITS_TRIED, _MOST_UNITS = 10, 8, 4
_STRIKING_DISTANCE = 4
_ODDS = 2
_PAID = 0.6
"""The chance that a force that stands ready finds a target."""


def prepare_mandated_attack(deployment: Deployment) -> set[str]:
    """Commit the cheapest such force, if it costs less than it saves. It gives its units."""
    appraisal = deployment.appraisal
    owed, _, saving = appraisal.facts.mandates()
    if not owed or not appraisal.turns_left or appraisal.moves_again:
        return set()
    forces = [force for rally, defense in _rallies(deployment) for force in _forces(deployment, rally, defense)]
    best = max(forces, key=deployment.gain, default={})
    if deployment.gain(best) + _PAID * saving * min(owed, 1.5) <= 0:
        return set()
    return set(deployment.commit(best))


def _rallies(deployment: Deployment) -> list[tuple[Space, float]]:
    """Our hexes that have the weakest enemy stacks within striking distance, and the defense of those."""
    appraisal, defenses = deployment.appraisal, dict[Space, float]()
    for unit in appraisal.theirs.values():
        defenses[unit.hex] = defenses.get(unit.hex, 0) + unit.defense
    rallies = []
    for space in sorted(set(deployment.hex_of.values())):
        if targets := defenses.keys() & appraisal.grid.within(space, _STRIKING_DISTANCE):
            rallies.append((space, min(defenses[target] for target in targets)))
    return sorted(rallies, key=lambda rally: rally[1])[:_RALLIES]


def _forces(deployment: Deployment, rally: Space, defense: float) -> Iterator[dict[str, Space]]:
    """For each headquarters that can get in range, the units that are most easily spared, with their hexes."""
    appraisal, facts = deployment.appraisal, deployment.appraisal.facts
    ours, pieces, free = appraisal.ours, appraisal.now.pieces, deployment.free()

    def nearby(id: str, radius: int) -> tuple[float, Space] | None:
        spaces = sorted(deployment.worths[id].keys() & appraisal.grid.within(rally, radius))
        return max(((deployment.gain({id: space}), space) for space in spaces), default=None)

    troops = [id for id in deployment.attackers() if id in free and ours[id].role == Role.COMBAT]
    moves = {id: move for id in troops if (move := nearby(id, 1))}
    likely = sorted(moves, key=lambda id: (0.1 - moves[id][0]) / ours[id].steps)[:_UNITS_TRIED]
    groups = [
        group
        for size in range(1, _MOST_UNITS + 1)
        for group in combinations(likely, size)
        if sum(ours[id].steps for id in group) >= facts.mandates().steps
        and sum(ours[id].attack for id in group) >= _ODDS * defense
    ]
    groups.sort(key=lambda group: -sum(moves[id][0] for id in group))
    if groups:
        for hq in free:
            points = facts.activations(pieces[hq])
            seat = nearby(hq, facts.range(pieces[hq]) - 1) if points else None
            led = (group for group in groups if sum(facts.needs_activation(pieces[id]) for id in group) <= points)
            if seat and (group := next(led, None)):
                yield {hq: seat[1]} | {id: moves[id][1] for id in group}
