"""One box that finds a hex, a place or a unit."""

from collections.abc import Callable, Iterator
from heapq import nsmallest

from msgspec import Struct
from PySide6.QtCore import QModelIndex, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit

from efsdesk.board import AreaMap, Space
from efsdesk.board.naming import likeness, words_of
from efsdesk.engine.scenario import Unit
from efsdesk.engine.unit_names import answers_to, phrases
from efsdesk.gui.canvas.view import Canvas
from efsdesk.gui.presses import ENTER_KEYS

_MOST_HITS = 40
_LIST_MARGIN = 24
_FAR = 10
_NO_HIT = "Nothing on the map has that name"


class Hit(Struct, frozen=True):
    text: str
    space: Space
    piece: str = ""


class SearchBox(QLineEdit):
    """It knows only what the canvas shows. `found` carries the `Hit`, after the canvas has pointed it out."""

    found = Signal(object)

    def __init__(self, canvas: Canvas, unit_of: Callable[[str], Unit | None] | None = None) -> None:
        super().__init__()
        self._canvas, self._unit_of = canvas, unit_of
        self.hits: list[Hit] = []
        self._model = QStringListModel(self)
        self._list = QCompleter(self._model, self)
        self._list.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._list.setMaxVisibleItems(12)
        self._list.setWidget(self)
        self._list.activated[QModelIndex].connect(lambda index: self._go(index.row()))  # type: ignore[index]
        self.setPlaceholderText(f"Find {'an area' if isinstance(canvas.shape, AreaMap) else 'a hex, town'} or unit")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.textEdited.connect(self._suggest)

    def begin(self) -> None:
        self.setFocus()
        self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            popup = self._list.popup()
            self._go(max(0, popup.currentIndex().row()) if popup else 0)
        elif event.key() == Qt.Key.Key_Escape:
            self._finish()
        else:
            super().keyPressEvent(event)

    def _suggest(self, text: str) -> None:
        matches = self._matches(text) if text.strip() else ()
        self.hits = [hit for _, hit in nsmallest(_MOST_HITS, matches, key=lambda match: match[0])]
        lines = [hit.text for hit in self.hits]
        self._model.setStringList([_NO_HIT] if text.strip() and not lines else lines)
        room = self.rect()
        if popup := self._list.popup():
            room.setWidth(max(room.width(), popup.sizeHintForColumn(0) + _LIST_MARGIN))
        self._list.complete(room)

    def _matches(self, text: str) -> Iterator[tuple[int, Hit]]:
        """Each with how far it is from what was typed."""
        board = self._canvas.board
        if isinstance(board.geometry, AreaMap):
            for n, area in enumerate(board.geometry.areas):
                if (far := likeness(text, area.name)) is not None:
                    yield far, Hit(area.name, n)
        elif (space := board.geometry.find(text)) is not None:
            yield 0, Hit(f"{board.label(space)}  {board.place_name(space) or ''}".strip(), space)
        for name in board.names:
            if (far := likeness(text, name.text)) is not None:
                yield far, Hit(f"{name.text}  ·  {board.label(name.space)}", name.space)
        for space, stack in self._canvas.picture.stacks.items():
            for counter in stack:
                unit = self._unit_of(counter.id) if self._unit_of else None
                formation = unit.formation if unit else ""
                described = phrases(unit) if unit else ()
                about = " ".join([counter.name, counter.face.designation, *described])
                if (far := _unit_likeness(text, counter.name, formation, about)) is not None:
                    line = "  ·  ".join(filter(None, [counter.name, formation, board.label(space)]))
                    yield far, Hit(line, space, counter.id)

    def _go(self, index: int) -> None:
        if index < len(self.hits):
            hit = self.hits[index]
            self._finish()
            self._canvas.point_out(hit.space)
            self.found.emit(hit)

    def _finish(self) -> None:
        self.hits = []
        self.clear()
        if popup := self._list.popup():
            popup.hide()
        self._canvas.setFocus()


def _unit_likeness(text: str, name: str, formation: str, about: str) -> int | None:
    """A unit of that name comes first, then those of that formation, then those that have the words scattered."""
    if (far := likeness(text, name)) is not None:
        return far
    if not (words_of(text) and answers_to(about, text)):
        return None
    return _FAR + [answers_to(name, text), answers_to(formation, text), True].index(True)
