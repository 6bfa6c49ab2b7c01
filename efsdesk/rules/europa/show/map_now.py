"""The printed map as play has changed it: works razed, and track laid or regauged."""

import dataclasses

from efsdesk.board import Board, Border, Space, link
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.scenario import Scenario
from efsdesk.rules.europa import railways, terms
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.hexwar.terrain import Quality

REGAUGED_RAIL, REGAUGED_LOW_RAIL = "regauged-railway", "regauged-low-capacity-railway"
"""Kinds of route that only the painter knows."""

_Changes = dict[str, frozenset[Space]]
_Links = dict[str, frozenset[Border]]


@cached
def map_now(now: Situation) -> Board:
    return _changed(now.scenario, terrain=_razed(now), routes=_track(now))


@cached
def _changed(scenario: Scenario, *, terrain: _Changes, routes: _Links) -> Board:
    """The same object for as long as nothing changes, so that the painter keeps its tiles."""
    board = scenario.board
    if not (terrain or routes):
        return board
    return dataclasses.replace(board, terrain={**board.terrain, **terrain}, routes={**board.routes, **routes})


def _razed(now: Situation) -> _Changes:
    """EU-TER-4: the kinds of terrain whose hexes differ from the printed ones."""
    printed, known, changed = now.board.terrain, now.terrain.kinds.terrain, _Changes()
    for space in sorted(now.layer(terms.RAZED)):
        for name in sorted(now.board.terrain_at(space)):
            if name in known and Quality.RAZED_ON_CAPTURE in known[name]:
                changed[name] = changed.get(name, printed[name]) - {space}
                if left := known[name].captured:
                    changed[left] = changed.get(left, printed.get(left, frozenset())) | {space}
    return changed


def regauged(now: Situation) -> set[Space]:
    """The hexes whose track is not of the map's gauge."""
    printed = railways.map_gauge(now)
    return {space for space, gauge in now.layer(terms.GAUGE).items() if gauge != printed}


def regauged_alone(now: Situation) -> set[Space]:
    """Track is drawn as regauged only between two such hexes, so these need a sign."""
    drawn = _track(now)
    return regauged(now).difference(*drawn.get(REGAUGED_RAIL, ()), *drawn.get(REGAUGED_LOW_RAIL, ()))


def laid_on_roads(now: Situation) -> set[Border]:
    around = ((a, b) for a in now.layer(terms.ROAD_TRACK) for b in now.grid.neighbours(a))
    return {link(a, b) for a, b in around if railways.laid_on_road(now, a, b)}


@cached
def _track(now: Situation) -> _Links:
    """The kinds of route whose links differ from the printed ones."""
    drawn_as = {
        name: REGAUGED_LOW_RAIL if Quality.LOW_CAPACITY in kind else REGAUGED_RAIL
        for name, kind in now.terrain.kinds.routes.items()
        if Quality.RAILWAY in kind
    }
    return _relaid(now.scenario, drawn_as=drawn_as, converted=regauged(now), laid=laid_on_roads(now))


@cached
def _relaid(scenario: Scenario, *, drawn_as: dict[str, str], converted: set[Space], laid: set[Border]) -> _Links:
    printed, changed = scenario.board.routes, _Links()
    if laid:
        main_line = next(name for name, regauged_as in drawn_as.items() if regauged_as == REGAUGED_RAIL)
        changed[main_line] = printed.get(main_line, frozenset()) | laid
    for name, new_name in drawn_as.items():
        links = changed.get(name) or printed.get(name, frozenset())
        if relaid := {pair for pair in links if converted.issuperset(pair)}:
            changed[name] = links - relaid
            changed[new_name] = changed.get(new_name, frozenset()) | relaid
    return changed
