"""The editor: a page of the main window in which maps and scenarios are designed."""
