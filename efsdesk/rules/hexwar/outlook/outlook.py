"""A position as a planner sees it."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import Generic

from msgspec.structs import replace

from efsdesk.board import Border, Space
from efsdesk.board.bits import HexSet, bits_of
from efsdesk.engine.draft import Draft
from efsdesk.engine.position import where
from efsdesk.rules.hexwar.outlook.front import Army, Pocket, Theatre
from efsdesk.rules.hexwar.outlook.referee import P, Referee, UnitFacts
from efsdesk.rules.hexwar.ownership import Objective, taken_by
from efsdesk.rules.hexwar.position import OWNER
from efsdesk.rules.hexwar.supply.forces import forces_of
from efsdesk.rules.hexwar.supply.ground import ground_of


class Outlook(Generic[P]):
    """It answers for either side in any phase, knows only what `side` may know, and changes nothing.

    trial = ruleset.outlook(view, "axis").after({"pz7": hex})
    trial.supplied("soviet"), trial.front, trial.score
    """

    def __init__(self, referee: Referee[P], now: P, side: str) -> None:
        self.referee, self.now, self.side = referee, now, side

    @cached_property
    def enemy(self) -> str:
        return self.now.foe(self.side)

    def after(self, moves: Mapping[str, Space | None]) -> "Outlook[P]":
        """The position with these units in those hexes, legally or not. None takes a unit off the map.

        A unit takes the hex where it ends. Left out are the hexes on its way, the MPs that it spends, points for
        losses, and whatever else entering a hex sets off, such as the capture of a fort or a supply unit.
        """
        now, trial = self.now, Draft[P](self.now.scenario, self.now.state)
        moved = [replace(now.pieces[id], space=space) for id, space in moves.items()]
        taken: dict[Space, str] = {}
        for piece in moved:
            if piece.space is not None and now.fights(piece):
                taken |= taken_by(now, piece.side, [piece.space])
        trial.put(*moved)
        trial.paint(OWNER, taken)
        return Outlook(self.referee, trial.now, self.side)

    def units(self, side: str) -> list[UnitFacts]:
        """Those on the map."""
        return [self.referee.unit(self.now, piece) for piece in self.now.placed(side)]

    def fits(self, space: Space, ids: Iterable[str]) -> bool:
        """Whether these units and no others may end a phase together in a hex."""
        return self.referee.fits(self.now, space, [self.now.pieces[id] for id in ids])

    def zoc(self, side: str) -> Collection[Space]:
        return self.now.zoc(side).keys()

    def owner(self, space: Space) -> str | None:
        return self.now.owner(space)

    def supply_area(self, side: str) -> HexSet:
        """Where a combat unit of this side is in supply, or would be if it stepped in."""
        return self.referee.supply_area(self.now, side)

    def supplied(self, side: str) -> frozenset[str]:
        """The ids of the units on the map that could trace supply now, or need not."""
        cut_off = {piece.id for piece in self.referee.cut_off(self.now, side)}
        return frozenset(piece.id for piece in self.now.placed(side)) - cut_off

    def ground(self, side: str) -> HexSet:
        """The land on this side of the `front`. `Theatre` says how it is shared out."""
        return HexSet(self._theatre.shares[side])

    @cached_property
    def front(self) -> list[Border]:
        """The hexsides between the two sides' ground, each with the hex of `side` first. A coast is no front."""
        return self._theatre.front(self.side)

    def pockets(self, side: str) -> list[Pocket]:
        """A unit that has only outrun its supply is in none."""
        cut_off = self.referee.cut_off(self.now, side)
        return [
            Pocket(frozenset(hexes), tuple(piece.id for piece in cut_off if where(piece) in hexes))
            for hexes in self._theatre.pockets(side, bits_of(map(where, cut_off)))
        ]

    @cached_property
    def _theatre(self) -> Theatre:
        now = self.now
        armies = {
            side: Army(forces_of(now, side), bits_of(self.referee.sources(now, side)), self.supply_area(side).bits)
            for side in now.sides
        }
        return Theatre(now.grid, ground_of(now), armies)

    @cached_property
    def objectives(self) -> list[Objective]:
        return list(self.referee.objectives(self.now))

    @cached_property
    def score(self) -> dict[str, int]:
        """Each side's victory points if the game ended now."""
        return self.referee.score(self.now)
