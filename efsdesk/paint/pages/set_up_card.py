"""The set-up card, from which a game can be set up and run on a table: a part for both sides, and one for each."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from efsdesk.engine.display import Counter, Tray
from efsdesk.engine.wording import paragraphs
from efsdesk.paint.output.options import ExportError
from efsdesk.paint.pages.page import Document, Page, paper_for
from efsdesk.paint.pages.parts import FAINT
from efsdesk.paint.pages.provisions import Provisions, provisions
from efsdesk.paint.pages.roster import counter_rows, placed_by_side
from efsdesk.paint.pages.rows import Row, heading_row, kept_with_next, section_rows, text_rows, title_rows
from efsdesk.paint.pages.scenario_card import scenario_rows
from efsdesk.paint.pages.scene import Scene


def set_up_card(scene: Scene) -> Document:
    pages = card_pages(scene, provisions(scene.subject, scene.done), scene.subject.briefing)
    return Document(scene.title, pages, notes=secrets_note(scene))


def secrets_note(scene: Scene) -> tuple[str, ...]:
    """Only for a scenario's file: a player in a game is not told even this."""
    subject = scene.subject
    if subject.is_game or not any(event.secret for event in subject.setup.events):
        return ()
    return ("Secret events and their units are left out, so the game on paper is played without them.",)


def card_pages(scene: Scene, given: Provisions, briefing: str = "") -> list[Page]:
    """Each side's part begins a page, so that it can be handed to that player."""
    paper, names = paper_for(scene.options), scene.subject.vocabulary.sides
    placed = placed_by_side(scene, scene.spaces.intersection(scene.snapshot.picture.stacks))
    neutral = [tray for tray in scene.snapshot.trays if tray.side not in placed]
    if not scene.snapshot.trays and not any(placed.values()):
        raise ExportError("there are no counters to list")

    def common(width: float) -> list[Row]:
        return [
            *scenario_rows(scene, given, width),
            *(row for tray in neutral for row in _tray_rows(scene, given, tray, width)),
            *section_rows("Briefing", paragraphs(briefing), width, gap=1.5),
        ]

    parts: dict[str, Callable[[float], list[Row]]] = {"Scenario card": common}
    for side, counters in placed.items():
        if counters or any(tray.side == side for tray in scene.snapshot.trays):
            parts[f"{names.get(side, side)} set-up"] = partial(_side_rows, scene, given, side, counters)

    def head(title: str) -> list[Row]:
        named = title_rows(f"{scene.title} · {title}", paper.across, scene.snapshot.when, scene.snapshot.scores)
        return named if "title" in scene.options.show else []

    if scene.options.paper == "fit":
        rows = [row for title, body in parts.items() for row in (*head(title), *body(paper.across), Row(6))]
        return [paper.long_page(rows)]
    return [page for title, body in parts.items() for page in paper.tightly_paginated(head(title), body, title)]


def _side_rows(
    scene: Scene, given: Provisions, side: str, placed: Sequence[tuple[Counter, str]], width: float
) -> list[Row]:
    name = scene.subject.vocabulary.sides.get(side, side)
    rows = [heading_row(f"{name} on the map", width)] if placed else []
    rows += counter_rows(scene, placed, width, given.table.directions)
    trays = [tray for tray in scene.snapshot.trays if tray.side == side]
    if off_map := [row for tray in trays for row in _tray_rows(scene, given, tray, width)]:
        rows += [heading_row(f"{name} off the map", width), *off_map]
    due = defaultdict[int, list[tuple[Counter, str]]](list)
    for counter in (counter for tray in trays for counter in tray.counters):
        if turn := given.table.due.get(counter.id):
            due[turn].append((counter, scene.subject.turn_title(turn)))
    if due:
        rows.append(heading_row(f"{name} reinforcements", width))
    for turn in sorted(due):
        rows += [*counter_rows(scene, due[turn], width, given.table.directions), Row(1.5)]
    return rows


def _tray_rows(scene: Scene, given: Provisions, tray: Tray, width: float) -> list[Row]:
    """Counters that have a turn are listed by it instead."""
    waiting = [(counter, "") for counter in tray.counters if counter.id not in given.table.due]
    if not waiting and (tray.counters or not tray.note):
        return []
    title = text_rows(tray.title, width, 3.1, bold=True)
    lead = kept_with_next([*title, *text_rows(tray.note, width, ink=FAINT)])
    counters = [row._replace(lead=title[0]) for row in counter_rows(scene, waiting, width, given.table.directions)]
    return [*lead, Row(0.8, heading=bool(counters)), *counters, Row(1)]
