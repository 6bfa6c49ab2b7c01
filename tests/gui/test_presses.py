"""One deliberate press does one thing, and a tick box stays where it was clicked."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from efsdesk.formats import open_file
from efsdesk.gui.play.panel.offers import OfferCard, OfferChip
from efsdesk.gui.play.panel.steppers import TallyRow
from efsdesk.gui.presses import press_guard
from efsdesk.gui.widgets import button, row
from efsdesk.opponent import PLAYERS
from tests.gui.driver import CONTROL, LEFT, PLAIN, Mouse, Table, new_window, settle


def double_click(table, point, gap=80):
    """With a delay given, Qt's test clock does not put half a second between the clicks."""
    window = table.window.windowHandle()
    table.move(point)
    QTest.mousePress(window, LEFT, PLAIN, point, 1)
    QTest.mouseRelease(window, LEFT, PLAIN, point, 1)
    settle()
    QTest.mousePress(window, LEFT, PLAIN, point, gap)
    table.up(point)


def played_until(name, reached):
    game = open_file(name).game(3)
    players = {side: PLAYERS["computer:easy"](side) for side in game.rules.vocabulary.sides}
    while not reached(game.prompt()):
        game.act(players[game.side].choose(game.rules, game.seen, game.prompt()))
    return game


def is_roll(prompt):
    return any(offer.die and offer.role == "main" for offer in prompt.offers)


@pytest.mark.parametrize(("gap", "actions"), [(80, 1), (450, 2)], ids=["double click", "two presses"])
def test_the_big_button(qtbot, gap, actions):
    table = Table.open(qtbot, "north-sea")
    taken = []
    table.page.bar.main.clicked.connect(lambda: taken.append(1))
    double_click(table, table.middle_of(table.page.bar.main), gap)
    assert len(taken) == actions


def test_a_button_in_a_dialog(qtbot):
    presses, window = [], new_window(qtbot)
    dialog = QDialog(window)
    dialog.setLayout(row(start := button("Start or stop", lambda: presses.append(1))))
    dialog.show()
    dialog.activateWindow()
    qtbot.waitUntil(dialog.isActiveWindow)
    mouse = Mouse(qtbot, dialog)
    double_click(mouse, mouse.middle_of(start))
    assert len(presses) == 1


def test_a_double_click_on_the_map_makes_one_choice(qtbot):
    table = Table.open(qtbot, "dnieper-crossing")
    double_click(table, table.hex("1110"))
    assert table.page.hand.pieces


def test_a_drag_that_starts_just_after_a_click_on_the_same_counter_moves_it(qtbot):
    table = Table.open(qtbot, "dnieper-crossing")
    window, start, end = table.window.windowHandle(), table.hex("1110"), table.hex("0910")
    table.move(start)
    QTest.mousePress(window, LEFT, PLAIN, start, 1)
    QTest.mouseRelease(window, LEFT, PLAIN, start, 1)
    settle()
    QTest.mousePress(window, LEFT, PLAIN, start, 80)
    table.move((start + end) / 2)
    table.move(end)
    table.up(end)
    assert table.game.state.pieces["pz7"].space == table.game.scenario.board.grid.find("0910")


def test_quick_presses_of_a_stepper_and_of_undo_all_count(qtbot):
    table = Table.open(qtbot, "north-sea")
    done = table.game.done
    double_click(table, table.middle_of(table.page.findChildren(TallyRow)[0].stepper.more))
    assert table.game.done == done + 2
    double_click(table, table.middle_of(table.page.bar.undo))
    assert table.game.done == done


def test_a_click_just_after_the_computer_hands_back_is_not_for_the_new_button(qtbot):
    table = Table.open(qtbot, "north-sea")
    point, done = table.middle_of(table.page.bar.main), table.game.done
    press_guard().pause()
    QTest.mouseClick(table.window.windowHandle(), LEFT, PLAIN, point)
    assert (table.game.done, table.page.session.question) == (done, None)


def test_only_commands_that_step_or_undo_repeat_while_their_key_is_held(qtbot):
    actions = Table.open(qtbot, "dnieper-crossing").window.menus.actions
    repeating = {command.text for command, action in actions if action.autoRepeat()}
    assert {"Undo", "Redo", "Zoom in", "Next action"} <= repeating
    assert repeating.isdisjoint({"Go on", "Suggest", "Skip", "Stop or resume", "Save", "Start page"})


def test_a_repeat_that_qt_takes_for_a_new_press_runs_no_command(qtbot):
    table = Table.open(qtbot, "north-sea")
    go_on = next(action for command, action in table.window.menus.actions if command.text == "Go on")

    def acts_after_release(pressed_at):
        for kind, time in ((QEvent.Type.KeyRelease, 1000), (QEvent.Type.ShortcutOverride, pressed_at)):
            event = QKeyEvent(kind, Qt.Key.Key_Return, CONTROL, 36, 0, 0)
            event.setTimestamp(time)
            QApplication.sendEvent(table.window.windowHandle(), event)
        go_on.trigger()
        return bool(table.game.done or table.page.session.question)

    assert not acts_after_release(1000)
    assert acts_after_release(1060)


def test_a_held_enter_accepts_no_warning(qtbot):
    table = Table.open(qtbot, "dnieper-crossing")
    table.keys("S")
    qtbot.waitUntil(lambda: table.page.session.question is not None)
    done = table.game.done
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, PLAIN, "\r", autorep=True)
    QApplication.sendEvent(table.window.windowHandle(), held)
    assert table.game.done == done
    table.keys("Return")
    assert table.game.done > done
    # The suggestion is a whole plan, which is one step.
    table.keys("Ctrl+Z")
    assert table.game.done == done


@pytest.mark.parametrize("name", ["dnieper-crossing", "europa-cherbourg"])
def test_a_tick_box_stays_under_the_pointer(qtbot, name):
    table = Table.of_game(qtbot, played_until(name, is_roll))

    def switches():
        cards = [card for kind in (OfferCard, OfferChip) for card in table.page.panel.upper.findChildren(kind)]
        return {card.objectName(): card for card in cards if card.objectName() and card.isVisible()}

    clicked = 0
    for key in list(switches()):
        for _ in range(2):
            if (card := switches().get(key)) and not card.offer.refusal:
                point, was = table.middle_of(card), card.offer.checked
                corner = card.mapTo(table.window, card.rect().topLeft())
                table.click(point)
                settle()
                if after := switches().get(key):
                    assert after.mapTo(table.window, after.rect().topLeft()) == corner, key
                    clicked += after.offer.checked != was
    assert clicked > 3
