"""What a screen reader is told about the map, which is one picture to it."""

# PySide builds a class when it is first named, and these are slow to build.
from PySide6 import QtGui
from PySide6.QtWidgets import QWidget


def is_heard() -> bool:
    """Whether a screen reader is running. Without one, nothing need be put into words."""
    return QtGui.QAccessible.isActive()


def announce(widget: QWidget, text: str) -> None:
    if text and is_heard():
        QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(widget, text))
