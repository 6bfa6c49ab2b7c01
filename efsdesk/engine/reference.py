"""A ruleset's clauses and charts, read from the bundled resources."""

import re
from functools import cache
from typing import Literal, NamedTuple

import msgspec

from efsdesk.bundle import resource

CLAUSE_ID = re.compile(r"(?<![A-Za-z-])(?:[A-Z]{2,}-)+\d+")
Standing = Literal["sourced", "borrowed", "reading", "house"]
STANDINGS = {
    "sourced": "Stated in a source for this edition",
    "borrowed": "Borrowed from another edition to fill a hole",
    "reading": "Includes our reading, where the rule as known is open",
    "house": "A house value: no source gave it",
}
TAG_KEY = "Within a clause, [S] ends a sourced phrase, [B] a borrowed one and [H] a house value."


class Clause(msgspec.Struct, frozen=True):
    """`note` says how the program reads the clause, or what of it is not enforced.

    One with an `option` holds only while that is on, and then overrules those in `changes`.
    """

    id: str
    section: str
    text: str
    standing: tuple[Standing, ...]
    enforced: bool = True
    note: str = ""
    option: str = ""
    title: str = ""
    changes: tuple[str, ...] = ()


class RuleOption(NamedTuple):
    """A switch among a game's `options`, and the clause that says what it does."""

    key: str
    title: str
    clause: str
    on: bool

    def __str__(self) -> str:
        return f"{self.title} ({self.clause})"


@cache
def clauses_of(rules: str) -> tuple[Clause, ...]:
    return msgspec.convert(resource(f"rules/{rules}.toml")["clauses"], tuple[Clause, ...])


@cache
def charts_of(rules: str) -> dict[str, object]:
    return resource(f"charts/{rules}.toml")
