"""Giving orders in the window: picking up a formation, the plan under the pointer, and each turn's marches."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace
from PySide6.QtCore import QObject
from PySide6.QtGui import QPainter

from efsdesk.board import Space
from efsdesk.engine.display import Counter
from efsdesk.engine.planning.formations import Formation
from efsdesk.engine.planning.giving_orders import Restack, carry_out, carry_out_standing_orders
from efsdesk.engine.planning.orders import Order, Plan, Staff, delegated, orders_in
from efsdesk.engine.prompts import Targets, Tip
from efsdesk.gui.canvas import Canvas, Pointer
from efsdesk.gui.play.board.callout import Callout
from efsdesk.gui.play.board.hand import Errand, Hand
from efsdesk.gui.play.board.tool import PlayTool
from efsdesk.gui.play.orders import drawing, words
from efsdesk.gui.timers import one_shot

# A plan takes several frames, so it waits for the pointer to rest.
_REST = 70


class Sending(Errand):
    """Units in hand that can be sent to any hex."""

    def __init__(self, hand: Hand, name: str, pieces: Sequence[str], send: Callable[[Space], None]) -> None:
        super().__init__(hand.session.seen, pieces)
        self.name, self._send = name, send
        self.hint = f"Choose where {name} is to go, near or far"

    def tip(self, space: Space) -> Tip:
        return Tip(f"{self.name} to {self._view.board.title(space)}")

    def drop(self, space: Space) -> None:
        self._send(space)


class Headquarters(QObject):
    """`preview` is the hex that is aimed at with units in hand, and what a drop there would order."""

    def __init__(self, canvas: Canvas, hand: Hand, tool: PlayTool) -> None:
        super().__init__(hand)
        self.hand, self.session, self.aim, self._canvas = hand, hand.session, tool.aim, canvas
        self.preview: tuple[Space, Plan] | None = None
        self._staff: Staff | None = None
        self._marched_in = self._moment
        self._resting = one_shot(self, self._show_preview, _REST)
        self._marching = one_shot(self, self._march_if_due)
        tool.painters.append(self._paint)
        tool.lift_formation, tool.drop_beyond_reach = self._lift, self._drop_beyond_reach
        tool.keys.holds = self.needs_no_move
        self.aim.moved.connect(self._aimed)
        hand.changed.connect(self._aimed)
        self.session.changed.connect(self._game_changed)

    @property
    def side(self) -> str:
        """Whose orders may be seen."""
        return self.session.viewer or ""

    @property
    def staff(self) -> Staff | None:
        if self._staff is None and self.side:
            self._staff = self.session.rules.staff(self.session.seen, self.side)
        return self._staff

    @property
    def orders(self) -> Mapping[str, Order]:
        return self.staff.orders if orders_in(self.session.seen) and self.staff else {}

    @property
    def pointed_at(self) -> Sequence[str]:
        """The selection, or else the stack under the pointer."""
        return self.hand.pieces or [counter.id for counter in self.session.stack_at(self.aim.space)]

    @property
    def chosen(self) -> list[str]:
        """Whom an order is for: the player's own units among those that are pointed at."""
        if self.session.watching:
            return []
        return [id for id in self.pointed_at if self.session.seen.pieces[id].side == self.side]

    def chosen_formations(self) -> list[Formation]:
        """For a menu, so only those of the first few units."""
        return list({each.name: each for id in self.chosen[:8] for each in self.formations_of(id)}.values())

    def holds(self, piece: str) -> bool:
        order = self.orders.get(piece)
        return order is not None and order.kind == "hold" and not order.stopped

    def needs_no_move(self, piece: str) -> bool:
        return self.holds(piece) or piece in delegated(self.session.seen)

    def formations_of(self, piece: str) -> list[Formation]:
        """Its division, if it has one, and then its corps."""
        view = self.session.seen
        for corps in self.session.rules.formations(view, view.pieces[piece].side):
            if piece in corps.units:
                return [*(division for division in corps.parts if piece in division.units), corps]
        return []

    # Picking up

    def pick_up(self, name: str, pieces: Sequence[str]) -> bool:
        """Those of them that are on the map or can enter it. If there are none, it says so."""
        session = self.session
        present = [id for id in pieces if session.seen.pieces[id].space is not None or self._marches_in(id)]
        if not session.may_act():
            return False
        if not present or session.seen.pieces[present[0]].side != self.side:
            session.said.emit(f"{name} has no unit on the map that takes your orders now")
            return False
        self.hand.carry(present, Sending(self.hand, name, present, lambda to: self._send(name, present, to)))
        return True

    def pick_up_formation(self) -> None:
        """The division of what is chosen, and when that is in hand already, its corps."""
        if chosen := self._chosen_or_say():
            held, formations = self.hand.held, self.formations_of(chosen[0])
            again = isinstance(held, Sending) and held.name in (formation.name for formation in formations)
            formation = formations[-1] if again else formations[0]
            self.pick_up(formation.name, formation.units)

    def pick_up_to_march(self) -> None:
        if chosen := self._chosen_or_say():
            self.pick_up(self._name(chosen), chosen)

    def _marches_in(self, piece: str) -> bool:
        """As a reinforcement does, unlike a counter that is simply placed."""
        found = self.session.pick_up([piece]) if piece in self.session.prompt.waiting else None
        return isinstance(found, Targets) and any(target.path for target in found.lit.values())

    def _lift(self, counter: Counter, pointer: Pointer) -> bool:
        """Ctrl and a drag take a counter's division, and Shift its corps."""
        if isinstance(self.hand.held, Sending) and counter.id in self.hand.pieces:
            return True
        if not (pointer.control or pointer.shift) or not (formations := self.formations_of(counter.id)):
            return False
        if counter.id in self.hand.pieces and self.aim.in_fan:
            # Ctrl may still be down from choosing these counters.
            return False
        formation = formations[-1] if pointer.shift else formations[0]
        return self.pick_up(formation.name, formation.units)

    # Ordering

    def hold(self) -> None:
        """If all of them hold already, they stop."""
        if (chosen := self._chosen_or_say()) and self.staff:
            release = all(map(self.holds, chosen))
            plan = Plan(orders=dict.fromkeys(chosen)) if release else self.staff.hold(chosen)
            self._carry_out(self._name(chosen), plan)

    def follow(self) -> None:
        if (chosen := self._chosen_or_say()) and self.staff:
            self._carry_out("Following the front", self.staff.follow(chosen))

    def cancel(self) -> None:
        """A formation that is taken back from the computer takes with it those of its units that are yet to come."""
        if chosen := self._chosen_or_say():
            given = orders_in(self.session.seen)
            ended = {given[id].formation for id in chosen if id in given and given[id].delegated}
            ended -= {order.formation for id, order in self.orders.items() if id not in chosen}
            absent = [id for id, order in given.items() if order.formation in ended]
            self._carry_out(self._name(chosen), Plan(orders=dict.fromkeys([*chosen, *absent])))

    def march_on(self) -> None:
        if self.session.may_act() and not self._carry_out_standing_orders():
            self.session.said.emit("No standing order has anything to do now")

    def restack(self, piece: str = "") -> None:
        """Put a counter on top of its stack. With none named, the top one of the chosen stack goes to the bottom."""
        session = self.session
        space = self.aim.space if self.hand.space is None else self.hand.space
        stack = [counter.id for counter in session.stack_at(space)]
        if len(stack) < 2:
            session.said.emit("Choose a stack first")
            return
        selected = self.hand.pieces
        order = [piece, *(id for id in stack if id != piece)] if piece else [*stack[1:], stack[0]]
        if session.act(Restack(tuple(order))) and selected:
            self.hand.select(selected)

    def _send(self, name: str, pieces: Sequence[str], to: Space) -> None:
        if self.staff:
            self._carry_out(name, self._previewed(to) or self.staff.send(pieces, to))

    def _drop_beyond_reach(self, space: Space) -> bool:
        plan = self._previewed(space) or self._plan_for(space)
        if plan:
            self._carry_out(self._name(self.hand.pieces), plan)
        return plan is not None

    def _carry_out(self, name: str, plan: Plan) -> None:
        session = self.session
        session.attend()
        report = carry_out(session.game, plan)
        session.refresh()
        if report.stopped:
            session.said.emit(words.of_report(session, name, report))

    def _chosen_or_say(self) -> list[str]:
        if not (chosen := self.chosen):
            self.session.said.emit(str(self.session.hands_off or "Select one of your units first, or point at it"))
        return chosen

    def _name(self, pieces: Sequence[str]) -> str:
        if isinstance(self.hand.held, Sending):
            return self.hand.held.name
        return self.session.counter(pieces[0]).name if len(pieces) == 1 else "The stack"

    # Each turn

    @property
    def _moment(self) -> tuple[int, str]:
        state = self.session.game.state
        return state.turn, state.phase

    def _game_changed(self) -> None:
        self._staff = None
        if self._marched_in != self._moment:
            self._marched_in = 0, ""
            self._marching.start()

    def _march_if_due(self) -> None:
        """Once, as the Movement phase begins. After an undo the units are the player's to move."""
        session = self.session
        if session.watching or self._marched_in == self._moment:
            return
        if session.game.can_redo or not orders_in(session.seen):
            self._marched_in = self._moment if session.prompt.waiting else self._marched_in
        elif self.staff and self.staff.marching:
            self._marched_in = self._moment
            self._carry_out_standing_orders()

    def _carry_out_standing_orders(self) -> bool:
        session, done = self.session, self.session.game.done
        report = carry_out_standing_orders(session.game)
        if session.game.done == done:
            return False
        session.refresh()
        if text := words.of_report(session, "Standing orders", report):
            session.said.emit(text)
        return True

    # Showing

    def _plan_for(self, space: Space) -> Plan | None:
        hand = self.hand
        if isinstance(hand.held, Sending):
            return self.staff.send(hand.pieces, space) if self.staff else None
        ordinary = hand.held and hand.offer is None and not hand.waypoints and not hand.anywhere
        if ordinary and space != hand.space and not hand.target_at(space) and self.staff:
            return self.staff.march(hand.pieces, space)
        return None

    def _previewed(self, space: Space) -> Plan | None:
        return self.preview[1] if self.preview and self.preview[0] == space else None

    def _aimed(self) -> None:
        sending = isinstance(self.hand.held, Sending)
        if self.preview:
            self.preview = None
            if not self.aim.dragging:
                self._canvas.lifted = ()
            self._canvas.refresh()
        if sending or (self.aim.dragging and not self.hand.target_at(self.aim.space)):
            self._resting.start()
        elif self.orders and not self.aim.dragging:
            self._canvas.refresh()

    def _show_preview(self) -> None:
        hand, space = self.hand, self.aim.space
        if space is None or not (self.aim.dragging or isinstance(hand.held, Sending)):
            return
        if plan := self._plan_for(space):
            self.preview = space, plan
            if not self.aim.dragging:
                self._canvas.lifted = {move.piece for move in plan.moves}
            tip = words.of_plan(self.session, self._name(hand.pieces), space, plan)
            if hand.held and not isinstance(hand.held, Sending):
                tip = replace(tip, lines=(str(hand.held.refusal(space)), *tip.lines))
            self.aim.callout = Callout.of_tip(tip)
            self._canvas.refresh()

    def _paint(self, painter: QPainter) -> None:
        canvas, session = self._canvas, self.session
        if self.orders and canvas.counters_shown:
            if not self.aim.dragging and not self.preview:
                drawing.paint_routes(painter, canvas, session, filter(None, map(self.orders.get, self.pointed_at)))
            drawing.paint_tags(painter, canvas, session, self.orders)
        if self.preview and self.staff:
            goal, plan = self.preview
            drawing.paint_plan(painter, canvas, session, self.staff, goal, plan)
            self.aim.keep_in_sight({move.to for move in plan.moves} | drawing.stops_of(plan))
