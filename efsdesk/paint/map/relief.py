"""Hills and mountains as seen from above, lit from the north-west."""

import cmath
import math
import random
from functools import lru_cache

from PySide6.QtGui import QPainterPath

from efsdesk.paint.art import Art
from efsdesk.paint.pens import polyline, winding_path
from efsdesk.paint.styles import TerrainStyle

# Points are complex numbers here, which turn and scale by a product.
_SHADOW = cmath.rect(1, math.pi / 4)
# The lobes of a knoll: how many go round it, and how deep they are.
_WAVES = ((2, 9), (3, 6), (5, 3.5))
_CONTOURS, _CORNERS = (1, 0.72, 0.44), 26
# A mountain's faces are coated at each of these heights, so they are boldest at the crest.
_HEIGHTS, _SPURS = (1, 0.82, 0.62, 0.4), 9


@lru_cache(maxsize=128)
def relief(style: TerrainStyle, shade: str, light: str, variant: int) -> Art:
    """The high ground of one hex. Its ink should be opaque: Qt writes any other line into a PDF as a long outline."""
    make = _knoll if style.relief == "knolls" else _ridge
    return make(style, shade, light, random.Random(variant + 40))


def _knoll(style: TerrainStyle, shade: str, light: str, chance: random.Random) -> Art:
    """Contours, above each of which the ground is shaded on one side and lit on the other."""
    waves = [(count, chance.uniform(0.5, 1) * depth, chance.uniform(0, math.tau)) for count, depth in _WAVES]
    turns = [math.tau * n / _CORNERS for n in range(_CORNERS)]
    foot = [cmath.rect(36 + sum(depth * math.sin(n * turn + at) for n, depth, at in waves), turn) for turn in turns]
    top = cmath.rect(chance.uniform(4, 12), chance.uniform(0, math.tau))
    lines, strokes = QPainterPath(), []
    for share in _CONTOURS:
        ring = [top + (point - top) * share for point in foot]
        lines.addPath(_path(ring))
        for ink, way in ((shade, _SHADOW), (light, -_SHADOW)):
            facing = [max(0, (cmath.rect(1, turn) / way).real + 0.1) for turn in turns]
            slope = _path(ring)
            slope.addPath(_path([at + (top - at) * faces * 0.55 for at, faces in zip(ring, facing, strict=True)]))
            strokes.append((slope, ink, 0.0))
    return Art((*strokes, (lines, style.ink, 0.8)))


def _ridge(style: TerrainStyle, shade: str, light: str, chance: random.Random) -> Art:
    """A crest with spurs and gullies. Faces that look north-west are lit, and the others dark."""
    way = cmath.rect(1, -math.pi / 4 + chance.uniform(-0.8, 0.8))
    crest = [way * complex(along, chance.uniform(-9, 9)) for along in (-30, -15, 0, 15, 30)]
    falls = []
    for n in range(2 * _SPURS):
        turn = math.tau * (n + chance.uniform(-0.3, 0.3)) / _SPURS / 2
        foot = way * cmath.rect(chance.uniform(30, 38) if n % 2 else chance.uniform(44, 53), turn)
        head = crest[round(2 + 2.3 * math.cos(turn))]
        falls.append((head, (head + foot) / 2 + cmath.rect(3.5, chance.uniform(0, math.tau)), foot))
    strokes, lines = [], _path(crest, closed=False)
    for head, knee, _ in falls[::2]:
        lines.addPath(_path([head, knee], closed=False))
    for height in _HEIGHTS:
        lit, dim, dark = winding_path(), winding_path(), winding_path()
        for one, other in zip(falls, (*falls[1:], falls[0]), strict=True):
            downhill = (other[2] - one[2]) * -1j
            away = (downhill / abs(downhill) / _SHADOW).real
            left, right = ([fall[0] + (point - fall[0]) * height for point in fall] for fall in (one, other))
            face = _path([*left, *reversed(right)])
            (lit if away < -0.25 else dim).addPath(face)
            if away >= 0.45:
                dark.addPath(face)
        strokes += [(lit, light, 0.0), (dim, shade, 0.0), (dark, shade, 0.0)]
    return Art((*strokes, (lines, style.ink, 0.8)))


def _path(points: list[complex], closed: bool = True) -> QPainterPath:
    return polyline([(point.real, point.imag) for point in points], closed)
