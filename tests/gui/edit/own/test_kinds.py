"""The editor with a scenario's own kinds of terrain."""

import pytest

from efsdesk.editing import regions
from efsdesk.editing.files import open_source
from efsdesk.formats import read_scenario
from efsdesk.gui.commands import literal
from efsdesk.gui.edit.save_questions import _INSIDE
from efsdesk.paint.theme import load_theme
from tests.editing.helpers import LINKED, MAP, SAMPLE
from tests.gui.edit.helpers import paint

DESERT = '\n[terrain.desert]  # sand\nlike = "clear"\ncost = 2\ncolour = "#e3d3a1"\n'


@pytest.mark.parametrize("answer", ["Change the map file", _INSIDE])
def test_a_scenarios_kind_is_painted_and_saved_with_a_shared_map(hands, edit, tmp_path, answer):
    (tmp_path / "own.map.toml").write_text(MAP)
    path = edit(LINKED + DESERT + "[terrain.woods]\ncost = 2\n")
    hands.page.map_palette.inks["terrain", "desert"].click()
    paint(hands)
    hands.will_answer(answer)
    hands.keys("Ctrl+S")
    assert open_source(path).design == hands.design and hands.design.board.terrain["desert"]
    assert "# sand" in path.read_text()
    in_map = read_scenario(tmp_path / "own.map.toml").board.kinds.get("terrain", {})
    assert list(in_map) == ([] if answer == _INSIDE else ["desert"])


def test_a_pasted_region_brings_its_kinds_to_the_palette_until_it_is_undone(hands, edit, tmp_path):
    (tmp_path / "other.toml").write_text(MAP + 'terrain.desert = ["0101"]\n' + DESERT)
    clip = regions.Clip(open_source(tmp_path / "other.toml").design, frozenset({0}), 0)
    edit(SAMPLE)
    hands.page.session.apply("Paste", regions.pasted(hands.design, clip, 0))
    assert ("terrain", "desert") in hands.page.map_palette.inks
    hands.page.session.undo()
    assert ("terrain", "desert") not in hands.page.map_palette.inks


def test_a_kind_is_drawn_in_its_colour_and_in_grey_by_its_pattern():
    kinds = {"terrain": {"desert": {"like": "clear", "colour": "#e3d3a1"}, "copse": {"like": "woods"}}}
    paper, grey = (load_theme(name).with_kinds(kinds) for name in ("paper", "grey"))
    assert paper.terrain("desert").fill == "#e3d3a1" and paper.terrain("copse") == paper.terrain("woods")
    assert len(set(bytes.fromhex(grey.terrain("desert").fill[1:]))) == 1 and grey.terrain("desert").motif


def test_an_ampersand_in_a_kinds_title_shows_once(hands, edit):
    edit(SAMPLE + DESERT + 'title = "Sand & scree"\n')
    assert hands.page.map_palette.inks["terrain", "desert"].text() == literal("Sand & scree")
