"""Pages, and flowing rows over them."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from efsdesk.paint.lettering.fonts import RIGHT
from efsdesk.paint.output.options import PAPERS, Options
from efsdesk.paint.pages.parts import FAINT, Part, Surface, Text, draw_parts
from efsdesk.paint.pages.rows import Row, Rows, enlarged, height_of, in_lines, sections_of, side_by_side
from efsdesk.paint.pens import Pulse, saved

MARGIN, GUTTER = 10.0, 6.0
_FOOTER = 4.0
_TIGHTER = (0.96, 0.92)


class Page(NamedTuple):
    """A PDF has a bookmark for each `chapter`, and under it one for each of the `sections` that begin on a page."""

    width: float
    height: float
    parts: Sequence[Part]
    label: str = ""
    chapter: str = ""
    sections: tuple[str, ...] = ()

    @property
    def rect(self) -> QRectF:
        return QRectF(0, 0, self.width, self.height)

    def paint(self, painter: QPainter, rect: QRectF | None = None, pulse: Pulse = lambda: None) -> None:
        with saved(painter):
            draw_parts(Surface(painter, rect or self.rect, pulse), self.parts)


class Document(NamedTuple):
    """`hex_size` is the size at which the map came out, and `scale` says so in words. `notes` are warnings.

    `referred` are the files that it is drawn from, which its export must not replace.
    """

    title: str
    pages: Sequence[Page]
    hex_size: float | None = None
    notes: tuple[str, ...] = ()
    scale: str = ""
    referred: tuple[Path, ...] = ()


class Paper(NamedTuple):
    """`across` and `down` are its room between the margins."""

    width: float
    height: float

    @property
    def across(self) -> float:
        return self.width - 2 * MARGIN

    @property
    def down(self) -> float:
        return self.height - 2 * MARGIN

    def room_under(self, head: Sequence[Row]) -> float:
        return self.down - height_of(head) - _FOOTER

    def page(self, rows: Sequence[Row], label: str = "") -> Page:
        return Page(self.width, self.height, [Rows(rows, MARGIN, MARGIN)], label)

    def long_page(self, rows: Sequence[Row]) -> Page:
        """As long as its rows."""
        return self._replace(height=height_of(rows) + 2 * MARGIN).page(rows)

    def paginated(self, head: Sequence[Row], rows: Sequence[Row], label: str, columns: int = 1) -> list[Page]:
        """Rows flowed over as many pages as they need, each under the same head."""
        room, step, pages = self.room_under(head), column_width(self.across, columns) + GUTTER, []
        bodies = in_lines(_flowed(rows, room), columns)
        for number, body in enumerate(bodies, 1):
            name = f"{label}, page {number} of {len(bodies)}" if len(bodies) > 1 else label
            footer = Row(_FOOTER, [Text(name, self.across, 2.5, 2.6, FAINT, RIGHT)])
            page = self.page([*head, side_by_side(body, step)._replace(height=room), footer], name)
            pages.append(page._replace(chapter=label, sections=sections_of(row for column in body for row in column)))
        return pages

    def tightly_paginated(
        self, head: Sequence[Row], rows_for: Callable[[float], Sequence[Row]], label: str, columns: int = 1
    ) -> list[Page]:
        """Set a little smaller if that saves a page. `rows_for` makes the rows for a column's width."""
        width = column_width(self.across, columns)
        pages = self.paginated(head, rows_for(width), label, columns)
        if len(pages) <= 1:
            return pages
        for scale in _TIGHTER:
            fewer = self.paginated(head, enlarged(rows_for(width / scale), scale), label, columns)
            if len(fewer) < len(pages):
                return fewer
        return pages


def papers(options: Options) -> list[Paper]:
    """The ways in which the paper may be turned, upright first. Paper "fit" counts as A4."""
    short, long = PAPERS.get(options.paper, PAPERS["a4"])
    upright, turned = Paper(short, long), Paper(long, short)
    return {"portrait": [upright], "landscape": [turned]}.get(options.orientation, [upright, turned])


def paper_for(options: Options) -> Paper:
    return papers(options)[0]


def column_width(width: float, columns: int) -> float:
    return (width + GUTTER) / columns - GUTTER


def _flowed(rows: Sequence[Row], room: float) -> list[list[Row]]:
    """In columns of that height."""
    filled: list[list[Row]] = [[]]
    used = 0.0
    for block in _blocks(rows, room):
        if filled[-1] and used + height_of(block) > room:
            # A gap must not start a page.
            if not any(row.parts for row in block):
                continue
            filled.append([block[0].lead] if block[0].lead else [])
            used = height_of(filled[-1])
        filled[-1] += block
        used += height_of(block)
    return filled


def _blocks(rows: Sequence[Row], room: float) -> Iterator[list[Row]]:
    """Headings with the row that follows them, parted only where they would not fit on a page."""
    block: list[Row] = []
    for row in rows:
        if block and not (block[-1].heading and height_of(block) + row.height <= room):
            yield block
            block = []
        block.append(row)
    yield block
