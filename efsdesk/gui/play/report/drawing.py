"""A turn's report on the map: its hexes under the counters, and its arrows and letters over them."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from efsdesk.board import HEX_SIZE, Space
from efsdesk.engine.wording import letter
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.inks import TONES
from efsdesk.gui.play.board.annotations import paint_plate
from efsdesk.gui.play.report.items import Item, Thrust
from efsdesk.paint.counters.overlays import outline_path
from efsdesk.paint.map_notes import INKS
from efsdesk.paint.pens import colour, pen, scale_of, square
from efsdesk.paint.staff_arrow import paint_staff_arrow

_MOST_AT_ONCE = 10
_WIDTH = 0.56 * HEX_SIZE
_WIDEST_IN_PIXELS = 32
# Of a long march only the end is drawn, which is what the reader has to face.
_LAST_SPACES = 7


def places_of(item: Item) -> list[Space]:
    """Where to look for it, the chief place first."""
    return list(dict.fromkeys([*item.spaces, *(space for way in item.thrusts for space in reversed(way.spaces))]))


def paint_ground(painter: QPainter, canvas: Canvas, items: Sequence[Item]) -> None:
    scale = scale_of(painter)
    for item in reversed(items):
        if item.spaces:
            outline, ink = outline_path(canvas.board, item.spaces), TONES[item.tone]
            painter.fillPath(outline, colour(f"{ink}22"))
            painter.strokePath(outline, pen(ink, 2 / scale, (7 / scale, 4 / scale)))


def paint_arrows(painter: QPainter, canvas: Canvas, items: Sequence[Item], reading: str) -> None:
    """As on a staff map, the reader's are blue and the enemy's red. An arrow stops at the edge of a counter."""
    thrusts = [Thrust(side, spaces[-_LAST_SPACES:]) for item in items for side, spaces in item.thrusts]
    # Close in, a broader arrow would only hide more of the counters.
    width = min(_WIDTH, _WIDEST_IN_PIXELS / scale_of(painter))
    for side, spaces in reversed(_thinned(thrusts)):
        # Every other hex, which takes the zigzag of the grid out of the line.
        points = [canvas.shape.centre(space) for space in (spaces[0], *spaces[2:-2:2], spaces[-1])]
        short_by = 0.25 * HEX_SIZE if spaces[-1] in canvas.picture.stacks else 0
        paint_staff_arrow(painter, points, INKS["blue" if side == reading else "red"], width, short_by)


def paint_letters(painter: QPainter, canvas: Canvas, items: dict[int, Item]) -> None:
    """At one size whatever the zoom. Those of one place stand in a row."""
    world, taken = painter.worldTransform(), list[QRectF]()
    painter.resetTransform()
    for index, item in items.items():
        for space in places_of(item)[:1]:
            corner = world.map(QPointF(*canvas.shape.centre(space)) - QPointF(0.4, 0.4) * HEX_SIZE)
            disc = square((corner.x(), corner.y()), 21)
            while any(map(disc.intersects, taken)):
                disc.translate(22, 0)
            taken.append(disc)
            paint_plate(painter, letter(index), (disc.center().x(), disc.center().y()), 14, TONES[item.tone])
    painter.setWorldTransform(world)


def _thinned(thrusts: Sequence[Thrust]) -> list[Thrust]:
    """Without those that run along an earlier one, or end where it does."""
    kept: list[Thrust] = []
    for thrust in thrusts:
        clear = all(len({*thrust.spaces} & {*way}) < 2 and thrust.spaces[-1] != way[-1] for _, way in kept)
        if clear and len(kept) < _MOST_AT_ONCE:
            kept.append(thrust)
    return kept
