"""Noticing that nobody is waiting for the window, so that slow work will not be felt."""

import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

_TICK_MS = 700
# The window is idle if it worked for fewer seconds than this between two ticks.
_LITTLE = 0.015


class IdleTimer(QTimer):
    """Once started, it emits `went_idle` at each tick that finds the window idle."""

    went_idle = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=_TICK_MS)
        self._worked = time.thread_time()
        self.timeout.connect(self.tick)

    def tick(self) -> None:
        idle = time.thread_time() - self._worked < _LITTLE
        if idle and QGuiApplication.mouseButtons() == Qt.MouseButton.NoButton:
            self.went_idle.emit()
        self._worked = time.thread_time()
