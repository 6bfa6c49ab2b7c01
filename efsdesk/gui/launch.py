"""Opening the window from the command line."""

import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from efsdesk.formats import open_file
from efsdesk.gui import desktop

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication


def launch(file: str | None) -> int:
    """Returns the exit code. A bad file raises `FileError` before any window opens."""
    with _uncollected():
        opened = None if file is None else open_file(file)
    if obstacle := desktop.obstacle():
        print(f"efsdesk: {obstacle}", file=sys.stderr)
        return 1
    if os.name == "posix" and sys.getfilesystemencoding() != "utf-8" and "utf8" not in sys._xoptions:
        # Qt takes file names for UTF-8 in any locale, and Python must agree with it.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    # Importing Qt fails if a library is missing, so it waits until that has been checked.
    with _uncollected():
        from efsdesk.gui.crash import guard
        from efsdesk.gui.style import apply_style
        from efsdesk.gui.window import MainWindow

        app = _application()
        app.setApplicationName("efsdesk")
        apply_style(app)
        window = MainWindow(opened)
        # Otherwise each full collection walks the modules and the whole map, and drops a frame or two.
        gc.freeze()
    # A frame lets go of the interpreter at many calls into Qt, and each time waits this long for a busy thread.
    sys.setswitchinterval(0.0002)
    sys.excepthook = guard(window)
    # Qt's loop would swallow Ctrl+C. Every action is autosaved, so stopping at once is safe.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window.show()
    return app.exec()


@contextmanager
def _uncollected() -> Iterator[None]:
    """Starting makes many objects and little garbage."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _application() -> "QApplication":
    from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    def instead_of_aborting(kind: QtMsgType, context: QMessageLogContext, text: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            print(f"efsdesk: {desktop.no_connection()}", file=sys.stderr, flush=True)
            os._exit(1)

    qInstallMessageHandler(instead_of_aborting)
    app = QApplication(["efsdesk"])
    qInstallMessageHandler(None)
    return app
