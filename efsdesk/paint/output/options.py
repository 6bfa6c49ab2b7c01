"""What to print, and how. No Qt here, so that the command line can list the choices cheaply."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from efsdesk.engine.show.situation_map import LAYERS

MM_PER_INCH = 25.4
PAPERS = {"a4": (210.0, 297.0), "a3": (297.0, 420.0), "letter": (215.9, 279.4), "tabloid": (279.4, 431.8)}
FORMATS = ("pdf", "png", "svg", "gif")
IN_PIXELS = ("png", "gif")
MAP_LAYERS = {
    "counters": "Counters",
    "numbers": "Hex numbers",
    "names": "Names",
    "trails": "Trails",
    **LAYERS,
    "advances": "Arrows of advance",
    "combats": "Combats",
    "notes": "Your notes",
}
MARGINS = {"title": "Title and date", "legend": "Legend", "scale": "Scale bar", "credits": "Data credits"}
USUAL = frozenset({*MAP_LAYERS, *MARGINS}) - {"strengths"}
_TOLD = USUAL - {"trails", "numbers"}
LEAST_DPI, MOST_DPI = 30, 2400


class ExportError(ValueError):
    """These options cannot be printed. The message says what would work."""


class Options(Struct, frozen=True, kw_only=True):
    """Lengths are in millimetres. With no `hex_size` the map is fitted to one page.

    `in_pixels` says that the user gave that size in pixels, so that advice can be in pixels too.

    `show` holds map layers, parts of the margins and names of the ruleset's overlays, which are drawn for `side` or
    for every side. `region` is left, top, right and bottom in map units. Paper "fit" is as large as need be.

    `since` is the turn from whose start the operations are drawn. An `atlas` keeps its style however stacks are shown.
    """

    content: Literal["map", "set-up-card", "counters", "markers", "after-action", "animation", "kit", "charts"] = "map"
    area: Literal["map", "action", "front", "region"] = "map"
    region: tuple[float, float, float, float] | None = None
    show: frozenset[str] = USUAL
    side: str = ""
    stacks: Literal["symbols", "fan", "roster", "top"] = "fan"
    atlas: bool = False
    since: int | None = None
    theme: str = "paper"
    title: str = ""
    paper: Literal["a4", "a3", "letter", "tabloid", "fit"] = "a4"
    orientation: Literal["auto", "portrait", "landscape"] = "auto"
    hex_size: Annotated[float, Meta(gt=0)] | None = None
    in_pixels: bool = False
    overlap: Annotated[float, Meta(ge=0)] = 10.0
    counter_size: Annotated[float, Meta(gt=0)] = MM_PER_INCH / 2
    dpi: Annotated[int, Meta(ge=LEAST_DPI, le=MOST_DPI)] = 150

    @property
    def is_atlas(self) -> bool:
        """Whether a map is a page of an atlas. It is not at a given size, or without paper."""
        fitted = self.content == "map" and self.hex_size is None and self.paper != "fit"
        return fitted and (self.atlas or self.stacks == "symbols")


PRESETS = {
    "situation": ("Situation map, one page", Options(area="action", stacks="symbols", atlas=True)),
    "poster": ("True-scale poster", Options(hex_size=16.0, stacks="roster", show=USUAL - {"trails", *LAYERS})),
    "set-up-card": ("Set-up card", Options(content="set-up-card")),
    "planning": ("Blank planning map", Options(show=USUAL - {"counters", "trails", "notes", *LAYERS}, theme="grey")),
    "report": ("Picture for a report", Options(paper="fit", area="front", show=USUAL - {"legend"})),
    "after-action": ("After-action report", Options(content="after-action", area="action", show=_TOLD)),
    "animation": ("Animation of the game", Options(content="animation", area="action", show=_TOLD, dpi=120)),
    "counters": ("Counter sheet", Options(content="counters")),
    "markers": ("Marker sheet", Options(content="markers")),
    "charts": ("Charts", Options(content="charts")),
    "kit": ("Print-and-play kit", Options(content="kit", area="action", show=USUAL | {"zones"})),
}

_LENGTH = re.compile(r"(\d{1,9}(?:[.,]\d*)?|[.,]\d+)(?:/([1-9]\d{0,3}))?\s*(mm|cm|inch(?:es)?|in|\"|px)")


def millimetres(text: str, dpi: float = 96) -> float:
    """A length such as 16mm, 0.75in, 5/8in or 60px."""
    found = _LENGTH.fullmatch(text.strip().casefold())
    if not found:
        raise ExportError(f'"{text}" is not a length; give a number and mm, in or px, such as 16mm or 5/8in')
    unit = {"mm": 1, "cm": 10, "px": MM_PER_INCH / dpi}.get(found[3], MM_PER_INCH)
    return float(found[1].replace(",", ".")) / int(found[2] or 1) * unit


def plain_options(
    kind: str,
    preset: str | None = None,
    *,
    hex_size: str | None = None,
    paper: str | None = None,
    dpi: int | None = None,
) -> Options:
    """Options for a file format, as the command line and the Python API name them.

    A picture is as large as its map unless paper or a preset for paper is named.
    A size in pixels counts 96 to the inch.
    """
    named = bool(preset) and hex_size is None
    preset = (preset or ("animation" if kind == "gif" else "situation")).strip().casefold()
    if preset not in PRESETS:
        raise ExportError(f'there is no preset "{preset}"; use one of: {", ".join(PRESETS)}')
    options = PRESETS[preset][1]
    on_paper = preset in ("poster", "kit", "after-action", "animation") or (named and preset == "situation")
    usual = options.paper if kind == "pdf" or on_paper else "fit"
    paper = paper.strip().casefold() if paper else usual
    if paper != "fit" and paper not in PAPERS:
        raise ExportError(f'there is no paper "{paper}"; use one of: {", ".join(PAPERS)}, fit')
    if dpi is not None and not LEAST_DPI <= dpi <= MOST_DPI:
        raise ExportError(f"the dpi must be from {LEAST_DPI} to {MOST_DPI}")
    in_pixels = bool(hex_size and hex_size.strip().casefold().endswith("px"))
    dpi = dpi or (96 if in_pixels else options.dpi)
    if hex_size is not None:
        options = replace(options, hex_size=millimetres(hex_size, dpi if kind in IN_PIXELS else 96))
    return replace(options, paper=paper, dpi=dpi, in_pixels=in_pixels)
