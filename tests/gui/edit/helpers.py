"""A designer's hands: the editor is driven by mouse and key events."""

from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMenu, QMessageBox

LEFT, NONE = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


def click(widget):
    QTest.mouseClick(widget, LEFT)
    QApplication.processEvents()


def drag(widget, points, modifiers=NONE, release=True):
    def send(kind, point, button, buttons):
        point = QPointF(point)
        QApplication.sendEvent(widget, QMouseEvent(kind, point, widget.mapToGlobal(point), button, buttons, modifiers))

    widget.setFocus()
    send(QEvent.Type.MouseButtonPress, points[0], LEFT, LEFT)
    for point in points[1:]:
        send(QEvent.Type.MouseMove, point, Qt.MouseButton.NoButton, LEFT)
    if release:
        send(QEvent.Type.MouseButtonRelease, points[-1], LEFT, Qt.MouseButton.NoButton)
    QApplication.processEvents()


def type_into(line, text, enter=True):
    line.setFocus()
    line.selectAll()
    QTest.keyClick(line, Qt.Key.Key_Backspace)
    QTest.keyClicks(line, text)
    if enter:
        QTest.keyClick(line, Qt.Key.Key_Return)


def choose(box, text):
    box.setCurrentIndex(box.findText(text, Qt.MatchFlag.MatchStartsWith))
    box.activated.emit(box.currentIndex())


def from_menu(opener, *path):
    """Click through a button's menu and its submenus, by the beginnings of their entries."""
    menu = opener.menu()
    for text in path:
        menu.popup(opener.mapToGlobal(opener.rect().center()))
        action = next(action for action in menu.actions() if action.text().startswith(text))
        if below := next((sub for sub in menu.findChildren(QMenu) if sub.menuAction() is action), None):
            menu = below
        else:
            QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    while popup := QApplication.activePopupWidget():
        popup.close()
    QApplication.processEvents()


def paint(hands, label="0707"):
    hands.page.canvas.setFocus()
    hands.keys("B", "Ctrl+0")
    hands.stroke(label)


class Hands:
    """`asked` holds the text of every question that was answered."""

    def __init__(self, window):
        self.window, self.asked, self._answers = window, [], []
        self._timer = QTimer(window, interval=5)
        self._timer.timeout.connect(self._answer)
        self._timer.start()

    @property
    def page(self):
        return self.window.page

    @property
    def design(self):
        return self.page.session.settled

    def will_answer(self, *answers):
        """A button's text for a question, or a path for a file dialog."""
        self._answers += answers

    def at(self, label):
        return self.page.canvas.shape.find(label)

    def pixel(self, place):
        """Of a hex, of a point in map units, or just inside the first hex of a hexside such as 0101/0102."""
        canvas = self.page.canvas
        if not isinstance(place, str):
            return canvas.to_pixel(QPointF(*place))
        first, _, second = place.partition("/")
        return canvas.pixel_of(self.at(first)) * 0.55 + canvas.pixel_of(self.at(second or first)) * 0.45

    def stroke(self, *places, modifiers=NONE, release=True):
        drag(self.page.canvas.viewport(), [self.pixel(place) for place in places], modifiers, release)

    def keys(self, *sequences):
        for sequence in sequences:
            self.window.activateWindow()
            QApplication.processEvents()
            QTest.keySequence(QApplication.focusWidget() or self.window, sequence)
            QApplication.processEvents()

    def ink(self, group, kind):
        click(self.page.map_palette.inks[group, kind])

    def open_page(self, title):
        click(self.page.tabs["Scenario"])
        contents = self.page.contents
        item = contents.findItems(title, Qt.MatchFlag.MatchStartsWith)[0]
        QTest.mouseClick(contents.viewport(), LEFT, pos=contents.visualItemRect(item).center())
        QApplication.processEvents()
        return getattr(self.page.panel, "form", self.page.panel)

    def drag_from_tray(self, name, place, waiting=False):
        tray = self.page.tray.waiting if waiting else self.page.tray.ready
        item = tray.findItems(name, Qt.MatchFlag.MatchExactly)[0]
        tray.scrollToItem(item)
        end = tray.viewport().mapFromGlobal(self.page.canvas.viewport().mapToGlobal(self.pixel(place)))
        drag(tray.viewport(), [tray.visualItemRect(item).center(), end])

    def click_cell(self, row, title, modifiers=NONE):
        table = self.page.table
        index = table.model.index(row, [field.title for field in table.model.columns].index(title))
        table.view.scrollTo(index)
        table.view.setFocus()
        QTest.mouseClick(table.view.viewport(), LEFT, modifiers, table.view.visualRect(index).center())

    def type_in_cell(self, text):
        QTest.keyClick(self.page.table.view, Qt.Key.Key_F2)
        type_into(QApplication.focusWidget(), text)
        QApplication.processEvents()

    def _answer(self):
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QMessageBox):
            self.asked.append(dialog.text())
            wanted = self._answers.pop(0) if self._answers else None
            button = next((b for b in dialog.buttons() if b.text().replace("&", "") == wanted), None)
            if button:
                button.click()
            else:
                dialog.reject()
        elif isinstance(dialog, QFileDialog) and not self._answers:
            dialog.reject()
        elif isinstance(dialog, QFileDialog):
            dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(self._answers.pop(0)))
            dialog.accept()


def run(hands, text):
    next(command for command in hands.window.commands() if command.text.startswith(text)).run()
    QApplication.processEvents()


def name_it(text):
    QApplication.processEvents()
    QTest.keyClicks(QApplication.focusWidget(), f"{text}\r")
    QApplication.processEvents()
