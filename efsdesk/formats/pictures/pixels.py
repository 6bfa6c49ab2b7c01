"""A picture's pixels: upright at some size, or as a JPEG that is small enough to travel inside a file."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

from efsdesk.formats.errors import FileError
from efsdesk.formats.pictures.checks import PICTURE_SUFFIXES, SIDEWAYS, inspect_picture, orientation_of

# What makes a picture upright, by its EXIF orientation.
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def decode_picture(path: Path, size: tuple[int, int]) -> Image.Image:
    """In RGB, upright as it is shown, and scaled to `size`. What is transparent is white."""
    inspect_picture(path, path)
    with decoding(path), Image.open(path, formats=list(PICTURE_SUFFIXES)) as file:
        # Pillow turns a TIFF itself.
        turn = None if file.format == "TIFF" else orientation_of(file)
        stored = (size[1], size[0]) if turn in SIDEWAYS else size
        file.draft("RGB", stored)
        image = _on_white(_in_colour(file).resize(stored, Image.Resampling.HAMMING))
    return image.transpose(_TURNS[turn]) if turn in _TURNS else image


def compressed(path: Path) -> bytes:
    """With the same pixel size and orientation. Raises `FileError` for one that is damaged or past the limits."""
    inspect_picture(path, path)
    # Given only a name, Pillow maps an uncompressed TIFF into memory, and then garbles one that has to be turned.
    with decoding(path), path.open("rb") as file, Image.open(file) as stored:
        # Loading turns a TIFF. A JPEG is turned when it is drawn, so it keeps its tags.
        stored.load()
        return as_jpeg(stored, 85, stored.info.get("exif", b"") if stored.format in ("JPEG", "MPO") else b"")


def as_jpeg(image: Image.Image, quality: int, tags: bytes = b"") -> bytes:
    _on_white(_in_colour(image)).save(file := io.BytesIO(), "JPEG", quality=quality, exif=tags)
    return file.getvalue()


@contextmanager
def decoding(where: Path | str) -> Iterator[None]:
    """What Pillow raises for a damaged picture becomes a `FileError`."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise FileError.about(where, f"the picture is damaged or cut short: {error}") from error


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I;16"):
        image = image.convert("I").point(lambda level: level / 256)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode == "RGB":
        return image
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
