"""From a template and a number to named counters on the map, and from counters back to a template."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.board.kinds import TERRAIN, house_kinds
from efsdesk.board.qualities import Quality
from efsdesk.editing import roster
from efsdesk.editing.design import Design, EditError
from efsdesk.editing.drawing import kinds_at
from efsdesk.editing.forces.templates import MOST_MEMBERS, Heading, Member, Template, hex_keys, with_keys
from efsdesk.editing.outline import outline_of
from efsdesk.engine.scenario import Unit

_ROMAN = {"C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}
_NUMBER = re.compile(r"^(?:\d+(?:st|nd|rd|th|\.)?|[IVXLC]+\.?)\s+")
_TYPED = re.compile(r"(\d{1,4})(?:st|nd|rd|th|\.)?", re.IGNORECASE)


class Order(NamedTuple):
    """`numbers` are the formation's, and then those of its parts. With `arrives`, it enters where it is put."""

    template: Template
    numbers: tuple[int, ...]
    corps: str = ""
    arrives: int | None = None


def typed_numbers(text: str) -> tuple[int, ...]:
    """From "7", "XXXIX" or "7: 25, 6, 7, 37". Raises `EditError`."""
    romans = {roman(number): number for number in range(1, 200)}
    found = []
    for word in re.findall(r"[^\s,;:/()]+", text):
        digits = _TYPED.fullmatch(word)
        if not (number := int(digits[1]) if digits else romans.get(word.upper(), 0)):
            raise EditError(f'"{word[:20]}" is not a number from 1 to 9999')
        found.append(number)
    if not found:
        raise EditError("Give the formation a number")
    return tuple(found)


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def roman(number: int) -> str:
    text = ""
    for letters, worth in _ROMAN.items():
        times, number = divmod(number, worth)
        text += letters * times
    return text


def full_name(heading: Heading, number: int) -> str:
    return f"{roman(number) if heading.roman else ordinal(number)} {heading.name}"


def free_number(design: Design, template: Template, least: int = 1) -> int:
    taken = _names_in(design, template)
    return next(number for number in count(least) if full_name(template.heading, number) not in taken)


def counters_of(design: Design, order: Order) -> list[Member]:
    """Named, numbered and tied to their formation and corps. Raises `EditError`."""
    template, (number, *further) = order.template, order.numbers
    name, taken = full_name(template.heading, number), _names_in(design, template)
    is_corps = template.heading.level == "corps"
    parts = _parts(template.members) if is_corps else []
    most = len(parts) if is_corps else len(template.members) - (len(template.members) == 1)
    if len(further) > most:
        raise EditError(f"After its own number, this formation takes at most {most} more")
    # Divisions are often put in a corps before the corps itself is added.
    if name in taken and not is_corps:
        raise EditError(f"There is already a {name}")
    if not is_corps:
        return list(_division(template.members, name, number, further, order.corps))
    found: list[Member] = []
    given = iter(further)
    for part in parts:
        kind = _NUMBER.sub("", part[0].unit.formation or part[0].unit.name)
        own = next(given, None) or next(n for n in count(1) if f"{ordinal(n)} {kind}" not in taken)
        if (title := f"{ordinal(own)} {kind}") in taken:
            raise EditError(f"There is already a {title}")
        taken.add(title)
        found += _division(part, title, own, (), name)
    return found


def landings(design: Design, members: Sequence[Member], space: Space) -> list[Space]:
    """A counter whose hex would be off the map or at sea stays in the one that was clicked."""
    grid, (q, r) = design.grid, design.grid.axial(space)
    kinds = house_kinds(design.rules.name).changed(design.board.kinds).layers[TERRAIN]

    def landing(member: Member) -> Space:
        there = grid.from_axial(q + member.offset[0], r + member.offset[1])
        if there is None or any(Quality.WATER in kinds[kind] for kind in kinds_at(design.board.terrain, there)):
            return space
        return there

    return [landing(member) for member in members]


