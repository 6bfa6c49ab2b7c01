"""Playing in the real window with real mouse and key events, for any test that needs to.

    table = Table.open(qtbot, "dnieper-crossing")
    table.drag("0504", "0706")
    table.press("End phase")

Hexes are named by their printed labels and counters by their ids.
"""

from pathlib import Path

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QMenu, QScrollArea, QWidget

from efsdesk.formats import open_file
from efsdesk.gui.play.page import PlayPage
from efsdesk.gui.play.panel.offers import OfferCard, OfferChip
from efsdesk.gui.presses import press_guard
from efsdesk.gui.style import apply_style
from efsdesk.gui.window import MainWindow

RIVER = Path(__file__).parent / "play" / "river.toml"
LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT, CONTROL = (
    Qt.KeyboardModifier.NoModifier,
    Qt.KeyboardModifier.ShiftModifier,
    Qt.KeyboardModifier.ControlModifier,
)


def new_window(qtbot, size=(1366, 768), game=None):
    """The main window on its start page or playing a game, shown and active. It is closed when the test ends."""
    apply_style(QApplication.instance())
    window = MainWindow()
    qtbot.addWidget(window)
    window.resize(*size)
    if game:
        window.push(PlayPage(game, window.settings))
    window.show()
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    return window


def settle():
    """Let layouts, zero-length timers and repaints run."""
    for _ in range(3):
        QApplication.processEvents()


def plain_text(markup_label):
    rich = markup_label.textFormat() == Qt.TextFormat.RichText
    text = markup_label.text()
    return (
        QTextDocumentFragment.fromHtml(text).toPlainText().replace("\xa0", " ").replace("\u2060", "") if rich else text
    )


def words_in(widget):
    """All the text that the visible labels inside a widget show."""
    settle()
    return "\n".join(plain_text(label) for label in widget.findChildren(QLabel) if label.isVisible())


class Mouse:
    """Events go to the window, as the system's do, so whatever lies on top at that point gets them."""

    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.clicks = 0
        # Qt drops a move to where the pointer already is, and it stays where the last test left it.
        self.move(QPoint(1, 1))

    def middle_of(self, widget):
        """A widget's middle in the window, once it has been scrolled into sight."""
        settle()
        above = widget.parentWidget()
        while above and not isinstance(above, QScrollArea):
            above = above.parentWidget()
        if above:
            above.ensureWidgetVisible(widget, 0, 0)
        assert widget.isVisible()
        return widget.mapTo(self.window, widget.rect().center())

    def move(self, point):
        QTest.mouseMove(self.window.windowHandle(), point)
        settle()

    def down(self, point, button=LEFT, keys=PLAIN):
        self.move(point)
        self.qtbot.waitUntil(lambda: not press_guard().paused)
        self.clicks += 1
        QTest.mousePress(self.window.windowHandle(), button, keys, point)

    def up(self, point, button=LEFT, keys=PLAIN):
        QTest.mouseRelease(self.window.windowHandle(), button, keys, point)
        settle()

    def click(self, where, button=LEFT, keys=PLAIN):
        point = self.middle_of(where) if isinstance(where, QWidget) else where
        self.down(point, button, keys)
        self.up(point, button, keys)

    def carry(self, start, end):
        """Press, and move without letting go."""
        self.down(start)
        self.move(start + QPoint(12, 12))
        self.move(end)

    def press(self, text, within=None):
        """Click the visible button or offer whose text begins so."""
        settle()
        root = within or self.window
        named = [(button.text(), button) for button in root.findChildren(QAbstractButton)]
        named += [(card.offer.label, card) for kind in (OfferCard, OfferChip) for card in root.findChildren(kind)]
        shown = [(name, widget) for name, widget in named if widget.isVisible() and name]
        found = [widget for name, widget in shown if name.startswith(text)]
        assert found, f"no {text!r} among {[name for name, _ in shown]}"
        self.click(found[-1])

    def keys(self, *chords):
        """Each as a menu would show it, such as "Ctrl+Z"."""
        for chord in chords:
            combination = QKeySequence(chord)[0]
            QTest.keyClick(self.window.windowHandle(), combination.key(), combination.keyboardModifiers())
            settle()

    def open_menu(self):
        menu = QApplication.activePopupWidget()
        assert isinstance(menu, QMenu)
        return menu

    def pick(self, *path):
        """Click through the open menu and its submenus, by the beginnings of their entries."""
        menu = self.open_menu()
        for text in path:
            entries = [action for action in menu.actions() if action.text().startswith(text)]
            assert entries, f"no {text!r} among {[action.text() for action in menu.actions()]}"
            action = next((entry for entry in entries if entry.isEnabled()), entries[0])
            below = menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly)
            self.clicks += 1
            QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
            if menu := next((sub for sub in below if sub.title() == action.text()), None):
                self.qtbot.waitUntil(menu.isVisible)
        self.window.activateWindow()
        settle()


