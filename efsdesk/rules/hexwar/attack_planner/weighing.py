"""How good one force is: by its worksheet and its size, and of equals by its true chances."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import Number
from efsdesk.rules.hexwar.attack_planner.spots import Spot, TargetArea
from efsdesk.rules.hexwar.combat.prospects import Prospects
from efsdesk.rules.hexwar.outlook import Outlook, Valuation
from efsdesk.rules.hexwar.position import HexPosition

Force = frozenset[Spot]
_NEAR = 2
"""Units within this many hexes of a target can stand in the way of its retreat."""
_DEPOT_SITES = 6


def worth(prospects: Prospects) -> Fraction:
    """3 for certainly destroying the defenders unhurt, and 2 for certainly driving them out."""
    gained = 2 * prospects.cleared + prospects.defender_eliminated + Fraction(prospects.defender_losses) / 2
    return (
        gained
        - Fraction(prospects.attacker_eliminated + prospects.attacker_losses) / 2
        - Fraction(prospects.attacker_retreats) / 4
    )


class Rank(NamedTuple):
    """What counts before the true chances, in its order. The least is the best."""

    shortfall: float
    """The `OddsTable.standing`, negated."""
    attackers: int
    unsupplied: bool
    obligations: int
    moves: int


class Tried(NamedTuple):
    """A force that can get there, with the `depots` that would feed it. `cost` is its strength and its MPs."""

    force: Force
    depots: tuple[Spot, ...]
    value: Valuation
    rank: Rank
    cost: tuple[float, float]


class Weigher:
    """It remembers every force that it has weighed."""

    def __init__(self, area: TargetArea) -> None:
        self.area = area
        self.tried: dict[Force, Tried | None] = {}
        self._feeders: dict[frozenset[Space], tuple[Spot, ...] | None] = {}
        now = area.now
        self._near = frozenset(now.grid.within(area.target, _NEAR))
        around = now.grid.within(area.target, _NEAR + 1)
        self._bystanders = [(piece.id, space) for space in around for piece in now.troops(space, area.side)]

    def weigh(self, force: Force) -> Tried | None:
        """None if its units cannot all get there and stay."""
        if force not in self.tried:
            self.tried[force] = self._weigh(force) if self.is_possible(force) else None
        return self.tried[force]

    def is_possible(self, force: Force) -> bool:
        area, movers = self.area, [spot for spot in in_order(self.area, force) if spot.moves]
        gone = {spot.unit for spot in movers}
        for space in {spot.hex for spot in movers} | area.crowded:
            staying = [piece.id for piece in area.now.at(space) if piece.id not in gone]
            if not area.has_room(space, frozenset([*staying, *(spot.unit for spot in movers if spot.hex == space)])):
                return False
        earlier, before = area.limits.earlier, area.before.now
        if any(units & gone and units <= gone.union(earlier) for units in area.limits.refused):
            return False
        ids = [*earlier, *(spot.unit for spot in movers)]
        return area.rules.may_all_move(before, [before.pieces[id] for id in ids])

    def chances(self, tried: Tried) -> tuple[Number, Number]:
        """The higher the better. It costs as much as dozens of worksheets."""
        trial = self._after((*tried.force, *tried.depots))
        force = [trial.now.pieces[spot.unit] for spot in sorted(tried.force) if spot.attacks]
        prospects = trial.planned(force, self.area.target, tried.value.supplied, not self.area.limits.plain).prospects
        return worth(prospects), prospects.defender_steps

    def footprint(self, force: Force) -> tuple[frozenset[Space], frozenset[Space]]:
        """The hexes near the target that would be held, and those that would be in our ZOC."""
        hexes = dict(self._bystanders) | {spot.unit: spot.hex for spot in force}
        zoc_from, now = self.area.outlook.referee.zoc_from, self.area.now
        zoc = {near for id, space in hexes.items() for near in zoc_from(now, id, space)}
        held = self._near.intersection(hexes.values())
        return held, self._near.intersection(zoc) - held

    def case(self, tried: Tried) -> Hashable:
        """Forces that have this in common have the same chances, unless a loss wipes out a small one."""
        steps = sum(self.area.units[spot.unit].steps for spot in tried.force if spot.attacks)
        return tried.value.faces, tried.value.supplied, self.footprint(tried.force), min(steps, 2)

    def _weigh(self, force: Force) -> Tried:
        area = self.area
        attackers = [area.placed(spot) for spot in sorted(force) if spot.attacks]
        wanting = frozenset(where(piece) for piece in attackers if area.rules.needs_supply(area.now, piece))
        # The first force to want supply in these hexes stands for the rest, since the search for it is slow.
        if wanting not in self._feeders:
            self._feeders[wanting] = self._feed(force, wanting)
        depots = self._feeders[wanting]
        if depots and any(spot.moves for spot in depots) and not self.is_possible(force.union(depots)):
            depots = None
        plain = area.limits.plain
        value = area.outlook.planned(attackers, area.target, plain or depots is not None, options=not plain)
        standing = value.table.standing(value.faces) if value.table else -math.inf
        moves = [spot for spot in (*force, *(depots or ())) if spot.moves]
        obligations = len(area.obliged_by(force))
        rank = Rank(-min(standing, area.limits.enough), len(attackers), depots is None, obligations, len(moves))
        cost = sum(area.units[spot.unit].attack for spot in force), sum(spot.cost for spot in moves)
        return Tried(force, depots or (), value, rank, cost)

    def _after(self, spots: Iterable[Spot]) -> Outlook:
        return self.area.outlook.after({spot.unit: spot.hex for spot in spots if spot.moves})

    def _feed(self, force: Force, wanting: frozenset[Space]) -> tuple[Spot, ...] | None:
        """The supply units that reach these hexes as they stand, or else after the fewest and shortest moves."""
        area, spent = self.area, self.area.limits.spent
        if not wanting:
            return ()
        stock = [id for id, points in area.rules.depots(area.now, area.side).items() if points > spent[id]]
        if not stock:
            return None
        # Attackers open the way for their own supply, through the enemy's ZOC.
        then = self._after(force).now
        if cover := area.rules.cover(then, area.side, wanting, Counter(spent)):
            return tuple(Spot(depot.id, where(depot), False, 0, attacks=False) for depot in cover)
        chosen: list[Spot] = []
        free, left = [id for id in stock if id in area.units], set(wanting)
        while left:
            options = [option for id in free for option in self._sites(then, then.pieces[id], left)]
            if not options:
                return None
            spot, served = min(options, key=lambda option: (-len(option[1]), option[0].moves, option[0].cost))
            chosen.append(spot)
            free.remove(spot.unit)
            left -= served
        return tuple(chosen)

    def _sites(self, then: HexPosition, depot: Piece, hexes: set[Space]) -> list[tuple[Spot, set[Space]]]:
        """A few places from which it would serve the most of these hexes, each with those that it serves."""
        area, rules = self.area, self.area.rules
        # A line of supply is nearly always as long one way as the other, so look back from the attackers.
        votes = Counter(site for space in hexes for site in rules.served(then, replace(depot, space=space)))
        ways = area.ways(depot.id, votes)
        sites = [site for site in ways if site == depot.space or not area.is_exposed(site)]
        sites.sort(key=lambda site: (-votes[site], ways[site], site))
        found = []
        for site in sites[:_DEPOT_SITES]:
            if served := hexes.intersection(rules.served(then, replace(depot, space=site))):
                found.append((Spot(depot.id, site, site != depot.space, ways[site], attacks=False), served))
            if len(served) == votes[site]:
                break
        return found


def in_order(area: TargetArea, spots: Iterable[Spot]) -> Sequence[Spot]:
    """A move that has begun is finished first, since another would end it."""
    return sorted(spots, key=lambda spot: (not area.now.pieces[spot.unit].trail, spot.unit))
