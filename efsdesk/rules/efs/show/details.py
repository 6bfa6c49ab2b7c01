"""What hovering a unit or a hex tells."""

from collections.abc import Iterator

from efsdesk.board import Space
from efsdesk.engine.display import Details, Line, Overlay
from efsdesk.engine.own_things import own_titles
from efsdesk.engine.state import Piece
from efsdesk.engine.wording import counted
from efsdesk.rules.efs import command, depots, terms
from efsdesk.rules.efs.show.faces import counter
from efsdesk.rules.efs.show.overlays import range_of
from efsdesk.rules.efs.show.picture import markers
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.special.base import specials_of
from efsdesk.rules.efs.special.mechanisms import special_zones
from efsdesk.rules.efs.supply import trace
from efsdesk.rules.efs.supply_cuts import Cut, what_cuts
from efsdesk.rules.efs.terms import SIDES, foe
from efsdesk.rules.hexwar.show.details import hex_title, supply_route, whose_ground


def about_piece(now: Situation, id: str) -> Details:
    piece = now.pieces[id]
    unit, profile = now.unit(piece), now.profile(piece)
    facts = [*own_titles(now.setup, unit), unit.formation or unit.model or f"{profile.label} {unit.size or ''}".strip()]
    if profile.combat and terms.UNTRIED not in piece.marks:
        facts.append(f"{now.steps(piece)} of {profile.steps} steps" if piece.losses else counted(profile.steps, "step"))
    lines = [badge.meaning for badge in counter(now, piece).face.badges]
    overlay = Overlay()
    if piece.space is not None:
        told, route = _supply(now, piece, piece.space)
        lines += [*told, *_duties(now, piece)]
        zones = (*range_of(now, piece), *special_zones(now, [piece]))
        overlay = Overlay(zones, route)
    elif piece.box == terms.LATER:
        lines.append(f"Arrives on turn {unit.arrives} (REIN-1)")
    if unit.withdraws and piece.box != terms.OUT:
        lines.append(f"Is withdrawn on turn {unit.withdraws} (REIN-3)")
    lines += [line for special in specials_of(now, piece) for line in special.describe(now, piece)]
    return Details(now.name(piece), " · ".join(facts), tuple(lines), overlay)


def about_space(now: Situation, space: Space) -> Details:
    facts = []
    for side in SIDES:
        if troops := now.troops(space, side):
            supplied = "in General Supply" if trace(now, side).reaches(space) else "no supply route"
            facts += [f"{now.stacking(troops)} of {now.charts.stacking_limit} stacking points", supplied]
    facts = facts or whose_ground(now, space)
    lines = [marker.meaning for marker in markers(now) if marker.space == space]
    cut = [end for border in sorted(now.blown_bridges) if space in border for end in border if end != space]
    lines += [f"The bridge to {now.board.title(end)} is blown (VAR-2)" for end in cut]
    if now.interdiction(space):
        lines.append(f"Interdiction level {now.interdiction(space)} (AIR-15)")
    if now.weather_at(space) != now.season_at(space):
        lines.append("Lingering Mud (WX-3)")
    elif now.season_at(space) != now.weather:
        lines.append(f"{now.season_at(space).capitalize()} (ZONE-4)")
    return Details(hex_title(now, space, now.terrain.at(space).kinds), " · ".join(facts), tuple(lines))


def _supply(now: Situation, piece: Piece, space: Space) -> tuple[list[str], tuple[Line, ...]]:
    if not now.profile(piece).needs_supply:
        return [], ()
    supply = trace(now, piece.side)
    if supply.reaches(space):
        route, lines = supply_route(now, space, supply.route(space))
        return [f"{route} (SUP-2)"], lines
    cut = what_cuts(now, piece.side, space)
    told = [f"No supply route. {cut.reason}"]
    if terms.FED in piece.marks:
        told.append("In General Supply for this turn all the same (SUP-15, SUP-16)")
    return told, tuple(line for line in _broken_route(cut) if len(line.spaces) > 1)


def _broken_route(cut: Cut) -> Iterator[Line]:
    """As a supply route up to the break, and as a cut one from there on."""
    broken = False
    for kind, hexes in cut.legs:
        if broken:
            yield Line(tuple(hexes), "cut")
        elif cut.at in hexes:
            broken, index = True, hexes.index(cut.at)
            yield from (Line(tuple(hexes[:index]), kind), Line(tuple(hexes[max(0, index - 1) :]), "cut"))
        else:
            yield Line(tuple(hexes), kind)


def _duties(now: Situation, piece: Piece) -> list[str]:
    profile = now.profile(piece)
    if profile.hq and terms.NON_OP in piece.marks:
        return [f"Recovers on a roll of {profile.recovery} or less (HQ-7)"]
    if profile.hq:
        uses: tuple[command.Use, ...] = ("activation", "reaction", "order")
        left = ", ".join(counted(command.points_left(now, piece, use), use) for use in uses)
        return [f"Command value {command.command_value(now, piece)}. Left in this phase: {left} (HQ-2)"]
    if profile.supply:
        return [f"{counted(depots.points(piece), 'ASP')}: one supplies one attack within an LOC (ASP-2)"]
    pinned = piece.space in now.zoc(foe(piece.side)) and profile.combat
    return ["In an enemy ZOC (ZOC-5)"] if pinned else []
