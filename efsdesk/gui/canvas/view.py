"""The canvas: terrain tiles, overlays and counters, and whatever the tool adds."""

import math
import time
from collections.abc import Callable, Collection, Iterable, Sequence

from PySide6.QtCore import QPointF, QRect, QRectF, QTimer, Signal
from PySide6.QtGui import QPainter, QResizeEvent

from efsdesk.board import HEX_SIZE, Board, Space
from efsdesk.board.turning import ground_of, on_ground, turned
from efsdesk.engine.display import Line, Overlay, Picture, Zone
from efsdesk.engine.show.situation_map import SituationMap
from efsdesk.gui.canvas.counters import Counters
from efsdesk.gui.canvas.frame import Frame
from efsdesk.gui.canvas.marks import Mark, Marks
from efsdesk.gui.canvas.minimap import Minimap
from efsdesk.gui.canvas.navigator import ZOOM_STEP
from efsdesk.gui.canvas.pixmaps import CounterPixmaps
from efsdesk.gui.canvas.situation import Shapes
from efsdesk.gui.canvas.stacks import Stacks
from efsdesk.gui.canvas.surface import FIRST_FRAME_BUDGET, Surface
from efsdesk.gui.canvas.tiles import Tiles
from efsdesk.gui.canvas.tool import Tool
from efsdesk.gui.commands import Command
from efsdesk.gui.inks import ACCENT
from efsdesk.gui.themes.chosen import screen_theme
from efsdesk.paint.counters.minefields import paint_mine_signs
from efsdesk.paint.counters.overlays import WIDE_ZONE, outline_path, paint_lines, paint_zone
from efsdesk.paint.pens import draw_cased, grown, pen, saved
from efsdesk.paint.situation.layout import SituationLayout
from efsdesk.paint.theme import Theme

GESTURES = [
    ("Wheel, pinch, or Ctrl and two fingers", "Zoom at the pointer"),
    ("Drag the map, or two fingers", "Pan. The middle and right buttons pan over counters too"),
]
# Below this zoom markers and trails are specks, and there can be thousands of them in view.
_DETAIL_ZOOM = 0.2
_NEW_PICTURE_BUDGET = 0.03


