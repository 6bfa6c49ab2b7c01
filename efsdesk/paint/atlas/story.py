"""What happened between two moments, in map units: the fronts, the marches and the combats. It holds no secret."""

import math
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cached_property, partial
from itertools import pairwise
from typing import NamedTuple

from efsdesk.board import HEX_SIZE, AreaMap, Point, Space
from efsdesk.board.bits import HexSet
from efsdesk.engine.chronicle import Combat, combats, routes
from efsdesk.engine.display import Counter
from efsdesk.engine.planning.formations import Formation
from efsdesk.paint.atlas.marks import Kind
from efsdesk.paint.atlas.thrusts import March
from efsdesk.paint.curves import sweep
from efsdesk.paint.pens import between, heading, stepped
from efsdesk.paint.situation.outlines import Course, outline
from efsdesk.paint.subject import Subject

_MOST_EARLIER = 3
# In map units, the bends of a frontier that its front line does not follow.
_FRONTIER_DETAIL = 7.0


class Front(NamedTuple):
    """`ground` is that of the first side, which lies on the right of each of the `lines`."""

    date: str
    lines: tuple[Course, ...]
    ground: Container[Space]


class Story:
    """Up to the moment `done`, from the start of the turn `since`. Without one, it has only this turn's combats."""

    def __init__(self, subject: Subject, done: int | None, since: int | None) -> None:
        self._subject, self._board = subject, subject.board
        self._done = subject.game.done if done is None else done
        turn = subject.turn_at(done)
        self._turns = range(turn if since is None else max(1, since), turn + 1)
        self._start = min(subject.start_of(self._turns.start), self._done)
        self.span = range(self._start, self._done)
        self.has_past = since is not None and self._start < self._done

    @cached_property
    def since(self) -> str:
        return self._subject.date_at(self._start)

    @cached_property
    def front(self) -> Front:
        return self._front_at(self._done)

    @cached_property
    def earlier(self) -> list[Front]:
        """The first, and a few at even steps after it. One that is the same as the next is left out."""
        if not self.has_past:
            return []
        turns = self._turns[:: math.ceil(len(self._turns) / _MOST_EARLIER)]
        fronts = [self._front_at(min(self._subject.start_of(turn), self._done)) for turn in turns]
        first = {front.lines: front for front in reversed(fronts) if front.lines not in (self.front.lines, ())}
        return [front for front in fronts if first.get(front.lines) is front]

    @cached_property
    def combats(self) -> list[Combat]:
        return combats(self._subject.game.history[self._start : self._done])

    @cached_property
    def occupied(self) -> set[Space]:
        return {piece.space for piece in self._subject.view(self._done).pieces.values() if piece.space is not None}

    @cached_property
    def formations(self) -> Mapping[str, Formation]:
        """That of each unit."""
        subject, view = self._subject, self._subject.view(self._done)
        found = [each for side in subject.vocabulary.sides for each in subject.rules.formations(view, side)]
        return {id: formation for formation in found for id in formation.units}

    @cached_property
    def marches(self) -> list[March]:
        """Of the fighting units that are still on the map."""
        if not self.has_past:
            return []
        ways: dict[str, tuple[Space, ...]] = {}
        for entry in self._subject.game.history[self._start : self._done]:
            for id, way in routes(entry).items():
                earlier = ways.get(id, ())
                ways[id] = (*earlier[:-1], *way) if earlier[-1:] == way[:1] else way
        before = self.earlier[0] if self.earlier else self.front
        return list(self._marches(ways, before.ground, self.front.ground))

    @cached_property
    def gains(self) -> list[tuple[Course, ...]]:
        """For each side, the rings round the hexes that it has won."""
        before, now = (self.earlier or [self.front])[0].ground, self.front.ground
        if not isinstance(before, HexSet) or not isinstance(now, HexSet):
            return []
        everywhere, grid = (1 << self._board.grid.count) - 1, self._board.grid
        won = (now.bits & ~before.bits, before.bits & ~now.bits)
        return [tuple(map(self._squared, outline(grid, bits, everywhere & ~bits, ()).rings)) for bits in won]

    def _marches(
        self, ways: Mapping[str, tuple[Space, ...]], before: Container[Space], now: Container[Space]
    ) -> Iterator[March]:
        shape, formations, sides = self._board.geometry, self.formations, list(self._subject.vocabulary.sides)
        view, rules = self._subject.view(self._done), self._subject.rules
        seas = {n for n, area in enumerate(shape.areas) if area.sea} if isinstance(shape, AreaMap) else set()
        fights = fighters(each for stack in rules.picture(view).stacks.values() for each in stack)
        for id, way in ways.items():
            if id not in fights or view.pieces[id].space != way[-1]:
                continue
            counter = rules.counter(view, id)
            side = sides.index(counter.side)
            kind: Kind = "move"
            if way[-1] not in seas and (way[-1] in before) == bool(side):
                kind = "advance"
            elif way[0] not in seas and (way[0] in now) == bool(side):
                kind = "retreat"
            name = formations[id].name if id in formations else ""
            yield March(side, name, kind, tuple(map(shape.centre, way)), max(1, counter.strength or 2))

    def _front_at(self, done: int) -> Front:
        subject, shape = self._subject, self._board.geometry
        date, turn = subject.date_at(done), subject.turn_at(done)
        if done != self._done and turn == self._turns.stop - 1:
            # Its date is that of the map itself.
            date = f"{subject.turn_title(turn)} start"
        if isinstance(shape, AreaMap):
            ground, borders = subject.rules.ground_and_front(subject.view(done))
            lines = [line for own, other in borders for line in _frontier(shape, own, other)]
            return Front(date, tuple(lines), frozenset(ground))
        situation = subject.situation_map(["front"], done)
        if not situation.grounds:
            return Front(date, (), frozenset())
        ours, theirs = situation.grounds
        fronts = outline(self._board.grid, ours, theirs, situation.occupied).fronts
        whole = (
            line if line[0] == line[-1] else (*self._at_frame(line[0]), *line, *self._at_frame(line[-1]))
            for line in fronts
        )
        return Front(date, tuple(whole), HexSet(ours))

    def _at_frame(self, point: Point) -> list[Point]:
        """The nearest point of the map's frame, if only the ragged edge of the hexes lies between."""
        (x, y), (width, height) = point, self._board.geometry.size
        nearest = min(((0.0, y), (width, y), (x, 0.0), (x, height)), key=partial(math.dist, point))
        return [nearest] if 1 < math.dist(point, nearest) < 0.62 * HEX_SIZE else []

    def _squared(self, ring: Course) -> Course:
        """It meets the frame where a front would."""
        (width, height), points = self._board.geometry.size, [ring[0]]
        for pair in pairwise(ring):
            inside = [(x, y) for x, y in pair if 0 < x < width and 0 < y < height]
            if len(inside) == 1:
                points += self._at_frame(inside[0])
            points.append(pair[1])
        return tuple(points)


def fighters(counters: Iterable[Counter]) -> set[str]:
    """Not those without strength, such as supply columns, unless a side's counters have no strengths at all."""
    listed = list(counters)
    rated = {counter.side for counter in listed if counter.strength != 0}
    return {id for counter in listed if counter.strength != 0 or counter.side not in rated for id in counter.ids}


def _frontier(shape: AreaMap, own: Space, other: Space) -> Iterator[Course]:
    from shapely import LineString

    if shape.shapes.visible(own).distance(shape.shapes.visible(other)) > _FRONTIER_DETAIL:
        return
    for stretch in shape.shapes.stretches(own, other):
        line = sweep([(x, y) for x, y in LineString(stretch).simplify(_FRONTIER_DETAIL).coords])
        steps = list(pairwise(stretch))
        on_the_right = sum(shape.space_at(*stepped(between(a, b), heading(a, b), 0, 3)) == own for a, b in steps)
        if len(line) > 1:
            yield tuple(line if on_the_right * 2 >= len(steps) else line[::-1])
