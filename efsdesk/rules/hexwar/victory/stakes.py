"""The ground that is played for, a place or a zone alike, and who holds it."""

from collections.abc import Callable, Sequence
from typing import cast

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.record_shapes import Where
from efsdesk.engine.scenario import Place, Scenario
from efsdesk.engine.state import State
from efsdesk.engine.wording import in_a_row
from efsdesk.engine.zones import spaces_of, title_of
from efsdesk.rules.hexwar.position import HexPosition
from efsdesk.rules.hexwar.setup import HexSetup
from efsdesk.rules.hexwar.victory_terms import HexVictory, Worth

InSupply = Callable[[str, Space], bool]
"""Whether a side's supply reaches a hex."""

CLAIMED, OPEN = "claimed", "open"


class Ground(Struct, frozen=True):
    """A side holds it by owning `need` of its hexes."""

    title: str
    hexes: tuple[Space, ...]
    need: int

    @property
    def is_zone(self) -> bool:
        return len(self.hexes) > 1

    def owned(self, now: HexPosition, side: str) -> list[Space]:
        return [space for space in self.hexes if now.owner(space) == side]

    def held(self, now: HexPosition, side: str, in_supply: InSupply | None = None) -> bool:
        """With `in_supply`, only hexes in supply count."""
        owned = self.owned(now, side)
        if in_supply and len(owned) >= self.need:
            owned = [space for space in owned if in_supply(side, space)]
        return len(owned) >= max(1, self.need)


class Stake(Struct, frozen=True):
    """`place` is where the file has it, and `hex` where the map shows it."""

    place: Place
    ground: Ground
    hex: Space
    terms: Worth

    def holds(self, now: HexPosition, side: str, in_supply: InSupply) -> bool:
        return self.ground.held(now, side, in_supply if self.terms.supplied else None)

    def claim(self, side: str) -> str:
        """The track that is `OPEN` once the side has been without it, and `CLAIMED` once it has captured it."""
        return f"capture/{self.place[1]}/{self.place[2]}/{side}"

    def for_capture(self, now: HexPosition, side: str, turn: int) -> int:
        return self.terms.for_capture(turn) if self.terms.capture and now.word(self.claim(side)) == OPEN else 0


def terms_of(scenario: Scenario) -> HexVictory:
    return cast(HexSetup, scenario.setup).victory


@cached
def ground_of(scenario: Scenario, wheres: tuple[Where, ...], need: int | None = None) -> Ground:
    """Nobody can own the sea, so it is left out."""
    title = in_a_row(title_of(scenario, where) for where in wheres)
    now = cast(HexPosition, scenario.rules.position(scenario, State(seed=0)))
    hexes = tuple(space for space in spaces_of(scenario, wheres) if not now.at_sea(space))
    return Ground(title, hexes, need or len(hexes))


@cached
def stakes_of(scenario: Scenario) -> Sequence[Stake]:
    victory, title = terms_of(scenario), scenario.board.title
    found = [
        Stake(("victory", "places", n), Ground(title(place.hex), (place.hex,), 1), place.hex, place)
        for n, place in enumerate(victory.places)
    ]
    for n, zone in enumerate(victory.zones):
        ground = ground_of(scenario, zone.zone, zone.need)
        if ground.hexes:
            found.append(Stake(("victory", "zones", n), ground, _middle(scenario, ground.hexes), zone))
    return found


def _middle(scenario: Scenario, hexes: Sequence[Space]) -> Space:
    """Of those that have no star of their own, if there are any."""
    centres = {space: complex(*scenario.board.geometry.centre(space)) for space in hexes}
    mean, starred = sum(centres.values()) / len(centres), {place.hex for place in terms_of(scenario).places}
    return min(hexes, key=lambda space: (space in starred, round(abs(centres[space] - mean)), space))
