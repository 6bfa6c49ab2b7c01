"""Events, limits and victory conditions follow a unit or a formation that is renamed or deleted."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from efsdesk.editing.design import Design
from efsdesk.editing.texts import Spot, reworded
from efsdesk.engine.events.groups import Groups
from efsdesk.engine.events.kinds import CONDITIONS, EFFECTS, one_each
from efsdesk.engine.events.records import Then
from efsdesk.engine.record_shapes import plain_name

_HOLDERS = ("events", "limits", "victory")
_BLANKS = [blank for kind in (*CONDITIONS.values(), *EFFECTS.values()) for blank in kind.blanks]
NAMING_UNITS = {"units", *(blank.key for blank in _BLANKS if blank.kind == "units")}


def with_units_followed(before: Design, after: Design) -> Design:
    if before.units is after.units or len(before.units) != len(after.units):
        return after
    changes = dict(_changed_names(before, after))
    if not changes:
        return after
    groups, setup = Groups(after.units), after.setup
    gone = {plain_name(old): new for old, new in changes.items() if old not in groups.names}

    def renamed(text: str, spot: Spot) -> str:
        return gone.get(plain_name(text), text) if spot.key in NAMING_UNITS and not spot.label else text

    # The units themselves name no unit, and are most of a set-up.
    return after.with_setup(reworded(replace(setup, units=()), renamed)).with_units(after.units)


def without_deleted_units(before: Design, after: Design) -> tuple[Design, str]:
    """With a sentence for the designer. What would mean something else without the unit is left for the checker."""
    setup = after.setup
    if len(after.units) >= len(before.units):
        return after, ""
    had, has, sides = Groups(before.units), Groups(after.units), after.rules.vocabulary.sides

    def gone(name: str) -> bool:
        return bool(name and had[name]) and not has[name] and plain_name(name) not in sides

    held = {key: getattr(setup, key) for key in _HOLDERS if hasattr(setup, key)}
    pruned = {key: _pruned(old, key, gone) for key, old in held.items()}
    changed = [key for key in held if pruned[key] != held[key]]
    needing = [key for key in held if any(map(gone, _names(pruned[key], key)))]
    said = [f"What was deleted is also taken out of the {' and '.join(changed)}."] if changed else []
    if needing:
        said.append(f"A condition in the {' and '.join(needing)} still needs it: see Problems.")
    return (after.with_setup(replace(setup, **pruned)) if changed else after), " ".join(said)


def _pruned(value: Any, key: str, gone: Callable[[str], bool]) -> Any:
    if isinstance(value, Struct):
        return replace(value, **{part: _pruned(getattr(value, part), part, gone) for part in value.__struct_fields__})
    if not isinstance(value, tuple):
        return value
    if key == "then":
        return tuple(_pruned(part, key, gone) for then in value for part in _effects_left(then, gone))
    if key == "any":
        value = tuple(way for way in value if not any(map(gone, (way.unit, way.lost, way.exits)))) or value
    elif key == "units":
        value = tuple(name for name in value if not gone(name)) or value
    return tuple(_pruned(item, key, gone) for item in value)


def _effects_left(then: Then, gone: Callable[[str], bool]) -> Sequence[Then]:
    if not any(map(gone, _names(replace(then, answers=()), ""))):
        return (then,)
    return [part for part in one_each(then) if part.answers or not any(map(gone, _names(part, "")))]


def _names(value: Any, key: str) -> Iterator[str]:
    if isinstance(value, Struct):
        yield from (name for part in value.__struct_fields__ for name in _names(getattr(value, part), part))
    elif isinstance(value, tuple):
        yield from (name for item in value for name in _names(item, key))
    elif key in NAMING_UNITS and isinstance(value, str):
        yield value


def _changed_names(before: Design, after: Design) -> Iterator[tuple[str, str]]:
    for old, new in zip(before.units, after.units, strict=True):
        if old is not new:
            for was, now in zip((old.id, *old.formations), (new.id, *new.formations), strict=False):
                if was and now and was != now:
                    yield was, now
