"""One picture for each face of a counter, from the module's pictures and labels."""

import hashlib
import io
import re
from functools import lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from efsdesk.bundle import RESOURCES
from efsdesk.formats.errors import FileError
from efsdesk.formats.importers.vassal.archive import Archive
from efsdesk.formats.importers.vassal.faces import Face, Label, Stamp
from efsdesk.formats.importers.vassal.pictures import SharedParts
from efsdesk.formats.own.counter_pictures import MAX_COUNTER_BYTES, MAX_COUNTER_SIDE
from efsdesk.formats.pictures.checks import inspect_picture
from efsdesk.formats.pictures.pixels import decoding
from efsdesk.formats.pictures.svg import Drawing, read_drawing

MAX_ART_BYTES = 512 * 2**20
# Enough for a half-inch counter at 600 dpi.
_LONGEST = 320
_SHARES = {"l": 0.0, "t": 0.0, "r": 1.0, "b": 1.0}
_Box = tuple[float, float, float, float]


class _Opened(NamedTuple):
    """`size` is that at which VASSAL lays it out."""

    pixels: Image.Image
    size: tuple[int, int]
    file: bytes


class Art:
    """`files` are the pictures made, by name. `faults` says why each of the module's could not be used.

    `unlinked` are the drawings that link to something that is not in the module.
    """

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self.files: dict[str, bytes] = {}
        self.faults: dict[str, str] = {}
        self._names: dict[Face, str] = {}
        self.unlinked: list[str] = []
        self._bytes = 0
        self._shared = SharedParts(archive)
        self._needs_fonts: dict[frozenset[str], bool] = {}
        self._opened = lru_cache(maxsize=16)(self._open)

    def picture(self, face: Face) -> str:
        """Its name in `files`, or empty if it shows nothing."""
        if face not in self._names:
            self._names[face] = self._keep(face)
        return self._names[face]

    def _keep(self, face: Face) -> str:
        stamps = [each for each in face if isinstance(each, Stamp) and self._opened(each.image)]
        if not stamps:
            return ""
        plain = all(isinstance(each, Stamp) for each in face) and self._hides(stamps)
        data = (self._unchanged(stamps[-1]) if plain else b"") or self._drawn(face, stamps)
        return self.add(stamps[0].image, data, ".png")

    def add(self, original: str, data: bytes, suffix: str) -> str:
        """Returns its name in `files`."""
        stem = re.sub(r"[^a-z0-9]+", "-", PurePosixPath(original).stem.lower())[:30].strip("-") or "picture"
        name = f"{stem}-{hashlib.sha256(data).hexdigest()[:10]}{suffix}"
        self._bytes += 0 if name in self.files else len(data)
        if self._bytes > MAX_ART_BYTES:
            limit = f"{MAX_ART_BYTES // 2**20} MB"
            raise FileError.about(
                self._archive.source, f"its counters' pictures come to more than the limit of {limit}"
            )
        self.files[name] = data
        return name

    def _hides(self, stamps: list[Stamp]) -> bool:
        """Whether the last is all that shows, as a back that lies exactly over its front."""
        top = stamps[-1]
        in_line = all(self._box(each) == self._box(top) for each in stamps)
        return len(stamps) == 1 or (in_line and self._found(top).pixels.getchannel("A").getextrema() == (255, 255))

    def _unchanged(self, stamp: Stamp) -> bytes:
        image, _, data = self._found(stamp)
        return data if data.startswith(b"\x89PNG") and max(image.size) <= _LONGEST else b""

    def _found(self, stamp: Stamp) -> _Opened:
        found = self._opened(stamp.image)
        assert found is not None
        return found

    def _open(self, name: str) -> _Opened | None:
        if name in self.faults:
            return None
        try:
            data = self._archive.image(name, MAX_COUNTER_BYTES)
            if not data:
                raise FileError.about(name, "not in the module")
            if name.casefold().endswith(".svg"):
                drawing = read_drawing(data, name, MAX_COUNTER_SIDE, self._shared.copy_into)
                size, data = drawing.size, self._rendered(drawing)
                if drawing.links:
                    self.unlinked.append(name)
            else:
                size = inspect_picture(data, name, MAX_COUNTER_SIDE).size
            with decoding(name):
                image = Image.open(io.BytesIO(data)).convert("RGBA")
        except FileError as error:
            self.faults[name] = error.problems[0].message
            return None
        image.thumbnail((2 * _LONGEST, 2 * _LONGEST))
        return _Opened(image, size, data)

    def _rendered(self, drawing: Drawing) -> bytes:
        """Finding the installed fonts takes longer than drawing a counter, so it is done only where they matter."""
        scale, lettering = min(3, _LONGEST / max(drawing.size)), drawing.lettering
        data = drawing.as_png(scale, system_fonts=self._needs_fonts.get(lettering, True))
        if lettering not in self._needs_fonts:
            self._needs_fonts[lettering] = data != drawing.as_png(scale, system_fonts=False)
        return data

    def _box(self, stamp: Stamp) -> _Box:
        wide, high = (side * stamp.scale for side in self._found(stamp).size)
        return stamp.x - wide // 2, stamp.y - high // 2, stamp.x - wide // 2 + wide, stamp.y - high // 2 + high

    def _drawn(self, face: Face, stamps: list[Stamp]) -> bytes:
        boxes = {stamp: self._box(stamp) for stamp in stamps}
        lefts, tops, rights, bottoms = zip(*boxes.values(), strict=True)
        left, top, right, bottom = whole = min(lefts), min(tops), max(rights), max(bottoms)
        # Lettering and drawings gain by more pixels than VASSAL gives them.
        sharp = any(isinstance(each, Label) or each.image.casefold().endswith(".svg") for each in face)
        zoom = min(2 if sharp else 1, _LONGEST / max(right - left, bottom - top, 1))
        canvas = Image.new("RGBA", _pixels(right - left, bottom - top, zoom))
        for each in face:
            if isinstance(each, Label):
                canvas.alpha_composite(_lettered(each, canvas.size, whole, boxes[stamps[0]], zoom))
            elif box := boxes.get(each):
                image = self._found(each).pixels.resize(_pixels(box[2] - box[0], box[3] - box[1], zoom))
                canvas.alpha_composite(image, (round((box[0] - left) * zoom), round((box[1] - top) * zoom)))
        file = io.BytesIO()
        canvas.crop(canvas.getbbox()).save(file, "PNG", compress_level=3)
        return file.getvalue()


