from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QLineF, QPointF, QRectF

from efsdesk.paint.output.svg import write_svg
from efsdesk.paint.pages.page import Page
from efsdesk.paint.pens import pen
from efsdesk.paint.situation.ground import Hatching, Tint
from efsdesk.paint.theme import load_theme

THEME = load_theme()
SQUARE = ((0.0, 0.0), (100.0, 0.0), (100.0, 100.0), (0.0, 100.0))


def paths(tmp_path, draw):
    write_svg(Page(100, 100, [lambda surface: draw(surface.painter)]), "", tmp_path / "a.svg", lambda: None)
    _paper, *drawn = ElementTree.parse(tmp_path / "a.svg").findall(".//{*}path")
    return drawn


@pytest.mark.parametrize(
    ("method", "shape"),
    [
        ("drawLines", [QLineF(1, 2, 30, 40)]),
        ("drawPolyline", [QPointF(1, 2), QPointF(30, 40)]),
        ("drawPolygon", [QPointF(1, 2), QPointF(30, 40), QPointF(1, 40)]),
        ("drawRect", QRectF(1, 2, 29, 38)),
    ],
)
def test_every_straight_shape_is_written(tmp_path, method, shape):
    def draw(painter):
        painter.setPen(pen("#000000", 1))
        getattr(painter, method)(shape)

    (path,) = paths(tmp_path, draw)
    assert path.get("d").startswith("M1.00 2.00") and "30.00 40.00" in path.get("d")


def test_a_faint_tint_stays_faint(tmp_path):
    (path,) = paths(tmp_path, lambda painter: Tint((SQUARE,), 0, 0.25).draw(painter, THEME))
    assert path.get("opacity") == "0.25"


def test_a_pocket_is_hatched_only_within_its_outline(tmp_path):
    hatches = paths(tmp_path, lambda painter: Hatching((SQUARE,), 0, 1).draw(painter, THEME))[-1]
    figures = [float(figure) for figure in hatches.get("d").replace("M", " ").replace("L", " ").split()]
    assert len(figures) > 20 and all(0 <= figure <= 100 for figure in figures)
