"""The dark note beside the pointer: what a drop would cost, or why it is refused."""

import html
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QTextDocument

from efsdesk.engine.actions import Refusal
from efsdesk.engine.prompts import Tip
from efsdesk.engine.reference import CLAUSE_ID
from efsdesk.gui.play.combat.worksheet import summary
from efsdesk.gui.sentences import citations, sentences, unbroken, uncited
from efsdesk.gui.style import DARK, QUIET_ON_DARK, font, text_size
from efsdesk.paint.pens import draw_box, saved

_WIDEST = 320
_TITLE = f"color: #ffffff; font-size: {text_size(15)}px; font-weight: bold"
_STRONG = "color: #ffffff; font-weight: bold; margin-top: 3px"
_SMALL = f"color: #c9ccd2; font-size: {text_size(13)}px; margin-top: 1px"
_QUIET = f"color: {QUIET_ON_DARK}; font-size: {text_size(11)}px; margin-top: 5px"
_PALE, _AMBER, _ROSE = (f"color: {ink}; margin-top: 3px" for ink in ("#dcdee2", "#ffd666", "#ffb4ab"))


class Callout:
    """`text` is all that it says, as plain text. `clauses` are taken out of its sentences and stand at its foot."""

    def __init__(self, title: str, *lines: tuple[str, str], rules: Sequence[str] = ()) -> None:
        """Each line is its text and its style."""
        cited = [id for text, _ in lines for id in citations(text)]
        self.clauses = tuple(dict.fromkeys((*cited, *rules)))
        told = [(uncited(text), style) for text, style in lines if text]
        if self.clauses:
            told.append((f"{' · '.join(self.clauses)}  (F2 to read)", _QUIET))
        self.text = "\n".join([title, *(text for text, _ in told)])
        self._document = QTextDocument()
        self._document.setDefaultFont(font(14))
        self._document.setDocumentMargin(9)
        parts = (f"<div style='{style}'>{_escaped(text)}</div>" for text, style in ((title, _TITLE), *told))
        self._document.setHtml("".join(parts))
        self._document.setTextWidth(_WIDEST)
        self._document.setTextWidth(self._document.idealWidth() + 1)

    @classmethod
    def of_tip(cls, tip: Tip) -> "Callout":
        gist, small_print = summary(tip.worksheet) if tip.worksheet else ([], [])
        return cls(
            tip.title,
            (sentences(tip.lines), _PALE),
            *((line, _STRONG) for line in gist),
            (sentences(small_print), _SMALL),
            *((sentences([f"Warning: {warning}"]), _AMBER) for warning in tip.warnings),
            rules=tip.rules,
        )

    @classmethod
    def of_refusal(cls, title: str, refusal: Refusal, *advice: str) -> "Callout":
        return cls(title, (sentences([refusal.text]), _ROSE), (sentences(advice), _PALE), rules=refusal.rules)

    def box(self, beside: QPointF, gap: float, room: QRectF, keep_clear: Sequence[QRectF] = ()) -> QRectF:
        """To the lower right of a point, or wherever it fits and hides the least of what is to be kept clear."""
        size = self._document.size()
        lefts = [beside.x() + gap, max(beside.x() - gap - size.width(), room.left())]
        if lefts[0] + size.width() > room.right():
            del lefts[0]
        tops = min(beside.y() + 4, room.bottom() - size.height()), max(beside.y() - 4 - size.height(), room.top())

        def hidden(box: QRectF) -> float:
            return sum(part.width() * part.height() for part in map(box.intersected, keep_clear))

        return min((QRectF(QPointF(left, top), size) for left in lefts for top in tops), key=hidden)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        with saved(painter):
            draw_box(painter, box, 6, f"{DARK}f2")
            painter.translate(box.topLeft().toPoint())
            self._document.drawContents(painter)


def _escaped(text: str) -> str:
    """A clause id is never broken at its hyphens."""
    return CLAUSE_ID.sub(lambda id: unbroken(id[0]), html.escape(text))
