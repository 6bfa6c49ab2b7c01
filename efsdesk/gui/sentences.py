"""The rules' phrases and figures as the window words them, with their clause ids set apart or linked."""

import html
import re
from collections import Counter
from collections.abc import Collection, Iterable
from fractions import Fraction

from efsdesk.engine.reference import CLAUSE_ID
from efsdesk.engine.wording import in_a_row
from efsdesk.gui.style import ACCENT

_IDS = rf"{CLAUSE_ID.pattern}(?:(?:, | and ){CLAUSE_ID.pattern})*"
# Ids in brackets of their own, or at the end of other words in brackets.
_CITATION = re.compile(rf" ?\({_IDS}\)|[,;] {_IDS}(?=\))")
WORD_JOINER = "\u2060"


def citations(text: str) -> list[str]:
    return CLAUSE_ID.findall(text)


def uncited(text: str) -> str:
    """An id that is a part of the sentence itself stays."""
    return _CITATION.sub("", text)


def unbroken(id: str) -> str:
    """Qt ends a line at a hyphen that a letter follows, whatever the style says."""
    return re.sub(r"-(?=\D)", f"-{WORD_JOINER}", id)


def linked(text: str, known: Collection[str], ink: str = ACCENT) -> str:
    """Plain text as HTML, in which each of the `known` clause ids is a link."""

    def link(found: re.Match[str]) -> str:
        if (id := found[0]) not in known:
            return id
        return f'<a href="rule:{id}" style="color: {ink}; text-decoration: none">{unbroken(id)}</a>'

    return CLAUSE_ID.sub(link, html.escape(text, quote=False)).replace("\n", "<br>")


def dotted(*parts: str) -> str:
    """Those that are not empty, on one line."""
    return "  ·  ".join(filter(None, parts))


def whole_percent(chance: Fraction | float) -> str:
    """It never rounds to nothing or to certainty."""
    whole = round(chance * 100)
    return f"{min(max(whole, 1), 99) if 0 < chance < 1 else whole}%"


def a_few(names: Iterable[str], most: int) -> str:
    """Such as "A ×2, B and 5 more", in at most so many parts."""
    counts = list(Counter(names).items())
    shown = counts if len(counts) <= most else counts[: most - 1]
    parts = [name if count == 1 else f"{name} ×{count}" for name, count in shown]
    if others := sum(count for _, count in counts[len(shown) :]):
        parts.append(f"{others} more")
    return in_a_row(parts)


def sentences(phrases: Iterable[str]) -> str:
    """One paragraph, in which each phrase has its capital and its full stop."""
    made = []
    for phrase in filter(None, map(str.strip, phrases)):
        stop = "" if uncited(phrase).endswith((".", "?", "!", "…")) else "."
        made.append(f"{phrase[0].upper()}{phrase[1:]}{stop}")
    return " ".join(made)
