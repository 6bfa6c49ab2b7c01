"""Where supply units go that no attack needs yet: close behind the troops that will need them next."""

from collections import Counter
from collections.abc import Collection, Iterator

from efsdesk.board import Space
from efsdesk.opponent.hex.deployment import Deployment
from efsdesk.opponent.hex.plan import PlannedMove, Posture, Task
from efsdesk.opponent.hex.replies import replies_of

_BEHIND = 4
"""Half MPs behind the leading troops."""
_DANGER = 14
"""The half MPs that it gives up to be out of the enemy's reach."""
_ONE_MOVE = 24


def supply_unit_moves(deployment: Deployment, promised: Collection[str]) -> Iterator[PlannedMove]:
    appraisal = deployment.appraisal
    tasks = [task for task in dict.fromkeys(deployment.tasks.values()) if task.posture != Posture.REST]
    if not tasks:
        return
    raided = replies_of(appraisal).open_to_raids(deployment.stacks)
    fronts = {task: _front(deployment, task) for task in tasks}
    sent = Counter[Task]()

    def call(task: Task, start: Space) -> float:
        way, need = fronts[task]
        return need / (1 + sent[task]) / (1 + way[start] / _ONE_MOVE)

    for id, options in appraisal.supply_units.items():
        if id in promised or not deployment.commands(id):
            continue
        task = max(tasks, key=lambda task: call(task, options[0]))
        sent[task] += 1
        way, _ = fronts[task]
        prices = {
            space: max(way[space], _BEHIND)
            + 0.01 * way[space]
            + (_DANGER if raided >> space & 1 else 0)
            + (_DANGER / 2 if appraisal.survey.away(space) <= 1 else 0)
            for space in options
        }
        end, start = min(prices, key=prices.__getitem__), appraisal.now.pieces[id].space
        if end != start:
            yield PlannedMove(id, start, end, "to bring up Attack Supply")


def _front(deployment: Deployment, task: Task) -> tuple[list[int], float]:
    """The distances to a task's leading troops, and how much it will attack."""
    appraisal = deployment.appraisal
    way = appraisal.way_to(task.hexes) if task.hexes else appraisal.from_enemy
    units = [appraisal.ours[id] for id in task.units if id in appraisal.ours]
    hexes = sorted((deployment.hex_of[unit.id] for unit in units), key=way.__getitem__)
    leading = tuple(sorted(set(hexes[: 1 + len(hexes) // 4])))
    punch = sum(unit.attack for unit in units if appraisal.facts.strikes_after_moving(unit, appraisal.side))
    return appraisal.open_way_to(leading), (punch + 1) * (1 if task.posture == Posture.TAKE else 0.25)
