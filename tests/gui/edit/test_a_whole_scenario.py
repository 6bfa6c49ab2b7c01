"""A scenario made in the window alone, played against the computer, packed, and opened in another home."""

import shutil

from PIL import Image
from PySide6.QtWidgets import QApplication

from efsdesk.gui.play.page import PlayPage
from tests.gui.driver import Table, new_window, settle, words_in
from tests.gui.edit.helpers import Hands, choose, click, from_menu, name_it, run, type_into


def draw_the_map(hands, mouse):
    mouse.press("New scenario")
    dialog = QApplication.activeModalWidget()
    type_into(dialog.title, "The Ford", enter=False)
    choose(dialog.rules, "Classic")
    dialog.tabs.setCurrentIndex(1)
    type_into(dialog.columns, "8", enter=False)
    type_into(dialog.rows, "7", enter=False)
    click(dialog.done_button)
    hands.window.activateWindow()
    settle()
    run(hands, "Your own things")
    dialog = QApplication.activeModalWidget()
    dialog.activateWindow()
    click(dialog.adder)
    type_into(dialog.form.inputs["name"], "Dunes")
    type_into(dialog.form.inputs["cost.any"], "3")
    dialog.accept()
    hands.stroke("0201", "0207")
    hands.keys("Z")
    click(hands.page.map_palette.zone_brush.zones.new)
    name_it("East Bank")
    hands.stroke("0401", "0407")


def raise_the_armies(hands, picture):
    click(hands.page.tabs["Units"])
    hands.page.canvas.fit()
    for name, label in (("Grey artillery", "0807"), ("Grey bridge", "0806"), ("Grey infantry", "0805")):
        hands.drag_from_tray(name, label)
    hands.drag_from_tray("Blue armor", "0101")
    hands.will_answer(picture)
    click(hands.page.panel.looks.form.inputs["0"].chooser)


def write_the_terms(hands, mouse):
    type_into(hands.open_page("Title").inputs["turns"], "2")
    builder = hands.open_page("Events")
    hands.page.canvas.fit()
    from_menu(builder.list.adder, "Reinforcements when")
    choose(builder.inputs["when", "all", 0, "side"], "Blue")
    click(builder.inputs["then", 0, "arrive", "map"])
    hands.stroke("0807")
    click(builder.inputs["then", 0, "at", "map"])
    hands.stroke("0707")
    assert builder.sentence.text() == "When any Blue unit has entered East Bank, Grey artillery arrives at 0707."

    from_menu(builder.list.adder, "A choice")
    type_into(builder.inputs["title",], "The pontoons")
    choose(builder.inputs["then", 0, "side"], "Blue")
    type_into(builder.inputs["then", 0, "answers", 0, "text"], "Bribe them")
    type_into(builder.inputs["then", 0, "answers", 0, "price"], "1")
    click(builder.inputs["then", 0, "answers", 0, "then", 0, "remove"])
    from_menu(builder.inputs["then", 0, "answers", 0, "then", "add"], "Units withdraw")
    type_into(builder.inputs["then", 0, "answers", 0, "then", 0, "withdraw"].lineEdit(), "bridge")

    hands.open_page("Victory: exits")
    click(hands.page.table.adder)
    type_into(hands.page.panel.row_form.inputs["each-unit"], "6")
    click(hands.page.panel.row_form.pickers["at"])
    hands.stroke("0401")
    hands.keys("Esc")
    hands.open_page("Victory: levels")
    mouse.press("Use the usual five")
    hands.page.problems.judge_now()
    assert hands.page.problems.problems == []


def win_as_blue(table):
    table.press("Players")
    table.pick("Grey: the computer (easy)")
    assert table.where("grey-artillery") is None
    table.click_counter("blue-armor")
    assert table.lit["0201"].label == "3"
    table.click_hex("0401")
    assert table.where("grey-artillery") == "0707"
    table.click_counter("blue-armor")
    table.press("Exit the map")
    table.click_hex("0401")
    while not table.game.over:
        if table.prompt.title == "The pontoons":
            assert "The turn begins" in words_in(table.page.bar)
            table.press("Bribe them")
        else:
            table.go_on()
        table.qtbot.waitUntil(lambda: table.game.over or not table.page.session.watching, timeout=30_000)
    assert table.game.state.pieces["grey-bridge"].box == "withdrawn"
    assert table.game.rules.score(table.game.seen) == {"blue": 5, "grey": 0}
    assert "Decisive Blue victory" in words_in(table.page.cards.sheet)


def test_it_is_built_played_packed_and_opened_in_another_home(qtbot, tmp_path, monkeypatch, user_home):
    hands = Hands(window := new_window(qtbot))
    table, picture = Table(qtbot, window), tmp_path / "sun.png"
    Image.new("RGB", (8, 8), "red").save(picture)
    draw_the_map(hands, table)
    raise_the_armies(hands, picture)
    write_the_terms(hands, table)
    design = hands.design
    table.press("Play-test")
    win_as_blue(table)
    table.press("Back to the editor")
    hands.will_answer(tmp_path / "ford", "Discard")
    run(hands, "Share as a pack")
    window.close()

    picture.unlink()
    shutil.rmtree(user_home, ignore_errors=True)
    monkeypatch.setenv("EFSDESK_HOME", str(tmp_path / "another home"))
    table = Table(qtbot, new_window(qtbot))
    table.window.open(tmp_path / "ford.efspack")
    assert isinstance(table.page, PlayPage)
    face = table.game.rules.counter(table.game.seen, "blue-armor").face
    assert Image.open(face.picture).getpixel((0, 0)) == (255, 0, 0)
    assert face.picture.startswith(str(tmp_path / "another home"))
    assert table.game.scenario.setup.events == design.setup.events
    assert table.game.scenario.setup.victory == design.setup.victory
    assert table.game.scenario.board.terrain_at(table.space("0201")) == {"dunes"}
