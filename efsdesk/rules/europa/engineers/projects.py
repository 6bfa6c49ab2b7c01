"""What takes turns to build, who builds it and where: forts, airfields, better track and ports.

EU-CON-3, EUR-4 to EUR-6, EUP-3, EUP-5. How the work proceeds is in construction.py.
"""

from collections.abc import Callable

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.state import Piece
from efsdesk.rules.europa import railways, terms
from efsdesk.rules.europa.engineers import crews, ports
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.hexwar.terrain import Quality


class Project(Struct, frozen=True):
    """`steady` work takes no notice of the weather or of a second builder."""

    verb: str
    done: str
    rules: tuple[str, ...]
    unfit_builder: Callable[[Situation, Piece], Refusal | None]
    unfit_site: Callable[[Situation, Space], Refusal | None]
    complete: Callable[[Play, Space, str], None]
    steady: bool = False


def _not_railroad(now: Situation, piece: Piece) -> Refusal | None:
    return None if crews.is_railroad_engineer(now, piece) else refuse("Only railroad engineers take part", "EUR-4")


def _not_port_engineer(now: Situation, piece: Piece) -> Refusal | None:
    able = piece.side == terms.ALLIED and now.profile(piece).kind == "port-construction-engineer"
    return None if able else refuse("Only an Allied port construction engineer can", "EUP-3")


def _fort_site(now: Situation, space: Space) -> Refusal | None:
    built = now.fortifications(space)
    return refuse(f"The hex already has its {built[0].noun}", "EU-CON-3") if built else None


def airfield_site(now: Situation, space: Space, replacing: bool = True) -> Refusal | None:
    """With `replacing`, a temporary airfield is not in the way."""
    if not now.major_city(space) and Quality.NO_AIRFIELDS in (ground := now.natural(space)):
        return refuse(f"No airfield can be built in {ground.phrase}", "EU-CON-3")
    gives_way = replacing and now.layer(terms.AIRFIELD).get(space) == terms.TEMPORARY
    return refuse("The hex already has an airfield", "EU-CON-3") if now.airbase(space) and not gives_way else None


def _track_site(now: Situation, space: Space) -> Refusal | None:
    if not railways.has_track(now, space):
        return refuse("Only existing track can be upgraded", "EUR-5")
    low = Quality.LOW_CAPACITY in now.terrain.routes_in(space) and space not in now.layer(terms.UPGRADED)
    return None if low else refuse("The track here is already of high capacity", "EUR-4")


def _road_site(now: Situation, space: Space) -> Refusal | None:
    if Quality.ROAD not in now.terrain.routes_in(space):
        return refuse("Nothing builds a railway across open country", "EUR-5")
    if not now.option("road-upgrades"):
        return refuse("Roads are upgraded only under the option", "EUR-6", "EUR-5")
    if now.zone_kind(space) == "arctic":
        return refuse("No road in the Arctic can be upgraded", "EUR-6")
    roads = [near for near in now.grid.neighbours(space) if Quality.ROAD in now.terrain.along(space, near)]
    if space in now.layer(terms.ROAD_TRACK) or all(railways.track(now, near, space) == terms.RAIL for near in roads):
        return refuse("The road already has track along it", "EUR-6")
    return None


def _port_site(now: Situation, space: Space) -> Refusal | None:
    return None if ports.destroyed(now, space) else refuse("There is no destroyed port here", "EUP-3")


def _painting(layer: str, value: str | None) -> Callable[[Play, Space, str], None]:
    return lambda play, space, side: play.paint(layer, {space: value})


def _lay_track(play: Play, space: Space, side: str) -> None:
    if not railways.has_track(play.now, space):
        own = railways.gauges(play.now, side)[0]
        play.paint(terms.GAUGE, {space: None if own == railways.map_gauge(play.now) else own})
    play.paint(terms.ROAD_TRACK, {space: terms.YES})


PROJECTS = {
    "fort": Project(
        "Build a fort",
        "A fort is finished",
        ("EU-CON-2", "EU-CON-3"),
        crews.not_a_builder,
        _fort_site,
        _painting(terms.FORT, terms.YES),
    ),
    "airfield": Project(
        "Build an airfield",
        "An airfield is finished",
        ("EU-CON-3",),
        crews.not_a_builder,
        airfield_site,
        _painting(terms.AIRFIELD, terms.PERMANENT),
    ),
    "upgrade": Project(
        "Upgrade the track",
        "The track is upgraded to high capacity",
        ("EUR-4",),
        _not_railroad,
        _track_site,
        _painting(terms.UPGRADED, terms.YES),
    ),
    "road-upgrade": Project(
        "Upgrade the road to track", "Track is laid on the road", ("EUR-6",), _not_railroad, _road_site, _lay_track
    ),
    "rebuild": Project(
        "Rebuild the port",
        "The port is rebuilt, with its damage still to repair,",
        ("EUP-3",),
        _not_port_engineer,
        _port_site,
        _painting(terms.DESTROYED, None),
        steady=True,
    ),
}


def easy_ground(now: Situation, space: Space) -> bool:
    return Quality.EASY_BUILDING in now.ground(space)[0]
