"""Keeping what follows from each counter's record. Rules ask for it so often that `cached` would be too slow."""

from collections.abc import Callable
from typing import Generic, TypeVar

from efsdesk.engine.scenario import Unit

_U = TypeVar("_U", bound=Unit)
_T = TypeVar("_T")


class Profiles(Generic[_U, _T]):
    """An answer serves only the very record that it was made from, so none can be stale."""

    def __init__(self, work: Callable[[_U], _T]) -> None:
        self._work = work
        self._known: dict[str, tuple[_U, _T]] = {}

    def of(self, unit: _U) -> _T:
        known = self._known.get(unit.id)
        if known is None or known[0] is not unit:
            known = self._known[unit.id] = unit, self._work(unit)
        return known[1]
