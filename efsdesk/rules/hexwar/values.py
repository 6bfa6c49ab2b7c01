"""The figures along the foot of a counter."""

import re
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from efsdesk.engine.display import Figure


class Values(NamedTuple):
    """A gun's `attack` may be its support strength, and an aircraft has three ratings of its own."""

    attack: int
    defense: int
    move: int

    def __str__(self) -> str:
        return "-".join(map(str, self))

    def weakened(self, lost: int, steps: int) -> "Values":
        """Each strength times the steps that are left over the full steps, rounded up."""
        left = steps - lost
        return Values(ceil(self.attack * left / steps), ceil(self.defense * left / steps), self.move)

    def figures(self, short: bool) -> tuple[Figure, ...]:
        """A `short` counter has one strength for attack and defense."""
        numbers = (self.attack, self.move) if short else self
        return tuple(Figure(str(number)) for number in numbers)


@lru_cache(maxsize=512)
def parse_values(text: str) -> Values | None:
    """ "4-6" is strength-MA and "3-2-10" attack-defense-MA."""
    parts = re.split(r"\s*[-–—/]\s*", text.strip())
    if len(parts) not in (2, 3) or not all(re.fullmatch("[0-9]{1,3}", part) for part in parts):
        return None
    return Values(int(parts[0]), int(parts[-2]), int(parts[-1]))
