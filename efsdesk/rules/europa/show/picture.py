"""The map of a position: the state of track and works."""

from collections.abc import Iterator

from msgspec.structs import replace

from efsdesk.engine.caching.cached import cached
from efsdesk.engine.display import Line, Marker, Overlay, Picture
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.engine.wording import counted
from efsdesk.rules.europa import railways, resources, supply, terms
from efsdesk.rules.europa.engineers import crews, ports
from efsdesk.rules.europa.profile import Profile
from efsdesk.rules.europa.show.faces import counter
from efsdesk.rules.europa.show.map_now import laid_on_roads, regauged_alone
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.europa.terms import ALLIED, AXIS, SIDES, foe
from efsdesk.rules.hexwar.victory import showing

_WORK_SIGNS = {
    "fort": "strongpoint-building",
    "airfield": "airfield-building",
    "temporary-airfield": "airfield-building",
}


def stack_rank(profile: Profile) -> tuple[int, ...]:
    """The strongest division lies on top."""
    return not profile.divisional, -profile.values.defense


def rank(now: Situation, piece: Piece) -> tuple[int, ...]:
    """Unfinished work is on top, so that its marker shows."""
    return crews.BEGAN not in piece.marks, *stack_rank(now.profile(piece))


def with_own_marks(now: Situation, picture: Picture) -> Picture:
    bridges = (Line(bridge, "demolished-bridge", "×") for bridge in now.demolished_bridges())
    return replace(picture, overlay=Overlay(lines=tuple(bridges)))


@cached
def _palette(now: Situation, side: str | None) -> str:
    if side == ALLIED:
        first = next((piece for piece in now.pieces.values() if piece.side == ALLIED), None)
        return counter(now, first).face.palette if first else "american"
    return "german" if side == AXIS else "marker"


@cached
def markers(now: Situation) -> list[Marker]:
    return [*_objectives(now), *_works(now), *_railheads(now), *_damage(now)]


def _railheads(now: Situation) -> Iterator[Marker]:
    gauge = railways.other_gauge(railways.map_gauge(now))
    user = next((side for side in SIDES if railways.gauges(now, side)[0] == gauge), None)
    for space in sorted(regauged_alone(now)):
        yield Marker(space, "railhead", _palette(now, user), f"{gauge.capitalize()} gauge in this hex (EUR-1)")


def _objectives(now: Situation) -> Iterator[Marker]:
    for side in SIDES:
        for space in supply.sources(now, side):
            if now.owner(space) != foe(side):
                meaning = f"{side.capitalize()} supply source (EU-SUP-2)"
                yield Marker(space, "supply-source", _palette(now, side), meaning)
    yield from showing.markers(now, lambda side: _palette(now, side))
    for space in sorted(now.layer(terms.RESOURCES)):
        if number := now.count(terms.RESOURCES, space):
            meaning, palette = f"{resources.points(number)} (EU-RES-1)", _palette(now, now.owner(space))
            yield Marker(space, "resource-points", palette, meaning, str(number))


def _works(now: Situation) -> Iterator[Marker]:
    for space in sorted(now.layer(terms.FORT)):
        yield Marker(space, "strongpoint", _palette(now, now.owner(space)), "Fort (EU-CON-3)")
    for space, kind in sorted(now.layer(terms.AIRFIELD).items()):
        temporary = kind == terms.TEMPORARY
        meaning = "Temporary airfield (EU-CON-3)" if temporary else "Airfield (EU-CON-3)"
        yield Marker(space, "temporary-airfield" if temporary else "airfield", "marker", meaning)
    # Track on a road is drawn as a line once it joins a neighbour.
    lone = set(now.layer(terms.ROAD_TRACK)).difference(*laid_on_roads(now))
    for space in sorted(lone.union(now.layer(terms.UPGRADED))):
        yield Marker(space, "upgraded-track", "marker", "Upgraded to high-capacity track (EUR-4)")
    for piece in (piece for side in SIDES for piece in now.placed(side) if crews.BEGAN in piece.marks):
        task = crews.task_of(piece)
        meaning = f"{crews.work_called(task).marker} (EUO-4)"
        yield Marker(where(piece), _WORK_SIGNS.get(task, "work"), _palette(now, piece.side), meaning)


def _damage(now: Situation) -> Iterator[Marker]:
    for space in sorted(now.layer(terms.BREAK)):
        yield Marker(space, "broken-track", "damage", "Broken railway (EU-DMG-1)")
    for space in sorted({*now.layer(terms.PORT_HITS), *now.layer(terms.DESTROYED)}):
        if ports.destroyed(now, space):
            yield Marker(space, "destroyed-port", "damage", "Destroyed port: it must be rebuilt before repair (EUP-2)")
        elif hits := ports.hits(now, space):
            meaning = f"Port: {counted(hits, 'hit')}, of a capacity of {ports.full_capacity(now, space)} (EU-DMG-3)"
            yield Marker(space, "port-hits", "damage", meaning, str(hits))
    for space in sorted(now.layer(terms.AIRBASE_HITS)):
        if hits := now.count(terms.AIRBASE_HITS, space):
            yield Marker(space, "airbase-hits", "damage", f"Airbase: {counted(hits, 'hit')} (EU-DMG-3)", str(hits))
