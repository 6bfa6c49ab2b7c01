"""The keys of an EFS scenario file."""

from typing import Annotated, Literal

from msgspec import Meta

from efsdesk.engine.record_shapes import Count, Hex, Record, Turn, ZoneName
from efsdesk.rules.efs.terms import LASTING_MARKS
from efsdesk.rules.hexwar.setup import HexDelivery, HexHint, HexSetup, HexStart, HexUnit
from efsdesk.rules.hexwar.victory_terms import HexObjective, HexVictory, ZoneObjective

Side = Literal["axis", "soviet"]
Weather = Literal["dry", "mud", "frost", "snow"]
PhaseName = Literal[
    "weather",
    "supply",
    "replacements",
    "reinforcement-and-withdrawal",
    "air-readiness",
    "axis-air-interdiction",
    "axis-movement",
    "axis-attack-declaration",
    "soviet-reaction",
    "axis-combat",
    "axis-motorized-movement",
    "axis-engineering",
    "soviet-motorized-movement",
    "soviet-attack-declaration",
    "axis-reaction",
    "soviet-combat",
    "soviet-movement",
    "soviet-engineering",
    "soviet-surrender",
    "game-turn-interphase",
]
Size = Literal["company", "battalion", "regiment", "brigade", "division", "corps", "army"]
Nationality = Literal["german", "ss", "romanian", "hungarian", "italian", "slovak", "finnish", "soviet"]
TRAITS = (
    "motorized",
    "orange",
    "foot",
    "infiltration",
    "armored",
    "no-zoc",
    "zoc",
    "no-rebuild",
    "placed",
    "naval",
    "untried",
    *LASTING_MARKS,
)
"""Special units add theirs."""
Box = Literal["cadre", "eliminated", "flown", "damaged", "destroyed"]
Cup = Literal["ur-mg", "militia"]
_Small = Annotated[int, Meta(ge=0, le=20)]


class EfsUnit(HexUnit, frozen=True, kw_only=True):
    """`values` is the side that is up at the start, as attack-defense-MA, and `back` the other side.

    With no `hex`, a unit sets up freely (`near`), arrives on a turn (`arrives`), starts in a box (`box`),
    or else waits to be placed. special/declarations.py narrows `type` and `traits` to the names that exist.
    """

    side: Side
    size: Size | None = None
    nationality: Nationality | None = None
    values: Annotated[str, Meta(description="Attack-defense-MA, such as 8-9-5; ?-?-4 if untried")] = ""
    back: Annotated[str, Meta(description="The other side of a gun, an HQ or an untried unit")] = ""
    reduced: Annotated[tuple[str, ...], Meta(description="Values after each step lost")] = ()
    steps: Annotated[int, Meta(ge=1, le=4, description="Steps at full strength; by default UNIT-4")] | None = None
    losses: Annotated[int, Meta(ge=0, le=3, description="Steps already lost")] = 0
    traits: tuple[str, ...] = ()
    stack: Annotated[_Small, Meta(description="Stacking points; by default UNIT-6")] | None = None
    range: Annotated[_Small, Meta(description="Artillery range in hexes")] | None = None
    command: Annotated[int, Meta(ge=0, le=9, description="An HQ's command value")] | None = None
    recovery: Annotated[int, Meta(ge=0, le=10, description="An HQ's recovery value")] | None = None
    designation: Annotated[str, Meta(description="The short name on the counter, such as 39/17")] = ""
    formation: Annotated[str, Meta(description="Its division, for divisional integrity")] = ""
    model: Annotated[str, Meta(description="An aircraft of AIR-2, such as Ju 87")] = ""
    home: Annotated[Hex, Meta(description="A militia unit's city")] | None = None
    release: Annotated[Turn, Meta(description="The turn on which its garrison is released")] | None = None
    near: Annotated[Hex, Meta(description="The player sets it up near this hex")] | None = None
    within: Annotated[Count, Meta(description="How far from that hex it may set up")] = 0
    withdraws: Annotated[Turn, Meta(description="The turn on which it is withdrawn")] | None = None
    box: Box | None = None

    @property
    def sets_up_around(self) -> tuple[Hex, int] | None:
        return None if self.near is None else (self.near, self.within)


