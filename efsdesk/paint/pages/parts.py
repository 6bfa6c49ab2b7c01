"""What a page is made of: text, rules, boxes, and anything else that draws itself. Lengths are in millimetres."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from efsdesk.board import Point
from efsdesk.paint.art import Mark
from efsdesk.paint.lettering.fonts import LEFT, draw_text
from efsdesk.paint.pens import Pulse, draw_box, pen, polyline, saved
from efsdesk.paint.theme import Theme

INK, FAINT, RULE = "#1d1b17", "#5c584f", "#b9b5aa"
PALE, SHADE = "#f1f1f1", "#dcdcdc"


class Surface(NamedTuple):
    """A painter, and the part of it that needs drawing."""

    painter: QPainter
    rect: QRectF
    pulse: Pulse


class Part(Protocol):
    def __call__(self, surface: Surface, /) -> None: ...


def draw_parts(surface: Surface, parts: Iterable[Part]) -> None:
    for part in parts:
        part(surface)


class Text(NamedTuple):
    """See `draw_text`."""

    text: str
    x: float
    y: float
    size: float
    ink: str = INK
    align: float = LEFT
    bold: bool = False
    fit: float | None = None
    halo: str = ""
    angle: float = 0

    def __call__(self, surface: Surface) -> None:
        text, x, y, size, ink, align, bold, fit, halo, angle = self
        draw_text(surface.painter, text, x, y, size, ink, align=align, bold=bold, fit=fit, halo=halo, angle=angle)


class Rule(NamedTuple):
    start: Point
    end: Point
    ink: str
    width: float
    dash: tuple[float, ...] = ()

    def __call__(self, surface: Surface) -> None:
        surface.painter.strokePath(polyline([self.start, self.end]), pen(self.ink, self.width, self.dash, flat=True))


class Box(NamedTuple):
    rect: QRectF
    fill: str = ""
    edge: str = ""
    width: float = 0.3
    radius: float = 0

    def __call__(self, surface: Surface) -> None:
        draw_box(surface.painter, self.rect, self.radius, self.fill, self.edge, self.width)


class Painted(NamedTuple):
    mark: Mark
    theme: Theme

    def __call__(self, surface: Surface) -> None:
        self.mark(surface.painter, theme=self.theme)


class Moved(NamedTuple):
    """Parts with their origin at (x, y), enlarged by `scale`."""

    parts: Sequence[Part]
    x: float = 0
    y: float = 0
    scale: float = 1

    def __call__(self, surface: Surface) -> None:
        rect, scale = surface.rect.translated(-self.x, -self.y), self.scale
        with saved(surface.painter):
            surface.painter.translate(self.x, self.y)
            surface.painter.scale(scale, scale)
            draw_parts(surface._replace(rect=QRectF(rect.topLeft() / scale, rect.size() / scale)), self.parts)


class Within(NamedTuple):
    """Parts that are left out unless some of their rectangle needs drawing."""

    rect: QRectF
    parts: Sequence[Part]

    def __call__(self, surface: Surface) -> None:
        if self.rect.intersects(surface.rect):
            surface.pulse()
            draw_parts(surface, self.parts)
