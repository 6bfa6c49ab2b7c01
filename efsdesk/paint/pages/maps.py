"""A map with its margins: on one page, over a poster's sheets, or on a page as large as itself."""

import math
from typing import NamedTuple

from PySide6.QtCore import QRectF

from efsdesk.board import HEX_SIZE
from efsdesk.paint.pages.legend import legend_rows
from efsdesk.paint.pages.margins import footer_rows, header_rows
from efsdesk.paint.pages.page import Document, Page, Paper, papers
from efsdesk.paint.pages.poster import poster_pages
from efsdesk.paint.pages.roster import roster_rows
from efsdesk.paint.pages.rows import Row, Rows, enlarged, height_of, side_by_side
from efsdesk.paint.pages.scene import Scene

SMALLEST_HEX, USUAL_HEX, LARGEST_HEX = 0.25, 16.0, 200.0
_LARGEST_FITTED_HEX = 32.0
_LEGIBLE_HEX = 6.7
# With no hex size, a page as large as the map is kept to this length.
_LONGEST_FITTED = 1200.0
_NARROWEST_TEXT = 110.0
_ASIDE, _GUTTER = 54.0, 4.0


class _Plan(NamedTuple):
    """A way to fill one page, and the `largest` hex size for which it has room. A legend may stand `aside`."""

    largest: float
    paper: Paper
    aside: list[Row]


def map_document(scene: Scene) -> Document:
    options = scene.options
    if options.paper == "fit":
        longest = max(scene.area.width(), scene.area.height()) / HEX_SIZE
        hex_size = options.hex_size or min(USUAL_HEX, _LONGEST_FITTED / longest)
        pages = [_whole_sheet(scene, hex_size)]
    else:
        plan = max((plan for paper in papers(options) for plan in _plans(scene, paper)), key=lambda p: p.largest)
        hex_size = options.hex_size or min(plan.largest, _LARGEST_FITTED_HEX)
        pages = [_one_page(scene, plan, hex_size)] if hex_size <= plan.largest else poster_pages(scene, hex_size)
        paper = Paper(pages[0].width, pages[0].height)
        if roster := roster_rows(scene, scene.rostered(), paper.across):
            pages += paper.paginated(header_rows(scene, paper.across), roster, "Roster")
    return Document(scene.title, pages, hex_size, _notes(scene, hex_size), scene.subject.gauge.told(hex_size))


def _notes(scene: Scene, hex_size: float) -> tuple[str, ...]:
    notes = list(scene.subject.picture_notes)
    if hex_size < _LEGIBLE_HEX and scene.on_areas:
        notes.append("Names and tokens this small are hard to read. Try a region or a poster.")
    elif hex_size < _LEGIBLE_HEX and "strengths" in scene.layers:
        if "numbers" in scene.options.show:
            notes.append("Hexes this small have no numbers. Try a region or a poster.")
    elif hex_size < _LEGIBLE_HEX and not scene.options.show.isdisjoint({"numbers", "counters"}):
        notes.append("Hexes this small have no numbers, and counters are hard to read. Try a region or a poster.")
    if scene.options.stacks == "fan" and (crowded := len(list(scene.rostered()))):
        notes.append(f"Stacks with no room to fan out are listed in a roster: {crowded}.")
    return tuple(notes)


def _plans(scene: Scene, paper: Paper) -> list[_Plan]:
    """The legend under the map, and beside it if it fits there."""
    width, (wide, high) = paper.across, scene.size(1)

    def room(legend: bool) -> float:
        footer = footer_rows(scene, width, 1, check=bool(scene.options.hex_size), legend=legend)
        return max(paper.down - height_of([*header_rows(scene, width), *footer]), paper.down / 4)

    plans = [_Plan(min(width / wide, room(legend=True) / high), paper, [])]
    aside = legend_rows(scene, _ASIDE, columns=2) if "legend" in scene.options.show else []
    if aside and height_of(aside) <= room(legend=False):
        plans.append(_Plan(min((width - _ASIDE - _GUTTER) / wide, room(legend=False) / high), paper, aside))
    return plans


def _map_row(scene: Scene, width: float, hex_size: float, framed: bool = True) -> Row:
    wide, high = scene.size(hex_size)
    return Row(high, [scene.in_frame(QRectF((width - wide) / 2, 0, wide, high), framed=framed)])


def _one_page(scene: Scene, plan: _Plan, hex_size: float) -> Page:
    width, wide = plan.paper.across, scene.size(hex_size)[0]
    body = _map_row(scene, width, hex_size)
    if plan.aside:
        body = side_by_side([[_map_row(scene, wide, hex_size)], plan.aside], wide + _GUTTER)
    footer = footer_rows(scene, width, hex_size, check=bool(scene.options.hex_size), legend=not plan.aside)
    return plan.paper.page([*header_rows(scene, width), body, *footer], "Map")


def _whole_sheet(scene: Scene, hex_size: float) -> Page:
    """One page as large as the map. Its lettering grows with it, to be read when the whole is in view."""
    wide, high = scene.size(hex_size)
    scale = max(1.0, math.sqrt(wide / 190))
    width = max(wide, _NARROWEST_TEXT) / scale
    head = enlarged(header_rows(scene, width), scale)
    footer = [*footer_rows(scene, width, hex_size / scale), *roster_rows(scene, scene.rostered(), width)]
    if not head and not footer:
        return Page(wide, high, _map_row(scene, wide, hex_size, framed=False).parts, "Map")
    rows, margin = [*head, _map_row(scene, width * scale, hex_size), *enlarged(footer, scale)], 5 * scale
    return Page(width * scale + 2 * margin, height_of(rows) + 2 * margin, [Rows(rows, margin, margin)], "Map")
