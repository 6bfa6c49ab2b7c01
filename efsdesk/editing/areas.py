"""Edits to a map of areas: drawing, reshaping and removing them, and saying which of them border each other."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import msgspec

from efsdesk.board import Area, AreaMap, Board, Border, Point, Space, link
from efsdesk.board.geometry import Ring
from efsdesk.board.shapes import polygon_of
from efsdesk.editing.design import Design, EditError
from efsdesk.engine.ruleset import Ruleset
from efsdesk.formats.area_maps import MAX_AREAS
from efsdesk.formats.records import Reader, as_table

_LEAST_SIZE = 100.0


def blank(rules: Ruleset, title: str = "Untitled") -> Design:
    assert rules.placing
    setup = msgspec.structs.replace(rules.placing.starter(), title=title)
    return Design(rules, Board(AreaMap((), frozenset(), 1600, 1100)), setup)


def shape_of(design: Design) -> AreaMap:
    assert isinstance(design.board.geometry, AreaMap)
    return design.board.geometry


def with_shape(design: Design, **changes: Any) -> Design:
    return design.with_board(replace(design.board, geometry=replace(shape_of(design), **changes)))


def change(design: Design, space: Space, **changes: Any) -> Design:
    areas = shape_of(design).areas
    return with_shape(design, areas=(*areas[:space], replace(areas[space], **changes), *areas[space + 1 :]))


def add(design: Design, ring: Sequence[Point], sea: bool) -> Design:
    """The new area is the last. It borders nothing until the designer says so."""
    shape = shape_of(design)
    if shape.count >= MAX_AREAS:
        raise EditError(f"A map has at most {MAX_AREAS:,} areas")
    names = (f"{'Sea zone' if sea else 'Territory'} {n}" for n in count(1))
    name = next(name for name in names if shape.find(name) is None)
    return with_shape(design, areas=(*shape.areas, Area(name, (_sound(ring),), sea)))


def add_island(design: Design, space: Space, ring: Sequence[Point]) -> Design:
    return change(design, space, rings=(*shape_of(design).areas[space].rings, _sound(ring)))


def rename(design: Design, space: Space, name: str) -> Design:
    name = " ".join(name.split())
    if not name or shape_of(design).find(name) not in (None, space):
        raise EditError(f'Another area is called "{name}"' if name else "An area needs a name")
    return change(design, space, name=name)


def remove(design: Design, space: Space) -> Design:
    """Its units, and mines that face it, go with it."""
    old = shape_of(design)

    def renumbered(other: Space) -> Space:
        return other - 1 if other > space else other

    links = frozenset((renumbered(a), renumbered(b)) for a, b in old.links if space not in (a, b))
    kept = design.with_units(tuple(unit for unit in design.units if space not in (unit.hex, unit.facing)))
    smaller = with_shape(design, areas=(*old.areas[:space], *old.areas[space + 1 :]), links=links)
    # Read back by name, which renumbers every area that the set-up names and leaves out the one that is gone.
    setup = Reader(shape_of(smaller)).record(as_table(kept.setup, old), design.rules.setup_type, ())
    assert setup
    return smaller.with_setup(setup)


def move_corner(design: Design, corner: Point, to: Point | None) -> Design:
    """In every area that has this corner, so that a shared border stays shared. None removes it."""

    def moved(area: Area) -> Area:
        if not any(corner in ring for ring in area.rings):
            return area
        rings = [tuple(q for p in ring if (q := to if p == corner else p)) for ring in area.rings]
        sound = tuple(ring for ring in rings if len(set(ring)) > 2)
        if not sound:
            raise EditError(f"{area.name} needs three corners. To remove it, use Delete")
        return replace(area, rings=sound)

    return with_shape(design, areas=tuple(map(moved, shape_of(design).areas)))


def split_side(design: Design, side: tuple[Point, Point], at: Point) -> Design:
    """Put a new corner between two others, in every area that has that side."""

    def split(ring: Ring) -> Ring:
        corners = []
        for corner, following in zip(ring, (*ring[1:], ring[0]), strict=True):
            corners.append(corner)
            if {corner, following} == set(side):
                corners.append(at)
        return tuple(corners)

    areas = tuple(replace(area, rings=tuple(map(split, area.rings))) for area in shape_of(design).areas)
    return with_shape(design, areas=areas)


def set_borders(design: Design, borders: Iterable[Border], on: bool) -> Design:
    chosen, links = {link(*border) for border in borders}, shape_of(design).links
    return with_shape(design, links=links | chosen if on else links - chosen)


def proposed_borders(design: Design) -> list[Border]:
    """Areas whose outlines run side by side, and that are not yet said to border each other."""
    shape = shape_of(design)
    return sorted(shape.shapes.touching() - shape.links)


def _sound(ring: Sequence[Point]) -> Ring:
    corners = tuple(dict.fromkeys(ring))
    if len(corners) < 3 or polygon_of(corners).area < _LEAST_SIZE:
        raise EditError("An outline needs three corners, with some room between them")
    return corners
