"""Opening a pack. It is unpacked into the program's folder, so that a game outlives the file that it began from."""

import io
import os
import shutil
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath

from msgspec import structs

from efsdesk.engine.scenario import Problem
from efsdesk.formats.archives import DAMAGE
from efsdesk.formats.disk import OutsideError, confined_to
from efsdesk.formats.errors import FileError
from efsdesk.formats.packs.members import MAX_BYTES, TOO_MANY, members_of, scenario_among
from efsdesk.formats.pictures.store import folder_for, is_whole, unpack_stream
from efsdesk.formats.reading import check_file
from efsdesk.formats.replacing import stamp_of
from efsdesk.formats.scenarios import Inspection, inspect_scenario

_MAX_LIST_BYTES = 16 * 2**20


class _PackFile(io.FileIO):
    """`zipfile` reads the list of files at one go, and builds all of it before they can be counted."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > _MAX_LIST_BYTES:
            raise FileError.about(str(self.name), TOO_MANY)
        return super().read(size)


def inspect_pack(path: Path, *, judge: bool = True) -> Inspection:
    """As `inspect_scenario`. Its map and charts count as written inside the scenario."""
    try:
        folder, scenario = _unpacked(path)
    except FileError as error:
        return Inspection(None, error.problems)
    try:
        with confined_to(folder):
            found = inspect_scenario(folder / scenario, judge=judge)
    except OutsideError as error:
        shutil.rmtree(folder, ignore_errors=True)
        message = f"its scenario refers to {error.link[:200]!r}, a path that leaves the pack"
        return Inspection(None, FileError.about(path, message).problems)

    def in_pack(problem: Problem) -> Problem:
        file, message = (text.replace(str(folder), str(path)) for text in (problem.file, problem.message))
        return replace(problem, file=file, message=message)

    return structs.replace(found, problems=tuple(map(in_pack, found.problems)), map_file=None, chart_file=None)


def _unpacked(path: Path) -> tuple[Path, PurePosixPath]:
    # The list of files takes room too.
    check_file(path, MAX_BYTES + 2 * _MAX_LIST_BYTES)
    try:
        with _PackFile(os.fspath(path)) as file, zipfile.ZipFile(file) as archive:
            members = members_of(path, archive.infolist())
            scenario = scenario_among(path, list(members))
            return _extract(path, archive, members), scenario
    except DAMAGE as error:
        cause = error if zipfile.is_zipfile(path) else "it is cut short, or is no ZIP archive"
        raise FileError.about(path, f"the pack is damaged: {str(cause) or 'a file in it ends too soon'}") from error
    except OSError as error:
        raise FileError.about(path, f"the pack is damaged or cannot be unpacked: {error.strerror}") from error


def _extract(path: Path, archive: zipfile.ZipFile, members: Mapping[PurePosixPath, zipfile.ZipInfo]) -> Path:
    """What an earlier opening left is used again. A failure leaves nothing new."""
    folder = folder_for(stamp_of(path))
    new = not any(folder.iterdir())
    try:
        for place, member in members.items():
            if not is_whole(folder / place, member.file_size):
                _unpack(path, archive, member, folder / place)
    except BaseException:
        if new:
            shutil.rmtree(folder, ignore_errors=True)
        raise
    return folder


def _unpack(path: Path, archive: zipfile.ZipFile, member: zipfile.ZipInfo, target: Path) -> None:
    try:
        with archive.open(member) as packed:
            unpack_stream(packed, target)
    except zlib.error as error:
        raise FileError.about(path, f"the pack is damaged: {member.filename[:200]!r} cannot be unpacked") from error
