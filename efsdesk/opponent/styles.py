"""How hard the computer thinks, and the ways of leaning its judgement among which the hard level chooses."""

from typing import Literal, NamedTuple

Level = Literal["easy", "normal", "hard", "hurried"]
"""Easy thinks of one unit at a time. Normal plans, and hard tries more plans. None sees more than a person would.

Hurried is the normal level with less thought, which plays both sides of the hard level's rehearsals.
"""


class Style(NamedTuple):
    """`caution` multiplies the worth of units, and `haste` that of progress.

    One that is not `shrewd` takes the victory conditions at their face value, as the easy level does.
    One that is not `thorough` spares itself most reckoning of combat, which is the chief cost of a small game.
    """

    caution: float = 1
    haste: float = 1
    shrewd: bool = True
    thorough: bool = True


PLAIN, BOLD, CAREFUL = Style(), Style(0.4, 1.8), Style(2, 0.6)
PATIENT = Style(0.5, 0.3)
NAIVE, HURRIED = Style(shrewd=False, thorough=False), Style(thorough=False)
