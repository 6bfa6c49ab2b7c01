"""Where each unit could stand to help an attack."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.caching.cached import Memo, cached
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Targets
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import Number
from efsdesk.rules.hexwar.outlook import Outlook, Role, UnitFacts, Valuation
from efsdesk.rules.hexwar.position import HexPosition

_FARTHEST_MOVE = 40
_GUN_SPOTS = 3


@dataclass(frozen=True)
class Limits:
    """What other plans leave to this one.

    `taken` units stay as they are, and `spent` counts the attacks that each supply unit feeds already. The enemy
    hexes `also_attacked` bind nobody. An attack whose `OddsTable.standing` is `enough` needs no more units.
    `earlier` are the other plans' moves, and no force may complete the moves of one of the groups `refused`.
    A `plain` attack is judged as `Ruleset.odds` judges with no options. A `quick` search is one of several.
    """

    taken: Collection[str] = ()
    spent: Counter[str] = field(default_factory=Counter)
    also_attacked: Collection[Space] = ()
    enough: float = float("inf")
    earlier: Mapping[str, Space] = field(default_factory=dict)
    refused: Collection[frozenset[str]] = ()
    plain: bool = False
    quick: bool = False


class Spot(NamedTuple):
    """A unit in a hex, at a `cost` in MPs. Unless it `attacks`, it is there to make room or to give supply.

    `grade` is its strength and its modifier from there, were it to attack alone.
    """

    unit: str
    hex: Space
    moves: bool
    cost: float
    attacks: bool = True
    grade: tuple[Number, int] = (0, 0)


class TargetArea:
    """The units and the hexes round one target, after the other plans' moves.

    Units reach what they did `before` those, since friends do not bar each other's way.
    """

    def __init__(self, before: Outlook, target: Space, limits: Limits) -> None:
        self.memo = Memo()
        outlook = before.after(limits.earlier) if limits.earlier else before
        self.before, self.outlook, self.target, self.limits = before, outlook, target, limits
        self.now, self.side, self.rules = outlook.now, outlook.side, outlook.referee.attack_rules
        self._reach = before.reach
        self._enemies = self.now.held(outlook.enemy)
        self.ring = [space for space in self.now.grid.neighbours(target) if space not in self._enemies]

    @cached_property
    def units(self) -> dict[str, UnitFacts]:
        """Those that are free, and not hopelessly far."""
        now, facts = self.now, self.outlook.referee.unit
        return {
            piece.id: facts(now, piece)
            for piece in now.placed(self.side)
            if piece.id not in self.limits.taken and now.grid.distance(where(piece), self.target) <= _FARTHEST_MOVE
        }

    @cached_property
    def crowded(self) -> set[Space]:
        """The hexes that other plans overfill, because they count on some of these units to leave."""
        stacks = {space: self.now.troops(space, self.side) for space in self.limits.earlier.values()}
        return {space for space, stack in stacks.items() if not self.outlook.fits(space, [each.id for each in stack])}

    @cached_property
    def obliged(self) -> dict[Space, set[Space]]:
        """The other attacks that one from each hex of the ring would oblige."""
        settled = {self.target, *self.limits.also_attacked}
        return {space: set(self.rules.obliged(self.now, self.side, space)) - settled for space in self.ring}

    def obliged_by(self, spots: Iterable[Spot]) -> set[Space]:
        launches = {spot.hex for spot in spots if spot.attacks and not self.is_gun(spot.unit)}
        return {space for launch in launches for space in self.obliged[launch]}

    def is_gun(self, id: str) -> bool:
        return id in self._guns

    @cached_property
    def _guns(self) -> dict[str, int]:
        """The range of each."""
        return {id: reach for id in self.units if (reach := self.rules.range(self.now, self.now.pieces[id]))}

    @cached_property
    def attacking(self) -> dict[str, list[Spot]]:
        """Each unit's spots from which to attack or to fire, the best first."""
        found = {id: list(self._attacking(unit)) for id, unit in self.units.items() if unit.role != Role.NON_COMBAT}
        demand = Counter(spot.hex for spots in found.values() for spot in spots)

        def rank(spot: Spot) -> tuple[object, ...]:
            obliged = len(self.obliged_by([spot]))
            return -spot.grade[0], -spot.grade[1], obliged, spot.moves, demand[spot.hex], spot.cost, spot.hex

        return {id: sorted(spots, key=rank) for id, spots in found.items() if spots}

    @cached_property
    def leaving(self) -> dict[str, Spot]:
        """A way out for each unit that takes up room in a hex which cannot hold all who might attack from it."""
        found = {}
        for space in self.ring:
            here = [piece.id for piece in self.now.troops(space, self.side)]
            comers = [id for id, spots in self.attacking.items() if any(spot.hex == space for spot in spots)]
            if not here or self.outlook.fits(space, {*here, *comers}):
                continue
            for id in self.units.keys() & here:
                ways = self.ways(id, [near for near in self.now.grid.within(space, 2) if near not in self.ring])
                exits = [near for near in ways if near != space and self._has_room(near, id)]
                if exits:
                    nearest = min(exits, key=lambda near: (self.is_exposed(near), ways[near], near))
                    found[id] = Spot(id, nearest, True, ways[nearest], attacks=False)
        return dict(sorted(found.items()))

    @cached_property
    def strongest_first(self) -> list[str]:
        """The units that can attack. Of equals, the nearest comes first."""
        best = {id: spots[0] for id, spots in self.attacking.items()}
        return sorted(best, key=lambda id: (-best[id].grade[0], best[id].cost, id))

    @cached
    def _reach_of(self, id: str) -> Mapping[Space, float]:
        return self._reach.get(id, {})

    @cached
    def has_room(self, space: Space, ids: frozenset[str]) -> bool:
        now = self.now
        return self.outlook.fits(space, [id for id in ids if now.fights(now.pieces[id])])

    def ways(self, id: str, hexes: Collection[Space]) -> Mapping[Space, float]:
        """The MPs to each of these hexes that a unit can stand in, its own included."""
        start, reach = self.units[id].hex, self._reach_of(id)
        found = {space: reach[space] for space in hexes if space in reach}
        if found and _would_regret_moving(self.before.now, id):
            found = {}
        if start in hexes:
            found[start] = 0.0
        return found

    def placed(self, spot: Spot) -> Piece:
        piece = self.now.pieces[spot.unit]
        return replace(piece, space=spot.hex) if spot.moves else piece

    def is_exposed(self, space: Space) -> bool:
        """Whether it is beside the enemy, with no friend in it."""
        beside = not self._enemies.isdisjoint(self.now.grid.neighbours(space))
        return beside and not self.now.troops(space, self.side)

    def _has_room(self, space: Space, id: str) -> bool:
        return self.outlook.fits(space, {id, *(piece.id for piece in self.now.troops(space, self.side))})

    def _attacking(self, unit: UnitFacts) -> Iterator[Spot]:
        if reach := self._guns.get(unit.id):
            yield from self._firing(unit, reach)
            return
        if not unit.attack and unit.role != Role.COMBAT:
            return
        for space, cost in self.ways(unit.id, self.ring).items():
            spot = Spot(unit.id, space, space != unit.hex, cost)
            alone = _alone(self.before.now, self.placed(spot), self.target, outlook=self.before)
            # A unit with no strength of its own may still bring a modifier.
            if alone.legal or alone.price is not None or not unit.attack:
                yield spot._replace(grade=(alone.attack, alone.modifier * self.rules.good_modifier(self.before.now)))

    def _firing(self, gun: UnitFacts, reach: int) -> Iterator[Spot]:
        """Where it stands, the nearest safe hex, the hex nearest to supply, and with an HQ that could direct it."""
        now, grid = self.now, self.now.grid
        ways = self.ways(gun.id, grid.within(self.target, reach))
        spots = [
            Spot(gun.id, space, space != gun.hex, cost, grade=(int(gun.attack), 0)) for space, cost in ways.items()
        ]
        spots = [spot for spot in spots if self.rules.can_fire(now, self.placed(spot), self.target)]
        spots = [spot for spot in spots if not spot.moves or self._has_room(spot.hex, gun.id)]
        spots.sort(key=lambda spot: (spot.moves, self.is_exposed(spot.hex), spot.cost, spot.hex))
        depots = now.on_map(self.rules.depots(now, self.side))
        fed = [spot for spot in spots if any(spot.hex in self.rules.served(now, depot) for depot in depots)]
        staffs = {unit.hex for unit in self.units.values() if unit.role == Role.SUPPORT and not unit.attack}
        directed = [spot for spot in spots if spot.hex in staffs]
        yield from list(dict.fromkeys([*spots[:1], *fed[:1], *directed, *spots]))[:_GUN_SPOTS]


@cached
def _alone(now: HexPosition, piece: Piece, target: Space, *, outlook: Outlook) -> Valuation:
    return outlook.planned([piece], target, supplied=True, options=False)


@cached
def _would_regret_moving(now: HexPosition, id: str) -> bool:
    """Such as a builder, who would lose its work."""
    held = now.scenario.rules.pick_up(now, [id])
    return isinstance(held, Targets) and bool(held.confirm)
