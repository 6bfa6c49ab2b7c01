"""Which unit a typed name means: one of the design's, a ready-made counter, or a new one modelled on such a counter."""

import re
from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from efsdesk.board.naming import WHOLE, begins, likeness, words_of
from efsdesk.editing import roster
from efsdesk.editing.design import Design, EditError
from efsdesk.editing.outline import outline_of
from efsdesk.engine.scenario import Unit
from efsdesk.engine.unit_names import answers_to, usual

# Words in the name of a ready-made counter that are no part of a real unit's name.
_FILLERS = ("unit", "untried")


def unit_called(design: Design, text: str, likely_side: str | None) -> tuple[Design, int]:
    """The design, with the unit added if it is new, and the unit's row. Raises `EditError` sooner than guess a side."""
    call, units, templates = _Call(design, text, likely_side), design.units, design.rules.vocabulary.templates
    by_id = [row for row, unit in enumerate(units) if unit.id == text]
    if by_id and text not in [template.id for template in templates]:
        return design, by_id[0]
    ready, fitting = call.fitting(templates), call.fitting(units)
    named = [row for row in fitting if call.is_whole(units[row].name)]
    unplaced = set(roster.unplaced(design))
    # The name of a ready-made counter asks for one more of them, even if one that is placed has that name.
    if any(call.is_whole(templates[n].name) for n in ready):
        named = [row for row in named if row in unplaced]
    if rows := named or [row for row in fitting if row in unplaced]:
        return design, min(call.of_one_side(units, rows), key=lambda row: row not in unplaced)
    if ready:
        whole = [n for n in ready if call.is_whole(templates[n].name)]
        return roster.add(design, templates[call.of_one_side(templates, whole or ready)[0]]), len(units)
    if fitting:
        if len(rows := call.of_one_side(units, fitting)) > 1:
            raise EditError(f'"{text}" could be any of {len(rows)} units, such as {units[rows[0]].name}')
        return design, rows[0]
    return roster.add(design, call.new_unit(), numbered=False), len(units)


