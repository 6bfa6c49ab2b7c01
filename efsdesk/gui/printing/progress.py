"""Long work behind a progress bar with a Cancel button."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

from efsdesk.formats.progress import CancelledError, Progress

_STEPS = 1000


@contextmanager
def progress_bar(parent: QWidget, doing: str, stop: str = "Cancel") -> Iterator[Progress]:
    """The work calls what this yields, which raises `CancelledError` once `stop` is pressed."""
    bar = QProgressDialog(doing, stop, 0, _STEPS, parent)
    bar.setWindowTitle(parent.windowTitle())
    bar.setWindowModality(Qt.WindowModality.WindowModal)
    bar.setAutoReset(False)
    due = monotonic() + 0.2

    def progress(share: float) -> None:
        nonlocal due
        if bar.wasCanceled():
            raise CancelledError
        if monotonic() >= due:
            # One long page has no steps to count, so the bar only shows that work goes on.
            bar.setMaximum(_STEPS if share else 0)
            bar.show()
            bar.setValue(int(share * _STEPS))
            QApplication.processEvents()
            due = monotonic() + 0.05

    try:
        yield progress
    finally:
        bar.reset()
        bar.hide()
        bar.deleteLater()
