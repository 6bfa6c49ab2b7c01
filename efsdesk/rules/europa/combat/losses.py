"""Choosing losses (EU-LOS-1 to EU-LOS-3, EUE-8)."""

from collections.abc import Collection, Iterable
from fractions import Fraction

from msgspec.structs import replace

from efsdesk.engine.actions import Action, Refusal, refuse
from efsdesk.engine.answers import Confirm, Tick
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision
from efsdesk.engine.worksheet import figure
from efsdesk.rules.europa import control
from efsdesk.rules.europa.combat.retreat import Retreat
from efsdesk.rules.europa.situation import Play, Situation


class Suggest(Action, frozen=True):
    """Tick the least loss that will do."""


class Losses(Decision, frozen=True, kw_only=True, tag="losses"):
    """`halves` is the quota in half points, or None for every unit. `engineers` and `armor` owe required losses.

    `chosen` is None until the player departs from the referee's suggestion.
    """

    pieces: tuple[str, ...]
    rule: str
    halves: int | None = None
    attacking: bool = False
    retreats: bool = False
    engineers: tuple[str, ...] = ()
    armor: tuple[str, ...] = ()
    chosen: tuple[str, ...] | None = None

    def moot(self, position: Situation) -> bool:
        return not self._force(position)

    def automatic(self, position: Situation) -> Action | None:
        """There is no choice if the units that cannot be spared are enough."""
        everyone = {piece.id for piece in self._force(position)}
        needed = {id for id in everyone if self._short(position, everyone - {id})}
        return None if self._short(position, needed) or self.chosen is not None else Confirm()

    def prompt(self, position: Situation) -> Prompt:
        now, force, chosen = position, self._force(position), self._chosen(position)
        fault = self._fault(now, chosen)
        offers = [Offer("Suggest the least loss", Suggest())] if fault else []
        offers += [
            Offer(
                now.name(piece),
                Tick(piece.id),
                detail=f"Worth {self._worth(now, [piece])}{', and leaves a cadre' * now.profile(piece).has_cadre}",
                group="Units to lose",
                checked=piece.id in chosen,
                piece=piece.id,
            )
            for piece in force
        ]
        text = f"Lose at least {figure(self._quota(now))} printed points ({self.rule}, EU-LOS-1)."
        text += " Engineers bear half (EUE-8)." * bool(self.engineers)
        text += " The units that gave the armor or antitank modifier bear half (EU-LOS-3)." * bool(self.armor)
        text += " A suggestion is ticked." * (self.chosen is None)
        confirm = Offer("Take the losses", Confirm(), refusal=fault, role="main")
        return Prompt(self.side, "Losses", text, offers=(*offers, confirm), focus=force[0].space)

    def answer(self, draft: Play, action: Action) -> None:
        now, chosen = draft.now, self._chosen(draft.now)
        if isinstance(action, Suggest):
            draft.then(replace(self, chosen=self._suggestion(now)))
        elif isinstance(action, Tick):
            draft.then(replace(self, chosen=tuple(sorted(set(chosen) ^ {action.piece}))))
        else:
            lost = [piece for piece in self._force(now) if piece.id in chosen]
            cadres = tuple(piece.id for piece in lost if control.hit(draft, piece, *self._rules(piece)))
            if self.retreats:
                draft.then(Retreat(side=self.side, pieces=self.pieces, spared=cadres))

    def _rules(self, piece: Piece) -> tuple[str, ...]:
        required = ("EUE-8", "EU-LOS-3") if piece.id in self.engineers else ("EU-LOS-3",) * (piece.id in self.armor)
        return (self.rule, *(() if self.halves is None else required))

    def _force(self, now: Situation) -> list[Piece]:
        return now.on_map(self.pieces)

    def _worth(self, now: Situation, pieces: Iterable[Piece]) -> int:
        return sum(now.profile(piece).values[0 if self.attacking else 1] for piece in pieces)

    def _quota(self, now: Situation) -> Fraction:
        """An override may have left less than the result asked for."""
        everything = Fraction(self._worth(now, self._force(now)))
        return everything if self.halves is None else min(everything, Fraction(self.halves, 2))

    def _short(self, now: Situation, chosen: Collection[str]) -> Refusal | None:
        force, quota = self._force(now), self._quota(now)
        lost = [piece for piece in force if piece.id in chosen]
        if self.halves is None:
            return refuse("Every unit is lost", self.rule) if len(lost) < len(force) else None
        unserved = quota
        for group, who, rules in (
            (self.engineers, "Engineers", ("EUE-8", "EU-LOS-3")),
            (self.armor, "The units that gave the modifier", ("EU-LOS-3",)),
        ):
            owed, members = min(quota / 2, unserved), [piece for piece in force if piece.id in group]
            paid = self._worth(now, (piece for piece in members if piece in lost))
            if paid < owed and any(piece not in lost for piece in members):
                enough = self._worth(now, members) >= owed
                return refuse(f"{who} must {f'lose at least {figure(owed)}' if enough else 'all be lost'}", *rules)
            unserved -= paid
        if self._worth(now, lost) < quota:
            return refuse(f"That is {self._worth(now, lost)} points of {figure(quota)}", "EU-LOS-1")
        return None

    def _fault(self, now: Situation, chosen: Collection[str]) -> Refusal | None:
        if short := self._short(now, chosen):
            return short
        spare = (p for p in self._force(now) if p.id in chosen and not self._short(now, set(chosen) - {p.id}))
        return next((refuse(f"{now.name(piece)} could be spared", "EU-LOS-1") for piece in spare), None)

    def _suggestion(self, now: Situation) -> tuple[str, ...]:
        """Spare what can be spared, from the strongest down and from the weakest up, and keep the cheaper."""
        ranked = sorted(self._force(now), key=lambda piece: self._worth(now, [piece]))
        tries = []
        for order in (ranked[::-1], ranked):
            chosen = {piece.id for piece in order}
            for piece in order:
                chosen -= set() if self._short(now, chosen - {piece.id}) else {piece.id}
            tries.append(tuple(sorted(chosen)))
        return min(tries, key=lambda ids: self._worth(now, now.on_map(ids)))

    def _chosen(self, now: Situation) -> tuple[str, ...]:
        return self._suggestion(now) if self.chosen is None else self.chosen
