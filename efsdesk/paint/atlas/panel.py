"""What stands beside an atlas's map: its title and scale, losses, forces and notes."""

from collections import Counter as Tally
from collections.abc import Iterable, Sequence

from efsdesk.engine.chronicle import losses_in
from efsdesk.engine.wording import counted
from efsdesk.paint.atlas.campaign_map import CampaignMap
from efsdesk.paint.atlas.sheet import Heading, Sheet
from efsdesk.paint.lettering.fonts import LEFT, RIGHT, text_width
from efsdesk.paint.output.options import Options
from efsdesk.paint.pages.margins import scale_bar
from efsdesk.paint.pages.parts import FAINT, INK, Rule, Text
from efsdesk.paint.pages.rows import Row, stacked, text_rows
from efsdesk.paint.subject import Subject
from efsdesk.paint.theme import Theme

TEXT = 2.45
_TITLE, _LEAST_TITLE = 7.5, 4.5
_MOST_NAMED = 6


def head_rows(subject: Subject, options: Options, sheet: Sheet, heading: Heading) -> list[Row]:
    """The heading, unless a banner has it, and the scale."""
    width, rows = sheet.columns[0].width(), list[Row]()
    if "title" in options.show and sheet.banner.isEmpty():
        longest = max((text_width(word, 1, True) for word in heading.title.split()), default=1)
        size = max(_LEAST_TITLE, min(_TITLE, width / longest, 1.7 * width / text_width(f"{heading.title} ", 1, True)))
        title = text_rows(heading.title, width, size, bold=True, leading=1.15)[:4]
        first, *rest = heading.lines or ("",)
        lines = [row for line in rest for row in text_rows(line, width, TEXT + 0.15, FAINT)]
        rows += [stacked(*title, Row(1.4)), stacked(*text_rows(first, width, 3.3, bold=True)), stacked(*lines, Row(1))]
    if "scale" in options.show and not subject.vocabulary.areas:
        km = subject.board.km_per_hex
        rows.append(Row(7.4, list(scale_bar(sheet.hex_size, km, width - (18 if km else 1)))))
    return rows


def section(title: str, rows: Sequence[Row], width: float) -> list[Row]:
    """None at all if there are no rows. The title stays with the first."""
    head = Row(5.4, [Text(title, 0, 2.7, 2.9, bold=True, fit=width), Rule((0, 4.6), (width, 4.6), INK, 0.2)])
    return [stacked(head, rows[0])._replace(heading=True), *rows[1:]] if rows else []


def prose(paragraphs: Iterable[str], width: float, gap: float = 0.8, ink: str = INK) -> list[Row]:
    """A paragraph may be parted between columns."""
    rows: list[Row] = []
    for text in paragraphs:
        if lines := text_rows(text, width, TEXT, ink, leading=1.22):
            rows += [*lines[:-1], stacked(lines[-1], Row(gap))]
    return rows


def loss_rows(subject: Subject, span: range, theme: Theme, width: float, named: bool = False) -> list[Row]:
    """For each side, how many units were destroyed and reduced by these actions; and if `named`, which."""
    losses, view, rows = list(losses_in(subject.game.history, span)), subject.view(None), list[Row]()
    for number, (side, title) in enumerate(subject.vocabulary.sides.items()):
        gone = list(dict.fromkeys(loss.piece.id for loss in losses if loss.gone and loss.piece.side == side))
        reduced = {loss.piece.id for loss in losses if loss.piece.side == side}.difference(gone)
        told = [f"{len(ids)} {fate}" for ids, fate in ((gone, "destroyed"), (reduced, "reduced")) if ids]
        rows.append(_figure_row(title, ", ".join(told) or "none", width, theme.side(number).ink, bold=True))
        if named and gone:
            names = Tally(subject.rules.counter(view, id).name for id in gone if id in view.pieces).most_common()
            listed = [name if count == 1 else f"{count} {name}" for name, count in names[:_MOST_NAMED]]
            more = sum(count for _, count in names[_MOST_NAMED:])
            rows += prose([", ".join(listed) + (f" and {more} more" if more else "")], width, ink=FAINT)
    return rows if named else [stacked(*rows)]


def force_rows(scene: CampaignMap, width: float) -> tuple[list[Row], list[Row]]:
    """Each side's units on the map: by formation, and only their totals."""
    whole, totals, formations = list[Row](), list[Row](), scene.story.formations
    for number, (side, title) in enumerate(scene.subject.vocabulary.sides.items()):
        if ids := [id for stack in scene.stacks.values() for each in stack if each.side == side for id in each.ids]:
            named = Tally(formations[id].name for id in ids if id in formations and not formations[id].improvised)
            totals.append(_figure_row(title, counted(len(ids), "unit"), width, scene.theme.side(number).ink, bold=True))
            rows = [_figure_row(name, str(count), width) for name, count in named.most_common()]
            whole += [stacked(totals[-1], *rows[:1]), *rows[1:]]
    return whole, totals


def _figure_row(name: str, figure: str, width: float, ink: str = INK, bold: bool = False) -> Row:
    y, room = TEXT * 0.7, width - text_width(figure, TEXT, bold) - 1.5
    parts = [Text(name, 0, y, TEXT, ink, LEFT, bold, room), Text(figure, width, y, TEXT, ink, RIGHT, bold)]
    return Row(TEXT * 1.28, parts)
