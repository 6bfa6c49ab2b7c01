"""Hex numbers in a briefing, a hint or an event, which follow their hexes when those are numbered afresh."""

import re
from collections.abc import Callable
from typing import NamedTuple

from efsdesk.board import HexGrid, Space
from efsdesk.editing.design import Design
from efsdesk.editing.texts import Spot, reworded
from efsdesk.engine.wording import first_few

_WORD = re.compile(r"[^\W_]+")
_JOINTS = "-.,:_"
# With a sheet's name and a separator, as in B-03.12.
_MOST_WORDS = 3
_YEAR = re.compile(r"19(1[4-9]|3[6-9]|4[0-5])")
_BEFORE_A_HEX = re.compile(r"(\bhex(es)?|\bat|\()\s*$", re.IGNORECASE)
_AFTER_A_FIGURE = re.compile(r"\s*(%|(men|troops|tanks|guns|aircraft|km|miles|hours|hrs|points|VP)\b)", re.IGNORECASE)


class Renumbering(NamedTuple):
    """`changed` maps each old number that the texts mention to its new one. `lost` are those of hexes that are gone."""

    design: Design
    changed: dict[str, str]
    lost: list[str]

    @property
    def summary(self) -> str:
        sentences = []
        if changed := [f"{old} to {new}" for old, new in self.changed.items()]:
            sentences.append(f"Changed in the texts: {first_few(changed, 6)}.")
        if self.lost:
            sentences.append(f"The texts name hexes that are gone: {first_few(self.lost, 6)}.")
        return " ".join(sentences)


def renumbering(old: HexGrid, design: Design, move: Callable[[Space], Space | None]) -> Renumbering:
    """For a design that has been moved from the `old` grid, and whose texts still have the old numbers."""
    changed, lost = dict[str, str](), list[str]()

    def new_label(label: str, space: Space) -> str:
        if (there := move(space)) is None:
            lost.append(label)
        elif (new := design.board.label(there)) != label:
            changed[label] = new
        return changed.get(label, label)

    def renumbered(text: str, spot: Spot) -> str:
        return _replaced(text, old, new_label) if spot.kind == "prose" or spot.key == "summary" else text

    # The units have no prose, and are most of a set-up.
    setup = reworded(design.with_units(()).setup, renumbered)
    return Renumbering(design.with_setup(setup).with_units(design.units), changed, list(dict.fromkeys(lost)))


def _replaced(text: str, grid: HexGrid, new_label: Callable[[str, Space], str]) -> str:
    words, parts, done = list(_WORD.finditer(text)), [], 0
    for n, first in enumerate(words):
        if first.start() < done:
            continue
        run = [first]
        for word in words[n + 1 : n + _MOST_WORDS]:
            if word.start() == run[-1].end() + 1 and text[word.start() - 1] in _JOINTS:
                run.append(word)
        for last in reversed(run):
            start, end = first.start(), last.end()
            space = grid.find(label := text[start:end])
            if space is not None and grid.label(space) == label and _means_a_hex(text[:start], label, text[end:]):
                parts += [text[done:start], new_label(label, space)]
                done = end
                break
    return "".join([*parts, text[done:]])


def _means_a_hex(before: str, label: str, after: str) -> bool:
    """Not a year of the wars, nor a number of men."""
    return not _AFTER_A_FIGURE.match(after) and bool(not _YEAR.fullmatch(label) or _BEFORE_A_HEX.search(before[-12:]))
