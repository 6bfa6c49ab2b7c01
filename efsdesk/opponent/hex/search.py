"""Making a plan: draft several, and refine the best. Each is a job that depends on no other."""

from collections.abc import Sequence
from typing import NamedTuple

from efsdesk.opponent.hex import tasks
from efsdesk.opponent.hex.appraisal import appraisal_of
from efsdesk.opponent.hex.attacks import plan_attacks
from efsdesk.opponent.hex.deployment import Deployment
from efsdesk.opponent.hex.facts import GameFacts
from efsdesk.opponent.hex.mandates import prepare_mandated_attack
from efsdesk.opponent.hex.plan import EFFORTS, Effort, Plan, PlannedAttack, PlannedMove, Posture, Task
from efsdesk.opponent.hex.refining import Refiner
from efsdesk.opponent.hex.replies import replies_of
from efsdesk.opponent.hex.supply_units import supply_unit_moves
from efsdesk.opponent.jobs import Workforce, in_this_process
from efsdesk.opponent.styles import BOLD, CAREFUL, PATIENT, PLAIN, Style
from efsdesk.rules.hexwar.outlook import Role
from efsdesk.rules.hexwar.position import HexPosition

_SMALL_MAP = 4000
"""A trial takes longer on a map of more hexes than this, and so there are fewer."""
_RIVALS = ((0, PLAIN), (0, PATIENT), (0, BOLD), (1, PLAIN), (0, CAREFUL), (2, PATIENT), (3, BOLD))
"""The first is what the normal level would do."""


