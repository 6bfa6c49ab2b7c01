"""Labels whose clause ids open the rule reference."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QLabel

from efsdesk.board import Space
from efsdesk.engine.reference import CLAUSE_ID
from efsdesk.gui.labels import MeasuredLabel
from efsdesk.gui.play.session import Session
from efsdesk.gui.sentences import linked
from efsdesk.gui.style import INK, QUIET_LINK

SPACE_SCHEME = "space"


class _LinkLabel(MeasuredLabel):
    """A click that is not on a link goes to the card behind it."""

    def __init__(self) -> None:
        super().__init__()
        self._on_link = False
        self.linkActivated.connect(self._note_link)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._on_link = False
        super().mouseReleaseEvent(event)
        event.setAccepted(self._on_link)

    def _note_link(self) -> None:
        self._on_link = True


def rich(session: Session, markup: str = "", look: str = "") -> QLabel:
    """A label of HTML, whose links the page follows."""
    made = _LinkLabel()
    made.setProperty("look", look)
    made.setTextFormat(Qt.TextFormat.RichText)
    made.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
    made.setText(markup)
    made.linkActivated.connect(session.followed)
    return made


def prose(session: Session, text: str, look: str = "", ink: str = "") -> QLabel:
    return rich(session, marked_up(session, text, ink=ink), look)


def marked_up(session: Session, text: str, space: Space | None = None, ink: str = "") -> str:
    """Plain text as HTML. With a space, a click anywhere but on a clause id shows that space."""
    if space is None:
        markup = linked(text, session.clause_ids, QUIET_LINK)
        return f'<span style="color: {ink}">{markup}</span>' if ink else markup
    # Links cannot nest, so each run between the clause ids is one of its own.
    link = f'<a href="{SPACE_SCHEME}:{space}" style="color: {ink or INK}; text-decoration: none">{{}}</a>'
    runs = (run for run in re.split(f"({CLAUSE_ID.pattern})", text) if run)
    known = session.clause_ids
    return "".join(linked(run, known, QUIET_LINK) if run in known else link.format(linked(run, ())) for run in runs)
