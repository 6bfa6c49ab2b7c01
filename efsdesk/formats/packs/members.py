"""What a pack may hold. All of this is judged from its list of files, before any is unpacked."""

import re
import stat
from collections.abc import Sequence
from pathlib import Path, PurePosixPath, PureWindowsPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipInfo

from efsdesk.formats.archives import name_of
from efsdesk.formats.chart_files import CHARTS_SUFFIX
from efsdesk.formats.errors import FileError
from efsdesk.formats.kinds import MAP_SUFFIX

SCENARIO = "scenario.toml"
MAX_BYTES, MAX_FILES = 2048 * 2**20, 50_000
MAX_SWELLING, ALWAYS_ALLOWED_BYTES = 100, 64 * 2**20
TOO_MANY = f"it has more than the limit of {MAX_FILES:,} files"
_MAX_DEPTH = 20
_ENCRYPTED = 0x1
# Windows has no such names, or takes them for devices and streams.
_IMPOSSIBLE = re.compile(r'[:*?"<>|\x00-\x1f]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)$', re.I)


def check_amount(path: Path, files: int, size: int) -> None:
    if files > MAX_FILES:
        raise FileError.about(path, TOO_MANY)
    if size > MAX_BYTES:
        limit = f"over the limit of {MAX_BYTES // 2**20:,} MB"
        raise FileError.about(path, f"the pack is too large: unpacked it is {size // 2**20:,} MB, {limit}")


def members_of(path: Path, listed: Sequence[ZipInfo]) -> dict[PurePosixPath, ZipInfo]:
    """Its files by their places. Raises `FileError` for a pack that must not be unpacked."""
    size = sum(member.file_size for member in listed)
    check_amount(path, len(listed), size)
    if size > max(ALWAYS_ALLOWED_BYTES, MAX_SWELLING * path.stat().st_size):
        limit = f"over the limit of {MAX_SWELLING} times its own size"
        raise FileError.about(path, f"the pack is too large: unpacked it is {size // 2**20:,} MB, {limit}")
    members, taken = {}, set()
    for member in listed:
        name = name_of(member)
        place = PurePosixPath(name)
        if fault := _fault(member, place):
            raise FileError.about(path, f"{name[:200]!r} in the pack {fault}")
        if name.endswith("/") or "__MACOSX" in place.parts:
            continue
        if str(place).casefold() in taken:
            raise FileError.about(path, f"the pack is damaged: it has {name[:200]!r} twice")
        taken.add(str(place).casefold())
        members[place] = member
    folders = {str(folder).casefold() for place in members for folder in place.parents}
    if both := taken & folders:
        raise FileError.about(path, f"the pack is damaged: {min(both)[:200]!r} is both a file and a folder")
    return members


def scenario_among(path: Path, places: Sequence[PurePosixPath]) -> PurePosixPath:
    """A pack that was zipped by hand may have it under any name, in a folder, and beside its map and charts."""

    def rank(place: PurePosixPath) -> tuple[bool, bool, int, bool]:
        name = place.name.lower()
        return name.endswith(CHARTS_SUFFIX), name.endswith(MAP_SUFFIX), len(place.parts), name != SCENARIO

    found = sorted((p for p in places if p.suffix.lower() == ".toml" and not p.name.startswith(".")), key=rank)
    if not found:
        raise FileError.about(path, f"this archive is no pack: there is no {SCENARIO} in it")
    if len(found) > 1 and rank(found[0]) == rank(found[1]):
        raise FileError.about(path, f"the pack has both {found[0]} and {found[1]}; call the scenario {SCENARIO}")
    return found[0]


def _fault(member: ZipInfo, place: PurePosixPath) -> str:
    if PureWindowsPath(place).anchor or ".." in place.parts:
        return "is a path that leaves it"
    if stat.S_ISLNK(member.external_attr >> 16):
        return "is a link, which could lead outside it"
    if len(place.parts) > _MAX_DEPTH or any(map(_IMPOSSIBLE.search, place.parts)):
        return "is a name that not every system can give a file"
    if member.flag_bits & _ENCRYPTED:
        return "needs a password; pack it without one"
    # Other methods unpack without a bound on memory.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        return "is compressed by another method than Deflate"
    return ""
