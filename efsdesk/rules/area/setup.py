"""The keys of an area scenario."""

from typing import Annotated, Literal

from msgspec import Meta, field

from efsdesk.engine.record_shapes import Count, Hex, Record, Turn
from efsdesk.engine.scenario import Setup, Unit
from efsdesk.engine.wording import capitalized

Side = Literal["axis", "allies"]
Stage = Literal["purchase", "combat-movement", "combat", "non-combat-movement", "placement"]
Kind = Literal["land", "air", "sea", "gun", "factory", "craft", "mine"]
Trait = Literal["blitz", "bombard", "raid", "submarine"]
Colour = Literal["gray", "red", "tan", "orange", "green", "blue", "purple", "teal"]
Pips = Annotated[int, Meta(ge=0, le=6)]
Range = Annotated[int, Meta(ge=0, le=12)]
_Lead = Annotated[int, Meta(ge=-9999, le=9999)]


class UnitType(Record, frozen=True, kw_only=True):
    """A row of the unit chart. One that costs 0 cannot be bought."""

    id: str
    name: str = ""
    kind: Kind
    cost: Count = 0
    attack: Pips = 0
    defense: Pips = 0
    move: Range = 0
    size: Count = 0
    capacity: Count = 0
    deck: Count = 0
    traits: tuple[Trait, ...] = ()

    @property
    def noun(self) -> str:
        return self.name or self.id.replace("-", " ")

    @property
    def title(self) -> str:
        return capitalized(self.noun)

    def counted(self, count: int) -> str:
        if count == 1 or self.noun.endswith(("infantry", "armor", "craft", "artillery", "s")):
            return f"{count} {self.noun}"
        return f"{count} {self.noun[:-1]}ies" if self.noun.endswith("ry") else f"{count} {self.noun}s"


class AreaUnit(Unit, frozen=True, kw_only=True):
    """`count` units alike. Mines with `facing` are laid on that border; a `built` factory has a limit."""

    side: Side
    power: str = ""
    count: Annotated[int, Meta(ge=1, le=999)] = 1
    hex: Hex | None = field(default=None, name="area")
    built: bool = False

    @property
    def formations(self) -> tuple[str, ...]:
        return (self.power,)


class Power(Record, frozen=True, kw_only=True):
    """`territories` are those that it first owned, and `occupies` those of others that it holds at the start."""

    id: str
    name: str = ""
    tag: str = ""
    side: Side
    colour: Colour | None = None
    capital: Hex | None = None
    cash: Count | None = None
    territories: tuple[Hex, ...] = ()
    occupies: tuple[Hex, ...] = ()
    buys: tuple[str, ...] = ()
    first_round_peace: bool = False

    @property
    def title(self) -> str:
        return self.name or self.id.replace("-", " ").title()


STARTING_POWERS = (Power(id="germany", side="axis"), Power(id="britain", side="allies", colour="tan"))
"""Those of a new design, and of a bare map."""


class Canal(Record, frozen=True, kw_only=True):
    name: str = "The canal"
    joins: tuple[Hex, ...] = ()
    needs: tuple[Hex, ...] = ()


class Options(Record, frozen=True, kw_only=True):
    landing_craft: bool = True
    mines: bool = True
    # A fee that nobody can pay closes the neutrals, so it may be larger than any other sum.
    neutral_fee: Annotated[int, Meta(ge=0)] = 3


class Victory(Record, frozen=True, kw_only=True):
    """The enemy capitals that each side must take, and the income that wins. A 0 turns that way of winning off."""

    last_round: Turn = 15
    axis_capitals: Count | None = None
    allies_capitals: Count | None = None
    axis_income: Count = 84
    allies_income: Count = 0
    threshold: (
        Annotated[_Lead, Meta(description="After the last round the Axis wins with this lead in growth")] | None
    ) = None

    def capitals(self, side: str) -> int | None:
        return self.axis_capitals if side == "axis" else self.allies_capitals

    def income(self, side: str) -> int:
        return self.axis_income if side == "axis" else self.allies_income

    @property
    def lead_needed(self) -> int:
        """The Allies win a tie."""
        return 1 if self.threshold is None else self.threshold


class Start(Record, frozen=True, kw_only=True):
    round: Turn = 1
    power: str = ""
    phase: Stage = "purchase"


class AreaSetup(Setup, frozen=True, kw_only=True):
    start: Start = Start()
    options: Options = Options()
    victory: Victory = Victory()
    powers: tuple[Power, ...] = ()
    canals: tuple[Canal, ...] = ()
    types: tuple[UnitType, ...] = ()
    units: tuple[AreaUnit, ...] = ()

    @property
    def rule_options(self) -> Options:
        return self.options

    @property
    def is_bare_map(self) -> bool:
        return not (self.powers or self.units)
