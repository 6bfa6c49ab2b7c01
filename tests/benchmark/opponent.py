"""How well and how fast the computer plays, against its targets: python -m tests.benchmark.opponent --help

Each finished game is added to a results file, so a stopped run resumes and rows share their games. A game is known
there by its scenario's content, its players, its seed and a --label, which is a digest of the program unless given.
"""

import argparse
import hashlib
import math
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from statistics import fmean, stdev
from typing import NamedTuple

import msgspec

import efsdesk
from efsdesk.bundle import RESOURCES
from efsdesk.formats import bundled_scenarios, open_file
from efsdesk.opponent.arena.balance import Z_95, wilson
from efsdesk.opponent.arena.match import Match, Result, play_all
from efsdesk.opponent.packing import packed

MAIN = "smolensk"
NO_BATTLES = ("special-units",)


class Pairing(NamedTuple):
    """A scenario, and the players of its first and second side."""

    scenario: str
    first: str
    second: str


class Ledger:
    """The games that have been played, and their file."""

    def __init__(self, path, label, scenarios, seeds):
        self.path, self.label, self.seeds = path, label, seeds
        self.scenarios = {name: open_file(name).scenario for name in scenarios}
        self.digests = {name: digest([content(scenario)]) for name, scenario in self.scenarios.items()}
        self.results = {}
        path.touch()
        for line in path.read_bytes().splitlines():
            # A run that was killed may have left half a line.
            with suppress(msgspec.DecodeError):
                key, result = msgspec.json.decode(line, type=tuple[str, Result])
                self.results[key] = result

    def sides(self, name):
        return list(self.scenarios[name].rules.vocabulary.sides)

    def key(self, pairing, seed):
        return f"{self.label} {self.digests[pairing.scenario]} {pairing.first} {pairing.second} {seed}"

    def played(self, *pairings):
        """For each seed that all these pairings have played, their results."""
        rows = ([self.results.get(self.key(pairing, seed)) for pairing in pairings] for seed in self.seeds)
        return [row for row in rows if all(row)]

    def play(self, pairings, processes):
        """A seed at a time, so that a stopped run has whole pairs for every row."""
        openings = {name: packed(scenario) for name, scenario in self.scenarios.items()}
        missing = {}
        for seed in self.seeds:
            for pairing in pairings:
                if (key := self.key(pairing, seed)) not in self.results:
                    players = dict(zip(self.sides(pairing.scenario), pairing[1:], strict=True))
                    missing[key] = Match(openings[pairing.scenario], players, seed)
        keys = {id(match): key for key, match in missing.items()}
        with closing(play_all(missing.values(), processes)) as results, self.path.open("ab", buffering=0) as file:
            for done, (match, result) in enumerate(results, 1):
                key = keys[id(match)]
                self.results[key] = result
                file.write(b"\n" + msgspec.json.encode((key, result)))
                print(f"{done} of {len(missing)}: {key}: lead {result.lead}", file=sys.stderr)


def content(scenario):
    board = scenario.board
    parts = (scenario.setup, scenario.charts, board.terrain, board.kinds, board.geometry.count)
    lines = [{kind: sorted(borders) for kind, borders in layer.items()} for layer in (board.borders, board.routes)]
    return msgspec.json.encode((parts, lines), order="deterministic")


def digest(parts):
    return hashlib.sha256(b"".join(parts)).hexdigest()[:10]


def program_digest():
    package = Path(efsdesk.__file__).parent
    code = [path for part in ("board", "engine", "rules", "opponent") for path in (package / part).rglob("*.py")]
    return digest(path.read_bytes() for path in sorted([*code, *RESOURCES.rglob("*.toml")]))


def mean_and_margin(values):
    """The mean, and half the width of its interval by Student's t. One value has an infinite margin."""
    freedom = len(values) - 1
    if freedom < 1:
        return fmean(values), math.inf
    # Beyond the table, the first terms of t's series in 1 / freedom are good to 1%.
    series = Z_95 + (Z_95**3 + Z_95) / (4 * freedom) + (5 * Z_95**5 + 16 * Z_95**3 + 3 * Z_95) / (96 * freedom**2)
    t = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}.get(freedom, series)
    return fmean(values), t * stdev(values) / math.sqrt(len(values))


def with_margin(values):
    mean, margin = mean_and_margin(values)
    return f"{mean:+.1f} ± {margin:.1f} VP"


def with_interval(count, total):
    low, high = wilson(count, total)
    return f"{count / total:.0%} ({low:.0%} to {high:.0%})"


