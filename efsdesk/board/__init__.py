"""Spaces, borders, routes and least-cost search. Knows no rule and no Qt."""

from efsdesk.board.areas import Area, AreaMap
from efsdesk.board.board import Board, Name
from efsdesk.board.geometry import Border, Geometry, Point, Space, link
from efsdesk.board.grid import HEX_SIZE, HexGrid
from efsdesk.board.numbering import Numbering, Sheet

__all__ = [
    "HEX_SIZE",
    "Area",
    "AreaMap",
    "Board",
    "Border",
    "Geometry",
    "HexGrid",
    "Name",
    "Numbering",
    "Point",
    "Sheet",
    "Space",
    "link",
]
