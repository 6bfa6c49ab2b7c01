"""From options to pages."""

from collections.abc import Sequence
from functools import reduce

from msgspec.structs import replace
from PySide6.QtCore import QRectF

from efsdesk.engine.display import Face
from efsdesk.paint.output.options import ExportError, Options
from efsdesk.paint.pages.counter_sheets import counter_pages, counters_across
from efsdesk.paint.pages.maps import LARGEST_HEX, SMALLEST_HEX, map_document
from efsdesk.paint.pages.page import Document
from efsdesk.paint.pages.scene import Scene
from efsdesk.paint.pages.set_up_card import set_up_card
from efsdesk.paint.subject import SECRETS, Subject
from efsdesk.paint.theme import load_theme


def lay_out(subject: Subject, options: Options, moments: Sequence[int | None] = (None,)) -> Document:
    """The pages for each moment in turn: a count of actions played, or None for now. Raises `ExportError`."""
    if options.content in ("counters", "markers"):
        return _counter_sheets(subject, options)
    if options.content == "charts":
        from efsdesk.paint.kit.charts import charts_alone

        return charts_alone(subject, options)
    # The atlas is imported late because NumPy is slow to load.
    if options.content in ("after-action", "animation"):
        from efsdesk.paint.atlas.report import after_action

        return after_action(subject, options)
    _check_since(subject, options.since, moments[-1])
    if options.is_atlas and subject.has_units:
        from efsdesk.paint.atlas.situation_page import situation_pages

        return situation_pages(subject, options, moments)
    if options.stacks == "symbols":
        options = replace(options, stacks="fan")
    if options.hex_size is not None and not SMALLEST_HEX <= options.hex_size <= LARGEST_HEX:
        raise ExportError(f"the hex size must be from {SMALLEST_HEX:g}mm to {LARGEST_HEX:g}mm")
    if options.content == "kit":
        from efsdesk.paint.kit.binding import kit

        return kit(subject, options, moments)
    scenes = [Scene(subject, options, done) for done in moments]
    # A series has one area, so that its pages can be compared.
    area = reduce(QRectF.united, (scene.area for scene in scenes))
    for scene in scenes:
        scene.area = area
    parts = [map_document(scene) if options.content == "map" else set_up_card(scene) for scene in scenes]
    notes = tuple(dict.fromkeys(note for part in parts for note in part.notes))
    return parts[0]._replace(pages=[page for part in parts for page in part.pages], notes=notes)


def _check_since(subject: Subject, since: int | None, done: int | None) -> None:
    """Raises `ExportError` unless that turn had begun by the moment `done`."""
    if since is None:
        return
    if not subject.has_units:
        raise ExportError("a map has no turns to show the advance since; name a saved game")
    last = subject.turn_at(done)
    if not 0 <= since <= last:
        raise ExportError(f"there is no advance since turn {since}; give a turn from 1 to {last}")


def _counter_sheets(subject: Subject, options: Options) -> Document:
    title, notes = options.title or subject.title, []
    units: Sequence[Sequence[Face]]
    if options.content == "markers":
        title = options.title or f"{subject.rules.title} markers"
        units = [(face,) for face in subject.rules.marker_faces() for _ in range(counters_across(options))]
    else:
        units = subject.counter_faces(secrets=SECRETS in options.show)
        if subject.has_secrets and SECRETS not in options.show:
            notes.append("Units of secret events and fixed untried backs are left out; show secrets to print them.")
        elif subject.is_game and any(figure.text == "?" for faces in units for figure in faces[0].figures):
            notes.append("The backs of untried units are dealt afresh, and tell nothing of this game's hidden values.")
    if not units:
        raise ExportError(f"there are no {options.content} to print")
    return Document(title, counter_pages(title, units, options, load_theme(options.theme)), notes=tuple(notes))
