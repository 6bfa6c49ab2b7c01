"""The Zones tool: a brush, and the list in which zones are chosen, named and deleted."""

from PySide6.QtCore import QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPixmap
from PySide6.QtWidgets import QListWidgetItem

from efsdesk.board import Space
from efsdesk.editing import zones
from efsdesk.editing.design import Design
from efsdesk.engine.show.zones import zone_style
from efsdesk.engine.wording import counted, in_a_row
from efsdesk.engine.zones import zone_title
from efsdesk.gui.canvas import Canvas, Pointer
from efsdesk.gui.edit.controls import Look, Panel, ThingList
from efsdesk.gui.edit.session import Session
from efsdesk.gui.edit.tools.base import HexBrush, paint_mark
from efsdesk.gui.edit.tools.pens import Ink
from efsdesk.gui.widgets import button, column, label, row
from efsdesk.paint.counters.overlays import outline_path
from efsdesk.paint.pens import colour

_ADVICE = (
    "Paint on the map to make a zone. Then choose it for set-up areas, entry hexes, supply sources, "
    "limits on movement, weather, victory or events."
)


class ZoneList(Panel):
    def __init__(self, canvas: Canvas, session: Session) -> None:
        super().__init__(session)
        self._canvas = canvas
        self.list: ThingList[str] = ThingList(self._look)
        self.about = label("", "muted")
        self.new, self.rename = button("New", self.add), button("Rename", self._type_name)
        self.delete = button("Delete", self.remove)
        buttons = row(self.new, self.rename, self.delete, spacing=4)
        self.setLayout(column(label("Zones", "heading"), buttons, self.list, self.about, spacing=5))
        self.list.currentRowChanged.connect(self._describe)
        self.list.itemChanged.connect(self._named)

    @property
    def chosen(self) -> str | None:
        return self.list.chosen

    def choose(self, name: str) -> None:
        self.refresh()
        if name in self.list.things:
            self.list.choose(name)

    def add(self) -> None:
        design = self.session.settled
        name = zones.unused_name(design)
        self.session.apply("New zone", zones.painted(design, name, ()))
        self.choose(name)
        self._type_name()

    def remove(self) -> None:
        design, name = self.session.settled, self.chosen
        if name is not None:
            self.session.apply(f"Delete the zone {zone_title(name)}", zones.deleted(design, name))
            if used := zones.uses(design, name):
                self.session.said.emit(f"{zone_title(name)} is deleted, but still named by {in_a_row(used)}")

    def refresh(self) -> None:
        names = list(self.session.settled.setup.zones)
        self.list.fill(names, names.index(self.chosen) if self.chosen in names else self.list.currentRow())
        with QSignalBlocker(self.list):
            for item in map(self.list.item, range(len(names))):
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
        self._describe()

    def _look(self, name: str) -> Look:
        swatch = QPixmap(32, 32)
        swatch.fill(colour(self._canvas.theme.zone(zone_style(self.list.things.index(name))).ink))
        return Look(zone_title(name), swatch)

    def _type_name(self) -> None:
        self.list.editItem(self.list.currentItem())

    def _named(self, item: QListWidgetItem) -> None:
        old, typed = self.list.things[self.list.row(item)], item.text()
        self.session.attempt("Rename a zone", lambda design: zones.renamed(design, old, typed))
        self.refresh()
        self._canvas.setFocus()

    def _describe(self) -> None:
        design, name = self.session.settled, self.chosen
        self.rename.setEnabled(name is not None)
        self.delete.setEnabled(name is not None)
        if name is None:
            self.about.setText(_ADVICE)
        else:
            used = zones.uses(design, name)
            use = f"Used by {in_a_row(used)}." if used else "Unused: choose it with the Zone button of any form."
            self.about.setText(f"{counted(len(design.setup.zones[name]), 'hex')}. {use}")
        self._canvas.refresh()


class ZoneBrush(HexBrush):
    hint = "Drag to paint the chosen zone; with Shift, to erase. Ctrl-click fills up to the edge of what is painted"

    def __init__(self, canvas: Canvas, session: Session, ink: Ink) -> None:
        super().__init__(canvas, session)
        self.zones, self._ink = ZoneList(canvas, session), ink
        self._name, self._on = "", True
        self._outlined: tuple[tuple[Space, ...], QPainterPath] = (), QPainterPath()

    @property
    def size(self) -> int:
        return self._ink.size

    def begin(self, pointer: Pointer) -> None:
        design = self.session.settled
        self._name, self._on = self.zones.chosen or zones.unused_name(design), not pointer.shift
        self.title = f"Paint the zone {zone_title(self._name)}"
        if pointer.control:
            self.fill(pointer, [set(design.setup.zones.get(self._name, ()))])

    def painted(self, design: Design, spaces: list[Space]) -> Design:
        nothing_to_erase = not self._on and self._name not in design.setup.zones
        return design if nothing_to_erase else zones.painted(design, self._name, spaces, self._on)

    def paint_over(self, painter: QPainter, visible: QRectF) -> None:
        design = self.session.design
        hexes = design.setup.zones.get(self.zones.chosen or self._name, ())
        if hexes is not self._outlined[0]:
            self._outlined = hexes, outline_path(design.board, hexes)
        paint_mark(painter, self._outlined[1], filled=False)
        super().paint_over(painter, visible)
