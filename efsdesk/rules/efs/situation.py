"""An EFS position, with the facts that every rule asks about."""

import dataclasses
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial

from msgspec import Struct
from msgspec.structs import replace

from efsdesk.board import Border, Space
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.display import Marker
from efsdesk.engine.draft import Draft
from efsdesk.engine.events.in_force import options_in_force
from efsdesk.engine.position import where
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import Piece, State
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.charts import Charts, clamp, typed_charts
from efsdesk.rules.efs.phases import PHASES, Phase
from efsdesk.rules.efs.profile import Profile, SpecialCounters, nationality_of, profile_of
from efsdesk.rules.efs.setup import EfsSetup, EfsUnit, Options
from efsdesk.rules.efs.sky import Sky, Spell, track_in, weather_in
from efsdesk.rules.efs.terms import AXIS, DRY, foe
from efsdesk.rules.efs.terrain_chart import kinds_of
from efsdesk.rules.efs.zones import Zones
from efsdesk.rules.hexwar.position import HexPosition
from efsdesk.rules.hexwar.profiles import Profiles
from efsdesk.rules.hexwar.sky import region_of
from efsdesk.rules.hexwar.terrain import TerrainMap
from efsdesk.rules.hexwar.values import Values

_BLOWN = "blown-bridges"


class Works(Struct, frozen=True):
    """A finished fortification that fills a hex, with the clauses for each of its effects."""

    side: str
    name: str
    blocks: str
    shelters: str
    bleeds: str
    holds: str


class Crossing(Struct, frozen=True):
    """Something other than a road or railroad that bridges a hexside for one side."""

    name: str
    rule: str
    piece: str


class Fortifies:
    """A special unit that puts works on the map."""

    @abstractmethod
    def works(self, now: "Situation", side: str) -> Mapping[Space, Works]: ...

    @abstractmethod
    def markers(self, now: "Situation") -> Iterable[Marker]: ...


class SpansRivers:
    """A special unit that makes crossings."""

    @abstractmethod
    def crossings(self, now: "Situation", side: str) -> Mapping[Border, Crossing]: ...


@cached
def terrain_of(scenario: Scenario) -> TerrainMap:
    return TerrainMap(scenario.board, kinds_of(scenario.charts, scenario.board.kinds))


@lru_cache(maxsize=16)
def _borders_in(text: str) -> frozenset[Border]:
    ends = [int(space) for space in text.split()]
    return frozenset(zip(ends[::2], ends[1::2], strict=True))


@cached
def _terrain_without(scenario: Scenario, *, bridges: frozenset[Border]) -> TerrainMap:
    routes = {kind: links - bridges for kind, links in scenario.board.routes.items()}
    return TerrainMap(dataclasses.replace(scenario.board, routes=routes), terrain_of(scenario).kinds)


@cached
def charts_in(scenario: Scenario) -> Charts:
    return typed_charts(scenario.charts)


@cached
def _profiles(scenario: Scenario, specials: tuple[SpecialCounters, ...]) -> Profiles[EfsUnit, Profile]:
    shared = cache(partial(profile_of, charts=charts_in(scenario), specials=specials))

    def profile_for(unit: EfsUnit) -> Profile:
        """Counters that differ only in their names, and in where and when they appear, share one."""
        unnamed = replace(unit, id="", name="", designation="", formation="", corps="")
        return shared(replace(unnamed, hex=None, facing=None, arrives=None, enters=(), home=None, release=None))

    return Profiles(profile_for)


