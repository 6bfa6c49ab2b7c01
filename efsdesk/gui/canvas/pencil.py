"""Drawing, selecting and moving arrows, lines and labels: a player's notes, or the drawings of a map."""

import math
from collections.abc import Sequence
from typing import Generic, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QApplication

from efsdesk.board import HEX_SIZE, Point
from efsdesk.board.drawings import MOST_POINTS, Drawing, Ink, Kind
from efsdesk.gui.canvas.navigator import ARROWS
from efsdesk.gui.canvas.tool import Pointer, Tool
from efsdesk.gui.canvas.view import Canvas
from efsdesk.gui.inks import ACCENT, CARD
from efsdesk.gui.presses import ENTER_KEYS
from efsdesk.paint.map_notes import paint_strokes, paint_words, touches, words_box
from efsdesk.paint.pens import draw_box, grown, square

_GRIP, _WOBBLE, _SHORTEST = 9, 9, 16  # pixels
_NUDGE = HEX_SIZE / 4
_D = TypeVar("_D", bound=Drawing)


def simplified(points: Sequence[Point], tolerance: float) -> list[Point]:
    """The few points that keep a stroke's shape and lose the hand's wobble."""
    import shapely

    return [(x, y) for x, y in shapely.LineString(points).simplify(tolerance, preserve_topology=False).coords]


class BasicPencil(Tool, Generic[_D]):
    """`chosen` is the note that is selected, and `draft` one that is being drawn, or `chosen` as it is being moved."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self.kind: Kind = "arrow"
        self.ink: Ink = "blue"
        self.chosen: _D | None = None
        self.draft: _D | None = None
        self._handle: int | None = None
        self._pressed: Pointer | None = None
        self._stroke: list[Point] = []
        self._dragged = False

    @property
    def notes(self) -> Sequence[_D]:
        raise NotImplementedError

    def _store(self, note: _D | None) -> None:
        """Put a note in the place of the chosen one, or add it. None deletes the chosen one."""
        raise NotImplementedError

    def _styled(self, points: tuple[tuple[int, int], ...]) -> _D:
        """A new note, as the pencil is set."""
        raise NotImplementedError

    def _ask_words(self, note: _D) -> None:
        raise NotImplementedError

    def select(self, note: _D | None) -> None:
        self.chosen, self.draft, self._handle, self._pressed = note, None, None, None
        if note:
            self.ink = note.ink

    def select_next(self, way: int) -> None:
        if notes := self.notes:
            at = notes.index(self.chosen) + way if self.chosen in notes else min(way, 0)
            self.select(note := notes[at % len(notes)])
            if not self._canvas.visible().contains(*note.points[0]):
                self._canvas.centerOn(*note.points[0])

    def keep(self, note: _D | None) -> None:
        """Store a note, which is then the chosen one."""
        handle = self._handle
        self._store(note)
        self.select(next((each for each in self.notes if each == note), None))
        self._handle = handle if self.chosen else None

    def press(self, pointer: Pointer) -> bool:
        if self.draft:
            return False
        handle = self._handle_at(pointer.point)
        self.select(self._note_at(pointer.point) if handle is None else self.chosen)
        self._handle, self._pressed, self._dragged = handle, pointer, False
        self._stroke = [(pointer.point.x(), pointer.point.y())]
        return True

    def drag(self, pointer: Pointer) -> None:
        if self._pressed is None:
            return
        self._dragged |= (pointer.pixel - self._pressed.pixel).manhattanLength() >= QApplication.startDragDistance()
        if self._dragged and self.chosen:
            self.draft = self._moved(self.chosen, pointer.point - self._pressed.point)
        elif self._dragged and self.kind != "label":
            self._stroke.append((pointer.point.x(), pointer.point.y()))
            tolerance = self._units(_WOBBLE)
            while len(points := simplified(self._stroke, tolerance)) > MOST_POINTS:
                tolerance *= 2
            self.draft = self._new(points or self._stroke[:1])
        self._canvas.refresh()

    def release(self, pointer: Pointer) -> None:
        self.drag(pointer)
        pressed, self._pressed = self._pressed, None
        if self.draft:
            self._finish(self.draft)
            self._handle = None
        elif pressed and not self.chosen and self.kind == "label":
            self._ask_words(self._new(self._stroke[:1]))

    def menu(self, pointer: Pointer) -> None:
        self.select(self._note_at(pointer.point))
        if self.chosen:
            self._ask_words(self.chosen)

    def key(self, event: QKeyEvent) -> bool:
        key, text, chosen = event.key(), event.text(), self.chosen
        if key in ARROWS and chosen:
            self.keep(self._moved(chosen, QPointF(*ARROWS[Qt.Key(key)]) * _NUDGE))
        elif key in ENTER_KEYS and chosen:
            self._ask_words(chosen)
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and chosen:
            self.keep(None)
        elif key in (Qt.Key.Key_BracketLeft, Qt.Key.Key_BracketRight):
            self.select_next(1 if key == Qt.Key.Key_BracketRight else -1)
        elif text.isdecimal() and chosen:
            self._handle = int(text) - 1 if 0 < int(text) <= len(chosen.points) else None
            self._canvas.refresh()
        elif key == Qt.Key.Key_Escape and (chosen or self.draft):
            self.select(None)
        else:
            return False
        return True

    def paint_over(self, painter: QPainter, visible: QRectF) -> None:
        note = self.draft or self.chosen
        if note is None:
            return
        # The note in hand comes out from under the counters.
        paint_strokes(painter, [note], visible)
        paint_words(painter, [note], visible)
        if note.kind == "label":
            draw_box(painter, grown(words_box(note), self._units(4)), 8, "", ACCENT, self._units(2.5))
        elif self.chosen or self._pressed is None:
            for index, point in enumerate(note.points):
                fill = ACCENT if index == self._handle else CARD
                draw_box(painter, square(point, self._units(11)), self._units(6), fill, ACCENT, self._units(2))

    def _finish(self, note: _D) -> None:
        """A stroke too short to be seen is a slip of the hand."""
        length = max(math.dist(note.points[0], point) for point in note.points)
        if note.kind == "label" or length >= self._units(_SHORTEST):
            self.keep(note)
        else:
            self.select(self.chosen)

    def _new(self, points: Sequence[Point]) -> _D:
        return self._styled(tuple((round(x), round(y)) for x, y in points))

    def _moved(self, note: _D, by: QPointF) -> _D:
        """The point that is held, or else all of it."""
        points = list(note.points)
        for index, (x, y) in enumerate(points):
            if self._handle in (None, index):
                points[index] = round(x + by.x()), round(y + by.y())
        return replace(note, points=tuple(points))

    def _note_at(self, point: QPointF) -> _D | None:
        return next((note for note in reversed(self.notes) if touches(note, point, self._units(4))), None)

    def _handle_at(self, point: QPointF) -> int | None:
        points = self.chosen.points if self.chosen else ()
        gaps = [math.dist(each, (point.x(), point.y())) for each in points]
        return gaps.index(min(gaps)) if gaps and min(gaps) <= self._units(_GRIP) else None

    def _units(self, pixels: float) -> float:
        return pixels / self._canvas.transform().m11()
