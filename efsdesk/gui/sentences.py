"""The rules' phrases as sentences, with their clause ids set apart."""

import re
from collections.abc import Iterable

from efsdesk.engine.reference import CLAUSE_ID

_IDS = rf"{CLAUSE_ID.pattern}(?:(?:, | and ){CLAUSE_ID.pattern})*"
# Ids in brackets of their own, or at the end of other words in brackets.
_CITATION = re.compile(rf" ?\({_IDS}\)|[,;] {_IDS}(?=\))")


def citations(text: str) -> list[str]:
    return CLAUSE_ID.findall(text)


def uncited(text: str) -> str:
    """An id that is a part of the sentence itself stays."""
    return _CITATION.sub("", text)


def sentences(phrases: Iterable[str]) -> str:
    """One paragraph, in which each phrase has its capital and its full stop."""
    made = []
    for phrase in filter(None, map(str.strip, phrases)):
        stop = "" if uncited(phrase).endswith((".", "?", "!", "…")) else "."
        made.append(f"{phrase[0].upper()}{phrase[1:]}{stop}")
    return " ".join(made)
