"""Where a unit may move or be placed."""

from fractions import Fraction
from typing import Any, NamedTuple

from efsdesk.api.names import find_mode, find_piece
from efsdesk.api.numbers import json_number
from efsdesk.board import Space
from efsdesk.engine.actions import Refusal
from efsdesk.engine.game import Game
from efsdesk.engine.prompts import Targets, Tip

_MOST_PASSES = 300


class LegalMove(NamedTuple):
    cost: int | Fraction
    path: tuple[str, ...]
    tip: Tip


class Moves(NamedTuple):
    """`costs` is by label. There is a `verdict` if a hex was asked about, or if the unit cannot move at all."""

    costs: dict[str, int | Fraction]
    verdict: LegalMove | Refusal | None = None

    def as_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {"hexes": {label: json_number(cost) for label, cost in self.costs.items()}}
        match self.verdict:
            case Refusal() as refusal:
                data.update(legal=False, cost=None, rules=list(refusal.rules), reason=refusal.text)
            case LegalMove(cost, path, tip):
                data.update(legal=True, cost=json_number(cost), rules=list(tip.rules), reason="", path=list(path))
        return data


def moves_of(game: Game, unit: str, to: Space | None, mode: str) -> Moves:
    board = game.scenario.board
    targets = game.pick_up([find_piece(game, unit)], find_mode(game, mode))
    if isinstance(targets, Refusal):
        return Moves({}, targets)
    costs = dict(sorted((board.label(space), target.cost or 0) for space, target in targets.lit.items()))
    if to is None:
        return Moves(costs)
    if to not in targets.lit:
        return Moves(costs, targets.refusal(to))
    target = targets.lit[to]
    return Moves(costs, LegalMove(target.cost or 0, tuple(map(board.label, target.path)), targets.tip(to)))


def has_chance(game: Game, unit: str, mode: str) -> bool:
    """If it may move in the ordinary way, then this is the moment to say why it may not in `mode`."""
    return any(isinstance(game.pick_up([unit], way), Targets) for way in (mode, ""))


def next_chance(game: Game, unit: str, mode: str) -> Game | None:
    """A copy of the game when the unit can next be picked up in this turn, if all pass until then."""
    from efsdesk.opponent.simple import PassivePlayer

    then, player = game.copy(), PassivePlayer("")
    for _ in range(_MOST_PASSES):
        if not (prompt := then.prompt()):
            break
        then.act(player.choose(then.rules, then.seen, prompt))
        if then.state.turn != game.state.turn:
            break
        if has_chance(then, unit, mode):
            return then
    return None
