"""The window plays a ruleset that it has never heard of."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from efsdesk.gui.play.counter_form import CounterForm
from efsdesk.gui.play.overrule import NumberQuestion
from efsdesk.gui.play.panel.inspector import CounterCard
from tests.gui.driver import CONTROL, RIGHT, Table, plain_text, settle, words_in
from tests.gui.skirmish import MARKUP, skirmish


@pytest.fixture
def table(qtbot):
    return Table.of_game(qtbot, skirmish())


def test_dragging_a_stack_moves_the_part_that_can_move(table):
    table.drag("0404", "0604")
    assert [table.where(piece) for piece in ("tom", "ann", "gun")] == ["0604", "0604", "0404"]


def test_click_then_click_moves_and_a_second_click_puts_down(table):
    table.click_hex("0206")
    assert table.lit["0205"].label == "1"
    table.click_hex("0206")
    assert not table.lit
    table.click_hex("0206")
    table.click_hex("0205")
    assert table.where("bob") == "0205"


def test_the_fan_gives_single_counters_and_ctrl_adds_one(table):
    table.click_counter("ann")
    assert table.page.hand.pieces == ("ann",)
    table.click_counter("tom", keys=CONTROL)
    assert table.page.hand.pieces == ("ann", "tom")
    table.keys("Esc")
    table.drag_counter("ann", "0405")
    assert (table.where("ann"), table.where("tom")) == ("0405", "0404")


@pytest.mark.parametrize("zoom", [0.3, 3])
@pytest.mark.parametrize("corner", [(0, 0), (1, 0), (1, 1)])
def test_the_fan_is_whole_and_readable_at_any_zoom_and_edge(table, zoom, corner):
    canvas, space = table.page.canvas, table.space("0404")
    canvas.set_zoom(zoom)
    canvas.setSceneRect(canvas.sceneRect().adjusted(-3000, -3000, 3000, 3000))
    spot = QPoint(8 + corner[0] * (canvas.width() - 16), 8 + corner[1] * (canvas.height() - 16))
    canvas.pan(canvas.pixel_of(space) - spot.toPointF())
    table.move(canvas.mapTo(table.window, spot))
    table.qtbot.waitUntil(lambda: table.page.tool.aim.fan is not None)
    cells = [rect for _, rect in table.page.tool.aim.fan.cells]
    assert len(cells) == 3
    assert all(canvas.rect().contains(rect.toRect()) and rect.width() > 50 for rect in cells)


def test_a_refused_hex_says_why_and_a_drop_there_changes_nothing(table):
    table.drag("0206", "0606", drop=False)
    assert "Needs 4 MP, has 2.\nTOY-1" in table.tip
    table.drop("0606")
    assert not table.game.history
    assert "Needs 4 MP" in words_in(table.page.cards.refusal)


def test_escape_in_mid_drag_drops_nothing(table):
    table.drag("0206", "0205", drop=False)
    table.keys("Esc")
    table.drop("0205")
    assert not table.game.history
    assert not table.page.canvas.lifted


def test_a_counter_that_cannot_move_says_so_when_dragged(table):
    table.drag("0804", "0704")
    assert "That stays put (TOY-1)" in words_in(table.page.cards.refusal)


def test_a_blocked_main_offer_names_its_cause_and_a_warning_waits_for_a_yes(table):
    assert not table.page.bar.main.isEnabled()
    assert "The scout must come in first (TOY-2)" in words_in(table.page.bar)
    table.drag_counter("scout", "0102")
    table.click(table.page.bar.main)
    table.press("Cancel")
    assert not table.game.over
    table.go_on()
    assert table.game.over
    assert "Blue wins\nRed gave up (TOY-2)" in words_in(table.page.cards.sheet)


def test_a_tray_counter_is_placed_by_click_then_click(table):
    table.click_counter("scout")
    table.click_hex("0201")
    assert table.where("scout") == "0201"


def test_a_roll_is_shown_and_its_undo_asks_first(table):
    table.press("Throw")
    assert "Threw a" in words_in(table.page.cards.news)
    table.keys("Ctrl+Z")
    assert table.game.done == 1
    table.keys("Return")
    assert table.game.done == 0
    assert table.page.cards.news.isHidden()
    table.keys("Ctrl+Y")
    assert table.game.done == 1


def test_the_players_own_die_is_used_for_the_next_roll(table):
    for roll in "25":
        next(action for command, action in table.window.menus.actions if command.text == roll).trigger()
        table.press("Throw")
        assert f"Threw a {roll}" in words_in(table.page.cards.news)


def test_names_that_look_like_markup_stay_text(table):
    table.drag("0404", "0405", drop=False)
    assert table.tip == f"{MARKUP}\nWarning: It is muddy."
    table.drop("0405")
    assert f"Move {MARKUP}" in words_in(table.page.bar)
    assert f"{MARKUP} moved (TOY-1)" in table.page.panel.log.toPlainText()
    table.click_hex("0405")
    assert MARKUP in words_in(table.page.panel.inspector)
    table.keys("B")
    assert f"{MARKUP}\nFirst paragraph.\n{MARKUP}" in words_in(table.page.cards.sheet)


def test_a_card_in_the_panel_selects_its_counter(table):
    table.click_hex("0404")
    table.click(next(c for c in table.page.findChildren(CounterCard) if c.counter.id == "ann" and c.isVisible()))
    assert table.page.hand.pieces == ("ann",)


def test_a_reminder_shows_its_hex_and_its_clause_opens_the_reference(table):
    line = next(label for label in table.page.panel.findChildren(QLabel) if "far away" in plain_text(label))
    table.click(line.mapTo(table.window, QPoint(10, line.height() // 2)))
    assert table.page.canvas.marked == table.space("0907")
    clause = line.fontMetrics().horizontalAdvance("The corner is far away (TO")
    table.click(line.mapTo(table.window, QPoint(clause, line.height() // 2)))
    assert table.page.reference.isVisible()
    assert [clause.id for clause in table.page.reference.shown] == ["TOY-1"]


def test_the_reference_is_searched_and_tells_a_clauses_standing(table):
    table.keys("F2")
    reference = table.page.reference
    QTest.keyClicks(reference.search, "GIVES nobody")
    text = reference.text.toPlainText()
    assert "<reserve>" in text and "Not enforced" in text and "our reading" in text and "See TOY-1." in text
    assert "two hexes" not in text


def test_the_menu_greys_what_is_refused_and_gives_the_reason(table):
    table.click_hex("0206", RIGHT)
    menu = table.open_menu()
    fly = next(action for action in menu.actions() if action.text().startswith("Fly"))
    assert not fly.isEnabled() and "It has no wings (TOY-1)" in fly.text()
    menu.close()


def test_the_referee_is_overruled_from_the_menu(table):
    table.order("foe", "Overrule", "Force a move")
    table.click_hex("0101")
    table.order("foe", "Overrule", "Markers", "Moved")
    table.order("bob", "Overrule", "Smoke", "Thick")
    table.order("bob", "Overrule", "Take off the map", "Reserve")
    table.order("foe", "Overrule", "Tracks", "Gold")
    dialog = table.window.findChild(NumberQuestion)
    dialog.number.setValue(7)
    dialog.accept()
    state = table.game.state
    assert (table.where("foe"), state.pieces["foe"].marks, state.pieces["bob"].box) == ("0101", ("moved",), "reserve")
    assert (state.layers["smoke"], state.tracks["gold"]) == ({table.space("0206"): "thick"}, 7)


def test_a_counter_is_added_from_a_template_and_a_bad_form_is_not_taken(table):
    table.click_hex("0602", RIGHT)
    table.pick("Overrule", "Add a counter", "Red", "Spare")
    form = table.window.findChild(CounterForm)
    form.form.inputs["type"].selectAll()
    QTest.keyClicks(form.form.inputs["type"], " ")
    form.done_button.click()
    assert form.form.error.isVisible() and "added-1" not in table.game.state.units
    QTest.keyClicks(form.form.inputs["type"], "armor")
    form.done_button.click()
    assert (table.where("added-1"), table.game.state.units["added-1"].type) == ("0602", "armor")


def test_free_play_moves_anything_anywhere(table):
    table.order("foe", "Overrule", "Free play")
    table.drag("0804", "0102")
    assert table.where("foe") == "0102"


def test_a_move_is_played_by_keyboard(table):
    table.keys("N", "Right", "Right", "Return")
    assert table.where("tom") == "0604"
    table.keys("N")
    assert table.page.hand.pieces == ("ann",)
    table.keys("2")
    assert table.page.hand.pieces == ("ann", "gun")
    table.keys("2", "Up", "Return")
    assert table.where("ann") == "0403"


@pytest.mark.parametrize(
    ("typed", "found", "selected"), [("lodz", "0702", ()), ("0907", "0907", ()), ("FOE", "0804", ("foe",))]
)
def test_one_box_finds_a_town_a_hex_and_a_unit(table, typed, found, selected):
    table.keys("Ctrl+F")
    QTest.keyClicks(table.page.search, typed)
    QTest.keyClick(table.page.search, "\r")
    settle()
    assert (table.page.canvas.marked, table.page.hand.pieces) == (table.space(found), selected)


def test_a_key_hides_the_counters(table):
    shown = table.page.canvas.snapshot()
    table.keys("H")
    assert table.page.canvas.snapshot() != shown
    table.keys("H")
    assert table.page.canvas.snapshot() == shown
