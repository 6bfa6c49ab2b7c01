"""One HexGrid element of a build file: where its hexes lie, and the numbers that VASSAL gives them."""

import math
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Literal
from xml.etree.ElementTree import Element

from efsdesk.board import Numbering, Point
from efsdesk.formats.errors import FileError
from efsdesk.formats.importers.numbered import LANE_PITCH, Lie, Numbers

_TERM = r'"[^"\\$]*"|\w+'


def kind_of(element: Element) -> str:
    return element.tag.rpartition(".")[2]


def number(source: Path, element: Element, key: str, default: float) -> float:
    try:
        value = float(element.get(key) or default)
    except ValueError:
        value = math.nan
    if not abs(value) < 1e6:
        message = f'{kind_of(element)} has {key}="{element.get(key, "")[:20]}", which should be a number'
        raise FileError.about(source, message)
    return value


def filled(written: str, values: Mapping[str, str]) -> tuple[str, bool]:
    """A locationFormat with its $names$ filled in, and whether that is all that VASSAL would show.

    The other names are properties of a game in progress. A format in braces is a program, so it is read only where it
    does nothing but join names and text.
    """
    code = written.strip()
    if code.startswith("{") and code.endswith("}"):
        code = code[1:-1].strip()
        if not re.fullmatch(rf"(?:{_TERM})(?:\s*\+\s*(?:{_TERM}))*", code):
            return (values["gridLocation"] if re.search("gridLocation|column|row", code) else ""), False
        written = "".join(term[1:-1] if term[0] == '"' else f"${term}$" for term in re.findall(_TERM, code))
    names = re.compile(r"\$([^$]*)\$")
    return names.sub(lambda name: values.get(name[1], ""), written), set(names.findall(written)) <= values.keys()


class Printed:
    """Hexes are known by their numbers before any slant. Our letters count from 1, and VASSAL's from 0.

    `numbers` is the `Numbering` pattern of the bare label, and `pattern` that of the grid's whole locationFormat,
    which is `exact` if it leaves nothing out.
    """

    def __init__(self, source: Path, name: str, shape: Element, size: Point | None) -> None:
        """`size` is that of the zone or board that holds the grid."""
        found = next((child for child in shape if kind_of(child).endswith("GridNumbering")), None)
        self.kind = "" if found is None else kind_of(found)
        self._keys = keys = Element("HexGridNumbering") if found is None else found
        self._letters = [keys.get(f"{axis}Type", "").startswith("A") for axis in "hv"]
        self._digits = [max(1, min(6, int(number(source, keys, f"{axis}Leading", 1)) + 1)) for axis in "hv"]
        self._lane_first = keys.get("first", "H").startswith("H")
        self._stagger = found is not None and keys.get("stagger", "true") == "true"
        self._lane_offset = int(number(source, keys, "hOff", 1)) + self._letters[0]
        place_offset = int(number(source, keys, "vOff", 1)) + self._letters[1]
        sideways = shape.get("sideways") == "true"
        dy = number(source, shape, "dy", 64)
        dx = number(source, shape, "dx", LANE_PITCH * dy)
        if min(dx, dy) < 4:
            raise FileError.about(source, f'the hexes of "{name}" are only {min(dx, dy):g} pixels apart')

        axes = "vh" if sideways else "hv"
        descending = [keys.get(f"{axis}Descend") == "true" for axis in axes]
        if size is None and any(descending):
            message = f'the numbers of "{name}" count down from the size of its picture, which is not at hand'
            raise FileError.about(source, f"{message}; import the .vmod, or give --size")
        wide, high = size or (0, 0)
        down_the_board, across_it = math.floor(high / dx + 0.5), math.floor(wide / dy + 0.5)
        last_lane, last_place = (down_the_board, across_it) if sideways else (across_it, down_the_board)
        signs = [-1 if down else 1 for down in descending]
        lane = self._lane_offset + (last_lane if descending[0] else 0)
        place = place_offset + (last_place if descending[1] else 0)
        shift = -0.5 if self._stagger else 0.5
        # Line 0 has the number `lane`, and odd lines are the shifted ones, whatever their numbers.
        u = number(source, shape, "x0", 0) - lane * signs[0] * dx
        v = number(source, shape, "y0", 32) - place * signs[1] * dy + shift * dy * (lane % 2)
        steps = [(u, v), (signs[0] * dx, 0.0), (0.0, signs[1] * dy)]
        origin, to_lane, to_place = [(b, a) for a, b in steps] if sideways else steps
        self.lie = Lie(origin, to_lane, to_place, shift * signs[1] * (-1 if lane % 2 else 1))
        fields = self._fields()
        self.numbers = fields["gridLocation"]
        self.pattern, self.exact = filled(keys.get("locationFormat") or "$gridLocation$", fields)

    @property
    def style(self) -> Numbering:
        """The nearest that a numbering comes without a pattern."""
        letters: Literal["none", "columns", "rows"] = "none"
        if any(self._letters):
            letters = "columns" if self._letters[0] == self.lie.flat else "rows"
        separator, digits = self._keys.get("sep", ""), self._digits[1 if self._letters[0] else 0]
        return Numbering(
            order="column-row" if self._lane_first == self.lie.flat else "row-column",
            letters=letters,
            past_z="aa-ab" if letters == "none" else "aa-bb",
            digits=0 if digits == 2 else digits,
            separator=separator if re.fullmatch(r"[-.,:_]?", separator) else "-",
        )

    def column_row(self, at: Numbers) -> Numbers | None:
        """The two numbers of a hex's label, or None if one is below zero."""
        lane, place = at
        if self.kind == "ObliqueHexGridNumbering":
            slant = math.trunc((lane - self._lane_offset) / 2)
            place += slant if self._stagger else 1 - slant
        if lane < self._letters[0] or place < self._letters[1]:
            return None
        return (lane, place) if self.lie.flat else (place, lane)

    def _fields(self) -> dict[str, str]:
        # To VASSAL a column is a line of hexes, even when it runs across the board.
        axes = ("column", "row") if self.lie.flat else ("row", "column")
        lane, place = (
            f"{{{axis}:{'A' if letters else digits}}}"
            for axis, letters, digits in zip(axes, self._letters, self._digits, strict=True)
        )
        both = self._keys.get("sep", "").join((lane, place) if self._lane_first else (place, lane))
        return {"gridLocation": both, "column": lane, "row": place}
