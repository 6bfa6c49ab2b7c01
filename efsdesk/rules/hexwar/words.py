"""How names and numbers are put into sentences and onto counters."""

import re
from collections.abc import Iterable, Sequence

SIZE_MARKS = {
    "company": "I",
    "battery": "I",
    "battalion": "II",
    "regiment": "III",
    "brigade": "X",
    "division": "XX",
    "corps": "XXX",
    "army": "XXXX",
}


def spoken(name: str) -> str:
    return name.replace("-", " ")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 'es' if noun.endswith('x') else 's'}"


def in_a_row(names: Iterable[str]) -> str:
    """Such as "A, B and C"."""
    *most, last = list(names) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def few_named(units: Sequence[str]) -> str:
    """Their names, or for a tooltip's sake their number if they are many."""
    return counted(len(units), "unit") if len(units) > 3 else in_a_row(units)


def leading_number(name: str) -> str:
    """The 18 of "18th Rifle Division", which designates a counter that is given no designation."""
    number = re.match(r"\d+", name)
    return number[0] if number else ""
