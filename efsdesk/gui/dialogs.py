"""Dialogs, warnings and questions. Whatever text they are given stays text."""

import html
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QLabel, QMessageBox, QPushButton, QWidget

from efsdesk.formats import FileError
from efsdesk.gui.commands import literal
from efsdesk.gui.widgets import Part, button, column, row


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


@contextmanager
def reporting(parent: QWidget, headline: str) -> Iterator[None]:
    """A `FileError` ends the block, and is shown under this headline."""
    try:
        yield
    except FileError as error:
        complain(parent, headline, some_of(str(error).splitlines()))


def ask(parent: QWidget, headline: str, text: str, answers: Sequence[str], cancel: str = "Cancel") -> str | None:
    """The answer chosen, or None for `cancel`. The first is the default, so it should be the safest."""
    box = message(parent, headline, text)
    buttons = [box.addButton(literal(answer), QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    box.setEscapeButton(box.addButton(literal(cancel), QMessageBox.ButtonRole.RejectRole))
    box.setDefaultButton(buttons[0])
    box.exec()
    box.deleteLater()
    return next((answer for answer, each in zip(answers, buttons, strict=True) if each is box.clickedButton()), None)


def confirm(parent: QWidget, headline: str, text: str, verb: str) -> bool:
    """For what cannot be undone, where Enter must cancel."""
    box = message(parent, headline, text)
    go_ahead = box.addButton(literal(verb), QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.exec()
    box.deleteLater()
    return box.clickedButton() is go_ahead
