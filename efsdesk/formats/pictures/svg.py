"""An SVG drawing as pixels. resvg runs no script, and opens a file only for an href, so those are taken out."""

import base64
import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from xml.etree.ElementTree import Element, tostring

from efsdesk.bundle import RESOURCES
from efsdesk.formats.errors import FileError
from efsdesk.formats.importers.parsing import MAX_TEXT_BYTES, parse_xml
from efsdesk.formats.pictures.checks import MAX_PIXELS, MAX_SIDE, inspect_picture

MAX_SVG_PIXELS = 100_000_000
_DPI = 96
_UNITS = {"": 1, "px": 1, "in": _DPI, "cm": _DPI / 2.54, "mm": _DPI / 25.4, "pt": _DPI / 72, "pc": _DPI / 6}


@dataclass(frozen=True)
class Drawing:
    """`links` counts the references to other files that were left out."""

    root: Element
    size: tuple[int, int]
    links: int
    where: str

    @property
    def lettering(self) -> frozenset[str]:
        """The fonts that it names and the letters beyond ASCII that it has: all that decides which fonts it needs."""
        texts = ["".join(each.itertext()) for each in self.root.iter() if each.tag.endswith(("text", "style"))]
        styles = [
            *texts,
            *(
                f"{key}:{value}"
                for each in self.root.iter()
                for key, value in each.items()
                if "font" in key or key == "style"
            ),
        ]
        fonts = re.findall(r"font(?:-family)?\s*:([^;}\n]*)", "\n".join(styles))
        return frozenset([*fonts, *(letter for text in texts for letter in text if not letter.isascii())])

    def as_png(self, scale: float = 1, background: str | None = None, system_fonts: bool = True) -> bytes:
        import resvg_py

        wide, high = self.size
        if scale != 1:
            self.root.attrib.setdefault("viewBox", f"0 0 {wide} {high}")
        self.root.attrib |= {"width": str(max(1, round(wide * scale))), "height": str(max(1, round(high * scale)))}
        lettered = any(element.tag.rpartition("}")[2] == "text" for element in self.root.iter())
        try:
            # Text in a font that is not installed would vanish. It falls back on the serif family, so we supply that.
            return resvg_py.svg_to_bytes(
                tostring(self.root, "unicode"),
                background=background,
                dpi=_DPI,
                skip_system_fonts=not (lettered and system_fonts),
                font_dirs=[str(RESOURCES / "fonts")] if lettered else None,
                serif_family="Roboto Condensed",
            )
        except ValueError as error:
            raise FileError.about(self.where, f"the drawing cannot be read: {error}") from error


def read_drawing(
    data: bytes, where: str, longest: int = MAX_SIDE, complete: Callable[[Element], None] | None = None
) -> Drawing:
    """`longest` is the most pixels a side for a picture that it holds. `complete` may put in what it links to."""
    if len(data) > MAX_TEXT_BYTES:
        raise FileError.too_large(where, MAX_TEXT_BYTES)
    root = parse_xml(data, where)
    if root.tag.rpartition("}")[2] != "svg":
        raise FileError.about(where, "the drawing cannot be read: it is XML or a web page, but no SVG")
    wide, high = _svg_size(root, where)
    if complete:
        complete(root)
    return Drawing(root, (wide, high), _unlink(root, wide * high, where, longest), where)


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


def _unlink(root: Element, pixels: int, where: str, longest: int) -> int:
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
                inner, (wide, high) = _held_picture(held[1], where, longest)
                element.set(key, inner)
                pixels += wide * high
            elif kind != "a":
                links += 1
    if pixels > MAX_PIXELS:
        limit = f"{MAX_PIXELS // 10**6} million pixels"
        raise FileError.about(where, f"with the pictures in it, the drawing is over the limit of {limit}")
    return links


def _held_picture(text: str, where: str, longest: int) -> tuple[str, tuple[int, int]]:
    """A data URL that is certain to be one, and the size of its picture."""
    try:
        data = base64.b64decode(text)
    except ValueError as error:
        raise FileError.about(where, f"a picture in the drawing is damaged: {error}") from error
    found = inspect_picture(data, where, longest)
    return f"data:image/{found.suffix[1:]};base64,{base64.b64encode(data).decode()}", found.size
