"""Tables as spreadsheets save and copy them: CSV with any usual separator and encoding, and XLSX."""

import codecs
import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from efsdesk.formats.errors import FileError

MAX_BYTES = 20 * 2**20
MAX_ROWS = 50_000
MAX_COLUMNS = 200
SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")
_SEPARATORS = "\t;,|"
_FORMULA = r"'*\s*[=+\-@]"
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\u200b\u200e\u200f\u2060\ufeff\xad\x1a]")
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


@dataclass(frozen=True)
class Sheet:
    """`rows` has the rows that are not empty, by their numbers in a spreadsheet. Dates are text in ISO form.

    `others` are the workbook's other sheets, and `notes` what had to be guessed.
    """

    source: str
    rows: dict[int, tuple[str, ...]]
    name: str = ""
    others: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def read_sheets(path: Path, encoding: str = "") -> list[Sheet]:
    """Every sheet that holds anything. The kind of file is told by its content."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise FileError.about(path, f"it cannot be read: {error.strerror}") from error
    if len(data) > MAX_BYTES:
        raise FileError.about(path, f"it is larger than the limit of {MAX_BYTES // 2**20} MB for a table")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise FileError.about(path, "this is an old .xls workbook, or has a password; save it as XLSX or CSV")
    if data.startswith(b"PK\3\4"):
        # openpyxl is slow to load.
        from efsdesk.formats.importers.workbooks import read_workbook

        grids = {name: tidy(rows, str(path)) for name, rows in read_workbook(data, path, MAX_ROWS, MAX_COLUMNS).items()}
        names = [name for name, rows in grids.items() if rows]
        if not names:
            raise FileError.about(path, "the workbook is empty")
        return [Sheet(str(path), grids[name], name, tuple(n for n in names if n != name)) for name in names]
    text, notes = _decoded(data, path, encoding)
    return [Sheet(str(path), sheet_of_text(text, str(path)).rows, notes=notes)]


def sheet_of_text(text: str, source: str = "the clipboard") -> Sheet:
    if len(text) > MAX_BYTES:
        raise FileError.about(source, f"it is larger than the limit of {MAX_BYTES // 2**20} MB for a table")
    if "\0" in text:
        raise FileError.about(source, "this is not a table; give a CSV or XLSX file")
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if told := re.match(r'"?sep=(.)"?[^\S\n]*\n', text):
        separator, text = told[1], text[told.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda each: _evenness(text[:65536], each))
    rows: list[list[str]] = []
    # Spaces after a closing quote are padding, but the strict reader would refuse them.
    padded = re.sub(rf'(?<=[^"{re.escape(separator)}\n]") +(?={re.escape(separator)}|$)', "", text, flags=re.M)
    try:
        for row in csv.reader(io.StringIO(padded), delimiter=separator, skipinitialspace=True, strict=True):
            rows.append([_unguarded(cell) for cell in row])
            if len(rows) > 25 * MAX_ROWS:
                break
    except csv.Error as error:
        cause = "a cell is too long" if "limit" in str(error) else "a quotation mark is not closed where its cell ends"
        raise FileError.about(source, f"row {len(rows) + 1}: {cause}") from error
    if not (kept := tidy(enumerate(rows, 1), source)):
        raise FileError.about(source, "it is empty")
    return Sheet(source, kept)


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
            raise FileError.about(source, f"it has more than the limit of {MAX_ROWS:,} rows")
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


def _evenness(text: str, separator: str) -> int:
    """How many cells lie in rows of the commonest length."""
    try:
        lengths = Counter(len(row) for row in csv.reader(io.StringIO(text), delimiter=separator) if len(row) > 1)
    except csv.Error:
        return 0
    return max((length * count for length, count in lengths.items()), default=0)


def _decoded(data: bytes, path: Path, encoding: str) -> tuple[str, tuple[str, ...]]:
    named = encoding or next((name for mark, name in _MARKS.items() if data.startswith(mark)), "")
    if not named and data[:200].count(0) > len(data[:200]) // 4:
        named = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        return data.decode(named or "utf-8"), ()
    except LookupError:
        raise FileError.about(path, f'there is no encoding "{encoding}"; try cp1252, cp1250 or cp1251') from None
    except UnicodeError as error:
        if named:
            raise FileError.about(path, f"it is not {named} text; save it as UTF-8") from error
    # Western words have an accent here and there, but every letter of a Cyrillic word is past ASCII.
    runs = re.findall(rb"[\xc0-\xff]+", data)
    cyrillic = 2 * sum(len(run) for run in runs if len(run) > 2) > sum(map(len, runs))
    guess, title = ("cp1251", "Cyrillic") if cyrillic else ("cp1252", "Western")
    note = f"It is not UTF-8, so it was read as {title} ({guess}). If names look wrong, choose another encoding"
    return data.decode(guess, "replace"), (note,)
