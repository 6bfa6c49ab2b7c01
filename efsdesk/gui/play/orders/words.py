"""What the window says of orders and plans."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.planning.giving_orders import Report
from efsdesk.engine.planning.orders import Mission, Order, Plan
from efsdesk.engine.prompts import Tip
from efsdesk.engine.wording import counted
from efsdesk.gui.play.session import Session

_MOST_REASONS = 3


class MissionWords(NamedTuple):
    title: str
    verb: str
    question: str
    key: str


MISSIONS: Mapping[Mission, MissionWords] = {
    "take": MissionWords("Take…", "take", "Choose the hex that {} is to take", "Shift+A"),
    "defend": MissionWords("Hold a line…", "hold", "Choose one end of the line that {} is to hold", "Shift+I"),
    "screen": MissionWords("Screen…", "screen", "Choose the hex that {} is to screen", "Shift+S"),
    "withdraw": MissionWords("Withdraw…", "withdraw to", "Choose where {} is to withdraw to", "Shift+W"),
    "free": MissionWords("Free hand", "free hand", "", "Shift+E"),
}


def verb_of(kind: str) -> str:
    return next(words.verb for mission, words in MISSIONS.items() if mission == kind)


def brief(session: Session, order: Order) -> str:
    """For a cell of the roster."""
    if order.stopped:
        return "Stopped"
    if order.delegated:
        return "Yours now" if order.taken_over == session.seen.state.turn else f"Auto: {verb_of(order.kind).split()[0]}"
    if order.to is not None:
        return f"To {session.board.place_name(order.to) or session.board.label(order.to)}"
    return "Holds" if order.kind == "hold" else "Follows"


def in_full(session: Session, order: Order) -> str:
    if order.stopped:
        return f"Stopped: {order.stopped[0].lower()}{order.stopped[1:]}."
    if order.delegated:
        place = " to ".join(dict.fromkeys(session.board.title(end) for end in (*order.hexes[:1], *order.hexes[-1:])))
        task = f"{verb_of(order.kind)} {place}" if place else "it chooses its own objectives"
        until = " You command it until the turn ends." if order.taken_over == session.seen.state.turn else ""
        return f"Given to the computer: {task}.{until}"
    if order.to is not None:
        return f"Marching to {session.board.title(order.to)}."
    return "Holding." if order.kind == "hold" else "Following the front."


def of_plan(session: Session, name: str, to: Space, plan: Plan) -> Tip:
    """Short, since it lies over the map beside the ghosts."""
    marches = [order for order in plan.orders.values() if order and order.kind == "march"]
    going_on = [order for order in marches if not order.stopped]
    lines = []
    if not plan.moves:
        lines.append("Nobody moves now")
    elif not marches:
        lines.append(f"{counted(len(plan.moves), 'unit')} will move")
    if halted := len(marches) - len(going_on):
        lines.append(f"{counted(halted, 'unit')} will stop short, at the red marks")
    if last := max(going_on, key=lambda order: len(order.route.halts), default=None):
        turn = first_turn(session, last) + len(last.route.halts) - 1
        who = f"{counted(len(going_on), 'unit')} will march on"
        if not last.route.halts:
            lines.append(who)
        elif turn > (session.game.scenario.setup.turns or turn):
            lines.append(f"{who}, but the game ends first")
        elif last.route.halts[-1] == to:
            lines.append(f"{who}, arriving on turn {turn}")
        else:
            lines.append(f"{who}, meeting the enemy on turn {turn}")
    return Tip(f"{name} to {session.board.title(to)}", tuple(lines), tuple(reasons(session, plan.staying)))


def first_turn(session: Session, order: Order) -> int:
    """That of the first halt of its route."""
    turn = session.seen.state.turn
    return max(turn, order.turn + 1) if order.turn else turn + 1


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
        lines.append(f"{who}: {reason[0].lower()}{reason[1:]}")
    if more := sum(map(len, list(pieces.values())[_MOST_REASONS:])):
        lines.append(f"{more} more for other reasons")
    return lines
