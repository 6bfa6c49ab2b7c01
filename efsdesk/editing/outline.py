"""A ruleset's set-up, arranged into the editor's pages. Every field is on some page."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from efsdesk.editing.fields import Field, fields_of
from efsdesk.editing.notes import Group, Notes, notes_of
from efsdesk.engine.ruleset import Ruleset
from efsdesk.engine.scenario import Place


@dataclass(frozen=True)
class Section:
    """A titled form. `table` is a list of records that goes with it."""

    title: str
    fields: tuple[Field, ...] = ()
    help: str = ""
    table: Field | None = None
    columns: tuple[Field, ...] = ()
    sort: str = ""


EVENTS = Section("Events")
"""The page that has a builder in place of a form."""


class Outline:
    """`unit` holds a unit's fields by key, `groups` arranges them, and `roster` is the order of battle."""

    def __init__(self, rules: Ruleset) -> None:
        self.notes: Notes = notes_of(rules)
        # The charts, the zones and the events have editors of their own.
        fields = fields_of(rules.setup_type, self.notes)
        self.fields = tuple(field for field in fields if field.key not in ("charts", "zones", "events"))
        self.units = next(field for field in self.fields if field.key == "units")
        self.unit = {field.key: field for field in self.units.columns}
        self.layers = tuple(field for field in self.fields if field.kind == "hexes")
        self.elsewhere = tuple(self.unit[key] for key in self.notes.elsewhere)
        self.zone = tuple(self.unit[key] for key in self.notes.zone or ())
        columns = _named(self.units.columns, self.notes.columns) or self.units.columns
        self.roster = Section("Order of battle", table=self.units, columns=columns)
        self.groups = self._groups()
        self.pages = self._pages()

    def page_of(self, place: Place) -> int | None:
        """The page on which a place in the file is edited."""
        if place[:1] == ("events",):
            return self.pages.index(EVENTS)
        key = "".join(f"{step}." for step in place if isinstance(step, str))
        keys = [(n, f"{f.key}.") for n, page in enumerate(self.pages) for f in (*page.fields, page.table) if f]
        found = [n for n, own in keys if own != "units." and (key.startswith(own) or own.startswith(key))]
        return found[0] if found and key else None

    def _groups(self) -> list[Section]:
        groups = [Section(group.title, _named(self.units.columns, group.fields)) for group in self.notes.groups]
        rest = tuple(f for f in self.units.columns if not any(f in group.fields for group in groups))
        if rest:
            groups.append(Section("Other" if groups else "Counter", rest))
        return groups

    def _pages(self) -> list[Section]:
        pages, free = [], [field for field in self.fields if field.kind != "records"]
        for group in self.notes.pages:
            pages.append(self._page(group, _named(free, group.fields)))
            free = [field for field in free if field not in pages[-1].fields]
        for title in dict.fromkeys(self._home(field) for field in free):
            pages.append(Section(title, tuple(field for field in free if self._home(field) == title)))
        shown = [self.units, *(page.table for page in pages)]
        lists = [field for field in self.fields if field.kind == "records" and field not in shown]
        pages.insert(next((n for n, page in enumerate(pages) if page.title == "Victory"), len(pages)), EVENTS)
        return pages + [Section(field.title, (), field.help, field, field.columns) for field in lists]

    def _page(self, group: Group, fields: tuple[Field, ...]) -> Section:
        page = Section(group.title, fields, group.help)
        for table in _named(self.fields, [group.table]):
            columns = _named(table.columns, group.columns) or table.columns
            page = replace(page, table=table, columns=columns, sort=group.sort)
        return page

    def _home(self, field: Field) -> str:
        table, dot, _ = field.key.partition(".")
        return self.notes.word(table) if dot else "General"


@cache
def outline_of(rules: Ruleset) -> Outline:
    return Outline(rules)


def _named(fields: Sequence[Field], keys: Iterable[str]) -> tuple[Field, ...]:
    return tuple(field for key in keys for field in fields if f"{field.key}.".startswith(f"{key}."))
