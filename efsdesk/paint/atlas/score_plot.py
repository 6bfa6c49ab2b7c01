"""The score from turn to turn."""

import math
from collections.abc import Mapping
from functools import partial

from efsdesk.board import Point
from efsdesk.paint.atlas.marks import HALO, LEAST_TEXT, WHITE
from efsdesk.paint.lettering.fonts import LEFT, RIGHT, draw_text, text_width
from efsdesk.paint.pages.parts import FAINT, RULE, Surface
from efsdesk.paint.pages.rows import Row
from efsdesk.paint.pens import Pulse, draw_box, pen, polyline, square
from efsdesk.paint.subject import Subject
from efsdesk.paint.theme import Theme

_HEIGHT, _LEFT, _TOP, _BOTTOM = 27.0, 5.5, 3.2, 4.2


class ScorePlot:
    """Up to the moment `done`. The scores are worked out when it is first drawn."""

    def __init__(self, subject: Subject, done: int, theme: Theme) -> None:
        self._subject, self._theme = subject, theme
        ends = [(turn.turn, turn.done) for turn in subject.turns() if turn.done < done]
        self._moments = [(0, 0), *{**dict(ends), subject.turn_at(done): done}.items()]
        self._scores: list[Mapping[str, int]] = []

    def row(self, width: float, turn: int | None = None) -> Row:
        """With a `turn`, the lines end there, on the scales of the whole."""
        count = sum(turn is None or at <= turn for at, _ in self._moments)
        return Row(_HEIGHT, [partial(self._draw, width, count)])

    def _lines(self, pulse: Pulse) -> dict[str, list[int]]:
        """A side that never scores has no line, unless neither does."""
        subject = self._subject
        for _, done in self._moments[len(self._scores) :]:
            pulse()
            self._scores.append(subject.rules.score(subject.view(done)))
        lines = {side: [score.get(side, 0) for score in self._scores] for side in subject.vocabulary.sides}
        return {side: line for side, line in lines.items() if any(line)} or lines

    def _draw(self, width: float, count: int, surface: Surface) -> None:
        painter, scores, names = surface.painter, self._lines(surface.pulse), self._subject.vocabulary.sides
        values = [0, *(value for line in scores.values() for value in line)]
        step = _round_step((max(values) - min(values)) / 4)
        low, high = math.floor(min(values) / step) * step, max(1, math.ceil(max(values) / step)) * step
        last = len(self._moments) - 1

        def at(index: int, value: float) -> Point:
            across = _LEFT + (width - _LEFT - 2) * index / last
            return across, _TOP + (_HEIGHT - _TOP - _BOTTOM) * (high - value) / (high - low)

        for value in range(low, high + 1, step):
            painter.strokePath(polyline([at(0, value), at(last, value)]), pen(RULE if value else FAINT, 0.15))
            draw_text(painter, str(value), _LEFT - 1.2, at(0, value)[1], LEAST_TEXT, FAINT, align=RIGHT)
        for index in range(0, last + 1, _round_step(last * 4 / width)):
            text = str(self._moments[index][0]) if index else self._subject.vocabulary.turn
            draw_text(painter, text, at(index, 0)[0] - (0 if index else 2), _HEIGHT - 1.6, LEAST_TEXT, FAINT)
        leading = max(scores, key=lambda side: scores[side][count - 1])
        for side, line in scores.items():
            number = list(names).index(side)
            ink, points = self._theme.side(number).ink, [at(*pair) for pair in enumerate(line[:count])]
            painter.strokePath(polyline(points), pen(ink, 0.5, (1.2, 0.6) if number else ()))
            draw_box(painter, square(points[-1], 1.5), 0.75 * number, WHITE if number else ink, ink, 0.35)
            text, (x, y) = f"{names[side]} {line[count - 1]}", points[-1]
            wide, y = text_width(text, 2.4, True), y + (-2.2 if side == leading else 2.2)
            left = max(_LEFT + 0.5, min(x - wide / 2, width - wide))
            if y > _HEIGHT - _BOTTOM:
                # Not among the numbers of the turns.
                left, y = (x + 1.5, y - 2.9) if x + 1.5 + wide < width else (x - 1.5 - wide, y - 3.8)
            draw_text(painter, text, left, max(1, y), 2.4, ink, align=LEFT, bold=True, halo=HALO)


def _round_step(least: float) -> int:
    """1, 2, 5, 10, 20 and so on."""
    power = 10 ** max(0, math.floor(math.log10(max(least, 1))))
    return int(next(lead * power for lead in (1, 2, 5, 10) if lead * power >= least))
