"""What a player asks for, and why a rule says no."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from msgspec import Struct

from efsdesk.board import Space

_PIECE_FIELDS = ("piece", "pieces")
_SPACE_FIELDS = ("start", "space", "via", "path", "to", "facing")
_T = TypeVar("_T")


class Summary(Struct, frozen=True, omit_defaults=True):
    """What is known of an action without knowing its rules. A history keeps this, so no save names a class."""

    kind: str
    pieces: tuple[str, ...] = ()
    spaces: tuple[Space, ...] = ()


def _hyphenated(name: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])", "-", name).lower()


class Action(Struct, frozen=True, tag=_hyphenated):
    """One thing done by a player. Each kind is a subclass, declared beside the rule that carries it out.

    Call the fields for its counters `piece` or `pieces`, and those for its places `start`, `space`, `via`, `path`,
    `to` or `facing`: the game checks that those exist, and the window points at them. Its kind is its name with
    hyphens, or its `tag`. The briefing and the combat list look for the kinds "move" and "retreat".
    """

    @property
    def summary(self) -> Summary:
        pieces, spaces = self._values(_PIECE_FIELDS, str), self._values(_SPACE_FIELDS, int)
        return Summary(str(self.__struct_config__.tag), tuple(pieces), tuple(spaces))

    def _values(self, fields: Iterable[str], of_type: type[_T]) -> Iterator[_T]:
        for field in fields:
            value = getattr(self, field, ())
            if isinstance(value, of_type):
                yield value
            elif value is not None:
                yield from value


@dataclass(frozen=True)
class Refusal:
    """A sentence for the player, without a full stop, and the clauses behind it."""

    text: str
    rules: tuple[str, ...] = ()

    def __str__(self) -> str:
        return cited(self.text, self.rules)


class RefusedError(Exception):
    """An action was illegal. The game is unchanged."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(str(refusal))
        self.refusal = refusal


def refuse(text: str, *rules: str) -> Refusal:
    return Refusal(text, tuple(dict.fromkeys(rules)))


def together(refusals: Iterable[Refusal | None]) -> Refusal | None:
    """The first one's sentence with the clauses of all, since each of them refuses."""
    found = [refusal for refusal in refusals if refusal]
    return refuse(found[0].text, *(rule for refusal in found for rule in refusal.rules)) if found else None


def first_of(answers: Iterable[_T | None]) -> _T | None:
    """The first that says anything. The rest are not asked for."""
    return next(filter(None, answers), None)


def cited(text: str, rules: tuple[str, ...]) -> str:
    return f"{text} ({', '.join(rules)})" if rules else text
