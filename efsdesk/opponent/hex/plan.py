"""What the planner is asked, and what it answers. All of it is plain data that can go to another process."""

from enum import StrEnum
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.opponent.styles import HURRIED, NAIVE, PLAIN, Level, Style

MOVEMENT_KINDS = ("movement", "motorized", "exploitation")
Force = tuple[tuple[str, Space], ...]
"""Each attacker, and the hex that it attacks from."""
AttackOrders = dict[str, tuple[Space, Space]]
"""For each unit: where it is to stand, and the hex that it is to attack from there."""


class Posture(StrEnum):
    TAKE = "take"
    """Close on the hexes, and attack them and whatever bars the way."""
    HOLD = "hold"
    """Occupy the hexes and the ground around them. With no hexes, hold a line across the enemy's way."""
    SCREEN = "screen"
    """Stand near the hexes, but out of contact."""
    WITHDRAW = "withdraw"
    """Fall back to the hexes."""
    REST = "rest"
    """Neither move nor attack."""


class Task(NamedTuple):
    """An order for some units. `formation` is what to call them."""

    formation: str
    units: tuple[str, ...]
    posture: Posture
    hexes: tuple[Space, ...] = ()
    reason: str = ""


class PlannedMove(NamedTuple):
    """`start` is None for a unit that enters the map. `why` continues "7th Panzer to Orsha, ..."."""

    unit: str
    start: Space | None
    end: Space
    why: str


class PlannedAttack(NamedTuple):
    """`supply` is the unit that gives Attack Supply, and its hex."""

    target: Space
    attackers: Force
    supply: tuple[str, Space] | None
    cleared: float
    prize: float
    """What emptying the target is worth, in victory points."""


class Plan(NamedTuple):
    """For one movement phase. `worth` is in victory points, and serves only to compare plans for one position."""

    tasks: tuple[Task, ...]
    moves: tuple[PlannedMove, ...]
    attacks: tuple[PlannedAttack, ...]
    worth: float

    @property
    def attack_orders(self) -> AttackOrders:
        return {id: (space, attack.target) for attack in self.attacks for id, space in attack.attackers}


class Effort(NamedTuple):
    """How many sets of tasks are drafted, how many of the best are refined, and the trials that each of those gets."""

    drafts: int
    finalists: int
    trials: int
    style: Style = PLAIN


EFFORTS: dict[Level, Effort] = {
    "easy": Effort(drafts=1, finalists=1, trials=0, style=NAIVE),
    "hurried": Effort(drafts=1, finalists=1, trials=40, style=HURRIED),
    "normal": Effort(drafts=1, finalists=1, trials=400),
    "hard": Effort(drafts=8, finalists=3, trials=1500),
}