class Situation(HexPosition):
    state: State[EfsUnit]

    sides = terms.SIDES
    setup: EfsSetup

    def __init__(self, scenario: Scenario, state: State, specials: tuple[SpecialCounters, ...]) -> None:
        super().__init__(scenario, state, terrain_of(scenario))
        self.specials, self.charts = specials, charts_in(scenario)
        self._profiles = _profiles(scenario, specials)

    @cached_property
    def phase(self) -> Phase:
        return PHASES.get(self.state.phase, PHASES["set-up"])

    @property
    def phase_kind(self) -> str:
        return self.phase.kind

    @property
    def options(self) -> Options:
        """Those in force."""
        return options_in_force(self, self.setup.options)

    @property
    def blown_bridges(self) -> frozenset[Border]:
        return _borders_in(self.word(_BLOWN))

    @cached_property
    def terrain(self) -> TerrainMap:
        """VAR-2: no route crosses a blown bridge."""
        blown = self.blown_bridges
        return _terrain_without(self.scenario, bridges=blown) if blown else self.printed_terrain

    @cached_property
    def weather(self) -> str:
        return self.word("weather") or DRY

    @cached_property
    def storms(self) -> bool:
        return bool(self.word("storms"))

    @cached_property
    def lingering_mud(self) -> bool:
        return self.weather == DRY and bool(self.word("lingering-mud"))

    @cached_property
    def local_weather(self) -> dict[str, Spell]:
        """For each zone that has weather of its own now."""
        return {
            zone: Spell(weather, bool(self.word(track_in(zone, "lingering-mud"))))
            for zone in self.setup.zones
            if (weather := self.word(track_in(zone, "weather")))
        }

    @cached_property
    def sky(self) -> Sky:
        zones = tuple((region_of(self.scenario, zone), spell) for zone, spell in self.local_weather.items())
        return Sky(Spell(self.weather, self.lingering_mud), zones)

    # Counters

    def nation(self, piece: Piece) -> str:
        return nationality_of(self.unit(piece))

    def unit(self, piece: Piece) -> EfsUnit:
        unit: EfsUnit = self.state.units[piece.id]
        return unit

    def profile(self, piece: Piece) -> Profile:
        return self._profiles.of(self.state.units[piece.id])

    def profile_for(self, unit: EfsUnit) -> Profile:
        return self._profiles.of(unit)

    def values(self, piece: Piece) -> Values:
        """The side that is up."""
        profile = self.profile(piece)
        lost = min(piece.losses, profile.steps - 1)
        if profile.reverse and profile.flip in piece.marks:
            return profile.reverse.weakened(lost, profile.steps)
        return profile.levels[lost]

    def steps(self, piece: Piece) -> int:
        return max(1, self.profile(piece).steps - piece.losses)

    def name(self, piece: Piece) -> str:
        unit = self.unit(piece)
        label, short = self.profile(piece).label, unit.designation or unit.id
        return unit.name or (label if short.casefold() == label.casefold() else f"{label} {short}")

    def fights(self, piece: Piece) -> bool:
        return self.profile(piece).combat

    def stacking(self, pieces: Iterable[Piece]) -> int:
        return sum(self.profile(piece).stack or 0 for piece in pieces)

    # Hexes

    def has_room(self, space: Space, group: Sequence[Piece]) -> bool:
        """STK-1: whether these can join the units of their side there."""
        return self.stacking([*group, *self.troops(space, group[0].side)]) <= self.charts.stacking_limit

    def weather_at(self, space: Space) -> str:
        return weather_in(space, self.sky, self.terrain)

    def season_at(self, space: Space) -> str:
        """The weather of the map or of the hex's zone, without regard to lingering mud."""
        return self.sky.over(space).weather

    def weather_rules(self, space: Space) -> tuple[str, ...]:
        if self.weather_at(space) != self.season_at(space):
            return ("WX-3",)
        return ("ZONE-4",) if self.season_at(space) != self.weather else ()

    def interdiction(self, space: Space) -> int:
        level = self.layer(terms.INTERDICTION).get(space)
        return clamp(int(level), 0, 2) if level else 0

    def right_gauge(self, space: Space, side: str) -> bool:
        """SUP-3: converted track for the Axis, unconverted for the Soviets."""
        return (space in self.layer(terms.CONVERTED)) == (side == AXIS)

    def sheet(self, space: Space) -> str:
        sheet = self.grid.sheet_of(space)
        return sheet.name if sheet else ""

    def line_against(self, side: str, start: Space, into: Space) -> bool:
        """FORT-1: whether this side meets an intact fortified line going from `start` into the next hex."""
        lined = side == AXIS and self.terrain.line_protecting(into, start) is not None
        return lined and into not in self.layer(terms.BREACHED)

    @cached
    def works(self, side: str) -> Mapping[Space, Works]:
        builders = (special for special in self.specials if isinstance(special, Fortifies))
        return {space: works for special in builders for space, works in special.works(self, side).items()}

    @cached
    def crossings(self, side: str) -> Mapping[Border, Crossing]:
        bridges = (special for special in self.specials if isinstance(special, SpansRivers))
        return {border: by for special in bridges for border, by in special.crossings(self, side).items()}

    # Zones of control

    def has_zoc(self, piece: Piece) -> bool:
        """ZOC-1, OVR-11."""
        return self.profile(piece).zoc and terms.OVERRUN not in piece.marks

    @cached
    def zoc_from(self, id: str, space: Space) -> list[Space]:
        """The hexes that a unit would control from a hex."""
        piece = self.pieces[id]
        return self._zones(piece.side).reached(space, self.profile(piece).wheeled) if self.has_zoc(piece) else []

    @cached
    def zoc(self, side: str) -> Mapping[Space, list[Space]]:
        """Each hex in this side's ZOC, and the hexes from which it is controlled."""
        return self._zones(side).around(_exerting_zoc(self, side).by_space(_all_wheeled))

    @cached
    def uncontested(self, side: str) -> frozenset[Space]:
        """ZOC-6: the hexes in enemy ZOC where this side has no combat unit."""
        return frozenset(self.zoc(foe(side))) - self.held(side)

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
        return _zones(self.scenario, side, terrain=self.terrain, sky=self.sky)

    # Headquarters

    @cached_property
    def headquarters(self) -> list[Piece]:
        return _soviet_hqs(self).pieces

    def commanders(self, space: Space) -> tuple[str, ...]:
        """The ids of the HQs that have this hex in range."""
        return tuple(self._command_map().get(space, ()))

    def hqs_over(self, space: Space, operational: bool) -> list[Piece]:
        """HQ-1: the HQs of one kind that have this hex in range."""
        hqs = (self.pieces[id] for id in self.commanders(space))
        return [hq for hq in hqs if (terms.NON_OP not in hq.marks) == operational]

    @cached
    def _command_map(self) -> Mapping[Space, list[str]]:
        return _in_range(self.scenario, self.charts.command_range, posts={hq.id: where(hq) for hq in self.headquarters})


@per_piece
def _exerting_zoc(now: Situation, piece: Piece, side: str) -> Profile | None:
    return now.profile(piece) if piece.side == side and piece.space is not None and now.has_zoc(piece) else None


def _all_wheeled(profiles: list[Profile]) -> bool:
    return all(profile.wheeled for profile in profiles)


@cached
def _zones(scenario: Scenario, side: str, *, terrain: TerrainMap, sky: Sky) -> Zones:
    return Zones(terrain, sky)


@per_piece
def _soviet_hqs(now: Situation, piece: Piece) -> bool:
    return piece.side == terms.SOVIET and piece.space is not None and now.profile(piece).hq


@cached
def _in_range(scenario: Scenario, hexes: int, *, posts: Mapping[str, Space]) -> dict[Space, list[str]]:
    reach = defaultdict(list)
    for id, post in posts.items():
        for space in scenario.board.grid.within(post, hexes):
            reach[space].append(id)
    return dict(reach)


Play = Draft[Situation]


def note_blown(play: Play, bridges: Iterable[Border]) -> None:
    """All that are down now."""
    play.set(_BLOWN, " ".join(f"{a} {b}" for a, b in sorted(bridges)) or None)
