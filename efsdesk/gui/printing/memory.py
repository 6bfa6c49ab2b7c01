"""What the dialog remembers from one use to the next."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import QLocale

from efsdesk.gui import settings
from efsdesk.paint.output.options import MAP_LAYERS, PRESETS, Options


class Choices(msgspec.Struct, frozen=True, kw_only=True):
    """`on_view` means that the region is whatever the window shows. `folder` is where the last export went.

    `layers` are those that there were to choose from, so that one which is new can start as its preset has it.
    """

    preset: str = "situation"
    options: Options = PRESETS["situation"][1]
    on_view: bool = False
    format: Literal["pdf", "png", "svg", "gif"] = "pdf"
    inches: bool = False
    folder: bytes = b""
    layers: frozenset[str] = frozenset({"counters", "numbers", "names", "trails"})


def with_preset(old: Choices, preset: str) -> Choices:
    """The paper stays, since the user has no other."""
    options = PRESETS[preset][1]
    if "fit" not in (options.paper, old.options.paper):
        options = replace(options, paper=old.options.paper)
    kind = "png" if options.paper == "fit" else "pdf"
    if preset == "animation":
        kind = "gif"
    return replace(old, preset=preset, options=options, on_view=False, format=kind)


def recall() -> Choices:
    """The defaults, with the country's usual paper, if nothing usable was kept."""
    american = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    first = Choices(options=replace(Choices().options, paper="letter" if american else "a4"))
    kept = settings.recall(_file(), Choices) or first
    usual = PRESETS[kept.preset][1] if kept.preset in PRESETS else Options()
    new = usual.show & (MAP_LAYERS.keys() - kept.layers)
    if "advances" in new and kept.preset == "situation" and (kept.options.area, kept.options.stacks) == ("map", "fan"):
        # These were the defaults when there was no atlas to choose.
        kept = replace(kept, options=replace(kept.options, area=usual.area, stacks=usual.stacks))
    return replace(kept, options=replace(kept.options, show=kept.options.show | new))


def remember(choices: Choices) -> None:
    """A title, a region and a turn belong to one game, so they are not kept."""
    options = replace(choices.options, title="", region=None, since=None)
    settings.remember(_file(), replace(choices, options=options, layers=frozenset(MAP_LAYERS)))


def _file() -> Path:
    return settings.user_folder("printing.json")
