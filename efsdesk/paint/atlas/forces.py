"""The units on hexes: a symbol for each stack or, on a small scale, for each few stacks; and their formations."""

import math
import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import partial
from typing import Literal, NamedTuple

from PySide6.QtCore import QRectF

from efsdesk.board import HEX_SIZE, Board, Point, Space
from efsdesk.engine.display import Counter, Face
from efsdesk.engine.planning.formations import Formation
from efsdesk.paint.art import Mark
from efsdesk.paint.atlas.marks import ECHELON, LEAST_TEXT, Words, leader, paint_unit
from efsdesk.paint.atlas.room import Choice, Room
from efsdesk.paint.atlas.story import fighters
from efsdesk.paint.counters.faces import COUNTER_SIZE
from efsdesk.paint.pens import middle_of, square
from efsdesk.paint.situation.strengths import MARK_SIZE, mark_of, paint_strength
from efsdesk.paint.theme import Theme

# In millimetres: the width of a symbol, the hex under which stacks share one, and how near those must then be.
_LEAST_WIDTH, _MOST_WIDTH, _CROWDED_HEX, _NEAR = 4.4, 7.0, 4.8, 7.5
_DEPTH = 34 / 52
_FORMATION_TEXT, _NEIGHBOURS = 2.6, 22.0
# What it costs a name to lie across the front from its formation.
_ACROSS = 25.0
# A strength mark has as much in it as on a screen with this many pixels to the millimetre.
_MARK_PIXELS = 4.0

Style = Literal["counters", "symbols", "strengths"]


class Body(NamedTuple):
    """The units for which one symbol stands, the leading one first."""

    side: int
    counters: Sequence[Counter]
    box: QRectF

    @property
    def strength(self) -> int:
        return sum(map(_weight, self.counters))


