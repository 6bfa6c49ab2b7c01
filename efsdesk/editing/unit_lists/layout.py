"""How a sheet is to be read: where its headings are, what each column holds, and what its words mean."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from efsdesk.editing.design import Design
from efsdesk.editing.unit_lists.words import BACK_PARTS, PARTS, Terms, bare, terms_of
from efsdesk.formats.importers.sheets import Sheet, column_letter

_ROWS_SEARCHED = 50


@dataclass(frozen=True)
class Layout:
    """`heading` is the number of the heading row, or 0 for none. `columns` has each column's target, or "".

    `words` maps a key and a bare word to the ruleset's name. The word "" stands for an empty cell, and the name ""
    leaves out the row, or for an optional key the value. `dates` is the order in which a spreadsheet took 4-5-4
    for a date. With `move`, units that are on the map already go where the sheet says.
    """

    heading: int
    columns: tuple[str, ...]
    words: Mapping[tuple[str, str], str] = field(default_factory=dict)
    dates: str = ""
    move: bool = False


def best_sheet(sheets: Sequence[Sheet], design: Design) -> Sheet:
    """The first of those that look most like a unit list."""
    return max(sheets, key=lambda sheet: min(4, sum(map(bool, guess_layout(sheet, design).columns))))


def guess_layout(sheet: Sheet, design: Design, heading: int | None = None) -> Layout:
    terms = terms_of(design.rules)
    if heading is None:
        known = {n: len({*map(terms.target, sheet.rows[n])} - {""}) for n in list(sheet.rows)[:_ROWS_SEARCHED]}
        heading = max(known, key=known.__getitem__) if max(known.values()) > 1 else 0
    headings = headings_of(sheet, heading)
    body = [row for number, row in sheet.rows.items() if number > heading and row != sheet.rows.get(heading)]
    cells = [[row[n] for row in body if n < len(row) and row[n]] for n in range(len(headings))]
    columns = _by_heading(headings, cells, terms)
    if "side" not in columns and "nationality" in columns:
        columns[columns.index("nationality")] = "side"
    for key in ("type", "side", "size", terms.figures):
        if key in terms.fields and key not in columns and (key != terms.figures or "move" not in columns):
            likely = (n for n, held in enumerate(cells) if not columns[n] and _mostly(held, key, terms))
            if (found := next(likely, None)) is not None:
                columns[found] = key
    if "id" in columns and terms.notes.number and not {"name", terms.notes.number} & set(columns):
        # Counter lists call the number that is printed on a counter its ID, and many units share one.
        ids = cells[columns.index("id")]
        numbers = 2 * sum(id[0].isdigit() for id in ids) > len(ids)
        if numbers and len(set(ids)) < len(ids) and not {unit.id for unit in design.units} & set(ids):
            columns[columns.index("id")] = terms.notes.number
    return Layout(heading, tuple(columns))


def headings_of(sheet: Sheet, heading: int) -> list[str]:
    """One for each column that has anything in it from the heading row down."""
    given = sheet.rows.get(heading, ())
    width = max((len(row) for number, row in sheet.rows.items() if number >= heading), default=0)
    return [*given, *[""] * (width - len(given))]


def column_name(headings: Sequence[str], index: int) -> str:
    return f'"{headings[index][:40]}"' if headings[index] else f"column {column_letter(index)}"


def _by_heading(headings: Sequence[str], cells: Sequence[Sequence[str]], terms: Terms) -> list[str]:
    found = [terms.target(heading) if held or heading else "" for heading, held in zip(headings, cells, strict=True)]
    columns = [""] * len(found)

    def doubt(n: int) -> tuple[bool, bool, bool]:
        return not cells[n], bare(headings[n]) != bare(found[n]), len(bare(headings[n])) == 1

    for n in sorted(range(len(found)), key=doubt):
        target, held = found[n], cells[n]
        if target in ("strength", "back-strength") and _mostly(held, terms.figures, terms):
            target = terms.figures if target == "strength" else "back"
        elif target == "back" and held and not any(re.search(r"[\d?]", cell) for cell in held):
            continue
        elif target in PARTS and target in columns and bare(headings[n]) == bare(headings[columns.index(target)]):
            # The reduced side is often given under the same headings again.
            target = BACK_PARTS[PARTS.index(target)]
        if target in terms.targets and target not in columns:
            columns[n] = target
    return columns


def _mostly(cells: Sequence[str], key: str, terms: Terms) -> bool:
    sample = cells[:200]
    if key in terms.choices:
        return 2 * sum(bool(terms.choice(key, cell)) for cell in sample) > len(sample)
    return 2 * sum(bool(re.fullmatch(r"\d{1,2}(-\d{1,2}){1,2}", cell)) for cell in sample) > len(sample)
