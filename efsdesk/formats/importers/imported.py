"""What the importers of maps have in common: their result, and reading XML and pictures safely."""

import io
import struct
import warnings
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from efsdesk.board import Board
from efsdesk.formats.errors import FileError
from efsdesk.formats.replacing import Content, default_writer
from efsdesk.formats.underlays import MAX_PIXELS, MAX_SIDE, with_picture_at

if TYPE_CHECKING:
    from PIL.ImageFile import ImageFile

MAX_HEXES, MAX_LENGTH = 250_000, 999
MAX_TEXT_BYTES, MAX_PICTURE_BYTES = 64 * 2**20, 1024 * 2**20
MAX_DEPTH = 100
PICTURE_SUFFIXES = {"PNG": ".png", "JPEG": ".jpg", "GIF": ".gif", "BMP": ".bmp", "TIFF": ".tif", "WEBP": ".webp"}
_SIGNATURES = (b"\x89PNG", b"\xff\xd8", b"GIF8", b"BM", b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_ORIENTATION, _TURNED = 274, (5, 6, 7, 8)
# TIFF tags: width and height; the offsets and byte counts of strips, and of tiles.
_TIFF_SIZE, _TIFF_PARTS = (256, 257), ((273, 279), (324, 325))


@dataclass(frozen=True)
class Picture:
    size: tuple[int, int]
    suffix: str


@dataclass(frozen=True)
class Imported:
    """`taken` and `left` are the account, in sentences. `picture` is the underlay, if it has no file yet."""

    board: Board
    title: str
    taken: tuple[str, ...]
    left: tuple[str, ...]
    picture: bytes = b""

    @property
    def account(self) -> str:
        parts = (("Taken:", self.taken), ("Not taken:", self.left or ("Nothing.",)))
        return "\n".join(line for heading, lines in parts for line in (heading, *(f"  {line}" for line in lines)))

    def unpacked(self, folder: Path, stem: str) -> "Imported":
        """With its picture written in `folder`, under a name of ours that no other file has."""
        if not self.picture or self.board.underlay is None:
            return self
        suffix = Path(self.board.underlay.file).suffix
        paths = (folder / f"{stem}{f'-{n}' * (n > 1)}{suffix}" for n in count(1))
        path = next(path for path in paths if self._may_go_to(path))
        if not path.is_file():
            default_writer().write(path, Content("picture or PDF", self.picture))
        return replace(self, board=with_picture_at(self.board, path), picture=b"")

    def _may_go_to(self, path: Path) -> bool:
        try:
            return path.stat().st_size == len(self.picture) and path.read_bytes() == self.picture
        except OSError:
            return not path.is_symlink() and not path.is_file()


def check_size(source: Path | str, columns: int, rows: int) -> None:
    if columns * rows > MAX_HEXES or max(columns, rows) > MAX_LENGTH:
        limit = f"{MAX_HEXES:,} hexes and {MAX_LENGTH} a side"
        raise FileError.about(source, f"a map of {columns:,} by {rows:,} hexes is over the limit of {limit}")


def read_bytes(path: Path, limit: int = MAX_TEXT_BYTES) -> bytes:
    check_file(path, limit)
    try:
        return path.read_bytes()
    except OSError as error:
        raise FileError.about(path, f"it cannot be read: {error.strerror}") from error


def check_file(path: Path, limit: int) -> None:
    try:
        size, ordinary = path.stat().st_size, path.is_file()
    except (OSError, ValueError) as error:
        raise FileError.about(path, f"it cannot be read: {getattr(error, 'strerror', error)}") from error
    if not ordinary:
        raise FileError.about(path, "this is a folder; name a file" if path.is_dir() else "this is no ordinary file")
    if size > limit:
        raise FileError.about(path, f"it is larger than the limit of {limit // 2**20:,} MB")
    if not size:
        raise FileError.about(path, "the file is empty")


def parse_xml(data: bytes, where: Path | str) -> Element:
    """A DOCTYPE is never fetched, and a file that defines entities is refused."""
    depth, root = 0, None
    try:
        for event, element in ElementTree.iterparse(io.BytesIO(data.lstrip(b" \t\r\n")), ("start", "end")):
            depth, root = depth + (1 if event == "start" else -1), element
            if depth > MAX_DEPTH:
                raise FileError.about(where, f"it is nested deeper than the limit of {MAX_DEPTH} levels")
    except ElementTree.ParseError as error:
        cause = str(error).partition(": line")[0]
        raise FileError.about(where, f"this is not valid XML: {cause}", error.position[0]) from error
    except DefusedXmlException as error:
        raise FileError.about(where, "it defines XML entities, which are not read") from error
    except (LookupError, ValueError) as error:
        raise FileError.about(where, f"its encoding cannot be read: {error}") from error
    assert isinstance(root, Element)
    return root


def inspect_picture(source: Path | bytes, where: Path | str) -> Picture:
    """Its size as it is shown, once it is known to be whole and within the limits."""
    from PIL import Image, UnidentifiedImageError

    # The limits below take the place of Pillow's, which a large scan would pass.
    Image.MAX_IMAGE_PIXELS = None
    if isinstance(source, Path):
        check_file(source, MAX_PICTURE_BYTES)
    file = source if isinstance(source, Path) else io.BytesIO(source)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=list(PICTURE_SUFFIXES)) as image:
            (wide, high), suffix = image.size, PICTURE_SUFFIXES.get(image.format or "", ".jpg")
            if wide * high > MAX_PIXELS or max(wide, high) > MAX_SIDE:
                limit = f"{MAX_PIXELS // 10**6} million pixels and {MAX_SIDE:,} a side"
                raise FileError.about(where, f"{wide:,} by {high:,} pixels is over the limit of {limit}")
            turned = _orientation(image) in _TURNED
            if suffix == ".tif":
                # Only some versions of Pillow turn a TIFF's size before they load it.
                wide, high = (image.getexif()[tag] for tag in _TIFF_SIZE)
            _check_whole(image, source.stat().st_size if isinstance(source, Path) else len(source))
            return Picture((high, wide) if turned else (wide, high), suffix)
    except UnidentifiedImageError as error:
        if _start_of(source).startswith(_SIGNATURES):
            raise FileError.about(where, "the picture is damaged or cut short") from error
        message = "this is no PNG, JPEG, TIFF, WebP, GIF or BMP picture; save it as one of those"
        raise FileError.about(where, message) from error
    except (OSError, SyntaxError, ValueError, EOFError, LookupError, TypeError) as error:
        raise FileError.about(where, f"the picture is damaged or cut short: {error}") from error


