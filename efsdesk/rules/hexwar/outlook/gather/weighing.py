"""How good one force is: by its worksheet and its size, and of equals by its true chances."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from typing import Generic, NamedTuple

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import Number
from efsdesk.rules.hexwar.combat.fates import Fate
from efsdesk.rules.hexwar.outlook.attacks import Valuation
from efsdesk.rules.hexwar.outlook.gather.posts import Field, Post
from efsdesk.rules.hexwar.outlook.outlook import Outlook
from efsdesk.rules.hexwar.outlook.referee import P

Force = frozenset[Post]
_NEAR = 2
"""Units within this many hexes of a target can stand in the way of its retreat."""
_DEPOT_SITES = 6


def worth(fate: Fate) -> Fraction:
    """3 for certainly destroying the defenders unhurt, and 2 for certainly driving them out."""
    gained = 2 * fate.cleared + fate.defender_eliminated + Fraction(fate.defender_losses) / 2
    return gained - Fraction(fate.attacker_eliminated + fate.attacker_losses) / 2 - Fraction(fate.attacker_retreats) / 4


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
    depots: tuple[Post, ...]
    value: Valuation
    rank: Rank
    cost: tuple[float, float]


class Scales(Generic[P]):
    """It remembers every force that it has weighed."""

    def __init__(self, field: Field[P]) -> None:
        self.field = field
        self.tried: dict[Force, Tried | None] = {}
        self._feeders: dict[frozenset[Space], tuple[Post, ...] | None] = {}
        self._fits: dict[tuple[Space, frozenset[str]], bool] = {}
        now = field.now
        self._near = frozenset(now.grid.within(field.target, _NEAR))
        around = now.grid.within(field.target, _NEAR + 1)
        self._bystanders = [(piece.id, space) for space in around for piece in now.troops(space, field.side)]

    def weigh(self, force: Force) -> Tried | None:
        """None if its units cannot all get there and stay."""
        if force not in self.tried:
            self.tried[force] = self._weigh(force) if self.is_possible(force) else None
        return self.tried[force]

    def is_possible(self, force: Force) -> bool:
        field, movers = self.field, [post for post in in_order(self.field, force) if post.moves]
        gone = {post.unit for post in movers}
        for space in {post.hex for post in movers} | field.crowded:
            staying = [piece.id for piece in field.now.at(space) if piece.id not in gone]
            if not self._fit(space, frozenset([*staying, *(post.unit for post in movers if post.hex == space)])):
                return False
        earlier, before = field.limits.earlier, field.before.now
        if any(units & gone and units <= gone.union(earlier) for units in field.limits.refused):
            return False
        ids = [*earlier, *(post.unit for post in movers)]
        return field.rules.may_all_move(before, [before.pieces[id] for id in ids])

    def _fit(self, space: Space, ids: frozenset[str]) -> bool:
        if (space, ids) not in self._fits:
            now = self.field.now
            self._fits[space, ids] = self.field.outlook.fits(space, [id for id in ids if now.fights(now.pieces[id])])
        return self._fits[space, ids]

    def chances(self, tried: Tried) -> tuple[Number, Number]:
        """The higher the better. It costs as much as dozens of worksheets."""
        trial = self._after((*tried.force, *tried.depots))
        force = [trial.now.pieces[post.unit] for post in sorted(tried.force) if post.attacks]
        fate = trial.planned(force, self.field.target, tried.value.supplied, not self.field.limits.plain).fate
        return worth(fate), fate.defender_steps

    def footprint(self, force: Force) -> tuple[frozenset[Space], frozenset[Space]]:
        """The hexes near the target that would be held, and those that would be in our ZOC."""
        hexes = dict(self._bystanders) | {post.unit: post.hex for post in force}
        zoc_from, now = self.field.outlook.referee.zoc_from, self.field.now
        zoc = {near for id, space in hexes.items() for near in zoc_from(now, id, space)}
        held = self._near.intersection(hexes.values())
        return held, self._near.intersection(zoc) - held

    def case(self, tried: Tried) -> Hashable:
        """Forces that have this in common have the same chances, unless a loss wipes out a small one."""
        steps = sum(self.field.units[post.unit].steps for post in tried.force if post.attacks)
        return tried.value.faces, tried.value.supplied, self.footprint(tried.force), min(steps, 2)

    def _weigh(self, force: Force) -> Tried:
        field = self.field
        attackers = [field.placed(post) for post in sorted(force) if post.attacks]
        wanting = frozenset(
            p.space for p in attackers if p.space is not None and field.rules.needs_supply(field.now, p)
        )
        if wanting not in self._feeders:
            self._feeders[wanting] = self._feed(force, wanting)
        depots = self._feeders[wanting]
        if depots and any(post.moves for post in depots) and not self.is_possible(force.union(depots)):
            depots = None
        plain = field.limits.plain
        value = field.outlook.planned(attackers, field.target, plain or depots is not None, options=not plain)
        standing = value.table.standing(value.faces) if value.table else -math.inf
        moves = [post for post in (*force, *(depots or ())) if post.moves]
        obligations = len(field.obliged_by(force))
        rank = Rank(-min(standing, field.limits.enough), len(attackers), depots is None, obligations, len(moves))
        cost = sum(field.units[post.unit].attack for post in force), sum(post.cost for post in moves)
        return Tried(force, depots or (), value, rank, cost)

    def _after(self, posts: Iterable[Post]) -> Outlook[P]:
        return self.field.outlook.after({post.unit: post.hex for post in posts if post.moves})

    def _feed(self, force: Force, wanting: frozenset[Space]) -> tuple[Post, ...] | None:
        """The supply units that reach these hexes as they stand, or else after the fewest and shortest moves."""
        field, spent = self.field, self.field.limits.spent
        if not wanting:
            return ()
        stock = [id for id, points in field.rules.depots(field.now, field.side).items() if points > spent[id]]
        if not stock:
            return None
        # Attackers open the way for their own supply, through the enemy's ZOC.
        then = self._after(force).now
        if cover := field.rules.cover(then, field.side, wanting, Counter(spent)):
            return tuple(Post(depot.id, depot.space or 0, False, 0, attacks=False) for depot in cover)
        chosen: list[Post] = []
        free, left = [id for id in stock if id in field.units], set(wanting)
        while left:
            options = [option for id in free for option in self._sites(then, then.pieces[id], left)]
            if not options:
                return None
            post, served = min(options, key=lambda option: (-len(option[1]), option[0].moves, option[0].cost))
            chosen.append(post)
            free.remove(post.unit)
            left -= served
        return tuple(chosen)

    def _sites(self, then: P, depot: Piece, hexes: set[Space]) -> list[tuple[Post, set[Space]]]:
        """A few places from which it would serve the most of these hexes, each with those that it serves."""
        field, rules = self.field, self.field.rules
        # A line of supply is nearly always as long one way as the other, so look back from the attackers.
        votes = Counter(site for space in hexes for site in rules.served(then, replace(depot, space=space)))
        ways = field.ways(depot.id, votes)
        sites = [site for site in ways if site == depot.space or not field.is_exposed(site)]
        sites.sort(key=lambda site: (-votes[site], ways[site], site))
        found = []
        for site in sites[:_DEPOT_SITES]:
            if served := hexes.intersection(rules.served(then, replace(depot, space=site))):
                found.append((Post(depot.id, site, site != depot.space, ways[site], attacks=False), served))
            if len(served) == votes[site]:
                break
        return found


def in_order(field: Field[P], posts: Iterable[Post]) -> Sequence[Post]:
    """A move that has begun is finished first, since another would end it."""
    return sorted(posts, key=lambda post: (not field.now.pieces[post.unit].trail, post.unit))
