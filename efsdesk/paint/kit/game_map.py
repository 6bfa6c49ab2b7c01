"""The map to play on, with its title, turn track and key along one edge."""

from collections.abc import Iterator
from functools import cached_property, partial

from msgspec.structs import replace
from PySide6.QtCore import QRectF

from efsdesk.engine.display import Picture
from efsdesk.engine.show.table_play import Term
from efsdesk.paint.kit.tracks import turn_track_rows
from efsdesk.paint.output.options import MARGINS, Options
from efsdesk.paint.pages.margins import footer_rows
from efsdesk.paint.pages.page import MARGIN, Page
from efsdesk.paint.pages.parts import Moved, Text
from efsdesk.paint.pages.poster import Panel, best_tiling, draw_with_panel, poster_pages
from efsdesk.paint.pages.provisions import Provisions
from efsdesk.paint.pages.rows import Row, enlarged, height_of
from efsdesk.paint.pages.scenario_card import PRINTED_MARKERS
from efsdesk.paint.pages.scene import Scene
from efsdesk.paint.subject import Subject

_HEX_TO_COUNTER = 1.22
_GAP = 5.0
_WIDTHS_ASIDE = (50.0, 75.0, 100.0, 130.0, 170.0)
_NARROWEST_BELOW, _ROOMY = 130.0, 100.0
_KEY_SCALE = 1.2
# Room for retreats and for guns behind the last hex that both sides can reach.
_REAR_HEXES = 3.5


class PrintedMap(Scene):
    """It has only what does not change in play. Its action is the scenario's theatre."""

    def __init__(self, subject: Subject, options: Options, done: int | None, given: Provisions) -> None:
        show = options.show & {"numbers", "names", *MARGINS, *subject.vocabulary.overlays}
        super().__init__(subject, replace(options, content="map", show=show, stacks="top"), done)
        if options.area == "action" and given.table.theatre:
            needed = given.table.theatre.union(m.space for m in self.picture.markers if m.symbol != "supply-source")
            self.area &= subject.around(needed, _REAR_HEXES)

    @property
    def is_played_on(self) -> bool:
        return True

    def terms(self) -> tuple[Term, ...]:
        """What the scenario card must add where the map is cut short."""
        if self.area == self.map_painter.bounds or self.on_areas:
            return ()
        text = "It is part of a larger one, and units keep to it."
        if any(m.symbol == "supply-source" and m.space not in self.spaces for m in self.picture.markers):
            text += (
                " Some supply sources lie beyond its edge. A road or railway that runs off that edge "
                "counts as a supply source for their side (a house rule for the table)."
            )
        return (Term("The printed map", text),)

    @cached_property
    def picture(self) -> Picture:
        printed = (marker for marker in self.snapshot.picture.markers if marker.symbol in PRINTED_MARKERS)
        markers = (replace(each, palette="marker") if each.symbol == "objective" else each for each in printed)
        return Picture(markers=tuple(markers), overlay=self.snapshot.overlay)


def hex_size_for(scene: Scene) -> float:
    """The usual 16 mm for counters of 1/2 inch and 19 mm for 5/8, or on areas room for tokens of that size."""
    side = scene.options.counter_size
    return side / scene.subject.gauge.share if scene.on_areas else round(side * _HEX_TO_COUNTER + 0.05)


def map_pages(scene: Scene, given: Provisions, hex_size: float) -> list[Page]:
    """The assembly key comes before its sheets."""

    def cost(panel: Panel) -> tuple[int, float, float]:
        """The fewest sheets, then a panel that is not cramped, then the least table."""
        wide, high = panel.extent(scene, hex_size)
        sheets = 1 if scene.options.paper == "fit" else best_tiling(scene, hex_size, panel).sheets
        return sheets, -min(panel.rect.width(), _ROOMY), wide * high

    panel = min(_panels(scene, given, hex_size), key=cost)
    if scene.options.paper == "fit":
        wide, high = panel.extent(scene, hex_size)
        draw = partial(draw_with_panel, scene, hex_size, panel, QRectF(0, 0, wide, high))
        return [Page(wide + 2 * MARGIN, high + 2 * MARGIN, [Moved([draw], MARGIN, MARGIN)], "Map")]
    *sheets, key = poster_pages(scene, hex_size, panel)
    return [key, *sheets] if sheets[1:] else sheets


def _panels(scene: Scene, given: Provisions, hex_size: float) -> Iterator[Panel]:
    """Below the map, and beside it in each width at which it fits there."""
    wide, high = scene.size(hex_size)
    places = [(0, high + _GAP / 2, max(wide, _NARROWEST_BELOW)), *((wide + _GAP, 0, each) for each in _WIDTHS_ASIDE)]
    for x, y, width in places:
        rows = _panel_rows(scene, given, hex_size, width)
        if y or height_of(rows) <= high:
            yield Panel(QRectF(x, y, width, height_of(rows)), rows)


def _panel_rows(scene: Scene, given: Provisions, hex_size: float, width: float) -> list[Row]:
    title = Text(scene.title, 0, 6, 11, bold=True, fit=width)
    head = [Row(13, [title])] if "title" in scene.options.show else []
    key = enlarged(footer_rows(scene, width / _KEY_SCALE, hex_size / _KEY_SCALE), _KEY_SCALE)
    return [*head, *turn_track_rows(scene, given, width), *key]
