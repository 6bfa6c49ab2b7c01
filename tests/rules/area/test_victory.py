"""Winning the area game (AA-VIC-1 to AA-VIC-3)."""

from tests.rules.area.helpers import Board, holding


def winner(rounds=1, **more):
    t = Board(power="us", phase="purchase", **more)
    while not t.game.over and t.game.state.turn <= rounds:
        t.end()
    return t.game.outcome().winner if t.game.over else None


def test_victory_by_capitals_at_the_end_of_a_round():
    """AA-VIC-1"""
    assert winner(powers=holding(ger="Rus")) is None
    assert winner(powers=holding(ger="Rus Home")) == "axis"
    assert winner(powers=holding(ger="Rus Home", us="Nippon")) is None
    assert winner(powers=holding(uk="Reich")) is None
    assert winner(powers=holding(uk="Reich", us="Nippon")) == "allies"
    assert not Board(power="ger", powers=holding(ger="Rus Home")).until("us-purchase").game.over


def test_victory_by_income():
    """AA-VIC-2"""
    goals = Board().now.setup.victory
    assert (goals.axis_income, goals.allies_income) == (84, 0)
    assert [winner(victory={"axis-income": n}) for n in (21, 22)] == ["axis", None]
    assert [winner(victory={"allies-income": n}) for n in (32, 33)] == ["allies", None]


def test_after_the_last_round_growth_decides():
    """AA-VIC-3"""
    assert [winner(14), winner(15)] == [None, "allies"]
    assert winner(victory={"last-round": 1}, powers=holding(ger="Isle")) == "axis"
    assert winner(victory={"axis-capitals": 1}, powers=holding(ger="Rus")) == "axis"
