"""A cell's value as its number format shows it: 3.10, 007, 50% or 22 Jun 1941."""

import datetime
import re
from fractions import Fraction
from functools import cache

import ironcalc
from openpyxl.styles.numbers import FORMAT_DATE_XLSX14
from openpyxl.utils.datetime import to_excel

_TIMES = (datetime.date, datetime.time, datetime.timedelta)
_LANGUAGE = re.compile(r"\[\$-[\w,-]+\]")
_FRACTION = re.compile(r"(?P<mixed>[#0]+\\? +)?[?#0]+/(?P<below>\?+|[1-9]\d*)")
# A spreadsheet rounds 2.5 and 1.005 up, and IronCalc would round them down, as it would 3:01 to 3:00.
_PAST_HALF = 1 + 1e-14


class NumberFormats:
    """IronCalc formats only cells, so each value is put into the one cell of a scratch workbook."""

    def __init__(self) -> None:
        self._model = ironcalc.create("formats")
        self._formatted = cache(self._format)

    def shown(self, value: object, code: str) -> str:
        """A value that its format hides, or that cannot be shown in it, is given plainly."""
        if isinstance(value, bool):
            return str(value).upper()
        if isinstance(value, _TIMES):
            # How this format looks depends on the reader's country.
            code = "yyyy-mm-dd" if code == FORMAT_DATE_XLSX14 else code
            serial = to_excel(value)  # type: ignore[no-untyped-call]
            return self._formatted(serial, code) or str(value).removesuffix(" 00:00:00")
        if not isinstance(value, int | float):
            return str(value)
        plain = f"{value:.15g}"
        if code.casefold() in ("general", "@"):
            return plain
        return self._formatted(value, code) or plain

    def _format(self, number: float, code: str) -> str:
        if found := _FRACTION.fullmatch(code):
            return _as_fraction(number, found["below"], mixed=bool(found["mixed"]))
        whole = float(number).is_integer()
        code = re.sub("general", "0" if whole else "0.0########", code, flags=re.IGNORECASE)
        cell = (0, 1, 1)
        self._model.update_cell_with_number(*cell, number if whole else number * _PAST_HALF)
        self._model.set_cell_style(*cell, {**self._model.get_cell_style(*cell), "num_fmt": _LANGUAGE.sub("", code)})
        text = self._model.get_formatted_cell_value(*cell).strip()
        return "" if text == "#VALUE!" else text


def _as_fraction(number: float, below: str, mixed: bool) -> str:
    """IronCalc has no fractions. `below` is the denominator, or a ? for each of its digits."""
    size = Fraction(abs(number))
    denominator = int(below) if below.isdecimal() else size.limit_denominator(10 ** len(below) - 1).denominator
    parts = round(size * denominator)
    whole, rest = divmod(parts, denominator)
    if not mixed:
        text = f"{parts}/{denominator}"
    elif rest:
        text = f"{whole or ''} {rest}/{denominator}".strip()
    else:
        text = str(whole)
    return f"-{text}" if number < 0 else text