class Forces:
    """Counters are drawn by someone else, and only their room is kept."""

    def __init__(
        self,
        board: Board,
        stacks: Mapping[Space, Sequence[Counter]],
        formations: Mapping[str, Formation],
        room: Room,
        style: Style,
    ) -> None:
        self._room, self._formations, self._style = room, formations, style
        parts = (part for formation in formations.values() for part in formation.parts)
        self._board, self._divisions = board, {id: part.name for part in parts for id in part.units}
        self.marks: list[Mark] = []
        self.bodies: list[Body] = []
        seen = [(board.geometry.centre(space), stack) for space, stack in sorted(stacks.items()) if stack]
        seen = [(centre, stack) for centre, stack in seen if room.area.contains(*centre)]
        if style == "counters":
            for centre, stack in seen:
                self.bodies.append(Body(stack[0].face.side, stack, square(centre, COUNTER_SIZE + 10)))
                room.take(self.bodies[-1].box)
        else:
            place = self._place_symbol if style == "symbols" else self._place_strength
            for centre, counters in self._gathered(seen):
                place(centre, counters)

    def _gathered(self, stacks: list[tuple[Point, Sequence[Counter]]]) -> Iterator[tuple[Point, list[Counter]]]:
        """The strongest stack stays where it is, and takes in its neighbours if there is no room for them."""
        fights = fighters(each for _, stack in stacks for each in stack)
        fighting = [(centre, [each for each in stack if each.id in fights]) for centre, stack in stacks]
        waiting = sorted((pair for pair in fighting if pair[1]), key=lambda pair: -sum(map(_weight, pair[1])))
        reach = _NEAR * self._room.mm if _CROWDED_HEX * self._room.mm > HEX_SIZE else 0
        while waiting:
            centre, (first, *_) = waiting[0]
            near = [math.dist(at, centre) <= reach and stack[0].side == first.side for at, stack in waiting]
            counters = [each for (_, stack), taken in zip(waiting, near, strict=True) if taken for each in stack]
            yield centre, sorted(counters, key=lambda each: (-len(each.face.size) if reach else 0, -_weight(each)))
            waiting = [pair for pair, taken in zip(waiting, near, strict=True) if not taken]

    def _place_symbol(self, centre: Point, counters: list[Counter]) -> None:
        room, lead = self._room, counters[0]
        width = max(_LEAST_WIDTH * room.mm, min(0.66 * HEX_SIZE, _MOST_WIDTH * room.mm))
        depth = width * _DEPTH
        whole = self._stand(centre, counters, (width, depth * (1 + ECHELON)))
        box = QRectF(whole.left(), whole.bottom() - depth, width, depth)
        division = self._division(counters)
        armor = next((each for each in counters if division and each.face.symbol == "armor"), lead)
        face = Face("", armor.face.symbol, "XX" if division else lead.face.size, art=armor.face.art)
        several = len({self._divisions.get(each.id, each.id) for each in counters}) > 1
        self.marks.append(partial(paint_unit, box, face, lead.face.side, several))

    def _place_strength(self, centre: Point, counters: list[Counter]) -> None:
        mm, mark = self._room.mm, mark_of(counters)
        side = max(_LEAST_WIDTH * mm, min(0.9 * MARK_SIZE, _MOST_WIDTH * mm))
        box, pixels = self._stand(centre, counters, (side, side)), _MARK_PIXELS * side / mm
        self.marks.append(lambda painter, theme: paint_strength(painter, mark, box, theme, pixels))

    def _stand(self, centre: Point, counters: list[Counter], size: Point) -> QRectF:
        # Stepping aside is dear, since the symbol says where the unit is.
        near = [(box, cost * 6) for box, cost in self._room.over(centre, size, 3, 0.5)]
        box = self._room.best(near, math.inf) or near[0][0]
        self._room.take(box)
        self.bodies.append(Body(counters[0].face.side, counters, box))
        return box

    def _division(self, counters: Sequence[Counter]) -> str:
        """That of the leading unit, if more of it is here."""
        name = self._divisions.get(counters[0].id, "")
        return name if sum(self._divisions.get(each.id) == name for each in counters) > 1 else ""

    def name_formations(self, theme: Theme, ground: Container[Space]) -> None:
        """Each is named once, beside its main body. The strongest come first. `ground` is the first side's."""
        found = defaultdict[tuple[int, str], list[Body]](list)
        for body in self.bodies:
            formation = self._formations.get(body.counters[0].id)
            if formation and not formation.improvised and body.strength:
                found[body.side, formation.name].append(body)
        for (side, name), bodies in sorted(found.items(), key=lambda pair: -sum(each.strength for each in pair[1])):
            ink, reach = theme.side(side).ink, _NEIGHBOURS * self._room.mm
            words = Words(_in_two(name), _FORMATION_TEXT * self._room.mm, ink, bold=True)
            support = [sum(o.strength for o in bodies if _apart(o.box, body.box) < reach) for body in bodies]
            choices = []
            for body, help in sorted(zip(bodies, support, strict=True), key=lambda pair: -pair[1])[:3]:
                for place, cost in self._beside(body, bodies, words.extent):
                    across = _ACROSS if self._is_across(place, body.box, ground) else 0
                    choices.append((place, cost + 12 * (1 - help / max(support)) + across))
            if box := self._room.best(choices):
                self._room.take(box)
                own = min(bodies, key=lambda body: _apart(body.box, box))
                self.marks = [*leader(box, own.box, ink, self._room.mm), *self.marks, partial(words.paint, box)]

    def _is_across(self, box: QRectF, other: QRectF, ground: Container[Space]) -> bool:
        """Whether the front runs between them."""
        first, second = (self._board.grid.nearest(*middle_of(each)) in ground for each in (box, other))
        return first != second

    def _beside(self, body: Body, own: Sequence[Body], size: Point) -> Iterator[Choice]:
        """A name should not lie nearer to another formation, and least of all to the enemy."""
        near = (each for each in self.bodies if _apart(each.box, body.box) < _NEIGHBOURS * self._room.mm)
        others = [(middle_of(each.box), 3 if each.side == body.side else 14) for each in near if each not in own]
        for box, cost in self._room.around(body.box, size, 9, 1.5):
            middle, gap = middle_of(box), _apart(box, body.box)
            yield box, cost + max((doubt for at, doubt in others if math.dist(middle, at) < gap), default=0)

    def designate(self, theme: Theme) -> None:
        """The number of each division or larger unit, where there is room right beside it."""
        if self._style != "symbols":
            return
        for body in self.bodies:
            face, division = body.counters[0].face, re.match(r"\d+", self._division(body.counters))
            own = face.designation if "XX" in face.size else ""
            text = division[0] if division else own
            if not text:
                continue
            words = Words((text,), LEAST_TEXT * self._room.mm, theme.side(body.side).ink)
            (width, height), gap = words.extent, 0.45 * self._room.mm
            lefts = (body.box.right() + gap, body.box.left() - gap - width)
            sides = [(QRectF(left, body.box.bottom() - height, width, height), n * 3) for n, left in enumerate(lefts)]
            if box := self._room.best(sides, 12):
                self._room.take(box)
                self.marks.append(partial(words.paint, box))


def _weight(counter: Counter) -> int:
    return counter.strength or 1


def _apart(a: QRectF, b: QRectF) -> float:
    return math.dist(middle_of(a), middle_of(b))


def _in_two(name: str) -> tuple[str, ...]:
    """A long name on two lines of about the same length."""
    words = name.split()
    if len(name) <= 13 or len(words) < 2:
        return (name,)
    halves = ((" ".join(words[:n]), " ".join(words[n:])) for n in range(1, len(words)))
    return min(halves, key=lambda pair: max(map(len, pair)))
