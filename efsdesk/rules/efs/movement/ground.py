"""Marching and driving (MOV-3 to MOV-8, MOV-11), and strategic movement (MOV-14, MOV-15)."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from efsdesk.board import Space, link
from efsdesk.board.kinds import BARRED
from efsdesk.engine.actions import Refusal, refuse, together
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import Piece
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.charts import WEATHERS
from efsdesk.rules.efs.movement.terrain import Price, Walker, miring, price
from efsdesk.rules.efs.movement.ways import Way
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.terms import MUD, SNOW, SOVIET, foe
from efsdesk.rules.hexwar.movement.ways import Leg, Node
from efsdesk.rules.hexwar.terrain import Features, Kind, Quality
from efsdesk.rules.hexwar.terrain.lookup import NOTHING

_MOST_KEPT = 4000
_OFF_ROAD = refuse("Strategic movement keeps to roads", "MOV-14")


class Ground(Way):
    """A node remembers the MOV-4 debt: what more its hex costs if the unit leaves it off the road."""

    zoc_charge = 2
    one_hex = True
    sprawls = True

    def __init__(self, now: Situation, piece: Piece) -> None:
        super().__init__(now, piece)
        profile, soviet = now.profile(piece), piece.side == SOVIET
        self.walker = Walker(
            wheeled=profile.wheeled,
            surcharged=profile.wheeled and not (soviet and profile.armor),
            climber=profile.climber,
            motorway=soviet or profile.wheeled,
            artillery=profile.artillery,
        )
        self._prices = _known_prices(now.scenario, self.walker)
        self._crossings = now.crossings(piece.side)
        self._works = now.works(foe(piece.side))
        # The ground is the same for every unit that walks alike, until one of these changes.
        ground = (now.weather, now.lingering_mud, self._crossings, self._works, now.layer(terms.BREACHED))
        self._legs = _known_legs(now.scenario, piece.side, self.walker, ground=ground)
        self._across: dict[tuple[Space, int], Leg] = {}

    def legs(self, node: Node) -> Iterable[Leg]:
        return [self.step(node, near) for near in self.now.grid.neighbours(node[0])]

    def halt(self, nodes: Mapping[Node, int]) -> Node:
        # MOV-1: a move is priced from its start, so pausing here must not cost more than passing through.
        (space, _), least = next(iter(nodes.items()))
        return space, min(cost + debt for (_, debt), cost in nodes.items()) - least

    def arrival(self, space: Space) -> Iterable[Leg]:
        # A road in an edge hex is taken to run on off the map.
        return [self._leg(space, NOTHING, self.now.terrain.routes_in(space), None, False, 0)]

    def step(self, node: Node, to: Space) -> Leg:
        """Into a neighbouring hex. A subclass adds its own limits here."""
        return self._unlimited(node)[self.now.grid.neighbours(node[0]).index(to)]

    def _unlimited(self, node: Node) -> list[Leg]:
        legs = self._legs.get(node)
        if legs is None:
            if len(self._legs) > _MOST_KEPT:
                self._legs.clear()
            legs = self._legs[node] = self._leaving(node)
        return legs

    def _leaving(self, node: Node) -> list[Leg]:
        now, here = self.now, node[0]
        legs = [self._step(node, near) for near in now.grid.neighbours(here)]
        swamp = miring(self.walker, now.weather_at(here), now.terrain.at(here))
        if swamp is None:
            return legs
        mired = refuse(f"In this weather it leaves {swamp.phrase} only along a road or railway", "MOV-3")
        return [leg if now.terrain.along(here, leg.node[0]) else replace(leg, bar=mired, one_hex=False) for leg in legs]

    def _step(self, node: Node, to: Space) -> Leg:
        here, debt = node
        border, routes = self.now.terrain.between(here, to), self.now.terrain.along(here, to)
        if border is routes is NOTHING:
            # Most steps are across open country, where it does not matter which hex is left.
            if (leg := self._across.get((to, debt))) is None:
                leg = self._across[to, debt] = self._leg(to, border, routes, here, False, debt)
            return leg
        line = bool(border) and self.now.line_against(self.piece.side, here, to)
        return self._leg(to, border, routes, here, line, 0 if Quality.ROAD in routes else debt)

    def _leg(self, to: Space, border: Features, routes: Features, here: Space | None, line: bool, owed: int) -> Leg:
        now = self.now
        crossing = self._crossings.get(link(here, to)) if here is not None and border is not NOTHING else None
        works, weather = self._works.get(to), now.weather_at(to)
        key = (weather, now.terrain.at(to), border, routes, crossing is not None, works is None)
        found = self._prices.get(key)
        if found is None:
            found = self._prices[key] = price(self.walker, *key)
        cost, rules, note = found.cost + owed, found.rules, ""
        if owed:
            rules += ("MOV-4",)
        if weather != now.weather:
            rules += ("WX-3",)
        if crossing and found.spanned:
            rules, note = (
                (*rules, crossing.rule),
                f"Crosses the {found.spanned.noun} by {crossing.name} ({crossing.rule})",
            )
        if works or line:
            cost, rules = cost + 2, (*rules, "MOV-8")
        if works:
            rules += (works.blocks,)
            if Quality.ROAD in routes:
                note = f"The enemy {works.name} in {self.board.label(to)} blocks the road ({works.blocks})"
        bar = self._bar(found.bar, to, weather) if found.bar else None
        return Leg((to, found.debt), cost, rules, bar, found.one_hex, note)

    def _bar(self, obstacle: Kind, to: Space, weather: str) -> Refusal:
        rules = ("MOV-3", *self.now.weather_rules(to))
        if obstacle in self.now.terrain.at(to).kinds:
            return refuse(_no_entry(obstacle, weather), *rules)
        if Quality.MAJOR_RIVER not in obstacle:
            return refuse(_no_crossing(obstacle, weather), *rules)
        if weather == MUD:
            return refuse("In Mud only a bridge crosses a major river", *rules, "MOV-11")
        if self.walker.artillery:
            return refuse("Artillery needs a bridge over a major river", "MOV-11", "MOV-3")
        return refuse(
            "Without a bridge, a major river takes a unit's whole move, starting on its bank", "MOV-11", "MOV-3"
        )


@cached
def _known_prices(scenario: Scenario, walker: Walker) -> dict[object, Price]:
    return {}


@cached
def _known_legs(scenario: Scenario, side: str, walker: Walker, *, ground: object) -> dict[Node, list[Leg]]:
    return {}


class March(Ground):
    """The ordinary move, which has no limits of its own."""

    def legs(self, node: Node) -> Iterable[Leg]:
        return self._unlimited(node)


class Strategic(Ground):
    style = "strategic"
    one_hex = False
    enters_zoc = refuse("Strategic movement may not enter an enemy ZOC", "MOV-14")
    range_rules: tuple[str, ...] = ("MOV-14",)

    def refusal(self) -> Refusal | None:
        space = self.piece.space
        if space is None:
            return None
        if Quality.ROAD not in self.now.terrain.routes_in(space):
            return refuse("Strategic movement starts on a road", "MOV-14")
        return strategic_start(self.now, self.piece.side, space)

    def arrival(self, space: Space) -> Iterable[Leg]:
        return [self._on_road(leg, self.now.terrain.routes_in(space)) for leg in super().arrival(space)]

    def step(self, node: Node, to: Space) -> Leg:
        return self._on_road(super().step(node, to), self.now.terrain.along(node[0], to))

    def _on_road(self, leg: Leg, routes: Features) -> Leg:
        if Quality.ROAD not in routes:
            # Dear, so that a refusal is explained along the road wherever there is one.
            return Leg(leg.node, leg.cost + 8, leg.rules, _OFF_ROAD, note=leg.note)
        muddy_lane = self.now.weather == MUD and Quality.MAIN_ROAD not in routes
        bar = leg.bar or strategic_entry(self.now, self.piece.side, leg.node[0])
        return replace(leg, rules=(*leg.rules, "MOV-15") if muddy_lane else leg.rules, bar=bar)

    def note_move(self, play: Play, cost: int) -> None:
        play.mark([self.piece.id], terms.BY_STRATEGIC)


def strategic_start(now: Situation, side: str, space: Space) -> Refusal | None:
    in_zoc = space in now.zoc(foe(side))
    struck = side == SOVIET and now.interdiction(space)
    return together(
        [
            refuse("Strategic movement may not start in an enemy ZOC", "MOV-14") if in_zoc else None,
            refuse("Strategic movement may not start in an interdicted hex", "MOV-15") if struck else None,
        ]
    )


def strategic_entry(now: Situation, side: str, space: Space) -> Refusal | None:
    if side == SOVIET and now.interdiction(space):
        return refuse(f"{now.board.title(space)} is interdicted", "MOV-15")
    if works := now.works(foe(side)).get(space):
        return refuse(f"The enemy {works.name} in {now.board.title(space)} blocks the road", works.blocks, "MOV-14")
    return None


def _no_entry(terrain: Kind, weather: str) -> str:
    if Quality.WATER in terrain:
        return f"It cannot enter {terrain.phrase}"
    sign = terrain.cost_in(weather).sign
    if sign == "A":
        return f"Off the road only mountain infantry enters {terrain.noun} terrain"
    text = f"it enters {terrain.phrase} only along a road{' or railway' if sign == 'X' else ''}"
    lasting = all(terrain.cost_in(other).sign == sign for other in WEATHERS)
    return text.capitalize() if lasting else f"In this weather {text}"


def _no_crossing(hexside: Kind, weather: str) -> str:
    if hexside.cost_in(weather).sign == "one hex":
        return f"Without a bridge, {hexside.phrase} takes a unit's whole move, starting beside it"
    if all(hexside.cost_in(other).sign == BARRED for other in WEATHERS):
        return f"It cannot cross {hexside.phrase}"
    if Quality.FREEZES in hexside and Quality.NO_BRIDGES in hexside and weather != SNOW:
        return f"{hexside.phrase.capitalize()} can be crossed only when Snow has frozen it"
    return f"It cannot cross {hexside.phrase} in this weather"
