"""Counters to cut out. Each sheet of fronts is followed by its backs, mirrored left to right."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QRectF

from efsdesk.engine.display import Face
from efsdesk.paint.counters.faces import paint_face
from efsdesk.paint.lettering.fonts import RIGHT
from efsdesk.paint.output.options import ExportError, Options
from efsdesk.paint.pages.margins import check_bar
from efsdesk.paint.pages.page import MARGIN, Page, Paper, paper_for
from efsdesk.paint.pages.parts import FAINT, INK, Box, Painted, Part, Rule, Text, Within
from efsdesk.paint.pages.rows import in_lines
from efsdesk.paint.pens import grown, sides
from efsdesk.paint.theme import Theme

_SMALLEST, _LARGEST = 8.0, 40.0
_TOP, _FOOTER, _GUTTER, _BLEED = 24.0, 22.0, 6.0, 0.8

_Placed = tuple[QRectF, Face | None]


def counter_pages(title: str, units: Sequence[Sequence[Face]], options: Options, theme: Theme) -> list[Page]:
    """A unit with more than two sides takes a further counter for each two."""
    side = options.counter_size
    if not _SMALLEST <= side <= _LARGEST:
        raise ExportError(f"counters can be {_SMALLEST:g} to {_LARGEST:g} mm wide; 1/2in and 5/8in are usual")
    counters = [pair for faces in units for pair in in_lines(faces, 2)]
    width, height = paper = paper_for(options)
    across = counters_across(options)
    strips = int((height - _TOP - _FOOTER + _GUTTER) // (2 * side + _GUTTER))
    left, two_sided = (width - across * side) / 2, any(len(pair) > 1 for pair in counters)
    advice = "Print on both sides, turning the paper left to right." if two_sided else ""
    pages = []
    for number, sheet in enumerate(in_lines(counters, 2 * strips * across), 1):
        fronts, backs = list[_Placed](), list[_Placed]()
        for index, (front, *back) in enumerate(sheet):
            row, column = divmod(index, across)
            box = QRectF(left + column * side, _TOP + row * side + row // 2 * _GUTTER, side, side)
            fronts.append((box, front))
            backs.append((QRectF(width - box.right(), box.top(), side, side), back[0] if back else None))
        name = f"Sheet {number}"
        printed = {f"{name}, fronts": fronts, f"{name}, backs": backs} if two_sided else {name: fronts}
        for label, placed in printed.items():
            pages.append(Page(*paper, [*_margins(title, label, advice, paper), *_counters(placed, theme)], label))
    return pages


def counters_across(options: Options) -> int:
    return max(1, int((paper_for(options).across - 8) // options.counter_size))


def _margins(title: str, label: str, advice: str, paper: Paper) -> Iterator[Part]:
    right, bottom = paper.width - MARGIN, paper.height - MARGIN
    yield Text(title, MARGIN, MARGIN + 3, 5, bold=True, fit=paper.across - 35)
    yield Text(label, right, MARGIN + 3, 3.2, align=RIGHT)
    yield Text(advice, MARGIN, bottom - 3, 2.6, FAINT)
    yield from check_bar(right, bottom - 5)


def _counters(placed: Sequence[_Placed], theme: Theme) -> Iterator[Part]:
    def cut(face: Face, rect: QRectF) -> Part:
        return Within(grown(rect, 2), [Painted(partial(paint_face, face=face, rect=rect, cut=True), theme)])

    # Marks go on first, so that they show only beyond the counters. Colour then runs a little past each cut.
    for left, top, right, bottom in (sides(box) for box, _ in placed):
        yield from (Rule((x, top - 3), (x, bottom + 3), INK, 0.12) for x in (left, right))
        yield from (Rule((left - 3, y), (right + 3, y), INK, 0.12) for y in (top, bottom))
    printed = [(box, face) for box, face in placed if face]
    for box, face in printed:
        yield Box(grown(box, _BLEED), theme.palette(face.palette).fill)
        if face.picture:
            yield cut(face, grown(box, _BLEED))
    # A counter with one side has a white back, which saves ink.
    yield from (Box(grown(box, 0.1), "#ffffff") for box, face in placed if not face)
    for box, face in printed:
        yield Box(box, theme.palette(face.palette).fill)
        yield cut(face, box if face.picture else grown(box, -box.width() * 0.03))
