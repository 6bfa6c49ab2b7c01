import io
import json

import pytest
import shapefile

from efsdesk.editing.geo.importer import import_geography
from efsdesk.editing.geo.layers import find_layers
from efsdesk.editing.geo.options import Box, GeoError, GeoOptions
from efsdesk.formats import FileError
from tests.editing.geo.helpers import BOX, degrees, feature, imported, line, places, point
from tests.helpers import zipped

TOWNS = json.dumps({"type": "FeatureCollection", "features": [point(80, 60, name="Орша")]}, ensure_ascii=False)


def read(path, layer="places"):
    return import_geography(GeoOptions(box=BOX, layers={layer: [path]}))


def shapefile_parts(encoding="utf-8"):
    streams = {ending: io.BytesIO() for ending in ("shp", "shx", "dbf")}
    with shapefile.Writer(**streams, encoding=encoding) as writer:
        writer.field("NAME", "C", 40)
        writer.point(*degrees(80, 60))
        writer.record("Орша")
        writer.null()
        writer.record("Nowhere")
    return {f"towns/towns.{ending}": stream.getvalue() for ending, stream in streams.items()}


def test_layers_are_known_by_their_plain_and_published_names(tmp_path):
    names = [
        "ne_10m_rivers_lake_centerlines.zip",
        "ne_10m_rivers_europe.geojson",
        "ne_50m_rivers_lake_centerlines.zip",
        "Railroads.GeoJSON",
        "places.geojson",
        "places_ne.geojson",
        "ne_10m_urban_areas.shp",
        "ne_10m_urban_areas.dbf",
        "countries.geojson",
        "airports.geojson",
    ]
    for name in names:
        (tmp_path / name).touch()
    found = {layer: [path.name for path in paths] for layer, paths in find_layers(tmp_path).items()}
    assert found.pop("countries") == ["countries.geojson"]
    assert found == {"rivers": names[:2], "railways": [names[3]], "places": [names[4]], "urban": [names[6]]}


@pytest.mark.parametrize(
    "content",
    [
        TOWNS.encode(),
        TOWNS.replace(", ", ",\r\n").encode("utf-8-sig"),
        TOWNS.encode("utf-16"),
        json.dumps(point(80, 60, NAME=" Орша ")).encode(),
        json.dumps([feature("MultiPoint", [[*degrees(80, 60), 190]], {"name": "Орша"})]).encode(),
        zipped({"towns.geojson": TOWNS}),
        zipped(shapefile_parts() | {"__MACOSX/towns/._towns.shp": "junk"}),
        zipped(shapefile_parts("cp1251") | {"towns/towns.cpg": "1251"}),
    ],
    ids=["plain", "bom", "utf-16", "one-feature", "list-3d", "zipped", "shapefile", "code-page"],
)
def test_a_layer_reads_the_same_however_it_was_saved(tmp_path, content):
    (path := tmp_path / "mine.dat").write_bytes(content)
    assert places(read(path)) == {"Орша"}


def test_an_unzipped_shapefile_is_read(tmp_path):
    for name, content in shapefile_parts().items():
        (tmp_path / name.removeprefix("towns/")).write_bytes(content)
    assert places(import_geography(GeoOptions(box=BOX, folder=tmp_path))) == {"Орша"}


def test_lines_with_heights_and_self_crossing_polygons_are_read(tmp_path):
    river = feature("LineString", [[*degrees(20, 150), 200], [*degrees(20, -30), 100]], None)
    bow_tie = [degrees(*corner) for corner in [(60, 0), (160, 120), (160, 0), (60, 120), (60, 0)]]
    board = imported(tmp_path, rivers=[river], lakes=[feature("Polygon", [bow_tie], {})])
    assert board.borders["river"]
    assert board.terrain["sea"]


def test_an_assigned_file_replaces_the_folders_and_none_leaves_a_layer_out(tmp_path):
    (path := tmp_path / "mine.json").write_text(TOWNS, encoding="utf-8")
    layers = {"Towns": [path], "rivers": []}
    board = imported(tmp_path, {"layers": layers}, places=[point(9, 9, name="Old")], rivers=[line((0, 0), (99, 99))])
    assert (places(board), board.borders) == ({"Орша"}, {})


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.geojson", TOWNS[:50].encode(), r"line 1: this is not valid JSON: .* at column \d+"),
        ("a.geojson", b"", "empty"),
        ("a.geojson", TOWNS.encode("cp1251"), "not UTF-8"),
        ("a.geojson", b'{"name": 1}', "no features"),
        ("a.geojson", b'{"type": "Topology"}', "TopoJSON"),
        ("a.geojson", b'{"features": [7]}', "feature 1 is not"),
        ("a.geojson", b'{"type": "Point", "coordinates": ["a", 1]}', "feature 1 is not"),
        ("a.geojson", b'{"type": "Point", "coordinates": [3386000, 7260000]}', "3386000, 7260000 .* projected"),
        ("a.geojson", json.dumps(line((0, 0), (9, 9))).encode(), "needs points, but the file holds lines"),
        ("a.geojson", json.dumps(point(900, 900)).encode(), "no layer has anything in the box"),
        ("a.zip", b"not a zip", "damaged: File is not a zip"),
        ("a.zip", zipped({"readme.txt": "hello"}), "no shapefile"),
        ("a.zip", zipped({"a.shp": "", "b.shp": ""}), "several layers"),
        ("a.zip", zipped({"a.shp": "short"}), "damaged"),
        ("a.zip", zipped(shapefile_parts() | {"towns/towns.prj": 'PROJCS["UTM"]'}), "projected"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, name, content, cause):
    (path := tmp_path / name).write_bytes(content)
    with pytest.raises(FileError, match=f"{name}.*{cause}"):
        read(path)


def test_missing_things_are_named(tmp_path):
    with pytest.raises(FileError, match="gone: there is no such folder"):
        find_layers(tmp_path / "gone")
    with pytest.raises(FileError, match="gone: there is no such file"):
        read(tmp_path / "gone")
    with pytest.raises(FileError, match="no file here is a known layer"):
        imported(tmp_path)
    with pytest.raises(GeoError, match='Did you mean "rivers"'):
        read(tmp_path, "river")


@pytest.mark.parametrize(
    ("box", "km", "cause"),
    [
        ("1,2,3", 8, "not four numbers"),
        ("30,50,30,52", 8, "empty"),
        ("32,50,30,52", 8, "west and east swapped"),
        ("30,52,32,50", 8, "south and north swapped"),
        ("30,50,nan,52", 8, "longitudes"),
        ("30,50,32,120", 8, "latitudes"),
        ("-180,-80,180,80", 500, "flat map"),
        ("30,50,32,52", 0.01, "too large"),
        ("30,50,32,52", 8000, "less than two hexes"),
        ("30,50,32,52", 0, "above 0"),
    ],
)
def test_a_bad_box_or_size_is_refused_before_any_file_is_read(box, km, cause):
    with pytest.raises(GeoError, match=cause):
        import_geography(GeoOptions(box=Box.parse(box), km_per_hex=km))


@pytest.mark.parametrize("text", ["-5,47.5,3,50", "[-5, 47.5, 3, 50]", "−5; 47,5; 3; 50", "-5 47.5 3 50"])
def test_a_box_as_people_type_it(text):
    assert Box.parse(text) == (-5, 47.5, 3, 50)
