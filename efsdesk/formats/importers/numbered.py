"""From numbered hexes on a picture to a board with that picture under it.

A lane is a straight line of hexes: a column of flat-topped ones, or a row of pointed ones. A hex is known by the
printed number of its lane and that of its place along the lane.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from efsdesk.board import Board, HexGrid, Numbering, Point, Space
from efsdesk.board.underlay import Underlay, rounded
from efsdesk.engine.wording import counted
from efsdesk.formats.errors import FileError
from efsdesk.formats.importers.imported import check_size

Numbers = tuple[int, int]
LANE_PITCH = math.sqrt(3) / 2


@dataclass(frozen=True)
class Lie:
    """In pixels: the centre of hex (0, 0), and the steps to the next lane and the next place.

    Odd lanes are shifted by `half` a place, which is 0.5 or -0.5.
    """

    origin: Point
    lane: Point
    place: Point
    half: float

    @property
    def flat(self) -> bool:
        return abs(self.place[1]) > abs(self.place[0])

    def centre(self, lane: int, place: int) -> Point:
        along = place + self.half * (lane % 2)
        return (
            self.origin[0] + lane * self.lane[0] + along * self.place[0],
            self.origin[1] + lane * self.lane[1] + along * self.place[1],
        )

    def nearest(self, pixel: Point) -> Numbers:
        """The hex whose centre is at or close to a pixel."""
        lane, along = self._steps_to(pixel)
        return round(lane), round(along - self.half * (round(lane) % 2))

    def _steps_to(self, pixel: Point) -> Point:
        (a, c), (b, d) = self.lane, self.place
        x, y = pixel[0] - self.origin[0], pixel[1] - self.origin[1]
        return (d * x - b * y) / (a * d - b * c), (a * y - c * x) / (a * d - b * c)

    def within(self, source: Path, size: Point, margin: float = 0) -> list[Numbers]:
        """The hexes whose centres are at least `margin` pixels inside a picture."""
        corners = [self._steps_to((x, y)) for x in (0, size[0]) for y in (0, size[1])]
        lanes, places = (_spanning(steps) for steps in zip(*corners, strict=True))
        check_size(source, *((len(lanes), len(places)) if self.flat else (len(places), len(lanes))))
        centres = (((lane, place), self.centre(lane, place)) for lane in lanes for place in places)
        return [at for at, (x, y) in centres if margin <= x <= size[0] - margin and margin <= y <= size[1] - margin]


@dataclass(frozen=True)
class Laid:
    """`spaces` says where on the board each numbered hex went."""

    board: Board
    spaces: dict[Numbers, Space]


def lay_board(source: Path, lie: Lie, hexes: Collection[Numbers], style: Numbering) -> Laid:
    """The smallest board that holds these hexes, all unreviewed. `style` says how its labels are written."""
    if not hexes:
        raise FileError.about(source, "no hex of the grid lies on the picture")
    lanes = _in_order([lane for lane, _ in hexes], lie.lane[not lie.flat] > 0)
    places = _in_order([place for _, place in hexes], lie.place[lie.flat] > 0)
    columns, rows = (lanes, places) if lie.flat else (places, lanes)
    numbering = replace(
        style,
        first_column=min(columns),
        first_row=min(rows),
        columns_run="right" if columns.step > 0 else "left",
        rows_run="down" if rows.step > 0 else "up",
    )
    spaces = {
        at: rows.index(at[lie.flat]) * len(columns) + columns.index(at[not lie.flat]) for at in sorted(set(hexes))
    }
    first_is_shifted = (lie.half * places.step > 0) == bool(lanes[0] % 2)
    present = frozenset(spaces.values())
    grid = HexGrid(
        len(columns),
        len(rows),
        "flat" if lie.flat else "pointy",
        "odd" if first_is_shifted else "even",
        numbering,
        absent=frozenset(range(len(columns) * len(rows))) - present,
    )
    return Laid(Board(grid, unreviewed=present), spaces)


def underlay_for(laid: Laid, lie: Lie, file: str, size: tuple[int, int], opacity: int) -> Underlay:
    grid, ((lane, place), space) = laid.board.grid, next(iter(laid.spaces.items()))
    sideways = math.copysign(1 / LANE_PITCH, lie.lane[not lie.flat])
    onward = math.copysign(1, lie.place[lie.flat])
    steps = [
        rounded((lie.lane[0] * sideways, lie.lane[1] * sideways)),
        rounded((lie.place[0] * onward, lie.place[1] * onward)),
    ]
    across, down = steps if lie.flat else steps[::-1]
    x, y = grid.centre(space)
    return Underlay(file, size, lie.centre(lane, place), across, down, opacity).starting_at((-x, -y))


def affine(places: Sequence[Point], pixels: Sequence[Point]) -> list[Point]:
    """By least squares: the pixel of (0, 0), and the step for each coordinate."""
    known = np.array([(1, *place) for place in places], dtype=float)
    solved = np.linalg.lstsq(known, np.array(pixels, dtype=float), rcond=None)[0]
    return [(float(x), float(y)) for x, y in solved]


def grid_sentence(grid: HexGrid) -> str:
    tops = "flat tops" if grid.orientation == "flat" else "pointed tops"
    block = f"{counted(len(grid.spaces), 'hex')} with {tops}, in a block of {grid.columns} by {grid.rows}"
    if grid.sheets or grid.labels:
        return f"{block}."
    return f"{block} from {grid.label(0)} to {grid.label(grid.count - 1)}."


def _spanning(values: Sequence[float]) -> range:
    return range(math.floor(min(values)), math.ceil(max(values)) + 1)


def _in_order(numbers: list[int], rising: bool) -> range:
    """From left to right, or from top to bottom."""
    whole = range(min(numbers), max(numbers) + 1)
    return whole if rising else whole[::-1]
