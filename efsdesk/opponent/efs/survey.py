"""One side's reading of the map at the start of a phase: its goals, the enemy's reach, and what is cut off."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from efsdesk.board import Space, link
from efsdesk.board.search import cheapest, flood
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.rules.efs import terms, victory
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.supply import has_route, listed_sources, trace
from efsdesk.rules.efs.supply_cuts import what_cuts
from efsdesk.rules.efs.terms import AXIS, SNOW, foe

FAR = 400
_SLOW_GROUND = {"woods": 1, "hill": 1, "marsh": 2, "swamp": 6, "mountain": 5, "alpine": 8}
_UNBRIDGED = 12
_LOOKS_AHEAD = 160


def weight(now: Situation, piece: Piece) -> int:
    """Its defense, with a guess for an untried unit."""
    return 2 if terms.UNTRIED in piece.marks else now.values(piece).defense


class Survey:
    """Distances are in rough half MPs. The side that is short of victory presses; the other holds."""

    def __init__(self, now: Situation, side: str) -> None:
        self.now, self.side, self.enemy = now, side, foe(side)
        self.places = {place.hex: place.points for place in now.setup.victory.places}
        self.wanted = {space: points for space, points in self.places.items() if now.owner(space) != side}
        self.kept = {space: points for space, points in self.places.items() if now.owner(space) == side}
        losing = (victory.total(now) < victory.threshold(now)) == (side == AXIS)
        stronger = self._might(side) > 0.8 * self._might(self.enemy)
        self.presses = stronger and (side == AXIS or losing) and bool(self.wanted or not self.places)

    def step(self, a: Space, b: Space, side: str) -> int | None:
        """What a step costs a typical unit, or None if none can take it."""
        board = self.now.board
        terrain, border, routes = board.terrain_at(b), board.border_at(a, b), board.routes_at(a, b)
        if "sea" in terrain or "sea" in border or ("lake" in border and self.now.weather != SNOW):
            return None
        cost = 1 if routes & terms.ROADS else 2 + sum(_SLOW_GROUND.get(kind, 0) for kind in terrain)
        if border and not routes and self.now.weather != SNOW and link(a, b) not in self.now.crossings(side):
            cost += _UNBRIDGED if "major-river" in border else 2 * bool(border & terms.STREAMS)
        return cost

    def distances(self, starts: dict[Space, int], side: str, held_cost: int = 0) -> dict[Space, int]:
        held, near = self.now.held(foe(side)), self.now.grid.neighbours

        def steps(a: Space) -> Iterable[tuple[Space, int]]:
            return [(b, cost + held_cost * (b in held)) for b in near(a) if (cost := self.step(a, b, side))]

        return cheapest(starts, steps, _LOOKS_AHEAD).costs

    @cached_property
    def to_goal(self) -> dict[Space, int]:
        """To the places that it wants, a richer one counting as nearer; or, with none, to the enemy."""
        best = max(self.wanted.values(), default=0)
        goals = {space: 3 * (best - points) for space, points in sorted(self.wanted.items())}
        return self.distances(goals or dict.fromkeys(sorted(self.now.held(self.enemy)), 0), self.side, 4)

    @cached_property
    def to_home(self) -> dict[Space, int]:
        """The enemy's way to what this side must keep."""
        return self.distances(dict.fromkeys(sorted(self.kept or listed_sources(self.now, self.side)), 0), self.enemy)

    @cached_property
    def from_enemy(self) -> dict[Space, int]:
        return self.distances(dict.fromkeys(sorted(self.now.held(self.enemy)), 0), self.enemy)

    @cached_property
    def enemy_hexes_away(self) -> dict[Space, int]:
        return flood(sorted(self.now.held(self.enemy)), self.now.grid.neighbours, 40).costs

    def away(self, space: Space) -> int:
        return self.enemy_hexes_away.get(space, 41)

    @cached_property
    def threat(self) -> dict[Space, float]:
        """The attack strength that the enemy could bring against each hex in one turn."""
        now, found = self.now, defaultdict[Space, float](float)
        for space in sorted(now.held(self.enemy)):
            troops = [piece for piece in now.troops(space, self.enemy) if not now.profile(piece).artillery]
            strength = sum(now.values(piece).attack for piece in troops)
            if strength:
                # Soviet foot units attack before they march.
                quick = [p for p in troops if self.enemy == AXIS or now.profile(p).motorized]
                radius = 1 + min(4, max((now.values(piece).move for piece in quick), default=0) // 2)
                for near in now.grid.within(space, radius):
                    found[near] += strength / math.sqrt(max(1, now.grid.distance(space, near)))
        return dict(found)

    @cached_property
    def breaks(self) -> dict[Space, float]:
        """Where this side's cut supply routes are blocked, and how much strength each would feed."""
        now, found = self.now, defaultdict[Space, float](float)
        for piece in now.placed(self.side):
            if not has_route(now, piece) and (at := what_cuts(now, self.side, where(piece)).at) is not None:
                found[at] += 2 + weight(now, piece)
        return dict(found)

    @cached_property
    def lifelines(self) -> dict[Space, float]:
        """The enemy strength whose supply route a unit in each hex would block."""
        now, found = self.now, defaultdict[Space, float](float)
        supply = trace(now, self.enemy)
        for space in sorted(now.held(self.enemy)):
            if supply.reaches(space):
                route = {step for _, hexes in supply.route(space) for step in hexes} - now.held(self.enemy)
                strength = sum(weight(now, piece) for piece in now.troops(space, self.enemy))
                for near in {near for step in route for near in now.grid.within(step, 1)}:
                    found[near] += strength
        return dict(found)

    def _might(self, side: str) -> int:
        return sum(self.now.values(p).attack + weight(self.now, p) for p in self.now.placed(side))
