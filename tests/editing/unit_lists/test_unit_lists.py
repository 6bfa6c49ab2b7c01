import datetime
import json
import os
import zipfile
from pathlib import Path

import openpyxl
import pytest
from msgspec.structs import replace

from efsdesk.cli import main
from efsdesk.editing.design import Design
from efsdesk.editing.files import open_source
from efsdesk.editing.unit_lists.layout import guess_layout
from efsdesk.editing.unit_lists.merging import merge, unit_table
from efsdesk.formats import FileError, bundled_scenarios
from efsdesk.formats.importers import sheets, workbooks
from efsdesk.formats.sheet_writing import write_sheet
from tests.editing.unit_lists.helpers import BASE, CLEAN, blank, imported

UNITS = imported(CLEAN).design.units
HEAD = "side,type,values\n"


@pytest.fixture
def run(tmp_path, capsys):
    """Imports a file, or text, and gives the exit status, what was printed and the units written."""
    (tmp_path / "base.toml").write_text(BASE)

    def run(source, *options):
        if not isinstance(source, Path):
            (tmp_path / "units.csv").write_bytes(source if isinstance(source, bytes) else source.encode())
            source = tmp_path / "units.csv"
        out = tmp_path / "out.toml"
        code = main(["import", "units", str(source), "--into", str(tmp_path / "base.toml"), "-o", str(out), *options])
        return code, "".join(capsys.readouterr()), open_source(out).design.units if out.exists() else None

    return run


def workbook(path, *rows):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Forces")
    for row in rows:
        sheet.append(row)
    book.save(path)
    return book


def test_a_clean_list_keeps_the_files_comments(run, tmp_path):
    code, said, (first, second) = run(CLEAN)
    assert (code, first.name, first.values, first.hex, second.size) == (0, "Großdeutschland", "8-9-5", 0, "division")
    assert "2 added" in said and "# My game" in (tmp_path / "out.toml").read_text()


@pytest.mark.parametrize(
    "variant",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        ("sep=|\n" + CLEAN.replace(",", "|")).encode("utf-8-sig"),
        "Order of battle, July 1941\n\n" + CLEAN + ",,,\nTotal,2\n",
        CLEAN.replace("0101", "101").replace("1204", '"1,204"'),
        CLEAN.replace("0101", '="0101"').replace("1204", "1204.0").replace("4-5-4", "4 – 5 – 4"),
        CLEAN.replace("infantry", "INF").replace("division", "XX").replace("regiment", "III"),
        CLEAN.replace("values", "Att,Defence,MA").replace("8-9-5", "8,9.0,5").replace("4-5-4", "4,5,4"),
        CLEAN.replace("id,name,side,type,size,values,hex", "ID, Unit Name ,Player,UnitType,Echelon,A-D-M,Set-up"),
        CLEAN.replace("r18", CLEAN.partition("\n")[0] + "\nr18"),
    ],
)
def test_a_list_as_people_save_it_reads_like_the_clean_one(run, variant):
    assert run(variant)[2] == UNITS


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Стрелковая", "cp1251"), ("Dywizja Łódź", "cp1250"), ("Groß", "cp1252"), ("Pz", "utf-16-le")],
)
def test_another_encoding_is_never_guessed_but_can_be_said(run, name, encoding):
    data = CLEAN.replace("Großdeutschland", name).encode(encoding)
    code, said, units = run(data)
    assert (code, units) == (1, None) and "--encoding" in said
    assert run(data, "--encoding", encoding)[2][0].name == name


@pytest.mark.parametrize(
    ("cell", "dates", "values"),
    [
        ("2004-04-05", "mdy", "4-5-4"),
        ("2004-05-04", "dmy", "4-5-4"),
        ("2004-05-04", "ymd", "4-5-4"),
        ("04.05.2004", "dmy", "4-5-4"),
        ("38082", "mdy", "4-5-4"),
        ("2004-04-04", "", "4-4-4"),
        ("4/5/4", "", "4-5-4"),
    ],
)
def test_values_that_became_a_date_are_recovered(cell, dates, values):
    assert imported(f"{HEAD}axis,armor,{cell}", dates=dates).design.units[0].values == values


