"""A workbook's cells are read as the sheet shows them."""

import datetime
import io
import zipfile

import openpyxl
import pytest

from efsdesk.editing.unit_lists.layout import Layout
from efsdesk.editing.unit_lists.merging import merge
from efsdesk.formats import FileError
from efsdesk.formats.importers.sheets import read_sheets
from tests.editing.unit_lists.helpers import blank

DAY = datetime.datetime(1941, 6, 22)
STRICT = {
    b"http://schemas.openxmlformats.org/spreadsheetml/2006/main": b"http://purl.oclc.org/ooxml/spreadsheetml/main",
    b"http://schemas.openxmlformats.org/officeDocument/2006/": b"http://purl.oclc.org/ooxml/officeDocument/",
    b"<workbook ": b'<workbook conformance="strict" ',
}


def saved(tmp_path, rows, edits=None, iso_dates=False):
    """A cell is a value, or a value and its number format."""
    book = openpyxl.Workbook(iso_dates=iso_dates)
    for down, row in enumerate(rows, 1):
        for across, cell in enumerate(row, 1):
            value, code = cell if isinstance(cell, tuple) else (cell, "General")
            book.active.cell(down, across, value).number_format = code
    book.save(plain := io.BytesIO())
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(path := tmp_path / "units.xlsx", "w") as edited:
        for name in source.namelist():
            part = source.read(name)
            for old, new in (edits or {}).items():
                part = part.replace(old, new)
            edited.writestr(name, part)
    return path


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (3.1, "0.00", "3.10"),
        (7, "000", "007"),
        (0.1 + 0.2, "General", "0.3"),
        (0.125, "0.0%", "12.5%"),
        (2.5, "0", "3"),
        (1.005, "0.00", "1.01"),
        (454, r"0\-0\-0", "4-5-4"),
        (5, '0"th"', "5th"),
        (5, 'General" Pz"', "5 Pz"),
        (1.5, "# ?/?", "1 1/2"),
        (36 / 17, "??/??", "36/17"),
        (4, ";;;", "4"),
        (4, "[[", "4"),
        (True, "General", "TRUE"),
        (DAY, r"[$-409]d\ mmm\ yyyy;@", "22 Jun 1941"),
        (DAY, "m/d", "6/22"),
        (DAY, "mm-dd-yy", "1941-06-22"),
        (datetime.time(3, 1), "h:mm", "3:01"),
    ],
)
def test_a_cell_is_read_as_it_is_shown(tmp_path, value, code, shown):
    assert read_sheets(saved(tmp_path, [[(value, code)]]))[0].rows == {1: (shown,)}


def test_values_are_recovered_from_a_date_however_it_is_shown(tmp_path):
    (sheet,) = read_sheets(saved(tmp_path, [["axis", "armor", (datetime.datetime(2004, 4, 5), "d-mmm-yy")]]))
    layout = Layout(0, ("side", "type", "values"), dates="mdy")
    assert merge(sheet, layout, blank()).design.units[0].values == "4-5-4"


def test_strict_open_xml_reads_like_the_usual_kind(tmp_path):
    path = saved(tmp_path, [["Łódź", (3.1, "0.00"), (DAY, "d mmm yyyy")]], STRICT, iso_dates=True)
    assert read_sheets(path)[0].rows == {1: ("Łódź", "3.10", "22 Jun 1941")}


def test_a_formula_that_gave_nothing_is_an_empty_cell(tmp_path):
    path = saved(tmp_path, [["a", "=T(Z9)"]], {b'<c r="B1"': b'<c r="B1" t="str"'})
    assert read_sheets(path)[0].rows == {1: ("a",)}


def test_a_row_stored_out_of_order_is_not_passed_over(tmp_path):
    with pytest.raises(FileError, match="row 2 is stored out of order"):
        read_sheets(saved(tmp_path, [["a"], ["b"]], {b'<row r="1"': b'<row r="3"'}))
