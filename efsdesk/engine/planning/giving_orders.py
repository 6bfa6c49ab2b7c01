"""Carrying out a staff's plans through the referee, each as one step for undo."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, RefusedError
from efsdesk.engine.draft import Draft
from efsdesk.engine.game import Game
from efsdesk.engine.overrides import Override
from efsdesk.engine.planning.orders import SECRET, STACK_HEIGHT, STACK_SPACE, Order, Plan, PlannedMove, Staff, orders_in
from efsdesk.engine.state import Secret, with_changes


class GiveOrders(Override, frozen=True):
    """None ends a unit's order. Neither the log nor the action's summary tells who was ordered, or where."""

    orders: Mapping[str, Order | None]

    def perform(self, draft: Draft) -> None:
        secrets = {
            SECRET + id: Secret(msgspec.json.encode(order).decode(), draft.piece(id).side) if order else None
            for id, order in self.orders.items()
        }
        draft.change(secrets=with_changes(draft.state.secrets, secrets))


class Restack(Override, frozen=True):
    """The pieces of one stack, from the top down. No rule looks at their order."""

    pieces: tuple[str, ...]

    def perform(self, draft: Draft) -> None:
        stack = [draft.piece(id) for id in reversed(self.pieces)]
        draft.put(*(piece.noted({STACK_SPACE: piece.space, STACK_HEIGHT: n}) for n, piece in enumerate(stack, 1)))


class Report(Struct):
    """Who moved, and why others stopped or stayed."""

    moved: list[str] = []
    stopped: dict[str, str] = {}


def staff_of(game: Game) -> Staff | None:
    """That of the side which decides."""
    return game.rules.staff(game.seen, game.side) if game.side else None


def carry_out(game: Game, plan: Plan) -> Report:
    """A move that the referee refuses after all stops that unit's order, and no other."""
    report, staff = Report(), staff_of(game)
    if staff is None:
        return report
    orders, before, pieces = dict(plan.orders), orders_in(game.seen), game.state.pieces
    stacks = defaultdict[tuple[Space | None, Space], list[PlannedMove]](list)
    for move in plan.moves:
        stacks[pieces[move.piece].space, move.to].append(move)
    with game.one_step():
        for moves in stacks.values():
            refused = _move(game, staff, moves)
            report.moved += [move.piece for move in moves if move.piece not in refused]
            for id, refusal in refused.items():
                order = orders.get(id) or Order("march", to=moves[0].to)
                orders[id] = replace(order, at=pieces[id].space, turn=game.state.turn, stopped=str(refusal))
        if changed := {id: order for id, order in orders.items() if order != before.get(id)}:
            game.act(GiveOrders(changed))
    report.stopped = {**plan.staying, **{id: order.stopped for id, order in changed.items() if order and order.stopped}}
    return report


def carry_out_standing_orders(game: Game) -> Report:
    """Marches go first, so that the front which is followed is the new one."""
    report, side = Report(), game.side
    with game.one_step():
        for kind in ("hold", "march", "follow"):
            if game.side == side and (staff := staff_of(game)):
                part = carry_out(game, staff.due(kind))
                report.moved += part.moved
                report.stopped |= part.stopped
    return report


def _move(game: Game, staff: Staff, moves: Sequence[PlannedMove]) -> dict[str, Refusal]:
    """As a stack if they may, and otherwise one by one."""
    if len(moves) > 1 and _attempt(game, staff.together(moves)) is None:
        return {}
    return {move.piece: refusal for move in moves if (refusal := _attempt(game, move.action))}


def _attempt(game: Game, action: Action | Refusal) -> Refusal | None:
    if isinstance(action, Refusal):
        return action
    try:
        game.act(action)
    except RefusedError as error:
        return error.refusal
    return None
