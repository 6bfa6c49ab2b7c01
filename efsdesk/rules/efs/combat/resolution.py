"""The Combat phase: each declared attack in the attacker's order (CBT-1, CBT-2)."""

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.position import ids_of
from efsdesk.engine.prompts import Offer, Prompt, Sites, Target, Tip
from efsdesk.engine.steps import PhaseAction, Step
from efsdesk.engine.wording import counted
from efsdesk.engine.worksheet import Worksheet, figure
from efsdesk.rules.efs import depots, terms
from efsdesk.rules.efs.air.aircraft import CAS
from efsdesk.rules.efs.air.missions import missions
from efsdesk.rules.efs.air.plans import send_planned
from efsdesk.rules.efs.announcements import Fought, announce
from efsdesk.rules.efs.combat import switches
from efsdesk.rules.efs.combat.advance import Advance
from efsdesk.rules.efs.combat.clash import engage, inflict
from efsdesk.rules.efs.combat.declaration import OpenAttack, strike_off
from efsdesk.rules.efs.combat.model import ATTACKED, OPEN, Attack, attacks, attacks_by_hex, defender_hexes, order_given
from efsdesk.rules.efs.combat.odds import Reckoning
from efsdesk.rules.efs.combat.planning import combats, sheet_of
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.terms import ADDITIONAL_RETREAT, BATTLE
from efsdesk.rules.efs.turn.stage import StageRules
from efsdesk.rules.hexwar.combat.desk import record
from efsdesk.rules.hexwar.words import rolled

_BEGUN = BATTLE + "begun"


class CombatPhase(StageRules):
    def begin(self, play: Play) -> None:
        if attacks(play.now):
            send_planned(play)
            play.then(*missions(self.side, CAS), NextCombat())

    def idle(self, now: Situation) -> bool:
        return not attacks(now)

    def finished(self, now: Situation) -> bool:
        return not attacks(now) and bool(now.number(_BEGUN))

    def prompt(self, now: Situation) -> Prompt:
        attack = attacks(now).get(now.number(OPEN))
        if attack is None:
            return Prompt(self.side, now.phase.title, "No attack was declared.")
        others = len(attacks(now)) - 1
        more = f" {counted(others, 'more combat')} to come: click a lit hex to fight there first."
        sheet = sheet_of(now, attack)
        return Prompt(
            self.side,
            f"Combat at {attack.title(now)}",
            f"Roll the die, or type your own roll.{more if others else ''}",
            offers=(roll_offer(attack, sheet), *switches.switches(now, attack)),
            targets=_other_combats(now, attack) if others else None,
            worksheet=sheet,
            focus=attack.hexes[0],
            overlay=switches.support_lines(now, attack),
        )

    def blocked(self, now: Situation) -> Refusal | None:
        return refuse("Every marked hex must be attacked", "DEC-1") if attacks(now) else None

    def end(self, play: Play) -> None:
        play.forget(BATTLE)


def roll_offer(attack: Attack, sheet: Worksheet) -> Offer:
    doomed = sheet.odds not in sheet.columns and not sheet.provisional and bool(attack.attackers)
    warning = f"Odds {sheet.odds} eliminate the attackers (CBT-3)." if doomed else ""
    return Offer("Roll the die", Fight(attack.number), warning=warning, role="main", die=10)


def _other_combats(now: Situation, attack: Attack) -> Sites:
    def judge(space: Space) -> Target | Refusal:
        if space not in attacks_by_hex(now) or space in attack.hexes:
            return refuse("No other attack was declared there", "DEC-1")
        return Target(OpenAttack(space), style="attack")

    def tip(space: Space) -> Tip:
        return Tip("Take this combat first", worksheet=sheet_of(now, attacks_by_hex(now)[space]))

    return Sites("Click another combat to take it first", defender_hexes(now), judge, tip)


class NextCombat(Step[Situation], frozen=True, kw_only=True, tag="next-combat"):
    """Close the combat just fought, if any, and open the next worksheet."""

    hexes: tuple[Space, ...] = ()
    attackers: tuple[str, ...] = ()

    def run(self, draft: Play) -> None:
        draft.set(_BEGUN, 1)
        draft.set(OPEN, next(iter(attacks(draft.now)), None))
        if self.hexes:
            announce(draft, Fought(self.hexes, self.attackers))


class Fight(PhaseAction[Situation], frozen=True, tag="roll"):
    attack: int

    def perform(self, play: Play) -> None:
        now = play.now
        attack, combat = attacks(now)[self.attack], combats(now)[self.attack]
        side, space, ids = attack.side, attack.hexes[0], ids_of(combat.attackers)
        for owner in combat.orders:
            play.uncover(attack.track(f"order.{owner}"))
        strike_off(play, attack, [terms.FOUGHT])
        play.then(NextCombat(hexes=attack.hexes, attackers=ids))
        if not ids:
            play.log(f"The attack on {attack.title(now)} lapses: no unit is left to make it", "DEC-6", space=space)
            return
        play.mark((piece.id for piece in combat.defenders(now)), ATTACKED)
        advancing = () if combat.orders.get(side) == ADDITIONAL_RETREAT else ids
        advance = Advance(side=side, pieces=advancing, hexes=attack.hexes)
        found = engage(play, combat)
        if found is None:
            play.log(
                f"No defender is left in {attack.title(now)}: there is no combat, and the ASP is kept",
                "CBT-2",
                space=space,
            )
            record(play, space, "", "No defender is left")
            play.then(advance)
            return

        combat = found.combat
        for depot in combat.depots:
            depots.spend(play, depot.id, f"on the attack on {attack.title(now)}", "ASP-2")
        play.mark((gun.id for gun in (*combat.firing, *combat.defending_guns)), terms.FOUGHT)
        if combat.mandated:
            play.add(terms.MANDATED, -1)
        inflict(play, found, _roll_on_table(play, found), attack.hexes, advance)


def _roll_on_table(play: Play, found: Reckoning) -> str:
    """Log the worksheet, and roll."""
    sheet, space = found.sheet, found.combat.hexes[0]
    strengths = (rule for item in (*sheet.attack_items, *sheet.defense_items) for rule in item.rules)
    play.log(
        f"{sheet.title}: {figure(sheet.attack)} against {figure(sheet.defense)}, {sheet.odds}",
        "CBT-3",
        *strengths,
        space=space,
    )
    for side, order in found.combat.orders.items():
        if not found.forced or found.combat.bound or side == found.combat.side:
            play.log(order_given(side, order), "ORD-1", space=space, kind="reveal")
    for item in (*sheet.modifiers, *sheet.notes):
        play.log(item.text if item.value is None else f"{int(item.value):+} {item.text}", *item.rules, space=space)
    if sheet.odds not in sheet.columns:
        return sheet.faces[0]
    roll = play.roll(10, "combat", min(found.combat.hexes))
    text = f"{rolled(roll, int(sheet.drm)).capitalize()} at {sheet.odds}"
    play.log(text, "GEN-2", "CBT-13", space=space, kind="roll")
    return sheet.faces[roll - 1]
