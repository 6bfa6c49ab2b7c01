"""A combat's arithmetic, line by line. One worksheet serves the preview, the resolution and the log."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from msgspec import Struct

from efsdesk.engine.actions import Refusal

Number = int | Fraction


class Item(Struct, frozen=True):
    """A line that adds `value` to a total, or with None only explains."""

    text: str
    value: Number | None = None
    rules: tuple[str, ...] = ()


@dataclass(frozen=True)
class Worksheet:
    """`faces` is the result for each face of the die, with the modifier applied; `meanings` explains each result.

    `provisional` is set while a strength is unknown, and says what it could be. `hint` tells how many more
    points reach the next column. A combat that no single die settles gives `outcomes` instead of `faces`.
    Where the results are many, `risks` sums them up in a line for each side.
    """

    title: str
    refusal: Refusal | None = None
    attack_items: tuple[Item, ...] = ()
    defense_items: tuple[Item, ...] = ()
    modifiers: tuple[Item, ...] = ()
    notes: tuple[Item, ...] = ()
    odds: str = ""
    columns: tuple[str, ...] = ()
    faces: tuple[str, ...] = ()
    meanings: Mapping[str, str] = field(default_factory=dict)
    hint: str = ""
    provisional: str = ""
    outcomes: Mapping[str, Fraction] | None = None
    risks: tuple[str, ...] = ()

    @property
    def attack(self) -> Number:
        return total(self.attack_items)

    @property
    def defense(self) -> Number:
        return total(self.defense_items)

    @property
    def drm(self) -> Number:
        return total(self.modifiers)

    @property
    def chances(self) -> dict[str, Fraction]:
        if self.outcomes is not None:
            return dict(self.outcomes)
        return {result: Fraction(self.faces.count(result), len(self.faces)) for result in self.faces}

    @property
    def rules(self) -> tuple[str, ...]:
        """The clauses that refused the combat or changed a figure."""
        if self.refusal:
            return self.refusal.rules
        items = (*self.attack_items, *self.defense_items, *self.modifiers, *self.notes)
        return tuple(dict.fromkeys(rule for item in items for rule in item.rules))


def total(items: tuple[Item, ...] | list[Item]) -> Number:
    return sum(item.value or 0 for item in items)


def figure(number: Number) -> str:
    """A number as players write it: 3, 3½, 2/7."""
    above, below = number.as_integer_ratio()
    whole, part = divmod(abs(above), below)
    if glyph := {(1, 2): "½", (1, 4): "¼", (3, 4): "¾"}.get((part, below)):
        return f"{'-' * (above < 0)}{whole or ''}{glyph}"
    return f"{above}/{below}" if part else str(above)


def percent(chance: Fraction | float) -> str:
    """It never rounds to nothing or to certainty."""
    if 0 < min(chance, 1 - chance) < 0.001:
        return "under 0.1%" if chance < 0.5 else "over 99.9%"
    return f"{round(float(chance * 100), 1):g}%"
