import io
import random

from PIL import Image, ImageDraw

from efsdesk.board import HexGrid
from tests.helpers import run

PAPER, SPOT = (230, 220, 190), (200, 0, 0)
SCAN_GRID = HexGrid(8, 6)
SCAN_MARKS = ("0101", "0802", "0206", "0705")


def refusal(capsys, kind, source, *words):
    """The message, once it is known that nothing was written."""
    before = set(source.parent.iterdir())
    code, data = run(capsys, "import", kind, source, "-o", source.parent / "out.map.toml", *words)
    assert code in (1, 2)
    assert set(source.parent.iterdir()) == before
    assert "unexpected" not in data["error"]
    return data["error"]


def scan_pixel(label):
    x, y = SCAN_GRID.centre(SCAN_GRID.find(label))
    return 40 + 0.8 * x - 0.02 * y, 25 + 0.02 * x + 0.8 * y


def draw_scan(path):
    """A slightly turned map with a red spot in hex 0403."""
    image, (x, y) = Image.new("RGB", (660, 600), PAPER), scan_pixel("0403")
    ImageDraw.Draw(image).ellipse((x - 14, y - 14, x + 14, y + 14), SPOT)
    image.save(path)
    return path


def scan_options():
    marks = [word for label in SCAN_MARKS for word in ("--hex", "{}={},{}".format(label, *scan_pixel(label)))]
    return [*marks, "--corners", "0101", "0806"]


def picture(kind, mode="RGB", **options):
    image, file = Image.frombytes("RGB", (90, 60), random.Random(1).randbytes(90 * 60 * 3)), io.BytesIO()
    image.convert(mode).save(file, kind, **options)
    return file.getvalue()


PICTURE = '[map.picture]\nfile = "art/scan.png"\nsize = [200, 200]\norigin = [0, 0]\nacross = [20, 0]\ndown = [0, 20]\n'
