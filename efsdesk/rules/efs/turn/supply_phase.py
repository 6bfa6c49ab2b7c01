"""The Supply phase: markers, and ASPs spent on General Supply (SUP-10 to SUP-16)."""

from efsdesk.board import Space
from efsdesk.engine.actions import refuse
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Offer, Prompt, Reminder
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction
from efsdesk.engine.wording import counted
from efsdesk.rules.efs import depots, terms
from efsdesk.rules.efs.announcements import Began, announce
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.supply import cut_off, has_route, served_from, trace
from efsdesk.rules.efs.supply_cuts import what_cuts
from efsdesk.rules.efs.terms import EMERGENCY, OOS, PHASE
from efsdesk.rules.efs.turn.stage import StageRules

_RELIEVED = PHASE + "relieved"


class SupplyPhase(StageRules):
    def idle(self, now: Situation) -> bool:
        return not any(offer.refusal is None for offer in self._offers(now))

    def prompt(self, now: Situation) -> Prompt:
        needy, spending = cut_off(now, self.side), tuple(offer for offer in self._offers(now) if offer.refusal is None)
        task = "Spend an ASP to supply units that have no route" if spending else "Choose from the panel"
        return Prompt(
            self.side,
            now.phase.title,
            f"{task}, or end the phase.",
            offers=spending,
            reminders=tuple(
                Reminder(f"{now.name(p)} will be marked {_next_marker(p)[1]} (SUP-10)", p.space) for p in needy
            ),
        )

    def end(self, play: Play) -> None:
        now, changed = play.now, []
        if now.free_play:
            return
        for piece in now.placed(self.side):
            if has_route(now, piece):
                changed.append(piece.unmarked(EMERGENCY, OOS))
                if changed[-1] != piece:
                    play.log(f"{now.name(piece)} is back in supply", "SUP-10", space=piece.space)
            elif OOS not in piece.marks:
                mark, title = _next_marker(piece)
                changed.append(piece.unmarked(EMERGENCY).marked(mark))
                cause = what_cuts(now, self.side, where(piece)).reason
                play.log(
                    f"{now.name(piece)} is marked {title}. {cause.text}", "SUP-10", *cause.rules, space=piece.space
                )
        play.put(*changed)
        announce(play, Began("supply-checked", self.side))

    def _offers(self, now: Situation) -> list[Offer]:
        return [offer for depot in depots.depots(now, self.side) for offer in offers(now, depot)]


def passes_supply_check(now: Situation, side: str, space: Space) -> bool:
    """Whether a fortification has a route, whatever ZOC is on its hex (STR-9), or an ASP relieves it (SUP-15)."""
    return trace(now, side).would_reach(space) or space in now.layer(_RELIEVED)


def offers(now: Situation, piece: Piece) -> list[Offer]:
    if not now.profile(piece).supply or piece.space is None:
        return []
    label = f"Spend an ASP from {now.board.label(piece.space)} on General Supply"
    if not now.acting(piece.side, "supply"):
        return [Offer(label, refusal=refuse("Only in the Supply phase", "SUP-15"))]
    reach = served_from(now, piece, now.charts.supply.relief, fringe=True)
    needy = [unit for space in reach for unit in now.troops(space, piece.side) if not has_route(now, unit)]
    works = [
        space for space in now.works(piece.side) if space in reach and not passes_supply_check(now, piece.side, space)
    ]
    refusal = None if needy or works else refuse("Everything within its reach has a route", "SUP-15")
    detail = f"Supplies {now.names(needy) or counted(len(works), 'fortification')} for this turn (SUP-15)"
    return [Offer(label, Relieve(piece.id), refusal=refusal, detail="" if refusal else detail)]


def _next_marker(piece: Piece) -> tuple[str, str]:
    return (OOS, "Out of Supply") if {EMERGENCY, OOS} & set(piece.marks) else (EMERGENCY, "Emergency Supply")


class Relieve(PhaseAction[Situation], frozen=True):
    """Spend a depot's ASP on General Supply (SUP-15)."""

    piece: str

    def perform(self, play: Play) -> None:
        now, depot = play.now, play.piece(self.piece)
        reach = served_from(now, depot, now.charts.supply.relief, fringe=True)
        play.paint(_RELIEVED, dict.fromkeys(reach, 1))
        play.mark((piece.id for space in reach for piece in now.troops(space, depot.side)), terms.FED)
        depots.spend(play, depot.id, "on General Supply", "SUP-15")
