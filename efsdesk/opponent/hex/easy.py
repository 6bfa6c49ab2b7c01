"""What the easy level has in common in EFS and Europa. It gathers attacks greedily, and then places each other unit."""

import math
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.state import Piece
from efsdesk.opponent.hex.distances import FAR
from efsdesk.opponent.hex.plan import AttackOrders
from efsdesk.opponent.hex.survey import Survey, has_room
from efsdesk.rules.hexwar.position import HexPosition
from efsdesk.rules.hexwar.victory import aims

_LOOKS_AHEAD = 160
_FOR_STAYING = 0.7

Gather = Callable[[Space, Mapping[str, set[Space]], AttackOrders], tuple[float, dict[str, Space]]]
"""From a target, each free unit's reach and the orders so far: what an attack promises, and its units' hexes."""
Merits = dict[str, float]
"""Of a hex for a unit. A point is about half an MP of progress. Those named "to ..." are fit to tell the player."""


class RatedHex(NamedTuple):
    worth: float
    space: Space
    why: str


class EasySurvey(Survey):
    """A game says when a side `is_eager`, and what `punch` the enemy has."""

    @cached_property
    def places(self) -> Mapping[Space, int]:
        """The points of each hex that scores."""
        return aims.stakes(self.now, self.side)

    @cached_property
    def wanted(self) -> dict[Space, int]:
        return {space: points for space, points in self.places.items() if self.now.owner(space) != self.side}

    @cached_property
    def kept(self) -> dict[Space, int]:
        return {space: points for space, points in self.places.items() if space not in self.wanted}

    @cached_property
    def presses(self) -> bool:
        """Whether it goes for what it wants, rather than hold a line."""
        return self.is_eager(aims.losing(self.now, self.side)) and bool(self.wanted or not self.places)

    def is_eager(self, losing: bool) -> bool:
        raise NotImplementedError

    def punch(self, space: Space) -> tuple[int, int]:
        """The attack strength of the enemy in a hex, and the best MA of those who could move and then attack."""
        raise NotImplementedError

    def resistance(self, space: Space) -> int:
        """How much farther off a wanted place counts for its garrison."""
        return 0

    def way_to(self, goals: Mapping[Space, int], side: str, held_toll: int = 0) -> list[int]:
        """Each goal counts as so much farther, and so does each hex on the way that the other side holds."""
        tolls = dict.fromkeys(self.now.held(self.now.foe(side)), held_toll)
        (way,) = self.distances(side).to([goals], tolls, at_the_goal=goals)
        return [distance if distance <= _LOOKS_AHEAD else FAR for distance in way]

    @cached_property
    def to_goal(self) -> list[int]:
        """To the places that it wants, a richer one counting as nearer; or, with none, to the enemy."""
        best = max(self.wanted.values(), default=0)
        goals = {space: min(12, 3 * (best - points)) + self.resistance(space) for space, points in self.wanted.items()}
        return self.way_to(goals or dict.fromkeys(self.now.held(self.enemy), 0), self.side, 4)

    @cached_property
    def to_home(self) -> list[int]:
        """The enemy's way to what this side must keep."""
        return self.way_to(dict.fromkeys(self.kept or self.now.listed_sources(self.side), 0), self.enemy)

    @cached_property
    def _from_enemy(self) -> list[int]:
        return self.way_to(dict.fromkeys(self.now.held(self.enemy), 0), self.enemy)

    @cached_property
    def _enemy_to_home(self) -> int:
        return min((self.to_home[space] for space in self.now.held(self.enemy)), default=0)

    @cached_property
    def threat(self) -> dict[Space, float]:
        """The attack strength that the enemy could bring against each hex in one turn, as the crow flies."""
        found = defaultdict[Space, float](float)
        for space in sorted(self.now.held(self.enemy)):
            strength, ma = self.punch(space)
            if strength:
                for near in self.grid.within(space, 1 + min(4, ma // 2)):
                    found[near] += strength / math.sqrt(max(1, self.grid.distance(space, near)))
        return dict(found)

    def danger(self, space: Space, defense: float) -> float:
        """About the odds against a stack."""
        return min(8.0, self.threat.get(space, 0) / max(1, defense) / (1 + 0.5 * self.shelter(space)))

    def pressing(self, space: Space) -> Merits:
        return {"to close on its objective": 0.01, "distance": -self.to_goal[space]}

    def holding(self, space: Space, gaps: int) -> Merits:
        """For a place in a line, where the unit would cover `gaps` hexes that no other does."""
        away, home = self.away(space), self.to_home[space]
        # A gap matters as far as it lies on the enemy's way.
        on_the_way = max(0.0, 1 - (self._from_enemy[space] + home - self._enemy_to_home) / 60)
        return {
            "to hold good ground": 3 * self.shelter(space) if away <= 5 else 0,
            "to close a gap in the line": gaps * (0.4 + on_the_way) if away <= 4 else 0,
            "to come up to the front": 0.01,
            "distance": -2.0 * max(0, away - 2) - 0.06 * home,
        }

    def garrison(self, space: Space, own: float, others: float) -> float:
        """The merit of standing in a kept place with this defense, beside the defense already there."""
        if space not in self.kept:
            return 0
        urgency = max(0.0, 1 - self._from_enemy[space] / (18 if self.presses else 60))
        need = 1 / (1 + others / (1 if self.presses else 3 * self.kept[space]))
        return urgency * need * (8 + 7 * self.kept[space]) * min(1, 0.4 + own / 5)


def rated(
    now: HexPosition, piece: Piece, spaces: Iterable[Space], merits_of: Callable[[Space, list[Piece]], Merits]
) -> list[RatedHex]:
    """Its own hex, and those with room for it. `merits_of` is told who else is there."""
    found = []
    for space in spaces:
        roomy, stays = has_room(now, space, [piece]), space == piece.space
        if roomy or stays:
            merits = merits_of(space, [other for other in now.troops(space, piece.side) if other.id != piece.id])
            worth = sum(merits.values()) + (_FOR_STAYING if stays else 0) - (0 if roomy else FAR)
            why = max((name for name in merits if name.startswith("to ")), key=merits.__getitem__)
            found.append(RatedHex(worth, space, why))
    return found


def unreserved(piece: Piece, lit: Iterable[Space], orders: AttackOrders, settled: Container[str]) -> list[Space]:
    """Where it may go or stay. A hex that is kept for an attack must have room when its units arrive."""
    reserved = {space for id, (space, _) in orders.items() if id not in settled}
    spaces = [space for space in lit if space not in reserved]
    return spaces if piece.space is None else [*spaces, piece.space]


def occupants(now: HexPosition, space: Space, side: str, free: Container[str], orders: AttackOrders) -> list[Piece]:
    """Who will be in a hex, whatever the `free` units do."""
    staying = [piece for piece in now.troops(space, side) if piece.id not in free and piece.id not in orders]
    return staying + [now.pieces[id] for id, (launch, _) in orders.items() if launch == space]


def gather_attacks(
    reach: Mapping[str, Iterable[Space]], targets: Iterable[Space], gather: Gather, least: float
) -> AttackOrders:
    """Make the most promising attack, then the best with the units left, while any promises more than `least`."""
    free = {id: set(spaces) for id, spaces in reach.items()}
    orders: AttackOrders = {}
    while options := [(found, target) for target in targets if (found := gather(target, free, orders))[0] > least]:
        # A large attack must promise more, since its units could have made others.
        (_, hexes), chosen = max(options, key=lambda option: option[0][0] / (8 + len(option[0][1])))
        targets = [target for _, target in options if target != chosen]
        for id, space in hexes.items():
            orders[id] = (space, chosen)
            del free[id]
    return orders
