"""All of a phase's attacks in one list, as plain records for the window."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.engine.actions import Action
from efsdesk.engine.display import Tone
from efsdesk.engine.prompts import Offer
from efsdesk.engine.worksheet import Worksheet


class Cell(NamedTuple):
    """One fact about an attack, such as its supply. `offers` change it."""

    text: str
    tone: Tone = "plain"
    detail: str = ""
    offers: tuple[Offer, ...] = ()


class Row(Struct, frozen=True):
    """An attack that is still to be fought, or if it is only `possible`, one that could be.

    `open` makes it the `current` one. That must be done before its `button` or an offer of its `cells` is taken,
    unless that is an override.
    """

    space: Space
    title: str
    attackers: tuple[str, ...]
    sheet: Worksheet
    cells: Mapping[str, Cell] = {}
    current: bool = False
    possible: bool = False
    open: Action | None = None
    button: Offer | None = None
    pieces: tuple[str, ...] = ()
    """The ids of the `attackers`."""


class Result(NamedTuple):
    """An attack that has been fought."""

    space: Space
    title: str
    odds: str
    text: str


class Duty(NamedTuple):
    """What the rules ask for before the attacks can be made. Each remedy is a label and its actions."""

    space: Space
    text: str
    remedies: tuple[tuple[str, tuple[Action, ...]], ...] = ()


class Desk(Struct, frozen=True):
    """`side` attacks. `go_on` is what resolving all does next, or None while there is a real decision to make.

    `standing` are the attacker's standing choices about results, by topic.
    """

    side: str
    results: tuple[Result, ...] = ()
    rows: tuple[Row, ...] = ()
    duties: tuple[Duty, ...] = ()
    go_on: Offer | None = None
    standing: Mapping[str, tuple[Offer, ...]] = {}

    @property
    def to_fight(self) -> list[Row]:
        return [row for row in self.rows if not row.possible]
