"""A scenario's own advice, and ticking it off."""

from efsdesk.engine.draft import Draft
from efsdesk.engine.prompts import Reminder
from efsdesk.rules.hexwar.position import H, HexPosition


def hints(now: HexPosition) -> tuple[Reminder, ...]:
    shown = []
    for n, hint in enumerate(now.setup.hints):
        if hint.turn in (None, now.state.turn) and hint.phase in (None, now.state.phase):
            if now.number(_done(n)):
                shown.append(Reminder(f"Done: {hint.text}", hint.hex, "good"))
            else:
                shown.append(Reminder(hint.text, hint.hex, "plain"))
    return tuple(shown)


def tick_off(play: Draft[H]) -> None:
    """A hint is done once the log cites its clause, or once the unit that it names stands in its hex."""
    cited = {rule for line in play.lines for rule in line.rules}
    for n, hint in enumerate(play.now.setup.hints):
        unit = play.now.pieces.get(hint.done.strip())
        arrived = unit is not None and hint.hex is not None and unit.space == hint.hex
        if arrived or hint.done.strip().upper() in cited:
            play.set(_done(n), 1)


def _done(n: int) -> str:
    return f"hint.{n}"
