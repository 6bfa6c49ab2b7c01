"""The planning interface on `smolensk`, warm. It prints Markdown rows: `python -m tests.benchmark.outlook`."""

import random
import statistics
import time
from collections.abc import Callable
from itertools import combinations

import efsdesk
from efsdesk.rules.hexwar.combat.front import in_contact, troops_beside


def opening(name="smolensk", side="axis"):
    game = efsdesk.load(name)._game
    return game.scenario.rules.outlook(game.view(side), side)


def milliseconds(work: Callable[[], object], times: int = 50) -> float:
    """The median CPU time, after one call to warm the tables."""
    work()
    spent = []
    for _ in range(times):
        start = time.process_time()
        work()
        spent.append(time.process_time() - start)
    return statistics.median(spent) * 1000


def trials():
    outlook, dice = opening(), random.Random(1)
    units, grid = outlook.units("axis"), outlook.now.grid

    plans = iter([{u.id: dice.choice(grid.within(u.hex, 4)) for u in dice.sample(units, 10)} for _ in range(1000)])

    def trial():
        return outlook.after(next(plans))

    def judged():
        after = trial()
        return after.supplied("axis"), after.supplied("soviet"), after.score

    yield "A trial of ten moves", f"{milliseconds(trial):.2f} ms"
    yield "The same, with both sides' supply and the score", f"{milliseconds(judged, 500):.2f} ms"
    yield "The same moves, with the front line", f"{milliseconds(lambda: trial().front):.2f} ms"


def attacks():
    """Every group of up to three units, from where they stand, against each hex in contact."""
    outlook = opening()
    groups = [
        (group, target)
        for target in sorted(in_contact(outlook.now, "axis"))
        for size in (1, 2, 3)
        for group in combinations([piece.id for piece in troops_beside(outlook.now, "axis", target)], size)
    ]

    def rate(read):
        spent = milliseconds(lambda: [read(outlook.attack(*attack)) for attack in groups], times=15)
        return f"{len(groups) * 1000 / spent:,.0f} a second"

    yield "Attack valuations", rate(lambda value: value.column)
    yield "The same, with true outcomes", rate(lambda value: value.outcomes)


def reach():
    outlook = opening()
    for side in outlook.now.sides:
        spent = milliseconds(lambda side=side: outlook.after({}).next_reach(side))
        yield f"The reach of every {side.capitalize()} unit, in a new position", f"{spent:.1f} ms"


MEASURES = [trials, reach, attacks]


def main():
    for measure in MEASURES:
        for what, figure in measure():
            print(f"| {what} | {figure} |")


if __name__ == "__main__":
    main()
