"""The pixels of each hex, of a strip along each hexside, and of a strip across it, where a route would run."""

import math
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageFilter

from efsdesk.board import HEX_SIZE, Board, Border, Space
from efsdesk.board.underlay import Underlay
from efsdesk.editing.design import EditError
from efsdesk.formats.pictures.pixels import decode_picture

Bytes = NDArray[np.uint8]
Floats = NDArray[np.float32]

CHANNELS = 8
# Enough to tell a railway's ties from a road's dashes. A huge map makes do with fewer.
_PIXELS_A_HEX, _MOST_PIXELS = 48, 60e6
_BATCH, _MOST_HEXES = 2000, 100_000


def _lattice(along: float, rows: int, across: float, columns: int) -> Floats:
    axes = np.linspace(-along, along, rows), np.linspace(-across, across, columns)
    return np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).astype(np.float32)


# In hexes. The points of a hex are ordered from its centre outwards, and a strip's rows cross its line.
_SQUARE = _lattice(0.45, 29, 0.45, 29).reshape(-1, 2)
HEX_POINTS = np.array(sorted((point for point in _SQUARE if math.hypot(*point) < 0.45), key=np.linalg.norm))
_SIDE_POINTS, _ROUTE_POINTS = _lattice(0.2, 9, 0.2, 19), _lattice(0.2, 9, 0.27, 25)


class Patches(NamedTuple):
    """`hexes` has a row for each of `spaces`, and the others for each of `links`. The last axis is the channel."""

    spaces: list[Space]
    links: list[Border]
    hexes: Bytes
    sides: Bytes
    routes: Bytes


def cut_patches(board: Board) -> Patches:
    """Raises `FileError` for a picture that is lost or damaged, and `EditError` for no hexes or too many."""
    grid, scans = board.grid, dict[Underlay, list[Space]]()
    if len(board.spaces) > _MOST_HEXES:
        raise EditError(
            f"Terrain is proposed for at most {_MOST_HEXES:,} hexes, and this map has {len(board.spaces):,}"
        )
    for space in board.spaces:
        if underlay := board.underlay_at(space):
            scans.setdefault(underlay, []).append(space)
    spaces = sorted(space for shown in scans.values() for space in shown)
    if not spaces:
        raise EditError("No hex of this map lies on a picture")
    pictured = set(spaces)
    links = [(a, b) for a in spaces for b in grid.neighbours(a) if a < b and b in pictured]
    shapes = (len(spaces), HEX_POINTS), (len(links), _SIDE_POINTS), (len(links), _ROUTE_POINTS)
    hexes, sides, routes = (np.empty((count, *points.shape[:-1], CHANNELS), np.uint8) for count, points in shapes)
    centres = np.array([grid.centre(space) for space in range(grid.count)], np.float32) / HEX_SIZE
    first, second = np.array(links, int).reshape(-1, 2).T
    steps = centres[second] - centres[first]
    middles: Floats = centres[first] + steps * np.float32(0.5)
    sideways, upright = (
        steps[:, ::-1] * np.array([-1, 1], np.float32),
        np.tile(np.array([1, 0], np.float32), (len(spaces), 1)),
    )
    for underlay, shown in scans.items():
        picture = _Picture(underlay)
        picture.cut(hexes, np.isin(spaces, shown), centres[spaces], upright, HEX_POINTS)
        picture.cut(sides, np.isin(first, shown), middles, sideways, _SIDE_POINTS)
        picture.cut(routes, np.isin(first, shown), middles, steps, _ROUTE_POINTS)
    return Patches(spaces, links, hexes, sides, routes)


class _Picture:
    def __init__(self, underlay: Underlay) -> None:
        placing, (wide, high) = np.array([underlay.across, underlay.down, underlay.origin]), underlay.size
        scale = min(_PIXELS_A_HEX / math.sqrt(abs(np.linalg.det(placing[:2]))), math.sqrt(_MOST_PIXELS / wide / high))
        self._size = max(1, round(wide * scale)), max(1, round(high * scale))
        self._placing = (placing * self._size / underlay.size).astype(np.float32)
        # A pixel's eight channels are one number, so that a patch is one look-up.
        self._pixels = _channels(decode_picture(Path(underlay.file), self._size)).view(np.uint64).ravel()

    def cut(self, into: Bytes, wanted: NDArray[np.bool_], centres: Floats, ways: Floats, points: Floats) -> None:
        """Fill the wanted rows with `points`, laid round each centre with their first axis along its way."""
        (wide, high), turn, chosen = self._size, self._placing[:2], np.flatnonzero(wanted)
        spread = np.vstack([points.reshape(-1, 2).T, np.ones(points.size // 2, np.float32)])
        for start in range(0, len(chosen), _BATCH):
            rows = chosen[start : start + _BATCH]
            way, centre = ways[rows], centres[rows] @ turn + self._placing[2]
            frames = np.stack([way @ turn, (way[:, ::-1] * np.array([-1, 1], np.float32)) @ turn, centre], axis=-1)
            x, y = (frames[:, 0] @ spread).clip(0, wide - 1), (frames[:, 1] @ spread).clip(0, high - 1)
            found = self._pixels[y.astype(np.int32) * wide + x.astype(np.int32)]
            into[rows] = found.view(np.uint8).reshape(len(rows), *into.shape[1:])


def _channels(image: Image.Image) -> Bytes:
    """Colour; how it stands out from what is around, which a line keeps on any ground; and how busy the spot is."""
    light, blue, red = image.convert("YCbCr").split()
    near, far = ImageFilter.BoxBlur(1.5), ImageFilter.BoxBlur(5)
    soft = light.filter(near)
    pairs = (light, soft), (soft, light.filter(far)), (blue, blue.filter(far)), (red, red.filter(far))
    contrasts = [ImageChops.subtract(*pair, offset=128) for pair in pairs]
    busy = ImageChops.difference(light, soft).point(lambda level: min(255, 4 * level)).filter(ImageFilter.BoxBlur(2))
    return np.stack([np.asarray(channel) for channel in (light, blue, red, *contrasts, busy)], axis=-1)
