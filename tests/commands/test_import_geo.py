import json

import pytest

from efsdesk.cli import main
from efsdesk.formats import read_map
from tests.editing.geo.helpers import BOX, feature, imported, line, places, point, write_layers


def run(folder, *words, box=BOX):
    return main(["import", "geo", str(folder), "-o", str(folder / "new.map.toml"), "--box", str(box), *words])


def test_the_written_map_is_the_imported_one(tmp_path, capsys):
    layers = {"rivers": [line((80, 150), (80, -30), name="Long")], "roads": [line((-30, 60), (190, 60))]}
    board = imported(tmp_path, {"major_rivers": ["Long"]}, **layers)
    assert run(tmp_path, "--major-river", "Long", "--major-river", "Lnog", "--json") == 0
    answer = json.loads(capsys.readouterr().out)
    assert read_map(tmp_path / "new.map.toml") == board
    assert (answer["columns"], answer["rows"], list(answer["layers"])) == (24, 15, ["rivers", "roads"])
    assert answer["warnings"] == ['no river "Lnog" is named on the map']


def test_a_box_west_of_greenwich_and_a_layer_of_ones_own(tmp_path):
    write_layers(tmp_path, mine=[feature("Point", [-0.37, 49.18], {"name": "Caen"})])
    assert run(tmp_path, "--layer", "places=mine.geojson", "--km", "5", box="-1,49,0.5,49.6") == 0
    board = read_map(tmp_path / "new.map.toml")
    assert (places(board), board.km_per_hex) == ({"Caen"}, 5)


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        (["--box", "12,0,10,1"], 2, "swapped"),
        (["--km", "0.001"], 2, "too large"),
        (["--layer", "rivers"], 2, "LAYER=FILE"),
        (["--layer", "rivres=a.zip"], 2, 'Did you mean "rivers"'),
        (["-o", "places.geojson"], 2, ".map.toml"),
        (["--layer", "rivers=gone.zip"], 1, "gone.zip: there is no such file"),
    ],
)
def test_a_refusal_says_why_and_writes_nothing(tmp_path, capsys, words, code, message):
    write_layers(tmp_path, places=[point(9, 9)])
    assert run(tmp_path, *words) == code
    assert message in capsys.readouterr().err
    assert not (tmp_path / "new.map.toml").exists()
