"""A hex map from a hexagonal Tiled map, through a table of the terrain that each tile stands for."""

import difflib
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from efsdesk.board import Board, HexGrid, Space
from efsdesk.engine.vocabulary import Vocabulary
from efsdesk.formats.importers.imported import Imported, check_size, counted
from efsdesk.formats.importers.numbered import grid_sentence
from efsdesk.formats.importers.tiled_files import Cell, Layer, Tile, TiledMap
from efsdesk.formats.records import plain_name

CLEAR = "clear"
# Each of our names, and what tilesets call it. A ruleset takes the first of a line's names that it has.
_SYNONYMS = {
    (CLEAR,): "plain plains grass grassland field fields farm farmland open steppe meadow",
    ("woods", "forest"): "wood woods forest tree trees jungle",
    ("hill", "rough"): "hill hills rough",
    ("mountain",): "mountain mountains",
    ("marsh", "swamp"): "marsh bog wetland",
    ("swamp",): "swamp",
    ("sea",): "sea ocean water lake",
    ("town", "dot-city"): "town village",
    ("city", "partial-city"): "city",
    ("port",): "port harbor harbour",
}
_MOST_NAMED = 12

Terrains = Mapping[int, Sequence[str]]
"""From a tile's number in the map (its gid) to kinds of terrain, or to `CLEAR`."""


def used_tiles(tiled: TiledMap) -> dict[int, int]:
    """How many cells each tile has, the commonest first."""
    return dict(Counter(gid for layer in tiled.layers for gid in layer.cells.values()).most_common())


def guessed_terrain(tiled: TiledMap, words: Vocabulary) -> dict[int, tuple[str, ...]]:
    """For the tiles whose class, properties or file name tell."""
    return {gid: (kind,) for gid in used_tiles(tiled) if (kind := _guess(tiled.tile(gid), words))}


def import_tiled(tiled: TiledMap, words: Vocabulary, terrains: Terrains, shape: Layer | None = None) -> Imported:
    """The hexes are the cells of `shape`, by default of the lowest layer that has any. All layers give terrain."""
    shape = shape or next(layer for layer in tiled.layers if layer.cells)
    grid, spaces = _grid(tiled, shape)
    held: defaultdict[Space, set[str]] = defaultdict(set)
    unknown, unreviewed, left = Counter[int](), set(), []
    for layer in tiled.layers:
        if not layer.visible and layer is not shape:
            left.append(f'Layer "{layer.name}", which is hidden.')
            continue
        if outside := len(layer.cells.keys() - spaces.keys()):
            left.append(f'{counted(outside, "cell")} of layer "{layer.name}" where "{shape.name}" is empty.')
        for cell in layer.cells.keys() & spaces.keys():
            gid, space = layer.cells[cell], spaces[cell]
            if gid not in terrains:
                unknown[gid] += 1
                unreviewed.add(space)
            for kind in terrains.get(gid, ()):
                rivals = (group for group in words.exclusive if kind in group)
                held[space] = set() if kind == CLEAR else held[space].difference(*rivals) | {kind}
    kinds = sorted(set().union(*held.values()))
    terrain = {kind: frozenset(space for space, here in held.items() if kind in here) for kind in kinds}
    taken = [f'From "{shape.name}": {grid_sentence(grid)}']
    if terrain:
        taken.append(f"Terrain: {', '.join(f'{len(terrain[kind]):,} {kind}' for kind in kinds)}.")
    if unknown:
        named = [tile_name(tiled, gid) for gid, _ in unknown.most_common(_MOST_NAMED)]
        more = f" and {len(unknown) - len(named)} more" * (len(unknown) > len(named))
        marked = f"Marked as not reviewed: {counted(len(unreviewed), 'hex')}."
        left.insert(0, f"Tiles with no terrain chosen: {', '.join(named)}{more}. {marked}")
    board = Board(grid, terrain, unreviewed=frozenset(unreviewed))
    return Imported(board, tiled.source.stem, tuple(taken), (*left, *tiled.skipped))


def all_layers(tiled: TiledMap) -> Layer:
    """Every cell that any visible layer fills, or any layer if none is visible."""
    filled = [layer for layer in tiled.layers if layer.cells]
    shown = [layer for layer in filled if layer.visible] or filled
    return Layer("All layers", {cell: gid for layer in shown for cell, gid in layer.cells.items()}, True)


def tile_name(tiled: TiledMap, gid: int) -> str:
    words = tiled.tile(gid).words
    return f"{gid} ({words[0][:30]})" if words else str(gid)


def _grid(tiled: TiledMap, shape: Layer) -> tuple[HexGrid, dict[Cell, Space]]:
    xs, ys = zip(*shape.cells, strict=True)
    left, top = min(xs), min(ys)
    columns, rows = max(xs) - left + 1, max(ys) - top + 1
    check_size(tiled.source, columns, rows)
    spaces = {(x, y): (y - top) * columns + x - left for x, y in shape.cells}
    first_is_shifted = bool((left if tiled.flat else top) % 2) == tiled.odd_shifted
    absent = frozenset(range(columns * rows)).difference(spaces.values())
    grid = HexGrid(
        columns, rows, "flat" if tiled.flat else "pointy", "odd" if first_is_shifted else "even", absent=absent
    )
    return grid, spaces


def _guess(tile: Tile, words: Vocabulary) -> str | None:
    known = {CLEAR, *words.terrain}
    meanings = {
        word: kind
        for kinds, others in _SYNONYMS.items()
        for kind in reversed(kinds)
        if kind in known
        for word in others.split()
    } | {kind: kind for kind in known}
    for text in tile.words:
        parts = (part.casefold() for part in re.findall("[A-Z]?[a-z]+|[A-Z]+", text))
        for word in (plain_name(text), *parts):
            if close := difflib.get_close_matches(word, meanings, n=1, cutoff=0.92):
                return meanings[close[0]]
    return None
