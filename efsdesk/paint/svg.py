"""SVG through Qt, then made small: Qt repeats every style and every path in full."""

import hashlib
import tempfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import escape, quoteattr

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

from efsdesk.paint.fonts import FAMILY, printable
from efsdesk.paint.pages.page import Page
from efsdesk.paint.pens import Pulse, colour

_UNITS_PER_MM = 10
_SHARED_FROM = 120
_GEOMETRY = {"d", "x", "y", "width", "height", "rx", "ry", "cx", "cy", "r", "points", "transform", "clip-path"}


def write_svg(page: Page, title: str, path: Path, pulse: Pulse) -> None:
    width, height = page.width * _UNITS_PER_MM, page.height * _UNITS_PER_MM
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder) / "page.svg"
        # Only version 1.1 keeps clip paths.
        generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        generator.setFileName(str(draft))
        generator.setSize(QSize(round(width), round(height)))
        generator.setViewBox(QRectF(0, 0, width, height))
        with QPainter(generator) as painter:
            painter.scale(_UNITS_PER_MM, _UNITS_PER_MM)
            painter.fillRect(page.rect, colour("#ffffff"))
            page.paint(painter, pulse=pulse)
        with path.open("w", encoding="utf-8") as file:
            file.write(
                '<?xml version="1.0" encoding="UTF-8"?>\n'
                '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
                f'width="{page.width:.3f}mm" height="{page.height:.3f}mm" viewBox="0 0 {width:.2f} {height:.2f}" '
                f'xml:space="preserve">\n<title>{escape(printable(title))}</title>\n'
            )
            try:
                file.writelines(_compacted(draft, pulse))
            except ElementTree.ParseError as error:
                # Qt does not say when it could not write.
                raise OSError(f"there is too little room in {Path(folder).parent}") from error
            file.write("</svg>\n")


def _compacted(draft: Path, pulse: Pulse) -> Iterator[str]:
    """Neighbours with one style share a group, and a long path that comes again is referred to."""
    shared: dict[bytes, int] = {}
    open_groups = None
    for count, (tag, found, text) in enumerate(_shapes(draft)):
        if count % 500 == 0:
            pulse()
        if tag == "clipPath":
            yield text
            continue
        own = {key: value for key, value in found.items() if key in _GEOMETRY}
        style = {key: value for key, value in found.items() if key not in _GEOMETRY and _matters(tag, key, found)}
        if "clip-path" in own:
            style["clip-path"] = own.pop("clip-path")
        if tag == "text":
            style["font-family"] = f"'{FAMILY}','Arial Narrow',sans-serif"
        if style != open_groups:
            yield f"{'</g>' if open_groups is not None else ''}<g{_attributes(style)}>\n"
            open_groups = style
        if len(own.get("d", "")) >= _SHARED_FROM:
            outline = own.pop("d")
            key = hashlib.blake2b(outline.encode(), digest_size=12).digest()
            if key not in shared:
                shared[key] = len(shared)
                yield f'<defs><path id="p{shared[key]}" d="{outline}"/></defs>'
            tag, own["xlink:href"] = "use", f"#p{shared[key]}"
        yield f"<text{_attributes(own)}>{escape(text)}</text>\n" if tag == "text" else f"<{tag}{_attributes(own)}/>\n"
    if open_groups is not None:
        yield "</g>"


def _shapes(draft: Path) -> Iterator[tuple[str, dict[str, str], str]]:
    """Each shape with all that it inherits, and each clip path as finished text."""
    parents: list[tuple[str, ElementTree.Element, dict[str, str]]] = []
    for event, element in ElementTree.iterparse(draft, ("start", "end")):
        tag = element.tag.rpartition("}")[2]
        if event == "start":
            parents.append((tag, element, {} if tag == "svg" else parents[-1][2] | element.attrib))
            continue
        found = parents.pop()[2]
        if not parents or parents[-1][0] == "clipPath":
            continue
        if tag == "clipPath":
            inner = "".join(f"<{part.tag.rpartition('}')[2]}{_attributes(part.attrib)}/>" for part in element)
            yield tag, {}, f"<clipPath{_attributes(element.attrib)}>{inner}</clipPath>\n"
        elif tag not in ("g", "defs", "title", "desc"):
            yield tag, found, element.text or ""
        parents[-1][1].remove(element)


def _matters(tag: str, key: str, found: dict[str, str]) -> bool:
    if key.startswith("{") or key == "vector-effect" or (key.endswith("opacity") and found[key] == "1"):
        return False
    if key.startswith("font"):
        return tag == "text"
    return found.get(key.partition("-")[0]) != "none" or key == "fill"


def _attributes(values: dict[str, str]) -> str:
    return "".join(f" {key}={quoteattr(value)}" for key, value in values.items())
