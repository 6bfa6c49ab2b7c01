"""A position as a planner sees it."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import Generic

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.board.bits import HexSet
from efsdesk.engine.draft import Draft, P
from efsdesk.rules.hexwar import ownership
from efsdesk.rules.hexwar.outlook.referee import Objective, Referee, UnitFacts


class Outlook(Generic[P]):
    """It answers for either side in any phase, knows only what `side` may know, and changes nothing.

    trial = ruleset.outlook(view, "axis").after({"pz7": hex})
    trial.supplied("soviet"), trial.front, trial.score
    """

    def __init__(self, referee: Referee[P], now: P, side: str) -> None:
        self.referee, self.now, self.side = referee, now, side

    @cached_property
    def enemy(self) -> str:
        return next(side for side in self.referee.sides(self.now) if side != self.side)

    def after(self, moves: Mapping[str, Space | None]) -> "Outlook[P]":
        """The position with these units in those hexes, legally or not. None takes a unit off the map.

        A unit takes the hex where it ends. Left out are the hexes on its way, the MPs that it spends, points for
        losses, and whatever else entering a hex sets off, such as the capture of a fort or a supply unit.
        """
        now, trial = self.now, Draft[P](self.now.scenario, self.now.state)
        moved = [replace(now.pieces[id], space=space) for id, space in moves.items()]
        land = self.referee.land(now)
        taken = {
            piece.space: piece.side
            for piece in moved
            if piece.space is not None and land >> piece.space & 1 and self.referee.takes_ground(now, piece)
        }
        trial.put(*moved)
        trial.paint(ownership.OWNER, {space: side for space, side in taken.items() if self.owner(space) != side})
        return Outlook(self.referee, trial.now, self.side)

    def units(self, side: str) -> list[UnitFacts]:
        """Those on the map."""
        return [self.referee.unit(self.now, piece) for piece in self.now.placed(side)]

    def fits(self, space: Space, ids: Iterable[str]) -> bool:
        """Whether these units and no others may end a phase together in a hex."""
        return self.referee.fits(self.now, space, [self.now.pieces[id] for id in ids])

    def zoc(self, side: str) -> Collection[Space]:
        return self.referee.zoc(self.now, side)

    def owner(self, space: Space) -> str | None:
        return ownership.owner(self.now, space)

    def supply_area(self, side: str) -> HexSet:
        """Where a combat unit of this side is in supply, or would be if it stepped in."""
        return self.referee.supply_area(self.now, side)

    def supplied(self, side: str) -> frozenset[str]:
        """The ids of the units on the map that could trace supply now, or need not."""
        cut_off = {piece.id for piece in self.referee.cut_off(self.now, side)}
        return frozenset(piece.id for piece in self.now.placed(side)) - cut_off

    @cached_property
    def objectives(self) -> list[Objective]:
        return list(self.referee.objectives(self.now))

    @cached_property
    def score(self) -> dict[str, int]:
        """Each side's victory points if the game ended now."""
        return self.referee.score(self.now)
