"""A map at true scale, over as many sheets as it needs."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt

from efsdesk.board import HEX_SIZE, Numbering
from efsdesk.engine.wording import dotted
from efsdesk.paint.lettering.fonts import CENTRE, RIGHT
from efsdesk.paint.output.options import ExportError
from efsdesk.paint.pages.margins import CHECK_LENGTH, check_bar, footer_rows, header_rows
from efsdesk.paint.pages.page import MARGIN, Page, Paper, papers
from efsdesk.paint.pages.parts import FAINT, INK, Box, Moved, Part, Rule, Surface, Text
from efsdesk.paint.pages.rows import Row, Rows, height_of, text_rows
from efsdesk.paint.pages.scene import Scene
from efsdesk.paint.pens import grown, middle_of, sides

MOST_SHEETS = 400
MOST_OVERLAP = 50.0
_FOOTER = 22.0
_MARK_START, _MARK_END, _DASH = 0.8, 5.0, (0.8, 0.5)
_SHEET_NAMES = Numbering(order="row-column", letters="rows", digits=1)


@dataclass(frozen=True)
class Tiling:
    """Sheets of `paper` over a map of `extent`, each repeating `overlap` of the one before. All in millimetres."""

    extent: tuple[float, float]
    paper: Paper
    overlap: float

    @property
    def window(self) -> tuple[float, float]:
        return self.paper.across, self.paper.height - MARGIN - _FOOTER

    @property
    def columns(self) -> int:
        return self._count(0)

    @property
    def rows(self) -> int:
        return self._count(1)

    @property
    def sheets(self) -> int:
        return self.columns * self.rows

    @property
    def places(self) -> list[tuple[int, int]]:
        """The column and row of each sheet, row by row."""
        return [(column, row) for row in range(self.rows) for column in range(self.columns)]

    def _count(self, axis: int) -> int:
        return max(1, math.ceil((self.extent[axis] - self.overlap) / (self.window[axis] - self.overlap) - 1e-9))

    def part(self, column: int, row: int) -> QRectF:
        """The part of the map that one sheet shows."""
        wide, high = self.window
        whole = QRectF(0, 0, *self.extent)
        return QRectF(column * (wide - self.overlap), row * (high - self.overlap), wide, high) & whole

    def name(self, column: int, row: int) -> str:
        return _SHEET_NAMES.label(column, row, self.columns, self.rows)


class Panel(NamedTuple):
    """Rows that are tiled with the map, and their place beside or below it."""

    rect: QRectF = QRectF()
    rows: Sequence[Row] = ()

    def extent(self, scene: Scene, hex_size: float) -> tuple[float, float]:
        """Of the map and itself together."""
        wide, high = scene.size(hex_size)
        return max(wide, self.rect.right()), max(high, self.rect.bottom())


_NO_PANEL = Panel()


def draw_with_panel(scene: Scene, hex_size: float, panel: Panel, part: QRectF, surface: Surface) -> None:
    """A `part` of the whole, in millimetres from the map's corner."""
    units = HEX_SIZE / hex_size
    if not (frame := part & QRectF(0, 0, *scene.size(hex_size))).isEmpty():
        shown = QRectF(scene.area.topLeft() + frame.topLeft() * units, frame.size() * units)
        scene.in_frame(frame, shown, framed=False)(surface)
    if part.intersects(panel.rect):
        surface.painter.setClipRect(grown(part, 0.2), Qt.ClipOperation.IntersectClip)
        Rows(panel.rows, panel.rect.left(), panel.rect.top())(surface._replace(rect=surface.rect & part))


def best_tiling(scene: Scene, hex_size: float, panel: Panel = _NO_PANEL) -> Tiling:
    extent = panel.extent(scene, hex_size)
    tilings = [Tiling(extent, paper, scene.options.overlap) for paper in papers(scene.options)]
    return min(tilings, key=lambda tiling: tiling.sheets)


