"""Keeping the canvas in step with the design."""

from PySide6.QtCore import QRectF

from efsdesk.board import HEX_SIZE, Space
from efsdesk.editing import drawing, layers
from efsdesk.editing.design import Design
from efsdesk.editing.outline import Section
from efsdesk.engine.display import Overlay
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.edit.session import Session
from efsdesk.gui.edit.table import RecordTable
from efsdesk.paint.pens import square


class Scene:
    """Besides counters and markers, the map shows the hexes of the open page and of the selected rows."""

    def __init__(self, canvas: Canvas, session: Session) -> None:
        self._canvas, self._session = canvas, session
        self._shown: Design | None = None
        self._section: Section | None = None
        self._table: RecordTable | None = None
        session.drawn.connect(self._draw)
        session.selected.connect(self.show_overlays)
        self._draw()

    def follow(self, section: Section | None, table: RecordTable | None) -> None:
        self._section, self._table = section, table
        self.show_overlays()

    def frame(self) -> None:
        """Open on the counters, or else on as much of the map as can be read."""
        canvas, field = self._canvas, QRectF()
        for space in canvas.picture.stacks:
            field |= square(canvas.shape.centre(space), 2 * HEX_SIZE)
        canvas.fit(canvas.bounds if field.isEmpty() else field & canvas.bounds, least=0.68, most=1.1)
        canvas.fill_view()

    def describe(self, space: Space | None) -> str:
        board, words = self._session.design.board, self._session.words
        if space is None or space >= board.geometry.count:
            return f"{board.grid.columns} × {board.grid.rows} hexes"
        terrain = ", ".join(words.terrain[kind] for kind in drawing.kinds_at(board.terrain, space))
        return f"{board.title(space)}  ·  {terrain or 'Clear'}"

    def show_overlays(self) -> None:
        session, section, table = self._session, self._section, self._table
        design, units = session.design, session.outline.units
        overlays: list[Overlay] = []
        if section:
            chosen = [design.units[row] for row in session.selection]
            overlays = [layers.tints(design, section.fields), layers.links(design, chosen, units.columns)]
        if table and table.model.table is not units:
            records = table.model.table.get(design.setup)
            rows = [records[row] for row in table.rows() if row < len(records)]
            overlays.append(layers.links(design, rows, table.model.columns))
        self._canvas.set_overlays(*overlays)

    def _draw(self) -> None:
        canvas, design, before = self._canvas, self._session.design, self._shown
        self._shown = design
        reshaped = before is not None and design.grid.size != before.grid.size
        canvas.set_board(design.board)
        if before is None or design.setup is not before.setup or design.grid != before.grid:
            canvas.lifted = {str(row) for row, unit in enumerate(design.units) if unit.hex is None}
            canvas.set_picture(layers.picture(design))
        if reshaped:
            canvas.fill_view()
        self.show_overlays()
