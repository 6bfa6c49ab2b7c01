"""The planner's choices in combat, for games whose attacks are made one at a time."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.answers import Decline, Tick
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.prompts import Prompt
from efsdesk.engine.state import Piece
from efsdesk.opponent.advice import Advice, taken, usable
from efsdesk.opponent.hex.appraisal import Appraisal, appraisal_of
from efsdesk.opponent.hex.attacks import step_worth
from efsdesk.opponent.hex.commander import Commander
from efsdesk.rules.hexwar.combat.advance import AdvanceDecision, AdvanceInto
from efsdesk.rules.hexwar.combat.attacks import attacks_of
from efsdesk.rules.hexwar.position import H


class _Assault(NamedTuple):
    """`gain` is in victory points."""

    gain: float
    target: Space
    force: tuple[str, ...]


class OneByOneCommander(Commander[H]):
    """It prices attacks and advances as its plans do. At the easy level it attacks with every unit that can."""

    def begin_phase(self, now: H, side: str) -> None:
        super().begin_phase(now, side)
        self._values: Appraisal | None = None
        self._chosen: _Assault | None = None

    def values(self, now: H, side: str) -> Appraisal:
        """As the phase began."""
        self._values = self._values or appraisal_of(now, side, self.facts, self.effort.style)
        return self._values

    def in_contact(self, now: H, piece: Piece, target: Space) -> bool:
        return True

    def open_attack(self, now: H, prompt: Prompt, due: Collection[Space] = ()) -> Advice | None:
        """The most promising first, so that those that are `due` by the rules get what is left over."""
        lit, values = prompt.lit, self.values(now, prompt.side)
        targets = [space for space in lit if space not in self._attacked or space in due]
        assaults = [self._best_force(values, now, target) for target in targets]
        self._chosen = max((each for each in assaults if each.gain > 0 or each.target in due), default=None)
        if self._chosen is None:
            return None
        gain, target, _ = self._chosen
        self._attacked.add(target)
        why = "it should cost the enemy more than you" if gain > 0 else "the rules demand it"
        return Advice(lit[target].action, f"Attack {now.board.title(target)}: {why}")

    def _best_force(self, values: Appraisal, now: H, target: Space) -> _Assault:
        """Everyone, less those that do more in another attack or at rest. Guns risk nothing, and are kept longest."""

        def need(piece: Piece) -> tuple[bool, int, float]:
            other_targets = now.held(values.enemy).intersection(now.grid.neighbours(where(piece))) - self._attacked
            attack = values.ours[piece.id].attack if piece.id in values.ours else 0
            return not self.in_contact(now, piece, target), -len(other_targets), attack

        first_choice = attacks_of(now).first_choice
        force = first_choice(now, values.side, target)
        planned = {attack.target for attack in self.plan.attacks} if self.plan else set()
        others = sorted(planned.intersection(now.held(values.enemy)) - self._attacked - {target})
        near = [other for other in others if now.grid.distance(other, target) <= 2]
        waiting = {other: first_choice(now, values.side, other) for other in near}

        def in_all(force: Sequence[Piece]) -> float:
            left = {other: [piece for piece in able if piece not in force] for other, able in waiting.items()}
            later = sum(max(0, self._gain(values, now, rest, other)) for other, rest in left.items() if rest)
            return self._gain(values, now, force, target) + later

        if values.thorough:
            best = in_all(force)
            for piece in sorted(force, key=need):
                rest = [other for other in force if other is not piece]
                if rest and (without := in_all(rest)) >= best:
                    force, best = rest, without
        return _Assault(self._gain(values, now, force, target), target, ids_of(force))

    def _gain(self, values: Appraisal, now: H, force: Sequence[Piece], target: Space) -> float:
        valuation = values.outlook.referee.attack(now, force, target) if force else None
        if valuation is None or not valuation.legal:
            return -math.inf
        chances = valuation.prospects
        engaged, step = [piece for piece in force if self.in_contact(now, piece, target)], step_worth(values)
        planned = [attack.prize for attack in self.plan.attacks if attack.target == target] if self.plan else []
        prize = max([values.stake(target), *planned]) * (1 if engaged else 0.3) + 0.15 * step
        left_open = sum(map(values.stake, sorted({where(piece) for piece in engaged})))
        if values.shrewd and not values.replies_left:
            # Nobody is left to walk into a hex that it is driven from.
            left_open = 0
        won = chances.defender_steps * _a_step(values, now, now.troops(target, values.enemy)) + chances.cleared * prize
        driven_off = chances.attacker_retreats + chances.attacker_eliminated
        lost = chances.attacker_steps * _a_step(values, now, engaged)
        return float(won - lost - driven_off * (left_open + 0.15 * step))

    def pick_units(self, prompt: Prompt, target: Space) -> Advice | None:
        if self._chosen is None or self._chosen.target != target:
            return None
        for offer in usable(prompt.offers, Tick):
            if offer.checked and offer.piece not in self._chosen.force:
                return taken(offer, "the attack does as well without it")
        return None

    def advance(self, now: H, step: AdvanceDecision[H]) -> Advice:
        values, (target,) = self.values(now, step.side), step.defender_hexes()
        wanted = [goal for goal in values.points if now.owner(goal) != step.side]

        def merit(space: Space) -> float:
            to_goal = min((now.grid.distance(space, goal) for goal in wanted), default=0)
            return values.shelter(space) - 2 * to_goal

        for piece in step.preferred(now):
            here = where(piece)
            alone = len(now.troops(here, step.side)) == 1
            given_up = values.stake(here) if alone and values.replies_left else 0
            better = (values.stake(target), merit(target)) > (given_up, merit(here))
            if better and not values.facts.range(piece) and step.open_to(now, [piece]):
                reason = f"Advance into {now.board.title(target)}: it keeps the ground won"
                return Advice(AdvanceInto((piece.id,), target, more=True), reason)
        return Advice(Decline(), "Do not advance: the line is better where it is")


def _a_step(values: Appraisal, now: H, force: Sequence[Piece]) -> float:
    """The mean worth of one of their steps."""
    steps = sum(values.outlook.referee.unit(now, piece).steps for piece in force)
    return sum(values.worth.get(piece.id, 0) for piece in force) / max(1, steps)