class Job(NamedTuple):
    """With no `tasks`, the `variant` of `tasks.assign` gives them to the whole army, which had the `former`."""

    facts: type[GameFacts]
    side: str
    tasks: tuple[Task, ...] | None
    variant: int
    trials: int
    style: Style = PLAIN
    former: tuple[Task, ...] = ()

    def plan(self, view: HexPosition) -> Plan:
        """The answer depends on nothing but the view and the self."""
        appraisal = appraisal_of(view, self.side, self.facts, self.style)
        chosen = tasks.assign(appraisal, self.variant, self.former) if self.tasks is None else self.tasks
        deployment = Deployment(appraisal, chosen)
        deployment.draft()
        attacks, promise = plan_attacks(deployment) if appraisal.attack_follows else ([], 0)
        mandated = prepare_mandated_attack(deployment)
        if attacks or mandated:
            deployment.draft()
        deployment.aim_support(attacks)
        deployment.relieve_garrisons()
        refiner = Refiner(deployment, self.trials // 4 if appraisal.moves_again else self.trials, self.variant)
        refiner.refine()
        worth = refiner.worth() + promise + tasks.prospects(appraisal, chosen)
        return Plan(chosen, _moves(deployment, attacks, refiner, mandated), tuple(attacks), worth)


def make_plan(
    view: HexPosition,
    side: str,
    facts: type[GameFacts],
    effort: Effort,
    given: Sequence[Task] | None = None,
    workforce: Workforce = in_this_process,
    former: tuple[Task, ...] = (),
) -> Plan:
    """For the movement phase that the side is in. If tasks are `given`, only their units move."""
    trials = max(effort.trials // 2, effort.trials * _SMALL_MAP // max(_SMALL_MAP, view.grid.count))
    variants = list(range(effort.finalists))
    job = Job(facts, side, None if given is None else tuple(given), 0, 0, effort.style, former)
    if given is None and effort.drafts > effort.finalists:
        drafts = workforce(view, [job._replace(variant=variant).plan for variant in range(1, effort.drafts)])
        others = sorted(range(1, effort.drafts), key=lambda variant: -drafts[variant - 1].worth)
        variants[1:] = others[: effort.finalists - 1]
    jobs = [job._replace(variant=variant, trials=trials).plan for variant in variants]
    return max(workforce(view, jobs), key=lambda plan: plan.worth)


def rivals(
    view: HexPosition, side: str, facts: type[GameFacts], best: Plan, count: int, workforce: Workforce
) -> list[Plan]:
    """The `best` plan, and up to `count` that judge the position otherwise and move differently for it."""
    jobs = [Job(facts, side, None, variant, EFFORTS["normal"].trials, style).plan for variant, style in _RIVALS[:count]]
    plans: dict[frozenset[tuple[str, int]], Plan] = {}
    for plan in (best, *workforce(view, jobs)):
        plans.setdefault(frozenset((move.unit, move.end) for move in plan.moves), plan)
    return list(plans.values())


def _moves(
    deployment: Deployment, attacks: Sequence[PlannedAttack], refiner: Refiner, mandated: set[str]
) -> tuple[PlannedMove, ...]:
    """The most important first, in case the rules let only some be made."""
    appraisal, now = deployment.appraisal, deployment.appraisal.now
    whys = dict.fromkeys(refiner.cutters, "to cut the enemy's supply")
    whys |= dict.fromkeys(refiner.guards, "to guard the supply line")
    whys |= dict.fromkeys(mandated, "to gather for an attack that is owed")
    for attack in attacks:
        whys |= {id: f"to attack {now.board.title(attack.target)}" for id, _ in attack.attackers}
    moves = [
        PlannedMove(id, now.pieces[id].space, space, whys.get(id) or _why(deployment, id))
        for party in deployment.parties
        for id in party
        if (space := deployment.hex_of[id]) != now.pieces[id].space
    ]
    moves.sort(key=lambda move: (-appraisal.stake(move.end), move.unit not in whys))
    for attack in attacks:
        if attack.supply and attack.supply[1] != (start := now.pieces[attack.supply[0]].space):
            why = f"to supply the attack on {now.board.title(attack.target)}"
            moves.append(PlannedMove(attack.supply[0], start, attack.supply[1], why))
    return (*moves, *supply_unit_moves(deployment, {attack.supply[0] for attack in attacks if attack.supply}))


def _why_back(deployment: Deployment, id: str) -> str:
    """For a move that brings a unit no nearer to what it is to take."""
    appraisal, end = deployment.appraisal, deployment.hex_of[id]
    start, hexes = appraisal.ours[id].hex, deployment.tasks[id].hexes
    way, fed = appraisal.way_to(hexes), appraisal.outlook.supply_area(appraisal.side)
    if not hexes or id in appraisal.arriving or way[end] < way[start]:
        return ""
    if end in fed and start not in fed:
        return "to get back into supply"
    if len(deployment.stacks[end]) > 1:
        return "to join a stronger stack"
    on_his_routes = not replies_of(appraisal).routes_now.isdisjoint(appraisal.grid.within(end, 1))
    return "to block the enemy's supply route" if on_his_routes else "to cover the flank"


def _why(deployment: Deployment, id: str) -> str:
    appraisal, task, space = deployment.appraisal, deployment.tasks[id], deployment.hex_of[id]
    now, facts = appraisal.now, appraisal.facts
    if space in appraisal.points:
        return "to hold a victory hex" if now.owner(space) == appraisal.side else "to take a victory hex"
    if duty := appraisal.duties[id].get(space):
        return duty.why
    if task.posture == Posture.TAKE and (why := _why_back(deployment, id)):
        return why
    if appraisal.ours[id].role == Role.SUPPORT and task.posture != Posture.WITHDRAW:
        return "to where its command does most good" if facts.command(now.pieces[id]) else "to support the troops"
    place = now.board.title(task.hexes[0]) if len(task.hexes) == 1 else ""
    match task.posture:
        case Posture.TAKE:
            return f"to close on {place or 'the enemy'}"
        case Posture.HOLD:
            return f"to cover {place}" if place else "to hold the line"
        case Posture.SCREEN:
            return f"to screen {place or 'the front'}"
    return f"to fall back on {place}" if place else "to fall back"
