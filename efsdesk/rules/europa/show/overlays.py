"""The overlays: supply and railways."""

from collections.abc import Iterator
from itertools import combinations

from efsdesk.board import Space
from efsdesk.engine.display import Zone
from efsdesk.engine.position import where
from efsdesk.rules.europa import railways, supply, terms
from efsdesk.rules.europa.engineers import crews, regauging
from efsdesk.rules.europa.movement.reach import Reach, reach
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.hexwar.movement.moves import rested
from efsdesk.rules.hexwar.show.picture import land, railhead_zones


def zones(now: Situation, name: str, side: str) -> list[Zone]:
    if name == "supply":
        reached = frozenset(filter(supply.net(now, side).reaches, land(now)))
        return [Zone(reached, "supplied", f"In {side.capitalize()} supply")]
    if name == "railhead":
        return _railhead_reach(now, side)
    if name == "rail":
        usable = (s for s in railways.track_hexes(now) if now.owner(s) == side and not railways.unusable(now, side, s))
        return [Zone(frozenset(usable), "command", f"Track open to {side.capitalize()} trains")]
    return []


def _railhead_reach(now: Situation, side: str) -> list[Zone]:
    """EUR-2: what the railroad engineers on the track can regauge in this movement phase, or else in their next."""
    passed = set(_along_the_line(_moving(now, side), side))
    track = {space for space in passed if regauging.foreign(now, side, space)}
    trial = Play(now.scenario, now.state)
    for space in track:
        regauging.convert(trial, space)
    trial.paint(terms.OWNER, dict.fromkeys(passed, side))
    waiting = [space for space in now.layer(terms.NEW_TRACK) if now.owner(space) == side]
    trial.paint(terms.NEW_TRACK, dict.fromkeys([*track, *waiting]))
    return railhead_zones(track.union(waiting), supply.net(now, side).extent, supply.net(trial.now, side).extent)


def _moving(now: Situation, side: str) -> Situation:
    if now.acting(side, terms.MOVEMENT):
        return now
    return rested(now, side, f"{side}-{terms.MOVEMENT}")


def _along_the_line(now: Situation, side: str) -> Iterator[Space]:
    """Each engineer alone, and each two in a hex together (EU-CON-6)."""
    engineers = [piece for piece in now.placed(side) if crews.is_railroad_engineer(now, piece)]
    for space in dict.fromkeys(map(where, engineers)):
        here = [piece for piece in engineers if piece.space == space]
        for crew in (*combinations(here, 1), *combinations(here, 2)):
            found = reach(now, crew, "regauge")
            if isinstance(found, Reach):
                for end in found.hexes():
                    yield from found.routes(end)[0].path
