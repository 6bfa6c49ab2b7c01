"""A pen repaints only the part of the map that it touches."""

import random

import pytest
from PySide6.QtCore import QPoint

from efsdesk.formats import resolve
from efsdesk.gui.edit.entry import Editor
from tests.gui.driver import Mouse
from tests.gui.frames import Frames, assert_like_a_whole_frame, finish_frames


@pytest.fixture
def canvas(hands):
    Editor(hands.window).edit(resolve("smolensk"))
    hands.page.show_tab("Map")
    hands.page.canvas.minimap.hide()
    finish_frames(hands.page.canvas)
    return hands.page.canvas


@pytest.mark.parametrize(
    ("ink", "size", "zoom"),
    [
        (("terrain", "city"), 1, 0.3),
        (("terrain", "woods"), 3, 0.6),
        (("border", "river"), 1, 1.3),
        (("route", "rail"), 1, 1),
    ],
)
def test_pointing_drawing_and_undoing_leave_what_a_whole_frame_would_show(qtbot, hands, canvas, ink, size, zoom):
    mouse, chance = Mouse(qtbot, hands.window), random.Random(1)
    hands.ink(*ink)
    hands.page.map_palette.resize_brush(size)
    canvas.set_zoom(zoom)
    before, at = hands.design, mouse.middle_of(canvas) - QPoint(150, 0)
    for gesture in (mouse.move, mouse.move, mouse.down, mouse.move, mouse.move, mouse.move, mouse.up, mouse.move):
        if gesture == mouse.move:
            at += QPoint(chance.randint(20, 55), chance.randint(-30, 30)) * max(zoom, 0.6)
        gesture(at)
        assert_like_a_whole_frame(canvas)
    assert hands.design != before
    # The second draws nothing new.
    for _ in range(2):
        mouse.click(at)
        assert_like_a_whole_frame(canvas)
    hands.page.session.undo()
    assert_like_a_whole_frame(canvas)


def test_a_dab_of_the_brush_repaints_a_small_part_of_the_map(hands, canvas):
    hands.ink("terrain", "swamp")
    canvas.set_zoom(0.6)
    finish_frames(canvas)
    frames, before, middle = Frames(canvas), hands.design, canvas.visible().center()
    hands.stroke((middle.x(), middle.y()))
    assert hands.design != before
    assert frames.painted[0].width() < canvas.width() / 2
