"""Seeded random play of any scenario, with the referee overruled now and then."""

import random

from msgspec.structs import fields, replace

from efsdesk.engine import overrides
from efsdesk.engine.actions import Action, RefusedError
from efsdesk.opponent.simple import RandomPlayer


def _kinds_of(base, ruleset):
    """Every kind of action below this one that a ruleset could offer, but for the overrides."""
    homes = ("efsdesk.engine.", "efsdesk.rules.hexwar.", f"efsdesk.rules.{ruleset}.")
    for kind in sorted(base.__subclasses__(), key=repr):
        if kind is not overrides.Override and kind.__module__.startswith(homes):
            yield kind
            yield from _kinds_of(kind, ruleset)


class Walker:
    def __init__(self, game, seed, meddling=0.06):
        self.game, self.meddling = game, meddling
        self.random = random.Random(seed)
        self.player = RandomPlayer(str(seed))
        self.last_done = None

    def step(self):
        """One action. Whatever the prompt offers must be accepted; an override may be refused."""
        game = self.game
        if self.random.random() < self.meddling:
            self.attempt(self.override())
        else:
            action = self.player.choose(game.rules, game.seen, game.prompt())
            game.act(action)
            self.last_done = action

    def attempt(self, action):
        game = self.game
        state, history = game.state, list(game.history)
        try:
            game.act(action)
        except RefusedError as error:
            assert error.refusal.text
            assert game.state is state
            assert game.history == history
        else:
            self.last_done = action

    def override(self):
        game, pick = self.game, self.random.choice
        words, prompt = game.rules.vocabulary, game.prompt()
        # Pieces that the pending decision is about are the likeliest to trip it.
        involved = [offer.piece for offer in prompt.offers if offer.piece]
        piece = pick(involved if involved and self.random.random() < 0.6 else list(game.state.pieces))
        space = self.random.randrange(game.scenario.board.geometry.count)
        choices = [
            overrides.ForceMove((piece,), space),
            overrides.Flip(piece),
            overrides.SetLosses(piece, pick([0, 1])),
        ]
        choices += [overrides.OwnRolls((self.random.randint(1, words.die),))]
        choices += [offer.action for offer in prompt.offers if offer.role == "override" and offer.action]
        if words.boxes:
            choices.append(overrides.SendToBox((piece,), pick(list(words.boxes))))
        if words.marks:
            choices.append(overrides.SetMark((piece,), pick(list(words.marks)), pick([True, False])))
        if words.templates:
            unit = replace(pick(words.templates), id=f"added-{game.done}", hex=space)
            choices.append(overrides.Define(unit))
        if words.layers:
            name, layer = pick(list(words.layers.items()))
            choices.append(overrides.SetLayer(space, name, pick(layer.choices or (0, 1, 2))))
        if words.tracks:
            name, track = pick(list(words.tracks.items()))
            choices.append(overrides.SetTrack(name, pick(track.choices or (0, 1, 3))))
        if settings := game.rules.settings(game.seen):
            choices.append(pick(settings).action)
        return pick(choices)

    def nonsense(self):
        """An action of a kind that has just been played, with the wrong pieces, places and values."""
        game, pick = self.game, self.random.choice
        played = {entry.action.kind for entry in game.history[-30:]} | {"end-phase"}
        kind = pick([kind for kind in _kinds_of(Action, game.rules.name) if kind.__struct_config__.tag in played])
        pieces = self.random.sample(list(game.state.pieces), min(len(game.state.pieces), pick([0, 1, 1, 2])))
        spaces = [self.random.randrange(game.scenario.board.geometry.count) for _ in range(3)]
        by_name = {"piece": pick(list(game.state.pieces)), "start": spaces[0], "space": spaces[0], "to": spaces[2]}
        by_name |= {"facing": spaces[1], "pieces": tuple(pieces)}
        by_type = {
            tuple[int, ...]: tuple(spaces[: pick([0, 1, 1, 2])]),
            int: pick([0, 0, 1]),
            bool: pick([False, True]),
        }
        word = pick(["", "", "x"])
        return kind(*(by_name.get(field.name, by_type.get(field.type, word)) for field in fields(kind)))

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
