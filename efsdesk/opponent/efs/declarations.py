"""Which attacks to declare, and how to share out the units that touch more than one defender."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.prompts import Prompt
from efsdesk.engine.state import Piece
from efsdesk.opponent.advice import Advice, taken, usable
from efsdesk.opponent.efs.attacks import AMPLE, WORTH_IT, equipped, promise
from efsdesk.opponent.efs.survey import EfsSurvey, defense_of
from efsdesk.opponent.hex import weights
from efsdesk.rules.efs import depots, terms
from efsdesk.rules.efs.combat.eligibility import could_attack, obligations
from efsdesk.rules.efs.combat.legality import could_pay_mandate, unlawful
from efsdesk.rules.efs.combat.model import ATTACK, OPEN, Combat
from efsdesk.rules.efs.combat.switches import Assign
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.hexwar.victory import aims

_HOPELESS, _WORTH_A_MANDATE = -50.0, 8.0
"""In steps, as `promise` counts."""
_PASSES = 3
_Plan = dict[Space, list[Piece]]


class PlannedSurvey(EfsSurvey):
    """It prizes the hexes that the plan gathered against as the plan did."""

    def __init__(self, now: Situation, side: str, prizes: Mapping[Space, float]) -> None:
        super().__init__(now, side)
        self._prizes = prizes

    def prize(self, space: Space) -> float:
        return max(super().prize(space), self._prizes.get(space, 0))

    def credit(self, combat: Combat) -> float:
        owed = self.now.number(terms.MANDATED)
        return _WORTH_A_MANDATE if owed and could_pay_mandate(self.now, combat) else 0


class Declarations:
    """Works through the plan a hex at a time, so that whatever happens it comes to an end."""

    def __init__(self, survey: EfsSurvey, planned: _Plan) -> None:
        self.plan = {space: ids_of(force) for space, force in planned.items()}
        # Attacks declared first get the ASPs first.
        self.waiting = sorted(self.plan, key=lambda space: -survey.prize(space))

    def next(self, now: Situation, prompt: Prompt) -> Advice | None:
        while self.waiting and prompt.targets:
            space = self.waiting[0]
            force, number = self.plan[space], now.layer(ATTACK).get(space)
            if number != now.number(OPEN) and space in prompt.lit:
                reason = f"Attack {now.board.title(space)}: it should cost the enemy more than you"
                return Advice(prompt.lit[space].action, reason)
            if number:
                for offer in usable(prompt.offers, Assign):
                    if offer.checked != (offer.piece in force):
                        return taken(offer, "it is needed elsewhere" if offer.checked else "it joins this attack")
            self.waiting.pop(0)
        return None


def worth_declaring(survey: EfsSurvey, targets: Sequence[Space]) -> _Plan:
    """Start from attacking everything, and drop whichever attack the whole is best without (DEC-2)."""
    now = survey.now
    able = {space: could_attack(now, survey.side, [space]) for space in targets}

    def value(space: Space, force: Sequence[Piece]) -> float:
        found = _promised(survey, space, ids_of(force))
        return found.gain - WORTH_IT if found else _HOPELESS

    def total(plan: _Plan) -> float:
        return sum(value(space, force) for space, force in plan.items())

    plan = best = _shared_out(survey, now, able)
    while plan:
        worst = sorted(plan, key=lambda space: value(space, plan[space]))[:3]
        trials = [_shared_out(survey, now, {s: able[s] for s in plan if s != dropped}) for dropped in worst]
        plan = max(trials, key=total)
        best = max(best, plan, key=total)
        if plan is not best and min((value(s, force) for s, force in best.items()), default=1) > 0:
            break

    def supplied_part(space: Space, force: list[Piece]) -> list[Piece]:
        """One unit beyond every ASP's reach leaves the whole attack unsupplied (ASP-2)."""
        stock = depots.depots(now, survey.side)
        fed = [p for p in force if not now.profile(p).needs_supply or depots.covers(now, stock, where(p))]
        return max(force, fed, key=lambda units: value(space, units))

    return {space: supplied_part(space, force) for space, force in best.items()}


