"""Who can trace supply."""

from efsdesk.engine.game import Game


def supply_of(game: Game) -> dict[str, bool]:
    """By unit id, from what both sides can see."""
    return dict(game.rules.supplied(game.view(None)))
