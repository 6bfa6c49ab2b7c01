"""Formations, the roster and standing orders, by mouse and by keyboard."""

import pytest

from efsdesk.engine import overrides
from efsdesk.engine.planning.orders import orders_in
from tests.gui.driver import SHIFT, Table, settle
from tests.rules.hexwar.orders.helpers import corps_of, next_movement_phase


@pytest.fixture
def table(qtbot):
    table = Table.open(qtbot, "dnieper-crossing")
    table.keys("Esc")
    return table


def line_of(table, name):
    return next(line for line in table.page.panes.roster.content.lines() if line.text(0) == name)


def click_line(table, name):
    tree = table.page.panes.roster.content.tree
    table.click(tree.viewport().mapTo(table.window, tree.visualItemRect(line_of(table, name)).center()))


def test_one_shift_drag_sends_a_corps_to_its_ghosts_and_one_undo_brings_it_back(table, qtbot):
    before, headquarters = table.game.state, table.page.headquarters
    table.show("0906", "0808")
    start, end = table.hex("0906"), table.hex("0808")
    table.down(start, keys=SHIFT)
    table.move(end)
    qtbot.waitUntil(lambda: headquarters.preview is not None)
    ghosts = {move.piece: move.to for move in headquarters.preview[1].moves}
    assert len(ghosts) >= 8
    assert set(ghosts) <= set(corps_of(table.game, "XLVII Panzer Corps").units)
    assert table.game.state == before
    table.up(end)
    assert {id: table.game.state.pieces[id].space for id in ghosts} == ghosts
    table.keys("Ctrl+Z")
    assert table.game.state == before


def test_the_roster_sends_a_formation_shows_who_has_moved_and_finds_a_unit(table, qtbot):
    table.keys("U")
    assert [line_of(table, "XXIV Panzer Corps").text(n) for n in (2, 3)] == ["Yes", "4 ready"]
    click_line(table, "XXIV Panzer Corps")
    table.click_hex("0812")
    assert table.where("pz6") == table.where("mot394") == "0812"
    line_of(table, "XXIV Panzer Corps").setExpanded(True)
    assert line_of(table, "740th Artillery").text(3) == "Moved"
    click_line(table, "740th Artillery")
    assert table.page.hand.pieces == ("art740",)


def test_keys_alone_send_a_division_hold_a_unit_and_turn_a_stack_over(table):
    page = table.page
    page.tool.aim.step_to(table.space("1005"))
    top, under = page.session.stack_at(table.space("1005"))
    table.keys("C")
    assert list(page.session.stack_at(table.space("1005"))) == [under, top]
    table.keys("F", "Left", "Left", "Return")
    assert table.where("pz39") == table.where("mot40") == table.where("mot63") == "0805"
    table.keys("N")
    (held,) = page.hand.pieces
    table.keys("Shift+H")
    for _ in table.prompt.waiting:
        page.tool.keys.next_unit()
        assert page.hand.pieces != (held,)


def test_a_drag_beyond_reach_marches_on_next_turn_and_an_undo_hands_the_unit_back(table, qtbot):
    session = table.page.session
    session.act(overrides.ForceMove(("inf263",), table.space("0101")))
    table.page.canvas.fit()
    table.drag("0101", "0214")
    order = orders_in(session.seen)["inf263"]
    next_movement_phase(table.game)
    session.refresh()
    qtbot.waitUntil(lambda: table.where("inf263") == table.label(order.route.halts[0]))
    table.keys("Ctrl+Z")
    session.act(overrides.OwnRolls((1,)))
    settle()
    assert table.where("inf263") == table.label(order.at)
