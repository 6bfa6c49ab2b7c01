"""A Europa position, with the facts that every rule asks about."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import cast

from efsdesk.board import Space
from efsdesk.board.kinds import CLEAR
from efsdesk.engine.actions import Refusal
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.draft import Draft
from efsdesk.engine.position import Layer, where
from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import Piece, State
from efsdesk.engine.zones import spaces_of, zone_title
from efsdesk.rules.europa import terms
from efsdesk.rules.europa.ground import Ground, charts_in, terrain_of
from efsdesk.rules.europa.profile import Profile, profile_of
from efsdesk.rules.europa.setup import EuropaSetup, EuropaUnit, WeatherZone
from efsdesk.rules.hexwar.position import HexPosition
from efsdesk.rules.hexwar.profiles import Profiles
from efsdesk.rules.hexwar.sky import Sky, region_of
from efsdesk.rules.hexwar.terrain import Kind, Quality, TerrainMap
from efsdesk.rules.hexwar.words import as_title
from efsdesk.rules.hexwar.zones import Zones


@cached
def weather_zones_of(scenario: Scenario) -> tuple[WeatherZone, ...]:
    """Any zone that a row of weather names is a temperate weather zone, unless one of its name is listed."""
    setup = cast(EuropaSetup, scenario.setup)
    named = {plain_name(row.zone) for row in setup.weather} - {plain_name(zone.name) for zone in setup.weather_zones}
    more = (WeatherZone(name=zone_title(name), hexes=(name,)) for name in setup.zones if name in named)
    return (*setup.weather_zones, *more)


@cached
def _zone_by_hex(scenario: Scenario) -> dict[Space, WeatherZone]:
    return {space: zone for zone in weather_zones_of(scenario) for space in spaces_of(scenario, zone.hexes)}


@cached
def _profiles(scenario: Scenario) -> Profiles[EuropaUnit, tuple[Profile, Profile]]:
    """Each counter's front, and its cadre."""
    charts = charts_in(scenario)

    def both_sides(unit: EuropaUnit) -> tuple[Profile, Profile]:
        front = profile_of(unit, charts)
        return front, profile_of(unit, charts, cadre=True) if unit.back else front

    return Profiles(both_sides)


