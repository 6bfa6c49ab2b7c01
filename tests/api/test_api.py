"""The public Python API. These calls are promised to keep working, so a test here is never loosened."""

import doctest

import pytest

import efsdesk
from efsdesk.api import game as api


@pytest.fixture
def game():
    return efsdesk.load("dnieper-crossing", seed=1)


def test_the_public_names():
    assert {"FileError", "Game", "RefusedError", "load"} <= set(efsdesk.__all__)
    assert doctest.testmod(api) == (0, 1)


def test_a_bridge_a_move_and_a_combat(game, tmp_path):
    assert game.status() | {"prompt": ""} == {
        "turn": 1,
        "phase": "axis-movement",
        "side": "axis",
        "prompt": "",
        "finished": False,
        "winner": None,
    }
    assert game.moves("pz7", to="1210")["cost"] == 7
    game.move("bridge1", "1110", facing="1210")
    assert game.moves("pz7")["hexes"]["1210"] == 1
    assert "BRG-1" in game.move(["pz7", "mot69"], "1209")[0]
    assert game.supply()["pz7"]
    assert game.odds(["pz7", "mot69"], "1208")["odds"] == "2-1"
    assert game.odds(["pz7", "mot69"], "1208", unsupplied=True)["drm"] == 1
    assert not game.odds(["pz7"], "1208", engineer_effects=True)["legal"]

    game.choose("End phase")
    game.choose(hex="1208")
    while "Roll the die" not in game.choices():
        game.choose("End phase")
    game.save(tmp_path / "game.efsgame")
    assert any("Rolled 3" in line for line in game.choose("Roll the die", roll=3))
    game.undo()
    assert efsdesk.load(tmp_path / "game.efsgame").units() == game.units()


def test_a_units_menu(game):
    assert "Strategic movement" in game.choices("inf263")
    game.choose("Strategic movement", unit="inf263", hex="0805")
    assert game.units()["inf263"] == "0805"


def test_export(game, tmp_path, qapp):
    game.export(tmp_path / "map.svg", hex_size="10mm")
    assert "Mogilev" in (tmp_path / "map.svg").read_text("utf-8")


def test_errors(game):
    with pytest.raises(efsdesk.RefusedError, match="MOV-1"):
        game.move("pz7", "1208")
    with pytest.raises(ValueError, match='did you mean "pz7"'):
        game.moves("pz77")
    with pytest.raises(ValueError, match="9999"):
        game.move("pz7", "9999")
    with pytest.raises(ValueError, match="End phase"):
        game.choose("Finish")
    with pytest.raises(efsdesk.FileError, match="dnieper-crossing"):
        efsdesk.load("dneiper-crossing")


def test_a_hex_can_be_a_number_and_a_file_can_be_under_the_home_folder(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    game = efsdesk.load("dnieper-crossing")
    game.move("pz7", 1109)
    game.save("~/a.efsgame")
    assert (tmp_path / "a.efsgame").exists()
    assert efsdesk.load("~/a.efsgame").units()["pz7"] == "1109"


@pytest.mark.parametrize("name", ["special-units", "europa-riga", "north-sea"])
def test_pieces_agree_with_units_and_supply(name):
    game = efsdesk.load(name)
    pieces = game.pieces()
    assert list(pieces[0]) == ["id", "name", "side", "type", "values", "hex", "formation", "supplied"]
    assert {piece["id"]: piece["hex"] for piece in pieces} == game.units()
    assert {piece["id"]: piece["supplied"] for piece in pieces}.items() >= game.supply().items()
    assert set(game.score()) == {piece["side"] for piece in pieces}


def test_pieces_give_away_no_untried_strength():
    untried = [piece for piece in efsdesk.load("special-units").pieces() if piece["type"] == "ur-mg"]
    assert untried
    assert all(piece["values"].startswith("?-?") for piece in untried)


def test_pieces_and_the_score_follow_a_move(tmp_path):
    file = tmp_path / "dash.toml"
    file.write_text("""
        supply.axis = ["0101"]
        start = { phase = "axis-movement", weather = "dry" }
        victory.places = [{ hex = "0301", points = 4 }]
        map = { columns = 4, rows = 1 }
        units = [{ id = "a", name = "First", side = "axis", type = "infantry", values = "3-4-5", hex = "0101" }]
    """)
    game = efsdesk.load(file)
    assert game.score() == {"axis": 0, "soviet": 0}
    game.move("a", "0301")
    assert game.score() == {"axis": 4, "soviet": 0}
    assert [list(piece.values()) for piece in game.pieces()] == [
        ["a", "First", "axis", "infantry", "3-4-5", "0301", "", True]
    ]
