"""The parts of the play page that are hidden until they are asked for, with their links and commands."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from efsdesk.engine.chronicle import Span
from efsdesk.engine.own_things import OwnSetup
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.commands import Command
from efsdesk.gui.play.orders.delegation import Delegation
from efsdesk.gui.play.orders.headquarters import Headquarters
from efsdesk.gui.play.saving import Saving
from efsdesk.gui.settings import Settings
from efsdesk.gui.widgets import button, column

if TYPE_CHECKING:
    from efsdesk.gui.play.orders.roster import Roster
    from efsdesk.gui.play.panel.player_aids import PlayerAids
    from efsdesk.gui.play.solo.timeline import Timeline
    from efsdesk.gui.play.turn_strip import TurnStrip

_Content = TypeVar("_Content", bound=QWidget)
_SPAN_KEYS: dict[Span, str] = {"action": "", "phase": "Shift+", "turn": "Ctrl+"}


class Pane(QWidget, Generic[_Content]):
    """Its content is imported and built only when it is first opened."""

    toggled = Signal()

    def __init__(self, make: Callable[[], _Content]) -> None:
        super().__init__()
        self._make = make
        self.hide()

    @cached_property
    def content(self) -> _Content:
        made = self._make()
        self.setLayout(column(made))
        return made

    def is_open(self) -> bool:
        return not self.isHidden()

    def open(self) -> _Content:
        content = self.content
        self.show()
        return content

    def toggle(self) -> None:
        if self.is_open():
            self.hide()
        else:
            self.open()
        self.toggled.emit()

    def command(self, menu: str, text: str, key: str, help: str = "", section: int = 0) -> Command:
        return Command(menu, text, self.toggle, (key,), help, section, checked=self.is_open)


class Panes(QObject):
    """`branched` carries the path of a branch that the player wants opened."""

    branched = Signal(Path)

    def __init__(
        self, canvas: Canvas, hq: Headquarters, delegation: Delegation, saving: Saving, settings: Settings
    ) -> None:
        super().__init__(hq)
        self._canvas, self._hq, self._delegation, self._session = canvas, hq, delegation, hq.session
        self._saving, self._settings = saving, settings
        setup = hq.session.game.scenario.setup
        self._with_aids = setup if isinstance(setup, OwnSetup) and setup.player_aids else None
        self._on_hexes = not hq.session.rules.vocabulary.areas
        self.aids, self.roster = Pane(self._aids), Pane(self._roster)
        self.turns, self.timeline = Pane(self._turns), Pane(self._timeline)
        self.roster.toggled.connect(self._roster_toggled)
        self.timeline.toggled.connect(self._timeline_toggled)
        if settings.timeline:
            self.timeline.open()

    def links(self) -> list[QWidget]:
        """For the turn bar: those that only some games have."""
        links: list[QWidget] = []
        if self._with_aids:
            links.append(button("Charts", self.aids.toggle, "quiet"))
        if self._on_hexes:
            links += [button("Roster", self.roster.toggle, "quiet"), button("Turns", self.turns.toggle, "quiet")]
        return links

    def commands(self) -> list[Command]:
        found = self._timeline_commands()
        if self._with_aids:
            found.append(self.aids.command("View", "Player aids", "Shift+F3", "The game's own charts"))
        if self._on_hexes:
            about_turns = "Weather odds, arrivals, withdrawals and the score needed"
            found.append(self.turns.command("View", "Turn track", "Y", about_turns, 1))
            found.append(self.roster.command("Orders", "Roster", "U", "Every unit, by formation"))
        return found

    def _timeline_commands(self) -> list[Command]:
        session, timeline, command = self._session, self.timeline, partial(Command, "Timeline")

        def in_the_past() -> bool:
            return session.past is not None

        def step(way: int, span: Span) -> None:
            timeline.open().step(way, span)

        about_branch = "Save a new game that starts from this moment"
        return [
            timeline.command("Timeline", "Show the timeline", "Ctrl+T"),
            *(
                command(f"{word} {span}", partial(step, way, span), (held + key,), section=1, repeats=True)
                for span, held in _SPAN_KEYS.items()
                for word, way, key in (("Previous", -1, "PgUp"), ("Next", 1, "PgDown"))
            ),
            command("Back to now", session.return_to_now, ("End",), section=2, enabled=in_the_past),
            command("Play from here", session.play_from_here, (), "Undo or redo to this moment", 2, in_the_past),
            command("Bookmark or note…", lambda: timeline.open().edit_note(), ("Ctrl+D",), section=3),
            command("Branch from here…", lambda: timeline.content.branch(), (), about_branch, 3),
        ]

    def _aids(self) -> "PlayerAids":
        from efsdesk.gui.play.panel.player_aids import PlayerAids

        assert self._with_aids
        return PlayerAids(self._with_aids, self.aids.toggle)

    def _roster(self) -> "Roster":
        from efsdesk.gui.play.orders.roster import Roster

        return Roster(self._canvas, self._hq, self._delegation, self.roster.toggle)

    def _turns(self) -> "TurnStrip":
        from efsdesk.gui.play.turn_strip import TurnStrip

        return TurnStrip(self._canvas, self._session)

    def _timeline(self) -> "Timeline":
        from efsdesk.gui.play.solo.timeline import Timeline

        return Timeline(self._session, self._saving, self._settings, self.branched.emit)

    def _roster_toggled(self) -> None:
        """It opens with the keyboard in its list."""
        (self.roster.content if self.roster.is_open() else self._canvas).setFocus()

    def _timeline_toggled(self) -> None:
        self._settings.timeline = self.timeline.is_open()
        if not self._settings.timeline:
            self._session.return_to_now()
