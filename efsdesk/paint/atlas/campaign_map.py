"""An atlas's map of one moment. Nothing covers a name or the front, and no lettering is under 6 points."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from efsdesk.board import HEX_SIZE, AreaMap, Space
from efsdesk.engine.display import Counter, Picture
from efsdesk.engine.journal import MapNote
from efsdesk.engine.show.situation_map import SituationMap
from efsdesk.paint.art import Mark
from efsdesk.paint.atlas.backdrop import SharedBackdrop, paint_backdrop
from efsdesk.paint.atlas.captions import Captions
from efsdesk.paint.atlas.forces import Forces, Style
from efsdesk.paint.atlas.garrisons import garrisons
from efsdesk.paint.atlas.marks import LEAST_TEXT
from efsdesk.paint.atlas.operations import Operations, without_specks
from efsdesk.paint.atlas.room import TAKEN, Room
from efsdesk.paint.atlas.story import Story
from efsdesk.paint.counters.faces import COUNTER_SIZE
from efsdesk.paint.counters.minefields import paint_minefields
from efsdesk.paint.counters.position import paint_picture
from efsdesk.paint.devices import no_lettering_under
from efsdesk.paint.map_notes import inks_of, paint_strokes
from efsdesk.paint.output.options import Options
from efsdesk.paint.pages.fans import FANNED_SIZE, Fan, fan_out, paint_leaders, paint_trays
from efsdesk.paint.pages.parts import Part, Surface
from efsdesk.paint.pages.scene import Scene, filling
from efsdesk.paint.pens import grown, saved
from efsdesk.paint.situation.ground import stretches
from efsdesk.paint.situation.outlines import Course
from efsdesk.paint.situation.plates import Unsupplied
from efsdesk.paint.subject import Subject
from efsdesk.paint.theme import Theme

COUNTER_HEX = 11.0
"""The least hex size, in millimetres, at which the figures of a counter can be read."""

FANNED_HEX = COUNTER_HEX * COUNTER_SIZE / FANNED_SIZE
"""And those of a counter on a tray."""

# In millimetres: each of the front's two lines, all that the front covers, and the sign of a unit out of supply.
_FRONT_LINE, _FRONT_ROOM, _WARNING = 0.45, 1.7, 3.1
# A pocket is hatched as finely as on a screen with this many pixels to the millimetre.
_POCKET_PIXELS = 7.5
# Under this hex size markers are specks.
_MARKED_HEX = 4.8
# And under this the names on a scanned board are.
_SCAN_READ = 7.0
_HOUSEKEEPING = ("supply-source", "railhead", "resource-points")


class CampaignMap(Scene):
    """Of the `area`, at `hex_size` millimetres to a hex. With `numbered`, the combats are numbered from 1."""

    def __init__(
        self,
        subject: Subject,
        options: Options,
        done: int | None,
        area: QRectF,
        hex_size: float,
        numbered: bool = False,
    ) -> None:
        # A report's pages have neither trays nor strength marks.
        self._asked = options.stacks if options.content == "map" else "symbols"
        show = options.show if options.content == "map" else options.show - {"strengths"}
        super().__init__(subject, replace(options, stacks="top", show=show), done)
        self.area, self.hex_size, self.mm, self._numbered = area, hex_size, HEX_SIZE / hex_size, numbered
        self.story = Story(subject, done, options.since)
        self.style: Style = "counters" if hex_size >= COUNTER_HEX and not self.on_areas else "symbols"
        if "strengths" in self.layers:
            self.style = "strengths"
        self.as_counters = self.style == "counters"
        self.stacks = self.snapshot.picture.stacks if "counters" in show or self.style == "strengths" else {}
        self._fanning = self._asked == "fan" and self.as_counters and hex_size >= FANNED_HEX
        self.fans: list[Fan] = []

    def rostered(self) -> Iterable[Space]:
        """What was to be fanned, and is not to be seen on the map, is listed too."""
        spaces = sorted(self.spaces.intersection(self.stacks))
        if self._asked != "fan" or self.on_areas or self.style == "strengths":
            return spaces if self._asked == "roster" else []
        fanned = {fan.space for fan in self.fans} if self._fanning and self.marks else set()
        return [space for space in spaces if space not in fanned and (self.stacks[space][1:] or not self.as_counters)]

    @cached_property
    def picture(self) -> Picture:
        """Without what is only of use in play, or would be too small to read."""
        whole = super().picture
        markers = [m for m in whole.markers if self.as_counters or m.symbol not in _HOUSEKEEPING]
        return replace(
            whole,
            stacks={space: tuple(map(_plain, stack)) for space, stack in self.stacks.items() if self.as_counters},
            markers=tuple(markers) if self.hex_size >= _MARKED_HEX else (),
            trails=() if self.story.has_past else whole.trails,
        )

    @cached_property
    def shown(self) -> SituationMap:
        return self.situation.situation if self.situation else SituationMap()

    @cached_property
    def front(self) -> list[Course]:
        """A ring round one hex would hide the symbol there, and its pocket is marked anyway."""
        lines = self.story.front.lines if "front" in self.options.show else ()
        return without_specks(lines, 0 if self.as_counters else max(1.3 * HEX_SIZE, 7 * self.mm))

    @cached_property
    def operations(self) -> Operations:
        symbol = 7 if self.on_areas else 3.2
        short_by = COUNTER_SIZE * 0.6 if self.as_counters else symbol * self.mm
        return Operations(self.subject, self.story, self._room, self.options.show, short_by if self.stacks else 0)

    @cached_property
    def unsupplied(self) -> list[Space]:
        """A pocket speaks for all inside it."""
        spaces = self.shown.unsupplied.difference(*(pocket.spaces for pocket in self.shown.pockets))
        return sorted(spaces & self.spaces) if self.as_counters else []

    @cached_property
    def _room(self) -> Room:
        room = Room(grown(self.area, -0.4 * self.mm), self.mm)
        for line in self.front:
            room.take_line(line, _FRONT_ROOM * self.mm)
        for field in self.picture.minefields:
            room.take_line(self.board.geometry.edge(field.space, field.across), 12, 2)
        return room

    @cached_property
    def marks(self) -> tuple[list[Mark], list[Mark]]:
        """Those under the counters, and those over them."""
        operations, room, shape, names = self.operations, self._room, self.board.geometry, "names" in self.options.show
        parts = (each for line in self.front for each in stretches(line, 6 / self.mm, _FRONT_LINE * self.mm))
        front: list[Mark] = [each.draw for each in parts]
        hatchings = self.situation.pockets(_POCKET_PIXELS / self.mm) if self.situation else []
        pockets: list[Mark] = [partial(_faintly, each.draw) for each in hatchings]
        strokes: Mark = partial(_paint_strokes, self.notes, self.area)
        if isinstance(shape, AreaMap):
            lettered = garrisons(shape, self.stacks, self.snapshot.picture.holdings, room, self.theme, names)
            captions = Captions(self.board, self.theme, room)
            captions.notes(self.notes)
            operations.mark_combats(self._numbered)
            operations.date_the_fronts(self.theme)
            under = [*operations.under, strokes, *front, *captions.under]
            return under, [*lettered, *operations.over, *captions.over]
        forces = Forces(self.board, self.stacks, self.story.formations, room, self.style)
        captions = Captions(self.board, self.theme, room, [body.box for body in forces.bodies])
        # The lettering of a scan serves, unless it has shrunk too far to be read.
        unlettered = not self.is_scanned or self.hex_size < _SCAN_READ
        captions.objectives(prize if unlettered else replace(prize, name="") for prize in self.shown.objectives)
        if self._numbered:
            operations.mark_combats(numbered=True)
        captions.notes(self.notes)
        if names:
            captions.notes(self.board.drawings)
        if names and unlettered:
            captions.places(range(2, 4))
        forces.name_formations(self.theme, self.story.front.ground)
        captions.pockets(self.shown.pockets)
        operations.date_the_fronts(self.theme)
        if not self._numbered:
            operations.mark_combats(numbered=False)
        leaders, trays = self._fan(room)
        if names and not self.is_scanned:
            captions.places(range(2))
            captions.rivers_and_regions()
        forces.designate(self.theme)
        if "numbers" in self.options.show and self.hex_size >= _MARKED_HEX and unlettered:
            captions.hex_numbers()
        corners = ((x - 38, y + 30) for x, y in map(shape.centre, self.unsupplied))
        warnings = [Unsupplied(corner, _WARNING * self.mm).draw for corner in corners]
        under = [*operations.under, *pockets, strokes, leaders, *captions.under]
        return under, [*forces.marks, *front, trays, *warnings, *operations.over, *captions.over]

    def _fan(self, room: Room) -> tuple[Mark, Mark]:
        """The lines to the trays, and the trays."""
        board, picture = self.board, self.picture
        if self._fanning:
            marked = [marker.space for marker in picture.markers]
            self.fans = fan_out(board, picture.stacks, room.area, marked, (), lambda tray: room.cost(tray) > TAKEN)[0]
        fans = self.fans
        for fan in fans:
            room.take(fan.tray)
        return partial(paint_leaders, board=board, fans=fans), partial(paint_trays, board=board, fans=fans)

    def filling(self, frame: QRectF, shared: SharedBackdrop | None = None) -> Part:
        return filling(frame, self.area, partial(self._fill, shared.paint if shared else paint_backdrop), 0.3)

    def _fill(self, backdrop: Callable[[Surface, Scene, float], None], surface: Surface) -> None:
        painter, rect, board, theme = surface.painter, surface.rect, self.board, self.theme
        painter.setClipRect(self.area, Qt.ClipOperation.IntersectClip)
        backdrop(surface, self, self.mm)
        with no_lettering_under(painter, LEAST_TEXT * self.mm):
            (under, over), picture = self.marks, self.picture
            paint_minefields(painter, board, picture.minefields, theme, rect)
            paint_picture(painter, board, replace(picture, stacks={}, minefields=()), theme, rect)
            for mark in under:
                mark(painter, theme=theme)
            paint_picture(painter, board, Picture(picture.stacks), theme, rect, pulse=surface.pulse)
            for mark in over:
                mark(painter, theme=theme)


def _faintly(mark: Mark, painter: QPainter, theme: Theme) -> None:
    with saved(painter):
        painter.setOpacity(0.65)
        mark(painter, theme=theme)


def _paint_strokes(notes: Sequence[MapNote], area: QRectF, painter: QPainter, theme: Theme) -> None:
    paint_strokes(painter, notes, area, inks_of(theme))


def _plain(counter: Counter) -> Counter:
    return replace(counter, face=replace(counter.face, badges=()), moved=False)
