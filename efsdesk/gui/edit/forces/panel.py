"""The list of formation templates, and the tool that puts one on the map at each click."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QStringListModel, Qt
from PySide6.QtGui import QHideEvent, QPainter, QShowEvent
from PySide6.QtWidgets import QCompleter

from efsdesk.editing import roster
from efsdesk.editing.design import EditError
from efsdesk.editing.forces import raising
from efsdesk.editing.forces.templates import Member, Template, house_templates, read_templates, template_text
from efsdesk.formats import FileError
from efsdesk.formats.disk import write_own
from efsdesk.formats.replacing import free_name
from efsdesk.gui.canvas import Canvas, Pointer
from efsdesk.gui.dialogs import confirm
from efsdesk.gui.edit.controls import Look, Panel, ThingList, face_pixmap
from efsdesk.gui.edit.session import Session
from efsdesk.gui.edit.tools.base import EditTool
from efsdesk.gui.fields import number, text_box
from efsdesk.gui.settings import user_folder
from efsdesk.gui.widgets import Remark, button, column, grow, label, labelled, row
from efsdesk.paint.counters.faces import COUNTER_SIZE
from efsdesk.paint.counters.position import paint_counter
from efsdesk.paint.pens import square

_ICON, _FAN = 30, 7


class FormationTool(EditTool):
    """`members` are the counters that the next click puts down."""

    hint = "Click a hex to add the formation; the next one takes the next free number. Esc puts it back"

    def __init__(self, canvas: Canvas, session: Session, panel: "FormationPanel") -> None:
        super().__init__(canvas, session)
        self._panel = panel
        self.members: list[Member] = []

    def click(self, pointer: Pointer) -> None:
        if pointer.space is not None:
            self._panel.add_at(pointer.space)

    def menu(self, pointer: Pointer) -> None:
        self.set_aside()

    def set_aside(self) -> None:
        self._panel.list.clearSelection()

    def paint_over(self, painter: QPainter, visible: QRectF) -> None:
        if self.space is None or not self.members:
            return
        design = self.session.design
        spaces = raising.landings(design, self.members, self.space)
        self.mark_spaces(painter, set(spaces))
        painter.setOpacity(0.8)
        for index, (member, space) in reversed(list(enumerate(zip(self.members, spaces, strict=True)))):
            depth = _FAN * spaces[:index].count(space)
            rect = square(design.grid.centre(space), COUNTER_SIZE).translated(depth, depth)
            paint_counter(painter, roster.counter(design, member.unit), rect, self.canvas.theme)


class FormationPanel(Panel):
    """`use` gives the canvas a tool, and `put_back` its usual one."""

    def __init__(
        self, canvas: Canvas, session: Session, use: Callable[[EditTool], None], put_back: Callable[[], None]
    ) -> None:
        super().__init__(session)
        self._canvas, self._use, self._put_back = canvas, use, put_back
        self._folder = user_folder("formations") / session.settled.rules.name
        self.tool = FormationTool(canvas, session, self)
        self.list = ThingList(self._look, _ICON, "Formation templates")
        self.list.itemSelectionChanged.connect(self._take)
        tip = "The formation's number, and then, if you wish, those of its regiments or divisions"
        self.numbers, self.corps = text_box("7, or 7: 25 6 7 37", self.follow, tip=tip), text_box("None", self.follow)
        self._corps_names = QStringListModel(self)
        completer = QCompleter(self._corps_names, self, caseSensitivity=Qt.CaseSensitivity.CaseInsensitive)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self.corps.setCompleter(completer)
        self.arrives = number(0, 0, 999, self.follow, prefix="On turn ", lowest="At the start")
        for line in (self.numbers, self.corps):
            line.returnPressed.connect(canvas.setFocus)
        self.outcome, self.refusal = label("", "muted"), Remark()
        self.title = text_box("Title for the selected units", name="Title of a new template")
        self.title.setMaxLength(60)
        self.title.returnPressed.connect(self._keep_selection)
        self.keeper, self.deleter = button("Make template", self._keep_selection), button("Delete", self._delete)
        form = labelled({"Number": self.numbers, "Corps": self.corps, "Arrives": self.arrives})
        own = column(self.title, row(self.keeper, self.deleter, spacing=4), spacing=4)
        caveat = label("The bundled templates are approximate.", "muted")
        self.setLayout(column(caveat, grow(self.list), form, self.outcome, self.refusal, own, margin=10, spacing=4))
        session.selected.connect(self.follow)

    @property
    def chosen(self) -> Template | None:
        return self.list.chosen if self.list.selectedIndexes() else None

    def showEvent(self, event: QShowEvent) -> None:
        self._list()

    def hideEvent(self, event: QHideEvent) -> None:
        self.list.clearSelection()

    def add_at(self, space: int) -> None:
        session = self.session
        with session.explaining():
            order = self._order()
            design = raising.raised(session.settled, order, space)
            name = raising.full_name(order.template.heading, order.numbers[0])
            session.apply(f"Add the {name}", design, range(len(session.settled.units), len(design.units)))
            arrival = f"The {name} enters here on turn {order.arrives}"
            session.said.emit(arrival if order.arrives else f"Added the {name}")
            self.numbers.setText(str(raising.free_number(design, order.template, order.numbers[0])))

    def _order(self) -> raising.Order:
        if self.chosen is None:
            raise EditError("Choose a template from the list")
        numbers = raising.typed_numbers(self.numbers.text())
        return raising.Order(self.chosen, numbers, self.corps.text().strip(), self.arrives.value() or None)

    def _list(self) -> None:
        rules, own, faults = self.session.settled.rules, [], []
        for path in sorted(self._folder.glob("[!.]*.toml")):
            try:
                own += read_templates(path, rules)
            except FileError as error:
                faults.append(str(error))
        self.list.setCurrentRow(-1)
        self.list.fill([*own, *house_templates(rules)])
        self.follow()
        self.refusal.say("\n".join(faults))

    def _look(self, template: Template) -> Look:
        front = roster.faces(self.session.settled.rules, template.members[0].unit)[0]
        names = ", ".join(member.unit.name for member in template.members)
        return Look(template.heading.title, face_pixmap(front, _ICON), names)

    def _take(self) -> None:
        if self.chosen:
            self.numbers.setText(str(raising.free_number(self.session.settled, self.chosen)))
            if self._canvas.tool is not self.tool:
                self._use(self.tool)
        elif self._canvas.tool is self.tool:
            self._put_back()
        self.follow()

    def refresh(self) -> None:
        design, chosen = self.session.settled, self.chosen
        self.keeper.setEnabled(bool(self.session.selection))
        self.deleter.setEnabled(bool(chosen and chosen.file))
        self.corps.setEnabled(not (chosen and chosen.heading.level == "corps"))
        names = sorted({unit.corps for unit in design.units} - {""})
        if names != self._corps_names.stringList():
            self._corps_names.setStringList(names)
        self.tool.members, fault = [], ""
        self.outcome.setText("" if chosen else "Choose one, give its number and click on the map.")
        if chosen:
            try:
                order = self._order()
                self.tool.members = raising.counters_of(design, order)
                self.outcome.setText(f"Click a hex for the {raising.full_name(chosen.heading, order.numbers[0])}.")
            except EditError as error:
                fault = str(error)
        self.refusal.say(fault)
        self._canvas.refresh()

    def _keep_selection(self) -> None:
        title = self.title.text().strip()
        try:
            if not title:
                self.title.setFocus()
                raise EditError("Give the template a title")
            template = raising.template_of(self.session.settled, self.session.selection, title)
            path = free_name(self._folder / f"formation-{roster.id_from(title)}.toml")
            write_own(path, template_text(template).encode())
        except (EditError, FileError, OSError) as error:
            self.refusal.say(str(error))
            return
        self.title.clear()
        self._list()
        self.list.setCurrentRow(next((n for n, each in enumerate(self.list.things) if each.file == path), -1))

    def _delete(self) -> None:
        chosen = self.chosen
        if chosen is None or chosen.file is None:
            return
        path, headline = chosen.file, f'Delete the template "{chosen.heading.title}"?'
        if not confirm(self, headline, "Units made from it stay.", "Delete"):
            return
        kept = [each for each in self.list.things if each.file == path and each is not chosen]
        try:
            if kept:
                write_own(path, "\n".join(map(template_text, kept)).encode())
            else:
                path.unlink()
        except (FileError, OSError) as error:
            self.refusal.say(str(error))
            return
        self._list()
