"""The combat desk, from the declarations to the last combat."""

from collections.abc import Iterator

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Action
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.prompts import Offer
from efsdesk.engine.show.combat_desk import Cell, Desk, Duty, Row
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import pending_prompt
from efsdesk.engine.wording import counted
from efsdesk.rules.efs.air import plans
from efsdesk.rules.efs.air.aircraft import CAS, aircraft, rating
from efsdesk.rules.efs.combat import switches
from efsdesk.rules.efs.combat.declaration import CallOff, Declare, OpenAttack
from efsdesk.rules.efs.combat.eligibility import unmet_obligations
from efsdesk.rules.efs.combat.model import ATTACK, OPEN, Attack, Combat, attacks
from efsdesk.rules.efs.combat.planning import combats, sheet_of
from efsdesk.rules.efs.combat.reaction import order_plans
from efsdesk.rules.efs.combat.resolution import roll_offer
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.standing_choices import AIR
from efsdesk.rules.efs.terms import READY, foe
from efsdesk.rules.hexwar.combat.desk import desk_of, main_offer
from efsdesk.rules.hexwar.words import few_named

_UNKNOWN = Cell("?", detail="Secret until the combat")


def desk(now: Situation, viewer: str | None) -> Desk | None:
    if now.phase.kind not in ("declaration", "reaction", "combat"):
        return None
    side = now.phase.part
    acting = viewer == side and now.acting(side, "declaration", "combat")
    rows = [_row(now, attack, viewer, acting) for attack in attacks(now).values()]
    duties = _duties(now) if acting and now.phase.kind == "declaration" else ()
    return desk_of(now, side, viewer, rows, main_offer(now) if acting and rows else None, duties)


def plan_offers(now: Situation) -> list[Offer]:
    """What only the desk offers: aircraft and orders for the declared attacks."""
    declared = attacks(now).values() if now.phase.kind == "declaration" else ()
    return [offer for attack in declared for offer in (*plans.offers(now, attack), *order_plans(now, attack))]


def _row(now: Situation, attack: Attack, viewer: str | None, acting: bool) -> Row:
    combat, sheet, own = combats(now)[attack.number], sheet_of(now, attack), viewer == attack.side
    declaring = now.phase.kind == "declaration"
    cells = {
        "Supply": _supply(now, attack, combat),
        "Artillery": _artillery(now, attack, combat),
        "Air": _air(now, attack, combat, own),
        "Order": _order(now, attack, combat, own),
    }
    if options := tuple(switches.option_switches(now, attack, combat)):
        taken = ", ".join(offer.label for offer in options if offer.checked)
        cells["Options"] = Cell(taken or "Unused", detail=", ".join(offer.label for offer in options), offers=options)
    if not acting:
        cells = {heading: cell._replace(offers=()) for heading, cell in cells.items()}
    names = tuple(map(now.name, attack.attackers))
    row = Row(attack.hexes[0], attack.title(now), names, sheet, cells, pieces=ids_of(attack.attackers))
    if not acting:
        return row
    current = attack.number == now.number(OPEN)
    button = (
        Offer("Call off", CallOff(attack.number)) if declaring else replace(roll_offer(attack, sheet), label="Roll")
    )
    return replace(row, current=current, open=None if current else OpenAttack(attack.hexes[0]), button=button)


def _supply(now: Situation, attack: Attack, combat: Combat) -> Cell:
    offers = tuple(switches.supply_switches(now, attack, combat))
    if not combat.supplied:
        return Cell("None", "bad", "This attack has no Attack Supply (ASP-4)", offers)
    if not combat.depots:
        return Cell("Not needed")
    depots = ", ".join(f"{now.name(depot)} in {now.board.label(where(depot))}" for depot in combat.depots)
    return Cell(counted(len(combat.depots), "ASP"), "good", depots, offers)


