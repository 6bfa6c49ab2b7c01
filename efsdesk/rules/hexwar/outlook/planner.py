"""The attack planner of every hex game."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from functools import cached_property
from typing import Generic

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal
from efsdesk.engine.attack_plans import Forecast, Gain, Planner, Posting, Proposal
from efsdesk.engine.draft import Draft
from efsdesk.rules.hexwar import plans
from efsdesk.rules.hexwar.actions import Move
from efsdesk.rules.hexwar.outlook.forecasts import Sharing, targets_of
from efsdesk.rules.hexwar.outlook.gather.gathering import Gathered, gather
from efsdesk.rules.hexwar.outlook.gather.posts import Limits
from efsdesk.rules.hexwar.outlook.outlook import Outlook
from efsdesk.rules.hexwar.outlook.referee import P
from efsdesk.rules.hexwar.turn.steps import moving_to_attack

_FAIR_SHARE = 1.25
"""Of several targets, each first gets an attack worth this much: about two chances in three of the hex."""


class HexPlanner(Planner, Generic[P]):
    def __init__(self, outlook: Outlook[P]) -> None:
        self._outlook, self._now = outlook, outlook.now

    @property
    def targets(self) -> tuple[Space, ...]:
        return targets_of(self._outlook)

    def refusal(self, target: Space) -> Refusal | None:
        if not moving_to_attack(self._now, self._outlook.side):
            return Refusal("Targets are marked in the movement phase before your combat")
        if not self._now.troops(target, self._outlook.enemy):
            return Refusal(f"There is no enemy to attack in {self._now.board.title(target)}")
        return None

    def toggle(self, target: Space) -> Action:
        return plans.UnmarkTarget(target) if target in self.targets else plans.MarkTargets((target,))

    def forecasts(self, supposing: Proposal | None = None) -> list[Forecast]:
        if supposing is None:
            return self._as_it_stands
        outlook, moves = self._outlook, self._moves(supposing)
        if supposing.targets:
            marked = Draft[P](self._now.scenario, self._now.state)
            self._marking(supposing).perform(marked)
            outlook = Outlook(outlook.referee, marked.now, outlook.side)
        return Sharing(outlook.after(moves), moves).forecasts()

    @cached_property
    def _as_it_stands(self) -> list[Forecast]:
        return Sharing(self._outlook).forecasts()

    def gains(self, pieces: Sequence[str], lit: Container[Space]) -> Mapping[Space, Gain]:
        now, outlook, rules = self._now, self._outlook, self._outlook.referee.attack_rules
        gains: dict[Space, Gain] = {}
        for forecast in self._as_it_stands:
            target, supplied = forecast.target, forecast.supplied is not False
            others = [now.pieces[id] for id in forecast.attackers if id not in pieces]
            without = outlook.planned(others, target, supplied).attack
            for space in now.grid.neighbours(target):
                if space not in lit or space in gains or now.troops(space, outlook.enemy):
                    continue
                force, strength = others, without
                for id in sorted(pieces, key=lambda id: rules.range(now, now.pieces[id])):
                    joined = [*force, replace(now.pieces[id], space=space)]
                    if (attack := outlook.planned(joined, target, supplied).attack) > strength:
                        force, strength = joined, attack
                obliged = not set(self.targets).issuperset(rules.obliged(now, outlook.side, space))
                if strength > without:
                    gains[space] = Gain(target, strength - without, obliged)
        return gains

    def gather(self, targets: Sequence[Space]) -> Proposal:
        """Several targets first get a fair share each, and then each in turn takes what is left."""
        targets = sorted(targets, key=[*self.targets, *targets].index)
        found: dict[Space, Gathered] = {}
        for enough in (_FAIR_SHARE, float("inf")) if len(targets) > 1 else (float("inf"),):
            for target in targets:
                others = {other: plan for other, plan in found.items() if other != target}
                earlier = [post for plan in others.values() for post in plan.posts]
                if plan := gather(self._outlook, target, self._limits(target, targets, others, enough), earlier):
                    found = others | {target: plan}
        postings: dict[str, Posting] = {}
        for target, plan in found.items():
            for post in plan.posts:
                postings.setdefault(post.unit, Posting(post.unit, post.hex, target))
        return Proposal(tuple(targets), tuple(postings.values()))

    def actions(self, proposal: Proposal) -> list[Action]:
        return [self._marking(proposal), *(Move((id,), space) for id, space in self._moves(proposal).items())]

    def _moves(self, proposal: Proposal) -> dict[str, Space]:
        return {unit: to for unit, to, _ in proposal.postings if to != self._now.pieces[unit].space}

    def _marking(self, proposal: Proposal) -> plans.MarkTargets:
        return plans.MarkTargets(proposal.targets, proposal.postings)

    def _limits(self, target: Space, now: Sequence[Space], others: Mapping[Space, Gathered], enough: float) -> Limits:
        """`now` are the targets being gathered for. Any other keeps its own, but for a unit that is next to both."""
        promises, beside = plans.promises(self._now), self._now.grid.neighbours(target)
        settled = [forecast for forecast in self._as_it_stands if forecast.target not in now]
        taken = {id for id, promised in promises.items() if any(promised == each.target for each in settled)}
        spent: Counter[str] = Counter()
        for forecast in settled:
            taken.update(id for id in forecast.attackers if self._now.pieces[id].space not in beside)
            spent.update(forecast.depots)
        for plan in others.values():
            taken.update(post.unit for post in plan.posts)
            spent.update(plan.depots)
        return Limits(taken | spent.keys(), spent, {*self.targets, *now}, enough)
