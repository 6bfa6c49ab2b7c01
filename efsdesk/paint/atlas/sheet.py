"""Sharing a page between a map and its panel, so that the map is as large as can be and no paper is left blank."""

import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QRectF

from efsdesk.board import HEX_SIZE
from efsdesk.engine.wording import dotted
from efsdesk.paint.atlas.marks import LEAST_TEXT
from efsdesk.paint.devices import no_lettering_under
from efsdesk.paint.lettering.fonts import RIGHT, text_width
from efsdesk.paint.output.options import PAPERS, Options
from efsdesk.paint.pages.page import Paper, papers
from efsdesk.paint.pages.parts import FAINT, INK, Box, Part, Surface, Text, draw_parts
from efsdesk.paint.pages.rows import Row, Rows, height_of, text_rows
from efsdesk.paint.pens import grown, widened
from efsdesk.paint.subject import Subject

_MARGIN, _PADDING, _GUTTER, _COLUMN = 8.0, 2.8, 4.0, 46.0
_LARGEST_HEX, _WIDEST_COLUMN = 32.0, 115.0
# Spare height between these becomes a banner for the title.
_LEAST_BANNER, _MOST_BANNER = 11.0, 26.0
_MOST_SPREAD = 2.5


class Heading(NamedTuple):
    title: str
    lines: tuple[str, ...]


class Sheet(NamedTuple):
    """The map's `area` fills the `frame`. A `panel` or a `banner` that there is not is empty."""

    paper: Paper
    frame: QRectF
    area: QRectF
    panel: QRectF
    banner: QRectF
    credits: Sequence[Row]
    narrowest: float = _COLUMN

    @property
    def hex_size(self) -> float:
        return HEX_SIZE * self.frame.width() / self.area.width()

    @property
    def columns(self) -> list[QRectF]:
        inner = grown(self.panel, -_PADDING)
        count = max(1, int((inner.width() + _GUTTER) / (self.narrowest + _GUTTER) + 1e-6))
        count = 1 if inner.width() < min(_WIDEST_COLUMN, inner.height()) else count
        width = (inner.width() + _GUTTER) / count - _GUTTER
        return [QRectF(inner.left() + n * (width + _GUTTER), inner.top(), width, inner.height()) for n in range(count)]

    def without_map(self) -> "Sheet":
        """For text that runs on. Its columns are no narrower."""
        whole = self.frame | self.panel | self.banner
        return self._replace(frame=QRectF(), panel=whole, banner=QRectF(), narrowest=self.columns[0].width())

    def flow(self, rows: Sequence[Row]) -> tuple[list[Sequence[Row]], Sequence[Row]]:
        """The rows of each column, and those for which there was no room."""
        filled = []
        for column in self.columns:
            count = bisect(list(accumulate(row.height for row in rows)), column.height())
            filled.append(rows[:count])
            rows = rows[count:]
        return filled, rows

    def margins(self, heading: Heading, rows: Sequence[Row]) -> Part:
        """All but the map. The panel has as many of the rows as fit."""
        whole, parts = self.frame | self.panel | self.banner, list[Part]()
        if not self.banner.isEmpty():
            parts += _banner(self.banner, heading)
        if not self.panel.isEmpty():
            parts.append(Box(self.panel, "", INK))
            for column, filled in zip(self.columns, self.flow(rows)[0], strict=True):
                parts.append(Rows(_spread(filled, column.height()), column.left(), column.top()))
        parts += [Box(whole, "", INK), Box(grown(whole, 0.9), "", INK, 0.6)]
        return partial(legibly, [*parts, Rows(self.credits, _MARGIN, whole.bottom() + 1.9)])


def legibly(parts: Sequence[Part], surface: Surface) -> None:
    """Draw without any lettering under 6 points."""
    with no_lettering_under(surface.painter, LEAST_TEXT):
        draw_parts(surface, parts)


