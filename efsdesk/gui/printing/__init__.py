"""The one dialog behind File > Print and File > Export."""

from efsdesk.gui.printing.dialog import open_dialog

__all__ = ["open_dialog"]
