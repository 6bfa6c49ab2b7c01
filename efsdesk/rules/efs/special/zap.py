"""Zap units: replacement regiments that march to where they are needed (SPC-10)."""

from collections.abc import Iterable

from efsdesk.engine.actions import refuse
from efsdesk.engine.display import Symbol
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Offer
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction
from efsdesk.engine.vocabulary import Word
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.boxes import to_box
from efsdesk.rules.efs.profile import Profile
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.special.base import Special
from efsdesk.rules.efs.turn import replacements
from efsdesk.rules.efs.vocabulary import template

_RULEBOOK = """
SPC-10 (sourced, house) A Zap unit (1-1-4, No-ZOC) may be spent as one type I point: either on a reduced unit, or to
    bring a Cadre Box unit into its own hex. The receiving unit is marked Do Not Move until the Soviet Engineering
    phase. A reduced receiver must share its hex [H].
"""
_ART = Symbol(text="ZAP")


class SpendZap(PhaseAction[Situation], frozen=True):
    piece: str
    receiver: str

    def perform(self, play: Play) -> None:
        zap, receiver = play.piece(self.piece), play.piece(self.receiver)
        play.log(f"{play.now.name(zap)} is spent as a type I point", "SPC-10", space=zap.space)
        to_box(play, zap.id, terms.OUT)
        if receiver.space is None:
            replacements.rebuild(play, receiver.id, where(zap), "SPC-10")
            play.mark([receiver.id], terms.DO_NOT_MOVE)
        else:
            replacements.replenish(play, receiver.id, "SPC-10")


class Zap(Special):
    rulebook = _RULEBOOK
    kinds = {"zap": Profile("Zap regiment", "zap", art=_ART, zoc=False, printed="1-1-4", stack=1)}
    words = {"zap": Word(side=terms.SOVIET)}
    summary = (
        "In the Replacements phase it can be spent as one type I point (SPC-10).",
        "It adds a step to a unit in its hex, or brings one there from the Cadre Box.",
    )
    templates = (template("Zap regiment", "soviet", "zap", "regiment", "1-1-4"),)

    def offers(self, now: Situation, piece: Piece) -> Iterable[Offer]:
        if piece.space is None:
            return []
        if not now.acting(piece.side, "replacements"):
            return [Offer("Spend as a type I point", refusal=refuse("Only in the Replacements phase", "SPC-10"))]
        found = []
        for other in (
            *(p for p in now.troops(piece.space, piece.side) if p.losses),
            *now.boxed(terms.CADRE, piece.side),
        ):
            if now.profile(other).replacement != "type-i" or other.id == piece.id:
                continue
            if other.space is None:
                refusal = replacements.cannot_rebuild(now, other) or replacements.cannot_rebuild_in(
                    now, other, piece.space
                )
            else:
                refusal = replacements.cannot_replenish(now, other)
            label = f"{'Rebuild' if other.space is None else 'Add a step to'} {now.name(other)}"
            found.append(
                Offer(
                    label,
                    SpendZap(piece.id, other.id),
                    refusal=refusal,
                    group=f"Spend {now.name(piece)}",
                )
            )
        return found or [
            Offer("Spend as a type I point", refusal=refuse("No unit here or in the Cadre Box needs it", "SPC-10"))
        ]

    def phase_offers(self, now: Situation, side: str) -> Iterable[Offer]:
        return self.open_offers(now, side) if now.phase.kind == "replacements" else []
