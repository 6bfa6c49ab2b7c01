"""The attack planner of every hex game."""

import dataclasses
import math
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, RefusedError
from efsdesk.engine.draft import Draft
from efsdesk.engine.game import Game
from efsdesk.engine.planning.attack_plans import Assignment, BestAttack, Forecast, Gain, Planner, Proposal
from efsdesk.engine.planning.orders import delegated
from efsdesk.engine.position import where
from efsdesk.engine.worksheet import Item, Worksheet
from efsdesk.rules.hexwar import plans
from efsdesk.rules.hexwar.actions import Move
from efsdesk.rules.hexwar.attack_planner.forecasts import Forecaster, targets_of
from efsdesk.rules.hexwar.attack_planner.search import Gathered, gather
from efsdesk.rules.hexwar.attack_planner.spots import Limits, Spot
from efsdesk.rules.hexwar.outlook import Outlook, Valuation
from efsdesk.rules.hexwar.position import HexPosition
from efsdesk.rules.hexwar.turn.steps import moving_to_attack

_FAIR_SHARE = 0
"""Of several targets, each first gets an attack of this standing: that of the table's middle column."""
_ATTEMPTS = 12
_Groups = Sequence[frozenset[str]]


class HexPlanner(Planner):
    def __init__(self, outlook: Outlook) -> None:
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
            marked = Draft[HexPosition](self._now.scenario, self._now.state)
            plans.MarkTargets(supposing.targets, supposing.assignments).perform(marked)
            outlook = Outlook(outlook.referee, marked.now, outlook.side)
        return Forecaster(outlook.after(moves), moves).forecasts()

    @cached_property
    def _as_it_stands(self) -> list[Forecast]:
        return Forecaster(self._outlook).forecasts()

    def glance(self, pieces: Sequence[str], space: Space) -> list[Forecast]:
        beside = [target for target in self.targets if space in self._now.grid.neighbours(target)]
        joining = beside[0] if beside and not self._obliges(space) else None
        found = []
        for forecast in self._as_it_stands:
            if forecast.target == joining or not set(pieces).isdisjoint(forecast.attackers):
                value = self._joined(forecast, pieces, space if forecast.target == joining else None)
                forecast = _with_figures(forecast, value)
            found.append(forecast)
        return found

    def gains(self, pieces: Sequence[str], lit: Container[Space]) -> Mapping[Space, Gain]:
        gains: dict[Space, Gain] = {}
        for forecast in self._as_it_stands:
            without = self._joined(forecast, pieces, None).attack
            for space in self._now.grid.neighbours(forecast.target):
                if space not in lit or space in gains or self._now.troops(space, self._outlook.enemy):
                    continue
                if (added := self._joined(forecast, pieces, space).attack - without) > 0:
                    gains[space] = Gain(forecast.target, added, self._obliges(space))
        return gains

    def _joined(self, forecast: Forecast, pieces: Sequence[str], space: Space | None) -> Valuation:
        """The attack with those of these units that add to it from a hex, or with None without them."""
        now, outlook, supplied = self._now, self._outlook, forecast.supplied is not False
        force = [now.pieces[id] for id in forecast.attackers if id not in pieces]
        value = outlook.planned(force, forecast.target, supplied)
        if space is None:
            return value
        for id in sorted(pieces, key=lambda id: outlook.referee.attack_rules.range(now, now.pieces[id])):
            larger = [*force, replace(now.pieces[id], space=space)]
            if (tried := outlook.planned(larger, forecast.target, supplied)).attack > value.attack:
                force, value = larger, tried
        return value

    def _obliges(self, launch: Space) -> bool:
        obliged = self._outlook.referee.attack_rules.obliged(self._now, self._outlook.side, launch)
        return not set(self.targets).issuperset(obliged)

    def gather(self, targets: Sequence[Space]) -> Proposal:
        """Each of several first gets a fair share of the units nearest to it. Then the weakest picks from the rest."""
        targets = sorted(targets, key=[*self.targets, *targets].index)
        found: dict[Space, Gathered] = {}

        def gather_for(
            target: Space, refused: _Groups = (), enough: float = math.inf, farther: Iterable[str] = ()
        ) -> None:
            limits = self._limits(target, targets, [plan for other, plan in found.items() if other != target])
            limits = dataclasses.replace(limits, taken={*limits.taken, *farther}, enough=enough, refused=refused)
            plan = gather(self._outlook, target, limits)
            if plan and (target not in found or plan.standing >= found[target].standing):
                # Its moves were judged after all the others'.
                found.pop(target, None)
                found[target] = plan

        if len(targets) > 1:
            for target in targets:
                gather_for(target, enough=_FAIR_SHARE, farther=self._nearer_another(target, targets))
        for target in sorted(targets, key=lambda target: found[target].standing if target in found else -math.inf):
            gather_for(target)
        self._make_legal(found, gather_for)
        assignments: dict[str, Assignment] = {}
        for target, plan in found.items():
            for spot in plan.spots:
                # A promise would make an attacker of a unit that only makes room.
                promised = spot.attacks or spot.unit in plan.depots
                assignments.setdefault(spot.unit, Assignment(spot.unit, spot.hex, target if promised else None))
        return Proposal(tuple(targets), tuple(assignments.values()))

    def best_attack(self, target: Space) -> BestAttack | None:
        found: dict[Space, Gathered] = {}

        def gather_for(target: Space, refused: _Groups = ()) -> None:
            if plan := gather(self._outlook, target, Limits(refused=refused, plain=True)):
                found[target] = plan

        if self._now.troops(target, self._outlook.enemy):
            gather_for(target)
        self._make_legal(found, gather_for)
        if not (plan := found.get(target)):
            return None
        moves = tuple(Assignment(spot.unit, spot.hex) for spot in plan.spots if spot.moves)
        then, odds = self._outlook.after({move.unit: move.to for move in moves}), self._now.scenario.rules.odds
        ids = tuple(spot.unit for spot in plan.spots if spot.attacks)
        options = then.planned(then.now.on_map(ids), target, plan.supplied).options
        if not plan.supplied:
            options += ("unsupplied",)
        real = odds(then.now, ids, target, options)
        forecast = Forecast(
            target, real, ids, options, supplied=plan.supplied, depots=plan.depots, obliged=plan.obliged
        )
        return BestAttack(moves, odds(then.now, ids, target, ()) if options else real, forecast)

    def _make_legal(self, found: dict[Space, Gathered], gather_for: Callable[[Space, _Groups], None]) -> None:
        """Gather again for any target whose moves the referee refuses, and in the end give it up."""
        refused: list[frozenset[str]] = []
        while units := _stuck(self._outlook, [spot for plan in found.values() for spot in plan.spots]):
            target = next(t for t, plan in found.items() if any(p.unit == units[-1] and p.moves for p in plan.spots))
            del found[target]
            refused.append(frozenset(units))
            if len(refused) < _ATTEMPTS:
                gather_for(target, refused)

    def actions(self, proposal: Proposal) -> list[Action]:
        moves = [Move((id,), space) for id, space in self._moves(proposal).items()]
        return [plans.MarkTargets(proposal.targets, proposal.assignments), *moves]

    def _moves(self, proposal: Proposal) -> dict[str, Space]:
        return {unit: to for unit, to, _ in proposal.assignments if to != self._now.pieces[unit].space}

    def _nearer_another(self, target: Space, targets: Sequence[Space]) -> Iterator[str]:
        now, distance = self._now, self._now.grid.distance
        for piece in now.placed(self._outlook.side):
            away = {other: distance(where(piece), other) for other in targets}
            if now.fights(piece) and min(away.values()) < away[target]:
                yield piece.id

    def _limits(self, target: Space, gathering: Sequence[Space], others: Sequence[Gathered]) -> Limits:
        """A target that it is not `gathering` for keeps its own, but for a unit that is next to both."""
        promises, beside = plans.promises(self._now), self._now.grid.neighbours(target)
        settled = [forecast for forecast in self._as_it_stands if forecast.target not in gathering]
        taken = {id for id, promised in promises.items() if any(promised == each.target for each in settled)}
        taken.update(delegated(self._now))
        spent: Counter[str] = Counter()
        for forecast in settled:
            taken.update(id for id in forecast.attackers if self._now.pieces[id].space not in beside)
            spent.update(forecast.depots)
        for plan in others:
            taken.update(spot.unit for spot in plan.spots)
            spent.update(plan.depots)
        earlier = {spot.unit: spot.hex for plan in others for spot in plan.spots if spot.moves}
        return Limits(
            taken | spent.keys(), spent, {*self.targets, *gathering}, earlier=earlier, quick=len(gathering) > 1
        )


