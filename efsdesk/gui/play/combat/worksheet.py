"""A combat's worksheet: in full for the side panel, and in a few lines for a tooltip."""

import html
from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from efsdesk.engine.actions import cited
from efsdesk.engine.worksheet import Item, Number, Worksheet, figure, percent
from efsdesk.gui.play.panel.linked_text import marked_up, prose, rich
from efsdesk.gui.play.session import Session
from efsdesk.gui.sentences import dotted
from efsdesk.gui.style import ACCENT, CARD, INK, MUTED, PANEL, RULE, TONES, text_size
from efsdesk.gui.widgets import label, set_tip
from efsdesk.paint.lettering.fonts import draw_text
from efsdesk.paint.pens import draw_box

_ROW = 19


def headline(sheet: Worksheet) -> str:
    odds = f"odds {sheet.odds}" if sheet.odds else ""
    die = f"die {signed(sheet.drm)}" if sheet.drm else ""
    return dotted(f"{figure(sheet.attack)} to {figure(sheet.defense)}", odds, die)


def summary(sheet: Worksheet) -> tuple[list[str], list[str]]:
    """What a player decides by, and the small print."""
    if sheet.refusal:
        return [str(sheet.refusal)], []
    provisional = [sheet.provisional] if sheet.provisional else []
    if sheet.results is not None:
        chances = [f"{result} {percent(chance)}" for result, chance in sheet.chances.items()]
        return chances, [*_modifiers(sheet), *provisional]
    return [headline(sheet), *sheet.risks], [*_modifiers(sheet), *_notes(sheet), *provisional]


def outlook(session: Session, sheet: Worksheet) -> list[QWidget]:
    """The odds and what may come of them."""
    parts: list[QWidget] = [label(sheet.title, "heading")]
    if sheet.refusal:
        parts.append(prose(session, str(sheet.refusal), ink=TONES["bad"]))
    if sheet.attack_items or sheet.defense_items:
        parts.append(label(headline(sheet), "title"))
    if sheet.risks:
        parts.append(prose(session, "\n".join(sheet.risks)))
    if sheet.modifiers:
        parts.append(prose(session, "\n".join(_modifiers(sheet)), "muted"))
    if sheet.notes and not sheet.faces:
        parts.append(prose(session, "\n".join(_notes(sheet)), "muted"))
    if sheet.provisional:
        parts.append(prose(session, sheet.provisional, "muted", TONES["warning"]))
    if sheet.columns:
        parts.append(Strip([sheet.columns], sheet.odds, "The columns of the combat table"))
    if sheet.faces:
        faces = dict(zip(map(str, sheet.rolls or range(1, len(sheet.faces) + 1)), sheet.faces, strict=True))
        parts.append(Strip([list(faces), list(faces.values())], "", "The result of each roll, with the modifier"))
    replaced = {"combat", "overrun"} & session.game.scenario.setup.charts.keys()
    provenance = "House table" if sheet.faces and not replaced else ""
    if footnote := dotted(provenance, sheet.hint):
        parts.append(prose(session, footnote, "muted"))
    return parts


def results(session: Session, sheet: Worksheet) -> list[QWidget]:
    """Each result's chance and meaning."""
    rows = "".join(
        f"<tr><td align=right style='white-space: pre'>{percent(chance)}&nbsp;&nbsp;</td>"
        f"<td style='white-space: pre'><b>{html.escape(result)}</b>&nbsp;&nbsp;</td>"
        f"<td width=100%>{marked_up(session, sheet.meanings.get(result, ''), ink=MUTED)}</td></tr>"
        for result, chance in sheet.chances.items()
    )
    return [rich(session, f"<table cellspacing=0 style='font-size: {text_size(13)}px'>{rows}</table>")] if rows else []


def arithmetic(session: Session, sheet: Worksheet) -> list[QWidget]:
    """Every line of the two strengths, with its clauses."""

    def table(title: str, total: str, items: Sequence[Item]) -> str:
        rows = [f"<tr><td width=100%><b>{title}</b></td><td align=right><b>{total}</b></td></tr>"]
        for item in items:
            value = "" if item.value is None else figure(item.value)
            text = marked_up(session, cited(item.text, item.rules))
            rows.append(
                f"<tr style='font-size: {text_size(13)}px'><td>{text}</td><td align=right>&nbsp;{value}</td></tr>"
            )
        return f"<table width=100% cellspacing=0>{''.join(rows)}</table>" if items else ""

    tables = (
        table("Attack", figure(sheet.attack), sheet.attack_items),
        table("Defense", figure(sheet.defense), sheet.defense_items),
    )
    # Above the offers, a table's notes would push the attackers out of sight.
    notes = [prose(session, "\n".join(_notes(sheet)), "muted")] if sheet.faces and sheet.notes else []
    return [*notes, *(rich(session, markup) for markup in tables if markup)]


class Strip(QWidget):
    """Rows of equal cells, of which the one that reads `marked` is filled in."""

    def __init__(self, rows: Sequence[Sequence[str]], marked: str, meaning: str) -> None:
        super().__init__()
        self.rows, self.marked = rows, marked
        self.setFixedHeight(_ROW * len(rows) + 2)
        self.setAccessibleName(meaning)
        set_tip(self, meaning)

    def paintEvent(self, event: QPaintEvent) -> None:
        width = (self.width() - 1) / len(self.rows[0])
        with QPainter(self) as painter:
            for line, cells in enumerate(self.rows):
                for index, text in enumerate(cells):
                    cell, marked = QRectF(0.5 + index * width, 0.5 + line * _ROW, width, _ROW), text == self.marked
                    fill, ink = (CARD, INK) if line else (PANEL, MUTED)
                    if marked:
                        fill, ink = ACCENT, CARD
                    draw_box(painter, cell, 0, fill, RULE)
                    at = cell.center()
                    draw_text(painter, text, at.x(), at.y(), 12.5, ink, bold=marked or line > 0, fit=width - 4.5)


def _modifiers(sheet: Worksheet) -> list[str]:
    return [cited(f"{signed(i.value)} {i.text}" if i.value else i.text, i.rules) for i in sheet.modifiers]


def _notes(sheet: Worksheet) -> list[str]:
    return [cited(item.text, item.rules) for item in sheet.notes]


def signed(number: Number) -> str:
    return f"+{figure(number)}" if number > 0 else figure(number)
