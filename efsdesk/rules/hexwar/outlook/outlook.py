"""A position as a planner sees it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, cast

from msgspec.structs import replace

from efsdesk.board import Border, Space
from efsdesk.board.bits import HexSet, bits_of
from efsdesk.engine.caching.cached import Memo, cached
from efsdesk.engine.draft import Draft
from efsdesk.engine.state import Piece
from efsdesk.rules.hexwar.outlook.attacks import Valuation
from efsdesk.rules.hexwar.outlook.front import Army, Pocket, Territory
from efsdesk.rules.hexwar.outlook.referee import Referee, Supply, UnitFacts
from efsdesk.rules.hexwar.outlook.trial_forces import TrialForces
from efsdesk.rules.hexwar.ownership import Objective, taken_by
from efsdesk.rules.hexwar.position import H, HexPosition
from efsdesk.rules.hexwar.supply.ground import ground_of
from efsdesk.rules.hexwar.terms import OWNER
from efsdesk.rules.hexwar.victory import aims
from efsdesk.rules.hexwar.victory.scoring import scoring_of
from efsdesk.rules.hexwar.victory.stakes import stakes_of

if TYPE_CHECKING:
    from efsdesk.rules.hexwar.outlook.reach import Reach


class Outlook:
    """It answers for either side in any phase, knows only what `side` may know, and changes nothing.

    Each answer is worked out when it is first asked for, so a trial costs only what is asked of it:

        trial = ruleset.outlook(view, "axis").after({"pz7": hex})
        trial.supplied("soviet"), trial.front, trial.score
    """

    def __init__(self, referee: Referee[H], now: H, side: str, forces: TrialForces | None = None) -> None:
        self.now: HexPosition = now
        # Its functions are only ever given this position and those made from it.
        self.referee, self.side, self.enemy = cast("Referee[HexPosition]", referee), side, now.foe(side)
        self._forces = forces or TrialForces(self.referee, now, {}, {})
        self.memo = Memo()

    def after(self, moves: Mapping[str, Space | None], passing: Sequence[Space] = ()) -> "Outlook":
        """The position with these units in those hexes, legally or not. None takes a unit off the map.

        A unit takes the hex where it ends, and those that it is said to be `passing`. Left out are the MPs that it
        spends, points for losses, and whatever else entering a hex sets off, such as the capture of a fort.
        """
        now, trial = self.now, Draft[HexPosition](self.now.scenario, self.now.state)
        moved = {id: replace(now.pieces[id], space=space) for id, space in moves.items()}
        taken: dict[Space, str] = {}
        for piece in moved.values():
            if piece.space is not None and now.fights(piece):
                taken |= taken_by(now, piece.side, [*passing, piece.space])
        trial.put(*moved.values())
        trial.paint(OWNER, taken)
        return Outlook(self.referee, trial.now, self.side, self._forces.after(moved, taken))

    def units(self, side: str) -> list[UnitFacts]:
        """Those on the map."""
        return [self.referee.unit(self.now, piece) for piece in self.now.placed(side)]

    @cached_property
    def reach(self) -> "Reach":
        """Where each of this side's units can go now, in this phase: `reach[id][hex]` is the MPs that it takes."""
        # It needs numpy, which the window's situation map must not load.
        from efsdesk.rules.hexwar.outlook.reach import Reach

        return Reach(self.referee.movers(self.now, self.side))

    @cached
    def next_reach(self, side: str) -> "Reach":
        """As if this side's next regular Movement phase began now, in this weather and supply: what it threatens."""
        from efsdesk.rules.hexwar.outlook.reach import Reach

        return Reach(self.referee.next_movers(self.now, side))

    def has_room(self, space: Space, ids: Sequence[str]) -> bool:
        """Whether they fit whatever they do next."""
        return self.referee.has_room(self.now, space, [self.now.pieces[id] for id in ids])

    def fits(self, space: Space, ids: Iterable[str]) -> bool:
        """Whether these units and no others may end a phase together in a hex."""
        return self.referee.fits(self.now, space, [replace(self.now.pieces[id], space=space) for id in ids])

    def attack(self, ids: Iterable[str], target: Space) -> Valuation:
        """What these units of either side, artillery included, would make of an attack on one hex."""
        force = [self.now.pieces[id] for id in dict.fromkeys(ids)]
        if len({piece.side for piece in force}) != 1:
            return Valuation(legal=False)
        return self.referee.attack(self.now, force, target)

    def planned(self, force: Sequence[Piece], target: Space, supplied: bool, options: bool = True) -> Valuation:
        """As `attack`, for pieces supposed to stand anywhere, with supply as given and any `options` that help."""
        if not force:
            return Valuation(legal=False)
        own = self.referee.attack_rules.value(self.now, force, target, supplied, options)
        return own or self.referee.attack(self.now, force, target)

    def zoc(self, side: str) -> HexSet:
        return HexSet(self._forces.of(self.now.foe(side)).enemy_zoc)

    def supply_area(self, side: str) -> HexSet:
        """Where a combat unit of this side is in supply, or would be if it stepped in."""
        return self._supply(side).extent

    def supplied(self, side: str) -> frozenset[str]:
        """The ids of the units on the map that could trace supply now, or need not."""
        return frozenset(self._forces.hexes(side).keys() - self._cut_off(side).keys())

    @cached
    def _supply(self, side: str) -> Supply:
        return self.referee.supply(self.now, side, self._forces.of(side))

    @cached
    def _cut_off(self, side: str) -> dict[str, Space]:
        now, area = self.now, self.supply_area(side)
        beyond = {id: space for id, space in self._forces.hexes(side).items() if space not in area}
        return {id: space for id, space in beyond.items() if self.referee.needs_supply(now, now.pieces[id])}

    def ground(self, side: str) -> HexSet:
        """The land on this side of the `front`. `Territory` says how it is shared out."""
        return HexSet(self._territory.shares[side])

    @cached_property
    def front(self) -> list[Border]:
        """The hexsides between the two sides' ground, each with the hex of `side` first. A coast is no front."""
        return self._territory.front(self.side)

    def pockets(self, side: str) -> list[Pocket]:
        """A unit that has only outrun its supply is in none."""
        cut_off = self._cut_off(side)
        return [
            Pocket(frozenset(hexes), tuple(id for id, space in cut_off.items() if space in hexes))
            for hexes in self._territory.pockets(side, bits_of(cut_off.values()))
        ]

    @cached_property
    def _territory(self) -> Territory:
        now = self.now
        armies = {
            side: Army(self._forces.of(side), bits_of(self.referee.sources(now, side)), self.supply_area(side).bits)
            for side in now.sides
        }
        return Territory(now.grid, ground_of(now), armies)

    def _fed(self, side: str, space: Space) -> bool:
        return self._supply(side).reaches(space)

    @cached_property
    def prizes(self) -> list[Objective]:
        """The places and zones of the scenario, at their present worth."""
        scoring = scoring_of(self.now.scenario)
        in_supply = scoring.supply(self.now, self._fed)
        return [scoring.objective(self.now, stake, in_supply) for stake in stakes_of(self.now.scenario)]

    @cached_property
    def objectives(self) -> list[Objective]:
        """The hexes to play for: the prizes, and what exits, sudden death and events make worth having."""
        return aims.objectives(self.now, self.side, self._fed)

    def loss_points(self, id: str) -> float:
        """What the scenario's conditions give the enemy for destroying a unit."""
        return aims.loss_points(self.now, self.now.pieces[id])

    @cached_property
    def score(self) -> dict[str, int]:
        """Each side's victory points if the game ended now."""
        return scoring_of(self.now.scenario).score(self.now, self._fed)
