"""What the mouse does on a map of areas in the editor."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter

from efsdesk.board import AreaMap, Border, Point, Space, link
from efsdesk.board.geometry import distance_to
from efsdesk.editing import areas
from efsdesk.editing.design import Design
from efsdesk.gui.canvas import Canvas, Pointer
from efsdesk.gui.edit.session import Session
from efsdesk.gui.edit.tools.base import EditTool, point_of
from efsdesk.gui.inks import ACCENT, TONES
from efsdesk.gui.presses import ENTER_KEYS
from efsdesk.paint.map.area_layout import area_path, label_box
from efsdesk.paint.map.area_routes import link_course
from efsdesk.paint.pens import colour, draw_box, pen, polyline, square

_GRIP = 8


class Workspace(QObject):
    """What the tools and panels share. `area` is the selected one, and `proposed` the borders awaiting a yes."""

    chosen = Signal()

    def __init__(self, canvas: Canvas, session: Session) -> None:
        super().__init__(session)
        self.canvas, self.session = canvas, session
        self.area: Space | None = None
        self.proposed: list[Border] = []

    @property
    def shape(self) -> AreaMap:
        return areas.shape_of(self.session.settled)

    @property
    def pixel(self) -> float:
        return 1 / self.canvas.transform().m11()

    def choose(self, area: Space | None) -> None:
        self.area = area
        self.chosen.emit()
        self.canvas.refresh()

    def corner_near(self, point: Point, space: Space | None = None, but: Point | None = None) -> Point | None:
        """Of one area, or of any."""
        reach, (x, y) = _GRIP * self.pixel, point
        near = self.shape.spaces_in(x - reach, y - reach, x + reach, y + reach) if space is None else [space]
        rings = [ring for each in near for ring in self.shape.areas[each].rings]
        corners = (corner for ring in rings for corner in ring if corner != but)
        nearest = min(corners, key=lambda corner: math.dist(corner, point), default=None)
        return nearest if nearest and math.dist(nearest, point) <= reach else None

    def snapped(self, pointer: Pointer, but: Point | None = None) -> Point:
        """A corner that is there already, or else a whole-numbered point on the map."""
        (x, y), (width, height) = point_of(pointer), self.shape.size
        return self.corner_near((x, y), but=but) or (round(min(max(x, 0), width)), round(min(max(y, 0), height)))


class AreaTool(EditTool):
    def __init__(self, work: Workspace) -> None:
        super().__init__(work.canvas, work.session)
        self.work = work

    def outline(self, painter: QPainter, space: Space | None, width: float = 3) -> None:
        if space is not None and space < self.work.shape.count:
            painter.strokePath(area_path(self.work.shape, space), pen(ACCENT, width * self.work.pixel))


class Shaper(AreaTool):
    hint = "Click an area, then drag its corners or its name. Drag a side to add a corner; right-click one to remove it"

    def __init__(self, work: Workspace) -> None:
        super().__init__(work)
        self._edit: Callable[[Design, Point], Design] | None = None
        self._held: Point | None = None
        self._anchors: list[Point] = []
        self._to: Point | None = None

    def press(self, pointer: Pointer) -> bool:
        work, point, space = self.work, point_of(pointer), self.work.area
        if space is None:
            return False
        sides = [
            side for ring in work.shape.areas[space].rings for side in zip(ring, (*ring[1:], ring[0]), strict=True)
        ]
        self._held, self._to = work.corner_near(point, space), None
        side = min(sides, key=lambda each: distance_to(each, point))
        if corner := self._held:
            self._anchors = [end for each in sides if corner in each for end in each if end != corner]
            self._edit = lambda design, to: areas.move_corner(design, corner, to)
        elif distance_to(side, point) <= _GRIP * work.pixel:
            self._anchors, self._edit = list(side), lambda design, to: areas.split_side(design, side, to)
        elif label_box(work.shape, space).contains(pointer.point):
            self._anchors, self._edit = [work.shape.centre(space)], lambda d, to: areas.change(d, space, centre=to)
        else:
            return False
        return True

    def drag(self, pointer: Pointer) -> None:
        self._to = self.work.snapped(pointer, self._held)
        self.work.canvas.refresh()

    def release(self, pointer: Pointer) -> None:
        edit, to, self._edit, self._to = self._edit, self._to, None, None
        if edit and to:
            self.session.attempt("Reshape an area", lambda design: edit(design, to))

    def click(self, pointer: Pointer) -> None:
        self.work.choose(pointer.space)

    def menu(self, pointer: Pointer) -> None:
        if self.work.area is not None and (corner := self.work.corner_near(point_of(pointer), self.work.area)):
            self.session.attempt("Remove a corner", lambda design: areas.move_corner(design, corner, None))

    def paint_over(self, painter: QPainter, visible: QRectF) -> None:
        work, pixel = self.work, self.work.pixel
        if work.area is None:
            return
        for ring in work.shape.areas[work.area].rings:
            painter.strokePath(polyline(ring, closed=True), pen(ACCENT, 2 * pixel))
            for corner in ring:
                if visible.contains(*corner):
                    draw_box(painter, square(corner, 6 * pixel), 0, "#ffffff", ACCENT, pixel)
        if self._to:
            for anchor in self._anchors:
                painter.strokePath(polyline([anchor, self._to]), pen(TONES["bad"], 2 * pixel))


class Outliner(AreaTool):
    """`kind` is land, sea, or island for one more outline of the selected area."""

    hint = "Click each corner, then the first again or Enter. Backspace takes one back. Land may be drawn over sea"

    def __init__(self, work: Workspace, kind: str) -> None:
        super().__init__(work)
        self._kind = kind
        self._corners: list[Point] = []

    def click(self, pointer: Pointer) -> None:
        if len(self._corners) > 2 and math.dist(self._corners[0], point_of(pointer)) <= _GRIP * self.work.pixel:
            self._finish()
        else:
            self._corners.append(self.work.snapped(pointer))
        self.work.canvas.refresh()

    def key(self, event: QKeyEvent) -> bool:
        if not self._corners:
            return False
        if event.key() in ENTER_KEYS:
            self._finish()
        elif event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Escape):
            self._corners = self._corners[:-1] if event.key() == Qt.Key.Key_Backspace else []
        else:
            return False
        self.work.canvas.refresh()
        return True

    def paint_over(self, painter: QPainter, visible: QRectF) -> None:
        pixel = self.work.pixel
        self.outline(painter, self.work.area, 2)
        points = list(self._corners)
        if self.pointer:
            points.append(self.work.snapped(self.pointer))
        painter.fillPath(polyline(points), colour(f"{ACCENT}30"))
        painter.strokePath(polyline(points), pen(ACCENT, 2 * pixel))
        for point in points:
            draw_box(painter, square(point, 7 * pixel), 0, "#ffffff", ACCENT, pixel)

    def _finish(self) -> None:
        work, corners = self.work, self._corners
        if self._kind != "island":
            if self.session.attempt("Draw an area", partial(areas.add, ring=corners, sea=self._kind == "sea")):
                self._corners = []
                work.choose(work.shape.count - 1)
        elif work.area is None:
            self.session.said.emit("Select the area that the island belongs to, then draw it")
        elif self.session.attempt("Add an island", partial(areas.add_island, space=work.area, ring=corners)):
            self._corners = []


class Linker(AreaTool):
    hint = "Click an area, then Shift+click each other area to make or break their border. Dashed lines are proposals"

    def click(self, pointer: Pointer) -> None:
        work, other = self.work, pointer.space
        if not pointer.shift or work.area is None or other is None or other == work.area:
            work.choose(other)
        else:
            border = link(work.area, other)
            on = border not in work.shape.links
            self.session.apply("Change a border", areas.set_borders(self.session.settled, [border], on))

    def paint_over(self, painter: QPainter, visible: QRectF) -> None:
        work, pixel = self.work, self.work.pixel
        self.outline(painter, work.area)
        for borders, ink, dash in (
            (work.shape.links, ACCENT, ()),
            (work.proposed, TONES["bad"], (7 * pixel, 5 * pixel)),
        ):
            for border in borders:
                line = pen(ink, (4 if work.area in border else 1.5) * pixel, dash)
                for points in link_course(work.shape, *border):
                    painter.strokePath(polyline(points), line)


class Stamp(AreaTool):
    """A click does something to an area or, with `on_border`, to the nearest of its borders. Right-click undoes it."""

    def __init__(
        self, work: Workspace, hint: str, apply: Callable[[Space, Space | None, bool], None], on_border: bool = False
    ) -> None:
        super().__init__(work)
        self.hint, self._apply, self._on_border = hint, apply, on_border

    def click(self, pointer: Pointer) -> None:
        self._stamp(pointer, not pointer.shift)

    def menu(self, pointer: Pointer) -> None:
        self._stamp(pointer, False)

    def paint_over(self, painter: QPainter, visible: QRectF) -> None:
        space, across = self._aimed(self.pointer) if self.pointer else (None, None)
        if space is not None and across is not None:
            painter.strokePath(polyline(self.work.shape.edge(space, across)), pen(ACCENT, 7 * self.work.pixel))
        else:
            self.outline(painter, space)

    def _stamp(self, pointer: Pointer, on: bool) -> None:
        space, across = self._aimed(pointer)
        if space is not None and self._on_border and across is None:
            self.session.said.emit("This area has no borders yet. Confirm them on the Map tab")
        elif space is not None:
            self._apply(space, across, on)

    def _aimed(self, pointer: Pointer) -> tuple[Space | None, Space | None]:
        shape, point = self.work.shape, point_of(pointer)
        space = shape.space_at(*point)
        if space is None or not self._on_border:
            token = self.work.canvas.stacks.counter_at(pointer.point)
            return token.space if token else space, None
        across = min(shape.neighbours(space), key=lambda n: distance_to(shape.edge(space, n), point), default=None)
        # A click just off the coast means the coast.
        return (across, space) if shape.areas[space].sea and across is not None else (space, across)
