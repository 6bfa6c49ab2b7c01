"""Reading text as people save it."""

import codecs
from pathlib import Path

from efsdesk.formats.errors import FileError

MAX_FILE_BYTES = 256 * 2**20


def read_text(path: Path) -> str:
    """UTF-8 or, by its mark, UTF-16, with any line ending turned into a newline."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise FileError.about(path, f"it is larger than the limit of {MAX_FILE_BYTES // 2**20} MB")
        data = path.read_bytes()
    except OSError as error:
        raise FileError.about(path, f"it cannot be read: {error.strerror}") from error
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError.about(path, "this is not UTF-8 text; save the file as UTF-8", line) from error
    return text.replace("\r\n", "\n").replace("\r", "\n")
