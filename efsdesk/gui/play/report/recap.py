"""A run of actions retold in full, less the sums and the plain moves."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from efsdesk.engine.chronicle import Combat, combats, starts
from efsdesk.engine.draft import LogLine
from efsdesk.engine.game import Game
from efsdesk.engine.history import Entry
from efsdesk.gui.play.cards.news import without_empty_phases


def fought_in(game: Game, span: range) -> list[Combat]:
    """The combats that these actions had a part in. One that a question interrupted is told from its beginning."""
    new = {id(line) for entry in game.history[span.start : span.stop] for line in entry.log}
    return [combat for combat in combats(_whole(game, span)) if any(id(line) in new for line in combat.lines)]


def recap(game: Game, span: range) -> list[LogLine]:
    """Each combat, and then all else that was logged."""
    run, fought = game.history[span.start : span.stop], fought_in(game, span)
    sums = {id(line) for entry in _whole(game, span) for line in _before_the_roll(entry)}
    lines = []
    for combat in fought:
        told = [line for line in combat.lines if id(line) not in sums]
        if game.rules.vocabulary.areas:
            # Where dice are thrown by the handful, only what they did.
            told = [line for line in told if line.kind != "roll"]
        lines.append(LogLine(game.scenario.board.title(combat.space), space=combat.space, kind="phase"))
        lines += map(_plain, told)
    return lines + _counted(without_empty_phases([LogLine("Meanwhile", kind="phase"), *_other_events(run, fought)]))


def _whole(game: Game, span: range) -> Sequence[Entry]:
    """From the start of the phase in which the span begins."""
    played = game.history[: span.stop]
    return played[max(at for at in starts(played, "phase") if at <= span.start) :]


def _plain(line: LogLine) -> LogLine:
    return line if line.kind == "phase" else LogLine(line.text, space=line.space)


def _counted(lines: Sequence[LogLine]) -> list[LogLine]:
    """A line that is repeated is given once."""
    runs = ((line, len(list(same))) for line, same in groupby(lines))
    return [line if times == 1 else LogLine(f"{line.text} ({times} times)", space=line.space) for line, times in runs]


def _before_the_roll(entry: Entry) -> Iterator[LogLine]:
    """What a move did on its way to an overrun is no sum."""
    first = next((index for index, line in enumerate(entry.log) if line.kind in ("roll", "phase")), 0)
    if first and entry.log[first].kind == "roll" and not _moved(entry) & set(entry.action.pieces):
        yield from (line for line in entry.log[:first] if line.kind == "note")


def _other_events(run: Sequence[Entry], fought: Sequence[Combat]) -> Iterator[LogLine]:
    told = {id(line) for combat in fought for line in combat.lines}
    settled = {combat.space for combat in fought}
    fighting = [index for index, entry in enumerate(run) if any(id(line) in told for line in entry.log)]
    for index, entry in enumerate(run):
        if _is_plain_move(entry):
            continue
        # Declarations and orders are stale once their combat has been fought.
        preparing = index < min(fighting, default=0) and not _moved(entry)
        for line in entry.log:
            if id(line) not in told and not (preparing and line.kind == "note" and line.space in settled):
                yield _plain(line)


def _is_plain_move(entry: Entry) -> bool:
    """Its trail shows it, and it touched no other side."""
    changed = [piece for piece in entry.after.pieces.values() if piece]
    own = all(piece.side == entry.side and piece.space is not None for piece in changed)
    return entry.action.kind == "move" and own and not entry.disclosed and not changes_phase(entry)


def changes_phase(entry: Entry) -> bool:
    return any(line.kind == "phase" for line in entry.log)


def _moved(entry: Entry) -> set[str]:
    """The pieces that it moved, on the map or off it."""
    pairs = ((entry.before.pieces.get(id), piece) for id, piece in entry.after.pieces.items())
    return {new.id for old, new in pairs if old and new and old.space != new.space}
