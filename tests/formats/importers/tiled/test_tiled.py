import base64
import gzip
import json
import struct
import zlib

import pytest
import zstandard

from efsdesk.formats import read_map
from efsdesk.formats.importers.tiled.files import TiledMap
from tests.formats.importers.helpers import refusal
from tests.formats.importers.tiled.maps import layer, tmx
from tests.helpers import run, sample

GIDS = [1, 2, 0, 0xF0000002, 3, 1]
RAW = struct.pack("<6I", *GIDS)
SAMPLES = {
    "tiled-hexagonal-mini/hexagonal-mini.tmx": 400,
    "tiled-flip-flags/test_hexagonal_tile_60x60x30.tmx": 14,
    "bevy-flat-even/maps/hexagonal/finite_flat_top_even.tmx": 64,
    "bevy-pointy-odd/maps/hexagonal/finite_pointy_top_odd.tmx": 186,
    "bevy-infinite-flat-odd/maps/hexagonal/infinite_flat_top_odd.tmx": 169,
    "flame-group/dungeon_animation_hexagonal.tmx": 4,
    "flame-flat-even-base64/flat_hex_even.tmx": 25,
    "sktiled-gzip/hex-65x65.tmx": 100,
    "pytiled-json/map_tests/hexagonal/map.json": 100,
    "resaved-zstd/hexagonal-mini-zstd.tmx": 400,
    "resaved-infinite-tmj/maps/hexagonal/infinite_flat_top_odd.tmj": 169,
}


def packed(raw, compression=""):
    return layer(f'<data encoding="base64" compression="{compression}">\n {base64.b64encode(raw).decode()}\n</data>')


def as_json(**changes):
    tiles = [{"id": 0, "type": "plain"}, {"id": 1, "properties": [{"name": "terrain", "value": "Woods"}]}]
    ground = {"type": "tilelayer", "name": "Ground", "width": 3, "height": 2, "data": GIDS} | changes
    head = {"orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "odd"}
    return json.dumps(head | {"tilesets": [{"firstgid": 1, "tiles": tiles}], "layers": [ground]})


@pytest.fixture
def imported(tmp_path, capsys):
    def read(text, *words, encoding="utf-8"):
        (tmp_path / "in.tmx").write_bytes(text.encode(encoding))
        code, data = run(
            capsys, "import", "tiled", tmp_path / "in.tmx", "-o", tmp_path / "out.map.toml", "--force", *words
        )
        assert code == 0, data
        return read_map(tmp_path / "out.map.toml"), " ".join(data["not_taken"])

    return read


def labels(board, spaces):
    return sorted(map(board.label, spaces))


@pytest.mark.parametrize(("name", "cells"), SAMPLES.items())
def test_real_maps_have_a_hex_for_each_cell(name, cells, tmp_path, capsys):
    assert run(capsys, "import", "tiled", sample(f"tiled/{name}"), "-o", tmp_path / "a.map.toml")[0] == 0
    code, checked = run(capsys, "check", tmp_path / "a.map.toml")
    assert (code, checked["spaces"]) == (0, cells)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (tmx(layer()), "utf-8"),
        ("\r\n" + tmx(layer()).replace("\n", "\r\n"), "utf-8"),
        (tmx(layer()), "utf-8-sig"),
        (tmx(layer()), "utf-16"),
        (tmx(f"<group><group>{layer()}</group></group>"), "utf-8"),
        (
            tmx(layer("<data>{}</data>".format("".join(f'<tile gid="{g}"/>' if g else "<tile/>" for g in GIDS)))),
            "ascii",
        ),
        (tmx(packed(RAW)), "utf-8"),
        (tmx(packed(zlib.compress(RAW), "zlib")), "utf-8"),
        (tmx(packed(gzip.compress(RAW, mtime=0), "gzip")), "utf-8"),
        (tmx(packed(zstandard.compress(RAW), "zstd")), "utf-8"),
        (as_json(), "utf-8-sig"),
        (as_json(), "utf-16"),
        (as_json(encoding="base64", data=base64.b64encode(RAW).decode()), "utf-8"),
        (as_json(chunks=[{"x": -16, "y": -3, "width": 3, "height": 2, "data": GIDS}]), "utf-8"),
    ],
    ids=range(14),
)
def test_every_way_of_saving_reads_the_same(imported, text, encoding):
    board, left = imported(text, encoding=encoding)
    assert labels(board, board.spaces) == ["0101", "0102", "0201", "0202", "0302"]
    assert labels(board, board.terrain["woods"]) == ["0102", "0201"]
    assert labels(board, board.unreviewed) == ["0202"]
    assert board.grid.stagger == "even"
    assert "no terrain chosen: 3." in left


