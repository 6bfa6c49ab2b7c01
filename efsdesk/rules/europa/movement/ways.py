"""The ways of moving (EU-MOV-1 to EU-MOV-5, EU-RAI-2 to EU-RAI-5)."""

from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.rules.europa import railways, resources, terms
from efsdesk.rules.europa.movement.step_costs import Cost, leg_into, step_costs
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.europa.terms import MUD, SNOW, TICKS, foe
from efsdesk.rules.hexwar.movement.ways import BasicWay, Leg, Node
from efsdesk.rules.hexwar.terrain import Quality


class Walk(BasicWay):
    """Ordinary movement. `party` are all the units that move together, `piece` among them.

    Another way has no `table`, and prices each `step` itself.
    """

    noun = "Move"
    rules: tuple[str, ...] = ()
    ticks_per_mp = TICKS
    may_return = True
    pays_for_zoc = True

    def __init__(self, now: Situation, piece: Piece, party: Sequence[Piece]) -> None:
        self.now, self.party, self.side = now, party, piece.side
        self.costs = step_costs(now, now.profile(piece).heavy, now.profile(piece).mountaineers)
        self.range_rules = ("EU-MOV-1", *self.rules)
        super().__init__(piece, self.costs if type(self) is Walk else None)

    def refusal(self) -> Refusal | None:
        begun = terms.ADMINISTRATIVE in self.piece.marks
        return refuse("A move that began as administrative must stay so", "EU-MOV-5") if begun else None

    def outset(self) -> Cost:
        """What is paid before the first step."""
        return Cost()

    def legs(self, node: Node) -> Iterable[Leg]:
        if self.table:
            return self.table.legs(node)
        return [leg_into(near, self.step(node[0], near)) for near in self.course(node[0])]

    def likeness(self) -> Hashable:
        return self.costs

    def course(self, space: Space) -> Iterable[Space]:
        """Where steps of its kind lead from a hex, even if they are closed now."""
        return self.now.grid.neighbours(space)

    def step(self, a: Space, b: Space) -> Cost | Refusal:
        return self.costs.step(a, b)

    def figure(self, points: Fraction) -> str:
        return terms.mp(int(points * TICKS))


class AlongTrack(Walk):
    style = "rail"
    sprawls = False

    def course(self, space: Space) -> Iterable[Space]:
        return [near for near in self.now.grid.neighbours(space) if railways.track(self.now, space, near)]


class Administrative(Walk):
    noun, style = "Administrative move", "strategic"
    rules = ("EU-MOV-4", "EU-MOV-5")
    pays_for_zoc = False

    def refusal(self) -> Refusal | None:
        if self.now.phase != terms.MOVEMENT:
            return refuse("Administrative movement is for the movement phase", "EU-MOV-5")
        if terms.SPENT in self.piece.notes and terms.ADMINISTRATIVE not in self.piece.marks:
            return refuse("It has already moved in another way, or worked", "EU-MOV-5")
        return self._unsafe(where(self.piece))

    def step(self, a: Space, b: Space) -> Cost | Refusal:
        now = self.now
        if isinstance(walked := super().step(a, b), Refusal):
            return walked
        if refusal := self._unsafe(b):
            return refusal
        if not now.routed(a, b) and Quality.FAST_GOING not in now.ground(b)[0]:
            return walked
        pace = Cost(TICKS if now.weather_at(b) in (MUD, SNOW) else TICKS // 2)
        wading = self.costs.crossing(a, b, now.routed(a, b))
        return pace.plus(wading) if wading.ticks else pace

    def _unsafe(self, space: Space) -> Refusal | None:
        title = self.now.board.title(space)
        if not self.now.long_owned(space, self.side):
            return refuse(f"{title} has not been friendly since the turn began", "EU-MOV-5")
        near_enemy = not self.now.held(foe(self.side)).isdisjoint(self.now.grid.neighbours(space))
        return refuse(f"{title} is next to the enemy", "EU-MOV-5") if near_enemy else None


class Train(AlongTrack):
    noun = "Rail move"
    pays_for_zoc = False
    rules = ("EU-RAI-2",)

    def refusal(self) -> Refusal | None:
        if self.now.phase != terms.MOVEMENT:
            return refuse("Rail movement is for the movement phase", "EU-RAI-2", "EU-SEQ-4")
        refusal = super().refusal() or closed_to_trains(self.now, self.side, where(self.piece), self.party)
        return refusal or railways.over_capacity(self.now, self.side, rail_load(self.now, self.party))

    def off_course(self, space: Space) -> Refusal:
        return refuse("No railway leads there", "EU-RAI-2")

    def step(self, a: Space, b: Space) -> Cost | Refusal:
        now = self.now
        if refusal := no_train_between(now, self.side, a, b, self.party):
            return refusal
        low = railways.track(now, a, b) == terms.LOW_RAIL
        pace = now.charts.rail.low_capacity_hexes_per_mp if low else now.charts.rail.hexes_per_mp
        zoc = now.zoc(foe(self.side))
        return Cost(TICKS // pace, ("EU-RAI-4",) if a in zoc or b in zoc else ())


def rail_load(now: Situation, party: Sequence[Piece]) -> Fraction:
    """EU-RAI-3, EU-RES-2: a unit is charged once a phase, however often it boards."""
    boarding = [piece for piece in party if terms.RAILED not in piece.marks]
    motorized = [piece for piece in boarding if now.profile(piece).motorized]
    return now.res(boarding) + now.res(motorized) + sum(resources.load(now, piece) for piece in party)


def closed_to_trains(now: Situation, side: str, space: Space, party: Sequence[Piece] = ()) -> Refusal | None:
    if refusal := railways.unusable(now, side, space):
        return refusal
    if not now.long_owned(space, side) or space in now.held(foe(side)):
        return refuse(f"{now.board.title(space)} has not been friendly since the turn began", "EU-RAI-2")
    if space in now.zoc(foe(side)):
        guarded = any(piece not in party for piece in now.troops(space, side))
        if not (guarded and now.option("rail-through-zoc")):
            return refuse(f"{now.board.title(space)} is in an enemy ZOC", "EU-RAI-5")
    return None


def no_train_between(now: Situation, side: str, a: Space, b: Space, party: Sequence[Piece] = ()) -> Refusal | None:
    if not railways.track(now, a, b) or now.wet(a, b):
        return refuse("No railway leads there", "EU-RAI-2")
    if now.demolished(a, b):
        return refuse("The bridge is demolished", "EU-RAI-2", "EU-MOV-3")
    return closed_to_trains(now, side, b, party)
