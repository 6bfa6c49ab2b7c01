"""Cached trails, markers and zones look the same as when they are drawn afresh."""

import random

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage

from efsdesk.board import Board, HexGrid
from efsdesk.engine.display import Line, Marker, Overlay, Picture, Zone
from efsdesk.gui.canvas import Canvas, marks

GRID = HexGrid(30, 24)


def pixels(canvas):
    image = canvas.snapshot().convertToFormat(QImage.Format.Format_RGB32)
    return np.array(image.constBits()).reshape(-1, 4).astype(int)


def differing(a, b):
    return (abs(a - b).max(axis=1) > 24).sum()


def showing(qtbot, picture):
    canvas = Canvas(Board(GRID))
    qtbot.addWidget(canvas)
    canvas.resize(800, 600)
    canvas.show()
    canvas.centerOn(*GRID.centre(GRID.find("1512")))
    canvas.set_picture(picture)
    return canvas


def busy_picture(seed):
    chance, near = random.Random(seed), GRID.within(GRID.find("1512"), 4)

    def trail():
        spaces = [chance.choice(near)]
        for _ in range(4):
            spaces.append(chance.choice([n for n in GRID.neighbours(spaces[-1]) if n not in spaces]))
        return Line(tuple(spaces), "trail")

    symbols = ("objective", "strongpoint", "railhead", "supply-source", "interdiction")
    return Picture(
        trails=tuple(trail() for _ in range(8)),
        markers=tuple(Marker(space, chance.choice(symbols), "german", "", "2") for space in chance.sample(near, 25)),
        crossings=tuple((space, GRID.neighbours(space)[0]) for space in chance.sample(near, 4)),
    )


def test_changing_the_picture_leaves_no_trace_of_the_old_one(qtbot):
    whole = busy_picture(1)
    fewer = replace(whole, trails=whole.trails[::2])
    zoned = replace(fewer, overlay=Overlay((Zone(frozenset(range(350)), "supplied", ""),)))
    canvas = showing(qtbot, fewer)
    for picture in (whole, fewer, zoned, busy_picture(2), Picture()):
        before = pixels(canvas)
        canvas.set_picture(picture)
        assert differing(pixels(canvas), before) > 200
        assert differing(pixels(canvas), pixels(showing(qtbot, picture))) == 0


@pytest.mark.parametrize("seed", [1, 2])
def test_no_mark_is_cut_off_at_the_edge_of_a_tile(qtbot, monkeypatch, seed):
    tiled = pixels(showing(qtbot, busy_picture(seed)))
    monkeypatch.setattr(marks.Marks, "_measure", lambda self, mark: marks.EVERYWHERE)
    assert differing(tiled, pixels(showing(qtbot, busy_picture(seed)))) == 0
