"""The Reinforcement and Withdrawal phase (REIN-1 to REIN-3, ASP-5)."""

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, refuse
from efsdesk.engine.answers import Decline, Pick
from efsdesk.engine.position import ids_of
from efsdesk.engine.prompts import Offer, Prompt, Sites
from efsdesk.engine.scoring.casualties import EXITED
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision
from efsdesk.engine.wording import counted
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.boxes import enter, to_box
from efsdesk.rules.efs.movement.airlift import points_track
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.supply import sources
from efsdesk.rules.efs.terms import ARRIVING, PHASE, POOL, foe
from efsdesk.rules.efs.turn.arrivals import entry_hexes, is_placed, scheduled
from efsdesk.rules.efs.turn.stage import StageRules
from efsdesk.rules.efs.victory import score
from efsdesk.rules.hexwar.turn import arrivals

_ASPS_DUE = PHASE + "asps-due"
_AT_HAND = (terms.LATER, ARRIVING, terms.READY, terms.FLOWN, terms.DAMAGED)


class Reinforcements(StageRules):
    def begin(self, play: Play) -> None:
        now, turn = play.now, play.state.turn
        for piece in arrivals.due(now, self.side):
            make_available(play, piece.id)
            play.log(f"{now.name(piece)} is available as a reinforcement", "REIN-1")
        play.add(points_track(self.side), scheduled(now, self.side).air_transport)
        due, stock = scheduled(now, self.side).asp, len(now.boxed(POOL, self.side))
        if due > stock:
            play.log(
                f"{counted(due - stock, self.side.capitalize() + ' ASP')} lost for want of supply counters", "ASP-5"
            )
        play.set(_ASPS_DUE, min(due, stock))
        leaving = (
            piece for piece in now.pieces.values() if piece.side == self.side and now.unit(piece).withdraws == turn
        )
        play.then(*(Withdraw(side=self.side, piece=piece.id) for piece in leaving if piece.box != EXITED))

    def idle(self, now: Situation) -> bool:
        return all(piece.box == POOL and len(depot_sites(now, self.side)) <= 1 for piece in self._waiting(now))

    def prompt(self, now: Situation) -> Prompt:
        due = now.number(_ASPS_DUE)
        text = f"{counted(due, 'ASP')} to drag to a source. Any left go to the one nearest your army." if due else ""
        waiting = ids_of(self._waiting(now))
        return Prompt(
            self.side,
            now.phase.title,
            text or "Drag new units from the tray, or end the phase to put off their arrival.",
            waiting=waiting,
        )

    def end(self, play: Play) -> None:
        now = play.now
        troops = now.held(self.side)
        nearest = sorted(depot_sites(now, self.side), key=lambda s: sum(now.grid.distance(s, t) for t in troops))
        due = now.number(_ASPS_DUE)
        if nearest:
            for piece in now.boxed(POOL, self.side)[:due]:
                arrive(play, arrivals.Arrive(piece.id, nearest[0]))
        elif due:
            play.log(f"{counted(due, f'{self.side.capitalize()} ASP')} lost for want of a free supply source", "REIN-2")

    def _waiting(self, now: Situation) -> list[Piece]:
        off_map = (*now.boxed(POOL, self.side), *now.boxed(ARRIVING, self.side))
        return arrivals.placeable(off_map, lambda piece: pick_up(now, piece))


def make_available(play: Play, id: str) -> None:
    profile = play.now.profile(play.piece(id))
    if profile.hq:
        play.mark([id], terms.NON_OP)
    to_box(play, id, terms.READY if profile.air else ARRIVING)


def pick_up(now: Situation, piece: Piece) -> Sites | Refusal | None:
    if piece.space is not None:
        return None
    if piece.box == POOL:
        if not (now.acting(piece.side, "reinforcement") and now.number(_ASPS_DUE)):
            return refuse("No ASP is arriving now", "ASP-5")
        hexes, why = depot_sites(now, piece.side), refuse("New ASPs appear at a friendly supply source", "REIN-2")
    elif piece.box == ARRIVING and is_placed(now, piece):
        if not now.acting(piece.side, "reinforcement", "movement"):
            return refuse("It is placed in the Reinforcement phase", "REIN-1")
        hexes, why = entry_hexes(now, piece), arrivals.not_an_entry("REIN-1")
    else:
        return None
    return arrivals.sites(now, piece, hexes, why)


def depot_sites(now: Situation, side: str) -> list[Space]:
    return [
        space for space in sources(now, side) if space not in now.held(foe(side)) and space not in now.uncontested(side)
    ]


def arrive(play: Play, arrival: arrivals.Arrive) -> None:
    if play.piece(arrival.piece).box == POOL:
        play.add(_ASPS_DUE, -1)
        arrivals.log_arrival(play, arrival, "REIN-2")
    else:
        arrivals.log_arrival(play, arrival, "REIN-1")
    enter(play, arrival.piece, [arrival.space], "placed")


class Withdraw(Decision[Situation], frozen=True, kw_only=True, tag="withdraw"):
    """REIN-3."""

    piece: str

    def prompt(self, position: Situation) -> Prompt:
        now, due = position, position.pieces[self.piece]
        lost = (due.space is None and due.box not in _AT_HAND) or terms.OOS in due.marks
        kind = (now.unit(due).type, now.unit(due).size)
        in_play = (*now.placed(self.side), *now.boxed(terms.READY, self.side), *now.boxed(terms.FLOWN, self.side))
        similar = [p for p in in_play if (now.unit(p).type, now.unit(p).size) == kind and terms.OOS not in p.marks]
        choices, offers = [due], []
        if lost:
            choices, offers = similar, [Offer("Concede 1 VP", Decline())]
        offers += [Offer(now.name(p), Pick(p.id), group="Withdraw instead", piece=p.id) for p in choices]
        text = f"{now.name(due)} is due to leave, but is lost or Out of Supply. Remove a similar unit or concede 1 VP."
        return Prompt(self.side, "Withdrawal", text, tuple(offers))

    def answer(self, draft: Play, action: Action) -> None:
        if not isinstance(action, Pick):
            score(draft, foe(self.side), 1, f"{self.side.capitalize()} withdrawals not made", "REIN-3")
            return
        piece = draft.piece(action.piece)
        draft.log(f"{draft.now.name(piece)} is withdrawn", "REIN-3", space=piece.space)
        to_box(draft, piece.id, terms.OUT)
