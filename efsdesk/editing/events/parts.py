"""An event taken apart, so that each part says one thing.

A file may put many keys in one table. Here a condition is one kind alone, a group (`all` or `any`), or `not` one of
those, and an effect does one deed. A part is reached from its event by a `Path` of attributes and indexes.
"""

from typing import Any

from msgspec.structs import replace

from efsdesk.engine.events.kinds import one_each
from efsdesk.engine.events.records import Event, Path, Then, When


def opened(event: Event) -> Event:
    """It means the same. Its `when` is a group, or empty."""
    conditions = _conditions(event.when)
    whole_group = len(conditions) == 1 and (event.when.all or event.when.any)
    return replace(event, when=conditions[0] if whole_group else When(all=conditions), then=_effects(event.then))


def closed(event: Event) -> Event:
    """As it is kept: without empty groups, and with a lone condition out of its group."""
    when = _pruned(event.when)
    lone = len(when.all) == 1 and not (when.all[0].all or when.all[0].any)
    return replace(event, when=when.all[0] if lone else when)


def at(whole: Any, path: Path) -> Any:
    for step in path:
        whole = whole[step] if isinstance(step, int) else getattr(whole, step)
    return whole


def put(whole: Any, path: Path, value: object) -> Any:
    if not path:
        return value
    step, new = path[0], put(at(whole, path[:1]), path[1:], value)
    return (*whole[:step], new, *whole[step + 1 :]) if isinstance(step, int) else replace(whole, **{step: new})


def added(whole: Any, path: Path, part: object) -> Any:
    return put(whole, path, (*at(whole, path), part))


def removed(whole: Any, path: Path) -> Any:
    return put(whole, path[:-1], tuple(part for n, part in enumerate(at(whole, path[:-1])) if n != path[-1]))


def moved(whole: Any, path: Path, by: int) -> Any:
    """Within its list."""
    parts, index = list(at(whole, path[:-1])), int(path[-1])
    parts.insert(max(0, index + by), parts.pop(index))
    return put(whole, path[:-1], tuple(parts))


def denied(when: When) -> When:
    return When(not_=when) if when.not_ is None else when.not_


def _conditions(when: When) -> tuple[When, ...]:
    """All that it demands."""
    found = one_each(when)
    if all_of := _each_as_one(when.all):
        found += all_of if found or when.any or when.not_ else [When(all=all_of)]
    if any_of := _each_as_one(when.any):
        found.append(When(any=any_of))
    if when.not_ is not None:
        found += map(denied, _each_as_one((when.not_,)))
    return tuple(found)


def _each_as_one(whens: tuple[When, ...]) -> tuple[When, ...]:
    return tuple(When(all=parts) if len(parts) > 1 else parts[0] for parts in map(_conditions, whens) if parts)


def _effects(thens: tuple[Then, ...]) -> tuple[Then, ...]:
    return tuple(
        replace(effect, answers=tuple(replace(answer, then=_effects(answer.then)) for answer in effect.answers))
        for then in thens
        for effect in one_each(then)
    )


def _pruned(when: When) -> When:
    def kept(parts: tuple[When, ...]) -> tuple[When, ...]:
        return tuple(part for part in map(_pruned, parts) if part != When())

    opposite = kept(() if when.not_ is None else (when.not_,))
    return replace(when, all=kept(when.all), any=kept(when.any), not_=opposite[0] if opposite else None)
