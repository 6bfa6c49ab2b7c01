"""The ways into the editor from the rest of the window, and the way out to a play-test."""

import secrets
from pathlib import Path

from PySide6.QtWidgets import QBoxLayout, QFileDialog

from efsdesk.editing.design import Design
from efsdesk.editing.files import Source, open_source
from efsdesk.engine.events.resuming import setup_from
from efsdesk.engine.game import Game
from efsdesk.engine.scenario import Scenario
from efsdesk.formats import FileError
from efsdesk.formats.kinds import PACK_SUFFIX
from efsdesk.gui.commands import Command
from efsdesk.gui.dialogs import complain, some_of
from efsdesk.gui.edit.design_page import UNITS, DesignPage
from efsdesk.gui.edit.dialogs.new import NewDialog
from efsdesk.gui.edit.draft_keeper import read_draft
from efsdesk.gui.edit.drafts import Draft
from efsdesk.gui.edit.library import library
from efsdesk.gui.edit.page import EditPage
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
        words = row(label("Play-test", "heading"), label("Your draft stays as it is.", wrap=False), None, self.back)
        words.setContentsMargins(12, 3, 8, 3)
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        layout.insertWidget(0, frame(words, "note"))

    def commands(self) -> list[Command]:
        return [*super().commands(), Command("File", "Back to the editor", self._window.pop, ("Ctrl+B",), section=3)]


def new(window: Shell) -> NewDialog:
    def begin(design: Design, source: Source | None) -> None:
        if window.go_home():
            page = _push(window, _editor(design, source, own=False))
            if design.board.terrain:
                page.show_tab(UNITS)

    dialog = NewDialog(window)
    dialog.created.connect(begin)
    dialog.open()
    return dialog


def begin_unsaved(window: Shell, design: Design) -> None:
    if window.go_home():
        _push(window, _editor(design))


def browse(window: Shell) -> None:
    folder = library() if library().is_dir() else window.settings.last_folder
    kinds = f"Scenarios, maps and packs (*.toml *{PACK_SUFFIX})"
    name, _ = QFileDialog.getOpenFileName(window, "Open in the editor", str(folder), kinds)
    if name:
        edit(window, Path(name))


def edit(window: Shell, path: Path) -> None:
    source = _read(window, path)
    if source is None or not window.go_home():
        return
    # Leaving the last page may have saved this very file, or its map.
    if source := _read(window, path) if source.map_file or source.changed_on_disk() else source:
        _push(window, _editor(source.design, source))
        if unread := [str(fault) for fault in source.faults if fault.severity == "error"]:
            text = f"{some_of(unread)}\n\nThe rest is open. Saving will ask before it drops these from the file."
            complain(window, f"Parts of {path.name} could not be read", text)


def recover(window: Shell, draft: Draft) -> None:
    if not window.go_home():
        return
    try:
        design, lost = read_draft(draft)
    except FileError as error:
        complain(window, f"{draft.title} cannot be recovered", some_of(str(error).splitlines()))
        return
    try:
        source = open_source(draft.source_path) if draft.source_path else None
    except FileError:
        source = None
    # A file that was saved after the draft has work of its own, so Save must not go there unasked.
    own = draft.own and source is not None and source.path.stat().st_mtime <= draft.time
    _push(window, _editor(design, source, own, draft))
    if lost:
        complain(window, "Part of the draft is damaged", f"It is open as it was before that. Edits lost: {lost}.")


def _read(window: Shell, path: Path) -> Source | None:
    try:
        return open_source(path)
    except FileError as error:
        complain(window, f"{path.name} cannot be opened", some_of(str(error).splitlines()))
        return None


def new_areas(window: Shell) -> None:
    from efsdesk.editing.areas import blank

    if window.go_home():
        _push(window, _editor(blank(next(rules for rules in map(ruleset, RULESET_NAMES) if rules.placing))))


def import_triplea(window: Shell, source: Path | None = None) -> None:
    """The map opens in the editor, unsaved, with a word on what of it is not played."""
    from efsdesk.gui.edit.areas import importing

    source = source or importing.ask_for_map(window, str(window.settings.last_folder))
    if source and (found := importing.read_map(window, source)) and window.go_home():
        scenario = found.scenario
        _push(window, _editor(Design(scenario.rules, scenario.board, scenario.setup))).show_tab(UNITS)
        text = "Save it to keep it, or play-test it now."
        if found.unsupported:
            text += f"\n\nNot played as in TripleA:\n{some_of(found.unsupported, 12)}"
        complain(window, f"{scenario.setup.title} is imported", text)


def _editor(design: Design, source: Source | None = None, own: bool = True, draft: Draft | None = None) -> DesignPage:
    if not design.rules.vocabulary.areas:
        return EditPage(design, source, own, draft)
    # Imported here because shapely is slow to load, and hexes do not need it.
    from efsdesk.gui.edit.areas.page import AreaEditPage

    return AreaEditPage(design, source, own, draft)


def _push(window: Shell, page: DesignPage) -> DesignPage:
    page.keep_layout_in(window.settings)
    page.play_tested.connect(lambda scenario: window.push(PlayTest(window, scenario)))
    window.push(page)
    return page


def edit_scenario(window: Shell, game: Game) -> None:
    """A saved game holds its scenario, but not the file that it came from."""
    if window.scenario_file:
        edit(window, window.scenario_file)
    elif window.go_home():
        page = _push(window, _editor(Design(game.rules, game.scenario.board, game.scenario.setup)))
        page.session.stack.setClean()
        page.saving.keep_draft()


def save_position(window: Shell, game: Game) -> None:
    """The game stays open underneath. An onlooker's view is used, so the file gives no secret away."""
    design = Design(game.rules, game.scenario.board, setup_from(game.view(None)))
    page = _push(window, _editor(design))
    if page.saving.save_as():
        window.pop()


def pack(window: Shell, page: DesignPage) -> None:
    page.canvas.setFocus()
    page.problems.judge_now()
    if page.problems.errors:
        page.drawer.show_problems()
        page.session.said.emit("It cannot be packed until its errors are fixed. Click one to go there")
    elif done := share_pack(window, page.session.settled.scenario()):
        page.session.said.emit(done)