def raised(design: Design, order: Order, space: Space) -> Design:
    """With the formation's counters at the end of the order of battle. Raises `EditError`."""
    members, outline = counters_of(design, order), outline_of(design.rules)
    for member, there in zip(members, landings(design, members, space), strict=True):
        design = roster.add(design, with_keys(member.unit, id=roster.id_from(member.unit.name)), numbered=False)
        rows = [len(design.units) - 1]
        if order.arrives and outline.notes.arrival:
            turn, entry = (outline.unit[key] for key in outline.notes.arrival)
            design = roster.set_cells(design, outline.units, rows, turn, order.arrives)
            if outline.unit["hex"].applies(member.unit):
                design = roster.set_cells(design, outline.units, rows, entry, (space,))
        else:
            design = roster.place(design, rows, there)
    return design


def template_of(design: Design, rows: Sequence[int], title: str) -> Template:
    """It keeps the units' values and how they stand, but not their numbers, hexes or turns. Raises `EditError`."""
    units, outline = [design.units[row] for row in rows], outline_of(design.rules)
    if not 0 < len(units) <= MOST_MEMBERS:
        raise EditError(f"Select 1 to {MOST_MEMBERS} units to make a template of")
    division, corps = (_shared(units, key) for key in ("formation", "corps"))
    is_corps = len(units) > 1 and not division
    named = (corps if is_corps else division or units[0].name) or title
    heading = Heading(
        title=title,
        name=_NUMBER.sub("", named),
        level="corps" if is_corps else "division",
        roman=bool(_NUMBER.match(named)) and not named[0].isdigit(),
    )
    axials = [design.grid.axial(unit.hex) if unit.hex is not None else None for unit in units]
    q, r = next(filter(None, axials), (0, 0))
    cleared = [*(outline.unit[key] for key in hex_keys(design.rules)), *outline.elsewhere]
    members = []
    for unit, axial in zip(units, axials, strict=True):
        name = _NUMBER.sub("", unit.name.partition(", ")[0]) or unit.type.title()
        bare = with_keys(unit, id="", name=name, designation="", corps="", withdraws=None, release=None, within=0)
        for field in cleared:
            bare = field.put(bare, () if field.kind == "hexes" else None)
        members.append(Member(bare, (axial[0] - q, axial[1] - r) if axial else (0, 0)))
    return Template(heading, tuple(members))


def _division(members: Sequence[Member], name: str, number: int, own: Sequence[int], corps: str) -> Iterator[Member]:
    if len(members) == 1:
        unit, offset = members[0]
        yield Member(with_keys(unit, name=name, designation=str(number), formation="", corps=corps), offset)
        return
    alike, seen = Counter(member.unit.name for member in members), Counter[str]()
    for index, (unit, offset) in enumerate(members):
        seen[unit.name] += 1
        if index < len(own):
            title, short = f"{ordinal(own[index])} {unit.name}", str(own[index])
        else:
            letter = chr(ord("A") + (seen[unit.name] - 1) % 26) if alike[unit.name] > 1 else ""
            title = f"{unit.name} {letter}".strip() + f", {name}"
            short = letter or unit.designation or unit.name[:3]
        yield Member(with_keys(unit, name=title, designation=f"{short}/{number}", formation=name, corps=corps), offset)


def _parts(members: Sequence[Member]) -> list[list[Member]]:
    """A corps' divisions, and each counter that is in none."""
    parts: dict[object, list[Member]] = {}
    for index, member in enumerate(members):
        parts.setdefault(member.unit.formation or index, []).append(member)
    return list(parts.values())


def _shared(units: Sequence[Unit], key: str) -> str:
    values = {str(getattr(unit, key, "")) for unit in units}
    return values.pop() if len(values) == 1 else ""


def _names_in(design: Design, template: Template) -> set[str]:
    """Those of its own side and nation, since each nation numbers its own."""

    def army(unit: Unit) -> tuple[str, object]:
        usual = next((nation for nation, side in nations.items() if side == unit.side), None)
        return unit.side, unit.nationality or usual

    nations = outline_of(design.rules).notes.nations
    own = {army(member.unit) for member in template.members}
    units = [unit for unit in design.units if army(unit) in own]
    return {getattr(unit, key, "") for unit in units for key in ("name", "formation", "corps")}
