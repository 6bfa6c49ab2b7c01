"""What the player is pointing at, by mouse or by keyboard, and what there is to say about it."""

import math
from collections.abc import Iterable

from PySide6.QtCore import QObject, QPointF, QRectF, QTimer, Signal

from efsdesk.board import HEX_SIZE, Space
from efsdesk.board.geometry import distance_to
from efsdesk.engine.display import Counter, Details
from efsdesk.engine.prompts import Tip
from efsdesk.gui.canvas import Canvas, Pointer
from efsdesk.gui.play.board import hover_text
from efsdesk.gui.play.board.callout import Callout
from efsdesk.gui.play.board.fan import Fan
from efsdesk.gui.play.board.hand import Hand
from efsdesk.paint.counters.faces import COUNTER_SIZE
from efsdesk.paint.pens import between, grown, square

FAN_DELAY = 260
_STILL_MS = 60
# A lone counter is fanned out too when it is drawn smaller than this many pixels.
_READABLE = 38
_BORDER_REACH = 14


class Aim(QObject):
    """`across` is the border aimed at while one is asked for. The callout avoids the pixels in `keep_clear`.

    `moved` follows a change of space or counter, and `slid` any move of the pointer.
    """

    moved = Signal()
    slid = Signal()

    def __init__(self, canvas: Canvas, hand: Hand) -> None:
        super().__init__(canvas)
        self._canvas, self._hand = canvas, hand
        self.pixel = QPointF()
        self.space: Space | None = None
        self.counter: Counter | None = None
        self.across: Space | None = None
        self.by_keyboard = self.dragging = False
        self.fan: Fan | None = None
        self.callout: Callout | None = None
        self.keep_clear: list[QRectF] = []
        self._dropped_on: Space | None = None
        self._fan_timer = QTimer(self, singleShot=True, interval=FAN_DELAY)
        self._fan_timer.timeout.connect(self._open_fan)
        self._motion = QTimer(self, singleShot=True, interval=_STILL_MS)
        self._motion.timeout.connect(self._pointer_stopped)
        hand.changed.connect(self._hand_changed)
        hand.session.changed.connect(self._game_changed)
        canvas.view_changed.connect(self._view_changed)

    @property
    def in_fan(self) -> bool:
        return self.fan is not None and not self.by_keyboard and self.fan.box.contains(self.pixel)

    @property
    def rushing(self) -> bool:
        """Whether a dragged counter is in motion, so that slow work would make it stutter."""
        return self.dragging and self._motion.isActive()

    def point(self, pointer: Pointer) -> None:
        if self.dragging and pointer.pixel != self.pixel:
            self._motion.start()
        by_keyboard = self.by_keyboard
        self.pixel, self.by_keyboard = pointer.pixel, False
        if self.fan and not (self.fan.keeps(self.pixel) or pointer.space == self.fan.space):
            self.close_fan()
        if self.fan and self.fan.keeps(self.pixel):
            under = self._canvas.stacks.counter_at(pointer.point)
            self._set(self.fan.space, self.fan.counter_at(self.pixel) if self.in_fan else under)
        else:
            shown = self._canvas.counters_shown and not self.dragging
            under = self._canvas.stacks.counter_at(pointer.point) if shown else None
            self._set(self._space_meant(pointer, under), under)
        if self._hand.facing:
            self.across = self._border_near(pointer)
        if by_keyboard or self.fan or self._hand.facing:
            self._canvas.refresh()
        self.slid.emit()

    def step_to(self, space: Space) -> None:
        """Put the keyboard's cursor on a space."""
        self.by_keyboard = True
        self.close_fan()
        self._canvas.reveal(space)
        self.pixel = self._canvas.pixel_of(space)
        self._set(space, next(iter(self._hand.session.stack_at(space)), None))
        if self._hand.facing:
            self.across = space if space in self._hand.facing[1].facings else None
        self._open_fan()
        self._canvas.refresh()

    def hide_cursor(self) -> None:
        self.by_keyboard = False
        self.leave()
        self._canvas.refresh()

    def leave(self) -> None:
        if not self.by_keyboard:
            self.close_fan()
            self.across = None
            self._set(None, None)

    def close_fan(self) -> None:
        self._fan_timer.stop()
        if self.fan:
            self.fan = None
            self._canvas.refresh()

    def describe(self) -> None:
        before, self.callout = self.callout, self._callout()
        # Otherwise the map looks the same wherever the pointer is.
        if before or self.callout or self._hand.targets or self.dragging or self.by_keyboard:
            self._canvas.refresh()

    def tell(self, details: Details) -> None:
        """Say this beside the pointer, unless something else is said there, or the space is lit for a click."""
        if self.callout is None and not self._hand.target_at(self.space):
            self.callout = Callout.of_tip(Tip(details.title, tuple(filter(None, (details.subtitle, *details.lines)))))
            self._canvas.refresh()

    def keep_in_sight(self, spaces: Iterable[Space]) -> None:
        """Whoever paints on these spaces calls this in each frame."""
        side = HEX_SIZE * self._canvas.transform().m11()
        self.keep_clear += [square((at.x(), at.y()), side) for at in map(self._canvas.pixel_of, spaces)]

    def _space_meant(self, pointer: Pointer, under: Counter | None) -> Space | None:
        """A lit border stands for the space across it, and a token for its own area wherever it has spilled."""
        held, shape, point = self._hand.held, self._canvas.shape, (pointer.point.x(), pointer.point.y())
        lit = held.lit if held and self._hand.session.tokens and not self._hand.anywhere else {}
        borders = {space: target.border for space, target in lit.items() if target.border}
        gaps = [(distance_to(shape.edge(*border), point), space) for space, border in borders.items()]
        if gaps and min(gaps)[0] < _BORDER_REACH / self._canvas.zoom:
            return min(gaps)[1]
        return under.space if under and under.members else pointer.space

    def _set(self, space: Space | None, counter: Counter | None) -> None:
        if space != self.space:
            self._dropped_on = None
        if space != self.space and self.fan is None:
            self._fan_timer.start()
        if (space, counter) != (self.space, self.counter):
            self.space, self.counter = space, counter
            if self.dragging and not self._hand.session.tokens:
                # A whole frame is too slow on a dense map, so each who hears of the move repaints its own part.
                self.callout = self._callout()
            else:
                self.describe()
            self.moved.emit()

    def _open_fan(self) -> None:
        hand, canvas, space = self._hand, self._canvas, self.space
        # A fan must not stand in the way of a destination.
        busy = self.dragging or hand.facing or (hand.held and space != hand.space)
        if (
            space is None
            or busy
            or (space == self._dropped_on and not self.by_keyboard)
            or hand.session.tokens
            or not canvas.counters_shown
        ):
            return
        stack, side = hand.session.stack_at(space), COUNTER_SIZE * canvas.transform().m11()
        if len(stack) > 1 or (stack and side < _READABLE):
            at, room = canvas.pixel_of(space), grown(QRectF(canvas.viewport().rect()), -4)
            self.fan = Fan(space, stack, square((at.x(), at.y()), side * 1.15), room, canvas.covered())
            canvas.refresh()

    def _border_near(self, pointer: Pointer) -> Space | None:
        assert self._hand.facing
        (space, target), shape = self._hand.facing, self._canvas.shape
        if pointer.space in target.facings:
            return pointer.space
        if pointer.space != space and pointer.space not in shape.neighbours(space):
            return None
        here, point = shape.centre(space), (pointer.point.x(), pointer.point.y())
        return min(target.facings, key=lambda across: math.dist(between(here, shape.centre(across)), point))

    def _callout(self) -> Callout | None:
        hand, space = self._hand, self.space
        if hand.facing:
            return Callout.of_tip(Tip("Which hexside does it face?", ("Click one of the lit hexsides",)))
        if space is None:
            return None
        if self.dragging and hand.refusal:
            return Callout.of_refusal("It cannot move", hand.refusal)
        if callout := hover_text.on_counter(hand, self.counter):
            return callout
        if hand.targets is None or self.in_fan:
            return None
        if hand.target_at(space):
            return hover_text.on_lit_space(hand, space)
        # Finding the rule in the way can take several frames.
        return None if self.rushing else hover_text.on_unlit_space(hand, space, self.counter)

    def _pointer_stopped(self) -> None:
        if self.callout is None:
            self.describe()

    def _hand_changed(self) -> None:
        self.across = None
        self.describe()

    def _game_changed(self) -> None:
        """The fan stays open over a stack that is still there, so that several of its counters can be clicked."""
        stack = self._hand.session.stack_at(self.space)
        aimed = self.counter.id if self.counter else None
        self.counter = next((counter for counter in stack if counter.id == aimed), None)
        if self.fan:
            self.close_fan()
            self._open_fan()
        else:
            # A fan over a stack that was just put down would cover its neighbours.
            self._dropped_on = self.space
        self.describe()

    def _view_changed(self) -> None:
        self.close_fan()
        if self.by_keyboard and self.space is not None:
            self.pixel = self._canvas.pixel_of(self.space)
        elif self.space is not None:
            # The map has moved under a pointer that has not.
            self.point(self._canvas.pointer_at(self.pixel))
