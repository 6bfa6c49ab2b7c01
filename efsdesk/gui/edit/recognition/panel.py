"""The least sure proposals, a sheet at a time: correct those that are wrong, accept the sheet, and it learns."""

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QHideEvent, QPainter, QShowEvent
from PySide6.QtWidgets import QMenu, QProgressBar, QWidget

from efsdesk.board import Board
from efsdesk.editing.drawing import CLEAR
from efsdesk.editing.pictures import with_opacity
from efsdesk.editing.recognition import proposals
from efsdesk.editing.recognition.proposals import LAYERS, Guess, Layer, Spot
from efsdesk.engine.wording import counted
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.edit.palette import HEADINGS, Palette
from efsdesk.gui.edit.recognition.marks import Marks
from efsdesk.gui.edit.recognition.proposer import Proposer
from efsdesk.gui.edit.recognition.tile import Tile
from efsdesk.gui.edit.session import Session
from efsdesk.gui.widgets import (
    Switches,
    button,
    column,
    entry,
    frame,
    grid,
    grow,
    label,
    popup,
    row,
    scrolling,
    submenu,
)
from efsdesk.paint.map.scans import Scans

_ACROSS, _DOWN = 3, 3
_BEGIN: dict[Layer, str] = {
    "terrain": "Paint about ten hexes of each kind, Clear too, from different parts of the map. Give each hex all that "
    "it has.",
    "border": "Draw about ten hexsides of each kind, some in the open and some in woods.",
    "route": "Draw about ten steps of each kind, best where it runs alone.",
}


