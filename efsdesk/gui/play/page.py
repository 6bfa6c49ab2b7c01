"""The play page: the bar, the map, the side panel and the status bar, all following one session."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QSplitter, QWidget

from efsdesk.engine.game import Game
from efsdesk.gui.canvas import Canvas, view
from efsdesk.gui.canvas.search import Hit, SearchBox
from efsdesk.gui.commands import Command
from efsdesk.gui.page import Page
from efsdesk.gui.play import commands
from efsdesk.gui.play.board import keys, tool
from efsdesk.gui.play.board.camera import Camera
from efsdesk.gui.play.board.hand import Hand
from efsdesk.gui.play.board.shadings import Shadings
from efsdesk.gui.play.board.situation import Situation
from efsdesk.gui.play.board.voice import Voice
from efsdesk.gui.play.cards.cards import Cards
from efsdesk.gui.play.combat.desk import CombatDesk
from efsdesk.gui.play.notes import notes
from efsdesk.gui.play.orders import commands as orders
from efsdesk.gui.play.orders.delegation import Delegation
from efsdesk.gui.play.orders.headquarters import Headquarters
from efsdesk.gui.play.panel.linked_text import SPACE_SCHEME
from efsdesk.gui.play.panel.side_panel import LEAST_WIDTH, SidePanel
from efsdesk.gui.play.panes import Panes
from efsdesk.gui.play.planning import gathering
from efsdesk.gui.play.planning.supply_preview import SupplyPreview
from efsdesk.gui.play.report.turn_report import TurnReport
from efsdesk.gui.play.saving import Saving
from efsdesk.gui.play.session import Session
from efsdesk.gui.play.sharing import share_command
from efsdesk.gui.play.solo.adviser import Adviser
from efsdesk.gui.play.solo.controls import Controls, seat_menu
from efsdesk.gui.play.solo.deputies import Deputies
from efsdesk.gui.play.solo.glide import Glide
from efsdesk.gui.play.solo.pilot import Pilot
from efsdesk.gui.play.solo.thinker import Thinker
from efsdesk.gui.play.status_bar import StatusBar
from efsdesk.gui.play.tab_order import TabOrder
from efsdesk.gui.play.turn_bar import TurnBar
from efsdesk.gui.presses import ENTER_KEYS, taking
from efsdesk.gui.settings import Settings
from efsdesk.gui.widgets import button, column, grow, row

if TYPE_CHECKING:
    from efsdesk.gui.reference import Reference


class PlayPage(Page):
    """`file` is the player's own save of this game, and `autosave` the one that it was resumed from.

    `stamp` is that of `file` when the game last matched it.
    """

    def __init__(
        self, game: Game, settings: Settings, file: Path | None = None, autosave: Path | None = None, stamp: str = ""
    ) -> None:
        super().__init__()
        self.settings = settings
        self.session = Session(game, self)
        self.hand = Hand(self.session)
        self.saving = Saving(self, self.session, settings, file, autosave, stamp)
        self.canvas = Canvas(
            game.rules.map_now(self.session.seen), is_turned=game.scenario.setup.title in settings.turned_maps
        )
        taking("once or to drag", self.canvas.viewport())
        self.tool = tool.PlayTool(self.canvas, self.hand)
        self.canvas.set_tool(self.tool)
        self.canvas.trails_shown = settings.trails
        self.canvas.minimap.setVisible(settings.minimap)
        self.situation = Situation(self.canvas, self.session, settings)
        self.search = SearchBox(self.canvas, lambda id: self.session.game.state.units.get(id))
        self.glide = Glide(self.canvas, self.session)
        self.pilot = Pilot(self.session, self.glide, settings)
        self.adviser = Adviser(self.canvas, self.hand)
        self.tool.painters += [self.glide.paint, self.adviser.paint]
        self.supply_preview = SupplyPreview(self.canvas, self.hand, self.tool.aim)
        self.tool.painters.append(self.supply_preview.paint)
        self.gathering = gathering.Gathering(self.canvas, self.hand, self.tool)
        self.deputies = Deputies(self.session, self.glide, self.pilot)
        self.controls = Controls(self.session, self.pilot, self.adviser, self.deputies)
        self.headquarters = Headquarters(self.canvas, self.hand, self.tool)
        self.delegation = Delegation(self.canvas, self.headquarters)
        self.tool.painters.append(self.delegation.paint)
        self.panes = panes = Panes(self.canvas, self.headquarters, self.delegation, self.saving, settings)
        self.report = TurnReport(self.canvas, self.hand, self.glide, self.pilot)
        self.panel = SidePanel(self.canvas, self.hand, self.tool, settings, self.report)
        self.tool.painters.append(self.report.paint_over)
        self.notes = notes.Notes(self.canvas, self.hand, self.tool)
        self.hand.menu_parts.append(partial(orders.fill_menu, self.headquarters, self.delegation))
        self._players = button("Players", self._choose_players, "quiet")
        views = button("Draw", self.notes.bar.toggle, "quiet"), button("Timeline", panes.timeline.toggle, "quiet")
        links = self.gathering.button, *panes.links(), self._players, *views
        self.bar = TurnBar(self.hand, self.search, self.controls, self.deputies, *links)
        self.cards = Cards(self.canvas, self.session)
        self.desk = CombatDesk(self.canvas, self.hand)
        self.status_bar = StatusBar(self.canvas, self.session, self.tool.aim, self.saving)
        self._strips = self.notes.bar, panes.turns, panes.timeline
        self._tab_order = TabOrder(
            self.canvas, self.panel, self.desk, panes.aids, panes.roster, self.bar, *self._strips
        )
        self.camera = Camera(self.canvas, self.hand, self.cards, self.panel.hint_tags)
        self.shadings = Shadings(self.canvas, self.hand, self.panel.inspector, self.status_bar)
        Voice(self.canvas, self.hand, self.tool.aim)
        self._reference: Reference | None = None
        self._framed = False
        self.session.changed.connect(self._refresh)
        self.session.followed.connect(self._follow)
        self.hand.changed.connect(self._hand_changed)
        self.panel.inspector.overlay_changed.connect(self.shadings.show)
        panes.aids.toggled.connect(self._make_room_for_aids)
        self.session.edited.connect(self.changed)
        self.adviser.changed.connect(self.changed)
        self.adviser.shown.connect(self.camera.uncover)
        self.search.found.connect(self._found)
        self.saving.changed.connect(self.changed)

    @property
    def reference(self) -> "Reference":
        from efsdesk.gui.reference import Reference

        if self._reference is None:
            self._reference = Reference(self, self.session.game.scenario)
            self._reference.show_options(self.session.rules.rule_options(self.session.seen))
        return self._reference

    def forget_reference(self) -> None:
        """The game's charts have changed."""
        if self._reference:
            self._reference.deleteLater()
        self._reference = None

    def title(self) -> str:
        saving = self.saving
        name = saving.file.name if saving.file else self.session.game.scenario.setup.title
        unsaved = saving.error or (saving.file and not saving.in_file)
        return f"{name}*" if unsaved else name

    def commands(self) -> list[Command]:
        canvas, session, settings = self.canvas, self.session, self.settings
        return [
            *canvas.commands(),
            *commands.file_commands(canvas, session, self.saving, self.tool.aim, settings),
            *commands.edit_commands(session, self.search),
            *commands.view_commands(canvas, self.panel, settings, session.game.scenario.setup.title),
            share_command(canvas, session, self.shadings, settings),
            *self.situation.commands(),
            *commands.overlay_commands(session, self.shadings),
            *self.panes.commands(),
            *commands.game_commands(canvas, self.hand, self.tool, self.bar, self.cards),
            *orders.order_commands(self.headquarters, self.delegation, self.deputies),
            *self.desk.commands(),
            *self.gathering.commands(),
            *self.controls.commands(),
            *self.report.commands(),
            *self.notes.commands(),
            Command("Help", "Rule reference", self._open_reference, ("F2",), "Any clause id opens it too"),
            Command("Help", "Charts", lambda: self.reference.open_charts(), ("F3",)),
            *self.status_bar.commands(),
        ]

    def gestures(self) -> list[tuple[str, str]]:
        return [
            *(tool.TOKEN_GESTURES if self.session.rules.vocabulary.areas else tool.GESTURES + orders.GESTURES),
            *self.gathering.gestures(),
            *view.GESTURES,
            *keys.GESTURES,
            *notes.GESTURES,
        ]

    def credits(self) -> tuple[str, ...]:
        return self.session.board.credits

    def pushed(self) -> None:
        """It is laid out only now, and from the outside in: at each new parent Qt restyles all of a widget."""
        self._splitter, table = QSplitter(childrenCollapsible=False, handleWidth=1), QWidget()
        middle = row(self.panes.roster, self._splitter, spacing=0)
        self.setLayout(column(self.bar, grow(middle), *self._strips, self.status_bar, spacing=0))
        for part in (table, self.panes.aids, self.panel):
            self._splitter.addWidget(part)
        self._splitter.setStretchFactor(0, 1)
        table.setLayout(column(grow(self.canvas), self.desk, spacing=0))
        self.canvas.setMinimumSize(280, 160)
        self._refresh()

    def entered(self) -> None:
        self.canvas.setFocus()

    def may_close(self) -> bool:
        if self.pilot.playing:
            self.pilot.stop()
        return self.saving.may_close()

    def closed(self) -> None:
        self.pilot.stop()
        self.deputies.stop()
        for thinker in self.findChildren(Thinker):
            thinker.close()
        self.saving.close()
        self.settings.minimap = not self.canvas.minimap.isHidden()
        if self._framed:
            self.settings.panel_width, self.settings.drawer_height = self.panel.width(), self.panel.drawer_height

    def rescue(self) -> None:
        self.saving.autosave()
        self.saving.autosaver.flush()

    def showEvent(self, event: QShowEvent) -> None:
        if not self._framed:
            self._framed = True
            panel = max(LEAST_WIDTH, min(self.settings.panel_width, 700))
            self._splitter.setSizes([self.width() - panel, 0, panel])
            # The canvas has its real size only once the layout has run.
            QTimer.singleShot(0, self, self._frame)

    def focusNextPrevChild(self, forward: bool) -> bool:
        self._tab_order.step(1 if forward else -1)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.cards.sheet.isVisible():
            self.cards.sheet.hide()
        elif event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self.session.question:
            self.session.answer(False)
        elif self.notes.bar.is_open():
            self.notes.bar.toggle()
        elif self.hand.held or self.hand.pieces or self.hand.space is not None:
            self.hand.clear()
        elif self.session.past:
            self.session.return_to_now()
        elif self.pilot.playing:
            self.pilot.stop()
        elif self.deputies.busy:
            self.deputies.stop()
        elif self.adviser.busy:
            self.adviser.stop()
        elif not self.cards.dismiss() and not self.report.dismiss():
            self.tool.aim.hide_cursor()
            self.canvas.setFocus()

    def _make_room_for_aids(self) -> None:
        table, aids, panel = self._splitter.sizes()
        share = (table + aids) // 2 if self.panes.aids.is_open() else 0
        self._splitter.setSizes([table + aids - share, share, self.panel.width() or panel])

    def _frame(self) -> None:
        self.camera.open()
        self.panel.refresh()
        game = self.session.game
        if not game.history and not game.over and game.scenario.setup.briefing:
            self.cards.show_briefing()
        elif game.done and not game.over:
            self.cards.show_summary()
        self.camera.follow()

    def _refresh(self) -> None:
        session = self.session
        self.canvas.set_board(session.rules.map_now(session.seen))
        self.canvas.set_picture(session.picture)
        self.shadings.refresh()
        if self._reference:
            self._reference.show_options(session.rules.rule_options(session.seen))
        self.bar.refresh()
        self.desk.refresh()
        self.panel.refresh()
        self.report.refresh()
        self.cards.refresh(with_news=not self.report.is_narrating)
        self.status_bar.refresh()
        self.camera.follow(led=self.report.is_narrating)
        self.changed.emit()

    def _hand_changed(self) -> None:
        self.shadings.show()
        if self.hand.pieces or self.hand.held:
            self.cards.sheet.hide()
            self.cards.news.hide()
        if self.isVisible() and not self.session.watching:
            self.canvas.setFocus()

    def _choose_players(self) -> None:
        seat_menu(self, self.session).popup(self._players.mapToGlobal(QPoint(0, self._players.height())))

    def _open_reference(self) -> None:
        """At the clauses that the note beside the pointer cites, if it cites any."""
        callout = self.tool.aim.callout
        self.reference.open_with(callout.clauses if callout else ())

    def _follow(self, link: str) -> None:
        scheme, _, name = link.partition(":")
        if scheme == SPACE_SCHEME:
            self.canvas.point_out(int(name))
        else:
            self.reference.open_at(name)

    def _found(self, hit: Hit) -> None:
        if hit.piece:
            self.hand.select([hit.piece])
        self.tool.aim.step_to(hit.space)