def worth_their_supply(survey: EfsSurvey, targets: Sequence[Space], attack_supply: bool) -> _Plan:
    """Leave out each attack that would find no ASP left, unless it is worth making without one."""
    planned, tried = _rebalanced(survey, worth_declaring(survey, targets)), set[Space]()
    gains = _net_gains(survey, planned, attack_supply)
    while poor := [space for space in reversed(gains) if gains[space] < 0 and space not in tried]:
        # Dropping an attack frees its units and its ASP, but may forbid another (DEC-2).
        dropped = poor[: 1 + len(poor) // 3]
        tried.update(dropped)
        fewer = _rebalanced(survey, worth_declaring(survey, [space for space in planned if space not in dropped]))
        others = _net_gains(survey, fewer, attack_supply)
        if sum(others.values()) > sum(gains.values()):
            planned, gains = fewer, others
    return {space: force for space, force in planned.items() if force}


class _Promise(NamedTuple):
    gain: float
    supplied: bool


@cached
def _promised(survey: EfsSurvey, target: Space, ids: tuple[str, ...]) -> _Promise | None:
    """None if they may not attack."""
    now, force = survey.now, survey.now.on_map(ids)
    if not force or unlawful(now, Combat(survey.side, (target,), tuple(force))):
        return None
    combat = equipped(now, survey.side, target, force)
    return _Promise(promise(survey, now, combat), combat.supplied)


def _shared_out(survey: EfsSurvey, now: Situation, able: Mapping[Space, Sequence[Piece]]) -> _Plan:
    """Each unit that is free to attack goes where the odds most want it."""
    plan: _Plan = {space: [] for space in able}
    units = {p.id: p for force in able.values() for p in force if set(obligations(now, [p])) <= able.keys()}
    choices = {id: [space for space, force in able.items() if piece in force] for id, piece in units.items()}

    def want(space: Space) -> float:
        if not plan[space]:
            return 99
        defense = sum(defense_of(now, piece) for piece in now.troops(space, survey.enemy))
        odds = sum(now.values(piece).attack for piece in plan[space]) / max(1, defense)
        return (1 + survey.prize(space)) * (1 if odds < AMPLE else 0.1)

    for id in sorted(units, key=lambda id: (len(choices[id]), now.values(units[id]).attack)):
        plan[max(choices[id], key=want)].append(units[id])
    return plan


def _rebalanced(survey: EfsSurvey, planned: _Plan) -> _Plan:
    """Strength that buys no column in one attack goes where it buys one."""
    now, plan = survey.now, {space: frozenset(ids_of(force)) for space, force in planned.items()}
    able = {space: set(ids_of(could_attack(now, survey.side, [space]))) for space in plan}

    def value(space: Space, ids: frozenset[str]) -> float:
        found = _promised(survey, space, tuple(sorted(ids)))
        return found.gain + int(found.supplied) if found else _HOPELESS

    for _ in range(_PASSES):
        before = dict(plan)
        for giver, taker in permutations(plan, 2):
            if shared := plan[giver] & able[taker]:
                gains = {
                    ids: value(giver, plan[giver] - ids) + value(taker, plan[taker] | ids)
                    for ids in _transfers(now, shared)
                }
                ids = max(gains, key=gains.__getitem__)
                plan[giver], plan[taker] = plan[giver] - ids, plan[taker] | ids
        if plan == before:
            break
    return {space: list(now.on_map(sorted(ids))) for space, ids in plan.items()}


def _transfers(now: Situation, shared: frozenset[str]) -> Iterator[frozenset[str]]:
    """None, then each unit by itself, and the weakest two, three and so on."""
    ids = sorted(shared, key=lambda id: (now.values(now.pieces[id]).attack, id))
    yield frozenset()
    for count, id in enumerate(ids, 1):
        yield frozenset([id])
        yield frozenset(ids[:count])


def _net_gains(survey: EfsSurvey, planned: _Plan, attack_supply: bool) -> dict[Space, float]:
    """What each attack promises beyond its price, the most prized first: those declared first get the ASPs first."""
    now, promised, gains = survey.now, Counter[str](), {}
    an_asp = WORTH_IT if now.state.turn >= now.setup.turns else weights.SUPPLIED_ATTACK
    last_throw = now.state.turn >= now.setup.turns and aims.losing(now, survey.side)
    unsupplied = weights.UNSUPPLIED_ATTACK if attack_supply else WORTH_IT
    for space in sorted(planned, key=lambda space: -survey.prize(space)):
        if not planned[space]:
            gains[space] = _HOPELESS
            continue
        combat = equipped(now, survey.side, space, planned[space], promised)
        promised.update(depot.id for depot in combat.depots)
        price = an_asp if combat.supplied or (last_throw and space in survey.wanted) else unsupplied
        gains[space] = promise(survey, now, combat) - price
    return gains
