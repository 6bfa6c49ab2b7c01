"""Opening the window from the command line."""

import builtins
import gc
import os
import signal
import sys
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from efsdesk.formats import FileError, Opened, open_file
from efsdesk.formats.kinds import is_module
from efsdesk.gui import desktop

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from efsdesk.gui.window import MainWindow


def launch(file: str | None, *, console: bool = True) -> int:
    """Returns the exit code. With a `console`, a bad file raises `FileError` before any window opens."""
    # Starting makes many objects and little garbage.
    gc.disable()
    try:
        opened = None
        if file is not None and not (is_module(Path(file)) and Path(file).is_file()):
            with nullcontext() if console else suppress(FileError):
                opened = open_file(file)
        # The window imports a module, and says what is wrong with any other file.
        unopened = None if opened else file
        if obstacle := desktop.obstacle():
            print(f"efsdesk: {obstacle}", file=sys.stderr)
            return 1
        if os.name == "posix" and sys.getfilesystemencoding() != "utf-8" and "utf8" not in sys._xoptions:
            # Qt takes file names for UTF-8 in any locale, and Python must agree with it.
            os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
        app, window = _application(), _window(opened)
        # The first game must be free to go when it is closed.
        del opened
        # A frame lets go of the interpreter at many calls into Qt, and each time waits this long for a busy thread.
        sys.setswitchinterval(0.0002)
        # Qt's loop would swallow Ctrl+C. Every action is autosaved, so stopping at once is safe.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        window.show()
        if unopened:
            window.open(Path(unopened))
        return app.exec()
    finally:
        gc.enable()


def import_qt_lightly() -> None:
    """PySide reads the source of every module that is imported after it, for a `__feature__` that we never use."""
    plain = builtins.__import__
    import PySide6.QtCore  # noqa: F401

    builtins.__import__ = plain


def _window(opened: Opened | None) -> "MainWindow":
    from efsdesk.gui.collector import Collector
    from efsdesk.gui.crash import guard
    from efsdesk.gui.window import MainWindow

    window = MainWindow(opened)
    collector = Collector(window)
    window.page_opened.connect(collector.page_opened)
    window.page_closed.connect(collector.page_closed)
    collector.start()
    sys.excepthook = guard(window)
    return window


def _application() -> "QApplication":
    """Importing Qt fails if a library is missing, so it waits until that has been checked."""
    # Qt would share each large fill among threads, and waking them takes longer than filling.
    os.environ.setdefault("QT_NO_GUI_THREADPOOL", "1")
    import_qt_lightly()
    from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    from efsdesk.gui.preferences.appearance import scaled, settle_appearance
    from efsdesk.gui.settings import Settings

    def instead_of_aborting(kind: QtMsgType, context: QMessageLogContext, text: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            print(f"efsdesk: {desktop.no_connection()}", file=sys.stderr, flush=True)
            os._exit(1)

    qInstallMessageHandler(instead_of_aborting)
    settings = Settings.load()
    with scaled(settings.text_size):
        # `setStyle` would first have PySide build the many enums of a style.
        app = QApplication(["efsdesk", "-style", "Fusion"])
    qInstallMessageHandler(None)
    app.setApplicationName("efsdesk")
    # By these, the taskbar gives the window our icon and not Python's.
    app.setDesktopFileName("efsdesk")
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("efsdesk.efsdesk")
    settle_appearance(settings)
    # Its colours are those of the appearance at the time that it is loaded.
    from efsdesk.gui.style import apply_style

    apply_style(app)
    return app
