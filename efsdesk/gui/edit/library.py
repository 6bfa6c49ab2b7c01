"""The folder of the designer's own maps and scenarios."""

from contextlib import suppress
from pathlib import Path

from efsdesk.formats.kinds import PACK_SUFFIX
from efsdesk.gui.settings import user_folder


def library() -> Path:
    return user_folder("library")


def library_files() -> list[Path]:
    return newest_first(library(), ".toml", PACK_SUFFIX)


def newest_first(folder: Path, *endings: str) -> list[Path]:
    with suppress(OSError):
        paths = (path for ending in endings for path in folder.glob(f"[!.]*{ending}"))
        return sorted(paths, key=lambda path: -path.stat().st_mtime)
    return []
