"""Whether typed words mean a name, whatever its case, accents, alphabet and punctuation."""

import re
from collections.abc import Collection
from functools import lru_cache

from efsdesk.board.areas import AreaMap
from efsdesk.board.board import Board
from efsdesk.board.geometry import Space

WHOLE = 2
"""The greatest `likeness` at which all of a name was typed."""

_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b")
_WORD = re.compile(r"\d+(?:/\d+)*|[a-z]+")
# Keyboards without them write ä, ö, ü, ø and å as ae, oe, ue, oe and aa.
_SPELT_OUT = re.compile(r"(?<=[aou])e|(?<=a)a")


@lru_cache(maxsize=2**16)
def words_of(text: str) -> tuple[str, ...]:
    """In plain small letters: "10th Pz., Königsberg" is 10, pz and konigsberg."""
    from anyascii import anyascii

    plain = re.sub("['`]", "", anyascii(text).lower())
    return tuple(_WORD.findall(_ORDINAL.sub("", plain)))


@lru_cache(maxsize=2**16)
def _loose(word: str) -> str:
    return _SPELT_OUT.sub("", word)


def begins(typed: str, word: str) -> bool:
    """Both are from `words_of`. A word may be cut short, but a number may not: 18 is not 180."""
    return typed == word if typed[0].isdigit() else _loose(word).startswith(_loose(typed))


def likeness(typed: str, name: str) -> int | None:
    """How far the typed text is from being the name: 0 to the letter, up to `WHOLE` in spelling, then in part."""
    asked, words = words_of(typed), words_of(name)
    if typed.strip().casefold() == name.casefold():
        return 0
    if not asked:
        return None
    run, whole = "".join(asked), "".join(words)
    if _runs_alike(asked, words):
        return 1 if run == whole else WHOLE
    if all(any(begins(part, word) for word in words) for part in asked):
        return 3 if begins(asked[0], words[0]) else 4
    return 5 if run.isalpha() and _loose(run) in _loose(whole) else None


def _runs_alike(asked: tuple[str, ...], words: tuple[str, ...]) -> bool:
    """Spaces do not count between letters, but they do between numbers."""
    same_numbers = [word for word in asked if not word.isalpha()] == [word for word in words if not word.isalpha()]
    return same_numbers and "".join(map(_loose, asked)) == "".join(map(_loose, words))


def spaces_called(board: Board, text: str, kinds: Collection[str] = ("place",)) -> list[Space]:
    """The areas or places whose whole name this is, in the nearest spelling. Several are a tie."""
    names = [(name.text, name.space) for name in board.names if name.kind in kinds]
    if isinstance(board.geometry, AreaMap):
        names += [(area.name, space) for space, area in enumerate(board.geometry.areas)]
    if to_the_letter := [space for name, space in names if name.casefold() == text.strip().casefold()]:
        return list(dict.fromkeys(to_the_letter))
    found = [(far, space) for name, space in names if (far := likeness(text, name)) is not None and far <= WHOLE]
    return list(dict.fromkeys(space for far, space in found if far == min(found)[0]))
