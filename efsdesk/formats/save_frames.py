"""A save on disk: its JSON as one Zstandard frame, followed in an autosave by a record for each later change.

A record is its length, its checksum and the next piece of a second Zstandard stream, which is never ended.
"""

import struct
import zlib
from collections.abc import Iterator
from pathlib import Path

import zstandard

from efsdesk.formats.errors import FileError
from efsdesk.formats.reading import MAX_FILE_BYTES

MAGIC = zstandard.FRAME_HEADER
_RECORD_HEAD = struct.Struct("<II")
# A record is too short to be scrambled by compression, and may hold a secret. The table is its own inverse.
_VEIL = bytes(reversed(range(256)))
# Bytes unpacked at a time. They can grow 32,000 times before the limit is looked at.
_BITE = 1024


def packed(text: bytes) -> bytes:
    return zstandard.ZstdCompressor(write_checksum=True).compress(text)


class Recorder:
    """Each record can be read only after all that this made before it, since it refers back to them."""

    def __init__(self) -> None:
        self._stream = zstandard.ZstdCompressor().compressobj()

    def record(self, text: bytes) -> bytes:
        body = (self._stream.compress(text) + self._stream.flush(zstandard.COMPRESSOBJ_FLUSH_BLOCK)).translate(_VEIL)
        return _RECORD_HEAD.pack(len(body), zlib.crc32(body)) + body


def unpacked(data: bytes, path: Path) -> tuple[bytes, list[bytes]]:
    """The text of the frame, and that of each record. Raises `FileError`."""
    try:
        frame = _Unpacker(path, MAX_FILE_BYTES)
        text, rest = frame.take(data)
        if not frame.ended:
            raise damaged(path, f"it ends too soon, after {len(data):,} bytes; it may have been cut short")
        changes = _Unpacker(path, frame.room)
        return text, [changes.take(body)[0] for body in _records(rest, path)]
    except zstandard.ZstdError as error:
        raise damaged(path, f"it cannot be unpacked ({error})") from error


def damaged(path: Path, cause: str) -> FileError:
    return FileError.about(path, f"this saved game is damaged: {cause}")


class _Unpacker:
    def __init__(self, path: Path, room: int) -> None:
        self._path, self.room = path, room
        self._stream = zstandard.ZstdDecompressor().decompressobj()

    @property
    def ended(self) -> bool:
        return self._stream.eof

    def take(self, data: bytes) -> tuple[bytes, bytes]:
        """The text, and whatever lies past the end of the stream."""
        parts = []
        for start in range(0, len(data), _BITE):
            parts.append(self._stream.decompress(data[start : start + _BITE]))
            self.room -= len(parts[-1])
            if self.room < 0:
                raise FileError.about(self._path, f"unpacked, it is larger than the limit of {MAX_FILE_BYTES >> 20} MB")
            if self.ended:
                return b"".join(parts), self._stream.unused_data + data[start + _BITE :]
        return b"".join(parts), b""


def _records(data: bytes, path: Path) -> Iterator[bytes]:
    """Without a last one that a kill or a power cut left unfinished, which can read as zeros."""
    at = count = 0
    while at + _RECORD_HEAD.size <= len(data):
        length, checksum = _RECORD_HEAD.unpack_from(data, at)
        at += _RECORD_HEAD.size + length
        body = data[at - length : at]
        if not body or zlib.crc32(body) != checksum:
            if any(data[at:]):
                raise damaged(path, f"change {count + 1:,} after its start is garbled")
            return
        count += 1
        yield body.translate(_VEIL)
