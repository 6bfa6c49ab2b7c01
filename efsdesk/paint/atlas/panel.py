"""What stands beside an atlas's map: its title and scale, losses, forces, notes and key."""

from collections import Counter as Tally
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from efsdesk.engine.chronicle import losses_in
from efsdesk.engine.display import Face
from efsdesk.engine.wording import counted
from efsdesk.paint.art import Mark
from efsdesk.paint.atlas.backdrop import VEIL
from efsdesk.paint.atlas.campaign_map import CampaignMap
from efsdesk.paint.atlas.marks import paint_combat, paint_old_front, paint_thrust, paint_token, paint_unit
from efsdesk.paint.atlas.sheet import Heading, Sheet
from efsdesk.paint.lettering.fonts import LEFT, RIGHT, text_width
from efsdesk.paint.output.options import Options
from efsdesk.paint.pages.legend import Entry, entry_rows, map_entries, position_entries
from efsdesk.paint.pages.margins import scale_bar
from efsdesk.paint.pages.parts import FAINT, INK, Rule, Text
from efsdesk.paint.pages.rows import Row, enlarged, stacked, text_rows
from efsdesk.paint.pens import colour, square
from efsdesk.paint.situation.ground import Stretch, Tint
from efsdesk.paint.situation.key import situation_key, strengths_key
from efsdesk.paint.subject import Subject
from efsdesk.paint.theme import Theme

TEXT = 2.45
_TITLE, _LEAST_TITLE = 7.5, 4.5
_MOST_NAMED = 6
# Of the usual legend's size, and the units of a sample in a millimetre.
_SMALLER, _MM = 0.87, 22.0
_ACROSS = ((0.0, 55.0), (100.0, 55.0))
_SQUARE = (((0.0, 10.0), (100.0, 10.0), (100.0, 90.0), (0.0, 90.0)),)
_KINDS = {"advance": "advance", "retreat": "retreat", "move": "march"}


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
    counters = [counter for stack in scene.stacks.values() for counter in stack]
    for number, (side, title) in enumerate(scene.subject.vocabulary.sides.items()):
        if ids := [id for each in counters if each.side == side for id in each.ids]:
            named = Tally(formations[id].name for id in ids if id in formations and not formations[id].improvised)
            totals.append(_figure_row(title, counted(len(ids), "unit"), width, scene.theme.side(number).ink, bold=True))
            rows = [_figure_row(name, str(count), width) for name, count in named.most_common()]
            whole += [stacked(totals[-1], *rows[:1]), *rows[1:]]
    return whole, totals


def _figure_row(name: str, figure: str, width: float, ink: str = INK, bold: bool = False) -> Row:
    y, room = TEXT * 0.7, width - text_width(figure, TEXT, bold) - 1.5
    parts = [Text(name, 0, y, TEXT, ink, LEFT, bold, room), Text(figure, width, y, TEXT, ink, RIGHT, bold)]
    return Row(TEXT * 1.28, parts)


def story_key(scene: CampaignMap, width: float) -> list[Row]:
    """The forces and what they did."""
    sides = list(scene.subject.vocabulary.sides.values())
    shown = replace(scene.shown, unsupplied=frozenset(scene.unsupplied))
    return _key_rows(scene, [*_samples(scene, sides), *situation_key(shown, scene.spaces, sides)], width)


def map_key(scene: CampaignMap, width: float) -> list[Row]:
    """Markers, counters and terrain."""
    terrain = [(text, partial(_veiled, sample)) for text, sample in map_entries(scene)]
    others = [entry for entry in position_entries(scene) if not entry[0].startswith("Capital")]
    return _key_rows(scene, [*others, *terrain], width)


def _key_rows(scene: CampaignMap, entries: Iterable[Entry], width: float) -> list[Row]:
    rows = entry_rows(entries, scene.theme, width / _SMALLER, columns=max(2, round(width / 24)))
    return [row._replace(height=row.height - 0.35) for row in enlarged(rows, _SMALLER)]


def _veiled(sample: Mark, painter: QPainter, theme: Theme) -> None:
    sample(painter, theme=theme)
    painter.fillRect(QRectF(0, 0, 100, 100), colour(VEIL))


def _samples(scene: CampaignMap, sides: list[str]) -> Iterator[Entry]:
    operations = scene.operations
    counters = [each for space in sorted(scene.spaces & scene.stacks.keys()) for each in scene.stacks[space]]
    if scene.style == "strengths":
        yield from strengths_key(sides)
    if scene.on_areas:
        for each in counters:
            token = Face("neutral", each.face.symbol, art=each.face.art)
            yield each.name.partition(" (")[0], partial(paint_token, QRectF(0, 16, 100, 68), token)
        if scene.front:
            yield f"Front (teeth: {sides[1]})", Stretch(_ACROSS, ((1, 0), (1, 0)), 12).draw
    elif scene.style == "symbols":
        for side in sorted({each.face.side for each in counters}):
            face = Face("", "infantry", "XX")
            yield sides[side], partial(paint_unit, QRectF(6, 30, 88, 58), face, side, False)
    for age, front in enumerate(operations.fronts):
        yield f"Front, {front.date}", partial(paint_old_front, _ACROSS, age, _MM)
    for side, kind in sorted({(march.side, march.kind) for march in operations.thrusts}, key=lambda pair: pair[::-1]):
        yield f"{sides[side]} {_KINDS[kind]}", partial(paint_thrust, _ACROSS, side, kind, 44, 0, _MM)
    for side in operations.gains:
        if colour(scene.theme.side(side).tint).alpha():
            yield f"{sides[side]} gains", Tint(_SQUARE, side, 1).draw
    if operations.combats:
        yield "Combat", partial(paint_combat, square((50, 50), 70), "")
