"""The Game Turn Interphase (SEQ-6, HQ-7, HQ-8, MAN-2)."""

from efsdesk.engine.actions import refuse
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.boxes import to_box
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.standing_choices import standing_choice
from efsdesk.rules.efs.terms import AXIS, NON_OP, PHASE, SOVIET, TURN
from efsdesk.rules.efs.turn.stage import StageRules
from efsdesk.rules.efs.victory import score
from efsdesk.rules.hexwar.standing_choices import ASK

_HELD_AT_DAWN, _DISBANDED_ONE = TURN + "objectives-held", PHASE + "disbanded"
_DISBANDING_VP, _MANDATE_VP = 2, 2


class Interphase(StageRules):
    def begin(self, play: Play) -> None:
        now = play.now
        waiting = [piece for piece in now.boxed(terms.CADRE, SOVIET) if terms.DISBANDED in piece.marks]
        for hq in (*(hq for hq in now.headquarters if NON_OP in hq.marks), *waiting):
            roll, needed = play.roll(10, "recovery", hq.id), now.profile(hq).recovery
            result = "recovers" if roll <= needed else "stays non-op"
            rule = "HQ-7" if hq.space is not None else "HQ-8"
            play.log(f"{now.name(hq)}: rolled {roll} against {needed}, {result}", rule, space=hq.space, kind="roll")
            if roll <= needed:
                play.unmark([hq.id], NON_OP)
                if hq.space is None:
                    to_box(play, hq.id, terms.ARRIVING)

    def idle(self, now: Situation) -> bool:
        last_turn = now.state.turn >= now.setup.turns
        return last_turn or standing_choice(now, SOVIET, "disband") != ASK or not self._offers(now)

    def prompt(self, now: Situation) -> Prompt:
        text = f"One non-op HQ may be disbanded, which gives the Axis {_DISBANDING_VP} VP. Or end the phase."
        return Prompt(
            SOVIET,
            now.phase.title,
            text if self._offers(now) else "End the phase, and with it the turn.",
            tuple(self._offers(now)),
        )

    def end(self, play: Play) -> None:
        now = play.now
        places = (place.hex for place in now.setup.victory.places if place.side != SOVIET)
        if any(now.owner(space) == AXIS and space not in now.layer(_HELD_AT_DAWN) for space in places):
            score(play, AXIS, _MANDATE_VP * now.number(terms.MANDATED), "Mandated Attacks not made", "MAN-2")
            play.set(terms.MANDATED, None)
        play.unmark(now.pieces, terms.ACTIVATED)
        play.clear(terms.INTERDICTION)

    def _offers(self, now: Situation) -> list[Offer]:
        return [offer for hq in now.headquarters for offer in offers(now, hq) if offer.refusal is None]


def note_objectives_held(play: Play) -> None:
    now = play.now
    play.paint(_HELD_AT_DAWN, {place.hex: 1 for place in now.setup.victory.places if now.owner(place.hex) == AXIS})


def offers(now: Situation, piece: Piece) -> list[Offer]:
    if not now.profile(piece).hq or piece.space is None:
        return []
    refusal = None
    if NON_OP not in piece.marks:
        refusal = refuse("Only a non-op HQ can be disbanded", "HQ-8")
    elif not now.acting(SOVIET, "interphase") or now.number(_DISBANDED_ONE):
        refusal = refuse("One HQ may be disbanded in each Interphase", "HQ-8")
    warning = f"The Axis gains {_DISBANDING_VP} VP (HQ-8)."
    return [Offer(f"Disband {now.name(piece)}", Disband(piece.id), refusal=refusal, warning=warning)]


class Disband(PhaseAction[Situation], frozen=True):
    piece: str

    def perform(self, play: Play) -> None:
        hq = play.piece(self.piece)
        play.log(f"{play.now.name(hq)} is disbanded", "HQ-8", space=hq.space)
        to_box(play, hq.id, terms.CADRE)
        play.mark([hq.id], terms.DISBANDED)
        play.set(_DISBANDED_ONE, 1)
        score(play, AXIS, _DISBANDING_VP, "HQs disbanded", "HQ-8")
