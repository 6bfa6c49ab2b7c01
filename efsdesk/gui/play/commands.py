"""The play page's menus and keys."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QPointF

from efsdesk.engine import overrides
from efsdesk.formats import FileError
from efsdesk.formats.embedded import picture_of
from efsdesk.formats.replacing import Content, Writer
from efsdesk.gui.commands import Command
from efsdesk.gui.play import overrule
from efsdesk.gui.play.board import menus
from efsdesk.gui.play.saving import ask_for_file
from efsdesk.gui.play.solo.commands import computer_commands, timeline_commands
from efsdesk.gui.replacing import write_asking
from efsdesk.gui.widgets import complain

if TYPE_CHECKING:
    from efsdesk.gui.play.page import PlayPage


def play_commands(page: "PlayPage") -> list[Command]:
    game, session = page.session.game, page.session
    return [
        *_file_commands(page),
        Command("Edit", "Undo", session.undo, ("Ctrl+Z",), enabled=lambda: game.can_undo, repeats=True),
        Command("Edit", "Redo", session.redo, ("Ctrl+Shift+Z", "Ctrl+Y"), enabled=lambda: game.can_redo, repeats=True),
        Command("Edit", "Find a hex, town or unit", page.search.begin, ("Ctrl+F", "/"), section=1),
        *_view_commands(page),
        *_game_commands(page),
        *computer_commands(page),
        *timeline_commands(page),
        Command("Help", "Rule reference", lambda: page.reference.open_at(), ("F2",), "Any clause id opens it too"),
        Command("Help", "Charts", lambda: page.reference.open_charts(), ("F3",)),
    ]


def _file_commands(page: "PlayPage") -> list[Command]:
    return [
        Command("File", "Save", page.saving.save, ("Ctrl+S",), "The game is also autosaved after every action", 1),
        Command("File", "Save as…", page.saving.save_as, ("Ctrl+Shift+S",), section=1),
        Command("File", "Export the view as PNG…", partial(_export_view, page), help="As it is on screen", section=2),
        Command("File", "Export…", partial(_print, page, False), ("Ctrl+E",), "PNG, SVG or PDF at any size", 2),
        Command("File", "Print…", partial(_print, page, True), ("Ctrl+P",), section=2),
        Command(
            "File",
            "After-action report…",
            partial(_print, page, False, "after-action"),
            help="A PDF with a map for each turn, its combats and your notes",
            section=2,
        ),
    ]


def _view_commands(page: "PlayPage") -> list[Command]:
    canvas, settings, words = page.canvas, page.settings, page.session.rules.vocabulary

    def toggle_trails() -> None:
        canvas.trails_shown = not canvas.trails_shown
        canvas.refresh()

    def toggle_hints() -> None:
        settings.hints = not settings.hints
        page.panel.refresh()

    commands = [
        Command("View", "Trails", toggle_trails, ("L",), "Where units moved", 1, checked=lambda: canvas.trails_shown),
        Command("View", "Hints", toggle_hints, section=1, checked=lambda: settings.hints),
    ]
    for number, (name, title) in enumerate(words.overlays.items(), 5):
        for (side, side_name), modifier in zip(words.sides.items(), ("", "Shift+", *[None] * 9), strict=False):
            keys = (f"{modifier}F{number}",) if modifier is not None and number < 10 else ()
            on = partial(_has_overlay, page, name, side)
            toggle = partial(page.toggle_overlay, name, side)
            commands.append(Command("View", f"{title}: {side_name}", toggle, keys, section=number, checked=on))
    return commands


def _game_commands(page: "PlayPage") -> list[Command]:
    session, keys = page.session, page.tool.keys
    rolls = range(1, session.rules.vocabulary.die + 1)
    return [
        Command(
            "Game",
            "Go on",
            page.bar.go_on,
            ("Ctrl+Return", "Ctrl+Enter"),
            "Press the bar's big button: end the phase, or roll",
            enabled=lambda: session.main_offer is not None,
        ),
        Command(
            "Game", "Next unit", keys.next_unit, ("N",), "Pick up the next one that has not moved", 1, repeats=True
        ),
        Command("Game", "Previous unit", partial(keys.next_unit, -1), ("Shift+N",), section=1, repeats=True),
        Command(
            "Game",
            "Next lit hex",
            keys.next_target,
            ("T",),
            "Put the cursor on the next thing to click",
            1,
            repeats=True,
        ),
        Command("Game", "Previous lit hex", partial(keys.next_target, -1), ("Shift+T",), section=1, repeats=True),
        Command("Game", "Orders…", partial(_orders, page), ("O", "Menu"), "The right-click menu", 1),
        Command("Game", "Briefing", page.cards.show_briefing, ("B",), section=2),
        Command("Game", "Result", page.cards.show_outcome, section=2, enabled=lambda: session.game.over),
        *(
            Command("Game/My own next die", str(roll), partial(session.act, overrides.own_roll(roll)), section=3)
            for roll in rolls
        ),
        Command(
            "Game",
            "Free play",
            partial(overrule.toggle_free_play, session),
            help="Enforce no rule",
            section=3,
            checked=lambda: bool(session.seen.free_play),
        ),
    ]


def _has_overlay(page: "PlayPage", name: str, side: str) -> bool:
    return (name, side) in page.overlays


def _orders(page: "PlayPage") -> None:
    canvas, hand, aim = page.canvas, page.hand, page.tool.aim
    if not hand.pieces and aim.space is not None:
        page.tool.open_menu(canvas.pointer_at(aim.pixel).screen)
    else:
        pixel = QPointF(canvas.rect().center()) if hand.space is None else canvas.pixel_of(hand.space)
        menus.selection_menu(canvas, hand).popup(canvas.pointer_at(pixel).screen)


def _export_view(page: "PlayPage") -> None:
    page.tool.aim.leave()
    title = page.session.game.scenario.setup.title
    if path := ask_for_file(page, page.settings, "Export the view", title, "PNG images", ".png"):
        buffer = QBuffer()
        page.canvas.snapshot().save(buffer, "PNG")  # type: ignore[call-overload]
        writer = Writer(picture_of(page.session.game.scenario.board))
        try:
            write_asking(page, writer, path, Content("picture or PDF", bytes(buffer.data().data())))
        except FileError as error:
            complain(page, "The picture was not saved", str(error))


def _print(page: "PlayPage", printing: bool, preset: str = "") -> None:
    # Qt's print support is slow to load, and most games never need it.
    from efsdesk.gui.printing import open_dialog

    # A copy, because a move that the computer has begun still lands.
    game = page.session.game.copy() if preset else page.session.shown.copy()
    open_dialog(page, game, printing=printing, view=page.canvas.visible(), preset=preset)
