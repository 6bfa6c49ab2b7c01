"""All that play draws on the canvas besides the position: lights, the path, the fan and what is being dragged."""

from msgspec.structs import replace
from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QVariantAnimation
from PySide6.QtGui import QPainter

from efsdesk.board import HEX_SIZE, Board, Space
from efsdesk.engine.display import Counter, Line
from efsdesk.engine.overrides import Anywhere
from efsdesk.engine.prompts import Target, Targets
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.inks import ACCENT, DARK, TONES
from efsdesk.gui.play.board.aim import Aim
from efsdesk.gui.play.board.counter_marks import paint_offered, paint_selected, paint_share, paint_waiting
from efsdesk.gui.play.board.hand import Hand
from efsdesk.gui.play.board.lights import MOVE_INK, ORDINARY, Lights, look_of, paint_border, ring
from efsdesk.paint.counters.arrows import fitted, paint_arrow
from efsdesk.paint.counters.faces import COUNTER_SIZE
from efsdesk.paint.counters.overlays import draw_line, paint_line
from efsdesk.paint.counters.position import arrow_of, paint_counter, stack_reach
from efsdesk.paint.lettering.fonts import draw_text
from efsdesk.paint.pens import bearing, between, draw_box, draw_cased, grown, pen, polyline, square
from efsdesk.paint.styles import LineStyle

_SNAP_BACK = 180
_MOST_CARRIED = 3
# When few units can act, in number or among the stacks on the map, they are hard to find and so are marked.
_FEW, _FEW_OF_MANY, _STACKS_TO_EACH = 6, 30, 6


