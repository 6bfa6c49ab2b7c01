"""The keys of a classic scenario file. Its sides and phases are type parameters, since each file names its own."""

from typing import Annotated, Generic, Literal

from msgspec import Meta

from efsdesk.engine.own_things import APART
from efsdesk.engine.record_shapes import Record
from efsdesk.rules.hexwar.setup import HexHint, HexSetup, HexStart, HexUnit, PhaseT
from efsdesk.rules.hexwar.victory_terms import SideT

Weather = Literal["clear", "mud", "frost", "snow"]
Die = Literal["d4", "d6", "d8", "d10", "d12", "d20", "2d6", "3d6"]
UnitType = Literal[
    "infantry",
    "cavalry",
    "artillery",
    "armor",
    "tank",
    "mechanized",
    "motorized-infantry",
    "recon",
    "mountain-infantry",
    "airborne",
    "militia",
    "engineer",
    "bridge",
    "anti-tank",
    "anti-aircraft",
    "rocket",
    "hq",
    "marker",
]
Size = Literal["company", "battery", "battalion", "regiment", "brigade", "division", "corps", "army"]
Trait = Literal["mobile", "motorized", "mountain", "bridging", "no-zoc", "no-stacking"]


class Options(Record, frozen=True, kw_only=True):
    """The [classic] table."""

    sides: Annotated[tuple[str, ...], Meta(description="Two names, in the order of play")] = ("blue", "grey")
    sequence: Annotated[
        tuple[str, ...],
        Meta(description="Each side's phases: movement, combat, mobile-movement. Or a whole turn's, as blue-combat"),
    ] = ("movement", "combat")
    stacking: Annotated[int, Meta(ge=1, le=99, description="Counters in a hex")] = 1
    zoc: Annotated[Literal["none", "stop", "locked"], Meta(description="What an enemy zone of control does")] = "stop"
    zoc_to_zoc: Annotated[bool, Meta(description="A unit may go straight from one enemy ZOC hex to another")] = True
    minimum_move: Annotated[bool, Meta(description="A unit may always move one hex, whatever it costs")] = False
    die: Annotated[Die, Meta(description="By default the combat table's rows are the die's faces")] | None = None
    low_odds: Annotated[
        Literal["barred", "lowest-column", "eliminated"], Meta(description="An attack below the combat table")
    ] = "barred"
    mandatory_combat: Annotated[bool, Meta(description="Every adjacent enemy must be attacked")] = False
    advance: Annotated[bool, Meta(description="Attackers may advance into the hex that they empty")] = True
    supply: Annotated[bool, Meta(description="A unit that is cut off has half its attack and MA")] = False
    supply_length: (
        Annotated[int, Meta(ge=0, le=999, description="Hexes to a source, or to a route that leads to one")] | None
    ) = None


class ClassicUnit(HexUnit, Generic[SideT], frozen=True, kw_only=True):
    side: SideT
    type: UnitType
    size: Size | None = None
    values: Annotated[str, Meta(description="Strength-MA, such as 4-3, or attack-defense-MA, such as 4-4-3")] = ""
    back: Annotated[str, Meta(description="Its values after one step loss")] = ""
    steps: Annotated[int, Meta(ge=1, le=9, description="By default 1, or 2 if it has a back")] | None = None
    losses: Annotated[int, Meta(ge=0, le=8, description="The steps that it has lost already")] = 0
    range: Annotated[int, Meta(ge=0, le=99, description="How many hexes away it can attack")] = 0
    traits: tuple[Trait, ...] = ()
    designation: Annotated[str, Meta(description="The short name on the counter")] = ""
    box: Annotated[str, Meta(description='"eliminated", or the name of any other place off the map')] | None = None
    properties: Annotated[tuple[tuple[str, ...], ...], APART] = ()
    guessed: Annotated[
        tuple[str, ...], Meta(description="The keys that an import guessed, until you confirm them")
    ] = ()

    @property
    def starting_losses(self) -> int:
        return self.losses


class Start(HexStart[SideT, PhaseT], Generic[SideT, PhaseT], frozen=True, kw_only=True):
    weather: Weather = "clear"
    free_play: Annotated[bool, Meta(description="The game starts with no rule enforced")] = False


class ClassicSetup(HexSetup[SideT], Generic[SideT, PhaseT], frozen=True, kw_only=True):
    classic: Options = Options()
    start: Start[SideT, PhaseT] = Start()
    hints: tuple[HexHint[PhaseT], ...] = ()
    units: tuple[ClassicUnit[SideT], ...] = ()

    @property
    def rule_options(self) -> Options:
        return self.classic
