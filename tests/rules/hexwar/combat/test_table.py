from fractions import Fraction

import pytest

from efsdesk.rules.hexwar.combat.table import OddsTable

ROWS = [(f"a{roll}", f"b{roll}", f"c{roll}") for roll in range(5)]
TABLE = OddsTable(("1-2", "3:2", "3-1"), ROWS, lowest_roll=0, die=3, too_low="lost")


@pytest.mark.parametrize(
    ("attack", "defense", "column"),
    [(1, 3, None), (1, 2, 0), (14, 10, 0), (15, 10, 1), (Fraction(3, 4), Fraction(1, 2), 1), (99, 1, 2), (1, 0, 2)],
)
def test_odds_round_down(attack, defense, column):
    assert TABLE.column(attack, defense) == column


def test_a_shift_stops_at_the_top_and_falls_off_the_bottom():
    assert [TABLE.column(3, 2, shift) for shift in range(-2, 3)] == [None, 0, 1, 2, 2]


def test_a_roll_beyond_the_table_reads_as_its_end():
    assert TABLE.faces(1) == ("b1", "b2", "b3")
    assert TABLE.faces(1, -2) == ("b0", "b0", "b1")
    assert TABLE.faces(1, 2) == ("b3", "b4", "b4")
    assert TABLE.faces(None, 2) == ("lost",) * 3


def test_the_price_of_the_next_column():
    assert [TABLE.following(column) for column in (None, 0, 1, 2)] == [0, 1, 2, None]
    assert TABLE.price(1, 4, 5) == Fraction(7, 2)
