"""Moving a design onto another grid: resizing, cropping, and changing how the hexes lie or are numbered."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import pairwise, product
from string import ascii_uppercase
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import inspect as kinds

from efsdesk.board import Board, Border, HexGrid, Numbering, Sheet, Space, link
from efsdesk.editing.design import Design, EditError
from efsdesk.editing.map_drawings import moved_drawings
from efsdesk.editing.turning import mended
from efsdesk.engine.events.records import When
from efsdesk.engine.record_shapes import shape_of, unwrapped
from efsdesk.engine.scenario import Unit
from efsdesk.engine.vocabulary import Vocabulary
from efsdesk.engine.wording import capitalized
from efsdesk.formats.maps import board_table, read_board
from efsdesk.formats.records import Reader, converted

Move = Callable[[Space], Space | None]

_LOST_PLACE = "a-hex-that-is-gone"
_OTHER_STAGGER: dict[str, Literal["even", "odd"]] = {"even": "odd", "odd": "even"}


class Frame(NamedTuple):
    """A block of columns and rows, counted from 0. It may reach beyond the map."""

    left: int
    top: int
    columns: int
    rows: int

    @classmethod
    def around(cls, grid: HexGrid, *spaces: Space) -> "Frame":
        return cls.holding(*map(grid.column_row, spaces))

    @classmethod
    def holding(cls, *cells: tuple[int, int]) -> "Frame":
        """Each is a column and a row."""
        columns, rows = zip(*cells, strict=True)
        return cls(min(columns), min(rows), max(columns) - min(columns) + 1, max(rows) - min(rows) + 1)

    def spaces(self, grid: HexGrid) -> list[Space]:
        block = (grid.at(self.left + x, self.top + y) for y in range(self.rows) for x in range(self.columns))
        return [space for space in block if space is not None]


class Reshaped(NamedTuple):
    """`move` says where each hex of the old grid went."""

    design: Design
    move: Move


def check_grid(grid: HexGrid) -> None:
    """Raises `EditError` for a grid that a file could not hold."""
    reader = Reader()
    if read_board(reader, board_table(Board(grid)), Vocabulary({})) is None or reader.problems:
        raise EditError(capitalized(reader.problems[0].message))


def reframed(design: Design, frame: Frame, keep_numbers: bool = False) -> Design:
    return reframing(design, frame, keep_numbers).design


def reframing(design: Design, frame: Frame, keep_numbers: bool = False) -> Reshaped:
    """Crop or extend on any side. An odd shift changes the stagger, so that nothing on the map changes shape."""
    old = design.grid
    whole = Frame(0, 0, old.columns, old.rows)
    odd_shift = (frame.left if old.orientation == "flat" else frame.top) % 2
    grid = replace(
        old,
        columns=frame.columns,
        rows=frame.rows,
        stagger=_OTHER_STAGGER[old.stagger] if odd_shift else old.stagger,
        numbering=shifted_numbering(old.numbering, whole, frame) if keep_numbers else old.numbering,
        sheets=tuple(_cut_sheets(old, frame)),
        absent=frozenset(),
        labels=(),
    )
    check_grid(grid)
    return _moved(design, grid, lambda s: grid.at(s % old.columns - frame.left, s // old.columns - frame.top))


def regridding(design: Design, grid: HexGrid) -> Reshaped:
    """The same size with other numbers or another lie."""
    check_grid(grid)
    old = design.grid
    design = design.with_board(_with_sheets_followed(design.board, grid))
    if (old.orientation, old.stagger) == (grid.orientation, grid.stagger):
        return Reshaped(design.with_board(replace(design.board, geometry=grid)), lambda space: space)
    if old.orientation == grid.orientation:
        return _moved(design, grid, lambda space: grid.whole.from_axial(*old.axial(space)))
    turned, move = _moved(design, grid, lambda space: space)
    lines = replace(turned.board, borders=design.board.borders, routes=design.board.routes)
    return Reshaped(turned.with_board(mended(lines, old, design.words)), move)


def _with_sheets_followed(board: Board, grid: HexGrid) -> Board:
    """A sheet keeps its picture when it is renamed. The picture of one that is removed belongs to none."""
    was, now = ([sheet.name for sheet in each.sheets] for each in (board.grid, grid))
    names = dict(zip(was, now, strict=True)) if len(was) == len(now) else {name: name for name in now}
    return replace(board, underlays=tuple(replace(each, sheet=names.get(each.sheet, "")) for each in board.underlays))


def losses(before: Design, after: Design) -> str:
    """What a new shape leaves out, as a sentence, or "" if it keeps everything."""

    def counts(design: Design) -> dict[str, int]:
        board, held = design.board, list[Space]()
        converted(design.with_units(()).setup, shape_of(type(design.setup)), held.append)
        return {
            "terrain": len(frozenset().union(*board.terrain.values())),
            "hexsides": sum(map(len, board.borders.values())),
            "route steps": sum(map(len, board.routes.values())),
            "names": len(board.names),
            "drawings": len(board.drawings),
            "set-up hexes": len(held),
            "units, which then wait to be placed": sum(unit.hex is not None for unit in design.units),
        }

    left = counts(after)
    if before.grid.orientation != after.grid.orientation:
        # Lines are redrawn between the same hexes, with more steps or fewer.
        turned = sum(a.facing != b.facing for a, b in zip(before.units, after.units, strict=True))
        return f"Counters whose arrow must be set again: {turned}." if turned else ""
    lost = [f"{what}: {count - left[what]:,}" for what, count in counts(before).items() if count > left[what]]
    return f"Left out: {'; '.join(lost)}.".replace("terrain", "hexes with terrain") if lost else ""


def in_sheets(design: Design, across: int, down: int, numbered: bool) -> Design:
    """Divided evenly into sheets A, B and so on, row by row. If `numbered`, each has its own numbers: B-0101."""
    old = design.grid
    if across > old.columns or down > old.rows:
        raise EditError(f"{old.columns} by {old.rows} hexes cannot make {across} by {down} sheets")
    lefts = [old.columns * n // across for n in range(across + 1)]
    tops = [old.rows * n // down for n in range(down + 1)]
    numbering, sheets = Numbering() if numbered else None, list[Sheet]()
    for (top, bottom), (left, right) in product(pairwise(tops), pairwise(lefts)):
        name, columns, rows = ascii_uppercase[len(sheets)], right - left, bottom - top
        sheets.append(Sheet(name=name, left=left, top=top, columns=columns, rows=rows, numbering=numbering))
    return regridding(design, replace(old, sheets=tuple(sheets))).design


def relocated(value: Any, shape: kinds.Type, move: Move) -> Any:
    """A value with each of its hexes moved. None for a hex that is gone, or a record that needed it."""
    shape, kind = unwrapped(shape)
    if value is None or kind == "hex" or (kind == "where" and not isinstance(value, str)):
        return None if value is None else move(value)
    if isinstance(shape, kinds.StructType):
        moved = {field.name: relocated(getattr(value, field.name), field.type, move) for field in shape.fields}
        if isinstance(value, When):
            # Without its place a condition could mean something else, so the checker is left to report it.
            cut_off = [name for name, new in moved.items() if new is None and getattr(value, name) is not None]
            moved |= dict.fromkeys(cut_off, _LOST_PLACE)
        whole = all(moved[field.name] is not None for field in shape.fields if field.required)
        return shape.cls(**moved) if whole else None
    if isinstance(shape, kinds.VarTupleType):
        return tuple(new for item in value if (new := relocated(item, shape.item_type, move)) is not None)
    if isinstance(shape, kinds.DictType):
        pairs = ((relocated(k, shape.key_type, move), relocated(v, shape.value_type, move)) for k, v in value.items())
        # A zone that loses all its hexes keeps its name, which other keys may use.
        lost = (None,) if isinstance(shape.key_type, kinds.StrType) else (None, ())
        return {key: item for key, item in pairs if key is not None and item not in lost}
    return value


def moved_board(board: Board, words: Vocabulary, grid: HexGrid, move: Move) -> Board:
    def pairs(layer: Mapping[str, frozenset[Border]], facing: Collection[str] = ()) -> dict[str, frozenset[Border]]:
        found = {}
        for kind, held in layer.items():
            ends = ((move(a), move(b)) for a, b in held)
            kept = [(a, b) for a, b in ends if a is not None and b is not None and grid.distance(a, b) == 1]
            found[kind] = frozenset(kept if kind in facing else (link(*pair) for pair in kept))
        return {kind: held for kind, held in found.items() if held}

    terrain = {kind: frozenset(s for s in map(move, held) if s is not None) for kind, held in board.terrain.items()}
    return replace(
        board,
        geometry=grid,
        unreviewed=frozenset(space for space in map(move, board.unreviewed) if space is not None),
        terrain={kind: held for kind, held in terrain.items() if held},
        borders=pairs(board.borders, words.facing_borders),
        routes=pairs(board.routes),
        border_review=board.border_review.mapped(pairs),
        route_review=board.route_review.mapped(pairs),
        drawings=tuple(moved_drawings(board, grid, move)),
        names=tuple(replace(name, space=space) for name in board.names if (space := move(name.space)) is not None),
    )


def _moved(design: Design, grid: HexGrid, move: Move) -> Reshaped:
    """`move` takes no account of absent hexes, which move like the rest."""
    old, move = design.grid, cache(move)
    absent = frozenset(space for space in map(move, old.absent) if space is not None)
    labels = sorted((there, own) for space, own in old.labels if (there := move(space)) is not None)
    grid = replace(grid, absent=absent, labels=tuple(labels))
    if not grid.spaces:
        raise EditError("No hex of the map would be left")
    board = moved_board(design.board, design.words, grid, move)
    if board.underlays:
        kept = ((old.centre(s), grid.centre(there)) for s in range(old.count) if (there := move(s)) is not None)
        was, now = next(kept, (None, None))
        corner = (was[0] - now[0], was[1] - now[1]) if was and now else None
        sheets = {sheet.name for sheet in grid.sheets}
        staying = (each for each in board.underlays if not each.sheet or each.sheet in sheets)
        board = replace(board, underlays=tuple(each.starting_at(corner) for each in staying) if corner else ())
    return Reshaped(_with_setup_moved(design, board, move), move)


def without_hexes(design: Design, absent: frozenset[Space]) -> Design:
    """With just these hexes absent, and without what was in them."""
    grid = replace(design.grid, absent=absent)
    if not grid.spaces:
        raise EditError("No hex of the map would be left")

    def move(space: Space) -> Space | None:
        return None if space in absent else space

    return _with_setup_moved(design, moved_board(design.board, design.words, grid, move), move)


def _with_setup_moved(design: Design, board: Board, move: Move) -> Design:
    def settled(unit: Unit) -> Unit:
        """An arrow that no longer points at a neighbour is taken off."""
        if unit.facing is None or (unit.hex is not None and unit.facing in board.grid.neighbours(unit.hex)):
            return unit
        return msgspec.structs.replace(unit, facing=None)

    design = Design(design.rules, board, relocated(design.setup, shape_of(type(design.setup)), move))
    return design.with_units(tuple(map(settled, design.units)))


def shifted_numbering(numbering: Numbering, old: Frame, new: Frame) -> Numbering:
    """The numbering under which the hexes of one block keep their numbers in another."""
    across, down = new.left - old.left, new.top - old.top
    if numbering.columns_run == "left":
        across = old.columns - new.columns - across
    if numbering.rows_run == "up":
        down = old.rows - new.rows - down
    shifted = msgspec.structs.replace(
        numbering, first_column=numbering.first_column + across, first_row=numbering.first_row + down
    )
    # A cut from a map with three-digit numbers keeps three digits.
    left, top = max(old.left, new.left), max(old.top, new.top)
    label = numbering.label(left - old.left, top - old.top, old.columns, old.rows)
    widths = (msgspec.structs.replace(shifted, digits=digits) for digits in (shifted.digits, 3, 4))
    return next((n for n in widths if n.label(left - new.left, top - new.top, new.columns, new.rows) == label), shifted)


def _cut_sheets(grid: HexGrid, frame: Frame) -> Iterator[Sheet]:
    for sheet in grid.sheets:
        left, top = max(sheet.left, frame.left), max(sheet.top, frame.top)
        columns = min(sheet.left + sheet.columns, frame.left + frame.columns) - left
        rows = min(sheet.top + sheet.rows, frame.top + frame.rows) - top
        if columns > 0 and rows > 0:
            was, now = Frame(sheet.left, sheet.top, sheet.columns, sheet.rows), Frame(left, top, columns, rows)
            numbering = sheet.numbering and shifted_numbering(sheet.numbering, was, now)
            place = {"left": left - frame.left, "top": top - frame.top, "columns": columns, "rows": rows}
            yield msgspec.structs.replace(sheet, numbering=numbering, **place)
