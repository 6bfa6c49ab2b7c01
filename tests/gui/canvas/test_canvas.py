import dataclasses

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from efsdesk.board import Board, HexGrid
from efsdesk.engine.display import Counter, Face, Figure, Picture
from efsdesk.formats import open_file
from efsdesk.gui.canvas import Canvas, Tool, counters, marks, pixmaps, stacks, tiles
from efsdesk.gui.style import TABLE
from efsdesk.paint.theme import load_theme
from tests.gui.driver import LEFT, PLAIN, Mouse, settle
from tests.gui.frames import assert_like_a_whole_frame, finish_frames
from tests.paint.helpers import differing, look_alike

GRID = HexGrid(60, 50)


def shown(qtbot, board):
    canvas = Canvas(board)
    # qtbot holds it weakly, and the collector could free it in the middle of one of its own timers.
    qtbot.addWidget(canvas, before_close_func=lambda _, kept=canvas: None)
    canvas.resize(800, 600)
    canvas.show()
    settle()
    canvas.centerOn(*GRID.centre(GRID.find("3025")))
    return canvas


@pytest.fixture
def canvas(qtbot):
    return shown(qtbot, Board(GRID, {"woods": frozenset(range(0, GRID.count, 7))}))


def wheel(canvas, at, angle, pixels=(0, 0), phase=Qt.ScrollPhase.NoScrollPhase):
    event = QWheelEvent(at, at, QPoint(*pixels), QPoint(*angle), Qt.MouseButton.NoButton, PLAIN, phase, False)
    QApplication.sendEvent(canvas.viewport(), event)


def test_the_wheel_zooms_at_the_pointer(canvas):
    at = QPointF(650, 120)
    point = canvas.pointer_at(at).point
    wheel(canvas, at, (0, 360))
    assert canvas.zoom == pytest.approx(1.2**3)
    assert (canvas.to_pixel(point) - at).manhattanLength() < 2


def test_two_fingers_the_arrows_a_drag_and_the_minimap_pan(qtbot, canvas):
    def corner():
        return canvas.to_pixel(QPointF()).toPoint()

    start = corner()
    wheel(canvas, QPointF(9, 9), (60, 80), (30, 40), Qt.ScrollPhase.ScrollUpdate)
    assert (corner() - start, canvas.zoom) == (QPoint(30, 40), 1)
    QTest.keyClick(canvas, Qt.Key.Key_Right)
    assert corner() - start == QPoint(-60, 40)
    mouse = Mouse(qtbot, canvas)
    mouse.carry(QPoint(400, 300), QPoint(460, 260))
    mouse.up(QPoint(460, 260))
    assert corner() == start
    QTest.mouseClick(canvas.minimap, LEFT, PLAIN, QPoint(1, 1))
    assert canvas.visible().contains(*GRID.centre(0))


def test_a_tool_gets_clicks_but_not_pans_and_can_take_a_drag(qtbot, canvas):
    calls = []

    class Recorder(Tool):
        takes = False

        def press(self, pointer):
            return self.takes

        def click(self, pointer):
            calls.append(("click", pointer.space))

        def release(self, pointer):
            calls.append(("release", pointer.space))

    canvas.set_tool(Recorder())
    mouse, a, b = Mouse(qtbot, canvas), GRID.find("3025"), GRID.find("3226")
    mouse.click(canvas.pixel_of(a).toPoint())
    for canvas.tool.takes in (False, True):
        mouse.carry(canvas.pixel_of(a).toPoint(), end := canvas.pixel_of(b).toPoint())
        mouse.up(end)
    assert calls == [("click", a), ("release", b)]


def test_a_changed_board_looks_like_a_new_one_and_rebuilds_only_near_tiles(qtbot, canvas, monkeypatch):
    canvas.snapshot()
    painted, paint = [], tiles.Tiles._paint_on
    monkeypatch.setattr(tiles.Tiles, "_paint_on", lambda self, *what: (painted.append(what[-1]), paint(self, *what)))
    board = dataclasses.replace(canvas.board, terrain={**canvas.board.terrain, "swamp": frozenset({GRID.find("3025")})})
    canvas.set_board(board)
    edited = canvas.snapshot()
    assert 0 < sum(part.width() * part.height() for part in painted) < 2 * tiles.TILE**2
    assert look_alike(edited, shown(qtbot, board).snapshot())


def test_frames_that_run_out_of_time_end_in_the_whole_picture(qtbot, canvas):
    canvas.snapshot()
    canvas.set_zoom(0.5)
    canvas.viewport().repaint()
    qtbot.waitUntil(lambda: canvas.complete)
    drawn = canvas.viewport().grab().toImage()
    canvas.tiles.forget()
    assert look_alike(drawn, canvas.snapshot())


def test_what_the_first_view_left_out_of_its_tiles_is_there_after_a_pan(qtbot, canvas):
    picture, fresh = army(GRID.within(GRID.find("3025"), 12)[::2]), shown(qtbot, canvas.board)

    def first_view(of):
        of.set_picture(picture)
        of.tiles.forget()
        of.show_strengths(False)
        return of.snapshot()

    first_view(canvas)
    for step in (QPointF(60, 70), QPointF(-130, -150)):
        canvas.pan(step)
        fresh.pan(step)
        assert not differing(canvas.snapshot(), first_view(fresh), 40).any()


