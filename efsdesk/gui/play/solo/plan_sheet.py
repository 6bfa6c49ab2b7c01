"""A suggested plan: a box to tick for each formation, and its arrows on the map."""

from collections.abc import Iterable
from functools import partial
from itertools import product
from math import dist
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QCheckBox, QWidget

from efsdesk.board import HEX_SIZE, Space
from efsdesk.engine.actions import Action
from efsdesk.engine.wording import letter
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.inks import CARD, TONES
from efsdesk.gui.play.board.annotations import PLATE_HEIGHT, paint_plate
from efsdesk.gui.play.board.lights import ring
from efsdesk.gui.widgets import column, frame, grow, label, row
from efsdesk.paint.pens import pen, saved, scale_of
from efsdesk.paint.staff_arrow import USUAL_WIDTH, paint_staff_arrow

if TYPE_CHECKING:
    from efsdesk.opponent.suggestion import Part, Suggestion

# The colour of the card, and of neither side.
_INK = "#b07400"
_FAINT = 0.22
# Moves that begin and end this near to one another share an arrow.
_ALIKE = 2.1 * HEX_SIZE


class PlanSheet(QObject):
    """While the pointer or the keyboard is on a line, the other parts fade."""

    def __init__(self, canvas: Canvas, suggestion: "Suggestion") -> None:
        super().__init__()
        self._canvas, self.suggestion = canvas, suggestion
        self.taken = set(range(len(suggestion.parts)))
        self.arrows = [self._bundled(part.ways) for part in suggestion.parts]
        mains = (
            max(arrows, key=arrows.__getitem__, default=part.ways[0])
            for arrows, part in zip(self.arrows, suggestion.parts, strict=True)
        )
        self._lettered = [way[len(way) // 2] for way in mains]
        self._lines: list[QWidget] = []
        self._boxes: list[QCheckBox] = []
        self._singled_out: int | None = None

    @property
    def actions(self) -> list[Action]:
        return [action for number, action in self.suggestion.moves if number in self.taken]

    @property
    def spaces(self) -> list[Space]:
        return [way[-1] for part in self.suggestion.parts for way in part.ways]

    def widget(self) -> QWidget:
        self._boxes, self._lines = [], []
        for number, part in enumerate(self.suggestion.parts):
            box = QCheckBox(letter(number))
            box.setAccessibleName(part.formation)
            box.setFixedWidth(44)
            box.setChecked(number in self.taken)
            box.setStyleSheet("font-weight: bold")
            box.toggled.connect(partial(self._tick, number))
            words = column(label(part.formation, "heading"), label(part.reason), spacing=0)
            self._boxes.append(box)
            self._lines.append(frame(row(column(box, None), grow(words), spacing=0)))
        for watched in (*self._boxes, *self._lines):
            watched.installEventFilter(self)
        return frame(column(*self._lines))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Enter and watched in self._lines:
            self._single_out(self._lines.index(watched))
        elif event.type() == QEvent.Type.FocusIn and watched in self._boxes:
            self._single_out(self._boxes.index(watched))
        elif event.type() == QEvent.Type.FocusOut or (event.type() == QEvent.Type.Leave and watched in self._lines):
            self._single_out(None)
        return False

    def paint(self, painter: QPainter) -> None:
        for paint, number in product((self._paint_arrows, self._paint_letter), sorted(self.taken)):
            with saved(painter):
                painter.setOpacity(1 if self._singled_out in (None, number) else _FAINT)
                paint(painter, number, self.suggestion.parts[number])

    def _paint_arrows(self, painter: QPainter, number: int, part: "Part") -> None:
        board, centre = self._canvas.board, self._canvas.shape.centre
        for end in {way[-1] for way in part.ways}:
            painter.strokePath(ring(board, end, 0.9), pen(_INK, 4))
        for way, units in self.arrows[number].items():
            paint_staff_arrow(painter, [*map(centre, way)], _INK, USUAL_WIDTH * min(1.5, 0.55 + 0.15 * units))
        for post, target in part.attacks:
            paint_staff_arrow(painter, [centre(post), centre(target)], TONES["bad"], short_by=0.2 * HEX_SIZE)

    def _paint_letter(self, painter: QPainter, number: int, part: "Part") -> None:
        space, side = self._lettered[number], 22 / scale_of(painter)
        x, y = self._canvas.shape.centre(space)
        x += side * self._lettered[:number].count(space)
        paint_plate(painter, letter(number), (x, y), side / PLATE_HEIGHT, CARD, _INK)

    def _bundled(self, ways: Iterable[tuple[Space, ...]]) -> dict[tuple[Space, ...], int]:
        """The way of each arrow, and how many moves it stands for."""
        centre, arrows = self._canvas.shape.centre, dict[tuple[Space, ...], int]()

        def alike(one: tuple[Space, ...], other: tuple[Space, ...]) -> bool:
            return all(dist(centre(one[end]), centre(other[end])) <= _ALIKE for end in (0, -1))

        for way in sorted((way for way in ways if len(way) > 1), key=len, reverse=True):
            shared = next((arrow for arrow in arrows if alike(arrow, way)), way)
            arrows[shared] = arrows.get(shared, 0) + 1
        return arrows

    def _tick(self, number: int, ticked: bool) -> None:
        self.taken = self.taken | {number} if ticked else self.taken - {number}
        self._canvas.refresh()

    def _single_out(self, number: int | None) -> None:
        self._singled_out = number if number in self.taken else None
        self._canvas.refresh()
