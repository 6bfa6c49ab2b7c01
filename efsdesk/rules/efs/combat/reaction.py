"""The Reaction phase: moves, then the defender's artillery, then orders (REA-1 to REA-4, ORD-1, ORD-2, VAR-3)."""

from collections.abc import Iterator

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, refuse
from efsdesk.engine.answers import Confirm, Decline, Tick
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.steps import Decision, PhaseAction, Step
from efsdesk.engine.wording import counted
from efsdesk.rules.efs import command
from efsdesk.rules.efs.combat import artillery
from efsdesk.rules.efs.combat.cover import is_fortified
from efsdesk.rules.efs.combat.model import SUPPORT, Attack, attacks
from efsdesk.rules.efs.combat.odds import forced_order
from efsdesk.rules.efs.combat.planning import combats, sheet_of
from efsdesk.rules.efs.movement.phase import Movement, movers
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.terms import ADDITIONAL_RETREAT, MUD, NO_RETREAT, SOVIET, foe
from efsdesk.rules.efs.variants import DEFENDER_ORDERS_FIRST
from efsdesk.rules.hexwar.terrain import Quality

_ORDERS = {
    NO_RETREAT: ("No Retreat", "An R costs a step instead. A defender also gets +1 (ORD-3, ORD-4)."),
    ADDITIONAL_RETREAT: (
        "Additional Retreat",
        "An R is 3 hexes, along the enemy's choice of path, and one step less (ORD-5).",
    ),
}


class Reaction(Movement):
    def begin(self, play: Play) -> None:
        """Trails stay. HQ-6 has nobody to hold back, since HQ-4 allows no reaction in a non-op HQ's range."""

    def idle(self, now: Situation) -> bool:
        return not attacks(now) or not movers(now, self.side)

    def prompt(self, now: Situation) -> Prompt:
        waiting = movers(now, self.side)
        text = f"{counted(len(waiting), 'motorized unit')} may react at half MA. Drag one, or end the phase."
        return Prompt(
            self.side,
            now.phase.title,
            text if waiting else "No unit is left to react.",
            waiting=super().prompt(now).waiting,
            focus=waiting[0].space if waiting else None,
        )

    def end(self, play: Play) -> None:
        numbers, sides = list(attacks(play.now)), [foe(self.side), self.side]
        if DEFENDER_ORDERS_FIRST.is_on(play.now):
            sides.reverse()
        play.then(
            *(
                step
                for number in numbers
                for step in (ProposeGuns(attack=number), CommitGuns(side=self.side, attack=number))
            ),
            *(GiveOrder(side=side, attack=number) for side in sides for number in numbers),
        )


class ProposeGuns(Step[Situation], frozen=True, kw_only=True, tag="propose-guns"):
    """Commit the guns that the defender's standing choice would."""

    attack: int

    def run(self, draft: Play) -> None:
        if attack := attacks(draft.now).get(self.attack):
            draft.put(*(gun.noted({SUPPORT: self.attack}) for gun in combats(draft.now)[self.attack].defending_guns))
            draft.set(attack.track("guns-committed"), 1)


class AboutAttack(Decision[Situation], frozen=True, kw_only=True):
    attack: int

    def moot(self, position: Situation) -> bool:
        return self.attack not in attacks(position)

    def asking(self, now: Situation, title: str, text: str, offers: list[Offer]) -> Prompt:
        attack = attacks(now)[self.attack]
        return Prompt(self.side, title, text, tuple(offers), worksheet=sheet_of(now, attack), focus=attack.hexes[0])


class CommitGuns(AboutAttack, frozen=True, kw_only=True, tag="commit-guns"):
    """REA-4."""

    def automatic(self, position: Situation) -> Action | None:
        asks = attacks(position)[self.attack].asks(position, self.side, "artillery")
        return super().automatic(position) if asks else Confirm()

    def prompt(self, position: Situation) -> Prompt:
        now, attack, combat = position, attacks(position)[self.attack], combats(position)[self.attack]
        offers = [Offer("Commit artillery", Confirm(), role="main")]
        for gun in artillery.in_range(now, self.side, attack.hexes):
            firing, refusal = gun in combat.defending_guns, None
            if gun.notes.get(SUPPORT, self.attack) != self.attack:
                refusal = refuse("It supports another combat", "ART-1")
            elif not firing:
                refusal = artillery.cannot_join(now, gun, combat.defending_guns, combat)
            action = Tick(gun.id)
            offers.append(
                Offer(now.name(gun), action, refusal=refusal, group="Artillery", checked=firing, piece=gun.id)
            )
        text = f"Choose the artillery that defends {attack.title(now)}. None can be added later (REA-4)."
        return self.asking(now, "Defensive artillery", text, offers)

    def answer(self, draft: Play, action: Action) -> None:
        if isinstance(action, Tick):
            gun = draft.piece(action.piece)
            draft.put(gun.noted({SUPPORT: None if SUPPORT in gun.notes else self.attack}))
            draft.then(self)


