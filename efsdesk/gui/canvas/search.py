"""One box that finds a hex, a place or a unit."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from PySide6.QtCore import QModelIndex, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit

from efsdesk.board import AreaMap, Space
from efsdesk.gui.canvas.view import Canvas

_MOST_HITS = 12
_NO_HIT = "Nothing on the map has that name"


@dataclass(frozen=True)
class Hit:
    text: str
    space: Space
    piece: str = ""


class SearchBox(QLineEdit):
    """It knows only what the canvas shows. `found` carries the `Hit`, after the canvas has pointed it out."""

    found = Signal(object)

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas = canvas
        self.hits: list[Hit] = []
        self._model = QStringListModel(self)
        self._list = QCompleter(self._model, self)
        self._list.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._list.setWidget(self)
        self._list.activated[QModelIndex].connect(lambda index: self._go(index.row()))  # type: ignore[index]
        self.setPlaceholderText(f"Find {'an area' if isinstance(canvas.shape, AreaMap) else 'a hex, town'} or unit")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.textEdited.connect(self._suggest)

    def begin(self) -> None:
        self.setFocus()
        self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            popup = self._list.popup()
            self._go(max(0, popup.currentIndex().row()) if popup else 0)
        elif event.key() == Qt.Key.Key_Escape:
            self._finish()
        else:
            super().keyPressEvent(event)

    def _suggest(self, text: str) -> None:
        wanted = _folded(text.strip())
        hits = list(islice(self._matches(text, wanted.split()), 300)) if wanted else []
        self.hits = sorted(hits, key=lambda hit: not _folded(hit.text).startswith(wanted))[:_MOST_HITS]
        self._model.setStringList([hit.text for hit in self.hits] or [_NO_HIT] * bool(wanted))
        self._list.complete()

    def _matches(self, text: str, words: list[str]) -> Iterator[Hit]:
        board = self._canvas.board
        if isinstance(board.geometry, AreaMap):
            for n, area in enumerate(board.geometry.areas):
                if all(word in _folded(area.name) for word in words):
                    yield Hit(area.name, n)
        elif (space := board.geometry.find(text)) is not None:
            yield Hit(f"{board.label(space)}  {board.place_name(space) or ''}".strip(), space)
        for name in board.names:
            if all(word in _folded(name.text) for word in words):
                yield Hit(f"{name.text}  ·  {board.label(name.space)}", name.space)
        for space, stack in self._canvas.picture.stacks.items():
            for counter in stack:
                if all(word in _folded(f"{counter.name} {counter.face.designation}") for word in words):
                    yield Hit(f"{counter.name}  ·  {board.label(space)}", space, counter.id)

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


def _folded(text: str) -> str:
    """Without case or accents, so that "lodz" finds "Lódz"."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
