"""XLSX workbooks as the text that their cells show. No formula is worked out, and XML is read through defusedxml."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries

from efsdesk.formats.errors import FileError
from efsdesk.formats.importers.number_formats import NumberFormats

MAX_UNPACKED = 100 * 2**20
UNCALCULATED = "#FORMULA!"
_LAST_ROW = 2**20
_STRICT_NAMESPACE = re.compile(rb"""(=\s*["'])http://purl\.oclc\.org/ooxml/(\w+)/""")


@dataclass
class Grid:
    """`dates` has, in ISO form and by row number and column index, the day behind each cell that shows one."""

    rows: dict[int, list[str]] = field(default_factory=dict)
    dates: dict[tuple[int, int], str] = field(default_factory=dict)


def read_workbook(data: bytes, path: Path, most_rows: int, most_columns: int) -> dict[str, Grid | None]:
    """A hidden sheet is None. Reading stops just past the limits, so that the caller can refuse."""
    try:
        with zipfile.ZipFile(_unpacked(data, path)) as archive, warnings.catch_warnings(action="ignore"):
            assert archive.fp
            shown, typed = (openpyxl.load_workbook(archive.fp, True, data_only=only) for only in (True, False))
            grids: dict[str, Grid | None] = dict.fromkeys(sheet.title for sheet in shown.worksheets)
            for sheet in shown.worksheets:
                if sheet.sheet_state == "visible":
                    xml = archive.read(sheet._worksheet_path)  # type: ignore[attr-defined]
                    _check_order(xml, path)
                    grids[sheet.title] = grid = _grid(sheet, typed[sheet.title], most_rows, most_columns)
                    _spread_merged_cells(grid, xml, path, most_cells=10 * most_rows)
            return grids
    except FileError:
        raise
    except Exception as error:
        # A damaged workbook can fail anywhere in zipfile, the XML parser or openpyxl.
        raise FileError.about(path, "this workbook is damaged or cut short; save it again, or as CSV") from error


def _unpacked(data: bytes, path: Path) -> io.BytesIO:
    """Strict Open XML differs in its namespaces, and openpyxl knows only the usual ones."""
    usual = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(usual, "w") as copy:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise FileError.about(path, f"it unpacks to more than the limit of {MAX_UNPACKED // 2**20} MB")
        if "[Content_Types].xml" not in archive.namelist():
            raise FileError.about(path, "this is not an XLSX workbook; save it as XLSX or CSV")
        for name in dict.fromkeys(archive.namelist()):
            part = _STRICT_NAMESPACE.sub(rb"\1http://schemas.openxmlformats.org/\2/2006/", archive.read(name))
            copy.writestr(name, part)
    return usual


def _check_order(xml: bytes, path: Path) -> None:
    """openpyxl passes over a row that comes too late, and counts its way up to any row's number."""
    numbers = [int(number) for number in re.findall(rb'<(?:\w+:)?row\b[^<>]*?\sr="(\d+)"', xml)]
    for before, number in pairwise([0, *numbers]):
        if not before < number <= _LAST_ROW:
            raise FileError.about(path, f"row {number} is stored out of order; save the workbook again, or as CSV")


def _grid(shown: Any, typed: Any, most_rows: int, most_columns: int) -> Grid:
    grid, show = Grid(), NumberFormats().shown
    for sheet in (shown, typed):
        # The size that a sheet claims is often wrong.
        sheet.reset_dimensions()
    both = zip(shown.iter_rows(), typed.iter_rows(values_only=True), strict=True)
    for number, (cells, formulas) in enumerate(both, 1):
        filled = [n for n, formula in enumerate(formulas) if formula is not None]
        texts = {n: text for n in filled if (text := _text(cells[n], formulas[n], show).strip())}
        if not texts:
            continue
        grid.rows[number] = [texts.get(n, "") for n in range(max(texts) + 1)]
        for n in texts:
            if isinstance(day := cells[n].value, datetime.date):
                grid.dates[number, n] = day.isoformat()[:10]
        if len(grid.rows) > most_rows or max(texts) >= most_columns:
            break
    return grid


def _text(cell: Any, formula: object, show: Callable[[object, str], str]) -> str:
    if cell.value is not None:
        return show(cell.value, cell.number_format)
    # A formula that has been calculated to "" has the type of text. One that holds "" is taken to have given that.
    return "" if cell.data_type == "str" or '""' in str(formula) else UNCALCULATED


def _spread_merged_cells(grid: Grid, xml: bytes, path: Path, most_cells: int) -> None:
    """A cell that is merged down a column speaks for each of its rows. A streamed sheet does not list merges."""
    last, spread = max(grid.rows, default=0), 0
    for merge in re.findall(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', xml):
        left, top, _, bottom = (bound or 1 for bound in range_boundaries(merge.decode()))
        if len(grid.rows.get(top, ())) < left:
            continue
        below = range(top + 1, min(bottom, last) + 1)
        if (spread := spread + len(below)) > most_cells:
            raise FileError.about(path, f"a sheet has more than the limit of {most_cells:,} merged cells")
        for number in below:
            if row := grid.rows.get(number):
                row += [""] * (left - len(row))
                row[left - 1] = grid.rows[top][left - 1]
                if day := grid.dates.get((top, left - 1)):
                    grid.dates[number, left - 1] = day
