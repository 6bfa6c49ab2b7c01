"""A new scenario or map: on an existing map or a cut of one, blank, or from geography."""

from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from efsdesk.board import HEX_SIZE, Board, HexGrid
from efsdesk.editing.design import Design, EditError
from efsdesk.editing.files import Source, open_source
from efsdesk.editing.notes import notes_of
from efsdesk.editing.reshaping import Frame, in_sheets, reframed
from efsdesk.editing.translation import for_other_rules, scale_warning, translated
from efsdesk.engine.ruleset import Ruleset
from efsdesk.formats import FileError
from efsdesk.formats.kinds import MAP_SUFFIX
from efsdesk.formats.library import bundled_maps
from efsdesk.gui.canvas.search import Hit, SearchBox
from efsdesk.gui.dialogs import Dialog
from efsdesk.gui.edit.controls import board_size
from efsdesk.gui.edit.dialogs.framing import Preview
from efsdesk.gui.edit.dialogs.geography import Geography
from efsdesk.gui.edit.library import library, library_files
from efsdesk.gui.fields import Choice, number, text_box, tick
from efsdesk.gui.files.choosing import ask_to_open
from efsdesk.gui.widgets import button, column, complaint, frame, label, labelled, row
from efsdesk.paint.pens import square
from efsdesk.rules import RULESET_NAMES, ruleset

_EXISTING, _BLANK, _GEOGRAPHY = range(3)
_OTHER = "other"
_MOST_SHEETS = 5
_AREAS_PLACEHOLDER = "Press Create, then draw its territories and sea zones"


