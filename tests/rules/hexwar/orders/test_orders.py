import random

import pytest

from efsdesk.engine import overrides
from efsdesk.engine.planning.giving_orders import GiveOrders, Restack, carry_out, carry_out_standing_orders, staff_of
from efsdesk.engine.planning.orders import Order, orders_in
from efsdesk.formats import open_file
from efsdesk.formats.saves import encode_save
from efsdesk.rules.hexwar.actions import Move
from tests.rules.hexwar.orders.helpers import corps_of, next_movement_phase

FOOT, TRUCK = "inf263", "truck1"


@pytest.fixture
def game():
    return open_file("dnieper-crossing").game(1)


def hex_(game, label):
    return game.scenario.board.geometry.find(label)


def space_of(game, id):
    return game.state.pieces[id].space


def march_in_the_rear(game):
    game.act(overrides.ForceMove((FOOT,), hex_(game, "0101")))
    goal = hex_(game, "0214")
    plan = staff_of(game).march([FOOT], goal)
    carry_out(game, plan)
    return goal, plan.orders[FOOT]


@pytest.mark.parametrize("name", ["dnieper-crossing", "europa-riga", "europa-cherbourg"])
def test_wherever_a_corps_is_sent_each_ghost_is_where_its_unit_ends_and_no_hex_is_overstacked(name):
    game, dice = open_file(name).game(1), random.Random(name)
    while not staff_of(game).marching:
        game.act(next(offer.action for offer in game.prompt().offers if offer.role == "main"))
    moved = 0
    for corps in game.rules.formations(game.seen, game.side):
        plan = staff_of(game).send(corps.units, dice.choice(game.scenario.board.spaces))
        moved += len(carry_out(game, plan).moved)
        outlook = game.rules.outlook(game.seen, game.side)
        for move in plan.moves:
            assert space_of(game, move.piece) == move.to
            assert outlook.fits(move.to, [piece.id for piece in game.seen.at(move.to)])
    assert moved >= 5


def test_each_division_of_a_corps_ends_in_one_hex_and_one_undo_takes_it_all_back(game):
    corps, before, goal = corps_of(game, "XLVII Panzer Corps"), game.state, hex_(game, "0808")
    carry_out(game, staff_of(game).send(corps.units, goal))
    for division in corps.parts:
        (space,) = {space_of(game, id) for id in division.units}
        assert game.scenario.board.grid.distance(space, goal) <= 1
    assert game.done > 1
    game.undo()
    assert (game.done, game.state) == (0, before)


def test_guns_and_trucks_that_are_sent_against_the_enemy_keep_out_of_contact(game):
    carry_out(game, staff_of(game).send(corps_of(game, "XLVII Panzer Corps").units, hex_(game, "1205")))
    beside_the_enemy = {near for held in game.seen.held("soviet") for near in game.seen.grid.neighbours(held)}
    assert space_of(game, "pz39") in beside_the_enemy
    assert beside_the_enemy.isdisjoint({space_of(game, "art604"), space_of(game, TRUCK)})


def test_a_march_halts_at_its_turn_marks_and_ends_at_its_goal(game):
    goal, order = march_in_the_rear(game)
    assert order.route.halts[-1] == goal
    for halt in order.route.halts:
        next_movement_phase(game)
        carry_out_standing_orders(game)
        assert space_of(game, FOOT) == halt
    assert not orders_in(game.seen)


def test_a_march_stops_and_names_the_hex_when_the_enemy_comes_up(game):
    _, order = march_in_the_rear(game)
    next_movement_phase(game)
    game.act(overrides.ForceMove(("rd73",), order.route.path[1]))
    report = carry_out_standing_orders(game)
    assert game.scenario.board.label(order.route.path[1]) in report.stopped[FOOT]
    assert space_of(game, FOOT) == order.at
    next_movement_phase(game)
    assert not carry_out_standing_orders(game).stopped
    assert not orders_in(game.seen)


def test_a_drag_onto_the_enemy_or_past_his_zoc_is_no_march(game):
    assert staff_of(game).march(["pz39"], hex_(game, "1205")) is None
    assert staff_of(game).march(["pz39"], hex_(game, "1305")) is None


def test_orders_are_saved_and_only_their_side_can_see_them(game, tmp_path):
    march_in_the_rear(game)
    given = game.history[-1]
    assert not (given.log or given.action.pieces or given.action.spaces)
    (tmp_path / "a.efsgame").write_bytes(encode_save(game))
    again = open_file(str(tmp_path / "a.efsgame")).game(1)
    assert orders_in(again.view("axis")) == orders_in(game.view("axis")) != {}
    assert again.view("soviet").state.secrets == again.view(None).state.secrets == {}


def test_a_unit_that_holds_stays_when_its_corps_is_sent_until_the_enemy_comes_up(game):
    carry_out(game, staff_of(game).hold(["pz18"]))
    plan = staff_of(game).send(corps_of(game, "XLVII Panzer Corps").units, hex_(game, "0808"))
    assert "pz18" in plan.staying
    assert "pz18" not in {move.piece for move in plan.moves}
    game.act(overrides.ForceMove(("rd73",), hex_(game, "0907")))
    assert staff_of(game).orders["pz18"].stopped


