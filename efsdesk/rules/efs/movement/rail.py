"""Movement along railways (RAIL-1 to RAIL-5, RAIL-9, STR-7)."""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from efsdesk.board import Space, link
from efsdesk.engine.actions import Refusal, refuse, together
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import Piece
from efsdesk.engine.zones import spaces_of
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.movement.ways import Way
from efsdesk.rules.efs.situation import Play, Situation, terrain_of
from efsdesk.rules.efs.terms import AXIS, SNOW, SOVIET, TURN, foe
from efsdesk.rules.hexwar.movement.ways import Leg, Node
from efsdesk.rules.hexwar.problems import Fault
from efsdesk.rules.hexwar.terrain import Quality


@cached
def _linked(scenario: Scenario, space: Space) -> list[Space]:
    return terrain_of(scenario).linked(space, Quality.RAILWAY)


class Track(Way):
    """Anything on rails. A hex costs 1, whatever its terrain."""

    style = "rail"
    unit = "hexes"
    range_rules: tuple[str, ...] = ("RAIL-1",)
    track_rules: tuple[str, ...] = ("RAIL-1",)
    gauge_rules: tuple[str, ...] = ("RAIL-1", "SUP-3")
    slow_rules: tuple[str, ...] = ("RAIL-3",)
    raids = False
    """Whether it may use track that the enemy owns, and set out under interdiction."""

    def __init__(self, now: Situation, piece: Piece) -> None:
        super().__init__(now, piece)
        self._works = now.works(foe(piece.side))
        self._blown = now.blown_bridges
        self._priced: dict[Space, Leg] = {}

    def legs(self, node: Node) -> Iterable[Leg]:
        for space in _linked(self.now.scenario, node[0]):
            if self._blown and link(node[0], space) in self._blown:
                yield Leg((space, 0), 2, (), refuse("The railway bridge is blown", "VAR-2"))
                continue
            if space not in self._priced:
                self._priced[space] = self.step_into(space)
            yield self._priced[space]

    def step_into(self, space: Space) -> Leg:
        """It is the same from every side."""
        return self._onto(space)

    def arrival(self, space: Space) -> Iterable[Leg]:
        return [self._onto(space)] if Quality.RAILWAY in self.now.terrain.routes_in(space) else []

    def refusal(self) -> Refusal | None:
        space = self.piece.space
        if space is None or terms.SPENT in self.piece.notes:
            return None
        if Quality.RAILWAY not in self.now.terrain.routes_in(space):
            return refuse("It is not on a railway", *self.track_rules)
        if not self.raids and self.piece.side == SOVIET and self.now.interdiction(space):
            return refuse("A rail move may not begin in an interdicted hex", "RAIL-3")
        return self._unusable(space)

    def off_course(self, space: Space) -> Refusal:
        return refuse("No railway leads there", *self.track_rules)

    def note_move(self, play: Play, cost: int) -> None:
        play.mark([self.piece.id], terms.BY_RAIL)

    def _unusable(self, space: Space) -> Refusal | None:
        now, side = self.now, self.piece.side
        if not now.right_gauge(space, side):
            gauge = "has not been converted" if side == AXIS else "has been converted to the Axis gauge"
            return refuse(f"The track in {self.board.title(space)} {gauge}", *self.gauge_rules)
        if not self.raids and now.owner(space) == foe(side):
            return refuse(f"The enemy owns the track in {self.board.title(space)}", "RAIL-9")
        return None

    def _onto(self, space: Space) -> Leg:
        now, side, bar = self.now, self.piece.side, self._unusable(space)
        if works := self._works.get(space):
            text = f"The enemy {works.name} in {self.board.title(space)} blocks the railway"
            bar = together([refuse(text, works.blocks), bar])
        if side == SOVIET and now.interdiction(space):
            return Leg((space, 0), 2 * now.charts.rail.interdicted_hex, self.slow_rules, bar)
        return Leg((space, 0), 2, (), bar)


class Passenger(Track):
    """An ordinary unit carried by rail."""

    enters_zoc = refuse("A unit may not ride into an enemy ZOC", "RAIL-2")

    def refusal(self) -> Refusal | None:
        space, now = self.piece.space, self.now
        if space is None or terms.SPENT in self.piece.notes:
            return None
        near = now.held(foe(self.piece.side)).intersection(now.grid.within(space, 3))
        return together(
            [super().refusal(), refuse("It may not board within 3 hexes of the enemy", "RAIL-2") if near else None]
        )

    def likeness(self) -> Hashable:
        return type(self).__qualname__

    def note_move(self, play: Play, cost: int) -> None:
        super().note_move(play, cost)
        if terms.SPENT not in self.piece.notes:
            play.add(_used(self.now, self.piece), weight(self.now, self.piece))


def weight(now: Situation, piece: Piece) -> int:
    """RAIL-5, MOV-17 and STK-2: a unit that stacks for nothing still takes one point to carry."""
    return max(1, now.stacking([piece]))


def full_capacity(now: Situation, side: str) -> int:
    given = (points for name, points in now.options.rail_capacity.items() if name == side)
    return next(given, now.charts.rail.capacity[side])


def over_capacity(now: Situation, boarding: Sequence[Piece]) -> Refusal | None:
    """RAIL-4, for pieces that board together."""
    if not boarding:
        return None
    side = boarding[0].side
    capacity = full_capacity(now, side) // (2 if side == AXIS and now.weather == SNOW else 1)
    left, needed = capacity - now.number(_used(now, boarding[0])), sum(weight(now, piece) for piece in boarding)
    return refuse(f"Needs {needed} of rail capacity, and {left} is left", "RAIL-4") if needed > left else None


def _used(now: Situation, piece: Piece) -> str:
    boards = [piece.space] if piece.space is not None else spaces_of(now.scenario, now.unit(piece).enters)
    return f"{TURN}{piece.side}.rail-used.{now.sheet(boards[0]) if boards else ''}"


def derailed(now: Situation, piece: Piece, rule: str) -> Iterator[Fault]:
    """Of a unit that can move only by rail, and does not start on its own track."""
    if piece.space is None:
        return
    if Quality.RAILWAY not in now.terrain.routes_in(piece.space):
        yield "warning", "hex", f"is not on a railway ({rule})"
    elif not now.right_gauge(piece.space, piece.side):
        yield "warning", "hex", f"stands on the wrong gauge ({rule})"
