"""What the editor works on. Every edit is a function from one design to the next, so undo keeps the old one."""

from dataclasses import dataclass, replace

import msgspec

from efsdesk.board import Board, HexGrid
from efsdesk.engine.charts.own import chart_data
from efsdesk.engine.map_words import words_with
from efsdesk.engine.ruleset import Ruleset
from efsdesk.engine.scenario import Problem, Scenario, Setup, Unit
from efsdesk.engine.vocabulary import Vocabulary
from efsdesk.formats.own.counter_pictures import counter_picture_problems
from efsdesk.formats.pictures.underlays import picture_problems
from efsdesk.formats.scenarios import duplicate_ids
from efsdesk.formats.terrain_kinds import cost_problems


class EditError(ValueError):
    """An edit cannot be made. The message is for the designer."""


@dataclass(frozen=True)
class Design:
    rules: Ruleset
    board: Board
    setup: Setup

    def __post_init__(self) -> None:
        object.__setattr__(self, "rules", self.rules.fitted(self.setup))

    @classmethod
    def new(cls, rules: Ruleset, board: Board, title: str = "Untitled") -> "Design":
        return cls(rules, board, rules.setup_type(title=title))

    @classmethod
    def of(cls, scenario: Scenario) -> "Design":
        return cls(scenario.rules, scenario.board, scenario.setup)

    @property
    def grid(self) -> HexGrid:
        return self.board.grid

    @property
    def words(self) -> Vocabulary:
        """With the design's own kinds of terrain."""
        return words_with(self.rules.vocabulary, self.rules.name, self.board.kinds)

    @property
    def units(self) -> tuple[Unit, ...]:
        return self.setup.units

    @property
    def only_map(self) -> bool:
        """Whether it has no set-up, so that its file is a map."""
        setup = self.setup
        return setup == self.rules.setup_type(title=setup.title, summary=setup.summary)

    def with_board(self, board: Board) -> "Design":
        return self if board is self.board else replace(self, board=board)

    def with_setup(self, setup: Setup) -> "Design":
        return replace(self, setup=setup)

    def with_units(self, units: tuple[Unit, ...]) -> "Design":
        return self.with_setup(msgspec.structs.replace(self.setup, units=units))

    def scenario(self) -> Scenario:
        # A board of its own, or every step of undo would keep the indexes that the rules build.
        return Scenario(self.rules, replace(self.board), self.setup, chart_data(self.rules, self.setup.charts))

    def unfinished(self) -> list[Problem]:
        """The errors of its file that it keeps, for the designer to put right."""
        return [*duplicate_ids(unit.id for unit in self.units), *cost_problems(self.rules, self.board.kinds)]

    def problems(self) -> list[Problem]:
        """What `efsdesk check` would print for its file, errors first."""
        found = [*self.unfinished(), *self.rules.problems(self.scenario()), *counter_picture_problems(self.setup)]
        return sorted([*found, *picture_problems(self.board)], key=lambda problem: problem.severity != "error")
