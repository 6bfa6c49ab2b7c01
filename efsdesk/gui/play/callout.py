"""The dark note beside the pointer: what a drop would cost, or why it is refused."""

import html

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QTextDocument

from efsdesk.engine.actions import Refusal
from efsdesk.engine.prompts import Tip
from efsdesk.engine.reference import CLAUSE_ID
from efsdesk.gui.play.worksheet import summary_lines
from efsdesk.gui.style import DARK, font
from efsdesk.paint.pens import draw_box, saved

_WIDEST = 320
_WHITE, _PALE, _AMBER, _ROSE = "#ffffff", "#dcdee2", "#ffd666", "#ffb4ab"


class Callout:
    """`text` is all that it says, as plain text."""

    def __init__(self, title: str, *lines: tuple[str, str]) -> None:
        """Each line is its text and its colour."""
        self.text = "\n".join([title, *(text for text, _ in lines)])
        self._document = QTextDocument()
        self._document.setDefaultFont(font(14))
        self._document.setDocumentMargin(9)
        body = "".join(f"<div style='color: {ink}; margin-top: 3px'>{_escaped(text)}</div>" for text, ink in lines)
        self._document.setHtml(f"<div style='color: {_WHITE}; font-size: 15px'><b>{html.escape(title)}</b></div>{body}")
        self._document.setTextWidth(_WIDEST)
        self._document.setTextWidth(self._document.idealWidth() + 1)

    @classmethod
    def of_tip(cls, tip: Tip) -> "Callout":
        lines = [*tip.lines, *(summary_lines(tip.worksheet) if tip.worksheet else ())]
        uncited = [rule for rule in tip.rules if not any(rule in line for line in (*lines, *tip.warnings))]
        return cls(
            tip.title,
            *((line, _PALE) for line in lines),
            *([(f"Rules: {', '.join(uncited)}", _PALE)] if uncited else []),
            *((f"Warning: {warning}", _AMBER) for warning in tip.warnings),
        )

    @classmethod
    def of_refusal(cls, title: str, refusal: Refusal, *advice: str) -> "Callout":
        return cls(title, (str(refusal), _ROSE), *((line, _PALE) for line in advice))

    def paint(self, painter: QPainter, beside: QPointF, gap: float, room: QRectF) -> None:
        """To the lower right of a point, or wherever it fits."""
        box = QRectF(beside + QPointF(gap, 4), self._document.size())
        if box.right() > room.right():
            box.moveRight(beside.x() - gap)
        box.moveLeft(max(box.left(), room.left()))
        box.moveBottom(min(box.bottom(), room.bottom()))
        with saved(painter):
            draw_box(painter, box, 6, f"{DARK}f2")
            painter.translate(box.topLeft().toPoint())
            self._document.drawContents(painter)


def _escaped(text: str) -> str:
    """A clause id is never broken at its hyphens."""
    return CLAUSE_ID.sub(r"<nobr>\g<0></nobr>", html.escape(text))
