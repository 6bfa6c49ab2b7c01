"""What lies over the counters: the plates of objectives and pockets, and the sign of a stack out of supply."""

from typing import NamedTuple

from msgspec import Struct
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from efsdesk.board import Point
from efsdesk.paint.lettering.fonts import draw_text, text_width
from efsdesk.paint.pens import box_round, colour, draw_box, draw_disc, grown, pen, polyline, saved, square, star
from efsdesk.paint.theme import Theme

_WHITE = "#ffffff"
# As shares of a plate's height: its text, its star, and the room beside a name.
_TEXT, _STAR, _PADDING = 0.76, 0.92, 0.25


class Wording(NamedTuple):
    """An objective's plate has `points`, which are struck through if `withheld`. A pocket's has none."""

    name: str
    side: int | None
    points: str = ""
    withheld: bool = False

    def badge_width(self, height: float) -> float:
        return height * (_STAR + _PADDING) + text_width(self.points, height * _TEXT, True) if self.points else 0

    def width(self, height: float) -> float:
        name = text_width(self.name, height * _TEXT, True) + 2 * _PADDING * height if self.name else 0
        return self.badge_width(height) + name


class Plate(Struct, frozen=True, cache_hash=True):
    """In the colour and shape of its side."""

    wording: Wording
    box: tuple[float, float, float, float]

    def bounds(self) -> QRectF:
        return grown(QRectF(*self.box), self.box[3] / 4)

    def draw(self, painter: QPainter, theme: Theme) -> None:
        (name, side, points, withheld), box = self.wording, QRectF(*self.box)
        height, y, ink = box.height(), box.center().y(), _ink(side, theme)
        radius, size, badge = _corner_radius(side, height), height * _TEXT, self.wording.badge_width(height)
        with saved(painter):
            draw_box(painter, grown(box, height * 0.1), radius * 1.2, f"{_WHITE}e0")
            draw_box(painter, box, radius, theme.colour("reduced") if points else ink, ink, height * 0.08)
            if points:
                filled = side is not None
                figures = _WHITE if filled else ink
                draw_box(painter, QRectF(box.left(), box.top(), badge, height), radius, ink if filled else "")
                prize = star((box.left() + height * 0.54, y), height * 0.38, 0.45)
                painter.fillPath(prize, colour(theme.colour("star")))
                painter.strokePath(prize, pen(figures, height * 0.03))
                left, right = box.left() + height * _STAR, box.left() + badge - height * _PADDING / 2
                draw_text(painter, points, (left + right) / 2, y, size, figures, bold=True)
                if withheld:
                    stroke = polyline([(box.left() + height * 0.2, y + height * 0.3), (right, y - height * 0.3)])
                    painter.strokePath(stroke, pen(figures, height * 0.09))
            room = box.width() - badge
            x, fit = box.right() - room / 2, room - height * _PADDING
            draw_text(painter, name, x, y, size, theme.ink if points else _WHITE, bold=True, fit=fit)


class Pointer(Struct, frozen=True, cache_hash=True):
    """From a plate to a dot in the hex that it is about."""

    start: Point
    end: Point
    side: int | None
    width: float

    def bounds(self) -> QRectF:
        return grown(box_round([self.start, self.end]), self.width * 3)

    def draw(self, painter: QPainter, theme: Theme) -> None:
        line, ink, width = polyline([self.start, self.end]), _ink(self.side, theme), self.width
        with saved(painter):
            painter.strokePath(line, pen(f"{_WHITE}e0", width * 2))
            draw_disc(painter, self.end, width * 1.8, ink, _WHITE, width / 2)
            painter.strokePath(line, pen(ink, width))


class Unsupplied(Struct, frozen=True, cache_hash=True):
    """A warning triangle."""

    centre: Point
    size: float

    def bounds(self) -> QRectF:
        return square(self.centre, self.size * 1.5)

    def draw(self, painter: QPainter, theme: Theme) -> None:
        (x, y), size, black = self.centre, self.size, theme.colour("black")
        corners = ((0, -0.52), (0.55, 0.42), (-0.55, 0.42))
        triangle = polyline([(x + dx * size, y + dy * size) for dx, dy in corners], closed=True)
        with saved(painter):
            painter.fillPath(triangle, colour(theme.colour("yellow")))
            painter.strokePath(triangle, pen(black, size * 0.09))
            draw_text(painter, "!", x, y + size * 0.07, size * 0.72, black, bold=True)


def _ink(side: int | None, theme: Theme) -> str:
    return theme.ink if side is None else theme.side(side).ink


def _corner_radius(side: int | None, height: float) -> float:
    """What is the first side's is square, and what is the second's is round."""
    return height / 2 if side else height / 12
