"""Free set-up: units that the player places within a zone before the first turn."""

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.prompts import Offer, Prompt, Sites, Target, Tip
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction, pending
from efsdesk.engine.wording import counted
from efsdesk.rules.efs.boxes import enter
from efsdesk.rules.efs.movement.allowance import way_of
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.terms import SET_UP, foe
from efsdesk.rules.efs.turn.stage import Stage


class Deployment(Stage):
    def idle(self, now: Situation) -> bool:
        return not now.boxed(SET_UP, self.side)

    def prompt(self, now: Situation) -> Prompt:
        waiting = _placeable(now, self.side)
        return Prompt(
            self.side,
            "Set-up",
            f"Drag {counted(len(waiting), 'unit')} from the tray to the map." if waiting else "All are placed.",
            offers=(Offer("Place the rest for me", DeployRest()),) if waiting else (),
            waiting=tuple(piece.id for piece in waiting),
        )

    def blocked(self, now: Situation) -> Refusal | None:
        waiting = _placeable(now, self.side)
        return Refusal(f"{now.name(waiting[0])} is not placed yet") if waiting else None


def in_set_up(now: Situation, piece: Piece) -> bool:
    """A freely placed unit can be shifted until its side ends the set-up."""
    return piece.box == SET_UP or (now.phase.kind == "set-up" and now.unit(piece).near is not None)


def pick_up(now: Situation, piece: Piece) -> Sites | Refusal:
    return zone(now, piece) if now.acting(piece.side, "set-up") else Refusal("It is placed in its side's set-up")


def zone(now: Situation, piece: Piece) -> Sites:
    unit, way = now.unit(piece), way_of(now, piece)
    centre = unit.near or 0
    outside = Refusal(f"It sets up within {counted(unit.within, 'hex')} of {now.board.title(centre)}")

    def judge(space: Space) -> Target | Refusal:
        if now.grid.distance(space, centre) > unit.within or space == piece.space:
            return Refusal("It is there already") if space == piece.space else outside
        if now.owner(space) == foe(piece.side) or space in now.held(foe(piece.side)):
            return refuse("That is enemy ground", "GEN-5")
        if not any(leg.bar is None for leg in way.arrival(space)):
            return refuse("It could not stand there", "MOV-3")
        if now.stacking([piece, *now.troops(space, piece.side)]) > now.charts.stacking_limit:
            return refuse("That would be over the stacking limit", "STK-1")
        return Target(Deploy(piece.id, space))

    return Sites(
        outside.text, now.grid.within(centre, unit.within), judge, lambda s: Tip(f"Set up in {now.board.title(s)}")
    )


def _placeable(now: Situation, side: str) -> list[Piece]:
    return [piece for piece in now.boxed(SET_UP, side) if zone(now, piece).lit]


class Deploy(PhaseAction[Situation], frozen=True):
    piece: str
    space: Space

    def perform(self, play: Play) -> None:
        piece, space = play.piece(self.piece), self.space
        play.log(f"{play.now.name(piece)} sets up in {play.now.board.title(space)}", space=space)
        enter(play, piece.id, [space], "set-up")


class DeployRest(PhaseAction[Situation], frozen=True):
    def perform(self, play: Play) -> None:
        while waiting := _placeable(play.now, pending(play.state).side):
            now, piece = play.now, waiting[0]
            lit, centre = zone(now, piece).lit, now.unit(piece).near or 0
            emptiest = min(lit, key=lambda space: (len(now.at(space)), now.grid.distance(space, centre), space))
            Deploy(piece.id, emptiest).perform(play)
