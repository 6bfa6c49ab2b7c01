"""The kit's parts, put in order and numbered. All that is printed on one side comes first, so two print jobs do."""

from collections.abc import Sequence

from msgspec.structs import replace

from efsdesk.paint.kit.charts import chart_pages
from efsdesk.paint.kit.counters import counter_stock
from efsdesk.paint.kit.cover import Contents, cover_pages
from efsdesk.paint.kit.game_map import PrintedMap, hex_size_for, map_pages
from efsdesk.paint.kit.rulebook import clauses_used, rule_pages
from efsdesk.paint.kit.tracks import record_sheet, track_pages
from efsdesk.paint.lettering.fonts import CENTRE
from efsdesk.paint.output.options import ExportError, Options
from efsdesk.paint.pages.counter_sheets import counter_pages
from efsdesk.paint.pages.page import Document, Page
from efsdesk.paint.pages.parts import FAINT, Text
from efsdesk.paint.pages.provisions import provisions
from efsdesk.paint.pages.scene import Scene
from efsdesk.paint.pages.set_up_card import card_pages, secrets_note
from efsdesk.paint.subject import Subject

_ROOM_IN_A_HEX = 1.15


def kit(subject: Subject, options: Options, moments: Sequence[int | None]) -> Document:
    if not subject.has_units:
        raise ExportError("a kit needs a scenario with units; a map alone can be printed as a poster")
    if len(moments) > 1:
        raise ExportError("a kit sets up one position; choose one turn")
    # The area, the orientation and paper "fit" are the map's. Other pages are upright, for duplex printers.
    paper = "a4" if options.paper == "fit" else options.paper
    upright = replace(options, paper=paper, orientation="portrait", area="map")
    scene, given = Scene(subject, upright, moments[0]), provisions(subject, moments[0])
    printed = PrintedMap(subject, options, scene.done, given)
    given = given._replace(table=replace(given.table, terms=(*given.table.terms, *printed.terms())))
    hex_size = options.hex_size or hex_size_for(printed)
    stock, clauses = counter_stock(scene, given), clauses_used(subject, given)
    one_sided = [
        *_as_chapter("Map", map_pages(printed, given, hex_size)),
        *track_pages(scene, given),
        *card_pages(scene, given),
        *chart_pages(subject, upright, given, {clause.id for clause in clauses} - given.table.idle_charts),
    ]
    two_sided = [
        *_as_chapter("Counters", counter_pages(scene.title, stock, upright, scene.theme)),
        *rule_pages(scene, given, clauses),
    ]
    body, first = [*one_sided, *two_sided], len(one_sided)
    # The contents take the same room whatever their page numbers.
    ahead = len(cover_pages(scene, given, Contents(body, 0, first, hex_size)))
    if (ahead + first) % 2:
        # Fronts of counters fall on odd pages, so their backs are behind them however the file is printed.
        body, first = [*one_sided, record_sheet(scene), *two_sided], first + 1
    front = cover_pages(scene, given, Contents(body, ahead, first, hex_size))
    pages = [_numbered(page, number) for number, page in enumerate([*front, *body], 1)]
    notes = [*secrets_note(scene), *subject.picture_notes]
    if not scene.on_areas and hex_size < options.counter_size * _ROOM_IN_A_HEX:
        notes.append(f"Counters of {options.counter_size:g} mm need hexes of about {hex_size_for(printed):g} mm.")
    return Document(scene.title, pages, hex_size, tuple(notes), subject.gauge.told(hex_size))


def _as_chapter(title: str, pages: Sequence[Page]) -> list[Page]:
    return [page._replace(chapter=title, sections=(page.label,) if len(pages) > 1 else ()) for page in pages]


def _numbered(page: Page, number: int) -> Page:
    folio = Text(f"– {number} –", page.width / 2, page.height - 6.2, 2.6, FAINT, CENTRE)
    return page._replace(parts=[*page.parts, folio]) if number > 1 else page
