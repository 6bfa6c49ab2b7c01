import zipfile

import pytest

from tests.formats.importers.helpers import refusal
from tests.formats.importers.vassal import modules as made
from tests.formats.importers.vassal.modules import guards, joined, on_main, piece, slot, small_game
from tests.helpers import run, zipped


@pytest.fixture
def imported(tmp_path, capsys):
    def run_import(source, *words):
        code, data = run(capsys, "import", "vassal", source, "-o", tmp_path / "out.toml", "--force", *words)
        assert code == 0, data
        return [(each["name"], each["hex"] or each["place"], each["face"]) for each in data["pieces"]], data

    return run_import


def move(id, at):
    return joined("/", "M", id, *at, "null", "Main", 0, 0, "null", "me")


def state_of(command):
    return command.split("/", 3)[3]


def stack(at, *ids):
    return joined(";", *at, *ids)


def test_a_log_is_played_to_its_end_unless_it_is_a_set_up(tmp_path, imported):
    start = [guards(on_main(1, 1)), *(piece(name, at=on_main(2, 2), id=name) for name in "abcde")]
    start += [f"+/s/stack/{stack(on_main(2, 2), *'abc')}", "+/k/deck;;;;;;;;;;;;;Pool/Main;5;5;false;"]
    flip = joined("/", "D", 1, state_of(guards(on_main(1, 1), level=1)), state_of(guards(on_main(1, 1))))
    steps = [
        joined("\x1b", move(1, on_main(3, 3)), flip),
        move("a", on_main(4, 1)),
        joined("/", "D", "s", stack(on_main(2, 2), "b"), stack(on_main(2, 2), *"bc")),
        joined("\x1b", move("s", on_main(4, 4)), move("a", on_main(4, 4)), move("s", on_main(5, 4))),
        joined("\x1b", "-/d", move("d", on_main(1, 2)), move("e", ("Main", 5, 5))),
        piece("f", at=on_main(1, 4), id="f"),
    ]
    log = zipped({"savedGame": joined("\x1b", "begin_save", *start, "end_save", *(f"LOG\t{s}" for s in steps))})
    for name in ("turn.vlog", "turn.vsav"):
        (tmp_path / name).write_bytes(log)
    pieces, data = imported(small_game(tmp_path), "--setup", tmp_path / "turn.vlog")
    assert pieces[0] == ("Guards 4-3", "0303", 2)
    assert {name: at for name, at, _ in pieces[1:]} == {"a": "0504", "b": "0504", "c": "0202", "e": "Pool", "f": "0104"}
    assert "after 6 steps" in " ".join(data["taken"])
    pieces, data = imported(small_game(tmp_path), "--setup", tmp_path / "turn.vsav")
    assert [at for _, at, _ in pieces] == ["0101", *["0202"] * 5]
    assert "6 steps" in " ".join(data["not_taken"])


def extension(path, parts, files):
    body = "".join(f'<VASSAL.ExtensionElement target="{at}">{part}</VASSAL.ExtensionElement>' for at, part in parts)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(zipped({"buildFile": f"<VASSAL.ModuleExtension>{body}</VASSAL.ModuleExtension>", **files}))
    return path


def test_extensions_bring_their_boards_pieces_and_set_ups(tmp_path, imported, capsys):
    parts = [
        ("VASSAL.Map:Main/VASSAL.BoardPicker", made.board("Hills", more='image="hills.png"')),
        ("VASSAL.PieceWindow:Renamed/VASSAL.ListWidget:French", slot(piece("Lancers", "green.png"))),
        ("", '<VASSAL.PredefinedSetup name="Dusk" file="dusk.vsav"/>'),
        ("VASSAL.ChartWindow:Gone", "<VASSAL.Chart/>"),
    ]
    commands = "EXT\tmore\t1", "EXT\tlost\t1", "MainBoardPicker\tHills\t0\t0"
    files = {"images/hills.png": made.png("white", (600, 240)), "images/green.png": made.png("green")}
    files["dusk.vsav"] = made.saved_game(*commands, piece("Lancers", "green.png", at=on_main(9, 2)))
    more = extension(tmp_path / "game_ext/more.vmdx", parts, files)
    (tmp_path / "game_ext/torn.vmdx").write_bytes(more.read_bytes()[:50])
    pieces, data = imported(small_game(tmp_path), "--setup", "Dusk")
    assert (data["board"], pieces) == ("Hills", [("Lancers", "0902", 1)])
    left = " ".join(data["not_taken"])
    assert all(word in left for word in ('"lost"', '"torn.vmdx"', "ChartWindow:Gone"))
    assert not any(word in left for word in ('"more"', "green.png"))
    assert "NAME_ext" in refusal(capsys, "vassal", more)


