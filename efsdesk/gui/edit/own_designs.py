"""The start page's list of the designer's own files, and of drafts that were never saved."""

import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from efsdesk.formats.kinds import MAP_SUFFIX
from efsdesk.gui.dialogs import confirm
from efsdesk.gui.edit.drafts import Draft, abandoned_drafts
from efsdesk.gui.edit.library import library_files
from efsdesk.gui.widgets import Card, Slot, button, column, frame, grow, label, row

_FILES_SHOWN = 6


class OwnDesigns(Slot):
    """`played` and `edited` carry a path, and `recovered` a `Draft`."""

    played = Signal(object)
    edited = Signal(object)
    recovered = Signal(object)

    def refresh(self, most: int = _FILES_SHOWN) -> None:
        paths = library_files()
        parts: list[QWidget] = [*map(self._draft_card, abandoned_drafts()), *map(self._file_card, paths[:most])]
        if len(paths) > most:
            parts.append(button(f"Show all {len(paths)}", partial(self.refresh, len(paths)), "quiet"))
        if parts:
            parts.insert(0, label("Your designs", "title"))
        self.put(*parts, spacing=10)

    def _draft_card(self, draft: Draft) -> QWidget:
        when = datetime.datetime.fromtimestamp(draft.time).strftime("%d %b %Y, %H:%M")
        recover = button("Recover", partial(self.recovered.emit, draft), "main")
        buttons = row(recover, button("Discard", partial(self._discard, draft)), None)
        return frame(
            column(label(draft.title, "heading"), label(f"Unsaved work from {when}"), buttons, margin=10), "note"
        )

    def _file_card(self, path: Path) -> Card:
        line, edit = row(grow(label(path.name, "heading")), margin=8), partial(self.edited.emit, path)
        if not path.name.endswith(MAP_SUFFIX):
            line.addWidget(button("Play", partial(self.played.emit, path), "quiet"))
        line.addWidget(button("Edit", edit, "quiet"))
        return Card(line, run=edit)

    def _discard(self, draft: Draft) -> None:
        if confirm(self, f"Discard the unsaved work on {draft.title}?", "This cannot be undone.", "Discard"):
            draft.forget()
            self.refresh()
