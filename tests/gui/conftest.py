import pytest
from PySide6.QtWidgets import QApplication

from efsdesk.gui.edit.entry import Editor
from efsdesk.gui.play import seats
from efsdesk.gui.play.solo import thinker
from efsdesk.gui.style import apply_style
from efsdesk.gui.window import MainWindow
from tests.editing.helpers import SAMPLE
from tests.gui.driver import Table
from tests.gui.edit.helpers import Hands


class WorkerWithoutAProcess:
    def __init__(self, serve):
        self.ask = serve

    def kill(self):
        pass


@pytest.fixture(autouse=True)
def quick_computer(monkeypatch):
    """Planning and starting processes are slow, and the window does not care who thought of a move."""
    monkeypatch.setitem(seats.LEVELS, "computer", "easy")
    monkeypatch.setattr(thinker, "start_worker", WorkerWithoutAProcess)


@pytest.fixture
def table(qtbot):
    """The window, at the start of a small EFS scenario."""
    return Table.open(qtbot, "dnieper-crossing")


@pytest.fixture
def hands(qapp):
    """At the start page of a window as large as a small laptop allows."""
    apply_style(qapp)
    window = MainWindow()
    window.resize(1366, 700)
    window.show()
    window.activateWindow()
    QApplication.processEvents()
    made = Hands(window)
    yield made
    made.will_answer(*["Discard"] * 3)
    window.close()
    window.deleteLater()


@pytest.fixture
def edit(hands, tmp_path):
    """Opens some text as a file in the editor, and returns its path."""

    def open_text(text=SAMPLE, name="sample.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        Editor(hands.window).edit(tmp_path / name)
        QApplication.processEvents()
        hands.page.canvas.fit()
        return tmp_path / name

    return open_text
