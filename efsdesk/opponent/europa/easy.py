"""The easy level in Europa, one decision at a time."""

from collections.abc import Sequence
from functools import partial

from efsdesk.board import Space
from efsdesk.engine.answers import Decline, Tick
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Prompt
from efsdesk.engine.state import Piece
from efsdesk.opponent.advice import Advice, Strategy, reach, retreat_to, sent, taken, usable
from efsdesk.opponent.europa import engineers
from efsdesk.opponent.europa.attacks import WORTH_IT, gather, promise
from efsdesk.opponent.europa.survey import EuropaSurvey
from efsdesk.opponent.hex.easy import gather_attacks, unreserved
from efsdesk.opponent.hex.plan import AttackOrders
from efsdesk.rules.europa import terms
from efsdesk.rules.europa.combat.attack import Plan, first_choice
from efsdesk.rules.europa.combat.odds import reckon
from efsdesk.rules.europa.combat.results import Advance
from efsdesk.rules.europa.combat.retreat import Retreat
from efsdesk.rules.europa.engineers import crews
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.hexwar.combat.advance import AdvanceInto
from efsdesk.rules.hexwar.turn.steps import Act


class EuropaEasy(Strategy[Situation]):
    """Each unit, and each target, is thought about once in a phase."""

    _orders: AttackOrders | None = None

    def begin_phase(self, now: Situation, side: str) -> None:
        self._settled, self._attacked = set[str](), set[Space]()
        self._survey = EuropaSurvey(now, side)
        if now.phase != terms.COMBAT:
            self._orders = None

    def decide(self, now: Situation, prompt: Prompt) -> Advice | None:
        survey, step = self._survey, now.state.steps[-1]
        if isinstance(step, Plan):
            return self._trim(survey, now, prompt, step.target)
        if isinstance(step, Retreat):
            return _retreat(survey, now, prompt)
        if isinstance(step, Advance):
            if survey.presses or step.target in survey.wanted:
                return taken(usable(prompt.offers, AdvanceInto)[0], "it keeps the ground won")
            return taken(usable(prompt.offers, Decline)[0], "the line is better where it is")
        if not isinstance(step, Act):
            return None
        if now.phase == terms.COMBAT:
            return self._attack(survey, now, prompt)
        return self._march(survey, now, prompt.waiting)

    def follow(self, now: Situation, side: str, orders: AttackOrders, waiting: Sequence[str]) -> Advice | None:
        """Move these units, when others have gathered for attacks that were planned elsewhere."""
        self.notice_phase(now, side)
        self._orders = orders
        self._settled.update(orders)
        return self._march(self._survey, now, waiting)

    def _march(self, survey: EuropaSurvey, now: Situation, waiting: Sequence[str]) -> Advice | None:
        pieces = [now.pieces[id] for id in waiting if id not in self._settled]
        if self._orders is None:
            self._orders = _gathered(survey, now, pieces) if now.phase == terms.MOVEMENT else {}
        orders = self._orders
        pieces.sort(key=lambda p: (p.id not in orders, not now.profile(p).divisional, survey.away(p.space or 0)))
        for piece in pieces:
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

    def _move(self, survey: EuropaSurvey, now: Situation, piece: Piece) -> Advice | None:
        orders, lit = self._orders or {}, reach(now, [piece])
        if piece.id in orders and orders[piece.id][0] in (piece.space, *lit):
            space, target = orders[piece.id]
            return sent(now, piece, lit, space, f"to attack {now.board.title(target)}")
        if piece.space is not None and crews.is_engineer(now, piece):
            if engineers.has_job_here(now, piece):
                return None
            if advice := engineers.go_to_work(survey, now, piece):
                return advice
        if victims := [space for space in lit if space in now.held(survey.enemy) and survey.presses]:
            self._settled.discard(piece.id)
            return Advice(lit[victims[0]].action, f"Overrun {now.board.title(victims[0])}: it cannot fail")
        if piece.space is not None and survey.away(piece.space) > 3:
            lit = {**reach(now, [piece], "administrative"), **lit}
        open_ = [space for space in lit if space not in now.held(survey.enemy)]
        best = survey.best_hex(now, piece, unreserved(piece, open_, orders, self._settled))
        return best and sent(now, piece, lit, best.space, best.why)

    def _attack(self, survey: EuropaSurvey, now: Situation, prompt: Prompt) -> Advice | None:
        def worth(space: Space) -> float:
            force = first_choice(now, prompt.side, space)
            return promise(survey, now, reckon(now, prompt.side, force, space).sheet, force, space)

        lit = prompt.lit
        space = max((space for space in lit if space not in self._attacked), key=worth, default=None)
        if space is None or worth(space) <= WORTH_IT:
            return None
        self._attacked.add(space)
        reason = f"Attack {now.board.title(space)} at {lit[space].label}: it should cost the enemy more than you"
        return Advice(lit[space].action, reason)

    def _trim(self, survey: EuropaSurvey, now: Situation, prompt: Prompt, target: Space) -> Advice | None:
        """Leave out a unit that another attack is waiting for, if this one does as well without it."""
        offers = [offer for offer in usable(prompt.offers, Tick) if offer.checked]
        force = now.on_map(offer.piece for offer in offers)
        orders, sheet = self._orders or {}, prompt.worksheet
        for offer in offers:
            rest = [piece for piece in force if piece.id != offer.piece]
            elsewhere = offer.piece in orders and orders[offer.piece][1] != target
            if sheet and elsewhere and rest and reckon(now, prompt.side, rest, target).sheet.faces == sheet.faces:
                return taken(offer, "it is needed elsewhere")
        return None


def _gathered(survey: EuropaSurvey, now: Situation, pieces: list[Piece]) -> AttackOrders:
    reaches = {}
    for piece in pieces:
        if piece.space is not None and now.profile(piece).values.attack and not crews.task_of(piece):
            last_guard = piece.space in survey.kept and survey.away(piece.space) <= 4 and not survey.presses
            lit = {} if last_guard else reach(now, [piece])
            reaches[piece.id] = [where(piece), *(space for space in lit if survey.away(space) == 1)]
    return gather_attacks(reaches, sorted(now.held(survey.enemy)), partial(gather, survey, now), WORTH_IT)


def _retreat(survey: EuropaSurvey, now: Situation, prompt: Prompt) -> Advice | None:
    lit = prompt.lit
    if not lit:
        return None
    best = survey.best_hex(now, now.pieces[next(iter(lit.values())).action.summary.pieces[0]], lit)
    return best and retreat_to(now, lit, best.space)
