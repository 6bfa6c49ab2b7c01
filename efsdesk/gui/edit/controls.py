"""Small widgets that the editor's panels and dialogs share."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPixmap, QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QTableWidget, QWidget

from efsdesk.engine.display import Face, Tone
from efsdesk.gui.edit.session import Session
from efsdesk.gui.style import ACCENT, ACCENT_PALE, CARD, EDGE, INK, ON_ACCENT, RULE, SELECTED, TONES
from efsdesk.gui.themes.chosen import screen_theme
from efsdesk.gui.widgets import rich_tip
from efsdesk.paint.counters.faces import paint_face
from efsdesk.paint.pens import clear_pixmap

_Thing = TypeVar("_Thing")
SHEET = f"""
QToolButton {{ border: 1px solid transparent; border-radius: 5px; padding: 2px 4px; }}
QToolButton[look="boxed"] {{ background: {CARD}; border-color: {EDGE}; padding: 3px 4px; }}
QToolButton:hover, QToolButton:focus {{ border-color: {ACCENT}; }}
QToolButton:checked {{ background: {ACCENT_PALE}; border-color: {ACCENT}; font-weight: bold; }}
QToolButton[look="tab"] {{ padding: 4px 14px; font-weight: bold; }}
QToolButton[look="tab"]:checked {{ background: {ACCENT}; color: {ON_ACCENT}; }}
QListWidget, QTableView {{ border: 1px solid {RULE}; }}
QListWidget::item {{ padding: 2px; }}
QListWidget::item:selected, QTableView::item:selected {{ background: {SELECTED}; color: {INK}; }}
"""


class Panel(QWidget):
    """It follows the design only while it is shown, so that a hidden one costs an edit nothing."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        session.changed.connect(self.follow)

    def refresh(self) -> None:
        raise NotImplementedError

    def follow(self) -> None:
        if self.isVisible():
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()


class Look(NamedTuple):
    """How a row of a list is shown."""

    text: str
    icon: QPixmap | None = None
    tip: str = ""
    tone: Tone = "plain"
    bold: bool = False


class ThingList(QListWidget, Generic[_Thing]):
    """A row for each of `things`, with an icon of so many pixels."""

    def __init__(self, look: Callable[[_Thing], Look], icon: int = 0, name: str = "") -> None:
        super().__init__()
        self._look = look
        self.things: Sequence[_Thing] = ()
        if icon:
            self.setIconSize(QSize(icon, icon))
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)

    @property
    def chosen(self) -> _Thing | None:
        return self.things[self.currentRow()] if self.currentRow() >= 0 else None

    def choose(self, thing: _Thing | None) -> None:
        self.setCurrentRow(self.things.index(thing) if thing in self.things else -1)

    def fill(self, things: Sequence[_Thing], current: int | None = None, only_changed: bool = False) -> None:
        """The row nearest to `current` is chosen. With `only_changed`, a row that keeps its thing keeps its look.

        No signal is sent, and items are kept, since one of them may be in the middle of sending its own.
        """
        known, self.things = self.things if only_changed else (), things
        with QSignalBlocker(self):
            while self.count() > len(things):
                self.takeItem(self.count() - 1)
            self.addItems([""] * (len(things) - self.count()))
            for index, thing in enumerate(things):
                if index >= len(known) or known[index] != thing:
                    self._dress(self.item(index), self._look(thing))
            if current is not None:
                self.setCurrentRow(min(max(current, 0), len(things) - 1))

    def _dress(self, item: QListWidgetItem, look: Look) -> None:
        icon, font = QIcon(), QFont()
        if look.icon:
            # Qt would tint the icon of the chosen row.
            for mode in (QIcon.Mode.Normal, QIcon.Mode.Selected):
                icon.addPixmap(look.icon, mode)
        font.setBold(look.bold)
        item.setText(look.text)
        item.setData(Qt.ItemDataRole.DecorationRole, icon if look.icon else None)
        item.setToolTip(rich_tip(look.tip))
        item.setForeground(QColor(TONES[look.tone]))
        item.setFont(font)


class FixedTable(QTableWidget):
    """Its cells can be neither selected nor typed in."""

    def __init__(self, headings: Sequence[str] = (), rows: int = 0) -> None:
        super().__init__(rows, len(headings))
        self.setHorizontalHeaderLabels(headings)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setIconSize(QSize(30, 30))


def face_pixmap(face: Face, side: int, ratio: float = 2) -> QPixmap:
    pixmap = clear_pixmap(round(side * ratio), round(side * ratio), ratio)
    with QPainter(pixmap) as painter:
        paint_face(painter, face, QRectF(1, 1, side - 2, side - 2), screen_theme())
    return pixmap


def board_size(columns: int, rows: int, km_per_hex: float | None) -> str:
    return f"{columns} × {rows} hexes" + (f" of {km_per_hex:g} km" if km_per_hex else "")