class Canvas(Surface):
    """`lifted` counters are drawn faint, as while they are dragged. Call `refresh` after changing an attribute.

    While it `is_turned`, `board` and all map units are those of the map as seen from the north.
    """

    was_turned = Signal()
    counters_toggled = Signal()

    def __init__(self, board: Board, theme: Theme | None = None, is_turned: bool = False) -> None:
        self.printed, self.is_turned = board, is_turned
        self.board = board = turned(board) if is_turned else board
        super().__init__(board.geometry)
        self.theme = theme or screen_theme()
        self.tiles = Tiles(ground_of(board), self.theme)
        # Left to the garbage collector, it could be deleted in another thread with its timer running.
        self.tiles.backdrop.setParent(self)
        self.pixmaps = CounterPixmaps(self.theme)
        self._marks, self._top_lines = Marks(board, self.theme), Marks(board, self.theme)
        self.situation = SituationMap()
        self._ground, self._signs = Shapes(board, self.theme), Shapes(board, self.theme)
        self.picture = Picture()
        self.stacks = Stacks(board, {})
        self.counters = Counters(self.stacks, self.pixmaps)
        self.overlays: Sequence[Overlay] = ()
        self._lasting: Sequence[Overlay] = ()
        self.mark_painters: list[Callable[[QPainter, QRectF], None]] = []
        self.lifted: Collection[str] = ()
        self.counters_shown = self.trails_shown = True
        self._terrain_is_whole = False
        self.marked: Space | None = None
        self._unmark = QTimer(self, singleShot=True, interval=2500)
        self._unmark.timeout.connect(self._clear_mark)
        self.minimap = Minimap(self, self.tiles, lambda: self.counters)
        self.view_changed.connect(self.minimap.follow)
        self.tiles.backdrop.renewed.connect(self.minimap.redraw)
        self.setAccessibleName("Map")

    def set_board(self, board: Board) -> None:
        """Only the tiles that look different are built again."""
        if board is not self.printed:
            self.printed = board
            self._show_board(turned(board) if self.is_turned else board)

    def turn(self) -> None:
        """Half way round, about the middle of the view."""
        middle, picture, self.is_turned = self.visible().center(), self.picture, not self.is_turned
        self._show_board(turned(self.printed) if self.is_turned else self.printed)
        self.set_picture(picture)
        self.tiles.leave_unlettered(frozenset())
        self.centerOn(self.bounds.bottomRight() - middle)
        self.was_turned.emit()
        self.minimap.redraw()

    def printed_view(self) -> QRectF:
        """What is in view, in the units of the map with north at the top."""
        seen = self.visible()
        return QRectF(self.bounds.bottomRight() - seen.bottomRight(), seen.size()) if self.is_turned else seen

    def leave_unlettered(self, spaces: Iterable[Space]) -> None:
        self.tiles.leave_unlettered(frozenset(on_ground(self.board, space) for space in spaces))

    def _show_board(self, board: Board) -> None:
        reshaped, reviewed = board.geometry != self.shape, board.unreviewed is not self.board.unreviewed
        self.board, self.shape = board, board.geometry
        changed = self.tiles.set_board(ground_of(board))
        self.allow_panning()
        if self.marked is not None:
            self._clear_mark()
        # The old picture's spaces may not be on a map of another shape.
        if reshaped:
            self.picture = Picture()
            self._renew_layers()
        self._expect_change()
        if reshaped or reviewed or self.tool.reach == math.inf:
            self.refresh()
        else:
            self.refresh_part(changed)

    def set_theme(self, theme: Theme) -> None:
        if theme is not self.theme:
            self.theme, self.pixmaps = theme, CounterPixmaps(theme)
            for layer in (self.tiles, self._ground, self._signs):
                layer.set_theme(theme)
            self.allow(FIRST_FRAME_BUDGET)
            self._renew_layers()

    def _renew_layers(self) -> None:
        self._marks, self._top_lines = Marks(self.board, self.theme), Marks(self.board, self.theme)
        self.stacks = Stacks(self.board, {})
        self.counters = Counters(self.stacks, self.pixmaps, self.counters.as_marks)
        self.set_picture(self.picture)

    def set_picture(self, picture: Picture) -> None:
        self.picture = picture
        self.tiles.set_holdings(picture.holdings)
        self.stacks = Stacks(self.board, picture.stacks, self.stacks)
        self.counters.show(self.stacks, self.lifted)
        self._expect_change()
        self.refresh()

    def set_situation(self, layout: SituationLayout) -> None:
        """The plates of its objectives take the place of their stars and of the map's names for them."""
        self.situation = layout.situation
        self._ground.lay_out(layout.under, self.transform().m11())
        self._signs.lay_out(layout.over, self.transform().m11())
        self.leave_unlettered(prize.space for prize in self.situation.objectives)
        self.refresh()

    def show_strengths(self, shown: bool) -> None:
        """Whether stacks become strength marks from far away."""
        self.counters = Counters(self.stacks, self.pixmaps, shown)
        self.refresh()

    def _expect_change(self) -> None:
        # A counter that has just changed must not flash as a plain square.
        self.allow(_NEW_PICTURE_BUDGET)
        self.minimap.redraw_soon()

    def set_overlays(self, *passing: Overlay, lasting: Sequence[Overlay] = ()) -> None:
        """Shown besides the picture's own. Those that are `lasting` are worth keeping as tiles."""
        self.overlays, self._lasting = (*lasting, *passing), lasting
        self.refresh()

    def set_tool(self, tool: Tool) -> None:
        self.tool.leave()
        self.tool = tool
        self.refresh()

    def pixel_of(self, space: Space) -> QPointF:
        return self.to_pixel(QPointF(*self.shape.centre(space)))

    def fit_counters(self, least: float, most: float) -> None:
        """Show the counters, or else as much of the map as can be read, at a zoom between these two."""
        field = self.bounds
        if self.picture.stacks:
            xs, ys = zip(*map(self.shape.centre, self.picture.stacks), strict=True)
            field &= grown(QRectF(QPointF(min(xs), min(ys)), QPointF(max(xs), max(ys))), HEX_SIZE)
        self.fit(field, least, most)
        self.fill_view()

    def reveal(self, space: Space, margin: float = HEX_SIZE) -> None:
        """Centre on a space unless it is well in sight already."""
        centre = self.shape.centre(space)
        if self._under_minimap(space) or not grown(self.visible(), -margin).contains(*centre):
            self.centerOn(*centre)
            self.fill_view()
            if self._under_minimap(space):
                self.centerOn(*centre)

    def point_out(self, space: Space) -> None:
        """Bring a space into sight and ring it for a moment."""
        self.reveal(space)
        self.ring(space)

    def ring(self, space: Space | None) -> None:
        self.marked = space
        self._unmark.start()
        self.refresh()

    def commands(self) -> list[Command]:
        """The View menu's entries that every mode shares."""
        return [
            Command(
                "View", "Zoom in", lambda: self.set_zoom(self.zoom * ZOOM_STEP), ("+", "=", "Ctrl++"), repeats=True
            ),
            Command("View", "Zoom out", lambda: self.set_zoom(self.zoom / ZOOM_STEP), ("-", "Ctrl+-"), repeats=True),
            Command("View", "Zoom to 100%", lambda: self.set_zoom(1), ("Ctrl+1",)),
            Command("View", "Whole map", self.fit, ("Ctrl+0",)),
            Command(
                "View",
                "Hide counters",
                self._toggle_counters,
                ("H",),
                "See the terrain under them",
                section=1,
                checked=lambda: not self.counters_shown,
            ),
            Command(
                "View",
                "Minimap",
                lambda: self.minimap.setVisible(self.minimap.isHidden()),
                ("M",),
                section=1,
                checked=lambda: not self.minimap.isHidden(),
            ),
        ]

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.minimap.redraw()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        self._paint_table(painter)
        self._terrain_is_whole = self.tiles.paint(painter, self.painting, self._budget)

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        board, theme, picture = self.board, self.theme, self.picture
        frame, visible = self.painting, self.painting.visible
        passing = self.overlays[len(self._lasting) :]
        zones = [zone for overlay in passing for zone in overlay.zones]
        low_lines, top_lines = self._low_and_top(passing)
        self._show_marks([zone for zone in zones if len(zone.spaces) >= WIDE_ZONE])
        self.counters.show(self.stacks, self.lifted)
        is_whole = self._build_layers(frame, self._deadline) and self._terrain_is_whole

        self._ground.paint(painter, frame)
        for zone in zones:
            if len(zone.spaces) < WIDE_ZONE:
                paint_zone(painter, board, zone, theme, visible)
        self._marks.paint(painter, frame)
        paint_lines(painter, board, low_lines, theme, visible)
        for paint in (*self.mark_painters, self.tool.paint_under):
            with saved(painter):
                paint(painter, visible)
        if self.counters_shown:
            self.counters.paint(painter, frame)
        self._signs.paint(painter, frame)
        if picture.minefields and self.zoom >= _DETAIL_ZOOM:
            paint_mine_signs(painter, board, picture.minefields, theme, visible)
        self._top_lines.paint(painter, frame)
        paint_lines(painter, board, top_lines, theme, visible)
        with saved(painter):
            if self.marked is not None:
                ring, pixel = outline_path(board, [self.marked]), 1 / frame.scale
                draw_cased(painter, ring, pen(ACCENT, 5 * pixel), 9 * pixel)
            self.tool.paint_over(painter, visible)
        with saved(painter):
            painter.resetTransform()
            is_pinned = self.tool.paint_screen(painter)
        self._end_frame(is_whole, is_pinned)

    def _build_layers(self, frame: Frame, deadline: float) -> bool:
        """The counters come first, since they are missed most. False if time ran out."""
        built = [self.counters.build(frame, deadline)] if self.counters_shown else []
        built += [layer.build(frame, deadline) for layer in (self._marks, self._top_lines, self._ground, self._signs)]
        return all(built)

    def _finish_some(self, frame: Frame, seconds: float) -> bool:
        return self.tiles.build(frame.visible, seconds) and self._build_layers(frame, time.perf_counter() + seconds)

    def _show_marks(self, wide_zones: list[Zone]) -> None:
        picture, lasting = self.picture, (self.picture.overlay, *self._lasting)
        low_lines, top_lines = self._low_and_top(lasting)
        marks: list[Mark] = [*(zone for overlay in lasting for zone in overlay.zones), *wide_zones, *low_lines]
        if self.zoom >= _DETAIL_ZOOM:
            markers = [m for m in picture.markers if m.symbol != "objective" or not self.situation.objectives]
            marks += [*picture.crossings, *markers, *picture.minefields]
            if self.trails_shown and self.counters_shown:
                marks += picture.trails
        self._marks.show(marks)
        self._top_lines.show([*top_lines])

    def _low_and_top(self, overlays: Iterable[Overlay]) -> tuple[list[Line], list[Line]]:
        """Their lines that lie under the counters, and those over them."""
        lines = [line for overlay in overlays for line in overlay.lines]
        low = [line for line in lines if self.theme.line(line.style).under]
        return low, [line for line in lines if not self.theme.line(line.style).under]

    def _under_minimap(self, space: Space) -> bool:
        return self.minimap.isVisible() and grown(QRectF(self.minimap.geometry()), 20).contains(self.pixel_of(space))

    def _toggle_counters(self) -> None:
        self.counters_shown = not self.counters_shown
        self.counters_toggled.emit()
        self.refresh()

    def _clear_mark(self) -> None:
        self.marked = None
        self.refresh()
