"""How a bad file is reported."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from efsdesk.engine.scenario import Problem


def errors_among(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity == "error"]


class FileError(Exception):
    """A file cannot be read or written. Each of `problems` names the file, the place and the cause."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__("\n".join(map(str, errors_among(problems))))
        self.problems = tuple(problems)

    @classmethod
    def about(cls, path: Path | str, message: str, line: int | None = None) -> "FileError":
        return cls([Problem("error", message, file=str(path), line=line)])

    @classmethod
    def unreadable(cls, path: Path | str, error: Exception) -> "FileError":
        return cls.about(path, f"it cannot be read: {getattr(error, 'strerror', None) or error}")

    @classmethod
    def too_large(cls, path: Path | str, most_bytes: int) -> "FileError":
        return cls.about(path, f"it is larger than the limit of {most_bytes // 2**20:,} MB")


def version_problem(version: object, newest: int) -> str | None:
    if str(version).isdecimal() and len(str(version)) < 9 and int(str(version)) >= 1:
        too_new = f"it is in format {version}, and this efsdesk reads up to format {newest}; update efsdesk"
        return too_new if int(str(version)) > newest else None
    written = "a list or a table" if isinstance(version, list | dict) else f'"{version}"'
    return f'"format" should be a whole number such as {newest}, not {written}'
