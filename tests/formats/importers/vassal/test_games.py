import zipfile
from pathlib import Path

import pytest
from PIL import Image

from efsdesk.engine import overrides
from efsdesk.engine.actions import Refusal
from efsdesk.engine.game import Game
from efsdesk.formats import archives, read_scenario
from efsdesk.formats.importers.vassal import archive, catalogue, game, saved
from efsdesk.formats.importers.vassal.boards import Tile
from efsdesk.formats.importers.vassal.module import Module
from efsdesk.formats.importers.vassal.positions import Position
from efsdesk.formats.importers.vassal.sequences import items
from tests.formats.importers.helpers import refusal
from tests.formats.importers.vassal import modules as made
from tests.formats.importers.vassal.modules import guards, layer, mark, on_main, piece, slot, small_game
from tests.helpers import run, sample, zipped

RED, PINK, BLUE, GREY = (255, 0, 0), (255, 192, 203), (0, 0, 255), (128, 128, 128)


@pytest.fixture
def imported(tmp_path, capsys):
    def run_import(source, *words):
        code, data = run(capsys, "import", "vassal", source, "-o", tmp_path / "out.toml", "--force", *words)
        assert code == 0, data
        return data, read_scenario(tmp_path / "out.toml")

    return run_import


def places(data):
    return [(each["name"], each["hex"] or each["place"]) for each in data["pieces"]]


def colour(scenario, picture, at=(1, 1)):
    return Image.open(scenario.setup.picture_files[picture]).convert("RGB").getpixel(at)


def shown(scenario, id):
    view = Game.start(scenario, 1).seen
    return Image.open(scenario.rules.counter(view, id).face.picture).convert("RGB").getpixel((1, 1))


@pytest.mark.parametrize("parts", [["a;b", "", "c"], ["\\x", "'quoted'", "'"], ["a\\;b", "é"]])
def test_lists_read_back_as_they_were_written(parts):
    assert items(made.joined(";", *parts), ";") == parts


def test_ragnarok_has_its_right_answers_without_its_pictures(imported):
    data, scenario = imported(sample("vassal/ragnarok"), "--setup", "at start")
    assert data["setups"] == ["At Start", "Free Setup"]
    assert len(data["pieces"]) == 99
    assert [(each["name"], each["hex"]) for each in data["pieces"] if each["hex"]] == [("hero-heimdall", "0101")]
    assert sum(each["place"] == "deployment" for each in data["pieces"]) == 86
    assert scenario.setup.classic.sides == ("Aesir", "Jotun")


@pytest.mark.parametrize("key", [0x5A, None], ids=["new", "old"])
def test_each_piece_is_in_its_place_on_the_side_that_is_up(key, tmp_path, imported):
    commands = [
        guards(on_main(2, 3), level=1),
        guards(("Main", 400, 150), id=2),
        piece("1/2 Lancers; é", "blue.png", at=("Map1", 5, 5), id=3),
        piece("Hussars", "blue.png", id=4),
        "+/5/stack/{};{};{};4;@@1".format(*on_main(5, 1)),
        piece("Ace", "red.png", [("obs;70,130;grey.png;Turn;B", "null;")], id=6),
        "+/7/deck;true;0,0,0;40;40;Always;Always;true;true;true;;;;Events/Main;130;130;true;6",
        piece("Smoke", "grey.png", at=("Main", 20, 20), id=8),
    ]
    data, scenario = imported(small_game(tmp_path, *commands, key=key), "--setup", "Dawn")
    assert places(data) == [
        ("Guards 4-3", "0203"),
        ("Guards 4-3", "Turn track"),
        ("1/2 Lancers; é", "Reserves"),
        ("Hussars", "0501"),
        ("Ace", "Events"),
        ("Smoke", "Beside Main"),
    ]
    assert [shown(scenario, id) for id in ("guards-4-3", "guards-4-3-2", "ace")] == [PINK, RED, GREY]
    trays = scenario.rules.trays(Game.start(scenario, 1).seen)
    assert [tray.title for tray in trays] == ["Turn track", "Reserves", "Events", "Beside Main"]


