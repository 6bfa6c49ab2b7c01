"""What the mouse and the keys do on the map while the player draws notes."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QKeyEvent, QPainter

from efsdesk.board.drawings import MOST_DRAWINGS, MOST_POINTS, Ink
from efsdesk.board.turning import turned_drawing
from efsdesk.engine.journal import MapNote
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.canvas.navigator import ARROWS
from efsdesk.gui.canvas.pencil import BasicPencil
from efsdesk.gui.play.board.tool import PlayTool
from efsdesk.gui.play.session import Session
from efsdesk.gui.presses import ENTER_KEYS


class Pencil(BasicPencil[MapNote]):
    """It calls `changed` when its choices change, and `ask_words` to have a note's text typed."""

    def __init__(
        self,
        canvas: Canvas,
        session: Session,
        play: PlayTool,
        changed: Callable[[], None],
        ask_words: Callable[[MapNote], None],
    ) -> None:
        super().__init__(canvas)
        self._session, self._play = session, play
        self._changed, self._ask = changed, ask_words
        self.private = False

    @property
    def notes(self) -> Sequence[MapNote]:
        return list(map(self._across, self._session.map_notes))

    def _across(self, note: MapNote) -> MapNote:
        """From the game's map units to the canvas's, or back."""
        return turned_drawing(note, self._canvas.shape.size) if self._canvas.is_turned else note

    def select(self, note: MapNote | None) -> None:
        super().select(note)
        if note:
            self.private = bool(note.side)
        self._changed()

    def restyle(self, ink: Ink, private: bool) -> None:
        self.ink, self.private = ink, private
        if self.chosen:
            self.keep(replace(self.chosen, ink=ink, side=self._side))
        self._changed()

    def key(self, event: QKeyEvent) -> bool:
        if event.key() in ARROWS and not self.chosen:
            return self._play.keys.press(event)
        if event.key() in ENTER_KEYS and not self.chosen:
            self._enter()
            return True
        return super().key(event)

    def paint_under(self, painter: QPainter, visible: QRectF) -> None:
        self._play.paint_under(painter, visible)

    def paint_over(self, painter: QPainter, visible: QRectF) -> None:
        self._play.paint_over(painter, visible)
        super().paint_over(painter, visible)

    def _enter(self) -> None:
        """At the keyboard's cursor: a label, or one more point. A second Enter on that point ends the stroke."""
        aim = self._play.aim
        if aim.space is None or not aim.by_keyboard:
            middle = self._canvas.visible().center()
            space = self._canvas.shape.space_at(middle.x(), middle.y())
            aim.step_to(self._canvas.board.spaces[0] if space is None else space)
        elif self.kind == "label":
            self._ask_words(self._new([self._canvas.shape.centre(aim.space)]))
        else:
            points = self.draft.points if self.draft else ()
            longer = self._new([*points, self._canvas.shape.centre(aim.space)])
            if self.draft and (longer.points[-1] == points[-1] or len(points) == MOST_POINTS):
                self._finish(self.draft)
            else:
                self.draft = longer
                self._changed()

    @property
    def _side(self) -> str:
        return (self._session.viewer or "") if self.private else ""

    def _store(self, note: MapNote | None) -> None:
        notes = list(self._session.game.journal.map_notes)
        at = next((index for index, each in enumerate(notes) if self._across(each) == self.chosen), len(notes))
        if at == len(notes) >= MOST_DRAWINGS:
            self._session.said.emit(f"A game holds at most {MOST_DRAWINGS:,} notes. Delete some first")
            return
        notes[at : at + 1] = [self._across(note)] if note else []
        self._session.draw(tuple(notes))

    def _styled(self, points: tuple[tuple[int, int], ...]) -> MapNote:
        return MapNote(self.kind, points, ink=self.ink, turn=self._session.shown.state.turn, side=self._side)

    def _ask_words(self, note: MapNote) -> None:
        self._ask(note)
