"""Layers as OpenStreetMap, Geofabrik and GIS programs write them."""

import io
import zipfile

import pytest
import shapefile

from efsdesk.editing.geo.importer import import_geography
from efsdesk.editing.geo.options import GeoOptions
from efsdesk.formats import FileError
from tests.editing.geo.helpers import (
    BOX,
    area,
    degrees,
    feature,
    hex_at,
    imported,
    line,
    place,
    places,
    point,
    write_layers,
)

ACROSS = (-20, 60), (180, 60)


def shapefile_of(stem, features, encoding="utf-8"):
    streams = {ending: io.BytesIO() for ending in ("shp", "shx", "dbf")}
    with shapefile.Writer(**streams, encoding=encoding) as writer:
        for key in features[0]["properties"]:
            writer.field(key, "C", 40)
        for each in features:
            writer.shape(each["geometry"])
            writer.record(**each["properties"])
    return {f"{stem}.{ending}": stream.getvalue() for ending, stream in streams.items()}


def read(folder, files, zip_name=""):
    if zip_name:
        with zipfile.ZipFile(folder / zip_name, "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)
    else:
        for name, content in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(content)
    return import_geography(GeoOptions(box=BOX, folder=folder))


@pytest.mark.parametrize("zip_name", ["", "towns.zip"])
@pytest.mark.parametrize(
    ("stated", "encoding", "name"),
    [
        (b"1250", "cp1250", "Łódź"),
        (b"ansi 1251\r\n", "cp1251", "Орша"),
        (b"OEM 866", "cp866", "Орша"),
        (b"88592", "iso8859-2", "Łódź"),
        (b"8859-5", "iso8859-5", "Орша"),
        (b"28592", "iso8859-2", "Łódź"),
        (b"20866", "koi8-r", "Орша"),
        (b"65001", "utf-8", "Холмах"),
        (b"\xef\xbb\xbfUTF-8", "utf-8", "БОР"),
    ],
)
def test_the_cpg_file_names_the_encoding(tmp_path, zip_name, stated, encoding, name):
    files = shapefile_of("towns", [point(80, 60, name=name)], encoding) | {"Towns.CPG": stated}
    assert places(read(tmp_path, files, zip_name)) == {name}


@pytest.mark.parametrize(
    ("cpg", "cause"), [({}, r"record 1.*not UTF-8.*\.cpg"), ({"towns.cpg": b"Klingon"}, "Klingon.*unknown")]
)
def test_text_in_an_unstated_or_unknown_encoding_is_refused(tmp_path, cpg, cause):
    with pytest.raises(FileError, match=cause):
        read(tmp_path, shapefile_of("towns", [point(80, 60, name="Łódź")], "cp1250") | cpg)


def test_a_name_that_its_column_cuts_in_mid_letter_keeps_the_rest(tmp_path):
    cut = "Орша".encode()[:-1].decode("latin-1")
    files = shapefile_of("towns", [point(80, 60, name=cut)], "latin-1") | {"towns.cpg": b"UTF-8"}
    assert places(read(tmp_path, files)) == {"Орш"}


@pytest.mark.parametrize("geofabrik", [False, True])
@pytest.mark.parametrize(
    ("layer", "key", "drawn", "left_out"),
    [
        ("roads", "highway", "secondary", "footway path cycleway steps track_grade2 service residential proposed"),
        ("railways", "railway", "narrow_gauge", "tram subway light_rail abandoned funicular"),
        ("rivers", "waterway", "river", "stream drain ditch"),
        ("places", "place", "town", "hamlet suburb farm locality island county"),
        ("woods", "landuse", "forest", "farmland meadow residential park"),
        ("lakes", "natural", "water", "wetland glacier riverbank"),
    ],
)
def test_only_the_classes_that_matter_are_drawn(tmp_path, geofabrik, layer, key, drawn, left_out):
    def made(name, y):
        tags = {"fclass" if geofabrik else key: name}
        if layer == "places":
            return point(80, y, name=name, **tags)
        return area(0, y - 10, 160, y + 10, **tags) if layer in ("woods", "lakes") else line((-20, y), (180, y), **tags)

    alone = imported(tmp_path, **{layer: [made(drawn, 20)]})
    assert alone.terrain or alone.routes or alone.borders
    assert imported(tmp_path, **{layer: [made(drawn, 20), *(made(name, 90) for name in left_out.split())]}) == alone


def test_lesser_classes_come_in_as_hexes_get_smaller(tmp_path):
    layers = {"places": [point(20, 20, name="Town", place="town"), point(80, 90, name="Village", place="village")]}
    layers["roads"] = [line(*ACROSS, highway="tertiary")]
    coarse, fine = (imported(tmp_path, {"km_per_hex": km}, **layers) for km in (8, 4))
    assert (places(coarse), list(coarse.routes)) == ({"Town"}, [])
    assert (places(fine), list(fine.routes)) == ({"Town", "Village"}, ["minor-road"])


def test_another_sources_classes_and_a_stated_kind_are_kept(tmp_path):
    board = imported(
        tmp_path, places=[point(20, 20, name="A", fclass="P")], roads=[line(*ACROSS, highway="track", kind="motorway")]
    )
    assert (places(board), list(board.routes)) == ({"A"}, ["motorway"])


@pytest.mark.parametrize(("folder", "zip_name"), [("", ""), ("x-latest-free.shp/", ""), ("", "x-latest-free.shp.zip")])
def test_a_geofabrik_extract_is_read_as_it_is_published(tmp_path, folder, zip_name):
    layers = {
        "roads_free_1": [line(*ACROSS, fclass="primary")],
        "roads_free_2": [line((-20, 110), (180, 110), fclass="motorway")],
        "railways_free_1": [line((-20, 50), (180, 50), fclass="rail")],
        "waterways_free_1": [line((100, -30), (100, 150), fclass="river")],
        "places_free_1": [point(80, 60, fclass="city", name="Орша", population="0")],
        "places_a_free_1": [
            area(40, 70, 80, 90, fclass="city", name="Орша"),
            area(0, 60, 20, 80, fclass="town", name="B"),
        ],
        "water_a_free_1": [area(0, 0, 30, 30, fclass="water"), area(40, 0, 70, 30, fclass="wetland")],
        "landuse_a_free_1": [area(120, 0, 160, 30, fclass="forest"), area(120, 70, 160, 100, fclass="farmland")],
        "buildings_a_free_1": [area(0, 0, 160, 120, fclass="building")],
    }
    files = {}
    for name, features in layers.items():
        files |= shapefile_of(f"{folder}gis_osm_{name}", features)
    board = read(tmp_path, files, zip_name)
    assert (set(board.routes), set(board.borders)) == ({"main-road", "motorway", "rail"}, {"river"})
    ground = [board.terrain_at(hex_at(*spot)) for spot in ((15, 15), (55, 15), (140, 15), (140, 85), (80, 60))]
    assert ground == [{"sea"}, {"marsh"}, {"woods"}, set(), {"city"}]
    assert (place(board, "Орша"), place(board, "B")) == (hex_at(80, 60), hex_at(10, 70))


def test_altitude_on_some_points_changes_nothing(tmp_path):
    def layers(*height):
        ring = [degrees(0, 0), [*degrees(60, 0), *height], degrees(60, 50), degrees(0, 50), degrees(0, 0)]
        return {
            "rivers": [feature("LineString", [degrees(100, -30), [*degrees(100, 150), *height]], {})],
            "woods": [feature("MultiPolygon", [[ring]], {})],
            "places": [feature("MultiPoint", [degrees(20, 90), [*degrees(140, 90), *height]], {"name": "A"})],
        }

    flat = imported(tmp_path, **layers())
    assert [imported(tmp_path, **layers(*height)) for height in ((120,), (120, 7), (None,))] == [flat] * 3


def test_a_layer_of_mixed_shapes_uses_each_or_says_so(tmp_path):
    write_layers(
        tmp_path,
        places=[point(20, 100, name="A"), area(130, 90, 150, 110, name="B")],
        woods=[area(0, 0, 30, 30), line((60, 0), (90, 0), (90, 30), (60, 30), (60, 0)), point(5, 80), point(5, 90)],
    )
    warnings = []
    board = import_geography(GeoOptions(box=BOX, folder=tmp_path), warnings=warnings)
    assert places(board) == {"A", "B"}
    assert {hex_at(15, 15), hex_at(75, 15)} <= board.terrain["woods"]
    assert [warning.split(",")[0] for warning in warnings] == ["woods.geojson: 2 left out"]
