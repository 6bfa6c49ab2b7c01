"""A map's pictures inside a save or a shared scenario.

Painters read a picture from a file, so an embedded one is unpacked into the program's own folder, under the digest of
its content. An autosave gives only that digest, and so stays small.
"""

import base64
import hashlib
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import msgspec

from efsdesk.board import Board
from efsdesk.formats.disk import home, is_file, portable_name, write_own
from efsdesk.formats.errors import FileError
from efsdesk.formats.kinds import is_picture
from efsdesk.formats.pictures.store import is_stored, stored

# A third more than this, as text, must stay under the limit of a file that is read.
MAX_EMBEDDED_BYTES = 160 * 2**20
_WRITTEN_TABLE = r"\n\[embedded\]\npicture = '[^'\n]*'\n(?:\[\[embedded\.more\]\]\n\w+ = '[^'\n]*'\n)*"


class Embedded(msgspec.Struct, omit_defaults=True):
    """A map's first picture. `more` has the others, in the map's order."""

    sha256: str = ""
    picture: bytes = b""
    more: "list[Embedded]" = []

    @property
    def length(self) -> int:
        return len(self.picture) + sum(len(each.picture) for each in self.more)


def map_pictures(board: Board) -> list[Path]:
    """Each file once."""
    return list(dict.fromkeys(Path(underlay.file) for underlay in board.underlays))


def embed_all(board: Board, whole: bool) -> Embedded | None:
    """Unless they go in `whole`, copies wait in the program's folder. So do those for which there is no room."""
    room, seen, found = MAX_EMBEDDED_BYTES if whole else 0, set(), []
    for underlay in board.underlays:
        found.append(_embed(Path(underlay.file), 0 if underlay.file in seen else room) or Embedded())
        room -= len(found[-1].picture)
        seen.add(underlay.file)
    return msgspec.structs.replace(found[0], more=found[1:]) if any(each.sha256 for each in found) else None


def _embed(picture: Path, room: int) -> Embedded | None:
    """None if it is lost. Unless it fits in `room` bytes, a copy waits in the program's folder."""
    # A scenario from a stranger could name any file as its picture, to have it sent back inside a save.
    if not is_file(picture) or not is_picture(picture):
        return None
    try:
        status = picture.stat()
        state = status.st_size, status.st_mtime_ns
        if room and len(data := _content(picture, *state)) <= room:
            return Embedded(hashlib.sha256(data).hexdigest(), data)
        return Embedded(_kept(picture, home(), *state))
    except OSError as error:
        raise FileError.unreadable(picture, error) from error


def unpack(embedded: Embedded, name: str) -> Path | None:
    """Where the picture can be read, or None if it is neither inside nor in the program's folder."""
    data, name = embedded.picture, portable_name(name[-80:]) or "picture"
    folder = stored(hashlib.sha256(data).hexdigest(), {name: data}, write_own) if data else stored(embedded.sha256, {})
    return folder / name if folder and is_file(folder / name) else None


def shareable(picture: Path) -> Path:
    """A copy that any scenario or map which shows it is written with. Raises `FileError`."""
    found = _embed(picture, MAX_EMBEDDED_BYTES)
    if found is None:
        raise FileError.about(picture, "the map's picture is no longer there; find it, or share without the picture")
    if not found.picture:
        limit = f"{MAX_EMBEDDED_BYTES // 2**20} MB"
        raise FileError.about(picture, f"a picture over {limit} does not fit in one file; save it as a smaller JPEG")
    if (copy := unpack(found, picture.name)) is None:
        raise FileError.about(picture, "there is no room for a copy of it")
    return copy


def embedded_table(board: Board) -> str:
    """The end of a TOML file with the pictures that have no file of the user's. A literal string is quick to parse."""
    lines, digests = [], dict[str, str]()
    for underlay in board.underlays:
        if underlay.file in digests:
            lines.append(f"sha256 = '{digests[underlay.file]}'\n")
            continue
        picture = Path(underlay.file)
        found = (_embed(picture, MAX_EMBEDDED_BYTES) if is_stored(picture) else None) or Embedded()
        digests[underlay.file] = found.sha256 if found.picture else ""
        lines.append(f"picture = '{base64.b64encode(found.picture).decode()}'\n")
    return "\n[embedded]\n" + "[[embedded.more]]\n".join(lines) if any(digests.values()) else ""


def without_embedded_table(text: str) -> str:
    return re.sub(_WRITTEN_TABLE, "", text)


def _content(picture: Path, size: int, modified: int) -> bytes:
    """A picture that is too large, such as an uncompressed scan, travels as a JPEG."""
    if size > MAX_EMBEDDED_BYTES:
        # A damaged picture must not keep a game from being saved.
        with suppress(FileError, OSError, ValueError):
            return _compressed(picture, size, modified)
    return picture.read_bytes()


@lru_cache(1)
def _compressed(picture: Path, *_state: int) -> bytes:
    # Imported here because it is seldom needed.
    from efsdesk.formats.pictures.pixels import compressed

    return compressed(picture)


@lru_cache(128)
def _kept(picture: Path, _home: Path, size: int, modified: int) -> str:
    """The digest. The work is done once for as long as the picture stays as it is."""
    found = Embedded(picture=_content(picture, size, modified))
    unpack(found, picture.name)
    return hashlib.sha256(found.picture).hexdigest()
