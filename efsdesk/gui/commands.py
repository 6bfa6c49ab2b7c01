"""A command is declared once, and its menu entry, its keys and its line in Help all come from that."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from efsdesk.gui.presses import press_guard

MENUS = ("File", "Edit", "View", "Game", "Orders", "Computer", "Timeline", "Help")
_APPLICATION_MENU = {
    "Quit": QAction.MenuRole.QuitRole,
    "About efsdesk": QAction.MenuRole.AboutRole,
    "Preferences…": QAction.MenuRole.PreferencesRole,
}


class Command(Struct, frozen=True):
    """`menu` is a path such as "View/Overlays". A menu lists its commands by `section`, with a line between sections.

    `checked` makes a switch. It and `enabled` are asked as the menu opens, and for the sake of its keys `enabled` also
    whenever the page says that it changed.
    A held key runs it once, unless it `repeats`.
    """

    menu: str
    text: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    help: str = ""
    section: int = 0
    enabled: Callable[[], bool] | None = None
    checked: Callable[[], bool] | None = None
    repeats: bool = False

    @property
    def name(self) -> str:
        return f"{self.menu}/{self.text}"

    @property
    def key_names(self) -> str:
        return ", ".join(QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) for key in self.keys)


def in_menu_order(commands: Sequence[Command]) -> list[Command]:
    """Menus that `MENUS` does not name stand before Help, and a submenu stands where its first command does."""

    def place(command: Command) -> tuple[float, str, int]:
        top = command.menu.split("/")[0]
        return MENUS.index(top) if top in MENUS else len(MENUS) - 1.5, top, command.section

    ordered = sorted(commands, key=place)
    menus = [command.menu for command in ordered]
    places = [menus.index(menu) if "/" in menu else n for n, menu in enumerate(menus)]
    return [ordered[n] for n in sorted(range(len(ordered)), key=places.__getitem__)]


def literal(text: str) -> str:
    """Text for a button or a menu, where a single & would be taken for an underlined key."""
    return text.replace("&", "&&")


class Menus:
    """A menu bar filled from commands."""

    def __init__(self, bar: QMenuBar) -> None:
        self._bar = bar
        self._menus: dict[str, QMenu] = {}
        self.actions: list[tuple[Command, QAction]] = []

    def fill(self, commands: Sequence[Command]) -> None:
        self._bar.clear()
        for _, action in self.actions:
            action.setShortcuts([])
        for menu in self._menus.values():
            menu.deleteLater()
        self._menus, self.actions = {}, []
        sections: dict[str, int] = {}
        for command in in_menu_order(commands):
            top = command.menu.split("/")[0]
            in_known_submenu = command.menu != top and command.menu in self._menus
            if not in_known_submenu and sections.setdefault(top, command.section) != command.section:
                sections[top] = command.section
                self._menus[top].addSeparator()
            self._add(command)
        self.refresh()

    def refresh(self) -> None:
        """A key whose command is disabled goes to the widget that has the focus."""
        for command, action in self.actions:
            if command.enabled and command.keys:
                action.setEnabled(command.enabled())

    def _opening(self, path: str) -> None:
        press_guard().watch(self._menus[path])
        for command, action in self.actions:
            if command.menu == path:
                action.setEnabled(command.enabled is None or command.enabled())
                action.setChecked(command.checked is not None and command.checked())

    def _menu(self, path: str) -> QMenu:
        if path not in self._menus:
            above, _, title = path.rpartition("/")
            self._menus[path] = QMenu(literal(title) if above else f"&{title}", self._bar)
            self._menus[path].aboutToShow.connect(partial(self._opening, path))
            (self._menu(above) if above else self._bar).addMenu(self._menus[path])
        return self._menus[path]

    def _add(self, command: Command) -> None:
        menu = self._menu(command.menu)
        action = QAction(literal(command.text), menu)
        action.setCheckable(command.checked is not None)
        action.setAutoRepeat(command.repeats)
        if command.keys:
            action.setShortcuts([QKeySequence(key) for key in command.keys])
        # Left to itself, macOS would also take entries such as Options out of their menus.
        action.setMenuRole(_APPLICATION_MENU.get(command.text, QAction.MenuRole.NoRole))
        action.triggered.connect(lambda: self._run(command))
        menu.addAction(action)
        self.actions.append((command, action))

    def _run(self, command: Command) -> None:
        if command.repeats or not press_guard().key_is_held:
            command.run()
        self.refresh()