@pytest.mark.parametrize(
    ("cell", "dates"),
    [("2004-04-05", ""), ("4/5/2004", ""), ("04/05/04", ""), ("6-Jul", "mdy"), ("1/5/2000", "mdy"), ("38082", "")],
)
def test_a_doubtful_date_is_named(cell, dates):
    found = imported(f"{HEAD}axis,armor,{cell}", dates=dates)
    assert not found.taken and f'row 2: "values": "{cell}" is a date' in found.faults()[0]


def test_faults_are_told_by_row_and_nothing_is_written(run):
    text = CLEAN + "\nx,X,martian,armor,,1-1-1,\ny,Y,axis,armor,,1-1-1,9999\ngd,Z,axis,armor,,1-1-1,\n"
    text += "s,Shifted,axis,armor,,1-1-1,,0101\ne,#REF!,axis,armor,,1-1-1,\n"
    code, said, units = run(text)
    assert (code, units) == (1, None)
    for cause in ("5: unknown side", '6: "hex": there is no hex', "7: duplicate id", "8: it has more", "9: "):
        assert f"row {cause}" in said
    assert run(text, "--skip-bad-rows")[2] == UNITS


def test_the_mapping_can_be_corrected(run):
    text = "Who,What,Punch,Legs\nblue,grunts,3,4\nred,grunts,2,5\nred,junk,1,1\n"
    columns = [f"--column={pair}" for pair in ("who=side", "B=type", "Punch=strength", "Legs=move")]
    words = ["--side=blue=axis", "--side=red=soviet", "--type=grunts=infantry", "--type=junk="]
    _, said, units = run(text, "--heading-row=1", *columns, *words, "--json")
    assert [(unit.side, unit.values) for unit in units] == [("axis", "3-3-4"), ("soviet", "2-2-5")]
    assert [row["row"] for row in json.loads(said)["left_out"]] == [4]
    assert run(text, "--column=Nope=side")[0] == 2


@pytest.mark.parametrize("text", [CLEAN, "\n".join(line.partition(",")[2] for line in CLEAN.splitlines())])
def test_importing_again_updates_units_without_moving_them(text):
    design = imported(text).design
    design = design.with_units((replace(design.units[0], hex=30, formation="GD"), design.units[1]))
    again = imported(text.replace("8-9-5", "9-9-6"), design)
    assert again.design.units == (replace(design.units[0], values="9-9-6"), design.units[1])
    assert again.counts == {"added": 0, "updated": 1, "unchanged": 1}
    assert imported(text, design, move=True).design.units[0].hex == 0


def test_copies_and_shared_numbers_import_twice_without_doubling():
    text = "Nation,Type,Value,ID,Copies\nrom,INF,2-3-4,1/1,3\nrus,ART,2-1-4,1/1,1\n"
    design = imported(text).design
    assert [(u.side, u.nationality, u.designation) for u in design.units[2:]] == [
        ("axis", "romanian", "1/1"),
        ("soviet", None, "1/1"),
    ]
    assert imported(text, design).design == design


def test_a_missing_figure_is_not_made_up():
    found = imported(f"{HEAD}axis,armor,4-5-4\naxis,armor,4-5")
    assert found.design.units[1].values == "4-5" and "not attack-defense-MA" in found.problems[3][0]


def test_europa_keeps_two_figures():
    (unit,) = imported("Nation,Type,Combat,Move\nRussian,Rifle,7,6", blank("europa")).design.units
    assert (unit.side, unit.values) == ("allied", "7-6")


def test_a_workbook_with_dates_merges_and_formulas(run, tmp_path):
    path, date = tmp_path / "units.xlsx", datetime.datetime(2004, 4, 5)
    book = workbook(path, ["Side", "Type", "Values", "Hex"], ["Axis", "INF", date, 101], [None, "INF", "1-1-5", 102])
    book["Forces"].merge_cells("A2:A3")
    book.save(path)
    assert "4-5-4 (mdy) or 5-4-4 (dmy)" in run(path)[1]
    assert [(u.side, u.values) for u in run(path, "--dates=mdy")[2]] == [("axis", "4-5-4"), ("axis", "1-1-5")]
    workbook(path, ["Side", "Type", "Values", "Hex"], ["Axis", "INF", "1-1-5", "=100+1"])
    assert "recalculate" in run(path)[1]


