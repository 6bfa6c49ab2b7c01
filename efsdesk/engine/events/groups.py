"""The units that an event means by a name."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import Position
from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.scenario import Scenario, Unit


class Groups:
    """A name is an id if it can be, then a formation, then a side, then a unit's name. Only ids mind their case."""

    def __init__(self, units: Iterable[Unit]) -> None:
        self._ids = defaultdict[str, list[Unit]](list)
        self._formations = defaultdict[str, list[Unit]](list)
        self._sides = defaultdict[str, list[Unit]](list)
        self._names = defaultdict[str, list[Unit]](list)
        self._members: dict[str, Collection[str]] = {}
        self.formations: dict[str, str] = {}
        """Each as its units spell it, by its plain name."""
        for unit in units:
            # Where one entry of a file stands for several pieces, they are id, id#2 and so on.
            for id in {unit.id, unit.id.partition("#")[0]}:
                self._ids[id].append(unit)
            for name in set(unit.formations) - {""}:
                self._formations[self.formations.setdefault(plain_name(name), name)].append(unit)
            self._sides[unit.side].append(unit)
            for name in {unit.name.casefold(), unit.id.casefold()} - {""}:
                self._names[name].append(unit)

    def __getitem__(self, name: str) -> Sequence[Unit]:
        name, plain = name.strip(), plain_name(name)
        grouped = self._formations.get(self.formations.get(plain, "")) or self._sides.get(plain)
        return self._ids.get(name) or grouped or self._names.get(name.casefold(), [])

    def ids(self, name: str) -> Collection[str]:
        if name not in self._members:
            self._members[name] = dict.fromkeys(unit.id for unit in self[name])
        return self._members[name]

    def formation(self, name: str) -> str:
        """Its own spelling, if that is what the name stands for."""
        return "" if name.strip() in self._ids else self.formations.get(plain_name(name), "")

    @property
    def names(self) -> list[str]:
        return [*self._ids, *self._formations, *self._sides]


def groups_in(now: Position) -> Groups:
    return _groups(now.scenario, units=now.state.units)


@cached
def _groups(scenario: Scenario, *, units: Mapping[str, Unit]) -> Groups:
    return Groups(units.values())
