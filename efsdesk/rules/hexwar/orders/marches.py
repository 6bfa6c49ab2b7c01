"""Giving each unit of a formation a legal hex, on the way to a goal or behind the front."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal
from efsdesk.engine.planning.orders import Order, Plan, PlannedMove, Route
from efsdesk.rules.hexwar.movement.mover import AnyMover
from efsdesk.rules.hexwar.orders.routes import timetable, way_to
from efsdesk.rules.hexwar.orders.view import StaffView
from efsdesk.rules.hexwar.outlook import Role

_NO_ROUTE = Route()
Party = list[str]
"""Units that should end in one hex: a division, or a stack."""


class Marches:
    """A plan in the making. A unit fills its old hex until it is given a new one, so no hex is ever overstacked."""

    def __init__(self, view: StaffView) -> None:
        self._view, self._distance = view, view.grid.distance
        self._placed: dict[str, Space] = {}
        self._arrivals = defaultdict[Space, list[str]](list)
        self._moves: list[PlannedMove] = []
        self.orders: dict[str, Order | None] = {}
        self.staying: dict[str, str] = {}

    def plan(self) -> Plan:
        return Plan(tuple(self._moves), self.orders, self.staying)

    def send(self, ids: Sequence[str], goal: Space) -> None:
        """The nearest go first. Guns, HQs and supply units then keep behind the troops that they were sent with."""
        parties = sorted(self._parties(ids), key=lambda party: self._distance(self._start(party, goal), goal))
        # A move that has begun may end as soon as another unit moves, so it goes on first.
        begun = [party for party in parties if self._view.under_way(party[0])]
        fighting = [party for party in parties if any(map(self._fights, party))] or parties
        troops = begun + [party for party in fighting if party not in begun]
        for party in troops:
            self._march(party, goal, alone=len(parties) == 1)
        line = [self._placed[id] for party in troops for id in party if id in self._placed]
        on_the_march = any(order and not order.stopped for order in self.orders.values())
        for party in parties:
            if party not in troops:
                start = self._start(party, goal)
                front = min(line, key=lambda at: self._distance(at, goal) + self._distance(at, start), default=start)
                end = self.keep_behind(party, front)
                if end is None or (not on_the_march and self._distance(end, front) <= 2):
                    self.orders |= dict.fromkeys(party)
                else:
                    self.orders |= dict.fromkeys(party, self._marching_order(end, goal if on_the_march else front))

    def keep_behind(
        self, party: Party, front: Space, allowed: Callable[[Space], bool] = lambda _: True
    ) -> Space | None:
        """As near to a hex of the line as is safe, and by choice on the side that it comes from."""
        view, start, shared = self._view, self._start(party, front), self._shared(party)
        aim = self._aim(party, shared, front)
        return self._place(
            party,
            shared,
            lambda space: (
                view.enemy_beside(space) is not None,
                not allowed(space),
                self._distance(space, aim),
                not any(map(self._fights, self._stack(space, party))),
                self._distance(space, start),
            ),
        )

    def _marching_order(self, at: Space | None, to: Space, route: Route = _NO_ROUTE, stopped: str = "") -> Order:
        view = self._view
        turn = view.now.state.turn if view.marching or stopped else 0
        return Order("march", at, to, route, view.enemy_beside(at) is not None, turn, stopped)

    def _march(self, party: Party, goal: Space, alone: bool) -> None:
        view, shared = self._view, self._shared(party)
        if goal not in shared and not any(map(self._fights, party)):
            # Unless it is sent to that very hex, a unit that cannot fight keeps out of contact.
            homes = set(map(view.space, party))
            shared = {space for space in shared if space in homes or view.enemy_beside(space) is None}
        aim = self._aim(party, shared, goal)
        # Round an enemy's hex every side is as good as the one that the route came to.
        centre = goal if goal in view.enemies and self._distance(aim, goal) == 1 else aim
        end = self._place(party, shared, lambda space: (self._distance(space, centre), self._distance(space, goal)))
        if end is None and len(party) > 1:
            for id in party:
                self._march([id], goal, alone=False)
        elif end is None:
            self.staying[party[0]] = "There is no hex to go to"
        elif end == goal or (centre == goal and (not alone or goal in view.enemies)):
            self.orders |= dict.fromkeys(party)
        else:
            self.orders |= dict.fromkeys(party, self._onward(party, end, goal, aim))

    def _onward(self, party: Party, end: Space, goal: Space, aim: Space) -> Order:
        """The order of a party that falls short of its goal."""
        view, mover = self._view, self._slowest(party)
        way = way_to(mover, end, goal) if mover else []
        moved = any(view.space(id) != end for id in party)
        stopped = ""
        if aim == goal:
            stopped = f"There is no room in {view.title(goal)}"
        elif moved and (enemy := view.enemy_beside(end)) is not None:
            stopped = f"In contact with the enemy at {view.title(enemy)}"
        elif len(way) == 1:
            stopped = f"No route leads on to {view.title(goal)}"
        elif way and not moved and view.marching and not view.now.pieces[party[0]].trail:
            stopped = self._obstacle(party, way[1].space)
        route = timetable(mover, way) if mover and not stopped else _NO_ROUTE
        return self._marching_order(end, goal, route, stopped)

    def _obstacle(self, party: Party, space: Space) -> str:
        view = self._view
        if space in view.enemies:
            return f"The enemy bars the way at {view.title(space)}"
        for id in party:
            if space not in view.choices(id):
                found = view.pick_up(id)
                return str(found if isinstance(found, Refusal) else found.refusal(space))
        if (enemy := view.enemy_beside(space)) is not None:
            return f"The enemy is ahead, at {view.title(enemy)}"
        return f"There is no room in {view.title(space)}"

    def _parties(self, ids: Sequence[str]) -> list[Party]:
        """Units that cannot move now make parties of their own, so as not to keep the others back."""
        view = self._view
        one_stack = len(set(map(view.space, ids))) == 1 and view.space(ids[0]) is not None
        formations = () if one_stack else view.now.scenario.rules.formations(view.now, view.side)
        divisions = {id: division.name for corps in formations for division in corps.parts for id in division.units}
        parties = defaultdict[tuple[object, ...], Party](list)
        for id in ids:
            if not view.choices(id):
                parties["still", view.space(id)].append(id)
            elif one_stack:
                parties["stack",].append(id)
            elif view.under_way(id):
                parties["under way", view.space(id), divisions.get(id)].append(id)
            elif id in divisions:
                parties["division", divisions[id]].append(id)
            else:
                parties["unit", id].append(id)
        return list(parties.values())

    def _fights(self, id: str) -> bool:
        facts = self._view.facts(id)
        return facts.role is Role.COMBAT if facts else self._view.now.fights(self._view.now.pieces[id])

    def _start(self, party: Party, goal: Space) -> Space:
        """The hex of its hindmost unit. A reinforcement starts from the best hex that it can get to."""

        def start_of(id: str) -> Space:
            if (space := self._view.space(id)) is not None:
                return space
            return min(self._view.choices(id), key=lambda space: self._distance(space, goal), default=goal)

        return max(map(start_of, party), key=lambda space: self._distance(space, goal))

    def _slowest(self, party: Party) -> AnyMover | None:
        return min(filter(None, map(self._view.mover, party)), key=lambda mover: mover.allowance.points, default=None)

    def _shared(self, party: Party) -> set[Space]:
        """The hexes in which all of them could end."""
        view = self._view
        first, *others = ({*view.choices(id), view.space(id)} for id in party)
        return {space for space in first.intersection(*others) if space is not None}

    def _aim(self, party: Party, shared: Collection[Space], goal: Space) -> Space:
        """The last hex on the way that all of them can get to now."""
        if goal in shared or not shared:
            return goal
        mover = self._slowest(party)
        way = way_to(mover, self._start(party, goal), goal) if mover else []
        on_the_way = [stride.space for stride in way if stride.space in shared]
        return on_the_way[-1] if on_the_way else min(sorted(shared), key=lambda space: self._distance(space, goal))

    def _stack(self, space: Space, party: Party) -> list[str]:
        """Who else would be there."""
        there = [piece.id for piece in self._view.now.at(space) if piece.side == self._view.side]
        return [id for id in there if id not in self._placed and id not in party] + self._arrivals[space]

    def _place(self, party: Party, shared: set[Space], demerit: Callable[[Space], tuple[int, ...]]) -> Space | None:
        """In the best hex that has room, and of equals the one that costs least. None if there is none."""
        view = self._view

        def effort(space: Space) -> float:
            return sum(float(view.choices(id)[space].cost or 0) for id in party if space != view.space(id))

        def has_room(space: Space) -> bool:
            stays = all(view.space(id) == space for id in party)
            return stays or view.outlook.has_room(space, [*self._stack(space, party), *party])

        ranked = sorted(shared, key=lambda space: (demerit(space), effort(space), space))
        end = next(filter(has_room, ranked), None)
        if end is not None:
            self._arrivals[end] += party
            for id in party:
                self._placed[id] = end
                if target := view.choices(id).get(end):
                    self._moves.append(PlannedMove(id, target.path or (end,), target.action))
        return end
