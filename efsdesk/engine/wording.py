"""How numbers and lists are put into sentences."""

from collections.abc import Iterable


def counted(number: int, noun: str) -> str:
    """Such as "1 unit" or "3 hexes"."""
    if number == 1:
        return f"1 {noun}"
    return f"{number} {noun}es" if noun.endswith("x") else f"{number} {noun}s"


def in_a_row(names: Iterable[str]) -> str:
    """Such as "A, B and C"."""
    *most, last = list(names) or [""]
    return f"{', '.join(most)} and {last}" if most else last
