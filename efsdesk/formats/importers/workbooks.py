"""XLSX workbooks as rows of text. No formula is worked out, and openpyxl reads XML through defusedxml."""

import datetime
import io
import re
import warnings
import zipfile
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries

from efsdesk.formats.errors import FileError

MAX_UNPACKED = 100 * 2**20
UNCALCULATED = "#FORMULA!"
_Rows = list[tuple[int, list[str]]]


def read_workbook(data: bytes, path: Path, most_rows: int, most_columns: int) -> dict[str, _Rows]:
    """The visible sheets. Reading stops just past the limits, so that the caller can refuse."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise FileError.about(path, f"it unpacks to more than the limit of {MAX_UNPACKED // 2**20} MB")
            if "[Content_Types].xml" not in archive.namelist():
                raise FileError.about(path, "this is not an XLSX workbook; save it as XLSX or CSV")
            warnings.simplefilter("ignore")
            shown, typed = (openpyxl.load_workbook(io.BytesIO(data), True, data_only=only) for only in (True, False))
            return {
                sheet.title: _rows(sheet, typed[sheet.title], archive, most_rows, most_columns)
                for sheet in shown.worksheets
                if sheet.sheet_state == "visible"
            }
    except FileError:
        raise
    except Exception as error:
        # A damaged workbook can fail anywhere in zipfile, the XML parser or openpyxl.
        raise FileError.about(path, "this workbook is damaged or cut short; save it again, or as CSV") from error


def _rows(shown: Any, typed: Any, archive: zipfile.ZipFile, most_rows: int, most_columns: int) -> _Rows:
    found: dict[int, list[str]] = {}
    for sheet in (shown, typed):
        # The size that a sheet claims is often wrong.
        sheet.reset_dimensions()
    both = zip(*(s.iter_rows(values_only=True, max_col=most_columns + 1) for s in (shown, typed)), strict=True)
    for number, (values, formulas) in enumerate(both, 1):
        if formulas.count(None) < len(formulas):
            found[number] = [_text(value, formula) for value, formula in zip(values, formulas, strict=True)]
        if len(found) > 2 * most_rows or number > 2**20:
            break
    # A cell that is merged down a column speaks for each of its rows. A streamed sheet does not list merges.
    merges = re.findall(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', archive.read(shown._worksheet_path))
    work = 10 * most_rows
    for merge in merges:
        left, top, _, bottom = (bound or 1 for bound in range_boundaries(merge.decode()))
        if top in found and left <= most_columns and (work := work - abs(bottom - top)) > 0:
            for number in range(top + 1, bottom + 1):
                if number in found:
                    found[number][left - 1] = found[top][left - 1]
    return list(found.items())


def _text(value: object, formula: object) -> str:
    if value is None:
        # A formula that holds "" is taken to have given that.
        return "" if formula is None or '""' in str(formula) else UNCALCULATED
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    return f"{value:.15g}" if isinstance(value, float) else str(value)
