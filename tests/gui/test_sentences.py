"""Figures and lists as the window words them."""

from fractions import Fraction

from PySide6.QtGui import QTextDocument

from efsdesk.gui.sentences import a_few, linked, whole_percent


def test_a_chance_never_rounds_to_nothing_or_to_certainty():
    chances = 0, Fraction(1, 1000), 0.5, Fraction(999, 1000), 1
    assert list(map(whole_percent, chances)) == ["0%", "1%", "50%", "99%", "100%"]


def test_the_rest_of_a_list_is_counted_in_units_and_not_in_names():
    assert a_few("aab", 2) == "a ×2 and b"
    assert a_few("aabcc", 2) == "a ×2 and 3 more"


def test_a_line_never_ends_inside_a_clause_id(qapp):
    document = QTextDocument()
    document.setHtml(linked("The defenders are eliminated (EU-CBT-6)", {"EU-CBT-6"}))
    start = document.toPlainText().index("EU")
    for width in range(150, 330, 10):
        document.setTextWidth(width)
        document.size()
        layout = document.firstBlock().layout()
        assert layout.lineAt(layout.lineCount() - 1).textStart() <= start
