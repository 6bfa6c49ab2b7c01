"""Formations that are given to the computer, whole plans from Suggest, and the turns that swung the score."""

import pytest

from efsdesk.engine.planning.giving_orders import GiveOrders
from efsdesk.engine.planning.orders import Order, delegated, orders_in
from efsdesk.formats import open_file, read_save
from efsdesk.gui.play.solo.swings import greatest_swings
from efsdesk.gui.widgets import Card
from efsdesk.opponent import play_out
from efsdesk.opponent.computer import ComputerPlayer
from efsdesk.opponent.simple import PassivePlayer
from tests.gui.driver import Table, words_in

LONG = 30_000


def opened(qtbot, name):
    table = Table.open(qtbot, name)
    table.window.settings.speed = "instant"
    return table


@pytest.fixture
def table(qtbot):
    return opened(qtbot, "dnieper-crossing")


def rest(table):
    """Until the deputies wait for the player."""
    deputies = table.page.deputies
    table.qtbot.waitUntil(lambda: not deputies.busy and not deputies._pause.isActive(), timeout=LONG)


def give_all_but(table, kept, mission="take"):
    game, side = table.game, table.game.side
    goal = next(place.hex for place in game.seen.setup.victory.places if game.seen.owner(place.hex) != side)
    units = [id for id, piece in game.state.pieces.items() if piece.side == side and id not in kept]
    table.page.session.act(GiveOrders(dict.fromkeys(units, Order(mission, formation="All", hexes=(goal,)))))
    return set(units)


def end_phase(table):
    phase = table.game.state.phase
    table.page.bar.go_on()
    rest(table)
    if table.page.session.question:
        table.page.session.answer(True)
        rest(table)
    assert table.game.state.phase != phase


def test_a_formation_is_given_by_keyboard_saved_hidden_and_taken_back(table, tmp_path):
    game, corps = table.game, table.page.headquarters.formations_of("pz7")[-1]
    table.click_counter("pz7")
    table.keys("Shift+I")
    table.click_hex("1006")
    table.click_hex("1009")
    given = delegated(game.seen)
    assert set(given) == set(corps.units)
    assert [table.label(space) for space in given["pz7"].hexes] == ["1006", "1007", "1008", "1009"]
    assert not orders_in(game.view("soviet"))
    assert not game.history[-1].log
    table.page.saving.save_to(tmp_path / "a.efsgame")
    assert delegated(read_save(tmp_path / "a.efsgame").seen) == given
    table.keys("Ctrl+Z")
    assert not delegated(game.seen)
    table.keys("Ctrl+Y")
    table.page.headquarters.pick_up(corps.name, corps.units)
    table.keys("X")
    assert not orders_in(game.seen)


@pytest.mark.parametrize("mission", ["take", "defend", "screen", "withdraw"])
def test_one_button_moves_them_and_nobody_else_as_one_step(table, mission):
    given, game = give_all_but(table, {"pz7"}, mission), table.game
    before = game.state
    table.press("Move delegated")
    rest(table)
    changed = {id for id, piece in game.state.pieces.items() if piece.side == "axis" and piece != before.pieces[id]}
    assert changed
    assert changed <= given
    assert game.state.phase == before.phase
    assert not table.page.controls.delegated.isVisible()
    table.keys("Ctrl+Z")
    rest(table)
    assert game.state == before


def test_a_free_hand_for_all_others_spares_the_chosen_corps_and_finds_its_own_objectives(table):
    game, corps = table.game, table.page.headquarters.formations_of("pz7")[-1]
    table.click_counter("pz7")
    table.keys("U")
    table.press("Free hand for all others")
    given, before = delegated(game.seen), game.seen
    everyone = {id for each in game.rules.formations(before, "axis") for id in each.units}
    assert set(given) == everyone - set(corps.units)
    table.page.canvas.grab()
    table.press("Move delegated")
    rest(table)
    goals = [place.hex for place in before.setup.victory.places if before.owner(place.hex) != "axis"]
    troops = [piece.id for piece in before.on_map(given) if before.fights(piece)]

    def way_to_go(view):
        return sum(min(view.grid.distance(piece.space, goal) for goal in goals) for piece in view.on_map(troops))

    assert way_to_go(game.seen) < way_to_go(before) - len(troops)
    assert all(game.state.pieces[id] == before.pieces[id] for id in corps.units)


