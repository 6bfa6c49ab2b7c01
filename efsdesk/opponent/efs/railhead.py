"""Pushing the Axis railhead toward the objectives that supply cannot reach without it."""

from collections import defaultdict
from collections.abc import Sequence

from efsdesk.board import Space
from efsdesk.board.search import Found, flood
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.prompts import Prompt, Targets
from efsdesk.opponent.advice import Advice
from efsdesk.opponent.hex.survey import has_room
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.supply import WORKS, Trace, Tracer, sources
from efsdesk.rules.efs.terms import AXIS, SOVIET
from efsdesk.rules.hexwar.supply.forces import GROUND, UNITS, ZOC, forces_of
from efsdesk.rules.hexwar.supply.net import RAIL, ROAD
from efsdesk.rules.hexwar.terrain import Quality

_WALKERS_TRIED = 4
_LIGHT = 5
"""The most attack strength that is spared to walk the track."""


@cached
def _unopposed(now: Situation) -> Trace:
    """Axis supply as it would be with no enemy on the map."""
    return Trace(Tracer(now, AXIS, forces_of(now, AXIS), ignored=(UNITS, ZOC, GROUND, WORKS)), sources(now, AXIS))


@cached
def _convertible(now: Situation, turns: int) -> Found[Space]:
    def linked(space: Space) -> list[Space]:
        return [near for near in now.grid.neighbours(space) if Quality.RAILWAY in now.terrain.along(space, near)]

    return flood(sorted(_unopposed(now).rail.hexes), linked, turns * now.charts.rail.conversion_per_line)


def supply_line_to(now: Situation, goal: Space, turns_left: int) -> tuple[list[Space], float]:
    """As `GameFacts.supply_line_to`."""
    if _unopposed(now).reaches(goal):
        return [step for kind, hexes in _unopposed(now).route(goal) if kind in (RAIL, ROAD) for step in hexes], 1
    railway = _track_toward(now, goal, turns_left + 1)
    return (railway, 0.7) if railway else ([], 0.1)


def _track_toward(now: Situation, goal: Space, turns: int) -> list[Space]:
    """The track to convert in so many turns, from the railhead on. It is empty if that would not feed the goal."""
    found, distance, supply = _convertible(now, turns), now.grid.distance, now.charts.supply
    end = min(found.costs, key=lambda space: 2 * distance(space, goal) + found.costs[space], default=None)
    if end is None or distance(end, goal) > supply.loc + supply.road // 2:
        return []
    return found.path(end)[1:]


@cached
def _urgency(now: Situation) -> dict[Space, float]:
    """The points that wait for each hex of track that could be converted in this turn or the next."""
    found, turns = defaultdict[Space, float](float), now.setup.turns - now.state.turn + 1
    for place in now.setup.victory.places:
        if not _unopposed(now).reaches(place.hex):
            for space in _track_toward(now, place.hex, turns)[: 2 * now.charts.rail.conversion_per_line]:
                found[space] += place.points
    return dict(found)


def convert(now: Situation, prompt: Prompt) -> Advice | None:
    lit = prompt.lit if prompt.side == AXIS else {}
    worths = {end: sum(_urgency(now).get(space, 0) for space in target.path) for end, target in lit.items()}
    end = max(worths, key=worths.__getitem__, default=None)
    if end is None or not worths[end]:
        return None
    return Advice(lit[end].action, f"Convert the railway up to {now.board.title(end)}, to feed the objectives beyond")


def walk_the_track(now: Situation, waiting: Sequence[str]) -> Advice | None:
    """RAIL-7: only owned track can be converted, so a light unit passes along the next stretch."""
    stretch = _next_stretch(now)
    if not stretch:
        return None
    places = {place.hex for place in now.setup.victory.places}
    walkers = [
        piece
        for piece in now.on_map(waiting)
        if now.profile(piece).combat
        and not now.profile(piece).artillery
        and now.values(piece).attack <= _LIGHT
        and terms.SPENT not in piece.notes
        and piece.space not in places
    ]
    walkers.sort(key=lambda piece: now.grid.distance(piece.space or 0, stretch[0]) - now.values(piece).move)
    best: tuple[int, Advice] | None = None
    for piece in walkers[:_WALKERS_TRIED]:
        found = now.scenario.rules.pick_up(now, [piece.id])
        for count, space in enumerate(stretch):
            if not isinstance(found, Targets) or space not in found.lit:
                break
            if has_room(now, space, [piece]) and (best is None or count > best[0]):
                reason = f"{now.name(piece)} to {now.board.title(space)}, along the track so that it can be converted"
                best = count, Advice(found.lit[space].action, reason)
            found = found.via([space])
    return best[1] if best else None


def _next_stretch(now: Situation) -> list[Space]:
    """The unowned hexes of the most urgent line, as far as the first enemy, if they would stop this turn's work."""
    urgency, found = _urgency(now), _convertible(now, 2)
    lines = [found.path(end)[1:] for end in urgency if end in found.costs]
    line = max(lines, key=lambda line: sum(urgency.get(space, 0) for space in line), default=[])
    held = [count for count, space in enumerate(line) if space in now.held(SOVIET)]
    line = line[: held[0]] if held else line
    if all(now.owner(space) == AXIS for space in line[: now.charts.rail.conversion_per_line]):
        return []
    return [space for space in line if now.owner(space) != AXIS]
