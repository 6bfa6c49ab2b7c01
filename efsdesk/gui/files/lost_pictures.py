"""Asking for a map's picture that has moved."""

import dataclasses
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from efsdesk.board import Board
from efsdesk.engine.game import Game
from efsdesk.formats import FileError, Opened
from efsdesk.formats.disk import is_file
from efsdesk.formats.pictures.embedded import map_pictures
from efsdesk.formats.pictures.underlays import lost_pictures, with_pictures_moved
from efsdesk.gui.dialogs import ask, message
from efsdesk.gui.files.choosing import ask_to_open

PICTURES = "Pictures (*.png *.jpg *.jpeg *.tif *.tiff *.webp *.gif *.bmp)"
FIND, WITHOUT = "Find it…", "Go on without it"
# How far a replacement's proportions may be from the original's. Its resolution may be any.
_SAME_SHAPE = 0.01


def with_lost_picture(parent: QWidget, board: Board) -> Board:
    """The same board, unless a picture has moved and the user says where to."""
    if not (lost := lost_pictures(board)):
        return board
    text = f"It was at {lost[0]}.\nWithout it, the map is drawn from its terrain."
    found = ask(parent, "Where is the map's picture?", text, [FIND], cancel=WITHOUT)
    return with_chosen_picture(parent, board) if found else board


def with_chosen_picture(parent: QWidget, board: Board) -> Board:
    """Asks for each picture that is lost, or for every one if none is. Those that moved together take one answer."""
    lost, found = lost_pictures(board), dict[Path, Path]()
    for old in lost or map_pictures(board):
        beside = [path for new in found.values() if lost and is_file(path := new.with_name(old.name))]
        size = next(each.size for each in board.underlays if Path(each.file) == old)
        if beside and beside[0] not in found.values():
            found[old] = beside[0]
        elif new := _chosen_picture(parent, old, *size):
            found[old] = new
        else:
            break
    return with_pictures_moved(board, lambda old: found.get(old, old)) if found else board


def _chosen_picture(parent: QWidget, old: Path, wide: int, high: int) -> Path | None:
    # Imported here because most maps have no picture.
    from efsdesk.formats.pictures.checks import inspect_picture

    while path := ask_to_open(parent, f"Find {old.name}", old.parent, PICTURES):
        try:
            size = inspect_picture(path, path).size
            if abs(size[0] * high / (size[1] * wide) - 1) < _SAME_SHAPE:
                return path
            fault = f"It is {size[0]} by {size[1]} pixels, and the hexes were fitted to one of {wide} by {high}."
        except FileError as error:
            fault = str(error)
        box = message(parent, f"{path.name} is not this map's picture", fault)
        box.exec()
        box.deleteLater()
    return None


def opened_with_picture(parent: QWidget, opened: Opened) -> Opened:
    """For play. A game that is saved from now on keeps the new place."""
    board = with_lost_picture(parent, opened.scenario.board)
    if board is opened.scenario.board:
        return opened
    scenario, game = dataclasses.replace(opened.scenario, board=board), opened.saved
    saved = game and Game(scenario, game.state, game.opening, game.history, game.done, game.journal)
    return replace(opened, scenario=scenario, saved=saved)
