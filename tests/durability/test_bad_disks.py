"""Writes that the system itself refuses."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from PySide6.QtWidgets import QMessageBox

from efsdesk.engine import overrides
from efsdesk.formats import read_save
from tests.durability.disks import full_disk
from tests.gui.driver import Table, settle

NOBODY = 65534


@contextmanager
def read_only(folder):
    """Root may write anywhere, so it stands down meanwhile."""
    user = os.geteuid()
    folder.chmod(0o555)
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        folder.chmod(0o755)


@pytest.fixture
def home(monkeypatch):
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        monkeypatch.setenv("EFSDESK_HOME", name)
        yield Path(name)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def act(table):
    table.page.session.act(overrides.OwnRolls((1,)))
    table.page.saving.autosaver.flush()


@pytest.mark.parametrize("fault", [full_disk, read_only])
def test_a_refused_save_is_told_keeps_the_old_file_and_stays_unsaved(home, qtbot, fault):
    table = Table.open(qtbot, "dnieper-crossing")
    saving = table.page.saving
    saving.save_to(home / "mine.efsgame")
    act(table)
    before = contents(home)
    with fault(home):
        assert not saving.save()
    assert "mine.efsgame: it cannot be written" in table.window.findChild(QMessageBox).text()
    assert contents(home) == before
    assert (table.page.status_bar.saved.text(), table.page.title()) == ("Not saved", "mine.efsgame*")
    assert saving.save()
    assert read_save(home / "mine.efsgame").done == 1


@pytest.mark.parametrize("fault", [full_disk, read_only])
def test_a_refused_autosave_is_told_keeps_the_old_one_and_catches_up_later(home, qtbot, fault):
    table = Table.open(qtbot, "dnieper-crossing")
    act(table)
    before = contents(home / "autosaves")
    with fault(home / "autosaves"):
        act(table)
    settle()
    assert "The autosave failed" in table.window.findChild(QMessageBox).text()
    assert contents(home / "autosaves") == before
    assert table.page.status_bar.saved.text() == "Not saved"
    act(table)
    settle()
    assert (table.page.status_bar.saved.text(), read_save(table.page.saving.autosaver.path).done) == ("Autosaved", 3)
