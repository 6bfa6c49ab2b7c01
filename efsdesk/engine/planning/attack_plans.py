"""Attacks that are planned while moving, as plain records for the window and the command line."""

from abc import ABC, abstractmethod
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal
from efsdesk.engine.worksheet import Number, Worksheet


class Assignment(NamedTuple):
    """A unit is to be in `to`, where it may stand already, and is promised to the attack on `target`."""

    unit: str
    to: Space
    target: Space | None = None


class Proposal(Struct, frozen=True):
    """What Gather would do for these targets. The moves among its assignments are legal in their order."""

    targets: tuple[Space, ...] = ()
    assignments: tuple[Assignment, ...] = ()


class Forecast(Struct, frozen=True):
    """The attack on a target, if it were made with the units that are in place.

    `sheet` is what `Ruleset.odds` gives for the `attackers`, artillery included, with the `options`. `price` is the
    strength that would reach `next_odds`. `supplied` is None where no Attack Supply is needed, and `depots` are the
    units that would give it. `obliged` are the unmarked hexes that would have to be attacked too, and `held_back`
    the units that stay out so that they need not be.
    """

    target: Space
    sheet: Worksheet
    attackers: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    price: Number | None = None
    next_odds: str = ""
    supplied: bool | None = None
    depots: tuple[str, ...] = ()
    obliged: tuple[Space, ...] = ()
    held_back: tuple[str, ...] = ()


class BestAttack(Struct, frozen=True):
    """The `moves` for one attack, legal in their order, and what `Ruleset.odds` then gives with no options."""

    moves: tuple[Assignment, ...]
    sheet: Worksheet
    forecast: Forecast


class Gain(NamedTuple):
    """What some units would add to the attack on a target. They would not join in while a hex is `obliged`."""

    target: Space
    strength: Number
    obliged: bool = False


class Planner(ABC):
    """One side's plans in one position. It knows only what that side may know, and changes nothing."""

    @property
    @abstractmethod
    def targets(self) -> tuple[Space, ...]:
        """Those that are marked, the first marked first."""

    @abstractmethod
    def refusal(self, target: Space) -> Refusal | None:
        """Why this hex cannot be marked now."""

    @abstractmethod
    def toggle(self, target: Space) -> Action:
        """Marks a hex, or takes its mark off."""

    @abstractmethod
    def forecasts(self, supposing: Proposal | None = None) -> list[Forecast]:
        """One for each target."""

    @abstractmethod
    def glance(self, pieces: Sequence[str], space: Space) -> list[Forecast]:
        """The same if these units were in a hex, in time for a frame.

        It changes only the totals, the odds and the price, and takes supply and artillery to stay as they are.
        """

    @abstractmethod
    def gains(self, pieces: Sequence[str], lit: Container[Space]) -> Mapping[Space, Gain]:
        """For each lit hex beside a target."""

    @abstractmethod
    def gather(self, targets: Sequence[Space]) -> Proposal:
        """The best attacks with the fewest units, leaving to the other marked targets what is theirs."""

    @abstractmethod
    def best_attack(self, target: Space) -> BestAttack | None:
        """As `gather`, but judged as `Ruleset.odds` judges with no options, and whatever else is marked."""

    @abstractmethod
    def actions(self, proposal: Proposal) -> list[Action]:
        """Those that carry it out, and mark its targets."""
