"""Choosing among plans by playing the rest of the game out after each, with imagined dice."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from efsdesk.engine.game import Game
from efsdesk.engine.position import Position
from efsdesk.opponent.jobs import Workforce
from efsdesk.opponent.simple import Player

_Plan = TypeVar("_Plan")
MakePlayer = Callable[[object], Player]
"""Makes a quick player, who begins with this plan unless it is None."""

_BUDGET, _ANY_TURN = 1200, 12
"""For one choice, and the cost of rehearsing a turn beyond that of its counters, which is 1 each in a hex game."""
_CROWDED = 45
"""A turn that costs less than this is cheaper again in proportion, since each counter has fewer others to mind."""
_FEWEST, _MOST = 16, 72
"""Rehearsals. With fewer, the dice would choose the plan."""
_WIN, _OUTRIGHT = 2, 20
"""What winning is worth beside the score, in victory points."""
_BENEFIT_OF_THE_DOUBT = 1.0
"""The points that a rival must gain over the first plan, in all its rehearsals together."""


class _Rehearsal(NamedTuple):
    """It starts from the masked view, so what is face down is dealt afresh, and the dice are not the game's."""

    make_player: MakePlayer
    side: str
    plan: object
    dice: int

    def score(self, view: Position) -> float:
        game = Game.rehearsal(view.with_state(replace(view.state, seed=self.dice)))
        sides = list(game.rules.vocabulary.sides)
        players = {side: self.make_player(self.plan if side == self.side else None) for side in sides}
        while (side := game.side) and (prompt := game.prompt()):
            game.act(players[side].choose(game.rules, game.seen, prompt))
        outcome, lead = game.outcome(), game.rules.lead(game.view(None))
        score = lead if self.side == sides[0] else -lead
        if outcome.winner is None:
            return score
        prize = _OUTRIGHT if outcome.outright else _WIN
        return score + prize if outcome.winner == self.side else score - prize


class Rehearsals:
    def __init__(self, make_player: MakePlayer, workforce: Workforce) -> None:
        self._make_player, self._workforce = make_player, workforce

    def affordable(self, view: Position, last_turn: int, a_counter: float = 1) -> int:
        """How many there is time for, or 0 if that is too few to go by."""
        counters = sum(piece.space is not None for piece in view.pieces.values())
        a_turn = _ANY_TURN + a_counter * counters
        a_turn *= min(1, (_ANY_TURN + counters) / _CROWDED)
        count = int(_BUDGET / a_turn / max(1, last_turn - view.state.turn + 1))
        return min(_MOST, count) if count >= _FEWEST else 0

    def best(self, view: Position, side: str, plans: Sequence[_Plan], count: int) -> _Plan:
        """The first plan is the one to beat. All meet the same dice, and the worse half drop out after each round."""
        scores: dict[int, list[float]] = {number: [] for number in range(len(plans))}

        def merit(number: int) -> float:
            return fmean(scores[number]) + (0 if number else _BENEFIT_OF_THE_DOUBT / len(scores[number]))

        rounds = (len(plans) - 1).bit_length()
        for _ in range(rounds):
            played, each = len(next(iter(scores.values()))), max(1, count // rounds // len(scores))
            runs = [(number, -1 - played - n) for number in scores for n in range(each)]
            jobs = [_Rehearsal(self._make_player, side, plans[number], dice).score for number, dice in runs]
            for (number, _), score in zip(runs, self._workforce(view, jobs), strict=True):
                scores[number].append(score)
            kept = sorted(scores, key=merit, reverse=True)[: (len(scores) + 1) // 2]
            scores = {number: scores[number] for number in kept}
        return plans[next(iter(scores))]
