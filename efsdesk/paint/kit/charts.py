"""The charts as a player aid: the combat table first, each with its key, and narrow ones side by side."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QRectF

from efsdesk.engine.charts.own import shown_charts
from efsdesk.engine.display import Chart
from efsdesk.engine.map_words import charts_to_show
from efsdesk.engine.own_things import OwnSetup
from efsdesk.engine.reference import TAG_KEY, Clause
from efsdesk.engine.wording import dotted
from efsdesk.paint.counters.pictures import picture_in
from efsdesk.paint.map.swatches import Group
from efsdesk.paint.output.options import MM_PER_INCH, ExportError, Options
from efsdesk.paint.pages.legend import swatch_sample
from efsdesk.paint.pages.page import GUTTER, Document, Page, column_width, paper_for
from efsdesk.paint.pages.parts import FAINT, Painted, Part, Surface, Text
from efsdesk.paint.pages.provisions import Provisions, provisions
from efsdesk.paint.pages.rows import (
    Row,
    heading_row,
    height_of,
    kept_with_next,
    sections_of,
    side_by_side,
    text_rows,
    title_rows,
)
from efsdesk.paint.pages.tables import Table, table_rows
from efsdesk.paint.subject import Subject
from efsdesk.paint.theme import Theme

_SMALL, _USUAL, _LARGE = 2.4, 2.9, 3.6
_MOST_ROWS_ABREAST = 24
_AID_HEADING = 16.0
_MOST_PIXELS = 2400
# Charts are made to be read on a screen.
_PIXEL = MM_PER_INCH / 110


class _Block(NamedTuple):
    rows: list[Row]
    narrow: bool


def charts_alone(subject: Subject, options: Options) -> Document:
    pages = chart_pages(subject, options, provisions(subject, None))
    if not pages:
        raise ExportError("these rules have no charts")
    return Document(f"{options.title or subject.title} · Charts", pages)


def chart_pages(subject: Subject, options: Options, given: Provisions, used: Collection[str] = ()) -> list[Page]:
    """If the clauses that are `used` are given, only their charts."""
    paper, keys = paper_for(options), given.table.chart_keys
    width, clauses = paper.across, {clause.id: clause for clause in subject.rules.clauses()}
    shown = shown_charts(subject.rules, charts_to_show(subject.game.scenario))
    by_title = {chart.title: chart for chart in (*shown, *given.table.charts)}
    charts = [chart for chart in by_title.values() if not used or chart.clause in used or chart.clause not in clauses]
    if not charts:
        return []
    theme = subject.map_painter(options.theme).theme
    samples, order = _samples(subject, theme), [*keys]
    half, explained, blocks = column_width(width, 2), set[str](), list[_Block]()
    for chart in sorted(charts, key=lambda chart: order.index(chart.clause) if chart.clause in keys else len(keys)):
        ids = [] if chart.clause in explained else [chart.clause, *keys.get(chart.clause, ())]
        explained.add(chart.clause)
        key, first = [clauses[id] for id in ids if id in clauses], not blocks
        table = Table(chart.columns, chart.rows, _USUAL, _samples_for(chart, samples))
        narrow = not first and sum(table.widths()) <= half and len(chart.rows) <= _MOST_ROWS_ABREAST
        fitting = min(_LARGE if first else _USUAL, _USUAL * width / sum(table.widths(of_words=True)))
        blocks.append(_Block(_chart_rows(chart, table._replace(size=fitting), key, half if narrow else width), narrow))
    if sequence := given.table.sequence:
        phases = Table((), [(str(number), title) for number, title in enumerate(sequence, 1)], _USUAL)
        rows = [*_heading_rows("Sequence of play", "", half), *table_rows(phases, half), Row(3)]
        blocks.append(_Block(rows, len(sequence) <= _MOST_ROWS_ABREAST))
    head = title_rows(f"{options.title or subject.title} · Charts", width, subject.rules.title)
    if any("[" in clause.text for clause in clauses.values()):
        head += text_rows(TAG_KEY, width, _SMALL, FAINT)
    laid, room = _abreast(blocks, half), paper.room_under(head)
    aids = list(_aid_rows(subject, theme.grey, width, room - _AID_HEADING))
    if options.paper == "fit":
        return [paper.long_page([*head, *(row for block in laid for row in block), *aids])]
    return paper.paginated(head, [*_packed(laid, room), *aids], "Charts")


def _abreast(blocks: Sequence[_Block], half: float) -> list[list[Row]]:
    """Beside a narrow one stands the next that is narrow, and under the shorter any others that fill it out."""
    waiting, laid = list(blocks), []
    while waiting:
        rows, narrow = waiting.pop(0)
        columns = [rows, []]
        for block in [block for block in waiting if block.narrow and narrow]:
            short, tall = sorted(columns, key=height_of)
            if not short or height_of(short) + height_of(block.rows) <= height_of(tall) * 1.1:
                waiting.remove(block)
                short += block.rows
        marks = [Row(0, section=title) for column in columns for title in sections_of(column)]
        laid.append([*marks, side_by_side(columns, half + GUTTER)] if narrow else rows)
    return laid


def _packed(blocks: Sequence[list[Row]], room: float) -> list[Row]:
    """No chart is split if it fits on a page, and each goes on the first page that has room for it."""
    pages: list[list[Row]] = []
    for block in blocks:
        page = next((page for page in pages if height_of(page) + height_of(block) <= room), None)
        if page is None:
            pages.append(page := [])
        page += [*kept_with_next(block[:-1]), block[-1]]
    return [row for page in pages for row in page]


def _heading_rows(title: str, provenance: str, width: float) -> list[Row]:
    name = Text(title, 0, 4.2, 3.8, bold=True, fit=width)
    return [Row(6.8, [name], section=title), *text_rows(provenance, width, _SMALL, FAINT), Row(0.6)]


def _chart_rows(chart: Chart, table: Table, key: Sequence[Clause], width: float) -> list[Row]:
    house = "House values, not the publisher's" if chart.house else ""
    provenance = "This scenario's chart, which overrules any figure in the rules" if chart.own else house
    rows = _heading_rows(chart.title, dotted(chart.clause, provenance), width)
    rows += [*table_rows(table, width), Row(1)]
    for clause in key:
        # A clause that ends so only introduces its table.
        if not clause.text.endswith(":"):
            rows += text_rows(f"{clause.id} {clause.text}", width, 2.6)
    return [*rows, Row(2)]


def _samples(subject: Subject, theme: Theme) -> dict[str, Part]:
    """A picture of each kind of terrain, hexside and route, by the names that a chart may give it."""
    words, found = subject.vocabulary, dict[str, Part]()
    groups: list[tuple[Group, Mapping[str, str]]] = [
        ("route", words.routes),
        ("border", words.borders),
        ("terrain", {"clear": "Clear", **words.terrain}),
    ]
    for group, titles in groups:
        for kind, title in titles.items():
            names = [_plain(kind), _plain(title)]
            if group == "border":
                names += [f"{name} hexside" for name in names]
            found |= dict.fromkeys(names, Painted(swatch_sample(group, kind), theme))
    return found


def _plain(name: str) -> str:
    return name.casefold().replace("-", " ")


def _samples_for(chart: Chart, samples: Mapping[str, Part]) -> dict[str, Part]:
    """None unless it is a chart of terrain."""
    found = {row[0]: samples[_plain(row[0])] for row in chart.rows if row and _plain(row[0]) in samples}
    return found if chart.columns[0] in ("Terrain", "Kind") else {}


def _aid_rows(subject: Subject, grey: bool, width: float, height: float) -> Iterator[Row]:
    """The charts that came with a scenario, as pictures or as text. No picture is higher than `height`."""
    if not isinstance(setup := subject.setup, OwnSetup):
        return
    for aid in setup.player_aids:
        yield heading_row(aid.title, width)
        if aid.picture:
            file = setup.picture_files.get(aid.picture, "")
            size = picture_in(file, _MOST_PIXELS, grey).size()
            if size.isEmpty():
                yield from text_rows("Its picture could not be read.", width, ink=FAINT)
            else:
                scale = min(_PIXEL, width / size.width(), height / size.height())
                box = QRectF(0, 1, size.width() * scale, size.height() * scale)
                yield Row(box.height() + 3, [partial(_draw_picture, file, grey, box)])
        for is_table, lines in groupby(aid.text.splitlines(), lambda line: "\t" in line):
            if is_table:
                yield from table_rows(Table((), [line.split("\t") for line in lines]), width)
            else:
                yield from (row for line in lines for row in text_rows(line, width))


def _draw_picture(file: str, grey: bool, box: QRectF, surface: Surface) -> None:
    surface.painter.drawImage(box, picture_in(file, _MOST_PIXELS, grey))
