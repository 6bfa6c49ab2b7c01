"""A map editor and a refereed player for hex-and-counter wargames.

The names below, and the command line, are the public API. Every other module is internal.
"""

from efsdesk.api import Game, load
from efsdesk.engine.actions import RefusedError
from efsdesk.formats import FileError

__all__ = ["FileError", "Game", "RefusedError", "load"]
