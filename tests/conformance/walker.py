"""Seeded random play of any scenario, with the referee overruled now and then."""

import random

from msgspec.structs import replace

from efsdesk.engine import overrides
from efsdesk.engine.actions import Action, RefusedError
from efsdesk.opponent.simple import RandomPlayer


class Walker:
    def __init__(self, game, seed, meddling=0.06):
        self.game, self.meddling = game, meddling
        self.random = random.Random(seed)
        self.player = RandomPlayer(str(seed))

    def step(self):
        """One action. Whatever the prompt offers must be accepted; an override may be refused."""
        game = self.game
        if self.random.random() < self.meddling:
            self.attempt(self.override())
        else:
            game.act(self.player.choose(game.rules, game.seen, game.prompt()))

    def attempt(self, action):
        game = self.game
        state, history = game.state, list(game.history)
        try:
            game.act(action)
        except RefusedError as error:
            assert error.refusal.text
            assert game.state is state
            assert game.history == history

    def override(self):
        game, pick = self.game, self.random.choice
        words, prompt = game.rules.vocabulary, game.prompt()
        # Pieces that the pending decision is about are the likeliest to trip it.
        involved = [offer.piece for offer in prompt.offers if offer.piece]
        piece = pick(involved if involved and self.random.random() < 0.6 else list(game.state.pieces))
        space = self.random.randrange(game.scenario.board.geometry.count)
        choices = [overrides.move([piece], space), overrides.flip(piece), overrides.set_losses(piece, pick([0, 1]))]
        choices += [overrides.own_roll(self.random.randint(1, words.die))]
        choices += [offer.action for offer in prompt.offers if offer.role == "override" and offer.action]
        if words.boxes:
            choices.append(overrides.to_box([piece], pick(list(words.boxes))))
        if words.marks:
            choices.append(overrides.set_mark([piece], pick(list(words.marks)), pick([True, False])))
        if words.templates:
            unit = replace(pick(words.templates), id=f"added-{game.done}", hex=space)
            choices.append(overrides.define(unit))
        if words.layers:
            name, layer = pick(list(words.layers.items()))
            choices.append(overrides.set_layer(space, name, pick(layer.choices or (0, 1, 2))))
        if words.tracks:
            name, track = pick(list(words.tracks.items()))
            choices.append(overrides.set_track(name, pick(track.choices or (0, 1, 3))))
        if settings := game.rules.settings(game.seen):
            choices.append(pick(settings).action)
        return pick(choices)

    def nonsense(self):
        """An action of a kind that the game knows, with the wrong pieces or places."""
        game, pick = self.game, self.random.choice
        kinds = sorted({entry.action.kind for entry in game.history[-30:]} - set(overrides.HANDLERS)) or ["move"]
        pieces = self.random.sample(list(game.state.pieces), min(len(game.state.pieces), pick([0, 1, 1, 2])))
        spaces = [self.random.randrange(game.scenario.board.geometry.count) for _ in range(pick([0, 1, 1, 2]))]
        return Action(pick(kinds), tuple(pieces), tuple(spaces), pick(["", "", "x"]), pick([0, 0, 1]))

    def look(self):
        """Ask all that the window would, so that no description fails in a strange position."""
        game, pick = self.game, self.random.choice
        rules, view = game.rules, game.seen
        piece = pick(list(game.state.pieces))
        space = self.random.randrange(game.scenario.board.geometry.count)
        status = rules.status(view)
        assert status.phase in status.phases
        assert rules.picture(view).stacks.keys() == view.stacks.keys()
        rules.trays(view)
        assert rules.about_piece(view, piece).title
        assert rules.about_space(view, space).title
        if rules.vocabulary.overlays:
            rules.overlay(view, pick(list(rules.vocabulary.overlays)), game.side)
        offers = (*game.offers([piece]), *game.prompt().offers)
        for targets in filter(None, (game.prompt().targets, *(o.targets for o in offers if not o.refusal))):
            assert (targets.tip(space).title if space in targets.lit else targets.refusal(space).text) != ""
            if targets.lit:
                assert targets.tip(pick(sorted(targets.lit))).title
