"""Where an area's name lies, and its outline as a path. Each is worked out once for a map."""

import math
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from efsdesk.board import AreaMap, Space
from efsdesk.paint.lettering.fonts import text_width, wrapped
from efsdesk.paint.pens import centred, grown, kept_inside, outlines_path

NAME_SIZE, LEADING, TAG_HEIGHT = 18.0, 18.0, 19.0

_NAME_WIDTH, _TAG_WIDTH = 112.0, 52.0
# A label has its full size in an area as large as a square of this side, and shrinks with a smaller one.
_ROOMY, _LEAST_SCALE = 230.0, 0.72

_P = ParamSpec("_P")
_T = TypeVar("_T")


def once_for_a_map(work: Callable[Concatenate[AreaMap, _P], _T]) -> Callable[Concatenate[AreaMap, _P], _T]:
    """Its answers are dropped with the map. A map is slow to hash, so its `shapes` stand for it."""
    answers = WeakKeyDictionary[object, dict[object, _T]]()

    @wraps(work)
    def ask(shape: AreaMap, /, *which: _P.args, **never: _P.kwargs) -> _T:
        known = answers.setdefault(shape.shapes, {})
        if which not in known:
            known[which] = work(shape, *which, **never)
        return known[which]

    return ask


@once_for_a_map
def area_path(shape: AreaMap, space: Space) -> QPainterPath:
    """It is shared, so do not change it."""
    return outlines_path(shape.shapes.rings(space))


def areas_path(shape: AreaMap, spaces: Iterable[Space]) -> QPainterPath:
    path = QPainterPath()
    for space in spaces:
        path.addPath(area_path(shape, space))
    return path


def name_lines(shape: AreaMap, space: Space) -> list[str]:
    return wrapped(shape.label(space), NAME_SIZE, _NAME_WIDTH, bold=True)[:4]


def label_scale(shape: AreaMap, space: Space) -> float:
    return max(_LEAST_SCALE, min(1.0, math.sqrt(shape.shapes.visible(space).area) / _ROOMY))


@once_for_a_map
def label_box(shape: AreaMap, space: Space) -> QRectF:
    """The name, and under a territory's name its owner and value. It is kept on the map."""
    lines, scale = name_lines(shape, space), label_scale(shape, space)
    width = min(1.4 * _NAME_WIDTH, max([_TAG_WIDTH, *(text_width(line, NAME_SIZE, True) for line in lines)]))
    height = len(lines) * LEADING + (0 if shape.areas[space].sea else TAG_HEIGHT + 2)
    box = centred(shape.centre(space), (width * scale, height * scale))
    return kept_inside(box, grown(QRectF(0, 0, *shape.size), -3))
