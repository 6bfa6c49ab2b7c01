"""Europa's phases, one decision at a time."""

import random
from collections.abc import Sequence
from functools import partial
from typing import Any

from efsdesk.board import Space
from efsdesk.engine.answers import Decline, Tick
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Prompt
from efsdesk.engine.state import Piece
from efsdesk.opponent.advice import Advice
from efsdesk.opponent.europa import engineers
from efsdesk.opponent.europa.attacks import WORTH_IT, gather, promise
from efsdesk.opponent.europa.survey import Survey
from efsdesk.opponent.field import Orders, gatherings
from efsdesk.opponent.offers import reach, taken, usable
from efsdesk.rules.europa import terms
from efsdesk.rules.europa.combat.attack import Plan, first_choice
from efsdesk.rules.europa.combat.odds import reckon
from efsdesk.rules.europa.combat.results import Advance
from efsdesk.rules.europa.combat.retreat import Retreat
from efsdesk.rules.europa.engineers import crews
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.hexwar.combat.advance import AdvanceInto
from efsdesk.rules.hexwar.turn.steps import Act


class Strategy:
    """Each unit, and each target, is thought about once in a phase."""

    def __init__(self, chance: random.Random) -> None:
        """It plays without chance: the dice vary its games enough."""
        self._phase: tuple[int, str] | None = None
        self._settled: set[str | Space] = set()
        self._orders: Orders | None = None
        self._survey: Survey | None = None

    def advise(self, rules: Any, view: Situation, prompt: Prompt) -> Advice | None:
        now, step = view, view.state.steps[-1]
        survey = self._surveyed(now, prompt.side)
        if isinstance(step, Plan):
            return self._trim(survey, now, prompt, step.target)
        if isinstance(step, Retreat):
            return _retreat(survey, now, prompt)
        if isinstance(step, Advance):
            if survey.presses or step.target in survey.wanted:
                return taken(next(iter(usable(prompt.offers, AdvanceInto))), "it keeps the ground won")
            return taken(next(iter(usable(prompt.offers, Decline))), "the line is better where it is")
        if not isinstance(step, Act):
            return None
        if now.phase == terms.COMBAT:
            return self._attack(survey, now, prompt)
        return self._march(survey, now, prompt.waiting)

    def follow(self, now: Situation, side: str, orders: Orders, waiting: Sequence[str]) -> Advice | None:
        """Move these units, when others have gathered for attacks that were planned elsewhere."""
        survey = self._surveyed(now, side)
        self._orders = orders
        self._settled.update(orders)
        return self._march(survey, now, waiting)

    def _surveyed(self, now: Situation, side: str) -> Survey:
        if self._phase != (now.state.turn, now.state.phase) or self._survey is None:
            self._phase, self._settled, self._survey = (now.state.turn, now.state.phase), set(), Survey(now, side)
            self._orders = self._orders if now.phase == terms.COMBAT else None
        return self._survey

    def _march(self, survey: Survey, now: Situation, waiting: Sequence[str]) -> Advice | None:
        pieces = [now.pieces[id] for id in waiting if id not in self._settled]
        if self._orders is None:
            self._orders = _gathered(survey, now, pieces) if now.phase == terms.MOVEMENT else {}
        orders = self._orders
        for piece in sorted(
            pieces, key=lambda p: (p.id not in orders, not now.profile(p).divisional, survey.away(p.space or 0))
        ):
            if piece.space is not None and crews.is_engineer(now, piece) and (advice := engineers.mend(now, piece)):
                return advice
            self._settled.add(piece.id)
            if piece.space is not None and now.phase == terms.INITIAL:
                advice = engineers.begin_work(survey, now, piece)
            else:
                advice = self._move(survey, now, piece)
            if advice:
                return advice
        return None

    def _move(self, survey: Survey, now: Situation, piece: Piece) -> Advice | None:
        orders, lit = self._orders or {}, reach(now, [piece])
        if piece.id in orders and orders[piece.id][0] in (piece.space, *lit):
            space, target = orders[piece.id]
            reason = f"{now.name(piece)} to {now.board.title(space)}, to attack {now.board.title(target)}"
            return None if space == piece.space else Advice(lit[space].action, reason)
        if piece.space is not None and crews.is_engineer(now, piece):
            if engineers.has_job_here(now, piece):
                return None
            if advice := engineers.go_to_work(survey, now, piece):
                return advice
        if victims := [space for space in lit if space in now.held(survey.enemy) and survey.presses]:
            self._settled.discard(piece.id)
            return Advice(lit[victims[0]].action, f"Overrun {now.board.title(victims[0])}: it cannot fail")
        lit = (
            {**reach(now, [piece], "administrative"), **lit}
            if piece.space is not None and survey.away(piece.space) > 3
            else lit
        )
        # Hexes kept for an attack must have room when its units arrive.
        barred = now.held(survey.enemy) | {space for id, (space, _) in orders.items() if id not in self._settled}
        spaces = [space for space in lit if space not in barred]
        if piece.space is not None:
            spaces.append(piece.space)
        post = survey.best_post(now, piece, spaces)
        if post is None or post[0] == piece.space:
            return None
        return Advice(lit[post[0]].action, f"{now.name(piece)} to {now.board.title(post[0])}, {post[1]}")

    def _attack(self, survey: Survey, now: Situation, prompt: Prompt) -> Advice | None:
        def worth(space: Space) -> float:
            force = first_choice(now, prompt.side, space)
            return promise(survey, now, reckon(now, prompt.side, force, space).sheet, force, space)

        lit = prompt.targets.lit if prompt.targets else {}
        space = max((space for space in lit if space not in self._settled), key=worth, default=None)
        if space is None or worth(space) <= WORTH_IT:
            return None
        self._settled.add(space)
        return Advice(
            lit[space].action,
            f"Attack {now.board.title(space)} at {lit[space].label}: it should cost the enemy more than you",
        )

    def _trim(self, survey: Survey, now: Situation, prompt: Prompt, target: Space) -> Advice | None:
        """Leave out a unit that another attack is waiting for, if this one does as well without it."""
        offers = [offer for offer in usable(prompt.offers, Tick) if offer.checked]
        force = now.on_map(offer.piece for offer in offers)
        if prompt.worksheet:
            for offer in offers:
                rest = [piece for piece in force if piece.id != offer.piece]
                elsewhere = (self._orders or {}).get(offer.piece, (0, target))[1] != target
                if (
                    elsewhere
                    and rest
                    and prompt.worksheet
                    and reckon(now, prompt.side, rest, target).sheet.faces == prompt.worksheet.faces
                ):
                    return taken(offer, "it is needed elsewhere")
        return None


def _gathered(survey: Survey, now: Situation, pieces: list[Piece]) -> Orders:
    reaches = {}
    for piece in pieces:
        if piece.space is not None and now.profile(piece).values.attack and not crews.task_of(piece):
            last_guard = piece.space in survey.kept and survey.away(piece.space) <= 4 and not survey.presses
            lit = {} if last_guard else reach(now, [piece])
            reaches[piece.id] = [where(piece), *(space for space in lit if survey.away(space) == 1)]
    return gatherings(reaches, sorted(now.held(survey.enemy)), partial(gather, survey, now), WORTH_IT)


def _retreat(survey: Survey, now: Situation, prompt: Prompt) -> Advice | None:
    lit = prompt.targets.lit if prompt.targets else {}
    post = survey.best_post(now, now.pieces[next(iter(lit.values())).action.summary.pieces[0]], lit) if lit else None
    return post and Advice(lit[post[0]].action, f"Retreat to {now.board.title(post[0])}, the best ground within reach")
