"""One map from the parts of a board, or of several, in which each hex has the label that VASSAL reports for it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

from msgspec import structs

from efsdesk.board import HEX_SIZE, Board, HexGrid, Numbering, Sheet, Space
from efsdesk.board.numbering import LabelTable
from efsdesk.board.underlay import Underlay, rounded
from efsdesk.engine.wording import counted, first_few_quoted
from efsdesk.formats.importers.numbered import Numbers, affine, lay_board, underlay_for
from efsdesk.formats.importers.vassal.boards import Tile
from efsdesk.formats.importers.vassal.tiles import short_names
from efsdesk.formats.importers.vassal.zones import Part, writable

# In hexes: how far a sheet's centres may stray from the main grid. Scanned sheets never meet exactly.
_MOST_STRAY = 0.3
# A zone is a sheet if it has this share of the hexes in the block around it.
_SHEET_SHARE = 0.8

Placed = Mapping[Space, Numbers]
_KNOWN_NUMBERINGS = ("HexGridNumbering", "ObliqueHexGridNumbering")


@dataclass(frozen=True)
class Joined:
    """`strays` lie on another grid and are left out. `twins` are hexes whose label an earlier hex has.

    `placing` says where the hexes lie among the pixels of the whole.
    """

    board: Board
    placing: Underlay
    strays: list[Part]
    twins: list[tuple[str, str]]


def join(source: Path, parts: Sequence[Part]) -> Joined:
    """The part with the most hexes sets the grid."""
    main = max(parts, key=lambda part: len(part.hexes))
    lie, strays = main.lie, []
    owners: dict[Numbers, tuple[Part, Numbers]] = {}
    for part in parts:
        if (places := _on_grid_of(main, part)) is None:
            strays.append(part)
        else:
            owners = {there: (part, at) for there, at in zip(places, part.hexes, strict=True)} | owners
    laid = lay_board(source, lie, owners, main.printed.style)
    placed: dict[Part, dict[Space, Numbers]] = {part: {} for part in parts}
    for there, (part, at) in owners.items():
        placed[part][laid.spaces[there]] = at
    placed = {part: hexes for part, hexes in placed.items() if hexes}
    grid, twins = _labelled(source, laid.board.grid, main, placed)
    placing = underlay_for(laid, lie, "", (0, 0), 0)
    if any(part.lie != lie for part in placed):
        placing = _fitted(placing, grid, placed)
    return Joined(replace(laid.board, geometry=grid), placing, strays, twins)


def _on_grid_of(main: Part, part: Part) -> list[Numbers] | None:
    """The main grid's numbers for the hexes of a part, if they are hexes of that grid too."""
    lie, own = main.lie, part.lie
    if own == lie:
        return part.hexes
    size = math.hypot(*lie.place)
    if own.flat != lie.flat or not math.isclose(math.hypot(*own.place), size, rel_tol=0.1):
        return None
    centres = [own.centre(*at) for at in part.hexes]
    places = [lie.nearest(centre) for centre in centres]
    misses = (math.dist(lie.centre(*at), centre) for at, centre in zip(places, centres, strict=True))
    return places if all(miss <= _MOST_STRAY * size for miss in misses) else None


def _fitted(picture: Underlay, grid: HexGrid, placed: Mapping[Part, Placed]) -> Underlay:
    """Sharing out the small differences between the sheets' grids."""
    centres = [grid.centre(space) for hexes in placed.values() for space in hexes]
    pixels = [part.lie.centre(*at) for part, hexes in placed.items() for at in hexes.values()]
    origin, across, down = map(rounded, affine([(x / HEX_SIZE, y / HEX_SIZE) for x, y in centres], pixels))
    return replace(picture, origin=origin, across=across, down=down)


def _labelled(
    source: Path, grid: HexGrid, main: Part, placed: Mapping[Part, Placed]
) -> tuple[HexGrid, list[tuple[str, str]]]:
    """A numbering says what it can, sheets say more, and the hexes that are still wrong get their own labels."""
    wishes = {part: {space: part.label(at) for space, at in hexes.items()} for part, hexes in placed.items()}
    numbering = grid.numbering if grid.numbering.is_writable() else Numbering()
    grid = replace(grid, numbering=numbering)
    # Where only zones have hexes and they are named differently, each is a sheet, and none speaks for the whole map.
    alike = all(part.pattern == main.pattern for part in placed if part.tells_hexes_apart)
    whole = alike or (main.zone.element is None and not main.sheet)
    if whole and _wrong(grid, wishes.get(main, {})):
        grid = replace(grid, numbering=structs.replace(numbering, pattern=main.pattern))
    for part, hexes in placed.items():
        if (part.sheet or _wrong(grid, wishes[part])) and (sheet := _sheet(source, grid, part, hexes, wishes[part])):
            grid = replace(grid, sheets=(*grid.sheets, sheet))

    wanted = {space: label for labels in wishes.values() for space, label in labels.items()}
    distinct = LabelTable(grid.count, wanted.items()).labels
    twins = [(label, distinct[space]) for space, label in wanted.items() if distinct[space] != label]
    own = [(space, distinct[space]) for space in sorted(wanted) if grid.number(space) != distinct[space]]
    # An absent hex may have taken a label first.
    trial = replace(grid, labels=tuple(own))
    own += [(space, distinct[space]) for space in wanted if distinct[space] != trial.label(space)]
    return replace(grid, labels=tuple(sorted(set(own)))), twins


