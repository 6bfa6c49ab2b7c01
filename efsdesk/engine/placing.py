"""What the editor asks of a game that is played on areas, so that it can set up nations without knowing them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal
from efsdesk.engine.display import Face, Holding, Picture
from efsdesk.engine.scenario import Scenario, Setup


class Stock(NamedTuple):
    """A kind of unit to place. One that is `laid` can also go on a border."""

    title: str
    face: Face
    laid: bool = False


class Placing(ABC):
    """The scenario may be an unfinished draft, with any number of errors."""

    @abstractmethod
    def starter(self) -> Setup:
        """The set-up of a new scenario."""

    @abstractmethod
    def follow(self, before: Setup, after: Setup) -> Setup:
        """`after`, with its units kept in step with an edit to the nations that they name."""

    @abstractmethod
    def nations(self, scenario: Scenario) -> Mapping[str, Holding]: ...

    @abstractmethod
    def stock(self, scenario: Scenario, nation: str) -> Mapping[str, Stock]: ...

    @abstractmethod
    def picture(self, scenario: Scenario) -> Picture:
        """Each token's id is the index of its entry in `units`."""

    @abstractmethod
    def give(self, scenario: Scenario, space: Space, nation: str, capital: bool = False) -> Setup | Refusal:
        """Make a territory a nation's, or with "" nobody's."""

    @abstractmethod
    def add(
        self, scenario: Scenario, nation: str, kind: str, amount: int, space: Space, across: Space | None = None
    ) -> Setup | Refusal:
        """Put units in an area or on its border with `across`. A negative amount takes them away."""
