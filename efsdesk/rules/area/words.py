"""How lists, numbers and dice are put into sentences."""

from collections.abc import Iterable


def joined(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'s' * (number != 1)}"


def rolled(dice: Iterable[int]) -> str:
    return ", ".join(map(str, dice))
