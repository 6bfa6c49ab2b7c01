"""Choosing whole units to lose, up to a quota of strength points."""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction

from msgspec.structs import replace

from efsdesk.engine.actions import Action, Refusal, refuse
from efsdesk.engine.answers import Confirm
from efsdesk.engine.draft import Draft
from efsdesk.engine.position import ids_of
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import figure
from efsdesk.rules.hexwar.combat.choosing import ChooseUnits
from efsdesk.rules.hexwar.position import H
from efsdesk.rules.hexwar.standing_choices import ASK, LOSSES


class Suggest(Action, frozen=True):
    """Tick the least loss that will do."""


class LossDecision(ChooseUnits[H], frozen=True, kw_only=True):
    """`halves` is the quota in half points, or None for every unit, and `rule` the clause of the result.

    A game answers `points` and `lose`.
    """

    rule: str
    halves: int | None = None

    def points(self, now: H, piece: Piece) -> int:
        raise NotImplementedError

    def lose(self, draft: Draft[H], lost: Sequence[Piece]) -> None:
        raise NotImplementedError

    def quota_rule(self) -> str:
        """The clause by which the quota must be met, and no unit lost that could be spared."""
        return self.rule

    def unpaid_share(self, now: H, lost: Sequence[Piece]) -> Refusal | None:
        """Why these losses will not do, if some units must bear a share."""
        return None

    def shares(self) -> list[str]:
        """A sentence for each such share."""
        return []

    def worth(self, now: H, pieces: Iterable[Piece]) -> int:
        return sum(self.points(now, piece) for piece in pieces)

    def quota(self, now: H) -> Fraction:
        """An override may have left less than the result asked for."""
        everything = Fraction(self.worth(now, self.candidates(now)))
        return everything if self.halves is None else min(everything, Fraction(self.halves, 2))

    def suggestion(self, now: H) -> list[Piece]:
        """Spare what can be spared, from the strongest down and from the weakest up, and keep the cheaper."""
        force = self.candidates(now)
        ranked, tries = sorted(force, key=lambda piece: self.points(now, piece)), []
        for order in (ranked[::-1], ranked):
            lost = set(ids_of(force))
            for piece in order:
                if not self._short(now, lost - {piece.id}):
                    lost.remove(piece.id)
            tries.append([piece for piece in force if piece.id in lost])
        return min(tries, key=lambda pieces: self.worth(now, pieces))

    def automatic(self, position: H) -> Action | None:
        """There is no choice if the units that cannot be spared are enough."""
        if self.chosen is None and LOSSES.of(position, self.side) != ASK:
            return Confirm()
        everyone = set(ids_of(self.candidates(position)))
        needed = {id for id in everyone if self._short(position, everyone - {id})}
        return None if self._short(position, needed) or self.chosen is not None else Confirm()

    def annotated(self, now: H, piece: Piece, ticked: Sequence[Piece], box: Offer) -> Offer:
        return replace(box, detail=f"Worth {self.points(now, piece)}")

    def prompt(self, position: H) -> Prompt:
        now, ticked = position, self.ticked(position)
        fault = self._fault(now, ticked)
        offers = [Offer("Suggest the least loss", Suggest())] if fault else []
        offers += self.boxes(now, "Units to lose", ticked)
        offers.append(Offer("Take the losses", Confirm(), refusal=fault, role="main"))
        rules = ", ".join(dict.fromkeys((self.rule, self.quota_rule())))
        told = [f"Lose at least {figure(self.quota(now))} printed points ({rules}).", *self.shares()]
        if self.chosen is None:
            told.append("A suggestion is ticked.")
        return Prompt(self.side, "Losses", " ".join(told), tuple(offers), focus=self.candidates(now)[0].space)

    def carry_out(self, draft: Draft[H], action: Action) -> None:
        if isinstance(action, Suggest):
            draft.then(replace(self, chosen=ids_of(self.suggestion(draft.now))))
        else:
            self.lose(draft, self.ticked(draft.now))

    def _short(self, now: H, ids: Collection[str]) -> Refusal | None:
        force = self.candidates(now)
        lost = [piece for piece in force if piece.id in ids]
        if self.halves is None:
            return refuse("Every unit is lost", self.rule) if len(lost) < len(force) else None
        if unpaid := self.unpaid_share(now, lost):
            return unpaid
        paid, quota = self.worth(now, lost), self.quota(now)
        return refuse(f"That is {paid} points of {figure(quota)}", self.quota_rule()) if paid < quota else None

    def _fault(self, now: H, lost: Sequence[Piece]) -> Refusal | None:
        ids = set(ids_of(lost))
        if short := self._short(now, ids):
            return short
        for piece in lost:
            if not self._short(now, ids - {piece.id}):
                return refuse(f"{now.name(piece)} could be spared", self.quota_rule())
        return None
