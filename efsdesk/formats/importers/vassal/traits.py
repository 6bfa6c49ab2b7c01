"""A piece as VASSAL writes it: a picture and a name, wrapped in traits that each have settings and a state."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from typing import NamedTuple

from efsdesk.formats.importers.vassal.sequences import items, whole

MAX_TRAITS = 2000
ADD = "+/"


class PieceError(ValueError):
    """The text is no piece. The message completes "it ..."."""


class Trait(NamedTuple):
    kind: str
    settings: str
    state: str

    def fields(self, least: int) -> list[str]:
        return items(self.settings, ";", least)


class Spot(NamedTuple):
    """A pixel of a map window. `map` is empty for a piece that is on none."""

    map: str
    x: int
    y: int

    @classmethod
    def at(cls, map: str, x: str, y: str) -> "Spot":
        return cls("" if map == "null" else map, whole(x), whole(y))

    @classmethod
    def of(cls, state: str) -> "Spot":
        """From the state of a basic piece, a stack or a deck."""
        return cls.at(*items(state, ";", 3)[:3])


@dataclass(frozen=True, eq=False)
class Piece:
    """`traits` are in the order of drawing, so the basic piece is first. `slot` is the id of its palette entry."""

    traits: tuple[Trait, ...]
    prototypes: tuple[str, ...] = ()
    slot: str = ""
    entry_name: str = ""

    @cached_property
    def image(self) -> str:
        basic = self.traits[0]
        return basic.fields(4)[2] if basic.kind == "piece" else ""

    @cached_property
    def basic_name(self) -> str:
        basic = self.traits[0]
        names = [trait.fields(1)[0] for trait in reversed(self.traits) if trait.kind == "basicName"]
        names.append(basic.fields(4)[3] if basic.kind == "piece" else "")
        return next(filter(str.strip, names), "")

    @cached_property
    def name(self) -> str:
        """Its basic name, letter for letter. One that has none is known by its entry, its layers or its picture."""
        if name := self.basic_name or self.entry_name:
            return name
        return reduce(_renamed, self.traits, "").strip() or self.image.rpartition(".")[0] or self.image

    @cached_property
    def properties(self) -> dict[str, str]:
        """Those that are plain data. An outer trait hides an inner one."""
        return {key: value for trait in self.traits for key, value in _properties(trait) if key}


class Added(NamedTuple):
    """The command that puts a piece, a stack or a deck in the game."""

    id: str
    type: str
    state: str

    @classmethod
    def read(cls, command: str) -> "Added":
        parts = items(command.removeprefix(ADD), "/")
        if not command.startswith(ADD) or len(parts) < 3:
            raise PieceError("is cut short")
        return cls(*parts[:3])

    def traits(self) -> tuple[Trait, ...]:
        types = _types(self.type)
        states = _unwrapped(self.state)
        if len(states) < len(types):
            raise PieceError("has a trait without a state")
        return tuple(Trait(*each, state) for each, state in zip(types, states, strict=False))[::-1]


def restated(traits: tuple[Trait, ...], state: str, before: str = "") -> tuple[Trait, ...]:
    """Given the state `before`, only the traits that differ from it change. Raises `PieceError`."""
    new, old = (_unwrapped(each)[: len(traits)][::-1] for each in (state, before))
    if len(new) < len(traits):
        raise PieceError("has a trait without a state")
    kept = [a == b for a, b in zip(new, old, strict=True)] if before and len(old) == len(new) else [False] * len(new)
    return tuple(t if same else t._replace(state=own) for t, own, same in zip(traits, new, kept, strict=True))


class Prototypes:
    """`missing` collects the names that pieces use and the module does not define."""

    def __init__(self, definitions: Mapping[str, str]) -> None:
        self._definitions = definitions
        self._traits: dict[str, tuple[Trait, ...]] = {}
        self.missing: set[str] = set()

    def piece(self, own: tuple[Trait, ...], entry_name: str = "", slot: str = "") -> Piece:
        """With the traits of its prototypes in their places. Raises `PieceError`."""
        traits: list[Trait] = []
        used: list[str] = []
        waiting: list[tuple[Trait, tuple[str, ...]]] = [(trait, ()) for trait in reversed(own)]
        while waiting:
            trait, within = waiting.pop()
            if trait.kind != "prototype":
                traits.append(trait)
            elif (name := trait.fields(1)[0]) not in within:
                used.append(name)
                inside = (*within, name)
                waiting += [(each, inside) for each in reversed(self._of(name))]
            if len(traits) + len(used) > MAX_TRAITS:
                raise PieceError(f"has more than the limit of {MAX_TRAITS:,} traits")
        if not traits:
            raise PieceError("has nothing but prototypes")
        return Piece(tuple(traits), tuple(used), slot or items(own[0].state, ";", 4)[3], entry_name)

    def _of(self, name: str) -> tuple[Trait, ...]:
        if name not in self._traits:
            try:
                self._traits[name] = Added.read(self._definitions.get(name, "")).traits()[1:]
            except PieceError:
                self.missing.add(name)
                self._traits[name] = ()
        return self._traits[name]


@lru_cache(maxsize=64)
def _types(text: str) -> list[tuple[str, str]]:
    parts = (each.partition(";") for each in _unwrapped(text))
    return [(kind, settings) for kind, _, settings in parts]


def _unwrapped(text: str) -> list[str]:
    """Each trait is a list of two: its own part, and all that is inside it."""
    parts: list[str] = []
    while len(parts) < MAX_TRAITS:
        own, *inner = items(text, "\t")
        parts.append(own)
        if not inner:
            return parts
        text = inner[0]
    raise PieceError(f"has more than the limit of {MAX_TRAITS:,} traits")


def _renamed(name: str, trait: Trait) -> str:
    """The level of a layer may replace the name, or add to the end or the start of it: "+ (reduced)", "Elite +"."""
    if trait.kind not in ("emb", "emb2"):
        return name
    fields, level = trait.fields(17), whole(trait.state.partition(";")[0])
    names = items(fields[16], ",") if trait.kind == "emb2" else [items(each, ",", 2)[1] for each in fields[8:]]
    if not 0 < level <= len(names) or not names[level - 1]:
        return name
    first, *more = items(names[level - 1], "+")
    if not more:
        return first
    return first + name if first else name + more[0]


def _properties(trait: Trait) -> Iterator[tuple[str, str]]:
    match trait.kind:
        case "mark":
            yield from zip(items(trait.settings, ","), items(trait.state, ","), strict=False)
        case "PROP":
            yield trait.fields(1)[0], trait.state
        case "propertysheet":
            # Each name starts with a digit for the kind of its field.
            names = [name[1:] for name in items(trait.fields(1)[0], "~") if name]
            yield from zip(names, items(trait.state, "~"), strict=False)
        case "label" if not re.search(r"[${]", trait.state):
            yield trait.fields(16)[15], trait.state.strip()
