"""Counters off the map. They are dragged onto it, or clicked and then placed with a second click."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from efsdesk.engine.display import Counter, Tray
from efsdesk.engine.prompts import Targets
from efsdesk.gui.canvas import Canvas, Pointer
from efsdesk.gui.play.board import menus
from efsdesk.gui.play.board.hand import Hand
from efsdesk.gui.play.board.tool import PlayTool
from efsdesk.gui.play.panel.chips import CounterChip, chip_grid
from efsdesk.gui.play.panel.linked_text import prose
from efsdesk.gui.play.session import Session
from efsdesk.gui.presses import PRESSING_KEYS, taking
from efsdesk.gui.widgets import Part, Slot, button, label, set_tip

# A module can bring thousands of counters, and each would be a widget.
_MOST_UNFOLDED = 400


def is_ready(session: Session, tray: Tray) -> bool:
    """Whether something in it can be placed now."""
    if session.watching or tray.side != session.prompt.side or not tray.counters:
        return False
    if any(counter.id in session.prompt.waiting for counter in tray.counters):
        return True
    return isinstance(session.rules.pick_up(session.seen, [tray.counters[0].id]), Targets)


class TrayChip(CounterChip):
    def __init__(self, counter: Counter, canvas: Canvas, hand: Hand, tool: PlayTool) -> None:
        super().__init__(counter, offers=hand.session.piece_offers.get(counter.id, ()))
        self._canvas, self._hand, self._tool = canvas, hand, tool
        taking("once or to drag", self)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        set_tip(self, counter.name)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._tool.grab(self.counter, self._on_map(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._tool.drag(self._on_map(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._tool.release(self._on_map(event))
        elif event.button() == Qt.MouseButton.RightButton:
            self._hand.select(self.counter.ids)
            menus.selection_menu(self._canvas, self._hand).popup(event.globalPosition().toPoint())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in PRESSING_KEYS:
            self._canvas.setFocus()
            self._tool.choose_counter(self.counter)
        else:
            super().keyPressEvent(event)

    def _on_map(self, event: QMouseEvent) -> Pointer:
        return self._canvas.pointer_at(self._canvas.viewport().mapFromGlobal(event.globalPosition()))


class Trays(Slot):
    def __init__(self, canvas: Canvas, hand: Hand, tool: PlayTool) -> None:
        super().__init__()
        self._canvas, self._hand, self._tool = canvas, hand, tool
        self.chips: list[TrayChip] = []
        self._unfolded: tuple[str, str] | None = None
        hand.changed.connect(self._mark_selected)

    def fill(self, trays: Sequence[Tray], sides: bool = False) -> None:
        """`sides` names each tray's side before its title."""
        session = self._hand.session
        offered = [session.piece_offers.get(counter.id) for tray in trays for counter in tray.counters]
        if not self.is_stale(list(trays), offered, self._unfolded):
            return
        self.chips = []
        parts: list[Part] = []
        crowded = sides and sum(len(tray.counters) for tray in trays) > _MOST_UNFOLDED
        for tray in trays:
            side = session.side_name(tray.side) if sides else ""
            parts.append(label(tray.title if side in tray.title else f"{side}: {tray.title}", "heading"))
            if crowded and tray.counters and (tray.side, tray.title) != self._unfolded:
                parts.append(button(f"Show {len(tray.counters)}", partial(self._unfold, tray, trays)))
                continue
            if tray.note or not tray.counters:
                parts.append(prose(session, tray.note or "Empty", "muted"))
            chips = [TrayChip(counter, self._canvas, self._hand, self._tool) for counter in tray.counters]
            self.chips += chips
            parts.append(chip_grid(chips))
        self.put(*parts, spacing=2)
        self._mark_selected()

    def _unfold(self, tray: Tray, trays: Sequence[Tray]) -> None:
        self._unfolded = tray.side, tray.title
        self.fill(trays, sides=True)

    def _mark_selected(self) -> None:
        for chip in self.chips:
            if chip.selected != (selected := chip.counter.id in self._hand.pieces):
                chip.selected = selected
                chip.update()
