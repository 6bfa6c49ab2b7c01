"""Labels are compared with `reported`, which answers for a pixel as VASSAL does and shares no code with the import."""

import math
import random
from xml.etree.ElementTree import fromstring

import pytest
import shapely

from efsdesk.formats import read_map, write_map
from efsdesk.formats.importers.vassal.boards import Tile
from efsdesk.formats.importers.vassal.module import Module
from tests.formats.importers.vassal.boards import attributes
from tests.helpers import run, sample


def grid(dx=52, dy=60, x0=26, y0=30, sideways=False, kind="HexGridNumbering", **numbering):
    shape = attributes({"dx": dx, "dy": dy, "x0": x0, "y0": y0, "sideways": sideways})
    return f"<HexGrid {shape}><{kind} {attributes(numbering)}/></HexGrid>"


def zone(name, box, written="$name$", inside="", borrow=False):
    path = box if isinstance(box, str) else "{0},{1};{2},{1};{2},{3};{0},{3}".format(*box)
    keys = attributes({"name": name, "path": path, "locationFormat": written, "useParentGrid": borrow})
    return f"<Zone {keys}>{inside}</Zone>"


def board(*parts, size=(1000, 600)):
    return f'<Board name="Map" width="{size[0]}" height="{size[1]}"><ZonedGrid>{"".join(parts)}</ZonedGrid></Board>'


