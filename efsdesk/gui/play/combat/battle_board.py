"""The battle board: both armies with their losses, and the dice of every round."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from efsdesk.engine.display import Counter
from efsdesk.engine.game import Game
from efsdesk.engine.show.battles import Army, Battle, Exchange, Troops, Volley
from efsdesk.engine.wording import counted
from efsdesk.gui.inks import CARD, DARK, TONES
from efsdesk.gui.play.panel.chips import CounterChip, chip_grid
from efsdesk.gui.widgets import Part, column, frame, grow, label, row, say, set_tip
from efsdesk.paint.pens import colour, draw_box

_DIE, _DICE_IN_A_ROW, _MOST_DICE = 20, 7, 42
_CORNERS = ((-1, -1), (1, 1), (-1, 1), (1, -1))
_PIPS = {
    1: ((0, 0),),
    2: _CORNERS[:2],
    3: (*_CORNERS[:2], (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}


def battles_of(game: Game) -> Sequence[Battle]:
    return game.rules.battles(game.view(None))


def is_news(game: Game) -> bool:
    """Whether the latest battle is still being fought, or the last action had a part in it."""
    battles = battles_of(game)
    if not battles or not battles[-1].result:
        return bool(battles)
    return game.done > 0 and battles[-1] not in game.rules.battles(game.view_at(game.done - 1))


def board_parts(battle: Battle) -> list[Part]:
    """The latest round comes first, since a long battle scrolls."""
    parts: list[Part] = [label(battle.result, "heading")] if battle.result else []
    parts.append(_halves(_army(battle.attacker, "Attacking"), _army(battle.defender, "Defending")))
    return parts + [_exchange(exchange) for exchange in reversed(battle.exchanges)]


def _halves(left: Sequence[Part], right: Sequence[Part]) -> QWidget:
    return frame(row(*(grow(frame(column(*parts, None, spacing=1))) for parts in (left, right))))


def _army(army: Army, stance: str) -> list[Part]:
    losses = label(army.losses, "muted", tone="bad" if any(troops.lost for troops in army.troops) else "plain")
    return [label(f"{stance}: {army.title}"), chip_grid([_troops(troops) for troops in army.troops], 3), losses]


def _troops(troops: Troops) -> QWidget:
    left = troops.count - troops.lost
    figure = label(f"{left}/{troops.count}", "heading", wrap=False, tone="bad")
    if not troops.lost:
        say(figure, str(left), "plain")
    figure.setAlignment(Qt.AlignmentFlag.AlignCenter)
    made = frame(column(CounterChip(Counter("", "", troops.name, troops.face), 34), figure, spacing=0))
    set_tip(made, f"{troops.name}: {left} left, {troops.lost} lost")
    return made


def _exchange(exchange: Exchange) -> QWidget:
    def side(attacking: bool) -> list[Part]:
        parts: list[Part] = []
        for volley in exchange.volleys:
            if volley.attacking == attacking:
                parts += [label(_caption(volley), "muted"), Dice(volley)]
        return parts

    heading = label(exchange.title, "heading")
    return frame(column(heading, _halves(side(True), side(False)), spacing=2))


def _caption(volley: Volley) -> str:
    if not volley.need:
        return f"{volley.who}: {sum(volley.rolls)} in all"
    hits = counted(volley.hits, "hit") if volley.hits else "no hit"
    return f"{volley.who} at {volley.need}: " + hits.replace(" ", "\N{NO-BREAK SPACE}")


class Dice(QWidget):
    """Hits come first and are filled. Of a great many dice only the first are drawn, and the caption counts all."""

    def __init__(self, volley: Volley) -> None:
        super().__init__()
        self.volley, self._rolls = volley, sorted(volley.rolls)[:_MOST_DICE]
        rows = -(-len(self._rolls) // _DICE_IN_A_ROW)
        self.setFixedSize(_DIE * _DICE_IN_A_ROW, _DIE * rows + 2)
        self.setAccessibleName(f"{volley.who} rolled {', '.join(map(str, volley.rolls))}")

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, roll in enumerate(self._rolls):
                down, across = divmod(place, _DICE_IN_A_ROW)
                box = QRectF(across * _DIE + 0.5, down * _DIE + 0.5, _DIE - 3, _DIE - 3)
                ground, ink = (TONES["bad"], CARD) if roll <= self.volley.need else (CARD, DARK)
                draw_box(painter, box, 3.5, ground, DARK, 1)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour(ink))
                for x, y in _PIPS.get(roll, ()):
                    painter.drawEllipse(box.center() + QPointF(x, y) * 4.3, 1.7, 1.7)
