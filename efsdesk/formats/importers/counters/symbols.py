"""The framed unit symbol on a counter, and which of the usual ones it is."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from efsdesk.formats.importers.counters.digits import Ink
from efsdesk.formats.importers.counters.figures import Mark

_SIZE, _LIKE_ENOUGH = (24, 16), 0.62
# In a frame of 90 by 60. Four numbers after a word are a box, and any other list is a line through its points.
_UP, _DOWN, _TRACK = (0, 60, 90, 0), (0, 0, 90, 60), ("track", 16, 15, 74, 45)
_DRAWINGS: Sequence[tuple[str, Sequence[tuple[str | int, ...]]]] = (
    ("infantry", [_UP, _DOWN]),
    ("cavalry", [_UP]),
    ("armor", [_TRACK]),
    ("armor", [("track", 10, 11, 80, 49)]),
    ("armor", [("oval", 14, 13, 76, 47)]),
    ("mechanized", [_UP, _DOWN, _TRACK]),
    ("recon", [_UP, _TRACK]),
    ("motorized-infantry", [_UP, _DOWN, (45, 0, 45, 60)]),
    ("mountain-infantry", [_UP, _DOWN, ("peak", 30, 42, 60, 60)]),
    ("artillery", [("dot", 37, 22, 53, 38)]),
    ("artillery", [("dot", 31, 16, 59, 44)]),
    ("artillery", [_TRACK, ("dot", 38, 23, 52, 37)]),
    ("anti-tank", [(0, 60, 45, 0, 90, 60)]),
    ("engineer", [(22, 42, 22, 20, 68, 20, 68, 42), (45, 20, 45, 42)]),
)


def frame_among(marks: Sequence[Mark], side: int) -> tuple[int, int, int, int] | None:
    """The left, top, right and bottom of a box that is about half as wide again as it is high."""
    for mark in marks:
        if not 0.25 * side < mark.ink.shape[1] < 0.85 * side:
            continue
        # A size mark or wheels may touch the frame, so its lines are looked for, and not the mark's own edges.
        lengths = mark.ink.sum(axis=1)
        rows = np.flatnonzero(lengths > 0.8 * lengths.max())
        columns = np.flatnonzero(mark.ink[rows[0] : rows[-1] + 1].mean(axis=0) > 0.85)
        if len(columns) and rows[-1] - rows[0] > 0.14 * side:
            wide, high = columns[-1] - columns[0], rows[-1] - rows[0]
            if 1.05 < wide / high < 2.3 and lengths.max() > 0.9 * wide:
                left, top = mark.left + int(columns[0]), mark.top + int(rows[0])
                return left, top, left + int(wide) + 1, top + int(high) + 1
    return None


def pattern_of(frame: Image.Image) -> Ink:
    """What is inside a frame, in a form whose product with another says how alike they are, up to 1."""
    wide, high = frame.size
    inside = frame.convert("L").resize(
        _SIZE, Image.Resampling.BOX, (0.11 * wide, 0.15 * high, 0.89 * wide, 0.85 * high)
    )
    pixels = np.asarray(inside.filter(ImageFilter.GaussianBlur(0.8)), np.float32).ravel()
    pixels = pixels - pixels.mean()
    pattern: Ink = pixels / max(float(np.linalg.norm(pixels)), 100)
    return pattern


def type_of(pattern: Ink) -> str:
    """Empty if it is none of the usual symbols. Light ink on a dark ground is as good as dark on light."""
    likeness = np.abs(_patterns() @ pattern)
    type = _DRAWINGS[int(likeness.argmax())][0]
    # Any blot in the middle of a frame is somewhat like a dot.
    least = 0.85 if type == "artillery" else _LIKE_ENOUGH
    return type if likeness.max() > least else ""


@cache
def _patterns() -> Ink:
    patterns = []
    for _, strokes in _DRAWINGS:
        image = Image.new("L", (90, 60))
        pen = ImageDraw.Draw(image)
        for stroke in strokes:
            points = [part for part in stroke if isinstance(part, int)]
            if stroke[0] == "track":
                pen.rounded_rectangle(points, (points[3] - points[1]) // 2, outline=255, width=5)
            elif stroke[0] in ("dot", "oval"):
                pen.ellipse(points, 255 if stroke[0] == "dot" else None, 255, 5)
            elif stroke[0] == "peak":
                pen.polygon([points[0], points[3], 45, points[1], points[2], points[3]], 255)
            else:
                pen.line(points, 255, 5)
        patterns.append(pattern_of(image))
    return np.array(patterns)
