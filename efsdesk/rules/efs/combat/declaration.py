"""The Attack Declaration phase (DEC-1 to DEC-6), in which targets that were marked while moving are declared first."""

from collections.abc import Iterator, Sequence

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, first_of, refuse
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.display import Overlay
from efsdesk.engine.planning.attack_plans import Forecast
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Offer, Prompt, Reminder, Sites, Target, Tip
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction
from efsdesk.engine.wording import counted
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.air import plans as air_plans
from efsdesk.rules.efs.announcements import Threatened, announce
from efsdesk.rules.efs.combat import switches
from efsdesk.rules.efs.combat.eligibility import cannot_attack, could_attack, obligations, unmet_obligations
from efsdesk.rules.efs.combat.legality import opening_odds, unlawful
from efsdesk.rules.efs.combat.model import (
    ATTACK,
    OPEN,
    OPENING_DEFENSE,
    Attack,
    Combat,
    attacks,
    attacks_by_hex,
    defender_hexes,
)
from efsdesk.rules.efs.combat.odds import reckon
from efsdesk.rules.efs.combat.planning import combats, preview, sheet_of
from efsdesk.rules.efs.combat.results import options_of
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.standing_choices import standing_choice
from efsdesk.rules.efs.terms import BATTLE, READY, foe
from efsdesk.rules.efs.turn.stage import StageRules
from efsdesk.rules.hexwar import plans
from efsdesk.rules.hexwar.combat.front import attack_sites, troops_beside
from efsdesk.rules.hexwar.words import few_named

_DECLARED = BATTLE + "declared"


class Declaration(StageRules):
    def begin(self, play: Play) -> None:
        declare_planned(play, self.side)

    def idle(self, now: Situation) -> bool:
        return not _targets(now, self.side).lit

    def prompt(self, now: Situation) -> Prompt:
        attack, fault = attacks(now).get(now.number(OPEN)), _fault(now)
        # The way out of a fault comes first.
        offers = [_call_off_offer(now, fault[0])] if fault else []
        if attack:
            offers += [*switches.switches(now, attack), *_joins(now, attack), *switches.questions(now, attack)]
            if not fault or fault[0] is not attack:
                offers.append(_call_off_offer(now, attack))
        declared = f"{counted(len(attacks(now)), 'attack')} declared. Add more, or press Resolve all under the map."
        return Prompt(
            self.side,
            now.phase.title,
            declared if attacks(now) else "Click a lit enemy hex to attack it, or end the phase.",
            offers=tuple(offers),
            targets=_targets(now, self.side),
            worksheet=sheet_of(now, attack) if attack else None,
            reminders=tuple(_reminders(now, self.side)),
            overlay=switches.support_lines(now, attack) if attack else Overlay(),
        )

    def blocked(self, now: Situation) -> Refusal | None:
        fault = _fault(now)
        return fault[1] if fault else None

    def end(self, play: Play) -> None:
        now = play.now
        for attack in attacks(now).values():
            play.log(
                f"Attack declared on {attack.title(now)}: {now.names(attack.attackers)}", "DEC-1", space=attack.hexes[0]
            )
            defense = opening_odds(now, attack.unsupported)[1]
            play.set(attack.track(OPENING_DEFENSE), defense + 1)
        play.set(OPEN, None)
        announce(play, Threatened(defender_hexes(now), foe(self.side)))


@cached
def _targets(now: Situation, side: str) -> Sites:
    def judge(space: Space) -> Target | Refusal:
        if attack := attacks_by_hex(now).get(space):
            odds = reckon(now, combats(now)[attack.number]).sheet.odds
            return Target(OpenAttack(space), odds, "attack")
        if space not in now.held(foe(side)):
            return refuse("There is no enemy to attack there", "DEC-1")
        able = could_attack(now, side, [space])
        if not able:
            near = troops_beside(now, side, space)
            why = first_of(cannot_attack(now, piece, [space]) for piece in near)
            return why or refuse("None of your units is next to it", "DEC-3")
        return unlawful(now, Combat(side, (space,), tuple(able))) or Target(Declare(space), style="attack")

    def tip(space: Space) -> Tip:
        if attack := attacks_by_hex(now).get(space):
            return Tip(f"Open the attack on {now.board.title(space)}", worksheet=sheet_of(now, attack))
        title, force = f"Attack {now.board.title(space)}", _first_choice(now, side, space)
        if not force:
            return Tip(title, ("Every unit next to it already attacks elsewhere",))
        return Tip(
            title,
            (f"With {few_named([now.name(piece) for piece in force])}",),
            worksheet=preview(now, side, space, force),
        )

    return attack_sites(now, side, judge, tip, defender_hexes(now))


def _first_choice(now: Situation, side: str, space: Space) -> list[Piece]:
    """Every free unit that can attack, less any that would force another attack if the rest are enough."""
    free = [piece for piece in could_attack(now, side, [space]) if ATTACK not in piece.notes]
    settled = {space, *defender_hexes(now)}
    unbound = [piece for piece in free if settled.issuperset(obligations(now, [piece]))]
    return free if unlawful(now, Combat(side, (space,), tuple(unbound))) else unbound


def _fault(now: Situation) -> tuple[Attack, Refusal] | None:
    for attack in attacks(now).values():
        if refusal := unlawful(now, attack.unsupported):
            return attack, Refusal(f"{attack.title(now)}: {refusal.text}", refusal.rules)
    for attack in attacks(now).values():
        for piece in attack.attackers:
            if owed := unmet_obligations(now, piece):
                text = f"{now.board.title(owed[0])} must be attacked too: its ZOC covers {now.name(piece)}"
                return attack, refuse(text, "DEC-2")
    return None


