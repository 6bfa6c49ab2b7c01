"""River lines as unbroken chains of hexsides."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

import shapely

from efsdesk.board import HEX_SIZE, Border, Space
from efsdesk.board.search import cheapest, flood
from efsdesk.editing.geo.corners import Banks, Corner, ends, hexside, onward
from efsdesk.editing.geo.reading import Feature
from efsdesk.editing.geo.strokes import joined, meetings, tips
from efsdesk.editing.geo.water import Water
from efsdesk.formats.progress import Progress

KINDS = ("major-river", "river", "canal")
# Natural Earth's scalerank: the Dnieper is 4, the Western Dvina 5, the Don 6.
_MAJOR_RANK = 6
# Two channels that meet again within this many hexsides are one river at the scale of the map.
_SMALLEST_ISLAND = 14
# How far an end is carried to meet its river or shore: 4 hexsides over land, or 24 down an estuary.
_DETOUR, _OVER_LAND = 24, 6


@dataclass
class River:
    name: str
    kind: str
    line: shapely.LineString
    course: list[Corner]


class Rivers:
    """The greater rivers are laid first, and the lesser stop where they meet them."""

    def __init__(self, features: list[Feature], banks: Banks, major: Collection[str], tick: Progress) -> None:
        self._grid = banks.frame.grid
        self._banks = banks
        self.hexsides: dict[Border, str] = {}
        self.names: dict[Border, str] = {}
        self._links: defaultdict[Corner, list[Corner]] = defaultdict(list)
        self.rivers: list[River] = []
        strokes = list(_strokes(banks.frame.lines(features), {name.casefold() for name in major}))
        for number, (name, kind, line) in enumerate(strokes):
            tick(number / len(strokes))
            self.rivers.append(River(name, kind, line, self._trace(line)))
            self._lay(self.rivers[-1], self.rivers[-1].course)
        self._join_tributaries()

    def run_into(self, water: Water) -> None:
        """Carry each mouth on to the shore as the hexes have it, and take rivers out of the water."""
        for river in self.rivers:
            for end, tip in zip((0, -1), tips(river.line), strict=True):
                loose = len(self._links[river.course[end]]) == 1
                if loose and water.shape.dwithin(shapely.Point(tip), self._gap):
                    self._extend(river, end, lambda corner: not corner.isdisjoint(water.hexes), water)
        self.hexsides = {side: kind for side, kind in self.hexsides.items() if water.hexes.isdisjoint(side)}
        self._drop_stubs(water.hexes)
        self._drop_glimpses()

    @property
    def _gap(self) -> float:
        """How far apart two things that meet on the ground may be in the data."""
        return min(HEX_SIZE, max(HEX_SIZE / 4, 3 * self._banks.frame.units_per_km))

    def _trace(self, line: shapely.LineString) -> list[Corner]:
        parted = self._banks.parted_by(line)
        source, mouth = map(self._banks.corner_at, tips(line))

        def steps(corner: Corner) -> Iterator[tuple[Corner, int]]:
            for step in onward(self._grid, corner):
                yield step, 0 if hexside(corner, step) in parted else 1

        return cheapest({source: 0}, steps, goal=mouth.__eq__).path(mouth)

    def _lay(self, river: River, course: list[Corner]) -> None:
        for a, b in pairwise(course):
            self.names[hexside(a, b)] = self.names.get(hexside(a, b)) or river.name
        run = course[:1]
        for corner in course[1:]:
            run.append(corner)
            if self._links[corner] or corner == course[-1]:
                if not self._joined(run[0], {corner}, max(1, _SMALLEST_ISLAND - len(run))):
                    for a, b in pairwise(run):
                        self._links[a].append(b)
                        self._links[b].append(a)
                        self.hexsides[hexside(a, b)] = river.kind
                run = [corner]

    def _joined(self, corner: Corner, others: set[Corner], within: int) -> bool:
        return not others.isdisjoint(flood([corner], self._links.__getitem__, within).costs)

    def _join_tributaries(self) -> None:
        for index, end, other in meetings([river.line for river in self.rivers], self._gap):
            river, stem = self.rivers[index], self.rivers[other]
            if not self._joined(river.course[end], set(stem.course), _SMALLEST_ISLAND):
                self._extend(river, end, set(stem.course).__contains__)

    def _extend(self, river: River, end: int, goal: Callable[[Corner], bool], water: Water | None = None) -> None:
        def steps(corner: Corner) -> Iterator[tuple[Corner, int]]:
            for step in onward(self._grid, corner):
                # An estuary too narrow for sea hexes is followed for as far as it goes.
                estuary = water is not None and any(water.share[space] for space in corner & step)
                yield step, 1 if estuary else _OVER_LAND

        found = cheapest({river.course[end]: 0}, steps, _DETOUR, goal)
        last = next(reversed(found.costs))
        if goal(last):
            self._lay(river, found.path(last))

    def _drop_stubs(self, sea: set[Space]) -> None:
        """A branch or a whole river of one or two hexsides is an accident of the grid."""
        at: defaultdict[Corner, list[Border]] = defaultdict(list)
        for side in self.hexsides:
            for corner in ends(self._grid, side):
                at[corner].append(side)
        for tip in list(at):
            if len(at[tip]) != 1 or not tip.isdisjoint(sea):
                continue
            stub: list[Border] = []
            corner = tip
            while len(stub) <= 2 and len(ahead := [side for side in at[corner] if side not in stub]) == 1:
                stub.append(ahead[0])
                corner = next((c for c in ends(self._grid, ahead[0]) if c != corner), corner)
            if len(stub) <= 2:
                for side in stub:
                    del self.hexsides[side]
                    for corner in ends(self._grid, side):
                        at[corner].remove(side)

    def _drop_glimpses(self) -> None:
        """So is a river that shows for a hexside or two at the edge of the map."""
        on_map = self._banks.frame.on_map
        shown = {side for side in self.hexsides if None not in map(on_map, side)}

        def touching(side: Border) -> list[Border]:
            beyond = ((corner, step) for corner in ends(self._grid, side) for step in onward(self._grid, corner))
            return [other for pair in beyond if (other := hexside(*pair)) in shown]

        for side in shown:
            at_edge = any(None in map(on_map, corner) for corner in ends(self._grid, side))
            if at_edge and len(piece := flood([side], touching, 2).costs) <= 2:
                for glimpse in piece:
                    self.hexsides.pop(glimpse, None)


def _strokes(features: Iterable[Feature], major: set[str]) -> Iterator[tuple[str, str, shapely.LineString]]:
    def order(feature: Feature) -> tuple[int, float, str]:
        return KINDS.index(_kind(feature, major)), feature.number("scalerank") or 0, feature.name

    for (kind, _, name), parts in groupby(sorted(features, key=order), order):
        for line in joined([part.geometry for part in parts]):
            yield name, KINDS[kind], line


def _kind(feature: Feature, major: set[str]) -> str:
    if feature.name.casefold() in major:
        return "major-river"
    if feature.word("kind") in KINDS:
        return feature.word("kind")
    if feature.word("featurecla", "waterway", "fclass") == "canal" or "canal" in feature.name.lower().split():
        return "canal"
    rank = feature.number("scalerank")
    return "major-river" if rank is not None and rank <= _MAJOR_RANK else "river"