def _wrong(grid: HexGrid, wishes: Mapping[Space, str]) -> bool:
    return any(grid.number(space) != label for space, label in wishes.items())


def _sheet(source: Path, grid: HexGrid, part: Part, hexes: Placed, wishes: Mapping[Space, str]) -> Sheet | None:
    if (part.zone.element is None and not part.sheet) or not part.tells_hexes_apart:
        return None
    columns, rows = zip(*map(grid.column_row, hexes), strict=True)
    across, down = range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)
    free = [space for space in grid.block(across, down) if grid.sheet_of(space) is None]
    numbering = lay_board(source, part.lie, hexes.values(), part.printed.style).board.grid.numbering
    if len(hexes) < _SHEET_SHARE * len(free) or not numbering.is_writable():
        return None
    name = writable(part.sheet or part.zone.name) or "Unnamed"
    while any(name.casefold() == other.name.casefold() for other in grid.sheets):
        name += "'"
    sheet = Sheet(name=name, left=across[0], top=down[0], columns=len(across), rows=len(down))
    if not _wrong(grid, wishes):
        return sheet
    sheet = structs.replace(sheet, numbering=numbering)
    if _wrong(replace(grid, sheets=(sheet,)), wishes):
        return structs.replace(sheet, numbering=structs.replace(numbering, pattern=part.pattern))
    return sheet


def name_sheets(tiles: Sequence[Tile], parts: dict[int, list[Part]]) -> dict[int, str]:
    """Each board becomes a sheet. Returns the prefix that each one's labels got, if the boards repeat labels."""
    labels = [{part.label(at) for part in own for at in part.hexes} for own in parts.values()]
    # Where numbers run on from board to board, only the hexes of a seam are on both.
    repeated = any(len(a & b) > min(len(a), len(b)) / 3 for a, b in combinations(labels, 2))
    prefixes = {}
    for n, name in zip(list(parts), short_names([tiles[n].grid.name for n in parts]), strict=True):
        prefixes[n] = prefix = f"{writable(name)[:30].strip()}-" if repeated else ""
        lone = sum(part.tells_hexes_apart for part in parts[n]) == 1
        parts[n] = [
            replace(part, pattern=writable(prefix + part.pattern), sheet=name if lone else f"{name} {part.zone.name}")
            for part in parts[n]
        ]
    return prefixes


def told_apart(parts: list[Part], left: list[str]) -> Iterator[Part]:
    """A zone that mostly repeats the labels of earlier ones gets its name in front of them."""
    seen: set[str] = set()
    for part in parts:
        labels = set(map(part.label, part.hexes))
        if len(labels & seen) > len(labels) / 2 and part.zone.element is not None:
            left.append(f'The labels in "{part.zone.name}", which repeat others. Here they start with its name.')
            yield replace(part, pattern=writable(f"{part.zone.name}-{part.pattern}"))
        else:
            yield part
        seen |= labels


def label_losses(parts: list[Part], joined: Joined) -> Iterator[str]:
    if strays := [part.zone.name if part.zone.element is not None else "Background" for part in joined.strays]:
        names = first_few_quoted(strays)
        yield f"Hexes that do not lie on the main grid: {names}. Each can be imported as a map of its own."
    kinds = {part.printed.kind for part in parts}
    if "" in kinds:
        yield "Hex numbers: the module has none, so the hexes have ours."
    for kind in sorted(kinds - {"", *_KNOWN_NUMBERINGS}):
        yield f"Hex numbers that come from the module's own program ({kind}). Here they are numbered as usual."
    if inexact := [part.zone.name for part in parts if not part.exact]:
        yield f"The exact labels in {first_few_quoted(inexact)}, which depend on the game's state or hold a slash."
    if joined.twins:
        first, second = joined.twins[0]
        yield f"{counted(len(joined.twins), 'label')} that the module uses again: a second {first} is {second} here."
