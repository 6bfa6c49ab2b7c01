"""What hovering a unit or a hex tells."""

from collections.abc import Iterator

from efsdesk.board import Space
from efsdesk.engine.display import Details, Overlay
from efsdesk.engine.own_things import own_titles
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import figure
from efsdesk.rules.europa import railways, supply, terms
from efsdesk.rules.europa.engineers import construction, crews, ports
from efsdesk.rules.europa.engineers.projects import PROJECTS
from efsdesk.rules.europa.show.picture import markers
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.europa.supply_cuts import what_cuts
from efsdesk.rules.europa.terms import mp
from efsdesk.rules.europa.turn.calendar import turn_name
from efsdesk.rules.hexwar.show.details import hex_title, supply_route, whose_ground
from efsdesk.rules.hexwar.terrain import Quality
from efsdesk.rules.hexwar.words import as_title, spoken


def about_piece(now: Situation, id: str) -> Details:
    piece = now.pieces[id]
    profile, unit = now.profile(piece), now.unit(piece)
    facts = [
        *own_titles(now.setup, unit),
        f"{as_title(profile.kind)} {spoken(profile.size)}",
        f"{figure(profile.res)} RE",
    ]
    if profile.motorized:
        facts.append("c/m")
    if piece.space is not None and _has_a_move(now, piece):
        facts.insert(0, f"{mp(now.left(piece))} of {mp(now.allowance(piece))} MP left")
    lines, overlay = list(_abilities(now, piece)), Overlay()
    if piece.box == terms.LATER:
        lines.append(f"Arrives on {turn_name(now, unit.arrives or 1)} (EU-SEQ-3)")
    if piece.space is not None:
        told, overlay = _supply(now, piece.side, piece.space)
        lines += [told, *_doings(now, piece, piece.space)]
    return Details(now.name(piece), " · ".join(facts), tuple(lines), overlay)


def _has_a_move(now: Situation, piece: Piece) -> bool:
    exploits = now.profile(piece).motorized and now.acting(piece.side, terms.EXPLOITATION)
    return exploits or now.acting(piece.side, terms.MOVEMENT)


def _abilities(now: Situation, piece: Piece) -> Iterator[str]:
    profile = now.profile(piece)
    if not profile.supports:
        yield "Self-supported (EU-SPT-2)" if profile.self_supported else "Halved without support (EU-SPT-2)"
    rated = [f"{grade} {effect.upper()}" for effect, grade in profile.ratings.items() if grade in ("full", "half")]
    if rated:
        yield f"Rated {', '.join(rated)} (EU-AEC-3)"
    if profile.has_cadre:
        yield f"Its cadre is {now.unit(piece).back} (EU-LOS-2)"


def _doings(now: Situation, piece: Piece, space: Space) -> Iterator[str]:
    if (task := crews.task_of(piece)) in PROJECTS:
        when = construction.forecast(now, task, crews.crew_of(now, space, piece.side, task))
        yield f"Its work will be {when}, if it stays (EU-CON-5)"
    elif task:
        yield f"{mp(piece.notes.get(crews.PROGRESS, 0))} MP of its work are paid (EU-CON-7)"


def _supply(now: Situation, side: str, space: Space) -> tuple[str, Overlay]:
    net = supply.net(now, side)
    if not net.reaches(space):
        return f"No supply line. {what_cuts(now, side, space)}", Overlay()
    told, lines = supply_route(now, space, net.route(space))
    return f"{told} (EU-SUP-2)", Overlay(lines=lines)


def about_space(now: Situation, space: Space) -> Details:
    board = now.board
    printed = [kind for kind in now.terrain.at(space).kinds if Quality.FORTIFICATION not in kind]
    title = hex_title(now, space, [*printed, *now.fortifications(space)])
    facts = whose_ground(now, space)
    if zone := now.zone(space):
        facts.append(f"{zone.name}: {now.weather_at(space)}")
    lines = [*_track(now, space), *(marker.meaning for marker in markers(now) if marker.space == space)]
    if space in now.layer(terms.RAZED):
        lines.append("Its fortification was captured (EU-TER-4)")
    cut = (near for near in now.grid.neighbours(space) if now.demolished(space, near))
    lines += [f"The bridge to {board.title(near)} is demolished (EU-MOV-3)" for near in cut]
    if ports.working(now, space):
        lines.append(f"Port capacity {ports.full_capacity(now, space) - ports.hits(now, space)} (EU-DMG-3)")
    return Details(title, " · ".join(facts), tuple(lines))


def _track(now: Situation, space: Space) -> Iterator[str]:
    if railways.has_track(now, space):
        kinds = {railways.track(now, near, space) for near in now.grid.neighbours(space)}
        capacity = "high"
        if terms.LOW_RAIL in kinds:
            capacity = "high and low" if terms.RAIL in kinds else "low"
        waiting = ", in use from the next player turn" if space in now.layer(terms.NEW_TRACK) else ""
        yield f"{railways.gauge(now, space).capitalize()}-gauge track of {capacity} capacity{waiting} (EUR-1)"
