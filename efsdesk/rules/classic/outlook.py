"""A classic game for the planning interface."""

from collections.abc import Collection, Sequence

from efsdesk.board import Space
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.rules.classic import movement, odds, supply
from efsdesk.rules.classic.attacks import prospects
from efsdesk.rules.classic.charts import combat_table, good_roll
from efsdesk.rules.classic.situation import Situation
from efsdesk.rules.hexwar.outlook import Referee, Role, UnitFacts
from efsdesk.rules.hexwar.outlook.attacks import AttackRules, Valuation, in_place


def _unit(now: Situation, piece: Piece) -> UnitFacts:
    profile, values = now.profile(piece), now.values(piece)
    return UnitFacts(
        id=piece.id,
        hex=where(piece),
        attack=values.attack,
        defense=values.defense,
        steps=now.steps_left(piece),
        ma=values.move,
        stacking=int(profile.stacks),
        formation=now.unit(piece).formation,
        mobile=profile.mobile,
        role=Role.SUPPORT if now.unit(piece).range > 1 or not values.attack else Role.COMBAT,
        exerts_zoc=profile.exerts_zoc and now.options.zoc != "none",
    )


def _value(now: Situation, force: Sequence[Piece], target: Space) -> Valuation:
    sheet, column, price = odds.reckon(now, force[0].side, force, target)
    return Valuation(
        sheet.refusal is None,
        sheet.attack,
        sheet.defense,
        column,
        int(sheet.drm),
        price,
        faces=sheet.faces,
        foresee=lambda: prospects(in_place(now, force), force, target, sheet.faces),
        table=combat_table(now.scenario),
    )


class _AttackRules(AttackRules[Situation]):
    def good_modifier(self, now: Situation) -> int:
        return good_roll(now.scenario)

    def range(self, now: Situation, piece: Piece) -> int:
        return now.unit(piece).range if now.unit(piece).range > 1 else 0

    def guns(self, now: Situation, side: str, target: Space) -> Sequence[Piece]:
        return [gun for gun in odds.guns(now, side) if self.can_fire(now, gun, target)]

    def can_fire(self, now: Situation, gun: Piece, target: Space) -> bool:
        return odds.cannot_attack(now, gun, target) is None

    def obliged(self, now: Situation, side: str, launch: Space) -> Collection[Space]:
        if not now.options.mandatory_combat:
            return ()
        return now.held(now.foe(side)).intersection(now.grid.neighbours(launch))


REFEREE = Referee[Situation](
    unit=_unit,
    movers=movement.movers,
    next_movers=movement.next_movers,
    fits=Situation.fits,
    zoc_from=Situation.zoc_from,
    sources=Situation.listed_sources,
    supply=supply.traced,
    needs_supply=lambda now, piece: supply.needed_by(now, piece.side),
    attack=_value,
    attack_rules=_AttackRules(),
)
