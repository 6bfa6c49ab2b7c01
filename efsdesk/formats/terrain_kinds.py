"""The [terrain.KIND], [hexsides.KIND] and [routes.KIND] tables of a scenario or a map."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from typing import Annotated, Any
from unicodedata import category

from msgspec import Meta, inspect

from efsdesk.board.kinds import (
    ANY,
    BARRED,
    CLEAR,
    COSTS,
    GROUND,
    LAYERS,
    TERRAIN,
    Cell,
    Kind,
    KindTables,
    house_kinds,
    house_use,
)
from efsdesk.board.qualities import Quality
from efsdesk.engine.charts.codes import halves, plain
from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.ruleset import Ruleset
from efsdesk.engine.scenario import Place, Problem
from efsdesk.engine.wording import suggestion
from efsdesk.formats.records import Reader

MAX_KINDS, MAX_TEXT = 100, 40
PATTERNS = ("dot", "dash", "plus", "hill", "peak", "crag", "tuft", "reeds", "tree", "fir", "wave")
_EVERY_GAME = ("like", "title", "phrase", "group", "cost", "drm", "qualities", "colour", "pattern")
_DRM = inspect.type_info(Annotated[int, Meta(ge=-20, le=20)])
_NUMBERS = {
    "overrun-drm": _DRM,
    "divisor": inspect.type_info(Annotated[int, Meta(ge=1, le=99)]),
    "defense": inspect.type_info(Annotated[float, Meta(ge=0.25, le=20)]),
    "shift": inspect.type_info(Annotated[int, Meta(ge=-20, le=20)]),
    "capacity": inspect.type_info(Annotated[int, Meta(ge=0, le=99)]),
}
_SPELLINGS = {"color": "colour", "defence": "defense"}
_SWITCH = inspect.type_info(bool)
_Read = Callable[[object, Place], Any]


def take_kinds(reader: Reader, document: dict[str, Any], rules: Ruleset[Any], under: KindTables) -> KindTables:
    """Takes these tables out of a file's, and returns them without their faults. `under` are its map file's."""
    house = house_kinds(rules.name)
    if not house.terrain:
        return {}
    found = {}
    for layer in LAYERS:
        written = reader.table(document.pop(layer, {}), (layer,))
        if len(written) > MAX_KINDS:
            reader.error((layer,), f"{len(written):,} kinds are over the limit of {MAX_KINDS}")
        elif written and (kinds := _Layer(reader, rules, layer, under.get(layer, {})).read(written)):
            found[layer] = kinds
    return found


def cost_problems(rules: Ruleset[Any], own: KindTables) -> Iterator[Problem]:
    """Such a kind is read all the same, so that the editor keeps its hexes."""
    if not own:
        return
    house = house_kinds(rules.name)
    kinds, weathers = house.changed(own), house_use(rules.name)["weathers"]
    for layer, tables in own.items():
        for name, table in tables.items():
            kind = kinds.layers[layer][name]
            lacking = [weather for weather in weathers if not kind.has_cost_in(weather)]
            if lacking and "like" not in table:
                when = f" in {', '.join(lacking)}" if kind.cost else ""
                message = f'"{name}" has no cost{when}; give it a cost, or say which kind it is like'
                yield Problem("error", message, (layer, name))
            elif not lacking and layer == TERRAIN and _is_free_ground(kind, weathers):
                yield Problem("error", f'"{name}" costs 0, and a hex costs at least 0.5', (layer, name, "cost"))


def _is_free_ground(kind: Kind, weathers: Collection[str]) -> bool:
    ground = kind.group == GROUND or Quality.REPLACES_GROUND in kind
    return ground and any(kind.cost_in(weather) == Cell(0) for weather in weathers)


class _Layer:
    """Reads the kinds of terrain, of hexside or of route. Each method returns None for a value that it reported."""

    def __init__(self, reader: Reader, rules: Ruleset[Any], layer: str, under: Mapping[str, Mapping[str, Any]]) -> None:
        self._reader, self._rules, self._layer, self._under = reader, rules, layer, under
        house = house_kinds(rules.name)
        self._house, self._use = house.layers[layer], house_use(rules.name)
        self._names = [*self._house, *under]

    def read(self, written: Mapping[str, object]) -> dict[str, dict[str, Any]]:
        sound = {name: table for name, table in written.items() if self._is_kind(name, table)}
        self._names = list(dict.fromkeys([*self._names, *sound]))
        kinds = {name: self._kind(name, table) for name, table in sound.items()}
        for name in kinds:
            if circle := self._circle(name, kinds):
                self._reader.error((self._layer, name, "like"), f"a kind cannot be like itself: {circle}")
                del kinds[name]["like"]
        return kinds

    def _is_kind(self, name: str, table: object) -> bool:
        place = (self._layer, name)
        if not isinstance(table, Mapping):
            advice = f"a kind's keys go under [{self._layer}.{name}], and its hexes under [map.{self._layer}]"
            self._reader.error(place, f"expected a table: {advice}")
        elif len(name) > MAX_TEXT or not re.fullmatch(r"\w[\w-]*", name):
            self._reader.error(place, f"a kind's name has at most {MAX_TEXT} letters, digits and hyphens")
        else:
            return True
        return False

    def _circle(self, name: str, kinds: Mapping[str, Mapping[str, Any]]) -> str:
        def like(kind: str) -> str | None:
            inherited = self._house[kind].like if kind in self._house else None
            found: str | None = kinds.get(kind, {}).get("like") or self._under.get(kind, {}).get("like")
            return found or inherited

        chain = [name]
        while (parent := like(chain[-1])) and parent not in chain:
            chain.append(parent)
        return " is like ".join([*chain, name]) if parent == name else ""

    def _kind(self, name: str, value: object) -> dict[str, Any]:
        reader, found = self._reader, {}
        keys = (*_EVERY_GAME, *self._use["keys"])
        for written, item in reader.table(value, (self._layer, name)).items():
            key, place = _SPELLINGS.get(written, written), (self._layer, name, written)
            if key not in keys or (key == "pattern" and self._layer != TERRAIN):
                others = [other for other in keys if other != key]
                reader.warn(place, f'unknown key "{key}" is ignored{suggestion(key, others)}')
            elif key in ("like", "group") and (self._layer, name) == (TERRAIN, CLEAR):
                reader.error(place, f'clear is the bare ground, and cannot be given "{key}"')
            elif (read := self._value(key, item, place)) is not None:
                found[key] = read
        known = name in self._house or name in self._under
        if known and found.get("like") == name:
            del found["like"]
        return found

    def _value(self, key: str, value: object, place: Place) -> object:
        reader = self._reader
        if key in COSTS:
            return self._by(self._use["weathers"], "weather", self._cost, value, place)
        if key == "drm":
            cases = [*self._use["weathers"], *self._rules.vocabulary.sides]
            return self._by(cases, "weather or side", lambda drm, at: reader.value(drm, _DRM, at), value, place)
        if key in _NUMBERS:
            return reader.value(value, _NUMBERS[key], place)
        kind = partial(reader.name, known=self._names, place=place, what="kind")
        match key:
            case "like" | "frozen" | "captured":
                return "" if value == "" and key != "like" else kind(value)
            case "mix-of":
                return list(filter(None, map(kind, reader.items(value))))
            case "qualities":
                return self._qualities(value, place)
            case "pattern":
                return reader.name(value, (*PATTERNS, "none"), place, "pattern")
            case "colour":
                return reader.colour(value, place)
        text = " ".join(value.split()) if isinstance(value, str) else None
        if text is None or len(text) > MAX_TEXT or any(category(letter) == "Cc" for letter in text):
            reader.error(place, f"expected text in quotes, of at most {MAX_TEXT} characters")
            return None
        return (plain_name(text) if key == "group" else text) or None

    def _by(self, cases: Collection[str], what: str, read: _Read, value: object, place: Place) -> object:
        """One value, or a table of them."""
        if not isinstance(value, Mapping):
            return read(value, place) if self._reader.single(value, place, f"value, or a table by {what}") else None
        table = {}
        for written, item in self._reader.table(value, place).items():
            case = self._reader.name(written, (*cases, ANY), (*place, written), what)
            if case and (found := read(item, (*place, written))) is not None:
                table[case] = found
        return table

    def _cost(self, value: object, place: Place) -> float | str | None:
        signs = {plain(sign): sign for sign in self._use["signs"].get(self._layer, ())}
        words = [sign for sign in signs if len(sign) > 1]
        text = plain(str(value)[:MAX_TEXT])
        if text in words:
            return text
        if found := re.fullmatch(r"([^a-z]+?) ?([a-z]*)", text):
            sign = found[2]
            try:
                mps = halves(found[1])
            except ValueError:
                pass
            else:
                if not sign:
                    return int(mps) if mps.denominator == 1 else float(mps)
                if sign in signs and (len(sign) == 1 or (sign, self._layer) == (BARRED, TERRAIN)):
                    return f"{float(mps):g} {signs[sign]}"
        wanted = "".join(f', or "{word}"' for word in words)
        self._reader.error(place, f'expected MPs from 0 to 99 in halves{wanted}, not "{str(value)[:MAX_TEXT]}"')
        return None

    def _qualities(self, value: object, place: Place) -> list[str] | dict[str, bool]:
        reader = self._reader
        used = {quality for kind in self._house.values() for quality in kind.qualities}
        used |= set(self._use["qualities"].get(self._layer, ()))

        def quality(written: object, at: Place) -> str | None:
            name = reader.name(written, [quality.value for quality in Quality], at, "quality")
            if name and name not in used:
                reader.warn(at, f'{self._rules.title} makes no use of "{name}" in [{self._layer}]')
            return name

        if not isinstance(value, Mapping):
            return [name for n, item in enumerate(reader.items(value)) if (name := quality(item, (*place, n)))]
        switches = {}
        for written, item in reader.table(value, place).items():
            name, held = quality(written, (*place, written)), reader.value(item, _SWITCH, (*place, written))
            if name and held is not None:
                switches[name] = held
        return switches
