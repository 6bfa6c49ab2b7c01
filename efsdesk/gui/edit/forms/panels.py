"""The forms beside the map: the counter designer, and the pages of the set-up."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from efsdesk.editing import layers, roster
from efsdesk.editing.design import Design
from efsdesk.editing.fields import Field
from efsdesk.editing.outline import Section
from efsdesk.editing.threshold import with_usual_levels
from efsdesk.engine.display import Face
from efsdesk.gui.edit.controls import Panel
from efsdesk.gui.edit.forms.records import RecordForm
from efsdesk.gui.edit.own.counter_looks import CounterLooks
from efsdesk.gui.edit.session import Session
from efsdesk.gui.edit.table import RecordTable
from efsdesk.gui.edit.tools.picking import Pick, pick_cells, pick_field
from efsdesk.gui.themes.chosen import screen_theme
from efsdesk.gui.widgets import button, column, frame, label, scrolling
from efsdesk.paint.counters.faces import paint_face, paint_shadow

_TYPED = ("text", "prose", "list")
_MOST_FACES = 6


class Faces(QWidget):
    """The sides of one counter, or the fronts of several."""

    def __init__(self) -> None:
        super().__init__()
        self.faces: tuple[Face, ...] = ()
        self.setFixedHeight(92)

    def show_faces(self, faces: tuple[Face, ...]) -> None:
        if faces != self.faces:
            self.faces = faces
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        side = min(82.0, (self.width() - 4) / max(1, len(self.faces)) - 8)
        with QPainter(self) as painter:
            for index, face in enumerate(self.faces):
                rect = QRectF(2 + index * (side + 8), (self.height() - side) / 2, side, side)
                paint_shadow(painter, face, rect, screen_theme())
                paint_face(painter, face, rect, screen_theme())


class CounterDesigner(Panel):
    """It edits whichever units are selected."""

    def __init__(self, session: Session, pick: Callable[[Pick], None]) -> None:
        super().__init__(session)
        units = session.outline.units
        self.title, self.preview = label("", "title"), Faces()
        self.advice = label(
            "Select a counter on the map or in the order of battle to change it. Select several to change them "
            "together.\n\nTo make a new one, start from the nearest ready-made counter.",
            "muted",
        )
        self.form = RecordForm(
            session.outline.groups, self._change, lambda f: pick(pick_cells(units, session.selection, f))
        )
        self.looks = CounterLooks(session)
        head = column(self.title, self.preview, self.advice, spacing=2, margin=(10, 10, 10, 0))
        self.setLayout(column(head, scrolling(frame(column(self.form, self.looks, None, margin=10))), spacing=0))
        session.selected.connect(self.follow)

    def refresh(self) -> None:
        design = self.session.settled
        units = [design.units[row] for row in self.session.selection]
        sides = [roster.printed(design, unit) for unit in units[:_MOST_FACES]]
        self.preview.show_faces(sides[0] if len(units) == 1 else tuple(faces[0] for faces in sides))
        self.title.setText(units[0].name or units[0].id if len(units) == 1 else f"{len(units) or 'No'} units selected")
        self.advice.setVisible(not units)
        self.preview.setVisible(bool(units))
        self.form.setVisible(bool(units))
        self.looks.show_selection()
        if units:
            self.form.show_records(units, design.board, design.setup.zones)

    def _change(self, field: Field, value: object) -> None:
        _change_cells(self.session, self.session.outline.units, self.session.selection, field, value)


class SetupPanel(Panel):
    """A page's own fields, and under them a form for the rows that are selected in its table."""

    def __init__(
        self, session: Session, section: Section, table: RecordTable | None, pick: Callable[[Pick], None]
    ) -> None:
        super().__init__(session)
        self._section, self._table, self._pick = section, table, pick
        self._chosen = label("", "heading")
        self._chosen.setContentsMargins(0, 10, 0, 0)
        self.row_form = RecordForm(
            [Section("", section.columns)], self._change_rows, self._pick_for_rows, prose_height=130
        )
        self.form = RecordForm([section], self._change, lambda field: pick(pick_field(field)))
        advice: list[QWidget] = [label(section.help, "muted")] if section.help else []
        for title, values in session.settled.rules.vocabulary.presets.items():
            if switches := {field: values[field.key] for field in section.fields if field.key in values}:
                advice.append(button(title, partial(self._use_preset, title, switches)))
        if section.table and section.table.key == "victory.levels":
            advice.append(
                button("Use the usual five", lambda: session.attempt("Use the usual levels", with_usual_levels))
            )
        self.sentences = label()
        self.reading = frame(column(label("The players will read", "heading"), self.sentences, margin=8), "card")
        forms = self.form, self._chosen, self.row_form, self.reading
        body = column(label(section.title, "title"), *advice, *forms, None, margin=10, spacing=8)
        self.setLayout(column(scrolling(frame(body))))
        if table:
            table.rows_changed.connect(self.follow)

    def refresh(self) -> None:
        design, table = self.session.settled, self._table
        self.form.show_records([design.setup], design.board, design.setup.zones)
        records = [table.model.records[row] for row in table.rows()] if table else []
        self.sentences.setText("\n\n".join(_victory_sentences(design, self._section)))
        self.reading.setVisible(bool(self.sentences.text()))
        self._chosen.setText("The selected row" if len(records) == 1 else f"The {len(records)} selected rows")
        self._chosen.setVisible(bool(records))
        self.row_form.setVisible(bool(records))
        if records:
            self.row_form.show_records(records, design.board, design.setup.zones)

    def _use_preset(self, title: str, switches: Mapping[Field, bool]) -> None:
        design = self.session.settled
        for field, value in switches.items():
            design = design.with_setup(field.put(design.setup, value))
        self.session.apply(f"Use the {title} preset", design)

    def _change_rows(self, field: Field, value: object) -> None:
        assert self._table
        _change_cells(self.session, self._table.model.table, self._table.rows(), field, value)

    def _pick_for_rows(self, field: Field) -> None:
        assert self._table
        self._pick(pick_cells(self._table.model.table, self._table.rows(), field))

    def _change(self, field: Field, value: object) -> None:
        design = self.session.settled
        new = value(field.get(design.setup)) if callable(value) else value
        design = design.with_setup(field.put(design.setup, new))
        if field.kind == "hexes":
            design = layers.mark(design, field, field.get(design.setup), True)
        self.session.apply(f"Change {field.title.lower()}", design, run=field if field.kind in _TYPED else None)


def _victory_sentences(design: Design, section: Section) -> list[str]:
    """The Victory page has them all, a page for one kind of condition has its own, and any other none."""
    tells_all = any(field.key.startswith("victory.") for field in section.fields)
    table = section.table.key if section.table else ""
    if not (tells_all or table.startswith("victory.")):
        return []
    conditions = design.rules.conditions(design.scenario(), {unit.id: unit for unit in design.units})
    return [each.text for each in conditions if tells_all or table == f"victory.{each.topic}"]


def _change_cells(session: Session, table: Field, rows: Sequence[int], field: Field, value: object) -> None:
    run = (field, tuple(rows)) if field.kind in _TYPED else None
    session.apply(
        f"Change {field.title.lower()}", roster.set_cells(session.settled, table, rows, field, value), run=run
    )
