"""The set-up's lists of hexes, such as ownership and supply sources, and how a draft looks on the map."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from efsdesk.board import Space, link
from efsdesk.editing import roster
from efsdesk.editing.design import Design
from efsdesk.editing.fields import Field
from efsdesk.editing.outline import outline_of
from efsdesk.engine.display import Counter, Marker, Overlay, Picture, Zone


def rivals(design: Design, layer: Field) -> list[Field]:
    """The other sides' lists, where a hex can be in only one."""
    others = outline_of(design.rules).layers if layer.note.apart else ()
    return [other for other in others if other is not layer and other.path[:-1] == layer.path[:-1]]


def toggled(design: Design, held: Iterable[Space], spaces: Collection[Space], on: bool) -> tuple[Space, ...]:
    """A list of hexes with some added or taken out, in the order of their columns so that files diff well."""
    before = tuple(held)
    after = set(before).union(spaces) if on else set(before).difference(spaces)
    order = design.board.label if design.rules.vocabulary.areas else design.grid.column_row
    return before if after == set(before) else tuple(sorted(after, key=order))


def mark(design: Design, layer: Field, spaces: Collection[Space], on: bool) -> Design:
    setup = layer.put(design.setup, toggled(design, layer.get(design.setup), spaces, on))
    for other in rivals(design, layer) if on else ():
        setup = other.put(setup, toggled(design, other.get(setup), spaces, False))
    return design.with_setup(setup)


def paintable(design: Design, layer: Field, spaces: Iterable[Space]) -> list[Space]:
    """Those of the hexes under a brush that the list can hold, or holds by mistake."""
    if not layer.note.along:
        return list(spaces)
    steps, held = design.board.routes.get(layer.note.along, frozenset()), set(layer.get(design.setup))
    return [s for s in spaces if s in held or any(link(s, near) in steps for near in design.grid.neighbours(s))]


def picture(design: Design) -> Picture:
    """Drawn from the set-up itself, so that a faulty draft shows. A counter's id is its unit's index."""
    stacks: defaultdict[Space, list[Counter]] = defaultdict(list)
    for index, unit in enumerate(design.units):
        if (space := roster.shown_at(design, unit)) is not None:
            stacks[space].append(roster.counter(design, unit, str(index)))
    return Picture({space: tuple(reversed(stack)) for space, stack in stacks.items()}, tuple(_markers(design)))


def tints(design: Design, fields: Iterable[Field]) -> Overlay:
    """The lists among these fields that have no marker."""
    sides = list(design.rules.vocabulary.sides)
    zones = []
    for field in fields:
        if not field.note.marker and (spaces := field.spaces(design.setup)):
            by_side = field.note.zone == "control" and field.entry in sides
            style = f"control-{sides.index(field.entry)}" if by_side else field.note.zone
            zones.append(Zone(frozenset(spaces), style, field.title))
    return Overlay(tuple(zones))


def links(design: Design, records: Iterable[Any], fields: Collection[Field]) -> Overlay:
    """The other hexes that some records name, such as entry hexes, and their free set-up zones."""
    outline, zones = outline_of(design.rules), []
    for record in records:
        for field in fields:
            spaces = field.spaces(record)
            if spaces and field in outline.zone:
                reach = design.grid.within(spaces[0], outline.zone[1].get(record))
                zones.append(Zone(frozenset(reach), "command", "Free set-up zone"))
            elif spaces and field not in (outline.unit["hex"], outline.unit["facing"]):
                zones.append(Zone(frozenset(spaces), "limit", field.title))
    return Overlay(tuple(dict.fromkeys(zones)))


def _markers(design: Design) -> Iterator[Marker]:
    rules = design.rules
    for field in outline_of(rules).fields:
        if not field.note.marker:
            continue
        typical = next((unit for unit in rules.vocabulary.templates if unit.side == field.entry), None)
        palette = rules.faces(typical)[0].palette if typical else "marker"
        for space in field.spaces(design.setup):
            yield Marker(space, field.note.marker, palette, field.title)
        for row in field.get(design.setup) if field.columns else ():
            figure = next((column.get(row) for column in field.columns if column.kind == "text"), "")
            for space in (space for column in field.columns for space in column.spaces(row)):
                yield Marker(space, field.note.marker, palette, field.title, str(figure))
