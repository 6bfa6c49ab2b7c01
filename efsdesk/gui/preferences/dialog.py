"""The Preferences dialog."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QHeaderView, QKeySequenceEdit, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from efsdesk.gui.commands import Command, in_menu_order
from efsdesk.gui.dialogs import Dialog, message
from efsdesk.gui.fields import Choice
from efsdesk.gui.preferences.keys import bound, is_reserved, rebound
from efsdesk.gui.shell import Shell
from efsdesk.gui.widgets import button, column, label, labelled, row

_TEXT_SIZES = (80, 90, 100, 110, 125, 150, 175, 200)
_COLOURS = {"desktop": "As the desktop", "light": "Light", "dark": "Dark"}
_FONTS = {"desktop": "The desktop's", "condensed": "Roboto Condensed"}
_ADVICE = "Choose a command, then click the box and press its new key. These are the commands of the page that is open."


class KeyTable(QWidget):
    """`own` are the user's keys as they now stand."""

    def __init__(self, commands: Sequence[Command], own: Mapping[str, tuple[str, ...]]) -> None:
        super().__init__()
        self._commands, self.own = in_menu_order(commands), dict(own)
        self.find_box = QLineEdit(placeholderText="Find a command", clearButtonEnabled=True)
        self.find_box.textChanged.connect(self._show)
        self.tree = QTreeWidget()
        self.tree.setRootIsDecorated(False)
        self.tree.setAccessibleName("Commands")
        self.tree.setHeaderLabels(["Command", "Keys"])
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.header().setStretchLastSection(False)
        self.tree.addTopLevelItems([QTreeWidgetItem([each.name.replace("/", " › ")]) for each in self._commands])
        self.tree.currentItemChanged.connect(self._chosen)
        self.entry = QKeySequenceEdit(maximumSequenceLength=1)
        self.entry.setAccessibleName("New key")
        self.entry.keySequenceChanged.connect(self._pressed)
        self._remove, self.said = button("No key", lambda: self._bind("")), label(_ADVICE, "muted")
        self.said.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.said.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        foot = row(label("New key", wrap=False), self.entry, self._remove, button("Restore all", self._restore))
        self.setLayout(
            column(row(label("Keys", "heading", wrap=False), None, self.find_box), self.tree, foot, self.said)
        )
        self._show()
        self._chosen()

    def _show(self) -> None:
        words = self.find_box.text().casefold().split()
        for number, command in enumerate(rebound(self._commands, self.own)):
            if item := self.tree.topLevelItem(number):
                item.setText(1, command.key_names)
                item.setHidden(not all(word in f"{command.name} {command.key_names}".casefold() for word in words))
        self.tree.resizeColumnToContents(1)

    def _chosen(self) -> None:
        for part in (self.entry, self._remove):
            part.setEnabled(self.tree.currentItem() is not None)

    def _pressed(self, keys: QKeySequence) -> None:
        if keys.isEmpty():
            return
        if is_reserved(keys):
            self.said.setText(f"{keys.toString(QKeySequence.SequenceFormat.NativeText)} is kept for the map.")
        else:
            self._bind(keys.toString())
        with QSignalBlocker(self.entry):
            self.entry.clear()

    def _bind(self, key: str) -> None:
        name = self._commands[self.tree.currentIndex().row()].name
        before, self.own = rebound(self._commands, self.own), bound(self.own, name, key)
        pairs = zip(before, rebound(self._commands, self.own), strict=True)
        losers = [old.text for old, new in pairs if old.keys != new.keys and old.name != name]
        self.said.setText(f"That key was taken from {', '.join(losers)}." if losers else _ADVICE)
        self._show()

    def _restore(self) -> None:
        self.own = {}
        self.said.setText("Every command has its own keys again.")
        self._show()


class Preferences(Dialog):
    def __init__(self, window: Shell, restart: Callable[[], None]) -> None:
        super().__init__(window, "Preferences", (560, 540))
        self._window, self._restart = window, restart
        settings = window.settings
        self.text_size = Choice({size: f"{size}%" for size in sorted({*_TEXT_SIZES, settings.text_size})})
        self.colours, self.typeface = Choice(_COLOURS), Choice(_FONTS)
        self.text_size.choose(settings.text_size)
        self.colours.choose(settings.colours)
        self.typeface.choose(settings.font)
        self.keys = KeyTable(window.commands(), settings.keys)
        form = labelled({"Text size": self.text_size, "Colours": self.colours, "Font": self.typeface})
        self.set_body(form, self.keys, done=button("Save", self._save, "main"))

    def _save(self) -> None:
        window, settings = self._window, self._window.settings
        look = self.text_size.currentData(), self.colours.currentData(), self.typeface.currentData()
        needs_restart = look != (settings.text_size, settings.colours, settings.font)
        settings.text_size, settings.colours, settings.font = look
        settings.keys = self.keys.own
        settings.save()
        window.refill_menus()
        self.accept()
        if needs_restart:
            box = message(window, "The new look needs a restart", "A game in progress waits on the start page.")
            box.setIcon(box.Icon.Question)
            box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            box.addButton("Restart now", box.ButtonRole.AcceptRole)
            box.addButton("Later", box.ButtonRole.RejectRole)
            box.accepted.connect(self._restart, Qt.ConnectionType.QueuedConnection)
            box.open()
