"""How printed maps number their hexes."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from msgspec import Struct

PATTERN_FIELD = re.compile(r"\{(column|row)(?::([1-6A]))?\}")
"""In a pattern: a number, a number padded to so many digits, or letters."""


class Numbering(Struct, frozen=True, kw_only=True, rename="kebab"):
    """The default is column then row, from 0101 at the top left."""

    first_column: int = 1
    first_row: int = 1
    columns_run: Literal["right", "left"] = "right"
    rows_run: Literal["down", "up"] = "down"
    order: Literal["column-row", "row-column"] = "column-row"
    letters: Literal["none", "columns", "rows"] = "none"
    past_z: Literal["aa-ab", "aa-bb"] = "aa-ab"
    # 0 means two digits, or three where a number passes 99.
    digits: int = 0
    separator: str = ""
    # The whole label, such as "W{column:2}{row:2}". It takes the place of order, letters, digits and separator.
    pattern: str = ""

    def label(self, column: int, row: int, columns: int, rows: int) -> str:
        """The label of a hex, counted from 0 at the top left of a block of this size."""
        across = self.first_column + (column if self.columns_run == "right" else columns - 1 - column)
        down = self.first_row + (row if self.rows_run == "down" else rows - 1 - row)
        if self.pattern:
            return self.spell(across, down)
        width = _width(self, columns, rows)
        parts = [
            self._as_letters(across) if self.letters == "columns" else f"{across:0{width}}",
            self._as_letters(down) if self.letters == "rows" else f"{down:0{width}}",
        ]
        return self.separator.join(parts if self.order == "column-row" else parts[::-1])

    def spell(self, column: int, row: int) -> str:
        """The pattern, filled with these printed numbers."""

        def filled(field: re.Match[str]) -> str:
            number = column if field[1] == "column" else row
            return self._as_letters(number) if field[2] == "A" else f"{number:0{field[2] or 1}}"

        return PATTERN_FIELD.sub(filled, self.pattern)

    def is_lettered(self, axis: Literal["column", "row"]) -> bool:
        return f"{{{axis}:A}}" in self.pattern if self.pattern else self.letters == f"{axis}s"

    def is_writable(self) -> bool:
        """Numbers start at 0, and letters at 1."""
        return self.first_column >= self.is_lettered("column") and self.first_row >= self.is_lettered("row")

    def parse(self, label: str, columns: int, rows: int) -> tuple[int, int] | None:
        """The column and row of a label, or None if the block has no such hex. It does not read a pattern."""
        parts = self._split(label, _width(self, columns, rows))
        if parts is None:
            return None
        across, down = parts if self.order == "column-row" else parts[::-1]
        if across.isdigit() == (self.letters == "columns") or down.isdigit() == (self.letters == "rows"):
            return None
        column, row = self.number_of(across) - self.first_column, self.number_of(down) - self.first_row
        if not (0 <= column < columns and 0 <= row < rows):
            return None
        return (
            column if self.columns_run == "right" else columns - 1 - column,
            row if self.rows_run == "down" else rows - 1 - row,
        )

    def number_of(self, part: str) -> int:
        """The number that half a label stands for, A being 1. It is -1 for letters that this style never writes."""
        if part.isdigit() or self.past_z == "aa-ab":
            return _as_number(part)
        return 26 * (len(part) - 1) + _as_number(part[0]) if len(set(part)) == 1 else -1

    def _as_letters(self, number: int) -> str:
        repeats, letter = divmod(number - 1, 26)
        return _as_letters(number) if self.past_z == "aa-ab" else _as_letters(letter + 1) * (repeats + 1)

    def _split(self, label: str, width: int) -> tuple[str, str] | None:
        if not label.isascii() or len(label) > 24:
            return None
        if not self.separator and self.letters == "none":
            return (label[:width], label[width:]) if label.isdigit() and len(label) == 2 * width else None
        between = re.escape(self.separator.upper())
        found = re.fullmatch(rf"([A-Z]++|[0-9]++){between}([A-Z]+|[0-9]+)", label.upper())
        return (found[1], found[2]) if found else None


class Sheet(Struct, frozen=True, kw_only=True, rename="kebab"):
    """One printed sheet of a larger map. `left` and `top` count hexes from 0.

    With a numbering of its own, its labels are its name, a hyphen and that number: B-0101. A numbering with a
    pattern spells the whole label.
    """

    name: str
    left: int = 0
    top: int = 0
    columns: int
    rows: int
    numbering: Numbering | None = None

    def holds(self, column: int, row: int) -> bool:
        return self.left <= column < self.left + self.columns and self.top <= row < self.top + self.rows

    def label(self, column: int, row: int) -> str | None:
        """For a column and a row of the whole map. None if the sheet has no numbers of its own."""
        if self.numbering is None:
            return None
        number = self.numbering.label(column - self.left, row - self.top, self.columns, self.rows)
        return number if self.numbering.pattern else f"{self.name}-{number}"


class LabelTable:
    """Every label of a map whose labels cannot be taken apart again. No two are alike, whatever their case."""

    def __init__(self, count: int, wishes: Iterable[tuple[int, str]]) -> None:
        """Of hexes that want one label, the first gets it, and the next "0101 (2)". A hex's first wish counts."""
        self.labels = [""] * count
        self._spaces: dict[str, int] = {}
        twins = Counter[str]()
        for space, wish in wishes:
            if self.labels[space]:
                continue
            label = wish
            while self._spaces.setdefault(label.casefold(), space) != space:
                twins[wish] += 1
                label = f"{wish} ({twins[wish] + 1})"
            self.labels[space] = label

    def find(self, label: str) -> int | None:
        return self._spaces.get(label.strip().casefold())


@lru_cache(maxsize=64)
def _width(style: Numbering, columns: int, rows: int) -> int:
    if style.digits and (style.separator or style.letters != "none"):
        return style.digits
    # With nothing between two numbers, only a fixed width tells where the first one ends.
    highest = max(
        0 if style.letters == "columns" else style.first_column + columns - 1,
        0 if style.letters == "rows" else style.first_row + rows - 1,
    )
    return max(style.digits or 2, len(str(highest)))


def _as_letters(number: int) -> str:
    letters = ""
    while number > 0:
        number, digit = divmod(number - 1, 26)
        letters = chr(ord("A") + digit) + letters
    return letters


def _as_number(part: str) -> int:
    if part.isdigit():
        return int(part)
    number = 0
    for letter in part:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number
