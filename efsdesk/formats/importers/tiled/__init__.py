"""A hex map from a hexagonal Tiled map, through a table of the terrain that each tile stands for."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from efsdesk.board import Board, HexGrid, Space
from efsdesk.engine.vocabulary import Vocabulary
from efsdesk.engine.wording import counted, first_few
from efsdesk.formats.importers.imported import Imported, check_size
from efsdesk.formats.importers.numbered import grid_sentence
from efsdesk.formats.importers.tiled.files import Cell, Layer, TiledMap
from efsdesk.formats.importers.tiled.terrain import CLEAR, Glossary, Meaning

Terrains = Mapping[int, Meaning]
"""From a tile's number in the map (its gid) to what it stands for."""


def used_tiles(tiled: TiledMap) -> dict[int, int]:
    """How many cells each tile has, the commonest first."""
    return dict(Counter(gid for layer in tiled.layers for gid in layer.cells.values()).most_common())


def found_terrain(tiled: TiledMap, words: Vocabulary) -> dict[int, Meaning]:
    """For the tiles whose class, properties, Wang colours or file name tell."""
    glossary = Glossary(words)
    return {gid: meaning for gid in used_tiles(tiled) if (meaning := glossary.meaning(tiled.tile(gid)))}


def import_tiled(tiled: TiledMap, words: Vocabulary, terrains: Terrains, shape: Layer | None = None) -> Imported:
    """The hexes are the cells of `shape`, by default of the lowest layer that has any. All layers give terrain."""
    shape = shape or next(layer for layer in tiled.layers if layer.cells)
    grid, spaces = _grid(tiled, shape)
    held: defaultdict[Space, set[str]] = defaultdict(set)
    unknown, guessed, unreviewed, left = Counter[int](), Counter[int](), set(), []
    for layer in tiled.layers:
        if not layer.visible and layer is not shape:
            left.append(f'Layer "{layer.name}", which is hidden.')
            continue
        if outside := len(layer.cells.keys() - spaces.keys()):
            left.append(f'{counted(outside, "cell")} of layer "{layer.name}" where "{shape.name}" is empty.')
        for cell in layer.cells.keys() & spaces.keys():
            gid, space = layer.cells[cell], spaces[cell]
            meaning = terrains.get(gid, Meaning((), guessed=True))
            if meaning.guessed:
                (guessed if meaning.kinds else unknown)[gid] += 1
                unreviewed.add(space)
            for kind in meaning.kinds:
                rivals = (group for group in words.exclusive if kind in group)
                held[space] = set() if kind == CLEAR else held[space].difference(*rivals) | {kind}
    kinds = sorted(set().union(*held.values()))
    terrain = {kind: frozenset(space for space, here in held.items() if kind in here) for kind in kinds}
    taken = [f'From "{shape.name}": {grid_sentence(grid)}']
    if terrain:
        taken.append(f"Terrain: {', '.join(f'{len(terrain[kind]):,} {kind}' for kind in kinds)}.")
    if guessed:
        taken.append(f"Tiles whose terrain is a guess: {_listed(tiled, guessed)}.")
    if unreviewed:
        taken.append(f"Marked as not reviewed: {counted(len(unreviewed), 'hex')}.")
    if unknown:
        left.insert(0, f"Tiles with no terrain chosen: {_listed(tiled, unknown)}.")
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


def _listed(tiled: TiledMap, cells: Counter[int]) -> str:
    return first_few([tile_name(tiled, gid) for gid, _ in cells.most_common()])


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
