"""Where the planner puts Soviet strongpoints: in objectives, and across the lines that Axis supply will need."""

from collections import defaultdict

from efsdesk.board import Space
from efsdesk.engine.prompts import Prompt
from efsdesk.opponent.advice import Advice
from efsdesk.opponent.efs.lore import EfsLore
from efsdesk.opponent.efs.works import sites_for
from efsdesk.opponent.hex.gates import line_to
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.special.strongpoints import BuildStrongpoint
from efsdesk.rules.efs.terms import AXIS, SOVIET

_OUT_OF_REACH = 6
"""Hexes from the enemy at which an empty site will probably be finished."""


def fortify(now: Situation, prompt: Prompt) -> Advice | None:
    """STR-7: even an empty strongpoint stops supply until a division or an engineer has destroyed it."""
    if prompt.side != SOVIET or (prompt.targets and prompt.targets.lit):
        return None
    sites = sites_for(prompt, BuildStrongpoint)
    if not sites:
        return None
    axis, turns_left = EfsLore(now, AXIS), now.setup.turns - now.state.turn
    ours = EfsLore(now, SOVIET).field
    carried = defaultdict[Space, float](float)
    for goal, points in ours.kept.items():
        line, chance = line_to(axis, goal, turns_left)
        for space in dict.fromkeys(line):
            carried[space] += points * chance

    def worth(space: Space) -> float:
        held, away = bool(now.troops(space, SOVIET)), ours.away(space)
        lasts = 1 if held else min(1, away / _OUT_OF_REACH) ** 2 / 2
        in_time = 1 / (1 + (away / (2 + 4 * turns_left)) ** 2)
        return (3 * ours.kept.get(space, 0) + 0.4 * carried[space]) * lasts * in_time

    target, space = max(sites, key=lambda site: (worth(site[1]), site[1]))
    if not worth(space):
        return None
    why = "to hold a victory hex" if space in ours.kept else "across the enemy's supply line"
    return Advice(target.action, f"A strongpoint in {now.board.title(space)}, {why}")