def _worth_holding(now: Situation, space: Space, defender: str) -> bool:
    """VAR-3."""
    terrain = now.terrain.at(space)
    return (
        not terrain.qualities.isdisjoint((Quality.WOODED, Quality.MOUNTAINOUS, Quality.CITY))
        or is_fortified(now, space, defender)
        or (Quality.SETTLEMENT in terrain and now.weather_at(space) == MUD)
    )


def _defender_has_order(now: Situation, attack: Attack) -> bool:
    return bool(now.number(attack.track(f"sealed.{foe(attack.side)}")) or forced_order(now, attack.side, attack.hexes))


class SealOrder(Action, frozen=True):
    order: str


class PlanOrder(PhaseAction[Situation], frozen=True):
    """The attacker's secret intention while declaring, or "" for none. It is sealed and paid for when ORD-1 says."""

    attack: int
    order: str

    def perform(self, play: Play) -> None:
        attack = attacks(play.now)[self.attack]
        play.uncover(attack.track(f"order.{attack.side}"))
        if self.order:
            play.hide(attack.track(f"order.{attack.side}"), self.order, attack.side)


def order_plans(now: Situation, attack: Attack) -> Iterator[Offer]:
    step = GiveOrder(side=attack.side, attack=attack.number)
    intended = step.intended(now)
    yield Offer("No order", PlanOrder(attack.number, ""), checked=not intended)
    for order, offer in step.orders(now).items():
        yield replace(offer, action=PlanOrder(attack.number, order), group="", checked=order == intended)


class GiveOrder(AboutAttack, frozen=True, kw_only=True, tag="give-order"):
    def intended(self, now: Situation) -> str:
        secret = now.state.secrets.get(attacks(now)[self.attack].track(f"order.{self.side}"))
        return secret.value if secret else ""

    def orders(self, now: Situation) -> dict[str, Offer]:
        attack, offers = attacks(now)[self.attack], {}
        grant = self._grant(now, attack)
        price = f" From {command.describe(now, grant)}." if isinstance(grant, command.Grant) else ""
        for order, (label, detail) in _ORDERS.items():
            refusal = grant if isinstance(grant, Refusal) else None
            if order == ADDITIONAL_RETREAT and any(now.weather_at(space) == MUD for space in attack.hexes):
                refusal = refusal or refuse("Additional Retreat cannot be given in Mud", "ORD-2")
            offers[order] = Offer(label, SealOrder(order), refusal=refusal, detail=detail + price, group="Order")
        return offers

    def automatic(self, position: Situation) -> Action | None:
        if order := self.intended(position):
            return Decline() if self.orders(position)[order].refusal else SealOrder(order)
        asks = attacks(position)[self.attack].asks(position, self.side, "order")
        return super().automatic(position) if asks else Decline()

    def prompt(self, position: Situation) -> Prompt:
        now, attack = position, attacks(position)[self.attack]
        offers = [Offer("No order", Decline(), role="main"), *self.orders(now).values()]
        role = "attack on" if self.side == attack.side else "defense of"
        return self.asking(now, "Orders", f"Give a secret order for the {role} {attack.title(now)}, or none.", offers)

    def answer(self, draft: Play, action: Action) -> None:
        now, attack = draft.now, attacks(draft.now)[self.attack]
        grant = self._grant(now, attack)
        intended = draft.uncover(attack.track(f"order.{self.side}"))
        if isinstance(action, SealOrder):
            if isinstance(grant, command.Grant):
                command.pay(draft, grant)
            draft.hide(attack.track(f"order.{self.side}"), action.order, self.side)
            draft.set(attack.track(f"sealed.{self.side}"), 1)
            draft.log(f"{self.side.capitalize()} order sealed for {attack.title(now)}", "ORD-1", space=attack.hexes[0])
        elif isinstance(grant, Refusal) and (intended or attack.asks(now, self.side, "order")):
            draft.log(
                f"No {self.side.capitalize()} order at {attack.title(now)}. {grant.text}",
                *grant.rules,
                space=attack.hexes[0],
            )

    def _grant(self, now: Situation, attack: Attack) -> command.Grant | Refusal | None:
        """ORD-2: the HQ that would pay for a Soviet order. Axis orders are free."""
        defending = self.side != attack.side
        spaces = list(attack.hexes) if defending else [where(piece) for piece in attack.attackers]
        if defending and (forced := forced_order(now, attack.side, attack.hexes)):
            spaces = forced.leaves_free(attack.unsupported)
            if not spaces:
                return refuse(f"{forced.text}, and that cannot be declined or replaced", *forced.rules)
        if DEFENDER_ORDERS_FIRST.is_on(now):
            if defending and not any(_worth_holding(now, space, self.side) for space in spaces):
                text = "A defender has orders only in woods, mountains, a city, a fortification or a town in Mud"
                return refuse(text, "VAR-3")
            # While declaring, the attacker may still plan a reply.
            if not defending and now.phase.kind == "reaction" and not _defender_has_order(now, attack):
                return refuse("The attacker gives an order only in reply to the defender's", "VAR-3")
        if self.side != SOVIET:
            return None
        found = [command.grants(now, space, "order") for space in spaces]
        granted = next((grants[0] for grants in found if isinstance(grants, list)), None)
        return granted or next((why for why in found if isinstance(why, Refusal)), refuse("No unit attacks", "DEC-6"))
