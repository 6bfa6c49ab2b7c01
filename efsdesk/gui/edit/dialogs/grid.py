"""How the hexes lie and how they are numbered, with the map's sheets, scale and credits."""

from dataclasses import replace
from typing import Annotated, Any, Literal

import msgspec
from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPlainTextEdit, QTabWidget, QWidget

from efsdesk.board import HexGrid, Numbering, Sheet
from efsdesk.editing.design import Design
from efsdesk.editing.fields import Field, fields_of
from efsdesk.editing.notes import Note, Notes
from efsdesk.editing.outline import Section
from efsdesk.editing.reshaping import Frame, Reshaped, regridding
from efsdesk.engine.record_shapes import Record
from efsdesk.gui.edit.dialogs.reshaping import ReshapeDialog
from efsdesk.gui.edit.forms.records import RecordForm
from efsdesk.gui.edit.session import Session
from efsdesk.gui.fields import Choice, tick
from efsdesk.gui.widgets import button, column, frame, label, row, scrolling


class _Lie(Record, frozen=True, kw_only=True):
    orientation: Literal["flat", "pointy"] = "flat"
    stagger: Literal["even", "odd"] = "even"
    km_per_hex: Annotated[float, msgspec.Meta(ge=0.001, le=10000)] | None = None


_NOTES = Notes(
    words={
        "flat": "Flat tops, in columns",
        "pointy": "Pointed tops, in rows",
        "even": "The 2nd, 4th, …",
        "odd": "The 1st, 3rd, …",
        "right": "Left to right",
        "left": "Right to left",
        "down": "Top to bottom",
        "up": "Bottom to top",
        "column-row": "Column, then row",
        "row-column": "Row, then column",
        "aa-ab": "AA, AB, AC",
        "aa-bb": "AA, BB, CC",
    },
    fields={
        "orientation": Note("Hexes"),
        "stagger": Note("Staggered", "Which columns stand lower, or which rows stand to the right"),
        "km-per-hex": Note("Km across", "From flat side to flat side, for the scale bar"),
        "letters": Note("Letters for"),
        "past-z": Note("After Z", only={"letters": ("columns", "rows")}),
        "pattern": Note(
            "Pattern",
            "The whole label, such as W{column:2}{row:2} or {row:A}{column}, "
            "in place of order, letters, digits and separator",
            "None",
        ),
        "digits": Note("Digits", "Pad numbers with zeros to this width", "Two, or three above 99"),
        "separator": Note("Separator", "One of - . , : _", "Nothing"),
        "left": Note("Columns before it"),
        "top": Note("Rows above it"),
    },
)
_NUMBERING = fields_of(Numbering, _NOTES)
_SHEET = tuple(field for field in fields_of(Sheet, _NOTES) if field.kind != "table")


