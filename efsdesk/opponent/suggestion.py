"""A whole phase's moves as a suggestion, in parts that can be taken or left."""

from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.actions import Action
from efsdesk.engine.game import Game
from efsdesk.engine.planning.orders import delegated
from efsdesk.engine.position import Position
from efsdesk.engine.steps import pending_prompt
from efsdesk.engine.wording import in_a_row
from efsdesk.opponent.styles import Level


class Part(NamedTuple):
    """What some units are to do, and why. `ways` run from hex to hex, and `attacks` from a hex to its target."""

    formation: str
    reason: str
    ways: tuple[tuple[Space, ...], ...]
    attacks: tuple[tuple[Space, Space], ...]


class Suggestion(NamedTuple):
    """`moves` are legal in their order. Each has the number of its part."""

    parts: tuple[Part, ...]
    moves: tuple[tuple[int, Action], ...]


def suggestion_for(view: Position, level: Level) -> Suggestion | None:
    """None unless it is a movement phase of a hex game, and somebody should move. Delegated units are left out."""
    from efsdesk.opponent.games import commander_for
    from efsdesk.opponent.hex.plan import MOVEMENT_KINDS, Posture, Task
    from efsdesk.rules.hexwar.position import HexPosition

    rules, prompt = view.scenario.rules, pending_prompt(view)
    if not (isinstance(view, HexPosition) and view.acting(prompt.side, *MOVEMENT_KINDS)):
        return None
    plan = commander_for(rules, level).think(view, prompt.side)
    tasked = {id for task in plan.tasks for id in task.units}
    others = tuple(id for id in prompt.waiting if id not in tasked)
    tasks = (
        *plan.tasks,
        Task("Supply and specialists", others, Posture.REST, (), "Go where they serve the troops best"),
    )
    part_of = {id: number for number, task in enumerate(tasks) for id in task.units}

    # Carrying the plan out on a copy gives the referee's own paths, and the specialists' moves.
    commander = commander_for(rules, level, tasks)
    commander.ready = plan
    rehearsal, given_away = Game.rehearsal(view), delegated(view)
    moves: list[tuple[int, Action]] = []
    ways: dict[int, list[tuple[Space, ...]]] = {}
    while rehearsal.state.steps == view.state.steps:
        advice = commander.advise(rehearsal.seen, pending_prompt(rehearsal.seen))
        if advice is None:
            break
        pieces = advice.action.summary.pieces
        if not pieces or any(id in given_away or id not in part_of for id in pieces):
            continue
        before = rehearsal.state.pieces[pieces[0]]
        if rehearsal.act(advice.action).disclosed:
            rehearsal.undo()
            continue
        after = rehearsal.state.pieces[pieces[0]]
        way = dict.fromkeys((before.space, *after.trail[len(before.trail) :], after.space))
        moves.append((part_of[pieces[0]], advice.action))
        ways.setdefault(part_of[pieces[0]], []).append(tuple(space for space in way if space is not None))

    parts = []
    for number in sorted(ways):
        task = tasks[number]
        attacks = [attack for attack in plan.attacks if any(id in task.units for id, _ in attack.attackers)]
        told = [f"{view.board.title(attack.target)} ({attack.cleared:.0%} to clear it)" for attack in attacks]
        reason = f"{task.reason}. This turn, attack {in_a_row(told)}." if told else f"{task.reason}."
        arrows = {(space, each.target): None for each in attacks for id, space in each.attackers if id in task.units}
        parts.append(Part(task.formation, reason, tuple(ways[number]), tuple(arrows)))
    numbers = {old: new for new, old in enumerate(sorted(ways))}
    return Suggestion(tuple(parts), tuple((numbers[old], action) for old, action in moves)) if moves else None
