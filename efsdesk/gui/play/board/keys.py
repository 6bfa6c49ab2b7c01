"""Playing on the map by keyboard: a cursor stands in for the mouse."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from efsdesk.board import HexGrid, Space
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.canvas.navigator import ARROWS
from efsdesk.gui.play.board.aim import Aim
from efsdesk.gui.play.board.hand import Hand
from efsdesk.gui.presses import ENTER_KEYS
from efsdesk.paint.pens import heading

GESTURES = [
    ("Arrow keys", "Pan, or move the cursor while it shows. Shift and an arrow brings the cursor out"),
    ("Enter", "Click at the cursor, or accept a warning"),
    ("1 to 9", "Click that counter of the stack at the cursor"),
    ("Esc", "Put down what is selected, or decline a warning"),
    ("Tab", "Go through the buttons of the cards, the panel and the bar; Space presses one"),
]
_T = TypeVar("_T")


class Keys:
    def __init__(self, canvas: Canvas, hand: Hand, aim: Aim, choose: Callable[[], None]) -> None:
        self._canvas, self._hand, self._aim, self._choose = canvas, hand, aim, choose
        self._session = hand.session
        self.holds: Callable[[str], bool] = lambda piece: False
        self._last_unit: str | None = None

    def press(self, event: QKeyEvent) -> bool:
        key, aim = event.key(), self._aim
        if key in ARROWS and (aim.by_keyboard or event.modifiers() & Qt.KeyboardModifier.ShiftModifier):
            self._step(*ARROWS[Qt.Key(key)])
        elif key in ENTER_KEYS and self._session.question:
            self._session.answer(True)
        elif key in ENTER_KEYS and aim.by_keyboard:
            self._choose()
        elif key == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._hand.add_waypoint(aim.space)
        elif key == Qt.Key.Key_Backspace:
            self._hand.back()
        else:
            return False
        return True

    def next_unit(self, way: int = 1) -> None:
        """Pick up the next unit that can still act, those that have not moved first. One that `holds` is skipped."""
        session = self._session
        waiting = [
            piece for piece in session.prompt.waiting if not session.tokens or session.token_of(piece).id == piece
        ]
        waiting = [piece for piece in waiting if not self.holds(piece)]
        unmoved = [piece for piece in waiting if not session.counter(piece).moved]
        if not waiting:
            session.said.emit("No unit is waiting")
            return
        self._last_unit = _following(unmoved or waiting, self._last_unit, way)
        self._hand.select(session.token_of(self._last_unit).ids)
        if self._hand.space is None:
            self.next_target()
        else:
            self._aim.step_to(self._hand.space)

    def next_target(self, way: int = 1) -> None:
        """Put the cursor on the next thing that can be clicked."""
        hand = self._hand
        if hand.facing:
            spaces = sorted(hand.facing[1].facings)
        else:
            spaces = sorted(hand.targets.lit) if hand.targets and not hand.anywhere else []
            if not hand.held:
                spaces += sorted({*self._session.spaces_of(self._session.piece_offers)} - {*spaces})
        if spaces:
            self._aim.step_to(_following(spaces, self._aim.space if self._aim.by_keyboard else None, way))
        else:
            self._session.said.emit("Nothing is lit")

    def _step(self, dx: int, dy: int) -> None:
        shape, space = self._canvas.shape, self._aim.space
        if not self._aim.by_keyboard or space is None:
            middle = self._canvas.visible().center()
            starts = (self._hand.space, space, shape.space_at(middle.x(), middle.y()), 0)
            self._aim.step_to(next(start for start in starts if start is not None))
            return

        def merit(near: Space) -> tuple[float, int]:
            x, y = heading(shape.centre(space), shape.centre(near))
            # Of two that lie equally well, the one that keeps the row or column, so that a step back returns.
            keeps = abs(near - space) == 1 if dx else isinstance(shape, HexGrid) and abs(near - space) == shape.columns
            return round(x * dx + y * dy, 3), keeps

        best = max(shape.neighbours(space), key=merit, default=None)
        if best is not None and merit(best)[0] > (0.6 if isinstance(shape, HexGrid) else 0.2):
            self._aim.step_to(best)


def _following(items: Sequence[_T], current: _T | None, way: int) -> _T:
    if current is None or current not in items:
        return items[0 if way > 0 else -1]
    return items[(items.index(current) + way) % len(items)]
