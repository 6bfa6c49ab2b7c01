"""What is written reads back the same, for any map, text and series of edits."""

from pathlib import Path
from tempfile import TemporaryDirectory

import tomli
from hypothesis import given, settings
from hypothesis import strategies as st

from efsdesk.board import Board, Name, link
from efsdesk.board.review import Review
from efsdesk.editing import files
from efsdesk.formats import read_map, toml_text, write_map
from efsdesk.formats.preserving import patched
from efsdesk.formats.scenarios import as_document
from efsdesk.formats.toml_layout import Lines, comments
from tests.board.strategies import grids, hexes_of, steps_of
from tests.editing.helpers import SAMPLE, opened
from tests.editing.random_edits import random_edit

scalars = st.text() | st.booleans() | st.integers(-(10**9), 10**9) | st.floats(-1e9, 1e9) | st.dates()
keys = st.sampled_from(["map", "units", "id", "hex", "name", "a.b", "é"])
values = scalars | st.lists(scalars, max_size=4)
records = st.dictionaries(keys, values | st.dictionaries(keys, values, min_size=1, max_size=2), min_size=1, max_size=3)
lists_of_records = st.lists(st.fixed_dictionaries({"id": st.sampled_from("abc")}, optional={"hex": values}), min_size=1)
documents = st.dictionaries(keys, values | records | lists_of_records, max_size=4)


@st.composite
def boards(draw):
    grid = draw(grids())

    def links():
        return frozenset(link(*step) for step in draw(steps_of(grid)))

    def filled(layers):
        return {kind: held for kind, held in layers.items() if held}

    names = st.builds(Name, st.text(min_size=1), st.sampled_from(grid.spaces), st.sampled_from(["place", "river"]))
    return Board(
        grid,
        terrain=filled({"woods": draw(hexes_of(grid)), "town": draw(hexes_of(grid))}),
        borders=filled({"river": links(), "fortified-line": draw(steps_of(grid))}),
        routes=filled({"rail": links(), "main-road": links()}),
        names=tuple(draw(st.lists(names, max_size=3))),
        unreviewed=draw(hexes_of(grid)),
        border_review=Review(filled({"river": links()}), filled({"canal": links()})),
        route_review=Review(filled({"rail": links()}), filled({"rail": links()})),
    )


@given(documents)
def test_any_document_reads_back_and_each_key_has_its_line(document):
    text = toml_text.dumps(document)
    assert tomli.loads(text) == document
    lines = Lines(text)
    for key in document.keys() & {"map", "units", "id", "hex", "name"}:
        assert text.split("\n")[lines.of((key,)) - 1].lstrip("[").startswith(key)


@given(lists_of_records, lists_of_records, records, records)
def test_a_patch_reads_as_the_new_document_and_keeps_the_first_comment(old_units, new_units, old_start, new_start):
    old = {"format": 1, "start": old_start, "units": old_units}
    new = {"format": 1, "start": new_start, "units": new_units}
    text = patched("# Mine\n" + toml_text.dumps(old), old, new)
    assert tomli.loads(text) == new
    assert comments(text) == ["# Mine"]


@given(boards())
def test_any_map_reads_back(board):
    with TemporaryDirectory() as folder:
        path = Path(folder, "any.map.toml")
        write_map(board, path)
        assert read_map(path) == board


@settings(max_examples=20)
@given(st.randoms(use_true_random=True))
def test_an_edited_scenario_reads_back_with_its_comment(chance):
    with TemporaryDirectory() as folder:
        source = opened(Path(folder), "# Mine\n" + SAMPLE)
        design = source.design
        for _ in range(6):
            design = random_edit(design, chance)
        text = files.rewrite(design, source.path, None, source).source.text
        assert text.startswith("# Mine\n")
        assert as_document(opened(Path(folder), text).design.scenario()) == as_document(design.scenario())
