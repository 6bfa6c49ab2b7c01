"""The card that is shown when the computer hands back."""

import pytest

from efsdesk.engine.chronicle import combats
from efsdesk.formats import open_file
from efsdesk.gui.play.cards.recap import recap
from efsdesk.opponent import PLAYERS


def hand_backs(name, person, turns):
    """The game, and the other side's actions, each time that a decision comes back to one side."""
    game, run = open_file(name).game(3), []
    players = {
        side: PLAYERS["passive" if side == person else "computer:easy"](side) for side in game.rules.vocabulary.sides
    }
    while game.side and game.state.turn <= turns:
        if game.side == person and run:
            yield game, run
        entry = game.act(players[game.side].choose(game.rules, game.seen, game.prompt()))
        run = [] if entry.side == person else [*run, entry]


@pytest.mark.parametrize(("name", "person"), [("dnieper-crossing", "soviet"), ("europa-cherbourg", "axis")])
def test_it_tells_every_roll_reveal_loss_and_capture_and_no_plain_move(name, person):
    counts = []
    for game, run in hand_backs(name, person, 2):
        card = "\n".join(line.text for line in recap(game, len(run)))
        before, now = game.view_at(game.done - len(run)), game.view(None)
        counts.append(len(combats(run)))
        for entry in run:
            assert all(line.text in card for line in entry.log if line.kind in ("roll", "reveal"))
            if entry.action.kind == "move" and entry.after.pieces.keys() == set(entry.action.pieces):
                assert entry.log[0].text not in card or entry.disclosed
        for id, piece in before.pieces.items():
            hurt = now.pieces[id].space is None or now.pieces[id].losses > piece.losses
            if piece.side == person and piece.space is not None and hurt:
                assert game.rules.counter(before, id).name in card
        for place in game.scenario.setup.victory.places:
            if before.owner(place.hex) != now.owner(place.hex):
                gains = [line for line in card.splitlines() if "gains:" in line]
                assert any(game.scenario.board.title(place.hex) in line for line in gains)
        if now.state.turn != before.state.turn:
            assert game.rules.status(now).weather in card.splitlines()[0]
    assert 1 in counts
