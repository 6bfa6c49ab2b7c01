"""A board's hexes, hexsides and routes, as their kinds and qualities."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from efsdesk.board import Board, Border, Space
from efsdesk.board.kinds import CLEAR, GROUND, Kind, Kinds
from efsdesk.board.qualities import Quality

_Place = TypeVar("_Place")


class Features:
    """All that is in one hex, on one hexside or along it. It is false if there is nothing.

    A scenario has one of these for each distinct set of kinds, so they are cheap keys. `kinds` are in rising rank,
    and `leading` has only the highest of each group.
    """

    __slots__ = ("kinds", "leading", "qualities")

    def __init__(self, kinds: Iterable[Kind]) -> None:
        self.kinds = tuple(sorted(kinds, key=lambda kind: kind.rank))
        self.leading = tuple({kind.group: kind for kind in self.kinds}.values())
        self.qualities = frozenset(quality for kind in self.kinds for quality in kind.qualities)

    def __contains__(self, quality: Quality) -> bool:
        return quality in self.qualities

    def __bool__(self) -> bool:
        return bool(self.kinds)

    def having(self, quality: Quality) -> Kind | None:
        """The highest kind with this quality."""
        if quality not in self.qualities:
            return None
        return next(kind for kind in reversed(self.kinds) if quality in kind.qualities)

    def has_unfrozen(self, quality: Quality, ice: bool) -> bool:
        """Whether a kind has this quality. With `ice`, those that freeze have lost it."""
        if quality not in self.qualities:
            return False
        return not ice or any(quality in kind and Quality.FREEZES not in kind for kind in self.kinds)


NOTHING = Features(())


class _Known(dict[frozenset[str], Features]):
    def __init__(self, kinds: Mapping[str, Kind], bare: Kind | None = None) -> None:
        self._kinds, self._bare = kinds, bare

    def __missing__(self, names: frozenset[str]) -> Features:
        kinds = [self._kinds[name] for name in names]
        if self._bare is not None and all(kind.group != GROUND for kind in kinds):
            kinds.append(self._bare)
        found = self[names] = Features(kinds) if kinds else NOTHING
        return found


class TerrainMap:
    """One for each scenario. A hex that lists no kind of the ground group is clear as well as what it lists."""

    def __init__(self, board: Board, kinds: Kinds) -> None:
        self.board, self.kinds = board, kinds
        self.clear = kinds.terrain[CLEAR]
        self._hexes = _Known(kinds.terrain, self.clear)
        self._hexsides, self._routes = _Known(kinds.hexsides), _Known(kinds.routes)

    def at(self, space: Space) -> Features:
        return self._hexes[self.board.terrain_at(space)]

    def between(self, a: Space, b: Space) -> Features:
        """The hexside, whichever way it faces."""
        return self._hexsides[self.board.border_at(a, b)]

    def along(self, a: Space, b: Space) -> Features:
        """The routes that join two hexes."""
        return self._routes[self.board.routes_at(a, b)]

    def linked(self, space: Space, quality: Quality) -> list[Space]:
        """The neighbours to which a route with this quality leads."""
        return [near for near in self.board.grid.neighbours(space) if quality in self.along(space, near)]

    def routes_in(self, space: Space) -> Features:
        return self._routes[self.board.routes_in(space)]

    def listed(self, kinds: Iterable[Kind]) -> str:
        """A hex's kinds as a title, such as "Woods, town"."""
        first, *others = [kind for kind in kinds if kind is not self.clear] or [self.clear]
        return ", ".join([first.title, *(kind.noun for kind in others)])

    def line_protecting(self, space: Space, against: Space) -> Kind | None:
        """The fortified line that faces from `space` to the next hex."""
        for kind in reversed(self.between(space, against).kinds):
            if Quality.FORTIFIED_LINE in kind and self.board.faces(kind.name, space, against):
                return kind
        return None

    def hexes(self, *qualities: Quality) -> frozenset[Space]:
        """Those with a kind that has all these qualities."""
        if self.clear.qualities.issuperset(qualities):
            return frozenset(space for space in self.board.spaces if self.at(space).qualities.issuperset(qualities))
        return _places(self.kinds.terrain, self.board.terrain, qualities)

    def hexsides(self, *qualities: Quality) -> frozenset[Border]:
        """A fortified line has the hex that it protects first."""
        return _places(self.kinds.hexsides, self.board.borders, qualities)

    def routes(self, *qualities: Quality) -> frozenset[Border]:
        """Each pair of hexes that such a route joins; with no qualities, any route."""
        return _places(self.kinds.routes, self.board.routes, qualities)


def _places(
    kinds: Mapping[str, Kind], printed: Mapping[str, frozenset[_Place]], qualities: Iterable[Quality]
) -> frozenset[_Place]:
    found = [places for name, places in printed.items() if kinds[name].qualities.issuperset(qualities)]
    return found[0] if len(found) == 1 else frozenset().union(*found)
