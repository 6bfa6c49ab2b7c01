"""What the main window needs from each of its modes."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from efsdesk.gui.commands import Command


class Page(QWidget):
    """`changed` makes the window ask again for the title and for what is enabled or checked."""

    changed = Signal()

    def title(self) -> str:
        return ""

    def commands(self) -> list[Command]:
        return []

    def gestures(self) -> list[tuple[str, str]]:
        """Help's lines for what no menu holds: what the hand does, and what happens."""
        return []

    def credits(self) -> tuple[str, ...]:
        """Those of the map that is open, for the About box."""
        return ()

    def pushed(self) -> None:
        """The page has been put in its window, and is not yet shown."""

    def entered(self) -> None:
        """The page has come to the front."""

    def may_close(self) -> bool:
        """Save or ask about unsaved work. False keeps the page open."""
        return True

    def closed(self) -> None:
        """The page is about to be deleted."""

    def rescue(self) -> None:
        """An unexpected exception was caught: put the work on disk."""
