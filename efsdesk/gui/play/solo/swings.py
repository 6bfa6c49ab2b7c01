"""The turns in which the score swung most, and why. It is made from an onlooker's views."""

from itertools import pairwise
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.chronicle import losses_in, starts
from efsdesk.engine.game import Game
from efsdesk.engine.position import Position
from efsdesk.engine.wording import counted, in_a_row

_MOST = 3


class Swing(NamedTuple):
    """`side` gained `points` on the other. The turn ended after `done` actions, and `space` is where to look."""

    turn: int
    side: str
    points: int
    why: str
    done: int
    space: Space | None


def greatest_swings(game: Game) -> list[Swing]:
    """The greatest first. A turn that changed nothing is left out."""
    replay, (first, second, *_) = game.copy(), game.rules.vocabulary.sides
    ends = starts(game.history[: game.done], "turn")
    leads, held, views = {}, {}, {}
    for done in reversed(ends):
        replay.go_to(done)
        views[done] = view = replay.view_at(done)
        leads[done], held[done] = game.rules.lead(view), game.rules.holders(view)
    turns = sorted(pairwise(ends), key=lambda span: -abs(leads[span[1]] - leads[span[0]]))
    swings = []
    for start, end in turns[:_MOST]:
        if change := leads[end] - leads[start]:
            side = first if change > 0 else second
            taken = {space: holder for space, holder in held[end].items() if holder and holder != held[start][space]}
            why, space = _causes(game, range(start, end), taken, views[start], views[end])
            swings.append(Swing(game.history[start].before.turn, side, abs(change), why, end, space))
    return swings


def _causes(
    game: Game, span: range, taken: dict[Space, str], before: Position, after: Position
) -> tuple[str, Space | None]:
    """Objectives, losses, and the other lines of the score that changed."""
    board, names = game.scenario.board, game.rules.vocabulary.sides
    losses, causes = list(losses_in(game.history, span)), []
    for side, name in names.items():
        if places := [board.title(space) for space, holder in taken.items() if holder == side]:
            causes.append(f"{name} took {in_a_row(places)}")
    for side, name in names.items():
        gone = {loss.piece.id for loss in losses if loss.piece.side == side and loss.gone}
        reduced = {loss.piece.id for loss in losses if loss.piece.side == side} - gone
        fates = [
            f"{counted(len(ids), 'unit')} {fate}" for ids, fate in ((gone, "destroyed"), (reduced, "reduced")) if ids
        ]
        if fates:
            causes.append(f"{name} had {in_a_row(fates)}")
    # The last line is the total.
    earlier, lines = game.rules.outcome(before).lines, game.rules.outcome(after).lines[:-1]
    told = [board.title(space) for space in taken]
    changed = [line for line in lines if line not in earlier and not any(place in line for place in told)]
    causes += [line.rstrip(".") for line in changed[:_MOST]]
    spaces = [*taken, *(loss.piece.space for loss in losses)]
    return " ".join(f"{cause}." for cause in causes), next((space for space in spaces if space is not None), None)