def test_palettes_and_prototypes_give_properties_and_marked_guesses(tmp_path, imported):
    data, scenario = imported(small_game(tmp_path))
    foot, horse, smoke = scenario.setup.units
    assert (foot.side, foot.values, foot.back, foot.box) == ("british", "4-3", "2-3", "Pieces / Foot")
    assert [colour(scenario, picture) for picture in foot.pictures] == [RED, PINK]
    assert ("Side", "British") in foot.properties
    assert (horse.side, horse.type, horse.values, smoke.type) == ("french", "cavalry", "1-1-4", "marker")
    assert {"side", "type", "values"} <= set(horse.guessed)
    assert "1-1-4" in " ".join(data["guessed"])
    assert "Battles / Dawn" in " ".join(data["not_taken"])
    assert not imported(small_game(tmp_path), "--no-palette")[1].setup.units


def test_steps_are_drawn_with_their_other_layers_and_labels(tmp_path, imported):
    label = "label;;Change;8;0,255,0;0,255,0;t;0;l;0;t;l;;Dialog;0;0;TextLabel", "$Code$"
    steps = layer("Steps", ["red.png", "blue.png", "grey.png"], 2, always=True)
    traits = [steps, layer("Moved", ["dot.png"], 1), layer("Hit", [""], -1), label, mark("Code", "x")]
    _, scenario = imported(small_game(tmp_path, piece("Corps", "", traits, on_main(1, 1))), "--setup", "Dawn")
    corps = scenario.setup.units[0]
    assert (corps.steps, corps.losses) == (3, 1)
    assert [colour(scenario, picture, (38, 38)) for picture in corps.pictures] == [RED, BLUE, GREY]
    assert [colour(scenario, corps.pictures[1], at) for at in ((20, 20), (1, 1))] == [(0, 0, 0), (0, 255, 0)]


def test_the_first_versions_layers_are_read(tmp_path, imported):
    old = "emb;F;Flip;;;;;0;0;blue,+ reduced", "1;"
    _, scenario = imported(small_game(tmp_path, piece("Old", "red", [old], on_main(1, 1))), "--setup", "Dawn")
    assert shown(scenario, "old") == BLUE


def test_a_new_game_has_the_at_start_stacks_of_its_board(tmp_path, imported):
    x, y = made.centre(4, 2)
    stacks = (f'owningBoard="Field" x="{x}" y="{y}"', 'useGridLocation="true" location="0304" x="0" y="0"')
    inside = "".join(f"<VASSAL.SetupStack {each}>{slot(piece('A', 'red.png'))}</VASSAL.SetupStack>" for each in stacks)
    assert places(imported(small_game(tmp_path, inside=inside))[0]) == [("A", "0402"), ("A", "0304")]


def test_boards_may_be_side_by_side_magnified_and_upside_down(tmp_path, imported):
    boards = made.board("West", more='width="100" height="240"')
    boards += made.board("East", more='width="330" height="240" magnification="2"')
    x, y = made.centre(2, 3)
    commands = [piece("A", at=("Two", 100 + 660 - 2 * x, 480 - 2 * y), id=n) for n in (1, 2)]
    commands += [piece("B", at=("Two", 30, 30), id=3), "TwoBoardPicker\tWest\t0\t0\tEast/rev\t1\t0"]
    (tmp_path / "mine.vsav").write_bytes(made.saved_game(*commands))
    data, _ = imported(small_game(tmp_path, more=made.window("Two", boards)), "--setup", tmp_path / "mine.vsav")
    assert (data["board"], places(data)) == ("East", [("A", "0203"), ("A", "0203"), ("B", "Two")])


def test_an_unpacked_folder_gives_the_same_game(tmp_path, imported):
    source = small_game(tmp_path, guards(on_main(2, 3)))
    with zipfile.ZipFile(source) as packed:
        packed.extractall(tmp_path / "folder")
    assert imported(source, "--setup", "Dawn")[0] == imported(tmp_path / "folder", "--setup", "dawn.vsav")[0]


