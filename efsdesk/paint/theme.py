"""Colours and line weights, read from resources/themes. Widths are in map units, 100 to a hex."""

import re
import zlib
from functools import cache
from typing import Any, Literal

import msgspec
from msgspec import Struct

from efsdesk.bundle import RESOURCES, resource


class _Style(Struct, frozen=True, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    pass


class TerrainStyle(_Style, frozen=True, kw_only=True):
    """Hexes with a `fill` merge into one shape, strewn with `count` of the `motif` each.

    `buildings` makes a settlement and `emblem` one drawing a hex. `rank` sizes the name of the place.
    """

    fill: str = ""
    edge: str = ""
    water: bool = False
    motif: str = ""
    count: int = 0
    buildings: int = 0
    emblem: str = ""
    ink: str = "#000000"
    tint: str = "#ffffff"
    rank: int = 0


class BorderStyle(_Style, frozen=True, kw_only=True):
    """`flow` borders join up and curve like water; `works` show which hex they protect."""

    shape: Literal["flow", "works", "line"] = "line"
    ink: str
    edge: str = ""
    width: float = 4
    ticks: float = 0


class RouteStyle(_Style, frozen=True, kw_only=True):
    """`ties` is the length of a railway's sleepers, `dash` that of a dash, and `centre` a middle stripe."""

    ink: str
    edge: str = ""
    centre: str = ""
    width: float = 3
    ties: float = 0
    dash: float = 0


class Palette(_Style, frozen=True, kw_only=True):
    """A counter's ground and lettering, and the field and lines of its symbol."""

    fill: str
    ink: str = "#16140f"
    field: str = "#f6f2e4"
    line: str = "#16140f"


class ZoneStyle(_Style, frozen=True, kw_only=True):
    fill: str = ""
    ink: str
    width: float = 3
    dash: tuple[float, ...] = ()
    pattern: str = ""


class LineStyle(_Style, frozen=True, kw_only=True):
    """A line that runs through many counters is drawn `under` them, so that their figures stay readable."""

    ink: str
    width: float = 4
    dash: tuple[float, ...] = ()
    head: Literal["none", "arrow", "cross", "dot"] = "none"
    halo: str = "#ffffffb0"
    under: bool = False


class Theme(Struct, frozen=True, eq=False, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    """Styles are drawn in the order in which the file lists them. Any name at all has a style."""

    name: str
    paper: str
    grid: str
    number: str
    ink: str
    halo: str
    water_name: str
    region_name: str
    shadow: str
    colours: dict[str, str]
    terrains: dict[str, TerrainStyle]
    borders: dict[str, BorderStyle]
    routes: dict[str, RouteStyle]
    palettes: dict[str, Palette]
    zones: dict[str, ZoneStyle]
    lines: dict[str, LineStyle]
    spare_fills: tuple[str, ...]

    def colour(self, name: str) -> str:
        return self.colours.get(name, self.ink)

    def terrain(self, kind: str) -> TerrainStyle:
        if kind in self.terrains:
            return self.terrains[kind]
        motif = ("dot", "dash", "plus")[_number(kind) // 7 % 3]
        return TerrainStyle(fill=self._spare(kind), edge=self.grid, motif=motif, count=9, ink=self.number)

    def border(self, kind: str) -> BorderStyle:
        return self.borders.get(kind) or BorderStyle(ink=self._spare(kind), edge=self.ink)

    def route(self, kind: str) -> RouteStyle:
        return self.routes.get(kind) or RouteStyle(ink=self._spare(kind), edge=self.ink, width=2.5)

    def palette(self, name: str) -> Palette:
        return self.palettes.get(name) or Palette(fill=self._spare(name))

    def zone(self, style: str) -> ZoneStyle:
        return self.zones.get(style) or ZoneStyle(fill=f"{self._spare(style)}60", ink=self.ink, pattern="dots")

    def line(self, style: str) -> LineStyle:
        return self.lines.get(style) or LineStyle(ink=self.ink)

    def _spare(self, name: str) -> str:
        return self.spare_fills[_number(name) % len(self.spare_fills)]


def _number(name: str) -> int:
    return zlib.crc32(name.encode(errors="replace"))


def theme_names() -> list[str]:
    return sorted(path.stem for path in (RESOURCES / "themes").glob("*.toml"))


@cache
def load_theme(name: str = "paper") -> Theme:
    """A bundled theme. One that says `grey-of` starts as that theme without its colour."""
    if name not in theme_names():
        raise ValueError(f"There is no theme called {name!r}. Choose {' or '.join(theme_names())}.")
    data = resource(f"themes/{name}.toml")
    if base := data.pop("grey-of", None):
        data = _merged(_greyed(resource(f"themes/{base}.toml")), data)
    return msgspec.convert({**data, "name": name}, Theme)


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    return base | {
        key: _merged(base.get(key, {}), value) if isinstance(value, dict) else value for key, value in changes.items()
    }


def _greyed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _greyed(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_greyed(inner) for inner in value]
    if isinstance(value, str) and re.fullmatch(r"#[0-9a-f]{6,8}", value):
        return "#" + f"{round(lightness(value) * 255):02x}" * 3 + value[7:]
    return value


def lightness(ink: str) -> float:
    """From 0 for black to 1 for white."""
    red, green, blue = bytes.fromhex(ink[1:7])
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255
