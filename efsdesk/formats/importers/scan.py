"""A hex grid fitted to a scanned map, from a few hex centres and their printed numbers."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from msgspec import structs

from efsdesk.board import HEX_SIZE, Board, Numbering, Point
from efsdesk.board.underlay import Underlay, rounded
from efsdesk.engine.wording import counted
from efsdesk.formats.importers.imported import Imported
from efsdesk.formats.importers.numbered import LANE_PITCH, Lie, Numbers, affine, grid_sentence, lay_board, underlay_for

_LABEL = re.compile(r"([A-Z]{1,3}|[0-9]{1,4})([-.,:_]?)([A-Z]{1,3}|[0-9]{1,4})")
# In hexes: the worst miss that is accepted, and the least by which one stagger must beat the other.
_WORST_MISS, _CLEAR_LEAD = 0.25, 0.06
_MOST_STRETCH, _LEAST_HEX_PIXELS = 1.25, 8


class FitError(ValueError):
    """No grid fits. The message says what to do about it."""


class Mark(NamedTuple):
    label: str
    pixel: Point


@dataclass(frozen=True)
class Fitted:
    """`misses` holds each mark's distance in pixels from the centre of its hex."""

    imported: Imported
    misses: tuple[float, ...]


class _Trial(NamedTuple):
    score: float
    lie: Lie
    lane_first: bool


def fit_scan(
    source: Path, size: tuple[int, int], marks: Sequence[Mark], corners: Sequence[str] = (), opacity: int = 50
) -> Fitted:
    """A new board. `corners` are the labels of two opposite corner hexes; without them it fills the picture."""
    _check_marks(marks, size)
    style, numbers = _read_labels([*(mark.label for mark in marks), *corners])
    trials = [_trial(numbers[: len(marks)], marks, first, half) for first in (True, False) for half in (0.5, -0.5)]
    best = min(trials, key=lambda trial: trial.score)
    rival = next(trial for trial in trials if trial.lane_first == best.lane_first and trial is not best)
    lie, ordered = best.lie, [pair if best.lane_first else pair[::-1] for pair in numbers]
    marked, limits = ordered[: len(marks)], ordered[len(marks) :]
    lanes = "column" if lie.flat else "row"
    _check_spread(numbers[: len(marks)])
    if len({lane % 2 for lane, _ in marked}) == 1:
        parity = "even" if marked[0][0] % 2 else "odd"
        raise FitError(f"Add a hex in an {parity} {lanes}, to show how the {lanes}s are staggered.")
    misses = tuple(math.dist(lie.centre(*at), mark.pixel) for at, mark in zip(marked, marks, strict=True))
    _check_shape((lie.lane[0] / LANE_PITCH, lie.lane[1] / LANE_PITCH), lie.place, misses)

    hexes = _extent(source, lie, size, marked, limits)
    laid = lay_board(source, lie, hexes, style if best.lane_first == lie.flat else _with_row_first(style))
    underlay = underlay_for(laid, lie, str(source.absolute()), size, opacity)
    taken = [grid_sentence(laid.board.grid), *_fit_sentences(underlay, marks, misses)]
    if rival.score - best.score < _CLEAR_LEAD:
        taken.append(f"The stagger is a close guess. To be sure, add a hex beside one of these, in the next {lanes}.")
    left = ["Terrain, which is only in the picture. Every hex is marked as not reviewed."]
    return Fitted(Imported(replace(laid.board, underlays=(underlay,)), source.stem, tuple(taken), tuple(left)), misses)


def fit_under(
    board: Board, source: Path, size: tuple[int, int], marks: Sequence[Mark], opacity: int = 50, sheet: str = ""
) -> Fitted:
    """The picture under a map that exists, or under one `sheet` of it. Hexes and terrain stay as they are."""
    _check_marks(marks, size)
    grid, spaces = board.grid, []
    for mark in marks:
        # A sheet's numbers are printed without its name.
        on_sheet = grid.find(f"{sheet}-{mark.label}") if sheet else None
        if (space := grid.find(mark.label) if on_sheet is None else on_sheet) is None:
            raise FitError(f'There is no hex "{mark.label}" on this map.')
        spaces.append(space)
    _check_spread([grid.axial(space) for space in spaces])
    places = [(x / HEX_SIZE, y / HEX_SIZE) for x, y in map(grid.centre, spaces)]
    origin, across, down = affine(places, [mark.pixel for mark in marks])
    underlay = Underlay(str(source.absolute()), size, rounded(origin), rounded(across), rounded(down), opacity, sheet)
    misses = tuple(math.dist(underlay.pixel(grid.centre(s)), m.pixel) for s, m in zip(spaces, marks, strict=True))
    _check_shape(across, down, misses)
    what = f'sheet "{sheet}"' if sheet else "this map"
    taken = (f"The picture, under the hexes of {what}.", *_fit_sentences(underlay, marks, misses))
    others = [each for each in board.underlays if sheet and each.sheet != sheet]
    return Fitted(Imported(replace(board, underlays=(*others, underlay)), source.stem, taken, ()), misses)


def _check_marks(marks: Sequence[Mark], size: tuple[int, int]) -> None:
    if len(marks) < 3:
        raise FitError("Three hex centres are needed, far apart and not in a line. A fourth measures the error.")
    for label, (x, y) in marks:
        if not (0 <= x <= size[0] and 0 <= y <= size[1]):
            raise FitError(f"{label} at {x:g}, {y:g} is outside the picture of {size[0]} by {size[1]} pixels.")


def _check_spread(numbers: Sequence[Numbers]) -> None:
    if len(set(numbers)) < len(numbers):
        raise FitError("Two of the hexes have the same number.")
    if np.linalg.matrix_rank(np.array(numbers) - numbers[0]) < 2:
        raise FitError("These hexes lie in one line. Add one that is well to the side.")