class RecognitionPanel(QWidget):
    """It learns and proposes only while it is shown."""

    dismissed = Signal()

    def __init__(self, canvas: Canvas, session: Session, palette: Palette) -> None:
        super().__init__()
        self._canvas, self._session, self._palette = canvas, session, palette
        self.proposer, self._marks = Proposer(session, self), self._new_marks()
        self.layer: Layer = palette.ink.group
        self.tiles: list[Tile] = []
        self._ink_group, self._corrected = palette.ink.group, set[Spot]()
        self.tabs = Switches(HEADINGS, self.show_layer, "tab")
        self.examples, self.advice = label("", "muted"), label()
        self.progress = QProgressBar(minimum=0, maximum=0, textVisible=False)
        self.progress.setFixedHeight(4)
        policy = self.progress.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.progress.setSizePolicy(policy)
        self._grid = grid([], _ACROSS, 4)
        tip = "They become examples, and the next least sure are shown. Key: Ctrl+Enter"
        self.accept_button = button("", self.accept_sheet, "main", tip=tip)
        tip = f"Those of which it is at least {proposals.SURE:.0%} sure"
        self.sure_button = button("", lambda: self._accept(self._sure()), tip=tip)
        self.all_button = button("", lambda: self._accept(self._waiting()))
        tip = "Close, and erase every proposal that was not accepted"
        self.discard_button = button("Discard", self.discard, "quiet", tip=tip)
        title, close = label("From the picture", "title", wrap=False), button("Close", self.dismissed.emit, "quiet")
        heading = row(title, None, self.discard_button, close)
        sheet = column(self.examples, self.advice, grow(self._grid, 100), None, spacing=4)
        bulk = row(self.sure_button, self.all_button, spacing=4)
        parts = row(*self.tabs.values(), None, spacing=0), self.progress, scrolling(frame(sheet)), self.accept_button
        self.setLayout(column(heading, *parts, bulk, spacing=4, margin=8))
        self.proposer.changed.connect(self._show)
        palette.chosen.connect(self._follow_ink)
        canvas.mark_painters.append(self._paint_marks)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.proposer.start()
            self._canvas.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.proposer.stop()
            self._canvas.refresh()

    def show_layer(self, layer: Layer) -> None:
        self.layer, self.proposer.spared = layer, {}
        self._lay_out([])
        self._show()

    def accept_sheet(self) -> None:
        if self.tiles and self.accept_button.isEnabled():
            self._accept([tile.spot for tile in self.tiles], self._taught())

    def discard(self) -> None:
        """Take back all that is only proposed. The panel closes first, or it would propose it again."""
        board, words = self._board, self._session.words
        for layer, guesses in self.proposer.guesses.items():
            board = proposals.proposed(board, words, layer, dict.fromkeys(guesses, Guess(frozenset(), 0)))
        self.dismissed.emit()
        self._session.apply_board("Discard the proposals", board)

    def correct(self, spot: Spot, kind: str | None, alone: bool = True) -> None:
        """The sheet stays as it is until it is accepted, though the rest of the map follows at once."""
        layer = self.layer
        board = proposals.corrected(self._board, self._session.words, layer, spot, kind, alone)
        self._corrected.add(spot)
        self._session.apply_board(
            f"Correct a {LAYERS[layer]}", proposals.accepted(board, layer, [spot], self._taught())
        )
        self.proposer.spared = {layer: {tile.spot for tile in self.tiles}}
        self._show()

    @property
    def _board(self) -> Board:
        return self._session.settled.board

    def _taught(self) -> list[str]:
        present = proposals.examples_of(self._board, self.layer).present
        return [kind for kind in proposals.titles(self._session.words, self.layer) if kind in present and kind != CLEAR]

    def _waiting(self) -> set[Spot]:
        """A hex that is not reviewed may be off the picture, and have no proposal."""
        spots = proposals.unreviewed(self._board, self.layer)
        return spots & self.proposer.guesses[self.layer].keys() if self.layer == "terrain" else spots

    def _sure(self) -> set[Spot]:
        return proposals.sure_ones(self._board, self.layer, self.proposer.guesses[self.layer])

    def _accept(self, spots: Collection[Spot], lacking: Collection[str] = ()) -> None:
        self.proposer.spared = {}
        what = counted(len(spots), LAYERS[self.layer])
        self._session.apply_board(f"Accept {what}", proposals.accepted(self._board, self.layer, spots, lacking))
        self._session.said.emit(f"Accepted {what}")
        self._show()

    def _follow_ink(self) -> None:
        if self._ink_group != self._palette.ink.group:
            self._ink_group = self._palette.ink.group
            self.show_layer(self._ink_group)

    def _show(self) -> None:
        proposer, board, layer = self.proposer, self._board, self.layer
        if self._marks.words is not self._session.words:
            self._marks = self._new_marks()
        guesses, held = proposer.guesses[layer], bool(proposer.spared)
        if not held and not proposer.doing:
            self._lay_out(proposals.least_sure_first(guesses)[: _ACROSS * _DOWN])
        elif any(not board.holds(space) for tile in self.tiles for space in tile.spot):
            self._lay_out([])
        titles, ready = proposals.titles(self._session.words, layer), held or not proposer.doing
        for tile in self.tiles:
            kinds = proposals.kinds_at(board, layer, tile.spot)
            text = ", ".join(title for kind, title in titles.items() if kind in kinds)
            tile.show_kinds(text or titles.get(CLEAR, "Nothing"), tile.spot in self._corrected)
            tile.setEnabled(ready)
        self.tabs.choose(layer)
        present, left = proposals.examples_of(board, layer).present, len(proposals.unreviewed(board, layer))
        counts = ", ".join(f"{title} {len(present[kind]):,}" for kind, title in titles.items() if kind in present)
        self.examples.setText(f"Examples: {counts or 'none yet'}")
        self.advice.setText(self._advice(present, left))
        self.progress.setVisible(bool(proposer.doing))
        # Accepting a line changes its mark, and nothing that the canvas watches.
        self._canvas.refresh()
        self.discard_button.setEnabled(not proposer.doing)
        sure, waiting = len(self._sure()), len(self._waiting())
        for made, text, count in (
            (self.accept_button, f"Accept these {len(self.tiles)}" if len(self.tiles) > 1 else "Accept it", self.tiles),
            (self.sure_button, f"Accept {sure:,} sure", sure),
            (self.all_button, f"Accept all {waiting:,}", waiting),
        ):
            made.setText(text)
            made.setVisible(bool(self.tiles or count))
            made.setEnabled(bool(count) and (ready if made is self.accept_button else not proposer.doing))

    def _advice(self, present: Collection[str], left: int) -> str:
        if self.proposer.error and not self.proposer.doing:
            return self.proposer.error
        if self.tiles and self.layer == "terrain" and CLEAR not in present:
            return "Paint some hexes with Clear too, if the map has any."
        if self.tiles:
            return "The least sure. Click any that is wrong."
        if self.layer == "terrain" and not left:
            return "Every hex is reviewed. To have some proposed again, select them and mark them as not reviewed."
        taught = proposals.examples_of(self._board, self.layer).present.values()
        if self.layer != "terrain" and sum(map(len, taught)) >= proposals.FEWEST_LINES and not self.proposer.doing:
            return "Nothing is left to review. Draw any that were missed, and it looks for more like them."
        return "\n\n".join(
            filter(None, (f"{_BEGIN[self.layer]} The rest are proposed as you go.", self.proposer.doing))
        )

    def _lay_out(self, spots: list[Spot]) -> None:
        for tile in self.tiles:
            tile.hide()
            tile.deleteLater()
        board, guesses, self.tiles = self._board, self.proposer.guesses[self.layer], []
        self._corrected.clear()
        scans = Scans(with_opacity(board, 100))
        for place, spot in enumerate(spots):
            tile = Tile(scans, board.grid, self.layer, spot, guesses[spot].sureness)
            tile.setMaximumHeight(9 * self.fontMetrics().height())
            tile.clicked.connect(partial(self._offer, tile))
            self.tiles.append(tile)
            self._grid.addWidget(tile, *divmod(place, _ACROSS))

    def _offer(self, tile: Tile) -> None:
        layer, spot, taught = self.layer, tile.spot, self._taught()
        titles, there = proposals.titles(self._session.words, layer), proposals.kinds_at(self._board, layer, spot)
        self._canvas.point_out(spot[0])

        def list_kinds(menu: QMenu, kinds: Collection[str], alone: bool) -> None:
            menu.setEnabled(bool(kinds))
            for kind in kinds:
                action = entry(menu, titles[kind], partial(self.correct, spot, kind, alone))
                action.setIcon(self._marks.icon(layer, kind))

        menu = popup(self)
        bare = entry(menu, titles.get(CLEAR, "Nothing"), partial(self.correct, spot, None))
        if layer == "terrain":
            bare.setIcon(self._marks.icon(layer, CLEAR))
        list_kinds(menu, taught, True)
        menu.addSeparator()
        list_kinds(submenu(menu, "Another kind"), [kind for kind in titles if kind not in (CLEAR, *taught)], True)
        list_kinds(submenu(menu, "Also has"), [kind for kind in titles if there and kind not in (CLEAR, *there)], False)
        menu.popup(tile.mapToGlobal(tile.caption.geometry().topLeft()))

    def _new_marks(self) -> Marks:
        return Marks(self._canvas.theme.with_kinds(self._board.kinds), self._session.words)

    def _paint_marks(self, painter: QPainter, visible: QRectF) -> None:
        if self.isVisible():
            self._marks.paint(painter, self._canvas.board, self.layer, visible, self._canvas.zoom)
