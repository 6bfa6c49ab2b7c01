"""The true chances of an attack, if each side takes the losses and retreats that the referee suggests."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from efsdesk.board import Space
from efsdesk.engine.actions import Action
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.planning.foresight import Trial, suggested
from efsdesk.engine.position import ids_of
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision
from efsdesk.engine.worksheet import Lazy, Worksheet
from efsdesk.rules.europa.combat.losses import Losses
from efsdesk.rules.europa.combat.odds import Reckoning, combat_table, reckon
from efsdesk.rules.europa.combat.results import SPARES_ATTACKERS, Debtors, inflict
from efsdesk.rules.europa.combat.retreat import Retreat
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.europa.terms import foe
from efsdesk.rules.hexwar.combat.prospects import Prospects, mean, played_out
from efsdesk.rules.hexwar.outlook.attacks import Valuation, in_place


def with_outcomes(
    now: Situation, attackers: Sequence[Piece], target: Space, reckoning: Reckoning, declined: Collection[str] = ()
) -> Worksheet:
    if reckoning.sheet.refusal:
        return reckoning.sheet
    return replace(
        reckoning.sheet, outcomes=Lazy(lambda: _prospects(now, attackers, target, reckoning, declined).outcomes)
    )


def value_attack(now: Situation, force: Sequence[Piece], target: Space) -> Valuation:
    """For the planning interface. Each side takes every modifier that it may."""
    reckoning, table = reckon(now, force[0].side, force, target), combat_table(now.scenario)
    sheet = reckoning.sheet
    if sheet.refusal:
        return Valuation(legal=False)
    attack, defense = sheet.attack, sheet.defense
    column = table.column(attack, defense)
    following = table.following(column)
    price = None if following is None else table.price(following, attack, defense)

    def foresee() -> Prospects:
        return _prospects(in_place(now, force), force, target, reckoning, ())

    return Valuation(
        True, attack, defense, column, int(sheet.drm), price, faces=sheet.faces, foresee=foresee, table=table
    )


def _prospects(
    now: Situation, attackers: Sequence[Piece], target: Space, reckoning: Reckoning, declined: Collection[str]
) -> Prospects:
    side, debtors = attackers[0].side, Debtors.of(reckoning, declined)

    def after(result: str) -> Prospects:
        if result in SPARES_ATTACKERS:
            return _played(now, side, (), target, result, Debtors(antitank=debtors.antitank))
        return _played(now, side, ids_of(attackers), target, result, debtors)

    return mean((count, after(result)) for result, count in Counter(reckoning.sheet.faces).items())


@cached
def _played(now: Situation, side: str, ids: tuple[str, ...], target: Space, result: str, debtors: Debtors) -> Prospects:
    begin = partial(inflict, side=side, ours=ids, target=target, result=result, debtors=debtors)
    return played_out(Trial.of(now), begin, _assumed, now.on_map(ids), now.troops(target, foe(side)), [target])


def _assumed(decision: Decision[Situation], now: Situation) -> Action | None:
    return suggested(decision, now) if isinstance(decision, Losses | Retreat) else None
