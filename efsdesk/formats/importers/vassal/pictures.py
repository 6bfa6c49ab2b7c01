"""A board's picture as VASSAL shows it: never turned, and in pixels even if it is an SVG drawing."""

import base64
import math
import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element, tostring

from efsdesk.bundle import RESOURCES
from efsdesk.formats.errors import FileError
from efsdesk.formats.importers import imported
from efsdesk.formats.pictures import MAX_PIXELS, MAX_SIDE, inspect_picture

MAX_SVG_PIXELS = 100_000_000
# The EXIF entry for orientation, up to its value, in each byte order.
_TURNS = {
    rb"\x01\x12\x00\x03\x00\x00\x00\x01\x00[\x02-\x08]": b"\x01\x12\x00\x03\x00\x00\x00\x01\x00\x01",
    rb"\x12\x01\x03\x00\x01\x00\x00\x00[\x02-\x08]\x00": b"\x12\x01\x03\x00\x01\x00\x00\x00\x01\x00",
}
_JPEG_OR_TIFF = (b"\xff\xd8", b"II", b"MM")
_DPI = 96
_UNITS = {"": 1, "px": 1, "in": _DPI, "cm": _DPI / 2.54, "mm": _DPI / 25.4, "pt": _DPI / 72, "pc": _DPI / 6}


@dataclass(frozen=True)
class BoardPicture:
    """`links` counts the references to other files that were left out of a drawing."""

    data: bytes
    size: tuple[int, int]
    suffix: str
    links: int = 0


def board_picture(data: bytes, name: str, where: str) -> BoardPicture:
    links = 0
    if name.casefold().endswith(".svg"):
        data, links = _drawn(data, where)
    elif data.startswith(_JPEG_OR_TIFF):
        # Changing the tag loses nothing, as turning a JPEG's pixels would.
        for turned, upright in _TURNS.items():
            data = re.sub(turned, upright, data)
    found = inspect_picture(data, where)
    return BoardPicture(data, found.size, found.suffix, links)


def _drawn(data: bytes, where: str) -> tuple[bytes, int]:
    """As a PNG. resvg runs no script, and opens a file only for an href."""
    import resvg_py

    if len(data) > imported.MAX_TEXT_BYTES:
        raise FileError.too_large(where, imported.MAX_TEXT_BYTES)
    root = imported.parse_xml(data, where)
    wide, high = _svg_size(root, where)
    links = _unlink(root, wide * high, where)
    root.attrib |= {"width": str(wide), "height": str(high)}
    try:
        # Text in a font that is not installed would vanish. It falls back on the serif family, so we supply that.
        drawn = resvg_py.svg_to_bytes(
            tostring(root, "unicode"),
            background="white",
            dpi=_DPI,
            font_dirs=[str(RESOURCES / "fonts")],
            serif_family="Roboto Condensed",
        )
    except ValueError as error:
        raise FileError.about(where, f"the drawing cannot be read: {error}") from error
    return drawn, links


def _svg_size(root: Element, where: str) -> tuple[int, int]:
    """Its width and height. The view box stands in for one that is missing or a percentage."""
    box = root.get("viewBox", "").replace(",", " ").split()
    sides = []
    for key, boxed in zip(("width", "height"), box[2:] if len(box) == 4 else ("", ""), strict=True):
        written = root.get(key, "").strip() or "100%"
        number = written.rstrip("abcdefghijklmnopqrstuvwxyz%")
        unit = written[len(number) :]
        try:
            side = float(number) * (float(boxed) / 100 if unit == "%" else _UNITS[unit])
        except (ValueError, KeyError):
            side = math.nan
        if not 0.5 <= side < math.inf:
            raise FileError.about(where, f"the drawing has no {key} that can be read")
        sides.append(int(side + 0.5))
    wide, high = sides
    if wide * high > MAX_SVG_PIXELS or max(sides) > MAX_SIDE:
        limit = f"{MAX_SVG_PIXELS // 10**6} million pixels and {MAX_SIDE:,} a side"
        raise FileError.about(where, f"a drawing of {wide:,} by {high:,} pixels is over the limit of {limit}")
    return wide, high


def _unlink(root: Element, pixels: int, where: str) -> int:
    """Take out every reference to something outside the drawing, and count them."""
    links = 0
    for element in root.iter():
        kind = element.tag.rpartition("}")[2]
        for key in [key for key in element.attrib if key.endswith("href")]:
            target = element.attrib.pop(key).strip()
            # To an <image>, even "#a" is the name of a file.
            if kind not in ("image", "feImage") and target.startswith("#"):
                element.set(key, target)
            elif held := re.fullmatch(r"data:image/(?:png|jpe?g|gif|webp);base64,(.*)", target, re.DOTALL):
                inner, (wide, high) = _held_picture(held[1], where)
                element.set(key, inner)
                pixels += wide * high
            elif kind != "a":
                links += 1
    if pixels > MAX_PIXELS:
        limit = f"{MAX_PIXELS // 10**6} million pixels"
        raise FileError.about(where, f"with the pictures in it, the drawing is over the limit of {limit}")
    return links


def _held_picture(text: str, where: str) -> tuple[str, tuple[int, int]]:
    """A data URL that is certain to be one, and the size of its picture."""
    try:
        data = base64.b64decode(text)
    except ValueError as error:
        raise FileError.about(where, f"a picture in the drawing is damaged: {error}") from error
    found = inspect_picture(data, where)
    return f"data:image/{found.suffix[1:]};base64,{base64.b64encode(data).decode()}", found.size
