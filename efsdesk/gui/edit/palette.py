"""The Map tab's panel: the tools, and the ruleset's terrain, hexsides and routes."""

from collections.abc import Callable, Collection, Mapping
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QToolButton, QWidget

from efsdesk.editing.drawing import CLEAR
from efsdesk.engine.vocabulary import Vocabulary
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.edit.own.dialog import edit_own_things
from efsdesk.gui.edit.session import Session
from efsdesk.gui.edit.tools import pens
from efsdesk.gui.edit.tools.base import EditTool
from efsdesk.gui.edit.tools.map_drawings import DrawingTool
from efsdesk.gui.edit.tools.names import NameTool
from efsdesk.gui.edit.tools.picking import BRUSH_SIZES
from efsdesk.gui.edit.tools.selecting import Selector
from efsdesk.gui.edit.tools.zones import ZoneBrush
from efsdesk.gui.widgets import Part, Slot, Switches, button, column, grid, label, row, set_tip, toggle
from efsdesk.paint.map.swatches import Group, swatch

TOOLS = {
    "Draw": "B",
    "Fill": "F",
    "Erase": "E",
    "Names": "N",
    "Select": "S",
    "Pipette": "I",
    "Arrows": "A",
    "Zones": "Z",
}
HEADINGS: Mapping[Group, str] = {"terrain": "Terrain", "border": "Hexsides", "route": "Routes"}


class Palette(QWidget):
    """`tool` is the one in use, and `chosen` follows any choice. Another panel can go `under_tools`."""

    chosen = Signal()

    def __init__(self, canvas: Canvas, session: Session, dialogs: Mapping[str, Callable[[], object]]) -> None:
        super().__init__()
        self._canvas, self._session = canvas, session
        self._shown_words: Vocabulary | None = None
        self._words: Mapping[Group, Mapping[str, str]] = {}
        self._kinds, self.under_tools = Slot(), column()
        self.ink = ink = pens.Ink()
        self.selector = Selector(canvas, session)
        self.namer, self.pencil = NameTool(canvas, session), DrawingTool(canvas, session)
        self.zone_brush = ZoneBrush(canvas, session, ink)
        self._line_pen = pens.LinePen(canvas, session, ink)
        self._tools: dict[str, EditTool] = {
            "Draw": pens.Brush(canvas, session, ink),
            "Fill": pens.Fill(canvas, session, ink),
            "Erase": pens.Eraser(canvas, session, ink),
            "Names": self.namer,
            "Select": self.selector,
            "Pipette": pens.Pipette(canvas, session, self.choose),
            "Arrows": self.pencil,
            "Zones": self.zone_brush,
        }
        self.using = ""
        self.tools = Switches({name: name for name in TOOLS}, self.use)
        for name, key in TOOLS.items():
            set_tip(self.tools[name], f"Key: {key}")
        self.sizes = Switches({size: str(size) for size in BRUSH_SIZES}, self.resize_brush)
        self.inks: dict[tuple[Group, str], QToolButton] = {}
        tools = _grid(self.tools.values(), 3, 4), self.pencil.choices, self.under_tools
        brush = row(label("Brush", wrap=False), _grid(self.sizes.values(), len(BRUSH_SIZES), 4))
        foot = row(*(button(text, run) for text, run in dialogs.items()), spacing=4)
        self.setLayout(column(*tools, brush, self.zone_brush.zones, self._kinds, None, foot, margin=10, spacing=5))
        self._list_kinds()
        session.changed.connect(self._list_kinds)

    @property
    def tool(self) -> EditTool:
        return self._line_pen if self.using == "Draw" and self.ink.group != "terrain" else self._tools[self.using]

    def _list_kinds(self) -> None:
        words = self._session.words
        if words is self._shown_words:
            return
        self._shown_words = words
        self._words = {"terrain": {CLEAR: "Clear", **words.terrain}, "border": words.borders, "route": words.routes}
        known = set(self.inks)
        self.inks.clear()
        parts: list[Part] = []
        for group, kinds in self._words.items():
            if kinds:
                own = button("Add or change…", partial(self._edit_kinds, group), "quiet")
                parts.append(row(label(HEADINGS[group], "heading", wrap=False), None, own))
                parts.append(_grid([self._swatch(group, kind) for kind in kinds], 2, 0))
        self._kinds.put(*parts, spacing=5)
        self._kinds.setVisible(self.using != "Zones")
        if len(new := self.inks.keys() - known) == 1 and self.using in ("Draw", "Fill"):
            self.choose(*new.pop())
        elif not self.using or (self.ink.group, self.ink.kind) not in self.inks:
            self.choose("terrain", next(iter(words.terrain), CLEAR))
        else:
            self.inks[self.ink.group, self.ink.kind].setChecked(self.using in ("Draw", "Fill"))

    def choose(self, group: Group, kind: str) -> None:
        self.ink.group, self.ink.kind, self.ink.word = group, kind, self._words[group][kind]
        self.use("Fill" if self.using == "Fill" and group == "terrain" else "Draw")

    def use(self, name: str) -> None:
        if name == "Fill" and self.ink.group != "terrain":
            self.choose("terrain", CLEAR)
        self.using = name
        self._show()

    def resize_brush(self, size: int) -> None:
        self.ink.size = size
        self._show()

    def step_brush(self, step: int) -> None:
        self.resize_brush(BRUSH_SIZES[max(0, min(BRUSH_SIZES.index(self.ink.size) + step, len(BRUSH_SIZES) - 1))])

    def _edit_kinds(self, group: Group) -> None:
        edit_own_things(self, self._session, HEADINGS[group], self.ink.kind if self.ink.group == group else "")

    def _swatch(self, group: Group, kind: str) -> QToolButton:
        made = self.inks[group, kind] = toggle(self._words[group][kind], partial(self.choose, group, kind), look="")
        made.setIcon(swatch(group, kind, self._canvas.theme.with_kinds(self._session.design.board.kinds), 26))
        made.setIconSize(QSize(26, 26))
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        made.setStyleSheet("padding: 1px")
        return made

    def _show(self) -> None:
        self.pencil.choices.setVisible(self.using == "Arrows")
        self._kinds.setVisible(self.using != "Zones")
        self.zone_brush.zones.setVisible(self.using == "Zones")
        self.tools.choose(self.using)
        self.sizes.choose(self.ink.size)
        for key, switch in self.inks.items():
            switch.setChecked(key == (self.ink.group, self.ink.kind) and self.using in ("Draw", "Fill"))
        self.chosen.emit()


def _grid(switches: Collection[QToolButton], columns: int, spacing: int) -> QGridLayout:
    """Their titles are cut short sooner than the panel is widened."""
    for switch in switches:
        switch.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return grid(switches, columns, spacing)
