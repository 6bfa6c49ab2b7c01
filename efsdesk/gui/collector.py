"""Collecting garbage when nobody is waiting.

A full collection walks the modules, the map and every cache, which on a large map drops several frames. So what a
page is made of is frozen, and full collections wait until the window is at rest.
"""

import gc
import time

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

_TICK_MS = 700
# The window is at rest if it worked for fewer seconds than this between two ticks.
_REST = 0.004
# Python's own full collection is left as a last resort, for a window that never rests.
_THRESHOLDS = (2000, 5, 200)


class Collector(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worked = time.thread_time()
        self._frozen_garbage = False
        timer = QTimer(self, interval=_TICK_MS)
        timer.timeout.connect(self.tick)
        timer.start()

    def start(self) -> None:
        gc.freeze()
        gc.set_threshold(*_THRESHOLDS)
        gc.enable()

    def page_opened(self) -> None:
        gc.freeze()

    def page_closed(self) -> None:
        self._frozen_garbage = True

    def tick(self) -> None:
        resting = time.thread_time() - self._worked < _REST
        if resting and QGuiApplication.mouseButtons() == Qt.MouseButton.NoButton:
            self._collect()
        self._worked = time.thread_time()

    def _collect(self) -> None:
        if self._frozen_garbage:
            self._frozen_garbage = False
            gc.unfreeze()
            gc.collect()
            gc.freeze()
        elif gc.get_count()[2]:
            gc.collect()
