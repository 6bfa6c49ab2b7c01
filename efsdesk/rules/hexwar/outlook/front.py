"""The ground of each side as a player would shade it, the front between the two, and pockets.

Ownership alone will not do: a spearhead owns only the hexes that it has walked over, and some hexes have no owner.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from efsdesk.board import Border, HexGrid, Space
from efsdesk.board.bits import Bits, HexSet, bits_of
from efsdesk.rules.hexwar.supply.forces import Forces
from efsdesk.rules.hexwar.supply.ground import Ground
from efsdesk.rules.hexwar.supply.net import Spread

_BAY = 3
"""A bay is at most twice so many hexes wide."""


class Army(NamedTuple):
    """`supplied` is its supply area."""

    forces: Forces
    sources: Bits
    supplied: Bits


class Pocket(NamedTuple):
    """Units that are out of supply with no way home of any length, and the ground that they are shut in."""

    hexes: frozenset[Space]
    ids: tuple[str, ...]


class Territory:
    """It shares out the land between two armies.

    1. A side has the hexes of its combat units, and its rear: all that its sources reach without meeting an enemy
       unit, enemy-owned ground or a ZOC that only the enemy has. It forfeits what lies in a narrow bay of enemy-owned
       ground, if only the enemy has supply there.
    2. A unit that is parted from its rear has the hexes around it that no enemy controls.
    3. Any other hex goes to the side whose rear is nearer, and a tie to its owner.
    4. An enclave with no unit or source of its own side goes to the side around it.
    5. So does an empty finger of ground, one or two hexes wide.
    """

    def __init__(self, grid: HexGrid, ground: Ground, armies: Mapping[str, Army]) -> None:
        self._grid, self._land, self._armies = grid, ground.land, armies
        self._steps = ground.anywhere.out_of(ground.land) - ground.water
        self._adjacent = ground.anywhere
        first, second = armies
        self._foe = {first: second, second: first}

    @cached_property
    def shares(self) -> dict[str, Bits]:
        rears = {side: self._rear(side) for side in self._armies}
        rears = {side: rears[side] & ~rears[foe] for side, foe in self._foe.items()}
        held = {side: self._held(side, rears[side]) for side in self._armies}
        shares = {side: (rears[side] & ~held[foe]) | held[side] for side, foe in self._foe.items()}
        # An army with no rear, as in a game without supply, spreads from its units.
        self._spread(shares, {side: rears[side] or held[side] for side in shares})
        self._spread(shares, held)
        for side, foe in self._foe.items():
            enclaves = self._enclaves(side, shares)
            shares[side] &= ~enclaves
            shares[foe] |= enclaves
        self._trim_fingers(shares)
        unreached = self._land & ~sum(shares.values())
        return {side: share | unreached & self._owned(side) for side, share in shares.items()}

    def front(self, side: str) -> list[Border]:
        """Each hexside between the two shares, with this side's hex first."""
        return sorted(self._adjacent.out_of(self.shares[side]).into(self.shares[self._foe[side]]))

    def pockets(self, side: str, unsupplied: Bits) -> list[HexSet]:
        """The ground around those of these units that have no way to a source past the enemy and his ZOC."""
        army = self._armies[side]
        home = self._flood(army.sources, ~(army.forces.enemies | army.forces.uncontested_zoc))
        trapped, pockets = unsupplied & ~home, []
        around = (trapped | self._steps.onward(trapped)) & self.shares[side] & ~home | trapped
        while trapped:
            pockets.append(HexSet(self._flood(trapped & -trapped, around)))
            trapped &= ~pockets[-1].bits
        return pockets

    def _owned(self, side: str) -> Bits:
        return self._armies[self._foe[side]].forces.enemy_ground

    def _rear(self, side: str) -> Bits:
        army, enemy = self._armies[side], self._armies[self._foe[side]]
        forces, own_zoc = army.forces, enemy.forces.enemy_zoc
        lost = forces.enemies | forces.enemy_ground | (forces.enemy_zoc & ~own_zoc)
        reached = self._flood(army.sources, ~lost | forces.friends)
        outflanked = self._with_bays(forces.enemy_ground) & enemy.supplied & ~army.supplied
        return reached & (forces.friends | ~outflanked)

    def _with_bays(self, hexes: Bits) -> Bits:
        """These, and the narrow ground between parts of them."""
        near = Spread(self._grid, self._steps, hexes & self._land, _BAY).hexes.bits
        return ~Spread(self._grid, self._steps, self._land & ~near, _BAY).hexes.bits

    def _held(self, side: str, rear: Bits) -> Bits:
        forces = self._armies[side].forces
        units = forces.friends & ~forces.enemies & self._land
        by_enemy = forces.enemies | forces.enemy_zoc | self._steps.onward(forces.enemies)
        return units | self._steps.onward(units & ~rear) & ~by_enemy

    def _spread(self, shares: dict[str, Bits], edges: Mapping[str, Bits]) -> None:
        """Widen both shares from these hexes, a ring at a time, over the land that neither has."""
        first, second = shares
        edges = {side: edges[side] & shares[side] for side in shares}
        while any(edges.values()):
            free = ~(shares[first] | shares[second])
            ours, theirs = (self._steps.onward(edges[side]) & free for side in (first, second))
            ours &= ~(theirs & self._owned(second))
            edges = {first: ours, second: theirs & ~ours}
            for side, gained in edges.items():
                shares[side] |= gained

    def _enclaves(self, side: str, shares: Mapping[str, Bits]) -> Bits:
        army = self._armies[side]
        adrift = shares[side] & ~self._flood(army.sources | army.forces.friends, shares[side])
        return self._flood(self._steps.onward(shares[self._foe[side]]), adrift)

    def _trim_fingers(self, shares: dict[str, Bits]) -> None:
        """Cede tips for as long as there are any. That never cuts a corridor, whose hexes join two that lie apart."""
        neighbours = self._grid.neighbours
        for side, foe in self._foe.items():
            army, theirs, ceded = self._armies[side], HexSet(shares[foe]), set[Space]()
            empty = HexSet(shares[side] & ~(army.forces.friends | army.sources))
            waiting = list(HexSet(empty.bits & self._steps.onward(shares[foe])))
            while waiting:
                space = waiting.pop()
                rest = [near for near in neighbours(space) if near not in ceded and near not in theirs]
                is_tip = len(rest) < 2 or (len(rest) == 2 and rest[0] in neighbours(rest[1]))
                if is_tip and len(neighbours(space)) == 6 and space in empty and space not in ceded:
                    ceded.add(space)
                    waiting += rest
            shares[foe] |= bits_of(ceded)
            shares[side] &= ~shares[foe]

    def _flood(self, starts: Bits, within: Bits) -> Bits:
        return Spread(self._grid, self._steps.into(within), starts & within & self._land).hexes.bits
