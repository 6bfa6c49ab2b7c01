"""Ending a game before its last turn is over."""

from efsdesk.engine.display import Outcome, ScoreLine
from efsdesk.engine.draft import Draft, P
from efsdesk.engine.position import Position
from efsdesk.engine.scoring.ledger import side_title
from efsdesk.engine.state import State
from efsdesk.engine.wording import capitalized

_CAUSE, _WINNER, _LEVEL = "ended.cause", "ended.winner", "ended.level"


def end_game(draft: Draft[P], winner: str | None, cause: str, level: str = "") -> None:
    """End it at once, as a draw if there is no `winner`. Only the first ending counts."""
    if ended(draft.state):
        return
    draft.set(_CAUSE, cause or "By the scenario's rules")
    draft.set(_WINNER, winner)
    draft.set(_LEVEL, level)
    draft.change(steps=())
    draft.log(f"The game is over. {headline(draft.now, winner, level)}. {draft.now.word(_CAUSE)}", kind="phase")


def ended(state: State) -> bool:
    return _CAUSE in state.tracks


def sudden_outcome(now: Position, lines: tuple[str, ...], sheet: tuple[ScoreLine, ...]) -> Outcome | None:
    """The result of a game that `end_game` ended. Its cause goes after these lines."""
    if not ended(now.state):
        return None
    winner, level = now.word(_WINNER) or None, now.word(_LEVEL)
    return Outcome(winner, headline(now, winner, level), (*lines, now.word(_CAUSE)), level, sheet, outright=True)


def headline(now: Position, winner: str | None, level: str = "") -> str:
    """Such as "Axis victory", "Decisive Axis victory" or "A draw"."""
    return "A draw" if winner is None else result_words(side_title(now, winner), level)


def result_words(side: str, level: str) -> str:
    """A level may be written with "victory" or without."""
    grade = level.strip().removesuffix("victory").removesuffix("Victory")
    return capitalized(" ".join([*grade.split(), side, "victory"]))