class _Call:
    """A typed name, taken apart. `words` are those that say neither its side nor its nation."""

    def __init__(self, design: Design, text: str, likely_side: str | None) -> None:
        self._rules, self._outline = design.rules, outline_of(design.rules)
        self._text, self._likely_side = text, likely_side
        self._sides = design.rules.vocabulary.sides
        self._allegiances = {side: side for side in self._sides} | self._outline.notes.nations
        self._sizes = self._options("size")
        typed = words_of(text)
        self._flags = [word for word in map(usual, typed) if word in self._allegiances]
        self._side = self._allegiances[self._flags[0]] if self._flags else None
        self._words = [word for word in typed if usual(word) not in self._allegiances]
        self._number = self._words[0] if self._words and self._words[0][0].isdigit() else ""

    def is_whole(self, name: str) -> bool:
        ways = (likeness(text, name) for text in (self._text, " ".join(self._words)))
        return any(far is not None and far <= WHOLE for far in ways)

    def fitting(self, units: Sequence[Unit]) -> list[int]:
        return [row for row, unit in enumerate(units) if self._fits(unit)]

    def of_one_side(self, units: Sequence[Unit], rows: list[int]) -> list[int]:
        side = self._one_of({units[row].side for row in rows})
        return [row for row in rows if units[row].side == side]

    def new_unit(self) -> Unit:
        """Under the typed name, with the size, number and nation that it gives."""
        numbers = [word for word in self._words if word[0].isdigit()]
        # Unknown words in small letters and without a number are a slip, not a name.
        if not numbers and self._text.islower() and not self._flags:
            raise EditError(f'No counter is called "{self._text}"')
        unit = self._model()
        name = re.sub(rf"(?i)^(?:{'|'.join(self._sides)})\s+(?=\d)", "", self._text)
        if name.islower():
            name = f"{name.split()[0]} {unit.name}" if self._is_short_for(name, unit) else _capitalised(name)
        unit = replace(unit, id=roster.id_from(name), name=name)
        nation = next((flag for flag in self._flags if flag in self._options("nationality")), None)
        stated = {self._outline.notes.number: numbers[0] if numbers else None, "size": self._size()}
        for key, value in (stated | {"nationality": nation}).items():
            if key and value:
                unit = self._outline.unit[key].put(unit, value)
        return unit

    def _fits(self, unit: Unit) -> bool:
        """A leading number must be the unit's own number, whole."""
        if likeness(self._text, unit.name) == 0:
            return True
        if self._side not in (None, unit.side) or not (self._words or self._flags):
            return False
        designation = roster.faces(self._rules, unit)[0].designation
        numbers = [word for word in words_of(unit.name) if word[0].isdigit()]
        if self._number and self._number not in (designation, *numbers[:1]):
            return False
        nation = unit.nationality or ""
        about = f"{unit.name} {designation} {unit.id} {nation} {getattr(unit, 'size', None) or ''}"
        # The commonest nation of a side goes without saying.
        unsaid = (*self._sides, next((n for n, side in self._outline.notes.nations.items() if side == unit.side), ""))
        flags = [flag for flag in self._flags if flag not in self._sides and (nation or flag not in unsaid)]
        return answers_to(about, " ".join(self._words + flags))

    def _model(self) -> Unit:
        """The ready-made counter that is most like the unit."""
        templates = [unit for unit in self._rules.vocabulary.templates if self._outline.unit["hex"].applies(unit)]
        by_name = [unit for unit in templates if self._is_named(unit)]
        by_type = self._of_its_type(templates)
        if not (by_name or by_type):
            raise EditError(f'No counter is called "{self._text}". Say what it is, such as infantry or artillery')
        closest = min(by_name or by_type, key=self._remoteness)
        side = self._side or self._outline.notes.one_sided.get(closest.type)
        side = side or self._one_of(self._possible_sides(closest, by_name, templates))
        own = [unit for unit in by_name + by_type if unit.side == side]
        if alike := [unit for unit in own if unit.type == closest.type]:
            # Where the name fits no counter's, the plainest of the type comes first in the list.
            return min(alike, key=self._remoteness) if closest in by_name else alike[0]
        borrowed = replace(closest, side=side)
        return self._outline.unit["nationality"].put(borrowed, None) if self._options("nationality") else borrowed

    def _of_its_type(self, templates: list[Unit]) -> list[Unit]:
        """Counters of the type that the name tells. With a size alone, as in 99th Light Division, it is the first's."""
        terms = {type: type for type in self._options("type")} | self._outline.notes.types
        told = [term for term in terms if self._has_all(words_of(term))]
        if not (told or self._size()):
            return []
        type = terms[max(told, key=lambda term: len(words_of(term)))] if told else templates[0].type
        firsts = {unit.side: unit for unit in reversed(templates)}.values()
        return [unit for unit in templates if unit.type == type] or [replace(unit, type=type) for unit in firsts]

    def _possible_sides(self, closest: Unit, named: list[Unit], templates: list[Unit]) -> set[str]:
        """Rifle and Panzer tell the side. Cavalry does not, even if only one side has such a counter ready."""
        sides = set(self._sides)
        named = [unit for unit in named if unit is closest or self._has_all(self._kind_words(unit))]
        for word in {word for unit in named for word in self._kind_words(unit) if self._has_all([word])}:
            users = {unit.side for unit in templates if word in self._kind_words(unit)}
            of_that_type = {unit.side for unit in templates if usual(unit.type) == word}
            if word not in words_of(closest.type) or of_that_type > users:
                sides &= users
        return sides or set(self._sides)

    def _one_of(self, sides: Collection[str]) -> str:
        if len(sides) == 1:
            return next(iter(sides))
        if self._likely_side in sides:
            return str(self._likely_side)
        titles = [title for side, title in self._sides.items() if side in sides]
        raise EditError(f'"{self._text}" could be {" or ".join(titles)}. Begin with the side: {titles[0]} {self._text}')

    def _kind_words(self, template: Unit) -> list[str]:
        idle = (*self._allegiances, *self._sizes, *_FILLERS)
        return [word for word in map(usual, words_of(template.name)) if word not in idle]

    def _typed_kind(self) -> list[str]:
        return [word for word in map(usual, self._words) if word not in self._sizes and not word[0].isdigit()]

    def _has_all(self, words: Iterable[str]) -> bool:
        return set(map(usual, words)) <= set(self._typed_kind())

    def _is_named(self, template: Unit) -> bool:
        """Either all that its name says was typed, or all that was typed is in its name."""
        typed = " ".join(self._typed_kind())
        return bool(typed) and (self._has_all(self._kind_words(template)) or answers_to(template.name, typed))

    def _is_short_for(self, name: str, template: Unit) -> bool:
        first, _, rest = name.partition(" ")
        return first[0].isdigit() and answers_to(template.name, rest)

    def _size(self) -> str | None:
        return next((word for word in map(usual, self._words) if word in self._sizes), None)

    def _remoteness(self, template: Unit) -> tuple[int, int, int, bool, bool]:
        """The first word counts most: a Mountain Rifle Division is a mountain unit."""
        typed, words = self._typed_kind(), self._kind_words(template)
        places = [n for n, asked in enumerate(typed) if any(begins(asked, word) for word in words)]
        other_nation = bool(self._flags) and template.nationality not in self._flags
        other_size = template.size != self._size()
        return len(words) - len(places), -len(places), min(places, default=0), other_nation, other_size

    def _options(self, key: str) -> Collection[str]:
        return self._outline.unit[key].options if key in self._outline.unit else ()


def _capitalised(name: str) -> str:
    return " ".join(word.capitalize() for word in name.split())
