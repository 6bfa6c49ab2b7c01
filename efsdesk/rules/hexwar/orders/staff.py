"""The `Staff` of every hex game: who may be given an order, when it stops, and what it does in each turn."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal
from efsdesk.engine.planning.orders import Order, Plan, PlannedMove, Route, orders_in
from efsdesk.rules.hexwar.actions import Move
from efsdesk.rules.hexwar.orders.marches import Marches
from efsdesk.rules.hexwar.orders.routes import way_to
from efsdesk.rules.hexwar.orders.view import StaffView
from efsdesk.rules.hexwar.outlook import Outlook, Role

_HEXES_COMPARED = 16


class HexStaff:
    def __init__(self, outlook: Outlook) -> None:
        self._view = StaffView(outlook)
        self._now, self._side = self._view.now, outlook.side

    @property
    def marching(self) -> bool:
        return self._view.marching

    @cached_property
    def orders(self) -> Mapping[str, Order]:
        given = orders_in(self._now)
        placed = [(piece, given[piece.id]) for piece in self._now.on_map(given)]
        # Moving a unit whose order has stopped shows that the player has seen why.
        return {
            piece.id: self._checked(piece.id, order)
            for piece, order in placed
            if not order.stopped or order.at in (None, piece.space)
        }

    def strength(self, piece: str) -> tuple[float, float]:
        facts = self._view.facts(piece)
        return (facts.attack, facts.defense) if facts else (0, 0)

    def send(self, pieces: Sequence[str], to: Space) -> Plan:
        """Of a formation, units that hold or are set to attack stay, and those that follow the front go on doing so."""
        view, marches = self._view, Marches(self._view)
        ours = [id for id in self._ours(pieces) if view.space(id) is not None or view.choices(id)]
        holding = self._with_order(ours, "hold")
        if len(holding) < len(ours):
            marches.staying |= dict.fromkeys(holding, "Under orders to hold")
        if len(set(map(view.space, ours))) > 1:
            for id in ours:
                if id in view.attacking:
                    marches.staying[id] = f"Kept for the attack on {view.title(view.attacking[id])}"
        for id in ours:
            if reason := self._immobile(id):
                marches.staying[id] = reason
        if going := [id for id in ours if id not in marches.staying]:
            marches.send(going, to)
        if len(following := self._with_order(going, "follow")) < len(going):
            marches.orders |= {id: self._following() for id in following}
        return marches.plan()

    def march(self, pieces: Sequence[str], to: Space) -> Plan | None:
        view = self._view
        movers = [view.mover(id) for id in pieces if view.choices(id)]
        start, known = view.space(pieces[0]), list(filter(None, movers))
        if to in view.enemies or len(known) < len(pieces) or not view.marching or start is None:
            return None
        slowest = min(known, key=lambda mover: mover.budget)
        way = way_to(slowest, start, to)
        if way[-1].space != to or len(way) <= 2 or sum(stride.cost for stride in way) <= slowest.budget:
            return None
        marches = Marches(view)
        marches.send(pieces, to)
        plan = marches.plan()
        return None if any(order and order.stopped for order in plan.orders.values()) else plan

    def hold(self, pieces: Sequence[str]) -> Plan:
        view, placed = self._view, self._now.on_map(self._ours(pieces))
        return Plan(
            orders={
                piece.id: Order("hold", piece.space, contact=view.enemy_beside(piece.space) is not None)
                for piece in placed
            }
        )

    def follow(self, pieces: Sequence[str]) -> Plan:
        """Of a mixed selection, only the units that belong behind the line."""
        placed = [piece.id for piece in self._now.on_map(self._ours(pieces))]
        rear = [id for id in placed if self._role(id) is not Role.COMBAT] or placed
        marches = Marches(self._view)
        for id in rear:
            if reason := self._immobile(id):
                marches.staying[id] = reason
            else:
                self._follow(marches, id, rear)
        return marches.plan()

    def due(self, kind: str) -> Plan:
        """Outside the regular Movement phase, those who can move go on, and nothing else changes."""
        view, marches, turn = self._view, Marches(self._view), self._now.state.turn
        going = defaultdict[Space | None, list[str]](list)
        for id, given in orders_in(self._now).items():
            if given.kind != kind or id not in self._now.pieces:
                continue
            order = self.orders.get(id)
            if order is None or (given.stopped and given.turn < turn):
                marches.orders[id] = None
            elif given.stopped:
                continue
            elif order.stopped:
                marches.orders[id] = replace(order, at=view.space(id), turn=turn)
            elif kind != "hold" and (reason := self._immobile(id)):
                marches.orders[id] = replace(order, at=view.space(id), turn=turn, route=Route(), stopped=reason)
            elif id in view.attacking:
                continue
            elif kind != "hold" and view.choices(id) and not (view.marching and order.turn == turn):
                going[order.to].append(id)
        for goal, ids in going.items():
            if goal is not None:
                marches.send(ids, goal)
                continue
            for id in ids:
                self._follow(marches, id, ids)
        return marches.plan()

    def together(self, moves: Sequence[PlannedMove]) -> Action | Refusal:
        first = moves[0].action
        if not isinstance(first, Move):
            return Refusal("They move one by one")
        return replace(first, pieces=tuple(move.piece for move in moves))

    def _checked(self, id: str, order: Order) -> Order:
        """A march goes on if its unit has been moved nearer to the goal."""
        view, space = self._view, self._view.space(id)
        if order.stopped or order.delegated or space is None:
            return order
        if order.at is not None and space != order.at:
            if order.to is None or view.grid.distance(space, order.to) >= view.grid.distance(order.at, order.to):
                return replace(order, route=Route(), stopped=f"Moved away from {view.title(order.at)}")
            order = replace(order, route=Route(), contact=False)
        if not order.contact and (enemy := view.enemy_beside(space)) is not None:
            return replace(order, route=Route(), stopped=f"The enemy has come up, at {view.title(enemy)}")
        return order

    def _immobile(self, id: str) -> str:
        """What keeps a unit from moving at all. Having moved already does not, and nor does the time of the turn."""
        view, piece = self._view, self._now.pieces[id]
        found = view.pick_up(id)
        if not isinstance(found, Refusal):
            return ""
        if view.marching:
            return "" if self._now.scenario.rules.counter(self._now, id).moved else str(found)
        return "" if view.mover(id) and piece.facing is None else str(found)

    def _follow(self, marches: Marches, id: str, followers: Sequence[str]) -> None:
        """It keeps in supply and on its own side's ground, close behind the foremost troops of its corps."""
        outlook, front = self._view.outlook, self._troops_to_follow(id, followers)
        if front is None:
            stopped = "There are no troops to follow"
            marches.orders[id] = Order("follow", turn=self._now.state.turn, stopped=stopped)
            return
        safe = outlook.supply_area(self._side), outlook.ground(self._side)
        end = marches.keep_behind([id], front, lambda space: all(space in hexes for hexes in safe))
        marches.orders[id] = replace(self._following(), contact=self._view.enemy_beside(end) is not None)

    def _following(self) -> Order:
        return Order("follow", turn=self._now.state.turn if self.marching else 0)

    def _troops_to_follow(self, id: str, followers: Sequence[str]) -> Space | None:
        """A hex near the enemy counts for more than one near the follower."""
        now, distance, here = self._now, self._view.grid.distance, self._view.space(id)
        corps = next(corps for corps in now.scenario.rules.formations(now, self._side) if id in corps.units)
        for pieces in (now.on_map(corps.units), now.placed(self._side)):
            troops = [piece for piece in pieces if piece.id not in followers and self._role(piece.id) is Role.COMBAT]
            line = sorted({piece.space for piece in troops if piece.space is not None})
            if line and here is not None:
                nearest = sorted(line, key=lambda front: distance(here, front))[:_HEXES_COMPARED]
                return min(nearest, key=lambda front: 3 * self._gap_to_enemy(front) + distance(here, front))
        return None

    def _gap_to_enemy(self, space: Space) -> int:
        view = self._view
        if view.enemy_beside(space) is not None:
            return 1
        return min((view.grid.distance(space, enemy) for enemy in view.enemies), default=0)

    def _role(self, id: str) -> Role | None:
        facts = self._view.facts(id)
        return facts.role if facts else None

    def _ours(self, pieces: Sequence[str]) -> list[str]:
        return [id for id in pieces if self._now.pieces[id].side == self._side]

    def _with_order(self, pieces: Sequence[str], kind: str) -> list[str]:
        return [id for id in pieces if (order := self.orders.get(id)) and order.kind == kind and not order.stopped]