def _stuck(outlook: Outlook, spots: Sequence[Spot]) -> list[str]:
    """A few units that the referee will not let all move, or none. Some limits show only as moves are made."""
    movers = [spot for spot in spots if spot.moves]
    made = _allowed(outlook, movers) if movers else 0
    if made == len(movers):
        return []
    culprits, last = movers[:made], movers[made]
    for spot in movers[:made]:
        fewer = [other for other in culprits if other != spot]
        if _allowed(outlook, [*fewer, last]) <= len(fewer):
            culprits = fewer
    return [spot.unit for spot in (*culprits, last)]


def _allowed(outlook: Outlook, movers: Sequence[Spot]) -> int:
    """How many of these moves are made before one fails. They are made in a copy that holds no secret."""
    game = Game.rehearsal(outlook.now)
    for count, spot in enumerate(movers):
        try:
            game.act(Move((spot.unit,), spot.hex))
        except RefusedError:
            return count
    return len(movers)


def _with_figures(forecast: Forecast, value: Valuation) -> Forecast:
    title, columns = forecast.sheet.title, value.columns
    if not value.legal:
        return Forecast(forecast.target, Worksheet(title, Refusal("No unit is in place")), price=value.price)
    following = 0 if value.column is None else value.column + 1
    sheet = Worksheet(
        title,
        attack_items=(Item("Attack", value.attack),),
        defense_items=(Item("Defense", value.defense),),
        modifiers=(Item("in all", value.modifier),),
        odds=columns[value.column] if columns and value.column is not None else "",
    )
    next_odds = columns[following] if following < len(columns) else "the next column"
    return replace(forecast, sheet=sheet, price=value.price, next_odds=next_odds)