def _pixels(wide: float, high: float, zoom: float) -> tuple[int, int]:
    return max(1, round(wide * zoom)), max(1, round(high * zoom))


def _lettered(label: Label, size: tuple[int, int], whole: _Box, piece: _Box, zoom: float) -> Image.Image:
    """A sheet with just this label. VASSAL turns a label about the piece's centre."""
    font = _font(label.bold, max(1, round(label.size * zoom)))
    wide, high = font.getlength(label.text), sum(font.getmetrics())
    x = label.x + {"l": piece[0], "r": piece[2]}.get(label.edge[0], 0)
    y = label.y + {"t": piece[1], "b": piece[3]}.get(label.edge[1], 0)
    reach = max(size)
    x = reach + x * zoom - wide * _SHARES.get(label.anchor[0], 0.5)
    y = reach + y * zoom - high * _SHARES.get(label.anchor[1], 0.5)
    sheet = Image.new("RGBA", (2 * reach, 2 * reach))
    if abs(x) < 1e5 and abs(y) < 1e5:
        pen = ImageDraw.Draw(sheet)
        if ground := _colour(label.ground):
            pen.rectangle((x, y, x + wide, y + high), ground)
        pen.text((x, y), label.text, _colour(label.ink) or "black", font)
    left, top = (round(reach + max(-2 * reach, min(edge * zoom, reach))) for edge in whole[:2])
    return sheet.rotate(-label.degrees, Image.Resampling.BILINEAR).crop((left, top, left + size[0], top + size[1]))


def _colour(text: str) -> tuple[int, ...]:
    found = re.match(r"([0-9]{1,3}),([0-9]{1,3}),([0-9]{1,3})", text)
    return tuple(min(255, int(part)) for part in found.groups()) if found else ()


@lru_cache(maxsize=32)
def _font(bold: bool, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(RESOURCES / "fonts" / f"RobotoCondensed-{'Bold' if bold else 'Regular'}.ttf", size)
