"""A part of the map as the window shows it, over a caption that says what and when it is."""

import math

from PySide6.QtCore import QRectF

from efsdesk.board import HEX_SIZE
from efsdesk.engine.wording import dotted
from efsdesk.paint.lettering.gazetteer import Gazetteer
from efsdesk.paint.output.options import USUAL
from efsdesk.paint.pages.page import Page
from efsdesk.paint.pages.parts import FAINT
from efsdesk.paint.pages.rows import Row, Rows, enlarged, height_of, text_rows
from efsdesk.paint.pages.scene import PIXEL, Scene
from efsdesk.paint.pens import middle_of

# In pixels.
_NARROWEST, _PADDING = 480, 12


def captioned_view(scene: Scene, zoom: float) -> tuple[Page, str]:
    """And the caption as text. `zoom` is in pixels to a map unit, and a pixel is `PIXEL` millimetres of the page."""
    zoom = max(zoom, _NARROWEST / max(scene.area.width(), scene.area.height()))
    wide, high = scene.area.width() * zoom, scene.area.height() * zoom
    width, place = max(wide, _NARROWEST), _place(scene)
    title = f"{scene.title}: {place}" if place else scene.title
    when, credits = dotted(scene.snapshot.when, scene.snapshot.scores), scene.subject.credits(USUAL)
    room = width - 2 * _PADDING
    rows = [*text_rows(title, room, 20, bold=True), *text_rows(when, room, 15), *text_rows(credits, room, 10, FAINT)]
    rows = enlarged([Row(_PADDING * 0.7), *rows, Row(_PADDING * 0.7)], PIXEL)
    frame = QRectF((width - wide) / 2 * PIXEL, 0, wide * PIXEL, high * PIXEL)
    parts = [scene.in_frame(frame, framed=False), Rows(rows, _PADDING * PIXEL, frame.bottom())]
    return Page(width * PIXEL, frame.bottom() + height_of(rows), parts), f"{title}. {when}"


def _place(scene: Scene) -> str:
    """The greatest place near the middle of the view, unless most of the map is in it."""
    area, whole, middle = scene.area, scene.map_painter.bounds, middle_of(scene.area)
    if area.width() * area.height() > 0.6 * whole.width() * whole.height():
        return ""
    if scene.on_areas:
        space = scene.board.geometry.space_at(*middle)
        return "" if space is None else f"around {scene.board.label(space)}"
    gazetteer, reach = Gazetteer(scene.board, scene.theme), min(area.width(), area.height()) / 4 + HEX_SIZE
    places = [entry for entry in gazetteer.centred_in(area) if entry.name.kind == "place"]
    best = max(places, key=lambda entry: entry.rank - math.dist(middle, entry.anchor) / reach, default=None)
    return f"around {best.name.text}" if best else ""