def test_units_gathered_for_an_attack_stay_when_their_corps_is_sent_away(game):
    def attackers():
        (forecast,) = game.rules.planner(game.seen, "axis").forecasts()
        return set(forecast.attackers)

    planner, corps = game.rules.planner(game.seen, "axis"), corps_of(game, "XLVII Panzer Corps")
    game.act_all(planner.actions(planner.gather([space_of(game, "rd73")])))
    gathered = attackers()
    assert gathered & set(corps.units)
    report = carry_out(game, staff_of(game).send(corps.units, hex_(game, "0101")))
    assert report.moved
    assert attackers() == gathered


def test_a_unit_in_the_middle_of_its_move_goes_on_with_its_corps(game):
    corps = corps_of(game, "XLVII Panzer Corps")
    for id in corps.units:
        trial = game.copy()
        if space_of(game, id) is not None:
            trial.act(min(trial.pick_up([id]).lit.values(), key=lambda target: target.cost).action)
            plan = staff_of(trial).send(corps.units, hex_(game, "0101"))
            assert set(carry_out(trial, plan).moved) == {move.piece for move in plan.moves}


def test_a_corps_that_is_still_off_the_map_enters_when_it_is_sent():
    game = open_file("smolensk").game(1)
    next_movement_phase(game)
    arriving = [id for id in game.prompt().waiting if space_of(game, id) is None]
    report = carry_out(game, staff_of(game).send(arriving, game.seen.placed("axis")[0].space))
    assert report.moved
    assert None not in [space_of(game, id) for id in report.moved]


def test_gather_moves_no_delegated_unit(game):
    def gathered():
        assignments = game.rules.planner(game.seen, "axis").gather([target]).assignments
        return {unit for unit, to, _ in assignments if to != space_of(game, unit)}

    target = space_of(game, "rd73")
    wanted = gathered() & set(corps_of(game, "XLVII Panzer Corps").units)
    assert wanted
    game.act(GiveOrders(dict.fromkeys(wanted, Order("take", hexes=(target,)))))
    assert gathered().isdisjoint(wanted)


def test_a_supply_unit_follows_its_corps_in_supply_and_out_of_contact(game):
    game.act(overrides.ForceMove((TRUCK,), hex_(game, "0105")))
    carry_out(game, staff_of(game).follow([TRUCK]))
    next_movement_phase(game)
    carry_out_standing_orders(game)
    space, grid = space_of(game, TRUCK), game.seen.grid
    assert 2 <= min(grid.distance(space, enemy) for enemy in game.seen.held("soviet")) <= 3
    assert space in game.rules.outlook(game.seen, "axis").supply_area("axis")
    assert staff_of(game).orders[TRUCK].kind == "follow"


def test_a_stack_keeps_the_order_it_is_given_and_can_still_move(game):
    def stack():
        return [counter.id for counter in game.rules.picture(game.seen).stacks[space_of(game, "pz7")]]

    turned = stack()[::-1]
    game.act(Restack(tuple(turned)))
    assert stack() == turned
    assert not game.rules.counter(game.seen, "pz7").moved
    game.act(Move(tuple(turned), hex_(game, "1010")))


def test_a_gun_that_marches_alone_stops_before_it_touches_the_enemy(game):
    carry_out(game, staff_of(game).send(["art604"], hex_(game, "1604")))
    for _ in range(2):
        next_movement_phase(game)
        carry_out_standing_orders(game)
        assert game.seen.held("soviet").isdisjoint(game.seen.grid.neighbours(space_of(game, "art604")))


def test_a_march_in_europa_goes_on_along_its_route():
    game = open_file("europa-riga").game(1)
    while not staff_of(game).marching:
        game.act(next(offer.action for offer in game.prompt().offers if offer.role == "main"))
    game.act(overrides.ForceMove(("12inf",), hex_(game, "1402")))
    plan = staff_of(game).march(["12inf"], hex_(game, "2013"))
    carry_out(game, plan)
    next_movement_phase(game)
    order = staff_of(game).orders["12inf"]
    carry_out_standing_orders(game)
    assert space_of(game, "12inf") in order.route.path[1:]


def test_a_march_does_not_count_on_an_engineer_attacking_from_a_full_hex():
    game = open_file("minsk-pocket").game(1)
    while not staff_of(game).marching:
        game.act(next(offer.action for offer in game.prompt().offers if offer.role == "main"))
    carry_out(game, staff_of(game).send(corps_of(game, "XXXIX Panzer Corps").units, hex_(game, "A-2514")))
    now, engineer = game.seen, space_of(game, "48th-motorized-engineer-battalion")
    assert not now.held("soviet").isdisjoint(now.grid.neighbours(engineer))
    assert now.stacking(now.troops(engineer, "axis")) <= now.charts.stacking_limit
