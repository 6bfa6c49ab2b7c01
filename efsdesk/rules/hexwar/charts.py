"""The charts that hex games have in common: the combat table, and a scenario's own kinds of terrain."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TypeVar, cast

from efsdesk.board.kinds import ANY, GROUND, HEXSIDES, TERRAIN, Kind, Kinds, KindTables
from efsdesk.board.qualities import Quality
from efsdesk.engine.charts.codes import ROLL, Cell, Code
from efsdesk.engine.charts.forms import (
    Data,
    Edited,
    Form,
    Reshape,
    Table,
    ascending,
    counting,
    list_in,
    slots,
    table_in,
)
from efsdesk.engine.display import Chart
from efsdesk.engine.map_words import OWN_KINDS, OWN_KINDS_TITLE

_N = TypeVar("_N", int, Fraction)


def combat_form(
    data: Data, title: str, clause: str, rolls: Iterable[object], result: Cell, help: str, reshape: Reshape
) -> Form:
    """`rolls` are the labels of its rows."""
    columns = [str(heading) for heading in list_in(data, "combat", "columns")]
    rows = {str(roll): slots(("combat", "rows", n), len(columns), result) for n, roll in enumerate(rolls)}
    return Form("combat", title, clause, ("Roll", *columns), rows, help, reshape, free_rows=True, free_columns=True)


def rolls_of(data: Data) -> range:
    """Those that the combat table has a row for."""
    lowest = cast(int, table_in(data, "combat").get("lowest-roll", 0))
    return range(lowest, lowest + len(list_in(data, "combat", "rows")))


def reshape_combat(heading: Code[_N], data: Edited, table: Table, lowest: int | None = None) -> None:
    """To an owner's headings and rolls, which may have to begin at the `lowest`."""
    columns, rolls = [heading.show(value) for value in ascending(table, heading)], counting(table, ROLL, False, lowest)
    combat = table_in(data, "combat")
    combat |= {"columns": columns, "rows": [[""] * len(columns) for _ in rolls]}
    if lowest is None:
        combat["lowest-roll"] = rolls[0]


def own_kinds_in(data: Data) -> KindTables:
    """A scenario's, in chart data that is to be shown."""
    return cast(KindTables, data.get(OWN_KINDS, {}))


def own_kinds_charts(kinds: Kinds, own: KindTables, weathers: Sequence[str], clause: str) -> list[Chart]:
    """One chart, or none if it has no kinds of its own."""
    rows = tuple(_row(layer, kinds.layers[layer], name, weathers) for layer, tables in own.items() for name in tables)
    columns = ("Kind", "Like", *map(str.capitalize, weathers), "DRM", "Qualities")
    return [Chart(OWN_KINDS_TITLE, clause, columns, rows, house=False)] if rows else []


def _row(layer: str, kinds: Mapping[str, Kind], name: str, weathers: Sequence[str]) -> tuple[str, ...]:
    kind = kinds[name]
    like = kinds[kind.like].title if kind.like else "-"
    drms = [f"{drm:+}" if when == ANY else f"{drm:+} {when.capitalize()}" for when, drm in kind.drm.items() if drm]
    qualities = [quality.replace("-", " ") for quality in Quality if quality in kind]
    costs = (cost_text(layer, kind, weather) for weather in weathers)
    return (kind.title, like, *costs, ", ".join(drms) or "0", ", ".join(qualities) or "-")


def cost_text(layer: str, kind: Kind, weather: str) -> str:
    cost, motorized = kind.cost_in(weather), kind.cost_in(weather, kind.motorized_cost)
    added = layer == HEXSIDES or (layer == TERRAIN and kind.group != GROUND and Quality.REPLACES_GROUND not in kind)
    text = f"+{cost}" if added and cost.halves else str(cost)
    return text if motorized == cost else f"{text} (mot {motorized})"
