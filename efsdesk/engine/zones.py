"""Named sets of spaces, and what "a zone, a place name or a hex" stands for."""

from collections.abc import Iterable, Iterator
from functools import cache

from msgspec import inspect as kinds

from efsdesk.board import AreaMap, Board, Space
from efsdesk.board.naming import spaces_called
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.record_shapes import Where, plain_name, shape_of, unwrapped
from efsdesk.engine.scenario import Place, Problem, Scenario, Setup
from efsdesk.engine.wording import capitalized, suggestion

NAMING_KINDS = ("where", "zone")
"""The kinds of field that can name a zone."""


def spaces_of(scenario: Scenario, where: Where | Iterable[Where]) -> tuple[Space, ...]:
    """In the order given, each once. An unknown name stands for none, and `zone_problems` reports it."""
    if isinstance(where, int):
        return (where,)
    if isinstance(where, str):
        return _named(scenario, where) or ()
    return tuple(dict.fromkeys(space for each in where for space in spaces_of(scenario, each)))


@cached
def area_of(scenario: Scenario, where: Where | tuple[Where, ...]) -> frozenset[Space]:
    return frozenset(spaces_of(scenario, where))


@cached
def _named(scenario: Scenario, name: str) -> tuple[Space, ...] | None:
    return spaces_named(scenario.board, scenario.setup, name)


def spaces_named(board: Board, setup: Setup, name: str) -> tuple[Space, ...] | None:
    """A zone comes before a place of the same name. None if there is neither."""
    if (zone := setup.zones.get(plain_name(name))) is not None:
        return tuple(dict.fromkeys(zone))
    if (space := board.geometry.find(name.strip())) is not None:
        return (space,)
    return tuple(spaces_called(board, name)) or None


def zone_title(name: str) -> str:
    """As players read it: "east-bank" is East Bank."""
    return " ".join(map(capitalized, plain_name(name).split("-")))


def title_of(scenario: Scenario, where: Where) -> str:
    """How a sentence names it: "East Bank", "Orsha (1104)" or "1105"."""
    if isinstance(where, str) and plain_name(where) in scenario.setup.zones:
        return zone_title(where)
    spaces = spaces_of(scenario, where)
    return scenario.board.title(spaces[0]) if len(spaces) == 1 else str(where)


def zones_at(scenario: Scenario, space: Space) -> list[str]:
    return [name for name in scenario.setup.zones if space in area_of(scenario, name)]


def _why_unknown(scenario: Scenario, where: Where) -> str | None:
    """A message if it names nothing, or more than one place."""
    if isinstance(where, int) or plain_name(where) in scenario.setup.zones:
        return None
    board, spaces = scenario.board, _named(scenario, where)
    if spaces is None:
        names = [*scenario.setup.zones, *(name.text for name in board.names if name.kind == "place")]
        if isinstance(board.geometry, AreaMap):
            names += [area.name for area in board.geometry.areas]
            return f'there is no zone or area "{where}"{suggestion(where, names)}'
        return f'there is no zone, place or hex "{where}"{suggestion(where, names)}'
    if len(spaces) > 1:
        return f'several places are called "{where}"; give one of {", ".join(map(board.label, spaces))}'
    return None


def zone_problems(scenario: Scenario) -> Iterator[Problem]:
    """Of the zones themselves, and of every `Where` in the set-up."""
    named = list(zone_references(scenario.setup))
    used = {plain_name(name) for _, name in named}
    for name, spaces in scenario.setup.zones.items():
        if not any(map(str.isalpha, name)) or scenario.board.geometry.find(name) is not None:
            yield Problem("error", f'"{name}" could be taken for a hex; give the zone another name', ("zones", name))
        elif not spaces:
            yield Problem("error" if name in used else "warning", f'the zone "{name}" is empty', ("zones", name))
    for place, name in named:
        if message := _why_unknown(scenario, name):
            unit = scenario.setup.units[int(place[1])].id if place[0] == "units" else ""
            yield Problem("error", message, place, unit=unit)


def zone_references(setup: Setup) -> Iterator[tuple[Place, str]]:
    """Every `Where` that is a name and every `ZoneName` of one of its zones, with its place in the file."""
    for place, name, kind in _references(setup, shape_of(type(setup)), ()):
        if kind == "where" or plain_name(name) in setup.zones:
            yield place, name


def _references(value: object, shape: kinds.Type, place: Place) -> Iterator[tuple[Place, str, str]]:
    shape, kind = unwrapped(shape)
    if kind in NAMING_KINDS and isinstance(value, str):
        yield place, value, kind
    elif isinstance(shape, kinds.StructType):
        for field in _fields_with_wheres(shape.cls):
            if item := getattr(value, field.name):
                yield from _references(item, field.type, (*place, field.encode_name))
    elif isinstance(shape, kinds.VarTupleType) and isinstance(value, tuple):
        for n, item in enumerate(value):
            yield from _references(item, shape.item_type, (*place, n))
    elif isinstance(shape, kinds.DictType) and isinstance(value, dict):
        for key, item in value.items():
            yield from _references(item, shape.value_type, (*place, key))


@cache
def _fields_with_wheres(record_type: type) -> tuple[kinds.Field, ...]:
    """Its fields that can hold a `Where`, at any depth."""
    return tuple(field for field in shape_of(record_type).fields if _can_hold_where(field.type, frozenset()))


def _can_hold_where(shape: kinds.Type, within: frozenset[type]) -> bool:
    shape, kind = unwrapped(shape)
    if isinstance(shape, kinds.StructType):
        inside = within | {shape.cls}
        return shape.cls not in within and any(_can_hold_where(field.type, inside) for field in shape.fields)
    if isinstance(shape, kinds.VarTupleType):
        return _can_hold_where(shape.item_type, within)
    if isinstance(shape, kinds.DictType):
        return _can_hold_where(shape.value_type, within)
    return kind in NAMING_KINDS
