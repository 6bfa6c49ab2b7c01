"""Choosing an attack, the defender's choices, and the roll."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Action
from efsdesk.engine.answers import Roll, Tick
from efsdesk.engine.position import ids_of
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.show.combat_desk import Cell
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import pending_prompt
from efsdesk.engine.wording import counted
from efsdesk.engine.worksheet import Worksheet
from efsdesk.rules.europa import stacking
from efsdesk.rules.europa.combat import cover
from efsdesk.rules.europa.combat.odds import AECA, ATEC, ENGINEERS, Reckoning, cannot_attack, no_target, reckon
from efsdesk.rules.europa.combat.prospects import with_outcomes
from efsdesk.rules.europa.combat.results import resolve
from efsdesk.rules.europa.engineers import crews
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.europa.terms import foe
from efsdesk.rules.hexwar.combat.attacks import AttackInHand, Attacks
from efsdesk.rules.hexwar.combat.front import troops_beside

_PRICES = {
    ENGINEERS: "They bear half of any losses, unless you decline it (EUE-5, EUE-8)",
    AECA: "They bear half of any losses, unless you decline it (EU-AEC-4, EU-LOS-3)",
    ATEC: "They bear half of any losses, unless you decline it (EU-AEC-4, EU-LOS-3)",
}


def first_choice(now: Situation, side: str, target: Space) -> list[Piece]:
    """As many as may attack, less those that have no strength, and builders unless nobody else can."""
    able = [p for p in troops_beside(now, side, target) if not cannot_attack(now, p, target)]
    armed = [piece for piece in able if now.profile(piece).values.attack]
    ranked = sorted([p for p in armed if not crews.task_of(p)] or armed, key=lambda p: -now.profile(p).values.attack)
    columns = ([piece for piece in ranked if piece.space == near] for near in now.grid.neighbours(target))
    return [piece for column in columns for piece in stacking.as_many_as_fit(now, target, column)]


class SwitchModifier(Action, frozen=True):
    """Do without an optional modifier, or take it after all."""

    name: str


class Shelter(Action, frozen=True):
    fortification: str


def _switches(reckoning: Reckoning, names: Sequence[str], declined: Sequence[str]) -> Iterator[Offer]:
    for name in names:
        if name in reckoning.optional:
            label = reckoning.optional[name].label
            yield Offer(label, SwitchModifier(name), detail=_PRICES[name], checked=name not in declined)


def _toggled(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(other for other in names if other != name) if name in names else (*names, name)


class Plan(AttackInHand[Situation], frozen=True, kw_only=True, tag="plan"):
    """The attacker picks his units and modifiers. Nothing is spent until he commits."""

    declined: tuple[str, ...] = ()

    def prompt(self, position: Situation) -> Prompt:
        now, force = position, self.force(position)
        reckoning = reckon(now, self.side, force, self.target, self.declined)
        asks = _defender_chooses(now, self.side, self.target, reckoning)
        go_on = Offer(
            "Attack" if asks else "Roll",
            Roll(),
            refusal=reckoning.sheet.refusal,
            warning=crews.would_lose_work(now, force, "attacks"),
            role="main",
            die=0 if asks else 6,
        )
        sheet = with_outcomes(now, force, self.target, reckoning, self.declined)
        return self.choosing(now, sheet, go_on, _switches(reckoning, (ENGINEERS, AECA), self.declined))

    def answer(self, draft: Play, action: Action) -> None:
        now, force = draft.now, self.force(draft.now)
        if isinstance(action, Tick):
            draft.then(self.toggled(now, action.piece))
        elif isinstance(action, SwitchModifier):
            draft.then(replace(self, declined=_toggled(self.declined, action.name)))
        elif isinstance(action, Roll):
            reckoning = reckon(now, self.side, force, self.target, self.declined)
            if _defender_chooses(now, self.side, self.target, reckoning):
                draft.then(
                    Defend(side=foe(self.side), target=self.target, attackers=ids_of(force), declined=self.declined)
                )
            else:
                resolve(draft, force, self.target, reckoning, self.declined)


def _defender_chooses(now: Situation, side: str, target: Space, reckoning: Reckoning) -> bool:
    return ATEC in reckoning.optional or len(cover.shelters(now, target, foe(side))) > 1


class Defend(AttackInHand[Situation], frozen=True, kw_only=True, tag="defend"):
    """The defender picks his fortification (EU-TER-3), and whether to use his antitank modifier (EU-LOS-3)."""

    declined: tuple[str, ...] = ()
    fortification: str = ""

    def moot(self, position: Situation) -> bool:
        return self._reckoning(position).sheet.refusal is not None

    def prompt(self, position: Situation) -> Prompt:
        reckoning, kinds = self._reckoning(position), cover.shelters(position, self.target, self.side)
        works = [
            Offer(
                position.terrain.kinds.terrain[kind].title,
                Shelter(kind),
                group="Defend in the",
                checked=kind == reckoning.fortification,
            )
            for kind in kinds
            if len(kinds) > 1
        ]
        offers = (*works, *_switches(reckoning, (ATEC,), self.declined), Offer("Roll", Roll(), role="main", die=6))
        sheet = with_outcomes(position, self.force(position), self.target, reckoning, self.declined)
        text = "The attack is committed. Make the defender's choices, then roll."
        return self.asking(position, sheet, f"Defense of {position.board.title(self.target)}", text, offers)

    def answer(self, draft: Play, action: Action) -> None:
        if isinstance(action, Shelter):
            draft.then(replace(self, fortification=action.fortification))
        elif isinstance(action, SwitchModifier):
            draft.then(replace(self, declined=_toggled(self.declined, action.name)))
        else:
            resolve(draft, self.force(draft.now), self.target, self._reckoning(draft.now), self.declined)

    def _reckoning(self, now: Situation) -> Reckoning:
        return reckon(now, foe(self.side), self.force(now), self.target, self.declined, self.fortification)


class EuropaAttacks(Attacks[Situation]):
    rule = "EU-CBT-1"
    decision = Plan

    no_target = staticmethod(no_target)
    cannot_attack = staticmethod(cannot_attack)
    first_choice = staticmethod(first_choice)

    def sheet(self, now: Situation, side: str, force: Sequence[Piece], target: Space) -> Worksheet:
        return with_outcomes(now, force, target, reckon(now, side, force, target))

    def cells(self, now: Situation, force: Sequence[Piece]) -> dict[str, Cell]:
        cut_off = [piece for piece in force if now.unsupplied(piece)]
        guns = [piece for piece in force if now.profile(piece).artillery]
        supply = Cell("Supplied", "good")
        if cut_off:
            supply = Cell(f"{len(cut_off)} cut off", "bad", f"Out of supply: {now.names(cut_off)} (EU-SUP-5)")
        artillery = Cell(counted(len(guns), "unit"), detail=now.names(guns)) if guns else Cell("None")
        return {"Supply": supply, "Artillery": artillery}

    def switches(self, now: Situation) -> dict[str, Cell]:
        offers = tuple(each for each in pending_prompt(now).offers if isinstance(each.action, SwitchModifier))
        taken = ", ".join(offer.label for offer in offers if offer.checked)
        return {"Options": Cell(taken or "Unused", offers=offers)} if offers else {}
