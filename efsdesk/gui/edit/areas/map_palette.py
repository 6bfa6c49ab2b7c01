"""The panel with which a map of areas is drawn."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from efsdesk.editing import areas
from efsdesk.formats.area_maps import MAX_LENGTH
from efsdesk.gui.edit.areas.tools import AreaTool, Linker, Outliner, Shaper, Workspace
from efsdesk.gui.fields import number, text_box, tick
from efsdesk.gui.widgets import Switches, button, column, frame, label, labelled, row

_TOOLS: dict[str, Callable[[Workspace], AreaTool]] = {
    "Select": Shaper,
    "Borders": Linker,
    "Territory": partial(Outliner, kind="land"),
    "Sea zone": partial(Outliner, kind="sea"),
    "Island": partial(Outliner, kind="island"),
}


class MapPalette(QWidget):
    """`armed` follows a change of `tool`."""

    armed = Signal()

    def __init__(self, work: Workspace) -> None:
        super().__init__()
        self._work, self._session = work, work.session
        self.switches = Switches({name: name for name in _TOOLS}, self.use)
        self.name, self.sea = text_box(), tick("Sea zone")
        self.value = number(0, 0, 999, lambda: self._change("value", value=self.value.value()))
        self.name.editingFinished.connect(self._rename)
        self.sea.clicked.connect(lambda on: self._change("kind of area", sea=on))
        self._neighbours = label("", "muted")
        form = labelled({"Name": self.name, "Worth": row(self.value, self.sea)})
        self._area = frame(column(form, self._neighbours, button("Delete this area", self.delete), margin=8), "card")
        self.proposals = QListWidget()
        self.proposals.setMinimumHeight(150)
        self.proposals.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.proposals.currentRowChanged.connect(self._point_out)
        self._review = frame(column(self.proposals, button("Confirm those ticked", self._confirm)))
        self.wide, self.high = (number(100, 100, MAX_LENGTH, self._reframe) for _ in range(2))
        self.wraps = tick("The east edge joins the west", self._reframe)
        for box in (self.value, self.wide, self.high):
            box.setKeyboardTracking(False)
        tools = list(self.switches.values())
        switches = row(*tools[:2], None, spacing=4), row(label("Draw", wrap=False), *tools[2:], None, spacing=4)
        borders = button("Propose borders from the outlines", self.propose), self._review
        whole = label("The whole map", "heading"), row(self.wide, label("by", wrap=False), self.high, None), self.wraps
        self.setLayout(column(*switches, self._area, *borders, *whole, None, margin=10, spacing=8))
        work.chosen.connect(self.refresh)
        self.use("Select" if work.shape.count else "Territory")
        self.refresh()

    def use(self, name: str) -> None:
        self.tool = _TOOLS[name](self._work)
        self.switches.choose(name)
        self.armed.emit()

    def delete(self) -> None:
        if (space := self._work.area) is not None:
            self._work.choose(None)
            self._session.apply("Delete an area", areas.remove(self._session.settled, space))

    def propose(self) -> None:
        work = self._work
        work.proposed = areas.proposed_borders(self._session.settled)
        self.proposals.clear()
        for border in work.proposed:
            item = QListWidgetItem(" – ".join(map(work.shape.label, border)), self.proposals)
            item.setCheckState(Qt.CheckState.Checked)
        self.use("Borders")
        self.refresh()
        found = f"Borders proposed: {len(work.proposed)}. Untick any that should not be"
        self._session.said.emit(found if work.proposed else "All areas that touch border each other already")

    def refresh(self) -> None:
        shape, space = self._work.shape, self._work.area
        self._area.setVisible(space is not None)
        self._review.setVisible(bool(self._work.proposed))
        self.wide.show_value(round(shape.width))
        self.high.show_value(round(shape.height))
        self.wraps.setChecked(shape.wraps)
        if space is not None:
            area, neighbours = shape.areas[space], ", ".join(map(shape.label, shape.neighbours(space)))
            self.name.setText(area.name)
            self.sea.setChecked(area.sea)
            self.value.show_value(area.value)
            self.value.setEnabled(not area.sea)
            self._neighbours.setText(f"Borders {neighbours or 'nothing yet'}")

    def _change(self, what: str, **changes: object) -> None:
        if self._work.area is not None:
            self._session.apply(f"Change {what}", areas.change(self._session.settled, self._work.area, **changes))

    def _rename(self) -> None:
        if self._work.area is not None and self.name.isModified():
            self._session.attempt("Rename an area", partial(areas.rename, space=self._work.area, name=self.name.text()))
            self.refresh()

    def _reframe(self) -> None:
        frame = {"width": self.wide.value(), "height": self.high.value(), "wraps": self.wraps.isChecked()}
        self._session.apply("Change the map's size", areas.with_shape(self._session.settled, **frame))

    def _point_out(self, index: int) -> None:
        if 0 <= index < len(self._work.proposed):
            self._work.canvas.point_out(self._work.proposed[index][1])
            self._work.choose(self._work.proposed[index][0])

    def _confirm(self) -> None:
        ticked = [
            b for n, b in enumerate(self._work.proposed) if self.proposals.item(n).checkState() == Qt.CheckState.Checked
        ]
        self._work.proposed = []
        self._session.apply("Confirm borders", areas.set_borders(self._session.settled, ticked, True))
        self._work.choose(self._work.area)
