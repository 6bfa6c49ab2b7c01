"""The one rule for replacing a file, from the command line and the API."""

import re
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
from PIL import Image

import efsdesk
from efsdesk.cli import COMMANDS, main
from efsdesk.engine import overrides
from efsdesk.formats import FileError, open_file, read_save, read_scenario, replacing, write_save
from efsdesk.formats.replacing import Content, Writer, free_name
from tests.editing.helpers import SAMPLE

MARKS = ["--hex", "0101=30,30", "--hex", "0401=150,53", "--hex", "0104=30,168"]
UNITS = "id,side,type,values\nextra,soviet,infantry,3-3-4\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "mine").mkdir()
    monkeypatch.chdir(folder)
    Path("s.toml").write_text(SAMPLE)
    Image.new("RGB", (240, 220), "green").save("scan.png")
    return folder


@pytest.fixture
def refused(capsys, folder):
    """Runs a command, which must exit 1, name the flag, and leave the folder as it was."""

    def run(*words):
        before = {path: path.read_bytes() for path in folder.iterdir()}
        assert main(words) == 1
        assert "--force" in capsys.readouterr().err
        assert {path: path.read_bytes() for path in folder.iterdir()} == before

    return run


def autoplay(file="s.toml", seed=1, turns=1, save="g.efsgame"):
    return ["autoplay", file, "--seed", str(seed), "--max-turns", str(turns), "--save", save]


def test_another_game_replaces_a_save_only_with_force(refused):
    assert main(autoplay()) == 0
    refused(*autoplay(seed=2))
    assert main([*autoplay(seed=2), "--force"]) == 0
    assert read_save(Path("g.efsgame")).state.seed == 2


def test_the_same_game_further_on_needs_no_flag_but_an_earlier_moment_does(refused):
    assert main(autoplay()) == main(autoplay()) == main(autoplay(turns=2)) == 0
    refused(*autoplay())


def test_a_save_is_played_on_in_place_unless_its_undone_actions_would_go(refused):
    assert main(autoplay()) == 0
    game = read_save(Path("g.efsgame"))
    assert main(autoplay("g.efsgame")) == 0
    assert read_save(Path("g.efsgame")).done > game.done
    game.act(overrides.OwnRolls((3,)))
    game.undo()
    write_save(game, Path("undone.efsgame"))
    refused(*autoplay("undone.efsgame", save="undone.efsgame"))


def test_a_note_is_part_of_what_a_save_holds():
    game = open_file("s.toml").game()
    noted = game.copy()
    noted.journal = noted.journal.noted(0, "Plan")
    write_save(noted, Path("g.efsgame"))
    game.act(overrides.OwnRolls((3,)))
    with pytest.raises(FileError):
        write_save(game, Path("g.efsgame"))


@pytest.mark.parametrize("name", ["s.toml", "other.toml", "scan.png", "notes.txt", "data.json", "renamed.efsgame"])
def test_not_even_force_saves_over_another_kind_of_file(refused, name):
    for copy in ("other.toml", "renamed.efsgame"):
        Path(copy).write_text(SAMPLE)
    Path("notes.txt").write_text("My notes")
    Path("data.json").write_text('{"a": 1}')
    refused(*autoplay(save=name), "--force")


def test_a_path_through_a_missing_folder_is_judged_by_the_file_that_it_reaches(refused):
    efsdesk.load("s.toml", seed=5).save("old.efsgame")
    refused("autoplay", "s.toml", "--seed", "1", "--max-turns", "1", "--save", "missing/../old.efsgame")
    refused("autoplay", "s.toml", "--seed", "1", "--max-turns", "1", "--save", "missing/../s.toml", "--force")


@pytest.mark.skipif(sys.platform == "win32", reason="a link needs a privilege there")
def test_a_link_is_judged_by_the_file_behind_it(refused, qapp):
    Path("units.csv").write_text(UNITS)
    Path("map.svg").symlink_to("units.csv")
    refused("export", "s.toml", "-o", "map.svg")