class NewDialog(Dialog):
    """`created` carries the `Design`, and the `Source` of its map if that is a whole file."""

    created = Signal(object, object)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "New scenario or map", (1180, 760))
        self._source: Source | None = None
        self.title = text_box("Untitled")
        self.rules = Choice({name: ruleset(name).title for name in RULESET_NAMES})
        self.rules.currentIndexChanged.connect(self._follow_rules)
        self.caution = label()
        self._caution = frame(column(self.caution, margin=8), "note")
        self.preview = Preview(dragged=self._cut)
        self.error, self.outcome = complaint(), label("", "heading", wrap=False)
        self.tabs = QTabWidget()
        self.tabs.addTab(self._existing_page(), "From a map")
        self.tabs.addTab(self._blank_page(), "Blank")
        self.geography = Geography()
        self.tabs.addTab(self.geography, "From geography")
        self.tabs.currentChanged.connect(self._show)
        self.geography.made.connect(self._show)
        self.finished.connect(self.geography.stop)
        head = labelled({"Title": self.title, "Rules": self.rules})
        settings = frame(column(head, self.tabs, self._caution, spacing=12))
        settings.setFixedWidth(320)
        self.done_button = button("Create", self._create, "main")
        self.title.returnPressed.connect(self.done_button.click)
        self.set_body(row(settings, self.preview, spacing=12), left=(self.error, self.outcome), done=self.done_button)
        self._caution.hide()
        QTimer.singleShot(0, self, self._load)

    @property
    def _rules(self) -> Ruleset:
        return ruleset(self.rules.currentData())

    @property
    def _sheets(self) -> tuple[int, int]:
        return (self.across.value(), self.down.value()) if self.tabs.currentIndex() == _EXISTING else (1, 1)

    def _existing_page(self) -> QWidget:
        bundled = bundled_maps()
        # The map that was made to cut battlefields from comes first.
        paths = [bundled.pop("eastern-front"), *bundled.values(), *library_files()]
        names = {str(p): p.name.removesuffix(MAP_SUFFIX).removesuffix(".toml").replace("-", " ").title() for p in paths}
        self.maps = Choice(names | {_OTHER: "Another file…"}, None, self._load)
        self.search = SearchBox(self.preview)
        self.search.setPlaceholderText("A town or a hex, then Enter")
        self.search.found.connect(self._cut_round)
        titles = ("From column", "From row", "Columns", "Rows")
        self.block = [number(1, 1, 9999, self._typed) for _ in titles]
        self.keep = tick("Keep its hex numbers")
        self.across = number(1, 1, _MOST_SHEETS, self._typed, " across", name="Sheets across")
        self.down = number(1, 1, _MOST_SHEETS, self._typed, " down", name="Sheets down")
        form = labelled({"Map": self.maps})
        form.addRow(
            label("Take it whole, or drag out a battlefield. The wheel zooms and the right button pans.", "muted")
        )
        form.addRow("Centre on", self.search)
        for title, box in zip(titles, self.block, strict=True):
            form.addRow(title, box)
        form.addRow("Sheets", row(self.across, self.down, spacing=4))
        form.addRow("", self.keep)
        form.addRow("", button("Take the whole map", self._take_all))
        return frame(column(form, None, margin=6))

    def _blank_page(self) -> QWidget:
        self.columns, self.rows = number(24, 1, 999, self._show), number(18, 1, 999, self._show)
        self.orientation = Choice(
            {"flat": "Flat tops, in columns", "pointy": "Pointed tops, in rows"}, None, self._show
        )
        form = labelled({"Columns": self.columns, "Rows": self.rows, "Hexes": self.orientation})
        advice = label("The size, the stagger and the numbering can all be changed later.", "muted")
        return frame(column(form, advice, None, margin=6))

    def _board(self) -> Board | None:
        if self._rules.vocabulary.areas:
            return None
        if self.tabs.currentIndex() == _BLANK:
            grid = HexGrid(self.columns.value(), self.rows.value(), self.orientation.currentData())
            return Board(grid, km_per_hex=notes_of(self._rules).km_per_hex)
        if self.tabs.currentIndex() == _GEOGRAPHY:
            return self.geography.board
        return self._source.design.board if self._source else None

    def _load(self) -> None:
        if self.maps.currentData() == _OTHER:
            if path := ask_to_open(self, "A map or a scenario", library(), "Maps (*.toml)"):
                self.maps.insertItem(0, path.name, str(path))
            self.maps.setCurrentIndex(0)
        try:
            self._source = open_source(Path(self.maps.currentData()))
            if self._source.design.rules.vocabulary.areas:
                raise FileError.about(self._source.path.name, "this map has areas; use File > Open in the editor")
            self.error.clear()
        except FileError as error:
            self._source = None
            self.error.setText(str(error).partition("\n")[0])
        self._show()

    def _follow_rules(self) -> None:
        """A block that has been dragged out stays."""
        self.geography.km.setValue(notes_of(self._rules).km_per_hex or self.geography.km.value())
        block, board = self.preview.frame, self.preview.board
        self._show()
        if block and self.preview.board is board:
            self._cut(block)

    def _show(self) -> None:
        board, areas = self._board(), self._rules.vocabulary.areas
        self.tabs.setEnabled(not areas)
        self.done_button.setEnabled(board is not None or areas)
        self.caution.setText(scale_warning(board, self._rules) if board else "")
        self._caution.setVisible(bool(self.caution.text()))
        self.preview.show_board(board, _AREAS_PLACEHOLDER if areas else "The map will appear here")
        self._take_all()
        self.preview.show_all()
        if board is None:
            self.outcome.clear()

    def _take_all(self) -> None:
        grid = self.preview.board.grid
        self._cut(Frame(0, 0, grid.columns, grid.rows))

    def _typed(self) -> None:
        left, top, columns, rows = (box.value() for box in self.block)
        self._frame(Frame(left - 1, top - 1, columns, rows))

    def _cut(self, block: Frame) -> None:
        for box, value in zip(self.block, (block.left + 1, block.top + 1, block.columns, block.rows), strict=True):
            box.show_value(value)
        self._frame(block)

    def _frame(self, block: Frame) -> None:
        board = self.preview.board
        self.preview.show_frame(None if block == (0, 0, board.grid.columns, board.grid.rows) else block)
        across, down = self.preview.sheets = self._sheets
        divided = f", on {across * down} sheets" if across * down > 1 else ""
        self.outcome.setText(board_size(block.columns, block.rows, board.km_per_hex) + divided)

    def _cut_round(self, hit: Hit) -> None:
        grid, block = self.preview.board.grid, self.preview.frame or Frame(0, 0, 30, 22)
        (x, y), columns, rows = grid.column_row(hit.space), min(block.columns, grid.columns), min(block.rows, grid.rows)
        left, top = max(0, min(x - columns // 2, grid.columns - columns)), max(0, min(y - rows // 2, grid.rows - rows))
        self._cut(Frame(left, top, columns, rows))
        self.preview.fit(square(grid.centre(hit.space), 1.4 * max(columns, rows) * HEX_SIZE))

    def _create(self) -> None:
        board, block, rules = self._board(), self.preview.frame, self._rules
        title = self.title.text().strip() or "Untitled"
        if board is None:
            # Imported here because shapely is slow to load, and hexes do not need it.
            from efsdesk.editing.areas import blank

            self.accept()
            self.created.emit(blank(rules, title), None)
            return
        made_for = self._source.design.rules if self._source else rules
        design = Design.new(rules, for_other_rules(board, made_for, rules), title)
        design = design.with_board(translated(design.board, design.words))
        try:
            design = reframed(design, block, self.keep.isChecked()) if block else design
            if self._sheets != (1, 1):
                design = in_sheets(design, *self._sheets, numbered=not self.keep.isChecked())
        except EditError as error:
            self.error.setText(str(error))
            return
        source = self._source if self.tabs.currentIndex() == _EXISTING and design.board is board else None
        self.accept()
        self.created.emit(design, source if source and source.design.only_map else None)
