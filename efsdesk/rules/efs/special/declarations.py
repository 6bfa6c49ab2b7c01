"""What the special units declare, gathered for the file reader, the editor and the rule reference.

A `rulebook` is a line "# Section", and then the clauses. Each goes on in indented lines, and may end in a note:

    GRD-3 (sourced, house) Its text.
        Note: How the program reads it.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

import msgspec

from efsdesk.engine.reference import Clause
from efsdesk.engine.vocabulary import Vocabulary, Word
from efsdesk.rules.efs.profile import KINDS
from efsdesk.rules.efs.setup import TRAITS, EfsSetup, EfsUnit, Options
from efsdesk.rules.efs.special.base import Special
from efsdesk.rules.efs.terms import SOVIET
from efsdesk.rules.efs.variants import DEFENDER_ORDERS_FIRST, Variant

_CLAUSE = re.compile(r"(?P<id>\S+) \((?P<standing>.*?)\) (?P<text>.*?)(?: Note: (?P<note>.*))?")
_FURTHER_FACTS = "Further facts on special units"


def unit_types(specials: Sequence[Special]) -> dict[str, Word]:
    return {name: special.words.get(name, Word()) for special in specials for name in special.kinds}


def unit_traits(specials: Sequence[Special]) -> dict[str, Word]:
    return {
        name: special.words.get(name, Word())
        for special in specials
        for name in (*special.traits, *special.words)
        if name not in special.kinds
    }


def variants(specials: Sequence[Special]) -> list[Variant]:
    """All the optional rules, in the order of their clauses."""
    found = [DEFENDER_ORDERS_FIRST, *(variant for special in specials for variant in special.variants)]
    return sorted(found, key=lambda variant: int(variant.id.rpartition("-")[2]))


def records(specials: Sequence[Special]) -> tuple[type[EfsUnit], type[EfsSetup]]:
    """A unit and a set-up as files may have them: `type` and `traits` take only the names that are declared.

    The set-up's options have a switch for each variant.
    """
    literal: Any = Literal
    a_type, a_trait = literal[(*KINDS, *unit_types(specials))], literal[(*TRAITS, *unit_traits(specials))]
    unit = _narrowed(EfsUnit, ("type", a_type), ("traits", _many(a_trait), ()))
    options = _narrowed(Options, *map(_switch, variants(specials)))
    return unit, _narrowed(EfsSetup, ("options", options, options()), ("units", _many(unit), ()))


def _switch(variant: Variant) -> tuple[str, object, bool]:
    told = msgspec.Meta(title=variant.title, description=f"{variant.help} ({variant.id})")
    return variant.field, Annotated[bool, told], False


def _narrowed(record: type[msgspec.Struct], *fields: Any) -> Any:
    return msgspec.defstruct(record.__name__, fields, bases=(record,), frozen=True, kw_only=True)


def _many(item: Any) -> Any:
    return tuple[item, ...]


def clauses(specials: Sequence[Special]) -> list[Clause]:
    """The SPC clauses, which are numbered across all the units, and then each unit's own section."""
    found = [clause for special in specials for clause in _read(special.rulebook)]
    further = [clause for clause in found if clause.section == _FURTHER_FACTS]
    further.sort(key=lambda clause: int(clause.id.removeprefix("SPC-")))
    return further + [clause for clause in found if clause.section != _FURTHER_FACTS]


def _read(rulebook: str) -> Iterator[Clause]:
    section = ""
    for line in re.sub(r"\n +", " ", rulebook).strip().splitlines():
        if line.startswith("# "):
            section = line.removeprefix("# ")
        elif found := _CLAUSE.fullmatch(line):
            under = _FURTHER_FACTS if line.startswith("SPC-") else section
            yield msgspec.convert(
                found.groupdict("") | {"section": under, "standing": found["standing"].split(", ")}, Clause
            )
        else:
            raise ValueError(f'A clause is written "ID (standing) text", not "{line}"')


def wrong_side(words: Vocabulary, unit: EfsUnit) -> Iterator[tuple[str, str]]:
    """For each type or trait that only the other side has: the key, and the end of a sentence on that."""
    for name in (unit.type, *unit.traits):
        word = words.unit_types.get(name) or words.unit_traits.get(name)
        if word and word.side not in ("", unit.side):
            owners = "the Soviets have" if word.side == SOVIET else "the Axis has"
            yield "side", f"is {unit.side.capitalize()}, but only {owners} {name} units"


def idle_keys(words: Vocabulary, unit: EfsUnit) -> Iterator[tuple[str, str]]:
    """Each key or trait that the unit has without the special unit that uses it, and the end of a sentence on that."""
    has, named = {unit.type, *unit.traits}, {**words.unit_types, **words.unit_traits}
    for key in dict.fromkeys(key for word in named.values() for key in word.keys):
        # Ordinary guns have a range too.
        if key != "range" and getattr(unit, key) is not None:
            users = [name for name, word in named.items() if key in word.keys]
            if has.isdisjoint(users):
                yield key, f'has "{key}", which does nothing {_without(words, users)}'
    for trait, word in words.unit_traits.items():
        if word.needs and trait in has and has.isdisjoint(word.needs):
            yield "traits", f'has the trait "{trait}", which does nothing {_without(words, word.needs)}'


def _without(words: Vocabulary, names: Sequence[str]) -> str:
    what = "type" if names[0] in words.unit_types else "trait"
    return f"without the {what} " + " or ".join(f'"{name}"' for name in names)
