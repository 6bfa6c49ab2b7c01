"""One run of games, away from the window's thread."""

import threading
from collections.abc import Mapping
from queue import SimpleQueue

from efsdesk.opponent.arena.match import Match, MatchError, Result, play_all


class Run:
    """A thread that only waits for the workers. It touches nothing of Qt: the page collects what has `finished`."""

    def __init__(self, opening: bytes, players: Mapping[str, str], seeds: range) -> None:
        self.games = len(seeds)
        self.error = ""
        self._results = SimpleQueue[Result]()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._play, args=(opening, players, seeds), daemon=True)
        self._thread.start()

    @property
    def going(self) -> bool:
        return self._thread.is_alive()

    def finished(self) -> list[Result]:
        """The games that have ended since the last call."""
        return [self._results.get() for _ in range(self._results.qsize())]

    def stop(self) -> None:
        self._stop.set()

    def wait(self) -> None:
        self._thread.join()

    def _play(self, opening: bytes, players: Mapping[str, str], seeds: range) -> None:
        try:
            for _, result in play_all((Match(opening, players, seed) for seed in seeds), stop=self._stop):
                self._results.put(result)
        except (MatchError, OSError) as error:
            self.error = str(error)
