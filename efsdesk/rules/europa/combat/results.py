"""The roll, and what each result asks of each side (EU-CBT-4 to EU-CBT-7)."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.position import ids_of
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Step
from efsdesk.engine.worksheet import figure
from efsdesk.rules.europa import terms
from efsdesk.rules.europa.combat import strength
from efsdesk.rules.europa.combat.advance import Advance
from efsdesk.rules.europa.combat.losses import Losses
from efsdesk.rules.europa.combat.odds import AECA, ATEC, ENGINEERS, MEANINGS, Reckoning
from efsdesk.rules.europa.combat.retreat import Retreat
from efsdesk.rules.europa.engineers import crews
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.hexwar.combat.desk import record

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
    now, sheet, side = play.now, reckoning.sheet, attackers[0].side
    ours = ids_of(attackers)
    text = f"{sheet.title} by {now.names(attackers)}: {figure(sheet.attack)} to {figure(sheet.defense)}, {sheet.odds}"
    play.log(text, *sheet.rules, space=target)
    roll = play.roll(6, "combat", target) if sheet.odds in sheet.columns else 0
    result = sheet.faces[roll - 1]
    rolled = f"Roll {roll}" if roll else "No roll"
    if roll and sheet.drm:
        rolled += f" {int(sheet.drm):+}"
    play.log(f"{rolled}: {result}. {MEANINGS[result]}", _clause(result), space=target, kind="roll" if roll else "note")
    record(play, target, sheet.odds, f"{result}: {MEANINGS[result]}")
    play.mark(ours, terms.FOUGHT)
    play.paint(terms.ATTACKED, {target: 1})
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
    exchange = (
        [defender_loses(None), attacker_loses(defense * share, False)]
        if defense <= attack
        else [attacker_loses(None, True), defender_loses(attack * share)]
    )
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
