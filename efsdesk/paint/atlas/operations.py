"""A story laid out for one scale: ground won, earlier fronts with their dates, arrows and combats."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial

from efsdesk.board import Point, Space
from efsdesk.paint.art import Mark
from efsdesk.paint.atlas.marks import LEAST_TEXT, Words, combat_box, leader, paint_combat, paint_old_front, paint_thrust
from efsdesk.paint.atlas.room import TAKEN, Choice, Room
from efsdesk.paint.atlas.story import Front, Story
from efsdesk.paint.atlas.thrusts import thrusts
from efsdesk.paint.curves import length_of, points_along
from efsdesk.paint.pens import box_round, centred, square
from efsdesk.paint.situation.ground import Tint
from efsdesk.paint.situation.outlines import Course
from efsdesk.paint.staff_arrow import spine
from efsdesk.paint.subject import Subject
from efsdesk.paint.theme import Theme

# In millimetres, the tails of the weakest arrow and of the strongest.
_SLIMMEST, _BROADEST = 2.6, 6.0
# What it costs a name to cover a square millimetre of each.
_OLD_FRONT, _SHAFT, _HEAD = 1.2, 0.25, 2.5

# An earlier front has no ring that is less than this many map units across.
_OLD_SPECK = 340.0
_MOST_COMBATS = 16


class Operations:
    """`under` goes beneath the units and `over` above them. Arrows stop `short_by` before the middle of a space."""

    def __init__(self, subject: Subject, story: Story, room: Room, show: Collection[str], short_by: float) -> None:
        self._centre, self._story, self._room = subject.board.geometry.centre, story, room
        self._named = subject.board.place_name
        self.under: list[Mark] = []
        self.over: list[Mark] = []
        self.fronts = story.earlier if "front" in show else []
        self.gains = [side for side, rings in enumerate(story.gains) if rings] if self.fronts else []
        self.combats = story.combats if "combats" in show else []
        seen = [march for march in story.marches if any(room.area.contains(*point) for point in march.points)]
        self.thrusts = thrusts(seen, room.mm) if "advances" in show else []
        self.under += [Tint(story.gains[side], side, 1).draw for side in self.gains]
        for age, front in enumerate(self.fronts):
            for line in without_specks(front.lines, _OLD_SPECK):
                self.under.append(partial(paint_old_front, line, age, room.mm))
                room.take_line(line, 0.8 * room.mm, _OLD_FRONT)
        units = [self._centre(space) for space in story.occupied]
        strongest = max((march.strength for march in self.thrusts if march.kind == "advance"), default=1)
        for march in sorted(self.thrusts, key=lambda march: (march.kind == "advance", -march.length)):
            broad = march.kind == "advance"
            width = room.mm * (_SLIMMEST + (_BROADEST - _SLIMMEST) * math.sqrt(march.strength / strongest))
            curve = spine(march.points)
            short = _before_the_crowd(curve, short_by, width, units) if broad and short_by else short_by
            self.under.append(partial(paint_thrust, march.points, march.side, march.kind, width, short, room.mm))
            room.take_line(curve, width * 0.6 if broad else room.mm, _SHAFT if broad else _OLD_FRONT)
            reach = short + (width if broad else 2.5 * room.mm)
            head = [point for point in curve if math.dist(point, curve[-1]) < reach]
            room.take_line(head, width * 0.8 if broad else 2 * room.mm, _HEAD)

    def mark_combats(self, numbered: bool) -> None:
        """One mark for each space or, without numbers, for those most fought over. Only a number strays far."""
        numbers = defaultdict[Space, list[str]](list)
        for number, combat in enumerate(self.combats, 1):
            numbers[combat.space].append(str(number))
        ranked = sorted(numbers, key=lambda space: (-len(numbers[space]), not self._named(space)))
        marked = list(numbers) if numbered else ranked[:_MOST_COMBATS]
        for space in marked:
            text, centre = ", ".join(numbers[space]) if numbered else "", self._centre(space)
            size = combat_box(text, self._room.mm)
            choices = list(self._room.over(centre, (size.width(), size.height()), 12 if numbered else 4.5, 0.75))
            if self._room.area.contains(*centre) and (box := self._room.best(choices)):
                self._room.take(box)
                self.over.append(partial(paint_combat, box, text))
                if numbered:
                    self.under += leader(box, square(centre, 1), "#000000", self._room.mm, 3.5)

    def date_the_fronts(self, theme: Theme) -> None:
        """Each date lies on its own line, where that runs clear of the others."""
        for front in self.fronts:
            words = Words((front.date,), LEAST_TEXT * self._room.mm, theme.ink, bold=True, edge=True)
            if box := self._room.best(self._on_line(front, words.extent), TAKEN / 20):
                self._room.take(box)
                self.over.append(partial(words.paint, box))

    def _on_line(self, front: Front, size: Point) -> Iterator[Choice]:
        others = (line for other in (*self.fronts, self._story.front) if other is not front for line in other.lines)
        crowd = [point for line in others for point in _thinned(line, self._room.mm * 2)]
        for line in without_specks(front.lines, _OLD_SPECK):
            for point in _thinned(line, self._room.mm * 2):
                clear = min((math.dist(point, other) for other in crowd), default=math.inf) / self._room.mm
                yield centred(point, size), 4 * max(0, 12 - clear)


def _before_the_crowd(curve: Sequence[Point], least: float, width: float, units: Sequence[Point]) -> float:
    """How far short of its end an arrow must stop for its head to be seen, if it can without losing much length."""
    length = length_of(curve)
    near = [unit for unit in units if math.dist(unit, curve[-1]) < length / 2 + 2 * width]
    short = least
    while short < 0.35 * length and length - short > 3.5 * width:
        (head,) = points_along(curve, [length - short - width * 0.55])
        if all(math.dist(head, unit) > least + width * 0.35 for unit in near):
            return short
        short += width / 3
    return least


def without_specks(lines: Iterable[Course], size: float) -> list[Course]:
    """Without the rings that are no more than this across."""

    def is_speck(line: Course) -> bool:
        box = box_round(line)
        return line[0] == line[-1] and max(box.width(), box.height()) <= size

    return [line for line in lines if not is_speck(line)]


def _thinned(line: Course, step: float) -> list[Point]:
    kept = [line[0]]
    for point in line:
        if math.dist(point, kept[-1]) >= step:
            kept.append(point)
    return kept
