"""What players at a real table must be told and given, beyond the position and the turn track."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec import Struct

from efsdesk.board import Board, Space
from efsdesk.engine.display import Chart, Face, Symbol


class Term(NamedTuple):
    """One of a scenario's own provisions, such as its supply sources."""

    topic: str
    text: str


class Stock(NamedTuple):
    """So many counters alike, with their printed sides."""

    faces: tuple[Face, ...]
    copies: int = 1


class TablePlay(Struct, frozen=True, kw_only=True):
    turns: range = range(0)
    """Those still to be played."""
    opens_with: str = ""
    """The title of the phase that is played first."""
    sequence: tuple[str, ...] = ()
    """The titles of a turn's phases."""
    terms: tuple[Term, ...] = ()
    places: tuple[Term, ...] = ()
    """The terms that are lists of spaces."""
    theatre: frozenset[Space] = frozenset()
    """The spaces that the printed map must have, if it can do without some."""
    weather: Mapping[int, str] = {}
    """For each turn, what it is or how it is rolled."""
    due: Mapping[str, int] = {}
    """The turn of each piece that arrives later."""
    directions: Mapping[str, tuple[str, ...]] = {}
    """For each piece that needs it: where it sets up or enters, and when it is released or withdrawn."""
    counter_notes: tuple[str, ...] = ()
    """What the colours and the other figures of this scenario's counters mean."""
    boxes: tuple[str, ...] = ()
    """The places off the map in which each side keeps counters."""
    markers: tuple[Stock, ...] = ()
    """Those that keep the game's records, and the pieces that can be bought."""
    idle_markers: frozenset[Face] = frozenset()
    idle_clauses: frozenset[str] = frozenset()
    """The ruleset's markers and clauses for which this scenario has no use. `EUP-` stands for a whole series."""
    idle_charts: frozenset[str] = frozenset()
    """The clauses of charts whose figures a kit has on its counters or its card."""
    last_clauses: tuple[str, ...] = ()
    """The series that a rule book has at its end, since they add to the others."""
    charts: tuple[Chart, ...] = ()
    """They take the places of the ruleset's with the same titles."""
    chart_keys: Mapping[str, tuple[str, ...]] = {}
    """For a chart's clause, the others that say what its cells mean. Those most used in play come first, in order."""

    def uses(self, clause: str) -> bool:
        return self.idle_clauses.isdisjoint((clause, clause.rstrip("0123456789")))


RECORD_TRACK = 50
"""The boxes of the printed track on which points are kept."""


def tally(palette: str, symbol: str, caption: str) -> Stock:
    """A marker for the record track, which is turned over on its second lap."""
    return Stock(tuple(Face(palette, symbol, lap, caption=caption) for lap in ("", f"+{RECORD_TRACK}")))


def lettered(caption: str, *words: str) -> Stock:
    """A marker with a word on each side."""
    return Stock(tuple(Face("marker", "word", caption=caption, art=Symbol(text=word)) for word in words))


def in_runs(board: Board, spaces: Iterable[Space]) -> str:
    """Such as "0101–0106, 0203": three or more labels that count on are given by their ends."""
    parts = (re.fullmatch(r"(?s)(.*?)(\d{0,9})", label) for label in map(board.label, set(spaces)))
    runs: list[list[str]] = []
    following = None
    for stem, number, label in sorted((part[1], int(part[2] or -2), part[0]) for part in parts if part):
        if (stem, number) != following:
            runs.append([])
        runs[-1].append(label)
        following = stem, number + 1
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs)
