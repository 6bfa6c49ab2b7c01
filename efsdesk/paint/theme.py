"""Colours and line weights, read from resources/themes and from the looks of the kinds in resources/terrain.

Widths are in map units, 100 to a hex.
"""

import zlib
from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from efsdesk.board.kinds import CLEAR, HEXSIDES, ROUTES, TERRAIN, KindTable, KindTables, house_tables
from efsdesk.board.qualities import Quality
from efsdesk.bundle import RESOURCES, resource
from efsdesk.formats.own import theme_files
from efsdesk.formats.own.theme_files import Place, Setting
from efsdesk.paint.colours import greyed, lightness, mixed
from efsdesk.paint.styles import BorderStyle, LineStyle, Palette, RouteStyle, SideStyle, Style, TerrainStyle, ZoneStyle

USUAL = "paper"


_S = TypeVar("_S", bound=Style)
_STYLES = {TERRAIN: "terrains", HEXSIDES: "borders", ROUTES: "routes"}
_STREWN = {"dot": 14, "hill": 5, "peak": 4, "crag": 3, "tree": 17, "fir": 12, "wave": 3}
"""How many of a motif fill a hex."""


class Theme(Struct, frozen=True, eq=False, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    """Styles are drawn in the order in which the file lists them. Any name at all has a style.

    `shade` and `light` lie on slopes. A theme that `saves_ink` pales the colours of a map's own terrain.
    """

    name: str
    title: str
    paper: str
    grid: str
    grid_width: float
    shade: str
    light: str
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
    sides: dict[str, SideStyle]
    spare_fills: tuple[str, ...]
    grey: bool = False
    saves_ink: bool = False

    def with_kinds(self, kinds: KindTables) -> "Theme":
        """With a style for each of a map's own kinds."""
        return _with_kinds(self, msgspec.json.encode(kinds)) if kinds else self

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
        """A nation of a scenario's own is "palette|colour|ink", where either colour may be left out."""
        if name.count("|") == 2:
            base, fill, ink = name.split("|")
            if self.grey:
                fill, ink = greyed([fill, ink])
            return _recoloured(self.palette(base), fill, ink)
        return self.palettes.get(name) or Palette(fill=self._spare(name))

    def zone(self, style: str) -> ZoneStyle:
        return self.zones.get(style) or ZoneStyle(fill=f"{self._spare(style)}60", ink=self.ink, pattern="dots")

    def line(self, style: str) -> LineStyle:
        return self.lines.get(style) or LineStyle(ink=self.ink)

    def side(self, number: int) -> SideStyle:
        return self.sides["second" if number % 2 else "first"]

    def _spare(self, name: str) -> str:
        return self.spare_fills[_number(name) % len(self.spare_fills)]


def _recoloured(palette: Palette, fill: str, ink: str) -> Palette:
    fill = fill or palette.fill
    return replace(palette, fill=fill, ink=ink or ("#16140f" if lightness(fill) > 0.5 else "#ffffff"))


def _number(name: str) -> int:
    return zlib.crc32(name.encode(errors="replace"))


def bundled_themes() -> list[str]:
    """The usual one first."""
    return sorted((path.stem for path in (RESOURCES / "themes").glob("*.toml")), key=lambda name: (name != USUAL, name))


def theme_titles() -> dict[str, str]:
    """By name: the bundled themes, and then the user's own."""
    bundled = {name: _tables(name)["title"] for name in bundled_themes()}
    return bundled | {name: path.stem for name, path in theme_files.own_themes().items() if name not in bundled}


def theme_names() -> list[str]:
    return list(dict.fromkeys([*bundled_themes(), *theme_files.own_themes()]))


def load_theme(name: str = USUAL) -> Theme:
    """A bundled theme, or one of the user's own. Raises `FileError` if the file of that is at fault."""
    return changed_theme(USUAL, USUAL, ()) if name == USUAL else changed_theme(name, *theme_changes(name))


def theme_changes(name: str) -> tuple[str, tuple[tuple[Place, Setting], ...]]:
    """The bundled theme that one is based on, and how it differs."""
    if name in bundled_themes():
        return name, ()
    if (path := theme_files.own_themes().get(name)) is None:
        raise ValueError(f"There is no theme called {name!r}. Choose {' or '.join(theme_names())}.")
    base, changes = theme_files.read_theme(path, bundled_themes(), theme_settings)
    return base, tuple(changes.items())


@cache
def theme_settings(base: str) -> dict[Place, Setting]:
    """Every colour and line width of a bundled theme that a user may change."""
    tables, found = _tables(base), dict[Place, Setting]()
    plain = msgspec.to_builtins(msgspec.convert({**tables, "name": base}, Theme))
    for place, value in theme_files.leaves(plain):
        listed = len(place) < 3 or place[0] == "palettes" or place[2] in tables[place[0]][place[1]]
        if str(place[-1]).endswith("width"):
            if place[-1] != "edge-width" or plain[place[0]][place[1]]["edge"]:
                found[place] = value
        elif listed and isinstance(value, str) and value.startswith("#"):
            found[place] = value
    return found


@cache
def _tables(name: str) -> dict[str, Any]:
    """One that says `based-on` starts as that theme, and without its colour if it also says `grey`."""
    data = resource(f"themes/{name}.toml")
    base = _tables(data.pop("based-on")) if "based-on" in data else _house_looks()
    return _merged(greyed(base) if data.get("grey") else base, data)


@lru_cache(maxsize=32)
def changed_theme(name: str, base: str, changes: tuple[tuple[Place, Setting], ...]) -> Theme:
    data = _merged(_tables(base), theme_files.nested(dict(changes)))
    theme = msgspec.convert({**data, "name": name}, Theme)
    for tables in house_tables().values():
        # A kind that has no full look of its own is drawn as a scenario's is.
        plain = {
            layer: {name: kind for name, kind in tables.get(layer, {}).items() if name not in data[styles]}
            for layer, styles in _STYLES.items()
        }
        theme = theme.with_kinds(plain)
    return theme


def _house_looks() -> dict[str, Any]:
    """The tables of a theme, from the paper up."""
    found = {}
    for layer, styles in _STYLES.items():
        kinds = (kind for tables in house_tables().values() for kind in tables.get(layer, {}).items())
        looks = sorted(((name, kind["look"]) for name, kind in kinds if "look" in kind), key=lambda it: it[1]["order"])
        found[styles] = {name: {key: look[key] for key in look if key != "order"} for name, look in looks}
    return found


@lru_cache(maxsize=16)
def _with_kinds(theme: Theme, encoded: bytes) -> Theme:
    kinds = msgspec.json.decode(encoded)
    terrains = dict(kinds.get(TERRAIN, {}))
    paper = terrains.pop(CLEAR, {}).get("colour")
    return replace(
        theme,
        paper=paper if paper and not theme.saves_ink else theme.paper,
        terrains=_styled(theme.terrains, terrains, theme.terrain, partial(_terrain_changed, theme)),
        borders=_styled(theme.borders, kinds.get(HEXSIDES, {}), theme.border, partial(_border_changed, theme.grey)),
        routes=_styled(theme.routes, kinds.get(ROUTES, {}), theme.route, partial(_route_changed, theme.grey)),
    )


def _styled(
    known: dict[str, _S],
    kinds: Mapping[str, KindTable],
    spare: Callable[[str], _S],
    changed: Callable[[_S, KindTable], _S],
) -> dict[str, _S]:
    """A kind is drawn as the kind that it is like, and just over it."""
    places = {name: place for place, name in enumerate(known)}

    def styled(name: str) -> tuple[_S, int]:
        kind = kinds.get(name, {})
        like = kind.get("like", CLEAR)
        style, place = (spare(name), places.get(name, -1)) if like == CLEAR else styled(like)
        return changed(style, kind), place

    found = {name: styled(name) for name in (*known, *kinds)}
    return {name: found[name][0] for name in sorted(found, key=lambda name: found[name][1])}


def _terrain_changed(theme: Theme, style: TerrainStyle, kind: KindTable) -> TerrainStyle:
    if pattern := kind.get("pattern"):
        style = replace(style, motif="" if pattern == "none" else pattern, count=_STREWN.get(pattern, 9), relief="")
    if not (colour := kind.get("colour")):
        return style
    colour = greyed(colour) if theme.grey else colour
    if not style.fill:
        return replace(style, tint=colour) if style.buildings else replace(style, ink=colour)
    if theme.saves_ink:
        # Its edge and its pattern tell it from the paper.
        fill, tint = (mixed(colour, "#ffffff", share) for share in (0.7, 0.4))
        edge, ink = (mixed(colour, "#000000", share) for share in (0.3, 0.5))
        return replace(style, fill=fill, edge=edge, ink=ink, tint=tint)
    contrast = "#000000" if lightness(colour) > 0.4 else "#ffffff"
    edge, ink, tint = (mixed(colour, contrast, share) for share in (0.16, 0.36, 0.1))
    return replace(style, fill=colour, edge=edge, ink=ink, tint=tint)


def _border_changed(grey: bool, style: BorderStyle, kind: KindTable) -> BorderStyle:
    qualities = kind.get("qualities", ())
    if Quality.FORTIFIED_LINE in qualities and style.shape != "works":
        style = replace(style, shape="works", ticks=10)
    if not (colour := kind.get("colour")):
        return style
    colour = greyed(colour) if grey else colour
    if style.shape == "flow":
        # In grey, ticks tell it from the river that it is like.
        return replace(
            style, ink=colour, edge=mixed(colour, "#000000", 0.35), ticks=style.width + 5 if grey else style.ticks
        )
    return replace(style, ink=colour, edge=style.edge and mixed(colour, "#000000", 0.45))


def _route_changed(grey: bool, style: RouteStyle, kind: KindTable) -> RouteStyle:
    if not (colour := kind.get("colour")):
        return style
    colour = greyed(colour) if grey else colour
    dash = style.dash / 2.5 if grey else style.dash
    return replace(style, ink=colour, edge=style.edge and mixed(colour, "#000000", 0.45), dash=dash)


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    return base | {
        key: _merged(base.get(key, {}), value) if isinstance(value, dict) else value for key, value in changes.items()
    }