class Rows:
    """Each row gives the pairings that it needs, and a function from their results, by seed, to its line.

    A line is a title, the target, what was measured, and whether that meets the target.
    """

    NAMES = ("first", "second", "ahead", "supply", "last", "hard", "mirror", "time")

    def __init__(self, ledger, name, player, yardstick, hard):
        self.name, self.player, self.hard_player = name, player, hard
        self.sides = ledger.sides(name)
        self.titles = list(ledger.scenarios[name].rules.vocabulary.sides.values())
        self.has_attack_supply = ledger.scenarios[name].rules.name == "efs"
        self.as_first, self.as_second = Pairing(name, player, yardstick), Pairing(name, yardstick, player)
        self.yardstick = Pairing(name, yardstick, yardstick)

    def first(self):
        def line(games):
            gains = [ours.lead - plain.lead for ours, plain in games]
            return f"as {self.titles[0]}", "5 VP more than easy", with_margin(gains), fmean(gains) >= 5

        return ([self.as_first, self.yardstick], line) if self.name == MAIN else None

    def second(self):
        def line(games):
            saved = [plain.lead - ours.lead for ours, plain in games]
            return f"as {self.titles[1]}", "concedes 4 VP fewer", with_margin(saved), fmean(saved) >= 4

        return ([self.as_second, self.yardstick], line) if self.name == MAIN else None

    def ahead(self):
        return [self.as_first, self.as_second], lambda games: self._both_seats("both seats together", "easy", games)

    def hard(self):
        pairings = [
            Pairing(self.name, self.hard_player, self.player),
            Pairing(self.name, self.player, self.hard_player),
        ]
        return pairings, lambda games: self._both_seats(f"`{self.hard_player}`, both seats", "normal", games)

    def supply(self):
        def line(games):
            seats = self._seats(games)
            attacks = sum(result.attacks.get(side, 0) for side, result in seats)
            without = sum(result.unsupplied_attacks.get(side, 0) for side, result in seats)
            measured = f"{with_interval(without, attacks)} of {attacks}" if attacks else "no attacks"
            return "attacks without Attack Supply", "under 10%", measured, without < 0.1 * attacks if attacks else None

        return ([self.as_first, self.as_second], line) if self.has_attack_supply else None

    def last(self):
        def line(games):
            lost = []
            for side, result in self._seats(games):
                half = result.halves[-1]
                if half.side != side:
                    fall = half.lead_before - half.lead_after
                    lost.append(max(0, fall if side == self.sides[0] else -fall))
            return "VP lost in the last half-turn", "under 1", with_margin(lost or [0]), fmean(lost or [0]) < 1

        return [self.as_first, self.as_second], line

    def mirror(self):
        def line(games):
            wins = [sum(result.winner == side for (result,) in games) for side in self.sides]
            rates = [f"{title} {with_interval(n, len(games))}" for title, n in zip(self.titles, wins, strict=True)]
            met = all(0.3 <= count / len(games) <= 0.7 for count in wins)
            return "against itself", "each side wins 30% to 70%", ", ".join(rates), met

        return [Pairing(self.name, self.player, self.player)], line

    def time(self):
        def line(games):
            seconds = [half.seconds for side, game in self._seats(games) for half in game.halves if half.side == side]
            measured = f"mean {fmean(seconds):.1f} s, longest {max(seconds):.1f} s"
            target, met = ("within 10 s", max(seconds) <= 10) if self.name == MAIN else ("", None)
            return "CPU time of a half-turn", target, measured, met

        return [self.as_first, self.as_second], line

    def _seats(self, games):
        """Each game of the measured player, with its side."""
        return [seat for pair in games for seat in zip(self.sides, pair, strict=True)]

    def _both_seats(self, title, other, games):
        """The sum of its gains in the two seats, in which the other's game against itself cancels out."""
        gains = [as_first.lead - as_second.lead for as_first, as_second in games]
        wins = sum(result.winner == side for side, result in self._seats(games))
        return title, f"ahead of {other}", f"{with_margin(gains)}; won {wins} of {2 * len(games)}", fmean(gains) > 0


def seed_range(text):
    first, _, last = text.rpartition("-")
    return range(int(first or 1), int(last) + 1)


def arguments(argv):
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenarios", nargs="*", help="names or files; every bundled battle if none is given")
    parser.add_argument("--rows", nargs="+", choices=Rows.NAMES, default=Rows.NAMES)
    parser.add_argument("--seeds", type=seed_range, default="30", metavar="N|A-B", help="seeds 1 to N, or A to B")
    parser.add_argument("--processes", type=int, help="all cores if not given")
    parser.add_argument("--results", type=Path, default=Path(tempfile.gettempdir(), "efsdesk-opponent.jsonl"))
    parser.add_argument("--label", help="go on with the games under this label although the program has changed")
    parser.add_argument("--report", action="store_true", help="print what the results file has, and play nothing")
    parser.add_argument("--player", default="computer")
    parser.add_argument("--yardstick", default="computer:easy")
    parser.add_argument("--hard", default="computer:hard")
    return parser.parse_args(argv)


def main(argv=None):
    args = arguments(argv)
    names = args.scenarios or [name for name in bundled_scenarios() if name not in NO_BATTLES]
    ledger = Ledger(args.results, args.label or program_digest(), names, args.seeds)
    tables = [Rows(ledger, name, args.player, args.yardstick, args.hard) for name in names]
    rows = [(table.name, *row) for kind in args.rows for table in tables if (row := getattr(table, kind)())]
    if not args.report:
        with suppress(KeyboardInterrupt):
            ledger.play([pairing for _, pairings, _ in rows for pairing in pairings], args.processes)
    print(f"Label {ledger.label}; intervals are 95%.\n")
    print("| | Target | Measured | Seeds | |\n| --- | --- | --- | --- | --- |")
    for name, pairings, line in rows:
        if games := ledger.played(*pairings):
            title, target, measured, met = line(games)
            verdict = {True: "met", False: "**missed**", None: ""}[met]
            print(f"| `{name}`, {title} | {target} | {measured} | {len(games)} | {verdict} |")


if __name__ == "__main__":
    main()
