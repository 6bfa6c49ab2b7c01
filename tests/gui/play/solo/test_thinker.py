"""The computer's real worker processes. The window's other tests do without them."""

import multiprocessing
import os
import signal
import subprocess
import sys

import pytest

from efsdesk.formats import open_file
from efsdesk.gui.play.solo import thinker
from efsdesk.gui.play.solo.thinker import start_worker
from efsdesk.opponent import play_out, workers
from efsdesk.opponent.computer import ComputerPlayer
from efsdesk.opponent.efs.facts import EfsFacts
from efsdesk.opponent.hex.search import Job
from efsdesk.opponent.jobs import in_this_process
from tests.gui.driver import Table, words_in

LONG = 120_000


@pytest.fixture
def table(qtbot, monkeypatch):
    monkeypatch.setattr(thinker, "start_worker", start_worker)
    table = Table.open(qtbot, "dnieper-crossing")
    table.window.settings.speed = "instant"
    yield table
    table.window.close()
    assert not multiprocessing.active_children()


def think(table):
    table.page.session.seat("axis", "computer:hard")
    table.qtbot.waitUntil(lambda: bool(multiprocessing.active_children()))
    (process,) = multiprocessing.active_children()
    return process


def test_a_worker_plays_the_same_game_as_this_process(table):
    game, twin = table.game, table.game.copy()
    for side in game.roles:
        table.page.session.seat(side, "computer:easy")
    table.qtbot.waitUntil(lambda: game.state.turn > 1, timeout=LONG)
    play_out(twin, {side: ComputerPlayer("easy") for side in game.roles}, max_turns=1)
    assert game.history[: twin.done] == twin.history


def test_the_hard_level_plans_the_same_on_many_cores_as_on_one(monkeypatch):
    monkeypatch.setattr(workers, "cores", lambda: 2)
    game, all_cores = open_file("dnieper-crossing").game(1), workers.AllCores()
    jobs = [Job(EfsFacts, "axis", None, variant, 5).plan for variant in range(3)]
    try:
        assert all_cores(game.seen, jobs) == in_this_process(game.seen, jobs)
        assert len(multiprocessing.active_children()) == 2
    finally:
        all_cores.crew.dismiss()


@pytest.mark.parametrize("button", ["Stop", "Take over", "Undo"])
def test_the_work_ends_at_once(table, button):
    process = think(table)
    table.press(button)
    assert not process.is_alive()


def test_a_worker_that_dies_is_a_message_and_the_game_goes_on(table):
    think(table).kill()
    table.qtbot.waitUntil(lambda: table.page.pilot.stopped, timeout=LONG)
    assert "The game is intact" in words_in(table.page.cards.refusal)
    table.page.session.seat("axis", "computer:easy")
    table.qtbot.waitUntil(lambda: table.game.side == "soviet", timeout=LONG)


@pytest.mark.skipif(os.name != "posix", reason="It sends SIGKILL")
def test_a_busy_worker_ends_when_its_parent_is_killed():
    program = (
        "import time; from efsdesk.opponent.workers import Worker; "
        "worker = Worker(time.sleep); worker.ask(0); worker.send(600); print(flush=True); time.sleep(600)"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        parent.send_signal(signal.SIGKILL)
        # The output ends only when every process that shares it has gone.
        assert parent.communicate(timeout=60)[0] == b""
