"""The turn track, the record track, and the boxes for counters that are off the map."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRectF

from efsdesk.engine.show.table_play import RECORD_TRACK
from efsdesk.engine.show.turn_track import TurnBox
from efsdesk.engine.wording import dotted
from efsdesk.paint.lettering.fonts import CENTRE, RIGHT, wrapped
from efsdesk.paint.pages.page import Page, paper_for
from efsdesk.paint.pages.parts import FAINT, INK, PALE, SHADE, Box, Part, Text, Within
from efsdesk.paint.pages.provisions import Provisions
from efsdesk.paint.pages.rows import Row, heading_row, in_lines, side_by_side, text_rows, title_rows
from efsdesk.paint.pages.scene import Scene
from efsdesk.paint.pages.tables import Table, table_rows

_TEXT, _LEADING, _HEAD = 2.4, 2.8, 5.5
_TURN_WIDTH, _MOST_LINES = 24.0, 7
# A longer game goes round its track again.
_MOST_TURNS = 60
_TALLEST_BOX = 60.0
RECORD_SHEET, _RECORD_LINES = "Record sheet", 36


def turn_track_rows(scene: Scene, given: Provisions, width: float) -> list[Row]:
    """Each box has room for a counter, and tells in brief what the turn brings."""
    boxes, side = given.turns[:_MOST_TURNS], scene.options.counter_size + 3
    least = max(side, _TURN_WIDTH) if any(box.date or box.entries for box in boxes) else side
    across = max(1, min(len(boxes), int(width // least)))
    step = min(width / across, least * 1.3)
    told = [(box, _lines(box, given, step - 2)) for box in boxes]
    height = _HEAD + max([side, *(len(lines) * _LEADING + 2 for _, lines in told)])
    cells = [[_turn_box(box, lines, step, height)] for box, lines in told]
    return [side_by_side(line, step) for line in in_lines(cells, across)]


def _lines(box: TurnBox, given: Provisions, room: float) -> list[tuple[str, str]]:
    texts = [(given.table.weather.get(box.turn, ""), FAINT), *((entry.title, INK) for entry in box.entries)]
    lines = [(line, ink) for text, ink in texts for line in wrapped(text, _TEXT, room)]
    return [*lines[: _MOST_LINES - 1], ("More: see the card", FAINT)] if lines[_MOST_LINES:] else lines


def _turn_box(box: TurnBox, lines: list[tuple[str, str]], width: float, height: float) -> Row:
    whole = QRectF(0, 0, width, height)
    parts: list[Part] = [
        Box(QRectF(0, 0, width, _HEAD), SHADE),
        Box(whole, "", INK),
        Text(str(box.turn), 1, _HEAD / 2, 4.4, bold=True, fit=5),
        Text(box.date, width - 1, _HEAD / 2, _TEXT, align=RIGHT, fit=width - 7.5),
        *(Text(text, 1, _HEAD + 2.2 + n * _LEADING, _TEXT, ink, fit=width - 2) for n, (text, ink) in enumerate(lines)),
    ]
    return Row(height, [Within(whole, parts)])


def track_pages(scene: Scene, given: Provisions) -> list[Page]:
    paper, sides = paper_for(scene.options), list(scene.subject.vocabulary.sides.values())
    width = paper.across
    head = title_rows(f"{scene.title} · Tracks and boxes", width)
    across = min(10, max(1, int(width // (scene.options.counter_size + 2))))
    step = width / across
    advice = f"Points, cash and losses. Turn a marker over when it passes {RECORD_TRACK - 1}, and go round again."
    rows = [heading_row("Record track", width), *text_rows(advice, width, ink=FAINT), Row(1)]
    rows += [Row(step, list(_numbered_boxes(numbers, step))) for numbers in in_lines(range(RECORD_TRACK), across)]
    if boxes := given.table.boxes:
        rows += [Row(1), heading_row("Off the map", width), Row(1, heading=True)]
        # Many boxes stand two abreast for each side.
        lines = in_lines(boxes, 2 if len(boxes) > 4 else 1)
        room = paper.room_under([*head, *rows]) - 1
        height = max(scene.options.counter_size + 9, min(_TALLEST_BOX, room / len(lines)))
        rows += [Row(height, list(_holding_boxes(sides, line, width, height))) for line in lines]
    return paper.paginated(head, rows, "Tracks and boxes")


def _numbered_boxes(numbers: Sequence[int], side: float) -> Iterator[Part]:
    for place, number in enumerate(numbers):
        yield Box(QRectF(place * side, 0, side, side), "" if number % 5 else PALE, INK)
        yield Text(str(number), (place + 0.5) * side, side / 2, 7, FAINT, CENTRE, bold=True)


def _holding_boxes(sides: Sequence[str], titles: Sequence[str], width: float, height: float) -> Iterator[Part]:
    half = (width + 4) / len(sides)
    step = (half - 2) / len(titles)
    for column, side in enumerate(sides):
        for number, title in enumerate(titles):
            box = QRectF(column * half + number * step, 0, step - 2, height - 2)
            yield Box(box, "", INK, radius=1.5)
            yield Text(dotted(side, title), box.left() + 2, 3.2, 3.1, bold=True, fit=box.width() - 4)


def record_sheet(scene: Scene) -> Page:
    """A blank table for the players' own account of the game."""
    paper, words = paper_for(scene.options), scene.subject.vocabulary
    head = title_rows(dotted(scene.title, RECORD_SHEET), paper.across)
    tallies = [f"{name} {what}" for what in ("score", "losses") for name in words.sides.values()]
    rows = table_rows(Table((words.turn, *tallies, "Notes"), [[" "]] * _RECORD_LINES, 3.4), paper.across)
    return paper.paginated(head, rows, RECORD_SHEET)[0]
