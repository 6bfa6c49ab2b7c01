"""Exact numbers as JSON has them."""

from fractions import Fraction


def json_number(number: int | Fraction) -> int | float:
    return int(number) if number == int(number) else float(number)
