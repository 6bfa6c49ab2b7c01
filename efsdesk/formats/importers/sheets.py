"""Tables as spreadsheets save and copy them: CSV with any usual separator, and XLSX."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from efsdesk.engine.wording import counted
from efsdesk.formats.errors import FileError
from efsdesk.formats.reading import decoded, read_bytes

MAX_BYTES = 20 * 2**20
MAX_ROWS = 50_000
MAX_COLUMNS = 200
SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")
_SEPARATORS = "\t;,|"
_SAMPLE = 16_000
_FORMULA = r"'*\s*[=+\-@]"
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\u200b\u200e\u200f\u2060\ufeff\xad\x1a]")


@dataclass(frozen=True)
class Sheet:
    """`rows` has the rows that are not empty, by their numbers in a spreadsheet, with each cell as it is shown.

    `others` are the workbook's other sheets. `dates` has the ISO day behind a cell, by its row's number and its
    column's index. `faults` and `notes` are about rows of a text file that take up several of its lines.
    """

    source: str
    rows: dict[int, tuple[str, ...]]
    name: str = ""
    others: tuple[str, ...] = ()
    dates: dict[tuple[int, int], str] = field(default_factory=dict)
    faults: dict[int, str] = field(default_factory=dict)
    notes: dict[int, str] = field(default_factory=dict)


def read_sheets(path: Path, encoding: str = "") -> list[Sheet]:
    """Every sheet that holds anything. The kind of file is told by its content."""
    data = read_bytes(path, MAX_BYTES)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise FileError.about(path, "this is an old .xls workbook, or has a password; save it as XLSX or CSV")
    if data.startswith(b"PK\3\4"):
        return _sheets_of_workbook(data, path)
    return [sheet_of_text(decoded(data, path, encoding), str(path))]


def sheet_of_text(text: str, source: str = "the clipboard", separator: str = "") -> Sheet:
    if len(text) > MAX_BYTES:
        raise FileError.too_large(source, MAX_BYTES)
    if "\0" in text:
        raise FileError.about(source, "this is not a table; give a CSV or XLSX file")
    lines = io.StringIO(text.lstrip("\ufeff"), newline=None).readlines()
    told = re.fullmatch(r'"?sep=([^"\n])"?\s*', lines[0]) if lines else None
    separator = told[1] if told else separator or _separator(lines, source)
    spans: dict[int, range] = {}
    if not (rows := tidy(_records(lines, 1 if told else 0, separator, source, spans), source)):
        raise FileError.about(source, "it is empty")
    sheet = Sheet(source, rows)
    usual_width = sorted(map(len, rows.values()))[len(rows) // 2]
    for number, span in spans.items():
        # Ditto marks and stray quotes pair up, and make one cell of all the rows between them.
        if sum(lines[n].count(separator) >= max(1, usual_width - 1) for n in span) > 1:
            joined = f"lines {span.start + 1}-{span.stop} of the file"
            sheet.faults[number] = f"quotation marks join {joined} into this one row; remove them, or double them"
        else:
            sheet.notes[number] = "a cell in quotation marks takes up several lines of the file"
    return sheet


def tidy(rows: Iterable[tuple[int, Sequence[str]]], source: str) -> dict[int, tuple[str, ...]]:
    kept = {}
    for number, row in rows:
        cells = [_clean(cell) if cell else "" for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            raise FileError.about(source, f"row {number} has more than the limit of {MAX_COLUMNS} columns")
        if cells:
            kept[number] = tuple(cells)
        if len(kept) > MAX_ROWS:
            raise _too_long(source)
    return kept


def as_text(rows: Iterable[Sequence[str]], separator: str = "\t") -> str:
    """A cell that a spreadsheet would run as a formula gets an apostrophe, which reading takes off again."""
    out = io.StringIO()
    # A spreadsheet may split at another separator than ours, so a cell that holds one is always quoted.
    for row in rows:
        cells = (f"'{cell}" if re.match(_FORMULA, cell) else cell for cell in row)
        quoted = ('"{}"'.format(c.replace('"', '""')) if re.search(r'[\t;,|"\r\n]', c) else c for c in cells)
        out.write(separator.join(quoted) + "\r\n")
    return out.getvalue()


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _clean(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).split())


def _unguarded(cell: str) -> str:
    if re.match(f"'{_FORMULA}", cell):
        return cell[1:]
    # ="0101" is how people keep a spreadsheet from changing a value.
    return kept[1] if (kept := re.fullmatch(r'="([^"]*)"', cell.strip())) else cell


def _sheets_of_workbook(data: bytes, path: Path) -> list[Sheet]:
    # openpyxl is slow to load.
    from efsdesk.formats.importers.workbooks import read_workbook

    sheets, titles = [], {}
    for name, grid in read_workbook(data, path, MAX_ROWS, MAX_COLUMNS).items():
        if grid is None:
            titles[name] = f"{name} (hidden)"
        elif len(grid.rows) > MAX_ROWS:
            raise _too_long(str(path))
        elif rows := tidy(grid.rows.items(), str(path)):
            titles[name] = f"{name} ({counted(len(rows), 'row')})"
            sheets.append(Sheet(str(path), rows, name, dates=grid.dates))
    if not sheets:
        raise FileError.about(path, "its visible sheets are empty" if titles else "the workbook is empty")
    return [replace(s, others=tuple(title for name, title in titles.items() if name != s.name)) for s in sheets]


def _too_long(source: str) -> FileError:
    return FileError.about(source, f"it has more than the limit of {MAX_ROWS:,} rows")


def _separator(lines: list[str], source: str) -> str:
    # CleverCSV is slow to load. The csv module's sniffer gives up at a title or at ragged rows.
    from clevercsv.consistency import ConsistencyDetector
    from clevercsv.dialect import SimpleDialect

    sample = "".join(line for line in lines[:200] if line.strip())[:_SAMPLE]
    # Reading without quotes is tried too, since one stray mark would hide every separator after it.
    dialects = [SimpleDialect(each, quote, "") for each in _SEPARATORS if each in sample for quote in ('"', "")]
    if not dialects:
        return ","
    detector = ConsistencyDetector()
    scores = detector.compute_consistency_scores(sample, dialects)
    best = {dialect.delimiter for dialect in detector.get_best_dialects(scores)}
    if len(best) > 1:
        raise FileError.about(source, 'what separates its cells is not clear; say it in a first line such as "sep=;"')
    return best.pop() or ","


def _records(
    lines: list[str], start: int, separator: str, source: str, spans: dict[int, range]
) -> Iterator[tuple[int, list[str]]]:
    """Numbered rows, from line `start`. `spans` gets the lines of each row that has several."""
    # The added line is an empty row, unless a quotation mark is still open.
    reader = csv.reader([*lines[start:], "\n"], delimiter=separator, skipinitialspace=separator != " ")
    number, top = 0, start
    try:
        for number, cells in enumerate(reader, 1):
            span = range(top, start + reader.line_num)
            if cells and span.stop > len(lines):
                raise FileError.about(source, f"row {number}: a quotation mark is never closed")
            if len(span) > 1:
                spans[number] = span
            top = span.stop
            yield number, [_unguarded(cell) for cell in cells]
    except csv.Error as error:
        message = f"row {number + 1}: a cell is too long, or a quotation mark is never closed"
        raise FileError.about(source, message) from error
