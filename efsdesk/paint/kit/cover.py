"""The cover with the briefing, and a page that says what the kit holds and how to make it up."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QRectF

from efsdesk.engine.wording import counted, dotted, paragraphs
from efsdesk.paint.kit.counters import counter_key
from efsdesk.paint.kit.tracks import RECORD_SHEET
from efsdesk.paint.output.options import USUAL
from efsdesk.paint.pages.page import Page, paper_for
from efsdesk.paint.pages.parts import FAINT, INK, Box, Part, Text
from efsdesk.paint.pages.provisions import Provisions
from efsdesk.paint.pages.rows import Row, heading_row, paragraph_rows, section_rows, text_rows, title_rows
from efsdesk.paint.pages.scenario_card import length_of
from efsdesk.paint.pages.scene import Scene
from efsdesk.paint.pages.tables import Table, table_rows
from efsdesk.paint.pens import widened

_LEAST_PICTURE = 95.0
_LETTERED_HEX = 6.7


class Contents(NamedTuple):
    """The `pages` follow so many `ahead` of them. So many are `one_sided`, and they come first."""

    pages: Sequence[Page]
    ahead: int
    one_sided: int
    hex_size: float


def cover_pages(scene: Scene, given: Provisions, contents: Contents) -> list[Page]:
    subject, paper = scene.subject, paper_for(scene.options)
    width, sides = paper.across, " against ".join(subject.vocabulary.sides.values())
    banner: list[Part] = [
        Box(QRectF(0, 0, width, 1.6), INK),
        Text(scene.title, 0, 13, 17, bold=True, fit=width),
        Text(dotted(subject.rules.title, sides, length_of(scene, given)), 0, 25, 3.8, FAINT, fit=width),
    ]
    head = [Row(30, banner), *text_rows(subject.setup.summary, width, 4.2), Row(3)]
    briefing = paragraph_rows(paragraphs(subject.briefing), width, 1.8, size=3.3)
    text = [Row(4), *briefing, *text_rows(subject.credits(USUAL), width, 2.4, FAINT)]
    room = max(paper.room_under([*head, *text]) - 1, _LEAST_PICTURE)
    cover = paper.paginated([], [*head, _picture(scene, width, room), *text], "Briefing")
    guide = [
        heading_row("Contents", width),
        *table_rows(Table(("Part", "Pages", "Print on"), list(_parts(contents))), width),
        *section_rows("Making it up", list(_steps(scene, contents)), width, gap=1.2),
        *counter_key(scene, given, width),
    ]
    inside = paper.paginated(title_rows(scene.title, width, "Print-and-play kit"), guide, "About this kit")
    return [*(page._replace(chapter="Cover and briefing") for page in cover), *inside]


def _picture(scene: Scene, width: float, height: float) -> Row:
    """The opening position. A map too large to letter is cropped to the counters and what they fight for."""
    (wide, high), picture = scene.size(1), scene.snapshot.picture
    large = min(width / wide, height / high) < _LETTERED_HEX and not scene.on_areas
    show = frozenset({"counters", "front", "objectives"})
    if not large:
        show |= {"names"}
    shown = Scene(scene.subject, replace(scene.options, show=show, stacks="top"), scene.done)
    whole = area = shown.area
    if large and (spaces := [*picture.stacks, *(m.space for m in picture.markers if m.symbol == "objective")]):
        area = scene.subject.around(spaces, 1.5) & whole
    # It takes in more of the map, as far as there is any, to fill the frame.
    scale = min(width / area.width(), height / area.height())
    shown.area = part = widened(area, width / scale, height / scale, whole)
    frame = QRectF((width - part.width() * scale) / 2, 0, part.width() * scale, part.height() * scale)
    return Row(frame.height(), [shown.in_frame(frame)])


def _span(first: int, last: int) -> str:
    return f"{first}–{last}" if last > first else str(first)


def _parts(contents: Contents) -> Iterator[tuple[str, str, str]]:
    number = contents.ahead
    for part, pages in groupby(contents.pages, lambda page: page.chapter):
        first, number = number + 1, number + len(list(pages))
        sides = "One side" if first <= contents.ahead + contents.one_sided else "Both sides"
        # That sheet has no line, since the length of these contents decides whether there is one.
        if part != RECORD_SHEET:
            yield part, _span(first, number), sides


def _steps(scene: Scene, contents: Contents) -> Iterator[str]:
    last_single, last = contents.ahead + contents.one_sided, contents.ahead + len(contents.pages)
    sheets = sum(page.chapter == "Map" and page.label.startswith("Sheet") for page in contents.pages)
    joining = f"Trim the map's {counted(sheets, 'sheet')} and glue them together as the assembly key shows. "
    steps = (
        f"Print pages {_span(1, last_single)} on one side, and pages {_span(last_single + 1, last)} on both sides, "
        "flipping on the long edge. Print at actual size (100%): the bars on the map and counter sheets are 100 mm.",
        f"{joining if sheets > 1 else ''}The map is made for {scene.subject.gauge.told(contents.hex_size)} across.",
        "Hold a counter sheet up to the light: the cut marks of its two sides should coincide. Use the heaviest "
        "paper that you can, or print the sides apart and glue them to both faces of a card. Cut along the marks.",
        "Read the scenario card together, and give each player their set-up card. A list such as 0101–0106 means "
        "every hex numbered from the one to the other. (2/3) means second from the top in a stack of three.",
        f"Put the {scene.subject.vocabulary.turn.lower()} marker on the map's track, and the other markers on the "
        f"record track. {_dice(scene)}",
    )
    return (f"{number}. {step}" for number, step in enumerate(steps, 1))


def _dice(scene: Scene) -> str:
    rolls = scene.subject.rules.rolls(scene.subject.game.scenario)
    if rolls.start > 1:
        return f"You also need {rolls.start} dice of {rolls[-1] // rolls.start} sides."
    return f"You also need {'dice' if scene.on_areas else 'a die'} of {len(rolls)} sides."
