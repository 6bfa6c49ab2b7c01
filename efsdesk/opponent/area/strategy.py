"""The area game's phases, one decision at a time."""

import random
from typing import Any

from efsdesk.engine.prompts import Prompt
from efsdesk.opponent.advice import Advice
from efsdesk.opponent.area import logistics, offensive
from efsdesk.opponent.area.judgement import FAR, chance, might, to_front
from efsdesk.opponent.offers import reach, taken, usable
from efsdesk.rules.area import terms
from efsdesk.rules.area.battle import combatants
from efsdesk.rules.area.battle.retreat import Retreat
from efsdesk.rules.area.battle.rounds import PressOn
from efsdesk.rules.area.movement.reach import ROUND
from efsdesk.rules.area.sequence import Act
from efsdesk.rules.area.situation import Situation

_HOPELESS = 0.25


class Strategy:
    """Each unit is thought about once in a phase."""

    def __init__(self, chance: random.Random) -> None:
        """It plays without chance: the dice vary its games enough."""
        self._phase: tuple[int, str] | None = None
        self._settled: set[str] = set()
        self._attacks: list[offensive.Attack] | None = None

    def advise(self, rules: Any, view: Situation, prompt: Prompt) -> Advice | None:
        now, step = view, view.state.steps[-1]
        if self._phase != (now.state.turn, now.state.phase):
            self._phase, self._settled, self._attacks = (now.state.turn, now.state.phase), set(), None
        if isinstance(step, PressOn):
            return _break_off(now, prompt, step.space)
        if not isinstance(step, Act) or now.stage == terms.COMBAT:
            return None
        if now.stage == terms.PURCHASE:
            return logistics.purchase(now)
        return self._attack(now, prompt) if now.attacking else self._tidy(now, prompt)

    def _attack(self, now: Situation, prompt: Prompt) -> Advice | None:
        if self._attacks is None:
            self._attacks = offensive.plan(now, now.on_map(prompt.waiting))
        for attack in self._attacks:
            force = [now.pieces[p.id] for p in attack.force if p.id not in self._settled and p.id in prompt.waiting]
            for first in force:
                group = [p for p in force if p.space == first.space and now.type(p) is now.type(first)]
                self._settled.update(piece.id for piece in group)
                force = [piece for piece in force if piece not in group]
                while group and attack.space not in (lit := reach(now, group, ROUND)):
                    group.pop()
                if group:
                    reason = (
                        f"{now.listed(group).capitalize()} to {now.name(attack.space)}: about {attack.odds:.0%} to win"
                    )
                    return Advice(lit[attack.space].action, reason)
        return None

    def _tidy(self, now: Situation, prompt: Prompt) -> Advice | None:
        """Troops choose before the craft that might carry them, and those nearest the front first."""
        pieces = (now.pieces[id] for id in prompt.waiting if id not in self._settled)
        for piece in sorted(pieces, key=lambda p: (now.kind(p) != "land", to_front(now).get(p.space or 0, FAR))):
            if piece.space is None:
                advice = logistics.place(now, piece)
                self._settled |= set() if advice else {piece.id}
            else:
                advice = logistics.lay_mine(now, piece) if now.kind(piece) == "mine" else None
                self._settled |= set() if advice else {piece.id}
                advice = advice or (logistics.regroup(now, piece) if now.stage == terms.NON_COMBAT else None)
            if advice:
                return advice
        return None


def _break_off(now: Situation, prompt: Prompt, space: int) -> Advice | None:
    ours, theirs = combatants.attackers(now, space), combatants.defenders(now, space)
    odds = chance(might(now, ours, True), might(now, theirs, False), len(ours) + len(theirs))
    ways = usable(prompt.offers, Retreat)
    return taken(ways[0], f"only about {odds:.0%} to win") if ways and odds < _HOPELESS else None
