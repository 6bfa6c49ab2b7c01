"""A module's extensions. Each adds boards, pieces or set-ups at named places of its build file."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element

from efsdesk.formats.disk import is_file
from efsdesk.formats.errors import FileError
from efsdesk.formats.importers.parsing import MAX_DEPTH
from efsdesk.formats.importers.vassal.archive import Archive
from efsdesk.formats.importers.vassal.grids import kind_of
from efsdesk.formats.importers.vassal.sequences import items

MAX_EXTENSIONS = 200
EXTENSION = "ModuleExtension"
_NAME_KEYS = ("mapName", "entryName", "name", "chartName")


@dataclass
class Extensions:
    """`names` are those that were read. `faults` says what could not be, and why."""

    names: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


def extend(archive: Archive, root: Element) -> Extensions:
    """With those that VASSAL would load: the files in the folder `NAME_ext` beside the module."""
    found, files = Extensions(), _files_for(archive.source)
    if len(files) > MAX_EXTENSIONS:
        raise FileError.about(files[0].parent, f"it has more than the limit of {MAX_EXTENSIONS} extensions")
    for file in files:
        own = None
        try:
            own = Archive(file)
            added = own.build_file()
            if kind_of(added) != EXTENSION:
                raise FileError.about(file, "this is no extension")
        except FileError as error:
            found.faults.append(f'"{file.name}" ({error.problems[0].message})')
            if own:
                own.close()
            continue
        archive.extensions.append(own)
        found.names.append(file.stem)
        for part in added:
            path = [step for step in items(part.get("target", ""), "/") if step][:MAX_DEPTH]
            if (target := _target(root, path)) is None:
                found.faults.append(f'part of "{file.name}" (the module has no {path[-1].rpartition(".")[2]})')
            else:
                target.extend(part[:1])
    return found


def _files_for(source: Path) -> list[Path]:
    with suppress(OSError, ValueError):
        files = source.absolute().with_name(f"{source.absolute().stem}_ext").iterdir()
        return sorted(each for each in files if is_file(each) and not each.name.startswith("."))
    return []


def _target(holder: Element, path: list[str]) -> Element | None:
    """Each step is a class and a name. If the name has changed since, any of that class will do."""
    if not path:
        return holder
    tag, name, *_ = items(path[0], ":", 2)
    alike = [each for each in holder if each.tag == tag]
    named = [each for each in alike if name in _names(each)]
    return next((found for each in named[:1] or alike if (found := _target(each, path[1:])) is not None), None)


def _names(element: Element) -> Iterator[str]:
    return (element.attrib[key] for key in _NAME_KEYS if key in element.attrib)