@pytest.mark.parametrize("axis", "xy")
@pytest.mark.parametrize("index", ["odd", "even"])
@pytest.mark.parametrize("start", [-3, -2, 0, 1])
def test_the_shifted_lines_are_those_that_tiled_shifts(imported, axis, index, start):
    chunk = f'<data encoding="csv"><chunk x="{start}" y="{start}" width="2" height="2">1,1,1,1</chunk></data>'
    grid = imported(tmx(layer(chunk), axis, index))[0].grid
    first, second = grid.centre(0), grid.centre(grid.at(*((1, 0) if axis == "x" else (0, 1))))
    along = 1 if axis == "x" else 0
    assert first[along] - second[along] == pytest.approx(50 if (start % 2 == 1) == (index == "odd") else -50)


def test_upper_layers_add_terrain_and_the_rest_is_accounted_for(imported):
    upper = layer("<data encoding='csv'>0,3,3,0,0,0</data>", "name='Relief' width='3' height='2'")
    hidden = layer("<data encoding='csv'>2,0,0,0,0,0</data>", "name='Sketch' width='3' height='2' visible='0'")
    text = tmx(f'{layer()}{upper}{hidden}<objectgroup name="Units"><object/></objectgroup>')
    board, left = imported(text, "--tile", "3=Hill+town")
    assert board.terrain_at(board.grid.find("0201")) == {"woods", "hill", "town"}
    assert not board.terrain_at(0)
    assert all(part in left for part in ('1 cell of layer "Relief"', '"Sketch", which is hidden', "with 1 object"))
    assert len(imported(text, "--all-layers")[0].spaces) == 6
    assert len(imported(text, "--layer", "relief")[0].spaces) == 2
    assert imported(text, "--tile", "forest,3=sea")[0].terrain.keys() == {"sea"}


def test_a_missing_tileset_costs_only_its_names(imported):
    board, left = imported(tmx(layer(), tileset='<tileset firstgid="1" source="gone.tsx"/>'))
    assert len(board.spaces) == 5
    assert "gone.tsx" in left


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (tmx(layer())[:-20], "not valid XML"),
        (as_json()[:-20], "not valid JSON"),
        ("[1]", "no Tiled map"),
        ('<tileset tilecount="2"/>', "a tileset"),
        (tmx(layer()).replace("hexagonal", "isometric"), "isometric, not hexagonal"),
        (tmx(""), "no tiles"),
        (as_json(data=[1, 2]), "has only 2"),
        (as_json(width=None), "not as Tiled writes"),
        (as_json(width=99999, height=99999), "limit"),
        (as_json(width=1200, height=1, data=[1] * 1200), "limit"),
        (tmx(packed(zlib.compress(bytes(10**6)), "zlib")), "has more"),
        (tmx(packed(b"nonsense", "zstd")), "cannot be read"),
        (tmx("<group>" * 200 + layer() + "</group>" * 200), "nested"),
        ('<!DOCTYPE map [<!ENTITY a "b">]>' + tmx(layer()), "entities"),
    ],
    ids=range(15),
)
def test_bad_files_get_one_message_and_change_nothing(text, cause, tmp_path, capsys):
    (tmp_path / "in.tmx").write_text(text)
    message = refusal(capsys, "tiled", tmp_path / "in.tmx")
    assert cause in message
    assert "in.tmx" in message


@pytest.mark.parametrize(("written", "name"), [("Low\u00a0ground ", "Low ground"), (None, "Unnamed")])
def test_a_layer_has_a_name_that_can_be_typed(tmp_path, written, name):
    (path := tmp_path / "map.tmj").write_text(as_json(name=written))
    assert [layer.name for layer in TiledMap(path).layers] == [name]


