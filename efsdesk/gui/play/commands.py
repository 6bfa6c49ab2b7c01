"""The play page's menus and keys."""

from functools import partial

from PySide6.QtCore import QPointF

from efsdesk.engine import overrides
from efsdesk.formats.own.links import pictures_of
from efsdesk.formats.replacing import Content, Writer
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.canvas.search import SearchBox
from efsdesk.gui.commands import Command
from efsdesk.gui.dialogs import reporting
from efsdesk.gui.files.choosing import ask_for_file
from efsdesk.gui.files.replacing import write_asking
from efsdesk.gui.play.board import menus
from efsdesk.gui.play.board.aim import Aim
from efsdesk.gui.play.board.hand import Hand
from efsdesk.gui.play.board.shadings import Shadings
from efsdesk.gui.play.board.tool import PlayTool
from efsdesk.gui.play.cards.cards import Cards
from efsdesk.gui.play.panel.side_panel import SidePanel
from efsdesk.gui.play.saving import Saving
from efsdesk.gui.play.session import Session
from efsdesk.gui.play.turn_bar import TurnBar
from efsdesk.gui.settings import Settings
from efsdesk.paint.pens import encoded

_LOGISTICS = ("attack-supply", "railhead")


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
            with reporting(window, "The picture was not saved"):
                write_asking(window, Writer(pictures_of(scenario.board, scenario.setup)), path, picture)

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
        settings.trails = canvas.trails_shown = not settings.trails
        canvas.refresh()

    def toggle_hints() -> None:
        settings.hints = not settings.hints
        panel.refresh()

    return [
        Command("View", "Turn the map", turn, ("Ctrl+R",), "Sit at its north edge", checked=lambda: canvas.is_turned),
        Command("View", "Trails", toggle_trails, ("L",), "Where units moved", 1, checked=lambda: canvas.trails_shown),
        Command("View", "Hints", toggle_hints, section=1, checked=lambda: settings.hints),
    ]


def overlay_commands(session: Session, shadings: Shadings) -> list[Command]:
    """Each overlay for each side. F5 to F9 are the first side's, and with Shift the second's."""
    words, commands = session.rules.vocabulary, []
    for number, (name, title) in enumerate(words.overlays.items(), 5):
        keys = [f"F{number}", f"Shift+F{number}"] if number < 10 else []
        titles = {side: f"{title}: {side_name}" for side, side_name in words.sides.items()}
        if name == "zones":
            titles = {"": title}
        for side, text in titles.items():
            key = (keys.pop(0),) if keys else ()
            run, on = partial(shadings.toggle, name, side), partial(shadings.is_on, name, side)
            commands.append(Command("View", text, run, key, section=10 + number, checked=on))
    layers = [name for name in _LOGISTICS if name in words.overlays]

    def shown() -> list[tuple[str, str]]:
        return [(name, side) for name, side in shadings.switched_on if name in layers]

    def toggle() -> None:
        side = session.prompt.side if session.prompt.side in words.sides else next(iter(words.sides))
        for layer in shown() or [(name, side) for name in layers]:
            shadings.toggle(*layer)

    if layers:
        tip = f"{' and '.join(words.overlays[name] for name in layers)}, for the side to play"
        commands.append(Command("View", "Logistics", toggle, ("Shift+L",), tip, 1, checked=lambda: bool(shown())))
    return commands


def game_commands(canvas: Canvas, hand: Hand, tool: PlayTool, bar: TurnBar, cards: Cards) -> list[Command]:
    session, keys, command = hand.session, tool.keys, partial(Command, "Game")
    step = partial(command, section=1, repeats=True)

    def toggle_free_play() -> None:
        session.act(overrides.FreePlay(not session.seen.free_play))

    go_on = "Press the bar's big button: end the phase, or roll"
    commands = [
        command("Go on", bar.go_on, ("Ctrl+Return", "Ctrl+Enter"), go_on, enabled=lambda: bool(session.main_offer)),
        step("Next unit", keys.next_unit, ("N",), "Pick up the next one that has not moved"),
        step("Previous unit", partial(keys.next_unit, -1), ("Shift+N",)),
        step("Next lit hex", keys.next_target, ("T",), "Put the cursor on the next thing to click"),
        step("Previous lit hex", partial(keys.next_target, -1), ("Shift+T",)),
        command("Orders…", partial(_orders, canvas, hand, tool), ("O", "Menu"), "The right-click menu", 1),
        command("Briefing", cards.show_briefing, ("B",), section=2),
    ]
    if session.rules.vocabulary.areas:
        tip = "The dice and losses of the last battle. Again for the one before"
        commands.append(command("Battle board", cards.browse_battles, ("Shift+B",), tip, 2, cards.has_battles))
    commands.append(command("Result", cards.show_outcome, section=2, enabled=lambda: session.game.over))
    for roll in session.rules.rolls(session.game.scenario):
        take = partial(session.act, overrides.OwnRolls((roll,)))
        commands.append(Command("Game/My own next die", str(roll), take, section=3))
    free = command("Free play", toggle_free_play, (), "Enforce no rule", 3, checked=lambda: session.seen.free_play)
    return [*commands, free]


def _orders(canvas: Canvas, hand: Hand, tool: PlayTool) -> None:
    aim = tool.aim
    if not hand.pieces and aim.space is not None:
        tool.open_menu(canvas.pointer_at(aim.pixel).screen)
    else:
        pixel = QPointF(canvas.rect().center()) if hand.space is None else canvas.pixel_of(hand.space)
        menus.selection_menu(canvas, hand).popup(canvas.pointer_at(pixel).screen)
