"""A scenario's own advice, and ticking it off."""

from efsdesk.engine.prompts import Reminder
from efsdesk.rules.efs.setup import Hint
from efsdesk.rules.efs.situation import Play, Situation


def hints(now: Situation) -> tuple[Reminder, ...]:
    return tuple(
        Reminder(f"Done: {hint.text}", hint.hex, "good")
        if now.number(_done(n))
        else Reminder(hint.text, hint.hex, "plain")
        for n, hint in enumerate(now.setup.hints)
        if _applies(now, hint)
    )


def tick_off(play: Play) -> None:
    cited = {rule for line in play.lines for rule in line.rules}
    for n, hint in enumerate(play.now.setup.hints):
        if hint.done.strip().upper() in cited:
            play.set(_done(n), 1)


def _applies(now: Situation, hint: Hint) -> bool:
    return hint.turn in (None, now.state.turn) and hint.phase in (None, now.phase.name)


def _done(n: int) -> str:
    return f"hint.{n}"