def test_the_caches_are_bounded(canvas, monkeypatch):
    monkeypatch.setattr(tiles, "MOST_TILES", 50)
    monkeypatch.setattr(pixmaps, "MOST_BYTES", 200_000)
    faces = {space: Face("german", "armor", figures=(Figure(str(space)),)) for space in range(1400, 1560)}
    canvas.set_picture(Picture({s: (Counter(str(s), "axis", "", face, s),) for s, face in faces.items()}))
    for zoom in (0.6, 0.8, 1, 1.3, 2, 3):
        canvas.set_zoom(zoom)
        canvas.snapshot()
    assert 0 < len(canvas.tiles) <= 50
    assert 0 < canvas.pixmaps.kept.bytes <= 200_000


def test_only_visible_counters_are_painted(canvas):
    far, near = GRID.find("0101"), GRID.find("3025")
    canvas.set_picture(Picture({far: (Counter("a", "axis", "", Face("german", "armor"), far),)}))
    canvas.snapshot()
    assert canvas.pixmaps.kept.bytes == 0
    canvas.set_picture(Picture({near: (Counter("a", "axis", "", Face("german", "armor"), near),)}))
    canvas.snapshot()
    assert canvas.pixmaps.kept.bytes > 0


def test_a_drag_at_the_edge_of_the_view_scrolls_until_the_edge_of_the_map(qtbot, canvas):
    class Carrying(Tool):
        def press(self, pointer):
            return True

    canvas.set_tool(Carrying())
    canvas.pan(canvas.to_pixel(QPointF(canvas.visible().left(), 0)) + QPointF(0, 60))
    mouse = Mouse(qtbot, canvas)
    mouse.carry(QPoint(400, 300), QPoint(400, 3))
    qtbot.waitUntil(lambda: canvas.to_pixel(QPointF()).y() > 30)
    qtbot.wait(250)
    assert canvas.to_pixel(QPointF()).y() < 70
    mouse.up(QPoint(400, 3))


def test_no_timer_outlives_the_canvas(canvas):
    assert canvas.tiles.backdrop in canvas.children()


def army(spaces):
    def counter(space, n):
        face = Face("german", "armor", figures=(Figure("8"),))
        facing = GRID.neighbours(space)[space % 6] if space % 5 == n else None
        return Counter(f"{space}-{n}", "axis", "", face, space, facing, moved=space % 7 == 0)

    return Picture({s: tuple(counter(s, n) for n in range(1 + s % 4)) for s in spaces})


@pytest.mark.parametrize(("zoom", "as_marks"), [(0.25, True), (0.4, False), (1, False)])
def test_mended_tiles_of_counters_look_like_new_ones_that_hold_every_stack(qtbot, canvas, monkeypatch, zoom, as_marks):
    middle = GRID.find("3025")
    first = army(GRID.within(middle, 8)[::3])
    moved = Picture(dict(list(first.stacks.items())[9:]) | army(GRID.within(middle, 1)).stacks)
    canvas.set_zoom(zoom)
    canvas.show_strengths(as_marks)
    for picture, lifted in ((first, ()), (moved, ()), (moved, {f"{middle}-0"}), (moved, ()), (Picture(), ())):
        canvas.set_picture(picture)
        canvas.lifted = lifted
        mended = canvas.snapshot()
        with monkeypatch.context() as patch:
            patch.setattr(counters.Counters, "_measure", lambda self, space: counters.EVERYWHERE)
            patch.setattr(stacks.Stacks, "near", lambda self, rect: sorted(self.counters))
            fresh = shown(qtbot, canvas.board)
            fresh.tiles = canvas.tiles
            fresh.set_zoom(zoom)
            fresh.show_strengths(as_marks)
            fresh.set_picture(picture)
            fresh.lifted = lifted
            assert not differing(mended, fresh.snapshot(), 8).any()


def test_a_pan_that_outruns_the_drawing_ends_in_the_whole_picture(canvas, monkeypatch):
    canvas.set_picture(army(GRID.within(GRID.find("3025"), 12)[::2]))
    finish_frames(canvas)
    for layer in (counters.Counters, marks.Marks):
        monkeypatch.setattr(layer, "_prepared", lambda *_: False)
    for _ in range(6):
        canvas.pan(QPointF(70, 45))
        QApplication.sendPostedEvents()
    assert not canvas.complete
    monkeypatch.undo()
    assert_like_a_whole_frame(canvas)


@pytest.mark.parametrize("name", ["special-units", "europa-cherbourg", "north-sea"])
def test_no_counter_is_cut_off_by_its_pixmap(qtbot, monkeypatch, name):
    game, theme = open_file(name).game(1), load_theme()
    army = [counter for stack in game.rules.picture(game.seen).stacks.values() for counter in stack]

    def ink(side):
        images = [pixmaps.CounterPixmaps(theme).get(counter, side, 1).toImage() for counter in army]
        return [np.count_nonzero(np.array(image.constBits())[3::4]) for image in images]

    tight = ink(20), ink(49)
    monkeypatch.setattr(pixmaps, "_SHADOW_MARGIN", 0.5)
    assert tight == (ink(20), ink(49))


@pytest.mark.parametrize("ratio", [1.25, 1.5])
def test_the_table_round_the_map_has_no_seam_on_a_screen_of_fractional_scale(canvas, ratio):
    canvas.centerOn(0, 0)
    for _ in range(4):
        canvas.pan(QPointF(1, 1))
        image = QImage(canvas.viewport().size() * ratio, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        image.fill(Qt.GlobalColor.magenta)
        canvas.viewport().render(image, renderFlags=QWidget.RenderFlag.DrawChildren)
        assert {image.pixelColor(20, y).name() for y in range(image.height())} == {TABLE}
