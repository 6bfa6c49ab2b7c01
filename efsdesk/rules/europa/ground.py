"""The ground as the weather and demolished bridges leave it (EU-TER-1, EU-TER-3, EU-TER-5, EU-WEA-2)."""

from functools import cached_property

from efsdesk.board import Border, Space, link
from efsdesk.board.kinds import BARRED, CLEAR, GROUND
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import Layer
from efsdesk.engine.scenario import Scenario
from efsdesk.rules.europa.charts import Charts, typed_charts
from efsdesk.rules.europa.terms import FROST, SNOW
from efsdesk.rules.europa.terrain_chart import kinds_of
from efsdesk.rules.hexwar.sky import Sky
from efsdesk.rules.hexwar.terrain import Features, Kind, Quality, TerrainMap


@cached
def terrain_of(scenario: Scenario) -> TerrainMap:
    return TerrainMap(scenario.board, kinds_of(scenario.charts, scenario.board.kinds))


@cached
def charts_in(scenario: Scenario) -> Charts:
    return typed_charts(scenario.charts)


class Ground:
    """What a position and a table of step costs have in common. Each gives its `sky` and `bridges`."""

    scenario: Scenario
    terrain: TerrainMap

    @cached_property
    def sky(self) -> Sky[str]:
        raise NotImplementedError

    @cached_property
    def bridges(self) -> Layer:
        """Those that are demolished."""
        raise NotImplementedError

    def weather_at(self, space: Space) -> str:
        return self.sky.over(space)

    def natural(self, space: Space) -> Kind:
        return _natural(self.scenario, self.terrain.at(space))

    def ground(self, space: Space) -> tuple[Kind, tuple[str, ...]]:
        """The hex's row of the terrain chart, and the clauses that made it other than its natural terrain."""
        natural = self.natural(space)
        if city := self.terrain.at(space).having(Quality.REPLACES_GROUND):
            return city, () if CLEAR in natural.lineage else ("EU-TER-3",)
        if natural.frozen and self.weather_at(space) in (FROST, SNOW):
            return self.terrain.kinds.terrain[natural.frozen], ("EU-WEA-2",)
        return natural, ()

    def besides_ground(self, space: Space) -> list[Kind]:
        """What else is printed in a hex and adds its effects, such as a dot city. Fortifications are apart."""
        apart = {Quality.REPLACES_GROUND, Quality.FORTIFICATION}
        leading = self.terrain.at(space).leading
        return [kind for kind in leading if kind.group != GROUND and apart.isdisjoint(kind.qualities)]

    def river(self, a: Space, b: Space) -> Kind | None:
        return self.terrain.between(a, b).having(Quality.RIVER)

    def frozen(self, hexside: Kind, space: Space) -> bool:
        """EU-WEA-2, for a hexside that is crossed into this hex."""
        return Quality.FREEZES in hexside and self.weather_at(space) == SNOW

    def bridge_bit(self, a: Space, b: Space) -> tuple[Space, int]:
        """A demolished bridge is kept in the lower of its hexes, as one bit for each direction."""
        low, high = link(a, b)
        return low, 1 << self.scenario.board.grid.around(low).index(high)

    def demolished(self, a: Space, b: Space) -> bool:
        if min(a, b) not in self.bridges:
            return False
        low, bit = self.bridge_bit(a, b)
        bits = self.bridges[low]
        return bool((max(0, bits) if isinstance(bits, int) else 1) & bit)

    def demolished_bridges(self) -> list[Border]:
        pairs = ((a, b) for a in sorted(self.bridges) for b in self.scenario.board.grid.neighbours(a))
        return [(a, b) for a, b in pairs if a < b and self.demolished(a, b)]

    def routed(self, a: Space, b: Space) -> bool:
        """Whether an uncut road or railway joins two hexes."""
        return bool(self.scenario.board.routes_at(a, b)) and not self.demolished(a, b)

    def wet(self, a: Space, b: Space) -> bool:
        return Quality.WATER in self.terrain.at(b) or Quality.WATER in self.terrain.between(a, b)

    def barring(self, a: Space, b: Space) -> Kind | None:
        """A kind whose cost is "barred", unless an uncut route leads through it."""
        for kind in (*self.terrain.at(b).kinds, *self.terrain.between(a, b).kinds):
            barred = BARRED in kind.cost.values() and kind.cost_in(self.weather_at(b)).sign == BARRED
            if barred and not self.frozen(kind, b) and (Quality.NO_BRIDGES in kind or not self.routed(a, b)):
                return kind
        return None

    def closed_step(self, a: Space, b: Space, heavy: bool) -> Refusal | None:
        if self.wet(a, b):
            return refuse("A sea or lake cannot be entered or crossed", "EU-TER-1")
        if barred := self.barring(a, b):
            return refuse(f"{barred.title} cannot be entered or crossed here", "EU-TER-1")
        if self.weather_at(b) == SNOW and heavy and Quality.MOUNTAINOUS in self.ground(b)[0]:
            by_road = Quality.ROAD in self.terrain.along(a, b) and not self.demolished(a, b)
            text = "In snow, c/m units and artillery enter mountains only along an uncut road"
            return None if by_road else refuse(text, "EU-TER-5")
        return None


@cached
def _natural(scenario: Scenario, terrain: Features) -> Kind:
    """The highest kind of ground in a hex, or the kind that is a mix of those in it if that is higher still."""
    printed = [kind for kind in terrain.kinds if kind.group == GROUND]
    names = {name for kind in printed for name in kind.lineage}
    mixes = [kind for kind in terrain_of(scenario).kinds.terrain.values() if kind.mix_of and names >= {*kind.mix_of}]
    return max(printed + mixes, key=lambda kind: kind.rank)
