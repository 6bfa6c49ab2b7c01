"""Pages, and the full-width rows that most of them are stacked from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from efsdesk.paint.lettering.fonts import LEFT, RIGHT, draw_text, wrapped
from efsdesk.paint.output.options import PAPERS, Options
from efsdesk.paint.pens import Pulse, grown, pen, polyline, saved

MARGIN = 10.0
_SHORT = 50.0
INK, FAINT, RULE = "#1d1b17", "#5c584f", "#b9b5aa"


class Surface(NamedTuple):
    """A painter in millimetres, and the part of them that needs drawing."""

    painter: QPainter
    rect: QRectF
    pulse: Pulse


Draw = Callable[[Surface], None]


@dataclass(frozen=True)
class Page:
    width: float
    height: float
    draw: Draw
    label: str = ""

    @property
    def rect(self) -> QRectF:
        return QRectF(0, 0, self.width, self.height)

    def paint(self, painter: QPainter, rect: QRectF | None = None, pulse: Pulse = lambda: None) -> None:
        with saved(painter):
            self.draw(Surface(painter, rect or self.rect, pulse))


@dataclass(frozen=True)
class Document:
    """`hex_size` is the size at which the map came out, and `scale` says so in words. `notes` are warnings.

    `referred` are the files that it is drawn from, which its export must not replace.
    """

    title: str
    pages: Sequence[Page]
    hex_size: float | None = None
    notes: tuple[str, ...] = ()
    scale: str = ""
    referred: tuple[Path, ...] = ()


def _nothing(surface: Surface) -> None:
    pass


class Row(NamedTuple):
    """Drawn from (0, 0). A `heading` is never left alone at the foot of a page."""

    height: float
    draw: Draw = _nothing
    heading: bool = False


def height_of(rows: Sequence[Row]) -> float:
    return sum(row.height for row in rows)


def draw_moved(surface: Surface, x: float, y: float, draw: Draw, scale: float = 1) -> None:
    """Draw something with its origin at (x, y), enlarged by `scale`."""
    rect = surface.rect.translated(-x, -y)
    with saved(surface.painter):
        surface.painter.translate(x, y)
        surface.painter.scale(scale, scale)
        draw(surface._replace(rect=QRectF(rect.topLeft() / scale, rect.size() / scale)))


def draw_rows(surface: Surface, rows: Sequence[Row], x: float, y: float) -> None:
    near = grown(surface.rect, 3)
    for row in rows:
        if y <= near.bottom() and y + row.height >= near.top():
            surface.pulse()
            draw_moved(surface, x, y, row.draw)
        y += row.height


def enlarged(rows: Sequence[Row], scale: float) -> list[Row]:
    return [Row(row.height * scale, _scaled(row.draw, scale), row.heading) for row in rows]


def _scaled(draw: Draw, scale: float) -> Draw:
    return lambda surface: draw_moved(surface, 0, 0, draw, scale)


def text_rows(text: str, width: float, size: float = 2.9, ink: str = INK, bold: bool = False) -> list[Row]:
    def row(line: str) -> Row:
        def draw(surface: Surface) -> None:
            draw_text(surface.painter, line, 0, size * 0.7, size, ink, align=LEFT, bold=bold, fit=width)

        return Row(size * 1.35, draw)

    return [row(line) for line in wrapped(text, size, width, bold)]


def heading_row(text: str, width: float) -> Row:
    def draw(surface: Surface) -> None:
        draw_text(surface.painter, text, 0, 5.2, 3.8, INK, align=LEFT, bold=True, fit=width)
        surface.painter.strokePath(polyline([(0, 8), (width, 8)]), pen(RULE, 0.25))

    return Row(9.4, draw, heading=True)


def section_rows(heading: str, paragraphs: Sequence[str], width: float, gap: float = 0) -> list[Row]:
    """None at all if there is no text. A short section stays on one page."""
    rows = [row for text in filter(None, paragraphs) for row in (*text_rows(text, width), Row(gap))]
    if not rows:
        return []
    *lead, last = rows[:-1]
    return [heading_row(heading, width), *(kept_with_next(lead) if height_of(rows) <= _SHORT else lead), last]


def kept_with_next(rows: Sequence[Row]) -> list[Row]:
    return [row._replace(heading=True) for row in rows]


def page_of(rows: Sequence[Row], width: float, height: float, margin: float = MARGIN, label: str = "") -> Page:
    return Page(width, height, lambda surface: draw_rows(surface, rows, margin, margin), label)


def paginated(head: Sequence[Row], rows: Sequence[Row], size: tuple[float, float], label: str) -> list[Page]:
    """Rows flowed over as many pages as they need, each under the same head."""
    width, height = size
    room = height - 2 * MARGIN - height_of(head) - 4
    filled: list[list[Row]] = [[]]
    used = 0.0
    for block in _blocks(rows, room):
        if filled[-1] and used + height_of(block) > room:
            filled.append([])
            used = 0
        filled[-1] += block
        used += height_of(block)

    def page(number: int, body: list[Row]) -> Page:
        name = f"{label}, page {number} of {len(filled)}" if len(filled) > 1 else label

        def footer(surface: Surface) -> None:
            draw_text(surface.painter, name, width - 2 * MARGIN, 2.5, 2.6, FAINT, align=RIGHT)

        return page_of([*head, *body, Row(room - height_of(body)), Row(4, footer)], width, height, label=name)

    return [page(number, body) for number, body in enumerate(filled, 1)]


def _blocks(rows: Sequence[Row], room: float) -> Iterator[list[Row]]:
    """Headings with the row that follows them, parted only where they would not fit on a page."""
    block: list[Row] = []
    for row in rows:
        if block and not (block[-1].heading and height_of(block) + row.height <= room):
            yield block
            block = []
        block.append(row)
    # A gap at the very end must not start a page.
    if any(row.draw is not _nothing for row in block):
        yield block


def paper_sizes(options: Options) -> list[tuple[float, float]]:
    """The ways in which the paper may be turned, upright first. Paper "fit" counts as A4."""
    short, long = PAPERS.get(options.paper, PAPERS["a4"])
    turned = {"portrait": [(short, long)], "landscape": [(long, short)]}
    return turned.get(options.orientation, [(short, long), (long, short)])
