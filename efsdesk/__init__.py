"""A map editor and a refereed player for hex-and-counter wargames.

The names below, and the command line, are the public API. Every other module is internal.
"""

from typing import TYPE_CHECKING

from efsdesk.engine.actions import RefusedError
from efsdesk.formats import FileError

if TYPE_CHECKING:
    from efsdesk.api.game import Game, load

__all__ = ["FileError", "Game", "RefusedError", "load"]


def __getattr__(name: str) -> object:
    """The window and most commands start without the API."""
    if name not in __all__:
        raise AttributeError(f"module 'efsdesk' has no attribute {name!r}")
    from efsdesk.api import game

    return getattr(game, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
