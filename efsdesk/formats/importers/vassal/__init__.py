"""The boards of a VASSAL module: picture, hex grid and labels. Nothing in it is run or extracted by name."""

from efsdesk.formats.importers.vassal.module import Grid, Module

__all__ = ["Grid", "Module"]
