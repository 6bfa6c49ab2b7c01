"""One side's reading of a Europa map, and how good a hex is for a unit."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from math import log2

from efsdesk.board import Space
from efsdesk.engine.position import Layer
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import Piece
from efsdesk.opponent.hex.easy import EasySurvey, Merits, RatedHex, rated
from efsdesk.opponent.hex.survey import RoughCosts
from efsdesk.rules.europa import supply
from efsdesk.rules.europa.engineers import ports
from efsdesk.rules.europa.ground import Ground
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.europa.terms import CLEAR
from efsdesk.rules.hexwar.sky import Sky
from efsdesk.rules.hexwar.terrain import Features, Kind, Quality, TerrainMap
from efsdesk.rules.hexwar.victory import aims


def _delay(ground: Kind) -> int:
    """The MPs above clear's, on foot and on wheels together."""
    return max(0, (ground.cost_in(CLEAR).halves + ground.cost_in(CLEAR, ground.motorized_cost).halves) // 2 - 2)


def _cover(kind: Kind) -> float:
    """About the DRM that it is worth to a defender."""
    return 1.5 * log2(kind.divisor) - (kind.drm_in(CLEAR) or 0)


def _screen(hexside: Features) -> float:
    return sum(_cover(kind) for kind in hexside.leading if Quality.FORTIFIED_LINE not in kind)


@dataclass
class _Ground(Ground):
    scenario: Scenario
    terrain: TerrainMap
    sky: Sky[str]
    bridges: Layer


@dataclass(frozen=True)
class _Costs(RoughCosts):
    ground: Ground

    def step(self, a: Space, b: Space) -> int | None:
        ground = self.ground
        if ground.wet(a, b) or ground.barring(a, b):
            return None
        if ground.routed(a, b):
            return 2
        return 2 + _delay(ground.ground(b)[0]) + int(2 * _screen(self.terrain.between(a, b)))


class EuropaSurvey(EasySurvey):
    """The stronger side presses; the weaker does too if it is behind and not hopelessly weak."""

    now: Situation

    @cached_property
    def places(self) -> Mapping[Space, int]:
        places = aims.stakes(self.now, self.side)
        for place in self.now.setup.victory.places:
            if place.port_points and not ports.working(self.now, place.hex):
                places[place.hex] = places.get(place.hex, 0) + place.port_points
        return places

    def is_eager(self, losing: bool) -> bool:
        now = self.now
        ours, theirs = (sum(now.profile(p).values.attack for p in now.placed(side)) for side in (self.side, self.enemy))
        return ours > theirs * (0.7 if losing else 1.2)

    def rough_costs(self, side: str) -> RoughCosts:
        return _Costs(self.now.terrain, _Ground(self.now.scenario, self.now.terrain, self.now.sky, self.now.bridges))

    def punch(self, space: Space) -> tuple[int, int]:
        values = [self.now.profile(piece).values for piece in self.now.troops(space, self.enemy)]
        return sum(v.attack for v in values), max(v.move for v in values)

    def resistance(self, space: Space) -> int:
        defense = sum(self.now.profile(piece).values.defense for piece in self.now.troops(space, self.enemy))
        return min(45, int(defense * (1 + self.shelter(space))))

    def shelter(self, space: Space) -> float:
        now, fronts = self.now, self.fronts(space)
        ground = 3 if now.major_city(space) else _cover(now.ground(space)[0])
        built = 2 if now.fortifications(space) else 0
        return ground + built + sum(_screen(now.terrain.between(near, space)) for near in fronts) / max(1, len(fronts))

    def best_hex(self, now: Situation, piece: Piece, spaces: Iterable[Space]) -> RatedHex | None:
        return max(rated(now, piece, spaces, partial(self._merits, now, piece)), default=None)

    def _merits(self, now: Situation, piece: Piece, space: Space, others: list[Piece]) -> Merits:
        profile = now.profile(piece)
        own, beside = profile.values.defense, sum(now.profile(other).values.defense for other in others)
        frail = profile.artillery or not profile.values.attack
        # An advancing unit takes the hexes on its way, and so carries its supply line forward.
        supplied = any(map(supply.net(now, self.side).reaches, (space, *now.grid.neighbours(space))))
        no_supply = 2.0 if self.presses else 12.0
        merits = {
            "danger": -self.danger(space, own + beside) * (2.5 if frail else 1.2),
            "no supply": 0 if supplied else -no_supply,
            "to hold a victory hex": self.garrison(space, own, beside),
            "to take a victory hex": 10 + 8 * self.wanted[space] if space in self.wanted and not others else 0,
        }
        if self.presses:
            return merits | self.pressing(space)
        zoc, held = now.zoc(self.side), now.held(self.side)
        around = now.grid.within(space, int(profile.divisional and not profile.artillery))
        uncontrolled = [near for near in around if {piece.space}.issuperset(zoc.get(near, ()))]
        gaps = sum(near not in held or near == piece.space for near in uncontrolled)
        return merits | self.holding(space, gaps)
