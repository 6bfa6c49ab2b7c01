"""Giving a formation to the computer: choosing its order's hexes, and showing the order on the map."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from math import ceil, dist

from msgspec.structs import replace
from PySide6.QtCore import QObject
from PySide6.QtGui import QPainter

from efsdesk.board import HEX_SIZE, Geometry, Space
from efsdesk.engine.planning.formations import Formation
from efsdesk.engine.planning.giving_orders import GiveOrders
from efsdesk.engine.planning.orders import Mission, Order, delegated, orders_in
from efsdesk.engine.prompts import Offer, Tip
from efsdesk.engine.show.combat_desk import Cell, Desk, Row
from efsdesk.engine.wording import counted
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.play.board.annotations import paint_plate, paint_ring
from efsdesk.gui.play.board.hand import Errand
from efsdesk.gui.play.orders.drawing import DEPUTY_INK
from efsdesk.gui.play.orders.headquarters import Headquarters, Sending
from efsdesk.gui.play.orders.words import MISSIONS, verb_of
from efsdesk.gui.play.session import Session
from efsdesk.paint.pens import between, scale_of
from efsdesk.paint.staff_arrow import paint_staff_arrow


class Ordering(Errand):
    """A formation in hand while the hex of its order is chosen. A line takes two, of which `start` is the first."""

    def __init__(
        self,
        session: Session,
        formation: Formation,
        mission: Mission,
        start: Space | None,
        chosen: Callable[[Space], None],
    ) -> None:
        super().__init__(session.seen, formation.units)
        self.formation, self.mission, self.start, self._chosen = formation, mission, start, chosen
        question = MISSIONS[mission].question if start is None else "Choose the other end of the line for {}"
        self.hint = question.format(formation.name)

    def tip(self, space: Space) -> Tip:
        ends = dict.fromkeys(self._view.board.title(end) for end in (self.start, space) if end is not None)
        return Tip(f"{self.formation.name}: {MISSIONS[self.mission].verb} {' to '.join(ends)}")

    def drop(self, space: Space) -> None:
        self._chosen(space)


class Delegation(QObject):
    def __init__(self, canvas: Canvas, hq: Headquarters) -> None:
        super().__init__(hq)
        self._canvas, self._hq, self._hand, self._session = canvas, hq, hq.hand, hq.session
        hq.aim.moved.connect(self._aimed)

    def give(self, mission: Mission, formation: Formation | None = None) -> None:
        """With none named, the formation in hand, or else the corps of the unit that is chosen."""
        session, formation = self._session, formation or self._chosen()
        if session.hands_off or formation is None:
            session.said.emit(str(session.hands_off or "Choose one of your formations first, or one of its units"))
        elif mission == "free":
            self._give_a_free_hand([formation])
        else:
            self._ask_for_hex(formation, mission, None)

    def give_the_rest(self) -> None:
        """A free hand for every formation that has no order, but the one that is chosen."""
        session, kept = self._session, self._chosen() if self._hand.pieces else None
        if not session.may_act():
            return
        ordered = set(orders_in(session.seen))
        if kept:
            ordered.update(kept.units)
        formations = session.rules.formations(session.seen, self._hq.side)
        if rest := [each for each in formations if ordered.isdisjoint(each.units)]:
            self._give_a_free_hand(rest)
        else:
            session.said.emit("Every other formation has an order already")

    def _give_a_free_hand(self, formations: Sequence[Formation]) -> None:
        given = {id: Order("free", formation=each.name) for each in formations for id in each.units}
        self._session.act(GiveOrders(given))
        who = formations[0].name if len(formations) == 1 else counted(len(formations), "formation")
        self._session.said.emit(f"The computer commands {who}, with a free hand")

    def take_over(self) -> None:
        if pieces := [id for id in self._hq.chosen if id in delegated(self._session.seen)]:
            self._session.act(taking_over(self._session, pieces))
        else:
            self._session.said.emit("Select units that the computer commands first")

    def _chosen(self) -> Formation | None:
        held, chosen = self._hand.held, self._hq.chosen
        if isinstance(held, Ordering):
            return held.formation
        formations = self._hq.formations_of(chosen[0]) if chosen else []
        in_hand = held.name if isinstance(held, Sending) else ""
        return next((each for each in formations if each.name == in_hand), formations[-1] if formations else None)

    def _ask_for_hex(self, formation: Formation, mission: Mission, start: Space | None) -> None:
        present = [piece.id for piece in self._session.seen.on_map(formation.units)] or formation.units
        chosen = partial(self._hex_chosen, formation, mission, start)
        self._hand.carry(present, Ordering(self._session, formation, mission, start, chosen))

    def _hex_chosen(self, formation: Formation, mission: Mission, start: Space | None, space: Space) -> None:
        if mission == "defend" and start is None:
            self._ask_for_hex(formation, mission, space)
            return
        line = line_between(self._canvas.shape, space if start is None else start, space)
        order = Order(mission, formation=formation.name, hexes=tuple(filter(self._session.board.holds, line)))
        self._session.act(GiveOrders(dict.fromkeys(formation.units, order)))

    def _aimed(self) -> None:
        if isinstance(self._hand.held, Ordering):
            self._canvas.refresh()

    def paint(self, painter: QPainter) -> None:
        """Every order's hexes and name. One that is selected or pointed at is told in full, with an arrow."""
        held, aimed = self._hand.held, self._hq.aim.space
        if not self._canvas.counters_shown:
            return
        formations = defaultdict[tuple[str, str, tuple[Space, ...]], list[str]](list)
        for id, order in self._hq.orders.items():
            if order.delegated and order.hexes:
                formations[order.formation, order.kind, order.hexes].append(id)
        shown = set(self._hq.pointed_at)
        if isinstance(held, Ordering) and aimed is not None:
            formations = defaultdict(list, {key: ids for key, ids in formations.items() if shown.isdisjoint(ids)})
            line = line_between(self._canvas.shape, aimed if held.start is None else held.start, aimed)
            formations[held.formation.name, held.mission, line] = list(self._hand.pieces)
        names = defaultdict[Space, list[str]](list)
        for (name, kind, hexes), units in formations.items():
            for space in hexes:
                paint_ring(painter, self._canvas.board, space, DEPUTY_INK, max(6, 2.5 / scale_of(painter)))
            middle = hexes[len(hexes) // 2]
            if shown.intersection(units) or aimed in hexes:
                self._paint_arrow(painter, units, middle)
                names[middle].append(f"{name}: {verb_of(kind).split()[0]}")
            else:
                # A whole name would hide the counters beside it.
                names[middle].append(name.partition(" ")[0])
        for space, texts in names.items():
            (x, y), size = self._canvas.shape.centre(space), 11 / scale_of(painter)
            for above, text in enumerate(texts):
                paint_plate(painter, text, (x, y - HEX_SIZE / 2 - (above + 0.13) * size * 1.6), size, DEPUTY_INK)

    def _paint_arrow(self, painter: QPainter, units: Sequence[str], goal: Space) -> None:
        centre = self._canvas.shape.centre
        if points := [centre(space) for space in self._session.spaces_of(units)]:
            middle = sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)
            paint_staff_arrow(painter, [middle, centre(goal)], DEPUTY_INK, short_by=HEX_SIZE / 2)


