"""Formations, and the turns that they march through."""

from efsdesk.engine.planning.giving_orders import staff_of


def corps_of(game, name):
    return next(corps for corps in game.rules.formations(game.seen, game.side) if corps.name == name)


def next_movement_phase(game):
    """Nobody moves or attacks meanwhile."""
    turn, side = game.state.turn, game.side
    while game.state.turn == turn or game.side != side or not staff_of(game).marching:
        prompt = game.prompt()
        main = [offer.action for offer in prompt.offers if offer.role == "main" and not offer.refusal]
        game.act(main[0] if main else next(prompt.actions()))
