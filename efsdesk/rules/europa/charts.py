"""The Europa charts, typed and checked. Their values are data, in resources/charts/europa.toml or in a save."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta

from efsdesk.engine.charts.forms import table_in
from efsdesk.engine.record_shapes import Record
from efsdesk.rules.europa import terms
from efsdesk.rules.europa.setup import Size, Task
from efsdesk.rules.europa.terrain_chart import Row, house_charts, house_rows

MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
Result = Literal["AE", "AH", "AR", "AS", "EX", "HX", "DR", "DH", "DE"]
RESULTS: tuple[str, ...] = get_args(Result)
_Whole = Annotated[int, Meta(ge=0)]
_Positive = Annotated[int, Meta(ge=1)]
_Rolls = Annotated[str, Meta(pattern="^[CMFS]{6}$")]
_DAMAGEABLE = ("railway", "airbase", "port", "bridge")


class Climate(Record, frozen=True, kw_only=True):
    foot: _Whole = 0
    motorized: _Whole = 0
    drm: int = 0
    aec: bool = True
    overland: _Whole
    road: _Whole


class ZocCosts(Record, frozen=True, kw_only=True):
    leave: tuple[_Whole, _Whole]
    through: tuple[_Whole, _Whole]


class Limit(Record, frozen=True, kw_only=True):
    units: _Positive
    res: _Whole
    artillery: _Whole


class CombatTable(Record, frozen=True, kw_only=True):
    columns: Annotated[tuple[Annotated[str, Meta(pattern="^[1-9][0-9]?:[1-9]$")], ...], Meta(min_length=1)]
    lowest_roll: int
    rows: Annotated[tuple[tuple[Result, ...], ...], Meta(min_length=1)]


class Overrun(Record, frozen=True, kw_only=True):
    odds: _Positive
    cost: _Whole


class Rail(Record, frozen=True, kw_only=True):
    capacity: _Whole
    hexes_per_mp: Literal[1, 2, 3, 4, 6, 12]
    low_capacity_hexes_per_mp: Literal[1, 2, 3, 4, 6, 12]
    points_per_capacity: _Positive
    most_points_a_turn: _Whole


class Project(Record, frozen=True, kw_only=True):
    turns: tuple[_Positive, _Positive]
    points: _Whole


class Labor(Record, frozen=True, kw_only=True):
    temporary_airfield: tuple[_Whole, _Whole]
    damage: dict[str, _Whole]
    repair: dict[str, _Whole]
    capacity: dict[str, _Positive]
    demolition: _Whole


class Isolation(Record, frozen=True, kw_only=True):
    open: _Whole
    sheltered: _Whole


class Charts(Record, frozen=True, kw_only=True):
    sizes: dict[str, Annotated[float, Meta(gt=0, le=99, multiple_of=0.5)]]
    terrain: dict[str, Row]
    weather: dict[str, Climate]
    seasons: dict[str, tuple[_Rolls, _Rolls]]
    zoc: ZocCosts
    stacking: dict[str, Limit]
    combat: CombatTable
    armor: dict[str, tuple[int, int, int, int]]
    overrun: Overrun
    rail: Rail
    construction: dict[str, Project]
    labor: Labor
    isolation: Isolation

    def __post_init__(self) -> None:
        needed: list[tuple[str, Mapping[str, object], tuple[str, ...]]] = [
            ("sizes", self.sizes, get_args(Size)),
            ("terrain", self.terrain, tuple(house_rows())),
            ("weather", self.weather, terms.WEATHERS),
            ("seasons", self.seasons, MONTHS),
            ("stacking", self.stacking, ("normal", "mountain")),
            ("armor", self.armor, ("aeca", "aecd", "atec")),
            ("construction", self.construction, get_args(Task)),
            ("damage", self.labor.damage, _DAMAGEABLE),
            ("repair", self.labor.repair, _DAMAGEABLE),
            ("capacity", self.labor.capacity, tuple(table_in(house_charts(), "labor", "capacity"))),
        ]
        for title, table, names in needed:
            if missing := [name for name in names if name not in table]:
                raise ValueError(f"the {title} chart has no row for {missing[0]}")
        if any(len(row) != len(self.combat.columns) for row in self.combat.rows):
            raise ValueError("each row of the combat table needs a result for each column")


def typed_charts(data: Mapping[str, object]) -> Charts:
    return msgspec.convert(data, Charts)
