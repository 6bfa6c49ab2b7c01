"""What many games say of a scenario."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from statistics import NormalDist, median_low
from typing import NamedTuple

from efsdesk.board import Border, Space
from efsdesk.engine.game import Game
from efsdesk.opponent.arena.match import Result
from efsdesk.rules.hexwar.setup import HexSetup

MOST_GAMES = 100_000
Z_95 = NormalDist().inv_cdf(0.975)


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95% interval of a rate. Unlike the usual one, it holds for few games and for one-sided results."""
    if not trials:
        return 0.0, 1.0
    rate, spread = successes / trials, Z_95 * Z_95 / trials
    centre = (rate + spread / 2) / (1 + spread)
    half = math.sqrt(spread * rate * (1 - rate) + spread * spread / 4) / (1 + spread)
    # Rounding must not leave a rate of 0 or 1 outside its own interval.
    return (centre - half if successes else 0.0), (centre + half if successes < trials else 1.0)


class ObjectiveRecord(NamedTuple):
    """In how many games an objective fell in each turn, and in how many it ended in other hands."""

    space: Space
    name: str
    falls: Counter[int]
    kept: int

    @property
    def usual_turn(self) -> int | None:
        return median_low(self.falls.elements()) if self.falls else None


class Balance:
    """It is the same in whatever order the games end. Rates and leads are those of the `first` side."""

    def __init__(self, opening: Game, results: Iterable[Result] = ()) -> None:
        self.sides = opening.rules.vocabulary.sides
        self.first = next(iter(self.sides))
        self.board = opening.scenario.board
        self.wins = dict.fromkeys(self.sides, 0)
        self.levels = Counter[str]()
        self.front, self.ground = Counter[Border](), Counter[Space]()
        self.leads_by_turn = defaultdict[int, list[int]](list)
        """The lead at the end of each turn, in every game that lasted so long."""
        self._falls = {space: Counter[int]() for space in opening.rules.holders(opening.view(None))}
        self._kept = Counter[Space]()
        self._leads: dict[int, int] = {}
        self._on_points: list[int] = []
        self._outright = Counter[str | None]()
        setup = opening.scenario.setup
        self._drawn_leads = setup.victory.drawn_leads(self.first) if isinstance(setup, HexSetup) else 0
        for result in results:
            self.add(result)

    def add(self, result: Result) -> None:
        self._leads[result.seed] = result.lead
        if result.winner:
            self.wins[result.winner] += 1
        if result.level:
            self.levels[result.level] += 1
        if result.outright:
            self._outright[result.winner] += 1
        else:
            self._on_points.append(result.lead)
        for turn, lead in {half.turn: half.lead_after for half in result.halves}.items():
            self.leads_by_turn[turn].append(lead)
        for space, turn in result.falls.items():
            self._falls[space][turn] += 1
        self._kept.update(result.taken)
        self.front.update(result.front)
        self.ground.update(result.ground)

    @property
    def games(self) -> int:
        return len(self._leads)

    @property
    def draws(self) -> int:
        return self.games - sum(self.wins.values())

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins[self.first], self.games)

    @property
    def scores(self) -> list[int]:
        """The final leads, in the order of their seeds."""
        return [self._leads[seed] for seed in sorted(self._leads)]

    @property
    def objectives(self) -> list[ObjectiveRecord]:
        return [
            ObjectiveRecord(space, self.board.title(space), falls, self._kept[space])
            for space, falls in self._falls.items()
        ]

    def wins_at(self, threshold: int) -> int:
        """How many of these games the first side would have won, had it needed this lead."""
        return self._outright[self.first] + sum(lead >= threshold for lead in self._on_points)

    @property
    def even_threshold(self) -> int:
        """The lead that brings the two sides' wins nearest to each other; of several as good, the middle one."""
        if not self._leads:
            return 0
        leads, (first, second) = sorted(self._on_points), self.sides
        span = leads or list(self._leads.values())
        misses = {}
        for threshold in range(min(span), max(span) + self._drawn_leads + 2):
            won = self._outright[first] + len(leads) - bisect_left(leads, threshold)
            lost = self._outright[second] + bisect_left(leads, threshold - self._drawn_leads)
            misses[threshold] = abs(won - lost)
        least = min(misses.values())
        return median_low(threshold for threshold, miss in misses.items() if miss == least)

    def rate_in_words(self) -> str:
        low, high = self.interval
        rate = self.wins[self.first] / self.games
        return f"{self.sides[self.first]} wins {rate:.0%} (95% interval {low:.0%} to {high:.0%})"

    def wins_in_words(self) -> str:
        counts = [f"{title} {self.wins[side]}" for side, title in self.sides.items()]
        wins = ", ".join([*counts, f"drawn {self.draws}"] if self.draws else counts)
        levels = ", ".join(f"{level} {count}" for level, count in sorted(self.levels.items()))
        return f"{wins} ({levels})" if levels else wins

    def threshold_in_words(self) -> str:
        even = self.even_threshold
        drawn = self._outright[None] + sum(even - self._drawn_leads <= lead < even for lead in self._on_points)
        won = f"{self.sides[self.first]} would have won {self.wins_at(even)} of {self.games}"
        if drawn:
            won += f", and drawn {drawn}"
        return f"With a threshold of {even}, {won}"
