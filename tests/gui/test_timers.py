"""Work in another thread."""

from threading import Event, current_thread, main_thread

from PySide6.QtCore import QObject

from efsdesk.gui.timers import Background


def test_only_the_latest_job_is_heard_of_and_its_failure_too(qtbot):
    owner, heard, go = QObject(), [], Event()
    background = Background(owner, 1)
    background.start(go.wait, heard.append)
    background.start(lambda: 1 / 0, lambda result: heard.append((type(result.exception()), current_thread())))
    go.set()
    qtbot.waitUntil(lambda: not background.busy)
    assert heard == [(ZeroDivisionError, main_thread())]
