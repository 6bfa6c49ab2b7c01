"""The figures of the kinds in resources/terrain/europa.toml, as the rows that an owner replaces and a save keeps."""

import copy
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from efsdesk.board.kinds import ANY, TERRAIN, KindTables, house_kinds
from efsdesk.engine.charts.forms import Data, table_in
from efsdesk.engine.reference import charts_of
from efsdesk.rules.hexwar.terrain import Kind, Kinds, Quality

KINDS = house_kinds("europa")


class Row(Struct, frozen=True, kw_only=True, rename="kebab", omit_defaults=True):
    """A row of the terrain chart (EU-TER-1)."""

    foot: Annotated[float, Meta(ge=0, le=999)] = 0
    motorized: Annotated[float, Meta(ge=0, le=999)] = 0
    mountaineers: Annotated[float, Meta(ge=0, le=999)] = 0
    divisor: Annotated[int, Meta(ge=1)] = 1
    spares_engineers: bool = False
    drm: int = 0
    aec: bool = True
    engineers: bool = False


def row_of(kind: Kind, weather: str = ANY) -> Row:
    def mps(special: Mapping[str, float | str]) -> float:
        halves = kind.cost_in(weather, special).halves
        return halves / 2 if halves % 2 else halves // 2

    return Row(
        foot=mps({}),
        motorized=mps(kind.motorized_cost),
        mountaineers=mps(kind.mountain_cost) if kind.mountain_cost else 0,
        divisor=kind.divisor,
        spares_engineers=Quality.SPARES_ENGINEERS in kind,
        drm=kind.drm_in(weather) or 0,
        aec=Quality.NO_ARMOR_EFFECTS not in kind,
        engineers=Quality.ENGINEER_BONUS in kind,
    )


@cache
def house_rows() -> dict[str, tuple[str, Kind]]:
    """Each row's layer and kind. A kind with nothing to put in a row has none."""
    every = ((layer, kind) for layer, kinds in KINDS.layers.items() for kind in kinds.values())
    return {kind.name: (layer, kind) for layer, kind in every if row_of(kind) != Row()}


@cache
def house_charts() -> Data:
    data = copy.deepcopy(charts_of("europa"))
    data["terrain"] = {name: msgspec.to_builtins(row_of(kind)) for name, (_, kind) in house_rows().items()}
    capacities = table_in(data, "labor", "capacity")
    capacities |= {name: kind.capacity for name, kind in KINDS.terrain.items() if kind.capacity}
    return data


def kinds_of(data: Data, own: KindTables) -> Kinds:
    """With the figures of this chart data, and over those a scenario's own kinds, which are its special rules."""
    charted: dict[str, dict[str, dict[str, object]]] = defaultdict(lambda: defaultdict(dict))
    for name, (layer, kind) in house_rows().items():
        row = msgspec.convert(table_in(data, "terrain", name), Row)
        figures = charted[layer][name]
        figures |= {"drm": row.drm, "divisor": row.divisor}
        figures["qualities"] = {
            Quality.SPARES_ENGINEERS: row.spares_engineers,
            Quality.NO_ARMOR_EFFECTS: not row.aec,
            Quality.ENGINEER_BONUS: row.engineers,
        }
        # A fort or a dot city has the cost of its hex, whatever its row says.
        if kind.cost_in(ANY).halves:
            figures |= {"cost": row.foot, "motorized-cost": row.motorized, "mountain-cost": row.mountaineers}
    for name, kind in KINDS.terrain.items():
        if kind.capacity:
            charted[TERRAIN][name]["capacity"] = table_in(data, "labor", "capacity")[name]
    return KINDS.changed(charted, own)
