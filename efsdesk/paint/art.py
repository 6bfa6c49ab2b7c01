"""Small drawings kept as data in resources/symbols.toml, and a fast way to repeat one."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Protocol

import msgspec
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from efsdesk.board import Point
from efsdesk.bundle import resource
from efsdesk.engine.display import Symbol
from efsdesk.paint.devices import draw_shared, is_raster, least_lettering
from efsdesk.paint.pens import colour, pen, saved, winding_path
from efsdesk.paint.sprites import Drawing, sprite
from efsdesk.paint.theme import Theme

_LARGEST_CACHED_SCALE = 3


class Mark(Protocol):
    """Something of the map or of a counter, ready to be drawn in any theme."""

    def __call__(self, painter: QPainter, /, *, theme: Theme) -> None: ...


@dataclass(frozen=True, eq=False)
class Art:
    """Paths around (0, 0), each with a colour and a line width. Width 0 fills the path."""

    strokes: tuple[tuple[QPainterPath, str, float], ...]

    def draw(self, painter: QPainter) -> None:
        for path, ink, width in self.strokes:
            if width:
                painter.strokePath(path, pen(ink, width))
            else:
                painter.fillPath(path, colour(ink))

    def draw_at(self, painter: QPainter, place: Point, angle: float = 0, scale: float = 1) -> None:
        with saved(painter):
            painter.translate(*place)
            painter.rotate(angle)
            painter.scale(scale, scale)
            draw_shared(painter, self, partial(self.draw, painter))

    def bounds(self) -> QRectF:
        found = QRectF()
        for path, _, width in self.strokes:
            found |= path.controlPointRect().adjusted(-width, -width, width, width)
        return found


@cache
def symbols() -> Mapping[str, Mapping[str, Symbol]]:
    """By group (units, map, markers, patterns), then by name."""
    return msgspec.convert(resource("symbols.toml"), dict[str, dict[str, Symbol]])


@lru_cache(maxsize=512)
def symbol_art(symbol: Symbol, ink: str, tint: str, weight: float = 1, rim: str = "") -> Art:
    """`rim` outlines its shape in place of the ink."""
    width = symbol.width * weight
    parts = (
        (symbol.tint, tint, 0),
        (symbol.shape, tint, 0),
        (symbol.shape, rim or ink, width),
        (symbol.solid, ink, 0),
        (symbol.line, ink, width),
        (symbol.cut, tint, 0),
    )
    return Art(tuple((_path(text), shade, thick) for text, shade, thick in parts if text))


def _path(text: str) -> QPainterPath:
    path = winding_path()
    for letter, rest in re.findall(r"([A-Z])([^A-Z]*)", text):
        numbers = [float(word) for word in rest.replace(",", " ").split()]
        points = [QPointF(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=False)]
        if letter == "M":
            path.moveTo(points.pop(0))
        if letter in "ML":
            for point in points:
                path.lineTo(point)
        elif letter == "Q":
            path.quadTo(points[0], points[1])
        elif letter == "C":
            path.cubicTo(points[0], points[1], points[2])
        elif letter == "O":
            path.addEllipse(points[0], numbers[2], numbers[-1])
        elif letter == "R":
            path.addRoundedRect(QRectF(*numbers[:4]), sum(numbers[4:]), sum(numbers[4:]))
        else:
            path.closeSubpath()
    return path


def stamp(painter: QPainter, stamps: Iterable[tuple[Drawing, Point]]) -> None:
    """Draw each at its place: on a raster from a cached picture, at the nearest pixel. Elsewhere as shared paths."""
    device = painter.deviceTransform()
    scale = device.m11()
    upright = not device.isRotating() and math.isclose(scale, device.m22(), rel_tol=1e-3)
    with saved(painter):
        if is_raster(painter) and upright and 0 < scale <= _LARGEST_CACHED_SCALE and not least_lettering(painter):
            painter.setWorldTransform(device.inverted()[0], True)
            dx, dy, down, rounded = device.dx() + 0.5001, device.dy() + 0.5001, device.m22(), round(scale, 4)
            for drawing, (x, y) in stamps:
                image, left, top = sprite(drawing, rounded)
                painter.drawImage(math.floor(x * scale + dx) + left, math.floor(y * down + dy) + top, image)
        else:
            for drawing, place in stamps:
                draw_shared(painter, drawing, partial(drawing.draw, painter), [place])
