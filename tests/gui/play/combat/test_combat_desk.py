"""The combat desk, by mouse and by keyboard."""

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QPushButton, QWidget

from efsdesk.engine import overrides
from tests.gui.driver import Table, settle, words_in
from tests.rules.efs.fights import battle, duel, hq, plane, tank, truck
from tests.rules.efs.table import german, soviet
from tests.rules.europa import table as europa

NO_EFFECT, RETREAT = 5, 4
"""Rolls at 2-1."""


def front(qtbot, count, *more):
    """So many attacks at 2-1 are declared, far apart."""
    units, targets = [], []
    for n in range(count):
        ours, theirs = (f"{5 * n + column:02}03" for column in (3, 4))
        units += [german(f"g{n}", ours), soviet(f"s{n}", theirs), truck(ours, id=f"t{n}")]
        targets.append(theirs)
    rules = battle(*units, *more, size=(5 * count + 3, 5))
    for label in targets:
        rules.click(label)
    return Table.of_game(qtbot, rules.game)


def reserves():
    return tank("reserve", "0503", side="soviet"), hq("0603")


def named(table, name):
    settle()
    return next(w for w in table.page.desk.findChildren(QWidget) if w.accessibleName() == name and w.isVisible())


def load_dice(table, *rolls):
    table.page.session.act(overrides.OwnRolls(rolls))


def rolls_made(table):
    return sum(entry.action.kind == "roll" for entry in table.game.history[: table.game.done])


def test_a_full_desk_with_every_strip_open_keeps_the_window_on_a_small_screen(qtbot):
    table = front(qtbot, 12)
    table.keys("U", "Y", "Ctrl+T", "D")
    page = table.page
    assert all(part.isVisible() for part in (page.panes.roster, page.panes.turns, page.notes.bar, page.desk))
    assert table.window.size().toTuple() == (1366, 768)


def test_the_whole_map_grows_into_the_room_that_a_strip_leaves(qtbot):
    table = Table.open(qtbot, "dnieper-crossing")
    table.keys("Y", "Ctrl+0", "Y")
    canvas = table.page.canvas
    assert canvas.zoom == pytest.approx(canvas.zoom_to_fit(canvas.bounds))


def test_ten_attacks_are_all_in_sight_in_a_small_window(qtbot):
    table = front(qtbot, 10)
    last = named(table, "Attack on 4903")
    assert last.visibleRegion().boundingRect() == last.rect() and table.window.height() == 768
    assert {"Odds", "Supply", "Artillery", "Air", "Order"} <= set(words_in(table.page.desk).splitlines())


def test_resolve_all_needs_no_other_input_when_standing_choices_answer_and_is_one_undo(qtbot):
    table = front(qtbot, 3)
    table.page.session.act(overrides.Choose("standing.soviet.retreat", "safest"))
    table.click(named(table, "Advances: All that fit"))
    load_dice(table, *[RETREAT] * 3)
    before = table.game.state
    table.press("Resolve all")
    assert [table.where(f"g{n}") for n in range(3)] == ["0403", "0903", "1403"]
    assert (table.clicks, len(table.page.desk.desk.results)) == (2, 3)
    table.keys("Ctrl+Z", "Return")
    assert table.game.state == before and not table.page.desk.resolver.running


def test_resolve_all_waits_for_a_retreat_and_an_advance_which_are_dragged_in_view(qtbot):
    table = front(qtbot, 5)
    load_dice(table, RETREAT, RETREAT)
    table.show("2403")
    table.keys("Ctrl+Shift+Return")
    canvas = table.page.canvas
    assert (table.prompt.title, rolls_made(table)) == ("Retreat", 1)
    assert all(canvas.visible().contains(QPointF(*canvas.shape.centre(table.space(end)))) for end in table.lit)
    table.drag("0403", "0603")
    assert table.prompt.title == "Advance" and not any(offer.checked for offer in table.prompt.offers)
    table.drag("0303", "0403")
    assert (table.where("s0"), table.where("g0"), table.where("t0"), rolls_made(table)) == ("0603", "0403", None, 2)


def test_a_retreat_and_an_advance_are_made_by_keyboard(qtbot):
    table = front(qtbot, 1)
    load_dice(table, RETREAT)
    table.keys("Ctrl+Shift+Return", "T", "Return", "N", "T", "Return")
    assert (table.where("g0"), table.clicks) == ("0403", 0)


