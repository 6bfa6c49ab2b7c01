"""A battle as a stack of small steps: mines, AA fire, rounds of dice, and what becomes of the area."""

from collections.abc import Sequence

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, refuse
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.prompts import Offer, Prompt, Sites, Target, Tip
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision, PhaseAction, Step
from efsdesk.rules.area import terms
from efsdesk.rules.area.battle import chances, preview, record, retreat
from efsdesk.rules.area.battle.capture import capture
from efsdesk.rules.area.battle.combatants import attackers, defenders, force_of, gunships, landing_zones
from efsdesk.rules.area.battle.fire import Fire, RemoveCasualties
from efsdesk.rules.area.forces import destroy, riders
from efsdesk.rules.area.landing_craft import abandon, only_craft
from efsdesk.rules.area.mines import Sweep
from efsdesk.rules.area.movement import aircraft, transports
from efsdesk.rules.area.movement.march import Arrive
from efsdesk.rules.area.situation import Play, Situation


def pending(now: Situation) -> list[Space]:
    """The areas where a battle is still to be fought."""
    contested = (space for space in sorted(now.stacks) if space not in now.layer(terms.FOUGHT))
    return [space for space in contested if attackers(now, space) and now.is_hostile(space)]


def order_refusal(now: Situation, space: Space) -> Refusal | None:
    if space not in pending(now):
        return refuse(f"No battle waits in {now.name(space)}", "AA-CBT-1")
    if first := [where(piece) for piece in transports.bound_for(now, space) if where(piece) in pending(now)]:
        return refuse(f"The sea battle in {now.name(first[0])} comes first", "AA-AMP-1")
    return None


class Fight(PhaseAction[Situation], frozen=True):
    space: Space

    def perform(self, play: Play) -> None:
        now, space, guns = play.now, self.space, list[Piece]()
        force, enemy = attackers(now, space), defenders(now, space)
        zones = landing_zones(now, force)
        if now.is_defended(space):
            guns = gunships(now, zones)
            play.log(f"Battle for {now.name(space)}: {now.listed(force)} against {now.listed(enemy)}", space=space)
            record.begin(play, space, _with_cargo(now, force), _with_cargo(now, enemy))
        play.paint(terms.FOUGHT, {space: 1})
        play.mark(ids_of([*force, *guns]), terms.ENGAGED)
        play.mark(ids_of(guns), terms.BOMBARDED)
        if now.is_sea(space):
            play.mark(ids_of(force), terms.AT_SEA_BATTLE)
        flak = aircraft.opening_flak(now, space, ids_of(force))
        play.then(Sweep(pieces=ids_of(force)), *flak, Round(space=space, landing=bool(zones), guns=ids_of(guns)))


class FightOn(Action, frozen=True):
    to_the_end: bool = False


def choices(now: Situation) -> Sites:
    def judge(space: Space) -> Target | Refusal:
        return order_refusal(now, space) or Target(Fight(space), "Battle", "attack")

    def tip(space: Space) -> Tip:
        return Tip(f"Fight for {now.name(space)}", worksheet=preview.worksheet(now, space))

    return Sites("Click the battle to fight next", pending(now), judge, tip)


def _with_cargo(now: Situation, force: Sequence[Piece]) -> list[Piece]:
    return [*force, *(rider for rider in riders(now, force) if rider not in force)]


def _both_stand(now: Situation, space: Space) -> bool:
    return not (only_craft(now, attackers(now, space)) or only_craft(now, defenders(now, space)))


def _deadlocked(now: Situation, space: Space) -> bool:
    attack, defense = force_of(now, attackers(now, space)), force_of(now, defenders(now, space))
    return not (chances.can_hit(attack, defense) or chances.can_hit(defense, attack))


class Round(Step[Situation], frozen=True, kw_only=True, tag="round"):
    """`guns` bombard. With `to_the_end` the attacker is not asked again whether to retreat."""

    space: Space
    number: int = 1
    landing: bool = False
    guns: tuple[str, ...] = ()
    to_the_end: bool = False

    def run(self, play: Play) -> None:
        now, side, space = play.now, play.now.power.side, self.space
        if not _both_stand(now, space):
            play.then(Conclude(space=space))
            return
        play.log(f"Round {self.number} in {now.name(space)}", space=space)
        record.next_round(play, space)
        play.then(
            Fire(space=space, who="submarines"),
            Fire(space=space, who="attackers", guns=self.guns),
            Fire(space=space, who="defenders"),
            RemoveCasualties(space=space),
            PressOn(side=side, space=space, number=self.number, landing=self.landing, to_the_end=self.to_the_end),
        )