@pytest.mark.parametrize("name", bundled_scenarios())
def test_every_bundled_order_of_battle_survives_export_and_import(name):
    design = open_source(bundled_scenarios()[name]).design
    empty = Design(design.rules, design.board, replace(design.setup, units=()))
    found = imported(sheets.as_text(unit_table(design), ","), empty)
    assert not found.faults() and found.design.units == design.units


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
def test_no_exported_cell_is_a_formula(tmp_path, suffix):
    names = ["=1+1", "+x", "-x", "@x", "'=x", '="x"', "a;=1", 'say "hi" , there']
    design = blank().with_units(tuple(replace(UNITS[0], id=f"u{n}", name=name) for n, name in enumerate(names)))
    write_sheet(unit_table(design), path := tmp_path / f"units{suffix}")
    if suffix == ".xlsx":
        assert {row[1].data_type for row in openpyxl.load_workbook(path).active.rows} == {"s"}
    else:
        assert not any(line[3] in "=+-@" for line in path.read_text("utf-8-sig").splitlines())
    (sheet,) = sheets.read_sheets(path)
    assert merge(sheet, guess_layout(sheet, design), blank()).design.units == design.units


def test_the_export_command(run, tmp_path):
    run(CLEAN)
    assert main(["export", str(tmp_path / "out.toml"), "-o", str(tmp_path / "back.csv")]) == 0
    assert (tmp_path / "back.csv").read_text("utf-8-sig") == CLEAN


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(200)), "not UTF-8 text"),
        (b"PK\3\4 cut", "damaged"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
        (HEAD + 'axis,"armor,1-1-1\naxis,armor,1-1-1', "row 2: a quotation mark"),
        (HEAD, "no units"),
        ("a,b\n1,2", "no row has headings"),
        ("x," * 300, "limit of 200 columns"),
        (HEAD + "axis,armor,1-1-1\n" * 50_001, "limit of 50,000 rows"),
        ("side,type,copies\n" + "axis,armor,500\n" * 41, "limit of 20,000 units"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_gets_a_clear_message(run, data, cause):
    code, said, units = run(data)
    assert (code, units) == (1, None) and cause in said and "units.csv" in said


def test_a_workbook_may_not_unpack_past_the_limit_or_define_entities(tmp_path, monkeypatch):
    workbook(path := tmp_path / "units.xlsx", ["Side", "Type"])
    with zipfile.ZipFile(path) as good, zipfile.ZipFile(tmp_path / "entity.xlsx", "w") as bad:
        for name in good.namelist():
            entity = b'<!DOCTYPE x [<!ENTITY e "e">]>' if "sheet2" in name else b""
            bad.writestr(name, entity + good.read(name))
    with pytest.raises(FileError, match="damaged"):
        sheets.read_sheets(tmp_path / "entity.xlsx")
    monkeypatch.setattr(workbooks, "MAX_UNPACKED", 1000)
    with pytest.raises(FileError, match="unpacks"):
        sheets.read_sheets(path)


@pytest.mark.skipif("EFSDESK_SAMPLES" not in os.environ, reason="needs the sample files")
@pytest.mark.parametrize(
    ("name", "options", "count", "first"),
    [
        ("army-group-center.xlsx", "--side Ukrainian=soviet --type SKI=infantry --type RAIL=engineer", 192, "2-2-5"),
        ("protograf-counters.csv", "", 18, "4-6-5"),
        ("nato-counters-2-sides.csv", "--side soviet", 24, "3-4-4"),
        ("assaye-units.csv", "--side 0=axis --side 1=soviet", 45, "6-6-6"),
    ],
)
def test_hobbyists_lists(run, name, options, count, first):
    code, said, units = run(Path(os.environ["EFSDESK_SAMPLES"], "units", name), *options.split())
    assert code == 0, said
    assert (len(units), units[0].values) == (count, first)
