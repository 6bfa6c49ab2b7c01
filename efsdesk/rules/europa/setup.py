"""The keys of a Europa scenario file."""

import datetime
from typing import Annotated, Literal

from msgspec import Meta

from efsdesk.engine.record_shapes import Count, Hex, Record, Turn, Where, ZoneName
from efsdesk.rules.europa.terms import starting_states
from efsdesk.rules.hexwar.setup import HexDelivery, HexHint, HexSetup, HexStart, HexUnit
from efsdesk.rules.hexwar.victory_terms import HexObjective, HexVictory

Side = Literal["axis", "allied"]
Weather = Literal["clear", "mud", "frost", "snow"]
Gauge = Literal["standard", "broad"]
PhaseName = Literal[
    "weather",
    "axis-initial",
    "axis-movement",
    "axis-combat",
    "axis-exploitation",
    "allied-initial",
    "allied-movement",
    "allied-combat",
    "allied-exploitation",
]
UnitType = Literal[
    "infantry",
    "mountain-infantry",
    "airborne",
    "cavalry",
    "security",
    "punitive",
    "motorized-infantry",
    "motorized",
    "mechanized",
    "armor",
    "tank",
    "assault-gun",
    "recon",
    "anti-tank",
    "antitank",
    "anti-aircraft",
    "heavy-flak",
    "artillery",
    "rocket",
    "hq",
    "engineer",
    "combat-engineer",
    "assault-engineer",
    "construction",
    "construction-engineer",
    "railroad-engineer",
    "port-construction-engineer",
]
Size = Literal[
    "battery", "battalion", "regiment", "brigade", "cadre", "headquarters", "divisional-grouping", "division", "corps"
]
Nationality = Literal["german", "ss", "italian", "romanian", "hungarian", "finnish", "soviet", "american", "british"]
Trait = Literal[
    "self-supported",
    "supported",
    "unsupported",
    "motorized",
    "combat-motorized",
    "mountain",
    "punitive",
    "zoc",
    "no-stacking",
    "cadre",
    "u-1",
    "u-2",
    "u-3",
    "u-4",
    "cut-off-in-enemy-turn",
    "excess",
    "slowed",
]
Rating = Literal["full", "half", "neutral", "none"]
Task = Literal["fort", "airfield", "upgrade", "road-upgrade", "rebuild"]
_Hexes = tuple[Hex, ...]


class EuropaUnit(HexUnit, frozen=True, kw_only=True):
    side: Side
    type: UnitType
    size: Size | None = None
    nationality: Nationality | None = None
    values: Annotated[str, Meta(description="Strength-MA, such as 7-6, or attack-defense-MA, such as 3-2-10")] = ""
    back: Annotated[str, Meta(description="The values of its cadre side")] = ""
    traits: tuple[Trait, ...] = ()
    aeca: Annotated[Rating, Meta(description="Its armor rating in attack; by default EU-AEC-3")] | None = None
    aecd: Annotated[Rating, Meta(description="Its armor rating in defense; by default EU-AEC-3")] | None = None
    atec: Annotated[Rating, Meta(description="Its antitank rating; by default EU-AEC-3")] | None = None
    designation: Annotated[str, Meta(description="The short name on the counter")] = ""
    box: Literal["eliminated"] | None = None
    task: Annotated[Task, Meta(description="The work that it has already begun")] | None = None
    progress: Annotated[int, Meta(ge=0, le=99, description="Half turns of that work done")] = 0

    @property
    def starting_losses(self) -> int:
        return 1 if "cadre" in self.traits and self.back else 0

    @property
    def starting_marks(self) -> tuple[str, ...]:
        return tuple(mark for trait, mark in starting_states(self.side).items() if trait in self.traits)


class Stock(Record, frozen=True, kw_only=True):
    hex: Hex
    points: Count = 1


class Damage(Record, frozen=True, kw_only=True):
    hex: Hex
    port: Annotated[Count, Meta(description="Hits on its port")] = 0
    airbase: Annotated[Count, Meta(description="Hits on its airbase")] = 0


class Bridge(Record, frozen=True, kw_only=True):
    hex: Hex
    across: Hex


