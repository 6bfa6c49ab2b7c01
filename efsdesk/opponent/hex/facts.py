"""What the planner should know of a game beyond the planning interface. The answers here suit a plain game."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.state import Piece
from efsdesk.opponent.hex.survey import Survey, rules_of
from efsdesk.rules.hexwar.outlook import UnitFacts
from efsdesk.rules.hexwar.position import HexPosition


class SupplyPoint(NamedTuple):
    """A supply unit, the hex that it should go to, and the attackers' hexes that it then reaches."""

    unit: str
    hex: Space
    serves: frozenset[Space]


class Duty(NamedTuple):
    """A job that one unit is enough for. `share` is its worth as a part of all the objectives' points."""

    share: float
    why: str


class Mandates(NamedTuple):
    """How many attacks a side is ordered to make, with how many steps each, and the points that each saves."""

    owed: int = 0
    steps: int = 0
    saving: float = 0


class GameFacts:
    """One side's, for one position."""

    survey_type = Survey
    fast_modes: tuple[str, ...] = ()
    """Ways of moving, beside the ordinary one, for units that are away from the front."""
    must_attack_all = False
    """Whether every enemy whose ZOC covers an attacker must be attacked."""
    zoc_stops = True
    stands_fast = False
    """Whether a defender may refuse to retreat."""
    lethality = 0.5
    """How many doublings of the odds earlier than in a table of step losses a defender begins to die."""

    def __init__(self, now: HexPosition, side: str) -> None:
        self.now, self.side, self.survey = now, side, self.survey_type(now, side)
        self.outlook = rules_of(now).outlook(now, side)

    @cached_property
    def attack_supply(self) -> bool:
        """Whether an attack should have a `supply_point`. A side that is given no supply units must do without."""
        return any(piece.side == self.side and self.is_supply_unit(piece) for piece in self.now.pieces.values())

    def is_specialist(self, piece: Piece) -> bool:
        """Whether the unit has a job of its own, to which the game's commander sends it."""
        return not self.now.fights(piece)

    def may_move(self, piece: Piece) -> bool:
        """Whether a plan should move it in this phase, if the rules let it."""
        return True

    def moves_only_to_attack(self, piece: Piece) -> bool:
        """Whether a move now would use up one that it could make later, knowing more."""
        return False

    def needs_activation(self, piece: Piece) -> bool:
        """Whether it takes a headquarters' point to move it before an attack."""
        return False

    def activations(self, hq: Piece) -> int:
        """The points that it has for that in a turn."""
        return 0

    def is_confined(self, piece: Piece) -> bool:
        """Whether it keeps to rails or water, so that distances over land say nothing of where it can go."""
        return False

    def sails(self, piece: Piece) -> bool:
        return False

    def bounds(self, piece: Piece) -> Collection[Space] | None:
        """The hexes that it may never leave."""
        return None

    def may_attack(self, piece: Piece) -> bool:
        """Whether it fights from a hex next to its target."""
        return True

    def strikes_after_moving(self, unit: UnitFacts, side: str) -> bool:
        return True

    def moves_a_turn(self, unit: UnitFacts) -> float:
        """The most that it can move in a whole turn, as a multiple of its MA."""
        return 1

    def loss_points(self, piece: Piece) -> float:
        """The victory points that the enemy scores by destroying it, under the game's own rules."""
        return 0

    def cut_off_share(self, side: str) -> float:
        """The share of a unit's worth that a turn out of supply costs."""
        return 0.15

    def scores_only_in_supply(self, side: str) -> bool:
        return False

    def supply_line_to(self, goal: Space, turns_left: int) -> tuple[list[Space], float]:
        """For the side that scores only in supply, if its enemy were gone.

        The railway and road that would feed a hex, and the chance that they are long enough in time.
        """
        return [], 1

    def mandates(self) -> Mandates:
        return Mandates()

    def is_supply_unit(self, piece: Piece) -> bool:
        """Whether it carries Attack Supply."""
        return False

    def firmness(self, space: Space, stack: Sequence[UnitFacts]) -> float:
        """The doublings of the odds that this stack in an objective is worth, beyond its strength and the ground."""
        return 0

    def range(self, piece: Piece) -> int:
        """How far away a gun supports, or a headquarters commands."""
        return self.outlook.referee.attack_rules.range(self.now, piece)

    def command(self, piece: Piece) -> int:
        """1 for a headquarters that helps the units in its range, and -1 for one that hinders them."""
        return 0

    def duties(self, piece: Piece) -> Mapping[Space, Duty]:
        """Hexes where this unit can do a job that others cannot."""
        return {}

    def supply_point(
        self, target: Space, launches: Collection[Space], reach: Mapping[str, Collection[Space]]
    ) -> SupplyPoint | None:
        """`reach` has the hexes open to each supply unit that is not yet promised."""
        return None