def line_between(shape: Geometry, start: Space, end: Space) -> tuple[Space, ...]:
    """The hexes on the straight way, both ends included."""
    a, b = shape.centre(start), shape.centre(end)
    steps = ceil(dist(a, b) / HEX_SIZE) * 2
    spaces = (shape.space_at(*between(a, b, n / steps)) for n in range(1, steps))
    return tuple(dict.fromkeys((start, *(space for space in spaces if space is not None), end)))


def taking_over(session: Session, pieces: Sequence[str]) -> GiveOrders:
    """They are the player's until the turn ends."""
    given = orders_in(session.seen)
    return GiveOrders({id: replace(given[id], taken_over=session.seen.state.turn) for id in pieces})


def with_commanders(session: Session, desk: Desk) -> Desk:
    """With a column that says whose each attack is, if any is the computer's."""
    given = delegated(session.seen)

    def is_delegated(attack: Row) -> bool:
        return bool(attack.pieces) and all(id in given for id in attack.pieces)

    def cell(attack: Row) -> Cell:
        if not is_delegated(attack):
            return Cell("You")
        offer = Offer("Take over this attack", taking_over(session, attack.pieces), detail="For this turn")
        return Cell("Computer", "plain", "The computer fights it and follows it up", (offer,))

    if not any(map(is_delegated, desk.rows)):
        return desk
    rows = (replace(attack, cells={**attack.cells, "Led by": cell(attack)}) for attack in desk.rows)
    return replace(desk, rows=tuple(rows))
