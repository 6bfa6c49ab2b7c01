"""Opening a design, and working out what saving it would write and what it would lose."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from efsdesk.board import Board
from efsdesk.editing.design import Design
from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.scenario import Problem
from efsdesk.formats import FileError, toml_text
from efsdesk.formats.disk import is_same, link_from, linked
from efsdesk.formats.errors import errors_among
from efsdesk.formats.kinds import MAP_SUFFIX, Kind, is_pack
from efsdesk.formats.library import inspect_design, is_save
from efsdesk.formats.maps import board_table
from efsdesk.formats.own.carrying import TABLE, counters_table, shareable_counters, without_counters_table
from efsdesk.formats.own.links import pictures_of
from efsdesk.formats.pictures.embedded import embedded_table, shareable, without_embedded_table
from efsdesk.formats.pictures.underlays import with_pictures_moved
from efsdesk.formats.preserving import patched
from efsdesk.formats.reading import MAX_FILE_BYTES, read_text
from efsdesk.formats.replacing import Content, Writer, default_writer, is_bundled, stamp_of
from efsdesk.formats.scenarios import as_document, from_document, scenario_content
from efsdesk.formats.toml_layout import lost_comments


@dataclass(frozen=True)
class Source:
    """A file as it was last read or written.

    `map_file` is its link to a map, as written. `faults` are the things in it that the design does not hold:
    errors, which saving drops, and unknown keys, which it keeps. It is `plain` if known to hold nothing but
    what the program writes. `chart_file` is its link to charts. A `packed` one has no text, and is read-only.
    """

    path: Path
    text: str
    design: Design
    map_file: str | None = None
    faults: tuple[Problem, ...] = ()
    plain: bool = False
    chart_file: str | None = None
    packed: bool = False

    @property
    def map_path(self) -> Path | None:
        """The map file that it uses, or that it is."""
        if self.map_file:
            return Path(os.path.normpath(self.path.parent / self.map_file.replace("\\", "/")))
        return self.path if self.design.only_map and not self.packed else None

    @property
    def content(self) -> Content:
        return scenario_content(kind_of(self.design), self.text)

    @property
    def referred(self) -> list[Path]:
        links = [linked(self.path.parent, link) for link in (self.map_file, self.chart_file) if link]
        return [*links, *pictures_of(self.design.board, self.design.setup)]

    def edit_with(self, writer: Writer) -> None:
        """Let it replace this file, unless that has changed."""
        if self.packed:
            return
        stamp = stamp_of(self.path)
        writer.knows(self.path, "changed" if self.changed_on_disk() else stamp)

    def changed_on_disk(self) -> bool:
        try:
            return not self.packed and self.path.exists() and read_text(self.path) != self.text
        except FileError:
            return True


@dataclass(frozen=True)
class Rewrite:
    """The file that saving would leave, and what of the designer's own it would no longer have."""

    source: Source
    dropped: tuple[str, ...] = ()


def open_source(path: Path) -> Source:
    """A draft opens whatever the rules think of it. Raises `FileError` if not even its map can be read."""
    path = path.absolute()
    if is_save(path):
        raise FileError.about(path, "this is a saved game; open it, then use File > Save the position as a scenario")
    found = inspect_design(path, judge=False)
    if found.scenario is None:
        raise FileError(found.problems)
    design = Design.of(found.scenario)
    faults = _unread(found.problems, design)
    if is_pack(path):
        return Source(path, "", design, faults=faults, plain=True, packed=True)
    return Source(path, read_text(path), design, found.map_file, faults, chart_file=found.chart_file)


def open_sound_source(path: Path) -> Source:
    """For an edit that nobody watches. Raises `FileError` if saving it would drop something that could not be read."""
    source = open_source(path)
    if errors_among(source.faults):
        raise FileError(source.faults)
    return source


def kind_of(design: Design) -> Kind:
    return "map" if design.only_map else "scenario"


def self_contained(design: Design) -> Design:
    """One whose file will have its pictures inside. Raises `FileError` if that cannot be."""
    design = design.with_board(with_pictures_moved(design.board, shareable))
    return design.with_setup(shareable_counters(design.setup))


def suffix_for(design: Design) -> str:
    return MAP_SUFFIX if design.only_map else ".toml"


