"""How fast the computer's moves and a replay are shown."""

from typing import NamedTuple


class Pace(NamedTuple):
    """The milliseconds that a move takes, and those left for reading the dice."""

    title: str
    move: int
    dice: int


PACES = {
    "slow": Pace("Slow", 1000, 4500),
    "normal": Pace("Normal", 420, 2200),
    "fast": Pace("Fast", 140, 600),
    "instant": Pace("No animation", 0, 0),
}
