import random

import pytest

from efsdesk.editing import layers, setup_picture
from efsdesk.editing.changes import applied, changes_between, undoing
from efsdesk.editing.files import open_source
from efsdesk.formats import open_file, resolve
from tests.editing.helpers import at, field, opened
from tests.editing.random_edits import random_edit


def test_a_picture_that_follows_the_edits_is_the_one_drawn_afresh():
    chance, design = random.Random(1), open_source(resolve("dnieper-crossing")).design
    shown = setup_picture.picture(design)
    for _ in range(150):
        edited = random_edit(design, chance)
        if edited.grid == design.grid:
            earlier, shown = shown, setup_picture.picture_after(shown, design, edited)
            assert shown == setup_picture.picture(edited)
            undone = applied(edited, undoing(changes_between(design, edited)))
            assert setup_picture.picture_after(shown, edited, undone) == earlier
            design = edited


def test_painted_hexes_are_listed_by_column_whatever_the_order_of_the_strokes(tmp_path):
    design = opened(tmp_path).design
    supply = field(design, "supply.axis")
    for stroke, on in ((["0301", "0102"], True), (["0205", "0301"], True), (["0102", "0808"], False)):
        design = layers.mark(design, supply, at(design, *stroke), on)
    assert list(map(design.board.label, supply.get(design.setup))) == ["0103", "0205", "0301"]


@pytest.mark.parametrize("name", ["dnieper-crossing", "sevastopol", "europa-cherbourg"])
def test_a_stack_lies_in_the_editor_as_it_does_in_play(name):
    design = open_source(resolve(name)).design
    game = open_file(name).game(1)
    played = game.rules.picture(game.seen).stacks
    compared = 0
    for space, stack in setup_picture.picture(design).stacks.items():
        designed = [design.units[int(counter.id)].id for counter in stack]
        in_play = [counter.id for counter in played.get(space, ())]
        if len(designed) > 1 and set(designed) == set(in_play):
            assert designed == in_play
            compared += 1
    assert compared
