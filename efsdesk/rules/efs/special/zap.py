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
from efsdesk.rules.efs.special.base import Special, report
from efsdesk.rules.efs.turn.replacements import cannot_rebuild, cannot_rebuild_in, cannot_replenish, rebuild, replenish
from efsdesk.rules.efs.vocabulary import template

_RULEBOOK = """
SPC-10 (sourced, house) A Zap unit (1-1-4, No-ZOC) may be spent as one type I point: either on a reduced unit, or to
    bring a Cadre Box unit into its own hex. The receiving unit is marked Do Not Move until the Soviet Engineering
    phase. A reduced receiver must share its hex [H].
"""
_ART = Symbol(text="ZAP")
_SPEND = "Spend as a type I point"


class SpendZap(PhaseAction[Situation], frozen=True):
    piece: str
    receiver: str

    def perform(self, play: Play) -> None:
        zap, receiver = play.piece(self.piece), play.piece(self.receiver)
        report(play, zap, "is spent as a type I point", "SPC-10")
        to_box(play, zap.id, terms.OUT)
        if receiver.space is None:
            rebuild(play, receiver.id, where(zap), "SPC-10")
            play.mark([receiver.id], terms.DO_NOT_MOVE)
        else:
            replenish(play, receiver.id, "SPC-10")


def _offer(now: Situation, zap: Piece, receiver: Piece) -> Offer:
    if receiver.space is None:
        label = f"Rebuild {now.name(receiver)}"
        refusal = cannot_rebuild(now, receiver) or cannot_rebuild_in(now, receiver, where(zap))
    else:
        label, refusal = f"Add a step to {now.name(receiver)}", cannot_replenish(now, receiver)
    return Offer(label, SpendZap(zap.id, receiver.id), refusal=refusal, group=f"Spend {now.name(zap)}")


class Zap(Special):
    rulebook = _RULEBOOK
    kinds = {"zap": Profile("Zap regiment", "zap", art=_ART, zoc=False, printed="1-1-4", stack=1)}
    words = {"zap": Word(side=terms.SOVIET)}
    summary = (
        "In the Replacements phase it can be spent as one type I point (SPC-10).",
        "It adds a step to a unit in its hex, or brings one there from the Cadre Box.",
    )
    templates = (template("Zap regiment", "soviet", "zap", "regiment", "1-1-4"),)
    works_in = "replacements"

    def offers(self, now: Situation, piece: Piece) -> Iterable[Offer]:
        if piece.space is None:
            return []
        if not now.acting(piece.side, "replacements"):
            return [Offer(_SPEND, refusal=refuse("Only in the Replacements phase", "SPC-10"))]
        reduced = [other for other in now.troops(piece.space, piece.side) if other.losses and other.id != piece.id]
        needy = (*reduced, *now.boxed(terms.CADRE, piece.side))
        found = [_offer(now, piece, other) for other in needy if now.profile(other).replacement == "type-i"]
        return found or [Offer(_SPEND, refusal=refuse("No unit here or in the Cadre Box needs it", "SPC-10"))]
