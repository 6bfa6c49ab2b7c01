"""A module's pictures as VASSAL shows them: never turned, and SVG drawings with the parts that they link to."""

import base64
import re
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from efsdesk.formats.errors import FileError
from efsdesk.formats.importers.parsing import parse_xml
from efsdesk.formats.importers.vassal.archive import Archive
from efsdesk.formats.own.counter_pictures import MAX_COUNTER_BYTES
from efsdesk.formats.pictures.checks import inspect_picture
from efsdesk.formats.pictures.svg import read_drawing

# The EXIF entry for orientation, up to its value, in each byte order.
_TURNS = {
    rb"\x01\x12\x00\x03\x00\x00\x00\x01\x00[\x02-\x08]": b"\x01\x12\x00\x03\x00\x00\x00\x01\x00\x01",
    rb"\x12\x01\x03\x00\x01\x00\x00\x00[\x02-\x08]\x00": b"\x12\x01\x03\x00\x01\x00\x00\x00\x01\x00",
}
_JPEG_OR_TIFF = (b"\xff\xd8", b"II", b"MM")
_MOST_PARTS, _MOST_BYTES = 20_000, 64 * 2**20
_URL = re.compile(r"url\(\s*['\"]?([^#'\")]*)#([^'\")]+)['\"]?\s*\)")
_PIXELS = re.compile(r".*\.(png|jpe?g|gif|webp)", re.IGNORECASE)


@dataclass(frozen=True)
class BoardPicture:
    """`links` counts the references to other files that were left out of a drawing."""

    data: bytes
    size: tuple[int, int]
    suffix: str
    links: int = 0


def board_picture(data: bytes, name: str, where: str, archive: Archive) -> BoardPicture:
    links = 0
    if name.casefold().endswith(".svg"):
        drawing = read_drawing(data, where, complete=SharedParts(archive).copy_into)
        data, links = drawing.as_png(background="white"), drawing.links
    elif data.startswith(_JPEG_OR_TIFF):
        # Changing the tag loses nothing, as turning a JPEG's pixels would.
        for turned, upright in _TURNS.items():
            data = re.sub(turned, upright, data)
    found = inspect_picture(data, where)
    return BoardPicture(data, found.size, found.suffix, links)


class SharedParts:
    """Drawings often share parts that lie in a module's other files, and VASSAL follows those links.

    Only the module's own pictures are ever read. Any other link stays, for `read_drawing` to take out.
    """

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._parts_of = lru_cache(maxsize=8)(self._read_parts)

    def copy_into(self, root: Element) -> None:
        copies, room = dict[tuple[str, str], str](), _MOST_BYTES
        waiting, held = [(element, "") for element in root.iter()], Element("{http://www.w3.org/2000/svg}defs")

        def local(file: str, id: str) -> str:
            """The id of the copy of a part of another file, or empty."""
            if (file, id) not in copies and (part := self._parts_of(file).get(id)) is not None:
                part = deepcopy(part)
                waiting.extend((element, file) for element in part.iter())
                for element in part.iter():
                    element.attrib.pop("id", None)
                part.set("id", copies.setdefault((file, id), f"shared-part-{len(copies)}"))
                held.append(part)
            return copies.get((file, id), "")

        for n, (element, home) in enumerate(waiting):
            if home and n > _MOST_PARTS:
                break
            for key, value in list(element.attrib.items()):
                if key.endswith("href") and not value.startswith("data:"):
                    file, _, id = unquote(value.strip()).removeprefix("./").partition("#")
                    if id and (file or home) and (copy := local(file or home, id)):
                        element.set(key, f"#{copy}")
                    elif room > 0 and (kind := _PIXELS.fullmatch(file)) and (data := self._file(file)):
                        element.set(key, f"data:image/{kind[1].lower()};base64,{base64.b64encode(data).decode()}")
                        room -= len(data)
                elif "url(" in value:
                    for found in _URL.finditer(value):
                        if (found[1] or home) and (copy := local(found[1] or home, found[2])):
                            element.set(key, element.attrib[key].replace(found[0], f"url(#{copy})"))
        if len(held):
            root.append(held)

    def _file(self, name: str) -> bytes:
        try:
            return self._archive.image(name, MAX_COUNTER_BYTES)
        except FileError:
            return b""

    def _read_parts(self, name: str) -> dict[str, Element]:
        try:
            root = parse_xml(self._file(name), name)
        except FileError:
            return {}
        return {id: element for element in root.iter() if (id := element.get("id"))}
