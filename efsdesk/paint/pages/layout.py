"""From options to pages."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF

from efsdesk.board import HEX_SIZE
from efsdesk.engine.display import Face
from efsdesk.formats.underlays import is_lost
from efsdesk.paint.options import ExportError, Options
from efsdesk.paint.pages.after_action import after_action
from efsdesk.paint.pages.counter_sheets import counter_pages, counters_across
from efsdesk.paint.pages.furniture import foot_rows, head_rows
from efsdesk.paint.pages.page import (
    MARGIN,
    Document,
    Page,
    Row,
    enlarged,
    height_of,
    page_of,
    paginated,
    paper_sizes,
    text_rows,
)
from efsdesk.paint.pages.poster import poster_pages
from efsdesk.paint.pages.roster import card_rows, roster_rows
from efsdesk.paint.pages.scene import Scene
from efsdesk.paint.subject import Subject
from efsdesk.paint.theme import load_theme

SMALLEST_HEX, LARGEST_HEX = 0.25, 200.0
_USUAL_HEX = 16.0
_LARGEST_FITTED_HEX = 32.0
_LEGIBLE_HEX = 6.7
# With no hex size, a page as large as the map is kept to this length.
_LONGEST_FITTED = 1200.0
_NARROWEST_TEXT = 110.0


def lay_out(subject: Subject, options: Options, moments: Sequence[int | None] = (None,)) -> Document:
    """The pages for each moment in turn: a count of actions played, or None for now. Raises `ExportError`."""
    if options.content in ("counters", "markers"):
        return _counter_sheets(subject, options)
    if options.content == "after-action":
        return after_action(subject, options)
    if options.hex_size is not None and not SMALLEST_HEX <= options.hex_size <= LARGEST_HEX:
        raise ExportError(f"the hex size must be from {SMALLEST_HEX:g}mm to {LARGEST_HEX:g}mm")
    scenes = [Scene(subject, options, done) for done in moments]
    # A series keeps one frame, so that its pages can be compared.
    frame = scenes[0].area
    for scene in scenes:
        frame = frame.united(scene.area)
    for scene in scenes:
        scene.area = frame
    parts = [(_map if options.content == "map" else _card)(scene) for scene in scenes]
    notes = tuple(dict.fromkeys(note for part in parts for note in part.notes))
    return Document(
        parts[0].title, [page for part in parts for page in part.pages], parts[0].hex_size, notes, parts[0].sized
    )


def _counter_sheets(subject: Subject, options: Options) -> Document:
    title, notes = options.title or subject.title, []
    units: Sequence[Sequence[Face]]
    if options.content == "markers":
        title = options.title or f"{subject.rules.title} markers"
        units = [(face,) for face in subject.rules.marker_faces() for _ in range(counters_across(options))]
    else:
        units = subject.counter_faces()
        if subject.is_game and any(figure.text == "?" for faces in units for figure in faces[0].figures):
            notes.append("Hidden values are left out. Print from the scenario file to have them.")
    if not units:
        raise ExportError(f"there are no {options.content} to print")
    return Document(title, counter_pages(title, units, options, load_theme(options.theme)), notes=tuple(notes))


def _card(scene: Scene) -> Document:
    size = paper_sizes(scene.options)[0]
    width = size[0] - 2 * MARGIN
    head, rows = head_rows(scene, width), card_rows(scene, width)
    if not rows:
        raise ExportError("there are no counters to list")
    for paragraph in scene.subject.briefing.split("\n\n"):
        rows += [Row(1.5), *text_rows(paragraph, width)]
    if scene.options.paper == "fit":
        return Document(scene.title, [page_of([*head, *rows], size[0], height_of([*head, *rows]) + 2 * MARGIN)])
    return Document(scene.title, paginated(head, rows, size, "Set-up card"))


def _map(scene: Scene) -> Document:
    options = scene.options
    if options.paper == "fit":
        longest = max(scene.area.width(), scene.area.height()) / HEX_SIZE
        hex_size = options.hex_size or min(_USUAL_HEX, _LONGEST_FITTED / longest)
        pages = [_whole_sheet(scene, hex_size)]
    else:
        largest, size = max(((_room(scene, size), size) for size in paper_sizes(options)), key=lambda r: r[0])
        hex_size = options.hex_size or min(largest, _LARGEST_FITTED_HEX)
        pages = [_one_page(scene, size, hex_size)] if hex_size <= largest else poster_pages(scene, hex_size)
        size, width = (pages[0].width, pages[0].height), pages[0].width - 2 * MARGIN
        if roster := roster_rows(scene, scene.rostered(), width):
            pages += paginated(head_rows(scene, width), roster, size, "Roster")
    notes = ["The map's picture has moved, so the map is drawn without it."] * is_lost(scene.board)
    if hex_size < _LEGIBLE_HEX and scene.on_areas:
        notes.append("Names and tokens this small are hard to read. Try a region or a poster.")
    elif hex_size < _LEGIBLE_HEX and not options.show.isdisjoint({"numbers", "counters"}):
        notes.append("Hexes this small have no numbers, and counters are hard to read. Try a region or a poster.")
    if options.stacks == "fan" and (crowded := len(list(scene.rostered()))):
        notes.append(f"Stacks with no room to fan out are listed in a roster: {crowded}.")
    return Document(scene.title, pages, hex_size, tuple(notes), "100 map units" if scene.on_areas else "hexes")


def _room(scene: Scene, size: tuple[float, float]) -> float:
    """The largest hex size at which the map and its furniture fit on one page."""
    width, height = size[0] - 2 * MARGIN, size[1] - 2 * MARGIN
    furniture = [*head_rows(scene, width), *foot_rows(scene, width, 1, check=bool(scene.options.hex_size))]
    wide, high = scene.size(1)
    return min(width / wide, max(height - height_of(furniture), height / 4) / high)


def _map_row(scene: Scene, width: float, hex_size: float, framed: bool = True) -> Row:
    wide, high = scene.size(hex_size)
    frame = QRectF((width - wide) / 2, 0, wide, high)
    return Row(high, lambda surface: scene.draw(surface, frame, scene.area, framed=framed))


def _one_page(scene: Scene, size: tuple[float, float], hex_size: float) -> Page:
    width = size[0] - 2 * MARGIN
    foot = foot_rows(scene, width, hex_size, check=bool(scene.options.hex_size))
    return page_of([*head_rows(scene, width), _map_row(scene, width, hex_size), *foot], *size, label="Map")


def _whole_sheet(scene: Scene, hex_size: float) -> Page:
    """One page as large as the map. Its lettering grows with it, to be read when the whole is in view."""
    wide, high = scene.size(hex_size)
    scale = max(1.0, math.sqrt(wide / 190))
    width = max(wide, _NARROWEST_TEXT) / scale
    head = enlarged(head_rows(scene, width), scale)
    foot = enlarged([*foot_rows(scene, width, hex_size / scale), *roster_rows(scene, scene.rostered(), width)], scale)
    if not head and not foot:
        return page_of([_map_row(scene, wide, hex_size, framed=False)], wide, high, 0, "Map")
    rows, margin = [*head, _map_row(scene, width * scale, hex_size), *foot], 5 * scale
    return page_of(rows, width * scale + 2 * margin, height_of(rows) + 2 * margin, margin, "Map")
