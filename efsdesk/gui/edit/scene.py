"""Keeping the canvas in step with the design."""

import math

from efsdesk.editing import setup_picture
from efsdesk.editing.fields import Field
from efsdesk.editing.outline import Section
from efsdesk.engine.display import Overlay, Picture, Zone
from efsdesk.engine.show.zones import zones_overlay
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.edit.drawer import DrawerTable
from efsdesk.gui.edit.session import Session


class Scene:
    """Besides counters and markers, the map shows the hexes of the open page and of the selected rows."""

    def __init__(self, canvas: Canvas, session: Session) -> None:
        self._canvas, self._session = canvas, session
        self._shown = session.design
        self._tints: dict[Field, tuple[object, Zone | None]] = {}
        self._with_zones = False
        self._zones: tuple[object, Overlay] = None, Overlay()
        self._section: Section | None = None
        self._table: DrawerTable | None = None
        session.drawn.connect(self._draw)
        session.selected.connect(self.show_overlays)
        self._show(setup_picture.picture(session.design))

    def follow(self, section: Section | None, table: DrawerTable | None) -> None:
        self._section, self._table = section, table
        self.show_overlays()

    def show_zones(self, shown: bool) -> None:
        if shown != self._with_zones:
            self._with_zones = shown
            self.show_overlays()

    def show_overlays(self) -> None:
        overlays: list[Overlay] = []
        if self._with_zones and self._session.design.setup.zones:
            overlays.append(self._named_zones())
        if self._section:
            overlays += [Overlay(tuple(filter(None, map(self._tint, self._section.fields)))), self._unit_links()]
        if self._table:
            overlays.append(self._table.overlay())
        # A pen repaints what it touches. Any other tool may draw from the design or the selection.
        if tuple(overlays) != self._canvas.overlays or self._canvas.tool.reach == math.inf:
            self._canvas.set_overlays(*overlays)

    def _unit_links(self) -> Overlay:
        session = self._session
        chosen = [session.design.units[row] for row in session.selection]
        return setup_picture.links(session.design, chosen, session.outline.units.columns)

    def _named_zones(self) -> Overlay:
        """Their labels keep clear of the counters."""
        design = self._session.design
        zones, occupied = design.setup.zones, self._picture.stacks.keys()
        if self._zones[0] != (key := (zones, occupied, design.grid)):
            self._zones = key, zones_overlay(design.board, zones, zones, occupied)
        return self._zones[1]

    def _tint(self, field: Field) -> Zone | None:
        """A list may hold half the map, so it is not read again until it changes."""
        design = self._session.design
        held = field.get(design.setup), design.setup.zones
        if field not in self._tints or self._tints[field][0] != held:
            self._tints[field] = held, setup_picture.tint(design, field)
        return self._tints[field][1]

    def _draw(self) -> None:
        canvas, design, before = self._canvas, self._session.design, self._shown
        self._shown, same_grid = design, design.grid == before.grid
        canvas.set_board(design.board)
        picture = (
            setup_picture.picture_after(self._picture, before, design) if same_grid else setup_picture.picture(design)
        )
        if picture is not self._picture:
            self._show(picture)
        if design.grid.size != before.grid.size:
            canvas.fill_view()
        self.show_overlays()

    def _show(self, picture: Picture) -> None:
        self._picture = picture
        self._canvas.lifted = {str(row) for row, unit in enumerate(self._shown.units) if unit.hex is None}
        self._canvas.set_picture(picture)
