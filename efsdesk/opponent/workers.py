"""Worker processes. They are started by `spawn` on every system, and none outlives the process that started it."""

import gc
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import suppress
from itertools import islice
from multiprocessing.connection import Connection, wait
from typing import Any, Generic, NamedTuple, TypeVar

from efsdesk.engine.position import Position
from efsdesk.opponent.jobs import in_this_process
from efsdesk.opponent.packing import packed, unpacked_view

_Request = TypeVar("_Request")
_Answer = TypeVar("_Answer")
_P = TypeVar("_P", bound=Position)

_MOST = 60
"""Windows cannot wait for many more at once."""
_GLANCE = 0.05
"""Seconds between looks at whether to stop."""


class WorkerError(Exception):
    """A request failed, or its process died. A note on it has the worker's own traceback."""

    def __init__(self, cause: str, request: object) -> None:
        super().__init__(cause)
        self.request = request


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Worker(Generic[_Request, _Answer]):
    """It answers one request at a time with its own copy of `serve`, which may keep what it likes between them."""

    def __init__(self, serve: Callable[[_Request], _Answer]) -> None:
        # A new Python would otherwise import from the working folder, which may hold a stranger's files.
        os.environ["PYTHONSAFEPATH"] = "1"
        context = multiprocessing.get_context("spawn")
        self.line, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, serve), daemon=True)
        self._process.start()
        theirs.close()

    def ask(self, request: _Request) -> _Answer:
        self.send(request)
        return self.receive(request)

    def send(self, request: _Request) -> None:
        # A worker that has died is reported when its answer is read.
        with suppress(OSError):
            self.line.send(request)

    def receive(self, request: _Request) -> _Answer:
        answer: _Answer
        try:
            answer, failure = self.line.recv()
        except (EOFError, OSError):
            raise WorkerError("its process was ended", request) from None
        if failure:
            cause, trace = failure
            error = WorkerError(cause, request)
            error.add_note(trace)
            raise error
        return answer

    def kill(self) -> None:
        """Another thread that waits in `ask` gets a `WorkerError`."""
        self._process.kill()
        self._process.join()


class Crew(Generic[_Request, _Answer]):
    """Up to one worker for each core, each started when there is work for it."""

    def __init__(self, serve: Callable[[_Request], _Answer], size: int | None = None) -> None:
        self._serve, self._size = serve, min(size or cores(), _MOST)
        self._workers: list[Worker[_Request, _Answer]] = []

    def answers(
        self, requests: Iterable[_Request], stop: threading.Event | None = None
    ) -> Generator[tuple[_Request, _Answer]]:
        """Each as soon as it is ready. A crew that did not give them all is fit only to be dismissed."""
        waiting = iter(requests)
        first = list(islice(waiting, self._size))
        while len(self._workers) < len(first):
            self._workers.append(Worker(self._serve))
        busy = dict(zip(self._workers, first, strict=False))
        for worker, request in busy.items():
            worker.send(request)
        while busy and not (stop and stop.is_set()):
            ready = wait([worker.line for worker in busy], _GLANCE)
            for worker in [worker for worker in busy if worker.line in ready]:
                request = busy.pop(worker)
                answer = worker.receive(request)
                for following in islice(waiting, 1):
                    busy[worker] = following
                    worker.send(following)
                yield request, answer

    def dismiss(self) -> None:
        while self._workers:
            self._workers.pop().kill()


class _Job(NamedTuple):
    number: int
    packed_view: bytes
    work: Callable[[Any], object]


class _JobServer:
    """It keeps its position from one job to the next, since reading that is much of a job."""

    _packed = b""

    def __call__(self, job: _Job) -> Any:
        if job.packed_view != self._packed:
            self._packed, self._view = job.packed_view, unpacked_view(job.packed_view)
        return job.work(self._view)


class AllCores:
    """A `Workforce` whose workers stay for the next jobs."""

    def __init__(self) -> None:
        self.crew = Crew(_JobServer())

    def __call__(self, view: _P, jobs: Sequence[Callable[[_P], _Answer]]) -> list[_Answer]:
        if len(jobs) <= 1 or cores() == 1:
            return in_this_process(view, jobs)
        sent = packed(view.scenario, view.state)
        done = self.crew.answers(_Job(number, sent, job) for number, job in enumerate(jobs))
        answers = {job.number: answer for job, answer in done}
        return [answers[number] for number in range(len(jobs))]


def _serve(line: Connection, serve: Callable[[object], object]) -> None:
    # Ctrl+C reaches the whole group of processes, and the parent deals with it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # A daemon may have no workers of its own, lest they be orphaned. These end with their parent.
    multiprocessing.current_process().daemon = False
    # At Python's usual rate, collecting garbage takes a tenth of a game's time.
    gc.set_threshold(50_000)
    if hasattr(os, "nice"):
        os.nice(5)
    with suppress(EOFError, OSError):
        while True:
            request = line.recv()
            try:
                line.send((serve(request), None))
            except Exception as error:
                line.send((None, (repr(error), traceback.format_exc())))
    # A normal exit would wait for this worker's own workers.
    os._exit(0)


def _end_with_parent() -> None:
    """A parent that is killed cannot end its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