def test_a_packed_folder_is_read_and_a_packed_module_is_pointed_out(tmp_path, imported, capsys):
    source = small_game(tmp_path, guards(on_main(2, 3)))
    with zipfile.ZipFile(source) as packed:
        (tmp_path / "a.zip").write_bytes(zipped({f"game/{each}": packed.read(each) for each in packed.namelist()}))
    assert imported(tmp_path / "a.zip", "--setup", "Dawn") == imported(source, "--setup", "Dawn")
    (tmp_path / "b.zip").write_bytes(zipped({"game.vmod": source.read_bytes()}))
    assert 'import "game.vmod"' in refusal(capsys, "vassal", tmp_path / "b.zip")


def test_names_are_the_modules_own_and_layers_name_the_nameless(tmp_path, imported):
    named = [("emb;;;;;;;0;0;red,Corps;blue,Army", "2;"), ("emb;F;;;;;;0;0;grey,+ (worn)", "1;")]
    source = small_game(tmp_path, piece("1st  Foot ", traits=named, id=1), piece("", traits=named, id=2))
    assert [name for name, *_ in imported(source, "--setup", "Dawn")[0]] == ["1st  Foot ", "Army (worn)"]


def test_the_numbered_board_is_the_map_and_what_the_module_lacks_is_named(tmp_path, imported):
    chart = made.window(
        "Arrivals", '<VASSAL.Board name="Chart" width="300" height="300"><VASSAL.HexGrid/></VASSAL.Board>'
    )
    commands = [piece("Late", at=("Arrivals", 64, 64), id=n) for n in (2, 3)]
    commands += ["MainBoardPicker\tField\t0\t0\tSwamp\t0\t1", "OldBoardPicker\tField\t0\t0"]
    pieces, data = imported(small_game(tmp_path, guards(on_main(2, 3)), *commands, more=chart), "--setup", "Dawn")
    assert [at for _, at, _ in pieces] == ["0203", "Arrivals", "Arrivals"]
    assert all(name in " ".join(data["not_taken"]) for name in ('"Old"', '"Swamp"'))


def test_a_piece_in_the_padding_is_in_no_hex(tmp_path, imported):
    _, x, _ = on_main(2, 4)
    source = small_game(tmp_path, *(piece("A", at=("Main", x - 52, 100 + y), id=y) for y in (235, 245)))
    assert [at for _, at, _ in imported(source, "--setup", "Dawn")[0]] == ["0104", "Beside Main"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({"buildFile.xml": ""}), "buildFile.xml is empty"),
        (zipped({"buildFile": "<VASSAL.a>"}), "buildFile, line 1: this is not valid XML"),
        (b"<!DOCTYPE html><html><br></html>", "a web page"),
    ],
    ids=range(3),
)
def test_a_bad_download_is_refused_with_its_cause(data, cause, tmp_path, capsys):
    (tmp_path / "bad.vmod").write_bytes(data)
    assert cause in refusal(capsys, "vassal", tmp_path / "bad.vmod")


def test_a_game_that_is_played_on_an_inset_has_that_as_its_map(tmp_path, imported):
    grid = '<VASSAL.HexGrid dx="26" dy="30" x0="15" y0="15"><VASSAL.HexGridNumbering stagger="false"/></VASSAL.HexGrid>'
    inset = f'<VASSAL.Zone name="Town" path="0,0;60,0;60,60;0,60" locationFormat="T$gridLocation$">{grid}</VASSAL.Zone>'
    more = made.window("Two", made.board("Valley", inset))
    for at, board, label in (((41, 30), "Valley/Town", "T0201"), (made.centre(4, 2), "Valley", "0402")):
        pieces, data = imported(small_game(tmp_path, piece("A", at=("Two", *at)), more=more), "--setup", "Dawn")
        assert (data["board"], pieces) == (board, [("A", label, 1)])
