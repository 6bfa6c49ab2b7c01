"""Doing something later: after a pause, again and again, once a thread has finished, or when the window is idle."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from threading import Thread
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

_Result = TypeVar("_Result")
_TICK_MS = 700
# The window is idle if it worked for fewer seconds than this between two ticks.
_LITTLE = 0.015


def one_shot(parent: QObject, run: Callable[[], object], milliseconds: int = 0) -> QTimer:
    """Each `start` begins the wait anew, so a burst of them runs it once."""
    timer = repeating(parent, run, milliseconds)
    timer.setSingleShot(True)
    return timer


def repeating(parent: QObject, run: Callable[[], object], milliseconds: int) -> QTimer:
    """It runs from `start` until `stop`."""
    timer = QTimer(parent, interval=milliseconds)
    timer.timeout.connect(run)
    return timer


class Background(QObject):
    """One job at a time in another thread. It is polled, so a thread that outlives its page calls no Qt object."""

    def __init__(self, parent: QObject, poll_milliseconds: int) -> None:
        super().__init__(parent)
        self._pending: tuple[Callable[[], bool], Callable[[], None]] | None = None
        self._poll = repeating(self, self._collect, poll_milliseconds)

    @property
    def busy(self) -> bool:
        return self._pending is not None

    def start(self, work: Callable[[], _Result], then: Callable[[Future[_Result]], None]) -> None:
        """`then` gets the result or the exception, in the window's thread. An earlier job is dropped."""
        result = Future[_Result]()

        def run() -> None:
            try:
                result.set_result(work())
            except Exception as error:
                result.set_exception(error)

        self._pending = result.done, partial(then, result)
        self._poll.start()
        self._thread = Thread(target=run, daemon=True)
        self._thread.start()

    def drop(self) -> None:
        """The thread runs on, but nobody hears of its result."""
        self._pending = None
        self._poll.stop()

    def wait(self) -> None:
        """For a job that must have ended before its page does. Its result is dropped."""
        if self.busy:
            self.drop()
            self._thread.join()

    def _collect(self) -> None:
        if self._pending:
            is_done, then = self._pending
            if is_done():
                self.drop()
                then()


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
