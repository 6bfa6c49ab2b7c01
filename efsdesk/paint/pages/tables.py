"""Tables as rows of a page. Cells wrap, and the column heads are repeated on each page."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from PySide6.QtCore import QRectF

from efsdesk.paint.lettering.fonts import CENTRE, LEFT, text_width, wrapped
from efsdesk.paint.pages.parts import INK, PALE, RULE, SHADE, Box, Moved, Part, Rule, Text
from efsdesk.paint.pages.rows import Row

_PAD, _LEADING = 1.3, 1.25
_LONGEST_CODE = 22
# A taller row is split, so that it can run on to the next page.
_MOST_LINES = 10
SAMPLE = 5.0
"""The side of the picture that a row can have before its first cell."""


class Table(NamedTuple):
    """With no `columns` it has no head. `samples` are pictures on a square of 100, by the first cell of their row."""

    columns: Sequence[str]
    cells: Sequence[Sequence[str]]
    size: float = 2.9
    samples: Mapping[str, Part] = {}

    @property
    def grid(self) -> list[list[str]]:
        """The head and the cells, with every row as long as the longest."""
        lines = [self.columns, *self.cells] if self.columns else self.cells
        count = max(map(len, lines), default=0)
        return [[*line, *[""] * (count - len(line))] for line in lines]

    @property
    def indent(self) -> float:
        return SAMPLE + _PAD if self.samples else 0

    def widths(self, *, of_words: bool = False) -> list[float]:
        """Those at which nothing wraps, or else those of each column's longest word."""
        cut, found = None if of_words else "\n", []
        for column in zip(*self.grid, strict=True):
            pieces = (piece for text in column for piece in text.split(cut))
            found.append(max((text_width(piece, self.size, True) for piece in pieces), default=0) + 2 * _PAD)
        return [found[0] + self.indent, *found[1:]] if found else []


class _Column(NamedTuple):
    """Its text has `room` from `start` on."""

    left: float
    start: float
    room: float
    align: float


def table_rows(table: Table, width: float) -> list[Row]:
    if not table.cells:
        return []
    grid, columns, left = table.grid, list[_Column](), 0.0
    for number, each in enumerate(_fitted(table, width)):
        coded = number and table.columns and all(len(line[number]) <= _LONGEST_CODE for line in grid[1:])
        indent = _PAD + (0 if number else table.indent)
        columns.append(_Column(left, left + indent, each - indent - _PAD, CENTRE if coded else LEFT))
        left += each
    head = _rows_of(table, columns, width, grid.pop(0), SHADE)[0]._replace(heading=True) if table.columns else None
    body = [row for n, line in enumerate(grid) for row in _rows_of(table, columns, width, line, PALE if n % 2 else "")]
    return [head, *(row._replace(lead=head) for row in body)] if head else body


def _fitted(table: Table, width: float) -> list[float]:
    """Spare room is shared. Where there is too little the widest columns wrap, and at worst the letters shrink."""
    wanted, least = table.widths(), table.widths(of_words=True)
    if (spare := width - sum(wanted)) >= 0:
        return [each + spare / len(wanted) for each in wanted] if table.columns else [*wanted[:-1], wanted[-1] + spare]
    if sum(least) >= width:
        return [each * width / sum(least) for each in least]
    low, high = 0.0, width
    for _ in range(20):
        cap = (low + high) / 2
        widths = [max(word, min(each, cap)) for word, each in zip(least, wanted, strict=True)]
        low, high = (cap, high) if sum(widths) <= width else (low, cap)
    return widths


def _rows_of(table: Table, columns: Sequence[_Column], width: float, line: Sequence[str], fill: str) -> list[Row]:
    cells, rows, leading = [], [], table.size * _LEADING
    bolds = [fill == SHADE or not number for number in range(len(columns))]
    for text, column, bold in zip(line, columns, bolds, strict=True):
        paragraphs = (wrapped(paragraph, table.size, column.room + 0.01, bold) for paragraph in text.split("\n"))
        cells.append(list(chain.from_iterable(paragraphs)))
    tallest = max(1, *map(len, cells))
    for start in range(0, tallest, _MOST_LINES):
        count = min(_MOST_LINES, tallest - start)
        above, below = _PAD * 0.7 if start == 0 else 0, _PAD * 0.7 if start + count == tallest else 0
        height = max(count * leading + above + below, SAMPLE + 0.6 if table.samples else 0)
        parts: list[Part] = [Box(QRectF(0, 0, width, height), fill)] if fill else []
        parts += [Rule((0, y), (width, y), RULE, 0.15) for y, padded in ((0, above), (height, below)) if padded]
        if table.columns:
            parts += [Rule((x, 0), (x, height), RULE, 0.15) for x in (*(column.left for column in columns), width)]
        if start == 0 and line[0] in table.samples:
            parts.append(Moved([table.samples[line[0]]], _PAD / 2, (height - SAMPLE) / 2, SAMPLE / 100))
        top = (height + above - below - (count - 1) * leading) / 2
        for lines, column, bold in zip(cells, columns, bolds, strict=True):
            room = max(column.room, 1)
            x = column.start + room * column.align
            for n, text in enumerate(lines[start : start + count]):
                parts.append(Text(text, x, top + n * leading, table.size, INK, column.align, bold, room))
        rows.append(Row(height, parts))
    return rows
