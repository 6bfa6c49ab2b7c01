"""Working out what a save would write, with a question before anything would be lost."""

from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtWidgets import QWidget

from efsdesk.editing import files
from efsdesk.editing.design import Design
from efsdesk.editing.files import Source
from efsdesk.editing.translation import for_map_file
from efsdesk.formats.disk import is_same, make_folder_for
from efsdesk.formats.kinds import MAP_SUFFIX
from efsdesk.formats.own.links import pictures_of
from efsdesk.formats.replacing import Content, Writer, is_bundled, stamp_of
from efsdesk.gui.dialogs import ask, some_of
from efsdesk.gui.edit.library import library
from efsdesk.gui.files.replacing import REPLACE, cleared

_ELSEWHERE = "Save as a new file…"
_INSIDE, _IN_MAP_FILE = "Keep the map in this scenario", "Change the map file"


class DeclinedError(Exception):
    """The designer said no to a question, or asked for another file."""

    def __init__(self, elsewhere: bool = False) -> None:
        self.elsewhere = elsewhere


@dataclass(frozen=True)
class Write:
    """A file as it will be, and the writer that may replace it."""

    writer: Writer
    source: Source

    def do(self) -> None:
        make_folder_for(self.source.path)
        self.writer.write(self.source.path, self.source.content)


class SaveQuestions:
    """`source` is the file that a design came from or last went to. A no raises `DeclinedError`."""

    def __init__(self, parent: QWidget) -> None:
        self._widget = parent
        self._map_answer: str | None = None

    def writes(self, design: Design, source: Source | None, path: Path, own: bool, copy: bool) -> list[Write]:
        """The map's own file if that changes, then the design's.

        `own` is whether the design is an edit of its source. A `copy` has its map, picture and charts inside.
        """
        writer = _writer_for(design, source)
        design = files.self_contained(design) if copy else design
        if source and own and is_same(path, source.path):
            source.edit_with(writer)
            if source.design.only_map and not design.only_map and not source.changed_on_disk():
                self._confirm(f"{path.name} is a map", "You are about to save a scenario over it.")
        path = self._cleared(writer, design, path)
        same = source is not None and is_same(path, source.path)
        return self._planned(writer, design, source, path, same, copy)

    def without_picture(self, design: Design, source: Source | None, path: Path) -> list[Write]:
        if source and is_same(source.path, path):
            self._confirm("That is the file you are working on", "It would lose its picture.", None)
        writer = _writer_for(design, source)
        design = design.with_board(replace(design.board, underlays=()))
        return [Write(writer, files.rewrite(design, self._cleared(writer, design, path)).source)]

    def _confirm(self, headline: str, text: str, go_on: str | None = REPLACE) -> None:
        answer = ask(self._widget, headline, text, [_ELSEWHERE, *filter(None, [go_on])])
        if answer is None or answer == _ELSEWHERE:
            raise DeclinedError(answer == _ELSEWHERE)

    def _cleared(self, writer: Writer, design: Design, path: Path) -> Path:
        if is_bundled(path):
            self._confirm("Bundled files are read-only", f"Your own maps and scenarios go in {library()}.", None)
        # The text depends on where it goes, and only a file that is not this design's own needs comparing with it.
        if path.exists() and not writer.stamp(path):
            content = files.rewrite(design, path).source.content
        else:
            content = Content(files.kind_of(design), b"")
        stamp = stamp_of(path)
        if (target := cleared(self._widget, writer, path, content)) is None:
            raise DeclinedError
        # The final text may differ from that in its links and comments.
        writer.knows(path, stamp)
        return target

    def _planned(
        self, writer: Writer, design: Design, source: Source | None, path: Path, same: bool, copy: bool
    ) -> list[Write]:
        writes = []
        map_path = source.map_path if source and not copy and not design.only_map else None
        link = files.link_between(path, map_path) if map_path and map_path.is_file() else None
        if source and map_path and link:
            link = source.map_file if same else link
            if design.board != source.design.board:
                shared = files.open_source(map_path)
                writer.referred = pictures_of(design.board, design.setup)
                shared.edit_with(writer)
                if self._map_goes_in(design, map_path, shared, source):
                    board = for_map_file(design.board, design.rules, shared.design.board)
                    writes.append(files.rewrite(shared.design.with_board(board), map_path, None, shared))
                else:
                    link = None
        if source and source.design.only_map and not design.only_map and not same:
            source = None
        writes.append(files.rewrite(design, path, link, source, whole=copy))
        # Saved under another name, the original still has whatever the new file lacks.
        replacing = writes if same else writes[:-1]
        if dropped := [line for write in replacing for line in write.dropped]:
            self._confirm("Saving would drop these from your file", some_of(dropped), "Save without them")
        return [Write(writer, write.source) for write in writes]

    def _map_goes_in(self, design: Design, map_path: Path, shared: Source, source: Source) -> bool:
        renumbered = design.board.geometry != shared.design.board.geometry
        outdated = shared.design.board != for_map_file(source.design.board, design.rules, shared.design.board)
        if self._map_answer != _IN_MAP_FILE or renumbered or outdated:
            text = "Other scenarios that use that file would change too."
            areas = design.rules.vocabulary.areas
            moved = "areas are no longer the same" if areas else "hexes are now numbered otherwise"
            if renumbered:
                text += f" Its {moved}, so their units would be misplaced."
            if outdated:
                text += " It has also changed since you opened it, and those changes would be lost."
            name = map_path.name.removesuffix(MAP_SUFFIX)
            self._map_answer = ask(self._widget, f'You changed the map "{name}"', text, [_INSIDE, _IN_MAP_FILE])
        if self._map_answer is None:
            raise DeclinedError
        return self._map_answer == _IN_MAP_FILE


def _writer_for(design: Design, source: Source | None) -> Writer:
    """It replaces no file that the design needs."""
    referred = source.referred if source else ()
    return Writer([*pictures_of(design.board, design.setup), *referred])
