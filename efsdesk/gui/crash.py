"""An unexpected exception is logged and reported, and the work goes on."""

import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from types import TracebackType

from PySide6.QtCore import QTimer

from efsdesk.gui.dialogs import complain
from efsdesk.gui.settings import log_error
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
        where = log_error(error)
        for page in window.pages:
            with suppress(Exception):
                page.rescue()
        text = f"{error!r}\n\nYour work is kept and you can go on. {where}"
        # Later, because the fault may have come in the middle of painting.
        QTimer.singleShot(0, window, lambda: complain(window, "Something went wrong in efsdesk", text))

    return hook
