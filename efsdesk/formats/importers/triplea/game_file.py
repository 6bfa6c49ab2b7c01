"""One game's XML, with the look-ups that every part of the import needs."""

from typing import Any

from efsdesk.formats.errors import FileError
from efsdesk.formats.importers.triplea.package import Package

Table = dict[str, Any]
_MOST_LISTED = 12


class GameFile:
    """`attached` holds options by an attachment's name and its target. `unsupported` gathers the account."""

    def __init__(self, package: Package, name: str) -> None:
        self.package, self._file, self.root = package, package.where(name), package.game(name)
        self.unsupported: list[str] = []
        self.properties = {
            each.get("name", ""): each.get("value") or each.findtext("value", "").strip()
            for each in self.root.iterfind("propertyList/property")
        }
        self.attached: dict[tuple[str, str], dict[str, str]] = {}
        # Older maps spell it with a second t.
        for each in (*self.root.iter("attachment"), *self.root.iter("attatchment")):
            name = each.get("name", "").replace("ttatch", "ttach")
            options = self.attached.setdefault((name, each.get("attachTo") or each.get("attatchTo", "")), {})
            options |= {option.get("name", ""): option.get("value", "").strip() for option in each.iter("option")}

    def number(self, text: str | None, what: str) -> int:
        try:
            return max(0, int(text or 0))
        except ValueError:
            raise self.fault(f'{what} should be a whole number, not "{(text or "")[:30]}"') from None

    def options(self, attachment: str, to: str) -> dict[str, str]:
        return self.attached.get((attachment, to), {})

    def fault(self, message: str) -> FileError:
        return FileError.about(self._file, message)


def some(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_LISTED} more" * (len(names) > _MOST_LISTED)
    return ", ".join(names[:_MOST_LISTED]) + more
