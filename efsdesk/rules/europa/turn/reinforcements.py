"""Units that arrive during the game (EU-SEQ-3)."""

from collections.abc import Sequence
from functools import partial

from efsdesk.engine.actions import Refusal
from efsdesk.engine.prompts import Targets
from efsdesk.engine.state import Piece
from efsdesk.rules.europa import control, terms
from efsdesk.rules.europa.engineers import ports
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.europa.turn.calendar import turn_name
from efsdesk.rules.hexwar.turn import arrivals


def pick_up(now: Situation, pieces: Sequence[Piece]) -> Targets | Refusal:
    phases, closed = (terms.INITIAL, terms.MOVEMENT), partial(ports.closed, now)
    return arrivals.pick_up(now, pieces, phases, "EU-SEQ-3", turn_name=partial(turn_name, now), closed=closed)


def placeable(now: Situation, side: str) -> list[Piece]:
    return arrivals.placeable(now.boxed(terms.ARRIVING, side), lambda piece: pick_up(now, [piece]))


def arrive(play: Play, arrival: arrivals.Arrive) -> None:
    arrivals.log_arrival(play, arrival, "EU-SEQ-3")
    control.enter(play, arrival.piece, [arrival.space])
