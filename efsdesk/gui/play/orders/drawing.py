"""Orders on the map: a tag on each stack that has one, routes with turn marks, and the ghosts of a plan."""

from collections.abc import Iterable, Mapping

from PySide6.QtGui import QPainter

from efsdesk.board import HEX_SIZE, Point, Space
from efsdesk.engine.planning.orders import Order, Plan, Staff
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.inks import CARD, TONES
from efsdesk.gui.play.board.annotations import paint_plate, paint_ring
from efsdesk.gui.play.board.ghosts import ghost_cells, paint_ghost, paint_way
from efsdesk.gui.play.board.lights import MOVE_INK
from efsdesk.gui.play.orders.words import first_turn
from efsdesk.gui.play.session import Session
from efsdesk.paint.pens import draw_box, grown, pen, polyline, scale_of, square

DEPUTY_INK = "#6a3d9a"
_TAG_OFFSET = (-34, 33)
# Each is drawn as strokes in a square from -1 to 1.
_SIGNS: Mapping[str, tuple[tuple[Point, ...], ...]] = {
    "hold": (((-0.4, -0.7), (-0.4, 0.7)), ((0.4, -0.7), (0.4, 0.7))),
    "march": (((-0.8, 0), (0.8, 0)), ((0.1, -0.7), (0.8, 0), (0.1, 0.7))),
    "follow": (((-0.7, -0.7), (-0.1, 0), (-0.7, 0.7)), ((0.2, -0.7), (0.8, 0), (0.2, 0.7))),
    "stopped": (((0, -0.8), (0, 0.15)), ((0, 0.78), (0, 0.8))),
}
_MISSION_SIGNS: Mapping[str, tuple[tuple[Point, ...], ...]] = {
    "take": (((0, 0.8), (0, -0.8)), ((-0.7, -0.1), (0, -0.8), (0.7, -0.1))),
    "defend": (((-0.9, 0.4), (-0.35, 0.4), (-0.35, -0.4), (0.35, -0.4), (0.35, 0.4), (0.9, 0.4)),),
    "screen": (((-0.9, 0.3), (-0.45, -0.3), (0, 0.3), (0.45, -0.3), (0.9, 0.3)),),
    "withdraw": (((0, -0.8), (0, 0.8)), ((-0.7, 0.1), (0, 0.8), (0.7, 0.1))),
    "free": (((0, -0.8), (0.8, 0), (0, 0.8), (-0.8, 0), (0, -0.8)),),
}


def paint_tags(painter: QPainter, canvas: Canvas, session: Session, orders: Mapping[str, Order]) -> None:
    """One to a stack. An order that has stopped comes before the others."""
    visible, signs = grown(canvas.visible(), HEX_SIZE), dict[Space, str]()
    for id, order in orders.items():
        space = session.seen.pieces[id].space
        if space is not None and signs.get(space) != "stopped" and order.taken_over != session.seen.state.turn:
            signs[space] = "stopped" if order.stopped else order.kind
    for space, sign in signs.items():
        if visible.contains(*canvas.shape.centre(space)):
            _paint_tag(painter, canvas.shape.centre(space), sign)


def paint_routes(painter: QPainter, canvas: Canvas, session: Session, orders: Iterable[Order]) -> None:
    """Each halt bears the turn in which it is reached. Of a formation's routes only the longest is marked so."""
    marches = [order for order in orders if order.to is not None and not order.stopped]
    for path in dict.fromkeys(order.route.path for order in marches):
        paint_way(painter, canvas, path, dashed=True)
    for goal in dict.fromkeys(order.to for order in marches if order.to is not None):
        paint_ring(painter, canvas.board, goal, MOVE_INK, 7)
        last = max((order for order in marches if order.to == goal), key=lambda order: len(order.route.halts))
        size = max(25, 14 / scale_of(painter))
        for turn, space in enumerate(last.route.halts, first_turn(session, last)):
            paint_plate(painter, f"T{turn}", canvas.shape.centre(space), size, MOVE_INK)


def paint_plan(painter: QPainter, canvas: Canvas, session: Session, staff: Staff, goal: Space, plan: Plan) -> None:
    """The strongest ghost of a hex comes first."""
    orders = [order for order in plan.orders.values() if order]
    moves = sorted(plan.moves, key=lambda move: staff.strength(move.piece), reverse=True)
    for path in {(move.path[0], move.to): move.path for move in plan.moves}.values():
        paint_way(painter, canvas, path)
    paint_ring(painter, canvas.board, goal, MOVE_INK, 7)
    paint_routes(painter, canvas, session, orders)
    for id, cell in ghost_cells(canvas, {move.piece: move.to for move in moves}).items():
        paint_ghost(painter, canvas, session.counter(id), cell)
    for space in stops_of(plan):
        _paint_tag(painter, canvas.shape.centre(space), "stopped")


def stops_of(plan: Plan) -> set[Space]:
    """Where its marches would stop short."""
    return {order.at for order in plan.orders.values() if order and order.stopped and order.at is not None}


def _paint_tag(painter: QPainter, centre: Point, sign: str) -> None:
    x, y = centre[0] + _TAG_OFFSET[0], centre[1] + _TAG_OFFSET[1]
    side = min(44, max(24, 15 / scale_of(painter)))
    if sign in _MISSION_SIGNS:
        draw_box(painter, square((x, y), side), side / 6, DEPUTY_INK, CARD, 2)
    else:
        draw_box(painter, square((x, y), side), side / 2, TONES["bad"] if sign == "stopped" else MOVE_INK, CARD, 2)
    for stroke in _SIGNS.get(sign) or _MISSION_SIGNS[sign]:
        points = [(x + dx * side * 0.3, y + dy * side * 0.3) for dx, dy in stroke]
        painter.strokePath(polyline(points), pen(CARD, side * 0.13))
