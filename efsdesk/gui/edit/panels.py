"""The forms beside the map: the counter designer, and the pages of the set-up."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from efsdesk.editing import roster
from efsdesk.editing.fields import Field
from efsdesk.editing.outline import Section
from efsdesk.engine.display import Face
from efsdesk.gui.edit.form import Form, new_value
from efsdesk.gui.edit.session import Session
from efsdesk.gui.edit.tools.picking import Pick, pick_cells, pick_field
from efsdesk.gui.widgets import column, frame, label, scrolling
from efsdesk.paint.counters import paint_face, paint_shadow
from efsdesk.paint.theme import load_theme

_TYPED = ("text", "prose", "list")
_MOST_FACES = 6


class Faces(QWidget):
    """The sides of one counter, or the fronts of several."""

    def __init__(self) -> None:
        super().__init__()
        self.faces: tuple[Face, ...] = ()
        self.setFixedHeight(92)

    def paintEvent(self, event: QPaintEvent) -> None:
        side = min(82.0, (self.width() - 4) / max(1, len(self.faces)) - 8)
        with QPainter(self) as painter:
            for index, face in enumerate(self.faces):
                rect = QRectF(2 + index * (side + 8), (self.height() - side) / 2, side, side)
                paint_shadow(painter, rect, load_theme())
                paint_face(painter, face, rect, load_theme())


class CounterDesigner(QWidget):
    """It edits whichever units are selected."""

    def __init__(self, session: Session, pick: Callable[[Pick], None]) -> None:
        super().__init__()
        self._session = session
        units = session.outline.units
        self.title, self.preview = label("", "title"), Faces()
        self.advice = label(
            "Select a counter on the map or in the order of battle to change it. Select several to change them "
            "together.\n\nTo make a new one, start from the nearest ready-made counter.",
            "muted",
        )
        self.form = Form(session.outline.groups, self._change, lambda f: pick(pick_cells(units, session.selection, f)))
        head = column(self.title, self.preview, self.advice, spacing=2)
        head.setContentsMargins(10, 10, 10, 0)
        self.setLayout(column(head, scrolling(frame(column(self.form, None, margin=10))), spacing=0))
        session.changed.connect(self._refresh)
        session.selected.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        design = self._session.settled
        units = [design.units[row] for row in self._session.selection]
        sides = [roster.faces(design.rules, unit) for unit in units[:_MOST_FACES]]
        self.preview.faces = sides[0] if len(units) == 1 else tuple(faces[0] for faces in sides)
        self.preview.update()
        self.title.setText(units[0].name or units[0].id if len(units) == 1 else f"{len(units) or 'No'} units selected")
        self.advice.setVisible(not units)
        self.preview.setVisible(bool(units))
        self.form.setVisible(bool(units))
        if units:
            self.form.show_records(units, design.board)

    def _change(self, field: Field, value: Any) -> None:
        session = self._session
        design = roster.set_cells(session.settled, session.outline.units, session.selection, field, value)
        run = (field, session.selection) if field.kind in _TYPED else None
        session.apply(f"Change {field.title.lower()}", design, run=run)


class SetupPanel(QWidget):
    def __init__(self, session: Session, section: Section, pick: Callable[[Pick], None]) -> None:
        super().__init__()
        self._session = session
        self.form = Form([section], self._change, lambda field: pick(pick_field(field)))
        advice = [label(section.help, "muted")] if section.help else []
        body = column(label(section.title, "title"), *advice, self.form, None, margin=10, spacing=8)
        self.setLayout(column(scrolling(frame(body))))
        session.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.form.show_records([self._session.settled.setup], self._session.settled.board)

    def _change(self, field: Field, value: Any) -> None:
        design = self._session.settled
        value = new_value(value, field.get(design.setup))
        design = design.with_setup(field.put(design.setup, value))
        if field.kind == "hexes":
            design = pick_field(field).mark(design, value, True)
        self._session.apply(f"Change {field.title.lower()}", design, run=field if field.kind in _TYPED else None)
