"""The score and the result. A game subclasses `Scoring` where its rules differ."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Generic, Protocol, cast

from efsdesk.board import Space
from efsdesk.board.bits import HexSet
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.display import Outcome, ScoreLine
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.scoring import ledger
from efsdesk.engine.scoring.ending import headline, sudden_outcome
from efsdesk.engine.scoring.ledger import side_title
from efsdesk.rules.hexwar.ownership import Objective
from efsdesk.rules.hexwar.position import H, HexPosition
from efsdesk.rules.hexwar.victory.stakes import InSupply, Stake, stakes_of, terms_of
from efsdesk.rules.hexwar.victory_terms import Level


class Scoring(Generic[H]):
    """Each side scores for itself, and the result goes by the first side's lead. `rules` are the clauses cited."""

    rules: tuple[str, ...] = ()
    one_total = False
    """Whether ground scores only for the first side unless it names another, and that side must have a lead of 1."""

    # What a game may say in its own way

    def is_supplied(self, now: H, side: str, space: Space) -> bool:
        """Whether the side's supply reaches a hex."""
        return space in _supply_area(now, side)

    def counts_as_supplied(self, now: H, side: str, space: Space) -> bool:
        """Whether ground is as good as in supply, although none reaches it now."""
        return False

    def end_points(self, now: H, stake: Stake) -> int:
        return stake.terms.points

    def proviso(self, stake: Stake) -> str:
        """What else bears on `end_points`, as the end of a sentence."""
        return ""

    def own_points(self, now: H, side: str) -> int:
        """Those that the game's own rules have given, outside the ledger."""
        return 0

    def own_lines(self, now: H) -> Iterable[ScoreLine]:
        """How `own_points` came about."""
        return ()

    def own_conditions(self, scenario: Scenario) -> Sequence[str]:
        return ()

    # The same for every game

    def scorers(self, scenario: Scenario, stake: Stake) -> Sequence[str]:
        if stake.terms.side:
            return (stake.terms.side,)
        sides = tuple(scenario.rules.vocabulary.sides)
        return sides[:1] if self.one_total else sides

    def supply(self, now: H, traced: InSupply | None = None) -> InSupply:
        """A trial has `traced` it more cheaply."""
        reaches = traced or partial(self.is_supplied, now)
        return lambda side, space: self.counts_as_supplied(now, side, space) or reaches(side, space)

    def score(self, now: H, traced: InSupply | None = None) -> dict[str, int]:
        in_supply = self.supply(now, traced)
        points = {side: self.own_points(now, side) + ledger.earned(now, side) for side in now.sides}
        for stake in stakes_of(now.scenario):
            for side in self.scorers(now.scenario, stake):
                if stake.holds(now, side, in_supply):
                    points[side] += self.end_points(now, stake)
        return points

    def lead(self, now: H, side: str) -> int:
        score = self.score(now)
        return score[side] - score[now.foe(side)]

    def worth(self, now: H, stake: Stake, side: str) -> int:
        """What it would still bring a side that took it now and kept it."""
        terms, turn = stake.terms, now.state.turn
        turns = min(terms.until or now.setup.turns, now.setup.turns) - max(turn, terms.turn) + 1
        income = terms.each_turn * max(0, turns) if now.state.steps else 0
        return self.end_points(now, stake) + income + stake.for_capture(now, side, turn)

    def objective(self, now: H, stake: Stake, in_supply: InSupply) -> Objective:
        points = {side: self.worth(now, stake, side) for side in self.scorers(now.scenario, stake)}
        scoring = next((side for side in points if stake.holds(now, side, in_supply)), None)
        return Objective(stake.hex, points, scoring or self.owner(now, stake), scoring)

    def owner(self, now: H, stake: Stake) -> str | None:
        return next((side for side in now.sides if stake.ground.held(now, side)), None)

    def levels(self, scenario: Scenario) -> list[Level]:
        """Every result, from the first side's best down. The last has no `at_least`."""
        victory, (first, second) = terms_of(scenario), scenario.rules.vocabulary.sides
        if victory.levels:
            ranked = sorted(victory.levels, key=lambda level: (level.at_least is None, -(level.at_least or 0)))
            return ranked if ranked[-1].at_least is None else [*ranked, Level(side=second)]
        if victory.threshold is None and not self.one_total:
            return [Level(at_least=1, side=first), Level(at_least=0), Level(side=second)]
        return [Level(at_least=1 if victory.threshold is None else victory.threshold, side=first), Level(side=second)]

    def needed(self, scenario: Scenario, side: str) -> int | None:
        """The least lead with which this side wins, if any does and any does not."""
        levels, first = self.levels(scenario), next(iter(scenario.rules.vocabulary.sides))
        if side == first:
            return next((level.at_least for level in reversed(levels) if level.side == side), None)
        floor = next((level.at_least for level in reversed(levels) if level.side != side), None)
        return None if floor is None else 1 - floor

    def standing(self, now: H) -> str:
        """For the status bar."""
        score, (first, second) = self.score(now), now.sides
        needed = self.needed(now.scenario, first)
        if self.one_total and not score[second] and needed is not None:
            return f"{score[first]} VP; the {side_title(now, first)} needs {needed}"
        return ", ".join(f"{side_title(now, side)} {points} VP" for side, points in score.items())

    def outcome(self, now: H) -> Outcome:
        score, (first, second) = self.score(now), now.sides
        sheet = (*self._ground_lines(now), *self.own_lines(now), *ledger.score_lines(now))
        lines = tuple(self._told(now, line) for line in sheet)
        if sudden := sudden_outcome(now, lines, sheet):
            return sudden
        lead = score[first] - score[second]
        level = next(level for level in self.levels(now.scenario) if level.at_least is None or lead >= level.at_least)
        title = headline(now, level.side, level.name)
        return Outcome(level.side, title, (*lines, self._summed_up(now, score)), level.name, sheet)

    def cited(self, text: str) -> str:
        return f"{text} ({', '.join(self.rules)})" if self.rules else text

    def _ground_lines(self, now: H) -> Iterator[ScoreLine]:
        in_supply = self.supply(now)
        for stake in stakes_of(now.scenario):
            points, proviso, sides = self.end_points(now, stake), self.proviso(stake), self.scorers(now.scenario, stake)
            if not points and not proviso:
                continue
            holders = [side for side in sides if stake.holds(now, side, in_supply)]
            for side in holders:
                yield ScoreLine(stake.ground.title, side, points, "held now", stake.hex)
            if not holders:
                lack = self._lack(now, stake, sides)
                yield ScoreLine(stake.ground.title, note=f"{lack} (worth {points} VP)", space=stake.hex)

    def _lack(self, now: H, stake: Stake, sides: Sequence[str]) -> str:
        owned = {side: len(stake.ground.owned(now, side)) for side in sides}
        side = max(owned, key=lambda side: owned[side])
        if owned[side] >= stake.ground.need:
            return f"held by the {side_title(now, side)} side, but out of supply"
        if stake.ground.need > 1:
            return f"{side_title(now, side)} {owned[side]} of {stake.ground.need} hexes"
        return "not taken"

    def _told(self, now: H, line: ScoreLine) -> str:
        if not line.side:
            return f"{line.cause}: {line.note}"
        if self.one_total and line.side == now.sides[0]:
            return f"{line.cause}: {line.points:+} VP"
        return f"{line.cause}: {line.points} VP to the {side_title(now, line.side)} side"

    def _summed_up(self, now: H, score: dict[str, int]) -> str:
        (first, second), victory = now.sides, terms_of(now.scenario)
        name, needed = side_title(now, first), self.needed(now.scenario, first)
        if self.one_total and not score[second] and needed is not None:
            return f"{self.cited(f'The {name} has {score[first]} VP and needs {needed}')}."
        totals = self.cited(", ".join(f"{side_title(now, side)} {points}" for side, points in score.items()))
        if needed is None or not (self.one_total or victory.levels or victory.threshold is not None):
            return f"{totals}."
        return f"{totals}. The {name} side needs a lead of {needed}, and has {score[first] - score[second]}."


class _HexRules(Protocol):
    scoring: Scoring[HexPosition]

    def supply_area(self, view: HexPosition, side: str) -> HexSet: ...


def scoring_of(scenario: Scenario) -> Scoring[HexPosition]:
    return cast(_HexRules, scenario.rules).scoring


@cached
def _supply_area(now: HexPosition, side: str) -> HexSet:
    return cast(_HexRules, now.scenario.rules).supply_area(now, side)
