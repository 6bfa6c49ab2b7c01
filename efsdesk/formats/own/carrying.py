"""Counter pictures inside a save or a shared scenario. Like a map's, they are unpacked into the program's folder."""

import base64
import hashlib
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from efsdesk.engine.caching.cached import cached
from efsdesk.engine.own_things import OwnSetup
from efsdesk.engine.scenario import Scenario, Setup
from efsdesk.formats.disk import home, is_file
from efsdesk.formats.errors import FileError
from efsdesk.formats.kinds import is_picture
from efsdesk.formats.own.counter_pictures import MAX_COUNTER_BYTES
from efsdesk.formats.own.links import files_in_use, moved, safe_name
from efsdesk.formats.pictures.embedded import MAX_EMBEDDED_BYTES
from efsdesk.formats.pictures.store import is_stored, stored
from efsdesk.formats.reading import read_bytes

TABLE = "embedded-counters"
_WRITTEN_TABLE = rf"\n\[{TABLE}\]\n(?:\"[^\n]*\" = '[^'\n]*'\n)+"
_S = TypeVar("_S", bound=Setup)


class Carried(msgspec.Struct, omit_defaults=True):
    """An autosave gives only the digest of them all."""

    sha256: str = ""
    files: dict[str, bytes] = {}


def carried(scenario: Scenario, whole: bool, room: int = MAX_EMBEDDED_BYTES) -> Carried | None:
    """Unless they go in `whole`, and fit in `room` bytes, copies wait in the program's folder."""
    if not isinstance(scenario.setup, OwnSetup) or not scenario.setup.picture_files:
        return None
    if whole:
        files = _contents(files_in_use(scenario.setup))
        if sum(map(len, files.values())) <= room:
            return Carried(_digest(files), files)
    return Carried(_kept(scenario, home()))


def unpacked(pictures: Carried) -> Path | None:
    """The folder in which they can be read. They can be thousands, so the disk is not waited for."""
    files = {safe_name(name): data for name, data in pictures.files.items()}
    return stored(_digest(files) if files else pictures.sha256, files)


def shareable_counters(setup: _S) -> _S:
    """With copies that any scenario which shows them is written with. Raises `FileError`."""
    paths = files_in_use(setup)
    if not paths:
        return setup
    assert isinstance(setup, OwnSetup)
    files = _contents(paths)
    for name in sorted(paths.keys() - files.keys()):
        raise FileError.about(paths[name], "this counter picture cannot be read; find it, or take it off its counter")
    first = next(iter(paths.values()))
    if sum(map(len, files.values())) > MAX_EMBEDDED_BYTES:
        limit = f"{MAX_EMBEDDED_BYTES // 2**20} MB"
        raise FileError.about(first.parent, f"counter pictures of over {limit} in all do not fit in one file")
    if (folder := unpacked(Carried(files=files))) is None:
        raise FileError.about(first, "there is no room for a copy of it")
    return moved(setup, {path: folder / name for name, path in paths.items()})


def counters_table(setup: Setup) -> str:
    """The end of a TOML file, with the pictures that have no file of the user's."""
    files = _contents({name: path for name, path in files_in_use(setup).items() if is_stored(path)})
    lines = [
        f"{json.dumps(name, ensure_ascii=False)} = '{base64.b64encode(data).decode()}'\n"
        for name, data in files.items()
    ]
    return f"\n[{TABLE}]\n{''.join(lines)}" if lines else ""


def without_counters_table(text: str) -> str:
    return re.sub(_WRITTEN_TABLE, "", text)


@cached
def _kept(scenario: Scenario, _home: Path) -> str:
    """The digest. The copies are made once in a game."""
    files = _contents(files_in_use(scenario.setup))
    stored(digest := _digest(files), files)
    return digest


def _contents(paths: Mapping[str, Path]) -> dict[str, bytes]:
    """Of those that can be read: a lost picture must not keep a game from being saved."""
    files = {}
    for name, path in paths.items():
        # A scenario from a stranger could name any file as a picture, to have it sent back inside a save.
        if is_file(path) and is_picture(path):
            with suppress(FileError):
                files[name] = read_bytes(path, MAX_COUNTER_BYTES)
    return files


def _digest(files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(f"{name}/{len(files[name])}/".encode())
        digest.update(files[name])
    return digest.hexdigest()
