"""Hexes that score nothing, but decide those that do: what blocks supply to the objectives, and chokepoints."""

from collections import defaultdict
from collections.abc import Mapping

from efsdesk.board import Space
from efsdesk.opponent.hex.distances import FAR
from efsdesk.opponent.hex.facts import GameFacts
from efsdesk.opponent.hex.survey import greatest
from efsdesk.rules.hexwar.position import HexPosition

_MOST_BLOCKS, _NEXT_BLOCKS = 6, 3
_STACKS_TRACED = 8
_CLEARED_IN_TIME = 0.82
"""The chance of that for any one block."""
_A_TURN = 10
"""Of marching, in half MPs. A hex is a chokepoint if the way round it is longer by this much."""
_SLACK, _TRIED = 2, 4
_HELD_BACK = 0.8
"""The share of an objective's points that a chokepoint has if he cannot get round it in time."""


def supply_blocks(
    facts: GameFacts, side: str, objectives: Mapping[Space, float], turns_left: int, cut_off: Mapping[Space, float]
) -> tuple[dict[Space, float], dict[Space, float]]:
    """How likely each objective is to have supply, and the points that each hex in the way holds back.

    It is for a side that scores only in supply. `cut_off` has what relieving each of its stacks is worth.
    """
    now, fed = facts.now, facts.outlook.supply_area(side)
    chances, points = {}, defaultdict[Space, float](float)
    for goal, worth in objectives.items():
        kept = now.owner(goal) == side
        if goal in fed or (not kept and any(near in fed for near in now.grid.neighbours(goal))):
            continue
        line, chance = facts.supply_line_to(goal, turns_left)
        blockers = _blockers(now, side, line, goal)
        if len(blockers) > 2 * (turns_left + 1):
            chance *= 0.3
        chances[goal] = chance * _CLEARED_IN_TIME ** len(blockers)
        held_back = worth * chance * (0.9 if kept else 0.5)
        for rank, space in enumerate(blockers):
            # A garrison will not go away, so work on it must begin whatever lies before it.
            if space in objectives:
                points[space] += held_back
            elif rank < _NEXT_BLOCKS:
                points[space] += held_back / len(blockers)
    neediest = [space for space in greatest(cut_off, _STACKS_TRACED) if cut_off[space]]
    scale = sum(cut_off.values()) / (sum(cut_off[space] for space in neediest) or 1)
    for stack in neediest:
        blockers = _blockers(now, side, facts.supply_line_to(stack, 0)[0], stack)[:_NEXT_BLOCKS]
        for space in blockers:
            points[space] += scale * cut_off[stack] / len(blockers)
    return chances, {space: points[space] for space in greatest(points, _MOST_BLOCKS)}


def _blockers(now: HexPosition, side: str, line: list[Space], goal: Space) -> list[Space]:
    """The enemy's hexes that lie on a line or control part of it, from its source outward."""
    enemies, friends, zoc = now.held(now.foe(side)), now.held(side), now.zoc(now.foe(side))
    found: list[Space] = []
    for space in line:
        if space in enemies:
            found.append(space)
        elif space not in friends:
            found += sorted(zoc.get(space, ()))
    return [space for space in dict.fromkeys(found) if space != goal]


def chokepoints(
    facts: GameFacts, kept: Mapping[Space, float], ways: Mapping[Space, list[int]], turns: int
) -> dict[Space, float]:
    """The bridges and defiles by which the enemy must come to what is `kept`, each with the points that it holds back.

    `ways` are the distances to the kept hexes, and `turns` are his.
    """
    now, side, distances = facts.now, facts.side, facts.survey.distances(facts.side)
    enemies = sorted(now.held(now.foe(side)))
    if not (enemies and kept and turns):
        return {}
    (come,), traffic = distances.to([enemies], {}), defaultdict[Space, float](float)
    open_to_him = {goal: points for goal, points in kept.items() if come[goal] < min(FAR, 2 * _A_TURN * turns)}
    for goal, points in open_to_him.items():
        for space in _on_the_way(come, ways[goal], goal):
            if now.owner(space) == side and distances.is_narrow(space):
                traffic[space] += points
    found: dict[Space, float] = {}
    for space in sorted(traffic, key=lambda space: (-traffic[space], come[space]))[:_TRIED]:
        (round_it,) = distances.to([enemies], {space: FAR})
        detours = ((points, round_it[goal] - come[goal]) for goal, points in open_to_him.items() if goal != space)
        if worth := sum(points * min(1, detour / _A_TURN / turns) for points, detour in detours if detour >= _A_TURN):
            found[space] = _HELD_BACK * worth
    return found


def _on_the_way(come: list[int], way: list[int], goal: Space) -> list[Space]:
    direct = come[goal]
    return [space for space, gone in enumerate(come) if 0 < gone < direct and gone + way[space] <= direct + _SLACK]
