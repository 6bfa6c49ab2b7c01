"""The units that events keep back when a game begins (EVT-3, EVT-4)."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from efsdesk.engine.draft import Draft, P
from efsdesk.engine.events.groups import Groups, groups_in
from efsdesk.engine.events.held import AWAITED
from efsdesk.engine.events.records import Deed, Event, Then, effects
from efsdesk.engine.scenario import Unit

_U = TypeVar("_U", bound=Unit)


def named_by(deed: Deed, events: Iterable[Event], groups: Groups) -> set[str]:
    """The ids of the units to which these events do it."""
    names = {then.units_to(deed) for event in events for _, then in effects(event.then)}
    return {id for name in names - {""} for id in groups.ids(name)}


def awaited(events: Sequence[Event], groups: Groups) -> set[str]:
    """Those that an event brings, unless it only hastens them, or returns them to a new place after a withdrawal."""
    leaving = named_by("withdraw", events, groups)

    def waits(unit: Unit, then: Then) -> bool:
        if unit.hex is None:
            return not unit.arrives
        return unit.id not in leaving or then.at is None

    brought = (then for event in events for _, then in effects(event.then) if then.arrive)
    return {unit.id for then in brought for unit in groups[then.arrive] if waits(unit, then)}


def off_the_map(units: Iterable[_U], ids: Collection[str]) -> list[_U]:
    return [replace(unit, hex=None) if unit.id in ids else unit for unit in units]


def lay_out_waiting(
    draft: Draft[P], units: Sequence[_U], lay_out: Callable[[Draft[P], Sequence[_U]], None]
) -> list[_U]:
    """For the checker, which judges the units as they are laid out, secret or not."""
    events = draft.scenario.setup.events
    waiting = awaited(events, Groups(units)) if events else set()
    laid = off_the_map(units, waiting)
    lay_out(draft, laid)
    draft.put(*(replace(draft.piece(id), box=AWAITED) for id in waiting))
    return laid


def keep_waiting(draft: Draft[P], units: Iterable[Unit]) -> None:
    """These have been brought into the game without their hexes, at which they are to arrive."""
    groups = groups_in(draft.now)
    hexes = {id: unit.hex for unit in units for id in groups.ids(unit.id)}
    draft.put(*(replace(draft.piece(id), box=AWAITED) for id in hexes))
    draft.define(*(replace(draft.state.units[id], hex=space) for id, space in hexes.items()))
