"""A design's nations, unit types and symbols, and the units that have them."""

import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from efsdesk.editing import roster
from efsdesk.editing.design import Design, EditError
from efsdesk.editing.lines import Line, Value
from efsdesk.editing.outline import outline_of
from efsdesk.editing.own.catalogue import NAME, Catalogue, usual_title, with_key_renamed, without_keys
from efsdesk.editing.own.pictures import own_setup, with_picture_known
from efsdesk.engine.own_things import Nation, OwnSetup, OwnSymbol, UnitKind, nation_of, title_of, type_of
from efsdesk.engine.scenario import Unit
from efsdesk.engine.vocabulary import Word
from efsdesk.engine.wording import capitalized, counted
from efsdesk.formats.own.links import without_unused
from efsdesk.formats.own.tables import DEFAULTS, choices, known_symbols

_MOST_LETTERS = 4


class Nations(Catalogue):
    title, noun = "Nations", "nation"
    advice = "A nation colours its counters. Give it to units in the form on the Units tab."

    def known(self, design: Design) -> dict[str, str]:
        """Also the colours that the rules give by side or by trait."""
        palettes = (roster.faces(design.rules, unit)[0].palette for unit in design.rules.vocabulary.templates)
        word = outline_of(design.rules).notes.word
        return {name: word(name) for name in palettes} | dict(_options(design, "nationality"))

    def written(self, design: Design) -> dict[str, str]:
        known = self.known(design)
        return {name: _title(name, nation, known) for name, nation in own_setup(design).nations.items()}

    def lines(self, design: Design, name: str) -> list[Line]:
        nation, models = own_setup(design).nations.get(name, Nation()), _options(design, "nationality")
        lines = [Line(NAME, "Name", self.titles(design)[name])]
        if models and name not in self.known(design):
            help = "The nation that the rules take it for"
            lines.append(Line("like", "Like", nation.like, "By its side", "choice", models, help))
        colours = {"colour": "Counter", "ink": "Lettering"}
        return lines + [Line(key, title, getattr(nation, key), kind="colour") for key, title in colours.items()]

    def samples(self, design: Design, name: str) -> list[Unit]:
        """Counters that show it."""

        def shows_it(unit: Unit) -> bool:
            return name in (nation_of(unit), roster.faces(design.rules, unit)[0].palette)

        templates = design.rules.vocabulary.templates
        found = list(filter(shows_it, (*design.units, *templates)))
        return found or [self.given(design, unit, name) for unit in templates]

    def given(self, design: Design, unit: Any, name: str) -> Any:
        """The unit as one of this nation, or of its side's usual one for no name."""
        known, nation = _options(design, "nationality"), own_setup(design).nations.get(name, Nation())
        if known:
            unit = replace(unit, nationality=name if name in known else nation.like or None)
        return replace(unit, own_nation="" if name in known else name)

    def used_by(self, design: Design, name: str) -> str:
        return _units_counted(design, lambda unit: nation_of(unit) == name)

    def fate(self, design: Design, name: str) -> str:
        like = own_setup(design).nations[name].like
        return f"They become {self.titles(design)[like]}." if like else "They take their side's colours."

    def changed(self, design: Design, name: str, key: str, value: Value) -> Design:
        nations = own_setup(design).nations
        nation = replace(nations.get(name, Nation()), **{key: _colour(value) if key in ("colour", "ink") else value})
        design = _with(design, nations=nations | {name: nation})
        return self._moved(design, name, name) if key == "like" else design

    def without(self, design: Design, name: str) -> Design:
        nations = own_setup(design).nations
        design = _with(design, nations=without_keys(nations, [name]))
        return self._moved(design, name, name if name in _options(design, "nationality") else nations[name].like)

    def _added(self, design: Design, name: str, model: str) -> Design:
        nations = own_setup(design).nations
        like = model if model in _options(design, "nationality") else nations.get(model, Nation()).like
        return _with(design, nations=nations | {name: Nation(like=like, colour="#b9a4cf")})

    def _renamed(self, design: Design, old: str, new: str) -> Design:
        return self._moved(_with(design, nations=with_key_renamed(own_setup(design).nations, old, new)), old, new)

    def _moved(self, design: Design, old: str, new: str) -> Design:
        return design.with_units(tuple(self.given(design, u, new) if nation_of(u) == old else u for u in design.units))