class Points(Record, frozen=True, kw_only=True):
    type_i: Count = 0
    type_a: Count = 0


class BlownBridge(Record, frozen=True, kw_only=True):
    hex: Hex
    across: Annotated[Hex, Meta(description="The hex at the bridge's other end")] | None = None


class Start(HexStart[Side, PhaseName], frozen=True, kw_only=True):
    weather: Literal["dry", "mud", "frost", "snow", "lingering-mud", "lingering-snow"] | None = None
    storms: bool = False
    dry_turns: Annotated[Count, Meta(description="Dry turns in a row just before the first")] = 0
    converted_rail: tuple[Hex, ...] = ()
    strongpoints: dict[Side, tuple[Hex, ...]] = {}
    under_construction: Annotated[dict[Side, tuple[Hex, ...]], Meta(description="Unfinished strongpoints")] = {}
    unsupplied_strongpoints: Annotated[tuple[Hex, ...], Meta(description="Those in Emergency Supply")] = ()
    breached: Annotated[tuple[Hex, ...], Meta(description="Hexes whose fortified line is destroyed")] = ()
    interdicted: Annotated[tuple[Hex, ...], Meta(description="Hexes under level 1 interdiction")] = ()
    heavily_interdicted: Annotated[tuple[Hex, ...], Meta(description="Hexes under level 2 interdiction")] = ()
    blown_bridges: tuple[BlownBridge, ...] = ()
    victory_points: Annotated[int, Meta(ge=-999, le=999)] = 0
    loss_track: Annotated[dict[Side, Count], Meta(description="Armor and artillery steps toward the next VP")] = {}
    supplied_objectives: Annotated[tuple[Hex, ...], Meta(description="In Axis supply at the latest check")] = ()
    mandated_attacks: Count = 0
    replacement_points: dict[Side, Points] = {}


class WeatherFrom(Record, frozen=True, kw_only=True):
    """From `turn` on, the weather is `fixed`, or rolled on the column for `climate`."""

    turn: Turn = 1
    zone: Annotated[ZoneName, Meta(description="A zone that has this weather; by default the whole map")] = ""
    fixed: Weather | None = None
    storms: bool = False
    climate: Weather | None = None


class Delivery(HexDelivery[Side], frozen=True, kw_only=True):
    asp: Annotated[Count, Meta(description="Attack Supply points")] = 0
    type_i: Annotated[Count, Meta(description="Type I replacement points")] = 0
    type_a: Annotated[Count, Meta(description="Type A replacement points")] = 0
    air: Annotated[Count, Meta(description="Air replacement points")] = 0
    air_transport: Annotated[Count, Meta(description="Air transport points")] = 0


class VictoryPlace(HexObjective[Side], frozen=True, kw_only=True):
    supplied: bool = True


class VictoryZone(ZoneObjective[Side], frozen=True, kw_only=True):
    supplied: bool = True


class Victory(HexVictory[Side], frozen=True, kw_only=True):
    places: tuple[VictoryPlace, ...] = ()
    zones: tuple[VictoryZone, ...] = ()
    threshold: Annotated[int, Meta(ge=-999, le=999, description="The Axis wins with this many VP")] | None = None
    hq_points: Annotated[Count, Meta(description="VP for each Soviet HQ lost")] = 2


class Options(Record, frozen=True, kw_only=True):
    """special/declarations.py adds a switch for each `Variant`."""

    no_strongpoints: Annotated[tuple[Side, ...], Meta(description="Sides that may build none")] = ()
    replacements_table: Annotated[bool, Meta(description="The Soviets roll for replacements")] = True
    rail_capacity: Annotated[dict[Side, Count], Meta(description="Stacking points a turn on each sheet")] = {}


class EfsSetup(HexSetup[Side], frozen=True, kw_only=True):
    start: Start = Start()
    victory: Victory = Victory()
    options: Options = Options()
    cups: Annotated[dict[Cup, tuple[str, ...]], Meta(description="The tried values in each cup, known to all")] = {}
    weather: tuple[WeatherFrom, ...] = ()
    schedule: tuple[Delivery, ...] = ()
    hints: tuple[HexHint[PhaseName], ...] = ()
    units: tuple[EfsUnit, ...] = ()

    @property
    def rule_options(self) -> Options:
        return self.options