class GridDialog(ReshapeDialog):
    """Nothing changes until OK. `grid` may be unsound meanwhile, and then `warning` says why."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, "Hex grid and numbering", (980, 620), "Change the hex grid")
        board = session.settled.board
        self.grid, self._km, self.example = board.grid, board.km_per_hex, label("", "heading")
        self.lie = RecordForm([Section("", fields_of(_Lie, _NOTES))], self._change_lie)
        self.numbers = RecordForm([Section("", _NUMBERING)], self._change_numbering)
        self.sheets = Choice({}, None, self._show)
        self.sheet = RecordForm(
            [Section("", _SHEET)], lambda field, value: self._put_sheet(field.put(self._sheet(), value))
        )
        self.own_numbers = tick("It has its own numbers, such as B-0101")
        self.own_numbers.clicked.connect(lambda on: self._number_sheet(self.grid.numbering if on else None))
        self.sheet_numbers = RecordForm([Section("", _NUMBERING)], self._change_sheet_numbering)
        self.credits = QPlainTextEdit("\n".join(board.credits))
        self.adder, self._remover = button("Add", self._add_sheet), button("Remove", lambda: self._put_sheet(None))
        self._lay_out()
        self._show()

    def _lay_out(self) -> None:
        about = "A large map is printed on several sheets, and some rules count by sheet. Drag one out on the map."
        chooser = row(self.sheets, self.adder, self._remover, spacing=4)
        pages = {
            "Hexes and numbers": column(self.lie, label("Numbers", "heading"), self.numbers, None),
            "Sheets": column(label(about, "muted"), chooser, self.sheet, self.own_numbers, self.sheet_numbers, None),
            "Credits": column(label("One a line. They are printed with the map.", "muted"), self.credits),
        }
        self.tabs = QTabWidget()
        for title, page in pages.items():
            page.setContentsMargins(0, 10, 8, 0)
            self.tabs.addTab(scrolling(frame(page)), title)
        self.tabs.setFixedWidth(330)
        self.tabs.currentChanged.connect(self._show)
        self.tabs.currentChanged.connect(self._aim)
        self.done_button = button("OK", self._submit, "main")
        body = row(self.tabs, column(self.preview, self.example, self._outcome), spacing=12)
        self.set_body(body, done=self.done_button)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        QTimer.singleShot(20, self, self._aim)

    def _aim(self) -> None:
        """Sheets need the whole map, and numbers a corner that is large enough to read."""
        if self.tabs.currentIndex() == 1:
            self.preview.show_all()
        else:
            self.preview.close_up(1.3)

    def _sheet(self) -> Sheet:
        return self.grid.sheets[self.sheets.currentIndex()]

    def _show(self) -> None:
        grid, board, chosen = self.grid, self._session.settled.board, self.sheets.currentIndex()
        self.lie.show_records([_Lie(orientation=grid.orientation, stagger=grid.stagger, km_per_hex=self._km)], board)
        self.numbers.show_records([grid.numbering], board)
        self.sheets.fill({n: f"Sheet {sheet.name}" for n, sheet in enumerate(grid.sheets)})
        self.sheets.setCurrentIndex(max(0, min(chosen, len(grid.sheets) - 1)))
        sheet = self._sheet() if grid.sheets else None
        for widget in (self.sheet, self.own_numbers):
            widget.setVisible(sheet is not None)
        self._remover.setEnabled(sheet is not None)
        self.sheet_numbers.setVisible(bool(sheet and sheet.numbering))
        if sheet:
            self.sheet.show_records([sheet], board)
            self.own_numbers.setChecked(sheet.numbering is not None)
            self.sheet_numbers.show_records([sheet.numbering or grid.numbering], board)
        block = Frame(sheet.left, sheet.top, max(1, sheet.columns), max(1, sheet.rows)) if sheet else None
        self.preview.show_frame(block if self.tabs.currentIndex() == 1 else None)
        self._pause.start()

    def _set(self, grid: HexGrid) -> None:
        self.grid = grid
        self._show()

    def _change_lie(self, field: Field, value: Any) -> None:
        if field.key == "km-per-hex":
            self._km = value
        else:
            self._set(replace(self.grid, **{field.key: value}))

    def _change_numbering(self, field: Field, value: object) -> None:
        self._set(replace(self.grid, numbering=field.put(self.grid.numbering, value)))

    def _change_sheet_numbering(self, field: Field, value: object) -> None:
        self._number_sheet(field.put(self._sheet().numbering, value))

    def _number_sheet(self, numbering: Numbering | None) -> None:
        self._put_sheet(msgspec.structs.replace(self._sheet(), numbering=numbering))

    def _put_sheet(self, sheet: Sheet | None) -> None:
        sheets, index = list(self.grid.sheets), self.sheets.currentIndex()
        sheets[index : index + 1] = [sheet] if sheet else []
        self._set(replace(self.grid, sheets=tuple(sheets)))

    def _add_sheet(self) -> None:
        """The first takes the western half, and each next one what lies east of the last."""
        grid = self.grid
        left = max(((s.left + s.columns) % grid.columns for s in grid.sheets[-1:]), default=0)
        names = [chr(ord("A") + n) for n in range(26)]
        name = next((n for n in names if all(n != s.name for s in grid.sheets)), str(len(grid.sheets) + 1))
        sheet = Sheet(
            name=name, left=left, columns=grid.columns - left if left else -(-grid.columns // 2), rows=grid.rows
        )
        self._set(replace(grid, sheets=(*grid.sheets, sheet)))
        self.sheets.setCurrentIndex(len(grid.sheets))
        self._show()

    def _dragged(self, new: Frame) -> None:
        if self.tabs.currentIndex() == 1 and self.grid.sheets:
            self._put_sheet(msgspec.structs.replace(self._sheet(), **new._asdict()))

    def _reshaped(self) -> Reshaped:
        return regridding(self._session.settled, self.grid)

    def _work_out(self) -> Design | None:
        if (design := super()._work_out()) is None:
            return None
        self.preview.set_board(design.board)
        last = design.grid.count - 1
        self.example.setText(f"Top left: {design.board.label(0)}.  Bottom right: {design.board.label(last)}.")
        credits = tuple(filter(None, (line.strip() for line in self.credits.toPlainText().splitlines())))
        return design.with_board(replace(design.board, km_per_hex=self._km, credits=credits))
