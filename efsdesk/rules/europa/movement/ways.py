"""What one step costs in each way of moving (EU-MOV-1 to EU-MOV-5, EU-ZOC-4, EU-RAI-2 to EU-RAI-5, EUR-2)."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.board.kinds import BARRED
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import where
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import Piece
from efsdesk.rules.europa import railways, resources, terms
from efsdesk.rules.europa.engineers import crews, labor, regauging
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.europa.terms import MUD, SNOW, TICKS, foe
from efsdesk.rules.hexwar.terrain import Kind, Quality

_BARRED = 99 * TICKS
"""Dearer than any route, which is the only way in."""
_MOST_KEPT = 4000
_ENEMY = refuse("An enemy hex is entered only by overrun", "EU-MOV-1")


class Cost(Struct, frozen=True):
    ticks: int = 0
    rules: tuple[str, ...] = ()

    def plus(self, other: "Cost") -> "Cost":
        return Cost(self.ticks + other.ticks, self.rules + other.rules)


Steps = Mapping[Space, Cost | Refusal]
"""From one hex, into each of its neighbours."""


class Walk:
    """Ordinary movement. `party` are all the units that move together, `piece` among them."""

    noun, style = "Move", "move"
    rules: tuple[str, ...] = ()

    def __init__(self, now: Situation, piece: Piece, party: Sequence[Piece]) -> None:
        self.now, self.piece, self.party = now, piece, party
        self.profile, self.side = now.profile(piece), piece.side
        self.enemies, self.zoc = now.held(foe(piece.side)), now.zoc(foe(piece.side))
        # The ground is the same for every unit that walks alike.
        walker = self.profile.heavy, self.profile.mountaineers
        self._ground = _known_steps(now.scenario, walker, going=now.going)
        self._prices = _known_prices(now.scenario, walker)

    def forbidden(self) -> Refusal | None:
        """Why the unit cannot move this way at all."""
        return self._only_administrative()

    def outset(self) -> Cost:
        """What is paid before the first step."""
        return Cost()

    def on_course(self, a: Space, b: Space) -> bool:
        """Whether a step is of the kind that this way of moving takes, even if it is closed now."""
        return True

    def steps(self, a: Space) -> Steps:
        ground = self._over_ground(a)
        if type(self) is Walk and a not in self.zoc and self.enemies.isdisjoint(ground):
            return ground
        return {b: self.step(a, b) for b in ground}

    def step(self, a: Space, b: Space) -> Cost | Refusal:
        ground = self._over_ground(a)[b]
        if isinstance(ground, Refusal):
            return ground
        return _ENEMY if b in self.enemies else ground.plus(self.zoc_cost(a, b))

    def terrain(self, a: Space, b: Space) -> Cost:
        now, weather, heavy = self.now, self.now.weather_at(b), self.profile.heavy
        climate = now.charts.weather[weather]
        extra = climate.motorized if heavy else climate.foot
        slowed = Cost(extra * TICKS, ("EU-WEA-2",) * bool(extra))
        across, by_route = self._across_country(a, b), self._route_rate(a, b)
        if by_route is None or across.ticks <= by_route:
            return slowed.plus(across)
        if now.demolished(a, b):
            return slowed.plus(across).plus(Cost(0, ("EU-MOV-3",)))
        return slowed.plus(Cost(by_route, ("EU-MOV-3",))).plus(self._crossing(a, b, bridged=True))

    def zoc_cost(self, a: Space, b: Space, ignoring: Iterable[Space] = ()) -> Cost:
        """`ignoring` are hexes whose units are being overrun."""
        if a not in self.zoc or self.zoc[a].issubset(ignoring):
            return Cost()
        through = b in self.zoc and not self.zoc[b].issubset(ignoring)
        costs = self.now.charts.zoc.through if through else self.now.charts.zoc.leave
        return Cost(costs[self.profile.motorized] * TICKS, ("EU-ZOC-2", "EU-ZOC-4"))

    def _over_ground(self, a: Space) -> Steps:
        """As if there were no enemy."""
        if a not in self._ground:
            if len(self._ground) > _MOST_KEPT:
                self._ground.clear()
            self._ground[a] = {b: self._priced(a, b) for b in self.now.grid.neighbours(a)}
        return self._ground[a]

    def _priced(self, a: Space, b: Space) -> Cost | Refusal:
        """A map has few different steps. The key is all that `prohibited` and `terrain` ask about."""
        now, board = self.now, self.now.board
        routes = board.routes_at(a, b)
        key = now.weather_at(b), board.terrain_at(b), board.border_at(a, b), routes, routes and now.demolished(a, b)
        if key not in self._prices:
            self._prices[key] = now.prohibited(self.piece, a, b) or self.terrain(a, b)
        return self._prices[key]

    def _route_rate(self, a: Space, b: Space) -> int | None:
        """EU-MOV-3: that of clear, unless the route has its own."""
        terrain = self.now.terrain
        return min(
            (self._price(kind, b) or self._price(terrain.clear, b) for kind in terrain.along(a, b).kinds), default=None
        )

    def _across_country(self, a: Space, b: Space) -> Cost:
        now = self.now
        ground, rules = now.ground(b)
        price = sum(self._price(kind, b) for kind in (ground, *now.besides_ground(b)))
        if price != self._price(now.terrain.clear, b):
            rules += ("EU-TER-1",)
        return Cost(price, rules).plus(self._crossing(a, b, bridged=False))

    def _crossing(self, a: Space, b: Space, bridged: bool) -> Cost:
        cost = Cost()
        for kind in self.now.terrain.between(a, b).leading:
            if bridged and Quality.NO_BRIDGES not in kind:
                continue
            if self.now.frozen(kind, b):
                cost = cost.plus(Cost(0, ("EU-WEA-2",)))
            elif price := self._price(kind, b):
                cost = cost.plus(Cost(price, ("EU-TER-1",)))
        return cost

    def _price(self, kind: Kind, space: Space) -> int:
        special = None
        if self.profile.heavy:
            special = kind.motorized_cost
        elif self.profile.mountaineers and any(kind.mountain_cost.values()):
            special = kind.mountain_cost
        halves, sign = kind.cost_in(self.now.weather_at(space), special)
        return _BARRED if sign == BARRED else halves * TICKS // 2

    def _only_administrative(self) -> Refusal | None:
        begun = terms.ADMINISTRATIVE in self.piece.marks
        return refuse("A move that began as administrative must stay so", "EU-MOV-5") if begun else None


@cached
def _known_steps(scenario: Scenario, walker: object, *, going: object) -> dict[Space, Steps]:
    return {}


@cached
def _known_prices(scenario: Scenario, walker: object) -> dict[object, Cost | Refusal]:
    return {}


class Administrative(Walk):
    noun, style = "Administrative move", "strategic"
    rules = ("EU-MOV-4", "EU-MOV-5")

    def forbidden(self) -> Refusal | None:
        if self.now.phase != terms.MOVEMENT:
            return refuse("Administrative movement is for the movement phase", "EU-MOV-5")
        if terms.SPENT in self.piece.notes and terms.ADMINISTRATIVE not in self.piece.marks:
            return refuse("It has already moved in another way, or worked", "EU-MOV-5")
        return self._unsafe(where(self.piece))

    def step(self, a: Space, b: Space) -> Cost | Refusal:
        now = self.now
        if isinstance(walked := super().step(a, b), Refusal):
            return walked
        if refusal := self._unsafe(b):
            return refusal
        if not now.routed(a, b) and Quality.FAST_GOING not in now.ground(b)[0]:
            return self.terrain(a, b)
        pace = Cost(TICKS if now.weather_at(b) in (MUD, SNOW) else TICKS // 2)
        wading = self._crossing(a, b, now.routed(a, b))
        return pace.plus(wading) if wading.ticks else pace

    def _unsafe(self, space: Space) -> Refusal | None:
        title = self.now.board.title(space)
        if not self.now.long_owned(space, self.side):
            return refuse(f"{title} has not been friendly since the turn began", "EU-MOV-5")
        near_enemy = not self.enemies.isdisjoint(self.now.grid.neighbours(space))
        return refuse(f"{title} is next to the enemy", "EU-MOV-5") if near_enemy else None


class Train(Walk):
    noun, style = "Rail move", "rail"
    rules = ("EU-RAI-2",)

    def forbidden(self) -> Refusal | None:
        if self.now.phase != terms.MOVEMENT:
            return refuse("Rail movement is for the movement phase", "EU-RAI-2", "EU-SEQ-4")
        refusal = self._only_administrative() or closed_to_trains(self.now, self.side, where(self.piece), self.party)
        return refusal or railways.over_capacity(self.now, self.side, rail_load(self.now, self.party))

    def on_course(self, a: Space, b: Space) -> bool:
        return bool(railways.track(self.now, a, b))

    def step(self, a: Space, b: Space) -> Cost | Refusal:
        now = self.now
        if refusal := no_train_between(now, self.side, a, b, self.party):
            return refusal
        low = railways.track(now, a, b) == terms.LOW_RAIL
        pace = now.charts.rail.low_capacity_hexes_per_mp if low else now.charts.rail.hexes_per_mp
        return Cost(TICKS // pace, ("EU-RAI-4",) * (a in self.zoc or b in self.zoc))


def rail_load(now: Situation, party: Sequence[Piece]) -> Fraction:
    """EU-RAI-3, EU-RES-2: a unit is charged once a phase, however often it boards."""
    boarding = [piece for piece in party if terms.RAILED not in piece.marks]
    motorized = [piece for piece in boarding if now.profile(piece).motorized]
    return now.res(boarding) + now.res(motorized) + sum(resources.load(now, piece) for piece in party)


def closed_to_trains(now: Situation, side: str, space: Space, party: Sequence[Piece] = ()) -> Refusal | None:
    if refusal := railways.unusable(now, side, space):
        return refusal
    title = now.board.title(space)
    if not now.long_owned(space, side) or space in now.held(foe(side)):
        return refuse(f"{title} has not been friendly since the turn began", "EU-RAI-2")
    if space in now.zoc(foe(side)):
        guarded = any(piece not in party for piece in now.troops(space, side))
        if not (guarded and now.option("rail-through-zoc")):
            return refuse(f"{title} is in an enemy ZOC", "EU-RAI-5")
    return None


def no_train_between(now: Situation, side: str, a: Space, b: Space, party: Sequence[Piece] = ()) -> Refusal | None:
    if not railways.track(now, a, b) or now.wet(a, b):
        return refuse("No railway leads there", "EU-RAI-2")
    if now.demolished(a, b):
        return refuse("The bridge is demolished", "EU-RAI-2", "EU-MOV-3")
    return closed_to_trains(now, side, b, party)


class Regauging(Walk):
    """Along the line on foot, changing the gauge of each hex on the way. Entering a hex makes it friendly."""

    noun, style = "Regauging", "rail"
    rules = ("EUR-2",)

    def forbidden(self) -> Refusal | None:
        now, piece = self.now, self.piece
        if refusal := regauging.unfit(now, piece) or labor.out_of_hours(now, piece):
            return refusal
        if self.party[2:]:
            return crews.THIRD_BUILDER
        if not railways.has_track(now, where(piece)):
            return refuse("There is no track here", "EUR-2")
        return None if now.owner(where(piece)) == self.side else refuse(crews.NOT_OWNED, "EUR-2")

    def outset(self) -> Cost:
        return self.work_in(where(self.piece))

    def on_course(self, a: Space, b: Space) -> bool:
        return bool(railways.track(self.now, a, b))

    def step(self, a: Space, b: Space) -> Cost | Refusal:
        if not self.on_course(a, b):
            return refuse("Regauging follows the track", "EUR-2")
        walked = super().step(a, b)
        return walked if isinstance(walked, Refusal) else walked.plus(self.work_in(b))

    def work_in(self, space: Space) -> Cost:
        if not regauging.foreign(self.now, self.side, space):
            return Cost()
        quick = crews.is_quick(self.now, self.party)
        return Cost(regauging.cost(self.now, space) // (2 if quick else 1), ("EUR-3", "EU-CON-6") * quick)


GAITS: dict[str, type[Walk]] = {"": Walk, "administrative": Administrative, "rail": Train, "regauge": Regauging}
