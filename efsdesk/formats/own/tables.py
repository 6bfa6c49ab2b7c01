"""The tables [nations], [unit-types] and [symbols], and the units that name what is in them or have pictures."""

from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, get_origin

import msgspec
from msgspec import inspect as kinds
from msgspec.structs import replace

from efsdesk.bundle import resource
from efsdesk.engine.own_things import Nation, OwnSetup, OwnSymbol, UnitKind
from efsdesk.engine.record_shapes import plain_name, shape_of, unwrapped
from efsdesk.engine.ruleset import Ruleset
from efsdesk.engine.scenario import Place, Setup
from efsdesk.formats.disk import is_file, link_from, sent_along
from efsdesk.formats.own.carrying import TABLE, Carried, unpacked
from efsdesk.formats.own.links import with_pictures
from efsdesk.formats.pictures.store import is_stored
from efsdesk.formats.records import Reader, as_table

DEFAULTS = ("size", "values", "back")
"""What a unit takes from its type unless it gives its own."""
_T = TypeVar("_T", Nation, UnitKind, OwnSymbol)
_Table = dict[str, Any]


@cache
def choices(rules: Ruleset[Any], key: str) -> tuple[str, ...] | None:
    """The names that a unit's key may have: none for any text, and None if there is no such key."""
    for field in shape_of(rules.unit_type).fields:
        if field.encode_name == key:
            shape = unwrapped(field.type)[0]
            shape = unwrapped(shape.item_type)[0] if isinstance(shape, kinds.VarTupleType) else shape
            return tuple(map(str, shape.values)) if isinstance(shape, kinds.LiteralType) else ()
    return None


def known_symbols() -> list[str]:
    return list(resource("symbols.toml")["units"])


def read_setup(
    reader: Reader, table: _Table, rules: Ruleset[Any], folder: Path, inside: Carried | None
) -> Setup | None:
    """`folder` is that of the file, and `inside` the pictures that came along with it."""
    if not issubclass(get_origin(rules.setup_type) or rules.setup_type, OwnSetup):
        return reader.record(table, rules.setup_type, ())
    table = dict(table)
    inside = inside or _embedded(reader, table.pop(TABLE, None))
    symbols = _records(reader, table, "symbols", OwnSymbol)
    nations = {
        name: _nation(reader, rules, name, nation)
        for name, nation in _records(reader, table, "nations", Nation).items()
    }
    types = {
        name: _unit_kind(reader, rules, name, kind, symbols)
        for name, kind in _records(reader, table, "unit-types", UnitKind).items()
    }
    if (nations or types) and "units" in table:
        units = enumerate(reader.items(table["units"]))
        table["units"] = [_as_known(reader, rules, unit, ("units", n), nations, types) for n, unit in units]
    setup = reader.record(table, rules.setup_type, ())
    if not isinstance(setup, OwnSetup):
        return None
    setup = replace(setup, nations=nations, unit_types=types, symbols=symbols, picture_files={})
    return _with_links_followed(setup, folder, unpacked(inside) if inside else None)


def setup_table(setup: Setup, table: _Table, folder: Path | None) -> _Table:
    """`table` as a file in `folder` has it. With no folder, each picture has only its name."""
    if not isinstance(setup, OwnSetup):
        return table
    table.pop("picture-files", None)
    links = _links(setup.picture_files, folder) if folder else {}
    for own in (*table.get("symbols", {}).values(), *table.get("player-aids", ())):
        if "picture" in own:
            own["picture"] = links.get(own["picture"], own["picture"])
    for unit in table.get("units", ()):
        if "pictures" in unit:
            unit["pictures"] = [links.get(name, name) for name in unit["pictures"]]
        if (nation := unit.pop("own-nation", None)) in setup.nations:
            unit["nationality"] = nation
        name = unit.pop("own-type", unit["type"])
        if kind := setup.unit_types.get(name):
            unit["type"] = name
            _leave_out_defaults(unit, kind)
    return table


def _records(reader: Reader, table: _Table, key: str, record_type: type[_T]) -> dict[str, _T]:
    written = reader.table(table.pop(key, {}), (key,))
    read = {name: reader.record(value, record_type, (key, name)) for name, value in written.items()}
    return {name: record for name, record in read.items() if record is not None}


def _nation(reader: Reader, rules: Ruleset[Any], name: str, nation: Nation) -> Nation:
    place, known = ("nations", name), choices(rules, "nationality") or ()
    like = ""
    if nation.like and (name in known or not known):
        cause = f'"{name}" is known already' if known else "these rules treat all nations alike"
        reader.error((*place, "like"), f'{cause}, so it takes no "like"')
    elif nation.like:
        like = reader.name(nation.like, known, (*place, "like"), "nationality") or ""

    def checked(key: str, colour: str) -> str:
        return (reader.colour(colour, (*place, key)) or "") if colour.strip() else ""

    return replace(nation, like=like, colour=checked("colour", nation.colour), ink=checked("ink", nation.ink))


