import difflib
import random

import pytest
import tomli
from msgspec.structs import replace

from efsdesk.editing import drawing, files, layers, roster
from efsdesk.editing.reshaping import Frame, reframed
from efsdesk.formats.library import bundled_maps, bundled_scenarios
from efsdesk.formats.preserving import patched
from efsdesk.formats.replacing import is_bundled
from efsdesk.formats.toml_layout import comments
from tests.editing.helpers import SAMPLE, at, field, opened

ANNOTATED = (
    "# My first scenario\n"
    + SAMPLE.replace('rules = "efs"', 'rules = "efs"\nauthor = "Me # not a comment"   # ask before sharing')
    .replace('["0203", "0303", "0304"]', '[\n  "0203",  # the big wood\n  "0303",\n  "0304",  # thin\n]')
    .replace('[[units]]\nid = "rifle"', '# Understrength by July\n[[units]]\nid = "rifle"\nsource = "page 12"')
    .replace('values = "4-5-4"', "Values = '4-5-4'  # a guess")
    + "# The end\n"
)


def saved(source, design):
    result = files.rewrite(design, source.path, source.map_file, source)
    source.path.write_text(result.source.text, encoding="utf-8")
    assert files.open_source(source.path).design == design
    return result


def changed_lines(before, after):
    return [line for line in difflib.ndiff(before.splitlines(), after.splitlines()) if line[0] in "+-"]


def with_cell(design, row, key, value):
    return roster.set_cells(design, field(design, "units"), [row], field(design, f"units.{key}"), value)


@pytest.mark.parametrize("path", [*bundled_maps().values(), *bundled_scenarios().values()], ids=lambda path: path.name)
def test_every_bundled_file_survives_open_and_save(tmp_path, path):
    source = files.open_source(path)
    assert is_bundled(path)
    result = files.rewrite(source.design, tmp_path / path.name, None, source)
    assert result.dropped == ()
    assert opened(tmp_path, result.source.text).design == source.design


def test_an_unchanged_file_is_saved_letter_for_letter(tmp_path):
    source = opened(tmp_path, ANNOTATED)
    assert saved(source, source.design).source.text == ANNOTATED


def test_one_change_is_one_line_and_keeps_its_comment(tmp_path):
    source = opened(tmp_path, ANNOTATED)
    result = saved(source, with_cell(source.design, 1, "values", "3-4-4"))
    assert changed_lines(ANNOTATED, result.source.text) == [
        "- Values = '4-5-4'  # a guess",
        '+ Values = "3-4-4"  # a guess',
    ]


def test_comments_in_a_list_stay_by_their_items(tmp_path):
    source = opened(tmp_path, ANNOTATED)
    design = source.design
    board = drawing.paint_terrain(design.board, design.rules.vocabulary, "woods", [at(design, "0302")])
    assert changed_lines(ANNOTATED, saved(source, design.with_board(board)).source.text) == ['+   "0302",']


def test_a_note_stays_above_its_unit_when_the_one_before_is_deleted(tmp_path):
    source = opened(tmp_path, ANNOTATED)
    result = saved(source, roster.remove_rows(source.design, field(source.design, "units"), [0]))
    assert '# Understrength by July\n[[units]]\nid = "rifle"\nsource = "page 12"' in result.source.text
    assert result.dropped == ()


def test_what_leaves_with_a_deleted_unit_is_reported(tmp_path):
    source = opened(tmp_path, ANNOTATED)
    dropped = saved(source, roster.remove_rows(source.design, field(source.design, "units"), [1])).dropped
    assert len(dropped) == 3
    assert all(any(part in line for line in dropped) for part in ("Understrength", "a guess", '"source"'))


def test_what_could_not_be_read_is_reported_and_dropped(tmp_path):
    text = ANNOTATED.replace('home = "0404"', 'home = "9999"').replace('"bridge"', '"ferry"')
    source = opened(tmp_path, text)
    result = saved(source, source.design)
    assert ["ferry" in result.dropped[0], "9999" in result.dropped[1], len(result.dropped)] == [True, True, 2]
    assert comments(result.source.text) == comments(text)