def plan_sheet(subject: Subject, options: Options, action: QRectF, panel: tuple[float, float]) -> Sheet:
    """`action` must be on the map. `panel` is its least width beside the map, and its least height under it."""
    bounds = action if options.area == "region" else QRectF(0, 0, *subject.board.geometry.size)
    sheets: list[Sheet] = []
    for paper in papers(options):
        credits = text_rows(subject.credits(options.show), paper.width - 2 * _MARGIN, LEAST_TEXT, FAINT)
        sheets += _sheets(paper, action, bounds, panel, credits)

    def merit(sheet: Sheet) -> float:
        used = sheet.frame | sheet.panel | sheet.banner
        return sheet.hex_size * math.sqrt(sheet.frame.width() * sheet.frame.height()) * used.width() * used.height()

    return max(sheets, key=merit)


def _sheets(
    size: Paper, action: QRectF, bounds: QRectF, panel: tuple[float, float], credits: list[Row]
) -> Iterator[Sheet]:
    inner = QRectF(_MARGIN, _MARGIN, size.width - 2 * _MARGIN, size.height - 2 * _MARGIN - height_of(credits))
    # On larger paper the panel has more to say.
    aside, under = (length * math.sqrt(min(size) / PAPERS["a4"][0]) for length in panel)
    under *= math.sqrt(max(size) / size.width)
    layouts = (True, False) if aside else (False,)
    for beside in layouts:
        wide, high = (inner.width() - aside, inner.height()) if beside else (inner.width(), inner.height() - under)
        scale = min(wide / action.width(), high / action.height(), _LARGEST_HEX / HEX_SIZE)
        area = widened(action, wide / scale, high / scale, bounds)
        frame, banner, rest = QRectF(inner.topLeft(), area.size() * scale), QRectF(), QRectF()
        if beside:
            spare = high - frame.height()
            top = min(spare, _MOST_BANNER) if spare >= _LEAST_BANNER else 0
            frame.translate(0, (spare + top) / 2)
            banner = QRectF(inner.left(), frame.top() - top, inner.width(), top) if top else banner
            rest = QRectF(frame.right(), frame.top(), inner.right() - frame.right(), frame.height())
        else:
            frame.translate((wide - frame.width()) / 2, 0)
            if under:
                rest = QRectF(frame.left(), frame.bottom(), frame.width(), inner.bottom() - frame.bottom())
        if not aside or (min(rest.width(), rest.height()) >= min(aside, under) - 0.01 and rest.width() >= aside - 0.01):
            yield Sheet(size, frame, area, rest, banner, credits)
        elif beside:
            # A strip of map is not as high as the panel needs to be.
            frame.moveCenter(QRectF(inner.left(), inner.top(), frame.width(), inner.height()).center())
            yield Sheet(size, frame, area, inner.adjusted(frame.width(), 0, 0, 0), QRectF(), credits)


def _spread(rows: Sequence[Row], height: float) -> list[Row]:
    """Spare height goes above the headings."""
    headings = sum(row.heading for row in rows[1:])
    gap, spread = Row(min(_MOST_SPREAD, (height - height_of(rows)) / max(1, headings))), list[Row]()
    for row in rows:
        spread += [gap, row] if row.heading and spread else [row]
    return spread


def _banner(box: QRectF, heading: Heading) -> Iterator[Part]:
    inner, (first, *rest) = box.adjusted(_PADDING + 1, 0, -_PADDING - 1, 0), heading.lines or ("",)
    if rest and rest[0][0].islower():
        first = f"{first}, {rest.pop(0)}"
    size, y, others = min(11.0, box.height() * 0.6), box.center().y(), dotted(*rest)
    small = min(3.4, size * 0.4)
    taken = min(inner.width() * 0.6, max(text_width(first, small * 1.35, True), text_width(others, small)))
    yield Text(heading.title, inner.left(), y, size, bold=True, fit=inner.width() - taken - 6)
    yield Text(first, inner.right(), y - (small * 0.75 if others else 0), small * 1.35, INK, RIGHT, True, taken)
    yield Text(others, inner.right(), y + small * 0.85, small, FAINT, RIGHT, fit=taken)
