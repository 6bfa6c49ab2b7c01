"""A design's kinds of terrain, hexside or route. A form's text is judged by the reader of files."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from efsdesk.board.kinds import (
    ANY,
    CLEAR,
    HEXSIDES,
    ROUTES,
    TERRAIN,
    Kind,
    KindTable,
    combined,
    house_kinds,
    house_use,
)
from efsdesk.editing.design import Design, EditError
from efsdesk.editing.lines import Line, Value
from efsdesk.editing.own.catalogue import NAME, Catalogue, usual_title, with_key_renamed, without_keys
from efsdesk.engine.wording import capitalized, counted
from efsdesk.formats.records import Reader
from efsdesk.formats.terrain_kinds import PATTERNS, cost_problems, take_kinds

_Tables = Mapping[str, KindTable]
# The tab, the word for one, where a board lists them, and what it lists.
_LAYERS = {
    TERRAIN: ("Terrain", "terrain", "terrain", "hex"),
    HEXSIDES: ("Hexsides", "hexside", "borders", "hexside"),
    ROUTES: ("Routes", "route", "routes", "link"),
}
_NAMING_A_KIND = ("like", "frozen", "captured")
_BY_CASE = 'One figure, or several such as "mud: 3; any: 2"'
_FIGURES = {
    "drm": ("Combat DRM", f"For an attack into it or over it, with the sign of the combat table. {_BY_CASE}"),
    "motorized-cost": ("Motorized cost", _BY_CASE),
    "mountain-cost": ("Mountain troops", f"What they pay instead. {_BY_CASE}"),
    "cost-in-clear": ("Cost in open country", _BY_CASE),
    "overrun-drm": ("Overrun DRM", ""),
    "divisor": ("Attack divided by", ""),
    "capacity": ("Port capacity", ""),
    "defense": ("Defense times", "What the defenders' strength is multiplied by"),
    "shift": ("Column shift", ""),
}
_FIGURES_OF_ROUTES = ("motorized-cost", "cost-in-clear")
_ONLY_IN = {"cost-in-clear": ROUTES, "capacity": TERRAIN}


class KindCatalogue(Catalogue):
    advice = "An empty field follows the kind that it is like. The rules, the computer and the legend follow too."

    def __init__(self, layer: str) -> None:
        self.layer = layer
        self.title, self.noun, self._drawn, self._counted = _LAYERS[layer]

    def known(self, design: Design) -> dict[str, str]:
        return {name: kind.title for name, kind in house_kinds(design.rules.name).layers[self.layer].items()}

    def written(self, design: Design) -> dict[str, str]:
        kinds = self._resolved(design)
        return {name: kinds[name].title for name in self._tables(design)}

    def lines(self, design: Design, name: str) -> list[Line]:
        kinds, table, use = self._resolved(design), self._tables(design).get(name, {}), house_use(design.rules.name)
        kind, costs, weathers = kinds[name], _by_case(table.get("cost")), use["weathers"]
        lines = [Line(NAME, "Name", kind.title)]
        if name not in self.known(design):
            models = {other: kinds[other].title for other in kinds if name not in kinds[other].lineage}
            lines.append(Line("like", "Like", table.get("like", ""), "Nothing else", "choice", models))
        lines.append(Line("colour", "Colour", table.get("colour", ""), kind.colour, "colour"))
        if self.layer == TERRAIN and name != CLEAR:
            patterns = {pattern: usual_title(pattern) for pattern in ("none", *PATTERNS)}
            lines.append(Line("pattern", "Pattern", table.get("pattern", ""), "Its usual one", "choice", patterns))
        signs = "".join(f', or "{sign}"' for sign in use["signs"].get(self.layer, ()) if len(sign) > 1)
        paid = {weather: str(kind.cost_in(weather)) if kind.has_cost_in(weather) else "Needed" for weather in weathers}
        usual = paid[weathers[0]] if len(set(paid.values())) == 1 else "By weather"
        lines.append(Line(f"cost.{ANY}", "Cost in MPs", _text(costs.get(ANY)), usual, help=f"In halves{signs}"))
        if len(weathers) > 1:
            lines += [Line(f"cost.{w}", f"… in {usual_title(w)}", _text(costs.get(w)), paid[w]) for w in weathers]
        for key, (title, help) in _FIGURES.items():
            suits = key in _FIGURES_OF_ROUTES if self.layer == ROUTES else _ONLY_IN.get(key, self.layer) == self.layer
            if suits and key in ("drm", *use["keys"]):
                inherited = getattr(kind, key.replace("-", "_"))
                lines.append(Line(key, title, _text(table.get(key)), _text(inherited), help=help))
        if (self.layer, name) != (TERRAIN, CLEAR):
            groups = {other.group: usual_title(other.group) for other in kinds.values()} | {name: "Its own"}
            help = "A hex or a hexside holds one kind of each group"
            lines.append(Line("group", "Group", table.get("group", ""), groups[kind.group], "choice", groups, help))
        offered = {str(quality) for other in kinds.values() for quality in other.qualities}
        qualities = {q: _quality_title(q) for q in sorted(offered.union(use["qualities"].get(self.layer, ())))}
        held = tuple(sorted(map(str, kind.qualities)))
        return [*lines, Line("qualities", "Qualities", held, kind="ticks", options=qualities)]

    def used_by(self, design: Design, name: str) -> str:
        places = len(getattr(design.board, self._drawn).get(name, ()))
        return counted(places, self._counted) if places else ""

    def fate(self, design: Design, name: str) -> str:
        return "It is erased from the map. Kinds that are like it keep its figures."

    def changed(self, design: Design, name: str, key: str, value: Value) -> Design:
        table = dict(self._tables(design).get(name, {}))
        key, _, case = key.partition(".")
        if isinstance(value, tuple):
            table[key] = self._switches(design, name, value)
        elif case:
            costs = {when: cost for when, cost in (_by_case(table.get(key)) | {case: value}).items() if cost != ""}
            table[key] = costs[ANY] if list(costs) == [ANY] else costs
        else:
            table[key] = _figures(value) if key in _FIGURES else value
        if key == "like" and not value:
            table.setdefault("cost", dict(self._resolved(design)[name].cost))
        return self._with_table(design, name, {key: item for key, item in table.items() if item not in ("", {})})

    def without(self, design: Design, name: str) -> Design:
        if name in self.known(design):
            return self._with_tables(design, without_keys(self._tables(design), [name]))
        gone = without_keys(self._tables(design)[name], ("title", "phrase", "mix-of"))

        def orphaned(table: KindTable) -> KindTable:
            if table.get("like") == name:
                under, over = ({self.layer: {name: each}} for each in (gone, without_keys(table, ["like"])))
                table = combined(under, over)[self.layer][name]
            return _following(table, name, None)

        tables = {other: orphaned(table) for other, table in self._tables(design).items() if other != name}
        return self._redrawn(self._with_tables(design, tables), lambda drawn: without_keys(drawn, [name]))

    def _added(self, design: Design, name: str, model: str) -> Design:
        return self._with_table(design, name, {"like": model} if model else {"cost": 1})

    def _renamed(self, design: Design, old: str, new: str) -> Design:
        tables = {name: _following(table, old, new) for name, table in self._tables(design).items()}
        design = self._with_tables(design, with_key_renamed(tables, old, new), {new: old})
        return self._redrawn(design, lambda drawn: with_key_renamed(drawn, old, new))

    def _tables(self, design: Design) -> _Tables:
        return design.board.kinds.get(self.layer, {})

    def _resolved(self, design: Design) -> dict[str, Kind]:
        return house_kinds(design.rules.name).changed(design.board.kinds).layers[self.layer]

    def _switches(self, design: Design, name: str, wanted: tuple[str, ...]) -> dict[str, bool]:
        """Only those that differ from what it inherits."""
        tables = self._tables(design)
        bare = self._with_tables(design, {**tables, name: without_keys(tables.get(name, {}), ["qualities"])})
        inherited = set(map(str, self._resolved(bare)[name].qualities))
        return {quality: quality in wanted for quality in sorted(inherited ^ set(wanted))}

    def _with_table(self, design: Design, name: str, table: KindTable) -> Design:
        reader, tables = Reader(), {**self._tables(design), name: table}
        read = take_kinds(reader, {self.layer: tables}, design.rules, {})
        faults = [*reader.problems, *cost_problems(design.rules, read)]
        for fault in faults:
            if fault.severity == "error" and fault.place[1:2] in ((), (name,)):
                raise EditError(capitalized(fault.message))
        tables[name] = read[self.layer][name]
        return self._with_tables(design, tables if table else without_keys(tables, [name]))

    def _with_tables(self, design: Design, tables: _Tables, was: Mapping[str, str] = {}) -> Design:
        """A kind that the scenario's file has, and not its map's, stays there. `was` has a renamed one's old name."""
        board, before = design.board, self._tables(design)
        theirs = board.scenario_kinds.get(self.layer, {})
        own = {}
        for name, table in tables.items():
            if was.get(name, name) in theirs:
                own[name] = theirs[name] if table == before.get(name) else table
        kinds, scenario_kinds = self._put(board.kinds, tables), self._put(board.scenario_kinds, own)
        return design.with_board(replace(board, kinds=kinds, scenario_kinds=scenario_kinds))

    def _put(self, layers: Mapping[str, _Tables], tables: _Tables) -> dict[str, _Tables]:
        return {layer: held for layer, held in {**layers, self.layer: tables}.items() if held}

    def _redrawn(self, design: Design, change: Callable[[Mapping[str, Any]], Any]) -> Design:
        board = replace(design.board, **{self._drawn: change(getattr(design.board, self._drawn))})
        if self.layer == HEXSIDES:
            board = replace(board, border_review=board.border_review.mapped(change))
        elif self.layer == ROUTES:
            board = replace(board, route_review=board.route_review.mapped(change))
        return design.with_board(board)


def _following(table: KindTable, old: str, new: str | None) -> KindTable:
    """With each mention of a kind changed, or left out for None."""
    changed = {key: new if key in _NAMING_A_KIND and value == old else value for key, value in table.items()}
    if old in table.get("mix-of", ()):
        changed["mix-of"] = new and [new if part == old else part for part in table["mix-of"]]
    return {key: value for key, value in changed.items() if value is not None}


def _by_case(value: object) -> dict[str, object]:
    if isinstance(value, Mapping):
        return dict(value)
    return {} if value is None else {ANY: value}


def _text(value: object) -> str:
    cases = {case: f"{item:g}" if isinstance(item, float) else str(item) for case, item in _by_case(value).items()}
    return cases[ANY] if list(cases) == [ANY] else "; ".join(f"{case}: {text}" for case, text in cases.items())


def _figures(text: str) -> object:
    if not re.search("[:=]", text):
        return text
    parts = (re.split("[:=]", part, maxsplit=1) for part in re.split(r";|,\s", text) if part.strip())
    return {part[0].strip() if part[1:] else ANY: part[-1].strip() for part in parts}


def _quality_title(quality: str) -> str:
    return usual_title(quality).replace("zoc", "ZOC")
