"""Working out what a save would write, with a question before anything would be lost."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QWidget

from efsdesk.editing import files
from efsdesk.editing.design import Design
from efsdesk.editing.files import Rewrite, Source
from efsdesk.formats.library import MAP_SUFFIX
from efsdesk.gui.edit.controls import ask, some_of
from efsdesk.gui.edit.library import library

_ELSEWHERE, _REPLACE = "Save as a new file…", "Replace it"
_INSIDE, _IN_MAP_FILE = "Keep the map in this scenario", "Change the map file"


class DeclinedError(Exception):
    """The designer said no to a question, or asked for another file."""

    def __init__(self, elsewhere: bool = False) -> None:
        self.elsewhere = elsewhere


class SaveQuestions:
    """`source` is the file that a design came from or last went to. A no raises `DeclinedError`."""

    def __init__(self, parent: QWidget) -> None:
        self._widget = parent
        self._map_answer: str | None = None

    def writes(self, design: Design, source: Source | None, path: Path, copy: bool) -> list[Rewrite]:
        """The map's own file if that changes, then the design's. A `copy` has its map inside."""
        same = source is not None and files.is_same(path, source.path)
        self._check_target(design, source, path, same)
        return self._planned(design, source, path, same, copy)

    def without_picture(self, design: Design, source: Source | None, path: Path) -> list[Rewrite]:
        if source and any(own and files.is_same(own, path) for own in (source.path, source.map_path)):
            self._confirm("That is the file you are working on", "It would lose its picture.", None)
        self._check_target(design, source, path, False)
        return [files.rewrite(design.with_board(replace(design.board, underlay=None)), path)]

    def _confirm(self, headline: str, text: str, go_on: str | None = _REPLACE) -> None:
        answer = ask(self._widget, headline, text, [_ELSEWHERE, *filter(None, [go_on])])
        if answer is None or answer == _ELSEWHERE:
            raise DeclinedError(answer == _ELSEWHERE)

    def _check_target(self, design: Design, source: Source | None, path: Path, same: bool) -> None:
        known = source if same and source and path.exists() and not source.changed_on_disk() else None
        kind = files.kind_of(design)
        there = files.kind_of(known.design) if known else files.kind_of_file(path)
        if files.is_bundled(path):
            self._confirm("Bundled files are read-only", f"Your own maps and scenarios go in {library()}.", None)
        elif there and there != kind and not (same and there == "scenario"):
            self._confirm(f"{path.name} is a {there}", f"You are about to save a {kind} over it.")
        elif there and same and not known:
            self._confirm(f"{path.name} has changed since you opened it", "Replacing it would lose those changes.")

    def _planned(self, design: Design, source: Source | None, path: Path, same: bool, copy: bool) -> list[Rewrite]:
        writes = []
        map_path = source.map_path if source and not copy and not design.only_map else None
        link = files.link_between(path, map_path) if map_path and map_path.is_file() else None
        if source and map_path and link:
            link = source.map_file if same else link
            if design.board != source.design.board:
                shared = files.open_source(map_path)
                if self._map_goes_in(design, map_path, shared, source):
                    writes.append(files.rewrite(shared.design.with_board(design.board), map_path, None, shared))
                else:
                    link = None
        if source and source.design.only_map and not design.only_map and not same:
            source = None
        writes.append(files.rewrite(design, path, link, source))
        # Saved under another name, the original still has whatever the new file lacks.
        dropped = [line for write in (writes if same else writes[:-1]) for line in write.dropped]
        if dropped:
            self._confirm("Saving would drop these from your file", some_of(dropped), "Save without them")
        return writes

    def _map_goes_in(self, design: Design, map_path: Path, shared: Source, source: Source) -> bool:
        renumbered = design.board.geometry != shared.design.board.geometry
        outdated = shared.design.board != source.design.board
        if self._map_answer != _IN_MAP_FILE or renumbered or outdated:
            text = "Other scenarios that use that file would change too."
            areas = design.rules.vocabulary.areas
            moved = "areas are no longer the same" if areas else "hexes are now numbered otherwise"
            text += f" Its {moved}, so their units would be misplaced." * renumbered
            text += " It has also changed since you opened it, and those changes would be lost." * outdated
            name = map_path.name.removesuffix(MAP_SUFFIX)
            self._map_answer = ask(self._widget, f'You changed the map "{name}"', text, [_INSIDE, _IN_MAP_FILE])
        if self._map_answer is None:
            raise DeclinedError
        return self._map_answer == _IN_MAP_FILE
