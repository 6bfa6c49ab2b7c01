"""The set-up phase, in which the kit's free set-up is played."""

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.prompts import Prompt, Sites
from efsdesk.engine.state import Piece
from efsdesk.rules.efs.movement.allowance import way_of
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.terms import SET_UP, foe
from efsdesk.rules.efs.turn.stage import StageRules
from efsdesk.rules.hexwar.turn import deployment


class Deployment(StageRules):
    def idle(self, now: Situation) -> bool:
        return not now.boxed(SET_UP, self.side)

    def prompt(self, now: Situation) -> Prompt:
        return deployment.prompt(now, self.side)

    def blocked(self, now: Situation) -> Refusal | None:
        waiting = deployment.placeable(now, self.side)
        return Refusal(f"{now.name(waiting[0])} is not placed yet") if waiting else None


def in_set_up(now: Situation, piece: Piece) -> bool:
    """A freely placed unit can be shifted until its side ends the set-up."""
    return piece.box == SET_UP or (now.phase.kind == "set-up" and now.unit(piece).sets_up_freely)


def pick_up(now: Situation, piece: Piece) -> Sites | Refusal:
    if not now.acting(piece.side, "set-up"):
        return Refusal("It is placed in its side's set-up")
    return deployment.sites(now, piece)


def unfit(now: Situation, piece: Piece, space: Space) -> Refusal | None:
    if now.owner(space) == foe(piece.side) or space in now.held(foe(piece.side)):
        return refuse("That is enemy ground", "GEN-5")
    if not any(leg.bar is None for leg in way_of(now, piece).arrival(space)):
        return refuse("It could not stand there", "MOV-3")
    if not now.has_room(space, [piece]):
        return refuse("That would be over the stacking limit", "STK-1")
    return None
