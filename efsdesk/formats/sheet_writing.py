"""Writing a table as a spreadsheet."""

import io
from collections.abc import Sequence
from pathlib import Path

from efsdesk.formats.disk import write_bytes
from efsdesk.formats.importers.sheets import as_text


def write_sheet(rows: Sequence[Sequence[str]], path: Path) -> None:
    """XLSX, TSV or CSV, by the name's ending."""
    if path.suffix.lower() == ".xlsx":
        write_bytes(path, workbook_bytes(rows))
    else:
        write_bytes(path, as_text(rows, "\t" if path.suffix.lower() == ".tsv" else ",").encode("utf-8-sig"))


def workbook_bytes(rows: Sequence[Sequence[str]]) -> bytes:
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
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
