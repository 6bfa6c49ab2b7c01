"""How good one force is: quickly by its figures, and then by its true chances."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from fractions import Fraction
from typing import Generic, NamedTuple

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import Number
from efsdesk.rules.hexwar.combat.fates import Fate
from efsdesk.rules.hexwar.outlook.attacks import Valuation
from efsdesk.rules.hexwar.outlook.gather.posts import NEAR, Field, Post
from efsdesk.rules.hexwar.outlook.outlook import Outlook
from efsdesk.rules.hexwar.outlook.referee import P

Force = frozenset[Post]
Merit = tuple[Number | float, Number]
_DEPOT_SITES = 6


def worth(fate: Fate) -> Fraction:
    """3 for certainly destroying the defenders unhurt, and 2 for certainly driving them out."""
    gained = 2 * fate.cleared + fate.defender_eliminated + Fraction(fate.defender_losses) / 2
    return gained - Fraction(fate.attacker_eliminated + fate.attacker_losses) / 2 - Fraction(fate.attacker_retreats) / 4


class Tried(NamedTuple):
    """A force that can get there, with the `depots` that would feed it.

    `price` counts its units, its moves, its printed strength and its MPs, in the order in which they matter.
    """

    force: Force
    depots: tuple[Post, ...]
    value: Valuation
    price: tuple[int, int, float, float]


class Scales(Generic[P]):
    """It remembers every force that it has weighed. No force may move all of the units in one of `refused`."""

    def __init__(self, field: Field[P], refused: Collection[frozenset[str]] = ()) -> None:
        self.field, self._refused = field, refused
        self.tried: dict[Force, Tried | None] = {}
        self._merits: dict[Hashable, Merit] = {}
        self._feeders: dict[frozenset[Space], tuple[Post, ...] | None] = {}
        self._fits: dict[tuple[Space, frozenset[str]], bool] = {}
        now = field.now
        self._near = frozenset(now.grid.within(field.target, NEAR))
        around = now.grid.within(field.target, NEAR + 1)
        self._bystanders = [(piece.id, space) for space in around for piece in now.troops(space, field.side)]

    @property
    def trials(self) -> int:
        """How many true chances have been worked out. Each costs as much as dozens of figures."""
        return len(self._merits)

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
        if any(units <= gone for units in self._refused):
            return False
        return field.rules.may_all_move(field.now, [field.now.pieces[post.unit] for post in movers])

    def _fit(self, space: Space, ids: frozenset[str]) -> bool:
        if (space, ids) not in self._fits:
            now = self.field.now
            self._fits[space, ids] = self.field.outlook.fits(space, [id for id in ids if now.fights(now.pieces[id])])
        return self._fits[space, ids]

    def merit(self, tried: Tried) -> Merit:
        key = self._case(tried)
        if key not in self._merits:
            trial = self._after((*tried.force, *tried.depots))
            force = [trial.now.pieces[post.unit] for post in sorted(tried.force) if post.attacks]
            fate = trial.planned(force, self.field.target, tried.value.supplied).fate
            enough = self.field.limits.enough
            self._merits[key] = (enough, 0) if worth(fate) >= enough else (worth(fate), fate.defender_steps)
        return self._merits[key]

    def is_known(self, tried: Tried) -> bool:
        return self._case(tried) in self._merits

    def footprint(self, force: Force) -> tuple[frozenset[Space], frozenset[Space]]:
        """The hexes near the target that would be held, and those that would be in our ZOC."""
        hexes = dict(self._bystanders) | {post.unit: post.hex for post in force}
        zoc_from, now = self.field.outlook.referee.zoc_from, self.field.now
        zoc = {near for id, space in hexes.items() for near in zoc_from(now, id, space)}
        held = self._near.intersection(hexes.values())
        return held, self._near.intersection(zoc) - held

    def _case(self, tried: Tried) -> Hashable:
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
        value = field.outlook.planned(attackers, field.target, supplied=depots is not None)
        posts = [*force, *(post for post in depots or () if post.moves)]
        strength = sum(field.units[post.unit].attack for post in force)
        price = len(posts), sum(post.moves for post in posts), strength, sum(post.cost for post in posts)
        return Tried(force, depots or (), value, price)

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
