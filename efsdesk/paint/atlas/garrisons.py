"""The lettering of an area map: each area's name, and under it what stands there."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from efsdesk.board import AreaMap, Point, Space
from efsdesk.engine.display import Counter, Holding
from efsdesk.engine.wording import dotted
from efsdesk.paint.art import Mark
from efsdesk.paint.atlas.marks import HALO, LEAST_TEXT, Words, leader, paint_token
from efsdesk.paint.atlas.room import TAKEN, Room
from efsdesk.paint.lettering.fonts import LEFT, draw_text, text_width
from efsdesk.paint.pages.rows import in_lines
from efsdesk.paint.pens import middle_of, sides, square
from efsdesk.paint.theme import Theme

# In millimetres.
_TOKEN, _DEPTH, _GAP, _NAME, _COUNT = 4.9, 3.4, 0.5, 2.7, 2.4
_ABROAD = 25.0


def garrisons(
    shape: AreaMap,
    stacks: Mapping[Space, Sequence[Counter]],
    holdings: Mapping[Space, Holding],
    room: Room,
    theme: Theme,
    named: bool,
) -> list[Mark]:
    """The largest forces go first. One with no room in its area stands further off, with a line to it."""
    marks: list[Mark] = []
    seen = [space for space in range(shape.count) if room.area.contains(*shape.centre(space))]
    for space in sorted(seen, key=lambda s: (-len(stacks.get(s, ())), -shape.areas[s].value)):
        names = _names(shape, space, holdings.get(space), room.mm, theme) if named else [None]
        tokens, middle = stacks.get(space, ()), shape.centre(space)
        across = math.ceil(math.sqrt(len(tokens) * 1.3)) or 1
        blocks = [_Block(name, in_lines(tokens, max(1, across - n)), room.mm) for n, name in enumerate(names)]
        searches = [(16, 60), (50, TAKEN / 100)] if tokens else [(8, TAKEN / 100)]
        for reach, limit in searches:
            choices = {
                sides(box): (box, cost / 2 + 3 * n + _abroad(shape, space, box), block)
                for n, block in enumerate(blocks)
                for box, cost in room.over(middle, block.size, reach, 2)
            }
            if (named or tokens) and (box := room.best((choice[:2] for choice in choices.values()), limit)):
                room.take(box)
                if _abroad(shape, space, box):
                    marks = leader(box, square(middle, 1), theme.ink, room.mm, 0.5) + marks
                marks.append(partial(choices[sides(box)][2].paint, box))
                break
    return marks


class _Block(NamedTuple):
    """A name over rows of tokens."""

    name: Words | None
    rows: Sequence[Sequence[Counter]]
    mm: float

    @property
    def size(self) -> Point:
        width, top = self.name.extent if self.name else (0.0, 0.0)
        widths = (sum(map(_width, row)) * self.mm for row in self.rows)
        return max([width, *widths]), top + len(self.rows) * (_DEPTH + _GAP) * self.mm

    def paint(self, box: QRectF, painter: QPainter, theme: Theme) -> None:
        top = self.name.extent[1] if self.name else 0
        if self.name:
            self.name.paint(QRectF(box.left(), box.top(), box.width(), top), painter, theme)
        mm = self.mm
        for number, row in enumerate(self.rows):
            x = box.center().x() - (sum(map(_width, row)) - _GAP) * mm / 2
            y = box.top() + top + (number * (_DEPTH + _GAP) + _GAP / 2) * mm
            for token in row:
                paint_token(QRectF(x, y, _TOKEN * mm, _DEPTH * mm), token.face, painter, theme)
                at = x + (_TOKEN + _GAP / 2) * mm, y + _DEPTH * mm / 2
                draw_text(painter, _count(token), *at, _COUNT * mm, theme.ink, align=LEFT, bold=True, halo=HALO)
                x += _width(token) * mm


def _abroad(shape: AreaMap, space: Space, box: QRectF) -> float:
    """What it costs if it lies in another area."""
    return 0 if shape.space_at(*middle_of(box)) == space else _ABROAD


def _names(shape: AreaMap, space: Space, holding: Holding | None, mm: float, theme: Theme) -> list[Words | None]:
    """With its holder's letters and its worth, on one line and on two."""
    area, name = shape.areas[space], shape.label(space)
    if area.sea:
        return [Words((name,), _NAME * mm, theme.water_name, italic=True, halo="")]
    tag = " ".join(filter(None, (holding.tag if holding else "", str(area.value or ""))))
    lines = tuple(filter(None, (name, f"{tag}, capital" if holding and holding.capital else tag)))
    words = Words(lines, (_NAME if holding else LEAST_TEXT) * mm, theme.ink, bold=True)
    return [words._replace(lines=(dotted(*lines),)), words]


def _count(token: Counter) -> str:
    return str(token.face.count) if token.face.count > 1 else ""


def _width(token: Counter) -> float:
    return _TOKEN + _GAP + (text_width(_count(token), _COUNT, True) + _GAP if _count(token) else 0)
