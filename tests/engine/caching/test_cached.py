"""An answer is kept while it holds, and no longer, whatever its author remembers to say."""

import pytest

from efsdesk.engine.caching.cached import cached
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.draft import Draft
from efsdesk.formats import open_file

asked = []


@pytest.fixture
def play():
    game = open_file("dnieper-crossing").game(1)
    asked.clear()
    return Draft(game.scenario, game.state)


@cached
def pieces_in(now, space):
    asked.append(space)
    return [piece.id for piece in now.at(space)]


@cached
def doubled(scenario, *, numbers):
    asked.append(numbers)
    return [2 * number for number in numbers]


@per_piece
def depth_under(now, piece):
    asked.append(piece.id)
    return now.layer("snow").get(piece.space, 0) + now.number("drift")


@per_piece
def company_of(now, piece):
    return len(now.at(piece.space))


@cached
def tank_hex(now):
    return now.pieces["pz7"].space


@per_piece
def with_the_tanks(now, piece):
    asked.append(piece.id)
    return piece.space == tank_hex(now)


@per_piece
def read_later(now, piece):
    return lambda: now.number("drift")


def test_a_fact_of_a_position_is_worked_out_once_for_it(play):
    space = play.piece("pz7").space
    assert "pz7" in pieces_in(play.now, space)
    pieces_in(play.now, space)
    assert asked == [space]
    play.update("pz7", space=0)
    assert "pz7" not in pieces_in(play.now, space)


def test_a_fact_of_a_scenario_lasts_while_its_arguments_are_equal(play):
    assert [doubled(play.scenario, numbers=numbers) for numbers in ([1], [1], [2])] == [[2], [2], [4]]
    assert asked == [[1], [2]]


@pytest.mark.parametrize("decorator", [cached, per_piece])
def test_a_function_that_could_read_something_hidden_is_refused(play, decorator):
    with pytest.raises(TypeError, match="reads play"):
        decorator(lambda now, *_: play.state.turn)


def test_only_the_piece_that_changed_is_asked_again(play):
    depth_under(play.now)
    asked.clear()
    play.update("pz7", space=0)
    play.set("unread", 1)
    play.paint("unread", {0: 1})
    depth_under(play.now)
    assert asked == ["pz7"]


def test_a_table_follows_each_layer_and_track_that_it_has_read(play):
    space = play.piece("pz7").space
    assert depth_under(play.now).pieces == []
    play.paint("snow", {space: 2})
    assert depth_under(play.now).pieces == play.now.at(space)
    assert depth_under(play.now).by_space(max) == {space: 2}
    play.set("drift", 1)
    assert depth_under(play.now).answers["pz7"] == depth_under(play.now).by_space(max)[space] == 3


def test_a_table_that_looks_at_other_pieces_follows_them(play):
    play.update("pz7", space=0)
    assert company_of(play.now).answers["pz7"] == 1
    play.update("mot69", space=0)
    assert company_of(play.now).answers["pz7"] == 2


def test_a_table_is_made_afresh_only_when_a_fact_that_it_has_read_differs(play):
    with_the_tanks(play.now)
    asked.clear()
    play.update("mot69", space=0)
    assert not with_the_tanks(play.now).answers["mot69"]
    assert asked == ["mot69"]
    play.update("pz7", space=0)
    assert with_the_tanks(play.now).answers["mot69"]


def test_an_earlier_position_keeps_its_own_answers(play):
    before = depth_under(play.now)
    play.set("drift", 1)
    assert depth_under(play.now).by_space(max)
    assert before.by_space(max) == {}


def test_an_answer_cannot_keep_the_position_to_read_it_later(play):
    with pytest.raises(RuntimeError, match="must not read"):
        read_later(play.now).answers["pz7"]()


@cached
def snow_in(now, *, space):
    return now.layer("snow").get(space, 0)


@per_piece
def snowed_in(now, piece):
    return snow_in(now, space=piece.space)


def test_a_table_follows_a_fact_for_every_keyword_value_that_it_has_asked_with(play):
    space = play.piece("pz7").space
    assert snowed_in(play.now).pieces == []
    play.paint("snow", {space: 2})
    assert snowed_in(play.now).pieces == play.now.at(space)


@cached
def one_by_one(now):
    yield from now.pieces


def test_an_answer_that_can_be_read_only_once_is_refused(play):
    with pytest.raises(TypeError, match="one_by_one"):
        one_by_one(play.now)
