"""The files of a module: a ZIP archive, its unpacked folder or the build file in that, and its extensions."""

import os
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element

from efsdesk.formats.archives import Zip, plain_path
from efsdesk.formats.disk import is_file
from efsdesk.formats.errors import FileError
from efsdesk.formats.importers.parsing import MAX_DEPTH, MAX_TEXT_BYTES, parse_xml
from efsdesk.formats.importers.vassal.grids import kind_of
from efsdesk.formats.importers.vassal.sequences import items
from efsdesk.formats.pictures.checks import MAX_PICTURE_BYTES
from efsdesk.formats.reading import check_file, read_file

MAX_MODULE_BYTES, MAX_UNPACKED_BYTES = 4096 * 2**20, 8192 * 2**20
_BUILD_FILES = ("buildFile.xml", "buildFile")
MAX_EXTENSIONS = 200
EXTENSION = "ModuleExtension"
_NAME_KEYS = ("mapName", "entryName", "name", "chartName")


class Archive:
    """A packed module stays open until `close`, since thousands of pictures may be read from it.

    A file that it lacks is looked for in its `extensions`.
    """

    def __init__(self, source: Path) -> None:
        self.source = source
        self._zip: Zip | None = None
        self._folder = source if os.path.isdir(source) else source.parent  # noqa: PTH112
        self._listings: dict[Path, dict[str, Path]] = {}
        if self._folder != source:
            check_file(source, MAX_MODULE_BYTES)
            if zipfile.is_zipfile(source):
                self._zip = Zip(source, source, "module")
        self.extensions: list[Archive] = []
        members = self._zip.members if self._zip else {}
        if sum(member.file_size for member in members.values()) > MAX_UNPACKED_BYTES:
            self.close()
            raise FileError.about(source, f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**30} GB")
        inner = _folders_with_build_files(members)
        # Someone may have packed the module's folder, and not what is in it.
        prefix = inner[0] if len(inner) == 1 else ""
        self._members = {name.removeprefix(prefix): name for name in members}

    def close(self) -> None:
        for extension in self.extensions:
            extension.close()
        if self._zip:
            self._zip.close()

    def build_file(self) -> Element:
        holds_it = self._zip or self._folder == self.source
        return parse_xml(self._build_text(), f"{self.source}: buildFile" if holds_it else self.source)

    def _build_text(self) -> bytes:
        if not self._zip and self._folder != self.source:
            data = read_file(self.source, MAX_TEXT_BYTES)
            if data.startswith(b"PK"):
                raise FileError.about(self.source, "the module is damaged or cut short; download it again")
            if data.lstrip()[:14].lower().startswith((b"<!doctype html", b"<html")):
                raise FileError.about(self.source, "this is a web page, and no VASSAL module; download it again")
            return data
        if data := self.file(_BUILD_FILES, MAX_TEXT_BYTES):
            return data
        if "savedGame" in self._members:
            raise FileError.about(self.source, "this is a saved game; import its module, with this as the set-up")
        if inner := [name for name in self._members if name.casefold().endswith((".vmod", ".mod"))]:
            raise FileError.about(self.source, f'the module is inside this archive; unpack it, and import "{inner[0]}"')
        raise FileError.about(self.source, "this is no VASSAL module: there is no buildFile.xml in it")

    def image(self, name: str, limit: int | None = None) -> bytes:
        """Empty if there is none. The oldest modules leave the ending out."""
        return self.file([f"images/{name}{suffix}" for suffix in ("", ".gif", ".png")], limit or MAX_PICTURE_BYTES)

    def file(self, names: Sequence[str], limit: int) -> bytes:
        """The first of these that the module has, or nothing."""
        return next(filter(None, (each._own(names, limit) for each in (self, *self.extensions))), b"")

    def _own(self, names: Sequence[str], limit: int) -> bytes:
        if self._zip is None:
            path = next(filter(None, map(self._unpacked, names)), None)
            return read_file(path, limit) if path else b""
        name = next((name for name in map(plain_path, names) if name in self._members), None)
        if name is None:
            return b""
        if data := self._zip.read(self._members[name], limit):
            return data
        raise FileError.about(self.source, f"{name} is empty")

    def _unpacked(self, name: str) -> Path | None:
        """Each part is looked up in its folder's list, so that no name leads out of the module."""
        path = self._folder
        for part in plain_path(name).split("/"):
            if path not in self._listings:
                self._listings[path] = {}
                with suppress(OSError):
                    self._listings[path] = {plain_path(each.name): each for each in path.iterdir()}
            if part not in self._listings[path]:
                return None
            path = self._listings[path][part]
        return path if is_file(path) else None


def _folders_with_build_files(names: Iterable[str]) -> list[str]:
    parts = (name.rpartition("/") for name in names)
    return list({folder + slash for folder, slash, file in parts if file in _BUILD_FILES})


@dataclass
class Extensions:
    """`names` are those that were read. `faults` says what could not be, and why."""

    names: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


def extend(archive: Archive, root: Element) -> Extensions:
    """With those that VASSAL would load: the files in the folder `NAME_ext` beside the module."""
    found, files = Extensions(), _files_for(archive.source)
    if len(files) > MAX_EXTENSIONS:
        raise FileError.about(files[0].parent, f"it has more than the limit of {MAX_EXTENSIONS} extensions")
    for file in files:
        own = None
        try:
            own = Archive(file)
            added = own.build_file()
            if kind_of(added) != EXTENSION:
                raise FileError.about(file, "this is no extension")
        except FileError as error:
            found.faults.append(f'"{file.name}" ({error.problems[0].message})')
            if own:
                own.close()
            continue
        archive.extensions.append(own)
        found.names.append(file.stem)
        for part in added:
            path = [step for step in items(part.get("target", ""), "/") if step][:MAX_DEPTH]
            if (target := _target(root, path)) is None:
                found.faults.append(f'part of "{file.name}" (the module has no {path[-1].rpartition(".")[2]})')
            else:
                target.extend(part[:1])
    return found


def _files_for(source: Path) -> list[Path]:
    with suppress(OSError, ValueError):
        files = source.absolute().with_name(f"{source.absolute().stem}_ext").iterdir()
        return sorted(each for each in files if is_file(each) and not each.name.startswith("."))
    return []


def _target(holder: Element, path: list[str]) -> Element | None:
    """Each step is a class and a name. If the name has changed since, any of that class will do."""
    if not path:
        return holder
    tag, name, *_ = items(path[0], ":", 2)
    alike = [each for each in holder if each.tag == tag]
    named = [each for each in alike if name in _names(each)]
    return next((found for each in named[:1] or alike if (found := _target(each, path[1:])) is not None), None)


def _names(element: Element) -> Iterator[str]:
    return (element.attrib[key] for key in _NAME_KEYS if key in element.attrib)