def _artillery(now: Situation, attack: Attack, combat: Combat) -> Cell:
    offers = tuple(switches.gun_switches(now, attack, combat))
    told = [now.names(combat.firing) if combat.firing else "No gun supports it"]
    text = str(len(combat.firing)) if combat.firing or offers or combat.defending_guns else "–"
    if offers:
        text += f" of {len(offers)}"
    if combat.defending_guns:
        told.append(f"Against it: {now.names(combat.defending_guns)}")
        text += f", def. {len(combat.defending_guns)}"
    return Cell(text, "plain", "\n".join(told), offers)


def _air(now: Situation, attack: Attack, combat: Combat, own: bool) -> Cell:
    side = attack.side
    if now.phase.kind == "combat":
        ours, theirs = combat.air[side], combat.air[foe(side)]
        parts = [f"-{ours}" if ours else "", f"def. +{theirs}" if theirs else ""]
        return Cell(", ".join(filter(None, parts)) or "–", detail="The air support that got through (AIR-17)")
    if not own:
        return _UNKNOWN
    if not aircraft(now, READY, side):
        return Cell("–", detail="No air unit is Ready (AIR-1)")
    offers = (*plans.offers(now, attack), _later(now, attack, "air"), *AIR.offers(now, side))
    if flying := plans.planned(now)[attack.number]:
        points = sum(rating(now, piece, CAS) for piece in flying)
        detail = f"{now.names(flying)}\nThe die is changed only by those that get through (AIR-17)"
        return Cell(f"{counted(len(flying), 'unit')}, CAS {points}", "good", detail, offers)
    return Cell("Ask" if attack.asks(now, side, "air") else "None", offers=offers)


def _order(now: Situation, attack: Attack, combat: Combat, own: bool) -> Cell:
    side, declaring = attack.side, now.phase.kind == "declaration"
    text = combat.orders.get(side, "").replace("-", " ").title()
    if not text and not own:
        return Cell("Sealed") if now.number(attack.track(f"sealed.{side}")) else Cell("–")
    if not text:
        text = "Ask" if now.phase.kind != "combat" and attack.asks(now, side, "order") else "None"
    if now.number(attack.track(f"sealed.{foe(side)}")):
        return Cell(f"{text}, def. ?", "warning", "The defender has sealed an order (ORD-1)")
    return Cell(text, offers=(*order_plans(now, attack), _later(now, attack, "order")) if declaring else ())


def _later(now: Situation, attack: Attack, topic: str) -> Offer:
    action = switches.AskAbout(attack.number, attack.side, topic)
    return Offer("Ask me after the enemy reacts", action, checked=attack.asks(now, attack.side, topic))


def _duties(now: Situation) -> Iterator[Duty]:
    """DEC-2: each hex that must be attacked too, with the ways to settle it."""
    bound: dict[Space, list[Piece]] = {}
    for attack in attacks(now).values():
        for piece in attack.attackers:
            for space in unmet_obligations(now, piece):
                bound.setdefault(space, []).append(piece)
    for space, pieces in sorted(bound.items()):
        names = few_named([now.name(piece) for piece in pieces])
        text = f"{now.board.title(space)} must be attacked too: its ZOC covers {names} (DEC-2)"
        leaving: list[Action] = []
        opened = now.number(OPEN)
        for piece in pieces:
            attack = attacks(now)[piece.notes[ATTACK]]
            if attack.number != opened:
                leaving.append(OpenAttack(attack.hexes[0]))
                opened = attack.number
            leaving.append(switches.Assign(attack.number, piece.id))
        emptied = [a for a in attacks(now).values() if a.attackers and all(piece in pieces for piece in a.attackers)]
        for attack in emptied:
            leaving += [OpenAttack(attack.hexes[0]), CallOff(attack.number)]
        remedies = [("Leave them out" if pieces[1:] else "Leave it out", tuple(leaving))]
        targets = pending_prompt(now).targets
        if targets and space in targets.lit:
            remedies.insert(0, ("Attack it", (Declare(space),)))
        yield Duty(space, text, tuple(remedies))
