"""Playing matches on all cores. A result depends on its match alone, so the number of cores changes nothing."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Iterable
from contextlib import suppress
from itertools import islice
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from efsdesk.opponent.arena.match import Match, Result, play

_GLANCE = 0.05
"""Seconds between looks at whether to stop."""


class MatchError(Exception):
    """A game could not be played to its end. The message names its seed."""


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_all(
    matches: Iterable[Match], processes: int | None = None, stop: threading.Event | None = None
) -> Generator[tuple[Match, Result]]:
    """Each result as soon as its game ends. However this ends or is closed, no worker is left."""
    waiting, stop = iter(matches), stop or threading.Event()
    workers: dict[Connection, BaseProcess] = {}
    playing: dict[Connection, Match] = {}
    try:
        for match in islice(waiting, processes or cores()):
            line, workers[line] = _start_worker()
            playing[line] = match
        for line, match in playing.items():
            _send(line, match)
        while playing and not stop.is_set():
            ready = wait(list(playing), _GLANCE)
            for line in [line for line in playing if line in ready]:
                match = playing.pop(line)
                result = _receive(line, match)
                if following := next(waiting, None):
                    playing[line] = following
                    _send(line, following)
                yield match, result
    finally:
        for line, worker in workers.items():
            worker.kill()
            worker.join()
            line.close()


def _start_worker() -> tuple[Connection, BaseProcess]:
    # A new Python would otherwise import from the working folder, which may hold a stranger's files.
    os.environ["PYTHONSAFEPATH"] = "1"
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    worker = context.Process(target=_serve, args=(theirs,), daemon=True)
    worker.start()
    theirs.close()
    return ours, worker


def _send(line: Connection, match: Match) -> None:
    # A worker that has died is reported when its answer is read.
    with suppress(OSError):
        line.send(match)


def _receive(line: Connection, match: Match) -> Result:
    try:
        answer = line.recv()
    except (EOFError, OSError):
        answer = "its process was ended"
    if not isinstance(answer, Result):
        raise MatchError(f"the game with seed {match.seed} failed: {answer}")
    return answer


def _serve(line: Connection) -> None:
    # Ctrl+C reaches the whole group of processes, and the parent deals with it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)
    with suppress(EOFError, OSError):
        while True:
            match = line.recv()
            try:
                answer: Result | str = play(match)
            except Exception as error:
                answer = repr(error)
            line.send(answer)


def _end_with_parent() -> None:
    """A parent that is killed cannot end its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
