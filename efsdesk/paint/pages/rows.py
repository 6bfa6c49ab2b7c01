"""The full-width rows that most pages are stacked from."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from efsdesk.paint.lettering.fonts import RIGHT, text_width, wrapped
from efsdesk.paint.pages.parts import FAINT, INK, RULE, Moved, Part, Rule, Surface, Text
from efsdesk.paint.pens import grown

_SHORT = 50.0
_T = TypeVar("_T")


class Row(NamedTuple):
    """Drawn from (0, 0). Without parts it is a gap. A `heading` is never left alone at the foot of a page.

    `section` is the title of the section that it begins. `lead` is repeated above it if it comes first on a page.
    """

    height: float
    parts: Sequence[Part] = ()
    heading: bool = False
    section: str = ""
    lead: "Row | None" = None


class Rows(NamedTuple):
    """As a part of a page, from (x, y) down."""

    rows: Sequence[Row]
    x: float = 0
    y: float = 0

    def __call__(self, surface: Surface) -> None:
        near, y = grown(surface.rect, 3), self.y
        for row in self.rows:
            if y <= near.bottom() and y + row.height >= near.top():
                surface.pulse()
                Moved(row.parts, self.x, y)(surface)
            y += row.height


def in_lines(things: Sequence[_T], across: int) -> list[Sequence[_T]]:
    """So many to a line."""
    return [things[first : first + across] for first in range(0, len(things), across)]


def height_of(rows: Iterable[Row]) -> float:
    return sum(row.height for row in rows)


def sections_of(rows: Iterable[Row]) -> tuple[str, ...]:
    return tuple(row.section for row in rows if row.section)


def kept_with_next(rows: Iterable[Row]) -> list[Row]:
    return [row._replace(heading=True) for row in rows]


def stacked(*rows: Row) -> Row:
    """As one row, which is never parted."""
    return Row(height_of(rows), [Rows(rows)])


def side_by_side(columns: Sequence[Sequence[Row]], step: float) -> Row:
    """Each column begins `step` to the right of the last."""
    return Row(max(map(height_of, columns)), [Rows(rows, number * step) for number, rows in enumerate(columns)])


def enlarged(rows: Iterable[Row], scale: float) -> list[Row]:
    def scaled(row: Row) -> Row:
        parts = row.parts and [Moved(row.parts, scale=scale)]
        return row._replace(height=row.height * scale, parts=parts, lead=row.lead and scaled(row.lead))

    return [scaled(row) for row in rows]


def text_rows(
    text: str, width: float, size: float = 2.9, ink: str = INK, bold: bool = False, leading: float = 1.35
) -> list[Row]:
    lines = wrapped(text, size, width, bold)
    return [Row(size * leading, [Text(line, 0, size * 0.7, size, ink, bold=bold, fit=width)]) for line in lines]


def paragraph_rows(paragraphs: Iterable[str], width: float, gap: float, size: float = 2.9) -> list[Row]:
    """Each is followed by a gap."""
    return [row for text in filter(None, paragraphs) for row in (*text_rows(text, width, size), Row(gap))]


def heading_row(text: str, width: float) -> Row:
    parts: list[Part] = [Text(text, 0, 5.2, 3.8, bold=True, fit=width), Rule((0, 8), (width, 8), RULE, 0.25)]
    return Row(9.4, parts, heading=True, section=text)


def section_rows(heading: str, paragraphs: Iterable[str], width: float, gap: float = 0) -> list[Row]:
    """None at all if there is no text. A short section stays on one page."""
    rows = paragraph_rows(paragraphs, width, gap)
    if not rows:
        return []
    *lead, last = rows[:-1]
    if height_of(rows) <= _SHORT:
        lead = kept_with_next(lead)
    return [heading_row(heading, width), *lead, last]


def title_rows(title: str, width: float, when: str = "", scores: str = "") -> list[Row]:
    """The date stands beside the title if there is room, and under it if not."""
    name = Text(title, 0, 3.6, 6, bold=True, fit=width)
    if text_width(title, 6, True) + max(text_width(when, 3.5), text_width(scores, 2.8)) + 8 > width:
        return [Row(7.5, [name]), *text_rows(when, width, 3.5), *text_rows(scores, width, 2.8, FAINT), Row(1.5)]
    date = Text(when, width, 1.6 if scores else 4.4, 3.5, align=RIGHT)
    return [Row(7.5, [name, date, Text(scores, width, 5.8, 2.8, FAINT, RIGHT)]), Row(1.5)]
