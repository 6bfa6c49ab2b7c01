"""Who owns the ground, and what the objectives on it are worth."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.board.bits import Bits, bits_of
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import Layer
from efsdesk.engine.scenario import Scenario
from efsdesk.rules.hexwar.position import HexPosition
from efsdesk.rules.hexwar.terms import OWNER


class Objective(NamedTuple):
    """`points` is what it is still worth to each side that can score it, and `scoring` the side that does so now.

    It is of no use to take it after the turn `until`. A `decisive` one can end the game at once,
    when the `missing` hexes of its condition are all taken.
    """

    hex: Space
    points: Mapping[str, float]
    owner: str | None
    scoring: str | None
    until: int | None = None
    decisive: bool = False
    missing: int = 0


def taken_by(now: HexPosition, side: str, entered: Iterable[Space]) -> dict[Space, str]:
    """What to paint on the `OWNER` layer when a combat unit enters these hexes."""
    return {space: side for space in entered if now.owner(space) != side and not now.at_sea(space)}


def territory(now: HexPosition, side: str) -> Bits:
    """The hexes that a side owns. For the default owner that includes the sea, and every bit beyond the map."""
    first = _first_territory(now.scenario, side, now.default_owner, listed=now.listed_owners)
    return _territory(now.scenario, side, first=first, taken=now.layer(OWNER))


@cached
def _territory(scenario: Scenario, side: str, *, first: Bits, taken: Layer) -> Bits:
    return first & ~bits_of(taken) | _owned(taken, side)


@cached
def _first_territory(scenario: Scenario, side: str, default: str | None, *, listed: Layer) -> Bits:
    unlisted = ~bits_of(listed) if default == side else 0
    return _owned(listed, side) | unlisted


def _owned(owners: Layer, side: str) -> Bits:
    return bits_of(space for space, holder in owners.items() if holder == side)
