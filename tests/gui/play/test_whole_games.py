"""The window shows every decision of a random game, and every legal answer can be clicked."""

import pytest

from efsdesk.gui.play.panel.offers import OfferCard, OfferChip
from efsdesk.opponent import RandomPlayer
from tests.gui.driver import Table, settle, words_in

MOST_ACTIONS = 400


@pytest.mark.parametrize("name", ["dnieper-crossing", "special-units"])
def test_every_kind_of_prompt_is_shown_with_its_offers(qtbot, name):
    table, player = Table.open(qtbot, name, seed=5), RandomPlayer("5")
    page, game, seen = table.page, table.game, set()
    while not game.over and game.done < MOST_ACTIONS:
        prompt = game.prompt()
        kind = type(game.state.steps[-1]), game.state.phase, prompt.worksheet is None
        if kind not in seen:
            seen.add(kind)
            page.session.refresh()
            page.panel.drawer.setCurrentIndex(len(seen) % 4)
            settle()
            widgets = [*page.panel.upper.findChildren(OfferCard), *page.panel.upper.findChildren(OfferChip)]
            shown = [widget.offer for widget in widgets if widget.isVisible()]
            assert all(offer in shown or offer is page.session.main_offer for offer in prompt.offers)
            for piece in prompt.waiting[:2]:
                page.hand.select([piece])
                table.keys("T")
                assert page.session.counter(piece).name in words_in(page.panel.inspector)
        game.act(player.choose(game.rules, game.seen, prompt))
    assert len(seen) >= 5
    if game.over:
        page.session.refresh()
        assert game.outcome().headline in words_in(page.cards.sheet)
