"""From declared attacks to combats: artillery, supply, orders and air, by choice or by standing choice."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from efsdesk.board import Space
from efsdesk.engine.actions import refuse
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.state import Piece
from efsdesk.engine.wording import counted
from efsdesk.engine.worksheet import Item, Worksheet
from efsdesk.rules.efs import depots, terms
from efsdesk.rules.efs.combat import artillery
from efsdesk.rules.efs.combat.eligibility import cannot_attack
from efsdesk.rules.efs.combat.legality import pays_mandate, unlawful
from efsdesk.rules.efs.combat.model import OPEN, SUPPORT, Attack, Combat, attacks, noted, order_given
from efsdesk.rules.efs.combat.odds import figures_of, reckon
from efsdesk.rules.efs.combat.prospects import with_outcomes
from efsdesk.rules.efs.combat.results import options_of
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.standing_choices import standing_choice
from efsdesk.rules.efs.terms import SIDES, foe

NOBODY = ","
"""A list of pieces that the player has emptied, as opposed to one that they have not touched."""


def chosen(now: Situation, attack: Attack, name: str) -> list[Piece] | None:
    """The guns or depots that the player picked for an attack, if they did."""
    listed = now.word(attack.track(name))
    return now.on_map(listed.split(",")) if listed else None


@cached
def combats(now: Situation) -> dict[int, Combat]:
    """Guns and ASPs go to the attacks in turn. In the Combat phase the open one has first pick."""

    first = now.number(OPEN) if now.phase.kind == "combat" else 0
    ordered = sorted(attacks(now).values(), key=lambda attack: attack.number != first)
    taken, promised = set[str](), Counter[str]()
    for attack in ordered:
        taken.update(ids_of(chosen(now, attack, "guns") or ()))
        promised.update(ids_of(chosen(now, attack, "depots") or ()))
    owed, found = now.number(terms.MANDATED), {}
    for attack in ordered:
        combat = found[attack.number] = _planned(now, attack, taken, promised, owed > 0)
        taken |= {gun.id for gun in (*combat.guns, *combat.defending_guns)}
        if chosen(now, attack, "depots") is None:
            promised.update(depot.id for depot in combat.depots)
        owed -= combat.mandated
    return found


def sheet_of(now: Situation, attack: Attack) -> Worksheet:
    return _annotated(now, attack, combats(now)[attack.number])


def preview(now: Situation, side: str, target: Space, force: Sequence[Piece]) -> Worksheet:
    """What a new attack would be, with the guns and ASPs that the declared ones leave."""
    planned, attack = combats(now).values(), Attack(0, side, (target,), tuple(force))
    taken = {gun.id for combat in planned for gun in (*combat.guns, *combat.defending_guns)}
    promised = Counter(depot.id for combat in planned for depot in combat.depots)
    owed = now.number(terms.MANDATED) > sum(combat.mandated for combat in planned)
    return _annotated(now, attack, _planned(now, attack, taken, promised, owed))


def _annotated(now: Situation, attack: Attack, combat: Combat) -> Worksheet:
    sheet, notes = reckon(now, combat).sheet, artillery.silent_guns(now, combat)
    for side in SIDES:
        if order := combat.orders.get(side):
            notes.append(Item(order_given(side, order), None, ("ORD-1",)))
        elif now.number(attack.track(f"sealed.{side}")):
            notes.append(Item(f"A sealed {side.capitalize()} order may change these results", None, ("ORD-1",)))
    if combat.depots:
        notes.append(Item(f"Spends {counted(len(combat.depots), 'ASP')}: {now.names(combat.depots)}", None, ("ASP-2",)))
    refusal = unlawful(now, combat) if now.phase.kind == "declaration" else None
    return with_outcomes(now, combat, replace(sheet, refusal=refusal, notes=(*sheet.notes, *notes)))


def what_if(now: Situation, pieces: Sequence[Piece], target: Space, options: Collection[str]) -> Worksheet:
    """An attack that has not been declared, against the defender's best artillery."""
    side = pieces[0].side
    if strangers := [piece for piece in pieces if piece.side != side]:
        return Worksheet("Attack", refuse(f"{now.name(strangers[0])} belongs to the other side", "DEC-3"))
    combat = Combat(
        side,
        (target,),
        tuple(piece for piece in pieces if not now.profile(piece).artillery),
        tuple(piece for piece in pieces if now.profile(piece).artillery),
        options=frozenset(options) & options_of(now).keys(),
    )
    if refusal := unlawful(now, combat):
        return Worksheet(f"Attack on {now.board.title(target)}", refusal)
    combat = replace(
        combat, supplied="unsupplied" not in options or not hexes_to_supply(now, (*combat.attackers, *combat.guns))
    )
    opposed = replace(combat, defending_guns=best_guns(now, combat, foe(side), ()))
    sheet = with_outcomes(now, opposed, reckon(now, opposed).sheet)
    return replace(sheet, notes=(*sheet.notes, *artillery.silent_guns(now, combat)))


