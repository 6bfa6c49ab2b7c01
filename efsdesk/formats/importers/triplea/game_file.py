"""One game's XML, with the look-ups that every part of the import needs."""

from collections.abc import Iterable
from typing import Any

from efsdesk.engine.wording import first_few, suggestion
from efsdesk.formats.errors import FileError
from efsdesk.formats.importers.triplea.attachments import read_attachments
from efsdesk.formats.importers.triplea.package import Package

Table = dict[str, Any]


class GameFile:
    """`attached` holds options by an attachment's name and its target. `unsupported` gathers the account."""

    def __init__(self, package: Package, name: str) -> None:
        self.package, self._file, self.root = package, package.where(name), package.game(name)
        self.unsupported: list[str] = []
        self.properties = {
            each.get("name", ""): each.get("value") or each.findtext("value", "").strip()
            for each in self.root.iterfind("propertyList/property")
        }
        self.attached = read_attachments(self.root, self.fault)
        self._check_targets("territoryAttachment", "map/territory")
        self._check_targets("unitAttachment", "unitList/unit")

    def number(self, text: str | None, what: str, most: int = 10**9) -> int:
        """From 0 to `most`. The account gets any other, but for the -1 that TripleA writes for "none"."""
        try:
            given = int(text or 0)
        except ValueError:
            raise self.fault(f'{what} should be a whole number, not "{(text or "")[:30]}"') from None
        taken = min(max(0, given), most)
        line = f"{what[:1].upper()}{what[1:]} is {taken}, not {given}"
        if given not in (taken, -1) and line not in self.unsupported:
            self.unsupported.append(line)
        return taken

    def report(self, heading: str, names: Iterable[str]) -> None:
        """A line of the account, if there is anything to list."""
        if listed := list(dict.fromkeys(names)):
            self.unsupported.append(f"{heading}: {first_few(listed)}")

    def names(self, path: str) -> list[str]:
        """Of the elements at this path."""
        return [each.get("name", "") for each in self.root.iterfind(path)]

    def options(self, attachment: str, to: str) -> dict[str, str]:
        return self.attached.get((attachment, to), {})

    def fault(self, message: str) -> FileError:
        return FileError.about(self._file, message)

    def _check_targets(self, attachment: str, path: str) -> None:
        known = dict.fromkeys(self.names(path))
        for name, target in self.attached:
            if name == attachment and target not in known:
                message = f'a {attachment} is attached to "{target[:60]}", which is no {path.partition("/")[2]}'
                raise self.fault(message + suggestion(target, known, listing=False))
