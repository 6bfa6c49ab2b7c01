"""Resource points (EU-RES-1, EU-RES-2, EU-RAI-1). They lie in hexes and belong to the hex's owner."""

from collections.abc import Iterator, Sequence

from efsdesk.board import Space
from efsdesk.engine.actions import refuse
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Offer
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction
from efsdesk.engine.wording import counted
from efsdesk.rules.europa import railways, supply, terms
from efsdesk.rules.europa.engineers import ports
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.europa.terms import LOAD, RESOURCES, foe

_INVESTED = terms.TURN + "invested"


def points(number: int) -> str:
    return counted(number, "resource point")


def stocks(now: Situation, side: str) -> dict[Space, int]:
    held = (space for space in sorted(now.layer(RESOURCES)) if now.owner(space) == side)
    return {space: now.count(RESOURCES, space) for space in held if now.count(RESOURCES, space)}


def add(play: Play, space: Space, number: int) -> None:
    play.paint(RESOURCES, {space: play.now.count(RESOURCES, space) + number or None})


def within_reach(now: Situation, side: str, space: Space, number: int) -> dict[Space, int] | None:
    """Where a builder's points would come from, nearest first; None if it cannot reach enough."""
    held = stocks(now, side)
    nearest = sorted(held, key=lambda stock: now.grid.distance(stock, space))
    return _drawn((s for s in nearest if supply.net(now, side, (s,)).reaches(space)), held, number)


def _drawn(order: Iterator[Space], held: dict[Space, int], number: int) -> dict[Space, int] | None:
    taken = {}
    while number and (stock := next(order, None)) is not None:
        taken[stock] = min(number, held[stock])
        number -= taken[stock]
    return None if number else taken


def spend(play: Play, taken: dict[Space, int] | None) -> None:
    for stock, number in (taken or {}).items():
        add(play, stock, -number)


def deliver(play: Play, side: str) -> None:
    now = play.now
    for due in now.setup.schedule:
        if due.points and due.due(side, now.state.turn):
            title = now.board.title(due.hex)
            if now.owner(due.hex) == foe(side):
                play.log(f"{points(due.points)} cannot arrive: the enemy owns {title}", "EU-RES-2", space=due.hex)
            elif closed := ports.closed(now, due.hex):
                play.log(f"{points(due.points)} cannot arrive in {title}. {closed.text}", *closed.rules, space=due.hex)
            else:
                play.paint(terms.OWNER, {} if now.owner(due.hex) else {due.hex: side})
                add(play, due.hex, due.points)
                play.log(f"{title} receives {points(due.points)}", "EU-RES-2", space=due.hex)


def capture(play: Play, space: Space) -> None:
    if found := play.now.count(RESOURCES, space):
        add(play, space, found // 2 - found)
        text = f"{found // 2} of {points(found)} captured in {play.now.board.title(space)}, and the rest destroyed"
        play.log(text, "EU-RES-1", space=space)


def can_carry(now: Situation, piece: Piece) -> int:
    return min(int(now.profile(piece).res), now.count(RESOURCES, where(piece)))


def load(now: Situation, piece: Piece) -> int:
    """The points that go with it if it moves."""
    return min(piece.notes[LOAD], can_carry(now, piece)) if LOAD in piece.notes else 0


def carrying_offers(now: Situation, pieces: Sequence[Piece]) -> Iterator[Offer]:
    piece = pieces[0]
    if len(pieces) > 1 or not now.count(RESOURCES, where(piece)):
        return
    refusal = None
    if not now.acting(piece.side, terms.MOVEMENT, terms.EXPLOITATION):
        refusal = refuse("Points are picked up when the unit can move", "EU-RES-2")
    elif not can_carry(now, piece):
        refusal = refuse("It takes a whole RE to carry a point", "EU-RES-2")
    for number in range(1, max(1, can_carry(now, piece)) + 1):
        chosen = load(now, piece) == number
        action = Carry(piece.id, 0 if chosen else number)
        yield Offer(f"Carry {points(number)}", action, refusal=refusal, checked=chosen)


def investment_offers(now: Situation, side: str) -> Iterator[Offer]:
    if now.option("rail-investment") and now.phase == terms.INITIAL:
        chart, refusal = now.charts.rail, None
        if now.number(_INVESTED) + chart.points_per_capacity > chart.most_points_a_turn:
            refusal = refuse(f"The railways take at most {points(chart.most_points_a_turn)} a turn", "EU-RAI-1")
        elif _for_railways(now, side) is None:
            refusal = refuse("There are too few points in supply", "EU-RAI-1")
        label = f"Buy 1 RE of rail capacity for {points(chart.points_per_capacity)}"
        yield Offer(label, Invest(), refusal=refusal, detail="It is permanent (EU-RAI-1)")


def _for_railways(now: Situation, side: str) -> dict[Space, int] | None:
    held = stocks(now, side)
    return _drawn(filter(supply.net(now, side).reaches, held), held, now.charts.rail.points_per_capacity)


class Invest(PhaseAction[Situation], frozen=True):
    def perform(self, play: Play) -> None:
        side = play.now.player
        spend(play, _for_railways(play.now, side))
        play.add(_INVESTED, play.now.charts.rail.points_per_capacity)
        play.add(railways.bought_capacity_track(side), 1)
        play.log(f"{side.capitalize()} rail capacity rises to {railways.capacity(play.now, side)}", "EU-RAI-1")


class Carry(PhaseAction[Situation], frozen=True):
    piece: str
    points: int

    def perform(self, play: Play) -> None:
        play.put(play.piece(self.piece).noted({LOAD: self.points or None}))
