"""Reading the picture of a counter or a symbol, and saying what is wrong with one."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from efsdesk.engine.scenario import Problem, Setup
from efsdesk.formats.errors import FileError
from efsdesk.formats.own.links import files_in_use, uses
from efsdesk.formats.pictures.checks import fault_in, inspect_picture
from efsdesk.formats.pictures.embedded import MAX_EMBEDDED_BYTES
from efsdesk.formats.reading import read_file

if TYPE_CHECKING:
    from efsdesk.formats.pictures.svg import Drawing

MAX_COUNTER_BYTES, MAX_COUNTER_SIDE = 16 * 2**20, 4096
SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".bmp")


def read_counter_picture(path: Path, side: int) -> bytes:
    """In a format of pixels, with a drawing made `side` pixels long. Raises `FileError`."""
    found = _read(path)
    return found if isinstance(found, bytes) else found.as_png(side / max(found.size))


def fault_of(path: Path) -> str:
    """Why it cannot be shown, or not all of it. Empty if it can."""
    return fault_in(path, _inspect)


def counter_picture_problems(setup: Setup) -> Iterator[Problem]:
    """Warnings, since a counter can be drawn without its picture. Each file is reported where it is first named."""
    files = files_in_use(setup)
    size = 0
    for place, name in uses(setup):
        if (path := files.pop(name, None)) is None:
            continue
        if fault := fault_of(path):
            unit = setup.units[place[1]].id if place[0] == "units" and isinstance(place[1], int) else ""
            yield Problem("warning", f"the picture {path}: {fault}", place, unit=unit)
        else:
            size += path.stat().st_size
    if size > MAX_EMBEDDED_BYTES:
        limit = f"{MAX_EMBEDDED_BYTES // 2**20} MB"
        yield Problem("warning", f"the counters' pictures come to over {limit}, so a saved game will not hold them")


def _inspect(path: Path) -> None:
    found = _read(path)
    if not isinstance(found, bytes) and found.links:
        raise FileError.about(path, "it links to other files, which are left out; embed them in the drawing")


def _read(path: Path) -> "bytes | Drawing":
    data = read_file(path, MAX_COUNTER_BYTES)
    if _is_drawing(data):
        from efsdesk.formats.pictures.svg import read_drawing

        return read_drawing(data, str(path), MAX_COUNTER_SIDE)
    inspect_picture(data, path, MAX_COUNTER_SIDE)
    return data


def _is_drawing(data: bytes) -> bool:
    return data[:2048].lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"<", b"\xff\xfe<\0", b"\xfe\xff\0<"))
