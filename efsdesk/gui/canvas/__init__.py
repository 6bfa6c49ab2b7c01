"""The map on screen, the same for play and for editing. A mode plugs in as a `Tool`."""

from efsdesk.gui.canvas.tool import Pointer, Tool
from efsdesk.gui.canvas.view import Canvas

__all__ = ["Canvas", "Pointer", "Tool"]
