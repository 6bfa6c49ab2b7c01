"""How long work says how far it has got, and is stopped."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Told the share done so far, often. It may raise `CancelledError`."""


class CancelledError(Exception):
    """Raised by a `Progress`, to stop the work."""


def unwatched(share: float) -> None:
    """The `Progress` of work that nobody watches."""
