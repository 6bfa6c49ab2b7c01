"""What the importers of maps have in common: their limit, their result, and writing that with its pictures."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import chain, count
from pathlib import Path
from typing import Self

from efsdesk.board import Board
from efsdesk.formats.errors import FileError
from efsdesk.formats.pictures.underlays import with_pictures_moved
from efsdesk.formats.replacing import Content, default_writer

MAX_HEXES, MAX_LENGTH = 250_000, 999


@dataclass(frozen=True)
class Imported:
    """`taken`, `guessed` and `left` are the account, in sentences. `pictures` are the underlays with no file yet."""

    board: Board
    title: str
    taken: tuple[str, ...]
    left: tuple[str, ...]
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    guessed: tuple[str, ...] = ()

    @property
    def account(self) -> str:
        return "\n".join("\n  ".join(part) for part in self._parts)

    @property
    def briefing(self) -> str:
        """The account as paragraphs with lists."""
        return "\n\n".join("\n- ".join(part) for part in self._parts)

    @property
    def _parts(self) -> list[tuple[str, ...]]:
        parts = {"Taken:": self.taken, "Guessed:": self.guessed, "Not taken:": self.left or ("Nothing.",)}
        return [(heading, *lines) for heading, lines in parts.items() if lines]

    def unpacked(self, folder: Path, stem: str, made: list[Path] | None = None) -> Self:
        """With its pictures written in `folder`, under names of ours that no other file has. `made` gets each."""

        def written(file: Path) -> Path:
            data, stems = self.pictures[file.name], chain([stem], (f"{stem}-{n}" for n in count(2)))
            path = next(path for each in stems if _may_hold(path := folder / (each + file.suffix), data))
            if not path.is_file():
                default_writer().write(path, Content("picture or PDF", data))
                if made is not None:
                    made.append(path)
            return path

        return replace(self, board=with_pictures_moved(self.board, written), pictures={}) if self.pictures else self


@contextmanager
def all_or_nothing() -> Iterator[list[Path]]:
    """A list for the files and folders that are made on the way. If the work fails or is stopped, they are removed."""
    made: list[Path] = []
    try:
        yield made
    except BaseException:
        for path in reversed(made):
            with suppress(OSError):
                if path.is_dir():
                    path.rmdir()
                else:
                    path.unlink()
        raise


def _may_hold(path: Path, picture: bytes) -> bool:
    try:
        return path.stat().st_size == len(picture) and path.read_bytes() == picture
    except OSError:
        return not path.is_symlink() and not path.is_file()


def check_size(source: Path | str, columns: int, rows: int) -> None:
    if columns * rows > MAX_HEXES or max(columns, rows) > MAX_LENGTH:
        limit = f"{MAX_HEXES:,} hexes and {MAX_LENGTH} a side"
        raise FileError.about(source, f"a map of {columns:,} by {rows:,} hexes is over the limit of {limit}")
