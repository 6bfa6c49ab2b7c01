"""Joining a scanned sheet to a map, with its own picture and its own numbers."""

from dataclasses import replace
from string import ascii_uppercase
from typing import NamedTuple

from msgspec import structs

from efsdesk.board import Board, HexGrid, Numbering, Sheet, Space
from efsdesk.editing.design import Design, EditError
from efsdesk.editing.reshaping import Frame, Move, check_grid, reframing, shifted_numbering
from efsdesk.engine.wording import counted
from efsdesk.formats.importers.imported import Imported

STEPS = {"on": (0, 0), "right": (1, 0), "below": (0, 1), "left": (-1, 0), "above": (0, -1)}
_Cell = tuple[int, int]


class Join(NamedTuple):
    """The new sheet's hex `own` lies `where`, a key of `STEPS`, from the map's hex `there`."""

    own: str
    where: str
    there: str


def next_sheet_name(grid: HexGrid) -> str:
    """A map without sheets is about to become sheet A."""
    taken = {sheet.name.upper() for sheet in grid.sheets} or {"A"}
    return next((letter for letter in ascii_uppercase if letter not in taken), str(len(taken) + 1))


def scanned_sheet(design: Design, scan: Imported, name: str, join: Join | None = None) -> tuple[Design, Imported]:
    """The design with the scan as a new sheet, and the account of that. Raises `EditError`."""
    joined = _with_sheet(design, scan.board, name, join)
    grid, before = joined.grid, len(design.board.spaces)
    added = len(grid.spaces) - before
    shared = len(scan.board.spaces) - added
    taken = [f'Sheet "{name}": {counted(added, "new hex")}, and {shared:,} that the map has already.']
    if grid.sheets[-1].numbering:
        taken.append(f"The sheets repeat numbers, so a label starts with its sheet: {name}-{scan.board.label(0)}.")
    return joined, replace(scan, board=joined.board, taken=(*taken, *scan.taken))


def _with_sheet(design: Design, scanned: Board, name: str, join: Join | None) -> Design:
    """With no `join` it goes where its numbers carry on the map's, or else at the right.

    Hexes that both have stay the map's. If the numbers repeat, every sheet's labels start with its name.
    """
    new = scanned.grid
    if new.orientation != design.grid.orientation:
        raise EditError("The hexes of this scan lie the other way. Turn the picture as the map is")
    design = _as_sheets(design, "B" if name.upper() == "A" else "A")
    old = design.grid
    (q, r), (own_q, own_r) = _anchors(old, new, join)
    cells = {s: old.column_row_at(a + q - own_q, b + r - own_r) for s in new.spaces for a, b in [new.axial(s)]}
    added = {space: cell for space, cell in cells.items() if old.at(*cell) is None}
    if not added:
        raise EditError("The map has all of these hexes already. Say where the sheet joins it")
    own, frame = Frame.holding(*cells.values()), Frame.holding((0, 0), (old.columns - 1, old.rows - 1), *cells.values())
    runs_on = (
        not any(sheet.numbering for sheet in old.sheets)
        and all(old.find(new.label(space)) is None for space in added)
        and shifted_numbering(old.numbering, Frame(0, 0, old.columns, old.rows), frame).is_writable()
    )
    named = old if runs_on else _with_numbered_sheets(old)
    design, move = reframing(design.with_board(replace(design.board, geometry=named)), frame, keep_numbers=runs_on)
    spaces = {s: (row - frame.top) * frame.columns + column - frame.left for s, (column, row) in added.items()}
    sheet = Sheet(
        name=name,
        left=own.left - frame.left,
        top=own.top - frame.top,
        columns=own.columns,
        rows=own.rows,
        numbering=None if runs_on else new.numbering,
    )
    labels = {there: new.label(s) if runs_on else f"{name}-{new.label(s)}" for s, there in spaces.items()}
    grid = _labelled(replace(design.grid, sheets=(*design.grid.sheets, sheet)), labels | _labels_kept(named, move))
    space, there = next(iter(spaces.items()))
    (x, y), (to_x, to_y) = new.centre(space), grid.centre(there)
    pictures = (replace(each.starting_at((x - to_x, y - to_y)), sheet=name) for each in scanned.underlays)
    board = design.board
    unreviewed = board.unreviewed.union(spaces.values())
    return design.with_board(
        replace(board, geometry=grid, underlays=(*board.underlays, *pictures), unreviewed=unreviewed)
    )


def _as_sheets(design: Design, name: str) -> Design:
    board, grid = design.board, design.grid
    if grid.sheets:
        return design
    grid = replace(grid, sheets=(Sheet(name=name, columns=grid.columns, rows=grid.rows),))
    if len(board.underlays) == 1:
        board = replace(board, underlays=(replace(board.underlays[0], sheet=name),))
    return design.with_board(replace(board, geometry=grid))


def _anchors(old: HexGrid, new: HexGrid, join: Join | None) -> tuple[_Cell, _Cell]:
    """One hex in the axial coordinates of each."""
    if join is None:
        ours, theirs = old.numbering, new.numbering
        if (ours.columns_run, ours.rows_run) == (theirs.columns_run, theirs.rows_run) == ("right", "down"):
            column, row = theirs.first_column - ours.first_column, theirs.first_row - ours.first_row
            if (column > 1 or row > 1) and not any(sheet.numbering for sheet in old.sheets):
                return old.axial_at(column, row), new.axial_at(0, 0)
        return old.axial_at(old.columns, 0), new.axial_at(0, 0)
    own, there = new.find(join.own), old.find(join.there)
    if own is None or there is None:
        missing = f'This scan has no hex "{join.own}"' if own is None else f'The map has no hex "{join.there}"'
        raise EditError(missing)
    (column, row), (across, down) = old.column_row(there), STEPS[join.where]
    return old.axial_at(column + across, row + down), new.axial(own)


def _with_numbered_sheets(grid: HexGrid) -> HexGrid:
    """Each sheet keeps the numbers that it has, now after its name."""
    whole, sheets = Frame(0, 0, grid.columns, grid.rows), []
    for sheet in grid.sheets:
        numbering = shifted_numbering(grid.numbering, whole, Frame(sheet.left, sheet.top, sheet.columns, sheet.rows))
        if numbering.pattern:
            numbering = structs.replace(numbering, pattern=f"{sheet.name}-{numbering.pattern}")
        sheets.append(sheet if sheet.numbering else structs.replace(sheet, numbering=numbering))
    on_sheets = all(map(grid.sheet_of, grid.spaces))
    return replace(grid, sheets=tuple(sheets), numbering=Numbering() if on_sheets else grid.numbering)


def _labels_kept(old: HexGrid, move: Move) -> dict[Space, str]:
    return {there: old.label(space) for space in old.spaces if (there := move(space)) is not None}


def _labelled(grid: HexGrid, labels: dict[Space, str]) -> HexGrid:
    """With just these hexes. Those that no numbering spells rightly get labels of their own."""
    own = tuple(sorted((space, label) for space, label in labels.items() if grid.number(space) != label))
    grid = replace(grid, labels=own, absent=frozenset(range(grid.count)).difference(labels))
    check_grid(grid)
    return grid
