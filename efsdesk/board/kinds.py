"""Kinds of terrain, hexside and route: one record for every hex game. docs/designing/terrain.md describes its keys."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from efsdesk.board.qualities import Quality
from efsdesk.bundle import RESOURCES, resource

TERRAIN, HEXSIDES, ROUTES = LAYERS = ("terrain", "hexsides", "routes")
CLEAR = "clear"
"""The kind of a hex that lists no ground."""
GROUND = "ground"
"""The group of the kinds that take the place of clear."""
NATIONAL_BORDER = "national-border"
"""The kind of hexside that is only there to be seen."""
BARRED = "barred"
ANY = "any"
"""In a table by weather or side, the key for all that it does not name."""

KindTable = Mapping[str, Any]
"""One kind as a file has it: only the keys that are given."""
KindTables = Mapping[str, Mapping[str, KindTable]]
"""By layer, and then by the kind's name."""

COSTS = ("cost", "motorized-cost", "mountain-cost", "cost-in-clear")
_FOLLOW_COST = ("motorized-cost", "cost-in-clear")
_NOT_INHERITED = ("title", "phrase", "mix-of")


class Cell(NamedTuple):
    """A cost in one weather: half MPs, and a sign such as "barred", or in EFS m, X, A, "one hex" or "terrain"."""

    halves: int
    sign: str = ""

    def __str__(self) -> str:
        if self.sign and not self.halves and self.sign != "m":
            return self.sign
        return f"{self.halves / 2:g} {self.sign}".strip()


@cache
def cell(written: float | str) -> Cell:
    text = str(written)
    if not text[0].isdigit():
        return Cell(0, text)
    number, _, sign = text.partition(" ")
    return Cell(int(float(number) * 2), sign)


