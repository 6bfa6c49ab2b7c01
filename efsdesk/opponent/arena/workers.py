"""Playing matches on all cores. A result depends on its match alone, so the number of cores changes nothing."""

import threading
from collections.abc import Generator, Iterable

from efsdesk.opponent.arena.match import Match, Result, play
from efsdesk.opponent.workers import Crew, WorkerError


class MatchError(Exception):
    """A game could not be played to its end. The message names its seed."""


def play_all(
    matches: Iterable[Match], processes: int | None = None, stop: threading.Event | None = None
) -> Generator[tuple[Match, Result]]:
    """Each result as soon as its game ends. However this ends or is closed, no worker is left."""
    crew = Crew(play, processes)
    try:
        yield from crew.answers(matches, stop)
    except WorkerError as error:
        assert isinstance(error.request, Match)
        raise MatchError(f"the game with seed {error.request.seed} failed: {error}") from error
    finally:
        crew.dismiss()
