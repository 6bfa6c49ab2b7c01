"""The files of a TripleA map, read from its folder or straight from its zip. Nothing is ever extracted."""

import os
import re
import zipfile
from contextlib import closing
from pathlib import Path, PurePosixPath
from xml.etree.ElementTree import Element

from efsdesk.board.geometry import Ring
from efsdesk.formats.archives import MAX_FILES, Zip
from efsdesk.formats.area_maps import points_in
from efsdesk.formats.errors import FileError
from efsdesk.formats.importers.parsing import parse_xml
from efsdesk.formats.reading import decoded, read_bytes

MAX_FILE_BYTES = 32 * 2**20


class Package:
    """`games` are the names of its game files. `source` may also be one of them, which is then the only game."""

    def __init__(self, source: Path) -> None:
        self._only = source.name if source.suffix.casefold() == ".xml" else ""
        self.source = source.absolute().parent.parent if self._only else source
        if not os.path.exists(source):  # noqa: PTH110
            raise FileError.about(source, "there is no such folder or file")
        names = [name for name in self._listing() if not re.search(r"(^|/)(__MACOSX/|\._)", name)]
        outlines = [name for name in names if PurePosixPath(name).name.casefold() == "polygons.txt"]
        if not outlines:
            raise FileError.about(source, "this is no TripleA map: there is no polygons.txt in it")
        home = min(outlines, key=lambda name: (name.count("/"), name))[: -len("polygons.txt")]
        self._files = {name[len(home) :].casefold(): name for name in names if name.startswith(home)}
        games = sorted(name for name in self._files if re.fullmatch(r"games/[^/]+\.xml", name))
        self.games = [name for name in games if self._only.casefold() in ("", PurePosixPath(name).name)]
        if not self.games:
            raise FileError.about(source, "this map has no game: there is no XML file in its games folder")

    def where(self, name: str) -> str:
        return str(self.source / self._files.get(name, name))

    def game(self, name: str) -> Element:
        root = parse_xml(self._read(name), self.where(name))
        if root.tag != "game":
            raise FileError.about(self.where(name), f"this is no TripleA game: it starts with <{root.tag[:40]}>")
        return root

    def polygons(self) -> dict[str, list[Ring]]:
        found: dict[str, list[Ring]] = {}
        for number, line in self._lines("polygons.txt"):
            name, rings = line.partition("<")[0].strip(), [points_in(ring) for ring in re.findall("<([^<>]*)>", line)]
            if not name or not rings or None in rings or line.count("<") != len(rings):
                message = "expected a name and then outlines, such as: Iceland < (1,2) (9,2) (5,8) >"
                raise FileError.about(self.where("polygons.txt"), message, number)
            found.setdefault(name, []).extend(ring for ring in rings if ring)
        return found

    def centres(self) -> dict[str, Ring]:
        """They only place the names, so a faulty line is passed over."""
        lines = (re.fullmatch(r"([^\n]*\S)\s*(\([^()]*\))", line) for _, line in self._lines("centers.txt"))
        return {found[1]: points for found in lines if found and (points := points_in(found[2]))}

    def properties(self) -> dict[str, str]:
        """Only its numbers and switches are used, so no other letter matters."""
        text = self._read("map.properties").decode("utf-8-sig", errors="replace")
        return {key.strip(): value.strip() for key, _, value in (line.partition("=") for line in text.splitlines())}

    def _lines(self, name: str) -> list[tuple[int, str]]:
        text = decoded(self._read(name), self.where(name))
        lines = enumerate((" ".join(line.split()) for line in text.split("\n")), 1)
        return [(number, line) for number, line in lines if line and not line.startswith("#")]

    def _listing(self) -> list[str]:
        if not self.source.is_dir():
            if not zipfile.is_zipfile(self.source):
                raise FileError.about(self.source, "this is neither a folder nor a zip that can be read")
            with closing(Zip(self.source, self.source)) as archive:
                return list(archive.members)
        names: list[str] = []
        for folder, _, files in os.walk(self.source):
            names += [Path(folder, file).relative_to(self.source).as_posix() for file in files]
            if len(names) > MAX_FILES:
                raise FileError.about(self.source, f"it holds more than the limit of {MAX_FILES:,} files")
        return names

    def _read(self, name: str) -> bytes:
        """Nothing, if the map has no such file."""
        if name not in self._files:
            return b""
        if not self.source.is_dir():
            with closing(Zip(self.source, self.source)) as archive:
                return archive.read(self._files[name], MAX_FILE_BYTES)
        if not (path := self.source / self._files[name]).is_file():
            raise FileError.about(path, "it cannot be read: it is no ordinary file")
        return read_bytes(path, MAX_FILE_BYTES)
