"""What a deployment does to the whole map: both sides' supply, and how far the enemy's reply can get."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property, reduce
from itertools import accumulate
from operator import or_
from statistics import fmean
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.board.bits import Bits, HexSet, bits_of
from efsdesk.engine.caching.cached import Memo, cached
from efsdesk.opponent.hex import weights
from efsdesk.opponent.hex.appraisal import Appraisal, strength
from efsdesk.opponent.hex.hex_worth import cut_off_cost
from efsdesk.opponent.hex.raids import Raids, route_to, traffic
from efsdesk.opponent.hex.stacks import Stack, chance_to_keep, enemy_edge, stack_risk
from efsdesk.rules.hexwar.outlook.referee import Supply
from efsdesk.rules.hexwar.supply.forces import Forces, forces_of
from efsdesk.rules.hexwar.supply.ground import ground_of

_AROUND = (6, 14, 28)
"""The ground around an objective is these rings, in half MPs."""
_CLEARED, _OVERRUN = 2.0, 3.2
"""The `enemy_edge` at which a stack is gone after his combat, and before it."""
_COVER = (1, 0.55, 0.3, 0.15, 0.08, 0.03, 0)
"""By the number of hexes from which he can attack."""
_BANDS, _ABREAST = 4, 4
"""His advance is valued in so many bands, from this many half MPs behind his leading unit."""
_RAID = 9
"""The most hexes that a reply is followed for."""

Stacks = Mapping[Space, Stack]


class _Stand(NamedTuple):
    """A stack in a hex. Its `frailty` is 0 if it lasts his turn, 1 if he can clear it and 2 if he can overrun it."""

    frailty: int
    zoc: Bits
    if_cut_off: float
    risk: float


class _Line(NamedTuple):
    friends: Bits
    zoc: Bits


class _Footprint(NamedTuple):
    """Our line as it stands, after his overruns and after his combat; and what each stack may lose."""

    whole: _Line
    not_overrun: _Line
    lasting: _Line
    if_cut_off: Mapping[Space, float]
    risks: Mapping[Space, float]


@cached
def replies_of(appraisal: Appraisal) -> "Replies":
    return Replies(appraisal)


class Replies:
    """The enemy may stand, sweep aside our weak stacks, push through every gap in reach, or cut our supply there."""

    def __init__(self, appraisal: Appraisal) -> None:
        self.memo = Memo()
        self._appraisal, now, side = appraisal, appraisal.now, appraisal.side
        self._real, self._our_ground = forces_of(now, side), forces_of(now, appraisal.enemy).enemy_ground
        ground = ground_of(now)
        self._steps = ground.anywhere - ground.water
        # Units take the hexes on their way, and a plan does not say which those are.
        self._trails = bits_of({space for options in appraisal.options.values() for space in options})
        self._specialists = bits_of(appraisal.specialists) & self._real.friends
        needs_supply = appraisal.outlook.referee.needs_supply
        self._cut_off_costs = {
            id: cut_off_cost(appraisal, id) / 2 for id in appraisal.ours if needs_supply(now, now.pieces[id])
        }
        self._stands: dict[tuple[Space, Stack], _Stand] = {}
        self._supplied_ground = weights.SUPPLIED_GROUND if appraisal.turns_left else 0
        self._kept = tuple(goal for goal in appraisal.objectives if now.owner(goal) == side)
        self._wanted = tuple(goal for goal in appraisal.objectives if now.owner(goal) != side)

    def raids_on(self, stacks: Stacks) -> Raids:
        footprint = self._footprint(stacks)
        needs = self._needs(footprint) if self._appraisal.turns_left else {}
        return Raids(self._appraisal, self._among(footprint.whole.friends), needs)

    def _needs(self, footprint: _Footprint) -> dict[Space, float]:
        appraisal, needs = self._appraisal, {space: 2 * price for space, price in footprint.if_cut_off.items()}
        if appraisal.facts.scores_only_in_supply(appraisal.side):
            for goal in self._kept:
                needs[goal] = needs.get(goal, 0) + 0.3 * appraisal.stake(goal)
        return needs

    def enemy_traffic(self, stacks: Stacks) -> dict[Space, float]:
        return traffic(self._enemy_supply(*self._footprint(stacks).whole), self.enemy_needs)

    @cached_property
    def routes_now(self) -> frozenset[Space]:
        """His supply routes before we move, but for their ends at his troops."""
        appraisal = self._appraisal
        routes = traffic(appraisal.supply(appraisal.enemy, forces_of(appraisal.now, appraisal.enemy)), self.enemy_needs)
        return frozenset(space for space in routes if appraisal.survey.away(space) > 1)

    def _among(self, friends: Bits) -> Forces:
        return self._real._replace(friends=friends, enemy_ground=self._real.enemy_ground & ~self._trails)

    def worth(self, stacks: Stacks, raids: Raids) -> float:
        appraisal, footprint = self._appraisal, self._footprint(stacks)
        friends, zoc = footprint.whole
        fed, safe, worth = self._consequences(friends, zoc)
        if appraisal.replies_left:
            worth += self._against_his_turn(stacks, footprint)
        if raids.losses:
            worth -= raids.cost(friends, self._raided(friends, zoc), self._needs(footprint))
        for space in HexSet(friends & ~safe):
            worth -= footprint.if_cut_off.get(space, 0) * (2 * weights.EXPOSED + (0 if fed >> space & 1 else 1))
        if appraisal.facts.scores_only_in_supply(appraisal.side):
            for goal in appraisal.objectives:
                if friends >> goal & 1 or goal in self._kept:
                    worth -= self._unsupplied(goal, fed, safe)
        return worth

    def _unsupplied(self, goal: Space, fed: Bits, safe: Bits) -> float:
        appraisal = self._appraisal
        if not fed >> goal & 1:
            return appraisal.hoped_for(goal) * (0.5 if appraisal.turns_left else 0.95)
        if goal in appraisal.supply_chances:
            return appraisal.hoped_for(goal) - appraisal.stake(goal)
        if appraisal.turns_left and not safe >> goal & 1:
            return appraisal.stake(goal) * weights.EXPOSED / appraisal.turns_left
        return 0

    def _footprint(self, stacks: Stacks) -> _Footprint:
        """Every trial asks this of every stack, so it is done in one pass."""
        hexes, zocs, if_cut_off, risks = [0, 0, 0], [0, 0, 0], {}, {}
        for space, stack in stacks.items():
            if stack:
                frailty, zoc, if_cut_off[space], risk = self._stands.get((space, stack)) or self._stand(space, stack)
                if risk:
                    risks[space] = risk
                hexes[frailty] |= 1 << space
                zocs[frailty] |= zoc
        hexes[0] |= self._specialists
        lasting, not_overrun, whole = map(_Line, accumulate(hexes, or_), accumulate(zocs, or_))
        return _Footprint(whole, not_overrun, lasting, if_cut_off, risks)

    def _stand(self, space: Space, stack: Stack) -> _Stand:
        appraisal = self._appraisal
        frailty = bisect((_CLEARED, _OVERRUN), enemy_edge(appraisal, space, stack))
        zoc = reduce(or_, [appraisal.zoc_bits(id, space) for id in stack])
        if_cut_off = sum(self._cut_off_costs.get(id, 0) for id in stack)
        risk = stack_risk(appraisal, space, stack) if appraisal.threat.get(space) else 0
        self._stands[space, stack] = _Stand(frailty, zoc, if_cut_off, risk)
        return self._stands[space, stack]

    @cached
    def _consequences(self, friends: Bits, zoc: Bits) -> tuple[Bits, Bits, float]:
        """Where we have supply, where we have it whatever he does, and the worth of the ground."""
        appraisal = self._appraisal
        forces = self._among(friends)
        fed = safe = appraisal.supply(appraisal.side, forces).extent.bits
        worth = self._supplied_ground * _covered(self._around(self._wanted), fed)
        if not appraisal.replies_left:
            return fed, safe, worth
        raided = self._raided(friends, zoc)
        if not appraisal.moves_again:
            safe = appraisal.supply(appraisal.side, forces._replace(enemy_zoc=forces.enemy_zoc | raided)).extent.bits
        return fed, safe, worth - weights.GROUND * _covered(self._around(self._kept), raided)

    @cached
    def _enemy_cut_off(self, friends: Bits, zoc: Bits) -> float:
        """The worth of what the enemy's supply does not reach."""
        theirs = self._enemy_supply(friends, zoc).extent.bits
        worth = sum(price for space, price in self.enemy_needs.items() if not theirs >> space & 1)
        return worth - self._supplied_ground * _covered(self._around(self._kept), theirs)

    def _against_his_turn(self, stacks: Stacks, footprint: _Footprint) -> float:
        """His supply and his way to our objectives, with and without the stacks that he could sweep aside."""
        appraisal = self._appraisal
        worth = weights.FLEETING * self._enemy_cut_off(*footprint.whole)
        worth += (1 - weights.FLEETING) * self._enemy_cut_off(*footprint.lasting)
        if appraisal.enemy_exits:
            worth -= (self._escaping(*footprint.whole) + self._escaping(*footprint.not_overrun)) / 2
        ways_in = [self._raided(*footprint.whole), self._raided(*footprint.not_overrun)]
        for raided in ways_in:
            worth -= _covered(self._advance, raided) / len(ways_in)
        for space, risk in footprint.risks.items():
            worth += weights.SHIELDED * risk * self._cover(space, ways_in[1], held=True)
        for goal in appraisal.objectives:
            if (stack := stacks.get(goal, ())) or goal in self._kept:
                in_danger = appraisal.hoped_for(goal) * (1 - chance_to_keep(appraisal, goal, stack))
                for raided in ways_in:
                    worth += weights.SCREENED * in_danger * self._cover(goal, raided, bool(stack)) / len(ways_in)
        return worth

    @cached
    def _escaping(self, friends: Bits, zoc: Bits) -> float:
        return sum(self._appraisal.enemy_exits.past(friends, zoc).values())

    def _cover(self, goal: Space, raided: Bits, held: bool) -> float:
        """The share of the danger to an objective that is gone if he can get no farther than these hexes."""
        if not held:
            return 0 if raided >> goal & 1 else 0.3
        return _COVER[(raided & self._ring(goal)).bit_count()]

    @cached
    def _ring(self, space: Space) -> Bits:
        return self._steps.onward(1 << space)

    def open_to_raids(self, stacks: Stacks) -> Bits:
        return self._raided(*self._footprint(stacks).whole)

    @cached
    def _raided(self, friends: Bits, zoc: Bits) -> Bits:
        """The hexes that he can walk into."""
        appraisal = self._appraisal
        enemies, open_, stride = self._real.enemies, appraisal.enemy_range & ~friends, appraisal.distances.in_stride
        stopping = zoc if appraisal.facts.zoc_stops else 0
        edge = (stride.onward(enemies & ~stopping) | stride.onward(enemies) & ~stopping) & open_
        reached = enemies | edge
        for ring in range(1, _RAID):
            # A ZOC that does not stop him still costs too much to be passed late in a move.
            edge = stride.onward(edge & ~(stopping if ring < 2 else zoc)) & open_ & ~reached
            reached |= edge
        return reached | (self._steps.onward(enemies) & ~stopping | appraisal.enemy_landings) & open_

    def _enemy_supply(self, friends: Bits, zoc: Bits) -> Supply:
        appraisal = self._appraisal
        return appraisal.supply(appraisal.enemy, Forces(self._real.enemies, friends, zoc, self._our_ground | friends))

    def enemy_route(self, stacks: Stacks, space: Space) -> list[Space]:
        """The route of an enemy hex's supply, from that hex back. It is empty if there is none."""
        supply = self._enemy_supply(*self._footprint(stacks).whole)
        if not supply.reaches(space):
            return []
        return route_to(supply, space)[::-1] or [space]

    def opened_by_clearing(self, target: Space) -> float:
        """What our supply would gain if the enemy were gone from a hex."""
        appraisal, real = self._appraisal, self._real
        controlled = appraisal.now.zoc(appraisal.enemy)
        freed = [near for near in appraisal.grid.neighbours(target) if set(controlled.get(near, ())) == {target}]
        gone = bits_of([target, *freed])
        opened = Forces(
            real.friends | 1 << target, real.enemies & ~gone, real.enemy_zoc & ~gone, real.enemy_ground & ~gone
        )
        return max(0, self._fed_worth(opened) - self._fed_worth(real))

    @cached
    def _fed_worth(self, forces: Forces) -> float:
        appraisal = self._appraisal
        fed = appraisal.supply(appraisal.side, forces).extent.bits
        worth = 2 * self._supplied_ground * _covered(self._around(self._wanted), fed)
        worth += sum(2 * price for id, price in self._cut_off_costs.items() if fed >> appraisal.ours[id].hex & 1)
        if appraisal.facts.scores_only_in_supply(appraisal.side):
            worth += sum(0.7 * appraisal.stake(goal) for goal in self._kept if fed >> goal & 1)
        return worth

    @cached_property
    def enemy_needs(self) -> dict[Space, float]:
        """The enemy's hexes that need supply, and what cutting each off is worth."""
        appraisal, found = self._appraisal, defaultdict[Space, float](float)
        now, share = appraisal.now, weights.CUT_OFF * appraisal.facts.cut_off_share(appraisal.enemy)
        for id, unit in appraisal.theirs.items():
            if appraisal.outlook.referee.needs_supply(now, now.pieces[id]):
                found[unit.hex] += share * appraisal.rate * (strength(unit) + 0.5)
        if appraisal.facts.scores_only_in_supply(appraisal.enemy):
            for goal in self._wanted:
                # He has a turn in which to reopen it.
                found[goal] += appraisal.points[goal] * 0.5 / max(1, appraisal.replies_left)
        return found

    @cached_property
    def _advance(self) -> list[tuple[Bits, float]]:
        """The hexes in his reach that bring him nearer to what we keep, each with its share of a turn's delay."""
        appraisal, nearer = self._appraisal, defaultdict[Space, float](float)
        if not appraisal.turns_left:
            return []
        within_reach = list(HexSet(appraisal.enemy_range))
        for goal in self._kept:
            way = appraisal.enemy_ways[goal]
            start = min((way[unit.hex] for unit in appraisal.theirs.values()), default=0) + _ABREAST
            for space in within_reach:
                nearer[space] += appraisal.points[goal] * max(0, start - way[space])
        spaces = sorted(filter(nearer.__getitem__, nearer), key=nearer.__getitem__)
        delay = weights.HELD_UP * appraisal.kept_share * appraisal.pace * appraisal.might / (sum(nearer.values()) or 1)
        bands = [spaces[len(spaces) * band // _BANDS : len(spaces) * (band + 1) // _BANDS] for band in range(_BANDS)]
        return [(bits_of(band), delay * fmean(nearer[space] for space in band)) for band in bands if band]

    @cached
    def _around(self, goals: tuple[Space, ...]) -> list[tuple[Bits, float]]:
        """Rings of hexes, and the worth of one hex of each."""
        rings = []
        for goal in goals:
            way = self._appraisal.enemy_ways[goal]
            near = [space for space, distance in enumerate(way) if distance <= _AROUND[-1]]
            for radius in _AROUND:
                ring = [space for space in near if way[space] <= radius]
                rings.append((bits_of(ring), self._appraisal.points[goal] / len(_AROUND) / len(ring)))
        return rings


def _covered(rings: Iterable[tuple[Bits, float]], hexes: Bits) -> float:
    return sum((ring & hexes).bit_count() * worth for ring, worth in rings)
