"""The lines of the combat desk, in columns, and what a click on them does."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QBoxLayout, QMenu, QSizePolicy, QWidget

from efsdesk.engine.actions import Action
from efsdesk.engine.overrides import Override
from efsdesk.engine.prompts import Offer
from efsdesk.engine.show.combat_desk import Cell, Desk, Duty, Result, Row
from efsdesk.engine.worksheet import CLEARED, Worksheet, figure
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.labels import ShrinkingLabel
from efsdesk.gui.play.combat import worksheet
from efsdesk.gui.play.session import Question, Session
from efsdesk.gui.sentences import whole_percent
from efsdesk.gui.widgets import (
    Card,
    Part,
    button,
    entry,
    frame,
    grow,
    label,
    menu_button,
    popup,
    rich_tip,
    row,
    set_tip,
)

LINE = 25
_FIGURES = {"Target": 18, "Strength": 11, "Odds": 8, "Die": 5, "Clears": 7, "Att. loss": 9}
_CELL, _BUTTON, _MARGIN = 12, 66, (6, 0, 2, 0)


def _words(text: str, tone: str = "plain", tip: str = "", bold: bool = False) -> QWidget:
    """One line that is cut short to fit its column. The tooltip has all of it."""
    made = ShrinkingLabel(text, "bold-cell" if bold else "cell")
    made.setProperty("tone", tone)
    set_tip(made, tip or text)
    return made


class Lines:
    def __init__(self, desk: Desk, canvas: Canvas, session: Session) -> None:
        self._desk, self._canvas, self._session = desk, canvas, session
        self._cells = list(dict.fromkeys(heading for attack in desk.rows for heading in attack.cells))
        self._widths = [*_FIGURES.values(), *(_CELL for _ in self._cells)]

    def standing_choices(self) -> list[Part]:
        if not self._desk.standing:
            return []
        layout = row(spacing=2)
        for topic, offers in self._desk.standing.items():
            layout.addSpacing(12)
            layout.addWidget(label(f"{topic} ", "muted", wrap=False))
            for offer in offers:
                run, name = partial(self._take, offer, None), f"{topic}: {offer.label}"
                segment = button(offer.label, run, "small", tip=f"{offer.group}, from now on", name=name)
                segment.setCheckable(True)
                segment.setChecked(bool(offer.checked))
                segment.setEnabled(not self._session.watching)
                layout.addWidget(segment, 0, Qt.AlignmentFlag.AlignVCenter)
        layout.addStretch(1)
        return [layout]

    def standing_menus(self) -> list[Part]:
        """The same choices in less room."""
        menus = []
        for topic, offers in self._desk.standing.items():
            chosen = next((offer.label for offer in offers if offer.checked), "")
            menus.append(menu_button(f"{topic}: {chosen}", partial(self._list_choices, offers), "small"))
            menus[-1].setEnabled(not self._session.watching)
        return [row(*menus, None, spacing=4)] if menus else []

    def _list_choices(self, offers: Sequence[Offer], menu: QMenu) -> None:
        for offer in offers:
            entry(menu, offer.label, partial(self._take, offer, None), bool(offer.checked))

    def headings(self) -> QWidget:
        if not self._desk.rows:
            return frame(self._result_columns(*(_words(text, "muted") for text in ("Target", "Odds", "Result"))))
        headings = [_words(text, "muted") for text in (*_FIGURES, *self._cells)]
        return frame(_columns(headings, self._widths, QWidget()))

    def built(self) -> list[QWidget]:
        """What stands in the way comes first, so that it is never the line that is out of sight."""
        desk = self._desk
        lines = [*map(self._duty, desk.duties), *map(self._result, desk.results), *map(self._attack, desk.rows)]
        for line in lines:
            line.setFixedHeight(LINE)
        return lines

    def _attack(self, attack: Row) -> QWidget:
        sheet, tone = attack.sheet, "muted" if attack.possible else "plain"
        parts: list[QWidget] = [_words(attack.title, tone, bold=not attack.possible)]
        if sheet.refusal:
            parts.append(_words(str(sheet.refusal), "bad"))
            widths = [self._widths[0], sum(self._widths[1:])]
        else:
            parts += _figures(sheet, attack.attackers, tone)
            parts += [self._cell(attack, heading) for heading in self._cells]
            widths = self._widths
        last = QWidget()
        if offer := attack.button:
            press = partial(self._take, offer, attack.open)
            last = button(offer.label, press, "small", name=f"{offer.label}: {attack.title}")
            last.setEnabled(offer.refusal is None)
        layout, look = _columns(parts, widths, last), "chosen" if attack.current else "chip"
        return Card(layout, look, partial(self._open, attack), f"Attack on {attack.title}")

    def _cell(self, attack: Row, heading: str) -> QWidget:
        cell = attack.cells.get(heading, Cell("–"))
        if not cell.offers:
            return _words(cell.text, cell.tone, cell.detail)
        tone = "link" if cell.tone == "plain" else cell.tone
        words = _words(f"▾ {cell.text}", tone, cell.detail or cell.text, bold=cell.tone == "bad")
        card = Card(row(words), "chip", name=f"{heading}: {attack.title}")
        card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        card.clicked.connect(partial(self._choose, attack, cell, card))
        return card

    def _result(self, result: Result) -> QWidget:
        title, odds = _words(f"✓ {result.title}", "muted"), _words(result.odds, "muted")
        layout = self._result_columns(title, odds, _words(result.text))
        return Card(layout, "chip", partial(self._canvas.point_out, result.space), f"Result at {result.title}")

    def _result_columns(self, title: QWidget, odds: QWidget, text: QWidget) -> QBoxLayout:
        widths = [*self._widths[:3], sum(self._widths[3:])] if self._desk.rows else [18, 1, 8, 75]
        return _columns([title, QWidget(), odds, text], widths, QWidget())

    def _duty(self, duty: Duty) -> QWidget:
        buttons = [button(text, partial(self._session.act_all, actions), "small") for text, actions in duty.remedies]
        layout = row(grow(_words(duty.text, "bad")), *buttons, spacing=4, margin=_MARGIN)
        return Card(layout, "note", partial(self._canvas.point_out, duty.space))

    def _open(self, attack: Row) -> None:
        if attack.open:
            self._session.act(attack.open)
        self._canvas.point_out(attack.space)

    def _choose(self, attack: Row, cell: Cell, under: QWidget) -> None:
        menu = popup(self._canvas)
        menu.setToolTipsVisible(True)
        for _, offers in groupby(cell.offers, lambda offer: offer.group):
            menu.addSeparator()
            for offer in offers:
                text = f"Always: {offer.label.lower()}" if offer.role == "setting" else offer.label
                action = entry(menu, text, partial(self._take, offer, attack.open), offer.checked)
                action.setEnabled(offer.refusal is None)
                action.setToolTip(rich_tip(str(offer.refusal or offer.detail)))
        menu.popup(under.mapToGlobal(QPoint(0, -menu.sizeHint().height())))

    def _take(self, offer: Offer, opening: Action | None) -> None:
        """`opening` makes the offer's attack the one in hand, which an override does not need."""
        if isinstance(offer.action, Override):
            opening = None
        act = partial(self._session.act_all, [action for action in (opening, offer.action) if action])
        if offer.warning:
            self._session.ask(Question(offer.warning, offer.label, act))
        else:
            act()


def _columns(parts: Sequence[QWidget], widths: Sequence[int], last: QWidget) -> QBoxLayout:
    last.setFixedWidth(_BUTTON)
    return row(*map(grow, parts, widths), last, spacing=0, margin=_MARGIN)


def _figures(sheet: Worksheet, attackers: Sequence[str], tone: str) -> list[QWidget]:
    decided, small_print = worksheet.summary(sheet)
    chances, risks = map(sheet.outcomes.get, (CLEARED, "attacker-losses")), "\n".join(sheet.risks)
    odds = f"{sheet.odds} ?" if sheet.provisional else sheet.odds
    return [
        _words(f"{figure(sheet.attack)} to {figure(sheet.defense)}", tone, "\n".join(attackers)),
        _words(odds, tone, "\n".join(filter(None, (decided[0], sheet.hint, sheet.provisional))), bold=True),
        _words(worksheet.signed(sheet.drm), tone, "\n".join(small_print) or "No modifier"),
        *(_words("–" if chance is None else whole_percent(chance), tone, risks) for chance in chances),
    ]
