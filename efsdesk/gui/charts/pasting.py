"""What a paste into a chart was meant to do."""

import re
from collections.abc import Callable, Sequence

from efsdesk.engine.charts.forms import MAX_SIDE, Fault, Table
from efsdesk.formats import FileError
from efsdesk.formats.importers.sheets import sheet_of_text

_REMARKS = re.compile(r"(note|remark|comment)s?:?", re.IGNORECASE)


def pasted(text: str, old: Table, cursor: tuple[int, int], faults: Callable[[Table], Sequence[Fault]]) -> Table:
    """A table with its headings replaces the chart. Bare cells fill its body, or else go to the cursor.

    Of those readings, the one with the fewest `faults` is taken. Raises `FileError`.
    """
    cells = _cells(text)
    block = _without_gaps(_without_captions(_without_remarks(_without_gaps(cells))))
    whole = len(block) > 1 and len(block[0]) > 1
    readings = [block] if whole else []
    if old and (len(block) + 1, len(block[0]) + 1) == (len(old), len(old[0])):
        readings.append(_laid_over(old, block, 1, 1))
    readings.append(_laid_over(old, cells, *cursor))
    if whole:
        # A printed chart may have its labels on the right, or its rows where ours has columns.
        readings += [
            *(tuple((row[-1], *row[:-1][::way]) for row in block) for way in (1, -1)),
            tuple(zip(*block, strict=True)),
        ]
    # A wrong label spoils a whole row or column.
    label = max(len(block), len(block[0]))
    return min(readings, key=lambda table: sum(1 if fault.row and fault.column else label for fault in faults(table)))


def _cells(text: str) -> Table:
    # A spreadsheet copies with tabs, so a lone 1,5 is not to be split at its comma.
    separated = "\t" not in text and re.search(r"[;|]|,.*,|[^\d\s],.*[\r\n]+.*,", text)
    rows = sheet_of_text(text, separator="" if separated else "\t").rows
    height, width = max(rows), max(map(len, rows.values()))
    if max(height, width) > MAX_SIDE:
        raise FileError.about("the clipboard", f"a chart has at most {MAX_SIDE} rows and columns")
    return tuple((*rows.get(n + 1, ()), *[""] * width)[:width] for n in range(height))


def _without_gaps(cells: Table) -> Table:
    columns = filter(any, zip(*filter(any, cells), strict=True))
    return tuple(zip(*columns, strict=True))


def _without_remarks(block: Table) -> Table:
    remarks = {n for row in block for n, text in enumerate(row) if n and _REMARKS.fullmatch(text)}
    return tuple(tuple(text for n, text in enumerate(row) if n not in remarks) for row in block)


def _without_captions(block: Table) -> Table:
    """Titles above a table and footnotes below it, which have one cell each."""
    full = [n for n, row in enumerate(block) if sum(map(bool, row)) > 1]
    if len(full) < 2:
        return block
    # The headings of a chart of two columns have one cell too, if its corner is empty.
    cornerless = full[0] > 0 and len(block[0]) == 2 and not block[full[0] - 1][0]
    return block[full[0] - cornerless : full[-1] + 1]


def _laid_over(old: Table, block: Table, top: int, left: int) -> Table:
    cells = {(r, c): text for r, row in enumerate(old) for c, text in enumerate(row)}
    cells |= {(r, c): text for r, row in enumerate(block, top) for c, text in enumerate(row, left)}
    height, width = (max(places) + 1 for places in zip(*cells, strict=True))
    return tuple(tuple(cells.get((r, c), "") for c in range(width)) for r in range(height))
