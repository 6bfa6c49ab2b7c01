"""What surrounds a map: its title, scale bar, check bar and credits."""

import math
from collections.abc import Iterator

from PySide6.QtCore import QRectF

from efsdesk.paint.lettering.fonts import CENTRE, RIGHT
from efsdesk.paint.pages.legend import legend_rows
from efsdesk.paint.pages.parts import FAINT, INK, Box, Part, Rule, Text
from efsdesk.paint.pages.rows import Row, text_rows, title_rows
from efsdesk.paint.pages.scene import Scene

CHECK_LENGTH = 100.0


def header_rows(scene: Scene, width: float) -> list[Row]:
    if "title" not in scene.options.show:
        return []
    if scene.options.content == "map" and "counters" not in scene.options.show:
        return title_rows(scene.title, width)
    return title_rows(scene.title, width, scene.snapshot.when, scene.snapshot.scores)


def footer_rows(scene: Scene, width: float, hex_size: float, *, check: bool = False, legend: bool = True) -> list[Row]:
    """`hex_size` is that of the map above, in the units of these rows."""
    show, rows = scene.options.show, []
    if legend and "legend" in show:
        rows += legend_rows(scene, width)
    bars: list[Part] = []
    if "scale" in show and not scene.on_areas:
        bars += scale_bar(hex_size, scene.board.km_per_hex, min(70, width - (CHECK_LENGTH + 25 if check else 25)))
    if check:
        bars += check_bar(width, 1)
    if bars:
        rows.append(Row(9, bars))
    rows += text_rows(scene.subject.credits(show), width, 2.3, FAINT)
    return [Row(2), *rows] if rows else []


def scale_bar(hex_size: float, km_per_hex: float | None, room: float) -> Iterator[Part]:
    unit = hex_size / (km_per_hex or 1)
    power = 10.0 ** math.floor(math.log10(room / unit))
    lead = next(lead for lead in (5, 4, 2, 1) if lead * power * unit <= room * 1.0001)
    span, parts = lead * power, 5 if lead in (1, 5) else 4
    length = span * unit
    for part in range(parts):
        yield Box(QRectF(length * part / parts, 2, length / parts, 1.3), "#ffffff" if part % 2 else INK, INK, 0.15)
    hexes = "hex" if span == 1 else "hexes"
    yield Text("0", 0, 5.6, 2.6)
    yield Text(f"{span:g} {'km' if km_per_hex else hexes}", length, 5.6, 2.6, align=RIGHT)
    if km_per_hex:
        yield Text(f"{km_per_hex:g} km a hex", length + 3, 2.7, 2.6, FAINT)


def check_bar(right: float, y: float) -> Iterator[Part]:
    """A ruler that shows whether the printer kept the size."""
    x = right - CHECK_LENGTH
    yield Box(QRectF(x, y + 2, CHECK_LENGTH, 0.35), INK)
    for tick in range(0, int(CHECK_LENGTH) + 1, 10):
        yield Rule((x + tick, y if tick % 50 == 0 else y + 0.9), (x + tick, y + 2.3), INK, 0.18)
    advice = "This bar is 100 mm long. If it is not, print again at actual size (100%)."
    yield Text(advice, x + CHECK_LENGTH / 2, y + 4.6, 2.5, FAINT, CENTRE)
