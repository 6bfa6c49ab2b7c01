"""A position read once for all the plans that are tried on it: who can go where, and what everything is worth."""

import math
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.board.bits import Bits, bits_of
from efsdesk.engine.caching.cached import Memo, cached
from efsdesk.engine.state import Piece
from efsdesk.opponent.advice import reach
from efsdesk.opponent.hex import weights
from efsdesk.opponent.hex.distances import FAR
from efsdesk.opponent.hex.exits import EnemyExits
from efsdesk.opponent.hex.facts import GameFacts
from efsdesk.opponent.hex.key_hexes import chokepoints, supply_blocks
from efsdesk.opponent.hex.plan import MOVEMENT_KINDS
from efsdesk.opponent.hex.survey import rules_of
from efsdesk.opponent.styles import Style
from efsdesk.rules.hexwar.outlook import Role, UnitFacts
from efsdesk.rules.hexwar.outlook.referee import Supply
from efsdesk.rules.hexwar.ownership import Objective
from efsdesk.rules.hexwar.position import HexPosition
from efsdesk.rules.hexwar.supply.forces import Forces
from efsdesk.rules.hexwar.terms import ARRIVING
from efsdesk.rules.hexwar.victory import aims

_MOST_GOALS = 24
_HELD_TOLL, _ZOC_TOLL = 5, 2
_BARRED = 60
_BEHIND_THE_FRONT = 3


def strength(unit: UnitFacts) -> float:
    return (unit.attack + unit.defense) / 2


@cached
def appraisal_of(now: HexPosition, side: str, facts: type[GameFacts], style: Style) -> "Appraisal":
    return Appraisal(facts(now, side), style)


