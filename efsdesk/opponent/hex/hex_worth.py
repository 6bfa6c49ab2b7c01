"""What each hex is worth to a unit under its order, whoever else is there."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence

from efsdesk.board import Space
from efsdesk.engine.caching.cached import cached
from efsdesk.opponent.hex import weights
from efsdesk.opponent.hex.appraisal import Appraisal, strength
from efsdesk.opponent.hex.plan import PlannedAttack, Posture
from efsdesk.rules.hexwar.outlook import Role, UnitFacts

_RING = 4
"""Within this distance a unit is at the place that it holds."""
_SAFE_DISTANCE = 20
_AT_THE_FRONT = 5
_STAYING = 0.04
"""The turns of progress that a move must gain."""
_IN_THE_FIGHT = 0.4
"""The chance of losing a headquarters that stands where the enemy means to attack."""
_SECOND_HQ = 0.25
"""What another headquarters adds for troops that have one."""


@cached
def hex_worths(appraisal: Appraisal, id: str, posture: Posture, hexes: tuple[Space, ...]) -> dict[Space, float]:
    """For each hex that the unit can end the phase in."""
    unit, options = appraisal.ours[id], appraisal.options[id]
    if posture == Posture.REST:
        return {unit.hex: 0}
    turns, turn = _turns_gained(appraisal, unit, posture, hexes), appraisal.pace * (strength(unit) + 0.5)
    here, piece = turns(unit.hex), appraisal.now.pieces[id]
    worths = {space: turn * (turns(space) - here) for space in options}
    if appraisal.facts.is_confined(piece):
        # It can be anywhere on its line in a turn, and no distance over land leads out to sea.
        worths = {space: max(-turn, min(turn, worth)) for space, worth in worths.items()}
    worths[unit.hex] += _STAYING * turn
    if appraisal.outlook.referee.needs_supply(appraisal.now, piece):
        fed, price = appraisal.outlook.supply_area(appraisal.side), cut_off_cost(appraisal, id) / 2
        for space in options:
            if space not in fed:
                worths[space] -= price
    return worths


def cut_off_cost(appraisal: Appraisal, id: str) -> float:
    """What being out of supply costs a unit of ours."""
    unit = appraisal.ours[id]
    # Late in a game strength is cheap, but the time that is lost is not.
    delay = weights.DELAY * appraisal.pace * (1 - appraisal.kept_share) if appraisal.turns_left > 1 else 0
    a_turn = max(delay, appraisal.facts.cut_off_share(appraisal.side) * appraisal.rate) * (strength(unit) + 0.5)
    return a_turn * (weights.STILL_CUT_OFF if id in appraisal.unsupplied else 1)


def _turns_gained(
    appraisal: Appraisal, unit: UnitFacts, posture: Posture, hexes: tuple[Space, ...]
) -> Callable[[Space], float]:
    """How well a hex serves the order, in turns of marching."""
    speed, away = appraisal.speed(unit), appraisal.survey.away
    if posture == Posture.HOLD and not hexes:
        return lambda space: _in_the_line(appraisal, space) - _to_the_front(appraisal, space) / speed
    way = appraisal.way_to(hexes) if hexes else appraisal.from_enemy

    def holding(space: Space) -> float:
        if way[space] > _RING:
            return (_RING - way[space]) / speed - 0.1 * _RING / speed
        return (0.3 if space in hexes else 0) + 0.08 * appraisal.shelter(space) - 0.1 * way[space] / speed

    match posture:
        case Posture.HOLD:
            return holding
        case Posture.SCREEN:
            return lambda space: -max(_RING, way[space]) / speed - (2 if away(space) == 1 else 0)
        case Posture.WITHDRAW:
            return lambda space: -2 * way[space] / speed - (2 if away(space) == 1 else 0)
    if unit.role == Role.SUPPORT:
        # Guns and headquarters have no business in the van.
        return lambda space: -max(_RING, way[space]) / speed
    # An objective is its own reward, but nothing else would tell an ordered hex from the one before it.
    ordered = set(hexes).difference(appraisal.goals)
    return lambda space: (1 if space in ordered else 0) - way[space] / speed


def _to_the_front(appraisal: Appraisal, space: Space) -> int:
    """A hex behind a river is at the front, however long the enemy would take to cross."""
    away, distance = appraisal.survey.away(space), appraisal.from_enemy[space]
    return max(0, (min(distance, 2 * away) if away <= _AT_THE_FRONT else distance) - 6)


@cached
def _in_the_line(appraisal: Appraisal, space: Space) -> float:
    """Good ground that lies on the enemy's way to what we keep."""
    if appraisal.survey.away(space) > _AT_THE_FRONT:
        return -0.6
    detours = (appraisal.from_enemy[space] + way[space] - direct for way, direct in _approaches(appraisal))
    return 0.15 * appraisal.shelter(space) - 0.03 * min(20, min(detours, default=0))


@cached
def _approaches(appraisal: Appraisal) -> list[tuple[list[int], int]]:
    kept = [goal for goal in appraisal.objectives if appraisal.now.owner(goal) == appraisal.side]
    return [(appraisal.enemy_ways[goal], appraisal.from_enemy[goal]) for goal in kept]


def support_worths(
    appraisal: Appraisal,
    id: str,
    worths: Mapping[Space, float],
    troops: Sequence[Space],
    attacks: Sequence[PlannedAttack],
    commanded: Collection[Space],
) -> dict[Space, float]:
    """`worths`, with what a gun or a headquarters does from each hex for the `troops` and the `attacks`.

    The `commanded` hexes are in range of another headquarters.
    """
    piece, facts = appraisal.now.pieces[id], appraisal.facts
    radius, command = facts.range(piece), facts.command(piece)
    wants: dict[Space, float] = {}
    engaged = [space for space in troops if appraisal.threat.get(space)]
    if command:
        for space, count in Counter(engaged).items():
            wants[space] = command * (0.15 * appraisal.rate * count + 0.2 * appraisal.hoped_for(space))
            if command > 0 and space in commanded:
                wants[space] *= _SECOND_HQ
    elif radius:
        fire = appraisal.ours[id].attack
        wants = {space: 0.02 * fire * appraisal.stake(space) for space in engaged}
        wants |= {attack.target: fire * (0.3 * appraisal.rate + 0.03 * attack.prize) for attack in attacks}
    served = dict.fromkeys(worths, 0.0)
    here = appraisal.ours[id].hex
    span = radius + max(appraisal.grid.distance(here, space) for space in worths)
    for centre, want in wants.items():
        if want and appraisal.grid.distance(here, centre) <= span:
            for space in served.keys() & appraisal.grid.within(centre, radius):
                # A gun fires only once.
                served[space] = served[space] + want if command else max(served[space], want)
    if command and appraisal.replies_left:
        # It is slow, and is lost with any pocket that it is in: so it keeps its distance before it is threatened.
        for space in served:
            peril = 0.45 * max(0, 1 - appraisal.from_enemy[space] / _SAFE_DISTANCE)
            if appraisal.threat.get(space) and (space in appraisal.goals or appraisal.survey.away(space) == 1):
                peril += _IN_THE_FIGHT
            served[space] -= facts.loss_points(piece) * peril
    return {space: worth + served[space] for space, worth in worths.items()}