def _check_shape(a: Point, b: Point, misses: Sequence[float]) -> None:
    """`a` and `b` are steps of one hex that ought to be square to each other."""
    longest, shortest = np.linalg.svd(np.array([a, b]), compute_uv=False)
    advice = "Check the numbers, and that the hexes are far apart and not in a line."
    if longest > _MOST_STRETCH * shortest or shortest < _LEAST_HEX_PIXELS:
        raise FitError(f"No regular grid has these hexes at these places. {advice}")
    if max(misses) > _WORST_MISS * shortest:
        raise FitError(f"The best grid misses a centre by {max(misses) / shortest:.0%} of a hex. {advice}")


def _read_labels(labels: Sequence[str]) -> tuple[Numbering, list[Numbers]]:
    """How the labels are written if the column is first, and their two numbers in the order written."""
    plain = [label.strip().upper() for label in labels]
    width = max((len(label) + 1) // 2 for label in plain)
    parts = []
    for label, written in zip(plain, labels, strict=True):
        if label.isascii() and label.isdigit() and 3 <= len(label) <= 8:
            parts.append((label.zfill(2 * width)[:width], "", label.zfill(2 * width)[width:]))
        elif (found := _LABEL.fullmatch(label)) and not label.isdigit() and re.search("[0-9]", label):
            parts.append((found[1], found[2], found[3]))
        else:
            raise FitError(f'"{written[:20]}" is no hex number. Type it as printed, such as 0712, G12 or 7.12.')
    forms = [(first.isalpha(), between, second.isalpha()) for first, between, second in parts]
    if odd := [label for label, form in zip(labels, forms, strict=True) if form != forms[0]]:
        raise FitError(f"{labels[0]} and {odd[0]} are not written in the same way.")
    halves = [half for first, _, second in parts for half in (first, second)]
    doubled = [len(set(half)) == 1 for half in halves if half.isalpha() and len(half) > 1]
    digits = min(len(half) for half in halves if half.isdigit())
    first_letters, separator, second_letters = forms[0]
    lettered: Literal["columns", "rows"] = "columns" if first_letters else "rows"
    style = Numbering(
        letters="none" if first_letters == second_letters else lettered,
        past_z="aa-bb" if doubled and all(doubled) else "aa-ab",
        digits=0 if digits == 2 else digits,
        separator=separator,
    )
    return style, [(style.number_of(first), style.number_of(second)) for first, _, second in parts]


def _with_row_first(style: Numbering) -> Numbering:
    letters = {"none": "none", "columns": "rows", "rows": "columns"}[style.letters]
    return structs.replace(style, order="row-column", letters=letters)


def _trial(numbers: Sequence[Numbers], marks: Sequence[Mark], lane_first: bool, half: float) -> _Trial:
    """Any three points fit a skewed grid exactly, so a reading is also judged by how near it is to a regular one."""
    ordered = [pair if lane_first else pair[::-1] for pair in numbers]
    places = [(lane, place + half * (lane % 2)) for lane, place in ordered]
    origin, lane_step, place_step = affine(places, [mark.pixel for mark in marks])
    lie = Lie(origin, lane_step, place_step, half)
    pixels = np.array([complex(*mark.pixel) for mark in marks])
    ideal = np.array([complex(lane * LANE_PITCH, along) for lane, along in places])
    pixels, ideal = pixels - pixels.mean(), ideal - ideal.mean()
    spread = float(np.vdot(ideal, ideal).real) or 1
    regular = min(np.abs(pixels - z * np.vdot(z, pixels) / spread).max() for z in (ideal, ideal.conj()))
    skewed = max(math.dist(lie.centre(*at), mark.pixel) for at, mark in zip(ordered, marks, strict=True))
    hex_pixels = math.sqrt(float(np.vdot(pixels, pixels).real) / spread) or 1
    return _Trial(float(regular + 4 * skewed) / hex_pixels, lie, lane_first)


def _extent(
    source: Path, lie: Lie, size: tuple[int, int], marked: Sequence[Numbers], limits: Sequence[Numbers]
) -> set[Numbers]:
    if limits:
        (left, right), (top, bottom) = (sorted(pair) for pair in zip(*limits, strict=True))
        return {(a, b) for a, b in lie.within(source, size) if left <= a <= right and top <= b <= bottom}
    first_lane, first_place = (min(1, *numbers) for numbers in zip(*marked, strict=True))
    inside = lie.within(source, size, 0.4 * math.hypot(*lie.place))
    # A number that outgrew its digits would change every label.
    most = 99 if max(map(max, marked)) <= 99 else 999
    return {*marked, *((a, b) for a, b in inside if first_lane <= a <= most and first_place <= b <= most)}


def _fit_sentences(underlay: Underlay, marks: Sequence[Mark], misses: Sequence[float]) -> list[str]:
    (ax, ay), (dx, dy) = underlay.across, underlay.down
    size = math.sqrt(abs(ax * dy - ay * dx))
    turn, lean = math.degrees(math.atan2(ay, ax)), math.degrees(math.atan2(-dx, dy))
    skew = abs((lean - turn + 90) % 180 - 90)
    shape = f"A hex is {size:.1f} pixels. The picture is turned {round(turn, 2) + 0.0:.2f}° and skewed {skew:.2f}°."
    if len(marks) == 3:
        return [shape, "Error: unknown, since three centres always fit exactly. Add a fourth to measure it."]
    worst, label = max(zip(misses, (mark.label for mark in marks), strict=True))
    over = counted(len(marks), "centre")
    return [shape, f"Error over {over}: at most {worst:.1f} pixels ({worst / size:.1%} of a hex), at {label}."]