def best_guns(now: Situation, combat: Combat, side: str, taken: Collection[str]) -> tuple[Piece, ...]:
    """The strongest legal set, less any gun that adds nothing."""
    attacking = side == combat.side

    def gain(gun: Piece) -> int:
        return now.values(gun).attack - (now.values(gun).defense if gun.space in combat.hexes else 0)

    def worth(guns: Sequence[Piece]) -> tuple[int, int]:
        trial = replace(combat, guns=tuple(guns)) if attacking else replace(combat, defending_guns=tuple(guns))
        found = figures_of(now, trial)
        return (found.attack, -found.drm) if attacking else (found.defense, 0)

    picked: list[Piece] = []
    for gun in sorted(artillery.in_range(now, side, combat.hexes), key=gain, reverse=True):
        fed = not attacking or not now.profile(gun).needs_supply or depots.covers(now, combat.depots, where(gun))
        if gun.id not in taken and fed and gain(gun) > 0 and not artillery.cannot_join(now, gun, picked, combat):
            picked.append(gun)
    # Untried defenders may prove strong enough to use every gun (ART-2).
    if attacking or not any(terms.UNTRIED in piece.marks for piece in combat.defenders(now)):
        for gun in picked[::-1]:
            fewer = [other for other in picked if other is not gun]
            picked = fewer if worth(fewer) >= worth(picked) else picked
    return tuple(picked)


def _planned(now: Situation, attack: Attack, taken: Collection[str], promised: Counter[str], owed: bool) -> Combat:
    side, defender = attack.side, foe(attack.side)
    combat = Combat(
        side,
        attack.hexes,
        tuple(piece for piece in attack.attackers if not cannot_attack(now, piece, attack.hexes)),
        air={s: now.number(attack.track(f"air.{s}")) for s in SIDES},
    )
    picked_guns = chosen(now, attack, "guns")
    combat = _supplied(now, attack, replace(combat, guns=artillery.usable(now, picked_guns or (), combat)), promised)
    if picked_guns is None and combat.supplied and standing_choice(now, side, "artillery") != "none":
        combat = replace(combat, guns=best_guns(now, combat, side, taken))

    if now.number(attack.track("guns-committed")):
        committed = [gun for gun in noted(now, defender, SUPPORT) if gun.notes[SUPPORT] == attack.number]
        combat = replace(combat, defending_guns=artillery.usable(now, committed, combat))
    elif standing_choice(now, defender, "artillery") != "none":
        spoken_for = {*taken, *(gun.id for gun in noted(now, defender, SUPPORT))}
        combat = replace(combat, defending_guns=best_guns(now, combat, defender, spoken_for))

    for name in options_of(now):
        trial = replace(combat, options=combat.options | {name})
        if now.number(attack.track(name)) and not reckon(now, trial).sheet.refusal:
            combat = trial
    mandated = owed and pays_mandate(now, attack, combat) and not now.number(attack.track("unmandated"))
    # Orders come last, so that a sealed one cannot sway which guns fire.
    secrets = now.state.secrets
    orders = {s: secrets[key].value for s in SIDES if (key := attack.track(f"order.{s}")) in secrets}
    return replace(combat, mandated=mandated, orders=orders)


def _supplied(now: Situation, attack: Attack, combat: Combat, promised: Counter[str]) -> Combat:
    """ASP-2."""
    wanting = hexes_to_supply(now, (*combat.attackers, *combat.guns))
    picked = chosen(now, attack, "depots")
    if not wanting:
        return combat
    if picked is None and standing_choice(now, attack.side, "supply") != "none":
        picked = depots.nearest_cover(now, attack.side, wanting, promised)
    if picked and all(depots.covers(now, picked, space) for space in wanting):
        return replace(combat, depots=tuple(picked))
    return replace(combat, supplied=False)


def hexes_to_supply(now: Situation, pieces: Sequence[Piece]) -> set[Space]:
    """Where those of these pieces stand that need Attack Supply."""
    return {where(piece) for piece in pieces if now.profile(piece).needs_supply}
