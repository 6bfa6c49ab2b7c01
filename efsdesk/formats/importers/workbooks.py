"""XLSX workbooks as the text that their cells show. No formula is worked out, and XML is read through defusedxml."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import ironcalc
import openpyxl
from openpyxl.styles.numbers import FORMAT_DATE_XLSX14
from openpyxl.utils import range_boundaries
from openpyxl.utils.datetime import to_excel

from efsdesk.formats.errors import FileError

MAX_UNPACKED = 100 * 2**20
UNCALCULATED = "#FORMULA!"
_LAST_ROW = 2**20
_STRICT_NAMESPACE = re.compile(rb"""(=\s*["'])http://purl\.oclc\.org/ooxml/(\w+)/""")
_TIMES = (datetime.date, datetime.time, datetime.timedelta)
_LANGUAGE = re.compile(r"\[\$-[\w,-]+\]")
_FRACTION = re.compile(r"(?P<mixed>[#0]+\\? +)?[?#0]+/(?P<below>\?+|[1-9]\d*)")
# A spreadsheet rounds 2.5 and 1.005 up, and IronCalc would round them down, as it would 3:01 to 3:00.
_PAST_HALF = 1 + 1e-14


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


class NumberFormats:
    """A value as 3.10, 007, 50% or 22 Jun 1941. IronCalc formats only cells, so each goes into a scratch workbook."""

    def __init__(self) -> None:
        self._model = ironcalc.create("formats")
        self._formatted = cache(self._format)

    def shown(self, value: object, code: str) -> str:
        """A value that its format hides, or that cannot be shown in it, is given plainly."""
        if isinstance(value, bool):
            return str(value).upper()
        if isinstance(value, _TIMES):
            # How this format looks depends on the reader's country.
            code = "yyyy-mm-dd" if code == FORMAT_DATE_XLSX14 else code
            serial = to_excel(value)  # type: ignore[no-untyped-call]
            return self._formatted(serial, code) or str(value).removesuffix(" 00:00:00")
        if not isinstance(value, int | float):
            return str(value)
        plain = f"{value:.15g}"
        if code.casefold() in ("general", "@"):
            return plain
        return self._formatted(value, code) or plain

    def _format(self, number: float, code: str) -> str:
        if found := _FRACTION.fullmatch(code):
            return _as_fraction(number, found["below"], mixed=bool(found["mixed"]))
        whole = float(number).is_integer()
        code = re.sub("general", "0" if whole else "0.0########", code, flags=re.IGNORECASE)
        cell = (0, 1, 1)
        self._model.update_cell_with_number(*cell, number if whole else number * _PAST_HALF)
        self._model.set_cell_style(*cell, {**self._model.get_cell_style(*cell), "num_fmt": _LANGUAGE.sub("", code)})
        text = self._model.get_formatted_cell_value(*cell).strip()
        return "" if text == "#VALUE!" else text


def _as_fraction(number: float, below: str, mixed: bool) -> str:
    """IronCalc has no fractions. `below` is the denominator, or a ? for each of its digits."""
    size = Fraction(abs(number))
    denominator = int(below) if below.isdecimal() else size.limit_denominator(10 ** len(below) - 1).denominator
    parts = round(size * denominator)
    whole, rest = divmod(parts, denominator)
    if not mixed:
        text = f"{parts}/{denominator}"
    elif rest:
        text = f"{whole or ''} {rest}/{denominator}".strip()
    else:
        text = str(whole)
    return f"-{text}" if number < 0 else text
