"""Collecting garbage when nobody is waiting.

A full collection walks the modules, the map and every cache, which on a large map drops several frames. So what a
page is made of is frozen, and full collections wait until the window is idle.

Python collects in whichever thread happens to be running, and a Qt object that is freed outside its own thread can
crash the program. So automatic collection is off, and all of it is done here.
"""

import gc

from PySide6.QtCore import QObject, QTimer

from efsdesk.gui.timers import IdleTimer

_SWEEP_MS = 100
# When each generation is due. The last is a last resort, for a window that is never idle.
_THRESHOLDS = (2000, 5, 200)


class Collector(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._frozen_garbage = False
        self.idle = IdleTimer(self)
        self.idle.went_idle.connect(self._collect)

    def start(self) -> None:
        gc.disable()
        gc.freeze()
        self.idle.start()
        timer = QTimer(self, interval=_SWEEP_MS)
        timer.timeout.connect(self.sweep)
        timer.start()

    def page_opened(self) -> None:
        gc.freeze()

    def page_closed(self) -> None:
        self._frozen_garbage = True

    def sweep(self) -> None:
        """What Python would have done by now."""
        due = [count > most for count, most in zip(gc.get_count(), _THRESHOLDS, strict=True)]
        if due[0]:
            gc.collect(max(generation for generation, is_due in enumerate(due) if is_due))

    def _collect(self) -> None:
        if self._frozen_garbage:
            self._frozen_garbage = False
            gc.unfreeze()
            gc.collect()
            gc.freeze()
        elif gc.get_count()[2]:
            gc.collect()
