"""The roll, what each result asks of each side, and the advance (EU-CBT-4 to EU-CBT-7, EU-RET-4)."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Step
from efsdesk.rules.europa import control, stacking, terms
from efsdesk.rules.europa.combat import strength
from efsdesk.rules.europa.combat.losses import Losses
from efsdesk.rules.europa.combat.odds import AECA, ATEC, ENGINEERS, Reckoning
from efsdesk.rules.europa.combat.retreat import Retreat
from efsdesk.rules.europa.engineers import crews
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.hexwar.combat.attacks import AdvanceIntoTarget, commit, report

SPARES_ATTACKERS = ("AS", "DR", "DH", "DE")
"""The results that ask nothing of the attackers."""


class Debtors(NamedTuple):
    """EU-LOS-3: the units that gave each modifier that was taken, and so owe required losses."""

    engineers: tuple[str, ...] = ()
    armor: tuple[str, ...] = ()
    antitank: tuple[str, ...] = ()

    @classmethod
    def of(cls, reckoning: Reckoning, declined: Collection[str]) -> "Debtors":
        used = {name: units for name, (_, units) in reckoning.optional.items() if name not in declined}
        return cls(*(used.get(name, ()) for name in (ENGINEERS, AECA, ATEC)))


def resolve(
    play: Play, attackers: Sequence[Piece], target: Space, reckoning: Reckoning, declined: Collection[str]
) -> None:
    sheet, side, ours = reckoning.sheet, attackers[0].side, ids_of(attackers)
    commit(play, attackers, target, sheet)
    roll = play.roll(6, "combat", target) if sheet.odds in sheet.columns else None
    result = sheet.faces[(roll or 1) - 1]
    report(play, target, sheet, roll, result, _clause(result))
    for id in ours:
        crews.down_tools(play, id)
    play.then(Advance(side=side, target=target, pieces=ours))
    inflict(play, side, ours, target, result, Debtors.of(reckoning, declined))


def _clause(result: str) -> str:
    return {"A": "EU-CBT-5", "D": "EU-CBT-6"}.get(result[0], "EU-CBT-7")


def inflict(play: Play, side: str, ours: tuple[str, ...], target: Space, result: str, debtors: Debtors) -> None:
    now, enemy, rule = play.now, terms.foe(side), _clause(result)
    attackers, theirs = now.on_map(ours), ids_of(now.troops(target, enemy))

    def attacker_loses(halves: int | None, retreats: bool) -> Losses:
        owed = {"engineers": debtors.engineers, "armor": debtors.armor}
        return Losses(side=side, pieces=ours, attacking=True, halves=halves, retreats=retreats, rule=rule, **owed)

    def defender_loses(halves: int | None) -> Losses:
        return Losses(side=enemy, pieces=theirs, halves=halves, retreats=True, rule=rule, armor=debtors.antitank)

    attack = sum(now.profile(piece).values.attack for piece in attackers)
    defense = sum(now.profile(piece).values.defense for piece in strength.active_defenders(now, target, enemy))
    in_hex = sum(now.profile(piece).values.defense for piece in now.troops(target, enemy))
    share = 2 if result == "EX" else 1
    if defense <= attack:
        exchange = [defender_loses(None), attacker_loses(defense * share, False)]
    else:
        exchange = [attacker_loses(None, True), defender_loses(attack * share)]
    steps: dict[str, Sequence[Step[Situation]]] = {
        "AE": [attacker_loses(None, True)],
        "AH": [attacker_loses(attack, True)],
        "AR": [Retreat(side=side, pieces=ours)],
        "AS": [],
        "EX": exchange,
        "HX": exchange,
        "DR": [Retreat(side=enemy, pieces=theirs)],
        "DH": [defender_loses(in_hex)],
        "DE": [defender_loses(None)],
    }
    play.then(*steps[result])


class Advance(AdvanceIntoTarget[Situation], frozen=True, kw_only=True, tag="advance"):
    rule = "EU-RET-4"

    def can_enter(self, now: Situation, piece: Piece) -> bool:
        return not now.prohibited(piece, where(piece), self.target)

    def barred(self, now: Situation, group: Sequence[Piece], space: Space) -> Refusal | None:
        if not stacking.fits(now, space, [*now.troops(space, self.side), *group]):
            return refuse(f"The hex holds {stacking.described(now, space)}", "EU-STK-2", "EU-STK-1")
        return None

    def enter(self, draft: Play, piece: Piece) -> None:
        control.enter(draft, piece.id, [self.target])
