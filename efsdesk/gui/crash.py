"""An unexpected exception is logged and reported, and the work goes on."""

import datetime
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from types import TracebackType

from PySide6.QtCore import QTimer

from efsdesk.gui.settings import user_folder
from efsdesk.gui.widgets import complain
from efsdesk.gui.window import MainWindow

Hook = Callable[[type[BaseException], BaseException, TracebackType | None], None]


def guard(window: MainWindow) -> Hook:
    """A hook for `sys.excepthook`. A fault that repeats, as one in painting does, is reported once."""
    reported: set[str] = set()

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        details = "".join(traceback.format_exception(kind, error, trace))
        if details in reported:
            return
        reported.add(details)
        if sys.stderr:
            sys.stderr.write(details)
        where = _log(details)
        for page in window.pages:
            with suppress(Exception):
                page.rescue()
        text = f"{error!r}\n\nYour work is kept and you can go on. {where}"
        # Later, because the fault may have come in the middle of painting.
        QTimer.singleShot(0, window, lambda: complain(window, "Something went wrong in efsdesk", text))

    return hook


def _log(details: str) -> str:
    path = user_folder("logs") / "errors.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{datetime.datetime.now().isoformat(' ', 'seconds')}\n{details}\n")
    except OSError as error:
        return f"The details could not be written to {path}: {error.strerror}."
    return f"The details are in {path}."
