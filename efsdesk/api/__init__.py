"""Questions about a game or a file, with typed answers. Scripts get them through `Game`, and commands print them."""

from efsdesk.api.game import Game, load

__all__ = ["Game", "load"]
