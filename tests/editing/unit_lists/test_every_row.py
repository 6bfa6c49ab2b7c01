"""Every row of a list is imported, or named with its reason."""

import random
import re

import openpyxl
import pytest

from efsdesk.editing.unit_lists.layout import guess_layout
from efsdesk.editing.unit_lists.merging import merge
from efsdesk.formats.importers.sheets import read_sheets
from tests.editing.unit_lists.helpers import blank, imported

HEAD = "id,name,side,type,values"
ODD = [
    HEAD,
    "Total,12",
    "# a remark",
    "Army Group North",
    "u1,Twin,axis,armor,1-1-1",
    ",Same,axis,armor,1-1-1",
    ",,axis,marker,",
    ",,martian,armor,1-1-1",
    ",Pz, 2nd,axis,armor,1-1-1",
    ",,,,",
]


def named(lines):
    spans = (span for line in lines if (rows := re.match(r"rows? ([\d, -]+):", line)) for span in rows[1].split(", "))
    return {n for span in spans for n in range(int(span.partition("-")[0]), int(span.rpartition("-")[2]) + 1)}


@pytest.mark.parametrize("seed", range(5))
def test_each_row_of_an_untidy_list_is_a_unit_or_is_named(seed):
    chance = random.Random(seed)
    lines = [f"u{n},Unit {n},soviet,infantry,4-5-4" for n in range(60)] + chance.choices(ODD, k=40) + [HEAD]
    chance.shuffle(lines)
    found = imported("\n".join(lines))
    filled = {n for n, line in enumerate(lines, 1) if line.strip(",")} - {lines.index(HEAD) + 1}
    assert len(found.design.units) == len(found.taken) and len(found.rows) == len(filled)
    assert filled - found.taken.keys() <= named(found.faults() + found.account())


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_ditto_marks_do_not_swallow_the_rows_between_them(separator):
    names = ["First", '"', "Third", '"', "Fifth"]
    lines = [HEAD, *(f"u{n},{name},axis,armor,1-1-1" for n, name in enumerate(names))]
    found = imported("\n".join(lines).replace(",", separator))
    assert [unit.id for unit in found.design.units] == ["u0", "u4"]
    assert "lines 3-5" in found.faults()[0]


def test_a_cell_of_two_lines_is_one_cell():
    found = imported(f'{HEAD}\na,"Das\nReich, 2nd" ,axis,armor,1-1-1\nb,B,axis,armor,1-1-1')
    assert [unit.name for unit in found.design.units] == ["Das Reich, 2nd", "B"]


def test_a_numbered_row_is_no_comment():
    found = imported("no,side,type\n#1,axis,grunts\n#2,axis,boats", words={("type", "grunts"): "infantry"})
    assert list(found.taken) == [2] and [row.number for row in found.faulty] == [3]


def test_a_row_that_changes_a_unit_by_its_likeness_is_named():
    design = imported("side,type,values\naxis,armor,1-1-1").design
    assert named(imported("side,type,values\naxis,armor,2-2-2", design).account()) == {2}


def test_the_sheets_that_are_not_read_are_named(tmp_path):
    book = openpyxl.Workbook()
    for sheet in (book.active, book.create_sheet("Soviets"), book.create_sheet("Spare")):
        sheet.append(["side", "type"])
        sheet.append(["axis", "armor"])
    book["Spare"].sheet_state = "hidden"
    book.save(tmp_path / "units.xlsx")
    sheet = read_sheets(tmp_path / "units.xlsx")[0]
    assert "Soviets (2 rows), Spare (hidden)" in merge(sheet, guess_layout(sheet, blank()), blank()).notes[0]