def test_a_windows_file_keeps_its_comments(tmp_path):
    source = opened(tmp_path, b"\xef\xbb\xbf" + ANNOTATED.replace("\n", "\r\n").encode())
    assert comments(saved(source, with_cell(source.design, 1, "name", "Ёлка")).source.text) == comments(ANNOTATED)


def random_edit(design, chance):
    words, units, space = design.rules.vocabulary, field(design, "units"), chance.randrange(design.grid.count)
    side = [(space, chance.choice(design.grid.neighbours(space)))]
    layer = field(design, chance.choice(["start.owner.axis", "supply.soviet", "start.breached"]))
    table = field(design, chance.choice(["weather", "victory.places", "hints"]))
    edits = [
        lambda: design.with_board(
            drawing.paint_terrain(design.board, words, chance.choice(["woods", "hill"]), [space])
        ),
        lambda: design.with_board(drawing.draw_borders(design.board, words, "canal", side)),
        lambda: design.with_board(drawing.draw_route(design.board, words, "rail", side)),
        lambda: layers.mark(design, layer, [space], chance.random() < 0.7),
        lambda: roster.add(design, chance.choice(words.templates)),
        lambda: roster.place(design, range(len(design.units))[-1:], space),
        lambda: roster.remove_rows(design, units, [chance.randrange(1, 6)]),
        lambda: roster.add_row(design, table, table.blank_row(space)),
        lambda: roster.remove_rows(design, table, [0]),
        lambda: design.with_setup(replace(design.setup, briefing=f'Hold "{space}" # now\n[at] all costs\\')),
        lambda: reframed(design, Frame(-1, 0, design.grid.columns + 1, design.grid.rows)),
    ]
    return chance.choice(edits)()


@pytest.mark.parametrize("seed", range(6))
def test_random_edits_keep_a_designers_own_lines(tmp_path, seed):
    source, chance = opened(tmp_path, ANNOTATED), random.Random(seed)
    for _ in range(25):
        before = source.text
        result = saved(source, random_edit(source.design, chance))
        source = result.source
        assert source.text.startswith("# My first scenario\n")
        assert 'author = "Me # not a comment"   # ask before sharing' in source.text
        assert all(comment in source.text + str(result.dropped) for comment in comments(before))


def test_a_note_passes_on_when_its_key_is_removed():
    text = '# The rivers\nsummary = "x"\nterrain.woods = ["0101"]\n'
    rest = {"terrain": {"woods": ["0101"]}}
    assert patched(text, rest | {"summary": "x"}, rest) == '# The rivers\nterrain.woods = ["0101"]\n'


def test_records_take_their_notes_and_inner_tables_to_a_new_place():
    a = '\n# First\n[[units]]\nid = "a"\n[units.back]\nsteps = 1\n'
    b = '\n# Second\n[[units]]\nid = "b"  # thin\n'
    old = [{"id": "a", "back": {"steps": 1}}, {"id": "b"}]
    text = patched(f"format = 1\n{a}{b}\n[start]\n", {"units": old}, {"units": old[::-1]})
    assert text == f"format = 1\n{b}{a}\n[start]\n"


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("# Mine\nunits = []\n", {}, {"units": [{"id": "a"}]}),
        ('# Mine\n[units]\nid = "a"\n', {"units": [{"id": "a"}]}, {"units": [{"id": "a"}, {"id": "b"}]}),
        ("# Mine\n[map]\nrows = 3\n", {"map": {"rows": 3}}, {"map": "a.map.toml"}),
        (
            "[map]\n# Mine\na.b = 2\n\n[start]\nc = 1\n",
            {"map": {"a": {"b": 2}}, "start": {"c": 1}},
            {"start": {"c": 1}},
        ),
        ("a = 1\n# Mine\nb = 2\n", {"a": 1, "b": 2}, {"a": 1}),
    ],
)
def test_a_comment_outlives_a_change_of_shape(text, old, new):
    again = patched(text, old, new)
    assert (tomli.loads(again), comments(again)) == (new, ["# Mine"])


def test_a_file_that_cannot_be_patched_is_written_afresh_and_the_loss_reported(tmp_path):
    source = opened(tmp_path, f"# Mine\nserial = {10**30}\n{SAMPLE}")
    assert len(saved(source, with_cell(source.design, 1, "values", "3-4-4")).dropped) == 2
