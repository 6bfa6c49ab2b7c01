"""The lines of the combat desk, in columns."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Protocol

from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from efsdesk.board import Space
from efsdesk.engine.actions import Action
from efsdesk.engine.prompts import Offer
from efsdesk.engine.show.combat_desk import Cell, Desk, Duty, Result, Row
from efsdesk.engine.worksheet import CLEARED, Worksheet, figure
from efsdesk.gui.labels import ShrinkingLabel
from efsdesk.gui.play.combat import worksheet
from efsdesk.gui.style import ACCENT, INK, MUTED, TONES, text_size
from efsdesk.gui.widgets import Card, button, frame, row, set_tip

LINE = 25
_FIGURES = {"Target": 18, "Strength": 11, "Odds": 8, "Die": 5, "Clears": 7, "Att. loss": 9}
_CELL, _BUTTON = 12, 66


class Controls(Protocol):
    def point_out(self, space: Space) -> None: ...
    def open(self, attack: Row) -> None: ...
    def press(self, attack: Row, offer: Offer) -> None: ...
    def choose(self, attack: Row, cell: Cell, under: QWidget) -> None: ...
    def do(self, actions: Sequence[Action]) -> None: ...


class Words(ShrinkingLabel):
    """One line that is cut short to fit its column. The tooltip has all of it."""

    def __init__(self, text: str, ink: str = INK, tip: str = "", bold: bool = False) -> None:
        super().__init__(text)
        self.setStyleSheet(f"color: {ink}; font-size: {text_size(13)}px; font-weight: {'bold' if bold else 'normal'};")
        set_tip(self, tip or text)


class Lines:
    def __init__(self, desk: Desk, controls: Controls) -> None:
        self._desk, self._controls = desk, controls
        self._cells = list(dict.fromkeys(heading for attack in desk.rows for heading in attack.cells))
        self._widths = [*_FIGURES.values(), *(_CELL for _ in self._cells)]

    def headings(self) -> QWidget:
        if not self._desk.rows:
            return frame(self._result_columns(*(Words(text, MUTED) for text in ("Target", "Odds", "Result"))))
        headings = [Words(text, MUTED) for text in (*_FIGURES, *self._cells)]
        return frame(self._columns(headings, self._widths, QWidget()))

    def built(self) -> list[QWidget]:
        """What stands in the way comes first, so that it is never the line that is out of sight."""
        desk = self._desk
        lines = [*map(self._duty, desk.duties), *map(self._result, desk.results), *map(self._attack, desk.rows)]
        for line in lines:
            line.setFixedHeight(LINE)
        return lines

    def _attack(self, attack: Row) -> QWidget:
        sheet, ink = attack.sheet, MUTED if attack.possible else INK
        parts: list[QWidget] = [Words(attack.title, ink, bold=not attack.possible)]
        if sheet.refusal:
            parts.append(Words(str(sheet.refusal), TONES["bad"]))
            widths = [self._widths[0], sum(self._widths[1:])]
        else:
            parts += _figures(sheet, attack.attackers, ink)
            parts += [self._cell(attack, heading) for heading in self._cells]
            widths = self._widths
        last = QWidget()
        if offer := attack.button:
            last = _small_button(offer.label, partial(self._controls.press, attack, offer))
            last.setEnabled(offer.refusal is None)
            last.setAccessibleName(f"{offer.label}: {attack.title}")
        line = Card(self._columns(parts, widths, last), "chosen" if attack.current else "chip")
        line.setAccessibleName(f"Attack on {attack.title}")
        line.clicked.connect(partial(self._controls.open, attack))
        return line

    def _cell(self, attack: Row, heading: str) -> QWidget:
        cell = attack.cells.get(heading, Cell("–"))
        if not cell.offers:
            return Words(cell.text, TONES[cell.tone], cell.detail)
        ink = ACCENT if cell.tone == "plain" else TONES[cell.tone]
        card = Card(row(Words(f"▾ {cell.text}", ink, cell.detail or cell.text, bold=cell.tone == "bad")), "chip")
        card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        card.setAccessibleName(f"{heading}: {attack.title}")
        card.clicked.connect(partial(self._controls.choose, attack, cell, card))
        return card

    def _result(self, result: Result) -> QWidget:
        title, odds = Words(f"✓ {result.title}", MUTED), Words(result.odds, MUTED)
        line = Card(self._result_columns(title, odds, Words(result.text)), "chip")
        line.setAccessibleName(f"Result at {result.title}")
        line.clicked.connect(partial(self._controls.point_out, result.space))
        return line

    def _result_columns(self, title: QWidget, odds: QWidget, text: QWidget) -> QBoxLayout:
        widths = [*self._widths[:3], sum(self._widths[3:])] if self._desk.rows else [18, 1, 8, 75]
        return self._columns([title, QWidget(), odds, text], widths, QWidget())

    def _duty(self, duty: Duty) -> QWidget:
        buttons = [_small_button(text, partial(self._controls.do, actions)) for text, actions in duty.remedies]
        layout = row(Words(duty.text, TONES["bad"]), *buttons, spacing=4)
        layout.setStretch(0, 1)
        layout.setContentsMargins(6, 0, 2, 0)
        line = Card(layout, "note")
        line.clicked.connect(partial(self._controls.point_out, duty.space))
        return line

    def _columns(self, parts: Sequence[QWidget], widths: Sequence[int], last: QWidget) -> QBoxLayout:
        layout = row(spacing=0)
        layout.setContentsMargins(6, 0, 2, 0)
        for part, width in zip(parts, widths, strict=True):
            layout.addWidget(part, width)
        last.setFixedWidth(_BUTTON)
        layout.addWidget(last)
        return layout


def _figures(sheet: Worksheet, attackers: Sequence[str], ink: str) -> list[QWidget]:
    decided, small_print = worksheet.summary(sheet)
    chances, risks = sheet.outcomes, "\n".join(sheet.risks)
    odds = f"{sheet.odds} ?" if sheet.provisional else sheet.odds
    return [
        Words(f"{figure(sheet.attack)} to {figure(sheet.defense)}", ink, "\n".join(attackers)),
        Words(odds, ink, "\n".join(filter(None, (decided[0], sheet.hint, sheet.provisional))), bold=True),
        Words(worksheet.signed(sheet.drm), ink, "\n".join(small_print) or "No modifier"),
        Words(_rounded(chances.get(CLEARED)), ink, risks),
        Words(_rounded(chances.get("attacker-losses")), ink, risks),
    ]


def _rounded(chance: Fraction | None) -> str:
    """It never rounds to nothing or to certainty."""
    if chance is None:
        return "–"
    whole = round(chance * 100)
    return f"{min(max(whole, 1), 99) if 0 < chance < 1 else whole}%"


def _small_button(text: str, run: Callable[[], None]) -> QWidget:
    made = button(text, run)
    made.setStyleSheet(f"padding: 1px 7px; font-size: {text_size(13)}px;")
    return made
