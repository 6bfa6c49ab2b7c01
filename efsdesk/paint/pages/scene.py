"""One moment on one part of the map, with the layers that were asked for."""

from collections.abc import Iterable
from functools import cached_property, partial
from weakref import WeakKeyDictionary

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt

from efsdesk.board import HEX_SIZE, Space
from efsdesk.engine.display import Overlay, Picture
from efsdesk.engine.journal import MapNote, seen_by
from efsdesk.paint.art import Mark
from efsdesk.paint.counters.faces import COUNTER_SIZE
from efsdesk.paint.counters.position import paint_picture
from efsdesk.paint.devices import is_raster
from efsdesk.paint.map.areas import AreaPainter
from efsdesk.paint.map.terrain import MapPainter
from efsdesk.paint.map_notes import inks_of, paint_strokes, paint_words, telling_parts
from efsdesk.paint.output.options import Options
from efsdesk.paint.pages.fans import Fan, fan_out, fans_near, paint_leaders, paint_trays
from efsdesk.paint.pages.parts import INK, Box, Moved, Part, Surface
from efsdesk.paint.pens import grown, scale_of, sides, square
from efsdesk.paint.situation.layout import SituationLayout, paint_shapes
from efsdesk.paint.situation.strengths import paint_strengths
from efsdesk.paint.subject import Subject

# Paper shows as much at this hex size, in millimetres, as a screen does at 100 pixels.
FULL_DETAIL = 14.0
_MANY_HEXES = 1500
# Lines and plates are as bold on paper as on a screen whose pixels are this many millimetres.
PIXEL = 0.16

# Arrows and dates are no finer than at this hex size, so that they hold their own beside counters.
_STORY_HEX = 9.0

_Fanned = tuple[list[Fan], list[Space]]
# Placing the trays is the slow part of a layout, and most changes of setting leave them where they were.
_LAST_FANNED: "WeakKeyDictionary[Subject, dict[object, _Fanned]]" = WeakKeyDictionary()


