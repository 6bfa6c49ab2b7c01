"""Small builders for labels, buttons and boxes. Whatever text they are given stays text."""

import html
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QAction, QEnterEvent, QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFormLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from efsdesk.engine.display import Tone
from efsdesk.gui.commands import literal
from efsdesk.gui.presses import PRESSING_KEYS, Presses, press_guard, taking
from efsdesk.gui.sentences import citations, uncited
from efsdesk.gui.style import QUIET_ON_DARK
from efsdesk.gui.wheel import ScrollingPage

_Key = TypeVar("_Key")


class Growing(NamedTuple):
    part: QWidget | QLayout
    share: int


Part = QWidget | QLayout | Growing | None
"""None stands for a stretch."""
Margin = int | tuple[int, int] | tuple[int, int, int, int]
"""All round; at the sides, and above and below; or left, top, right and bottom."""


def label(text: str = "", look: str = "", wrap: bool = True, *, tone: Tone = "plain", tip: str = "") -> QLabel:
    made = QLabel(wordWrap=wrap, textFormat=Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("look", look)
    made.setProperty("tone", tone)
    set_tip(made, tip)
    return made


def complaint() -> QLabel:
    return label(tone="bad")


class Remark(QLabel):
    """A label that takes no room while it has nothing to say."""

    def __init__(self, tone: Tone = "bad") -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.setProperty("tone", tone)
        self.hide()

    def say(self, text: str) -> None:
        self.setText(text)
        self.setVisible(bool(text))


def say(line: QLabel, text: str, tone: Tone) -> None:
    line.setText(text)
    _restyle(line, "tone", tone)


def button(
    text: str, run: Callable[[], object], look: str = "", presses: Presses = "once", *, tip: str = "", name: str = ""
) -> QPushButton:
    """A double click presses it once, unless it is to be pressed `repeatedly`, as a stepper or Undo is.

    `name` is for a screen reader, where the text alone would not do.
    """
    made = taking(presses, QPushButton(literal(text), autoDefault=False))
    made.setProperty("look", look)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAccessibleName(name)
    set_tip(made, tip)
    made.clicked.connect(lambda: run())
    return made


def menu_button(text: str, fill: Callable[[QMenu], None], look: str = "", tip: str = "") -> QPushButton:
    made = button(text, lambda: None, look, tip=tip)
    give_menu(made, fill)
    return made


def give_menu(opener: QPushButton, fill: Callable[[QMenu], None]) -> None:
    """`fill` lists the entries each time that it opens."""
    opener.setMenu(menu := QMenu(opener))
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(lambda: fill(menu))


def toggle(text: str, run: Callable[[], object], look: str = "boxed", tip: str = "") -> QToolButton:
    made = QToolButton()
    made.setText(literal(text))
    made.setCheckable(True)
    made.setProperty("look", look)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: run())
    set_tip(made, tip)
    return made


class Switches(dict[_Key, QToolButton]):
    """A toggle for each title, by its key. A click gives that key to `run`."""

    def __init__(self, titles: Mapping[_Key, str], run: Callable[[_Key], object], look: str = "boxed") -> None:
        super().__init__({key: toggle(title, partial(run, key), look) for key, title in titles.items()})

    def choose(self, chosen: _Key | None) -> None:
        for key, switch in self.items():
            switch.setChecked(key == chosen)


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
    _restyle(widget, "look", look)


def _restyle(widget: QWidget, name: str, value: str) -> None:
    if widget.property(name) != value:
        widget.setProperty(name, value)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)


def row(*parts: Part, spacing: int = 8, margin: Margin = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margin)


def column(*parts: Part, spacing: int = 6, margin: Margin = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margin)


def grow(part: QWidget | QLayout, share: int = 1) -> Growing:
    """In a row or a column, it takes this share of the spare room."""
    return Growing(part, share)


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], spacing: int, margin: Margin) -> QBoxLayout:
    if isinstance(margin, int):
        margin = margin, margin
    left, top, right, bottom = (*margin, *margin)[:4]
    layout.setContentsMargins(left, top, right, bottom)
    layout.setSpacing(spacing)
    for each in parts:
        part, share = each if isinstance(each, Growing) else (each, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, share)
        else:
            layout.addWidget(part, share)
    return layout


def grid(parts: Iterable[QWidget], columns: int, spacing: int) -> QGridLayout:
    """Row by row, in columns of one width."""
    layout = QGridLayout()
    layout.setSpacing(spacing)
    for index, part in enumerate(parts):
        layout.addWidget(part, *divmod(index, columns))
    for index in range(columns):
        layout.setColumnStretch(index, 1)
    return layout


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


def scrolling(content: QWidget, sideways: bool = False) -> QScrollArea:
    area = ScrollingPage()
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    if not sideways:
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


class Slot(QWidget):
    """A place in a layout whose content is replaced whole. It takes no room while empty."""

    def __init__(self) -> None:
        super().__init__()
        self.content: QWidget | None = None
        self._made_from: tuple[object, ...] | None = None
        self._layout = column()
        self.setLayout(self._layout)
        self.hide()

    def is_stale(self, *facts: object) -> bool:
        """Whether these differ from the last that were given. Building widgets is the dearest part of a move."""
        earlier, self._made_from = self._made_from, facts
        return earlier != facts

    def put(self, *parts: Part, look: str = "", spacing: int = 6) -> None:
        if self.content:
            self._layout.removeWidget(self.content)
            self.content.hide()
            self.content.deleteLater()
            self.content = None
        if parts:
            self.content = frame(column(*parts, spacing=spacing, margin=8 if look else 0), look)
            self._layout.addWidget(self.content)
            self.content.show()
        self.setVisible(bool(parts))


class Card(QFrame):
    """A box that is pressed like a button, by mouse or by Space or Enter.

    `pointed` carries whether it has come under the pointer or the keyboard's focus, or has left them.
    """

    clicked = Signal()
    pointed = Signal(bool)

    def __init__(
        self, layout: QLayout, look: str = "choice", run: Callable[[], object] | None = None, name: str = ""
    ) -> None:
        super().__init__()
        self.setProperty("look", look)
        self.setLayout(layout)
        self.setAccessibleName(name)
        taking("once", self)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if run:
            self.clicked.connect(run)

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

    def enterEvent(self, event: QEnterEvent) -> None:
        self.pointed.emit(True)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(False)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.pointed.emit(True)
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.pointed.emit(False)
        super().focusOutEvent(event)