def _call_off_offer(now: Situation, attack: Attack) -> Offer:
    return Offer(f"Call off the attack on {attack.title(now)}", CallOff(attack.number))


def _joins(now: Situation, attack: Attack) -> Iterator[Offer]:
    """DEC-4."""
    around = [set(now.grid.neighbours(where(piece))) for piece in attack.attackers]
    shared = set.intersection(*around) & now.held(foe(attack.side)) if around else set()
    choices = shared.difference(defender_hexes(now))
    if len(attack.hexes) > 1:
        choices.update(attack.hexes)
    for space in sorted(choices):
        joined = space in attack.hexes
        refusal = None if joined else unlawful(now, Combat(attack.side, (*attack.hexes, space), attack.attackers))
        action = JoinHex(attack.number, space)
        yield Offer(
            now.board.title(space), action, refusal=refusal, group="Also attack, in the same combat", checked=joined
        )


def _reminders(now: Situation, side: str) -> Iterator[Reminder]:
    for number, combat in combats(now).items():
        if not combat.supplied:
            yield Reminder(
                f"The attack on {attacks(now)[number].title(now)} has no Attack Supply (ASP-4)", combat.hexes[0]
            )
    declared, ready = attacks(now).values(), now.boxed(READY, side)
    flying = any(air_plans.planned(now).values()) or any(attack.asks(now, side, "air") for attack in declared)
    if ready and declared and not flying:
        text = f"{counted(len(ready), 'Ready air unit')} will not fly unless sent from the desk's Air column"
        yield Reminder(text, tone="plain")
    owed = now.number(terms.MANDATED) - sum(combat.mandated for combat in combats(now).values())
    if side == terms.SOVIET and owed > 0:
        yield Reminder(f"{counted(owed, 'Mandated Attack')} still owed: each takes 6 steps, at 3-2 or better (MAN-1)")


class Declare(PhaseAction[Situation], frozen=True):
    space: Space

    def perform(self, play: Play) -> None:
        now = play.now
        declare(play, self.space, [piece.id for piece in _first_choice(now, now.phase.side, self.space)])


class OpenAttack(PhaseAction[Situation], frozen=True):
    space: Space

    def perform(self, play: Play) -> None:
        play.set(OPEN, play.now.layer(ATTACK)[self.space])


class JoinHex(PhaseAction[Situation], frozen=True):
    """Add a hex to those attacked in one combat, or take it out."""

    attack: int
    space: Space

    def perform(self, play: Play) -> None:
        play.paint(ATTACK, {self.space: None if self.space in play.now.layer(ATTACK) else self.attack})


def strike_off(play: Play, attack: Attack, also: Sequence[str] = ()) -> None:
    """Forget an attack. Its attackers get the marks `also`."""
    play.paint(ATTACK, dict.fromkeys(attack.hexes))
    play.put(*(play.piece(piece.id).noted({ATTACK: None}).marked(*also) for piece in attack.attackers))
    if play.now.number(OPEN) == attack.number:
        play.set(OPEN, None)


class CallOff(PhaseAction[Situation], frozen=True):
    attack: int

    def perform(self, play: Play) -> None:
        strike_off(play, attacks(play.now)[self.attack])


def declare(play: Play, target: Space, attackers: list[str]) -> None:
    """Open a new attack."""
    number = play.now.number(_DECLARED) + 1
    play.put(*(play.piece(id).noted({ATTACK: number}) for id in attackers))
    play.paint(ATTACK, {target: number})
    play.set(_DECLARED, number)
    play.set(OPEN, number)


def declare_planned(play: Play, side: str) -> None:
    """Each with the units and the figures that its tag showed."""
    now = play.now
    planner = now.scenario.rules.planner(now, side) if plans.marked(now) else None
    if planner is None:
        return
    planned = []
    for forecast in planner.forecasts():
        if refusal := forecast.sheet.refusal:
            text = f"The planned attack on {now.board.title(forecast.target)} is not declared. {refusal.text}"
            play.log(text, *refusal.rules, space=forecast.target)
            continue
        declare(play, forecast.target, [id for id in forecast.attackers if not _is_gun(play, id)])
        planned.append(forecast)
    play.forget(plans.PLAN)
    for forecast in planned:
        for name in options_of(now).keys() & forecast.options:
            play.set(attacks_by_hex(play.now)[forecast.target].track(name), 1)
    if not all(_gets_its_share(play, forecast) for forecast in planned):
        for forecast in planned:
            _name_support(play, side, forecast)


def _is_gun(play: Play, id: str) -> bool:
    return play.now.profile(play.piece(id)).artillery


def _gets_its_share(play: Play, forecast: Forecast) -> bool:
    """Left to themselves, guns and ASPs go to the first attack that can use them."""
    combat = combats(play.now)[attacks_by_hex(play.now)[forecast.target].number]
    present = {piece.id for piece in (*combat.attackers, *combat.guns)}
    return present.issuperset(forecast.attackers) and (combat.supplied or not forecast.supplied)


def _name_support(play: Play, side: str, forecast: Forecast) -> None:
    attack = attacks_by_hex(play.now)[forecast.target]
    if standing_choice(play.now, side, "artillery") != "none":
        play.set(attack.track("guns"), ",".join(id for id in forecast.attackers if _is_gun(play, id)))
    if standing_choice(play.now, side, "supply") != "none":
        play.set(attack.track("depots"), ",".join(forecast.depots))