class Appraisal:
    """`ours` are the units that a plan deploys, and `options` the hexes in which each of them can end this phase.

    A unit that is still to enter the map is taken to stand in one of its entry hexes, and is among `arriving`.
    `points` are those of the objectives, and `key_hexes` has the points that other hexes decide.
    """

    def __init__(self, facts: GameFacts, style: Style) -> None:
        self.memo = Memo()
        self.facts, self.survey, self.outlook = facts, facts.survey, facts.outlook
        self.now, self.grid, self.side, self.enemy = facts.now, facts.now.grid, facts.side, facts.outlook.enemy
        self.distances, now, outlook = facts.survey.distances(facts.side), facts.now, facts.outlook
        self._read_the_clock()
        self.theirs = {unit.id: unit for unit in outlook.units(self.enemy) if unit.role != Role.NON_COMBAT}
        self.ours: dict[str, UnitFacts] = {}
        self.specialists = defaultdict[Space, list[str]](list)
        for unit in outlook.units(self.side):
            if facts.is_specialist(now.pieces[unit.id]):
                self.specialists[unit.hex].append(unit.id)
            else:
                self.ours[unit.id] = unit
        self.options = {id: self._options(now.pieces[id]) for id in self.ours}
        self.arriving = self._admit_arrivals()
        self.unsupplied = self.ours.keys() - outlook.supplied(self.side) - self.arriving
        self.duties = {id: facts.duties(now.pieces[id]) for id in self.ours}
        self.duty_hexes = set[Space]().union(*self.duties.values())
        self.shrewd, self.thorough = style.shrewd, style.thorough
        objectives = list(map(self._discounted, outlook.objectives))
        self.points = aims.by_hex(objectives)
        self._decisive = aims.by_hex([each for each in objectives if each.decisive])
        self.enemy_exits = EnemyExits(facts, list(self.theirs.values()) if self.shrewd else [], self.replies_left)
        self._set_prices(style)
        self.supply_chances, blocks = self._find_supply_blocks()
        kept = {goal: self.points[goal] for goal in self.objectives if now.owner(goal) == self.side}
        self.chokepoints = chokepoints(facts, kept, self._open_ways, self.replies_left)
        self.key_hexes = {**self.chokepoints, **blocks, **self._lost_sources()}

    # Time

    def _read_the_clock(self) -> None:
        now = self.now
        phases = [stage.phase for stage in rules_of(now).sequence.stages(now)]
        later = phases[phases.index(now.state.phase) + 1 :] if now.state.phase in phases else []
        kinds = {phase.rpartition("-")[2] for phase in later if phase.startswith(f"{self.side}-")}
        self.attack_follows = "combat" in kinds
        self.moves_again = not kinds.isdisjoint(MOVEMENT_KINDS)
        self.turns_left = max(0, now.setup.turns - now.state.turn)
        """Ours, after this one."""
        self.replies_left = self.turns_left + later.count(f"{self.enemy}-movement")
        self.time = self.turns_left + (1 if self.attack_follows else 0.4)
        """The turns of marching that are left, this phase included."""

    # Units

    def _options(self, piece: Piece) -> list[Space]:
        """The hex that it is in comes first."""
        here = [] if piece.space is None else [piece.space]
        if not self.facts.may_move(piece) or (here and piece.id not in self.outlook.reach):
            return here
        lit = self.outlook.reach.arrays[piece.id].hexes.tolist() if here else list(reach(self.now, [piece]))
        if self.now.phase_kind == "movement" and (not here or self.survey.away(here[0]) >= _BEHIND_THE_FRONT):
            for mode in self.facts.fast_modes:
                lit.extend(reach(self.now, [piece], mode))
        enemies = self.now.held(self.enemy)
        return [space for space in dict.fromkeys(here + lit) if space not in enemies]

    def _admit_arrivals(self) -> frozenset[str]:
        arriving = []
        for piece in self.now.boxed(ARRIVING, self.side):
            if not self.facts.is_specialist(piece) and (options := self._options(piece)):
                self.options[piece.id] = options
                self.ours[piece.id] = self.outlook.referee.unit(self.now, replace(piece, space=options[0]))
                arriving.append(piece.id)
        return frozenset(arriving)

    @cached_property
    def supply_units(self) -> dict[str, list[Space]]:
        """The options of each unit that carries Attack Supply."""
        pieces = (*self.now.placed(self.side), *self.now.boxed(ARRIVING, self.side))
        return {
            piece.id: hexes for piece in pieces if self.facts.is_supply_unit(piece) and (hexes := self._options(piece))
        }

    @cached
    def fits(self, space: Space, ids: tuple[str, ...]) -> bool:
        return self.outlook.has_room(space, (*ids, *self.specialists.get(space, ())))

    @cached
    def zoc_bits(self, id: str, space: Space) -> Bits:
        return sum(1 << near for near in self.outlook.referee.zoc_from(self.now, id, space))

    @cached
    def shelter(self, space: Space) -> float:
        return self.survey.shelter(space)

    # Worth

    def _discounted(self, objective: Objective) -> Objective:
        """A win that is far off, or needs several hexes, must not draw the army from what it could really take."""
        if not (self.shrewd and objective.decisive and self.side in objective.points and objective.missing):
            return objective
        far = all(self.grid.distance(unit.hex, objective.hex) > 1.5 * unit.ma for unit in self.ours.values())
        share = weights.LONG_SHOT ** min(2, objective.missing - 1 + far)
        return objective._replace(points={side: worth * share for side, worth in objective.points.items()})

    def _set_prices(self, style: Style) -> None:
        now, units = self.now, self.ours | self.theirs
        self.at_stake = sum(sorted(self.points.values())) or 10.0
        self.kept_share = sum(n for space, n in self.points.items() if now.owner(space) == self.side) / self.at_stake
        self.might = max(1.0, sum(map(strength, self.ours.values())))
        armies = self.might + sum(map(strength, self.theirs.values()))
        future = min(1.0, (self.turns_left + 0.3) / min(8, now.setup.turns))
        self.rate = style.caution * weights.ARMIES * self.at_stake / armies * future
        """What a point of strength is worth."""
        self.worth = {
            id: self.rate * (strength(unit) + 0.5)
            + self.facts.loss_points(now.pieces[id])
            + self.outlook.loss_points(id)
            for id, unit in units.items()
        }
        for id, points in self.enemy_exits.past(bits_of(now.held(self.side)), 0).items():
            self.worth[id] += weights.EXIT_DENIED * points
        marching = style.haste * self._use_of_marching()
        # Where losses score, an army that marched only for the ground would hide, and be beaten in detail.
        hunted = weights.HUNT_FOR_LOSSES * sum(map(self.outlook.loss_points, self.theirs)) if self.shrewd else 0
        self.pace = (
            marching * weights.PACE * max(self.at_stake, hunted) / self.might / (min(10, max(2, self.turns_left)) + 2)
        )
        """What a point of strength gains by a turn's progress."""

    def _use_of_marching(self) -> float:
        if self.turns_left:
            return 1
        if self.moves_again:
            return 0.3
        return 0.02 if self.attack_follows or not self.shrewd else 0

    def stake(self, space: Space) -> float:
        """What having an objective now is worth: the less, the more time there is to take it back."""
        final = self._decisive.get(space, 0)
        return final + (self.points.get(space, 0) - final) * (0.45 + 0.55 / (1 + self.turns_left))

    def is_fatal(self, space: Space) -> bool:
        """Whether the enemy wins as the turn ends unless he is put out of this hex."""
        terms = (each for each in self.outlook.objectives if each.hex == space and each.decisive)
        return any(each.scoring == self.enemy and not each.missing for each in terms)

    @cached
    def turns_too_late(self, space: Space) -> int:
        """How many of the turns that are left come after most of an objective's points have lapsed."""
        terms = [each for each in self.outlook.objectives if each.hex == space]
        chief = max(terms, key=lambda each: sum(each.points.values()), default=None)
        return max(0, self.now.setup.turns - chief.until) if chief and chief.until else 0

    def hoped_for(self, space: Space) -> float:
        """The `stake`, less for an objective that supply has yet to reach, and more for a key hex of ours."""
        ours = self.now.owner(space) == self.side or space in self.now.listed_sources(self.side)
        shut = self.key_hexes.get(space, 0) if ours and self.turns_left else 0
        return self.stake(space) * max(0.3, self.supply_chances.get(space, 1)) + 0.4 * shut

    def speed(self, unit: UnitFacts) -> float:
        return weights.SPEED * max(1, min(unit.ma, 10)) * (1.3 if unit.mobile else 1)

    # Supply

    def supply(self, side: str, forces: Forces) -> Supply:
        return self.outlook.referee.supply(self.now, side, forces)

    def _find_supply_blocks(self) -> tuple[Mapping[Space, float], Mapping[Space, float]]:
        """Ours to clear, or else the enemy's, of which we mean to hold those that are good ground."""
        facts, objectives = self.facts, {goal: self.points[goal] for goal in self.objectives}
        if facts.scores_only_in_supply(self.enemy):
            chances, points = supply_blocks(facts, self.enemy, objectives, max(0, self.replies_left - 1), {})
            good = {space: worth for space, worth in points.items() if space in self.points or self.shelter(space) >= 2}
            return {space: 0.35 + 0.65 * chance for space, chance in chances.items()}, good
        if not facts.scores_only_in_supply(self.side):
            return {}, {}
        cut_off = defaultdict[Space, float](float)
        for id in sorted(self.unsupplied):
            cut_off[self.ours[id].hex] += self._relief(id)
        return supply_blocks(facts, self.side, objectives, self.turns_left, cut_off)

    def _lost_sources(self) -> dict[Space, float]:
        """Those that would bring units back into supply if they were retaken, with what that is worth."""
        if not (self.unsupplied and self.turns_left):
            return {}
        now, outlook, found = self.now, self.outlook, {}
        weakest = min(self.unsupplied, key=lambda id: (strength(self.ours[id]), id))
        for source in sorted(set(now.listed_sources(self.side)).difference(outlook.referee.sources(now, self.side))):
            retaken = outlook.after({piece.id: None for piece in now.troops(source, self.enemy)}).after(
                {weakest: source}
            )
            if relieved := self.unsupplied & retaken.supplied(self.side) - {weakest}:
                found[source] = sum(map(self._relief, sorted(relieved)))
        return found

    def _relief(self, id: str) -> float:
        """What it is worth that a unit that is cut off gets supply again."""
        return (
            min(3, self.turns_left) * self.facts.cut_off_share(self.side) * self.rate * (strength(self.ours[id]) + 0.5)
        )

    # Distances

    @cached_property
    def objectives(self) -> list[Space]:
        """Those that are planned for: on a large map, the nearest to the fighting."""
        return sorted(self.points, key=lambda space: (self.survey.away(space), space))[:_MOST_GOALS]

    @cached_property
    def goals(self) -> list[Space]:
        """The objectives, and the key hexes."""
        return list(dict.fromkeys([*self.objectives, *self.key_hexes]))

    @cached
    def way_to(self, hexes: tuple[Space, ...]) -> list[int]:
        """Each hex's distance from the nearest of these, for our units."""
        if len(hexes) == 1 and hexes[0] in self._ways:
            return self._ways[hexes[0]]
        return self.distances.to([hexes], self._tolls)[0]

    @cached_property
    def _tolls(self) -> dict[Space, int]:
        now = self.now
        return dict.fromkeys(now.zoc(self.enemy), _ZOC_TOLL) | dict.fromkeys(now.held(self.enemy), _HELD_TOLL)

    @cached_property
    def _ways(self) -> dict[Space, list[int]]:
        return self.distances.to_each(self.goals, self._tolls)

    @cached_property
    def enemy_ways(self) -> dict[Space, list[int]]:
        """To each goal, if nobody stood in his way."""
        return self._open_ways | self.distances.to_each(
            [goal for goal in self.goals if goal not in self._open_ways], {}
        )

    @cached_property
    def _open_ways(self) -> dict[Space, list[int]]:
        return self.distances.to_each(self.objectives, {})

    @cached_property
    def from_enemy(self) -> list[int]:
        return self.distances.to([self.now.held(self.enemy)], {})[0]

    @cached
    def open_way_to(self, hexes: tuple[Space, ...]) -> list[int]:
        """As `way_to`, for a unit that cannot fight its way through."""
        tolls = dict.fromkeys(self.now.zoc(self.enemy).keys() - self.now.held(self.side), _BARRED // 4)
        return self.distances.to([hexes], tolls | dict.fromkeys(self.now.held(self.enemy), _BARRED))[0]

    # The enemy's next turn

    @cached_property
    def enemy_reach(self) -> Mapping[str, list[Space]]:
        """Where each of his units could get to if all of ours that can move were out of its way."""
        if not self.replies_left:
            return {}
        lifted = {id: None for id, options in self.options.items() if options[1:] and id not in self.arriving}
        found = self.outlook.after(lifted).next_reach(self.enemy).arrays
        hexes = {id: [unit.hex] for id, unit in self.theirs.items()}
        for id in hexes.keys() & found.keys():
            hexes[id] += found[id].hexes.tolist()
        return hexes

    @cached_property
    def enemy_range(self) -> Bits:
        return bits_of({space for spaces in self.enemy_reach.values() for space in spaces})

    @cached_property
    def enemy_landings(self) -> Bits:
        """Where his boats can get to, whatever line we hold on land."""
        boats = [id for id in self.enemy_reach if self.facts.sails(self.now.pieces[id])]
        return bits_of({space for id in boats for space in self.enemy_reach[id]})

    @cached_property
    def threat(self) -> Mapping[Space, float]:
        """The attack strength that he could bring against each hex, allowing for his other business."""
        found, held = defaultdict[Space, float](float), self.now.held(self.side)
        for id, spaces in self.enemy_reach.items():
            unit = self.theirs[id]
            if not unit.attack:
                continue
            near, far = self.grid.neighbours(unit.hex), set[Space]().union(*map(self.grid.neighbours, spaces))
            share = unit.attack / math.sqrt(1 + len(far & held) / 3)
            if not self.facts.strikes_after_moving(unit, self.enemy):
                share *= 0.25
            for space in far:
                found[space] += max(share, 0.8 * unit.attack) if space in near else share
        return found

    @cached
    def safety(self, goal: Space) -> float:
        """The chance that an empty objective is still ours after his next turn."""
        if not self.replies_left:
            # It is safe, but a garrison should not walk out for a trifle.
            return 0.95 if self.shrewd else 1
        if self.enemy_range >> goal & 1:
            return 0.1
        way = self.enemy_ways.get(goal)
        if way is None:
            return 1
        dashes = (
            way[unit.hex] - 2 * unit.ma * self.facts.moves_a_turn(unit) for unit in self.theirs.values() if unit.ma
        )
        short = min(dashes, default=FAR)
        if short <= 0:
            return 0.4
        return 0.8 if short <= 4 else 1