class Table(Mouse):
    """The play page of a window."""

    @classmethod
    def open(cls, qtbot, file, seed=1, size=(1366, 768)):
        """A scenario or a save, with its briefing closed."""
        return cls.of_game(qtbot, open_file(file).game(seed), size)

    @classmethod
    def of_game(cls, qtbot, game, size=(1366, 768)):
        table = cls(qtbot, new_window(qtbot, size, game))
        settle()
        if table.page.cards.sheet.isVisible() and not game.over:
            table.press("Play")
        table.clicks = 0
        return table

    @property
    def page(self):
        return self.window.page

    @property
    def game(self):
        return self.page.session.game

    @property
    def prompt(self):
        return self.page.session.prompt

    @property
    def lit(self):
        """Each lit hex's label, and its target."""
        targets = self.page.hand.targets
        return {self.label(space): target for space, target in targets.lit.items()} if targets else {}

    @property
    def tip(self):
        """What the note beside the pointer says, once it has come to rest."""
        self.qtbot.waitUntil(lambda: not self.page.tool.aim.rushing)
        callout = self.page.tool.aim.callout
        return callout.text if callout else ""

    def space(self, label):
        space = self.game.scenario.board.geometry.find(label)
        assert space is not None, f"no hex {label}"
        return space

    def label(self, space):
        return None if space is None else self.game.scenario.board.label(space)

    def where(self, piece):
        return self.label(self.game.state.pieces[piece].space)

    def show(self, *labels):
        """Scroll until these hexes are in sight and under no card."""
        canvas, shape = self.page.canvas, self.game.scenario.board.geometry

        def clear(label):
            pixel = canvas.pixel_of(self.space(label)).toPoint()
            inside = canvas.rect().adjusted(50, 50, -50, -50).contains(pixel)
            return inside and canvas.childAt(pixel) is canvas.viewport()

        if not all(clear(label) for label in labels):
            centres = [QPointF(*shape.centre(self.space(label))) for label in labels]
            canvas.centerOn(sum(centres, QPointF()) / len(centres))

    def hex(self, label):
        """A hex's centre in the window."""
        self.show(label)
        return self._in_window(self.page.canvas.pixel_of(self.space(label)))

    def counter(self, piece):
        """A point on one counter: in its tray, alone in its hex, or in the fan that resting on its stack opens."""
        panel, label = self.page.panel, self.where(piece)
        if label is None:
            if not any(chip.counter.id == piece for chip in panel.ready_trays.chips):
                self.open_tab("Trays")
            chips = [*panel.ready_trays.chips, *panel.trays.chips]
            return self.middle_of(next(chip for chip in chips if chip.counter.id == piece))
        if len(self.page.session.picture.stacks[self.space(label)]) == 1:
            return self.hex(label)
        self.move(self.middle_of(self.page.bar.turn))
        self.hover(label)
        self.qtbot.waitUntil(lambda: self.page.tool.aim.fan is not None)
        cell = next(rect for counter, rect in self.page.tool.aim.fan.cells if counter.id == piece)
        return self._in_window(cell.center())

    def hover(self, label):
        self.move(self.hex(label))

    def click_hex(self, label, button=LEFT, keys=PLAIN):
        self.click(self.hex(label), button, keys)

    def click_counter(self, piece, button=LEFT, keys=PLAIN):
        self.click(self.counter(piece), button, keys)

    def drag(self, start, end, drop=True):
        """A whole stack, from hex to hex."""
        self.show(start, end)
        self._drag(self.hex(start), end, drop)

    def drag_counter(self, piece, end, drop=True):
        self.show(*filter(None, (self.where(piece), end)))
        self._drag(self.counter(piece), end, drop)

    def drop(self, label):
        self.up(self.hex(label))

    def order(self, piece, *path):
        """Right-click a counter and pick from its menu."""
        self.click_counter(piece, RIGHT)
        self.pick(*path)

    def go_on(self):
        """Click the bar's big button, and accept its warning if it has one."""
        assert self.page.bar.main.isEnabled(), words_in(self.page.bar)
        self.click(self.page.bar.main)
        self.accept()

    def accept(self):
        if question := self.page.session.question:
            self.press(question.yes, self.page.cards.question)

    def open_tab(self, title):
        tabs = self.page.panel.drawer.tabBar()
        index = [tabs.tabText(n) for n in range(tabs.count())].index(title)
        self.click(tabs.mapTo(self.window, tabs.tabRect(index).center()))

    def _drag(self, start, end, drop):
        self.down(start)
        self.move(start + QPoint(12, 12))
        self.hover(end)
        if drop:
            self.drop(end)

    def _in_window(self, pixel):
        return self.page.canvas.viewport().mapTo(self.window, pixel.toPoint())
