"""The switches on an attack's worksheet: who attacks, with which guns, supply and options."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from efsdesk.engine.actions import refuse
from efsdesk.engine.display import Line, Overlay, Zone
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Offer
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction
from efsdesk.engine.wording import in_a_row
from efsdesk.rules.efs import depots, terms
from efsdesk.rules.efs.combat import artillery
from efsdesk.rules.efs.combat.eligibility import cannot_attack, unmet_obligations
from efsdesk.rules.efs.combat.legality import pays_mandate
from efsdesk.rules.efs.combat.model import ATTACK, Attack, Combat, attacks, defender_hexes
from efsdesk.rules.efs.combat.odds import reckon
from efsdesk.rules.efs.combat.planning import NOBODY, chosen, combats
from efsdesk.rules.efs.combat.results import options_of
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.terms import foe
from efsdesk.rules.hexwar.standing_choices import ASK


def switches(now: Situation, attack: Attack) -> list[Offer]:
    combat = combats(now)[attack.number]
    return [
        *_attackers(now, attack),
        *gun_switches(now, attack, combat),
        *supply_switches(now, attack, combat),
        *option_switches(now, attack, combat),
    ]


def questions(now: Situation, attack: Attack) -> Iterator[Offer]:
    """The standing choices that can be set aside for this combat."""
    for side in (attack.side, foe(attack.side)):
        topics = {"order": "orders"}
        if now.boxed(terms.READY, side):
            topics["air"] = "air support"
        if side != attack.side and artillery.in_range(now, side, attack.hexes):
            topics["artillery"] = "artillery"
        for topic, label in topics.items():
            action = AskAbout(attack.number, side, topic)
            checked = attack.asks(now, side, topic)
            yield Offer(f"{side.capitalize()} {label}", action, group="For this combat, ask about", checked=checked)


def overlay(now: Situation) -> Overlay:
    """The declared attacks, as arrows."""
    hexes = defender_hexes(now)
    arrows = {
        Line((where(piece), space), "attack"): None
        for attack in attacks(now).values()
        for piece in attack.attackers
        for space in attack.hexes
    }
    return Overlay((Zone(frozenset(hexes), "target", "Under attack"),), tuple(arrows)) if hexes else Overlay()


def support_lines(now: Situation, attack: Attack) -> Overlay:
    combat = combats(now)[attack.number]
    guns = (gun for gun in (*combat.guns, *combat.defending_guns) if gun.space not in attack.hexes)
    return Overlay(lines=tuple(Line((where(gun), attack.hexes[0]), "support") for gun in guns))


def _attackers(now: Situation, attack: Attack) -> Iterator[Offer]:
    around = dict.fromkeys(near for space in attack.hexes for near in now.grid.neighbours(space))
    near = [piece for space in around for piece in now.troops(space, attack.side)]
    for piece in near + [piece for piece in attack.attackers if piece not in near]:
        if now.profile(piece).artillery or now.profile(piece).hq:
            continue
        joined, elsewhere = piece in attack.attackers, attacks(now).get(piece.notes.get(ATTACK, 0))
        refusal = None if joined else cannot_attack(now, piece, attack.hexes)
        if now.phase.kind == "combat" and elsewhere and len(elsewhere.attackers) == 1:
            refusal = refusal or refuse(f"{elsewhere.title(now)} would be left without attackers", "DEC-6")
        detail = f"Now attacks {elsewhere.title(now)}" if elsewhere and not joined else ""
        owed = in_a_row(map(now.board.label, unmet_obligations(now, piece)))
        if owed and now.phase.kind == "declaration":
            detail = f"Then {owed} must be attacked too (DEC-2)"
        elif owed and not elsewhere:
            text = f"{now.name(piece)} is in the ZOC of {owed}, on which no attack was declared"
            refusal = refusal or refuse(text, "DEC-2", "DEC-6")
        action = Assign(attack.number, piece.id)
        yield Offer(
            now.name(piece), action, refusal=refusal, detail=detail, group="Attackers", checked=joined, piece=piece.id
        )


def gun_switches(now: Situation, attack: Attack, combat: Combat) -> Iterator[Offer]:
    for gun in artillery.in_range(now, attack.side, attack.hexes):
        firing = gun in combat.guns
        refusal = None if firing else artillery.cannot_join(now, gun, combat.guns, combat)
        action = ChooseSupport(attack.number, gun.id, "guns")
        yield Offer(now.name(gun), action, refusal=refusal, group="Artillery", checked=firing, piece=gun.id)


def supply_switches(now: Situation, attack: Attack, combat: Combat) -> Iterator[Offer]:
    picked = chosen(now, attack, "depots") or combat.depots
    spaces = {where(piece) for piece in (*combat.attackers, *combat.guns)}
    for depot in depots.depots(now, attack.side):
        near = any(now.grid.distance(where(depot), space) <= now.charts.supply.loc for space in spaces)
        served = sum(depots.covers(now, [depot], space) for space in spaces) if near else 0
        if served or depot in picked:
            yield Offer(
                f"{now.name(depot)} in {now.board.label(where(depot))}",
                ChooseSupport(attack.number, depot.id, "depots"),
                detail="" if served == len(spaces) else "Reaches only some of the attackers (ASP-2)",
                group="Attack Supply",
                checked=depot in picked,
                piece=depot.id,
            )


def option_switches(now: Situation, attack: Attack, combat: Combat) -> Iterator[Offer]:
    for name, option in options_of(now).items():
        if option.payers(now, combat):
            refusal = reckon(now, replace(combat, options=combat.options | {name})).sheet.refusal
            on = name in combat.options
            action = SwitchOption(attack.number, name)
            yield Offer(option.label, action, refusal=refusal, detail=option.price, group="Options", checked=on)
    declined = bool(now.number(attack.track("unmandated")))
    if combat.mandated or (declined and now.number(terms.MANDATED) and pays_mandate(now, attack, combat)):
        detail = "Pays one Mandated Attack (MAN-1). An asterisk then costs one more step (RES-4)."
        yield Offer(
            "Mandated Attack",
            SwitchOption(attack.number, "unmandated"),
            detail=detail,
            group="Options",
            checked=not declined,
        )


class Assign(PhaseAction[Situation], frozen=True):
    """Add a unit to an attack, or take it out."""

    attack: int
    piece: str

    def perform(self, play: Play) -> None:
        piece = play.piece(self.piece)
        play.put(piece.noted({ATTACK: None if piece.notes.get(ATTACK) == self.attack else self.attack}))


class ChooseSupport(PhaseAction[Situation], frozen=True):
    """Add a gun or depot to the player's own list for an attack, or take it off."""

    attack: int
    piece: str
    among: Literal["guns", "depots"]

    def perform(self, play: Play) -> None:
        now, name = play.now, self.among
        attack, combat = attacks(now)[self.attack], combats(now)[self.attack]
        current = combat.guns if name == "guns" else chosen(now, attack, name) or combat.depots
        piece = now.pieces[self.piece]
        play.set(
            attack.track(name), _listed([p for p in current if p != piece] if piece in current else [*current, piece])
        )
        # A gun serves one attack, and a depot one for each of its ASPs: any others lose it.
        room = depots.points(piece) - 1 if name == "depots" else 0
        for other in attacks(now).values():
            theirs = chosen(now, other, name) or []
            if other is not attack and piece in theirs:
                room -= 1
                if room < 0:
                    play.set(other.track(name), _listed([p for p in theirs if p != piece]))


def _listed(pieces: Sequence[Piece]) -> str:
    return ",".join(piece.id for piece in pieces) or NOBODY


class SwitchOption(PhaseAction[Situation], frozen=True):
    """Flip a yes-or-no choice about an attack."""

    attack: int
    option: str

    def perform(self, play: Play) -> None:
        track = attacks(play.now)[self.attack].track(self.option)
        play.set(track, int(not play.now.number(track)))


class AskAbout(PhaseAction[Situation], frozen=True):
    attack: int
    side: str
    topic: str

    def perform(self, play: Play) -> None:
        attack, side, topic = attacks(play.now)[self.attack], self.side, self.topic
        play.set(attack.track(f"ask.{side}.{topic}"), "skip" if attack.asks(play.now, side, topic) else ASK)