class Scene:
    def __init__(self, subject: Subject, options: Options, done: int | None) -> None:
        self.subject, self.options, self.board, self.done = subject, options, subject.board_at(done), done
        self.map_painter = subject.map_painter(options.theme, self.board)
        self.theme = self.map_painter.theme
        self.title = options.title or subject.title
        self.snapshot = subject.snapshot(options, done)
        self._told: dict[float, tuple[list[Mark], list[Mark]]] = {}
        self.area = subject.area(options, self.snapshot.picture)

    @property
    def on_areas(self) -> bool:
        """Then tokens lie side by side, and there is no scale."""
        return isinstance(self.map_painter, AreaPainter)

    @property
    def is_scanned(self) -> bool:
        """Then the board is a picture, with its own names and hex numbers."""
        return isinstance(self.map_painter, MapPainter) and self.map_painter.is_scanned

    @property
    def is_played_on(self) -> bool:
        return self.options.hex_size is not None and not self.options.in_pixels

    @cached_property
    def picture(self) -> Picture:
        """What is drawn. Markers and declared attacks go with the counters."""
        whole, extra, show = self.snapshot.picture, self.snapshot.overlay, self.options.show
        kept = whole if "counters" in show else Picture()
        return replace(
            kept,
            markers=tuple(m for m in kept.markers if m.symbol != "objective" or "objectives" not in self.layers),
            trails=whole.trails if "trails" in show else (),
            overlay=Overlay(extra.zones + kept.overlay.zones, extra.lines + kept.overlay.lines),
        )

    @cached_property
    def notes(self) -> list[MapNote]:
        """Those that an onlooker may see. An earlier moment has none that was drawn in a later turn."""
        subject = self.subject
        if "notes" not in self.options.show or not subject.is_game:
            return []
        turn = None if self.done in (None, subject.game.done) else subject.turn_at(self.done)
        return seen_by(subject.game.journal.map_notes, None, turn)

    @cached_property
    def layers(self) -> list[str]:
        """Those of the situation map that are shown."""
        offered = self.subject.rules.situation_layers if self.subject.has_units else ()
        return [layer for layer in offered if layer in self.options.show]

    @cached_property
    def situation(self) -> SituationLayout | None:
        """Objectives and pockets outside the area are left out, so that no plate points off the page."""
        if not self.layers:
            return None
        whole = self.subject.situation_map(self.layers, self.done)
        objectives = tuple(prize for prize in whole.objectives if prize.space in self.spaces)
        if "names" not in self.options.show:
            objectives = tuple(replace(prize, name="") for prize in objectives)
        pockets = tuple(pocket for pocket in whole.pockets if not self.spaces.isdisjoint(pocket.spaces))
        shown = replace(whole, objectives=objectives, pockets=pockets)
        return SituationLayout(self.board.grid, shown, self.area, [fan.tray for fan in self._fanned[0]])

    @cached_property
    def spaces(self) -> frozenset[Space]:
        geometry = self.board.geometry
        if self.area == self.map_painter.bounds:
            return frozenset(self.board.spaces)
        near = grown(self.area, HEX_SIZE / 4)
        return frozenset(s for s in geometry.spaces_in(*sides(near)) if near.contains(*geometry.centre(s)))

    @cached_property
    def _fanned(self) -> _Fanned:
        stacks = self.picture.stacks
        if self.options.stacks != "fan" or self.on_areas or "strengths" in self.layers:
            return [], []
        if all(len(stack) < 2 for stack in stacks.values()):
            return [], []
        key = self.done, sides(self.area), "names" in self.options.show, self.options.theme, tuple(self.notes)
        if key not in _LAST_FANNED.get(self.subject, {}):
            _LAST_FANNED[self.subject] = {key: self._fan_out()}
        return _LAST_FANNED[self.subject][key]

    def _fan_out(self) -> _Fanned:
        picture, centre = self.picture, self.board.geometry.centre
        names = [name for name in self.board.names if name.space in self.spaces]
        lettered = [self.map_painter.name_box(name) for name in names] if "names" in self.options.show else []
        towns = [square(centre(name.space), 40) for name in names]
        noted = [box for note in self.notes for box in telling_parts(note)]
        marked = [*(marker.space for marker in picture.markers), *(s for pair in picture.crossings for s in pair)]
        return fan_out(self.board, picture.stacks, grown(self.area, -4), marked, lettered + towns + noted)

    def _operations(self, hex_size: float) -> tuple[list[Mark], list[Mark]]:
        """What has happened since the chosen turn: the marks under the counters, and those over them."""
        if self.options.since is None:
            return [], []
        # Imported here because NumPy is slow to load, and most maps tell no story.
        from efsdesk.paint.atlas.operations import Operations
        from efsdesk.paint.atlas.room import Room
        from efsdesk.paint.atlas.story import Story

        if (size := round(min(hex_size, _STORY_HEX), 3)) not in self._told:
            room, centre = Room(self.area, HEX_SIZE / size), self.board.geometry.centre
            names = (self.map_painter.name_box(name) for name in self.board.names if name.space in self.spaces)
            counters = (square(centre(space), COUNTER_SIZE) for space in self.picture.stacks)
            for box in (*names, *counters, *(fan.tray for fan in self._fanned[0])):
                room.take(box)
            story = Story(self.subject, self.done, self.options.since)
            told = Operations(self.subject, story, room, self.options.show, COUNTER_SIZE * 0.6)
            told.date_the_fronts(self.theme)
            told.mark_combats(numbered=False)
            self._told[size] = told.under, told.over
        return self._told[size]

    def rostered(self) -> Iterable[Space]:
        """The hexes whose counters are to be listed: all for a roster, else the stacks with no room to fan."""
        if self.options.stacks == "roster":
            return sorted(self.spaces.intersection(self.picture.stacks))
        return self._fanned[1]

    def size(self, hex_size: float) -> tuple[float, float]:
        return self.area.width() * hex_size / HEX_SIZE, self.area.height() * hex_size / HEX_SIZE

    def in_frame(self, frame: QRectF, part: QRectF | None = None, *, plain: bool = False, framed: bool = True) -> Part:
        """Its area, or a part of that, filling a frame on the page. A `plain` map has no lettering or counters."""
        part = self.area if part is None else part
        draw = partial(self._draw, part, HEX_SIZE * frame.width() / part.width(), plain)
        return filling(frame, part, draw, 0.2 if framed else 0)

    def _draw(self, part: QRectF, hex_size: float, plain: bool, surface: Surface) -> None:
        (painter, rect, pulse), show = surface, frozenset() if plain else self.options.show
        detail = hex_size / FULL_DETAIL
        if is_raster(painter):
            # A small map keeps its detail in a coarse preview. A large one would be slow, and a blur.
            many = part.width() * part.height() > _MANY_HEXES * HEX_SIZE**2
            detail = min(detail, scale_of(painter) * (1.2 if many else 3))
        frame = None if self.area == self.map_painter.bounds else grown(self.area, 3)
        if isinstance(self.map_painter, AreaPainter):
            self.map_painter.hold(self.snapshot.picture.holdings)
        situation, scale = None if plain else self.situation, hex_size / PIXEL / HEX_SIZE
        if isinstance(self.map_painter, MapPainter):
            prizes = situation.situation.objectives if situation else ()
            self.map_painter.unlettered = frozenset(prize.space for prize in prizes)
            self.map_painter.plain_numbers = not self.is_played_on
        numbers, names = "numbers" in show, "names" in show
        self.map_painter.paint(painter, rect, numbers=numbers, names=names, detail=detail, frame=frame, pulse=pulse)
        if plain:
            return
        painter.setClipRect(part, Qt.ClipOperation.IntersectClip)
        board, theme, as_marks = self.board, self.theme, "strengths" in self.layers
        (under, over), fans = self._operations(hex_size), fans_near(board, self._fanned[0], rect)
        if situation:
            paint_shapes(painter, situation.under(scale), theme, rect)
        for mark in under:
            mark(painter, theme=theme)
        paint_strokes(painter, self.notes, rect, inks_of(theme))
        paint_leaders(painter, board, fans, theme)
        paint_picture(painter, board, self.picture, theme, rect, counters=not as_marks, pulse=pulse)
        if as_marks:
            paint_strengths(painter, board, self.snapshot.picture.stacks, theme, rect, scale)
        paint_trays(painter, board, fans, theme)
        if situation:
            paint_shapes(painter, situation.over(scale), theme, rect)
        for mark in over:
            mark(painter, theme=theme)
        paint_words(painter, self.notes, rect, inks_of(theme))


def filling(frame: QRectF, area: QRectF, draw: Part, edge: float) -> Part:
    """A frame, filled with an area of the map. `draw` is in map units, and is asked for nothing outside the area."""

    def draw_inside(surface: Surface) -> None:
        rect = grown(surface.rect, 2 / scale_of(surface.painter)) & area
        if not rect.isEmpty():
            draw(surface._replace(rect=rect))

    scale = frame.width() / area.width()
    inside = Moved([draw_inside], frame.left() - area.left() * scale, frame.top() - area.top() * scale, scale)
    return Moved([inside, Box(frame, "", INK, edge)]) if edge else inside
