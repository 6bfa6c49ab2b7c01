"""Carrying a plan out through the referee, and mending it where the rules or the dice have crossed it."""

from collections.abc import Iterator, Sequence

from efsdesk.board import Space
from efsdesk.engine.prompts import Prompt
from efsdesk.opponent.advice import Advice, Strategy, reach, sent
from efsdesk.opponent.hex.appraisal import Appraisal, appraisal_of
from efsdesk.opponent.hex.deployment import Deployment
from efsdesk.opponent.hex.facts import GameFacts
from efsdesk.opponent.hex.plan import MOVEMENT_KINDS, Effort, Plan, PlannedMove, Task
from efsdesk.opponent.hex.search import make_plan, rivals
from efsdesk.opponent.hex.survey import has_room
from efsdesk.opponent.jobs import Workforce, in_this_process
from efsdesk.opponent.rehearsals import Rehearsals
from efsdesk.rules.hexwar.position import ActingFreely, H, HexPosition

_SECOND_CHOICES = 6
_REHEARSALS_A_RIVAL = 5


class Commander(Strategy[H]):
    """It plays a plain game by itself. A game with more to decide overrides the three methods so marked.

    With `tasks` it moves only their units. `plan` is that of the latest movement phase. It will follow a `ready`
    plan instead of making the next, and with `rehearsals` it tries rival plans out where there is time.
    """

    facts: type[GameFacts] = GameFacts

    def __init__(
        self,
        effort: Effort,
        tasks: Sequence[Task] | None = None,
        workforce: Workforce = in_this_process,
        ready: Plan | None = None,
        rehearsals: Rehearsals | None = None,
    ) -> None:
        self.effort, self.tasks, self.workforce = effort, tasks, workforce
        self.ready, self.rehearsals = ready, rehearsals
        self.plan: Plan | None = None
        self.appraisal: Appraisal | None = None
        self._former: tuple[Task, ...] = ()

    def begin_phase(self, now: H, side: str) -> None:
        self._moves: list[PlannedMove] | None = None
        self._attacked: set[Space] = set()

    def decide(self, now: H, prompt: Prompt) -> Advice | None:
        if not now.acting(prompt.side, *MOVEMENT_KINDS):
            return self.outside_movement(now, prompt)
        waiting = [id for id in prompt.waiting if self.commands(id)]
        if self._moves is None:
            if advice := self.before_plan(now, prompt.side, waiting):
                return advice
            self._moves = list(self.think(now, prompt.side).moves)
        return self._next_move(now) or self.after_plan(now, prompt.side, waiting)

    def think(self, now: H, side: str) -> Plan:
        """Make the plan for the movement phase that the side is in."""
        plan = self.ready or make_plan(now, side, self.facts, self.effort, self.tasks, self.workforce, self._former)
        if self.rehearsals and (count := self.rehearsals.affordable(now, now.setup.turns)):
            plans = rivals(now, side, self.facts, plan, count // _REHEARSALS_A_RIVAL, self.workforce)
            plan = self.rehearsals.best(now, side, plans, count)
        self.plan, self.ready, self.appraisal = plan, None, appraisal_of(now, side, self.facts, self.effort.style)
        self._former = plan.tasks
        return plan

    def commands(self, id: str) -> bool:
        return self.tasks is None or any(id in task.units for task in self.tasks)

    # What a game may add

    def before_plan(self, now: H, side: str, waiting: Sequence[str]) -> Advice | None:
        """Moves that change what can be planned, such as overruns. It is asked until it has none."""
        return None

    def after_plan(self, now: H, side: str, waiting: Sequence[str]) -> Advice | None:
        """The specialists' moves, once the plan's are made."""
        return None

    def outside_movement(self, now: H, prompt: Prompt) -> Advice | None:
        """Every decision that is not movement. A plain game has only attacks, which are made by picking a hex."""
        if self.plan is None or not isinstance(now.state.steps[-1], ActingFreely):
            return None
        for attack in self.plan.attacks:
            if attack.target in prompt.lit and attack.target not in self._attacked:
                self._attacked.add(attack.target)
                reason = f"Attack {now.board.title(attack.target)}: {attack.cleared:.0%} to clear it"
                return Advice(prompt.lit[attack.target].action, reason)
        return None

    # Moving

    def _next_move(self, now: H) -> Advice | None:
        """A unit goes only where there is room already, so that a move that fails leaves no hex overstacked."""
        while self._moves:
            move = next((move for move in self._moves if _fits(now, move.unit, move.end)), self._moves[0])
            self._moves.remove(move)
            piece = now.pieces[move.unit]
            if piece.space != move.start:
                continue
            for space in self._ends(move):
                if space == piece.space:
                    break
                if not _fits(now, piece.id, space):
                    continue
                for mode in ("", *self.facts.fast_modes):
                    if space in (lit := reach(now, [piece], mode)):
                        why = move.why if space == move.end else "the best hex that is still open"
                        return sent(now, piece, lit, space, why)
        return None

    def _ends(self, move: PlannedMove) -> Iterator[Space]:
        """The planned hex, and then the next best."""
        yield move.end
        assert self.appraisal is not None and self.plan is not None
        if move.unit in self.appraisal.ours:
            deployment = Deployment(self.appraisal, self.plan.tasks)
            deployment.put_all({other.unit: other.end for other in self.plan.moves if other.unit in deployment.hex_of})
            yield from (space for _, space in deployment.choices([move.unit])[:_SECOND_CHOICES])


def _fits(now: HexPosition, id: str, space: Space) -> bool:
    return not now.fights(now.pieces[id]) or has_room(now, space, [now.pieces[id]])
