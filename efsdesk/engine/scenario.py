"""A scenario in memory: a board, a ruleset's set-up, and the charts that it is played with.

A ruleset's `Setup` subclass is also the description of its file: the reader, the writer and the
editor's forms all follow its fields. `Hex` marks a field that files hold as a printed label.
"""

import dataclasses
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from efsdesk.board import Board, Space
from efsdesk.engine.caching.cached import Memo
from efsdesk.engine.charts.forms import Data
from efsdesk.engine.events.records import Event
from efsdesk.engine.record_shapes import Hex, Prose, Record

if TYPE_CHECKING:
    # A scenario names its rules, and the rules read scenarios: no order of modules can part the two.
    from efsdesk.engine.ruleset import Ruleset

Place = tuple[str | int, ...]
"""Keys and indexes from the top of a file, such as ("units", 3, "hex")."""


class Unit(Record, frozen=True, kw_only=True):
    """What is printed on a counter, and where it starts.

    Each property stands for a key that only some games have. Their units declare a field of that name.
    """

    id: str
    name: str = ""
    side: str
    type: str
    hex: Hex | None = None
    facing: Hex | None = None

    @property
    def formations(self) -> tuple[str, ...]:
        """The groups by which an event can name it. Any of them may be blank."""
        return self.formation, self.corps

    @property
    def formation(self) -> str:
        return ""

    @property
    def corps(self) -> str:
        return ""

    @property
    def designation(self) -> str:
        return ""

    @property
    def size(self) -> str | None:
        return None

    @property
    def count(self) -> int:
        """How many alike it stands for."""
        return 1

    @property
    def arrives(self) -> int | None:
        return None

    @property
    def nationality(self) -> str | None:
        return None

    @property
    def pictures(self) -> tuple[str, ...]:
        return ()

    @property
    def guessed(self) -> tuple[str, ...]:
        """The keys that an import guessed and nobody has confirmed."""
        return ()


_U = TypeVar("_U", bound=Unit)


class Setup(Record, frozen=True, kw_only=True):
    title: str = "Untitled"
    summary: str = ""
    briefing: Prose = ""
    notice: Annotated[str, Meta(description="A caveat shown in play and in print, such as approximate forces")] = ""
    charts: dict[str, tuple[tuple[str, ...], ...]] = {}
    zones: Annotated[dict[str, tuple[Hex, ...]], Meta(description="Named sets of hexes")] = {}
    events: tuple[Event, ...] = ()
    units: tuple[Unit, ...] = ()

    @property
    def turns(self) -> int | None:
        """The last turn, in a game with a field of this name."""
        return None

    @property
    def hints(self) -> tuple[Record, ...]:
        return ()

    @property
    def rule_options(self) -> Record:
        """The table whose keys an event can change."""
        return Record()

    @property
    def unit_count(self) -> int:
        """In some games one entry of `units` stands for several alike."""
        return sum(unit.count for unit in self.units)


def with_distinct_ids(units: Sequence[_U]) -> list[_U]:
    """A draft's units, renamed where an id is taken, so that they can be laid out and judged."""
    first = {unit.id: n for n, unit in reversed(list(enumerate(units)))}
    return [
        unit if first[unit.id] == n else replace(unit, id=f"{unit.id} (unit {n + 1})") for n, unit in enumerate(units)
    ]


@dataclass(frozen=True)
class Problem:
    """An error stops a file from being played; a warning stops nothing."""

    severity: Literal["error", "warning"]
    message: str
    place: Place = ()
    space: Space | None = None
    unit: str = ""
    file: str = ""
    line: int | None = None

    @property
    def where(self) -> str:
        """The file, line and key, as far as they are known. Lists count from 1."""
        key = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in self.place)
        parts = [self.file, f"line {self.line}" if self.line else "", key.lstrip(".")]
        return ", ".join(part for part in parts if part)

    def __str__(self) -> str:
        return f"{self.where}: {self.message}" if self.where else self.message


def with_written_ids(problems: Iterable[Problem], units: Sequence[Unit]) -> list[Problem]:
    """Undo `with_distinct_ids` in the units that problems point at, and put errors first."""
    written = {renamed.id: unit.id for renamed, unit in zip(with_distinct_ids(units), units, strict=True)}
    found = (dataclasses.replace(problem, unit=written.get(problem.unit, problem.unit)) for problem in problems)
    return sorted(found, key=lambda problem: problem.severity != "error")


@dataclass(frozen=True, eq=False)
class Scenario:
    """`charts` is plain data in the form of the ruleset's chart file. `memo` holds what rules derive from it all."""

    rules: "Ruleset"
    board: Board
    setup: Setup
    charts: Data
    memo: Memo = field(default_factory=Memo, init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "rules", self.rules.fitted(self.setup))
