import pytest
from PIL import Image
from PySide6.QtGui import QImageReader

from efsdesk.formats import FileError
from efsdesk.formats.pictures.checks import inspect_picture
from tests.formats.importers.helpers import draw_scan, picture, refusal, scan_options
from tests.helpers import run

KINDS = [
    ("PNG", "RGB", {}),
    ("JPEG", "RGB", {}),
    ("JPEG", "RGB", {"progressive": True}),
    ("GIF", "P", {}),
    ("WEBP", "RGB", {}),
    ("WEBP", "RGB", {"lossless": True}),
    ("BMP", "RGB", {}),
    ("BMP", "P", {}),
    ("BMP", "1", {}),
    ("TIFF", "RGB", {}),
    ("TIFF", "RGB", {"tiffinfo": {278: 8}}),
    ("TIFF", "RGB", {"compression": "tiff_lzw"}),
    ("TIFF", "1", {"compression": "group4"}),
]


@pytest.mark.parametrize(("kind", "mode", "options"), KINDS)
def test_a_cut_off_picture_is_refused_in_every_format(kind, mode, options, tmp_path, capsys):
    data, path = picture(kind, mode, **options), tmp_path / "scan"
    assert inspect_picture(data, "scan").size == (90, 60)
    for length in (30, len(data) // 2, len(data) * 9 // 10):
        with pytest.raises(FileError, match="cut short"):
            inspect_picture(data[:length], "scan")
    path.write_bytes(data[: len(data) // 2])
    assert "cut short" in refusal(capsys, "scan", path, *scan_options())


@pytest.mark.parametrize("kind", ["JPEG", "TIFF", "PNG", "WEBP"])
def test_a_turned_picture_has_the_size_that_it_is_drawn_at(kind, tmp_path, qapp):
    tags = Image.Exif()
    tags[274] = 6
    (path := tmp_path / "scan").write_bytes(picture(kind, exif=tags))
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    assert inspect_picture(path, path).size == reader.read().size().toTuple()


@pytest.mark.parametrize("name", ["scan.tif", "scan.bmp", "scan.png"])
def test_check_notices_a_picture_that_was_cut_off_after_its_import(name, tmp_path, capsys):
    scan, out = draw_scan(tmp_path / name), tmp_path / "a.map.toml"
    run(capsys, "import", "scan", scan, "-o", out, *scan_options())
    assert "cut short" not in str(run(capsys, "check", out))
    scan.write_bytes(scan.read_bytes()[:-500])
    assert "cut short" in str(run(capsys, "check", out))