def test_a_formation_is_not_drawn_to_objectives_that_it_was_not_given(table):
    game, grid = table.game, table.game.seen.grid
    give_all_but(table, set())
    goal = delegated(game.seen)["pz7"].hexes[0]
    others = {place.hex for place in game.seen.setup.victory.places if grid.distance(place.hex, goal) > 4}
    table.keys("Shift+D")
    rest(table)
    assert others
    assert others.isdisjoint(piece.space for piece in game.seen.placed("axis"))


def test_their_attacks_are_declared_and_fought_unless_taken_over(table):
    given, game, page = give_all_but(table, {"pz7"}), table.game, table.page
    page.session.seat("soviet", "defense")
    end_phase(table)
    rows = page.desk.desk.to_fight
    assert rows
    assert all(given.issuperset(row.pieces) for row in rows)
    declared = game.done
    page.bar.go_on()
    table.qtbot.waitUntil(lambda: game.seen.phase_kind == "motorized", timeout=LONG)
    page.session.look_at(declared)
    page.session.play_from_here()
    page.session.answer(True)
    for row in page.desk.desk.to_fight:
        page.hand.take(row.cells["Led by"].offers[0])
    page.bar.go_on()
    table.qtbot.waitUntil(lambda: game.seen.phase_kind == "combat" and not page.session.watching, timeout=LONG)
    rest(table)
    assert len(page.desk.desk.to_fight) == len(rows)


def test_in_europa_they_attack_as_the_phase_ends_without_the_players_units(qtbot):
    table = opened(qtbot, "europa-cherbourg")
    game, side = table.game, table.game.side
    while game.seen.phase_kind != "movement":
        end_phase(table)
    kept = {piece.id for piece in list(game.seen.placed(side))[:2]}
    give_all_but(table, kept)
    table.page.session.seat(game.seen.foe(side), "defense")
    end_phase(table)
    start, before = game.done, game.state
    table.page.bar.go_on()
    qtbot.waitUntil(lambda: game.seen.phase_kind != "combat", timeout=LONG)
    assert any(entry.disclosed for entry in game.history[start:])
    assert all(kept.isdisjoint(entry.after.pieces) for entry in game.history[start:-1])
    assert all(game.state.pieces[id].space == before.pieces[id].space for id in kept)


def test_a_plan_is_taken_whole_or_in_part_as_one_step_or_declined(table):
    game, page, start = table.game, table.page, table.game.state
    for answer, left_out in (("Decline", 0), ("Accept", 0), ("Accept", 1)):
        plain = page.canvas.snapshot()
        table.press("Suggest")
        table.qtbot.waitUntil(lambda: page.session.question is not None, timeout=LONG)
        plan = page.adviser.plan
        assert all(part.reason in words_in(page.cards.question) for part in plan.suggestion.parts)
        assert page.canvas.snapshot() != plain
        for box in plan._boxes[:left_out]:
            box.click()
        table.press(answer)
        wanted = [action.summary for number, action in plan.suggestion.moves if number >= left_out]
        done = [entry.action for entry in game.history[: game.done]]
        if answer == "Decline":
            assert not done
        else:
            assert all(action in wanted for action in done)
            assert left_out or done == wanted
        page.session.undo()
        assert game.state == start


def test_the_end_shows_the_greatest_swings_and_a_click_goes_there(qtbot):
    game = open_file("dnieper-crossing").game(1)
    play_out(game, {"axis": ComputerPlayer("easy"), "soviet": PassivePlayer("")})
    swings = greatest_swings(game)
    assert 0 < len(swings) <= 3
    assert [swing.points for swing in swings] == sorted((swing.points for swing in swings), reverse=True)
    swing = swings[0]
    start = next(done for done, entry in enumerate(game.history) if entry.before.turn == swing.turn)
    lead = game.rules.lead
    assert abs(lead(game.view_at(swing.done)) - lead(game.view_at(start))) == swing.points
    table = Table.of_game(qtbot, game)
    table.page.cards.show_outcome()
    card = next(card for card in table.page.cards.sheet.findChildren(Card) if swing.why in words_in(card))
    card.clicked.emit()
    assert table.page.session.shown.done == swing.done
    assert swing.why in words_in(table.page.cards.news)
