"""The play page's menus and keys."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF

from efsdesk.engine import overrides
from efsdesk.engine.vocabulary import Vocabulary
from efsdesk.formats import FileError
from efsdesk.formats.own.links import pictures_of
from efsdesk.formats.replacing import Content, Writer
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.canvas.search import SearchBox
from efsdesk.gui.commands import Command
from efsdesk.gui.dialogs import complain
from efsdesk.gui.files.choosing import ask_for_file
from efsdesk.gui.files.replacing import write_asking
from efsdesk.gui.play import overrule
from efsdesk.gui.play.board import menus
from efsdesk.gui.play.board.aim import Aim
from efsdesk.gui.play.board.hand import Hand
from efsdesk.gui.play.board.tool import PlayTool
from efsdesk.gui.play.cards.cards import Cards
from efsdesk.gui.play.combat.battle_board import battles_of
from efsdesk.gui.play.panel.side_panel import SidePanel
from efsdesk.gui.play.saving import Saving
from efsdesk.gui.play.session import Session
from efsdesk.gui.play.turn_bar import TurnBar
from efsdesk.gui.settings import Settings
from efsdesk.paint.pens import encoded


def edit_commands(session: Session, search: SearchBox) -> list[Command]:
    command = partial(Command, "Edit", repeats=True)
    return [
        command("Undo", session.undo, ("Ctrl+Z",), enabled=lambda: session.can_undo),
        command("Redo", session.redo, ("Ctrl+Shift+Z", "Ctrl+Y"), enabled=lambda: session.can_redo),
        Command("Edit", "Find a hex, town or unit", search.begin, ("Ctrl+F", "/"), section=1),
    ]


def file_commands(canvas: Canvas, session: Session, saving: Saving, aim: Aim, settings: Settings) -> list[Command]:
    def export_view() -> None:
        aim.leave()
        scenario, window = session.game.scenario, canvas.window()
        if path := ask_for_file(window, settings, "Export the view", scenario.setup.title, "PNG images", ".png"):
            picture = Content("picture or PDF", encoded(canvas.snapshot()))
            try:
                write_asking(window, Writer(pictures_of(scenario.board, scenario.setup)), path, picture)
            except FileError as error:
                complain(window, "The picture was not saved", str(error))

    def print_dialog(printing: bool, preset: str = "") -> None:
        # Qt's print support is slow to load, and most games never need it.
        from efsdesk.gui.printing.dialog import PrintDialog

        # A copy, because a move that the computer has begun still lands.
        game = session.game.copy() if preset else session.shown.copy()
        PrintDialog(canvas.parentWidget(), game, printing=printing, view=canvas.printed_view(), preset=preset).open()

    report = partial(print_dialog, False, "after-action")
    report_help = "A PDF with a map for each turn, its combats and your notes"
    return [
        Command("File", "Save", saving.save, ("Ctrl+S",), "The game is also autosaved after every action", 1),
        Command("File", "Save as…", saving.save_as, ("Ctrl+Shift+S",), section=1),
        Command("File", "Export the view as PNG…", export_view, help="As it is on screen", section=2),
        Command("File", "Export…", partial(print_dialog, False), ("Ctrl+E",), "PNG, SVG or PDF at any size", 2),
        Command("File", "Print…", partial(print_dialog, True), ("Ctrl+P",), section=2),
        Command("File", "After-action report…", report, help=report_help, section=2),
    ]


def view_commands(canvas: Canvas, panel: SidePanel, settings: Settings, title: str) -> list[Command]:
    def turn() -> None:
        canvas.turn()
        others = tuple(each for each in settings.turned_maps if each != title)
        settings.turned_maps = (*others, title) if canvas.is_turned else others

    def toggle_trails() -> None:
        canvas.trails_shown = not canvas.trails_shown
        canvas.refresh()

    def toggle_hints() -> None:
        settings.hints = not settings.hints
        panel.refresh()

    return [
        Command("View", "Turn the map", turn, ("Ctrl+R",), "Sit at its north edge", checked=lambda: canvas.is_turned),
        Command("View", "Trails", toggle_trails, ("L",), "Where units moved", 1, checked=lambda: canvas.trails_shown),
        Command("View", "Hints", toggle_hints, section=1, checked=lambda: settings.hints),
    ]


def overlay_commands(
    words: Vocabulary, is_on: Callable[[str, str], bool], toggle: Callable[[str, str], None]
) -> list[Command]:
    """Each overlay for each side. F5 to F9 are the first side's, and with Shift the second's."""
    commands = []
    for number, (name, title) in enumerate(words.overlays.items(), 5):
        keys = [f"F{number}", f"Shift+F{number}"] if number < 10 else []
        titles = {side: f"{title}: {side_name}" for side, side_name in words.sides.items()}
        texts = {"": title}.items() if name == "zones" else titles.items()
        for side, text in texts:
            key = (keys.pop(0),) if keys else ()
            run, on = partial(toggle, name, side), partial(is_on, name, side)
            commands.append(Command("View", text, run, key, section=number, checked=on))
    return commands


def game_commands(canvas: Canvas, hand: Hand, tool: PlayTool, bar: TurnBar, cards: Cards) -> list[Command]:
    session, keys = hand.session, tool.keys
    rolls = session.rules.rolls(session.game.scenario)
    return [
        Command(
            "Game",
            "Go on",
            bar.go_on,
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
        Command("Game", "Orders…", partial(_orders, canvas, hand, tool), ("O", "Menu"), "The right-click menu", 1),
        Command("Game", "Briefing", cards.show_briefing, ("B",), section=2),
        *_battle_commands(session, cards),
        Command("Game", "Result", cards.show_outcome, section=2, enabled=lambda: session.game.over),
        *(
            Command("Game/My own next die", str(roll), partial(session.act, overrides.OwnRolls((roll,))), section=3)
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


def _battle_commands(session: Session, cards: Cards) -> list[Command]:
    def any_fought() -> bool:
        return bool(battles_of(session.shown))

    tip = "The dice and losses of the last battle. Again for the one before"
    board = Command("Game", "Battle board", cards.browse_battles, ("Shift+B",), tip, 2, any_fought)
    return [board] if session.rules.vocabulary.areas else []


def _orders(canvas: Canvas, hand: Hand, tool: PlayTool) -> None:
    aim = tool.aim
    if not hand.pieces and aim.space is not None:
        tool.open_menu(canvas.pointer_at(aim.pixel).screen)
    else:
        pixel = QPointF(canvas.rect().center()) if hand.space is None else canvas.pixel_of(hand.space)
        menus.selection_menu(canvas, hand).popup(canvas.pointer_at(pixel).screen)
