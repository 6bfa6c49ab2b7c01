"""How well and how fast the computer plays: python -m tests.benchmark.opponent [SCENARIO ...]"""

import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from efsdesk.formats import bundled_scenarios, open_file
from efsdesk.opponent import PLAYERS, play_out

SMALL = ("dnieper-crossing", "europa-cherbourg", "north-sea")
ATTACKED_BY_THE_ALLIES = ("europa-cherbourg",)


def winner(name, players, seed):
    """The index of the winning side, or None; and the most CPU seconds that one side took in one turn."""
    game, thought = open_file(name).game(seed), Counter()
    sides = list(game.rules.vocabulary.sides)

    class Timed:
        """Charges a side for its thinking and for the referee's work on its action."""

        last = (None, time.process_time())

        def __init__(self, player):
            self.player = player

        def choose(self, rules, view, prompt):
            thought[Timed.last[0]] += time.process_time() - Timed.last[1]
            Timed.last = ((view.state.turn, prompt.side), time.process_time())
            return self.player.choose(rules, view, prompt)

    for side, player in zip(sides, players, strict=True):
        for action in game.rules.attentive(game.seen, side) if player == "computer" else ():
            game.act(action)
    play_out(game, {side: Timed(PLAYERS[p](f"{seed}/{side}")) for side, p in zip(sides, players, strict=True)})
    won = game.outcome().winner
    return (sides.index(won) if won else None), max(thought.values())


def row(pool, name):
    seeds = range(1, 21 if name in SMALL else 4)
    attacker = int(name in ATTACKED_BY_THE_ALLIES)

    def games(*players):
        return list(pool.map(winner, *zip(*((name, players, seed) for seed in seeds), strict=True)))

    def wins(results, side):
        return f"{sum(won == side for won, _ in results)} of {len(results)}"

    mirror = games("computer", "computer")
    cells = (
        f"`{name}`",
        wins(games("computer", "random"), 0),
        wins(games("random", "computer"), 1),
        wins(games(*("computer", "passive")[:: -1 if attacker else 1]), attacker),
        " : ".join(str(sum(won == side for won, _ in mirror)) for side in (0, 1)),
        f"{max(seconds for _, seconds in mirror):.1f} s",
    )
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    print("| Scenario | As Axis, against random | As the other side, against random | Attacking passive", end="")
    print(" | Against itself, Axis : other | Longest half-turn |\n" + "| --- " * 6 + "|")
    with ProcessPoolExecutor() as pool:
        for name in sys.argv[1:] or [name for name in bundled_scenarios() if name != "special-units"]:
            print(row(pool, name), flush=True)
