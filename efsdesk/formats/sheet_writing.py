"""Writing a table as a spreadsheet."""

import io
import zipfile
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from efsdesk.formats.importers.sheets import as_text, read_sheets
from efsdesk.formats.replacing import Content, default_writer

_Rows = Sequence[Sequence[str]]


def write_sheet(rows: _Rows, path: Path) -> None:
    default_writer().write(path, sheet_content(rows, path))


def sheet_content(rows: _Rows, path: Path) -> Content:
    """XLSX, TSV or CSV, by the name's ending."""
    if path.suffix.lower() != ".xlsx":
        data = as_text(rows, "\t" if path.suffix.lower() == ".tsv" else ",").encode("utf-8-sig")
        return Content("spreadsheet", data, partial(_has_every_line, data))
    return Content("spreadsheet", workbook_bytes(rows), partial(_has_every_cell, rows))


def workbook_bytes(rows: _Rows) -> bytes:
    """Every cell is text, so that none is a formula, and 4-5-4 and 0101 stay as they are when retyped."""
    # openpyxl is slow to load.
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Units", "A2"
    for across, column in enumerate(zip(*rows, strict=True), 1):
        whole = sheet.column_dimensions[get_column_letter(across)]
        whole.width, whole.number_format = min(50, max(map(len, column)) + 3), "@"
        for down, text in enumerate(column, 1):
            cell = sheet.cell(down, across, ILLEGAL_CHARACTERS_RE.sub("", text))
            cell.data_type, cell.number_format, cell.quotePrefix = "s", "@", text.startswith(("=", "+", "-", "@"))
        sheet.cell(1, across).font = Font(bold=True)
    return _packed(book)


def _packed(book: Any) -> bytes:
    """Left to itself, openpyxl builds each sheet in a temporary file, and prints a traceback if the disk is full."""
    from openpyxl.worksheet._writer import WorksheetWriter
    from openpyxl.writer.excel import ExcelWriter

    class InMemory(ExcelWriter):
        def write_worksheet(self, sheet: Any) -> None:
            xml = io.BytesIO()
            WorksheetWriter(sheet, xml).write()
            archive.writestr(sheet.path.lstrip("/"), xml.getvalue())
            self.manifest.append(sheet)

    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        InMemory(book, archive).save()
    return out.getvalue()


def _has_every_line(data: bytes, old: Path) -> bool:
    return Counter(old.read_bytes().splitlines()) <= Counter(data.splitlines())


def _has_every_cell(rows: _Rows, old: Path) -> bool:
    """Only a workbook just as we write them is known to have no formula, colour or comment of the user's."""
    width = len(rows[0])
    found = [(*row, *[""] * (width - len(row))) for row in read_sheets(old)[0].rows.values()]
    if not Counter(found) <= Counter(map(tuple, rows)):
        return False
    try:
        return _members(old) == _members(io.BytesIO(workbook_bytes(found)))
    except zipfile.BadZipFile:
        return False


def _members(workbook: Path | io.BytesIO) -> dict[str, bytes]:
    """All but the time when it was written."""
    with zipfile.ZipFile(workbook) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name != "docProps/core.xml"}
