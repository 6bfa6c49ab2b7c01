"""Units that arrive during the game (EU-SEQ-3)."""

from collections.abc import Sequence

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.prompts import Sites, Target, Targets
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction
from efsdesk.rules.europa import control, supply, terms
from efsdesk.rules.europa.engineers import ports
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.europa.turn.calendar import turn_name


def release(play: Play, side: str) -> None:
    now = play.now
    due = [piece for piece in now.boxed(terms.LATER, side) if (now.unit(piece).arrives or 0) <= now.state.turn]
    for piece in due:
        play.update(piece.id, box=terms.ARRIVING)
    if due:
        play.log(f"Reinforcements: {now.names(due)}", "EU-SEQ-3")


def entries(now: Situation, piece: Piece) -> tuple[Space, ...]:
    return now.unit(piece).enters or supply.listed_sources(now, piece.side)


def pick_up(now: Situation, pieces: Sequence[Piece]) -> Targets | Refusal:
    piece = pieces[0]
    if pieces[1:]:
        return Refusal("Reinforcements are placed one at a time")
    if piece.box == terms.LATER:
        return refuse(f"It arrives on {turn_name(now, now.unit(piece).arrives or 1)}", "EU-SEQ-3")
    if piece.box != terms.ARRIVING:
        return Refusal("It has been eliminated")
    if not now.acting(piece.side, terms.INITIAL, terms.MOVEMENT):
        return refuse("It is placed in its side's initial or movement phase", "EU-SEQ-3")

    def judge(space: Space) -> Target | Refusal:
        if space not in entries(now, piece) or now.at_sea(space):
            return refuse("That is not one of its entry hexes", "EU-SEQ-3")
        if now.owner(space) == terms.foe(piece.side) or now.troops(space, terms.foe(piece.side)):
            return refuse("The enemy holds that hex", "EU-SEQ-3")
        return ports.closed(now, space) or Target(Arrive(piece.id, space))

    return Sites("Choose its entry hex", entries(now, piece), judge)


def placeable(now: Situation, side: str) -> list[Piece]:
    waiting = ((piece, pick_up(now, [piece])) for piece in now.boxed(terms.ARRIVING, side))
    return [piece for piece, sites in waiting if isinstance(sites, Targets) and sites.lit]


class Arrive(PhaseAction[Situation], frozen=True):
    piece: str
    space: Space

    def perform(self, play: Play) -> None:
        piece, space = play.piece(self.piece), self.space
        play.log(f"{play.now.name(piece)} arrives in {play.now.board.title(space)}", "EU-SEQ-3", space=space)
        control.enter(play, piece.id, [space])
