"""Templates of formations, and their files: resources/formations/RULES.toml, and the designer's own."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from efsdesk.bundle import RESOURCES
from efsdesk.editing.outline import outline_of
from efsdesk.engine.record_shapes import Record
from efsdesk.engine.ruleset import Ruleset
from efsdesk.engine.scenario import Place, Unit
from efsdesk.formats import FileError, toml_text
from efsdesk.formats.reading import read_text
from efsdesk.formats.records import Reader, as_table
from efsdesk.formats.toml_layout import Lines

MOST_MEMBERS = 100


class Member(NamedTuple):
    """`offset` is in axial steps from the hex that is clicked."""

    unit: Unit
    offset: tuple[int, int] = (0, 0)


class Heading(Record, frozen=True, kw_only=True):
    """`title` is for the list, and `name` follows the formation's number, which may be `roman`."""

    title: str
    name: str
    level: Literal["division", "corps"] = "division"
    roman: bool = False


class _Offset(Record, frozen=True, kw_only=True):
    q: int = 0
    r: int = 0


@dataclass(frozen=True)
class Template:
    """The designer's own has a `file`."""

    heading: Heading
    members: tuple[Member, ...]
    file: Path | None = None


def house_templates(rules: Ruleset) -> list[Template]:
    path = RESOURCES / "formations" / f"{rules.name}.toml"
    return [Template(each.heading, each.members) for each in read_templates(path, rules)] if path.exists() else []


def read_templates(path: Path, rules: Ruleset) -> list[Template]:
    """Raises `FileError`."""
    reader, found = Reader(), []
    document = reader.table(toml_text.parse(read_text(path), path), ())
    for n, item in enumerate(reader.items(document.get("formations", []))):
        table = reader.table(item, ("formations", n))
        listed = reader.items(table.pop("units", []))
        heading = reader.record(table, Heading, ("formations", n))
        if not 0 < len(listed) <= MOST_MEMBERS:
            reader.error(("formations", n), f"a formation has 1 to {MOST_MEMBERS} units, not {len(listed)}")
            continue
        members = [_member(reader, rules, unit, ("formations", n, "units", m)) for m, unit in enumerate(listed)]
        if heading and not heading.title.strip():
            reader.error(("formations", n, "title"), '"title" is empty')
        if heading:
            found.append(Template(heading, tuple(filter(None, members)), path))
    if reader.problems:
        lines, fault = Lines(read_text(path)), reader.problems[0]
        raise FileError.about(path, fault.message, lines.of(fault.place))
    if not found:
        raise FileError.about(path, "it has no [[formations]]")
    return found


def template_text(template: Template) -> str:
    def table(member: Member) -> dict[str, Any]:
        keys = {key: value for key, value in as_table(member.unit).items() if key != "id"}
        return keys | as_table(_Offset(q=member.offset[0], r=member.offset[1]))

    return toml_text.dumps({"formations": [as_table(template.heading) | {"units": list(map(table, template.members))}]})


def with_keys(unit: Unit, **values: object) -> Unit:
    """Leaves out the keys that this rule system's units lack."""
    return msgspec.structs.replace(unit, **{key: values[key] for key in unit.__struct_fields__ if key in values})


def _member(reader: Reader, rules: Ruleset, value: object, place: Place) -> Member | None:
    table = reader.table(value, place)
    offset = reader.record({key: table.pop(key) for key in ("q", "r") if key in table}, _Offset, place)
    if not isinstance(value, Mapping):
        return None
    if placed := [key for key in table if key in hex_keys(rules)]:
        reader.error((*place, placed[0]), f'a template has no hexes, so no "{placed[0]}"')
        return None
    units: Any = outline_of(rules).units.shape
    unit = reader.value({"id": ""} | table, units.item_type, place)
    return Member(unit, (offset.q, offset.r)) if unit and offset else None


def hex_keys(rules: Ruleset) -> list[str]:
    return [key for key, field in outline_of(rules).unit.items() if field.kind in ("hex", "hexes")]
