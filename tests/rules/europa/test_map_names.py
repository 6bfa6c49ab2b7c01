"""The bundled Europa maps letter each place in its own hex."""

import pytest

from efsdesk.formats import open_file
from efsdesk.paint.map.areas import map_painter
from efsdesk.paint.theme import load_theme


@pytest.mark.parametrize("scenario", ["europa-cherbourg", "europa-riga"])
def test_no_name_strays_to_a_neighbour(qapp, scenario):
    board = open_file(scenario).scenario.board
    painter = map_painter(board, load_theme())

    def astray(name):
        (x, y), middle = board.grid.centre(name.space), painter.name_box(name).center()
        return abs(middle.x() - x) > 25 or abs(middle.y() - y) > 52

    assert [name.text for name in board.names if name.kind == "place" and astray(name)] == []