def _orientation(image: "ImageFile") -> int | None:
    """The one by which the picture is drawn: a TIFF's or a JPEG's own tag, and never its XMP copy."""
    from PIL.Image import Exif

    if image.format == "TIFF":
        return image.getexif().get(_ORIENTATION)
    tags = Exif()
    if image.format in ("JPEG", "MPO"):
        with suppress(SyntaxError, struct.error):
            tags.load(image.info.get("exif", b""))
    return tags.get(_ORIENTATION)


def _check_whole(image: "ImageFile", length: int) -> None:
    """A scan can unpack to a gigabyte, so it is decoded only where its format offers no cheaper test."""
    if image.format == "PNG":
        image.verify()
    elif (end := _end_of_pixels(image)) is None:
        image.draft("L", (1, 1))
        image.load()
    elif end > length:
        raise EOFError(f"it has {length:,} of its {end:,} bytes")


def _end_of_pixels(image: "ImageFile") -> int | None:
    if image.format == "BMP":
        decoder, _, start, layout = image.tile[0]
        return start + layout[1] * image.height if decoder == "raw" and isinstance(layout, tuple) else None
    if image.format == "TIFF":
        tags = image.getexif()
        for starts, lengths in _TIFF_PARTS:
            if starts in tags and lengths in tags:
                parts = (tags[tag] if isinstance(tags[tag], tuple) else (tags[tag],) for tag in (starts, lengths))
                return int(max(start + size for start, size in zip(*parts, strict=True)))
    return None


def _start_of(source: Path | bytes) -> bytes:
    if isinstance(source, bytes):
        return source
    with source.open("rb") as file:
        return file.read(16)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{('es' if noun.endswith('x') else 's') * (number != 1)}"
