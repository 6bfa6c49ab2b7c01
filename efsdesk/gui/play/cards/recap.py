"""What a player needs to know when the computer hands back: all that happened, less the sums and the plain moves."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from efsdesk.board import Space
from efsdesk.engine.chronicle import Combat, combats, starts
from efsdesk.engine.draft import LogLine
from efsdesk.engine.game import Game
from efsdesk.engine.history import Entry
from efsdesk.gui.play.cards.news import without_empty_phases


def recap(game: Game, actions: int, focus: Space | None = None) -> list[LogLine]:
    """Of the last so many actions. A combat at `focus` comes first, since the player is being asked about it."""
    start = max(0, game.done - actions)
    # The player's own last action may have rolled dice or run through phases, and the computer was on it at once.
    if start and (game.history[start - 1].disclosed or _changes_phase(game.history[start - 1])):
        start -= 1
    run = game.history[start : game.done]
    # A combat that a question interrupted is told from its beginning.
    whole = game.history[max(at for at in starts(game.history[: game.done], "phase") if at <= start) : game.done]
    new = {id(line) for entry in run for line in entry.log}
    fought = [combat for combat in combats(whole) if any(id(line) in new for line in combat.lines)]
    sums = {id(line) for entry in whole for line in _before_the_roll(entry)}
    lines = list(_standing(game, game.view_at(start), game.view(None)))
    for combat in sorted(fought, key=lambda combat: combat.space != focus):
        told = [line for line in combat.lines if id(line) not in sums]
        if game.rules.vocabulary.areas:
            told = _without_dice(told, pending=combat.space == focus)
        lines.append(LogLine(game.scenario.board.title(combat.space), space=combat.space, kind="phase"))
        lines += map(_plain, told)
    return lines + _counted(without_empty_phases([LogLine("Meanwhile", kind="phase"), *_other_events(run, fought)]))


def _standing(game: Game, before: Any, now: Any) -> Iterator[LogLine]:
    """The turn and its weather, places that changed hands, and the score. These are set in bold, as reveals are."""
    rules, board = game.rules, game.scenario.board
    was, status = rules.status(before), rules.status(now)
    if (was.turn, was.weather) != (status.turn, status.weather):
        yield LogLine(" · ".join(filter(None, (status.turn, status.weather))), kind="reveal")
    held_before, taken = _holders(game, before), dict[str, list[Space]]()
    for space, holder in _holders(game, now).items():
        if held_before.get(space) != holder:
            taken.setdefault(holder, []).append(space)
    for holder, spaces in taken.items():
        yield LogLine(f"{holder} gains: {', '.join(map(board.title, spaces))}", space=spaces[0], kind="reveal")
    # On areas the status bar shows the purse of whoever is playing, which is no score.
    if status.scores != was.scores and not rules.vocabulary.areas:
        yield LogLine(f"Score: {' · '.join(status.scores)}", kind="reveal")


def _holders(game: Game, view: Any) -> dict[Space, str]:
    """Who holds each area, and each hex that has a name or is an objective."""
    rules, picture = game.rules, game.rules.picture(view)
    holders = {space: holding.name for space, holding in sorted(picture.holdings.items())}
    if not holders and "control" in rules.vocabulary.overlays:
        places = {name.space for name in game.scenario.board.names if game.scenario.board.place_name(name.space)}
        places |= {marker.space for marker in picture.markers if marker.symbol == "objective"}
        sides = rules.vocabulary.sides
        names = {f"control-{number}": name for number, name in enumerate(sides.values())}
        for zone in rules.overlay(view, "control", next(iter(sides))).zones:
            holders |= dict.fromkeys(sorted(places & zone.spaces), names[zone.style])
    return holders


def _without_dice(lines: Sequence[LogLine], pending: bool) -> list[LogLine]:
    """Where dice are thrown by the handful, only what they did, and the hits that are still to be taken."""
    last = max((index for index, line in enumerate(lines) if line.kind != "roll"), default=-1)
    return [line for index, line in enumerate(lines) if line.kind != "roll" or (index > last and (pending or last < 0))]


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
    return entry.action.kind == "move" and own and not entry.disclosed and not _changes_phase(entry)


def _changes_phase(entry: Entry) -> bool:
    return any(line.kind == "phase" for line in entry.log)


def _moved(entry: Entry) -> set[str]:
    """The pieces that it moved, on the map or off it."""
    pairs = ((entry.before.pieces.get(id), piece) for id, piece in entry.after.pieces.items())
    return {new.id for old, new in pairs if old and new and old.space != new.space}
