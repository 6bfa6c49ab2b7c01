"""The turn track under the map."""

from efsdesk.gui.widgets import Card
from tests.gui.driver import Table, words_in


def test_the_turn_track_shows_where_units_arrive(qtbot):
    table = Table.open(qtbot, "europa-cherbourg")
    table.keys("Esc", "Y")
    strip = table.page.panes.turns
    assert "Aug II" in words_in(strip)
    card = next(card for card in strip.findChildren(Card) if "3rd Armored Division" in card.accessibleName())
    table.click(card)
    assert table.label(table.page.canvas.marked) == "0803"
