import base64
import io
import unicodedata
import zipfile

import pytest
from PIL import Image
from PySide6.QtGui import QImageReader

from efsdesk.formats import read_map
from tests.formats.importers.helpers import SCAN_GRID, picture, refusal, scan_options, scan_pixel
from tests.formats.importers.vassal.boards import board_xml, module
from tests.helpers import run

WHITE, RED, BLUE = (255, 255, 255), (255, 0, 0), (0, 0, 255)


def packed(tmp_path, name, data, stored=None, file="game.vmod"):
    with zipfile.ZipFile(tmp_path / file, "w") as archive:
        archive.writestr("buildFile", f"<VASSAL.launch.BasicModule>{board_xml(image=name)}</VASSAL.launch.BasicModule>")
        archive.writestr(f"images/{stored or name}", data)
    return tmp_path / file


def svg(body="", size='width="200" height="100"'):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {spaces} {size}>{body}</svg>"


@pytest.fixture
def imported(tmp_path, capsys):
    def read(source, *words):
        code, data = run(capsys, "import", "vassal", source, "-o", tmp_path / "a.map.toml", *words)
        assert code == 0, data
        return read_map(tmp_path / "a.map.toml")

    return read


@pytest.mark.parametrize("kind", ["JPEG", "TIFF"])
@pytest.mark.parametrize("orientation", [2, 3, 6, 8])
def test_a_picture_is_not_turned(imported, tmp_path, kind, orientation, qapp):
    tags = Image.Exif()
    tags[274] = orientation
    underlay = imported(packed(tmp_path, "map", picture(kind, exif=tags))).underlays[0]
    (tmp_path / "plain").write_bytes(picture(kind))
    reader = QImageReader(underlay.file)
    reader.setAutoTransform(True)
    assert underlay.size == (90, 60)
    assert reader.read() == QImageReader(str(tmp_path / "plain")).read()


@pytest.mark.parametrize(("asked", "stored"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_an_accent_may_be_stored_apart_from_its_letter(imported, tmp_path, asked, stored):
    name, stored = (unicodedata.normalize(form, "Königsberg.png") for form in (asked, stored))
    source = packed(tmp_path, name, picture("PNG"), stored)
    assert imported(source).underlays[0].size == (90, 60)
    zipfile.ZipFile(source).extractall(tmp_path / "unpacked")
    (tmp_path / "a.map.toml").unlink()
    assert imported(tmp_path / "unpacked/buildFile").underlays[0].size == (90, 60)


def test_an_old_module_does_not_flag_its_names_as_utf8(imported, tmp_path):
    source = packed(tmp_path, "Köln", picture("GIF"), "K__ln.gif", "game.mod")
    source.write_bytes(source.read_bytes().replace(b"K__ln", "Köln".encode()))
    assert imported(source).underlays[0].size == (90, 60)


@pytest.mark.parametrize(
    ("size", "pixels"),
    [
        ('width="200" height="100px"', (200, 100)),
        ('viewBox="0 0 200 100"', (200, 100)),
        ('width="100%" height="100%" viewBox="0,0,200,100"', (200, 100)),
        ('width="4in" height="144pt" viewBox="0 0 200 100"', (384, 192)),
    ],
)
def test_a_drawing_becomes_a_picture(imported, tmp_path, size, pixels):
    body = '<defs><rect id="a" width="100" height="100" fill="red"/></defs><use xlink:href="#a"/>'
    underlay = imported(packed(tmp_path, "map.SVG", svg(body, size))).underlays[0]
    image = Image.open(underlay.file).convert("RGB")
    assert underlay.size == image.size == pixels
    assert [image.getpixel((pixels[0] * n // 10, 50)) for n in (4, 6)] == [RED, WHITE]


@pytest.mark.parametrize("font", ["", 'font-family="Nonesuch"', 'font-family="sans-serif"'])
def test_a_drawing_keeps_text_whose_font_is_not_installed(imported, tmp_path, font):
    text = f'<text x="10" y="80" font-size="80" fill="red" {font}>Kiev</text>'
    image = Image.open(imported(packed(tmp_path, "map.svg", svg(text))).underlays[0].file).convert("RGB")
    assert RED in {colour for _, colour in image.getcolors()}


def test_a_drawing_shows_what_it_holds_and_no_other_file(imported, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("other.png", "#other"):
        Image.new("RGB", (9, 9), RED).save(name, "PNG")
    Image.new("RGB", (9, 9), BLUE).save(held := io.BytesIO(), "PNG")
    inner = svg(f'<image href="{tmp_path}/other.png" width="200" height="100"/>')
    targets = [
        tmp_path / "other.png",
        "other.png",
        "#other",
        f"data:image/svg+xml;base64,{base64.b64encode(inner.encode()).decode()}",
    ]
    body = "".join(f'<image {key}="{to}" width="99" height="99"/>' for to in targets for key in ("href", "xlink:href"))
    body += '<filter id="f"><feImage href="other.png"/></filter><rect width="99" height="99" filter="url(#f)"/>'
    body += '<script>document.documentElement.style.background = "red"</script>'
    body += f'<image href="data:image/png;base64,{base64.b64encode(held.getvalue()).decode()}" x="150"/>'
    image = Image.open(imported(packed(tmp_path, "map.svg", svg(body))).underlays[0].file).convert("RGB")
    assert {colour for _, colour in image.getcolors()} == {WHITE, BLUE}


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("map.svg", svg(size='width="20000" height="20000"'), "over the limit"),
        ("map.svg", svg(size=""), "no width"),
        ("map.svg", svg()[:-3], "not valid XML"),
        ("map.svg", '<html width="99" height="99"/>', "cannot be read"),
        ("map.svg", '<!DOCTYPE svg [<!ENTITY a "b">]>' + svg(), "entities"),
        ("map.bmp", picture("BMP")[:9000], "cut short"),
        ("map.tif", picture("TIFF")[:9000], "cut short"),
    ],
    ids=range(7),
)
def test_bad_pictures_are_refused_by_name(name, data, cause, tmp_path, capsys):
    message = refusal(capsys, "vassal", packed(tmp_path, name, data))
    assert cause in message
    assert name in message


def test_a_board_without_a_grid_gives_its_picture_and_can_be_fitted(imported, tmp_path):
    source = module(tmp_path, '<a.Board name="Map" image="map.png"/>')
    assert imported(source).underlays[0].size == (660, 600)
    (tmp_path / "a.map.toml").unlink()
    board = imported(source, *scan_options())
    assert (board.grid, board.underlays[0].file) == (SCAN_GRID, str(tmp_path / "a.png"))
    assert board.underlays[0].pixel(board.grid.centre(board.grid.find("0403"))) == pytest.approx(
        scan_pixel("0403"), abs=0.1
    )


def test_a_board_with_hexes_comes_before_a_chart(imported, tmp_path):
    source = module(tmp_path, '<a.Board name="Chart" image="map.png"/>' + board_xml(sideways=True))
    assert imported(source).grid.orientation == "pointy"
