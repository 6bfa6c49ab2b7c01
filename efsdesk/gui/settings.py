"""The user's folders, and what the window remembers between runs."""

import contextlib
import datetime
import os
import traceback
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec
import platformdirs

from efsdesk.formats import FileError
from efsdesk.formats.disk import home, write_own
from efsdesk.formats.reading import read_text

_Kept = TypeVar("_Kept")


def user_folder(name: str) -> Path:
    """A folder for the program's own files, such as "autosaves". It may not exist yet."""
    return home() / name


def recall(path: Path, kind: type[_Kept]) -> _Kept | None:
    """What was stored as JSON, or None if the file is missing or damaged."""
    try:
        return msgspec.json.decode(read_text(path), type=kind)
    except (FileError, ValueError, RecursionError, msgspec.DecodeError):
        return None


def remember(path: Path, value: object) -> None:
    """Store it as JSON for `recall`. It is only a convenience, so a failure interrupts nobody."""
    with contextlib.suppress(FileError):
        write_own(path, msgspec.json.encode(value))


def log_error(error: BaseException) -> str:
    """Add to the error log. Returns a sentence that says where that is."""
    path, details = user_folder("logs") / "errors.log", "".join(traceback.format_exception(error))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{datetime.datetime.now().isoformat(' ', 'seconds')}\n{details}\n")
    except OSError as error:
        return f"The details could not be written to {path}: {error.strerror}."
    return f"The details are in {path}."


class Settings(msgspec.Struct):
    """Paths are kept as bytes, because a file name need not be valid text."""

    geometry: bytes = b""
    panel_width: int = 320
    drawer_height: int = 140
    # 0 until it has been dragged.
    editor_drawer_height: int = 0
    minimap: bool = True
    map_theme: str = "paper"
    trails: bool = True
    hidden_layers: tuple[str, ...] = ()
    # The titles of the scenarios that are played from the north.
    turned_maps: tuple[str, ...] = ()
    hints: bool = True
    timeline: bool = False
    speed: str = "normal"
    folder: bytes = b""
    text_size: Annotated[int, msgspec.Meta(ge=80, le=200)] = 100
    colours: Literal["desktop", "light", "dark"] = "desktop"
    font: Literal["desktop", "condensed"] = "desktop"
    # By `Command.name`, the keys that the user has put in the place of a command's own.
    keys: dict[str, tuple[str, ...]] = {}

    @classmethod
    def load(cls) -> "Settings":
        """A setting that is missing or damaged takes its default, and the others are kept."""
        path, settings = home() / "settings.json", cls()
        if (stored := recall(path, dict[str, object])) is None:
            # The next save would lose the user's keys, for one slip in an editor.
            with contextlib.suppress(FileError, OSError):
                write_own(path.with_name("settings.damaged.json"), path.read_bytes())
            return settings
        for field in msgspec.structs.fields(cls):
            with contextlib.suppress(KeyError, msgspec.ValidationError):
                setattr(settings, field.name, msgspec.convert(stored[field.name], field.type, strict=False))
        return settings

    def save(self) -> None:
        remember(home() / "settings.json", self)

    @property
    def last_folder(self) -> Path:
        return Path(os.fsdecode(self.folder)) if self.folder else platformdirs.user_documents_path()

    def remember_folder(self, file: Path) -> None:
        self.folder = os.fsencode(file.parent)