class Start(HexStart[Side, PhaseName], frozen=True, kw_only=True):
    phase: Annotated[PhaseName, Meta(description="With a phase, the options are not asked about")] | None = None
    weather: Weather | None = None
    first_owner: Annotated[dict[Side, _Hexes], Meta(description="Cities and works that a side has already lost")] = {}
    converted_rail: Annotated[_Hexes, Meta(description="Track that is not of the map's gauge")] = ()
    upgraded_rail: Annotated[_Hexes, Meta(description="Low-capacity track that has been upgraded")] = ()
    upgraded_roads: Annotated[_Hexes, Meta(description="Roads that have been made into track")] = ()
    broken_rail: _Hexes = ()
    forts: Annotated[_Hexes, Meta(description="Forts that are not printed on the map")] = ()
    razed: Annotated[_Hexes, Meta(description="Printed fortifications that have been captured")] = ()
    airfields: _Hexes = ()
    temporary_airfields: _Hexes = ()
    destroyed_ports: _Hexes = ()
    damage: tuple[Damage, ...] = ()
    demolished_bridges: tuple[Bridge, ...] = ()
    resources: tuple[Stock, ...] = ()


class Railways(Record, frozen=True, kw_only=True):
    gauge: Annotated[Gauge, Meta(description="By default broad if any track is converted, else standard")] | None = None
    uses: Annotated[dict[Side, tuple[Gauge, ...]], Meta(description="By default standard, and the map's gauge")] = {}
    capacity: Annotated[dict[Side, Count], Meta(description="REs a turn")] = {}
    regauge_cost: Annotated[Count, Meta(description="MPs a hex (EUR-2)")] = 1
    poor_weather_regauge_cost: Annotated[Count, Meta(description="MPs a hex in mud, frost or snow (EUR-2)")] = 2


class Options(Record, frozen=True, kw_only=True):
    engineer_self_support: bool = False
    road_upgrades: bool = False
    rail_through_zoc: bool = False
    rail_city_losses: bool = False
    port_demolition: bool = False
    rail_investment: bool = False
    punitive_engineers: bool = False
    punitive_double: bool = False
    bridge_demolition: bool = False


class WeatherZone(Record, frozen=True, kw_only=True):
    """Hexes in no zone make up the main one."""

    name: ZoneName
    kind: Literal["temperate", "arctic", "desert"] = "temperate"
    hexes: tuple[Where, ...] = ()


class WeatherFrom(Record, frozen=True, kw_only=True):
    """From `turn` on, a zone's weather is `fixed`, or read from `rolls`, or with neither from the house table."""

    turn: Turn = 1
    zone: Annotated[ZoneName, Meta(description="A zone's name; by default every zone that has no row of its own")] = ""
    fixed: Weather | None = None
    rolls: Annotated[str, Meta(description="A letter for each face of the die, such as CCCCMM")] = ""


class Delivery(HexDelivery[Side], frozen=True, kw_only=True):
    """Resource points that a side receives on each turn from `turn` to `until`, or else to the end."""

    hex: Hex
    points: Count = 1

    def due(self, side: str, turn: int) -> bool:
        return side == self.side and self.turn <= turn <= (self.until or turn)


class Objective(HexObjective[Side], frozen=True, kw_only=True):
    port_points: Annotated[Count, Meta(description="More points while its port is working")] = 0


class Victory(HexVictory[Side], frozen=True, kw_only=True):
    threshold: Annotated[int, Meta(ge=-9999, le=9999, description="The Axis wins with this lead in VP")] | None = None
    places: tuple[Objective, ...] = ()


class EuropaSetup(HexSetup[Side], frozen=True, kw_only=True):
    date: Annotated[datetime.date, Meta(description="A day in the half month of turn 1")] | None = None
    turns: Annotated[Turn, Meta(description="The last turn")] = 6
    first_player: Side = "axis"
    options: Options = Options()
    start: Start = Start()
    railways: Railways = Railways()
    victory: Victory = Victory()
    weather_zones: tuple[WeatherZone, ...] = ()
    weather: tuple[WeatherFrom, ...] = ()
    schedule: tuple[Delivery, ...] = ()
    hints: tuple[HexHint[PhaseName], ...] = ()
    units: tuple[EuropaUnit, ...] = ()

    @property
    def rule_options(self) -> Options:
        return self.options