class UnitTypes(Catalogue):
    title, noun = "Unit types", "unit type"
    advice = "The rules take it for the type that it is like. Your own are first among the ready-made counters."

    def known(self, design: Design) -> dict[str, str]:
        word = outline_of(design.rules).notes.word
        return dict(_options(design, "type")) or {u.type: word(u.type) for u in design.rules.vocabulary.templates}

    def written(self, design: Design) -> dict[str, str]:
        known = self.known(design)
        return {name: _title(name, kind, known) for name, kind in own_setup(design).unit_types.items()}

    def lines(self, design: Design, name: str) -> list[Line]:
        kind, known = own_setup(design).unit_types.get(name, UnitKind()), self.known(design)
        lines, fields = [Line(NAME, "Name", self.titles(design)[name])], outline_of(design.rules).unit
        if name not in known:
            lines.append(Line("like", "Like", kind.like, kind="choice", options=known))
        lines.append(Line("symbol", "Symbol", kind.symbol, "Its usual one", "choice", SYMBOLS.titles(design)))
        for field in (fields[key] for key in DEFAULTS if key in fields):
            line = Line(field.key, field.title, getattr(kind, field.key), help="A unit may have its own instead")
            if field.options:
                line = Line(line.key, line.title, line.value, "Any", "choice", field.options)
            lines.append(line)
        if traits := _options(design, "traits"):
            lines.append(Line("traits", "Traits", kind.traits, kind="ticks", options=traits))
        return lines

    def samples(self, design: Design, name: str) -> list[Unit]:
        """A ready-made counter of this type for each side that can have one."""
        like = own_setup(design).unit_types.get(name, UnitKind()).like or name
        words, title = design.rules.vocabulary, self.titles(design)[name]
        models = [unit for unit in words.templates if unit.type == like] or words.templates
        firsts = {unit.side: unit for unit in reversed(models)}
        sides = [side for side in words.sides if words.unit_types.get(like, Word()).side in ("", side) and models]
        made = (firsts.get(side) or NATIONS.given(design, replace(models[0], side=side), "") for side in sides)
        return [replace(self.given(design, unit, name), id=name, name=title) for unit in made]

    def ready_made(self, design: Design) -> Iterator[Unit]:
        types = design.setup.unit_types if isinstance(design.setup, OwnSetup) else {}
        own = [name for name in types if name not in self.known(design)]
        return (unit for name in own for unit in self.samples(design, name))

    def given(self, design: Design, unit: Any, name: str) -> Any:
        """The unit as one of this type, with the type's size, values and traits."""
        types = own_setup(design).unit_types
        kind, was = types.get(name, UnitKind()), types.get(type_of(unit), UnitKind())
        usual = {key: getattr(kind, key) for key in DEFAULTS if getattr(kind, key)}
        if kind.values and hasattr(unit, "back") and "?" not in kind.values:
            usual["back"] = kind.back
        return _with_usual(design, _retyped(unit, name, kind, was), usual)

    def used_by(self, design: Design, name: str) -> str:
        return _units_counted(design, lambda unit: type_of(unit) == name)

    def fate(self, design: Design, name: str) -> str:
        like = self.known(design).get(own_setup(design).unit_types[name].like)
        return f"They become {like}, and keep their values and traits." if like else "They keep their values."

    def changed(self, design: Design, name: str, key: str, value: Value) -> Design:
        """Its units follow, but for what they have of their own."""
        types = own_setup(design).unit_types
        was = types.get(name, UnitKind())
        kind = replace(was, **{key: value})
        design = _with(design, unit_types=types | {name: kind})
        if key in ("values", "back") and value:
            self._check_values(design, name, key)

        def follower(unit: Unit) -> Any:
            if key in DEFAULTS and value and (getattr(unit, key) or "") in (getattr(was, key), ""):
                return _with_usual(design, unit, {key: str(value)})
            return _retyped(unit, name, kind, was)

        return design.with_units(tuple(follower(unit) if type_of(unit) == name else unit for unit in design.units))

    def without(self, design: Design, name: str) -> Design:
        units = (replace(unit, own_type="") if type_of(unit) == name else unit for unit in design.units)
        return _with(design, unit_types=without_keys(own_setup(design).unit_types, [name]), units=tuple(units))

    def _added(self, design: Design, name: str, model: str) -> Design:
        types = own_setup(design).unit_types
        kind = types.get(model, UnitKind())
        sample = next(iter(self.samples(design, model)), None) if model else None
        usual = {key: getattr(sample, key, None) or "" for key in DEFAULTS}
        return _with(design, unit_types=types | {name: replace(kind, title="", like=kind.like or model, **usual)})

    def _renamed(self, design: Design, old: str, new: str) -> Design:
        types = own_setup(design).unit_types
        units = (_retyped(u, new, types[old], types[old]) if type_of(u) == old else u for u in design.units)
        return _with(design, unit_types=with_key_renamed(types, old, new), units=tuple(units))

    def _check_values(self, design: Design, name: str, key: str) -> None:
        for problem in design.with_units(tuple(self.samples(design, name)[:1])).problems():
            if problem.severity == "error" and problem.place == ("units", 0, key):
                raise EditError(capitalized(problem.message))


