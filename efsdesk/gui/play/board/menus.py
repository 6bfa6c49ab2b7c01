"""The right-click menu: all that the selection could do, greyed with the reason where it cannot now."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from efsdesk.engine.prompts import Offer
from efsdesk.gui.commands import literal
from efsdesk.gui.play import overrule
from efsdesk.gui.play.board.hand import Hand
from efsdesk.gui.play.panel.offers import grouped
from efsdesk.gui.widgets import entry, popup, rich_tip, submenu


def offer_menu(parent: QWidget, hand: Hand, offers: Sequence[Offer]) -> QMenu:
    menu = popup(parent)
    _add_offers(menu, hand, offers)
    return menu


def selection_menu(parent: QWidget, hand: Hand) -> QMenu:
    session, menu = hand.session, popup(parent)
    counters = session.tokens_for(hand.pieces)
    place = "" if hand.space is None else session.board.title(hand.space)
    if len(counters) == 1:
        _heading(menu, counters[0].name)
    else:
        _heading(menu, f"{len(counters)} counters in {place}" if counters else place)
    prompted = [offer for piece in hand.pieces for offer in session.piece_offers.get(piece, ())]
    offers = [*prompted, *session.offers(hand.pieces)]
    _add_offers(menu, hand, [offer for offer in offers if offer.role != "override"])
    for add_to in hand.menu_parts:
        add_to(menu)
    if len(counters) > 1:
        menu.addSeparator()
        for counter in counters:
            own = submenu(menu, counter.name)
            entry(own, "Select it alone", partial(hand.select, counter.ids))
            _add_offers(own, hand, session.offers([counter.id]), counter.id)
    menu.addSeparator()
    overruling = submenu(menu, "Overrule the referee")
    _add_offers(overruling, hand, [offer for offer in offers if offer.role == "override"])
    overrule.fill(overruling, hand, parent)
    return menu


def _heading(menu: QMenu, text: str) -> None:
    if text:
        heading = menu.addAction(literal(text))
        heading.setEnabled(False)
        bold = menu.font()
        bold.setBold(True)
        heading.setFont(bold)


def _add_offers(menu: QMenu, hand: Hand, offers: Sequence[Offer], alone: str = "") -> None:
    """`alone` is the one counter of the selection that the offers are for."""

    def take(offer: Offer) -> None:
        if alone:
            hand.select([alone])
        hand.take(offer)

    menu.setToolTipsVisible(True)
    for group, members in grouped(offers):
        menu.addSeparator()
        _heading(menu, group)
        for offer in members:
            text = f"{offer.label}  –  {offer.refusal}" if offer.refusal else offer.label
            action = entry(menu, text, partial(take, offer), offer.checked)
            action.setEnabled(offer.refusal is None)
            action.setToolTip(rich_tip(offer.detail or text))
