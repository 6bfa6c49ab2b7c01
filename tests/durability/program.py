"""The real program in a process of its own, with a script in place of the player."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from threading import Timer

ROOT = Path(__file__).parents[2]


def run_with(script, *arguments, before_showing=lambda window: None):
    """In that process: start as the `efsdesk` command does, and call `script(window)` once the window is up."""
    from efsdesk import cli
    from efsdesk.gui import launch

    def begin(window):
        try:
            script(window)
        except Exception:
            sys.__excepthook__(*sys.exc_info())
            os._exit(1)

    def scripted(opened, make=launch._window):
        from PySide6.QtCore import QTimer

        window = make(opened)
        before_showing(window)
        QTimer.singleShot(0, lambda: begin(window))
        return window

    launch._window = scripted
    sys.exit(cli.main(arguments))


def unseen_in(folder):
    """The environment of a program with a home of its own, no screen, and none of Qt's warnings about that."""
    quiet = {"QT_QPA_PLATFORM": "offscreen", "QT_LOGGING_RULES": "default.warning=false"}
    return quiet | {"EFSDESK_HOME": str(folder / "home")}


@contextmanager
def started(module, *arguments, environ=os.environ, patience=120, checkout=ROOT):
    """A module's or script's process, with its output to read. It is killed on leaving, or after `patience` seconds."""
    # `-m` puts the working folder first on the path, so the checkout's own code is run.
    program = [module] if isinstance(module, Path) else ["-m", module]
    command = [sys.executable, *program, *map(str, arguments)]
    with subprocess.Popen(command, cwd=checkout, env=environ, stdout=subprocess.PIPE, encoding="utf-8") as process:
        watchdog = Timer(patience, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()
