import random

from efsdesk.editing import layers, picturing
from efsdesk.editing.changes import applied, changes_between, undoing
from efsdesk.editing.files import open_source
from efsdesk.formats import resolve
from tests.editing.helpers import at, field, opened
from tests.editing.random_edits import random_edit


def test_a_picture_that_follows_the_edits_is_the_one_drawn_afresh():
    chance, design = random.Random(1), open_source(resolve("dnieper-crossing")).design
    shown = picturing.picture(design)
    for _ in range(150):
        edited = random_edit(design, chance)
        if edited.grid == design.grid:
            earlier, shown = shown, picturing.picture_after(shown, design, edited)
            assert shown == picturing.picture(edited)
            undone = applied(edited, undoing(changes_between(design, edited)))
            assert picturing.picture_after(shown, edited, undone) == earlier
            design = edited


def test_painted_hexes_are_listed_by_column_whatever_the_order_of_the_strokes(tmp_path):
    design = opened(tmp_path).design
    supply = field(design, "supply.axis")
    for stroke, on in ((["0301", "0102"], True), (["0205", "0301"], True), (["0102", "0808"], False)):
        design = layers.mark(design, supply, at(design, *stroke), on)
    assert list(map(design.board.label, supply.get(design.setup))) == ["0103", "0205", "0301"]
