"""What starting leaves out, and when garbage is collected."""

import gc
import subprocess
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from PySide6.QtCore import QPoint, QTimer

from efsdesk.gui import collector, timers
from tests.durability.program import ROOT
from tests.gui.driver import Mouse, new_window

_PLAY_AND_LIST_MODULES = """
import os, sys
from tests.durability.program import run_with

def script(window):
    from PySide6.QtWidgets import QApplication
    while not window.page.canvas.complete:
        QApplication.processEvents()
    window.grab()
    print(*sys.modules, flush=True)
    os._exit(0)

run_with(script, sys.argv[1])
"""
_HEAVY = {"numpy", "shapely", "pyproj", "tomledit", "PIL", "openpyxl", "email", "PySide6.QtPrintSupport"}
_NOT_ON_SHOW = {"roster", "timeline", "turn_strip", "player_aids", "note_bar", "reference", "counter_form"}
_NOT_FOR_PLAY = ("editing", "opponent", "formats.importers", "gui.edit", "gui.charts", "gui.printing", "paint.pages")


@pytest.mark.parametrize("scenario", ["dnieper-crossing", "europa-riga"])
def test_playing_on_hexes_imports_nothing_heavy(scenario):
    command = [sys.executable, "-c", _PLAY_AND_LIST_MODULES, scenario]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    loaded = set(ran.stdout.split())
    assert "efsdesk.gui.play.page" in loaded, ran.stderr
    assert not {name.rpartition(".")[2] for name in loaded if name.startswith("efsdesk.gui")} & _NOT_ON_SHOW
    assert not loaded & (_HEAVY | {f"efsdesk.{name}" for name in _NOT_FOR_PLAY})


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def resting(qtbot, monkeypatch):
    """A collector whose window has done no work and which ticks only when told to, and a mouse."""
    window = new_window(qtbot)
    monkeypatch.setattr(timers.time, "thread_time", lambda: 0)
    gc.disable()
    tidy = collector.Collector(window)
    yield tidy, Mouse(qtbot, window)
    gc.unfreeze()
    gc.enable()


def test_old_garbage_waits_until_the_window_rests_and_no_button_is_down(resting, monkeypatch):
    tidy, mouse = resting
    tidy.page_opened()
    knot = Knot()
    garbage = weakref.ref(knot)
    mouse.down(QPoint(2, 400))
    gc.collect(1)
    del knot
    tidy.idle.tick()
    assert garbage(), "in mid-drag"
    mouse.up(QPoint(2, 400))
    monkeypatch.setattr(timers.time, "thread_time", lambda: 0.1)
    tidy.idle.tick()
    assert garbage(), "while busy"
    tidy.idle.tick()
    assert garbage() is None


def test_what_was_frozen_with_a_page_is_freed_after_it_closes(resting):
    tidy, _ = resting
    knot = Knot()
    garbage = weakref.ref(knot)
    tidy.page_opened()
    del knot
    gc.collect()
    assert garbage()
    tidy.page_closed()
    tidy.idle.tick()
    assert garbage() is None


def test_garbage_is_freed_only_in_the_windows_own_thread(resting, qtbot):
    tidy, freed_in = resting[0], []
    gc.enable()
    tidy.start()
    weakref.finalize(Knot(), lambda: freed_in.append(threading.current_thread()))
    with ThreadPoolExecutor(1) as busy:
        kept = busy.submit(lambda: [[] for _ in range(20_000)]).result()
    qtbot.waitUntil(lambda: bool(kept and freed_in))
    assert freed_in == [threading.main_thread()]
    for timer in tidy.findChildren(QTimer):
        timer.stop()
