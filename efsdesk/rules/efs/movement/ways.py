"""Ways of moving, in half MPs: what EFS asks of each, marching (MOV-3 to MOV-8) and strategic movement (MOV-14)."""

from collections.abc import Hashable, Iterable, Mapping

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse, together
from efsdesk.engine.state import Piece
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.movement.step_costs import Walker, step_costs
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.terms import MUD, PHASE, SOVIET, foe
from efsdesk.rules.efs.turn.arrivals import entry_hexes
from efsdesk.rules.hexwar.movement.ways import OFF_MAP, BasicWay, Leg, Node
from efsdesk.rules.hexwar.terrain import Features, Quality

MEMORY = PHASE + "entered"
_OFF_ROAD = refuse("Strategic movement keeps to roads", "MOV-14")


class Way(BasicWay):
    """A special unit with its own way of moving subclasses this, and answers `legs` and `arrival`.

    Enemy units and ZOCs are dealt with by `Mover`, which asks the attributes below.
    """

    range_rules: tuple[str, ...] = ("MOV-1",)
    sprawls = False
    zoc_charge = 0
    stop_rules: tuple[str, ...] = ("ZOC-4",)
    enters_zoc: Refusal | None = None
    """Why it may not enter an enemy ZOC at all."""
    one_hex = False
    """Whether it has one-hex movement (MOV-9)."""

    def __init__(self, now: Situation, piece: Piece) -> None:
        super().__init__(piece)
        self.now, self.board = now, now.board

    def start(self) -> Node:
        return OFF_MAP if self.piece.space is None else (self.piece.space, self.piece.notes.get(MEMORY, 0))

    def arrival(self, space: Space) -> Iterable[Leg]:
        """REIN-1: coming onto the map here."""
        raise NotImplementedError

    def entries(self) -> list[Leg]:
        return [leg for space in entry_hexes(self.now, self.piece) for leg in self.arrival(space)]

    def facing(self, node: Node) -> Space | None:
        return None

    def note_move(self, play: Play, cost: int) -> None:
        """Record whatever else a move of this kind uses up. `self.piece` is as it was before."""

    def next_hexes(self, node: Node) -> list[Leg]:
        """The steps to other hexes, after any free turning within this one."""
        seen, waiting, found = {node}, [node], []
        while waiting:
            for leg in self.legs(waiting.pop(0)):
                if leg.node[0] != node[0]:
                    found.append(leg)
                elif leg.node not in seen and not leg.bar:
                    seen.add(leg.node)
                    waiting.append(leg.node)
        return found


class Overland(Way):
    """Over the map, by `StepCosts`. A subclass adds its own limits to `step` and `arrival`."""

    zoc_charge = 2
    one_hex = True
    sprawls = True

    def __init__(self, now: Situation, piece: Piece) -> None:
        super().__init__(now, piece)
        profile, soviet = now.profile(piece), piece.side == SOVIET
        walker = Walker(
            wheeled=profile.wheeled,
            surcharged=profile.wheeled and not (soviet and profile.armor),
            climber=profile.climber,
            motorway=soviet or profile.wheeled,
            artillery=profile.artillery,
        )
        self.costs = step_costs(now, piece.side, walker)

    def legs(self, node: Node) -> Iterable[Leg]:
        return [self.step(node, near) for near in self.now.grid.neighbours(node[0])]

    def halt(self, nodes: Mapping[Node, int]) -> Node:
        # MOV-1: a move is priced from its start, so pausing here must not cost more than passing through.
        (space, _), least = next(iter(nodes.items()))
        return space, min(cost + debt for (_, debt), cost in nodes.items()) - least

    def arrival(self, space: Space) -> Iterable[Leg]:
        return [self.costs.arrival(space)]

    def step(self, node: Node, to: Space) -> Leg:
        """Into a neighbouring hex."""
        return self.costs.legs(node)[self.now.grid.neighbours(node[0]).index(to)]


class March(Overland):
    """The ordinary move, which has no limits of its own."""

    def __init__(self, now: Situation, piece: Piece) -> None:
        super().__init__(now, piece)
        self.table = self.costs

    def legs(self, node: Node) -> Iterable[Leg]:
        return self.costs.legs(node)


class Strategic(Overland):
    style = "strategic"
    one_hex = False
    enters_zoc = refuse("Strategic movement may not enter an enemy ZOC", "MOV-14")
    range_rules: tuple[str, ...] = ("MOV-14",)

    def refusal(self) -> Refusal | None:
        now, side, space = self.now, self.piece.side, self.piece.space
        if space is None:
            return None
        if Quality.ROAD not in now.terrain.routes_in(space):
            return refuse("Strategic movement starts on a road", "MOV-14")
        refusals = []
        if space in now.zoc(foe(side)):
            refusals.append(refuse("Strategic movement may not start in an enemy ZOC", "MOV-14"))
        if side == SOVIET and now.interdiction(space):
            refusals.append(refuse("Strategic movement may not start in an interdicted hex", "MOV-15"))
        return together(refusals)

    def arrival(self, space: Space) -> Iterable[Leg]:
        return [self._on_road(leg, self.now.terrain.routes_in(space)) for leg in super().arrival(space)]

    def step(self, node: Node, to: Space) -> Leg:
        return self._on_road(super().step(node, to), self.now.terrain.along(node[0], to))

    def likeness(self) -> Hashable:
        return type(self).__qualname__, self.costs

    def _on_road(self, leg: Leg, routes: Features) -> Leg:
        if Quality.ROAD not in routes:
            # Dear, so that a refusal is explained along the road wherever there is one.
            return Leg(leg.node, leg.cost + 8, leg.rules, _OFF_ROAD, note=leg.note)
        muddy_lane = self.now.season_at(leg.node[0]) == MUD and Quality.MAIN_ROAD not in routes
        bar = leg.bar or self._closed(leg.node[0])
        return replace(leg, rules=(*leg.rules, "MOV-15") if muddy_lane else leg.rules, bar=bar)

    def _closed(self, space: Space) -> Refusal | None:
        now, side = self.now, self.piece.side
        if side == SOVIET and now.interdiction(space):
            return refuse(f"{now.board.title(space)} is interdicted", "MOV-15")
        if works := now.works(foe(side)).get(space):
            return refuse(f"The enemy {works.name} in {now.board.title(space)} blocks the road", works.blocks, "MOV-14")
        return None

    def note_move(self, play: Play, cost: int) -> None:
        play.mark([self.piece.id], terms.BY_STRATEGIC)
