"""A player who does what the hints of `europa-cherbourg` say, and nothing else, against the computer."""

import pytest

from efsdesk.engine.game import Game
from efsdesk.formats import open_file
from efsdesk.opponent.computer import ComputerPlayer
from efsdesk.opponent.simple import PassivePlayer
from efsdesk.rules.europa.engineers import ports

ENGINEERS = "1056port"


def follow_the_hints(seed):
    """Up to the Allied combat phase of turn 4. Gives the game, and whether the port was ever destroyed."""
    game = Game.start(open_file("europa-cherbourg").scenario, seed)
    germans, passive = ComputerPlayer(), PassivePlayer(str(seed))
    cherbourg, destroyed = game.scenario.setup.victory.places[0].hex, False
    while (game.state.turn, game.state.phase) != (4, "allied-combat") and game.state.turn < 5:
        player, prompt = germans if game.side == "axis" else passive, game.prompt()
        hinted = hinted_action(game, cherbourg) if game.side == "allied" else None
        game.act(hinted or player.choose(game.rules, game.seen, prompt))
        destroyed |= ports.destroyed(game.seen, cherbourg)
    return game, cherbourg, destroyed


def hinted_action(game, cherbourg):
    prompt, moment = game.prompt(), (game.state.turn, game.state.phase)

    def drag(piece):
        target = getattr(game.pick_up([piece]), "lit", {}).get(cherbourg)
        return target and target.action

    def order(words):
        offers = (offer for offer in game.offers([ENGINEERS]) if offer.label.startswith(words) and not offer.refusal)
        return next((offer.action for offer in offers), None)

    if moment == (1, "allied-combat"):
        if prompt.worksheet and (roll := next((offer for offer in prompt.offers if offer.die), None)):
            return roll.action
        if prompt.title == "Advance":
            return drag("4inf") or drag("79inf")
        target = prompt.targets and prompt.targets.lit.get(cherbourg)
        return target.action if target else None
    if moment == (1, "allied-exploitation"):
        return drag(ENGINEERS) if game.seen.pieces[ENGINEERS].space != cherbourg else None
    if moment == (2, "allied-initial"):
        return order("Rebuild the port")
    if moment == (4, "allied-movement") and not ports.working(game.seen, cherbourg):
        return order("Repair a hit on the port")
    return None


@pytest.mark.parametrize("seed", [0, 2, 14])
def test_the_port_is_rebuilt_and_every_hint_ticks(seed):
    """EUP-3, EUP-5"""
    game, cherbourg, destroyed = follow_the_hints(seed)
    assert destroyed
    assert (game.seen.owner(cherbourg), ports.working(game.seen, cherbourg)) == ("allied", True)
    hints = enumerate(game.scenario.setup.hints)
    ours = {n: hint for n, hint in hints if hint.done and hint.phase.startswith("allied")}
    assert [hint.text for n, hint in ours.items() if not game.seen.number(f"hint.{n}")] == []
