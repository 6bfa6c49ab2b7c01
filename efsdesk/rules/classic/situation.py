"""A position of a classic game, and the facts that its rules share."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import cast

from efsdesk.board import Space
from efsdesk.board.kinds import BARRED
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.draft import Draft
from efsdesk.engine.events.in_force import options_in_force
from efsdesk.engine.position import where
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import Piece, State
from efsdesk.engine.wording import counted
from efsdesk.rules.classic.profile import MARKER, Profile, profile_of
from efsdesk.rules.classic.setup import ClassicSetup, ClassicUnit, Options
from efsdesk.rules.classic.sides import lineup_of
from efsdesk.rules.hexwar.position import HexPosition, house_terrain
from efsdesk.rules.hexwar.terms import SPENT
from efsdesk.rules.hexwar.terrain import Quality, TerrainMap
from efsdesk.rules.hexwar.values import Values
from efsdesk.rules.hexwar.zones import Zones

UNSUPPLIED, WEATHER = "unsupplied", "weather"


class Situation(HexPosition):
    setup: ClassicSetup

    def __init__(self, scenario: Scenario, state: State) -> None:
        super().__init__(scenario, state)
        self.lineup = lineup_of(self.setup.classic)
        self.sides = self.lineup.sides

    @property
    def options(self) -> Options:
        """Those in force."""
        return options_in_force(self, self.setup.classic)

    @property
    def weather(self) -> str:
        return self.word(WEATHER) or self.setup.start.weather

    def unit(self, piece: Piece) -> ClassicUnit:
        return cast(ClassicUnit, self.state.units[piece.id])

    def profile(self, piece: Piece) -> Profile:
        return profile_of(self.unit(piece))

    def nation(self, piece: Piece) -> str:
        return self.unit(piece).own_nation or piece.side

    def lies_anywhere(self, piece: Piece) -> bool:
        return not self.fights(piece)

    def fights(self, piece: Piece) -> bool:
        """CL-GEN-3."""
        return self.unit(piece).type != MARKER

    def steps_left(self, piece: Piece) -> int:
        return max(1, len(self.profile(piece).ladder) - piece.losses)

    def printed(self, piece: Piece) -> Values:
        return self.profile(piece).ladder[-self.steps_left(piece)]

    def values(self, piece: Piece) -> Values:
        """CL-SUP-2."""
        attack, defense, move = printed = self.printed(piece)
        return Values((attack + 1) // 2, defense, (move + 1) // 2) if UNSUPPLIED in piece.marks else printed

    @cached
    def zoc(self, side: str) -> Mapping[Space, Collection[Space]]:
        if self.options.zoc == "none":
            return {}
        return _zones(self.scenario, side).around(_controlling(self, side).by_space(any))

    def zoc_from(self, id: str, space: Space) -> Iterable[Space]:
        exerts = self.options.zoc != "none" and self.profile(self.pieces[id]).exerts_zoc
        return _controlled(self.terrain, space) if exerts else ()

    def fits(self, space: Space, stack: Iterable[Piece]) -> bool:
        return sum(self.profile(piece).stacks for piece in stack) <= self.options.stacking

    def no_room(self, space: Space, group: Sequence[Piece]) -> Refusal | None:
        """CL-STK-1: why these units cannot join those of their side in a hex."""
        others = [piece for piece in self.troops(space, group[0].side) if piece not in group]
        if self.fits(space, [*others, *group]) or not any(self.profile(piece).stacks for piece in group):
            return None
        return refuse(f"A hex holds only {counted(self.options.stacking, 'counter')}", "CL-STK-1")

    @cached
    def bridgeheads(self, side: str) -> frozenset[Space]:
        """CL-BRG-1: the hexes whose river hexsides are bridged for this side."""
        return frozenset(map(where, _bridging(self, side).pieces))


Play = Draft[Situation]


@cached
def _zones(scenario: Scenario, side: str) -> Zones[bool]:
    return Zones(partial(_controlled, house_terrain(scenario)))


def _controlled(terrain: TerrainMap, space: Space, post: bool = True) -> list[Space]:
    """CL-ZOC-1."""

    def reaches(near: Space) -> bool:
        kinds = (*terrain.at(near).kinds, *terrain.between(space, near).kinds)
        if any(Quality.WATER in kind or Quality.BLOCKS_ZOC in kind for kind in kinds):
            return False
        return bool(terrain.along(space, near)) or all(kind.cost_in("clear").sign != BARRED for kind in kinds)

    return list(filter(reaches, terrain.board.grid.neighbours(space)))


@per_piece
def _controlling(now: Situation, piece: Piece, side: str) -> bool:
    return piece.side == side and piece.space is not None and now.profile(piece).exerts_zoc


@per_piece
def _bridging(now: Situation, piece: Piece, side: str) -> bool:
    standing = piece.side == side and piece.space is not None and SPENT not in piece.notes
    return standing and now.profile(piece).bridges