def test_it_starts_in_free_play_with_legal_hexes_as_a_guide_and_markers_block_nothing(tmp_path, imported):
    """CL-GEN-3."""
    pieces = [guards(on_main(1, 1)), piece("Smoke", "grey.png", [mark("Side", "French")], on_main(2, 1), 2)]
    pieces += [piece("Hussars", "blue.png", at=on_main(5, 4), id=3), guards(on_main(5, 4), id=4)]
    _, scenario = imported(small_game(tmp_path, *pieces), "--setup", "Dawn")
    played, find = Game.start(scenario, 1), scenario.board.grid.find
    held = played.pick_up(["guards-4-3"])
    assert find("0501") in held.lit
    assert {find("0201"), find("0401")} <= held.legal.lit.keys()
    assert find("0501") not in held.legal.lit
    assert played.pick_up(["hussars"]).legal.lit
    played.act(overrides.FreePlay(False))
    assert isinstance(played.pick_up(["smoke"]), Refusal)
    assert played.pick_up(["smoke"]).rules == ("CL-GEN-3",)


def test_what_is_damaged_or_missing_is_named_and_the_rest_comes(tmp_path, imported):
    itself = piece("", "", [("prototype;Loop", "")])
    loop = f'<VASSAL.PrototypeDefinition name="Loop">{itself}</VASSAL.PrototypeDefinition>'
    lost = piece("Lost", "gone.png", [("prototype;Loop", ""), ("prototype;Nowhere", "")])
    data, scenario = imported(small_game(tmp_path, more=loop + slot("+/null/piece", "Torn") + slot(lost)))
    assert scenario.setup.units[-1].name == "Lost"
    assert all(name in " ".join(data["not_taken"]) for name in ('"Torn"', '"gone.png"', '"Nowhere"'))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"text", "no VASSAL saved game"),
        (zipped({"other": ""}), "no savedGame"),
        (made.saved_game(guards(on_main(1, 1)))[:-30], "damaged"),
        (zipped({"savedGame": "!VCSK5azz"}), "damaged"),
        (zipped({"savedGame": "begin_save\x1b+/1/pie"}), "cut short"),
    ],
    ids=range(5),
)
def test_a_damaged_saved_game_is_refused(data, cause, tmp_path, capsys):
    (tmp_path / "bad.vsav").write_bytes(data)
    message = refusal(capsys, "vassal", small_game(tmp_path), "--setup", tmp_path / "bad.vsav")
    assert cause in message
    assert "bad.vsav" in message


def test_an_unknown_set_up_is_answered_with_the_known_ones(tmp_path, capsys):
    assert "Battles / Dawn" in refusal(capsys, "vassal", small_game(tmp_path), "--setup", "Dusk")


@pytest.mark.parametrize(
    ("holder", "limit"),
    [
        (archives, "MAX_FILES"),
        (archive, "MAX_UNPACKED_BYTES"),
        (catalogue, "MAX_PIECES"),
        (saved, "MAX_GAME_BYTES"),
        (saved, "MAX_COMMANDS"),
    ],
)
def test_past_a_limit_nothing_is_imported(holder, limit, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(holder, limit, 2)
    assert "limit" in refusal(capsys, "vassal", small_game(tmp_path, "a"), "--setup", "Dawn")


def test_many_pictures_go_in_a_folder_and_a_stop_leaves_none(tmp_path, monkeypatch):
    monkeypatch.setattr(game, "MOST_INSIDE", 0)
    module = Module(small_game(tmp_path))
    ready, before = game.import_game(module, module.board([Tile(module.grids[0])]), Position()), set(tmp_path.iterdir())

    def stop(share):
        if share > 0.5:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        ready.write(tmp_path / "a.toml", "A", stop)
    assert set(tmp_path.iterdir()) == before
    ready.write(tmp_path / "a.toml", "A")
    files = read_scenario(tmp_path / "a.toml").setup.picture_files.values()
    assert {Path(file) for file in files} == set((tmp_path / "a-counters").iterdir())


@pytest.mark.parametrize(("encoding", "text"), [("utf-8-sig", "Sümpfe"), ("cp1252", "S\ufffdmpfe")])
def test_a_chart_is_read_as_utf_8_and_lost_letters_are_reported(imported, tmp_path, encoding, text):
    source = small_game(tmp_path, more='<VASSAL.HtmlChart chartName="Terrain" fileName="a.html"/>')
    with zipfile.ZipFile(source, "a") as module:
        module.writestr("a.html", "<p>Sümpfe".encode(encoding))
    data, scenario = imported(source, "--setup", "Dawn")
    assert scenario.setup.player_aids[0].text == text
    assert any("UTF-8" in line for line in data["not_taken"]) == (encoding == "cp1252")
