"""The start page: games to go on with, and scenarios to begin."""

import datetime
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPixmap, QShowEvent
from PySide6.QtWidgets import QLabel, QWidget

from efsdesk.formats import FileError, bundled_scenarios
from efsdesk.gui.dialogs import confirm
from efsdesk.gui.files.autosave import Recent, recent_games
from efsdesk.gui.page import Page
from efsdesk.gui.sentences import dotted
from efsdesk.gui.style import RULE
from efsdesk.gui.thumbnails import PICTURE, Thumbnail, cached_thumbnail, make_thumbnail
from efsdesk.gui.timers import one_shot
from efsdesk.gui.widgets import Card, Slot, button, column, frame, grow, label, row, scrolling

_RECENT_SHOWN = 5


class ScenarioCard(Card):
    def __init__(self, path: Path, play: Callable[[], object], edit: Callable[[], object]) -> None:
        self.path = path
        self.picture = QLabel()
        self.picture.setFixedSize(PICTURE)
        self.picture.setScaledContents(True)
        self.picture.setStyleSheet(f"background: {RULE}")
        self.title = label(path.stem.replace("-", " ").capitalize(), "title")
        self.facts, self.summary, self.notice = label("", "muted"), label(), label("", "muted")
        begin = button("New game", play)
        begin.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.edit = button("Edit", edit, "quiet")
        words = column(self.title, self.facts, self.summary, self.notice, None, row(begin, self.edit, None))
        super().__init__(row(self.picture, words, spacing=16, margin=10), run=play)

    def fill(self, thumbnail: Thumbnail) -> None:
        pixmap = QPixmap()
        pixmap.loadFromData(thumbnail.png)
        self.picture.setPixmap(pixmap)
        self.title.setText(thumbnail.title)
        self.facts.setText(thumbnail.size)
        self.summary.setText(thumbnail.summary)
        self.notice.setText(thumbnail.notice)


class StartPage(Page):
    """`chosen` carries a scenario's path and `resumed` a `Recent`.

    It is laid out when it is first shown, since a game that is named on the command line covers it.
    """

    chosen = Signal(object)
    resumed = Signal(object)
    browse = Signal()
    design = Signal()
    edited = Signal(object)
    recovered = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.cards: list[ScenarioCard] = []
        self._unread: list[ScenarioCard] = []
        self._centred = QWidget()
        self.setLayout(column(scrolling(self._centred)))

    def showEvent(self, event: QShowEvent) -> None:
        if self._centred.layout() is None:
            self._lay_out()
            self._list_scenarios()
        self._reader.start()
        self._list_recent(_RECENT_SHOWN)
        self.shelf.refresh()
        # Enter goes on with the last game, or begins the first lesson.
        if first := (self._recent.content and self._recent.content.findChild(Card)) or next(iter(self.cards), None):
            first.setFocus()

    def _lay_out(self) -> None:
        from efsdesk.gui.edit.own_designs import OwnDesigns

        self._scenarios, self._recent = Slot(), Slot()
        self.shelf = OwnDesigns()
        self.shelf.played.connect(self.chosen)
        self.shelf.edited.connect(self.edited)
        self.shelf.recovered.connect(self.recovered)
        self.shelf.setFixedWidth(320)
        self._reader = one_shot(self, self._read_next, 30)
        logo = QLabel()
        logo.setPixmap(self.windowIcon().pixmap(64, 64))
        tagline = label("Hex-and-counter wargames with a referee", "muted", wrap=False)
        buttons = row(button("New scenario or map…", self.design.emit), button("Open a file…", self.browse.emit))
        head = row(logo, column(label("efsdesk", "banner"), tagline, spacing=0), None, buttons, spacing=14)
        self._recent.setFixedWidth(320)
        own = column(self._recent, self.shelf, None, spacing=20)
        lists = row(grow(column(self._scenarios, None)), own, spacing=28)
        sheet = frame(column(head, lists, spacing=22, margin=28))
        sheet.setMaximumWidth(1180)
        self._centred.setLayout(row(sheet))
        sheet.show()

    def _list_scenarios(self) -> None:
        for path in bundled_scenarios().values():
            card = ScenarioCard(path, partial(self.chosen.emit, path), partial(self.edited.emit, path))
            self.cards.append(card)
            if thumbnail := cached_thumbnail(path):
                card.fill(thumbnail)
            else:
                self._unread.append(card)
        self._scenarios.put(label("Scenarios", "title"), *self.cards, spacing=10)

    def _read_next(self) -> None:
        """One at a time, so that the page appears at once and answers meanwhile."""
        if self._unread and self.isVisible():
            self._reader.start()
            if not self.window().windowHandle().isExposed():
                return
            card = self._unread.pop(0)
            try:
                card.fill(make_thumbnail(card.path))
            except FileError as error:
                card.summary.setText(str(error).partition("\n")[0])

    def _list_recent(self, most: int) -> None:
        games = recent_games()
        parts: list[QWidget] = [label("Your games", "title")]
        parts += [self._recent_card(game, newest=game is games[0]) for game in games[:most]]
        if len(games) > most:
            parts.append(button(f"Show all {len(games)}", partial(self._list_recent, len(games)), "quiet"))
        if not games:
            parts.append(label("A game is saved after every action, and will wait for you here.", "muted"))
        self._recent.put(*parts, spacing=10)

    def _recent_card(self, game: Recent, newest: bool) -> Card:
        when = datetime.datetime.fromtimestamp(game.time).strftime("%d %b %Y, %H:%M")
        played = dotted(when, game.file_path.name if game.file_path else "")
        resume = partial(self.resumed.emit, game)
        tip = "Delete this autosave. A file that you saved yourself stays."
        forget = button("Delete", partial(self._forget, game), "quiet", tip=tip)
        lines = column(row(label(game.title, "heading"), forget), label(game.where), label(played, "muted"), margin=10)
        forget.setFixedWidth(forget.sizeHint().width() + 8)
        if newest:
            lines.addWidget(button("Continue", resume, "main"))
        return Card(lines, run=resume)

    def _forget(self, game: Recent) -> None:
        if confirm(self, f"Delete the autosave of {game.title}?", f"{game.where}\nThis cannot be undone.", "Delete"):
            game.forget()
            self._list_recent(_RECENT_SHOWN)
