"""Edits to the set-up's lists of hexes, such as ownership and supply sources."""

from bisect import insort
from collections.abc import Collection, Iterable
from itertools import filterfalse
from typing import Any, TypeVar

from efsdesk.board import Space, link
from efsdesk.editing.design import Design
from efsdesk.editing.fields import Field
from efsdesk.editing.outline import outline_of
from efsdesk.engine.record_shapes import Where

_FEW = 300
_Item = TypeVar("_Item", bound=Where)


def rivals(design: Design, layer: Field) -> list[Field]:
    """The other sides' lists, where a hex can be in only one."""
    others = outline_of(design.rules).layers if layer.note.apart else ()
    return [other for other in others if other is not layer and other.path[:-1] == layer.path[:-1]]


def toggled(design: Design, held: Iterable[_Item], spaces: Collection[_Item], on: bool) -> tuple[_Item, ...]:
    """A list with some hexes added or taken out: any zones, then the hexes by column, so that files diff well."""
    before, chosen = tuple(held), set(spaces)
    if not on:
        return before if chosen.isdisjoint(before) else tuple(filterfalse(chosen.__contains__, before))
    place = design.board.label if design.rules.vocabulary.areas else design.grid.column_row

    def order(item: Where) -> tuple[bool, Any]:
        return (False, item) if isinstance(item, str) else (True, place(item))

    new, after = chosen.difference(before), list(before)
    if len(new) > _FEW:
        return tuple(sorted([*before, *new], key=order))
    # Sorting half a map at each move of the brush would drag.
    for space in sorted(new, key=order):
        insort(after, space, key=order)
    return tuple(after) if new else before


def mark(design: Design, layer: Field, spaces: Collection[Space], on: bool) -> Design:
    setup = layer.put(design.setup, toggled(design, layer.get(design.setup), spaces, on))
    if on:
        for other in rivals(design, layer):
            setup = other.put(setup, toggled(design, other.get(setup), spaces, False))
    return design.with_setup(setup)


def paintable(design: Design, layer: Field, spaces: Iterable[Space]) -> list[Space]:
    """Those of the hexes under a brush that the list can hold, or holds by mistake."""
    if not layer.note.along:
        return list(spaces)
    steps, held = design.board.routes.get(layer.note.along, frozenset()), set(layer.get(design.setup))
    return [s for s in spaces if s in held or any(link(s, near) in steps for near in design.grid.neighbours(s))]
