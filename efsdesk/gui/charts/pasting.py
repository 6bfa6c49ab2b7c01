"""What a paste into a chart was meant to do."""

import re
from collections.abc import Callable, Sequence

from efsdesk.engine.chart_forms import MAX_SIDE, Fault, Table
from efsdesk.formats import FileError
from efsdesk.formats.importers.sheets import sheet_of_text


def pasted(text: str, old: Table, cursor: tuple[int, int], faults: Callable[[Table], Sequence[Fault]]) -> Table:
    """A table with its headings replaces the chart. Bare cells fill its body, or else go to the cursor.

    Of those readings, the one with the fewest `faults` is taken. Raises `FileError`.
    """
    cells = _cells(text)
    block = _without_titles(_without_gaps(cells))
    readings = [block] * (len(block) > 1 and len(block[0]) > 1)
    if old and (len(block) + 1, len(block[0]) + 1) == (len(old), len(old[0])):
        readings.append(_laid_over(old, block, 1, 1))
    readings.append(_laid_over(old, cells, *cursor))
    # A wrong label spoils a whole row or column.
    label = max(len(block), len(block[0]))
    return min(readings, key=lambda table: sum(1 if fault.row and fault.column else label for fault in faults(table)))


def _cells(text: str) -> Table:
    # A spreadsheet copies with tabs, so a lone 1,5 is not to be split at its comma.
    rows = sheet_of_text("sep=\t\n" * ("\t" in text or not re.search(r";|,.*,", text)) + text).rows
    height, width = max(rows), max(map(len, rows.values()))
    if max(height, width) > MAX_SIDE:
        raise FileError.about("the clipboard", f"a chart has at most {MAX_SIDE} rows and columns")
    return tuple((*rows.get(n + 1, ()), *[""] * width)[:width] for n in range(height))


def _without_gaps(cells: Table) -> Table:
    columns = filter(any, zip(*filter(any, cells), strict=True))
    return tuple(zip(*columns, strict=True))


def _without_titles(block: Table) -> Table:
    while len(block) > 2 and len(block[0]) > 2 and sum(map(bool, block[0])) == 1:
        block = block[1:]
    return block


def _laid_over(old: Table, block: Table, top: int, left: int) -> Table:
    cells = {(r, c): text for r, row in enumerate(old) for c, text in enumerate(row)}
    cells |= {(r, c): text for r, row in enumerate(block, top) for c, text in enumerate(row, left)}
    height, width = (max(places) + 1 for places in zip(*cells, strict=True))
    return tuple(tuple(cells.get((r, c), "") for c in range(width)) for r in range(height))
