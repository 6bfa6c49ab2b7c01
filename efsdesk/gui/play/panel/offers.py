"""Offers as buttons, switches and counters in the side panel."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from efsdesk.engine.prompts import Offer
from efsdesk.gui.play.board.hand import Hand
from efsdesk.gui.play.panel.chips import CounterChip, chip_grid
from efsdesk.gui.play.panel.linked_text import prose
from efsdesk.gui.play.panel.steady_boxes import hold_still
from efsdesk.gui.play.panel.steppers import TallyRow
from efsdesk.gui.style import GREYED, TONES
from efsdesk.gui.widgets import Card, column, frame, grow, row, set_tip

Shape = Literal["chip", "half", "whole"]
Shapes = dict[str, Shape]


def grouped(offers: Sequence[Offer]) -> list[tuple[str, list[Offer]]]:
    groups: dict[str, list[Offer]] = {}
    for offer in offers:
        groups.setdefault(offer.group, []).append(offer)
    return list(groups.items())


def offer_widgets(hand: Hand, offers: Sequence[Offer], shapes: Shapes | None = None) -> list[QWidget]:
    """A switch keeps the shape that it has in `shapes`, so that ticking one does not shuffle them."""
    known = {} if shapes is None else shapes

    def shape(offer: Offer) -> Shape:
        return _shape(offer) if offer.checked is None else known.setdefault(_name(offer), _shape(offer))

    widgets: list[QWidget] = []
    for group, members in grouped(offers):
        if group:
            widgets.append(prose(hand.session, group, "heading"))
        widgets += [TallyRow(hand, offer) for offer in members if offer.tally]
        members = [offer for offer in members if not offer.tally]
        if chips := [OfferChip(hand, offer) for offer in members if shape(offer) == "chip"]:
            widgets.append(frame(chip_grid(chips, 5)))
        for width, run in groupby((offer for offer in members if shape(offer) != "chip"), shape):
            cards = [OfferCard(hand, offer) for offer in run]
            if width == "half":
                widgets += [frame(row(*map(grow, cards[n : n + 2]), spacing=5)) for n in range(0, len(cards), 2)]
            else:
                widgets += cards
    return widgets


def _shape(offer: Offer) -> Shape:
    if offer.detail or offer.warning:
        return "whole"
    if offer.piece:
        return "whole" if offer.checked is None else "chip"
    return "half" if len(offer.label) <= 18 and not offer.refusal else "whole"


def _name(offer: Offer) -> str:
    return f"{offer.group}/{offer.piece or offer.label}"


def _connect(card: Card, hand: Hand, offer: Offer) -> None:
    if offer.checked is not None:
        card.setObjectName(_name(offer))
        card.clicked.connect(partial(hold_still, card))
    card.clicked.connect(partial(hand.take, offer))


class OfferChip(Card):
    """A switch that is shown by its counter alone, marked as on the map."""

    def __init__(self, hand: Hand, offer: Offer) -> None:
        self.offer = offer
        chip = CounterChip(hand.session.counter(offer.piece), 38, [offer], hand.session.board)
        super().__init__(row(chip), "chip", name=offer.label)
        set_tip(self, f"{offer.label}\n{offer.refusal or offer.detail}".strip())
        _connect(self, hand, offer)


class OfferCard(Card):
    """Unlike a button's, its text wraps. A refused one is greyed and says why."""

    def __init__(self, hand: Hand, offer: Offer) -> None:
        self.offer = offer
        session, title = hand.session, prose(hand.session, offer.label, ink=GREYED if offer.refusal else "")
        words = column(None, title, spacing=1)
        for text, ink in ((str(offer.refusal or offer.detail), ""), (offer.warning, TONES["warning"])):
            if text:
                words.addWidget(prose(session, text, "muted", ink))
        layout = row(spacing=6, margin=(8, 1 if offer.piece else 5))
        if offer.checked is not None:
            box = QCheckBox()
            box.setChecked(offer.checked)
            box.setEnabled(offer.refusal is None)
            box.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            box.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            layout.addWidget(box)
        if offer.piece:
            layout.addWidget(CounterChip(session.counter(offer.piece), 36, board=session.board))
        layout.addLayout(words, 1)
        words.addStretch(1)
        active = offer.checked or (hand.offer is not None and hand.offer.label == offer.label)
        look = "spent" if offer.refusal else "choice"
        super().__init__(layout, "chosen" if active else look, name=offer.label)
        if offer.refusal:
            self.unsetCursor()
            self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        else:
            _connect(self, hand, offer)
