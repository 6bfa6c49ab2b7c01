"""The row of values on a counter, from the marks of ink on it."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby, pairwise
from typing import NamedTuple

import numpy as np

from efsdesk.formats.importers.counters.digits import NO_DIGIT, Ink, classified

# Heights are shares of the counter's, and gaps are shares of a digit's height.
_LOWEST, _HIGHEST = 0.1, 0.5
_SPACE, _WIDE_SPACE = 0.3, 0.48


class Mark(NamedTuple):
    """A connected patch of ink."""

    left: int
    top: int
    ink: Ink

    @property
    def height(self) -> int:
        return int(self.ink.shape[0])

    @property
    def right(self) -> int:
        return self.left + int(self.ink.shape[1])

    @property
    def middle(self) -> float:
        return self.top + self.height / 2


class _Digit(NamedTuple):
    mark: Mark
    value: int
    chance: float


def values_among(marks: Sequence[Mark], side: int) -> str:
    """Such as 4-4-6, or empty. The largest and lowest row of two or three numbers is taken, or a column of three."""
    tall = [m for m in marks if _LOWEST * side <= m.height <= _HIGHEST * side and m.ink.shape[1] < 5 * m.height]
    digits, others = list[_Digit](), [mark for mark in marks if mark.height < _LOWEST * side]
    for whole in tall:
        parts, hyphens = _without_hyphens(whole)
        found = [_digits_in(part) for part in parts]
        if hyphens and not all(found):
            found, hyphens = [_digits_in(whole)], []
        digits += chain(*found)
        others += hyphens if all(found) else [whole]
    rows = [(_worth(row, others, side), _numbers(row, others)) for row in _rows(digits)]
    rows += _column(digits)
    return max(((worth, text) for worth, text in rows if worth > 0 and text), default=(0, ""))[1]


def _without_hyphens(mark: Mark) -> tuple[list[Mark], list[Mark]]:
    """In small or heavy type they run into the digits. There, a column has ink only in a thin band at half height."""
    if mark.ink.shape[1] < 0.7 * mark.height:
        return [mark], []
    band = mark.ink[int(0.38 * mark.height) : int(0.8 * mark.height)].sum(axis=0)
    thin = (band == mark.ink.sum(axis=0)) & (band < 0.28 * mark.height)
    parts, hyphens, start = [], [], 0
    for is_thin, run in groupby(enumerate(thin.tolist()), lambda column: column[1]):
        columns = [n for n, _ in run]
        if is_thin and len(columns) > 0.17 * mark.height:
            # The bar of a 4 is as thin as a hyphen, so a digit keeps a little on each side.
            parts += _cut(mark, start, columns[0] + mark.height // 8)
            hyphens += _cut(mark, columns[0], columns[-1] + 1)
            start = columns[-1] + 1 - mark.height // 12
    return [part for part in (*parts, *_cut(mark, start, len(thin))) if part.height > mark.height / 2], hyphens


def _digits_in(mark: Mark, depth: int = 3) -> list[_Digit]:
    """Digits that run into each other are cut where they are thinnest, and then each part must be sure."""
    value, chance = classified(mark.ink)
    if value != NO_DIGIT and (depth == 3 or chance > 0.9):
        return [_Digit(mark, value, chance)]
    wide, margin = mark.ink.shape[1], mark.height // 3
    if wide < 0.85 * mark.height or depth == 1:
        return []
    cut = margin + int(mark.ink.sum(axis=0)[margin : wide - margin].argmin())
    halves = [*_cut(mark, 0, cut), *_cut(mark, cut + 1, wide)]
    found = [_digits_in(half, depth - 1) for half in halves if half.height > 0.7 * mark.height]
    return list(chain(*found)) if all(found) else []


def _cut(mark: Mark, start: int, end: int) -> list[Mark]:
    """These columns of it, unless they are empty."""
    rows = np.flatnonzero(mark.ink[:, start:end].any(axis=1))
    if not len(rows):
        return []
    return [Mark(mark.left + start, mark.top + int(rows[0]), mark.ink[rows[0] : rows[-1] + 1, start:end])]


def _rows(digits: list[_Digit]) -> Iterator[list[_Digit]]:
    """Round the tallest digit first. Far smaller ones in its row are superscripts."""
    while digits:
        tallest = max(digits, key=lambda digit: digit.mark.height).mark
        row = [digit for digit in digits if abs(digit.mark.middle - tallest.middle) < 0.4 * tallest.height]
        digits = [digit for digit in digits if all(digit is not taken for taken in row)]
        yield sorted((digit for digit in row if digit.mark.height > 0.6 * tallest.height), key=lambda d: d.mark.left)


def _column(digits: Sequence[_Digit]) -> Iterator[tuple[float, str]]:
    """Three numbers one above the other, in the largest type on the counter."""
    height = max((digit.mark.height for digit in digits), default=0)
    rows = list(_rows([digit for digit in digits if digit.mark.height > 0.85 * height]))
    rows.sort(key=lambda row: row[0].mark.top)
    middles = [(row[0].mark.left + row[-1].mark.right) / 2 for row in rows]
    if len(rows) == 3 and max(map(len, rows)) <= 2 and max(middles) - min(middles) < 0.6 * height:
        yield 2 * height, "-".join("".join(str(digit.value) for digit in row) for row in rows)


def _worth(row: Sequence[_Digit], others: Sequence[Mark], side: int) -> float:
    """Nothing for a row that is more likely a name or a drawing."""
    tallest = max((digit.mark for digit in row), key=lambda mark: mark.height)
    letters = sum(abs(m.middle - tallest.middle) < 0.3 * tallest.height < 0.5 * m.height for m in others)
    chance = sum(digit.chance for digit in row) / len(row)
    if letters >= len(row) or chance < 0.75:
        return 0
    return chance * tallest.height * (1 + tallest.middle / side) * (len(row) - letters) / len(row)


def _numbers(row: Sequence[_Digit], others: Sequence[Mark]) -> str:
    height, gaps, cuts = max(digit.mark.height for digit in row), [], []
    for n, ((before, _, _), (after, _, _)) in enumerate(pairwise(row)):
        between = (m for m in others if before.right - 3 <= (m.left + m.right) / 2 <= after.left + 3)
        if any(abs(mark.middle - before.middle) < 0.55 * height for mark in between):
            cuts.append(n)
        gaps.append((after.left - before.right) / height)
    if not gaps or len(row) > 7 or (len(row) == 2 and gaps[0] < _SPACE and not cuts):
        return ""
    if not cuts:
        # Evenly set digits are a number each. A number of two digits shows by its far smaller gap.
        widest = sorted(gaps, reverse=True)
        two_numbers = len(row) == 2 or (widest[1] < min(_WIDE_SPACE, widest[0] / 2) and widest[0] > _SPACE)
        cuts = sorted(range(len(gaps)), key=lambda n: -gaps[n])[: 1 if two_numbers else 2]
    cuts += [n for n, gap in enumerate(gaps) if gap > _WIDE_SPACE]
    numbers = "".join(f"{digit.value} " if n in cuts else str(digit.value) for n, digit in enumerate(row)).split()
    numbers = [*numbers[:2], numbers[-1]] if len(numbers) > 3 else numbers
    if any(len(number) > 2 or (len(number) == 2 and number[0] == "0") for number in numbers):
        return ""
    return "-".join(numbers)
