"""The ways into the editor from the rest of the window, and the ways out: a play-test, a pack, a spreadsheet."""

import secrets
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QBoxLayout

from efsdesk.editing.design import Design
from efsdesk.editing.files import Source, open_source
from efsdesk.editing.unit_lists.merging import unit_table
from efsdesk.engine.events.resuming import setup_from
from efsdesk.engine.game import Game
from efsdesk.engine.scenario import Scenario
from efsdesk.formats import FileError
from efsdesk.formats.importers.sheets import SHEET_SUFFIXES
from efsdesk.formats.kinds import PACK_SUFFIX
from efsdesk.formats.sheet_writing import sheet_content
from efsdesk.gui.commands import Command
from efsdesk.gui.dialogs import complain, reporting, some_of
from efsdesk.gui.edit.design_page import UNITS, DesignPage
from efsdesk.gui.edit.dialogs.new import NewDialog
from efsdesk.gui.edit.draft_keeper import read_draft
from efsdesk.gui.edit.drafts import Draft
from efsdesk.gui.edit.library import library
from efsdesk.gui.edit.page import EditPage
from efsdesk.gui.files.choosing import ask_to_open, ask_where
from efsdesk.gui.files.replacing import write_asking
from efsdesk.gui.files.share_pack import share_pack
from efsdesk.gui.play.page import PlayPage
from efsdesk.gui.shell import Shell
from efsdesk.gui.widgets import button, frame, label, row
from efsdesk.rules import RULESET_NAMES, ruleset


class PlayTest(PlayPage):
    """A game on top of its editor. It is autosaved like any other."""

    def __init__(self, window: Shell, scenario: Scenario) -> None:
        super().__init__(Game.start(scenario, secrets.randbits(48)), window.settings)
        self._window = window
        self.back = button("Back to the editor", window.pop)
        self.back.setStyleSheet("padding: 2px 12px")

    def pushed(self) -> None:
        super().pushed()
        title, promise = label("Play-test", "heading"), label("Your draft stays as it is.", wrap=False)
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        layout.insertWidget(0, frame(row(title, promise, None, self.back, margin=(12, 3, 8, 3)), "note"))

    def commands(self) -> list[Command]:
        return [*super().commands(), Command("File", "Back to the editor", self._window.pop, ("Ctrl+B",), section=3)]


class Editor:
    """It opens designs in a window."""

    def __init__(self, window: Shell) -> None:
        self._window = window

    def new(self) -> NewDialog:
        def begin(design: Design, source: Source | None) -> None:
            if (page := self.begin(design, source)) and design.board.terrain:
                page.show_tab(UNITS)

        dialog = NewDialog(self._window)
        dialog.created.connect(begin)
        dialog.open()
        return dialog

    def new_areas(self) -> None:
        # Imported here because shapely is slow to load, and hexes do not need it.
        from efsdesk.editing.areas import blank

        self.begin(blank(next(rules for rules in map(ruleset, RULESET_NAMES) if rules.placing)))

    def begin(self, design: Design, map_source: Source | None = None) -> DesignPage | None:
        """A design that has no file yet. None if the user keeps the present page."""
        return self._push(design, map_source, own=False) if self._window.go_home() else None

    def browse(self) -> None:
        folder = library() if library().is_dir() else self._window.settings.last_folder
        kinds = f"Scenarios, maps and packs (*.toml *{PACK_SUFFIX})"
        if path := ask_to_open(self._window, "Open in the editor", folder, kinds):
            self.edit(path)

    def edit(self, path: Path) -> None:
        with reporting(self._window, f"{path.name} cannot be opened"):
            source = open_source(path)
            if not self._window.go_home():
                return
            # Leaving the last page may have saved this very file, or its map.
            if source.map_file or source.changed_on_disk():
                source = open_source(path)
            self._push(source.design, source)
            if unread := [str(fault) for fault in source.faults if fault.severity == "error"]:
                text = f"{some_of(unread)}\n\nThe rest is open. Saving will ask before it drops these from the file."
                complain(self._window, f"Parts of {path.name} could not be read", text)

    def recover(self, draft: Draft) -> None:
        if not self._window.go_home():
            return
        with reporting(self._window, f"{draft.title} cannot be recovered"):
            (design, lost), source = read_draft(draft), None
            if draft.source_path:
                with suppress(FileError):
                    source = open_source(draft.source_path)
            # A file that was saved after the draft has work of its own, so Save must not go there unasked.
            own = draft.own and source is not None and source.path.stat().st_mtime <= draft.time
            self._push(design, source, own, draft)
            if lost:
                text = f"It is open as it was before that. Edits lost: {lost}."
                complain(self._window, "Part of the draft is damaged", text)

    def edit_scenario(self, game: Game) -> None:
        """A saved game holds its scenario, but not the file that it came from."""
        if self._window.scenario_file:
            self.edit(self._window.scenario_file)
        elif page := self.begin(Design.of(game.scenario)):
            page.session.stack.setClean()
            page.saving.keep_draft()

    def save_position(self, game: Game) -> None:
        """The game stays open underneath. An onlooker's view is used, so the file gives no secret away."""
        view = game.view(None)
        if not game.over and (gift := game.rules.given_twice(view)):
            cause = f"A scenario starts at the head of its phase, so it would count this turn's {gift} twice."
            complain(self._window, "End this phase first", cause)
        elif self._push(Design(game.rules, game.scenario.board, setup_from(view))).saving.save_as():
            self._window.pop()

    def pack(self, page: DesignPage) -> None:
        if page.is_sound("packed") and (done := share_pack(self._window, page.session.settled.scenario())):
            page.session.said.emit(done)

    def export_units(self, page: DesignPage) -> None:
        window, kinds = self._window, {"Workbooks": ".xlsx", "CSV": ".csv"}
        path = ask_where(window, "Export the units", window.settings.last_folder, "units", kinds, also=SHEET_SUFFIXES)
        if path is None:
            return
        with reporting(window, "The units were not exported"):
            content = sheet_content(unit_table(page.session.settled), path)
            if written := write_asking(window, page.saving.exports, path, content):
                window.settings.remember_folder(written)
                page.session.said.emit(f"Wrote {written}")

    def _push(
        self, design: Design, source: Source | None = None, own: bool = True, draft: Draft | None = None
    ) -> DesignPage:
        window = self._window
        page = _page_for(design)(design, source, own, draft)
        page.settings = window.settings
        page.play_tested.connect(lambda scenario: window.push(PlayTest(window, scenario)))
        window.push(page)
        return page


def _page_for(design: Design) -> type[DesignPage]:
    if not design.rules.vocabulary.areas:
        return EditPage
    from efsdesk.gui.edit.areas.page import AreaEditPage

    return AreaEditPage
