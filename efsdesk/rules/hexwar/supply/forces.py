"""Who stands in the way of a supply line."""

from collections.abc import Container, Hashable, Iterable
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.board.bits import Bits, bits_of
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.scenario import Scenario
from efsdesk.rules.hexwar.ownership import territory
from efsdesk.rules.hexwar.position import HexPosition

UNITS, ZOC, GROUND = "units", "zoc", "ground"
"""The kinds of obstacle that the enemy makes."""


class Forces(NamedTuple):
    """The two armies, as they bear on one side's lines."""

    friends: Bits
    enemies: Bits
    enemy_zoc: Bits
    enemy_ground: Bits

    @property
    def uncontested_zoc(self) -> Bits:
        return self.enemy_zoc & ~self.friends

    def ignoring(self, kinds: Container[str]) -> "Forces":
        return Forces(
            self.friends,
            0 if UNITS in kinds else self.enemies,
            0 if ZOC in kinds else self.enemy_zoc,
            0 if GROUND in kinds else self.enemy_ground,
        )


@cached
def forces_of(now: HexPosition, side: str) -> Forces:
    enemy = now.foe(side)
    return Forces(
        friends=kept_bits(now, ("held", side), now.held(side)),
        enemies=kept_bits(now, ("held", enemy), now.held(enemy)),
        enemy_zoc=kept_bits(now, ("zoc", enemy), now.zoc(enemy)),
        enemy_ground=territory(now, enemy),
    )


def kept_bits(now: HexPosition, key: Hashable, spaces: Iterable[Space]) -> Bits:
    """For a large set or table of hexes, of which a move changes few."""
    return _kept(now.scenario, key).of(spaces)


@cached
def _kept(scenario: Scenario, key: Hashable) -> "_Kept":
    return _Kept()


class _Kept:
    def __init__(self) -> None:
        self._source: Iterable[Space] = ()
        self._spaces, self._bits = frozenset[Space](), 0

    def of(self, source: Iterable[Space]) -> Bits:
        if source is not self._source:
            spaces = frozenset(source)
            self._source, self._spaces, self._bits = source, spaces, self._bits ^ bits_of(spaces ^ self._spaces)
        return self._bits
