"""Whether a picture is whole and within the limits, without unpacking more of it than that takes."""

import io
import struct
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from efsdesk.formats.errors import FileError
from efsdesk.formats.reading import check_file, start_of

if TYPE_CHECKING:
    from PIL.ImageFile import ImageFile

MAX_PIXELS, MAX_SIDE = 300_000_000, 32_000
MAX_PICTURE_BYTES = 1024 * 2**20
PICTURE_SUFFIXES = {"PNG": ".png", "JPEG": ".jpg", "GIF": ".gif", "BMP": ".bmp", "TIFF": ".tif", "WEBP": ".webp"}
_SIGNATURES = (b"\x89PNG", b"\xff\xd8", b"GIF8", b"BM", b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_ORIENTATION, SIDEWAYS = 274, (5, 6, 7, 8)
# TIFF tags: width and height; the offsets and byte counts of strips, and of tiles.
_TIFF_SIZE, _TIFF_PARTS = (256, 257), ((273, 279), (324, 325))


class Picture(Struct, frozen=True):
    size: tuple[int, int]
    suffix: str


def inspect_picture(source: Path | bytes, where: Path | str, longest: int = MAX_SIDE) -> Picture:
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
            if max(wide, high) > longest:
                raise FileError.about(where, f"{wide:,} by {high:,} pixels is over the limit of {longest:,} a side")
            turned = orientation_of(image) in SIDEWAYS
            if suffix == ".tif":
                # Only some versions of Pillow turn a TIFF's size before they load it.
                wide, high = (image.getexif()[tag] for tag in _TIFF_SIZE)
            _check_whole(image, source.stat().st_size if isinstance(source, Path) else len(source))
            return Picture((high, wide) if turned else (wide, high), suffix)
    except UnidentifiedImageError as error:
        start = start_of(source) if isinstance(source, Path) else source
        if start.startswith(_SIGNATURES):
            raise FileError.about(where, "the picture is damaged or cut short") from error
        message = "this is no PNG, JPEG, TIFF, WebP, GIF or BMP picture; save it as one of those"
        raise FileError.about(where, message) from error
    except (OSError, SyntaxError, ValueError, EOFError, LookupError, TypeError) as error:
        raise FileError.about(where, f"the picture is damaged or cut short: {error}") from error


def fault_in(path: Path, inspect: Callable[[Path], None]) -> str:
    """The `FileError` that `inspect` raises, or nothing. It is asked again only when the file has changed."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return "the file is not there"
    return _fault(path, inspect, status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=2**14)
def _fault(path: Path, inspect: Callable[[Path], None], *_state: int) -> str:
    try:
        inspect(path)
    except FileError as error:
        return error.problems[0].message
    return ""


def orientation_of(image: "ImageFile") -> int | None:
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