class PressOn(Decision[Situation], frozen=True, kw_only=True, tag="press-on"):
    """After a round the attacker fights on, retreats, or withdraws submarines."""

    space: Space
    number: int
    landing: bool = False
    to_the_end: bool = False

    def automatic(self, now: Situation) -> Action | None:
        if not _both_stand(now, self.space):
            return FightOn()
        ways_out = self._ways_out(now)
        if _deadlocked(now, self.space):
            return None if ways_out else FightOn()
        return FightOn() if self.to_the_end or not ways_out else None

    def refusal(self, now: Situation, action: Action) -> Refusal | None:
        if isinstance(action, retreat.Retreat) and action not in self.prompt(now).actions():
            return refuse("The whole force goes back to a friendly or clear area that part of it came from", "AA-CBT-5")
        return super().refusal(now, action)

    def prompt(self, now: Situation) -> Prompt:
        stuck = refuse("Neither side can hit the other", "AA-CBT-6") if _deadlocked(now, self.space) else None
        offers = (
            Offer("Fight another round", FightOn(), refusal=stuck, role="main"),
            Offer("Fight to the end", FightOn(to_the_end=True), refusal=stuck),
            *self._ways_out(now),
        )
        title = f"{now.power.title}: after round {self.number} in {now.name(self.space)}"
        sheet = preview.worksheet(now, self.space, begun=True)
        return Prompt(self.side, title, "Fight on, or retreat.", offers, worksheet=sheet, focus=self.space)

    def answer(self, play: Play, action: Action) -> None:
        now, space = play.now, self.space
        if isinstance(action, retreat.Withdraw):
            play.then(self)
            retreat.withdraw(play, now.on_map(action.pieces), action.to, "AA-SUB-4")
        elif isinstance(action, retreat.Retreat):
            play.then(Conclude(space=space))
            retreat.fall_back(play, space, action.to)
        elif not _both_stand(now, space):
            play.then(Conclude(space=space))
        elif _deadlocked(now, space):
            play.log("Neither side can hit the other, and the attacker cannot retreat", "AA-CBT-6", space=space)
            destroy(play, attackers(now, space))
            play.then(Conclude(space=space))
        else:
            to_the_end = self.to_the_end or action == FightOn(to_the_end=True)
            slip = retreat.SlipAway(side=defenders(now, space)[0].side, space=space)
            play.then(slip, Round(space=space, number=self.number + 1, landing=self.landing, to_the_end=to_the_end))

    def _ways_out(self, now: Situation) -> list[Offer]:
        """AA-AMP-3: nothing retreats from a landing."""
        return [] if self.landing else retreat.offers(now, self.space)


class Conclude(Step[Situation], frozen=True, kw_only=True, tag="conclude"):
    space: Space

    def run(self, play: Play) -> None:
        now, space = play.now, self.space
        for side in (attackers(now, space), defenders(now, space)):
            if only_craft(now, side):
                abandon(play, side, space)
        now = play.now
        if now.is_sea(space):
            aircraft.rescue_defenders(play, space)
            _land_cargo(play, space)
        elif now.is_defended(space):
            play.log(f"The attack on {now.name(space)} has failed", space=space)
        elif not now.is_friendly(space):
            _occupy(play, space)
        spoils = play.now.cash(now.power) - now.cash(now.power)
        result = _result(play.now, space)
        record.end(play, space, f"{result}, and {spoils} IPC with it" if spoils else result)


def _occupy(play: Play, space: Space) -> None:
    now = play.now
    if now.of_kind(attackers(now, space), "land"):
        capture(play, space)
    else:
        play.log(f"No infantry or armor is there to take {now.name(space)}", "AA-CBT-7", space=space)
        abandon(play, attackers(now, space), space)


def _result(now: Situation, space: Space) -> str:
    attacker, place = now.power.title, now.name(space)
    if now.is_defended(space):
        left = (piece for piece in now.forces if terms.RETREATED in piece.marks and space in piece.trail[-2:])
        return f"{attacker} retreats, and the defenders hold" if any(left) else "The attack fails"
    if now.is_sea(space):
        return f"{attacker} clears {place}" if attackers(now, space) else f"Neither side is left in {place}"
    return f"{attacker} takes {place}" if now.is_friendly(space) else f"No defender is left, but {place} is not taken"


def _land_cargo(play: Play, zone: Space) -> None:
    """Declared landings go ahead if no enemy ship remains, and are otherwise forgotten."""
    now = play.now
    for beach in now.map.neighbours(zone):
        troops = [piece for piece in transports.bound_for(now, beach) if piece.space == zone]
        if troops and now.is_defended(zone):
            play.log(f"The landing in {now.name(beach)} is called off", "AA-AMP-1", space=zone)
            play.put(*(piece.noted({terms.BEACH: None}) for piece in troops))
        elif troops:
            play.log(f"Ashore in {now.name(beach)}: {now.listed(troops)}", "AA-AMP-1", space=beach)
            transports.go_ashore(play, troops, beach)
            play.then(Arrive(space=beach, pieces=ids_of(troops)))
