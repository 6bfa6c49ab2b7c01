"""A counter's printed values from one cell or several, and what spreadsheets do to them."""

import datetime
import re
from collections.abc import Mapping

from efsdesk.editing.design import EditError

DATE_ORDERS = {"mdy": "month-day-year", "dmy": "day-month-year", "ymd": "year-month-day"}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)}|mär|mrz|mai|okt|dez)[a-z]*\.?"
_TIME = r"(?:[ T]\d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?)?"
_YEAR_FIRST = re.compile(rf"((?:19|20)\d\d)[-/.](\d\d?)[-/.](\d\d?){_TIME}")
_YEAR_LAST = re.compile(rf"(\d\d?)[-/.] ?(\d\d?)[-/.] ?((?:19|20)\d\d|0\d){_TIME}")
_WITH_MONTH = re.compile(rf"\d\d?[-/. ]+{_MONTH}([-/., ]+\d+)?|{_MONTH}[-/. ]+\d+([-/., ]+\d+)?", re.I)
_FIGURE = r"\d{1,3}|\?|\(\d{1,3}\)"
_RETYPE = "format the column as text and type it again"


def is_date(text: str) -> bool:
    return any(pattern.fullmatch(text) for pattern in (_YEAR_FIRST, _YEAR_LAST, _WITH_MONTH))


def has_three(text: str) -> bool:
    return len(re.findall(_FIGURE, text)) == 3


def whole(text: str) -> str:
    """A number without the decimals, grouping or wide digits that a spreadsheet's format gave it."""
    text = "".join(str(int(letter)) if letter.isdecimal() else letter for letter in text.removeprefix("'"))
    if re.fullmatch(r"[1-9]\d{0,2}[,. '’]\d{3}", text):
        return re.sub(r"\D", "", text)
    if re.fullmatch(r"\d(\.\d+)?[eE]\+?0{0,2}\d", text) and float(text).is_integer() and "+" in text:
        return str(int(float(text)))
    return found[1] if (found := re.fullmatch(r"\+?(\d+)(?:[.,]00?)?", text)) else text


def from_one_cell(text: str, dates: str, short: bool) -> str:
    text = whole(text)
    if is_date(text) or re.fullmatch(r"[34]\d{4}", text):
        return _from_date(text, dates)
    parts = re.split(r"\s*[-‐‑–—−/]\s*|\s+", text)
    parts = text.split(".") if text.count(".") == 2 else parts
    if len(parts) not in (2, 3) or not all(re.fullmatch(_FIGURE, part) for part in parts):
        raise EditError(f'"{text[:40]}" is not attack-defense-move, such as 4-5-4')
    return _joined(parts, short)


def from_parts(parts: Mapping[str, str], short: bool, front: str = "") -> str:
    """`parts` has attack, defense, strength and move. A back that gives no move has that of its `front`."""
    cells = {name: whole(text) for name, text in parts.items() if text}
    for name, text in cells.items():
        if not re.fullmatch(_FIGURE, text):
            raise EditError(f'its {name} is "{text[:40]}", which is not a whole number from 0 to 999')
    if not cells:
        return ""
    if front:
        cells.setdefault("move", front.rpartition("-")[2])
    names: tuple[str, ...] = ("strength", "move")
    if "strength" not in cells or cells.keys() & {"attack", "defense"}:
        cells = dict.fromkeys(("attack", "defense"), cells.get("strength", "")) | cells
        names = ("attack", "defense", "move")
    if missing := [name for name in names if not cells.get(name)]:
        raise EditError(f"it has no {missing[0]}")
    return _joined([cells[name] for name in names], short)


def _joined(parts: list[str], short: bool) -> str:
    """One strength serves for attack and defense. In brackets, as counters print it, it only defends."""
    if len(parts) == 2 and parts[0].startswith("("):
        parts = ["0", *parts]
    elif len(parts) == 2 and not short:
        parts = [parts[0], *parts]
    return "-".join(part if part == "?" else str(int(part.strip("()"))) for part in parts)


def _from_date(text: str, dates: str) -> str:
    said = f'"{text}" is a date that a spreadsheet made of the values'
    if text.isdecimal():
        text = (datetime.date(1899, 12, 30) + datetime.timedelta(int(text))).isoformat()
    if found := _YEAR_FIRST.fullmatch(text):
        year, month, day = (int(part) % 100 for part in found.groups())
        readings = {"mdy": (month, day, year), "dmy": (day, month, year), "ymd": (year, month, day)}
    elif found := _YEAR_LAST.fullmatch(text):
        # A spreadsheet shows day and month in the order in which it read them.
        first, second, year = (int(part) % 100 for part in found.groups())
        readings = dict.fromkeys(("mdy", "dmy"), (first, second, year))
    else:
        raise EditError(f"{said}; {_RETYPE}")
    options = {order: "-".join(map(str, reading)) for order, reading in readings.items()}
    # A first figure that can be no month is read as a year, as in 0-1-5, and 7-6 is given the present year.
    sure = 1 <= year <= 12 or (dates == "ymd" and year < 20)
    if sure and dates in options:
        return options[dates]
    if sure and len(options) == 3 and len(set(options.values())) == 1:
        return options["mdy"]
    if not sure or dates:
        raise EditError(f"{said}, and what was typed cannot be told from it; {_RETYPE}")
    listed = " or ".join(f"{values} ({order})" for order, values in options.items())
    listed = listed if len(options) == 3 else f"probably {options['mdy']}"
    raise EditError(f"{said}: {listed}. Give the order of dates, or {_RETYPE}")
