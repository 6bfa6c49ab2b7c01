"""Reading each row of a sheet into the keys of a unit."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from efsdesk.editing.design import Design, EditError
from efsdesk.editing.fields import Field, find_space
from efsdesk.editing.unit_lists import figures
from efsdesk.editing.unit_lists.layout import Layout, column_name, headings_of
from efsdesk.editing.unit_lists.words import BACK_PARTS, COPIES, PARTS, bare, terms_of
from efsdesk.engine.wording import suggestion
from efsdesk.formats.importers.sheets import Sheet

MAX_COPIES = 500
_NOTHING = re.compile(r"[-–—]+|n/?a|none|null|nan", re.I)
_SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])|#{3,}")
_COMMENT = ("#", "//")
_NOT_UNITS = ("marker", "markers", "blank")


@dataclass
class Row:
    """`values` holds a value for each key that the sheet gives. A row with `left_out` is no unit, and says why.

    One that `describes` imported counters has their ids.
    """

    number: int
    values: dict[str, Any] = field(default_factory=dict)
    copies: int = 1
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    left_out: str = ""
    describes: Sequence[str] = ()


def _imported_by_name(sheet: Sheet, layout: Layout, design: Design) -> dict[str, list[str]]:
    """The ids of the counters from a module that each name stands for, if only one row has that name."""
    if "name" not in layout.columns:
        return {}
    column, found = layout.columns.index("name"), defaultdict[str, list[str]](list)
    rows = Counter(_stem(line[column]) for line in sheet.rows.values() if column < len(line))
    for unit in design.units:
        if (unit.guessed or getattr(unit, "properties", ())) and unit.name and rows[_stem(unit.name)] == 1:
            found[_stem(unit.name)].append(unit.id)
    return found


def _stem(name: str) -> str:
    """Lists of a module's counters often give their pictures' files."""
    return bare(re.sub(r"\.(png|gif|jpe?g|svg)$", "", name, flags=re.I))


class RowReader:
    """`words` gathers each side, type and size that the sheet uses, with the name that it was taken for."""

    def __init__(self, sheet: Sheet, layout: Layout, design: Design) -> None:
        self._sheet, self._layout, self._board = sheet, layout, design.board
        self._zones = design.setup.zones
        self._terms = terms_of(design.rules)
        self._headings = headings_of(sheet, layout.heading)
        self._own_types = {bare(unit.type): unit.type for unit in design.units}
        self._ids = {unit.id for unit in design.units}
        self._imported = _imported_by_name(sheet, layout, design)
        self._lengths = sorted(map(len, sheet.rows.values()))
        printed = [n for n, key in enumerate(layout.columns) if key and key == self._terms.figures]
        # Beside 4-5-4, a 4-5 is no strength and move. It is left as it is, for the rules to judge.
        self._short = self._terms.short or any(
            figures.has_three(row[n])
            for at, row in sheet.rows.items()
            for n in printed
            if at > layout.heading and n < len(row)
        )
        self.words: dict[str, dict[str, str | None]] = defaultdict(dict)

    def rows(self) -> list[Row]:
        """One for every row of the sheet but the headings, so that none can be lost without a word."""
        sheet = self._sheet
        return [self._row(n, line) for n, line in sheet.rows.items() if n != self._layout.heading or n in sheet.faults]

    def _row(self, number: int, line: tuple[str, ...]) -> Row:
        if fault := self._sheet.faults.get(number):
            return Row(number, faults=[fault])
        if number < self._layout.heading:
            return Row(number, left_out="above the headings")
        row, terms, columns = Row(number), self._terms, self._layout.columns
        if note := self._sheet.notes.get(number):
            row.notes.append(note)
        headings = self._sheet.rows.get(self._layout.heading, ())
        cells = {key: line[n] if n < len(line) else "" for n, key in enumerate(columns) if key}
        for n, key in enumerate(columns):
            # Values that a spreadsheet took for a date are recovered from the day, however it is shown.
            if key and key in (terms.figures, "back", "reduced"):
                cells[key] = self._sheet.dates.get((number, n), cells[key])
        for key, text in cells.items():
            if key not in ("id", "name", "designation", "formation", "corps") and _NOTHING.fullmatch(text):
                cells[key] = ""
        if not cells.get("id") and (ids := self._imported.get(_stem(cells.get("name", "")))):
            # The row says only what it knows of counters that are there already.
            row.describes = ids
            cells = {key: text for key, text in cells.items() if text and key not in ("name", COPIES)}
        row.left_out = "" if row.describes else self._why_no_unit(line, headings, cells)
        if row.left_out:
            return row
        if headings and len(line) > len(headings) and not columns[len(line) - 1] and self._stray(len(line) - 1):
            row.faults.append(f'it has more cells than there are headings, so they may be shifted: "{line[-1][:40]}"')
        known = row.describes or cells.get("id") in self._ids
        for key in ("side", "type"):
            if not known or (key, "") in self._layout.words:
                cells.setdefault(key, "")
        for key, text in cells.items():
            try:
                if _SPREADSHEET_ERROR.fullmatch(text):
                    raise EditError(f"the spreadsheet has {text} here, not a value; recalculate it and save it again")
                self._cell(row, key, text)
            except EditError as error:
                # A fault in a side or a type says which it is.
                placed = key not in terms.choices or _SPREADSHEET_ERROR.fullmatch(text)
                where = f"{column_name(self._headings, columns.index(key))}: " if placed else ""
                row.faults.append(f"{where}{error}")
        if not row.faults:
            self._figures(row, cells)
        if row.values.get(terms.place.key) is not None:
            others = [key for key in terms.notes.elsewhere if row.values.get(key) not in (None, 1)]
            row.notes += [f'it has a hex, so it starts there in spite of "{key}"' for key in others]
        if "nationality" in terms.choices and "nationality" not in cells and cells.get("side"):
            nation = terms.choice("nationality", cells["side"])
            if nation and nation != row.values.get("side") == terms.choice("side", nation):
                row.values["nationality"] = nation
        return row

    def _why_no_unit(self, line: tuple[str, ...], headings: tuple[str, ...], cells: dict[str, str]) -> str:
        if list(map(bare, line)) == list(map(bare, headings)):
            return "the headings again"
        first = next(cell for cell in line if cell)
        if first.startswith(_COMMENT) and not self._has_unit_words(cells):
            return "a comment"
        if cells.get("id") in self._ids or (cells.get("type") and bare(cells["type"]) not in _NOT_UNITS):
            return ""
        if cells.get("type"):
            return "" if ("type", bare(cells["type"])) in self._layout.words else "a marker, not a unit"
        if re.match(r"(grand |sub)?totals?\b|summ?e?\b", first, re.I):
            return "a total"
        telling = (self._terms.figures, self._terms.place.key, *PARTS)
        named = cells.get("side") and (cells.get("id") or cells.get("name"))
        return "" if named or any(cells.get(key) for key in telling) else "no type or values"

    def _has_unit_words(self, cells: dict[str, str]) -> bool:
        """A row that starts with #12 or #REF! is no comment if it gives a side or a type."""
        for key in ("side", "type"):
            word = cells.get(key, "")
            known = (key, bare(word)) in self._layout.words or self._terms.choice(key, word)
            if word and known and not word.startswith(_COMMENT):
                return True
        return False

    def _stray(self, index: int) -> bool:
        """Whether few rows reach this column. One that most reach merely lacks a heading."""
        return not self._sheet.name and self._lengths[len(self._lengths) // 2] <= index

    def _cell(self, row: Row, key: str, text: str) -> None:
        terms = self._terms
        if key in terms.choices:
            self._choice(row, key, text)
        elif key == COPIES:
            count = figures.whole(text or "1")
            if not re.fullmatch(r"\d{1,4}", count) or int(count) > MAX_COPIES:
                raise EditError(f'expected a number of copies up to {MAX_COPIES}, not "{text[:40]}"')
            row.copies = int(count)
            if not row.copies:
                row.left_out = row.left_out or "no copies"
        elif key in terms.fields and not (key == "id" and not text):
            row.values[key] = self._value(terms.fields[key], text)

    def _choice(self, row: Row, key: str, text: str) -> None:
        terms, given = self._terms, self._layout.words.get((key, bare(text)))
        own = self._own_types.get(bare(text)) if key == "type" else None
        name = given if given is not None else (text and terms.choice(key, text)) or own
        required = terms.fields[key].required
        if text or required:
            self.words[key].setdefault(text, name)
        if name or not required:
            row.values[key] = name or terms.fields[key].default
            if text and name is None:
                row.notes.append(f'the {key} "{text[:40]}" is not known, and was left empty')
        elif name == "":
            row.left_out = f'its {key} "{text[:40]}" is mapped to nothing'
        elif text:
            advice = suggestion(text, terms.choices[key])
            message = f'unknown {key} "{text[:40]}"'
            raise EditError(message + advice if len(advice) < 90 else message)
        else:
            raise EditError(f"no {key} is given")

    def _value(self, column: Field, text: str) -> Any:
        layout, terms = self._layout, self._terms
        if text and terms.figures and column.key in (terms.figures, "back", "reduced"):
            pieces = [text] if column.kind == "text" or figures.is_date(text) else re.split(r"\s*[,;]\s*", text)
            text = ", ".join(figures.from_one_cell(piece, layout.dates, self._short) for piece in pieces if piece)
        elif column.key != "name" and figures.is_date(text):
            raise EditError(f'"{text}" is a date that a spreadsheet made; format the column as text and type it again')
        elif column.key == "id" and "," in text:
            raise EditError("an id cannot hold a comma")
        elif column.kind == "hex":
            text = text if find_space(text, self._board) is not None else figures.whole(text)
        elif column.kind == "flag":
            text = {"y": "yes", "x": "yes", "1": "yes", "n": "no", "0": "no"}.get(text.casefold(), text)
        elif column.kind == "choices" and not re.search("[,;]", text):
            with suppress(EditError):
                return column.parse(re.sub(r"[ /+|]+", ",", text), self._board)
        elif column.kind == "text" and not isinstance(column.default, str) and not column.required:
            # Lists give turn 0 to a unit that is there from the start.
            text = "" if column.key == "arrives" and text.casefold() in ("0", "start") else figures.whole(text)
        try:
            return column.parse(text, self._board, self._zones)
        except EditError as error:
            raise EditError(str(error).removeprefix(f"{column.title}: ")) from None

    def _figures(self, row: Row, cells: dict[str, str]) -> None:
        terms = self._terms
        for key, names in ((terms.figures, PARTS), ("back", BACK_PARTS)):
            parts = {part: cells[name] for part, name in zip(PARTS, names, strict=True) if name in cells}
            if parts and not row.values.get(key):
                front = row.values.get(terms.figures, "") if key == "back" else ""
                try:
                    row.values[key] = figures.from_parts(parts, terms.short, front)
                except EditError as error:
                    row.faults.append(f"{key}: {error}")
        if any(cells.get(key, "").startswith("(") for key in (terms.figures, *PARTS)):
            row.notes.append("a lone strength in brackets was taken as defense only; other brackets were dropped")
