"""The combat table, its die, and the terrain chart (CL-CBT-3 to CL-CBT-6)."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import msgspec

from efsdesk.board.kinds import ANY, HEXSIDES, LAYERS, ROUTES, Kind, Kinds, house_kinds, house_use
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.charts.codes import Code, matched, odds, plain
from efsdesk.engine.charts.forms import Data, Edited, Form, Table
from efsdesk.engine.display import Chart
from efsdesk.engine.record_shapes import Record
from efsdesk.engine.scenario import Scenario
from efsdesk.rules.classic.results import RESULT, result_of
from efsdesk.rules.classic.setup import ClassicSetup
from efsdesk.rules.hexwar.charts import (
    combat_form,
    cost_text,
    own_kinds_charts,
    own_kinds_in,
    reshape_combat,
    rolls_of,
)
from efsdesk.rules.hexwar.combat.table import DifferentialTable, OddsTable

KINDS = house_kinds("classic")
_DIFFERENCE = Code(
    "a difference such as -2, 0 or +3",
    lambda text: int(matched(r"'?(?:[≤≥]|[<>]=)? ?([-+]?\d{1,3})(?:\+| ?(?:,|-|to) ?[-+]?\d{1,3})?", text)[1]),
    lambda difference: f"{difference:+}" if difference else "0",
)


class Dice(NamedTuple):
    """`number` dice are added up. Each shows one of the `faces`."""

    number: int
    faces: range

    @property
    def throws(self) -> tuple[int, ...]:
        """The total of each way that they can fall."""
        return tuple(sorted(map(sum, product(self.faces, repeat=self.number))))

    @property
    def typed(self) -> range:
        """What a player may type as his own roll. A die that starts at 0 has that face last, as a d10 does."""
        return range(self.number, self.number * len(self.faces) + 1)

    def total(self, typed: int) -> int:
        return typed if self.number > 1 else self.faces[(typed - self.faces[0]) % len(self.faces)]


@cached
def dice_of(scenario: Scenario) -> Dice:
    assert isinstance(scenario.setup, ClassicSetup)
    rows = rolls_of(scenario.charts)
    die = scenario.setup.classic.die or {range(2, 13): "2d6", range(3, 19): "3d6"}.get(rows)
    if die is None:
        return Dice(1, rows)
    number, faces = die.split("d")
    return Dice(int(number or 1), range(1, int(faces) + 1))


class _CombatChart(Record, frozen=True):
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    lowest_roll: int


def _combat_chart(scenario: Scenario) -> _CombatChart:
    return msgspec.convert(scenario.charts["combat"], _CombatChart)


@cached
def combat_table(scenario: Scenario) -> OddsTable:
    combat = _combat_chart(scenario)
    kind = DifferentialTable if _is_differential(combat.columns) else OddsTable
    throws = dice_of(scenario).throws
    return kind(combat.columns, combat.rows, lowest_roll=combat.lowest_roll, die=throws, too_low="Ae")


@cached
def good_roll(scenario: Scenario) -> int:
    """1 if high rolls favour the attacker, and -1 if low ones do."""
    rows = _combat_chart(scenario).rows
    first, last = (sum(result_of(cell).favour for cell in row) for row in (rows[0], rows[-1]))
    return 1 if last > first else -1


def _is_differential(headings: Sequence[str]) -> bool:
    """The first heading decides, since a later one such as 2-3 could be either."""
    return not re.match(r"[≤<= ]*0?[1-9][\d.,]* ?(?:[-:/]|to) ?\d", plain(headings[0]))


def forms(data: Data) -> list[Form]:
    help = (
        f"A cell is {RESULT.wanted}. The columns are odds such as 2-1, or differences such as +2."
        " The rows are the die's faces; 2 to 12 is two dice."
    )
    return [combat_form(data, "Combat results", "CL-CBT-3", rolls_of(data), RESULT, help, _reshape)]


def _reshape(data: Edited, table: Table) -> None:
    headings = table[0][1:]
    if _is_differential(headings):
        reshape_combat(_DIFFERENCE, data, table)
    else:
        reshape_combat(odds(":" if ":" in headings[0] else "-"), data, table)


def tables(data: Data) -> list[Chart]:
    own = own_kinds_in(data)
    kinds = KINDS.changed(own)
    headings = ("Terrain", "MP", "In mud", "In snow", "Defense", "Columns", "DRM")
    return [
        forms(data)[0].chart(data),
        Chart("Terrain effects", "CL-MOV-2", headings, tuple(_terrain_rows(kinds))),
        *own_kinds_charts(kinds, own, house_use("classic")["weathers"], "CL-MOV-2"),
    ]


def _terrain_rows(kinds: Kinds) -> Iterator[tuple[str, ...]]:
    for layer in LAYERS:
        for kind in kinds.layers[layer].values():
            title = f"{kind.noun.capitalize()} hexside" if layer == HEXSIDES else kind.title
            costs = [cost_text(layer, kind, weather) for weather in ("clear", "mud", "snow")]
            if layer == ROUTES:
                costs = ["as hex" if cost == "0" else cost for cost in costs]
            yield (title, *costs, *(effect or "-" for effect in effects_of(kind)))


def effects_of(kind: Kind, weather: str = "clear") -> tuple[str, str, str]:
    """Its multiplier, shift and DRM, each "" if it has none."""
    drm, way = kind.drm_in(weather, ANY), "right" if kind.shift > 0 else "left"
    return (
        f"×{kind.defense:g}" if kind.defense != 1 else "",
        f"{abs(kind.shift)} {way}" if kind.shift else "",
        f"{drm:+}" if drm else "",
    )
