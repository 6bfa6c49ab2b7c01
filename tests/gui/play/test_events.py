"""Events in the window."""

from tests.engine.events.helpers import ENTERS, offer, on, table
from tests.gui.driver import Table, words_in


def test_a_message_stays_until_it_is_closed_and_a_choice_is_answered_with_the_mouse(qtbot):
    game = table(on(ENTERS, [{"message": "Mind <b>the</b> flank"}, *offer(2, [], "axis")])).game
    t = Table.of_game(qtbot, game)
    t.drag_counter("inf", "0301")
    card = t.page.cards.messages
    assert "Mind <b>the</b> flank" in words_in(card)
    t.press("Take")
    assert (t.game.rules.score(t.game.seen)["axis"], card.isVisible()) == (-2, True)
    t.press("Close", card)
    t.drag_counter("inf", "0401")
    assert not card.isVisible()
