"""Copying a region with all that is in it, and putting it down elsewhere in the same shape."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

import msgspec

from efsdesk.board import HexGrid, Space
from efsdesk.board.drawings import MOST_DRAWINGS
from efsdesk.editing import drawing, layers, roster
from efsdesk.editing.design import Design, EditError
from efsdesk.editing.hex_references import renumbering
from efsdesk.editing.map_drawings import lying_in
from efsdesk.editing.outline import outline_of
from efsdesk.editing.reshaping import Move, moved_board, relocated
from efsdesk.editing.translation import with_kinds_used
from efsdesk.engine.record_shapes import shape_of

_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Clip:
    """Some hexes of a design. `anchor` is the one that lands where the designer points."""

    source: Design
    spaces: frozenset[Space]
    anchor: Space

    @classmethod
    def of(cls, design: Design, spaces: Collection[Space]) -> "Clip":
        grid = design.grid
        x, y = (sum(axis) / len(spaces) for axis in zip(*map(grid.centre, spaces), strict=True))
        middle = min(sorted(spaces), key=lambda s: abs(grid.centre(s)[0] - x) + abs(grid.centre(s)[1] - y))
        return cls(design, frozenset(spaces), middle)

    def shift_to(self, grid: HexGrid, target: Space) -> Move:
        """Where any hex of the source lands. Axial steps keep shapes between odd and even columns."""
        old = self.source.grid
        (to_q, to_r), (from_q, from_r) = grid.axial(target), old.axial(self.anchor)

        def shift(space: Space) -> Space | None:
            q, r = old.axial(space)
            return grid.from_axial(q + to_q - from_q, r + to_r - from_r)

        return shift

    def footprint(self, grid: HexGrid, target: Space) -> frozenset[Space]:
        return frozenset(s for s in map(self.shift_to(grid, target), self.spaces) if s is not None)


def cleared(design: Design, spaces: Collection[Space]) -> Design:
    """Without the map's features, the set-up's marks and the units in these hexes."""
    design = design.with_board(drawing.erase_all(design.board, spaces))
    for layer in outline_of(design.rules).layers:
        design = layers.mark(design, layer, spaces, on=False)
    return design.with_units(tuple(unit for unit in design.units if unit.hex not in spaces))


def pasted(design: Design, clip: Clip, target: Space) -> Design:
    """The clip replaces the map under it. Its units join those there, with new ids where theirs are taken."""
    source, grid = clip.source, design.grid
    if source.rules is not design.rules or source.grid.orientation != grid.orientation:
        raise EditError("That region is from a map with other rules, or whose hexes point the other way")
    shift = clip.shift_to(grid, target)
    landing = {space: shift(space) for space in clip.spaces}
    copied = replace(source.board, drawings=lying_in(source.board, clip.spaces))
    piece = moved_board(copied, source.words, grid, landing.get)
    board = drawing.erase_all(design.board, clip.footprint(grid, target))
    board = replace(
        board,
        terrain=_joined(board.terrain, piece.terrain),
        borders=_joined(board.borders, piece.borders),
        routes=_joined(board.routes, piece.routes),
        names=board.names + piece.names,
        drawings=(board.drawings + piece.drawings)[:MOST_DRAWINGS],
    )
    design = design.with_board(with_kinds_used(board, design.rules, source.board))
    for layer in outline_of(design.rules).layers:
        marked = (landing.get(space) for space in layer.spaces(source.setup))
        design = layers.mark(design, layer, [space for space in marked if space is not None], on=True)
    same_map = source.grid == grid
    for unit in source.units:
        if unit.hex is not None and unit.hex in clip.spaces:

            def move(space: Space, facing: Space | None = unit.facing) -> Space | None:
                if space in clip.spaces or space == facing:
                    return shift(space)
                # A home city outside the region stays where it is.
                return space if same_map else None

            design = roster.add(design, relocated(unit, shape_of(type(unit)), move), numbered=False)
    return design


def shifted(design: Design, clip: Clip, target: Space) -> Design:
    """Move a region of this design."""
    if target == clip.anchor:
        return design
    moved = pasted(cleared(design, clip.spaces), clip, target)
    shift, outline = clip.shift_to(design.grid, target), outline_of(design.rules)

    def follow(space: Space) -> Space | None:
        return shift(space) if space in clip.spaces else space

    # Whatever names one of its hexes follows it: an objective, a home city, a zone, an event.
    setup = relocated(design.setup, shape_of(design.rules.setup_type), follow)
    zones = {name: tuple(dict.fromkeys(hexes)) for name, hexes in setup.zones.items()}
    setup = msgspec.structs.replace(setup, zones=zones)
    for layer in outline.layers:
        setup = layer.put(setup, layer.get(moved.setup))
    units = []
    for old, new in zip(design.units, setup.units, strict=True):
        facing = old.facing
        if facing is not None and old.hex in clip.spaces:
            facing = None if new.hex is None else shift(facing)
        units.append(msgspec.structs.replace(new, facing=facing))
    return renumbering(design.grid, moved.with_setup(setup).with_units(tuple(units)), follow).design


def _joined(layer: Mapping[str, frozenset[_Item]], more: Mapping[str, frozenset[_Item]]) -> dict[str, frozenset[_Item]]:
    return {**layer, **{kind: layer.get(kind, frozenset()) | items for kind, items in more.items()}}