def flags(**values):
    each = (f'<property name="{name}" type="bool" value="{value}"/>' for name, value in values.items())
    return f'<tile id="0"><properties>{"".join(each)}</properties></tile>'


def wang(wang_id, colour="wangcolor"):
    colours = f'<{colour} name="Grass"/><{colour} name="Forest"/>'
    return f'<wangsets><wangset name="Land">{colours}<wangtile tileid="0" wangid="{wang_id}"/></wangset></wangsets>'


def old_terrain(corners):
    kinds = '<terraintypes><terrain name="Ocean"/><terrain name="Forest"/></terraintypes>'
    return f'{kinds}<tile id="0" terrain="{corners}"/>'


@pytest.mark.parametrize(
    ("tile", "terrain", "reviewed"),
    [
        ('<tile id="0" type="Forest"/>', {"woods"}, True),
        ('<tile id="0"><image source="art/forest_02.png"/></tile>', {"woods"}, True),
        ('<tile id="0" type="major_city"/>', {"major-city"}, True),
        ('<tile id="0" type="DarkForest"/>', {"woods"}, False),
        ('<tile id="0" type="grass_forest"/>', {"woods"}, False),
        ('<tile id="0" type="grass_road"/>', set(), False),
        ('<tile id="0" type="water"/>', {"sea"}, False),
        ('<tile id="0" type="moutain"/>', {"mountain"}, False),
        ('<tile id="0" type="grass"><image source="grass_town.png"/></tile>', set(), False),
        (flags(forest="true", isHill="true", walkable="true"), {"woods", "hill"}, True),
        (flags(forest="false", swamp="true"), {"swamp"}, True),
        (flags(forest="false"), set(), False),
        (flags(near_forest="true"), {"woods"}, False),
        (flags(forest="false").replace('id="0"', 'id="0" type="forest_path"'), set(), False),
        (wang("0,2,0,2,0,2,0,2"), {"woods"}, True),
        (wang("2,0,2,0,2,0,2,0"), {"woods"}, True),
        (wang("0,1,0,2,0,2,0,2"), {"woods"}, False),
        (wang("0,1,0,1,0,1,0,2"), set(), False),
        (wang("0,2,0,0,0,0,0,0"), {"woods"}, False),
        (wang("0x20202020", "wangcornercolor"), {"woods"}, True),
        (wang("0,9,0,9,0,9,0,9"), set(), False),
        (old_terrain("0,0,0,0"), {"sea"}, True),
        (old_terrain("1,1,,0"), {"woods"}, False),
    ],
    ids=range(23),
)
def test_only_what_a_tileset_states_outright_is_reviewed(imported, tile, terrain, reviewed):
    board = imported(tmx(layer(), tileset=f'<tileset firstgid="1">{tile}</tileset>'))[0]
    assert (board.terrain_at(0), 0 not in board.unreviewed) == (terrain, reviewed)


def test_json_has_wang_sets_and_booleans_too(imported):
    table = json.loads(as_json())
    members = {"name": "ground", "type": "class", "value": {"swamp": True, "hill": False}}
    tiles = [{"id": 0, "properties": [{"name": "hill", "type": "bool", "value": True}]}]
    wang_set = {"colors": [{"name": "Forest"}], "wangtiles": [{"tileid": 1, "wangid": [0, 1] * 4}]}
    table["tilesets"] = [{"firstgid": 1, "tiles": [*tiles, {"id": 2, "properties": [members]}], "wangsets": [wang_set]}]
    board = imported(json.dumps(table))[0]
    assert [board.terrain_at(space) for space in (0, 1, 4)] == [{"hill"}, {"woods"}, {"swamp"}]
    assert not board.unreviewed


def test_choosing_a_guessed_terrain_reviews_it(imported):
    text = tmx(layer()).replace("Forest", "DarkForest")
    assert 1 in imported(text)[0].unreviewed
    assert 1 not in imported(text, "--tile", "darkforest=woods")[0].unreviewed