def _unit_kind(reader: Reader, rules: Ruleset[Any], name: str, kind: UnitKind, symbols: Collection[str]) -> UnitKind:
    """A faulty `like` gives way to some known type, so that its units are not reported too."""
    place, known = ("unit-types", name), choices(rules, "type") or ()

    def checked(key: str, value: str, names: Collection[str] | None, what: str) -> str:
        if value and names is None:
            reader.error((*place, key), f'units have no "{key}" in these rules')
            return ""
        return (reader.name(value, names, (*place, key), what) or "") if value and names else value

    like = plain_name(checked("like", kind.like, known, "type"))
    if name in known and like:
        reader.error((*place, "like"), f'"{name}" is known already, so it takes no "like"')
        like = ""
    elif known and name not in known and not like:
        if not kind.like:
            reader.error(place, '"like" is missing: name the known type that the rules should take it for')
        like = "infantry" if "infantry" in known else known[0]
    traits = (checked("traits", trait, choices(rules, "traits"), "trait") for trait in kind.traits)
    return replace(
        kind,
        like=like,
        symbol=checked("symbol", kind.symbol, [*known_symbols(), *symbols], "symbol"),
        traits=tuple(filter(None, traits)),
        **{key: checked(key, getattr(kind, key), choices(rules, key), key) for key in DEFAULTS},
    )


def _as_known(
    reader: Reader,
    rules: Ruleset[Any],
    written: object,
    place: Place,
    nations: Mapping[str, Nation],
    types: Mapping[str, UnitKind],
) -> object:
    """A unit's table in the words that the rules know."""
    if not isinstance(written, Mapping):
        return written
    unit = reader.table(written, place)
    name = plain_name(str(unit.get("nationality", "")))
    if name in nations and name not in (choices(rules, "nationality") or ()):
        del unit["nationality"]
        unit["own-nation"] = name
        if nations[name].like:
            unit["nationality"] = nations[name].like
    name = plain_name(str(unit.get("type", "")))
    if kind := types.get(name):
        unit = {key: value for key, value in as_table(kind).items() if key in DEFAULTS} | unit
        if kind.like:
            unit |= {"type": kind.like, "own-type": name}
        if unit.get("size") == "":
            del unit["size"]
        if kind.traits:
            lacks = [plain_name(str(trait)) for trait in reader.items(unit.pop("lacks", []))]
            given = reader.items(unit.get("traits", []))
            skipped = {*lacks, *(plain_name(str(trait)) for trait in given)}
            unit["traits"] = [*given, *(trait for trait in kind.traits if trait not in skipped)]
    return unit


def _leave_out_defaults(unit: _Table, kind: UnitKind) -> None:
    for key in DEFAULTS:
        if (usual := getattr(kind, key)) and unit.setdefault(key, "") == usual:
            del unit[key]
    traits = unit.pop("traits", [])
    if own := [trait for trait in traits if trait not in kind.traits]:
        unit["traits"] = own
    if lacks := [trait for trait in kind.traits if trait not in traits]:
        unit["lacks"] = lacks


def _embedded(reader: Reader, value: object) -> Carried | None:
    try:
        return None if value is None else msgspec.convert({"files": value}, Carried)
    except msgspec.ValidationError:
        reader.error((TABLE,), "a picture in this file is damaged; delete this table to go on without them")
        return None


def _with_links_followed(setup: OwnSetup, folder: Path, inside: Path | None) -> OwnSetup:
    units: tuple[Any, ...] = setup.units
    written = [*(symbol.picture for symbol in setup.symbols.values()), *(p for unit in units for p in unit.pictures)]
    written += [aid.picture for aid in setup.player_aids]
    links = [link for link in dict.fromkeys(written) if link.strip()]
    if not links:
        return setup
    setup, found = with_pictures(setup, (_followed(link.strip(), folder, inside) for link in links))
    names = dict(zip(links, found, strict=True))
    return replace(
        setup,
        symbols={name: replace(own, picture=names.get(own.picture, "")) for name, own in setup.symbols.items()},
        player_aids=tuple(replace(aid, picture=names.get(aid.picture, "")) for aid in setup.player_aids),
        units=tuple(replace(unit, pictures=tuple(names.get(link, "") for link in unit.pictures)) for unit in units),
    )


def _followed(link: str, folder: Path, inside: Path | None) -> Path:
    """The picture that the file has inside, or that is where it says, or else that was sent along beside it."""
    found = sent_along(folder, link)
    return inside / link if inside and found.name == link and is_file(inside / link) else found


def _links(files: Mapping[str, str], folder: Path) -> dict[str, str]:
    inside = {name for name, file in files.items() if is_stored(Path(file))}
    links = {name: link_from(folder, file) or file for name, file in files.items() if name not in inside}
    return {name: f"./{link}" if link in inside else link for name, link in links.items()}