class Drawing:
    def __init__(self, canvas: Canvas, hand: Hand, aim: Aim) -> None:
        self._canvas, self._hand, self._aim = canvas, hand, aim
        self._lights: Lights | None = None
        self._foreseen: tuple[Targets, Space, Lights] | None = None
        self._carried: list[Counter] = []
        self._afloat = self._path_shown = QRectF()
        self._last_few: tuple[str, ...] = ()
        self._return = QVariantAnimation(canvas)
        self._return.setDuration(_SNAP_BACK)
        self._return.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._return.valueChanged.connect(canvas.refresh)
        self._return.finished.connect(canvas.refresh)
        hand.changed.connect(self._relight)
        canvas.was_turned.connect(self._forget_lights)
        aim.slid.connect(self._follow_pointer)
        aim.moved.connect(self._follow_path)
        self._relight()

    @property
    def _board(self) -> Board:
        return self._canvas.board

    def _forget_lights(self) -> None:
        self._foreseen = None
        self._relight()

    def foresee(self, targets: Targets, home: Space) -> None:
        """Make the lights for what is likely to be picked up next."""
        canvas, lights = self._canvas, Lights(self._board, targets.lit, True, home)
        lights.prepare(canvas.visible())
        lights.place_labels(canvas.transform().m11(), canvas.devicePixelRatioF(), self._hand.session.picture.stacks)
        self._foreseen = targets, home, lights
        for counter in self._hand.session.stack_at(home)[:_MOST_CARRIED]:
            canvas.pixmaps.get(counter, self._carried_side, canvas.devicePixelRatioF())

    @property
    def _carried_side(self) -> float:
        return max(40.0, COUNTER_SIZE * self._canvas.transform().m11())

    def snap_back(self) -> None:
        if self._hand.space is not None and self._hand.held:
            self._return.setStartValue(self._aim.pixel)
            self._return.setEndValue(self._canvas.pixel_of(self._hand.space))
            self._return.start()

    def under(self, painter: QPainter, visible: QRectF) -> None:
        hand, space = self._hand, self._aim.space
        self._path_shown = self._path_box()
        if self._lights:
            self._lights.paint(painter, visible)
        if hand.space is not None and not hand.pieces:
            painter.strokePath(ring(self._board, hand.space, 0.95), pen(ACCENT, 4))
        if space is not None and not hand.facing and not self._aim.in_fan:
            if (target := hand.target_at(space)) and target.border:
                paint_border(painter, self._board, target.border, 16)
            elif target:
                ink = MOVE_INK if target.style in ORDINARY else look_of(target.style).ink
                painter.strokePath(ring(self._board, space, 0.94), pen(ink, 5))
                if not hand.session.tokens:
                    self._paint_path(painter, target)
            elif self._aim.dragging and hand.held and space != hand.space:
                painter.strokePath(ring(self._board, space, 0.94), pen(TONES["bad"], 4, (8, 7)))
        if space is not None and self._aim.by_keyboard:
            draw_cased(painter, ring(self._board, space, 1), pen(DARK, 5), 10)

    def over(self, painter: QPainter, visible: QRectF) -> None:
        hand, session = self._hand, self._hand.session
        self._aim.keep_clear = []
        if self._canvas.counters_shown:
            marked = {session.seen.pieces[id].space for id in (*hand.pieces, *session.piece_offers, *self._last_few)}
            for space in marked:
                if space is not None and grown(visible, stack_reach(self._board)).contains(
                    *self._board.geometry.centre(space)
                ):
                    self._mark_stack(painter, space)
        # Tokens fill their areas, and would hide a path that ran beneath them.
        if session.tokens and (target := hand.target_at(self._aim.space)):
            self._paint_path(painter, target)
        if self._lights:
            self._lights.paint_labels(painter, visible, session.picture.stacks)
        for number, space in enumerate(hand.waypoints, 1):
            x, y = self._board.geometry.centre(space)
            draw_box(painter, square((x, y), 28), 14, MOVE_INK, "#ffffff", 2.5)
            draw_text(painter, str(number), x, y, 19, "#ffffff", bold=True)
        if hand.facing:
            self._paint_facings(painter)

    def screen(self, painter: QPainter) -> bool:
        """False if there is nothing to draw."""
        aim, canvas = self._aim, self._canvas
        if aim.fan:
            aim.fan.paint_ground(painter)
            for number, (counter, rect) in enumerate(aim.fan.cells, 1):
                arrow = arrow_of(self._board, counter)
                body = fitted(counter.face, rect, arrow)
                canvas.pixmaps.draw(painter, counter, body, arrow)
                self._mark_one(painter, counter, body)
                if aim.by_keyboard:
                    draw_box(painter, square((rect.center().x(), rect.bottom() + 4), 16), 4, DARK)
                    draw_text(painter, str(number), rect.center().x(), rect.bottom() + 4, 13, "#ffffff", bold=True)
        if (at := self._carried_at()) is not None:
            self._paint_carried(painter, at, self._carried_side)
        if aim.callout and not (box := self._callout_box()).isNull():
            aim.callout.paint(painter, box)
        self._afloat = self._floating()
        return bool(aim.fan or aim.callout or at is not None)

    def _paint_path(self, painter: QPainter, target: Target) -> None:
        hand, path = self._hand, target.path
        if path and hand.space is not None and hand.held and path[0] != hand.space:
            path = (hand.space, *path)
        paint_line(painter, self._board, Line(path, "path"), self._canvas.theme)

    def _carried_at(self) -> QPointF | None:
        if self._hand.facing:
            return self._canvas.pixel_of(self._hand.facing[0])
        if self._aim.dragging and self._hand.held:
            return self._aim.pixel
        returning: QPointF = self._return.currentValue()
        return returning if self._return.state() == QVariantAnimation.State.Running else None

    def _callout_box(self) -> QRectF:
        aim, canvas, side = self._aim, self._canvas, self._carried_side
        if aim.callout is None or self._hand.session.question:
            return QRectF()
        at, gap = aim.pixel, side * 0.5 + 14
        if self._hand.facing:
            at, gap = canvas.pixel_of(self._hand.facing[0]), side * 1.4
        elif aim.fan:
            at = QPointF(at.x(), max(at.y(), aim.fan.box.bottom()))
        # Cards and the minimap lie over the note, which is several times worse than what it may hide itself.
        keep_clear = [*aim.keep_clear, *canvas.covered() * 4]
        return aim.callout.box(at, gap, grown(QRectF(canvas.viewport().rect()), -4), keep_clear)

    def _floating(self) -> QRectF:
        """The pixels of all that follows the pointer. Tokens are carried in a row to its left."""
        at, side = self._aim.pixel, self._carried_side
        carried = square((at.x(), at.y()), 2 * side).adjusted(-side * (_MOST_CARRIED - 1), 0, 0, 0)
        return self._callout_box() | (carried if self._aim.dragging else QRectF())

    def _follow_pointer(self) -> None:
        """Most moves stay within one space, and a whole frame for each is too slow on a dense screen."""
        if not (changed := self._afloat | self._floating()).isNull():
            self._canvas.viewport().update(grown(changed, 2).toAlignedRect())

    def _path_box(self) -> QRectF:
        """Round the space that a drag is over and the way to it, in map units."""
        hand, box = self._hand, QRectF()
        if self._aim.dragging:
            target = hand.target_at(self._aim.space)
            way = (hand.space, *target.path) if target else ()
            for space in (*way, self._aim.space):
                if space is not None:
                    box |= square(self._board.geometry.centre(space), 1.4 * HEX_SIZE)
        return box

    def _follow_path(self) -> None:
        if not (changed := self._path_shown | self._path_box()).isNull():
            self._canvas.refresh_part(changed)

    def _relight(self) -> None:
        hand = self._hand
        self._return.stop()
        self._carried = [
            replace(token, face=replace(token.face, count=hand.taken_of(token)))
            for token in hand.session.tokens_for(hand.pieces)[:_MOST_CARRIED]
        ]
        waiting = hand.session.prompt.waiting
        few = max(_FEW, min(_FEW_OF_MANY, len(hand.session.picture.stacks) // _STACKS_TO_EACH))
        self._last_few = waiting if len(waiting) <= few and not hand.held else ()
        self._lights, foreseen, self._foreseen = None, self._foreseen, None
        if hand.facing:
            self._lights = Lights(self._board, {}, True, hand.facing[0])
        elif foreseen and foreseen[0] is hand.held and foreseen[1] == hand.space:
            self._lights = foreseen[2]
        elif isinstance(hand.held, Anywhere):
            if legal := hand.held.legal:
                self._lights = Lights(self._board, legal.lit, True, hand.space)
        elif hand.targets:
            self._lights = Lights(self._board, hand.targets.lit, bool(hand.held), hand.space if hand.held else None)
        self._canvas.refresh()

    def _mark_stack(self, painter: QPainter, space: Space) -> None:
        """A pile is marked once, round the whole of it. A counter with an arrow is marked by itself."""
        pile, ids, pointing = QRectF(), [], []
        for counter, rect in self._canvas.stacks.placed(space):
            if counter.members:
                self._mark(painter, rect, list(counter.ids))
                framed = counter.id in self._hand.pieces or counter.id in self._hand.session.piece_offers
                if framed and counter.id not in self._canvas.lifted:
                    # Again, over its frame, which would hide its count.
                    paint_counter(painter, counter, rect, self._canvas.theme)
                if 0 < (taken := self._hand.taken_of(counter)) < len(counter.ids):
                    paint_share(painter, rect.center(), taken, len(counter.ids), 22)
            elif counter.facing is None:
                pile |= rect
                ids.append(counter.id)
            else:
                pointing.append((counter, rect))
        # The frame of a pile that has been lifted would only cross the arrow that it uncovers.
        if not (pointing and set(ids) <= set(self._canvas.lifted)):
            self._mark(painter, pile, ids)
        for counter, rect in reversed(pointing):
            if not ids:
                self._mark_one(painter, counter, rect)
            elif self._comes_to_the_top(counter, ids):
                paint_counter(painter, counter, rect, self._canvas.theme, arrow_of(self._board, counter))
                self._mark_one(painter, counter, rect)
            elif counter.id in self._last_few and not set(ids) & {*self._last_few, *self._hand.pieces}:
                paint_waiting(painter, pile)
        chosen = sum(id in self._hand.pieces for id in ids)
        if 0 < chosen < len(ids):
            paint_share(painter, QPointF(pile.center().x(), pile.top() - 12), chosen, len(ids), 17)

    def _comes_to_the_top(self, counter: Counter, pile: list[str]) -> bool:
        """From under a pile: if it is asked about, or is selected without the pile and is not being dragged."""
        hand = self._hand
        alone = counter.id in hand.pieces and set(pile).isdisjoint(hand.pieces)
        return (alone and counter.id not in self._canvas.lifted) or counter.id in hand.session.piece_offers

    def _mark_one(self, painter: QPainter, counter: Counter, rect: QRectF) -> None:
        """Its arrow lies over the mark."""
        self._mark(painter, rect, [counter.id])
        if (arrow := arrow_of(self._board, counter)) is not None and counter.id not in self._canvas.lifted:
            paint_arrow(painter, counter.face, rect, arrow)

    def _mark(self, painter: QPainter, rect: QRectF, ids: list[str]) -> None:
        if any(id in self._hand.pieces for id in ids):
            paint_selected(painter, rect)
        elif offers := [offer for id in ids for offer in self._hand.session.piece_offers.get(id, ())]:
            paint_offered(painter, rect, offers)
        elif any(id in self._last_few for id in ids):
            paint_waiting(painter, rect)

    def _paint_facings(self, painter: QPainter) -> None:
        assert self._hand.facing
        (space, target), shape = self._hand.facing, self._board.geometry
        self._aim.keep_in_sight(target.facings)
        for across in target.facings:
            aimed, edge = across == self._aim.across, polyline(shape.edge(space, across))
            draw_cased(painter, edge, pen(MOVE_INK, 12 if aimed else 7), 17 if aimed else 12)
            ends = [between(shape.centre(space), shape.centre(across), share) for share in (0.28, 1.25)]
            draw_line(painter, ends, LineStyle(ink=MOVE_INK, width=9 if aimed else 5, head="arrow"))

    def _paint_carried(self, painter: QPainter, at: QPointF, side: float) -> None:
        hand, shape, across = self._hand, self._board.geometry, self._aim.across
        arrow = None
        if hand.facing and across is not None:
            arrow = bearing(shape.centre(hand.facing[0]), shape.centre(across))
        painter.setOpacity(0.85 if arrow is None else 1)
        for depth, counter in reversed(list(enumerate(self._carried))):
            left = -side * depth if counter.members else 3 * depth
            self._canvas.pixmaps.draw(painter, counter, square((at.x() + left, at.y() + 3 * depth), side), arrow)
        painter.setOpacity(1)
