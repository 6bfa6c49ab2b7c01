"""What differs with what is painted on: a raster, a file that can share drawings, or paper with a least text size."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtGui import QPaintEngine, QPainter

from efsdesk.board import Point
from efsdesk.paint.pens import scale_of

_LEAST_LETTERING: dict[QPainter, float] = {}


class SharingEngine(QPaintEngine):
    """A paint engine for a format that can define a drawing once and refer to it."""

    def share(self, key: Hashable, draw: Callable[[], None], places: Sequence[Point]) -> None:
        raise NotImplementedError


def draw_shared(
    painter: QPainter, key: Hashable, draw: Callable[[], None], places: Sequence[Point] = ((0, 0),)
) -> None:
    """Call `draw` with the origin at each place. Equal keys promise equal drawings, which SVG stores once."""
    engine = painter.paintEngine()
    if isinstance(engine, SharingEngine) and not least_lettering(painter):
        engine.share(key, draw, places)
        return
    world = painter.worldTransform()
    for place in places:
        painter.translate(*place)
        draw()
        painter.setWorldTransform(world)


@contextmanager
def no_lettering_under(painter: QPainter, size: float) -> Iterator[None]:
    """Leave out text smaller than this, in the painter's present units. Shared drawings are then drawn afresh."""
    _LEAST_LETTERING[painter] = size * scale_of(painter) * 0.999
    try:
        yield
    finally:
        del _LEAST_LETTERING[painter]


def least_lettering(painter: QPainter) -> float:
    """In the painter's present units, or 0 if any size will do."""
    return _LEAST_LETTERING[painter] / scale_of(painter) if painter in _LEAST_LETTERING else 0


def is_raster(painter: QPainter) -> bool:
    return painter.paintEngine().type() == QPaintEngine.Type.Raster
