"""Pages, and the full-width rows that most of them are stacked from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from efsdesk.paint.fonts import LEFT, RIGHT, draw_text, wrapped
from efsdesk.paint.options import PAPERS, Options
from efsdesk.paint.pens import Pulse, grown, saved

MARGIN = 10.0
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
    """`hex_size` is the size at which the `sized` of the map came out, and `notes` are warnings for the user."""

    title: str
    pages: Sequence[Page]
    hex_size: float | None = None
    notes: tuple[str, ...] = ()
    sized: str = "hexes"


class Row(NamedTuple):
    """Drawn from (0, 0). A `heading` is never left alone at the foot of a page."""

    height: float
    draw: Draw = lambda surface: None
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


def text_rows(text: str, width: float, size: float = 2.9, ink: str = INK) -> list[Row]:
    def row(line: str) -> Row:
        def draw(surface: Surface) -> None:
            draw_text(surface.painter, line, 0, size * 0.7, size, ink, align=LEFT, fit=width)

        return Row(size * 1.35, draw)

    return [row(line) for line in wrapped(text, size, width)]


def page_of(rows: Sequence[Row], width: float, height: float, margin: float = MARGIN, label: str = "") -> Page:
    return Page(width, height, lambda surface: draw_rows(surface, rows, margin, margin), label)


def paginated(head: Sequence[Row], rows: Sequence[Row], size: tuple[float, float], label: str) -> list[Page]:
    """Rows flowed over as many pages as they need, each under the same head."""
    width, height = size
    room = height - 2 * MARGIN - height_of(head) - 4
    filled: list[list[Row]] = [[]]
    used = 0.0
    for index, row in enumerate(rows):
        last = next((n for n in range(index, len(rows)) if not rows[n].heading), index)
        needed = min(height_of(rows[index : last + 1]), room)
        if filled[-1] and used + needed > room:
            filled.append([])
            used = 0
        filled[-1].append(row)
        used += row.height

    def page(number: int, body: list[Row]) -> Page:
        name = f"{label}, page {number} of {len(filled)}" if len(filled) > 1 else label

        def foot(surface: Surface) -> None:
            draw_text(surface.painter, name, width - 2 * MARGIN, 2.5, 2.6, FAINT, align=RIGHT)

        return page_of([*head, *body, Row(room - height_of(body)), Row(4, foot)], width, height, label=name)

    return [page(number, body) for number, body in enumerate(filled, 1)]


def paper_sizes(options: Options) -> list[tuple[float, float]]:
    """The ways in which the paper may be turned, upright first. Paper "fit" counts as A4."""
    short, long = PAPERS.get(options.paper, PAPERS["a4"])
    turned = {"portrait": [(short, long)], "landscape": [(long, short)]}
    return turned.get(options.orientation, [(short, long), (long, short)])
