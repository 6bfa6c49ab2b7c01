"""The EFS charts, typed and checked. Their values are data, in resources/charts/efs.toml or in a save."""

from collections.abc import Mapping
from typing import Annotated

import msgspec
from msgspec import Meta

from efsdesk.engine.record_shapes import Record
from efsdesk.rules.efs.terms import DRY, FROST, MUD, SNOW

WEATHERS = (DRY, MUD, FROST, SNOW)
_LOSS = r"(e|-|(?=[^/])\d?R?\*?)"
_Result = Annotated[str, Meta(pattern=rf"^{_LOSS}/{_LOSS}$")]
_Cost = Annotated[str, Meta(pattern=r"^(\d(\.5)?( (m|X|A|barred))?|barred|one hex|terrain)$")]
_Sky = Annotated[str, Meta(pattern=r"^(dry|mud|frost|snow)( storms)?$")]
_Ten = Meta(min_length=10, max_length=10)
_Seven = Annotated[tuple[int, ...], Meta(min_length=7, max_length=7)]
_Row = Annotated[tuple[int, ...], Meta(min_length=1)]
_Size = Annotated[int, Meta(ge=1, le=999)]
_Printed = Annotated[str, Meta(pattern=r"^\d+-\d+-\d+$")]


class SupplyChart(Record, frozen=True):
    road: _Size
    short_road: _Size
    loc: _Size
    short_loc: _Size
    relief: _Size


class RailChart(Record, frozen=True):
    range: _Size
    interdicted_hex: _Size
    capacity: dict[str, int]
    conversion: _Size
    conversion_per_line: _Size


class OverrunChart(Record, frozen=True):
    lowest_odds: _Size
    fortified_odds: _Size
    rout: _Row
    success: _Row
    failure: _Row
    modifiers: dict[str, int]

    def __post_init__(self) -> None:
        if not len(self.rout) == len(self.success) == len(self.failure):
            raise ValueError("the rows of the overrun table must be equally long")


class CombatChart(Record, frozen=True):
    columns: Annotated[tuple[Annotated[str, Meta(pattern=r"^[1-9]\d*-[1-9]\d*$")], ...], Meta(min_length=1)]
    rows: Annotated[tuple[tuple[_Result, ...], ...], Meta(min_length=1)]
    modifiers: dict[str, int]

    def __post_init__(self) -> None:
        if any(len(row) != len(self.columns) for row in self.rows):
            raise ValueError("every row of the combat table needs a cell for each column")


class RetreatChart(Record, frozen=True):
    step: int
    eliminated: int
    artillery: int
    mud_or_snow: int


class SurrenderChart(Record, frozen=True):
    roll: int
    favourable: int
    emergency_supply: int
    out_of_supply: int
    irregulars: int


class AirChart(Record, frozen=True):
    ready: dict[str, int]
    repair: int
    initiative: Annotated[tuple[Annotated[str, Meta(pattern=r"^(none|(axis|soviet)\+?)$")], ...], _Ten]
    destroyed: _Seven
    damaged: _Seven
    aborted: _Seven
    flak: dict[str, int]
    hard_to_hit: tuple[str, ...]
    models: dict[str, _Printed]

    def model(self, name: str) -> str | None:
        """The chart's spelling of a model, however it was typed."""
        return next((known for known in self.models if _letters(known) == _letters(name)), None)


class Charts(Record, frozen=True):
    stacking_limit: _Size
    command_range: _Size
    weather: dict[str, Annotated[tuple[_Sky, ...], _Ten]]
    movement: dict[str, tuple[_Cost, _Cost, _Cost, _Cost]]
    supply: SupplyChart
    rail: RailChart
    overrun: OverrunChart
    combat: CombatChart
    retreat: RetreatChart
    surrender: SurrenderChart
    loss_track: dict[str, _Size]
    replacements: dict[str, _Row]
    air: AirChart
    cups: dict[str, Annotated[tuple[_Printed, ...], Meta(min_length=1)]]

    def __post_init__(self) -> None:
        if len({len(row) for row in self.replacements.values()}) != 1:
            raise ValueError("the rows of the replacements table must be equally long")


def typed_charts(data: Mapping[str, object]) -> Charts:
    return msgspec.convert(data, Charts)


def clamp(number: int, low: int, high: int) -> int:
    return max(low, min(number, high))


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