def test_one_attack_is_rolled_out_of_turn(qtbot):
    table = front(qtbot, 3)
    table.go_on()
    load_dice(table, NO_EFFECT)
    table.click(named(table, "Roll: 0903"))
    assert [table.label(result.space) for result in table.page.desk.desk.results] == ["0903"]


def test_air_is_planned_from_a_line_and_the_defender_is_not_shown_it(qtbot):
    table = front(qtbot, 2, plane("stuka", "Ju 87"), *reserves())
    table.click(named(table, "Air: 0403"))
    table.pick(table.game.seen.name(table.game.seen.pieces["stuka"]))
    assert "CAS 2" in words_in(table.page.desk)
    table.go_on()
    assert table.game.side == "soviet" and "0403" in words_in(table.page.desk)
    assert "CAS" not in words_in(table.page.desk)


def test_resolve_all_stops_when_the_odds_have_fallen(qtbot):
    table = front(qtbot, 1, *reserves())
    table.press("Resolve it")
    table.drag("0503", "0403")
    table.go_on()
    assert (rolls_made(table), table.page.desk.resolver.running) == (0, False)
    assert "2-1" in words_in(table.page.cards.refusal)


@pytest.mark.parametrize(("remedy", "attacks"), [("Attack it", 2), ("Leave it out", 0)])
def test_an_obligation_blocks_resolving_until_it_is_settled(qtbot, remedy, attacks):
    """DEC-2."""
    rules = duel(8, 4, soviet("watcher", "0301"), german("b", "0201"))
    rules.click("0501")
    table = Table.of_game(qtbot, rules.game)
    assert "0301" in words_in(table.page.desk) and not table.page.desk.all.isEnabled()
    table.press(remedy)
    assert table.page.bar.main.isEnabled() and len(table.game.rules.desk(table.game.seen, "axis").rows) == attacks


def europa_front(qtbot):
    """Three attacks at 3:1 are possible."""
    units = []
    for n, (ours, theirs) in enumerate((("0202", "0302"), ("0702", "0802"), ("1202", "1302"))):
        units += [europa.axis(f"a{n}", ours, "12-6"), europa.allied(f"x{n}", theirs, "4-6")]
    return Table.of_game(qtbot, europa.Table(*units, size=(15, 3), phase="axis-combat").game)


def test_europa_resolves_only_the_attacks_that_were_added(qtbot):
    table = europa_front(qtbot)
    for label in ("0302", "1302"):
        table.click(named(table, f"Add: {label}"))
    load_dice(table, 6, 6)
    table.press("Resolve all")
    assert table.prompt.title == "Advance" and not any(offer.checked for offer in table.prompt.offers)
    table.drag("0202", "0302")
    table.go_on()
    assert [table.where(id) for id in ("a0", "a2", "x0", "x1", "x2")] == ["0302", "1202", None, "0802", None]
    assert (rolls_made(table), table.page.desk.resolver.running) == (2, False)


def test_europa_takes_a_planned_attack_out_of_turn_and_keeps_the_one_in_hand(qtbot):
    table = europa_front(qtbot)
    table.click(named(table, "Add: 1302"))
    table.click(named(table, "Attack on 0302"))
    table.click(named(table, "Attack on 1302"))
    rows = [(table.label(row.space), row.current, len(row.attackers)) for row in table.page.desk.desk.rows]
    assert rows == [("1302", True, 1), ("0302", False, 1)]


def test_a_narrow_desk_has_menus_for_its_standing_choices_and_cuts_no_button_short(qtbot):
    table = front(qtbot, 2)

    def buttons_at(width):
        table.window.resize(width, 700)
        settle()
        shown = [each for each in table.page.desk._standing.findChildren(QPushButton) if each.isVisible()]
        assert all(each.width() >= each.sizeHint().width() for each in shown)
        return {each.text(): each for each in shown}

    menu = buttons_at(960)["Losses: Ask"].menu()
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == "Cheapest").trigger()
    assert "Losses: Cheapest" in buttons_at(960)
    assert buttons_at(1500)["Cheapest"].isChecked()