def poster_pages(scene: Scene, hex_size: float, panel: Panel = _NO_PANEL) -> list[Page]:
    """The sheets row by row, then the assembly key."""
    if scene.options.overlap > MOST_OVERLAP:
        raise ExportError(f"the overlap can be at most {MOST_OVERLAP:g} mm")
    tiling = best_tiling(scene, hex_size, panel)
    if tiling.sheets > MOST_SHEETS:
        tenths = int(hex_size * 10)
        # A panel may add a row or a column of sheets.
        spare = max(tiling.rows, tiling.columns) if panel.rows else 0
        while best_tiling(scene, tenths / 10).sheets > max(MOST_SHEETS - spare, MOST_SHEETS // 2):
            tenths -= 1
        size = f"a hex size of {tenths / 10:g}mm"
        if scene.on_areas:
            size += f" ({scene.subject.gauge.told(tenths / 10)})"
        raise ExportError(
            f"the poster would take {tiling.sheets:,} sheets and the limit is {MOST_SHEETS}; "
            f"{size} would work, or larger paper, or a region"
        )
    pages = []
    for place in tiling.places:
        part = tiling.part(*place)
        shown = Moved([partial(draw_with_panel, scene, hex_size, panel, part)], MARGIN - part.x(), MARGIN - part.y())
        parts = [shown, *_cut_marks(tiling, *place), *_footer(scene, tiling, hex_size, *place)]
        pages.append(Page(*tiling.paper, parts, f"Sheet {tiling.name(*place)}"))
    return [*pages, _key_page(scene, tiling, hex_size, panel)]


def _cut_marks(tiling: Tiling, column: int, row: int) -> Iterator[Part]:
    """In the margins: solid where the map ends, and dashed where the next sheet is to lie."""
    left, top, right, bottom = sides(QRectF(QPointF(MARGIN, MARGIN), tiling.part(column, row).size()))
    uprights: list[tuple[float, tuple[float, ...]]] = [(left, ()), (right, ())]
    levels: list[tuple[float, tuple[float, ...]]] = [(top, ()), (bottom, ())]
    if column + 1 < tiling.columns:
        uprights.append((x := right - tiling.overlap, _DASH))
        yield Text(f"edge of {tiling.name(column + 1, row)}", x - 1, MARGIN - 2.6, 2.4, FAINT, RIGHT)
    if row + 1 < tiling.rows:
        levels.append((y := bottom - tiling.overlap, _DASH))
        yield Text(f"edge of {tiling.name(column, row + 1)}", MARGIN - 2.6, y - 1, 2.4, FAINT, angle=-90)
    for x, dash in uprights:
        yield Rule((x, top - _MARK_START), (x, top - _MARK_END), INK, 0.15, dash)
        yield Rule((x, bottom + _MARK_START), (x, bottom + _MARK_END), INK, 0.15, dash)
    for y, dash in levels:
        yield Rule((left - _MARK_START, y), (left - _MARK_END, y), INK, 0.15, dash)
        yield Rule((right + _MARK_START, y), (right + _MARK_END, y), INK, 0.15, dash)


def _footer(scene: Scene, tiling: Tiling, hex_size: float, column: int, row: int) -> Iterator[Part]:
    top, room = tiling.paper.height - _FOOTER + 7, tiling.paper.across - CHECK_LENGTH - 20
    place = f"Row {row + 1} of {tiling.rows}, column {column + 1} of {tiling.columns}"
    yield Text(tiling.name(column, row), MARGIN, top + 3.2, 8, bold=True, fit=13)
    yield Text(scene.title, MARGIN + 15, top + 1.4, 3, bold=True, fit=room)
    yield Text(dotted(place, scene.subject.gauge.told(hex_size)), MARGIN + 15, top + 5, 2.6, FAINT, fit=room)
    yield from check_bar(tiling.paper.width - MARGIN, top + 0.4)


def _key_page(scene: Scene, tiling: Tiling, hex_size: float, panel: Panel) -> Page:
    width, height = tiling.paper.across, tiling.paper.down
    wide, high = tiling.extent
    advice = (
        f"Assembly key. The map measures {wide:.0f} × {high:.0f} mm, and its {scene.subject.gauge.told(hex_size)} "
        "across. Check the 100 mm bar on a sheet. Cut off each sheet's top and left margins along the solid "
        "marks. Starting from A1, lay each cut edge on the dashed marks of the sheet before it, and glue."
    )
    if "scale" in scene.options.show and not scene.on_areas:
        advice += " The scale bar below is for the full-size map."
    head = [*header_rows(scene, width), *text_rows(advice, width), Row(2)]
    footer = footer_rows(scene, width, hex_size)
    scale = min(width / wide, max(40, height - height_of([*head, *footer])) / high)
    left, half = (width - wide * scale) / 2, tiling.overlap / 2
    parts = [scene.in_frame(QRectF(left, 0, *scene.size(hex_size * scale)), plain=True)]
    parts.append(Moved([Rows(panel.rows, panel.rect.left(), panel.rect.top())], left, 0, scale))
    for column, row in tiling.places:
        # Two sheets meet in the middle of their overlap.
        part = tiling.part(column, row).adjusted(
            half if column > 0 else 0,
            half if row > 0 else 0,
            -half if column + 1 < tiling.columns else 0,
            -half if row + 1 < tiling.rows else 0,
        )
        box = QRectF(part.topLeft() * scale, part.size() * scale).translated(left, 0)
        size = min(10, min(tiling.window) * scale / 3, max(2.5, box.width() * 0.7))
        parts.append(Box(box, "#ffffff50", INK, 0.35))
        parts.append(Text(tiling.name(column, row), *middle_of(box), size, INK, CENTRE, bold=True, halo="#ffffff"))
    return tiling.paper.page([*head, Row(high * scale, parts), *footer], "Assembly key")
