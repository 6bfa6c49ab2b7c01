"""A map as printed: a geometry with terrain, things on borders, routes and names."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeVar

from efsdesk.board.drawings import Drawing
from efsdesk.board.geometry import Border, Geometry, Space, link
from efsdesk.board.grid import HexGrid
from efsdesk.board.kinds import KindTables
from efsdesk.board.review import Review
from efsdesk.board.underlay import Underlay

_Key = TypeVar("_Key")
_NONE: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Name:
    """A name on the map. Without an offset (map units from the centre) the painter finds it a place."""

    text: str
    space: Space
    kind: Literal["place", "river", "region", "water"] = "place"
    offset: tuple[float, float] | None = None
    angle: float = 0


@dataclass(frozen=True)
class Board:
    """Never changed in place: an edit makes a new board with `dataclasses.replace`.

    A border keeps the order in which it was named, because some kinds face one way: a fortified line
    protects its first hex. Routes are `link` pairs, and all routes in a space meet there. `kinds` are those that
    the map or its scenario adds to the rule system's, or changes. Where the map is a file of its own,
    `scenario_kinds` are the part of them that the scenario's file has.
    """

    geometry: Geometry
    terrain: Mapping[str, frozenset[Space]] = field(default_factory=dict)
    borders: Mapping[str, frozenset[Border]] = field(default_factory=dict)
    routes: Mapping[str, frozenset[Border]] = field(default_factory=dict)
    names: tuple[Name, ...] = ()
    km_per_hex: float | None = None
    credits: tuple[str, ...] = ()
    underlays: tuple[Underlay, ...] = ()
    unreviewed: frozenset[Space] = frozenset()
    kinds: KindTables = field(default_factory=dict)
    scenario_kinds: KindTables = field(default_factory=dict, compare=False)
    drawings: tuple[Drawing, ...] = ()
    border_review: Review = field(default_factory=Review)
    route_review: Review = field(default_factory=Review)

    @property
    def spaces(self) -> Sequence[Space]:
        """Every space that is on the map."""
        return self.geometry.spaces if isinstance(self.geometry, HexGrid) else range(self.geometry.count)

    @property
    def grid(self) -> HexGrid:
        if not isinstance(self.geometry, HexGrid):
            raise TypeError("this map has no hexes")
        return self.geometry

    def holds(self, space: Space) -> bool:
        shape = self.geometry
        return 0 <= space < shape.count and not (isinstance(shape, HexGrid) and space in shape.absent)

    def label(self, space: Space) -> str:
        return self.geometry.label(space)

    def underlay_at(self, space: Space) -> Underlay | None:
        """The picture that shows a hex: its sheet's, or else the one that it lies deepest in."""
        centre, sheet = self.grid.centre(space), self.grid.sheet_of(space)
        there = [(depth, each) for each in self.underlays if (depth := each.inset(centre)) > -0.5]
        own = [each for _, each in there if sheet and each.sheet == sheet.name]
        if own:
            return own[-1]
        return max(there, key=lambda found: found[0])[1] if there else None

    def place_name(self, space: Space) -> str | None:
        return self._place_names.get(space)

    def title(self, space: Space) -> str:
        """How a sentence names a space: "Orsha (1104)", or just "1105"."""
        name = self.place_name(space)
        return f"{name} ({self.label(space)})" if name else self.label(space)

    def terrain_at(self, space: Space) -> frozenset[str]:
        return self._terrain.get(space, _NONE)

    def border_at(self, a: Space, b: Space) -> frozenset[str]:
        """The kinds of thing between two spaces, whichever way they face."""
        return self._borders.get((a, b) if a < b else (b, a), _NONE)

    def routes_at(self, a: Space, b: Space) -> frozenset[str]:
        return self._routes.get((a, b) if a < b else (b, a), _NONE)

    def surroundings(self, space: Space) -> Iterator[tuple[Space, frozenset[str], frozenset[str], frozenset[str]]]:
        """Each neighbour, with its `terrain_at`, `border_at` and `routes_at`. It is quicker than asking them."""
        terrain, borders, routes = self._terrain, self._borders, self._routes
        for near in self.geometry.neighbours(space):
            between = (space, near) if space < near else (near, space)
            yield near, terrain.get(near, _NONE), borders.get(between, _NONE), routes.get(between, _NONE)

    def routes_in(self, space: Space) -> frozenset[str]:
        return self._routes_in.get(space, _NONE)

    def faces(self, kind: str, front: Space, other: Space) -> bool:
        """Whether a border of this kind was named with `front` first."""
        return (front, other) in self.borders.get(kind, ())

    def border_count(self) -> int:
        return sum(len(self.geometry.neighbours(space)) for space in range(self.geometry.count)) // 2

    @cached_property
    def _terrain(self) -> dict[Space, frozenset[str]]:
        return _kinds_by_key(self.terrain)

    @cached_property
    def _borders(self) -> dict[Border, frozenset[str]]:
        return _kinds_by_key({kind: [link(*pair) for pair in pairs] for kind, pairs in self.borders.items()})

    @cached_property
    def _routes(self) -> dict[Border, frozenset[str]]:
        return _kinds_by_key(self.routes)

    @cached_property
    def _routes_in(self) -> dict[Space, frozenset[str]]:
        return _kinds_by_key({kind: {s for pair in pairs for s in pair} for kind, pairs in self.routes.items()})

    @cached_property
    def _place_names(self) -> dict[Space, str]:
        return {name.space: name.text for name in reversed(self.names) if name.kind == "place"}


def _kinds_by_key(keys_by_kind: Mapping[str, Iterable[_Key]]) -> dict[_Key, frozenset[str]]:
    kinds: dict[_Key, frozenset[str]] = {}
    for kind, keys in keys_by_kind.items():
        added = dict.fromkeys(keys, frozenset([kind]))
        both = added.keys() & kinds.keys()
        # A large map has only a few different sets, so they are shared.
        joined = {others: others | {kind} for others in set(map(kinds.__getitem__, both))}
        kinds |= added | {key: joined[kinds[key]] for key in both}
    return kinds
