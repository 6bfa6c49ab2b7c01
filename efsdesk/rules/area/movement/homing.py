"""Flying home, in one action, the aircraft that cannot stay where they are (AA-AIR-2)."""

from collections.abc import Sequence

from efsdesk.board import Space
from efsdesk.board.search import flood
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.draft import Draft
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.prompts import Offer
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction
from efsdesk.rules.area import terms
from efsdesk.rules.area.forces import advance, ashore
from efsdesk.rules.area.movement import aircraft, legality
from efsdesk.rules.area.movement.march import Path, log_move
from efsdesk.rules.area.situation import Play, Situation


class FlyHome(PhaseAction[Situation], frozen=True):
    """Those that have nowhere to land yet stay, since a carrier may still come for them."""

    pieces: tuple[str, ...]

    def refusal(self, now: Situation) -> Refusal | None:
        if now.stage != terms.NON_COMBAT:
            return refuse("Aircraft fly home in non-combat movement", "AA-AIR-2")
        if not _foreseen(now, self.pieces):
            return refuse("None of these needs a landing place and can reach one", "AA-AIR-2")
        return None

    def perform(self, play: Play) -> None:
        for path, planes in _fly(play, self.pieces).items():
            log_move(play, "flies", planes, path)


def offers(now: Situation, pieces: Sequence[Piece], label: str) -> list[Offer]:
    """It says where each would land."""
    planes = ids_of(now.of_kind(pieces, "air")) if now.stage == terms.NON_COMBAT else ()
    landings: dict[Space, list[Piece]] = {}
    for path, flight in _foreseen(now, planes).items():
        landings.setdefault(path[-1], []).extend(flight)
    detail = "; ".join(f"{now.listed(landed)} to {now.name(space)}" for space, landed in landings.items())
    return [Offer(label, FlyHome(planes), detail=detail)] if landings else []


def _foreseen(now: Situation, planes: Sequence[str]) -> dict[Path, list[Piece]]:
    return _fly(Draft(now.scenario, now.state), planes) if planes else {}


def _fly(play: Play, planes: Sequence[str]) -> dict[Path, list[Piece]]:
    """One at a time, because each takes up room on a deck, and those with the least range choose first."""
    flights: dict[Path, list[Piece]] = {}
    adrift = [plane for plane in aircraft.stranded(play.now) if plane.id in planes]
    for plane in sorted(adrift, key=play.now.moves_left):
        if path := _way_home(play.now, plane):
            flights.setdefault(path, []).append(plane)
            for space in path[1:]:
                advance(play, [ashore(play.piece(plane.id))], space)
    return flights


def _way_home(now: Situation, plane: Piece) -> Path | None:
    """Back to where it took off if troops or a carrier are there, or else to the best guarded landing place."""
    found = flood([where(plane)], now.open_skies, now.moves_left(plane))

    def preference(space: Space) -> tuple[bool, bool, int, int]:
        guards = len(now.of_kind(now.friends(space), "land", "sea"))
        base = guards > 0 and plane.trail[:1] == (space,)
        return not base, now.is_sea(space), -guards, found.costs[space]

    havens = [space for space in found.costs if now.was_friendly(space) or (now.is_sea(space) and now.friends(space))]
    paths = (tuple(found.path(space)) for space in sorted(havens, key=preference))
    return next((path for path in paths if legality.refusal(now, [plane], path) is None), None)