class Kind(Struct, frozen=True, eq=False, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    """A kind with all that it inherits. `lineage` is its own name, and then those of the kinds that it is like.

    Of the kinds of one `group` in a hex, the highest `rank` leads.
    """

    lineage: tuple[str, ...]
    rank: tuple[int, ...]
    title: str
    phrase: str
    group: str
    cost: dict[str, float | str] = {}
    motorized_cost: dict[str, float | str] = {}
    mountain_cost: dict[str, float | str] = {}
    cost_in_clear: dict[str, float | str] = {}
    drm: dict[str, int] = {}
    overrun_drm: int | None = None
    divisor: int = 1
    defense: float = 1
    shift: int = 0
    capacity: int = 0
    frozen: str = ""
    captured: str = ""
    mix_of: tuple[str, ...] = ()
    qualities: frozenset[Quality] = frozenset()
    colour: str = ""
    pattern: str = ""
    look: dict[str, str | float | bool] = {}

    def __contains__(self, quality: Quality) -> bool:
        return quality in self.qualities

    @property
    def name(self) -> str:
        return self.lineage[0]

    @property
    def like(self) -> str:
        return self.lineage[1] if len(self.lineage) > 1 else ""

    @property
    def noun(self) -> str:
        """For the middle of a sentence."""
        return self.title.lower().removesuffix(" hexside")

    def has_cost_in(self, weather: str) -> bool:
        return weather in self.cost or ANY in self.cost

    def cost_in(self, weather: str, special: Mapping[str, float | str] | None = None) -> Cell:
        """`special` is one of its other costs, which counts where it has a figure."""
        for table in (special or {}, self.cost):
            if (written := table.get(weather, table.get(ANY))) is not None:
                return cell(written)
        return Cell(0)

    def drm_in(self, weather: str, defender: str = ANY) -> int | None:
        """None where it has no effect on the roll."""
        return next((self.drm[key] for key in (weather, defender, ANY) if key in self.drm), None)


class Kinds:
    """The kinds of one game. Each of the `sources` adds to, and changes, those before it."""

    def __init__(self, *sources: KindTables) -> None:
        self.sources = sources
        self.layers = {layer: _resolved(layer, [source.get(layer, {}) for source in sources]) for layer in LAYERS}
        self.terrain, self.hexsides, self.routes = self.layers.values()

    def changed(self, *tables: KindTables) -> "Kinds":
        return Kinds(*self.sources, *tables) if any(tables) else self

    def titles(self, layer: str) -> dict[str, str]:
        """Of those that a map can list."""
        return {name: kind.title for name, kind in self.layers[layer].items() if (layer, name) != (TERRAIN, CLEAR)}

    def facing(self) -> frozenset[str]:
        return frozenset(name for name, kind in self.hexsides.items() if Quality.FORTIFIED_LINE in kind)

    def exclusive(self) -> Iterator[frozenset[str]]:
        """The sets of kinds of which a hex, or a hexside, should have only one. A hex of water holds nothing else."""
        for layer, kinds in self.layers.items():
            groups: dict[str, set[str]] = {}
            for name in self.titles(layer):
                groups.setdefault(kinds[name].group, set()).add(name)
            waters = [name for name, kind in kinds.items() if layer == TERRAIN and Quality.WATER in kind]
            yield from (frozenset(names.union(waters)) for names in groups.values())


@cache
def house_tables() -> dict[str, KindTables]:
    """The files of resources/terrain, by rule system."""
    return {path.stem: resource(f"terrain/{path.name}") for path in sorted((RESOURCES / "terrain").glob("*.toml"))}


@cache
def house_kinds(rules: str) -> Kinds:
    """There are none for a game that is not played on hexes."""
    return Kinds(house_tables().get(rules, {}))


def house_use(rules: str) -> KindTable:
    """Its [use] table: the weathers, keys, signs and further qualities that its rules read."""
    return house_tables()[rules]["use"]


def combined(under: KindTables, over: KindTables) -> KindTables:
    """One set of tables that means what the two do in turn."""
    both = {layer: dict(tables) for layer, tables in under.items()}
    for layer, tables in over.items():
        kinds = both.setdefault(layer, {})
        for name, table in tables.items():
            afresh = name not in kinds or "like" in table
            kinds[name] = table if afresh else _changed(_in_full(kinds[name]), _in_full(table))
    return both


def _in_full(table: KindTable) -> dict[str, Any]:
    """With each cost and DRM as a table, and the qualities as a table of switches."""
    full = dict(table)
    for key in (*COSTS, "drm"):
        if key in full and not isinstance(full[key], Mapping):
            full[key] = {ANY: full[key]}
    if not isinstance(full.get("qualities", {}), Mapping):
        full["qualities"] = dict.fromkeys(full["qualities"], True)
    return full


def _resolved(layer: str, sources: list[Mapping[str, KindTable]]) -> dict[str, Kind]:
    changes: dict[str, list[KindTable]] = {}
    for source in sources:
        for name, table in source.items():
            starts_afresh = table.get("like", name) != name
            changes[name] = [table] if starts_afresh else [*changes.get(name, ()), table]
    places = {name: n for n, name in enumerate(changes)}

    @cache
    def merged(name: str) -> dict[str, Any]:
        like = changes[name][0].get("like", name)
        found: dict[str, Any] = {"lineage": (), "rank": (), "group": GROUND if layer == TERRAIN else name}
        if like != name:
            found = {key: value for key, value in merged(like).items() if key not in _NOT_INHERITED}
        for table in changes[name]:
            found = _changed(found, _in_full(table))
        return found | {"lineage": (name, *found["lineage"]), "rank": (*found["rank"], places[name])}

    return {name: _record(layer, name, merged(name)) for name in changes}


def _changed(base: KindTable, change: dict[str, Any]) -> dict[str, Any]:
    change.pop("like", None)
    for key in _FOLLOW_COST:
        if key in base and "cost" in change:
            change[key] = _over(change["cost"], change.get(key, {}))
    return {**base} | {
        key: _over(base.get(key, {}), value) if isinstance(value, Mapping) else value for key, value in change.items()
    }


def _over(base: Mapping[str, object], change: Mapping[str, object]) -> dict[str, object]:
    return dict(change) if ANY in change else {**base, **change}


def _record(layer: str, name: str, table: dict[str, Any]) -> Kind:
    title = table.get("title") or name.replace("-", " ").capitalize()
    phrase = title.lower()
    if layer != TERRAIN:
        phrase = f"an {phrase}" if phrase[0] in "aeiou" else f"a {phrase}"
    qualities = [quality for quality, held in table.get("qualities", {}).items() if held]
    return msgspec.convert({"phrase": phrase} | table | {"title": title, "qualities": qualities}, Kind)
