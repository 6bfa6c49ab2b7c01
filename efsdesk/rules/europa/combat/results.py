"""The roll, and what each result asks of each side (EU-CBT-4 to EU-CBT-7)."""

from collections.abc import Collection, Sequence
from typing import Any

from efsdesk.board import Space
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import figure
from efsdesk.rules.europa import terms
from efsdesk.rules.europa.combat import strength
from efsdesk.rules.europa.combat.advance import Advance
from efsdesk.rules.europa.combat.losses import Losses
from efsdesk.rules.europa.combat.odds import AECA, ATEC, ENGINEERS, MEANINGS, Reckoning
from efsdesk.rules.europa.combat.retreat import Retreat
from efsdesk.rules.europa.engineers import crews
from efsdesk.rules.europa.situation import Play


def resolve(
    play: Play, attackers: Sequence[Piece], target: Space, reckoning: Reckoning, declined: Collection[str]
) -> None:
    now, sheet, side = play.now, reckoning.sheet, attackers[0].side
    enemy = terms.foe(side)
    ours, theirs = tuple(p.id for p in attackers), tuple(p.id for p in now.troops(target, enemy))
    text = f"{sheet.title} by {now.names(attackers)}: {figure(sheet.attack)} to {figure(sheet.defense)}, {sheet.odds}"
    play.log(text, *sheet.rules, space=target)
    roll = play.roll(6, "combat", target) if sheet.odds in sheet.columns else 0
    result = sheet.faces[roll - 1]
    rule = "EU-CBT-5" if result[0] == "A" else "EU-CBT-6" if result[0] == "D" else "EU-CBT-7"
    rolled = f"Roll {roll}{f' {int(sheet.drm):+}' if sheet.drm else ''}" if roll else "No roll"
    play.log(f"{rolled}: {result}. {MEANINGS[result]}", rule, space=target, kind="roll" if roll else "note")
    play.mark(ours, terms.FOUGHT)
    play.paint(terms.ATTACKED, {target: 1})
    for id in ours:
        crews.down_tools(play, id)

    used = {name: units for name, (_, units) in reckoning.optional.items() if name not in declined}

    def attacker_loses(halves: int | None, retreats: bool) -> Losses:
        owed = {"engineers": used.get(ENGINEERS, ()), "armor": used.get(AECA, ())}
        return Losses(side=side, pieces=ours, attacking=True, halves=halves, retreats=retreats, rule=rule, **owed)

    def defender_loses(halves: int | None) -> Losses:
        return Losses(side=enemy, pieces=theirs, halves=halves, retreats=True, rule=rule, armor=used.get(ATEC, ()))

    attack = sum(now.profile(piece).values.attack for piece in attackers)
    defense = sum(now.profile(piece).values.defense for piece in strength.active_defenders(now, target, enemy))
    in_hex = sum(now.profile(piece).values.defense for piece in now.troops(target, enemy))
    share = 2 if result == "EX" else 1
    exchange = (
        [defender_loses(None), attacker_loses(defense * share, False)]
        if defense <= attack
        else [attacker_loses(None, True), defender_loses(attack * share)]
    )
    steps: dict[str, list[Any]] = {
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
    play.then(*steps[result], Advance(side=side, target=target, pieces=ours))
