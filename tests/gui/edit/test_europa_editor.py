from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QCheckBox

from efsdesk.formats import bundled_scenarios
from efsdesk.gui.edit.entry import Editor
from efsdesk.rules.europa.turn.options import OPTIONS, PRESETS, chosen_in
from tests.gui.driver import Mouse, new_window
from tests.gui.edit.helpers import Hands


def test_every_page_opens_and_every_option_is_a_switch_with_presets(qtbot):
    window = new_window(qtbot)
    hands, mouse = Hands(window), Mouse(qtbot, window)
    Editor(window).edit(bundled_scenarios()["europa-cherbourg"])
    for page in hands.page.session.outline.pages:
        hands.open_page(page.title)
        assert hands.page.contents.currentItem().text().startswith(page.title)
    switches = hands.open_page("Options").findChildren(QCheckBox)
    mouse.press("Scorched Earth")
    assert chosen_in(hands.design.setup.options) == PRESETS["scorched-earth"][1]
    for switch in [switch for switch in switches if not switch.isChecked()]:
        mouse.click(mouse.middle_of(switch) - QPoint(switch.width() // 2 - 8, 0))
    assert (len(switches), chosen_in(hands.design.setup.options)) == (len(OPTIONS), set(OPTIONS))
    hands.will_answer("Discard")
    window.close()