@pytest.mark.parametrize("name", ["notes.svg", "notes.png", "notes.pdf"])
@pytest.mark.parametrize("text", ["My notes", "# My notes", "<html>My notes</html>"])
def test_text_with_the_name_of_a_picture_is_not_exported_over(refused, qapp, name, text):
    Path(name).write_text(text)
    refused("export", "s.toml", "-o", name, "--force")


def test_a_damaged_save_is_replaced_with_force(refused):
    Path("g.efsgame").write_bytes(b"\0\0\0")
    refused(*autoplay())
    assert main([*autoplay(), "--force"]) == 0


def test_not_even_force_replaces_a_read_only_file(refused):
    assert main(autoplay()) == 0
    Path("g.efsgame").chmod(0o444)
    refused(*autoplay(turns=2), "--force")


def test_an_import_replaces_a_different_map_only_with_force_and_never_a_scenario(refused):
    scan = ["import", "scan", "scan.png", *MARKS, "-o"]
    assert main([*scan, "a.map.toml"]) == main([*scan, "a.map.toml"]) == 0
    with Path("a.map.toml").open("a") as file:
        file.write("# Checked against the print\n")
    refused(*scan, "a.map.toml")
    refused(*scan, "s.toml", "--force")
    assert main([*scan, "a.map.toml", "--force"]) == 0


def test_units_are_imported_in_place_but_not_over_another_scenario(refused):
    Path("u.csv").write_text(UNITS)
    Path("other.toml").write_text("# Mine\n" + SAMPLE)
    refused("import", "units", "u.csv", "--into", "s.toml", "-o", "other.toml")
    assert main(["import", "units", "u.csv", "--into", "s.toml", "-o", "s.toml"]) == 0
    assert "extra" in [unit.id for unit in read_scenario(Path("s.toml")).setup.units]


def test_a_file_that_a_scenario_takes_its_map_from_is_never_replaced(refused):
    Path("u.csv").write_text(UNITS)
    Path("linked.toml").write_text('title = "Linked"\n[map]\nfile = "s.toml"\n')
    refused("import", "units", "u.csv", "--into", "linked.toml", "-o", "s.toml", "--force")


def test_an_export_replaces_other_pictures_but_never_the_scan(refused, qapp):
    assert main(["import", "scan", "scan.png", *MARKS, "-o", "a.map.toml"]) == 0
    refused("export", "a.map.toml", "-o", "scan.png", "--force")
    efsdesk.load("a.map.toml").save("g.efsgame")
    refused("export", "g.efsgame", "-o", "scan.png")
    with pytest.raises(FileError):
        efsdesk.load("a.map.toml").export("scan.png", overwrite=True)
    Image.new("RGB", (2, 2)).save("old.png")
    assert main(["export", "a.map.toml", "-o", "old.png"]) == 0
    with Image.open("old.png") as made:
        assert made.width > 2


@pytest.mark.parametrize("name", ["u.csv", "u.xlsx"])
def test_a_spreadsheet_is_replaced_while_every_row_stays(refused, name):
    assert main(["export", "s.toml", "-o", name]) == main(["export", "s.toml", "-o", name]) == 0
    Path("s.toml").write_text(SAMPLE.replace("4-5-4", "4-4-4"))
    refused("export", "s.toml", "-o", name)
    assert main(["export", "s.toml", "-o", name, "--force"]) == 0


def test_a_workbook_that_its_owner_added_to_is_kept(refused):
    assert main(["export", "s.toml", "-o", "u.xlsx"]) == 0
    book = openpyxl.load_workbook("u.xlsx")
    book.create_sheet("Sources")["A1"] = "Archive"
    book.save("u.xlsx")
    refused("export", "s.toml", "-o", "u.xlsx")


