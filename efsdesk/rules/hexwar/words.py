"""How names and numbers are put into sentences and onto counters."""

import re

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


def leading_number(name: str) -> str:
    """The 18 of "18th Rifle Division", which designates a counter that is given no designation."""
    number = re.match(r"\d+", name)
    return number[0] if number else ""
