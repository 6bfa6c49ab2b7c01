"""What the lists of kinds, nations, unit types and symbols have in common, so that one form serves them all."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from itertools import count
from typing import TypeVar

from efsdesk.editing.design import Design, EditError
from efsdesk.editing.lines import Line, Value
from efsdesk.editing.roster import id_from
from efsdesk.engine.record_shapes import plain_name
from efsdesk.formats.terrain_kinds import MAX_TEXT

NAME = "name"
_T = TypeVar("_T")


class Catalogue(ABC):
    """The rule system's things of one sort, which can be changed, and the design's own. Edits raise `EditError`."""

    title: str
    noun: str
    advice: str

    @abstractmethod
    def known(self, design: Design) -> Mapping[str, str]:
        """The rule system's, each with its title."""

    @abstractmethod
    def written(self, design: Design) -> Mapping[str, str]:
        """Those that the design adds or changes, each with its title."""

    @abstractmethod
    def lines(self, design: Design, name: str) -> list[Line]: ...

    @abstractmethod
    def used_by(self, design: Design, name: str) -> str:
        """Such as "3 hexes", or nothing."""

    @abstractmethod
    def fate(self, design: Design, name: str) -> str:
        """A sentence on what deleting it does to whatever uses it."""

    @abstractmethod
    def changed(self, design: Design, name: str, key: str, value: Value) -> Design: ...

    @abstractmethod
    def without(self, design: Design, name: str) -> Design:
        """A known one is as the rule system has it again."""

    @abstractmethod
    def _added(self, design: Design, name: str, model: str) -> Design: ...

    @abstractmethod
    def _renamed(self, design: Design, old: str, new: str) -> Design:
        """With everything that names it."""

    def titles(self, design: Design) -> dict[str, str]:
        """The design's own come first."""
        known, written = self.known(design), self.written(design)
        return {name: written[name] for name in written if name not in known} | {**known, **written}

    def add(self, design: Design, model: str) -> tuple[Design, str]:
        """A new one that is like `model`, and its name."""
        stem, taken = f"new-{id_from(self.noun)}", self.titles(design)
        name = next(name for n in count(1) if (name := f"{stem}-{n}".removesuffix("-1")) not in taken)
        return self._added(design, name, model), name

    def rename(self, design: Design, name: str, title: str) -> tuple[Design, str]:
        """Its name in files follows the title, unless the rules know it by that name."""
        title = " ".join(title.split())
        new = name if name in self.known(design) else plain_name(id_from(plain_name(title)))
        if not new or max(len(title), len(new)) > MAX_TEXT:
            raise EditError(f"A name needs a letter or a digit, and has at most {MAX_TEXT} characters")
        others = {other: word for other, word in self.titles(design).items() if other != name}
        if new in others or title.casefold() in map(str.casefold, others.values()):
            raise EditError(f'There is a {self.noun} called "{others.get(new, title)}" already')
        design = design if new == name else self._renamed(design, name, new)
        return self.changed(design, new, "title", "" if title == usual_title(new) else title), new


def usual_title(name: str) -> str:
    return name.replace("-", " ").capitalize()


def with_key_renamed(things: Mapping[str, _T], old: str, new: str) -> dict[str, _T]:
    """In the same order, which can be that of rank."""
    return {new if name == old else name: thing for name, thing in things.items()}


def without_keys(things: Mapping[str, _T], gone: Collection[str]) -> dict[str, _T]:
    return {name: thing for name, thing in things.items() if name not in gone}
