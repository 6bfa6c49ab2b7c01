"""A scenario's own advice, and ticking it off."""

from collections.abc import Sequence
from typing import Any, Protocol

from efsdesk.board import Space
from efsdesk.engine.draft import Draft
from efsdesk.engine.position import Position
from efsdesk.engine.prompts import Reminder


class Advice(Protocol):
    """Each ruleset has its own record, because `phase` is one of its own phases."""

    @property
    def text(self) -> str: ...
    @property
    def turn(self) -> int | None: ...
    @property
    def phase(self) -> str | None: ...
    @property
    def hex(self) -> Space | None: ...
    @property
    def done(self) -> str: ...


def hints(now: Position, advice: Sequence[Advice]) -> tuple[Reminder, ...]:
    return tuple(
        Reminder(f"Done: {hint.text}", hint.hex, "good")
        if now.number(_done(n))
        else Reminder(hint.text, hint.hex, "plain")
        for n, hint in enumerate(advice)
        if hint.turn in (None, now.state.turn) and hint.phase in (None, now.state.phase)
    )


def tick_off(play: Draft[Any], advice: Sequence[Advice]) -> None:
    """A hint is done once the log cites its clause."""
    cited = {rule for line in play.lines for rule in line.rules}
    for n, hint in enumerate(advice):
        if hint.done.strip().upper() in cited:
            play.set(_done(n), 1)


def _done(n: int) -> str:
    return f"hint.{n}"
