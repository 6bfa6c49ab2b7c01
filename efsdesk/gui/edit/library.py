"""The folder of the designer's own maps and scenarios."""

from contextlib import suppress
from pathlib import Path

from efsdesk.gui.settings import user_folder


def library() -> Path:
    return user_folder("library")


def library_files() -> list[Path]:
    """Newest first."""
    with suppress(OSError):
        return sorted(library().glob("[!.]*.toml"), key=lambda path: -path.stat().st_mtime)
    return []
