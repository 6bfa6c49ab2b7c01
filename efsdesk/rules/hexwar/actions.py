"""The actions that every hex game has."""

from efsdesk.board import Space
from efsdesk.engine.actions import Action


class Move(Action, frozen=True):
    """By the cheapest way that passes through the waypoints `via`. The ordinary `mode` has no name."""

    pieces: tuple[str, ...]
    to: Space
    via: tuple[Space, ...] = ()
    mode: str = ""