class Symbols(Catalogue):
    title, noun = "Symbols", "symbol"
    advice = "A picture in place of the framed symbol, or a few letters in the frame. Give it to a unit type."

    def known(self, design: Design) -> dict[str, str]:
        word = outline_of(design.rules).notes.word
        return {name: word(name) for name in known_symbols()}

    def written(self, design: Design) -> dict[str, str]:
        return {name: self.known(design).get(name) or usual_title(name) for name in own_setup(design).symbols}

    def lines(self, design: Design, name: str) -> list[Line]:
        symbol = own_setup(design).symbols.get(name, OwnSymbol())
        lines = [] if name in self.known(design) else [Line(NAME, "Name", usual_title(name))]
        picture = Line("picture", "Picture", symbol.picture, kind="picture", help="PNG or SVG")
        return [*lines, picture, Line("text", "Or letters", symbol.text)]

    def used_by(self, design: Design, name: str) -> str:
        types = sum(kind.symbol == name for kind in own_setup(design).unit_types.values())
        return counted(types, "unit type") if types else ""

    def fate(self, design: Design, name: str) -> str:
        return "They get their usual symbol back."

    def changed(self, design: Design, name: str, key: str, value: Value) -> Design:
        if key == "title":
            return design
        if key == "text" and len(value) > _MOST_LETTERS:
            raise EditError(f"At most {_MOST_LETTERS} letters fit in the frame")
        if key == "picture" and value:
            design, value = with_picture_known(design, Path(str(value)))
        setup = own_setup(design)
        symbol = replace(setup.symbols.get(name, OwnSymbol()), **{key: value})
        if symbol == OwnSymbol() and name in self.known(design):
            return self.without(design, name)
        return design.with_setup(without_unused(replace(setup, symbols=setup.symbols | {name: symbol})))

    def without(self, design: Design, name: str) -> Design:
        setup = own_setup(design)
        design = design.with_setup(without_unused(replace(setup, symbols=without_keys(setup.symbols, [name]))))
        return design if name in self.known(design) else self._followed(design, name, "")

    def _added(self, design: Design, name: str, model: str) -> Design:
        return _with(design, symbols=own_setup(design).symbols | {name: OwnSymbol()})

    def _renamed(self, design: Design, old: str, new: str) -> Design:
        return self._followed(_with(design, symbols=with_key_renamed(own_setup(design).symbols, old, new)), old, new)

    def _followed(self, design: Design, old: str, new: str) -> Design:
        types = own_setup(design).unit_types.items()
        return _with(design, unit_types={n: replace(k, symbol=new) if k.symbol == old else k for n, k in types})


NATIONS, UNIT_TYPES, SYMBOLS = Nations(), UnitTypes(), Symbols()


def _with(design: Design, **changes: object) -> Design:
    return design.with_setup(replace(design.setup, **changes))


def _options(design: Design, key: str) -> Mapping[str, str]:
    return outline_of(design.rules).unit[key].options if choices(design.rules, key) else {}


def _title(name: str, thing: Nation | UnitKind, known: Mapping[str, str]) -> str:
    return thing.title or known.get(name) or title_of(name, thing)


def _units_counted(design: Design, wanted: Callable[[Unit], bool]) -> str:
    units = sum(map(wanted, design.units))
    return counted(units, "unit") if units else ""


def _retyped(unit: Any, name: str, kind: UnitKind, was: UnitKind) -> Any:
    if kind.traits != was.traits:
        kept = (trait for trait in unit.traits if trait in kind.traits or trait not in was.traits)
        gained = (trait for trait in kind.traits if trait not in was.traits)
        unit = replace(unit, traits=tuple(dict.fromkeys((*kept, *gained))))
    return replace(unit, type=kind.like or name, own_type=name if kind.like else "")


def _with_usual(design: Design, unit: Any, usual: Mapping[str, str]) -> Any:
    """Reduced values that went with its old values are worked out anew."""
    reduced = outline_of(design.rules).unit.get("reduced")
    if reduced and reduced.kind != "flag" and "values" in usual and usual["values"] != unit.values:
        unit = reduced.put(unit, reduced.default)
    return replace(unit, **usual)


def _colour(text: Value) -> str:
    if text and not re.fullmatch(r"#?[0-9a-fA-F]{6}", str(text)):
        raise EditError('A colour is written like "#a9c3d6"')
    return f"#{str(text).removeprefix('#').lower()}" if text else ""
