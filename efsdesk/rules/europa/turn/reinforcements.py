"""Units that arrive during the game (EU-SEQ-3)."""

from collections.abc import Sequence

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.prompts import Targets
from efsdesk.engine.state import Piece
from efsdesk.rules.europa import control, terms
from efsdesk.rules.europa.engineers import ports
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.europa.turn.calendar import turn_name
from efsdesk.rules.hexwar.turn import arrivals


def pick_up(now: Situation, pieces: Sequence[Piece]) -> Targets | Refusal:
    piece = pieces[0]
    if len(pieces) > 1:
        return Refusal("Reinforcements are placed one at a time")
    if piece.box == terms.LATER:
        return refuse(f"It arrives on {turn_name(now, now.unit(piece).arrives or 1)}", "EU-SEQ-3")
    if piece.box != terms.ARRIVING:
        return Refusal("It has been eliminated")
    if not now.acting(piece.side, terms.INITIAL, terms.MOVEMENT):
        return refuse("It is placed in its side's initial or movement phase", "EU-SEQ-3")

    def closed(space: Space) -> Refusal | None:
        return arrivals.enemy_held(now, piece.side, space, "EU-SEQ-3") or ports.closed(now, space)

    hexes = [space for space in arrivals.listed_entries(now, piece) if not now.at_sea(space)]
    return arrivals.sites(now, piece, hexes, arrivals.not_an_entry("EU-SEQ-3"), closed)


def placeable(now: Situation, side: str) -> list[Piece]:
    return arrivals.placeable(now.boxed(terms.ARRIVING, side), lambda piece: pick_up(now, [piece]))


def arrive(play: Play, arrival: arrivals.Arrive) -> None:
    arrivals.log_arrival(play, arrival, "EU-SEQ-3")
    control.enter(play, arrival.piece, [arrival.space])