def test_whatever_a_command_reads_is_an_input_under_any_name():
    Path("link.png").hardlink_to("scan.png")
    with replacing.command(force=True):
        Image.open("scan.png").close()
        with pytest.raises(FileError, match="input"):
            replacing.default_writer().check_target(Path("link.png"), "picture or PDF")


@pytest.mark.parametrize("name", [name for name in COMMANDS if name.startswith(("import", "export", "autoplay"))])
def test_every_command_that_writes_takes_force(name, capsys):
    with pytest.raises(SystemExit):
        main([*name.split(), "--help"])
    assert "--force" in capsys.readouterr().out


def test_a_script_replaces_only_the_save_that_its_game_read_or_wrote():
    game = efsdesk.load("s.toml", seed=1)
    game.save("g.efsgame")
    other = efsdesk.load("g.efsgame")
    other.choose(other.choices()[0])
    other.save("g.efsgame")
    for stale in (game, efsdesk.load("s.toml", seed=2)):
        with pytest.raises(FileError, match="overwrite=True"):
            stale.save("g.efsgame")
    game.save("g.efsgame", overwrite=True)
    with pytest.raises(FileError):
        game.save("s.toml", overwrite=True)
    assert read_save(Path("g.efsgame")).done == 0


@pytest.mark.parametrize("seed", [1.5, 2.0, "7", None, True])
def test_a_seed_that_is_no_integer_is_refused(seed):
    with pytest.raises(ValueError, match="seed"):
        efsdesk.load("s.toml", seed=seed)


@pytest.mark.parametrize("seed", [-1, 2**64, -(2**100)])
def test_any_integer_seed_is_saved_readably(seed):
    efsdesk.load("s.toml", seed=seed).save("g.efsgame")
    assert read_save(Path("g.efsgame")).state.seed == seed


def test_a_save_that_arrives_during_a_write_is_kept(monkeypatch):
    path, write = Path("g.efsgame"), Path.write_bytes
    monkeypatch.setattr(Path, "write_bytes", lambda file, data: (write(file, data), write(path, b"theirs")))
    with pytest.raises(FileError):
        Writer().write(path, Content("saved game", b"ours"))
    assert path.read_bytes() == b"theirs"


@pytest.mark.parametrize(
    ("name", "beside"),
    [("Turn 3.5.efsgame", "Turn 3.5 (2).efsgame"), ("a.map.toml", "a (2).map.toml"), ("a (2).csv", "a (3).csv")],
)
def test_the_second_of_two_files_keeps_its_ending(name, beside):
    Path(name).touch()
    assert free_name(Path(name)).name == beside


def test_a_full_disk_during_a_workbook_export_is_one_message():
    pytest.importorskip("resource")
    script = (
        "import resource, sys; from efsdesk.cli import main; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000));"
        "sys.exit(main(['export', 'smolensk', '-o', 'u.xlsx']))"
    )
    done = subprocess.run([sys.executable, "-B", "-c", script], capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert [line.partition(": it cannot be written")[0] for line in done.stderr.splitlines()] == ["efsdesk: u.xlsx"]
    assert not Path("u.xlsx").exists()


def test_nothing_else_writes_a_file():
    """A new writer must use a `Writer`, or be listed here as one of the program's own files."""
    writes = re.compile(
        r"(?<!scratch)\.write_(bytes|text)\(|open\([^)]*\"[wax]b?\+?\"|\b(scratch_for|write_own)\(|shutil\.(copy|move)"
    )
    root = Path(efsdesk.__file__).parent
    found = {path.stem for path in root.rglob("*.py") if writes.search(path.read_text("utf-8"))}
    rule, given_scratch = {"disk", "replacing"}, {"png", "svg", "gif"}
    own = {
        "embedded",
        "store",
        "settings",
        "autosave",
        "freedesktop",
        "windows",
        "growing_save",
        "draft_keeper",
        "theme_files",
        "panel",
    }
    assert found <= rule | given_scratch | own
