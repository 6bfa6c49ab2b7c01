"""The scenario's zones as players see them: only those that something still uses, and not in secret."""

from efsdesk.board import Space
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.display import Overlay
from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.scenario import Place, Scenario
from efsdesk.engine.show.zones import zones_overlay
from efsdesk.engine.zones import area_of, zone_references, zone_title
from efsdesk.rules.hexwar import limits
from efsdesk.rules.hexwar.position import HexPosition
from efsdesk.rules.hexwar.terms import ARRIVING, LATER, SET_UP

_MOST_TINTED = 200
"""A larger zone fills the window, and its tint would only dull the map."""


def overlay(now: HexPosition) -> Overlay:
    occupied = {space for side in now.sides for space in now.stands(side)}
    return zones_overlay(now.board, now.setup.zones, in_use(now), occupied, _MOST_TINTED)


def titles_at(now: HexPosition, space: Space) -> list[str]:
    zones = now.setup.zones
    return [zone_title(name) for name in zones if name in in_use(now) and space in area_of(now.scenario, name)]


@cached
def in_use(now: HexPosition) -> set[str]:
    used = {name for place, name in _uses(now.scenario) if _matters(now, place)}
    places = [where for piece in now.boxed(SET_UP) for where in now.unit(piece).sets_up]
    places += [where for piece in (*now.boxed(LATER), *now.boxed(ARRIVING)) for where in now.unit(piece).enters]
    return used | {plain_name(where) for where in places if isinstance(where, str)}


@cached
def _uses(scenario: Scenario) -> list[tuple[Place, str]]:
    named = zone_references(scenario.setup) if scenario.setup.zones else ()
    return [(place, plain_name(name)) for place, name in named if plain_name(name) in scenario.setup.zones]


def _matters(now: HexPosition, place: Place) -> bool:
    match place:
        case ("events", int(n), *_):
            return not now.setup.events[n].secret
        case ("limits", int(n), *_):
            return not limits.is_over(now, now.setup.limits[n])
    return place[0] != "units"
