"""A move of the pointer repaints only what it changes."""

import random

import pytest
from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtWidgets import QApplication

from tests.gui.driver import Table, settle
from tests.paint.helpers import differing


class Frames(QObject):
    def __init__(self, viewport):
        super().__init__(viewport)
        self.painted = []
        viewport.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.painted.append(event.rect())
        return False


def on_screen(table):
    """What has been painted of the canvas, with no new frame."""
    viewport = table.page.canvas.viewport()
    area = viewport.rect().translated(viewport.mapTo(table.window, QPoint()))
    return table.window.screen().grabWindow(table.window.winId()).toImage().copy(area)


def finish_frames(table):
    while not table.page.canvas.complete:
        settle()


def opened(qtbot, name):
    """The table, and where a counter that can move is."""
    table = Table.open(qtbot, name)
    page = table.page
    while page.notices.dismiss():
        pass
    while not (ready := [id for id in table.prompt.waiting if table.where(id) and table.game.pick_up([id]).lit]):
        table.go_on()
    canvas, space = page.canvas, table.game.state.pieces[ready[0]].space
    canvas.minimap.hide()
    canvas.centerOn(*canvas.shape.centre(space))
    rect = next(rect for counter, rect in canvas.stacks.placed(space) if ready[0] in counter.ids)
    return table, canvas.viewport().mapTo(table.window, canvas.to_pixel(rect.center()).toPoint())


@pytest.mark.parametrize("name", ["dnieper-crossing", "north-sea"])
@pytest.mark.parametrize("dragging", [True, False])
def test_nothing_is_left_behind_a_counter_or_a_callout_that_follows_the_pointer(qtbot, name, dragging):
    (table, at), chance = opened(qtbot, name), random.Random(1)
    if dragging:
        table.carry(at, at + QPoint(20, 20))
    else:
        table.click(at)
    assert table.lit
    callouts, at = 0, at - QPoint(150, 60)
    for _ in range(25):
        at += QPoint(chance.randint(-9, 17), chance.randint(-12, 14))
        table.move(at)
        callouts += table.page.tool.aim.callout is not None
        finish_frames(table)
        # A timer may have asked for a frame since.
        QApplication.sendPostedEvents()
        seen = on_screen(table)
        table.page.canvas.viewport().repaint()
        assert not differing(seen, on_screen(table), 8).any()
    assert callouts


def test_a_drag_within_one_hex_repaints_a_small_part_of_the_map(qtbot):
    table, at = opened(qtbot, "dnieper-crossing")
    table.carry(at, at + QPoint(6, 6))
    finish_frames(table)
    frames = Frames(table.page.canvas.viewport())
    for step in range(1, 4):
        table.move(at + QPoint(step, step))
    assert min(rect.height() for rect in frames.painted) < table.page.canvas.height() / 3
