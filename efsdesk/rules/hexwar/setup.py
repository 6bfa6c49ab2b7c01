"""The keys that every hex game's scenario file has. A game's own records add theirs, and name its sides and phases."""

import datetime
from typing import Annotated, Generic

from msgspec import Meta
from typing_extensions import TypeVar

from efsdesk.engine.own_things import OwnSetup, OwnUnit
from efsdesk.engine.record_shapes import Hex, Prose, Record, Turn, Where
from efsdesk.rules.hexwar.victory_terms import HexVictory, SideT

PhaseT = TypeVar("PhaseT", bound=str, covariant=True, default=str)


class HexUnit(OwnUnit, frozen=True, kw_only=True):
    """With no `hex`, a unit arrives on a turn (`arrives`), starts in a box (`box`), or else waits to be placed."""

    formation: Annotated[str, Meta(description="Its division, or another group that events and limits name")] = ""
    corps: Annotated[str, Meta(description="Its corps or army, which can be given orders as one")] = ""
    arrives: Annotated[Turn, Meta(description="The turn on which it is a reinforcement")] | None = None
    enters: Annotated[
        tuple[Where, ...], Meta(description="Its entry hexes or zones; by default the supply sources")
    ] = ()
    sets_up: Annotated[tuple[Where, ...], Meta(description="The zones or hexes in which the player sets it up")] = ()
    box: str | None = None

    @property
    def starting_losses(self) -> int:
        return 0

    @property
    def starting_marks(self) -> tuple[str, ...]:
        """Its traits that say how it starts, and that play can change."""
        return ()

    @property
    def sets_up_around(self) -> tuple[Hex, int] | None:
        """A hex and a distance, in a game that can give a set-up area so."""
        return None

    @property
    def sets_up_freely(self) -> bool:
        return bool(self.sets_up or self.sets_up_around)


class HexStart(Record, Generic[SideT, PhaseT], frozen=True, kw_only=True):
    turn: Turn = 1
    phase: PhaseT | None = None
    owner: dict[SideT, tuple[Hex, ...]] = {}
    default_owner: SideT | None = None


class HexDelivery(Record, Generic[SideT], frozen=True, kw_only=True):
    """What a side receives on each turn from `turn` to `until`."""

    side: SideT
    turn: Turn = 1
    until: Turn | None = None

    def due(self, side: str, turn: int) -> bool:
        return side == self.side and self.turn <= turn <= (self.until or self.turn)


class HexHint(Record, Generic[PhaseT], frozen=True, kw_only=True):
    """Advice shown in one phase, or in all. `done` ticks it off: a clause once logged, or a unit once in `hex`."""

    text: Prose
    turn: Turn | None = None
    phase: PhaseT | None = None
    hex: Hex | None = None
    done: str = ""


class HexLimit(Record, Generic[SideT], frozen=True, kw_only=True):
    """It binds the units that fit all of `side`, `nation` and `units`, as far as those are given."""

    side: SideT | None = None
    nation: Annotated[str, Meta(description="Only units of this nationality")] = ""
    units: Annotated[tuple[str, ...], Meta(description="Only these: ids, divisions or corps")] = ()
    keep_out: Annotated[tuple[Where, ...], Meta(description="Zones or hexes that they may not enter")] = ()
    keep_in: Annotated[tuple[Where, ...], Meta(description="Zones or hexes that they may not leave")] = ()
    turn: Annotated[Turn, Meta(description="The first turn on which it holds")] = 1
    until: Annotated[Turn, Meta(description="The last turn on which it holds")] | None = None
    name: Annotated[str, Meta(description="By which an event can lift it")] = ""


class HexSetup(OwnSetup, Generic[SideT], frozen=True, kw_only=True):
    date: Annotated[datetime.date, Meta(description="The date of turn 1")] | None = None
    turns: Annotated[Turn, Meta(description="The last turn")] = 8
    start: HexStart[SideT, str] = HexStart()
    supply: Annotated[dict[SideT, tuple[Where, ...]], Meta(description="Supply sources")] = {}
    limits: tuple[HexLimit[SideT], ...] = ()
    victory: HexVictory[SideT] = HexVictory()
    hints: tuple[HexHint, ...] = ()
    units: tuple[HexUnit, ...] = ()
