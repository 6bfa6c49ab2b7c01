"""How numbers and lists are put into sentences."""

import re
from collections.abc import Iterable, Sequence
from string import ascii_uppercase


def counted(number: int, noun: str) -> str:
    """Such as "1 unit" or "3 hexes"."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}es" if noun.endswith("x") else f"{number:,} {noun}s"


def in_a_row(names: Iterable[str]) -> str:
    """Such as "A, B and C"."""
    *most, last = list(names) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def dotted(*parts: str) -> str:
    """Those that are not empty, with a dot between them."""
    return " · ".join(filter(None, parts))


def paragraphs(text: str) -> list[str]:
    """A blank line ends one, and a line that begins with "- " or "* " is an item of a list. Other lines run on."""
    parts = re.split(r"\n\s*\n", re.sub(r"(?m)^[ \t]*[-*•] ", "\n• ", text))
    return [" ".join(part.split()) for part in parts if part.strip()]


def first_few(names: Sequence[str], most: int = 12) -> str:
    """Such as "A, B and 7 more"."""
    listed = ", ".join(names[:most])
    return f"{listed} and {len(names) - most} more" if len(names) > most else listed


def first_few_quoted(names: Iterable[str]) -> str:
    return first_few([f'"{name}"' for name in names], 8)


def spaced_out(name: str) -> str:
    """The words of "DarkForest", with a space between them."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)


def letter(index: int) -> str:
    """A, B and so on, then AA. It marks a place on the map, where a figure would be read as a strength."""
    rounds, place = divmod(index, len(ascii_uppercase))
    return ascii_uppercase[place] * (rounds + 1)


def suggestion(word: str, known: Iterable[str], listing: bool = True) -> str:
    """The end of a message about an unknown name: the likely one, or with `listing` all of them if they are few."""
    import difflib

    names = list(known)
    folded = {name.casefold(): name for name in names}
    if close := difflib.get_close_matches(word.casefold(), folded, n=1, cutoff=0.6):
        return f'; did you mean "{folded[close[0]]}"?'
    return f"; use one of: {', '.join(names)}" if listing and 0 < len(names) <= 30 else ""


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
