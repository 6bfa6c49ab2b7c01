"""What the window says of orders and plans."""

from collections import defaultdict
from collections.abc import Mapping

from efsdesk.board import Space
from efsdesk.engine.giving_orders import Report
from efsdesk.engine.orders import Order, Plan
from efsdesk.engine.prompts import Tip
from efsdesk.engine.wording import counted
from efsdesk.gui.play.session import Session

_MOST_REASONS = 3


def brief(session: Session, order: Order) -> str:
    """For a cell of the roster."""
    if order.stopped:
        return "Stopped"
    if order.to is not None:
        return f"To {session.board.place_name(order.to) or session.board.label(order.to)}"
    return "Holds" if order.kind == "hold" else "Follows"


def in_full(session: Session, order: Order) -> str:
    if order.to is not None:
        what = f"Marching to {session.board.title(order.to)}"
    else:
        what = "Holding" if order.kind == "hold" else "Following the front"
    if order.stopped:
        return f"No longer {what[0].lower()}{what[1:]}. {order.stopped}."
    return f"{what}."


def of_plan(session: Session, name: str, to: Space, plan: Plan) -> Tip:
    orders = {id: order for id, order in plan.orders.items() if order and order.kind == "march"}
    going_on = [order for order in orders.values() if not order.stopped]
    lines = [f"{counted(len(plan.moves), 'unit')} will move now" if plan.moves else "No unit will move now"]
    if last := max(going_on, key=lambda order: len(order.route.halts), default=None):
        lines.append(f"{counted(len(going_on), 'unit')} will march on in later turns")
        if last.route.halts:
            end, turn = last.route.halts[-1], first_turn(session, last) + len(last.route.halts) - 1
            outcome = "Arrives" if end == to else f"Meets the enemy at {session.board.title(end)}"
            lines.append(f"{outcome} on turn {turn}")
    halted = [order for order in orders.values() if order.stopped]
    if halted:
        lines.append(f"{counted(len(halted), 'unit')} will stop short, where the marks are red")
    return Tip(f"{name} to {session.board.title(to)}", tuple(lines), tuple(reasons(session, plan.staying)))


def first_turn(session: Session, order: Order) -> int:
    """That of the first halt of its route."""
    turn: int = session.seen.state.turn
    return turn + 1 if order.turn == turn or not order.turn else turn


def of_report(session: Session, lead: str, report: Report) -> str:
    """Empty if nothing happened."""
    parts = [f"{counted(len(report.moved), 'unit')} moved"] if report.moved else []
    parts += reasons(session, report.stopped)
    return f"{lead}: {'. '.join(parts)}." if parts else ""


def reasons(session: Session, by_piece: Mapping[str, str]) -> list[str]:
    """Each reason once, after those whom it stops."""
    pieces = defaultdict[str, list[str]](list)
    for id, reason in by_piece.items():
        pieces[reason].append(id)
    lines = []
    for reason, (first, *others) in list(pieces.items())[:_MOST_REASONS]:
        who = session.counter(first).name
        if others:
            who += f" and {len(others)} more"
        lines.append(f"{who}: {reason}")
    if more := sum(map(len, list(pieces.values())[_MOST_REASONS:])):
        lines.append(f"{more} more for other reasons")
    return lines
