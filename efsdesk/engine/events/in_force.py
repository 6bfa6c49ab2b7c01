"""The rule options, the weather and the limits on movement, as events have changed them."""

from functools import lru_cache
from typing import NamedTuple, TypeVar, cast

import msgspec
from msgspec import inspect as kinds

from efsdesk.engine.draft import Draft, P
from efsdesk.engine.events.records import Then
from efsdesk.engine.position import Position
from efsdesk.engine.record_shapes import Record, plain_name, shape_of, unwrapped
from efsdesk.engine.wording import suggestion

_OPTIONS, _WEATHER, _LIFTED = "event.options", "event.weather", "limit-lifted."
_SWITCH = {"": True, "true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}
_R = TypeVar("_R", bound=Record)


def options_in_force(now: Position, listed: _R) -> _R:
    """`listed` are the scenario's own."""
    changed = now.word(_OPTIONS)
    return cast(_R, _decoded(changed, type(listed))) if changed else listed


def with_option(options: Record, then: Then) -> Record:
    """Raises `ValueError`, with the cause, if there is no such option or it cannot have that value."""
    fields = {field.encode_name: field for field in shape_of(type(options)).fields}
    name, side, value = plain_name(then.option), plain_name(then.side), plain_name(then.value)
    if name not in fields:
        raise ValueError(f'there is no option "{then.option}"{suggestion(name, fields)}')
    shape, old = unwrapped(fields[name].type)[0], getattr(options, fields[name].name)
    by_side = isinstance(shape, kinds.VarTupleType | kinds.DictType)
    if by_side and not side:
        raise ValueError(f'the option "{name}" is set for one side at a time; add a "side"')
    if isinstance(shape, kinds.BoolType | kinds.VarTupleType) and value not in _SWITCH:
        raise ValueError(f'the option "{name}" is true or false, not "{then.value}"')
    new: object = value
    if isinstance(shape, kinds.BoolType):
        new = _SWITCH[value]
    elif isinstance(shape, kinds.VarTupleType):
        new = sorted({*old, side} if _SWITCH[value] else {*old} - {side})
    elif isinstance(shape, kinds.DictType):
        new = {**old, side: value}
    try:
        return msgspec.convert(msgspec.to_builtins(options) | {name: new}, type(options), strict=False)
    except msgspec.ValidationError:
        wanted = f"; use one of: {', '.join(map(str, shape.values))}" if isinstance(shape, kinds.LiteralType) else ""
        fault = f'cannot be "{then.value}"' if value else 'needs a "value"'
        raise ValueError(f'the option "{name}" {fault}{wanted}') from None


def put_in_force(draft: Draft[P], options: Record) -> None:
    draft.set(_OPTIONS, msgspec.json.encode(options).decode())


@lru_cache(maxsize=16)
def _decoded(text: str, record_type: type[Record]) -> Record:
    return msgspec.json.decode(text, type=record_type)


class Spell(NamedTuple):
    """Weather that an event has set from the `first` turn to the `last`, and what it was `before`."""

    weather: str
    first: int
    last: int
    before: str


def imposed_weather(now: Position) -> Spell | None:
    """The latest, which may be over."""
    if not (text := now.word(_WEATHER)):
        return None
    weather, first, last, before = text.split("/")
    return Spell(weather, int(first), int(last), before)


def impose_weather(draft: Draft[P], spell: Spell) -> None:
    draft.set(_WEATHER, "/".join(map(str, spell)))


def end_spell(draft: Draft[P]) -> None:
    draft.set(_WEATHER, None)


def lift(draft: Draft[P], limit: str) -> None:
    """End the limits of this name."""
    draft.set(_LIFTED + plain_name(limit), 1)


def is_lifted(now: Position, limit: str) -> bool:
    return bool(now.number(_LIFTED + plain_name(limit)))


def lifted_limits(now: Position) -> list[str]:
    return sorted(track.removeprefix(_LIFTED) for track in now.state.tracks if track.startswith(_LIFTED))