class Situation(HexPosition, Ground):
    """`player` is the side whose player turn it is, and `phase` one of `terms.PHASES` or ""."""

    state: State[EuropaUnit]

    sides = terms.SIDES
    setup: EuropaSetup
    terrain: TerrainMap

    def __init__(self, scenario: Scenario, state: State) -> None:
        super().__init__(scenario, state, terrain_of(scenario))
        self.charts, self._profiles = charts_in(scenario), _profiles(scenario)

    @cached_property
    def player(self) -> str:
        return self.state.phase.partition("-")[0]

    @cached_property
    def phase(self) -> str:
        return self.state.phase.partition("-")[2]

    def option(self, name: str) -> bool:
        return bool(self.state.tracks.get(terms.OPTION + name))

    # Counters

    def unit(self, piece: Piece) -> EuropaUnit:
        unit: EuropaUnit = self.state.units[piece.id]
        return unit

    def profile(self, piece: Piece) -> Profile:
        front, cadre = self._profiles.of(self.state.units[piece.id])
        return cadre if piece.losses else front

    def name(self, piece: Piece) -> str:
        unit = self.unit(piece)
        return unit.name or f"{as_title(unit.type)} {unit.designation or unit.id}"

    def names(self, pieces: Iterable[Piece]) -> str:
        return ", ".join(map(self.name, pieces))

    def res(self, pieces: Iterable[Piece]) -> Fraction:
        return sum((self.profile(piece).res for piece in pieces), Fraction(0))

    def unsupplied(self, piece: Piece) -> int:
        """The n of U-n (EU-SUP-4), or 0."""
        return max((n for n, mark in enumerate(terms.UNSUPPLIED, 1) if mark in piece.marks), default=0)

    def nation(self, piece: Piece) -> str:
        return self.profile(piece).nationality

    def allowance(self, piece: Piece) -> int:
        """Its MA in ticks (EU-SUP-5)."""
        profile = self.profile(piece)
        halved = self.unsupplied(piece) >= (1 if profile.motorized else 2)
        return profile.values.move * terms.TICKS // (2 if halved else 1)

    def left(self, piece: Piece) -> int:
        return max(0, self.allowance(piece) - piece.notes.get(terms.SPENT, 0))

    # Hexes

    @property
    def weather_zones(self) -> tuple[WeatherZone, ...]:
        return weather_zones_of(self.scenario)

    def zone(self, space: Space) -> WeatherZone | None:
        return _zone_by_hex(self.scenario).get(space)

    def zone_kind(self, space: Space) -> str:
        zone = self.zone(space)
        return zone.kind if zone else "temperate"

    def weather_in(self, zone: WeatherZone | None) -> str:
        return (zone and self.word(f"{terms.WEATHER}.{zone.name}")) or self.word(terms.WEATHER) or CLEAR

    @cached_property
    def sky(self) -> Sky[str]:
        """Where weather zones overlap, the last listed counts."""
        zones = ((region_of(self.scenario, zone.hexes), self.weather_in(zone)) for zone in self.weather_zones[::-1])
        return Sky(self.weather_in(None), tuple(zones))

    def poor_weather(self, space: Space) -> bool:
        return self.weather_at(space) != CLEAR

    def first_owner(self, space: Space) -> str | None:
        return str(self.layer(terms.FIRST_OWNER).get(space, "")) or self.listed_owner(space)

    def long_owned(self, space: Space, side: str) -> bool:
        """Owned since the player turn began."""
        return self.owner(space) == side and space not in self.layer(terms.GAINED)

    def major_city(self, space: Space) -> bool:
        return Quality.MAJOR_CITY in self.terrain.at(space)

    def fortifications(self, space: Space) -> list[Kind]:
        """All that stand in a hex, whomever they protect (EU-TER-4)."""
        known = self.terrain.kinds.terrain
        standing = {kind for kind in self.terrain.at(space).kinds if Quality.FORTIFICATION in kind}
        if standing and space in self.layer(terms.RAZED):
            razed = {kind for kind in standing if Quality.RAZED_ON_CAPTURE in kind}
            standing = standing - razed | {known[kind.captured] for kind in razed if kind.captured}
        if space in self.layer(terms.FORT):
            standing.update(islice((kind for kind in known.values() if Quality.BUILDABLE in kind), 1))
        return sorted(standing, key=lambda kind: kind.rank)

    def stronghold(self, space: Space, quality: Quality) -> bool:
        """Whether the hex's ground or city, or a fortification that still stands there, has this quality."""
        return any(quality in kind for kind in (self.ground(space)[0], *self.fortifications(space)))

    def port(self, space: Space) -> Kind | None:
        return self.terrain.at(space).having(Quality.PORT)

    def airbase(self, space: Space) -> bool:
        return space in self.layer(terms.AIRFIELD) or Quality.AIRFIELD in self.terrain.at(space)

    def count(self, layer: str, space: Space) -> int:
        value = self.layer(layer).get(space, 0)
        return max(0, value) if isinstance(value, int) else 1

    # Hexsides

    @cached_property
    def bridges(self) -> Layer:
        return self.layer(terms.BRIDGES)

    def prohibited(self, piece: Piece, a: Space, b: Space) -> Refusal | None:
        return self.closed_step(a, b, self.profile(piece).heavy)

    # Zones of control

    def has_zoc(self, piece: Piece) -> bool:
        """EU-ZOC-1, EU-ZOC-3."""
        profile = self.profile(piece)
        if profile.artillery or profile.divisional:
            return not profile.artillery
        wide_open = self.zone_kind(where(piece)) != "temperate" or "zoc" in self.unit(piece).traits
        return wide_open and profile.size in ("brigade", "regiment", "cadre")

    def zoc_of(self, piece: Piece) -> list[Space]:
        """The hexes that it controls."""
        if piece.space is None or not self.has_zoc(piece):
            return []
        return [near for near in self.grid.neighbours(piece.space) if not self.prohibited(piece, piece.space, near)]

    @cached
    def zoc(self, side: str) -> Mapping[Space, list[Space]]:
        """Each hex in this side's ZOC, and the hexes from which it is controlled."""
        return _zones(self.scenario, side).around(_controlled(self, side).by_space(_all_hexes))


@per_piece
def _controlled(now: Situation, piece: Piece, side: str) -> list[Space]:
    return now.zoc_of(piece) if piece.side == side else []


def _all_hexes(lists: list[list[Space]]) -> frozenset[Space]:
    return frozenset(space for spaces in lists for space in spaces)


@cached
def _zones(scenario: Scenario, side: str) -> Zones[frozenset[Space]]:
    return Zones(lambda space, controlled: controlled)


Play = Draft[Situation]