def spelled(value, keys, axis):
    value += int(keys.get(f"{axis}Off", 1))
    if keys.get(f"{axis}Type") == "A":
        return chr(65 + value % 26) * (value // 26 + 1)
    return str(value).zfill(int(keys.get(f"{axis}Leading", 1)) + 1)


def grid_location(shape, size, x, y):
    dx, dy, x0, y0 = (float(shape.get(key)) for key in ("dx", "dy", "x0", "y0"))
    keys, sideways = shape[0], shape.get("sideways") == "true"
    x, y = (y, x) if sideways else (x, y)
    column = line = round((x - x0) / dx)
    row = round((y - y0) / dy - line % 2 / 2)
    most = {"v": math.floor(size[1] / dx + 0.5), "h": math.floor(size[0] / dy + 0.5)}
    across, along = "vh" if sideways else "hv"
    stagger, rows_descend = keys.get("stagger", "true") == "true", keys.get(f"{along}Descend") == "true"
    if keys.get(f"{across}Descend") == "true":
        column = most[across] - column
    if rows_descend:
        row = most[along] - row
    if stagger and line % 2:
        row += -1 if rows_descend else 1
    if keys.tag.startswith("Oblique"):
        row += int(column / 2) if stagger else 1 - int(column / 2)
    column, row = spelled(column, keys, "h"), spelled(row, keys, "v")
    both = keys.get("sep", "").join((row, column) if keys.get("first") == "V" else (column, row))
    written = keys.get("locationFormat", "$gridLocation$")
    return written.replace("$gridLocation$", both).replace("$column$", column).replace("$row$", row)


def reported(text, x, y):
    root = fromstring(text)
    size, background = (int(root.get("width")), int(root.get("height"))), root[0].find("HexGrid")
    for each in root.iter("Zone"):
        outline = shapely.Polygon([tuple(map(int, point.split(","))) for point in each.get("path").split(";")])
        if outline.contains(shapely.Point(int(x + 0.01) + 0.001, int(y + 0.01) + 0.00001)):
            left, top, right, bottom = outline.bounds
            shape, counted = each.find("HexGrid"), (right - left, bottom - top)
            if each.get("useParentGrid") == "true":
                shape, counted = background, size
            location = "" if shape is None else grid_location(shape, counted, x, y)
            return each.get("locationFormat").replace("$name$", each.get("name")).replace("$gridLocation$", location)
    return None if background is None else grid_location(background, size, x, y)


@pytest.fixture
def imported(tmp_path):
    """The map as its file gives it back, and the pixel of each label."""

    def read(text, name="Map", **options):
        from PIL import Image

        root = fromstring(text)
        (tmp_path / "images").mkdir(exist_ok=True)
        Image.new("1", (int(root.get("width")), int(root.get("height")))).save(tmp_path / "images/map.png")
        pictured = text.replace("<Board ", '<Board image="map.png" ')
        (tmp_path / "buildFile").write_text(f"<VASSAL.Module>{pictured}</VASSAL.Module>")
        source = Module(tmp_path / "buildFile")
        found = source.board([next(Tile(each) for each in source.grids if each.name == name)], **options)
        (path := tmp_path / "a.map.toml").unlink(missing_ok=True)
        write_map(found.board, path, "A", "efs")
        made = read_map(path)
        assert made.grid == found.board.grid
        assert [made.grid.find(made.label(space)) for space in made.spaces] == list(made.spaces)
        return made.grid, {made.label(space): made.underlays[0].pixel(made.grid.centre(space)) for space in made.spaces}

    return read


def assert_as_reported(text, pixels):
    assert [reported(text, *pixel) for pixel in pixels.values()] == list(pixels)


def test_tracks_and_boxes_are_not_hexes(imported):
    track, box = zone("Turn", (0, 0, 1000, 120)), zone("Dead", (780, 120, 1000, 600), borrow=True)
    text = board(grid(), track, box, zone("Weather", (0, 480, 200, 600), "Weather $row$", grid(dx=40, dy=44)))
    pixels = imported(text)[1]
    assert_as_reported(text, pixels)
    assert all(y > 119 and x < 780 and (x > 200 or y < 481) for x, y in pixels.values())
    assert len(pixels) == 15 * 8 - 4 * 2


def test_sheets_join_and_keep_their_prefixes(imported):
    west = zone("Map A", (0, 0, 520, 600), "$name$$gridLocation$", grid())
    east = zone("Map B", (520, 0, 1000, 600), "$name$$gridLocation$", grid(x0=30, y0=32, hOff=-9))
    made, pixels = imported(text := board(west, east))
    assert_as_reported(text, pixels)
    assert ([sheet.name for sheet in made.sheets], made.labels) == (["Map A", "Map B"], ())
    assert made.find("Map B0103") in made.neighbours(made.find("Map A1003"))
    assert all(label.startswith("Map B") for label in imported(text, "Map/Map B")[1])


def test_sheets_with_the_same_numbers_are_told_apart(imported):
    west = zone("W", (0, 0, 520, 600), "$gridLocation$", grid())
    made, pixels = imported(board(west, zone("E", (520, 0, 1000, 600), "$gridLocation$", grid(hOff=-9))))
    assert (pixels["0101"][0], pixels["E-0101"][0]) == pytest.approx((26, 546), abs=0.1)
    assert not made.labels


def test_an_inset_on_another_grid_is_a_map_of_its_own(imported):
    text = board(grid(), zone("Crete", (0, 0, 300, 300), "C$gridLocation$", grid(dx=35, dy=40)))
    main, inset = imported(text)[1], imported(text, "Map/Crete")[1]
    assert_as_reported(text, main | inset)
    assert {label[0] for label in inset} == {"C"}
    assert not any(label[0] == "C" for label in main)


def test_irregular_zones_and_named_hexes(imported):
    city = zone("Kiev", (110, 130, 150, 170), borrow=True)
    text = board(grid(), city, zone("Poland", "0,0;900,0;0,550", "$gridLocation$ ($name$)", borrow=True))
    pixels = imported(text)[1]
    assert_as_reported(text, pixels)
    assert {"Kiev", "0101 (Poland)", "1909"} <= pixels.keys()
    assert "1909" not in imported(text, zone_only=True)[1]


def test_columns_past_99_leave_the_others_alone(imported):
    made, pixels = imported(text := board(grid(), size=(5400, 200)))
    assert_as_reported(text, pixels)
    assert {"0101", "9901", "10001"} <= pixels.keys()
    assert not made.labels


def test_hexes_that_vassal_cannot_tell_apart_are_all_kept(imported):
    pixels = imported(board(grid(hLeading=0, vLeading=0), size=(700, 700)))[1]
    assert {"111", "111 (2)"} <= pixels.keys()


@pytest.mark.parametrize(
    ("written", "label"),
    [("$name$", "0101"), ("{name + &quot;:&quot; + gridLocation}", "N:0101"), ("$Turn$ a/$gridLocation$", "a-0101")],
)
def test_formats_that_cannot_be_taken_as_they_stand(imported, written, label):
    assert label in imported(board(zone("N", (0, 0, 500, 500), written, grid())))[1]


@pytest.mark.parametrize("seed", range(16))
def test_random_boards_have_the_labels_that_vassal_reports(imported, seed):
    pick = random.Random(seed).choice
    sideways = pick([False, True])

    def some_grid():
        keys = {key: pick([False, True]) for key in ("hDescend", "vDescend", "stagger")}
        keys |= {f"{axis}{key}": pick(of) for axis in "hv" for key, of in (("Type", "NNA"), ("Leading", (0, 1, 2)))}
        keys |= {"hOff": pick([20, 21, 95]), "vOff": pick([30, 31]), "first": pick("HV"), "sep": pick([" ", ".", "x"])}
        kind = pick(["HexGridNumbering"] * 3 + ["ObliqueHexGridNumbering"])
        written = pick(["$gridLocation$", "[$gridLocation$]", "$row$ of $column$"])
        return grid(sideways=sideways, kind=kind, locationFormat=written, **keys)

    first = zone("A", pick([(3, 3, 405, 595), "3,3;605,43;305,595"]), "$name$$gridLocation$", some_grid())
    second = zone("B", (305, 103, 803, 503), "$name$-$gridLocation$", some_grid())
    text = board(some_grid(), first, second, zone("C", (703, 3, 995, 303), "$gridLocation$ $name$", borrow=True))
    pixels = imported(text)[1]
    assert_as_reported(text, pixels)
    assert len(pixels) == len(imported(board(grid(sideways=sideways)))[1])


def test_the_tracks_of_a_real_module_are_left_out(tmp_path, capsys):
    source, out = sample("vassal/ragnarok/buildFile.xml"), tmp_path / "a.map.toml"
    data = run(capsys, "import", "vassal", source, "-o", out, "--size", "3300x2457")[1]
    assert (data["spaces"], read_map(out).grid.rows) == (9 * 27 + 8 * 28, 17)
