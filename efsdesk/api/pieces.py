"""The counters of a game and their supply, as an onlooker sees them."""

from typing import NamedTuple

from efsdesk.engine.game import Game
from efsdesk.engine.own_things import type_of


class PieceSummary(NamedTuple):
    """`values` are the figures on the side that is up, and `hex` is None off the map."""

    id: str
    name: str
    side: str
    type: str
    values: str
    hex: str | None
    formation: str
    supplied: bool


def pieces_of(game: Game) -> list[PieceSummary]:
    view = game.view(None)
    supplied = game.rules.supplied(view)

    def summary(id: str) -> PieceSummary:
        piece, unit, counter = view.pieces[id], view.state.units[id], game.rules.counter(view, id)
        return PieceSummary(
            id=id,
            name=counter.name,
            side=piece.side,
            type=type_of(unit),
            values="-".join(figure.text for figure in counter.face.figures),
            hex=None if piece.space is None else view.board.label(piece.space),
            formation=unit.formation,
            supplied=supplied.get(id, True),
        )

    return [summary(id) for id in view.pieces]


def supply_of(game: Game) -> dict[str, bool]:
    """By unit id, from what both sides can see."""
    return dict(game.rules.supplied(game.view(None)))
