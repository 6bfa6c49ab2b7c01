"""What a staff knows of one position: each unit's choices, and where the enemy stands."""

from collections.abc import Mapping
from functools import cached_property

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal
from efsdesk.engine.caching.cached import Memo, cached
from efsdesk.engine.prompts import Target, Targets
from efsdesk.rules.hexwar.actions import Move
from efsdesk.rules.hexwar.movement.mover import AnyMover
from efsdesk.rules.hexwar.movement.reach import BasicReach
from efsdesk.rules.hexwar.outlook import Outlook, UnitFacts


class StaffView:
    """Units are asked about one by one, so an order to a corps costs the same on any size of map."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.side = outlook, outlook.side
        self.now, self.grid = outlook.now, outlook.now.grid
        self.memo = Memo()

    @cached_property
    def marching(self) -> bool:
        return self.now.acting(self.side, "movement")

    def space(self, id: str) -> Space | None:
        return self.now.pieces[id].space

    def title(self, space: Space) -> str:
        return self.now.board.title(space)

    @cached
    def facts(self, id: str) -> UnitFacts | None:
        """None off the map."""
        piece = self.now.pieces[id]
        return None if piece.space is None else self.outlook.referee.unit(self.now, piece)

    @cached
    def pick_up(self, id: str) -> Targets | Refusal:
        """A move that the player would be warned of is never made for them."""
        if self.now.pieces[id].facing is not None:
            return Refusal("It is at work on a hexside")
        found = self.now.scenario.rules.pick_up(self.now, [id])
        if isinstance(found, Refusal):
            return found
        if not isinstance(found, BasicReach):
            return Refusal("It is placed by hand")
        return Refusal(found.confirm.rstrip(".")) if found.confirm else found

    @cached
    def choices(self, id: str) -> Mapping[Space, Target]:
        """The plain moves that it can make now. No order starts a fight."""
        found = self.pick_up(id)
        lit = {} if isinstance(found, Refusal) else found.lit
        return {
            space: target
            for space, target in lit.items()
            if isinstance(target.action, Move) and space not in self.enemies and len(target.facings) < 2
        }

    def mover(self, id: str) -> AnyMover | None:
        """As it would move in a regular Movement phase."""
        if not self.marching and id in self._next_movers:
            return self._next_movers[id]
        found = self.pick_up(id)
        return found.routers[0].mover if isinstance(found, BasicReach) else None

    @cached_property
    def _next_movers(self) -> dict[str, AnyMover]:
        return {mover.piece.id: mover for mover in self.outlook.referee.next_movers(self.now, self.side)}

    @cached_property
    def enemies(self) -> frozenset[Space]:
        return self.now.held(self.outlook.enemy)

    @cached_property
    def attacking(self) -> dict[str, Space]:
        """The marked target of each unit that is in place to attack it or to supply that attack."""
        rules = self.now.scenario.rules
        planner = rules.planner(self.now, self.side) if self.marching and rules.marked_targets(self.now) else None
        forecasts = planner.forecasts() if planner else []
        return {id: forecast.target for forecast in forecasts for id in (*forecast.attackers, *forecast.depots)}

    def under_way(self, id: str) -> bool:
        """Whether it has begun a move that it could still go on with."""
        return bool(self.now.pieces[id].trail and self.choices(id))

    def enemy_beside(self, space: Space | None) -> Space | None:
        if space is None:
            return None
        return next((near for near in self.grid.neighbours(space) if near in self.enemies), None)
