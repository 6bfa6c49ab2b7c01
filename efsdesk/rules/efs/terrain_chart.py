"""The figures of the kinds in resources/terrain/efs.toml, as the rows that an owner replaces and a save keeps."""

import copy
from collections import defaultdict
from functools import cache

from msgspec import Struct

from efsdesk.board.kinds import ANY, GROUND, HEXSIDES, TERRAIN, Cell, KindTables, house_kinds
from efsdesk.engine.charts.forms import Data, list_in, table_in
from efsdesk.engine.reference import charts_of
from efsdesk.rules.efs.charts import WEATHERS
from efsdesk.rules.efs.terms import AXIS, MUD, SNOW, SOVIET
from efsdesk.rules.hexwar.terrain import Kind, Kinds, Quality

KINDS = house_kinds("efs")


class Row(Struct, frozen=True):
    """A row of the Terrain Effects Chart: one `key` of a kind."""

    layer: str
    kind: Kind
    key: str = "cost"

    def cells(self) -> list[str]:
        special = self.kind.cost_in_clear if self.key != "cost" else None
        return [str(self.kind.cost_in(weather, special)) for weather in WEATHERS]


class _Modifier(Struct, frozen=True):
    """A row of a chart of modifiers, which several kinds may share. `when` are its keys in a kind's `drm`."""

    layer: str
    kinds: tuple[str, ...]
    when: tuple[str, ...] = (ANY,)


_COMBAT = {
    "city": _Modifier(TERRAIN, ("city",)),
    "axis-in-major-city": _Modifier(TERRAIN, ("major-city",), (AXIS,)),
    "soviet-in-major-city": _Modifier(TERRAIN, ("major-city",), (SOVIET,)),
    "town-in-mud-or-snow": _Modifier(TERRAIN, ("town",), (MUD, SNOW)),
    "mountain": _Modifier(TERRAIN, ("mountain", "alpine")),
    "hill": _Modifier(TERRAIN, ("hill",)),
    "river": _Modifier(HEXSIDES, ("river", "canal")),
    "major-river-in-snow": _Modifier(HEXSIDES, ("major-river",), (SNOW,)),
}
_OVERRUN = {
    "marsh-or-swamp": _Modifier(TERRAIN, ("marsh", "swamp")),
    "woods": _Modifier(TERRAIN, ("woods",)),
    "hill": _Modifier(TERRAIN, ("hill",)),
    "river": _Modifier(HEXSIDES, ("river", "canal")),
    "city": _Modifier(TERRAIN, ("city", "major-city")),
}


def rows_of(layer: str, kind: Kind) -> dict[str, Row]:
    in_clear = {f"{kind.name}-in-clear": Row(layer, kind, "cost-in-clear")} if kind.cost_in_clear else {}
    return in_clear | {kind.name: Row(layer, kind)}


@cache
def house_rows() -> dict[str, Row]:
    """The ground comes first. A kind that costs nothing, or is a hex of water, has no row."""
    rows: dict[str, Row] = {}
    for layer, kinds in KINDS.layers.items():
        for kind in sorted(kinds.values(), key=lambda kind: kind.group != GROUND):
            free = all(kind.cost_in(weather) == Cell(0) for weather in WEATHERS)
            if not free and not (layer == TERRAIN and Quality.WATER in kind):
                rows |= rows_of(layer, kind)
    return rows


@cache
def house_charts() -> Data:
    def first(row: _Modifier) -> Kind:
        return KINDS.layers[row.layer][row.kinds[0]]

    data = copy.deepcopy(charts_of("efs"))
    data["movement"] = {name: row.cells() for name, row in house_rows().items()}
    of_terrain: dict[str, dict[str, object]] = {
        "combat": {name: first(row).drm[row.when[0]] for name, row in _COMBAT.items()},
        "overrun": {name: first(row).overrun_drm for name, row in _OVERRUN.items()},
    }
    for chart, modifiers in of_terrain.items():
        table_in(data, chart)["modifiers"] = modifiers | table_in(data, chart, "modifiers")
    return data


def kinds_of(data: Data, own: KindTables) -> Kinds:
    """With the figures of this chart data, and over those a scenario's own kinds, which are its special rules."""
    charted: dict[str, dict[str, dict[str, object]]] = defaultdict(lambda: defaultdict(dict))
    for name, row in house_rows().items():
        charted[row.layer][row.kind.name][row.key] = dict(zip(WEATHERS, list_in(data, "movement", name), strict=True))
    for name, modifier in _COMBAT.items():
        for kind in modifier.kinds:
            figures = charted[modifier.layer][kind]
            figures.setdefault("drm", {})
            table_in(figures, "drm").update(dict.fromkeys(modifier.when, table_in(data, "combat", "modifiers")[name]))
    for name, modifier in _OVERRUN.items():
        for kind in modifier.kinds:
            charted[modifier.layer][kind]["overrun-drm"] = table_in(data, "overrun", "modifiers")[name]
    return KINDS.changed(charted, own)


def movement_rows(kinds: Kinds, own: KindTables) -> dict[str, list[str]]:
    """The Terrain Effects Chart as a scenario plays it, with a row for each kind that it adds."""
    found = {
        name: Row(row.layer, kinds.layers[row.layer][row.kind.name], row.key) for name, row in house_rows().items()
    }
    for layer, tables in own.items():
        for kind in (kinds.layers[layer][name] for name in tables):
            if kind.name not in house_rows() or house_rows()[kind.name].layer != layer:
                title = f"{kind.title} ({layer})" if kind.name in found else kind.title
                found |= {name.replace(kind.name, title, 1): row for name, row in rows_of(layer, kind).items()}
    return {name: row.cells() for name, row in found.items()}
