import pytest
from PySide6.QtWidgets import QApplication

from efsdesk.gui.edit import entry
from efsdesk.gui.style import apply_style
from efsdesk.gui.window import MainWindow
from efsdesk.opponent.computer import ComputerPlayer
from tests.editing.helpers import SAMPLE
from tests.gui.edit.helpers import Hands


@pytest.fixture(autouse=True)
def easy_by_default(monkeypatch):
    """Planning is slow, and the window does not care who thought of a move."""
    monkeypatch.setattr(ComputerPlayer.__init__, "__defaults__", ("easy", None))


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
        entry.edit(hands.window, tmp_path / name)
        QApplication.processEvents()
        hands.page.canvas.fit()
        return tmp_path / name

    return open_text