def link_between(path: Path, map_path: Path) -> str | None:
    """How a scenario names its map file. None where the map must go inside, as a bundled one moves on an update."""
    if is_bundled(map_path) or is_same(path, map_path):
        return None
    return link_from(path.parent, map_path)


def rewrite(
    design: Design, path: Path, map_file: str | None = None, source: Source | None = None, *, whole: bool = False
) -> Rewrite:
    """The text for `path`, made from that of `source` where there is one. A `whole` one links no chart file."""
    if source:
        source = replace(source, text=without_counters_table(without_embedded_table(source.text)))
    made = _rewrite(design, path, map_file, source, whole)
    text = made.source.text + ("" if map_file else embedded_table(design.board)) + counters_table(design.setup)
    if len(text) > MAX_FILE_BYTES:
        raise FileError.about(path, "its pictures are too large for a scenario file; share it as a pack instead")
    return replace(made, source=replace(made.source, text=text))


def write_edited(design: Design, source: Source, path: Path) -> tuple[str, ...]:
    """Comments stay, and so does a link to a map file. Returns what was dropped."""
    beside = os.path.realpath(path.absolute().parent) == os.path.realpath(source.path.parent)
    link = source.map_file
    if link and source.map_path and not beside:
        link = link_between(path.absolute(), source.map_path)
    written = rewrite(design, path, link, source)
    writer = default_writer()
    if is_same(path, source.path):
        source.edit_with(writer)
    writer.write(path, written.source.content)
    return written.dropped


def _rewrite(design: Design, path: Path, map_file: str | None, source: Source | None, whole: bool) -> Rewrite:
    new = as_document(design.scenario(), map_file, path.parent)
    plain = Source(path.absolute(), toml_text.dumps(new), design, map_file, plain=True)
    if source is None or source.plain:
        return Rewrite(plain)
    old = as_document(source.design.scenario(), source.map_file, source.path.parent)
    if source.text == toml_text.dumps(old):
        return Rewrite(plain)
    chart_file = source.chart_file
    if chart_file and (whole or old.get("charts") != new.get("charts") or not is_same(path.parent, source.path.parent)):
        old["charts"], chart_file = chart_file, None
    own = [fault for fault in source.faults if not source.map_file or _is_own(fault, source)]
    errors = errors_among(own)
    text = patched(source.text, old, new, [fault.place for fault in errors])
    kept = _unknown_keys(text, new, plain)
    result = plain if kept is None else replace(plain, text=text, faults=kept, plain=False, chart_file=chart_file)
    dropped = [f"The comment {comment}" for comment in lost_comments(source.text, result.text)]
    still_there = [fault.message for fault in result.faults]
    for fault in own:
        if fault.message in still_there:
            still_there.remove(fault.message)
        else:
            dropped.append(str(replace(fault, file="")))
    return Rewrite(result, tuple(dropped))


def _is_own(fault: Problem, source: Source) -> bool:
    """Whether it is in this file, and not in its map's."""
    return fault.place[:1] != ("map",) and fault.file in ("", str(source.path))


def _unknown_keys(text: str, wanted: Mapping[str, Any], plain: Source) -> tuple[Problem, ...] | None:
    """The warnings that patched text reads with. None unless it reads as the design, so no patch can corrupt one."""
    try:
        table = toml_text.parse(text, plain.path)
    except FileError:
        return None
    if {"embedded", TABLE}.intersection(map(plain_name, table)):
        # It was laid out anew by hand, so it could not be taken off, and would be there twice.
        return None
    if plain.map_file:
        key = next((key for key in table if plain_name(key) == "map"), "")
        if table.get(key) != wanted["map"]:
            return None
        table[key] = board_table(Board(plain.design.board.geometry))
    kinds = plain.design.board.kinds
    found = from_document(table, plain.path, map_kinds=kinds if plain.map_file else None)
    faults = _unread(found.problems, plain.design)
    if found.scenario is None or errors_among(faults):
        return None
    return faults if as_document(found.scenario, plain.map_file, plain.path.parent) == wanted else None


def _unread(problems: tuple[Problem, ...], design: Design) -> tuple[Problem, ...]:
    """A faulty id, or a kind with no cost, is read as it is, and is the problem list's business."""
    read = {problem.message for problem in design.unfinished()}
    return tuple(problem for problem in problems if problem.message not in read)
