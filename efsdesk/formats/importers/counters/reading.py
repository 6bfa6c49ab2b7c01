"""Reading a counter's picture, and telling sides apart by the colours that were read."""

import io
import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from efsdesk.formats.importers.counters import symbols
from efsdesk.formats.importers.counters.digits import Ink
from efsdesk.formats.importers.counters.figures import Mark, values_among

Colour = tuple[int, int, int]
SAME_COLOUR = 36
_SIDE, _LEAST_CONTRAST, _SAME_SYMBOL = 112, 55, 0.88


class Reading(NamedTuple):
    """`colour` is its ground. `symbol` is the pattern of its framed symbol, or else of its middle."""

    colour: Colour
    values: str
    type: str
    symbol: Ink

    def likeness(self, other: "Reading") -> float:
        return abs(float(self.symbol @ other.symbol))

    def has_symbol_of(self, other: "Reading") -> bool:
        return self.likeness(other) > _SAME_SYMBOL


def read_counter(picture: bytes) -> Reading | None:
    """None if it cannot be decoded, or shows nothing. The picture is within the limits for a counter."""
    try:
        whole = Image.open(io.BytesIO(picture)).convert("RGBA")
    except (OSError, ValueError, SyntaxError):
        return None
    if (box := whole.getchannel("A").point(lambda alpha: 255 if alpha > 200 else 0).getbbox()) is None:
        return None
    wide = max(8, min(round(_SIDE * (box[2] - box[0]) / (box[3] - box[1])), 3 * _SIDE))
    image = whole.convert("RGB").resize((wide, _SIDE), Image.Resampling.BICUBIC, box)
    pixels = np.asarray(image, np.int16)
    colour = _ground(pixels[10:-10:2, wide // 10 : -wide // 10 : 2])
    marks = _marks(pixels, colour)
    values = values_among(marks, _SIDE)
    if not values and math.dist(foot := _ground(pixels[-40:-6:2, ::2]), colour) > SAME_COLOUR:
        # The values may be on a band of another colour.
        values = values_among(_marks(pixels, foot), _SIDE)
    frame = symbols.frame_among(marks, _SIDE)
    pattern = symbols.pattern_of(image.crop(frame or (wide // 8, _SIDE // 6, wide - wide // 8, 3 * _SIDE // 4)))
    return Reading(colour, values, symbols.type_of(pattern) if frame else "", pattern)


def sides_by_colour(colours: Sequence[Colour | None], told: Sequence[str], sides: Sequence[str] = ()) -> list[str]:
    """For each counter, the commonest side among those of about its colour that are `told` one, or else empty.

    Any of `sides` that no counter is told takes the commonest colour that is left.
    """
    known: dict[Colour, Counter[str]] = {}
    for colour, side in zip(colours, told, strict=True):
        if colour and side:
            known.setdefault(colour, Counter())[side] += 1
    counts = Counter(filter(None, colours))
    for side in sides:
        left = (colour for colour, _ in counts.most_common() if not _side(colour, known))
        if side not in told and (free := next(left, None)):
            known[free] = Counter([side])
    found = {colour: _side(colour, known) for colour in counts}
    return [found[colour] if colour else "" for colour in colours]


def _side(colour: Colour, known: dict[Colour, Counter[str]]) -> str:
    votes = Counter[str]()
    for other, sides in known.items():
        if math.dist(colour, other) < SAME_COLOUR:
            votes.update(sides)
    return votes.most_common(1)[0][0] if votes else ""


def _ground(pixels: NDArray[np.int16]) -> Colour:
    """The mean of the commonest shade, rounded so that the counters of one sheet share it."""
    flat = pixels.reshape(-1, 3)
    shades = (flat >> 5) @ np.array([64, 8, 1])
    red, green, blue = (4 * round(part / 4) for part in flat[shades == np.bincount(shades).argmax()].mean(axis=0))
    return red, green, blue


def _marks(pixels: NDArray[np.int16], ground: Colour) -> list[Mark]:
    """Ink is what lies more than half way from the ground to the strongest colour near it, so any colour will do."""
    from scipy import ndimage

    red, green, blue = (np.abs(pixels[..., n] - ground[n]) for n in range(3))
    contrast = np.maximum(np.maximum(red, green), blue)
    strongest = ndimage.maximum_filter(contrast, 7)
    labels, _ = ndimage.label((2 * contrast > strongest) & (strongest > _LEAST_CONTRAST), np.ones((3, 3)))
    found = enumerate(ndimage.find_objects(labels), 1)
    return [
        Mark(columns.start, rows.start, (labels[rows, columns] == n).astype(np.float32))
        for n, (rows, columns) in found
        if rows.stop - rows.start + columns.stop - columns.start > 4
    ]
