"""Choosing losses (EU-LOS-1 to EU-LOS-3, EUE-8)."""

from collections.abc import Sequence

from msgspec.structs import replace

from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.prompts import Offer
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import figure
from efsdesk.rules.europa import control
from efsdesk.rules.europa.combat.retreat import Retreat
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.hexwar.combat.losses import LossDecision


class Losses(LossDecision[Situation], frozen=True, kw_only=True, tag="losses"):
    """`engineers` and `armor` owe required losses. If it `retreats`, what is left of the force does so."""

    attacking: bool = False
    retreats: bool = False
    engineers: tuple[str, ...] = ()
    armor: tuple[str, ...] = ()

    def points(self, now: Situation, piece: Piece) -> int:
        values = now.profile(piece).values
        return values.attack if self.attacking else values.defense

    def quota_rule(self) -> str:
        return "EU-LOS-1"

    def shares(self) -> list[str]:
        told = []
        if self.engineers:
            told.append("Engineers bear half (EUE-8).")
        if self.armor:
            told.append("The units that gave the armor or antitank modifier bear half (EU-LOS-3).")
        return told

    def unpaid_share(self, now: Situation, lost: Sequence[Piece]) -> Refusal | None:
        quota = unserved = self.quota(now)
        for ids, who, rules in self._debtors():
            owed, members = min(quota / 2, unserved), now.on_map(ids)
            paid = self.worth(now, (piece for piece in members if piece in lost))
            if paid < owed and any(piece not in lost for piece in members):
                must = f"lose at least {figure(owed)}" if self.worth(now, members) >= owed else "all be lost"
                return refuse(f"{who} must {must}", *rules)
            unserved -= paid
        return None

    def annotated(self, now: Situation, piece: Piece, ticked: Sequence[Piece], box: Offer) -> Offer:
        box = super().annotated(now, piece, ticked, box)
        return replace(box, detail=f"{box.detail}, and leaves a cadre") if now.profile(piece).has_cadre else box

    def lose(self, draft: Play, lost: Sequence[Piece]) -> None:
        cadres = []
        for piece in lost:
            required = next((rules for ids, _, rules in self._debtors() if piece.id in ids), ())
            if control.hit(draft, piece, self.rule, *required):
                cadres.append(piece.id)
        if self.retreats:
            draft.then(Retreat(side=self.side, pieces=self.pieces, spared=tuple(cadres)))

    def _debtors(self) -> list[tuple[tuple[str, ...], str, tuple[str, ...]]]:
        """The groups that bear half of a quota, with their names and clauses."""
        if self.halves is None:
            return []
        return [
            (self.engineers, "Engineers", ("EUE-8", "EU-LOS-3")),
            (self.armor, "The units that gave the modifier", ("EU-LOS-3",)),
        ]
