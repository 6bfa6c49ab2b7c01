"""One side's reading of the map at the start of a phase: its goals, the enemy's reach, and what is cut off."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache

from msgspec.structs import replace

from efsdesk.board import Space, link
from efsdesk.board.kinds import BARRED, GROUND
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.opponent.hex.easy import EasySurvey
from efsdesk.opponent.hex.raids import route_to
from efsdesk.opponent.hex.survey import RoughCosts
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.combat.model import Combat
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.special.base import specials_of
from efsdesk.rules.efs.special.bridges import Bridges
from efsdesk.rules.efs.special.nkvd import Nkvd
from efsdesk.rules.efs.supply import has_route, trace
from efsdesk.rules.efs.supply_cuts import what_cuts
from efsdesk.rules.efs.terms import AXIS, SNOW
from efsdesk.rules.hexwar.terrain import Features, Kind, Quality
from efsdesk.rules.hexwar.terrain.lookup import NOTHING

_HINDRANCE = {"m": 1, "X": 3, "A": 5}
"""What the signs of the terrain chart add to a step."""
_UNBRIDGED = 12
_GOALS_WEIGHED = 6


def defense_of(now: Situation, piece: Piece) -> int:
    """Its defense, with a guess for an untried unit."""
    return 2 if terms.UNTRIED in piece.marks else now.values(piece).defense


def is_nkvd(now: Situation, piece: Piece) -> bool:
    return any(isinstance(special, Nkvd) for special in specials_of(now, piece))


def is_bridge(now: Situation, piece: Piece) -> bool:
    return any(isinstance(special, Bridges) for special in specials_of(now, piece))


def is_siege_gun(now: Situation, piece: Piece) -> bool:
    return now.profile(piece).artillery and bool(now.profile(piece).flip)


def supposing(now: Situation, piece: Piece) -> Situation:
    """The position with one piece changed."""
    return now.with_state(replace(now.state, pieces={**now.pieces, piece.id: piece}))


@lru_cache(maxsize=256)
def _across_country(terrain: Features) -> int | None:
    """A step into clear is 2, and each further MP is 1."""
    cost = 2
    for kind in terrain.kinds:
        halves, sign = kind.cost_in(terms.DRY)
        if sign == BARRED:
            return None
        replaces_clear = kind.group == GROUND or Quality.REPLACES_GROUND in kind
        cost += max(0, halves // 2 - 1) if replaces_clear else halves // 2
        cost += _HINDRANCE.get(sign, 0) + int(Quality.SWAMP in kind)
    return cost


def _cover(terrain: Kind) -> float:
    if drm := terrain.drm_in(terms.DRY, terms.SOVIET):
        return drm + 1 if Quality.CITY in terrain else drm
    return 0.3 if Quality.SETTLEMENT in terrain or Quality.SHELTERS in terrain else 0


def _screen(hexside: Kind) -> float:
    return 3 if Quality.HALVES_ATTACK in hexside else 1.5 * (hexside.drm_in(terms.DRY) or 0)


@dataclass(frozen=True)
class _Costs(RoughCosts):
    frozen: bool

    def step(self, a: Space, b: Space) -> int | None:
        terrain, hexside, routes = self.terrain.at(b), self.terrain.between(a, b), self.terrain.along(a, b)
        cost = 1 if Quality.ROAD in routes else _across_country(terrain)
        if cost is None or Quality.WATER in terrain:
            return None
        for kind in hexside.leading:
            halves, sign = kind.cost_in(terms.DRY)
            if self.frozen and Quality.FREEZES in kind:
                continue
            if Quality.NO_BRIDGES not in kind and (routes or link(a, b) in self.bridges):
                continue
            if sign == BARRED:
                return None
            cost += _UNBRIDGED if sign == "one hex" else halves
        return cost


class EfsSurvey(EasySurvey):
    """The Axis presses if it is the stronger or is losing, and the Soviets only if both are so."""

    now: Situation

    def is_eager(self, losing: bool) -> bool:
        stronger = self._might(self.side) > 0.8 * self._might(self.enemy)
        return (stronger or losing) if self.side == AXIS else (stronger and losing)

    def rough_costs(self, side: str) -> RoughCosts:
        return _Costs(self.now.terrain, self.now.weather == SNOW, bridges=frozenset(self.now.crossings(side)))

    def punch(self, space: Space) -> tuple[int, int]:
        now = self.now
        troops = [piece for piece in now.troops(space, self.enemy) if not now.profile(piece).artillery]
        # Soviet foot units attack before they march.
        quick = [now.values(p).move for p in troops if self.enemy == AXIS or now.profile(p).motorized]
        return sum(now.values(piece).attack for piece in troops), max(quick, default=0)

    def shelter(self, space: Space) -> float:
        now, fronts = self.now, self.fronts(space)
        ground = sum(map(_cover, now.terrain.at(space).kinds)) + (space in now.works(self.side))

        def screen(near: Space) -> float:
            hexside = now.terrain.between(near, space) if now.weather != SNOW else NOTHING
            return sum(map(_screen, hexside.kinds)) + now.line_against(self.enemy, near, space)

        return ground + sum(map(screen, fronts)) / max(1, len(fronts))

    def prize(self, space: Space) -> float:
        """What emptying a hex is worth, in steps."""
        late = self.now.state.turn / self.now.setup.turns
        return 0.4 + (1.2 + 1.5 * late) * self.wanted.get(space, 0) + 0.25 * self.breaks.get(space, 0)

    def credit(self, combat: Combat) -> float:
        """What making an attack is worth whatever comes of it, in steps."""
        return 0.0

    @cached_property
    def breaks(self) -> dict[Space, float]:
        """Where this side's cut supply routes are blocked, and how much strength each would feed."""
        now, found = self.now, defaultdict[Space, float](float)
        for piece in now.placed(self.side):
            if not has_route(now, piece) and (at := what_cuts(now, self.side, where(piece)).at) is not None:
                found[at] += 2 + defense_of(now, piece)
        if self.side == AXIS:
            for space, points in self.kept.items():
                if not trace(now, AXIS).reaches(space) and (at := what_cuts(now, AXIS, space).at) is not None:
                    found[at] += 3 * points
        return dict(found)

    @cached_property
    def ways(self) -> dict[Space, list[int]]:
        """The distances to each of the nearest places that it wants."""
        held = self.now.held(self.side)
        near = sorted(self.wanted, key=lambda goal: min((self.now.grid.distance(goal, s) for s in held), default=0))
        return {goal: self.way_to({goal: 0}, self.side, 8) for goal in near[:_GOALS_WEIGHED]}

    @cached_property
    def enemy_needs(self) -> dict[Space, float]:
        """The enemy's hexes that need supply, and what cutting each off is worth."""
        now, last = self.now, self.now.state.turn >= self.now.setup.turns
        found = {
            space: sum(defense_of(now, piece) for piece in now.troops(space, self.enemy)) * (1 if self.presses else 0.3)
            for space in sorted(now.held(self.enemy))
        }
        # VIC-5: the Axis scores a place only in supply.
        if self.enemy == AXIS:
            for space, points in self.wanted.items():
                if now.owner(space) == AXIS:
                    found[space] = found.get(space, 0) + points * (15 if last else 3)
        return found

    @cached_property
    def lifelines(self) -> dict[Space, float]:
        """How much of that a unit in each hex might cut off."""
        now, found = self.now, defaultdict[Space, float](float)
        supply = trace(now, self.enemy)
        for space, worth in self.enemy_needs.items():
            if worth and supply.reaches(space):
                route = set(route_to(supply, space)) - now.held(self.enemy)
                for near in {near for step in route for near in now.grid.within(step, 1)}:
                    found[near] += worth * (1.5 if near in route else 1)
        return dict(found)

    def _might(self, side: str) -> int:
        return sum(self.now.values(p).attack + defense_of(self.now, p) for p in self.now.placed(side))
