"""An EFS position, with the facts that every rule asks about."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING, NamedTuple, cast

from msgspec.structs import replace

from efsdesk.board import Border, Space
from efsdesk.engine.draft import Draft
from efsdesk.engine.position import Position, where
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import Piece, State
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.charts import Charts, clamp, typed_charts
from efsdesk.rules.efs.phases import PHASES, Phase
from efsdesk.rules.efs.profile import Profile, Values, profile_of, weakened
from efsdesk.rules.efs.setup import EfsSetup, EfsUnit
from efsdesk.rules.efs.terms import AXIS, DRY, MUD, foe
from efsdesk.rules.efs.zones import Zones
from efsdesk.rules.hexwar.words import in_a_row

if TYPE_CHECKING:
    from efsdesk.rules.efs.special.base import Special


class Works(NamedTuple):
    """A finished fortification that fills a hex, with the clauses for each of its effects."""

    side: str
    name: str
    blocks: str
    shelters: str
    bleeds: str
    holds: str


class Crossing(NamedTuple):
    """Something other than a road or railroad that bridges a hexside for one side."""

    name: str
    rule: str
    piece: str


class _Fixed:
    """What stays the same through a whole game."""

    def __init__(self, scenario: Scenario) -> None:
        setup = cast(EfsSetup, scenario.setup)
        self.charts = typed_charts(scenario.charts)
        self.owners: dict[Space, str] = {s: side for side, spaces in setup.start.owner.items() for s in spaces}
        self.profiles: dict[str, tuple[EfsUnit, Profile]] = {}
        self.alike: dict[EfsUnit, Profile] = {}


class Situation(Position):
    def __init__(self, scenario: Scenario, state: State, specials: "tuple[Special, ...]") -> None:
        super().__init__(scenario, state)
        if _Fixed not in scenario.memo:
            scenario.memo[_Fixed] = _Fixed(scenario)
        self._fixed: _Fixed = scenario.memo[_Fixed]
        self.specials = specials
        self.charts: Charts = self._fixed.charts
        self.setup = cast(EfsSetup, scenario.setup)
        self.grid = scenario.board.grid
        self.phase: Phase = PHASES.get(state.phase, PHASES["set-up"])
        self.weather = self.word("weather") or DRY
        self.storms = bool(self.word("storms"))
        self.lingering_mud = self.weather == DRY and bool(self.word("lingering-mud"))

    # Counters

    def unit(self, piece: Piece) -> EfsUnit:
        unit: EfsUnit = self.state.units[piece.id]
        return unit

    def profile(self, piece: Piece) -> Profile:
        unit = self.state.units[piece.id]
        known = self._fixed.profiles.get(piece.id)
        if known is None or known[0] is not unit:
            known = self._fixed.profiles[piece.id] = (unit, self.profile_for(unit))
        return known[1]

    def profile_for(self, unit: EfsUnit) -> Profile:
        """Counters that differ only in name and place share one."""
        alike = replace(unit, id="", name="", designation="", formation="", hex=None, facing=None)
        if alike not in self._fixed.alike:
            self._fixed.alike[alike] = profile_of(unit, self.charts, self.specials)
        return self._fixed.alike[alike]

    def values(self, piece: Piece) -> Values:
        """The side that is up."""
        profile = self.profile(piece)
        lost = min(piece.losses, profile.steps - 1)
        if profile.reverse and profile.flip in piece.marks:
            return weakened(profile.reverse, lost, profile.steps)
        return profile.levels[lost]

    def steps(self, piece: Piece) -> int:
        return max(1, self.profile(piece).steps - piece.losses)

    def name(self, piece: Piece) -> str:
        unit = self.unit(piece)
        label, short = self.profile(piece).label, unit.designation or unit.id
        return unit.name or (label if short.casefold() == label.casefold() else f"{label} {short}")

    def names(self, pieces: Iterable[Piece]) -> str:
        return in_a_row(map(self.name, pieces))

    def does(self, pieces: Sequence[Piece], singular: str, plural: str) -> str:
        """Their names, and the form of a verb that agrees with them."""
        return f"{self.names(pieces)} {plural if pieces[1:] else singular}"

    def stands(self, side: str) -> Mapping[Space, bool]:
        """The hexes that hold this side's pieces, and whether one of them is a combat unit."""

        def fights(stack: list[Piece]) -> bool | None:
            return max((self.profile(piece).combat for piece in stack if piece.side == side), default=None)

        return self.by_stack(("stands", side), fights)

    def troops(self, space: Space, side: str) -> list[Piece]:
        """A side's combat units in a hex."""
        return [piece for piece in self.at(space) if piece.side == side and self.profile(piece).combat]

    def held(self, side: str) -> frozenset[Space]:
        """The hexes that hold a combat unit of this side."""
        stands = self.stands(side)
        return self.remember(
            ("held", side),
            lambda: self.carried(("held", side), (stands,), lambda: frozenset(compress(stands, stands.values()))),
        )

    def stacking(self, pieces: Iterable[Piece]) -> int:
        return sum(self.profile(piece).stack or 0 for piece in pieces)

    def acting(self, side: str, *kinds: str) -> bool:
        """Whether the game is waiting for this side to act freely in a phase of one of these kinds."""
        steps = self.state.steps
        return bool(steps) and hasattr(steps[-1], "stage") and steps[-1].side == side and self.phase.kind in kinds

    # Hexes

    def weather_at(self, space: Space) -> str:
        """WX-3: woods stay muddy for a turn."""
        return MUD if self.lingering_mud and "woods" in self.board.terrain_at(space) else self.weather

    def weather_rules(self, space: Space) -> tuple[str, ...]:
        return ("WX-3",) if self.weather_at(space) != self.weather else ()

    def owner(self, space: Space) -> str | None:
        taken = self.layer(terms.OWNER).get(space)
        return str(taken) if taken else self._fixed.owners.get(space, self.setup.start.default_owner)

    @property
    def first_owners(self) -> Mapping[Space, str]:
        """The hexes whose owner the set-up names."""
        return self._fixed.owners

    def at_sea(self, space: Space) -> bool:
        return "sea" in self.board.terrain_at(space)

    def interdiction(self, space: Space) -> int:
        return clamp(int(self.layer(terms.INTERDICTION).get(space, 0)), 0, 2)

    def right_gauge(self, space: Space, side: str) -> bool:
        """SUP-3: converted track for the Axis, unconverted for the Soviets."""
        return (space in self.layer(terms.CONVERTED)) == (side == AXIS)

    def sheet(self, space: Space) -> str:
        sheet = self.grid.sheet_of(space)
        return sheet.name if sheet else ""

    def line_against(self, side: str, start: Space, into: Space) -> bool:
        """FORT-1: whether this side meets an intact fortified line going from `start` into the next hex."""
        return (
            side == AXIS and self.board.faces("fortified-line", into, start) and into not in self.layer(terms.BREACHED)
        )

    def works(self, side: str) -> Mapping[Space, Works]:
        return self.remember(
            ("works", side), lambda: {s: w for special in self.specials for s, w in special.works(self, side).items()}
        )

    def crossings(self, side: str) -> Mapping[Border, Crossing]:
        return self.remember(
            ("crossings", side),
            lambda: {b: c for special in self.specials for b, c in special.crossings(self, side).items()},
        )

    # Zones of control

    def zoc(self, side: str) -> Mapping[Space, list[Space]]:
        """Each hex in this side's ZOC, and the hexes from which it is controlled."""

        def wheeled_only(stack: list[Piece]) -> bool | None:
            profiles = [self.profile(p) for p in stack if p.side == side and terms.OVERRUN not in p.marks]
            return min((profile.wheeled for profile in profiles if profile.zoc), default=None)

        return self.remember(
            ("zoc", side), lambda: self._zones(side).around(self.by_stack(("posts", side), wheeled_only))
        )

    def uncontested(self, side: str) -> frozenset[Space]:
        """ZOC-6: the hexes in enemy ZOC where this side has no combat unit."""
        return self.remember(("uncontested", side), lambda: frozenset(self.zoc(foe(side))) - self.held(side))

    def beyond_zoc(self, space: Space, side: str) -> list[str]:
        """The clauses that keep a hex out of this side's ZOC although its units stand next to it."""
        if space in self.zoc(side):
            return []
        beside = (piece for near in self.grid.neighbours(space) for piece in self.troops(near, side))
        limits = (
            self._zones(side).limit(where(p), space, self.profile(p).wheeled) for p in beside if self.profile(p).zoc
        )
        return sorted(set(limits) - {""})

    def _zones(self, side: str) -> Zones:
        weather = self.weather, self.lingering_mud
        return self.carried((Zones, side), weather, lambda: Zones(self.board, *weather))

    # Headquarters

    @cached_property
    def headquarters(self) -> list[Piece]:
        return self.those("hqs", lambda p: p.side == terms.SOVIET and p.space is not None and self.profile(p).hq)

    def commanders(self, space: Space) -> tuple[str, ...]:
        """The ids of the HQs that have this hex in range."""
        return tuple(self._command_map.get(space, ()))

    def hqs_over(self, space: Space, operational: bool) -> list[Piece]:
        """HQ-1: the HQs of one kind that have this hex in range."""
        hqs = (self.pieces[id] for id in self.commanders(space))
        return [hq for hq in hqs if (terms.NON_OP not in hq.marks) == operational]

    @cached_property
    def _command_map(self) -> dict[Space, list[str]]:
        posts = [(hq.id, where(hq)) for hq in self.headquarters]

        def work() -> dict[Space, list[str]]:
            reach = defaultdict(list)
            for id, post in posts:
                for space in self.grid.within(post, self.charts.command_range):
                    reach[space].append(id)
            return dict(reach)

        return self.carried("command", posts, work)


Play = Draft[Situation]
