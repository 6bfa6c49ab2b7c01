"""Scenario, map and save files."""

from efsdesk.formats.errors import FileError
from efsdesk.formats.library import Opened, bundled_scenarios, open_file, resolve
from efsdesk.formats.saves import read_save, write_save
from efsdesk.formats.scenarios import read_map, read_scenario, write_map, write_scenario

__all__ = [
    "FileError",
    "Opened",
    "bundled_scenarios",
    "open_file",
    "read_map",
    "read_save",
    "read_scenario",
    "resolve",
    "write_map",
    "write_save",
    "write_scenario",
]
