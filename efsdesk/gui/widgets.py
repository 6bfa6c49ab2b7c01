"""Small builders for labels, buttons and boxes. Whatever text they are given stays text."""

import html
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QDialog,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from efsdesk.gui.commands import literal
from efsdesk.gui.presses import PRESSING_KEYS, Presses, press_guard, taking
from efsdesk.gui.sentences import citations, uncited
from efsdesk.gui.style import QUIET_ON_DARK, TONES
from efsdesk.gui.wheel import ScrollingPage

Part = QWidget | QLayout | None
"""None stands for a stretch."""


def label(text: str = "", look: str = "", wrap: bool = True) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("look", look)
    return made


def complaint() -> QLabel:
    made = label()
    made.setStyleSheet(f"color: {TONES['bad']}")
    return made


def button(text: str, run: Callable[[], object], look: str = "", presses: Presses = "once") -> QPushButton:
    """A double click presses it once, unless it is to be pressed `repeatedly`, as a stepper or Undo is."""
    made = taking(presses, QPushButton(literal(text)))
    made.setProperty("look", look)
    made.setAutoDefault(False)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: run())
    return made


@contextmanager
def waiting() -> Iterator[None]:
    """The busy pointer, for work that holds up the window."""
    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QApplication.restoreOverrideCursor()


def entry(menu: QMenu, text: str, run: Callable[[], object], checked: bool | None = None) -> QAction:
    press_guard().watch(menu)
    action = menu.addAction(literal(text))
    action.setCheckable(checked is not None)
    action.setChecked(bool(checked))
    action.triggered.connect(lambda: run())
    return action


def popup(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def submenu(menu: QMenu, text: str) -> QMenu:
    made = QMenu(literal(text), menu)
    menu.addMenu(made)
    return made


def rich_tip(text: str) -> str:
    """A tooltip that wraps, and in which nothing is taken for markup. Its clause ids stand quietly at its foot."""
    if not text:
        return ""
    words = html.escape(uncited(text)).replace("\n", "<br>")
    clauses = " · ".join(dict.fromkeys(citations(text)))
    foot = f"<br><small style='color: {QUIET_ON_DARK}'>{clauses}</small>" if clauses else ""
    return f"<qt>{words}{foot}</qt>"


def set_tip(widget: QWidget, text: str) -> None:
    widget.setToolTip(rich_tip(text))


def set_look(widget: QWidget, look: str) -> None:
    if widget.property("look") != look:
        widget.setProperty("look", look)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def row(*parts: Part, spacing: int = 8, margin: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margin)


def column(*parts: Part, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margin)


def labelled(fields: Mapping[str, QWidget | QLayout]) -> QFormLayout:
    """A row for each field, with its title at the left."""
    form = QFormLayout()
    for title, field in fields.items():
        form.addRow(title, field)
    return form


def frame(layout: QLayout, look: str = "") -> QFrame:
    made = QFrame()
    made.setProperty("look", look)
    made.setLayout(layout)
    return made


def scrolling(content: QWidget) -> QScrollArea:
    area = ScrollingPage()
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def message(parent: QWidget | None, headline: str, text: str) -> QMessageBox:
    """A warning box, not yet shown."""
    box = QMessageBox(QMessageBox.Icon.Warning, "efsdesk", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.RichText)
    box.setText(f"<b>{html.escape(headline)}</b><p>{html.escape(text)}</p>".replace("\n", "<br>"))
    return box


def complain(parent: QWidget | None, headline: str, text: str) -> QMessageBox:
    """Show a warning without waiting for it to be read."""
    box = message(parent, headline, text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
    return box


def some_of(lines: Sequence[str], most: int = 8, others: str = "more") -> str:
    if len(lines) > most:
        lines = [*lines[:most], f"and {len(lines) - most} {others}"]
    return "\n".join(lines)


class Dialog(QDialog):
    """It is deleted when it closes, and opens no larger than the screen."""

    def __init__(self, parent: QWidget | None, title: str, size: tuple[int, int] | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if size:
            self.resize(QSize(*size).boundedTo(self.screen().availableSize() - QSize(60, 100)))

    def set_body(self, *body: Part, done: QPushButton, left: Sequence[Part] = (None,)) -> None:
        """Under the body come `left`, whose first label takes the spare room, then Cancel and `done`."""
        buttons = row(*left, button("Cancel", self.reject), done)
        if isinstance(left[0], QLabel):
            buttons.setStretch(0, 1)
        self.setLayout(column(*body, buttons, margin=12, spacing=10))


class Slot(QWidget):
    """A place in a layout whose content is replaced whole. It takes no room while empty."""

    def __init__(self) -> None:
        super().__init__()
        self.content: QWidget | None = None
        self._layout = column()
        self.setLayout(self._layout)
        self.hide()

    def put(self, *parts: Part, look: str = "", spacing: int = 6) -> None:
        if self.content:
            self._layout.removeWidget(self.content)
            self.content.hide()
            self.content.deleteLater()
        self.content = frame(column(*parts, spacing=spacing, margin=8 if look else 0), look) if parts else None
        if self.content:
            self._layout.addWidget(self.content)
            self.content.show()
        self.setVisible(bool(parts))


class Card(QFrame):
    """A box that is pressed like a button, by mouse or by Space or Enter."""

    clicked = Signal()

    def __init__(self, layout: QLayout, look: str = "choice") -> None:
        super().__init__()
        self.setProperty("look", look)
        self.setLayout(layout)
        taking("once", self)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            self.clicked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in PRESSING_KEYS:
            self.clicked.emit()
        else:
            super().keyPressEvent(event)


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], spacing: int, margin: int) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout
