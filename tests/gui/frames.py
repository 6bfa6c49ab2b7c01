"""Which parts of a canvas are painted, and whether painting only those was enough."""

from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtWidgets import QApplication

from tests.gui.driver import settle
from tests.paint.helpers import differing


class Frames(QObject):
    def __init__(self, canvas):
        super().__init__(canvas)
        self.painted = []
        canvas.viewport().installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.painted.append(event.rect())
        return False


def on_screen(canvas):
    """What has been painted of the canvas, with no new frame."""
    viewport, window = canvas.viewport(), canvas.window()
    area = viewport.rect().translated(viewport.mapTo(window, QPoint()))
    return window.screen().grabWindow(window.winId()).toImage().copy(area)


def finish_frames(canvas):
    settle()
    while not canvas.complete:
        settle()


def assert_like_a_whole_frame(canvas):
    finish_frames(canvas)
    # A timer may have asked for a frame since.
    QApplication.sendPostedEvents()
    seen = on_screen(canvas)
    canvas.viewport().repaint()
    assert not differing(seen, on_screen(canvas), 8).any()
