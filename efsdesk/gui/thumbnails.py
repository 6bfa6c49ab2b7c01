"""What the start page shows of a scenario, cached so that the page need not read any."""

import hashlib
import os
from pathlib import Path

import msgspec
from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from efsdesk.board import HEX_SIZE, Board, HexGrid
from efsdesk.engine.display import Picture
from efsdesk.engine.game import Game
from efsdesk.formats import FileError
from efsdesk.formats.scenarios import inspect_scenario
from efsdesk.gui.settings import recall, remember, user_folder
from efsdesk.paint.counters.position import paint_picture
from efsdesk.paint.map.areas import map_painter
from efsdesk.paint.pens import colour, encoded
from efsdesk.paint.theme import load_theme

PICTURE = QSize(260, 170)
_SHARPNESS = 2
_WIDEST = 15 * HEX_SIZE


class Thumbnail(msgspec.Struct, frozen=True):
    """`stamp` tells the versions of the scenario's file and of `map_file` that it was made from."""

    title: str
    summary: str
    notice: str
    size: str
    png: bytes
    map_file: str
    stamp: str


def cached_thumbnail(path: Path) -> Thumbnail | None:
    found = recall(_cache(path), Thumbnail)
    return found if found and found.stamp == _stamp(path, found.map_file) else None


def make_thumbnail(path: Path) -> Thumbnail:
    """Raises `FileError` if the scenario cannot be played."""
    found = inspect_scenario(path, judge=False)
    scenario, map_file = found.playable(), found.map_file or ""
    if not scenario.rules.playable(scenario):
        raise FileError([problem for problem in scenario.rules.problems(scenario) if problem.severity == "error"])
    shape, setup = scenario.board.geometry, scenario.setup
    spaces = f"{shape.columns} × {shape.rows} hexes" if isinstance(shape, HexGrid) else f"{shape.count} areas"
    picture = scenario.rules.picture(Game.start(scenario, 0).view(None))
    size = f"{scenario.rules.title}  ·  {spaces}  ·  {setup.unit_count} counters"
    made = Thumbnail(
        setup.title, setup.summary, setup.notice, size, _png(scenario.board, picture), map_file, _stamp(path, map_file)
    )
    remember(_cache(path), made)
    return made


def _png(board: Board, picture: Picture) -> bytes:
    """The part of the map where the counters are thickest."""
    theme, (width, height) = load_theme(), board.geometry.size
    room = QSizeF(min(width, _WIDEST), height)
    part = QRectF(0, 0, *QSizeF(PICTURE).scaled(room, Qt.AspectRatioMode.KeepAspectRatio).toTuple())
    centres = [board.geometry.centre(space) for space in picture.stacks] or [(width / 2, height / 2)]
    x, y = (sorted(axis)[len(axis) // 2] for axis in zip(*centres, strict=True))
    part.moveLeft(max(0, min(x - part.width() / 2, width - part.width())))
    part.moveTop(max(0, min(y - part.height() / 2, height - part.height())))
    image = QImage(PICTURE * _SHARPNESS, QImage.Format.Format_RGB32)
    image.fill(colour(theme.paper))
    with QPainter(image) as painter:
        painter.scale(image.width() / part.width(), image.height() / part.height())
        painter.translate(-part.topLeft())
        map_painter(board, theme, picture.holdings).paint(painter, part, numbers=False)
        paint_picture(painter, board, picture, theme, part)
    return encoded(image)


def _cache(path: Path) -> Path:
    return user_folder("thumbnails") / f"{hashlib.sha256(os.fsencode(path.absolute())).hexdigest()[:24]}.json"


def _stamp(path: Path, map_file: str) -> str:
    files = [path, path.parent / map_file] if map_file else [path]
    try:
        stats = [file.stat() for file in files]
    except OSError:
        return ""
    return " ".join(f"{stat.st_mtime_ns}/{stat.st_size}" for stat in stats)
