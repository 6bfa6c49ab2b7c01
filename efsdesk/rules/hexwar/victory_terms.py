"""The `[victory]` table of a hex game's scenario file."""

from typing import Annotated, Generic

from msgspec import Meta
from msgspec.structs import replace
from typing_extensions import TypeVar

from efsdesk.engine.record_shapes import Count, Hex, Record, Turn, Where

SideT = TypeVar("SideT", bound=str, covariant=True, default=str)
"""A game narrows it to its own sides. The kit leaves it out."""
Lead = Annotated[int, Meta(ge=-9999, le=9999)]
Several = Annotated[int, Meta(ge=1, le=9999)]


class Dated(Record, frozen=True, kw_only=True):
    """A condition that is in force from `turn` to `until`."""

    turn: Turn = 1
    until: Turn | None = None

    def in_force(self, turn: int) -> bool:
        return self.turn <= turn <= (self.until or turn)


class Worth(Dated, Generic[SideT], frozen=True, kw_only=True):
    """What ground is worth. `points` count at the end, whatever the dates."""

    side: SideT | None = None
    points: Count = 1
    each_turn: Count = 0
    capture: tuple[Count, ...] = ()
    supplied: bool = False

    def for_capture(self, turn: int) -> int:
        """The first figure is for `self.turn` or sooner, and each further one for a turn later."""
        late = max(0, turn - self.turn)
        return self.capture[late] if late < len(self.capture) else 0


class HexObjective(Worth[SideT], frozen=True, kw_only=True):
    hex: Hex


class ZoneObjective(Worth[SideT], frozen=True, kw_only=True):
    zone: tuple[Where, ...] = ()
    need: Several | None = None


class UnitPoints(Dated, Generic[SideT], frozen=True, kw_only=True):
    """What `side` scores for units of some `types`, or of any."""

    side: SideT
    types: tuple[str, ...] = ()
    each_unit: Count = 0
    each_step: Count = 0

    def covers(self, unit_type: str) -> bool:
        return not self.types or unit_type in self.types

    def price(self, units: int, steps: int) -> int:
        return self.each_unit * units + self.each_step * steps


class ExitTerms(UnitPoints[SideT], frozen=True, kw_only=True):
    at: tuple[Where, ...] = ()
    supplied: bool = False


class LossTerms(UnitPoints[SideT], frozen=True, kw_only=True):
    """The units are the enemy's. With `every`, only each full lot of so many units or steps scores."""

    every: Several = 1


class SuddenDeath(Dated, Generic[SideT], frozen=True, kw_only=True):
    """`side` wins when all that is given holds."""

    side: SideT
    holds: tuple[Where, ...] = ()
    need: Several | None = None
    supplied: bool = False
    exits: Count = 0
    destroys: Count = 0
    units: tuple[str, ...] = ()
    lead: Lead | None = None
    end_of_turn: bool = False
    level: str = ""


class Level(Record, Generic[SideT], frozen=True, kw_only=True):
    """The result from this lead of the first side upward. With no `side` it is a draw."""

    at_least: Lead | None = None
    side: SideT | None = None
    name: str = ""

    def raised(self, by: int) -> "Level[SideT]":
        return self if self.at_least is None else replace(self, at_least=self.at_least + by)


class HexVictory(Record, Generic[SideT], frozen=True, kw_only=True):
    places: tuple[HexObjective[SideT], ...] = ()
    threshold: Lead | None = None
    zones: tuple[ZoneObjective[SideT], ...] = ()
    exits: tuple[ExitTerms[SideT], ...] = ()
    losses: tuple[LossTerms[SideT], ...] = ()
    sudden_death: tuple[SuddenDeath[SideT], ...] = ()
    levels: tuple[Level[SideT], ...] = ()

    def least_lead(self, side: str | None) -> int | None:
        """At which a level of this side begins, or with None a draw."""
        leads = (level.at_least for level in self.levels if level.side == side)
        return min((lead for lead in leads if lead is not None), default=None)

    def drawn_leads(self, first: str) -> int:
        """How many leads, just short of the first side's win, the levels call a draw."""
        win, draw = self.least_lead(first), self.least_lead(None)
        return 0 if win is None or draw is None else max(0, win - draw)
